//! A run as it is saved, and how earlier formats are read.

use super::{Run, RunStatus};
use crate::calendar::{Day, Moment};
use crate::game::input_log::{InputLog, RecordedRun};
use crate::game::pauses::{Pauses, PausesV2};
use crate::game::typing_check::TypingCheck;
use crate::game::{
    Edition, Game, GameSpec, Millis, Mode, PauseCause, RoundId, RunId, RunSpec, Seating, Seed,
    Variant,
};
use anyhow::{bail, ensure};
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;
use std::time::{Duration, Instant};

const VERSION: u32 = 3;
/// A year: no honest clock shows more, and no game's arithmetic overflows below it.
const MAX_CLOCK: Millis = 365 * 24 * 3_600_000;
/// A world that is further behind its run's clock would hold a thread to catch up; further ahead, it would stand still.
const MAX_DRIFT: Millis = 1000;

#[derive(Clone, Debug)]
pub struct Snapshot {
    pub json: String,
    /// The input log. It is only for the replay: a run resumes without it.
    pub log: Vec<u8>,
}

/// Format 3. `P` is what differs in formats 1 and 2.
#[derive(Serialize, Deserialize)]
struct SavedRun<'a, P = Pauses> {
    version: u32,
    run: RunId,
    game: &'a str,
    edition: Edition,
    #[serde(rename = "terms")]
    spec: SavedRunSpec,
    clock_ms: Millis,
    /// In seconds since 1970.
    #[serde(skip_serializing_if = "Option::is_none")]
    started_at: Option<i64>,
    #[serde(alias = "paused_ms")]
    pauses: P,
    #[serde(rename = "conduct")]
    typing: TypingCheck,
    #[serde(borrow)]
    world: &'a RawValue,
    /// A string, since it is only ever handed back whole.
    opening: Option<String>,
}

#[derive(Serialize, Deserialize)]
struct SavedRunSpec {
    mode: Mode,
    level: String,
    seed: Seed,
    round: Option<RoundId>,
    /// How earlier releases named a daily's round.
    #[serde(skip_serializing)]
    day: Option<Day>,
    custom: Option<String>,
    #[serde(default)]
    variant: Variant,
    seats: usize,
    against: Option<RunId>,
}

impl SavedRunSpec {
    fn of(run_spec: &RunSpec) -> Self {
        Self {
            mode: run_spec.mode,
            level: run_spec.level.clone(),
            seed: run_spec.seed.expose_seed(),
            round: run_spec.round,
            day: None,
            custom: run_spec.custom.clone(),
            variant: run_spec.variant.clone(),
            seats: run_spec.seats,
            against: run_spec.against,
        }
    }

    fn with_edition(self, edition: Edition) -> RunSpec {
        RunSpec {
            mode: self.mode,
            level: self.level,
            edition,
            seed: self.seed.into(),
            round: self.round.or(self.day.map(RoundId::daily)),
            custom: self.custom,
            variant: self.variant,
            seats: self.seats,
            against: self.against,
        }
    }
}

impl<'a> SavedRun<'a> {
    /// Each earlier format is read as it was, and brought up through those after it.
    fn read(json: &'a str, spec: &GameSpec) -> anyhow::Result<Self> {
        #[derive(Deserialize)]
        struct VersionField {
            version: u32,
        }
        Ok(match serde_json::from_str::<VersionField>(json)?.version {
            1 => {
                let old: SavedRun<Millis> = serde_json::from_str(json)?;
                Self::from_version_2(old.map_pauses(PausesV2::from_version_1), spec)
            }
            2 => Self::from_version_2(serde_json::from_str(json)?, spec),
            VERSION => serde_json::from_str(json)?,
            other => bail!("it is of format {other}, which this release does not know"),
        })
    }

    /// Under format 2, pauses were free in practice and on a level without medals.
    fn from_version_2(old: SavedRun<'a, PausesV2>, spec: &GameSpec) -> Self {
        let medals = spec
            .dealt_from(&old.spec.level)
            .and_then(|level| level.medals);
        let bronze_seconds = match medals {
            Some([bronze, ..]) if old.spec.mode != Mode::Practice => bronze,
            _ => 0,
        };
        old.map_pauses(|pauses| pauses.upgraded(Millis::from(bronze_seconds) * 1000))
    }
}

impl<'a, P> SavedRun<'a, P> {
    fn map_pauses<Q>(self, convert: impl FnOnce(P) -> Q) -> SavedRun<'a, Q> {
        SavedRun {
            version: self.version,
            run: self.run,
            game: self.game,
            edition: self.edition,
            spec: self.spec,
            clock_ms: self.clock_ms,
            started_at: self.started_at,
            pauses: convert(self.pauses),
            typing: self.typing,
            world: self.world,
            opening: self.opening,
        }
    }
}

