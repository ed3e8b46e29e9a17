//! Replays. One is kept for as long as its run stands on a board, and there is room.

use super::{Db, Name, Record};
use crate::game::{Log, Millis, RunId, Tape};
use rusqlite::params;

pub struct StoredReplay {
    pub record: Record,
    pub names: Vec<Name>,
    pub length: Millis,
    pub log: Log,
    pub footage: Footage,
}

pub enum Footage {
    /// The board that the log starts from: not yet filmed.
    Opening(String),
    Film(Vec<u8>),
}

impl Db {
    pub(super) fn put_tape(&self, run: RunId, tape: &Tape, length: Millis) -> anyhow::Result<()> {
        let (opening, log) = (&tape.opening, tape.log.bytes());
        let sql = "INSERT OR IGNORE INTO replays VALUES (?, ?, ?, ?, ?, NULL)";
        self.run(sql, params![run, length, opening.len() + log.len(), opening, log]).map(drop)
    }

    pub fn put_film(&self, run: RunId, film: &[u8]) -> anyhow::Result<()> {
        let sql =
            "UPDATE replays SET opening = NULL, film = ?1, bytes = length(?1) + length(log) WHERE run = ?2";
        self.run(sql, params![film, run]).map(drop)
    }

    pub fn replay(&self, run: RunId) -> anyhow::Result<Option<StoredReplay>> {
        let sql = "SELECT length_ms, log, opening, film FROM replays WHERE run = ?";
        type Columns = (Millis, Vec<u8>, Option<String>, Option<Vec<u8>>);
        let found = self.one(sql, [run], |row| Columns::try_from(row))?.zip(self.record(run)?);
        let Some(((length, log, opening, film), record)) = found else { return Ok(None) };
        Ok(Some(StoredReplay {
            names: self.names_in(&record)?,
            record,
            length,
            log: Log::read(log).unwrap_or_default(),
            footage: film.map_or_else(|| Footage::Opening(opening.unwrap_or_default()), Footage::Film),
        }))
    }

    /// The oldest replay on a board that has no film yet.
    pub fn undeveloped(&self) -> anyhow::Result<Option<RunId>> {
        let sql = "SELECT run FROM replays WHERE opening IS NOT NULL
                   AND EXISTS (SELECT 1 FROM bests WHERE bests.run = replays.run) ORDER BY run LIMIT 1";
        self.one(sql, [], |row| row.get(0))
    }

    pub fn drop_replay(&self, run: RunId) -> anyhow::Result<()> {
        self.run("DELETE FROM replays WHERE run = ?", [run]).map(drop)
    }

    /// Drops the run's replay unless it is on a board, or a guest may yet put it on one.
    pub(super) fn release_replay(&self, run: RunId) -> anyhow::Result<()> {
        let sql = "DELETE FROM replays WHERE run = ?1 AND NOT EXISTS (SELECT 1 FROM bests WHERE run = ?1)
                   AND NOT EXISTS (SELECT 1 FROM results WHERE run = ?1 AND visit IS NOT NULL)";
        self.run(sql, [run]).map(drop)
    }

    /// The replays to drop so that the rest fit in `cap` bytes: the lowest-ranked, and of those the oldest.
    ///
    /// A twentieth is freed beyond the need, since this reads every board.
    pub fn surplus_replays(&self, cap: u64) -> anyhow::Result<Vec<RunId>> {
        let mut held: u64 = self.value("SELECT replay_bytes FROM arcade", [])?;
        if held <= cap {
            return Ok(Vec::new());
        }
        let sql = "SELECT run, bytes FROM replays LEFT JOIN (
                       SELECT run, min(rank) AS rank FROM (
                           SELECT run, row_number() OVER (PARTITION BY board ORDER BY merit, run) AS rank FROM bests)
                       GROUP BY run) USING (run)
                   ORDER BY rank DESC NULLS FIRST, run";
        let candidates = self.all(sql, [], |row| <(RunId, u64)>::try_from(row))?.into_iter();
        let surplus = candidates.take_while(|&(_, bytes)| {
            let over = held > cap - cap / 20;
            held = held.saturating_sub(bytes);
            over
        });
        Ok(surplus.map(|(run, _)| run).collect())
    }
}
