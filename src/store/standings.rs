//! The standings, which add up the points of the dailies, and the trophies of each month's.

use super::{Db, Name, PlayerId, SortKey};
use crate::calendar::{Day, Moment, Month, Now};
use crate::competition::{Span, Standing, Standings, places};
use crate::game::DAILY;
use rusqlite::params;
use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::ops::Range;

/// The last rank in a season that gets a trophy.
pub const MAX_TROPHY_RANK: u64 = 3;

/// One player's line in the standings.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct StandingsRow {
    pub player: PlayerId,
    pub name: Name,
    pub standing: Standing,
    pub points_by_game: BTreeMap<String, u64>,
    /// The number of days on which they played.
    pub days: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Trophy {
    pub month: Month,
    pub place: u64,
    pub at: Moment,
}

/// Where a player's points came from.
#[derive(Default)]
struct Breakdown<'a> {
    points_by_game: BTreeMap<&'a str, u64>,
    days: u64,
    last_day: Option<Day>,
}

impl<'a> Breakdown<'a> {
    /// Dailies must be added in the order of their days.
    fn add(&mut self, day: Day, game: &'a str, points: u64) {
        *self.points_by_game.entry(game).or_default() += points;
        if self.last_day != Some(day) {
            self.last_day = Some(day);
            self.days += 1;
        }
    }
}

impl Db {
    /// The sum of the dailies of those days, in one game or in all. Most points first.
    pub fn standings(
        &self,
        days: Range<Day>,
        game: Option<&str>,
    ) -> anyhow::Result<Vec<StandingsRow>> {
        let sql = "SELECT id, start, game FROM boards
                   WHERE period = 'day' AND start >= ? AND start < ? AND level = ? AND game = coalesce(?, game)
                   ORDER BY start";
        let boards: Vec<(i64, Day, String)> =
            self.query_all(sql, params![days.start, days.end, DAILY, game], |row| {
                row.try_into()
            })?;

        let mut standings = Standings::default();
        let mut breakdowns: HashMap<PlayerId, Breakdown> = HashMap::new();
        for (board, day, game) in &boards {
            let sql = "SELECT entrant, merit FROM bests WHERE board = ? ORDER BY merit";
            let results: Vec<(PlayerId, SortKey)> =
                self.query_all(sql, [board], |row| row.try_into())?;
            let (players, keys): (Vec<_>, Vec<_>) = results.into_iter().unzip();
            for (player, place) in players.into_iter().zip(places(&keys)) {
                standings.add(player, place);
                breakdowns
                    .entry(player)
                    .or_default()
                    .add(*day, game, place.points);
            }
        }

        let mut rows = Vec::new();
        for (player, standing) in standings.ranked() {
            let breakdown = breakdowns.remove(&player).unwrap_or_default();
            let by_game = breakdown.points_by_game.into_iter();
            rows.push(StandingsRow {
                player,
                name: self.query_value("SELECT name FROM players WHERE id = ?", [player])?,
                standing,
                points_by_game: by_game
                    .map(|(game, points)| (game.into(), points))
                    .collect(),
                days: breakdown.days,
            });
        }
        Ok(rows)
    }

    /// Gives the trophies of the seasons whose last daily has closed, and takes back those that a
    /// wrong clock gave. True if the latest has only now closed.
    pub(super) fn close_seasons(
        &self,
        now: Now,
        end_of: impl Fn(Month) -> Moment,
    ) -> anyhow::Result<bool> {
        let open = now.first_open.month();
        self.execute(
            "DELETE FROM seasons WHERE month >= ? AND NOT frozen",
            [open.0],
        )?;
        let sql = "SELECT min(start) FROM boards WHERE period = 'day' AND level = ?";
        let mut month = self
            .query_value::<Option<Day>>(sql, [DAILY])?
            .map_or(open, Day::month);
        let mut is_new = false;
        while month < open {
            is_new = self.execute(
                "INSERT OR IGNORE INTO seasons (month, ended_at) VALUES (?, ?)",
                params![month.0, end_of(month)],
            )? == 1;
            if is_new {
                self.award_trophies(&[month])?;
            }
            month = month.next();
        }
        Ok(is_new)
    }

    /// Makes the trophies of those months that have closed agree with their standings. Those that
    /// an earlier release gave are frozen, and stay as they are.
    pub(super) fn award_trophies(&self, months: &[Month]) -> anyhow::Result<()> {
        for &month in months.iter().collect::<BTreeSet<_>>() {
            let sql = "SELECT EXISTS (SELECT 1 FROM seasons WHERE month = ? AND NOT frozen)";
            if !self.query_value::<bool>(sql, [month.0])? {
                continue;
            }
            self.execute("DELETE FROM trophies WHERE month = ?", [month.0])?;
            for row in self.standings(Span::Month(month).days(), None)? {
                let rank = row.standing.rank;
                if rank > MAX_TROPHY_RANK {
                    break;
                }
                self.execute(
                    "INSERT INTO trophies VALUES (?, ?, ?)",
                    params![month.0, row.player, rank],
                )?;
            }
        }
        Ok(())
    }

    /// For a merge. Of two trophies of one month, the better is kept.
    pub(super) fn copy_trophies(&self, from: PlayerId, into: PlayerId) -> anyhow::Result<()> {
        let sql = "INSERT INTO trophies SELECT month, ?, place FROM trophies WHERE player = ?
                   ON CONFLICT DO UPDATE SET place = min(place, excluded.place)";
        self.execute(sql, [into, from])?;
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
