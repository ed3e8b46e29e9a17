//! Keeps the table of bests true to the results: as one arrives, and when older ones change hands or standing.

use super::{Board, Db, NewResult, Period, PlayerId};
use crate::calendar::{Day, Moment};
use crate::game::{RunId, Seat};
use rusqlite::params;
use sha2::{Digest, Sha256};

/// Where a result that ranks stands on its main board: all time, or its daily's.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Receipt {
    /// Among everybody else's bests. A guest's result is not entered, but would stand here. 0 if unranked.
    pub rank: u64,
    pub entrants: u64,
    /// It is entered, and is now the entrant's best.
    pub best: bool,
    /// The rank of the entrant's best, when that is an older run.
    pub standing: Option<u64>,
}

/// The boards of a run that ended on `ended`. The main one is first, and those whose time is up are left out.
fn boards_of(
    game: &str,
    level: &str,
    seats: usize,
    daily: Option<Day>,
    ended: Day,
    today: Day,
) -> Vec<Board> {
    let periods = match daily {
        Some(day) => vec![Period::Day(day)],
        None => {
            let timely = [Period::week_of(ended), Period::Day(ended)]
                .into_iter()
                .filter(|period| period.is_kept(today));
            [Period::All].into_iter().chain(timely).collect()
        }
    };
    periods
        .into_iter()
        .map(|period| Board { game: game.into(), level: level.into(), seats, period })
        .collect()
}

impl Db {
    pub(super) fn file_new(&self, result: &NewResult) -> anyhow::Result<Receipt> {
        if result.unranked.is_some() {
            return Ok(Receipt::default());
        }
        let (terms, merit, today) = (&result.terms, result.merit(), result.at.day());
        let boards = boards_of(result.game, &terms.level, terms.seats, terms.day, today, today);
        let entrant = self.assign_entrant(result.run)?;
        let entered = match entrant {
            Some(entrant) if !self.is_barred(result.run)? => Some(entrant),
            _ => None,
        };
        if let Some(entrant) = entered {
            boards.iter().try_for_each(|board| self.offer(board, entrant, merit, result.run))?;
        }
        if let Some((tape, length)) = &result.tape {
            self.put_tape(result.run, tape, *length)?;
            self.release_replay(result.run)?;
        }

        let Some((board, entrants)) = self.board_row(&boards[0])? else {
            return Ok(Receipt { rank: 1, entrants: 1, ..Receipt::default() });
        };
        let rank = self.rank(board, merit, result.run)?;
        Ok(match entered.map(|entrant| self.best(board, entrant)).transpose()?.flatten() {
            None => Receipt { rank, entrants: entrants + 1, ..Receipt::default() },
            Some((_, run)) if run == result.run => Receipt { rank, entrants, best: true, standing: None },
            Some((merit, run)) => Receipt {
                rank: rank - 1,
                entrants,
                best: false,
                standing: Some(self.rank(board, merit, run)?),
            },
        })
    }

    /// Settles who the run ranks for: its player, its team, or nobody if all are guests.
    fn assign_entrant(&self, run: RunId) -> anyhow::Result<Option<i64>> {
        let sql = "SELECT player, seats FROM results WHERE run = ? AND player IS NOT NULL ORDER BY player";
        let players = self.all(sql, [run], |row| <(PlayerId, Seat)>::try_from(row))?;
        let entrant = match players[..] {
            [] => None,
            [(player, 1)] => Some(player.0),
            _ => {
                let hash = players
                    .iter()
                    .fold(Sha256::new(), |hash, (player, _)| hash.chain_update(player.0.to_le_bytes()));
                hash.finalize().first_chunk().map(|&bytes| i64::from_le_bytes(bytes) | i64::MIN)
            }
        };
        self.run("UPDATE results SET entrant = ? WHERE run = ?", params![entrant, run])?;
        Ok(entrant)
    }

    fn is_barred(&self, run: RunId) -> anyhow::Result<bool> {
        self.value("SELECT EXISTS (SELECT 1 FROM results JOIN bans USING (player) WHERE run = ?)", [run])
    }

    /// Makes the run the entrant's best on that board, if it is.
    fn offer(&self, board: &Board, entrant: i64, merit: i64, run: RunId) -> anyhow::Result<()> {
        let id = match self.board_row(board)? {
            Some((id, _)) => id,
            None => self.value(
                "INSERT INTO boards (game, level, seats, period, start) VALUES (?, ?, ?, ?, ?) RETURNING id",
                board.key(),
            )?,
        };
        let old = self.best(id, entrant)?;
        if old.is_some_and(|old| old <= (merit, run)) {
            return Ok(());
        }
        self.run(
            "INSERT INTO bests VALUES (?1, ?2, ?3, ?4) ON CONFLICT DO UPDATE SET merit = ?3, run = ?4",
            params![entrant, id, merit, run],
        )?;
        old.map_or(Ok(()), |(_, run)| self.release_replay(run))
    }

    /// The player alone, and each of their teams.
    pub(super) fn entrants_with(&self, player: PlayerId) -> anyhow::Result<Vec<i64>> {
        let sql = "SELECT entrant FROM results WHERE player = ?1 AND entrant IS NOT NULL UNION SELECT ?1";
        self.all(sql, [player], |row| row.get(0))
    }

    /// Works out all of a player's bests again, and those of entrants that have `lost` results to them.
    pub(super) fn refile(&self, player: PlayerId, lost: &[i64], now: Moment) -> anyhow::Result<()> {
        let mut entrants = [lost, &self.entrants_with(player)?].concat();
        let sql = "SELECT run FROM results WHERE player = ?1 AND unranked IS NULL AND entrant IS NOT ?1";
        for run in self.all(sql, [player], |row| row.get(0))? {
            entrants.extend(self.assign_entrant(run)?);
        }
        entrants.sort_unstable();
        entrants.dedup();
        self.refile_entrants(&entrants, now)
    }

    pub(super) fn refile_entrants(&self, entrants: &[i64], now: Moment) -> anyhow::Result<()> {
        let mut released: Vec<RunId> = Vec::new();
        for &entrant in entrants {
            released.extend(self.all(
                "DELETE FROM bests WHERE entrant = ? RETURNING run",
                [entrant],
                |row| row.get::<_, RunId>(0),
            )?);
            let whose = if entrant < 0 { "entrant < 0" } else { "player = ?1" };
            let sql = format!(
                "SELECT DISTINCT run, merit, game, level, seats, day, ended_at FROM results
                 WHERE {whose} AND entrant = ?1 AND unranked IS NULL ORDER BY merit, run"
            );
            type Filed = (RunId, i64, String, String, usize, Option<Day>, Moment);
            for (run, merit, game, level, seats, daily, at) in
                self.all(&sql, [entrant], |row| Filed::try_from(row))?
            {
                if !self.is_barred(run)? {
                    let boards = boards_of(&game, &level, seats, daily, at.day(), now.day());
                    boards.iter().try_for_each(|board| self.offer(board, entrant, merit, run))?;
                }
                released.push(run);
            }
        }
        // A banned player's replays wait for the ban to end.
        released
            .into_iter()
            .try_for_each(|run| if self.is_barred(run)? { Ok(()) } else { self.release_replay(run) })
    }
}
