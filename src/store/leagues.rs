//! Rankings over many boards: the overall one, and each month's season of dailies.

use super::{Db, Name, Period, PlayerId};
use crate::calendar::{Day, Moment, Month, Now};
use crate::game::{DAILY, GameSpec};
use rusqlite::params;
use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

pub const OVERALL_FORMULA: &str = "A solo board gives 100 points for 1st, down to 1 for 100th. Your best three boards in each game count.";
pub const SEASON_FORMULA: &str = "Each daily gives 10,000 points for 1st, down to about 1,000 for last. Your five worst days are dropped.";
/// How many places on a board give points in the overall ranking.
pub const PAID_PLACES: u32 = 100;
const MAX_BOARDS_PER_GAME: usize = 3;
const DAYS_FORGIVEN: i64 = 5;
const TROPHIES: u64 = 3;

/// One player's line in a league.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Points {
    /// Equal totals share a rank.
    pub rank: u64,
    pub player: PlayerId,
    pub name: Name,
    pub total: u32,
    pub by_game: BTreeMap<String, u32>,
    /// In a season, the days on which they played.
    pub days: Option<usize>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Trophy {
    pub month: Month,
    pub place: u64,
    pub at: Moment,
}

/// Half goes by the share of the field that was beaten, which tells neighbours apart deep in a
/// crowd. Half falls with the logarithm of the place, which makes the top of a crowd worth fighting
/// for.
fn season_points(place: usize, entrants: usize) -> u32 {
    let place = place as f64;
    let entrants = entrants as f64;
    let shares = (entrants - place + 1.0) / entrants + 1.0 - place.ln() / (entrants + 1.0).ln();
    (1000.0 + 4500.0 * shares).round() as u32
}

impl Db {
    fn players_by_rank(&self, board: i64, limit: u32) -> anyhow::Result<Vec<PlayerId>> {
        let sql = "SELECT entrant FROM bests WHERE board = ? ORDER BY merit, run LIMIT ?";
        self.query_all(sql, params![board, limit], |row| row.get(0))
    }

    /// A level counts once, by the edition in which the player stands best, so new rules take no
    /// points away.
    pub fn overall(&self, games: &[&GameSpec], period: Period) -> anyhow::Result<Vec<Points>> {
        let boards = self.nonempty_boards(period)?;
        let mut earned: BTreeMap<(PlayerId, &str), BTreeMap<&str, u32>> = BTreeMap::new();
        for (id, board) in &boards {
            if board.level != DAILY && games.iter().any(|spec| spec.name == board.game) {
                for (player, points) in self
                    .players_by_rank(*id, PAID_PLACES)?
                    .into_iter()
                    .zip((1..=PAID_PLACES).rev())
                {
                    let best = earned
                        .entry((player, &board.game))
                        .or_default()
                        .entry(&board.level)
                        .or_default();
                    *best = points.max(*best);
                }
            }
        }
        let mut players: BTreeMap<PlayerId, (BTreeMap<String, u32>, Option<usize>)> =
            BTreeMap::new();
        for ((player, game), by_level) in earned {
            let mut points: Vec<_> = by_level.into_values().collect();
            points.sort_unstable_by_key(|&points| Reverse(points));
            players
                .entry(player)
                .or_default()
                .0
                .insert(game.into(), points.iter().take(MAX_BOARDS_PER_GAME).sum());
        }
        self.league(players)
    }

    pub fn season(&self, month: Month) -> anyhow::Result<Vec<Points>> {
        let sql = "SELECT id, start, game FROM boards WHERE period = 'day' AND start >= ? AND start < ? AND level = ?
                   ORDER BY start";
        let boards = self.query_all(sql, params![month.0, month.next().0, DAILY], |row| {
            <(i64, Day, String)>::try_from(row)
        })?;
        let mut earned: BTreeMap<PlayerId, Vec<(Day, &str, u32)>> = BTreeMap::new();
        for (id, day, game) in &boards {
            let order = self.players_by_rank(*id, u32::MAX)?;
            for (place, &player) in (1..).zip(&order) {
                earned.entry(player).or_default().push((
                    *day,
                    game,
                    season_points(place, order.len()),
                ));
            }
        }
        self.league(earned.into_iter().map(|(player, dailies)| {
            let mut days: Vec<_> = dailies.chunk_by(|one, next| one.0 == next.0).collect();
            days.sort_by_key(|day| Reverse(day.iter().map(|&(.., points)| points).sum::<u32>()));
            let mut by_game = BTreeMap::<String, u32>::new();
            for &(_, game, points) in days
                .iter()
                .take((month.days() - DAYS_FORGIVEN) as usize)
                .copied()
                .flatten()
            {
                match by_game.get_mut(game) {
                    Some(sum) => *sum += points,
                    None => {
                        by_game.insert(game.into(), points);
                    }
                }
            }
            (player, (by_game, Some(days.len())))
        }))
    }

