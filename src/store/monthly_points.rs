//! The points of each month's dailies, added up once and kept in memory.
//!
//! A daily's points change with each result on its board, and a year has millions of results. But nearly all of those
//! boards never change again. So their sums are kept by game and month, with the version of each board that went in.
//! A sum is used only while those versions hold, and so nobody has to say when it is out of date.

use super::{Db, PlayerId, SortKey};
use crate::calendar::{Day, Month};
use crate::competition::{Span, places};
use crate::game::DAILY;
use parking_lot::Mutex;
use rusqlite::params;
use std::collections::{BTreeMap, HashMap};
use std::ops::Range;
use std::sync::Arc;

/// It holds 24 bytes for each player of each game in each month.
#[derive(Default)]
pub struct MonthlyPoints(Mutex<HashMap<(Month, String), Arc<PointsSum>>>);

#[derive(Clone, Copy, PartialEq, Eq)]
struct DailyBoard {
    id: i64,
    day: Day,
    version: i64,
}

/// The sum of some dailies of one game in one month.
pub(super) struct PointsSum {
    pub month: Month,
    pub game: String,
    boards: Vec<DailyBoard>,
    pub players: Vec<(PlayerId, Points)>,
}

#[derive(Clone, Copy, Default)]
pub(super) struct Points {
    pub points: u64,
    pub played: u16,
    pub won: u16,
    /// One bit for each day of the month on which they played.
    pub days: u32,
}

impl Db {
    /// Sums that together cover the dailies of those days, in the order of their months.
    pub(super) fn points_sums(
        &self,
        kept: &MonthlyPoints,
        days: Range<Day>,
        game: Option<&str>,
    ) -> anyhow::Result<Vec<Arc<PointsSum>>> {
        let sql = "SELECT id, start, version, game FROM boards
                   WHERE period = 'day' AND start >= ? AND start < ? AND level = ? AND game = coalesce(?, game)
                   ORDER BY start, id";
        let rows: Vec<(i64, Day, i64, String)> =
            self.query_all(sql, params![days.start, days.end, DAILY, game], |row| {
                row.try_into()
            })?;
        let sql = "SELECT max(start) FROM boards WHERE period = 'day' AND level = ?";
        let newest_day: Option<Day> = self.query_value(sql, [DAILY])?;

        // The newest day is still being played, so it is left out of its month's sum.
        let mut groups: BTreeMap<(Month, String, bool), Vec<DailyBoard>> = BTreeMap::new();
        for (id, day, version, game) in rows {
            let is_newest = Some(day) == newest_day;
            let group = groups.entry((day.month(), game, is_newest)).or_default();
            group.push(DailyBoard { id, day, version });
        }

        let mut sums = Vec::new();
        for ((month, game, is_newest), boards) in groups {
            let month_days = Span::Month(month).days();
            let is_whole_month = days.start <= month_days.start && month_days.end <= days.end;
            if is_whole_month && !is_newest {
                sums.push(self.kept_sum(kept, month, game, boards)?);
            } else {
                sums.push(Arc::new(self.add_up(month, game, boards)?));
            }
        }
        Ok(sums)
    }

    fn kept_sum(
        &self,
        kept: &MonthlyPoints,
        month: Month,
        game: String,
        boards: Vec<DailyBoard>,
    ) -> anyhow::Result<Arc<PointsSum>> {
        let key = (month, game.clone());
        if let Some(sum) = kept.0.lock().get(&key)
            && sum.boards == boards
        {
            return Ok(sum.clone());
        }
        let sum = Arc::new(self.add_up(month, game, boards)?);
        kept.0.lock().insert(key, sum.clone());
        Ok(sum)
    }

    fn add_up(
        &self,
        month: Month,
        game: String,
        boards: Vec<DailyBoard>,
    ) -> anyhow::Result<PointsSum> {
        let mut by_player: HashMap<PlayerId, Points> = HashMap::new();
        for board in &boards {
            let sql = "SELECT entrant, merit FROM bests WHERE board = ? ORDER BY merit";
            let results: Vec<(PlayerId, SortKey)> =
                self.query_all(sql, [board.id], |row| row.try_into())?;
            let (players, keys): (Vec<_>, Vec<_>) = results.into_iter().unzip();
            let day_of_month = board.day.0 - month.0.0;
            for (player, place) in players.into_iter().zip(places(&keys)) {
                let own = by_player.entry(player).or_default();
                own.points += place.points;
                own.played += 1;
                own.won += u16::from(place.is_win());
                own.days |= 1 << day_of_month;
            }
        }
        Ok(PointsSum {
            month,
            game,
            boards,
            players: by_player.into_iter().collect(),
        })
    }
}
