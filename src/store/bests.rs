//! Keeps the table `bests` in step with the results.
//!
//! An *entrant* is a player or a team, and has one best run on each board. A new result is entered
//! by itself. After a ban, a merge or a hidden run, the bests that no longer count are
//! *unlisted*, and a chore *relists* the player's results, so that their next best takes the place.

use super::boards::{BoardPosition, BoardRow};
use super::chores::{Chore, STEP_ROWS};
use super::columns::Json;
use super::{Db, Period, PlayerId, Record, Scoreboard};
use crate::calendar::Day;
use crate::competition::Figure;
use crate::game::{DAILY, RunId, Seat};
use rusqlite::params;
use sha2::{Digest, Sha256};
use std::cmp::Ordering;

/// Of those whom a result passes, only this many, the nearest, are named and get news of it.
const MAX_PASSED_NAMED: u64 = 20;
/// How many results one step of relisting looks at. Most of them change nothing.
const RELIST_ROWS: usize = 200;

/// Where a result that ranks stands on its main board: all time, or its daily's.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Placing {
    /// Among everybody else's bests. A guest's result is not entered, but would stand here.
    pub rank: u64,
    pub entrants: u64,
    /// It is entered, and is now the entrant's best.
    pub best: bool,
    /// The entrant's best before it, with the rank that that has or would have now.
    pub earlier: Option<(Figure, u64)>,
    /// The player's best on the level before it, in free play or in a daily. Medals go by this.
    pub earlier_personal_best: Option<Figure>,
    /// The nearest of those whom it passed, with their runs, and how many there are in all.
    pub passed: (Vec<(String, RunId)>, u64),
    /// Who stands just above the entrant's best.
    pub next: Option<(String, Figure)>,
    pub changed: Vec<NewBest>,
}

/// A board that a result has changed.
#[derive(Clone, Debug, PartialEq)]
pub struct NewBest {
    pub board: Scoreboard,
    pub rank: u64,
    pub entrants: u64,
}

/// Who a run ranks for: a player's id, or a negative hash of a team's.
type Entrant = i64;

/// The boards that a result belongs on, its main one first. Those of days and weeks that ended
/// before `oldest` are left out, but a daily's board is kept for good.
fn boards_of(record: &Record, oldest: Day) -> Vec<Scoreboard> {
    if !record.is_for_the_boards() {
        return Vec::new();
    }
    if record.day.is_some() {
        return vec![Scoreboard::of(record)];
    }
    let periods = [
        Period::All,
        Period::week_of(record.ended_day),
        Period::Day(record.ended_day),
    ];
    periods
        .into_iter()
        .filter(|period| period.reaches(oldest))
        .map(|period| Scoreboard {
            period,
            ..Scoreboard::of(record)
        })
        .collect()
}

/// The same for the same players, given in order. It is negative, and so never a player's id.
fn team_entrant(players: impl Iterator<Item = PlayerId>) -> Entrant {
    let mut hasher = Sha256::new();
    for player in players {
        hasher.update(player.0.to_le_bytes());
    }
    let mut first_bytes = [0; 8];
    first_bytes.copy_from_slice(&hasher.finalize()[..8]);
    i64::from_le_bytes(first_bytes) | i64::MIN
}

impl Db {
    /// Enters a new ranked result on its boards, and says where it stands on the main one.
    pub(super) fn enter_on_boards(&self, record: &Record) -> anyhow::Result<Placing> {
        let assigned = self.assign_entrant(record.run)?;
        let entrant = if self.has_banned_player(record.run)? {
            None
        } else {
            assigned
        };

        let mut previous = None;
        let mut earlier_personal_best = None;
        let mut changed = Vec::new();
        if let Some(entrant) = entrant {
            earlier_personal_best = self.earlier_personal_best(record, entrant)?;
            previous = self.previous_best(record, entrant)?;
            changed = self.improve_bests(record, entrant)?;
        }

        let placing = match self.board_row(&Scoreboard::of(record))? {
            Some(board) => self.placing(board, record, entrant.is_some(), previous)?,
            None => Placing {
                rank: 1,
                entrants: 1,
                ..Placing::default()
            },
        };
        if placing.best && placing.rank == 1 {
            self.execute("UPDATE results SET took_lead = 1 WHERE id = ?", [record.id])?;
        }
        Ok(Placing {
            earlier_personal_best,
            changed,
            ..placing
        })
    }

    /// Must be asked before the record is entered. A team has none.
    fn earlier_personal_best(
        &self,
        record: &Record,
        entrant: Entrant,
    ) -> anyhow::Result<Option<Figure>> {
        let Some(spec) = self.spec_if_current(record) else {
            return Ok(None);
        };
        self.personal_best(PlayerId(entrant), spec, &record.level)
    }

    /// The entrant's best on the record's main board, unless that is this very run, as it is when a
    /// result is stored twice.
    fn previous_best(
        &self,
        record: &Record,
        entrant: Entrant,
    ) -> anyhow::Result<Option<BoardPosition>> {
        let Some(board) = self.board_row(&Scoreboard::of(record))? else {
            return Ok(None);
        };
        let best = self.best(board.id, entrant)?;
        Ok(best.filter(|best| best.run != record.run))
    }

