//! Which replays go when all do not fit, and when their time is up.
//!
//! Each replay has a [`Tier`], which is indexed, so that finding those to drop costs the same however many are kept.
//! They are dropped in small batches, since every byte that is deleted is also overwritten.

use super::chores::STEP_ROWS;
use super::{Db, SortKey};
use crate::calendar::Moment;
use crate::game::RunId;
use rusqlite::types::Assign;
use rusqlite::{ToSql, params};
use std::cmp::Reverse;

const MAX_BATCH_BYTES: u64 = 1 << 20;
/// Ranks change with every result, so no index can hold them. The lowest-ranked are taken from a sample instead.
const SAMPLE_SIZE: usize = 64;
const MAX_TAKEN_FROM_SAMPLE: usize = 8;

/// The column `tier`. A replay is evicted only when no lower tier has any.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Tier {
    OffTheBoards = 0,
    OnABoard = 1,
    /// Its player was told how long it stays.
    Shared = 2,
    /// Staff have hidden its run.
    Evidence = 3,
}

impl ToSql for Tier {
    fn to_sql(&self, column: Assign) -> rusqlite::Result<()> {
        (*self as i64).to_sql(column)
    }
}

/// A run, and the size of its replay.
type Candidate = (RunId, u64);

/// Replays that one write can drop.
pub struct Surplus {
    pub runs: Vec<RunId>,
    tier: Tier,
}

impl Db {
    /// To be called when the run has entered or left a board, or has been shared or hidden.
    pub(super) fn update_replay_tier(&self, run: RunId) -> anyhow::Result<()> {
        let sql = "SELECT CASE
                       WHEN EXISTS (SELECT 1 FROM results WHERE run = ?1 AND hidden) THEN ?2
                       WHEN shared THEN ?3
                       WHEN EXISTS (SELECT 1 FROM bests WHERE run = ?1) THEN ?4
                       ELSE ?5 END
                   FROM replays WHERE run = ?1";
        let tiers = params![
            run,
            Tier::Evidence,
            Tier::Shared,
            Tier::OnABoard,
            Tier::OffTheBoards
        ];
        if let Some(tier) = self.query_optional(sql, tiers, |row| row.get::<_, i64>(0))? {
            let sql = "UPDATE replays SET tier = ?1 WHERE run = ?2 AND tier != ?1";
            self.execute(sql, params![tier, run])?;
        }
        Ok(())
    }

    pub fn replay_bytes(&self) -> anyhow::Result<u64> {
        self.query_value("SELECT replay_bytes FROM arcade", [])
    }

    /// Whether the run's replay can be promised. Shared replays get half of `cap`, so that none need be evicted.
    pub fn has_room_to_share(&self, run: RunId, cap: u64) -> anyhow::Result<bool> {
        let sql = "SELECT (SELECT coalesce(sum(bytes), 0) FROM replays WHERE tier = ?2) + bytes <= ?3 OR shared
                   FROM replays WHERE run = ?1";
        let fits =
            self.query_optional(sql, params![run, Tier::Shared, cap / 2], |row| row.get(0))?;
        Ok(fits.unwrap_or(true))
    }

    /// The next replays to drop so that the rest come to fit in `target` bytes. `None` once they do.
    pub fn surplus_replays(&self, target: u64) -> anyhow::Result<Option<Surplus>> {
        let excess = self.replay_bytes()?.saturating_sub(target);
        if excess == 0 {
            return Ok(None);
        }
        for tier in [
            Tier::OffTheBoards,
            Tier::OnABoard,
            Tier::Shared,
            Tier::Evidence,
        ] {
            let candidates = match tier {
                Tier::OnABoard => self.lowest_ranked_of_a_sample()?,
                _ => self.oldest_replays(tier)?,
            };
            if !candidates.is_empty() {
                let runs = first_batch(candidates, excess);
                return Ok(Some(Surplus { runs, tier }));
            }
        }
        Ok(None)
    }

    /// Spares a replay that has changed its tier since it was chosen.
    pub fn evict(&self, surplus: &Surplus) -> anyhow::Result<()> {
        let sql = "DELETE FROM replays WHERE run = ? AND tier = ?";
        for run in &surplus.runs {
            self.execute(sql, params![run, surplus.tier])?;
        }
        Ok(())
    }

