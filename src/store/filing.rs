//! Keeps the table of bests true to the results: as one arrives, and when older ones change hands or standing.

use super::results::RECORDS;
use super::{Board, Db, Period, PlayerId, Record, SortKey};
use crate::calendar::Day;
use crate::game::{Figure, RunId, Seat};
use anyhow::Context;
use rusqlite::params;
use sha2::{Digest, Sha256};

/// Of those whom a result passes, this many of the nearest are named and told.
const NEAREST: u32 = 20;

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
    /// The nearest of those whom it passed, with their runs, and how many there are in all.
    pub passed: (Vec<(String, RunId)>, u64),
    /// Who stands just above the entrant's best.
    pub next: Option<(String, Figure)>,
    pub changed: Vec<NewBest>,
}

/// A board that a result has changed.
#[derive(Clone, Debug, PartialEq)]
pub struct NewBest {
    pub board: Board,
    pub rank: u64,
    pub entrants: u64,
}

/// Who a run ranks for: a player's id, or a negative hash of a team's.
type Entrant = i64;

/// The boards of a result. The main one is first, and those that ended before `oldest` are left out.
fn boards_of(record: &Record, oldest: Day) -> Vec<Board> {
    let periods = match record.day {
        Some(day) => vec![Period::Day(day)],
        None => vec![
            Period::All,
            Period::week_of(record.ended_day),
            Period::Day(record.ended_day),
        ],
    };
    let kept = periods
        .into_iter()
        .filter(|period| record.day.is_some() || period.reaches(oldest));
    kept.map(|period| Board {
        period,
        ..Board::of(record)
    })
    .collect()
}

impl Db {
    pub(super) fn file_new(&self, record: &Record) -> anyhow::Result<Placing> {
        let merit = record.merit;
        let run = record.run;
        let boards = boards_of(record, record.ended_day);
        let is_barred = self.is_barred(run)?;
        let entrant = self.assign_entrant(run)?.filter(|_| !is_barred);
        let held = self
            .board_row(&boards[0])?
            .zip(entrant)
            .map(|((board, _), entrant)| self.best(board, entrant));
        let earlier = held
            .transpose()?
            .flatten()
            .filter(|&(_, earlier)| earlier != run);
        let mut placing = Placing::default();
        for board in &boards {
            if let Some(id) = entrant
                .map(|entrant| self.offer(board, entrant, merit, run))
                .transpose()?
                .flatten()
            {
                let entrants = self.board_row(board)?.map_or(0, |(_, entrants)| entrants);
                placing.changed.push(NewBest {
                    board: board.clone(),
                    rank: self.rank(id, merit, run)?,
                    entrants,
                });
            }
        }
        let Some((board, entrants)) = self.board_row(&boards[0])? else {
            return Ok(Placing {
                rank: 1,
                entrants: 1,
                ..placing
            });
        };
        placing.best = entrant.is_some() && earlier.is_none_or(|earlier| (merit, run) < earlier);
        placing.entrants = entrants + u64::from(entrant.is_none());
        placing.rank =
            self.rank(board, merit, run)? - u64::from(entrant.is_some() && !placing.best);
        if let Some((merit, run)) = earlier {
            placing.earlier = Some((
                merit.figure(),
                self.rank(board, merit, run)? - u64::from(placing.best),
            ));
        }
        let named = |run| {
            let record = self.record(run)?.context("a best has no result")?;
            anyhow::Ok((self.name_of(&record)?, record))
        };
        let standing = earlier.filter(|_| !placing.best).unwrap_or((merit, run));
        if let Some(&above) = self.runs_above(board, standing, 1)?.first() {
            placing.next = named(above).map(|(name, record)| Some((name, record.figure())))?;
        }
        if placing.best {
            let passed = placing.earlier.map_or(entrants, |(_, rank)| rank) - placing.rank;
            let nearest =
                self.runs_from(board, (merit, run), 1 + passed.min(NEAREST.into()) as u32)?;
            let nearest = nearest
                .into_iter()
                .skip(1)
                .map(|run| Ok((named(run)?.0, run)));
            placing.passed = (nearest.collect::<anyhow::Result<_>>()?, passed);
            if placing.rank == 1 {
                self.run("UPDATE results SET took_lead = 1 WHERE id = ?", [record.id])?;
            }
        }
        Ok(placing)
    }

