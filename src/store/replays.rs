//! Replays. One is kept while its run stands on a board or is evidence, and otherwise for a stated time.

use super::results::RECORDS;
use super::{Db, Name, Record, Recording};
use crate::calendar::{DAY, Moment};
use crate::game::{Ending, InputLog, Millis, RunId, Seat};
use rusqlite::params;

/// How long a run that is on no board is kept: by itself, and once its player has asked for the line to share it.
pub const KEPT_DAYS: i64 = 7;
pub const SHARED_DAYS: i64 = 30;

pub struct StoredReplay {
    pub record: Record,
    pub names: Vec<Name>,
    pub custom: Option<String>,
    pub length: Millis,
    pub log: InputLog,
}

pub enum Footage {
    /// The board that the log starts from, and what the run came to: not yet filmed.
    Opening(String, Ending),
    Film(Vec<u8>),
}

impl Db {
    /// Of a race, only the first to its end is kept.
    pub(super) fn put_recording(
        &self,
        run: RunId,
        seat: Seat,
        it: &Recording,
        at: Moment,
        wanted: bool,
    ) -> anyhow::Result<()> {
        let opening = &it.tape.opening;
        let log = it.tape.log.bytes();
        let kept_until = at.plus(KEPT_DAYS * DAY);
        self.run(
            "INSERT OR IGNORE INTO replays (run, length_ms, bytes, opening, log, seat, outcome, score, kept_until, wanted)
             VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
            params![run, it.length, opening.len() + log.len(), opening, log, seat, it.ending.outcome, it.ending.score, kept_until, wanted],
        )
        .map(drop)
    }

    pub fn put_film(&self, run: RunId, film: &[u8]) -> anyhow::Result<()> {
        let sql = "UPDATE replays SET opening = NULL, flaw = NULL, film = ?1, bytes = length(?1) + length(log) WHERE run = ?2";
        self.run(sql, params![film, run]).map(drop)
    }

    /// Notes why a replay could not be filmed. It keeps its opening and its keys.
    pub fn put_flaw(&self, run: RunId, flaw: &str) -> anyhow::Result<()> {
        self.run(
            "UPDATE replays SET flaw = ? WHERE run = ? AND film IS NULL",
            params![flaw, run],
        )
        .map(drop)
    }

    pub fn replay(&self, run: RunId) -> anyhow::Result<Option<StoredReplay>> {
        let sql = "SELECT id, length_ms, log, custom FROM replays JOIN results USING (run)
                   WHERE run = ? AND (mode != 'race' OR results.seat = replays.seat) ORDER BY results.seat LIMIT 1";
        type Columns = (i64, Millis, Vec<u8>, Option<String>);
        let Some((id, length, log, custom)) = self.one(sql, [run], |row| Columns::try_from(row))?
        else {
            return Ok(None);
        };
        let Some(record) = self.one(&format!("{RECORDS} WHERE id = ?"), [id], Record::read)? else {
            return Ok(None);
        };
        let names = self
            .players_in(&record)?
            .into_iter()
            .map(|(_, name)| name)
            .collect();
        Ok(Some(StoredReplay {
            record,
            names,
            custom,
            length,
            log: InputLog::read(log).unwrap_or_default(),
        }))
    }

    pub fn footage(&self, record: &Record) -> anyhow::Result<Option<Footage>> {
        self.one(
            "SELECT film, opening, outcome, score FROM replays WHERE run = ?",
            [record.run],
            |row| {
                let (film, opening, outcome, score): (Option<_>, Option<_>, _, _) =
                    row.try_into()?;
                let ending = Ending {
                    outcome,
                    score,
                    time: record.time,
                };
                Ok(film.map_or_else(
                    || Footage::Opening(opening.unwrap_or_default(), ending),
                    Footage::Film,
                ))
            },
        )
    }

    /// The oldest replay that is worth filming before anybody asks for it.
    pub fn next_to_film(&self) -> anyhow::Result<Option<RunId>> {
        let sql = "SELECT run FROM replays WHERE opening IS NOT NULL AND wanted AND flaw IS NULL ORDER BY run LIMIT 1";
        self.one(sql, [], |row| row.get(0))
    }

    /// False if the run has no replay.
    pub fn keep_replay(&self, run: RunId, until: Moment) -> anyhow::Result<bool> {
        self.set_private(run, false)?;
        let sql = "UPDATE replays SET wanted = 1, kept_until = max(coalesce(kept_until, 0), ?) WHERE run = ?";
        Ok(self.run(sql, params![until, run])? == 1)
    }

    /// The run may have left its last board, so its time starts to run.
    pub(super) fn let_replay_lapse(&self, run: RunId) -> anyhow::Result<()> {
        let sql = "UPDATE replays SET kept_until = (SELECT trusted_at FROM arcade) + ? WHERE run = ? AND kept_until IS NULL";
        self.run(sql, params![KEPT_DAYS * DAY, run]).map(drop)
    }

    /// Drops the replays whose time is up, unless they are on a board or are evidence.
    pub(super) fn drop_lapsed_replays(&self, trusted: Moment) -> anyhow::Result<()> {
        self.run(
            "DELETE FROM replays WHERE kept_until <= ? AND NOT EXISTS (SELECT 1 FROM bests WHERE bests.run = replays.run)
             AND NOT EXISTS (SELECT 1 FROM results LEFT JOIN bans USING (player)
                 WHERE results.run = replays.run AND (hidden OR bans.player IS NOT NULL))",
            [trusted],
        )?;
        self.run(
            "UPDATE replays SET kept_until = NULL WHERE kept_until <= ?",
            [trusted],
        )
        .map(drop)
    }

    /// Drops the replays of those of `runs` that no longer have a result.
    pub(super) fn drop_orphaned_replays(&self, runs: &[RunId]) -> anyhow::Result<()> {
        let sql = "DELETE FROM replays WHERE run = ?1 AND NOT EXISTS (
                       SELECT 1 FROM results WHERE run = ?1 AND (mode != 'race' OR results.seat = replays.seat))";
        runs.iter()
            .try_for_each(|run| self.run(sql, [run]).map(drop))
    }

    pub fn drop_replay(&self, run: RunId) -> anyhow::Result<()> {
        self.run("DELETE FROM replays WHERE run = ?", [run])
            .map(drop)
    }

    /// The replays to drop so that the rest fit in `cap` bytes. First go those that nobody has asked to keep, then
    /// the lowest-ranked, and last the evidence; of equals, the oldest.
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
                   ORDER BY EXISTS (SELECT 1 FROM results WHERE results.run = replays.run AND hidden),
                       wanted, rank DESC NULLS FIRST, run";
        let candidates = self
            .all(sql, [], |row| <(RunId, u64)>::try_from(row))?
            .into_iter();
        let surplus = candidates.take_while(|&(_, bytes)| {
            let over = held > cap - cap / 20;
            held = held.saturating_sub(bytes);
            over
        });
        Ok(surplus.map(|(run, _)| run).collect())
    }
}