    /// Those that are not wanted come first.
    fn oldest_replays(&self, tier: Tier) -> anyhow::Result<Vec<Candidate>> {
        let sql = "SELECT run, bytes FROM replays WHERE tier = ? ORDER BY wanted, run LIMIT ?";
        self.query_all(sql, params![tier, STEP_ROWS], |row| row.try_into())
    }

    /// The lowest first, and of equals the oldest.
    fn lowest_ranked_of_a_sample(&self) -> anyhow::Result<Vec<Candidate>> {
        let mut ranked = Vec::new();
        for (run, bytes) in self.sample_on_boards()? {
            ranked.push((Reverse(self.best_rank(run)?), run, bytes));
        }
        ranked.sort_unstable();
        let lowest = ranked.into_iter().take(MAX_TAKEN_FROM_SAMPLE);
        Ok(lowest.map(|(_, run, bytes)| (run, bytes)).collect())
    }

    /// Those that follow a random run, going on from the oldest after the newest.
    fn sample_on_boards(&self) -> anyhow::Result<Vec<Candidate>> {
        let last_run: i64 = self.query_value("SELECT last_run FROM arcade", [])?;
        let start = rand::random_range(0..=last_run);
        // A replay on a board is always wanted. Saying so lets SQLite seek in the index.
        let sql =
            "SELECT run, bytes FROM replays WHERE tier = ? AND wanted = 1 AND run BETWEEN ? AND ?
                   ORDER BY run LIMIT ?";
        let mut sample = Vec::new();
        for (first, last) in [(start, i64::MAX), (0, start - 1)] {
            let range = params![Tier::OnABoard, first, last, SAMPLE_SIZE - sample.len()];
            sample.extend(self.query_all(sql, range, |row| Candidate::try_from(row))?);
        }
        Ok(sample)
    }

    /// Over all the boards that the run is on.
    fn best_rank(&self, run: RunId) -> anyhow::Result<u64> {
        let sql = "SELECT board, merit FROM bests WHERE run = ?";
        let entries: Vec<(i64, SortKey)> = self.query_all(sql, [run], |row| row.try_into())?;
        let mut best = u64::MAX;
        for (board, key) in entries {
            best = best.min(1 + self.count_better(board, key)?);
        }
        Ok(best)
    }

    /// Drops a batch of the replays whose time is up, unless they are on a board or are evidence. True if no more
    /// are due.
    pub(super) fn drop_lapsed_replays(&self, trusted: Moment) -> anyhow::Result<bool> {
        let sql =
            "SELECT run, bytes FROM replays WHERE kept_until <= ? ORDER BY kept_until LIMIT ?";
        let lapsed = self.query_all(sql, params![trusted, STEP_ROWS], |row| row.try_into())?;
        for run in first_batch(lapsed, u64::MAX) {
            self.execute(
                "DELETE FROM replays WHERE run = ?1 AND NOT EXISTS (SELECT 1 FROM bests WHERE run = ?1)
                 AND NOT EXISTS (SELECT 1 FROM results LEFT JOIN bans USING (player)
                     WHERE run = ?1 AND (hidden OR bans.player IS NOT NULL))",
                [run],
            )?;
            let sql = "UPDATE replays SET kept_until = NULL, shared = 0 WHERE run = ?";
            self.execute(sql, [run])?;
            self.update_replay_tier(run)?;
        }
        let sql = "SELECT NOT EXISTS (SELECT 1 FROM replays WHERE kept_until <= ?)";
        self.query_value(sql, [trusted])
    }
}

/// As many as free `wanted_bytes`, or as one write may drop.
fn first_batch(candidates: Vec<Candidate>, wanted_bytes: u64) -> Vec<RunId> {
    let mut batch = Vec::new();
    let mut freed = 0;
    for (run, bytes) in candidates {
        if freed >= wanted_bytes.min(MAX_BATCH_BYTES) {
            break;
        }
        batch.push(run);
        freed += bytes;
    }
    batch
}
