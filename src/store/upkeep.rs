//! The arcade's own row, and the removal of what has had its time.

use super::{Db, Period, SHARED_DAYS};
use crate::calendar::{DAY, Moment, Month, Now};
use crate::clock::Trusted;
use crate::game::{DAILY, RunId};
use jiff::tz::TimeZone;
use rusqlite::params;
use serde::Serialize;

const AUDIT_LASTS: i64 = 365 * DAY;

/// What one round of housekeeping goes by.
pub struct Sweep {
    pub wall: Moment,
    pub zone: TimeZone,
    /// How long the arcade has run since the last.
    pub seconds: i64,
    pub unplayed_profiles_last: i64,
}

pub struct Swept {
    pub boards_changed: bool,
    /// The month before the open one has only now ended.
    pub season_ended: bool,
}

pub struct House {
    pub daily_secret: Vec<u8>,
    pub last_run: RunId,
    pub locked: bool,
}

#[derive(Debug, Serialize)]
pub struct Totals {
    pub profiles: u64,
    pub results: u64,
    pub saves: u64,
    pub replay_bytes: u64,
    pub database_bytes: u64,
}

impl Db {
    pub fn house(&self) -> anyhow::Result<House> {
        let mut statement = self
            .sql
            .prepare("SELECT daily_secret, last_run, locked FROM arcade")?;
        let (daily_secret, last_run, locked) = statement.query_row([], |row| row.try_into())?;
        Ok(House {
            daily_secret,
            last_run,
            locked,
        })
    }

    pub fn totals(&self) -> anyhow::Result<Totals> {
        Ok(Totals {
            profiles: self.value("SELECT count(*) FROM players", [])?,
            results: self.value("SELECT count(*) FROM results", [])?,
            saves: self.value("SELECT count(*) FROM save_seats", [])?,
            replay_bytes: self.value("SELECT replay_bytes FROM arcade", [])?,
            database_bytes: self.value(
                "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size",
                [],
            )?,
        })
    }

    /// Ends what has had its time. What can be undone goes by the wall clock, and deleting by the trusted time.
    pub fn sweep(
        &self,
        Sweep {
            wall,
            zone,
            seconds,
            unplayed_profiles_last,
        }: Sweep,
    ) -> anyhow::Result<Swept> {
        let before = self.one(
            "SELECT trusted_at, doubted FROM arcade WHERE trusted_at > 0",
            [],
            |row| {
                Ok(Trusted {
                    at: row.get(0)?,
                    doubted: row.get(1)?,
                })
            },
        )?;
        let Trusted { at, doubted } = before
            .unwrap_or(Trusted {
                at: wall,
                doubted: 0,
            })
            .after(seconds, wall);
        // A change of time zone can bring back yesterday.
        let oldest = at.utc_day().plus(-1);
        let first_open = Now::new(at, &zone).first_open;
        self.run(
            "UPDATE arcade SET trusted_at = ?1, trusted_day = ?2, doubted = ?3,
                 first_open = iif(first_open - ?4 BETWEEN 1 AND 2, first_open, ?4)",
            params![at, oldest, doubted, first_open],
        )?;

        self.run("DELETE FROM codes WHERE expires_at <= ?", [at])?;
        self.run("DELETE FROM invitations WHERE expires_at <= ?", [at])?;
        self.run("DELETE FROM spent_dailies WHERE day < ?", [first_open])?;
        self.run("DELETE FROM audit WHERE at < ?", [at.plus(-AUDIT_LASTS)])?;
        // `seen_at` is kept to the day, and so may be a day early.
        self.run(
            "DELETE FROM players WHERE NOT played AND seen_at < ? AND invitation IS NULL
             AND id NOT IN (SELECT player FROM bans WHERE player IS NOT NULL)",
            [at.plus(-unplayed_profiles_last - DAY)],
        )?;
        let unclaimed: Vec<RunId> = self.all(
            "DELETE FROM results INDEXED BY results_by_visit WHERE visit IS NOT NULL AND ended_at < ?
             AND visit NOT IN (SELECT visit FROM codes WHERE visit IS NOT NULL)
             AND NOT EXISTS (SELECT 1 FROM replays WHERE replays.run = results.run AND kept_until > ended_at + ?)
             RETURNING run",
            // A run that was shared is kept as long as was promised.
            params![at.plus(-DAY), (SHARED_DAYS - 1) * DAY],
            |row| row.get(0),
        )?;
        self.drop_orphaned_replays(&unclaimed)?;
        for period in [Period::Day(oldest), Period::week_of(oldest)] {
            let (kind, start) = period.key();
            let ended = "SELECT id FROM boards WHERE period = ? AND start < ? AND level != ?";
            for board in self.all(ended, params![kind, start, DAILY], |row| {
                row.get::<_, i64>(0)
            })? {
                for run in self.all(
                    "DELETE FROM bests WHERE board = ? RETURNING run",
                    [board],
                    |row| row.get(0),
                )? {
                    self.let_replay_lapse(run)?;
                }
                self.run("DELETE FROM boards WHERE id = ?", [board])?;
            }
        }
        self.drop_lapsed_replays(at)?;
        self.settle_lapsed_saves(wall, at)?;
        let boards_changed = self.settle_bans(wall, at)?;
        let end_of = |month: Month| month.next().0.plus(-1).daily_deadline(&zone);
        Ok(Swept {
            boards_changed,
            season_ended: self.close_seasons(Now::new(wall, &zone), end_of)?,
        })
    }
}
