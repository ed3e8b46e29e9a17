//! The points of each month's dailies, added up once and kept in memory.
//!
//! A daily's points change with each result on its board, and a year has millions of results. But nearly all of those
//! boards never change again. So their sums are kept by game and month, with the version of each board that went in.
//! A sum is used only while those versions hold, and so nobody has to say when it is out of date.

use super::{Db, PlayerId, SortKey};
use crate::calendar::{Day, Month};
use crate::competition::{Series, Span, Standing, places};
use crate::game::DAILY;
use parking_lot::Mutex;
use rusqlite::params;
use std::collections::{BTreeMap, HashMap};
use std::ops::Range;
use std::sync::Arc;

/// Two boards whose ids are further apart than this are read by separate queries. A day adds fewer boards.
const MAX_BOARDS_SKIPPED: i64 = 64;

/// A sum takes 24 bytes for each of its players.
#[derive(Default)]
pub struct MonthlyPoints {
    sums: Mutex<HashMap<SumKey, Arc<PointsSum>>>,
    /// The all-time totals up to the latest month, of one game or of all.
    earlier_months: Mutex<HashMap<Option<String>, Arc<EarlierMonths>>>,
}

#[derive(Clone, PartialEq, Eq, Hash)]
struct SumKey {
    month: Month,
    game: Arc<str>,
    /// Beside the whole month, the part of it that was last asked for is kept, such as this week.
    is_whole_month: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
struct DailyBoard {
    id: i64,
    day: Day,
    version: i64,
}

/// The sum of some dailies of one game in one month.
struct PointsSum {
    month: Month,
    game: Arc<str>,
    boards: Vec<DailyBoard>,
    players: Vec<(PlayerId, Points)>,
}

#[derive(Clone, Copy, Default)]
struct Points {
    points: u64,
    played: u16,
    won: u16,
    /// One bit for each day of the month on which they played.
    days: u32,
}

struct EarlierMonths {
    sums: Vec<Arc<PointsSum>>,
    totals: Totals,
}

type BestsByBoard = HashMap<i64, Vec<(PlayerId, SortKey)>>;
pub(super) type Totals = HashMap<PlayerId, Total>;

/// One player's points, and where they came from.
#[derive(Clone, Default)]
pub(super) struct Total {
    /// It has no rank yet.
    pub standing: Standing,
    pub points_by_game: Vec<(Arc<str>, u64)>,
    /// The number of days on which they played.
    pub days: u64,
    /// The latest month that was added, and a bit for each of its days that is counted in `days`.
    month: Option<Month>,
    days_in_month: u32,
}

impl Total {
    fn add(&mut self, sum: &PointsSum, added: Points) {
        self.standing.points += added.points;
        self.standing.played += u64::from(added.played);
        self.standing.won += u64::from(added.won);
        let mut by_game = self.points_by_game.iter_mut();
        match by_game.find(|(game, _)| *game == sum.game) {
            Some((_, points)) => *points += added.points,
            None => self.points_by_game.push((sum.game.clone(), added.points)),
        }

        if self.month != Some(sum.month) {
            self.month = Some(sum.month);
            self.days_in_month = 0;
        }
        let new_days = added.days & !self.days_in_month;
        self.days += u64::from(new_days.count_ones());
        self.days_in_month |= new_days;
    }
}

/// Sums must be added in the order of their months.
fn add_sums(totals: &mut Totals, sums: &[Arc<PointsSum>]) {
    for sum in sums {
        for &(player, points) in &sum.players {
            totals.entry(player).or_default().add(sum, points);
        }
    }
}

impl MonthlyPoints {
    fn totals_of_earlier_months(&self, game: Option<&str>, sums: &[Arc<PointsSum>]) -> Totals {
        let key = game.map(String::from);
        let kept = self.earlier_months.lock().get(&key).cloned();
        if let Some(kept) = kept
            && kept
                .sums
                .iter()
                .map(Arc::as_ptr)
                .eq(sums.iter().map(Arc::as_ptr))
        {
            return kept.totals.clone();
        }
        let mut totals = Totals::new();
        add_sums(&mut totals, sums);
        let earlier = EarlierMonths {
            sums: sums.to_vec(),
            totals: totals.clone(),
        };
        self.earlier_months.lock().insert(key, Arc::new(earlier));
        totals
    }
}

impl Db {
    /// What each player has from the dailies of those days, in one game or in all.
    pub(super) fn point_totals(
        &self,
        kept: &MonthlyPoints,
        days: Range<Day>,
        game: Option<&str>,
    ) -> anyhow::Result<Totals> {
        let is_all_time = days == Span::AllTime.days();
        let sums = self.points_sums(kept, days, game)?;
        let mut totals = Totals::new();
        let mut already_added = 0;
        if is_all_time && let Some(latest) = sums.last() {
            already_added = sums.partition_point(|sum| sum.month < latest.month);
            totals = kept.totals_of_earlier_months(game, &sums[..already_added]);
        }
        add_sums(&mut totals, &sums[already_added..]);
        Ok(totals)
    }

