//! What a player's results add up to.

use super::{Db, PlayerId, Record};
use crate::calendar::Day;
use crate::game::{Millis, RunId};
use anyhow::Context;
use serde::Serialize;

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct GameStats {
    pub game: String,
    pub runs: u64,
    pub wins: u64,
    pub race_wins: u64,
    pub time_ms: Millis,
}

/// Days in a row with a daily played to its end.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Streak {
    /// It stands until a whole day is missed.
    pub current: u32,
    pub longest: u32,
}

impl Streak {
    /// `days` is in rising order.
    fn of(days: &[Day], today: Day) -> Self {
        let spells = days.chunk_by(|earlier, later| earlier.plus(1) == *later);
        let alive = spells.clone().next_back().filter(|spell| spell[spell.len() - 1].plus(1) >= today);
        Self {
            current: alive.map_or(0, <[_]>::len) as u32,
            longest: spells.map(<[_]>::len).max().unwrap_or(0) as u32,
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Best {
    pub rank: u64,
    pub entrants: u64,
    pub record: Record,
}

impl Db {
    pub fn game_stats(&self, player: PlayerId) -> anyhow::Result<Vec<GameStats>> {
        let sql = "SELECT game, count(*), sum(outcome = 'won'), sum(outcome = 'won' AND mode = 'race'), sum(time_ms)
                   FROM results WHERE player = ? GROUP BY game";
        self.all(sql, [player], |row| {
            let (game, runs, wins, race_wins, time_ms) = row.try_into()?;
            Ok(GameStats { game, runs, wins, race_wins, time_ms })
        })
    }

    pub fn streak(&self, player: PlayerId, today: Day) -> anyhow::Result<Streak> {
        let sql = "SELECT DISTINCT day FROM results WHERE player = ? AND mode = 'daily' AND outcome != 'abandoned' ORDER BY day";
        Ok(Streak::of(&self.all(sql, [player], |row| row.get(0))?, today))
    }

    /// The player's all-time solo bests.
    pub fn bests(&self, player: PlayerId) -> anyhow::Result<Vec<Best>> {
        let sql = "SELECT board, merit, run, entrants FROM bests JOIN boards ON id = board
                   WHERE entrant = ? AND period = 'all' ORDER BY game, level";
        let rows = self.all(sql, [player], |row| <(i64, i64, RunId, u64)>::try_from(row))?;
        let best = |(board, merit, run, entrants)| {
            let record = self.record(run)?.context("a best has no result")?;
            Ok(Best { rank: self.rank(board, merit, run)?, entrants, record })
        };
        rows.into_iter().map(best).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_streak_lives_until_a_whole_day_is_missed() {
        let days = [1, 2, 3, 7, 8].map(Day);
        assert_eq!(Streak::of(&days, Day(9)), Streak { current: 2, longest: 3 });
        assert_eq!(Streak::of(&days, Day(10)), Streak { current: 0, longest: 3 });
        assert_eq!(Streak::of(&[], Day(10)), Streak::default());
    }
}