    /// Returns the boards on which the record has become the entrant's best.
    fn improve_bests(&self, record: &Record, entrant: Entrant) -> anyhow::Result<Vec<NewBest>> {
        let position = BoardPosition::of(record);
        let mut changed = Vec::new();
        for board in boards_of(record, record.ended_day) {
            let improved = self.put_if_best(&board, entrant, position)?;
            if improved && let Some(row) = self.board_row(&board)? {
                let rank = self.rank(row.id, position)?;
                changed.push(NewBest {
                    board,
                    rank,
                    entrants: row.entrants,
                });
            }
        }
        Ok(changed)
    }

    /// Where the record stands, once the board has been updated. `is_entered` is false for the
    /// result of a guest or a banned player.
    fn placing(
        &self,
        board: BoardRow,
        record: &Record,
        is_entered: bool,
        previous: Option<BoardPosition>,
    ) -> anyhow::Result<Placing> {
        let position = BoardPosition::of(record);
        let is_best = is_entered && previous.is_none_or(|previous| position < previous);
        let mut placing = Placing {
            rank: self.rank(board.id, position)?,
            entrants: board.entrants,
            best: is_best,
            ..Placing::default()
        };
        if !is_entered {
            placing.entrants += 1;
        }

        // Both ranks are among the other entrants. The better of the entrant's two runs is on the
        // board, and must not push the worse one down.
        let mut entrants_best = position;
        if let Some(previous) = previous {
            let mut previous_rank = self.rank(board.id, previous)?;
            match position.sort_key.cmp(&previous.sort_key) {
                Ordering::Less => previous_rank -= 1,
                Ordering::Greater => placing.rank -= 1,
                Ordering::Equal => {}
            }
            entrants_best = position.min(previous);
            placing.earlier = Some((previous.sort_key.figure(), previous_rank));
        }

        let above_equals = BoardPosition::first_with(entrants_best.sort_key);
        if let Some(&run) = self.runs_above(board.id, above_equals, 1)?.first() {
            let above = self.record_of_best(run)?;
            placing.next = Some((self.name_of(&above)?, above.figure()));
        }
        if is_best {
            placing.passed = self.passed(board, position, previous)?;
        }
        Ok(placing)
    }

    /// Those whom the new best beats and the previous one did not: the names and runs of the
    /// nearest, and the number of all.
    fn passed(
        &self,
        board: BoardRow,
        position: BoardPosition,
        previous: Option<BoardPosition>,
    ) -> anyhow::Result<(Vec<(String, RunId)>, u64)> {
        let first_beaten = position.sort_key.next_worse();
        let unbeaten_before = match previous {
            Some(previous) => self.count_better(board.id, previous.sort_key.next_worse())?,
            None => board.entrants,
        };
        let count = unbeaten_before - self.count_better(board.id, first_beaten)?;

        let limit = count.min(MAX_PASSED_NAMED) as u32;
        let mut nearest = Vec::new();
        for run in self.runs_from(board.id, BoardPosition::first_with(first_beaten), limit)? {
            let record = self.record_of_best(run)?;
            nearest.push((self.name_of(&record)?, run));
        }
        Ok((nearest, count))
    }

    /// Settles who the run ranks for: its player, its team, or nobody if all are guests.
    fn assign_entrant(&self, run: RunId) -> anyhow::Result<Option<Entrant>> {
        let sql = "SELECT player, seats FROM results WHERE run = ? AND player IS NOT NULL ORDER BY +player";
        let rows: Vec<(PlayerId, Seat)> = self.query_all(sql, [run], |row| row.try_into())?;
        let entrant = match rows[..] {
            [] => None,
            // The run has one seat. One player beside guests is a team.
            [(player, 1)] => Some(player.0),
            _ => Some(team_entrant(rows.iter().map(|&(player, _)| player))),
        };
        self.execute(
            "UPDATE results SET entrant = ? WHERE run = ?",
            params![entrant, run],
        )?;
        Ok(entrant)
    }