    /// Settles who the run ranks for: its player, its team, or nobody if all are guests.
    fn assign_entrant(&self, run: RunId) -> anyhow::Result<Option<Entrant>> {
        let sql = "SELECT player, seats FROM results WHERE run = ? AND player IS NOT NULL ORDER BY +player";
        let players = self.all(sql, [run], |row| <(PlayerId, Seat)>::try_from(row))?;
        let entrant = match players[..] {
            [] => None,
            [(player, 1)] => Some(player.0),
            _ => {
                let hash = players.iter().fold(Sha256::new(), |hash, (player, _)| {
                    hash.chain_update(player.0.to_le_bytes())
                });
                hash.finalize()
                    .first_chunk()
                    .map(|&bytes| i64::from_le_bytes(bytes) | i64::MIN)
            }
        };
        self.run(
            "UPDATE results SET entrant = ? WHERE run = ?",
            params![entrant, run],
        )?;
        Ok(entrant)
    }

    /// Whether one of its players is banned; in a race, its winner.
    pub fn is_barred(&self, run: RunId) -> anyhow::Result<bool> {
        self.value(
            "SELECT EXISTS (SELECT 1 FROM results JOIN bans USING (player)
                 WHERE run = ? AND NOT lapsed AND (mode != 'race' OR place = 1))",
            [run],
        )
    }

    /// Makes the run the entrant's best on that board, if it is. Gives the board's id if so.
    fn offer(
        &self,
        board: &Board,
        entrant: Entrant,
        merit: SortKey,
        run: RunId,
    ) -> anyhow::Result<Option<i64>> {
        let id = match self.board_row(board)? {
            Some((id, _)) => id,
            None => self.value(
                "INSERT INTO boards (game, level, seats, period, start, edition) VALUES (?, ?, ?, ?, ?, ?) RETURNING id",
                board.key(),
            )?,
        };
        let old = self.best(id, entrant)?;
        if old.is_some_and(|old| old <= (merit, run)) {
            return Ok(None);
        }
        self.run(
            "INSERT INTO bests VALUES (?1, ?2, ?3, ?4) ON CONFLICT DO UPDATE SET merit = ?3, run = ?4",
            params![entrant, id, merit, run],
        )?;
        self.run(
            "UPDATE replays SET wanted = 1 WHERE run = ? AND NOT wanted",
            [run],
        )?;
        old.map(|(_, run)| self.let_replay_lapse(run)).transpose()?;
        Ok(Some(id))
    }

    /// The player alone, and each of their teams.
    pub(super) fn entrants_with(&self, player: PlayerId) -> anyhow::Result<Vec<Entrant>> {
        let sql =
            "SELECT entrant FROM results WHERE player = ?1 AND entrant IS NOT NULL UNION SELECT ?1";
        self.all(sql, [player], |row| row.get(0))
    }

    /// Works out again all that follows from a player's results, and the bests of entrants that have `lost` some.
    pub(super) fn rebuild_derived(&self, player: PlayerId, lost: &[Entrant]) -> anyhow::Result<()> {
        let mut entrants = [lost, &self.entrants_with(player)?].concat();
        let sql =
            "SELECT run FROM results WHERE player = ?1 AND unranked IS NULL AND entrant IS NOT ?1";
        for run in self.all(sql, [player], |row| row.get(0))? {
            entrants.extend(self.assign_entrant(run)?);
        }
        entrants.sort_unstable();
        entrants.dedup();
        self.refile(&entrants)?;
        self.credit_anew(player)
    }

    pub(super) fn refile(&self, entrants: &[Entrant]) -> anyhow::Result<()> {
        let oldest = self.value("SELECT trusted_day FROM arcade", [])?;
        for &entrant in entrants {
            for run in self.all(
                "DELETE FROM bests WHERE entrant = ? RETURNING run",
                [entrant],
                |row| row.get(0),
            )? {
                self.let_replay_lapse(run)?;
            }
            let whose = if entrant < 0 {
                "entrant < 0"
            } else {
                "player = ?1"
            };
            let sql = format!(
                "{RECORDS} WHERE {whose} AND entrant = ?1 AND unranked IS NULL AND NOT hidden ORDER BY merit, run"
            );
            for record in self.all(&sql, [entrant], Record::read)? {
                if !self.is_barred(record.run)? {
                    for board in boards_of(&record, oldest) {
                        self.offer(&board, entrant, record.merit, record.run)?;
                    }
                }
            }
        }
        Ok(())
    }
}
