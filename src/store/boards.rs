//! Reading the scoreboards.

use super::{Db, Name, PlayerId, Record, SortKey};
use crate::calendar::Day;
use crate::game::{DAILY, Edition, GameSpec, RunId};
use anyhow::Context;
use rusqlite::params;
use std::sync::Arc;

/// How many are shown on each side of a player who is below the top.
const NEIGHBOURS: u32 = 2;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Period {
    All,
    /// From this Monday.
    Week(Day),
    Day(Day),
}

impl Period {
    pub fn week_of(day: Day) -> Self {
        Self::Week(day.monday())
    }

    /// Whether it lasts until that day. Nobody can open an ended day's or week's board, but for a daily's.
    pub(super) fn reaches(self, day: Day) -> bool {
        match self {
            Self::All => true,
            Self::Week(monday) => monday >= day.monday(),
            Self::Day(own) => own >= day,
        }
    }

    pub(super) fn key(self) -> (&'static str, Day) {
        match self {
            Self::All => ("all", Day(0)),
            Self::Week(monday) => ("week", monday),
            Self::Day(day) => ("day", day),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Board {
    pub game: String,
    pub level: String,
    pub edition: Edition,
    /// The size of its teams; 1 for solo play.
    pub seats: usize,
    pub period: Period,
}

impl Board {
    /// Of today's edition.
    pub fn solo(about: &GameSpec, level: &str, period: Period) -> Self {
        Self {
            game: about.name.into(),
            level: level.into(),
            edition: about.edition_of(level),
            seats: 1,
            period,
        }
    }

    /// A result's main board.
    pub fn of(record: &Record) -> Self {
        let game = record.game.clone();
        let level = record.level.clone();
        let period = record.day.map_or(Period::All, Period::Day);
        Self {
            game,
            level,
            edition: record.edition,
            seats: record.seats,
            period,
        }
    }

    pub fn is_daily(&self) -> bool {
        self.level == DAILY
    }

    pub(super) fn key(&self) -> (&str, &str, usize, &str, Day, Edition) {
        let (period, start) = self.period.key();
        (
            &self.game,
            &self.level,
            self.seats,
            period,
            start,
            self.edition,
        )
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Entry {
    pub rank: u64,
    pub players: Vec<(Option<PlayerId>, Name)>,
    pub record: Record,
}

impl Entry {
    /// The player, or the team joined by `+`.
    pub fn name(&self) -> String {
        Name::join(self.players.iter().map(|(_, name)| name))
    }

    pub fn has(&self, player: Option<PlayerId>) -> bool {
        player.is_some() && self.players.iter().any(|(id, _)| *id == player)
    }
}

/// The top of a board, which is the same for every viewer.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Leaders {
    pub entrants: u64,
    pub entries: Arc<[Entry]>,
}

impl Db {
    pub fn leaders(&self, board: &Board, top: u32) -> anyhow::Result<Leaders> {
        let Some((id, entrants)) = self.board_row(board)? else {
            return Ok(Leaders::default());
        };
        let runs = self.runs_from(id, (SortKey(0), RunId(0)), top)?;
        Ok(Leaders {
            entrants,
            entries: self.entries(1, runs)?.into(),
        })
    }

    /// The player's best on the board, between their neighbours. Empty if they have none.
    pub fn around(&self, board: &Board, player: PlayerId) -> anyhow::Result<Vec<Entry>> {
        let Some((id, _)) = self.board_row(board)? else {
            return Ok(Vec::new());
        };
        let entrants = if board.seats == 1 {
            vec![player.0]
        } else {
            self.entrants_with(player)?
        };
        let bests = entrants
            .into_iter()
            .map(|entrant| self.best(id, entrant))
            .collect::<anyhow::Result<Vec<_>>>()?;
        let Some(own) = bests.into_iter().flatten().min() else {
            return Ok(Vec::new());
        };
        let above = self.runs_above(id, own, NEIGHBOURS)?;
        let first = self.rank(id, own.0, own.1)? - above.len() as u64;
        self.entries(
            first,
            above
                .into_iter()
                .rev()
                .chain(self.runs_from(id, own, NEIGHBOURS + 1)?),
        )
    }

    fn entries(
        &self,
        first: u64,
        runs: impl IntoIterator<Item = RunId>,
    ) -> anyhow::Result<Vec<Entry>> {
        let entry = |(rank, run)| {
            let record = self.record(run)?.context("a best has no result")?;
            Ok(Entry {
                rank,
                players: self.players_in(&record)?,
                record,
            })
        };
        (first..).zip(runs).map(entry).collect()
    }

    /// Nearest first.
    pub(super) fn runs_above(
        &self,
        board: i64,
        (merit, run): (SortKey, RunId),
        most: u32,
    ) -> anyhow::Result<Vec<RunId>> {
        let sql = "SELECT run FROM bests WHERE board = ? AND (merit, run) < (?, ?) ORDER BY merit DESC, run DESC LIMIT ?";
        self.all(sql, params![board, merit, run, most], |row| row.get(0))
    }

    pub(super) fn runs_from(
        &self,
        board: i64,
        (merit, run): (SortKey, RunId),
        most: u32,
    ) -> anyhow::Result<Vec<RunId>> {
        let sql = "SELECT run FROM bests WHERE board = ? AND (merit, run) >= (?, ?) ORDER BY merit, run LIMIT ?";
        self.all(sql, params![board, merit, run, most], |row| row.get(0))
    }

    /// The editions in which somebody is on this board, oldest first.
    pub fn editions(&self, board: &Board) -> anyhow::Result<Vec<Edition>> {
        let (game, level, seats, period, start, _) = board.key();
        let sql = "SELECT edition FROM boards
                   WHERE game = ? AND level = ? AND seats = ? AND period = ? AND start = ? AND entrants > 0 ORDER BY edition";
        self.all(sql, (game, level, seats, period, start), |row| row.get(0))
    }

    /// The solo boards of that period that somebody is on, dailies too, the fullest first, each with its id.
    pub fn peopled_boards(&self, period: Period) -> anyhow::Result<Vec<(i64, Board)>> {
        let sql = "SELECT id, game, level, edition FROM boards
                   WHERE period = ? AND start = ? AND seats = 1 AND entrants > 0 ORDER BY entrants DESC, id";
        self.all(sql, period.key(), |row| {
            let (id, game, level, edition) = row.try_into()?;
            Ok((
                id,
                Board {
                    game,
                    level,
                    edition,
                    seats: 1,
                    period,
                },
            ))
        })
    }

    /// The board's id and how many are on it, if anybody ever was.
    pub(super) fn board_row(&self, board: &Board) -> anyhow::Result<Option<(i64, u64)>> {
        let sql = "SELECT id, entrants FROM boards
                   WHERE game = ? AND level = ? AND seats = ? AND period = ? AND start = ? AND edition = ?";
        self.one(sql, board.key(), |row| row.try_into())
    }

    pub(super) fn best(
        &self,
        board: i64,
        entrant: i64,
    ) -> anyhow::Result<Option<(SortKey, RunId)>> {
        self.one(
            "SELECT merit, run FROM bests WHERE entrant = ? AND board = ?",
            [entrant, board],
            |row| row.try_into(),
        )
    }

    /// Of two equal results, the run that was dealt first ranks higher.
    pub(super) fn rank(&self, board: i64, merit: SortKey, run: RunId) -> anyhow::Result<u64> {
        self.value(
            "SELECT 1 + (SELECT coalesce(sum(entrants), 0) FROM rungs WHERE board = ?1 AND rung < nearest)
                      + (SELECT count(*) FROM bests WHERE board = ?1 AND merit >= nearest AND merit < ?2)
                      + (SELECT count(*) FROM bests WHERE board = ?1 AND merit = ?2 AND run < ?3)
             FROM (SELECT max(rung) AS nearest FROM rungs WHERE board = ?1 AND rung <= ?2)",
            params![board, merit, run],
        )
    }
}