    /// Whether one of the run's players is banned. In a race, only the winner counts.
    pub fn has_banned_player(&self, run: RunId) -> anyhow::Result<bool> {
        self.query_value(
            "SELECT EXISTS (SELECT 1 FROM results JOIN bans USING (player)
                 WHERE run = ? AND NOT lapsed AND (mode != 'race' OR place = 1))",
            [run],
        )
    }

    /// Makes the run the entrant's best on the board, if it beats the old one. Returns whether it
    /// did.
    fn put_if_best(
        &self,
        board: &Scoreboard,
        entrant: Entrant,
        position: BoardPosition,
    ) -> anyhow::Result<bool> {
        let board_id = self.find_or_create_board(board)?;
        let old = self.best(board_id, entrant)?;
        if old.is_some_and(|old| old <= position) {
            return Ok(false);
        }

        self.execute(
            "INSERT INTO bests VALUES (?1, ?2, ?3, ?4) ON CONFLICT DO UPDATE SET merit = ?3, run = ?4",
            params![entrant, board_id, position.sort_key, position.run],
        )?;
        self.execute(
            "UPDATE replays SET wanted = 1 WHERE run = ? AND NOT wanted",
            [position.run],
        )?;
        self.update_replay_tier(position.run)?;
        if let Some(old) = old {
            self.start_replay_expiry(old.run)?;
        }
        Ok(true)
    }

    fn find_or_create_board(&self, board: &Scoreboard) -> anyhow::Result<i64> {
        if let Some(row) = self.board_row(board)? {
            return Ok(row.id);
        }
        let sql = "INSERT INTO boards (game, level, seats, period, start, edition)
                   VALUES (?, ?, ?, ?, ?, ?) RETURNING id";
        self.query_value(sql, board.key())
    }

    /// The player alone, and each of their teams.
    pub(super) fn entrants_with(&self, player: PlayerId) -> anyhow::Result<Vec<Entrant>> {
        let sql = "SELECT entrant FROM results INDEXED BY results_in_teams WHERE player = ?1 AND entrant < 0
                   UNION SELECT ?1";
        self.query_column(sql, [player])
    }

    /// Removes a step's worth of the entrants' bests: those of free play first, then the newest dailies'. True if
    /// none is left.
    pub(super) fn unlist_some(&self, entrants: &[Entrant]) -> anyhow::Result<bool> {
        let sql = "SELECT entrant, board, run FROM bests CROSS JOIN boards ON id = board
                   WHERE entrant IN (SELECT value FROM json_each(?))
                   ORDER BY level = ?, period != 'all', start DESC LIMIT ?";
        let page = params![Json(entrants), DAILY, STEP_ROWS];
        let bests: Vec<(Entrant, i64, RunId)> = self.query_all(sql, page, |row| row.try_into())?;
        // One by one: given the list as a subquery, SQLite would read the whole table.
        for &(entrant, board, run) in &bests {
            let sql = "DELETE FROM bests WHERE entrant = ? AND board = ?";
            self.execute(sql, [entrant, board])?;
            self.start_replay_expiry(run)?;
        }
        Ok(bests.len() < STEP_ROWS)
    }

    /// Takes the run off its boards, and has its players' next best put in its place.
    pub(super) fn unlist_run(&self, run: RunId) -> anyhow::Result<()> {
        if self.execute("DELETE FROM bests WHERE run = ?", [run])? == 0 {
            return Ok(());
        }
        self.start_replay_expiry(run)?;
        let sql = "SELECT player FROM results WHERE run = ? AND +player IS NOT NULL";
        for player in self.query_column(sql, [run])? {
            self.add_chore(&Chore::Relist(player))?;
        }
        Ok(())
    }

    /// For a run whose players have changed. It leaves the boards, until it is relisted for its new entrant.
    pub(super) fn reassign_run(&self, run: RunId) -> anyhow::Result<()> {
        self.unlist_run(run)?;
        let sql = "SELECT EXISTS (SELECT 1 FROM results WHERE run = ? AND unranked IS NULL)";
        if self.query_value(sql, [run])? {
            self.assign_entrant(run)?;
        }
        Ok(())
    }

    /// One step of [`Chore::Relist`], from below the result numbered `before`. Gives the number to go on from, if
    /// any are left.
    pub(super) fn relist_some(
        &self,
        player: PlayerId,
        before: Option<i64>,
    ) -> anyhow::Result<Option<i64>> {
        let sql =
            "SELECT id, run FROM results WHERE player = ? AND id < ? ORDER BY id DESC LIMIT ?";
        let page = params![player, before.unwrap_or(i64::MAX), RELIST_ROWS];
        let results: Vec<(i64, RunId)> = self.query_all(sql, page, |row| row.try_into())?;
        let mut changed = 0;
        for (index, &(id, run)) in results.iter().enumerate() {
            changed += self.relist_run(run)?;
            if changed >= STEP_ROWS || index + 1 == RELIST_ROWS {
                return Ok(Some(id));
            }
        }
        Ok(None)
    }

    /// Enters a stored run on the boards where it is its entrant's best, if it counts. Gives the number of those.
    pub(super) fn relist_run(&self, run: RunId) -> anyhow::Result<usize> {
        let sql = "SELECT entrant, trusted_day FROM results, arcade
                   WHERE run = ? AND +player IS NOT NULL AND entrant IS NOT NULL AND unranked IS NULL AND NOT hidden";
        let Some((entrant, oldest)) = self.query_optional(sql, [run], |row| row.try_into())? else {
            return Ok(0);
        };
        if self.has_banned_player(run)? {
            return Ok(0);
        }
        let record = self.record_of_best(run)?;
        let mut changed = 0;
        for board in boards_of(&record, oldest) {
            if self.put_if_best(&board, entrant, BoardPosition::of(&record))? {
                changed += 1;
            }
        }
        Ok(changed)
    }
}
