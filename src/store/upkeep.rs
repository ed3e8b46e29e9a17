//! The arcade's own row, and the removal of what has had its time.

use super::{Db, Period};
use crate::calendar::{DAY, Moment};
use crate::game::{DAILY, RunId};
use rusqlite::params;
use serde::Serialize;

const AUDIT_LASTS: i64 = 365 * DAY;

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
        let mut statement = self.0.prepare("SELECT daily_secret, last_run, locked FROM arcade")?;
        let (daily_secret, last_run, locked) = statement.query_row([], |row| row.try_into())?;
        Ok(House { daily_secret, last_run, locked })
    }

    pub fn totals(&self) -> anyhow::Result<Totals> {
        Ok(Totals {
            profiles: self.value("SELECT count(*) FROM players", [])?,
            results: self.value("SELECT count(*) FROM results", [])?,
            saves: self.value("SELECT count(*) FROM saves", [])?,
            replay_bytes: self.value("SELECT replay_bytes FROM arcade", [])?,
            database_bytes: self
                .value("SELECT page_count * page_size FROM pragma_page_count, pragma_page_size", [])?,
        })
    }

    /// Removes what has expired. True if a board may have changed.
    pub fn sweep(&self, now: Moment, unplayed_profiles_last: i64) -> anyhow::Result<bool> {
        self.run("DELETE FROM codes WHERE expires_at <= ?", [now])?;
        self.run("DELETE FROM audit WHERE at < ?", [now.plus(-AUDIT_LASTS)])?;
        // `seen_at` is kept to the day, and so may be a day early.
        self.run(
            "DELETE FROM players WHERE NOT played AND seen_at < ?
             AND id NOT IN (SELECT player FROM bans WHERE player IS NOT NULL)",
            [now.plus(-unplayed_profiles_last - DAY)],
        )?;

        let mut released: Vec<RunId> = self.all(
            "DELETE FROM results INDEXED BY results_by_visit WHERE visit IS NOT NULL AND ended_at < ?
             AND visit NOT IN (SELECT visit FROM codes WHERE visit IS NOT NULL) RETURNING run",
            [now.plus(-DAY)],
            |row| row.get(0),
        )?;
        let mut changed = false;
        for period in [Period::Day(now.day()), Period::week_of(now.day())] {
            let (kind, start) = period.key();
            let ended = "SELECT id FROM boards WHERE period = ? AND start < ? AND level != ?";
            for board in self.all(ended, params![kind, start, DAILY], |row| row.get::<_, i64>(0))? {
                released.extend(self.all(
                    "DELETE FROM bests WHERE board = ? RETURNING run",
                    [board],
                    |row| row.get::<_, RunId>(0),
                )?);
                changed |= self.run("DELETE FROM boards WHERE id = ?", [board])? > 0;
            }
        }
        released.into_iter().try_for_each(|run| self.release_replay(run))?;

        for ban in self.bans()?.iter().filter(|ban| !ban.holds(now)) {
            changed |= self.lift_ban(&ban.target, now)?;
        }
        Ok(changed)
    }
}
