//! Profiles, results, boards, saves and replays, in SQLite.
//!
//! One task writes, in grouped transactions; a few connections read beside it. Callers pass a
//! closure over [`Db`], whose methods are all the SQL there is.

mod backup;
mod bans;
mod boards;
mod codes;
mod columns;
mod dailies;
mod dir;
mod earnings;
mod filing;
mod leagues;
mod name;
mod news;
mod players;
mod replays;
mod results;
mod saves;
mod schema;
mod settings;
mod sort_key;
mod stats;
mod upkeep;
mod writer;

#[cfg(test)]
mod tests;

pub use backup::{Restoring, backup, dated_backup, prune_backups, restore};
pub use bans::{AuditEntry, Ban, Banned};
pub use boards::{Board, Entry, Leaders, Period};
pub use codes::{Code, Grant, Invitation};
pub use dir::{DataDir, DirLock};
pub use earnings::Attainment;
pub use filing::Placing;
pub use leagues::{OVERALL_FORMULA, PAID_PLACES, Points, SEASON_FORMULA, Trophy};
pub use name::Name;
pub use news::{NewsItem, Rivalry, Story};
pub use players::{GuestId, Owner, PlayerId, Profile};
pub use replays::{Footage, KEPT_DAYS, SHARED_DAYS, StoredReplay};
pub use results::{NewResult, Receipt, Record, Recording};
pub use saves::{Save, SaveSummary, Slot};
pub use settings::{HIGHLIGHT, Movement, Selection, Settings, UiState, all_settings};
pub use sort_key::SortKey;
pub use stats::{Best, GameStats, HeadToHead, Streak};
pub use upkeep::{Sweep, Totals};
pub use writer::WriterStats;

use crate::game::Game;
use anyhow::{Context, ensure};
use parking_lot::Mutex;
use rusqlite::{Connection, OptionalExtension, Params, Row};
use std::path::PathBuf;
use std::sync::Arc;
use tokio::sync::Semaphore;
use writer::Writer;

const READERS: usize = 3;

/// All that the binary has, whether or not the arcade offers them.
type Games = &'static [&'static dyn Game];

pub struct Store {
    path: PathBuf,
    games: Games,
    writer: Writer,
    readers: Arc<Mutex<Vec<Db>>>,
    reading: Arc<Semaphore>,
}

impl Store {
    /// Opens the directory's database, making or upgrading it first if need be.
    pub fn open(dir: &DataDir, games: Games) -> anyhow::Result<Self> {
        let path = dir.database();
        let db = Db {
            sql: schema::open(&path, schema::MIGRATIONS)?,
            games,
        };
        db.award_in_arrears().context("cannot award achievements")?;
        // Opened now, so that reading goes on when descriptors run out.
        let readers = (0..READERS)
            .map(|_| schema::open_reader(&path).map(|sql| Db { sql, games }))
            .collect::<anyhow::Result<_>>()?;
        Ok(Self {
            path,
            games,
            writer: Writer::start(db),
            readers: Arc::new(Mutex::new(readers)),
            reading: Arc::new(Semaphore::new(READERS)),
        })
    }

    /// Reads from one consistent state of the database.
    pub async fn read<T: Send + 'static>(
        &self,
        query: impl FnOnce(&Db) -> anyhow::Result<T> + Send + 'static,
    ) -> anyhow::Result<T> {
        let turn = self.reading.clone().acquire_owned().await?;
        let readers = self.readers.clone();
        let path = self.path.clone();
        let games = self.games;
        let reading = tokio::task::spawn_blocking(move || {
            let idle = readers.lock().pop();
            let db = idle.map_or_else(
                || schema::open_reader(&path).map(|sql| Db { sql, games }),
                Ok,
            )?;
            let found = db
                .sql
                .unchecked_transaction()
                .map_err(Into::into)
                .and_then(|_snapshot| query(&db));
            readers.lock().push(db);
            drop(turn);
            found
        });
        reading.await.context("the read failed")?
    }

    /// Changes the database durably, or fails soon if it is locked or the disk is full.
    ///
    /// Changes are made in the order of the calls, whether or not anybody awaits them.
    pub fn write<T, F>(&self, change: F) -> impl Future<Output = anyhow::Result<T>> + use<T, F>
    where
        T: Send + 'static,
        F: FnOnce(&Db) -> anyhow::Result<T> + Send + 'static,
    {
        self.writer.submit(change)
    }

    /// Moves all that is written into the database's own file, and empties the write-ahead log.
    pub async fn checkpoint(&self) -> anyhow::Result<()> {
        // No reader may hold a snapshot meanwhile.
        let _readers = self.reading.acquire_many(READERS as u32).await?;
        let db = self.writer.db.clone();
        let busy = tokio::task::spawn_blocking(move || {
            db.lock()
                .value::<bool>("PRAGMA wal_checkpoint(TRUNCATE)", [])
        });
        ensure!(!busy.await??, "another program is using the database");
        Ok(())
    }

    /// Has every test's dailies deal alike.
    #[cfg(test)]
    pub fn clear_daily_secret(&self) {
        self.writer
            .db
            .lock()
            .run("UPDATE arcade SET daily_secret = x''", [])
            .unwrap();
    }

    /// Has every write fail, as on a disk that has turned read-only.
    #[cfg(test)]
    pub fn set_fault(&self, fault: bool) {
        self.writer
            .db
            .lock()
            .sql
            .pragma_update(None, "query_only", fault)
            .unwrap();
    }

    /// Returns once the writing task has answered, be it with a fault.
    pub async fn answers(&self) -> anyhow::Result<()> {
        match self.write(|_| Ok(())).await {
            Err(error) if error.is::<tokio::sync::oneshot::error::RecvError>() => Err(error),
            _ => Ok(()),
        }
    }

    /// Whether the last transaction failed.
    pub fn is_faulty(&self) -> bool {
        self.stats()
            .faulty
            .load(std::sync::atomic::Ordering::Relaxed)
    }

    pub fn stats(&self) -> &WriterStats {
        &self.writer.stats
    }
}

/// A connection, inside a transaction.
pub struct Db {
    sql: Connection,
    games: Games,
}

impl Db {
    fn run(&self, sql: &str, params: impl Params) -> anyhow::Result<usize> {
        Ok(self.sql.prepare_cached(sql)?.execute(params)?)
    }

    fn one<T>(
        &self,
        sql: &str,
        params: impl Params,
        read: impl FnOnce(&Row) -> rusqlite::Result<T>,
    ) -> anyhow::Result<Option<T>> {
        Ok(self
            .sql
            .prepare_cached(sql)?
            .query_row(params, read)
            .optional()?)
    }

    fn all<T>(
        &self,
        sql: &str,
        params: impl Params,
        read: impl FnMut(&Row) -> rusqlite::Result<T>,
    ) -> anyhow::Result<Vec<T>> {
        Ok(self
            .sql
            .prepare_cached(sql)?
            .query_map(params, read)?
            .collect::<Result<_, _>>()?)
    }

    /// The one value of a query that always gives a row.
    fn value<T: rusqlite::types::FromSql>(
        &self,
        sql: &str,
        params: impl Params,
    ) -> anyhow::Result<T> {
        Ok(self
            .sql
            .prepare_cached(sql)?
            .query_row(params, |row| row.get(0))?)
    }
}
