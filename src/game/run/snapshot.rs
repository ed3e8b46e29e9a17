//! A run as it is saved.

use super::{Run, Status};
use crate::game::conduct::Conduct;
use crate::game::tape::{Log, Tape};
use crate::game::{Game, Millis, Mode, RunId, Terms};
use anyhow::ensure;
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;
use std::time::{Duration, Instant};

const VERSION: u32 = 1;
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

#[derive(Serialize, Deserialize)]
struct Envelope<'a> {
    version: u32,
    run: RunId,
    game: &'a str,
    edition: u32,
    terms: Terms,
    clock_ms: Millis,
    paused_ms: Millis,
    conduct: Conduct,
    #[serde(borrow)]
    world: &'a RawValue,
    /// A string, since it is only ever handed back whole.
    opening: Option<String>,
}

impl Run {
    /// Races are never saved.
    pub fn snapshot(&self, now: Instant) -> anyhow::Result<Snapshot> {
        let envelope = Envelope {
            version: VERSION,
            run: self.id,
            game: self.game.about().name,
            edition: self.game.about().edition_of(&self.terms.level),
            terms: self.terms.clone(),
            clock_ms: self.clock(),
            paused_ms: self.paused(now),
            conduct: self.conduct.clone(),
            world: &RawValue::from_string(self.world(0).save()?)?,
            opening: self.tape.as_ref().map(|tape| tape.opening.clone()),
        };
        let log = self.tape.as_ref().map(|tape| tape.log.bytes().to_vec());
        Ok(Snapshot { json: serde_json::to_string(&envelope)?, log: log.unwrap_or_default() })
    }

    /// The saved run, paused. It has been `away` since it was saved.
    pub fn resume(
        game: &'static dyn Game,
        snapshot: Snapshot,
        away: Millis,
        now: Instant,
    ) -> anyhow::Result<Self> {
        let saved: Envelope = serde_json::from_str(&snapshot.json)?;
        let about = game.about();
        ensure!(
            saved.version == VERSION,
            "it is of format {}, which this release does not know",
            saved.version
        );
        ensure!(saved.game == about.name, "it is of another game");
        ensure!(saved.clock_ms <= LONGEST_RUN, "its clock is damaged");
        let seats = if saved.terms.mode == Mode::Coop { about.together.most_seats() } else { 1 };
        ensure!(
            saved.terms.mode != Mode::Race && (1..=seats).contains(&saved.terms.seats),
            "its seats are damaged"
        );
        let world = game.restore(saved.world.get())?;
        ensure!(
            world.stepped_to().is_none_or(|time| time.abs_diff(saved.clock_ms) <= LARGEST_DRIFT),
            "its clocks disagree"
        );
        // Under other rules, the same inputs would not give the same run.
        let opening = saved.opening.filter(|_| saved.edition == about.edition_of(&saved.terms.level));
        let mut run = Self {
            id: saved.run,
            game,
            terms: saved.terms,
            worlds: vec![world],
            status: Status::Paused,
            played: Duration::from_millis(saved.clock_ms),
            since: now,
            paused: saved.paused_ms.saturating_add(away),
            conduct: saved.conduct,
            tape: opening.zip(Log::read(snapshot.log)).map(|(opening, log)| Tape { opening, log }),
        };
        run.notice_end();
        // A save made in mid-play still has keys down.
        run.pause(now);
        Ok(run)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::Order;
    use crate::games::GAMES;

    #[test]
    fn a_real_time_save_whose_clocks_disagree_is_refused() {
        let game = *GAMES.iter().find(|game| game.about().is_real_time()).unwrap();
        let (level, start) = (game.about().usual_level(), Instant::now());
        let (terms, world) = (Terms::solo(Mode::Solo, level.name, 1), game.deal(&Order::solo(level, 1)));
        let mut run = Run::new(RunId(1), game, terms, world.unwrap(), start).unwrap();
        run.start(start);
        (1..=10).for_each(|turn| run.step(start + Duration::from_millis(333) * turn));

        let saved = run.snapshot(start).unwrap();
        let refusal = |clock: Millis| {
            let json = saved.json.replace("\"clock_ms\":3330", &format!("\"clock_ms\":{clock}"));
            let resumed = Run::resume(game, Snapshot { json, log: Vec::new() }, 0, start);
            resumed.err().map(|error| error.to_string())
        };
        assert_eq!(refusal(3330), None);
        for clock in [0, u32::MAX.into()] {
            assert_eq!(refusal(clock).as_deref(), Some("its clocks disagree"));
        }
    }
}
