//! The arcade's own row, and the sweep that removes what has expired.
//!
//! The system's clock can be wrong. If it leapt a year ahead and the sweep believed it, saves and
//! replays would be lost for good. So a step that can be undone, such as marking a ban as lapsed,
//! goes by the wall clock, and deleting goes by a *trusted* time, which follows a leap only after a
//! day. See [`TrustedTime`].

use super::chores::{Chore, STEP_ROWS};
use super::codes::CLAIM_SECONDS;
use super::{Db, Period, SHARED_DAYS};
use crate::calendar::{DAY, Day, Moment, Month, Now};
use crate::clock::TrustedTime;
use crate::game::{DAILY, RunId};
use jiff::tz::TimeZone;
use rusqlite::params;
use serde::{Deserialize, Serialize};

const AUDIT_KEPT_SECONDS: i64 = 365 * DAY;

/// The inputs of one sweep.
pub struct SweepRequest {
    pub wall: Moment,
    pub zone: TimeZone,
    /// How long the arcade has run since the last sweep.
    pub seconds: i64,
    /// For how many seconds a profile that has never played is kept after its last visit.
    pub unplayed_profile_seconds: i64,
}

/// What a sweep deletes by, in seconds and days since 1970.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Cutoffs {
    now: i64,
    unseen_since: i64,
    oldest_day: i64,
}

pub struct Swept {
    /// The time that deleting went by.
    pub trusted: Moment,
    pub boards_changed: bool,
    /// The month before the open one has only now ended.
    pub season_ended: bool,
}

/// The one row of the table `arcade`.
pub struct ArcadeRow {
    pub daily_secret: Vec<u8>,
    pub last_run: RunId,
    pub locked: bool,
    pub was_private: bool,
}

#[derive(Debug)]
pub struct Totals {
    pub profiles: u64,
    pub results: u64,
    pub saves: u64,
    pub replay_bytes: u64,
    pub database_bytes: u64,
}

impl Db {
    pub fn arcade_row(&self) -> anyhow::Result<ArcadeRow> {
        let mut statement = self
            .sql
            .prepare("SELECT daily_secret, last_run, locked, was_private FROM arcade")?;
        let (daily_secret, last_run, locked, was_private) =
            statement.query_row([], |row| row.try_into())?;
        Ok(ArcadeRow {
            daily_secret,
            last_run,
            locked,
            was_private,
        })
    }

    pub fn totals(&self) -> anyhow::Result<Totals> {
        Ok(Totals {
            profiles: self.query_value("SELECT count(*) FROM players", [])?,
            results: self.query_value("SELECT result_count FROM arcade", [])?,
            saves: self.query_value("SELECT count(*) FROM save_seats", [])?,
            replay_bytes: self.query_value("SELECT replay_bytes FROM arcade", [])?,
            database_bytes: self.query_value(
                "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size",
                [],
            )?,
        })
    }

    pub fn sweep(&self, request: SweepRequest) -> anyhow::Result<Swept> {
        let wall = request.wall;
        let zone = &request.zone;
        let trusted = self.advance_trusted_time(&request)?;
        // A change of time zone can bring yesterday back, so its boards are kept too.
        let oldest_day = trusted.at.utc_day().plus(-1);
        self.execute(
            "UPDATE arcade SET trusted_at = ?, trusted_day = ?, doubted = ?",
            params![trusted.at, oldest_day, trusted.doubted],
        )?;

        let now = trusted.at;
        self.execute("DELETE FROM codes WHERE expires_at <= ?", [now])?;
        self.execute("DELETE FROM invitations WHERE expires_at <= ?", [now])?;
        self.retime_open_dailies(wall, zone)?;
        self.close_rounds(now)?;
        self.revive_lapsed_saves(wall)?;

        // This sweep's cutoffs take the place of an earlier one's.
        self.cancel_deletion()?;
        let cutoffs = Cutoffs {
            now: now.0,
            unseen_since: now.plus(-request.unplayed_profile_seconds).0,
            oldest_day: oldest_day.0,
        };
        if !self.delete_some_expired(&cutoffs)? {
            self.add_chore(&Chore::DeleteExpired(cutoffs))?;
        }

        let boards_changed = self.settle_bans(wall, now)?;
        let end_of = |month: Month| {
            let last_day = month.next().0.plus(-1);
            last_day.daily_deadline(zone)
        };
        let season_ended = self.close_seasons(Now::new(wall, zone), end_of)?;
        Ok(Swept {
            trusted: now,
            boards_changed,
            season_ended,
        })
    }

