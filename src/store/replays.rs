//! Replays, and how long they are kept.
//!
//! A replay starts as a run's opening board and its input log. The hub later plays that again and
//! stores the frames, a *film*, in place of the opening. The column `wanted` marks the replays that
//! are filmed without waiting for a viewer.
//!
//! A replay is kept until `kept_until`. If its run is then on a board, or is evidence (hidden, or a
//! banned player's), `kept_until` becomes NULL, and is set again when the run leaves the board.
//! `eviction` says which go earlier, to keep within the size cap.

use super::eviction::Tier;
use super::records::SELECT_RECORDS;
use super::{Db, Name, Record, Recording};
use crate::calendar::{DAY, Moment};
use crate::game::{Ending, InputLog, Millis, RunId, Seat};
use rusqlite::params;

/// How long the replay of a run that is on no board is kept.
pub const KEPT_DAYS: i64 = 7;
/// How long it is kept once its player has asked for the command that shares it.
pub const SHARED_DAYS: i64 = 30;

pub struct StoredReplay {
    pub record: Record,
    pub names: Vec<Name>,
    /// The player's own board, as they gave it.
    pub custom: Option<String>,
    pub length: Millis,
    pub log: InputLog,
}

/// What there is to show a replay from.
pub enum Footage {
    /// The board that the log starts from, and what the run came to: not yet filmed.
    Opening(String, Ending),
    Film(Vec<u8>),
}

impl Db {
    /// It does nothing if the run has a replay already.
    pub(super) fn put_recording(
        &self,
        run: RunId,
        seat: Seat,
        recording: &Recording,
        at: Moment,
        wanted: bool,
    ) -> anyhow::Result<()> {
        let opening = &recording.run.opening;
        let log = recording.run.log.bytes();
        let kept_until = at.plus(KEPT_DAYS * DAY);
        self.execute(
            "INSERT OR IGNORE INTO replays (run, length_ms, bytes, opening, log, seat, outcome, score, kept_until, wanted, tier)
             VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
            params![run, recording.length, opening.len() + log.len(), opening, log, seat, recording.ending.outcome, recording.ending.score, kept_until, wanted, Tier::OffTheBoards],
        )?;
        Ok(())
    }

    pub fn put_film(&self, run: RunId, film: &[u8]) -> anyhow::Result<()> {
        let sql = "UPDATE replays SET opening = NULL, flaw = NULL, film = ?1, bytes = length(?1) + length(log) WHERE run = ?2";
        self.execute(sql, params![film, run])?;
        Ok(())
    }

    /// Notes why a replay could not be filmed, so that it is not tried again unasked. The reason is
    /// only for an admin who looks into the database. The opening and the log are kept.
    pub fn mark_unfilmable(&self, run: RunId, flaw: &str) -> anyhow::Result<()> {
        self.execute(
            "UPDATE replays SET flaw = ? WHERE run = ? AND film IS NULL",
            params![flaw, run],
        )?;
        Ok(())
    }

    pub fn replay(&self, run: RunId) -> anyhow::Result<Option<StoredReplay>> {
        let sql = "SELECT id, length_ms, log, custom FROM replays JOIN results USING (run)
                   WHERE run = ? AND (mode != 'race' OR results.seat = replays.seat) AND NOT awaits_place
                   ORDER BY results.seat LIMIT 1";
        type Columns = (i64, Millis, Vec<u8>, Option<String>);
        let Some((id, length, log, custom)) =
            self.query_optional(sql, [run], |row| Columns::try_from(row))?
        else {
            return Ok(None);
        };
        let Some(record) = self.query_optional(
            &format!("{SELECT_RECORDS} WHERE id = ?"),
            [id],
            Record::read,
        )?
        else {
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
        self.query_optional(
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
                Ok(match film {
                    Some(film) => Footage::Film(film),
                    None => Footage::Opening(opening.unwrap_or_default(), ending),
                })
            },
        )
    }

    /// The oldest replay that is worth filming before anybody asks for it.
    pub fn next_to_film(&self) -> anyhow::Result<Option<RunId>> {
        let sql = "SELECT run FROM replays WHERE opening IS NOT NULL AND wanted AND flaw IS NULL
                   AND run NOT IN (SELECT run FROM results WHERE awaits_place) ORDER BY run LIMIT 1";
        self.query_optional(sql, [], |row| row.get(0))
    }

    /// Makes the run public, and keeps its replay at least `until` then. Gives the replay's size, if there is one.
    pub fn keep_replay(&self, run: RunId, until: Moment) -> anyhow::Result<Option<usize>> {
        self.set_private(run, false)?;
        let sql = "UPDATE replays SET wanted = 1, shared = 1, kept_until = max(coalesce(kept_until, 0), ?)
                   WHERE run = ? RETURNING bytes";
        let bytes = self.query_optional(sql, params![until, run], |row| row.get(0))?;
        self.update_replay_tier(run)?;
        Ok(bytes)
    }

    /// Gives the replay an expiry, if it has none, since its run may have left its last board.
    pub(super) fn start_replay_expiry(&self, run: RunId) -> anyhow::Result<()> {
        let sql = "UPDATE replays SET kept_until = (SELECT trusted_at FROM arcade) + ? WHERE run = ? AND kept_until IS NULL";
        self.execute(sql, params![KEPT_DAYS * DAY, run])?;
        self.update_replay_tier(run)
    }

    /// Drops the replays of those of `runs` that no longer have a result.
    pub(super) fn drop_orphaned_replays(&self, runs: &[RunId]) -> anyhow::Result<()> {
        let sql = "DELETE FROM replays WHERE run = ?1 AND NOT EXISTS (
                       SELECT 1 FROM results WHERE run = ?1 AND (mode != 'race' OR results.seat = replays.seat))";
        for run in runs {
            self.execute(sql, [run])?;
        }
        Ok(())
    }

    pub fn drop_replay(&self, run: RunId) -> anyhow::Result<()> {
        self.execute("DELETE FROM replays WHERE run = ?", [run])?;
        Ok(())
    }
}
