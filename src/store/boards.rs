//! Reading the scoreboards.

use super::{Db, Name, PlayerId, Record, SortKey};
use crate::calendar::Day;
use crate::competition::Place;
use crate::game::{DAILY, Edition, GameSpec, RunId};
use anyhow::Context;
use rusqlite::params;
use std::sync::Arc;

/// How many rows of a board or of the standings a screen shows from the top.
pub const MAX_LEADERS: u32 = 100;
/// How many entries are shown on each side of a player who is below the top.
const NEIGHBOURS: u32 = 2;

/// A board's row in the table `boards`.
#[derive(Clone, Copy, Debug)]
pub(super) struct BoardRow {
    pub id: i64,
    pub entrants: u64,
}

/// Where a run sorts on a board. Two with equal keys share a rank, and the one that was dealt first is listed first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct BoardPosition {
    pub sort_key: SortKey,
    pub run: RunId,
}

impl BoardPosition {
    const TOP: Self = Self::first_with(SortKey(0));

    /// Just before every run with that key.
    pub const fn first_with(sort_key: SortKey) -> Self {
        Self {
            sort_key,
            run: RunId(0),
        }
    }

    pub fn of(record: &Record) -> Self {
        Self {
            sort_key: record.sort_key,
            run: record.run,
        }
    }
}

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

    /// Whether the period lasts until `day` or later.
    pub(super) fn reaches(self, day: Day) -> bool {
        match self {
            Self::All => true,
            Self::Week(monday) => monday >= day.monday(),
            Self::Day(own) => own >= day,
        }
    }

    /// The values of the columns `period` and `start`.
    pub(super) fn key(self) -> (&'static str, Day) {
        match self {
            Self::All => ("all", Day(0)),
            Self::Week(monday) => ("week", monday),
            Self::Day(day) => ("day", day),
        }
    }
}

/// Identifies one scoreboard.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Scoreboard {
    pub game: String,
    pub level: String,
    pub edition: Edition,
    /// The size of its teams; 1 for solo play.
    pub seats: usize,
    pub period: Period,
}

impl Scoreboard {
    /// A solo board, in the level's current edition.
    pub fn solo(spec: &GameSpec, level: &str, period: Period) -> Self {
        Self {
            game: spec.name.into(),
            level: level.into(),
            edition: spec.edition_of(level),
            seats: 1,
            period,
        }
    }

    /// A result's main board: its daily's, or else the all-time one.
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

    /// The values of the columns `game`, `level`, `seats`, `period`, `start` and `edition`.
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

/// One line of a board.
#[derive(Clone, Debug, PartialEq)]
pub struct BoardEntry {
    /// Equal figures share it.
    pub rank: u64,
    /// What it adds to the standings. Only a daily gives points.
    pub points: Option<u64>,
    pub players: Vec<(Option<PlayerId>, Name)>,
    pub record: Record,
}

impl BoardEntry {
    /// The player, or the team joined by `+`.
    pub fn name(&self) -> String {
        Name::join(self.players.iter().map(|(_, name)| name))
    }

    /// `None` for a team.
    pub fn only_player(&self) -> Option<PlayerId> {
        match self.players[..] {
            [(player, _)] => player,
            _ => None,
        }
    }

    pub fn has(&self, player: Option<PlayerId>) -> bool {
        player.is_some() && self.players.iter().any(|(id, _)| *id == player)
    }
}

/// The top of a board, which is the same for every viewer.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Leaders {
    pub entrants: u64,
    pub entries: Arc<[BoardEntry]>,
}

impl Db {
    pub fn leaders(&self, board: &Scoreboard, top: u32) -> anyhow::Result<Leaders> {
        let Some(row) = self.board_row(board)? else {
            return Ok(Leaders::default());
        };
        let runs = self.runs_from(row.id, BoardPosition::TOP, top)?;
        Ok(Leaders {
            entrants: row.entrants,
            entries: self.entries(board, row, runs)?.into(),
        })
    }

    /// The player's best on the board, between their neighbours. Empty if they have none.
    pub fn around(&self, board: &Scoreboard, player: PlayerId) -> anyhow::Result<Vec<BoardEntry>> {
        let Some(row) = self.board_row(board)? else {
            return Ok(Vec::new());
        };
        // On a board of teams, the player may be in several.
        let entrants = if board.seats == 1 {
            vec![player.0]
        } else {
            self.entrants_with(player)?
        };
        let mut bests = Vec::new();
        for entrant in entrants {
            bests.extend(self.best(row.id, entrant)?);
        }
        let Some(own) = bests.into_iter().min() else {
            return Ok(Vec::new());
        };

        let mut runs = self.runs_above(row.id, own, NEIGHBOURS)?;
        runs.reverse();

        runs.extend(self.runs_from(row.id, own, NEIGHBOURS + 1)?);
        self.entries(board, row, runs)
    }

