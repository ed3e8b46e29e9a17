//! A run as it is saved, and how earlier formats are read.

use super::{Run, Status};
use crate::calendar::Day;
use crate::game::input_log::{InputLog, RecordedRun};
use crate::game::pauses::Pauses;
use crate::game::typing_check::TypingCheck;
use crate::game::{Edition, Game, Millis, Mode, PauseCause, RunId, RunSpec, Seed};
use anyhow::{bail, ensure};
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;
use std::time::{Duration, Instant};

const VERSION: u32 = 2;
/// A year: no honest clock shows more, and no game's arithmetic overflows below it.
const LONGEST_RUN: Millis = 365 * 24 * 3_600_000;
/// A world that is further behind its run's clock would hold a thread to catch up; further ahead, it would stand still.
const LARGEST_DRIFT: Millis = 1000;

#[derive(Clone, Debug)]
pub struct Snapshot {
    pub json: String,
    /// The input log. It is only for the replay: a run resumes without it.
    pub log: Vec<u8>,
}

/// Format 2. `P` is what differs in format 1.
#[derive(Serialize, Deserialize)]
struct Saved<'a, P = Pauses> {
    version: u32,
    run: RunId,
    game: &'a str,
    edition: Edition,
    terms: SavedRunSpec,
    clock_ms: Millis,
    #[serde(alias = "paused_ms")]
    pauses: P,
    conduct: TypingCheck,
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
    day: Option<Day>,
    custom: Option<String>,
    seats: usize,
    against: Option<RunId>,
}

impl<'a> Saved<'a> {
    /// Each earlier format is read as it was, and brought up through those after it.
    fn read(json: &'a str) -> anyhow::Result<Self> {
        #[derive(Deserialize)]
        struct Header {
            version: u32,
        }
        Ok(match serde_json::from_str::<Header>(json)?.version {
            1 => Self::from_first(serde_json::from_str(json)?),
            VERSION => serde_json::from_str(json)?,
            other => bail!("it is of format {other}, which this release does not know"),
        })
    }

    /// Format 1 had only the length of the pauses. They were free, and the one that an upgrade ends is the server's.
    fn from_first(old: Saved<'a, Millis>) -> Self {
        let Saved {
            run,
            game,
            edition,
            terms,
            clock_ms,
            pauses,
            conduct,
            world,
            opening,
            ..
        } = old;
        let pauses = Pauses::uncharged(pauses);
        Self {
            version: 2,
            run,
            game,
            edition,
            terms,
            clock_ms,
            pauses,
            conduct,
            world,
            opening,
        }
    }
}

impl Run {
    /// Races are never saved.
    pub fn snapshot(&self, now: Instant) -> anyhow::Result<Snapshot> {
        let RunSpec {
            mode,
            level,
            edition,
            seed,
            day,
            custom,
            seats,
            against,
        } = self.terms.clone();
        let mut pauses = self.pauses_at(now);
        if self.status != Status::Paused {
            // Only a crash leaves this as the last save.
            pauses.begin(PauseCause::Server, false);
        }
        let saved = Saved {
            version: VERSION,
            run: self.id,
            game: self.game.about().name,
            edition,
            terms: SavedRunSpec {
                mode,
                level,
                seed,
                day,
                custom,
                seats,
                against,
            },
            clock_ms: self.clock(),
            pauses,
            conduct: self.conduct.clone(),
            world: &RawValue::from_string(self.world(0).save()?)?,
            opening: self.tape(0).map(|tape| tape.opening.clone()),
        };
        let log = self.tape(0).map(|tape| tape.log.bytes().to_vec());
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
        let saved = Saved::read(&snapshot.json)?;
        let about = game.about();
        let SavedRunSpec {
            mode,
            level,
            seed,
            day,
            custom,
            seats,
            against,
        } = saved.terms;
        ensure!(saved.game == about.name, "it is of another game");
        ensure!(saved.clock_ms <= LONGEST_RUN, "its clock is damaged");
        let most = if mode == Mode::Coop {
            about.together.most_seats()
        } else {
            1
        };
        ensure!(
            mode != Mode::Race && (1..=most).contains(&seats),
            "its seats are damaged"
        );
        let world = game.restore(saved.world.get())?;
        ensure!(
            world
                .stepped_to()
                .is_none_or(|time| time.abs_diff(saved.clock_ms) <= LARGEST_DRIFT),
            "its clocks disagree"
        );
        // Under other rules, the same inputs would not give the same run.
        let opening = saved
            .opening
            .filter(|_| saved.edition == about.edition_of(&level));
        let log = InputLog::read(snapshot.log)
            .filter(|log| saved.conduct.is_idle() || !log.bytes().is_empty());
        let mut run = Self {
            id: saved.run,
            game,
            terms: RunSpec {
                mode,
                level,
                edition: saved.edition,
                seed,
                day,
                custom,
                seats,
                against,
            },
            worlds: vec![world],
            status: Status::Paused,
            played: Duration::from_millis(saved.clock_ms),
            since: now,
            pauses: saved.pauses.after(away),
            conduct: saved.conduct,
            tapes: vec![
                opening
                    .zip(log)
                    .map(|(opening, log)| RecordedRun { opening, log }),
            ],
            ghost: None,
            keys_per_second: 0,
        };
        run.notice_end();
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
            .find(|game| game.about().is_real_time())
            .unwrap();
        let level = game.about().usual_level();
        let start = Instant::now();
        let terms = RunSpec::solo(Mode::Solo, game.about(), level.name, 1);
        let world = game.deal(&DealRequest::solo(level, 1));
        let mut run = Run::new(RunId(1), game, terms, world.unwrap(), start).unwrap();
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
