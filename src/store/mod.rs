//! Profiles, results, boards, saves and replays, in SQLite.
//!
//! One thread writes, in grouped transactions; a few connections read beside it. Callers pass a
//! closure over [`Db`], whose methods are all the SQL there is.

mod backup;
mod bans;
mod boards;
mod codes;
mod columns;
mod dir;
mod filing;
mod name;
mod overall;
mod players;
mod replays;
mod results;
mod saves;
mod schema;
mod settings;
mod stats;
mod upkeep;
mod writer;

#[cfg(test)]
mod tests;

pub use backup::{backup, restore};
pub use bans::{AuditEntry, Ban, Banned};
pub use boards::{Board, BoardView, Entry, Period};
pub use codes::{Code, Grant};
pub use dir::{DataDir, DirLock};
pub use filing::Receipt;
pub use name::Name;
pub use overall::{OVERALL_FORMULA, Points};
pub use players::{Owner, PlayerId, Profile, VisitId};
pub use replays::{Footage, StoredReplay};
pub use results::{NewResult, Record};
pub use saves::{Save, SaveSummary, Slot};
pub use settings::{Habits, SETTINGS, Settings};
pub use stats::{Best, GameStats, Streak};
pub use writer::WriterStats;

use anyhow::Context;
use parking_lot::Mutex;
use rusqlite::{Connection, OptionalExtension, Params, Row};
use std::path::PathBuf;
use std::sync::Arc;
use tokio::sync::Semaphore;
use writer::{Patience, Writer};

const READERS: usize = 3;

pub struct Store {
    path: PathBuf,
    writer: Writer,
    readers: Arc<Mutex<Vec<Db>>>,
    reading: Arc<Semaphore>,
}

impl Store {
    /// Opens the directory's database, making or upgrading it first if need be.
    pub fn open(dir: &DataDir) -> anyhow::Result<Self> {
        let path = dir.database();
        let db = schema::open(&path, schema::MIGRATIONS)?;
        // Opened now, so that reading goes on when descriptors run out.
        let readers = (0..READERS).map(|_| schema::open_reader(&path)).collect::<anyhow::Result<_>>()?;
        Ok(Self {
            path,
            writer: Writer::start(db)?,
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
        let (readers, path) = (self.readers.clone(), self.path.clone());
        let reading = tokio::task::spawn_blocking(move || {
            let idle = readers.lock().pop();
            let db = idle.map_or_else(|| schema::open_reader(&path), Ok)?;
            let found = db.0.unchecked_transaction().map_err(Into::into).and_then(|_snapshot| query(&db));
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
        F: FnMut(&Db) -> anyhow::Result<T> + Send + 'static,
    {
        self.writer.submit(Patience::None, change)
    }

    /// Like [`Store::write`], but outlasts a fault: the change is tried again until it is stored.
    pub fn keep<T, F>(&self, change: F) -> impl Future<Output = anyhow::Result<T>> + use<T, F>
    where
        T: Send + 'static,
        F: FnMut(&Db) -> anyhow::Result<T> + Send + 'static,
    {
        self.writer.submit(Patience::Endless, change)
    }

    /// Keeps a save. Of those of one run that are waiting, only the newest is written.
    pub fn save(&self, save: Save) {
        drop(self.writer.submit(Patience::UntilNewer(save.summary.run), move |db| db.put_save(&save)));
    }

    /// Resolves when everything kept before this call is stored.
    pub fn settled(&self) -> impl Future<Output = anyhow::Result<()>> + use<> {
        self.writer.submit(Patience::Endless, |_| Ok(()))
    }

    /// Returns once the writing thread has answered, be it with a fault.
    pub async fn answers(&self) -> anyhow::Result<()> {
        match self.write(|_| Ok(())).await {
            Err(error) if error.is::<tokio::sync::oneshot::error::RecvError>() => Err(error),
            _ => Ok(()),
        }
    }

    pub fn stats(&self) -> &WriterStats {
        self.writer.stats()
    }
}

/// A connection, inside a transaction.
pub struct Db(Connection);

impl Db {
    fn run(&self, sql: &str, params: impl Params) -> anyhow::Result<usize> {
        Ok(self.0.prepare_cached(sql)?.execute(params)?)
    }

    fn one<T>(
        &self,
        sql: &str,
        params: impl Params,
        read: impl FnOnce(&Row) -> rusqlite::Result<T>,
    ) -> anyhow::Result<Option<T>> {
        Ok(self.0.prepare_cached(sql)?.query_row(params, read).optional()?)
    }

    fn all<T>(
        &self,
        sql: &str,
        params: impl Params,
        read: impl FnMut(&Row) -> rusqlite::Result<T>,
    ) -> anyhow::Result<Vec<T>> {
        Ok(self.0.prepare_cached(sql)?.query_map(params, read)?.collect::<Result<_, _>>()?)
    }

    /// The one value of a query that always gives a row.
    fn value<T: rusqlite::types::FromSql>(&self, sql: &str, params: impl Params) -> anyhow::Result<T> {
        Ok(self.0.prepare_cached(sql)?.query_row(params, |row| row.get(0))?)
    }
}