    /// `runs` follow each other on the board.
    fn entries(
        &self,
        board: &Scoreboard,
        row: BoardRow,
        runs: Vec<RunId>,
    ) -> anyhow::Result<Vec<BoardEntry>> {
        let mut records = Vec::with_capacity(runs.len());
        for run in runs {
            records.push(self.record_of_best(run)?);
        }
        let Some(first) = records.first() else {
            return Ok(Vec::new());
        };

        let mut better = self.count_better(row.id, first.sort_key)?;
        let mut entries = Vec::with_capacity(records.len());
        for tied in records.chunk_by(|one, next| one.sort_key == next.sort_key) {
            // A tie may go on beyond either end of `runs`.
            let sql = "SELECT count(*) FROM bests WHERE board = ? AND merit = ?";
            let equal: u64 = self.query_value(sql, params![row.id, tied[0].sort_key])?;
            let place = Place::new(better, row.entrants.saturating_sub(better + equal));
            for record in tied {
                entries.push(BoardEntry {
                    rank: place.rank,
                    points: board.is_daily().then_some(place.points),
                    players: self.players_in(record)?,
                    record: record.clone(),
                });
            }
            better += equal;
        }
        Ok(entries)
    }

    /// The result of a run that is on a board, and so must have one.
    pub(super) fn record_of_best(&self, run: RunId) -> anyhow::Result<Record> {
        self.record(run)?.context("a best has no result")
    }

    /// The runs that rank above `position`, nearest first.
    pub(super) fn runs_above(
        &self,
        board: i64,
        position: BoardPosition,
        limit: u32,
    ) -> anyhow::Result<Vec<RunId>> {
        let sql = "SELECT run FROM bests WHERE board = ? AND (merit, run) < (?, ?) ORDER BY merit DESC, run DESC LIMIT ?";
        self.query_column(sql, params![board, position.sort_key, position.run, limit])
    }

    /// The run at `position` and those below it, in order.
    pub(super) fn runs_from(
        &self,
        board: i64,
        position: BoardPosition,
        limit: u32,
    ) -> anyhow::Result<Vec<RunId>> {
        let sql = "SELECT run FROM bests WHERE board = ? AND (merit, run) >= (?, ?) ORDER BY merit, run LIMIT ?";
        self.query_column(sql, params![board, position.sort_key, position.run, limit])
    }

    /// The editions in which somebody is on this board, oldest first.
    pub fn editions(&self, board: &Scoreboard) -> anyhow::Result<Vec<Edition>> {
        let (game, level, seats, period, start, _) = board.key();
        let sql = "SELECT edition FROM boards
                   WHERE game = ? AND level = ? AND seats = ? AND period = ? AND start = ? AND entrants > 0 ORDER BY edition";
        self.query_all(sql, (game, level, seats, period, start), |row| row.get(0))
    }

    /// The period's solo boards that have entrants, dailies too, the fullest first.
    pub fn nonempty_boards(&self, period: Period) -> anyhow::Result<Vec<Scoreboard>> {
        let sql = "SELECT game, level, edition FROM boards
                   WHERE period = ? AND start = ? AND seats = 1 AND entrants > 0 ORDER BY entrants DESC, id";
        self.query_all(sql, period.key(), |row| {
            let (game, level, edition) = row.try_into()?;
            Ok(Scoreboard {
                game,
                level,
                edition,
                seats: 1,
                period,
            })
        })
    }

    /// `None` if nobody was ever on the board.
    pub(super) fn board_row(&self, board: &Scoreboard) -> anyhow::Result<Option<BoardRow>> {
        let sql = "SELECT id, entrants FROM boards
                   WHERE game = ? AND level = ? AND seats = ? AND period = ? AND start = ? AND edition = ?";
        self.query_optional(sql, board.key(), |row| {
            let (id, entrants) = row.try_into()?;
            Ok(BoardRow { id, entrants })
        })
    }

    pub(super) fn best(&self, board: i64, entrant: i64) -> anyhow::Result<Option<BoardPosition>> {
        let sql = "SELECT merit, run FROM bests WHERE entrant = ? AND board = ?";
        self.query_optional(sql, [entrant, board], |row| {
            let (sort_key, run) = row.try_into()?;
            Ok(BoardPosition { sort_key, run })
        })
    }

    /// The rank of a run at `position`, which it shares with equal figures.
    pub(super) fn rank(&self, board: i64, position: BoardPosition) -> anyhow::Result<u64> {
        Ok(1 + self.count_better(board, position.sort_key)?)
    }

    /// The number of bests that beat `key`.
    ///
    /// Counting them one by one would be slow at the bottom of a large board. So triggers keep
    /// `rank_buckets`, the number of bests in each band of a quarter second or 16 points. The bands
    /// above are summed, and only the nearest band is counted row by row.
    pub(super) fn count_better(&self, board: i64, key: SortKey) -> anyhow::Result<u64> {
        self.query_value(
            "SELECT (SELECT coalesce(sum(entrants), 0) FROM rank_buckets WHERE board = ?1 AND bucket < nearest)
                 + (SELECT count(*) FROM bests WHERE board = ?1 AND merit >= nearest AND merit < ?2)
             FROM (SELECT max(bucket) AS nearest FROM rank_buckets WHERE board = ?1 AND bucket <= ?2)",
            params![board, key],
        )
    }
}
