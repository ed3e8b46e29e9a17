//! What a player's results add up to.

use super::{Db, PlayerId, Record, SortKey};
use crate::calendar::Day;
use crate::game::{DAILY, Medal, Millis, RunId};
use anyhow::Context;
use rusqlite::params;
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
        let alive = spells
            .clone()
            .next_back()
            .filter(|spell| spell[spell.len() - 1].plus(1) >= today);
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
    /// It is of today's edition, as it must be for a medal.
    pub is_current: bool,
    pub medal: Option<Medal>,
}

/// How one player has fared against another.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct HeadToHead {
    /// The all-time boards that both are on.
    pub boards: Meetings,
    pub dailies: Meetings,
    pub races: Meetings,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Meetings {
    pub won: u64,
    pub lost: u64,
}

impl Db {
    pub fn game_stats(&self, player: PlayerId) -> anyhow::Result<Vec<GameStats>> {
        let sql = "SELECT game, count(*), sum(outcome = 'won'), sum(outcome = 'won' AND mode = 'race'), sum(time_ms)
                   FROM results WHERE player = ? GROUP BY game";
        self.all(sql, [player], |row| {
            let (game, runs, wins, race_wins, time_ms) = row.try_into()?;
            Ok(GameStats {
                game,
                runs,
                wins,
                race_wins,
                time_ms,
            })
        })
    }

    pub fn streak(&self, player: PlayerId, today: Day) -> anyhow::Result<Streak> {
        let sql = "SELECT DISTINCT day FROM results WHERE player = ? AND mode = 'daily' AND outcome != 'abandoned' AND NOT hidden ORDER BY day";
        Ok(Streak::of(
            &self.all(sql, [player], |row| row.get(0))?,
            today,
        ))
    }

    /// The player's all-time solo bests.
    pub fn bests(&self, player: PlayerId) -> anyhow::Result<Vec<Best>> {
        let sql = "SELECT board, merit, run, entrants FROM bests JOIN boards ON id = board
                   WHERE entrant = ? AND period = 'all' ORDER BY game, edition DESC, level";
        let rows = self.all(sql, [player], |row| {
            <(i64, SortKey, RunId, u64)>::try_from(row)
        })?;
        let best = |(board, merit, run, entrants)| {
            let record = self.record(run)?.context("a best has no result")?;
            let about = crate::game::named(self.games, &record.game)
                .ok()
                .map(|game| game.about());
            let about = about.filter(|about| about.edition_of(&record.level) == record.edition);
            let medal = about.and_then(|about| {
                Medal::earned(about.level(&record.level)?, about.ranking, record.figure())
            });
            Ok(Best {
                rank: self.rank(board, merit, run)?,
                entrants,
                record,
                is_current: about.is_some(),
                medal,
            })
        };
        rows.into_iter().map(best).collect()
    }

    /// From the side of `one`.
    pub fn head_to_head(&self, one: PlayerId, other: PlayerId) -> anyhow::Result<HeadToHead> {
        let meetings = |outcomes: &str, params: &[&dyn rusqlite::ToSql]| {
            let sql = format!(
                "SELECT count(*) FILTER (WHERE won), count(*) FILTER (WHERE NOT won) FROM ({outcomes})"
            );
            let read = |row: &rusqlite::Row| {
                Ok(Meetings {
                    won: row.get(0)?,
                    lost: row.get(1)?,
                })
            };
            anyhow::Ok(self.one(&sql, params, read)?.unwrap_or_default())
        };
        let shared = "SELECT (own.merit, own.run) < (theirs.merit, theirs.run) AS won
                      FROM bests AS own JOIN bests AS theirs USING (board) JOIN boards ON id = board
                      WHERE own.entrant = ? AND theirs.entrant = ? AND own.run != theirs.run";
        let raced = "SELECT coalesce(own.place, 99) < coalesce(theirs.place, 99) AS won
                     FROM results AS own CROSS JOIN results AS theirs USING (run)
                     WHERE own.player = ? AND +theirs.player = ? AND own.mode = 'race' AND NOT own.hidden
                     AND own.place IS NOT theirs.place";
        Ok(HeadToHead {
            boards: meetings(&format!("{shared} AND period = 'all'"), params![one, other])?,
            dailies: meetings(
                &format!("{shared} AND level = ?"),
                params![one, other, DAILY],
            )?,
            races: meetings(raced, params![one, other])?,
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_streak_lives_until_a_whole_day_is_missed() {
        let days = [1, 2, 3, 7, 8].map(Day);
        assert_eq!(
            Streak::of(&days, Day(9)),
            Streak {
                current: 2,
                longest: 3
            }
        );
        assert_eq!(
            Streak::of(&days, Day(10)),
            Streak {
                current: 0,
                longest: 3
            }
        );
        assert_eq!(Streak::of(&[], Day(10)), Streak::default());
    }
}