    fn league(
        &self,
        players: impl IntoIterator<Item = (PlayerId, (BTreeMap<String, u32>, Option<usize>))>,
    ) -> anyhow::Result<Vec<Points>> {
        let line = |(player, (by_game, days)): (PlayerId, (BTreeMap<String, u32>, _))| {
            let name = self.query_value("SELECT name FROM players WHERE id = ?", [player])?;
            Ok(Points {
                rank: 0,
                player,
                name,
                total: by_game.values().sum(),
                by_game,
                days,
            })
        };
        let mut table = players
            .into_iter()
            .map(line)
            .collect::<anyhow::Result<Vec<_>>>()?;
        table.sort_by_key(|line| Reverse(line.total));
        for index in 0..table.len() {
            let is_tied = index > 0 && table[index - 1].total == table[index].total;
            table[index].rank = if is_tied {
                table[index - 1].rank
            } else {
                index as u64 + 1
            };
        }
        Ok(table)
    }

    /// Gives the trophies of the seasons whose last daily has closed, and takes back those that a
    /// wrong clock gave. True if the latest has only now closed.
    pub(super) fn close_seasons(
        &self,
        now: Now,
        end_of: impl Fn(Month) -> Moment,
    ) -> anyhow::Result<bool> {
        let open = now.first_open.month();
        self.execute("DELETE FROM seasons WHERE month >= ?", [open.0])?;
        let sql = "SELECT min(start) FROM boards WHERE period = 'day' AND level = ?";
        let mut month = self
            .query_value::<Option<Day>>(sql, [DAILY])?
            .map_or(open, Day::month);
        let mut is_new = false;
        while month < open {
            is_new = self.execute(
                "INSERT OR IGNORE INTO seasons VALUES (?, ?)",
                params![month.0, end_of(month)],
            )? == 1;
            if is_new {
                self.award_trophies(&[month])?;
            }
            month = month.next();
        }
        Ok(is_new)
    }

    /// Makes the trophies of those months that have closed agree with their tables.
    pub(super) fn award_trophies(&self, months: &[Month]) -> anyhow::Result<()> {
        for &month in months.iter().collect::<BTreeSet<_>>() {
            if self.query_value(
                "SELECT EXISTS (SELECT 1 FROM seasons WHERE month = ?)",
                [month.0],
            )? {
                self.execute("DELETE FROM trophies WHERE month = ?", [month.0])?;
                for line in self
                    .season(month)?
                    .iter()
                    .take_while(|line| line.rank <= TROPHIES)
                {
                    self.execute(
                        "INSERT INTO trophies VALUES (?, ?, ?)",
                        params![month.0, line.player, line.rank],
                    )?;
                }
            }
        }
        Ok(())
    }

    /// The month of each of the player's dailies.
    pub(super) fn seasons_of(&self, player: PlayerId) -> anyhow::Result<Vec<Month>> {
        let sql = "SELECT DISTINCT day FROM results WHERE player = ? AND mode = 'daily'";
        self.query_all(sql, [player], |row| row.get(0).map(Day::month))
    }

    /// Newest first.
    pub fn trophies(&self, player: PlayerId) -> anyhow::Result<Vec<Trophy>> {
        self.query_all(
            "SELECT month, place, ended_at FROM trophies JOIN seasons USING (month) WHERE player = ? ORDER BY month DESC",
            [player],
            |row| Ok(Trophy { month: Month(row.get(0)?), place: row.get(1)?, at: row.get(2)? }),
        )
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_place_is_worth_more_than_the_next_in_a_group_of_any_size() {
        assert_eq!(
            [1, 2, 3, 4].map(|place| season_points(place, 4)),
            [10_000, 6937, 4678, 2749]
        );
        let crowd: Vec<_> = (1..=4000).map(|place| season_points(place, 4000)).collect();
        assert!(crowd.is_sorted_by(|above, below| above > below) && crowd[3999] >= 1000);
    }
}