impl Run {
    /// Races are never saved.
    pub fn snapshot(&self, now: Instant) -> anyhow::Result<Snapshot> {
        let mut pauses = self.pauses_at(now);
        if self.status != RunStatus::Paused {
            // Only a crash leaves this as the last save.
            pauses.begin(PauseCause::Server, None);
        }
        let recording = self.recording(0);
        let saved = SavedRun {
            version: VERSION,
            run: self.id,
            game: self.game.spec().name,
            edition: self.spec.edition,
            spec: SavedRunSpec::of(&self.spec),
            clock_ms: self.clock(),
            started_at: self.started.map(|started| started.0),
            pauses,
            typing: self.typing[0].clone(),
            world: &RawValue::from_string(self.world(0).save()?)?,
            opening: recording.map(|recording| recording.opening.clone()),
        };
        let log = recording.map(|recording| recording.log.bytes().to_vec());
        Ok(Snapshot {
            json: serde_json::to_string(&saved)?,
            log: log.unwrap_or_default(),
        })
    }

    /// The saved run, paused. It has been `away` since it was saved.
    pub fn resume(
        game: &'static dyn Game,
        snapshot: Snapshot,
        away: Millis,
        now: Instant,
    ) -> anyhow::Result<Self> {
        let spec = game.spec();
        let saved = SavedRun::read(&snapshot.json, spec)?;
        let run_spec = saved.spec.with_edition(saved.edition);
        ensure!(saved.game == spec.name, "it is of another game");
        ensure!(saved.clock_ms <= MAX_CLOCK, "its clock is damaged");
        let max_seats = match run_spec.seating() {
            Seating::Team => spec.multiplayer.max_seats(),
            Seating::Race => 0,
            Seating::Alone => 1,
        };
        ensure!(
            (1..=max_seats).contains(&run_spec.seats),
            "its seats are damaged"
        );

        let world = game.restore(saved.world.get())?;
        if let Some(world_time) = world.stepped_to() {
            ensure!(
                world_time.abs_diff(saved.clock_ms) <= MAX_DRIFT,
                "its clocks disagree"
            );
        }

        // Under other rules, the same inputs would not give the same run.
        let has_same_rules = saved.edition == spec.edition_of(&run_spec.level);
        let has_lost_log = snapshot.log.is_empty() && !saved.typing.has_seen_no_keys();
        let recording = match (saved.opening, InputLog::read(snapshot.log)) {
            (Some(opening), Some(log)) if has_same_rules && !has_lost_log => {
                Some(RecordedRun { opening, log })
            }
            _ => None,
        };

        let mut run = Self {
            was_resumed: false,
            id: saved.run,
            game,
            spec: run_spec,
            worlds: vec![world],
            status: RunStatus::Paused,
            played: Duration::from_millis(saved.clock_ms),
            since: now,
            pauses: saved.pauses.after(away),
            typing: vec![saved.typing],
            recordings: vec![recording],
            ghost: None,
            max_keys_per_second: 0,
            started: saved.started_at.map(Moment),
        };
        run.end_if_decided();
        // A save made in mid-play still has keys down.
        run.pause(PauseCause::Link, now);
        Ok(run)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::DealRequest;
    use crate::games::GAMES;

    #[test]
    fn a_real_time_save_whose_clocks_disagree_is_refused() {
        let game = *GAMES
            .iter()
            .find(|game| game.spec().pace.moves_by_itself)
            .unwrap();
        let level = game.spec().default_level();
        let start = Instant::now();
        let run_spec = RunSpec::solo(Mode::Solo, game.spec(), level.name, 1);
        let world = game.deal(&DealRequest::solo(level, 1));
        let mut run = Run::new(RunId(1), game, run_spec, world.unwrap(), start).unwrap();
        run.start(start);
        for turn in 1..=10 {
            run.step(start + Duration::from_millis(333) * turn);
        }

        let saved = run.snapshot(start).unwrap();
        let refusal = |clock: Millis| {
            let json = saved
                .json
                .replace("\"clock_ms\":3330", &format!("\"clock_ms\":{clock}"));
            let resumed = Run::resume(
                game,
                Snapshot {
                    json,
                    log: Vec::new(),
                },
                0,
                start,
            );
            resumed.err().map(|error| error.to_string())
        };
        assert_eq!(refusal(3330), None);
        for clock in [0, u32::MAX.into()] {
            assert_eq!(refusal(clock).as_deref(), Some("its clocks disagree"));
        }
    }
}
