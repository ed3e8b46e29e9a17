//! The standings, which add up the points of the dailies, and the trophies of each month's.

use super::chores::Chore;
use super::monthly_points::Totals;
use super::{Db, MonthlyPoints, Name, PlayerId};
use crate::calendar::{Day, Moment, Month, Now};
use crate::competition::{Span, Standing, Standings};
use crate::game::DAILY;
use rusqlite::params;
use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;
use std::sync::Arc;

/// The last rank in a season that gets a trophy.
pub const MAX_TROPHY_RANK: u64 = 3;

/// One player's line in the standings.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct StandingsRow {
    pub player: PlayerId,
    pub name: Name,
    pub standing: Standing,
    /// A list, since a map would take most of a long table's memory.
    points_by_game: Vec<(Arc<str>, u64)>,
    /// The number of days on which they played.
    pub days: u64,
}

impl StandingsRow {
    pub fn points_by_game(&self) -> BTreeMap<&str, u64> {
        let by_game = self.points_by_game.iter();
        by_game.map(|(game, points)| (&**game, *points)).collect()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Trophy {
    pub month: Month,
    pub place: u64,
    pub at: Moment,
}

impl Db {
    /// The sum of the dailies of those days, in one game or in all. Most points first.
    pub fn standings(
        &self,
        kept: &MonthlyPoints,
        days: Range<Day>,
        game: Option<&str>,
    ) -> anyhow::Result<Vec<StandingsRow>> {
        let mut totals = self.point_totals(kept, days, game)?;
        // A player who has only just been banned may still be on some old boards.
        let sql = "SELECT player FROM bans WHERE player IS NOT NULL AND NOT lapsed";
        for banned in self.query_column::<PlayerId>(sql, [])? {
            totals.remove(&banned);
        }
        self.ranked_rows(totals)
    }

    pub(super) fn ranked_rows(&self, mut totals: Totals) -> anyhow::Result<Vec<StandingsRow>> {
        let unranked = totals
            .iter()
            .map(|(&player, total)| (player, total.standing));
        let standings: Standings<PlayerId> = unranked.collect();
        let mut rows = Vec::with_capacity(totals.len());
        for (player, standing) in standings.ranked() {
            let total = totals.remove(&player).unwrap_or_default();
            rows.push(StandingsRow {
                player,
                name: self.query_value("SELECT name FROM players WHERE id = ?", [player])?,
                standing,
                points_by_game: total.points_by_game,
                days: total.days,
            });
        }
        Ok(rows)
    }

    /// Has the trophies given of the seasons whose last daily has closed, and takes back those that a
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
                self.review_trophies(month)?;
            }
            month = month.next();
        }
        Ok(is_new)
    }

    /// Whether the month has closed, and its trophies follow its standings. Those that an earlier
    /// release gave are frozen, and stay as they are.
    fn has_live_trophies(&self, month: Month) -> anyhow::Result<bool> {
        let sql = "SELECT EXISTS (SELECT 1 FROM seasons WHERE month = ? AND NOT frozen)";
        self.query_value(sql, [month.0])
    }

    /// Adds the chore of making the month's trophies agree with its standings.
    pub(super) fn review_trophies(&self, month: Month) -> anyhow::Result<()> {
        if self.has_live_trophies(month)? {
            self.add_chore(&Chore::award_trophies(month))?;
        }
        Ok(())
    }

    /// Those whom the month's standings give a trophy, with their places.
    pub(super) fn winners(
        &self,
        kept: &MonthlyPoints,
        month: Month,
    ) -> anyhow::Result<Vec<(PlayerId, u64)>> {
        let rows = self.standings(kept, Span::Month(month).days(), None)?;
        let placed = rows.iter().map(|row| (row.player, row.standing.rank));
        Ok(placed
            .filter(|&(_, rank)| rank <= MAX_TROPHY_RANK)
            .collect())
    }

    pub(super) fn put_trophies(
        &self,
        month: Month,
        winners: &[(PlayerId, u64)],
    ) -> anyhow::Result<()> {
        if !self.has_live_trophies(month)? {
            return Ok(());
        }
        // The standings may have changed since the winners were found.
        if self.boards_are_behind()? {
            return self.review_trophies(month);
        }
        self.execute("DELETE FROM trophies WHERE month = ?", [month.0])?;
        for &(player, place) in winners {
            let sql = "INSERT INTO trophies SELECT ?, id, ? FROM players WHERE id = ?";
            self.execute(sql, params![month.0, place, player])?;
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

    /// The months in which the player has played a daily.
    pub(super) fn seasons_of(&self, player: PlayerId) -> anyhow::Result<BTreeSet<Month>> {
        let sql = "SELECT DISTINCT day FROM results WHERE player = ? AND mode = 'daily'";
        let days: Vec<Day> = self.query_column(sql, [player])?;
        Ok(days.into_iter().map(Day::month).collect())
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
