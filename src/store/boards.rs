//! Reading the scoreboards.

use super::{Db, Name, PlayerId, Record};
use crate::calendar::Day;
use crate::game::RunId;
use anyhow::Context;
use rusqlite::params;

/// How many are shown on each side of a player who is below the top.
const NEIGHBOURS: u32 = 2;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Period {
    All,
    /// From this Monday.
    Week(Day),
    Day(Day),
}

impl Period {
    /// Nobody can open an ended day's or week's board, so it is dropped. A daily's is kept for good.
    pub(super) fn is_kept(self, today: Day) -> bool {
        self == Self::All || self == Self::week_of(today) || self == Self::Day(today)
    }

    pub fn week_of(day: Day) -> Self {
        Self::Week(day.monday())
    }

    pub(super) fn key(self) -> (&'static str, Day) {
        match self {
            Self::All => ("all", Day(0)),
            Self::Week(monday) => ("week", monday),
            Self::Day(day) => ("day", day),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Board {
    pub game: String,
    pub level: String,
    /// The size of its teams; 1 for solo play.
    pub seats: usize,
    pub period: Period,
}

impl Board {
    pub fn solo(game: &str, level: &str, period: Period) -> Self {
        Self { game: game.into(), level: level.into(), seats: 1, period }
    }

    pub(super) fn key(&self) -> (&str, &str, usize, &str, Day) {
        let (period, start) = self.period.key();
        (&self.game, &self.level, self.seats, period, start)
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Entry {
    pub rank: u64,
    pub names: Vec<Name>,
    /// It is the viewer's best.
    pub own: bool,
    pub record: Record,
}

impl Entry {
    /// The player, or the team joined by `+`.
    pub fn name(&self) -> String {
        self.names.iter().map(Name::as_str).collect::<Vec<_>>().join("+")
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct BoardView {
    pub entrants: u64,
    /// The top, then the viewer with their neighbours if they are below it.
    pub entries: Vec<Entry>,
}

impl Db {
    pub fn board(&self, board: &Board, top: u32, viewer: Option<PlayerId>) -> anyhow::Result<BoardView> {
        let Some((id, entrants)) = self.board_row(board)? else { return Ok(BoardView::default()) };
        let runs =
            |sql: &str, params: &[&dyn rusqlite::ToSql]| self.all(sql, params, |row| row.get::<_, RunId>(0));
        let leaders =
            runs("SELECT run FROM bests WHERE board = ? ORDER BY merit, run LIMIT ?", params![id, top])?;
        let mut ranked: Vec<(u64, RunId)> = (1..).zip(leaders).collect();
        let own = viewer.map(|player| self.own_best(id, board.seats, player)).transpose()?.flatten();
        if let Some((merit, run)) = own {
            let rank = self.rank(id, merit, run)?;
            let above = runs(
                "SELECT run FROM bests WHERE board = ? AND (merit, run) < (?, ?) ORDER BY merit DESC, run DESC LIMIT ?",
                params![id, merit, run, NEIGHBOURS],
            )?;
            let from_own = runs(
                "SELECT run FROM bests WHERE board = ? AND (merit, run) >= (?, ?) ORDER BY merit, run LIMIT ?",
                params![id, merit, run, NEIGHBOURS + 1],
            )?;
            let around = (rank - above.len() as u64..).zip(above.into_iter().rev().chain(from_own));
            ranked.extend(around.filter(|&(rank, _)| rank > top.into()));
        }
        let entry = |(rank, run)| {
            let record = self.record(run)?.context("a best has no result")?;
            Ok(Entry {
                rank,
                names: self.names_in(&record)?,
                own: own.is_some_and(|own| own.1 == run),
                record,
            })
        };
        Ok(BoardView { entrants, entries: ranked.into_iter().map(entry).collect::<anyhow::Result<_>>()? })
    }

    /// The board's id and how many are on it, if anybody ever was.
    pub(super) fn board_row(&self, board: &Board) -> anyhow::Result<Option<(i64, u64)>> {
        let sql = "SELECT id, entrants FROM boards WHERE game = ? AND level = ? AND seats = ? AND period = ? AND start = ?";
        self.one(sql, board.key(), |row| row.try_into())
    }

    /// Its merit and run.
    pub(super) fn best(&self, board: i64, entrant: i64) -> anyhow::Result<Option<(i64, RunId)>> {
        self.one("SELECT merit, run FROM bests WHERE entrant = ? AND board = ?", [entrant, board], |row| {
            row.try_into()
        })
    }

    fn own_best(&self, board: i64, seats: usize, player: PlayerId) -> anyhow::Result<Option<(i64, RunId)>> {
        if seats == 1 {
            return self.best(board, player.0);
        }
        let bests = self.entrants_with(player)?.into_iter().map(|entrant| self.best(board, entrant));
        Ok(bests.collect::<anyhow::Result<Vec<_>>>()?.into_iter().flatten().min())
    }

    /// Of two equal results, the run that was dealt first ranks higher.
    pub(super) fn rank(&self, board: i64, merit: i64, run: RunId) -> anyhow::Result<u64> {
        self.value(
            "SELECT 1 + (SELECT coalesce(sum(entrants), 0) FROM rungs WHERE board = ?1 AND rung < nearest)
                      + (SELECT count(*) FROM bests WHERE board = ?1 AND merit >= nearest AND merit < ?2)
                      + (SELECT count(*) FROM bests WHERE board = ?1 AND merit = ?2 AND run < ?3)
             FROM (SELECT max(rung) AS nearest FROM rungs WHERE board = ?1 AND rung <= ?2)",
            params![board, merit, run],
        )
    }
}