    /// The stored trusted time, moved on by this sweep. A new database trusts the wall clock.
    fn advance_trusted_time(&self, request: &SweepRequest) -> anyhow::Result<TrustedTime> {
        let sql = "SELECT trusted_at, doubted FROM arcade WHERE trusted_at > 0";
        let stored = self.query_optional(sql, [], |row| row.try_into())?;
        let (at, doubted) = stored.unwrap_or((request.wall, 0));
        Ok(TrustedTime { at, doubted }.after(request.seconds, request.wall))
    }

    /// One step of [`Chore::DeleteExpired`]. True if it was the last.
    pub(super) fn delete_some_expired(&self, cutoffs: &Cutoffs) -> anyhow::Result<bool> {
        let now = Moment(cutoffs.now);
        let sql = "DELETE FROM audit WHERE id IN (SELECT id FROM audit WHERE at < ? LIMIT ?)";
        let mut deleted = vec![
            self.execute(sql, params![now.plus(-AUDIT_KEPT_SECONDS), STEP_ROWS])?,
            self.delete_unplayed_profiles(Moment(cutoffs.unseen_since))?,
            self.delete_lapsed_saves(now, STEP_ROWS)?,
            self.delete_unplayed_cups(now)?,
            self.delete_ended_boards(Day(cutoffs.oldest_day))?,
        ];
        // A claim that is under way has used up its code, and a run that is about to return to a board needs its replay.
        if !self.boards_are_behind()? {
            deleted.push(self.delete_unclaimed_results(now)?);
            if !self.drop_lapsed_replays(now)? {
                return Ok(false);
            }
        }
        Ok(deleted.iter().all(|&rows| rows < STEP_ROWS))
    }

    /// Invited and banned players are kept.
    fn delete_unplayed_profiles(&self, unseen_since: Moment) -> anyhow::Result<usize> {
        // `seen_at` is updated once a day, and so may be a day early.
        self.execute(
            "DELETE FROM players WHERE id IN (SELECT id FROM players WHERE NOT played AND seen_at < ?
                 AND NOT EXISTS (SELECT 1 FROM keys WHERE player = id AND invitation IS NOT NULL)
                 AND NOT EXISTS (SELECT 1 FROM bans WHERE player = id) LIMIT ?)",
            params![unseen_since.plus(-DAY), STEP_ROWS],
        )
    }

    /// Deletes the results of guests whose codes have expired. One whose replay was shared stays
    /// for as long as the replay.
    fn delete_unclaimed_results(&self, now: Moment) -> anyhow::Result<usize> {
        // Only sharing keeps a replay for longer than this after its run.
        let shared_after = (SHARED_DAYS - 1) * DAY;
        let runs: Vec<RunId> = self.query_column(
            "DELETE FROM results WHERE id IN (
                 SELECT id FROM results INDEXED BY results_by_visit WHERE visit IS NOT NULL
                 AND NOT EXISTS (SELECT 1 FROM codes WHERE codes.visit = results.visit) AND ended_at < ?
                 AND NOT EXISTS (
                     SELECT 1 FROM replays WHERE replays.run = results.run AND kept_until > ended_at + ?)
                 LIMIT ?)
             RETURNING run",
            params![now.plus(-CLAIM_SECONDS), shared_after, STEP_ROWS],
        )?;
        self.drop_orphaned_replays(&runs)?;
        Ok(runs.len())
    }

    /// Deletes a step's worth of the boards of the days and weeks before `oldest_day`, and gives the number of rows.
    /// Those of dailies stay.
    fn delete_ended_boards(&self, oldest_day: Day) -> anyhow::Result<usize> {
        let mut deleted = 0;
        for period in [Period::Day(oldest_day), Period::week_of(oldest_day)] {
            let (kind, start) = period.key();
            let sql = "SELECT id FROM boards WHERE period = ? AND start < ? AND level != ?";
            let boards: Vec<i64> = self.query_column(sql, params![kind, start, DAILY])?;
            for board in boards {
                let sql = "DELETE FROM bests WHERE board = ?1 AND entrant IN (
                               SELECT entrant FROM bests WHERE board = ?1 LIMIT ?2)
                           RETURNING run";
                for run in self.query_column(sql, params![board, STEP_ROWS - deleted])? {
                    self.start_replay_expiry(run)?;
                    deleted += 1;
                }
                if deleted == STEP_ROWS {
                    return Ok(deleted);
                }
                self.execute("DELETE FROM boards WHERE id = ?", [board])?;
            }
        }
        Ok(deleted)
    }
}