    /// The same, as if only `players` had played. Nothing is kept, since each club has sums of its own.
    pub(super) fn point_totals_among(
        &self,
        players: &[PlayerId],
        days: Range<Day>,
        game: Option<&str>,
    ) -> anyhow::Result<Totals> {
        let boards = self.daily_boards(days, game)?;
        let ids = boards.iter().map(|(board, _)| board.id).collect();
        let mut results = self.bests_among(players, ids)?;

        let mut groups: BTreeMap<(Month, Arc<str>), Vec<DailyBoard>> = BTreeMap::new();
        for (board, game) in boards {
            groups
                .entry((board.day.month(), game))
                .or_default()
                .push(board);
        }
        let mut sums = Vec::new();
        for ((month, game), boards) in groups {
            let results_of = |board| Ok(results.remove(&board).unwrap_or_default());
            sums.push(Arc::new(PointsSum::of(month, game, boards, results_of)?));
        }
        let mut totals = Totals::new();
        add_sums(&mut totals, &sums);
        Ok(totals)
    }

    /// The bests of those players on each of those boards.
    fn bests_among(
        &self,
        players: &[PlayerId],
        mut boards: Vec<i64>,
    ) -> anyhow::Result<BestsByBoard> {
        let mut by_board: BestsByBoard = boards.iter().map(|&board| (board, Vec::new())).collect();
        // One player's bests lie in the order of their boards, so a range of them is quicker to read than each by itself.
        let sql = "SELECT board, merit FROM bests WHERE entrant = ? AND board BETWEEN ? AND ?";
        boards.sort_unstable();
        for range in boards.chunk_by(|one, next| next - one <= MAX_BOARDS_SKIPPED) {
            for &player in players {
                let wanted = params![player, range.first(), range.last()];
                let bests: Vec<(i64, SortKey)> =
                    self.query_all(sql, wanted, |row| row.try_into())?;
                for (board, key) in bests {
                    if let Some(results) = by_board.get_mut(&board) {
                        results.push((player, key));
                    }
                }
            }
        }
        Ok(by_board)
    }

    /// Each with its game.
    fn daily_boards(
        &self,
        days: Range<Day>,
        game: Option<&str>,
    ) -> anyhow::Result<Vec<(DailyBoard, Arc<str>)>> {
        let sql = "SELECT id, start, version, game FROM boards
                   WHERE period = 'day' AND start >= ? AND start < ? AND level = ? AND game = coalesce(?, game)
                   ORDER BY start, id";
        self.query_all(sql, params![days.start, days.end, DAILY, game], |row| {
            let (id, day, version, game) = row.try_into()?;
            Ok((DailyBoard { id, day, version }, game))
        })
    }

    /// Sums that together cover the dailies of those days, in the order of their months.
    fn points_sums(
        &self,
        kept: &MonthlyPoints,
        days: Range<Day>,
        game: Option<&str>,
    ) -> anyhow::Result<Vec<Arc<PointsSum>>> {
        let boards = self.daily_boards(days.clone(), game)?;
        // The dailies that are still being played are left out of the sums that are kept.
        let sql = "SELECT min(number) FROM rounds INDEXED BY rounds_unclosed WHERE NOT closed AND series = ?";
        let first_open: Option<Day> = self.query_value(sql, [Series::DAILIES.id])?;

        let mut groups: BTreeMap<(Month, Arc<str>, bool), Vec<DailyBoard>> = BTreeMap::new();
        for (board, game) in boards {
            let is_open = first_open.is_some_and(|first_open| board.day >= first_open);
            let group = groups.entry((board.day.month(), game, is_open));
            group.or_default().push(board);
        }

        let mut sums = Vec::new();
        for ((month, game, is_open), boards) in groups {
            if is_open {
                sums.push(Arc::new(self.add_up(month, game, boards)?));
                continue;
            }
            let month_days = Span::Month(month).days();
            let key = SumKey {
                month,
                game,
                is_whole_month: days.start <= month_days.start && month_days.end <= days.end,
            };
            sums.push(self.kept_sum(kept, key, boards)?);
        }
        Ok(sums)
    }

    fn kept_sum(
        &self,
        kept: &MonthlyPoints,
        key: SumKey,
        boards: Vec<DailyBoard>,
    ) -> anyhow::Result<Arc<PointsSum>> {
        if let Some(sum) = kept.sums.lock().get(&key)
            && sum.boards == boards
        {
            return Ok(sum.clone());
        }
        let sum = Arc::new(self.add_up(key.month, key.game.clone(), boards)?);
        kept.sums.lock().insert(key, sum.clone());
        Ok(sum)
    }

    fn add_up(
        &self,
        month: Month,
        game: Arc<str>,
        boards: Vec<DailyBoard>,
    ) -> anyhow::Result<PointsSum> {
        let sql = "SELECT entrant, merit FROM bests WHERE board = ? ORDER BY merit";
        let results_of = |board| self.query_all(sql, [board], |row| row.try_into());
        PointsSum::of(month, game, boards, results_of)
    }
}

impl PointsSum {
    /// `results_of` gives the results that count on the board with that id.
    fn of(
        month: Month,
        game: Arc<str>,
        boards: Vec<DailyBoard>,
        mut results_of: impl FnMut(i64) -> anyhow::Result<Vec<(PlayerId, SortKey)>>,
    ) -> anyhow::Result<Self> {
        let mut by_player: HashMap<PlayerId, Points> = HashMap::new();
        for board in &boards {
            let results = results_of(board.id)?;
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
        Ok(Self {
            month,
            game,
            boards,
            players: by_player.into_iter().collect(),
        })
    }
}
