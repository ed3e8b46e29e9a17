//! Profiles, results, boards, saves and replays, in SQLite.
//!
//! One task writes, in grouped transactions; a few connections read beside it. Callers pass a
//! closure over [`Db`], whose methods are all the SQL there is.
//!
//! The store reads and writes rows, and keeps the derived tables (bests, achievements, trophies)
//! in step with them. Whether a change is allowed is the hub's to decide.
//!
//! In the SQL, `merit` is a [`SortKey`] and `visit` is a [`GuestId`]. A `+` before a column, as in
//! `+player`, keeps SQLite from choosing that column's index over a better one.

mod achievements;
mod backup;
mod bans;
mod bests;
mod boards;
mod chores;
mod club_boards;
mod club_mates;
mod club_name;
mod clubs;
mod codes;
mod columns;
mod cup_news;
mod cup_tables;
mod cups;
mod dir;
mod draft;
mod error;
mod eviction;
mod keys;
mod ladders;
mod monthly_points;
mod name;
mod news;
mod old_copies;
mod players;
mod races;
mod records;
mod replacement;
mod replays;
mod results;
mod retired_keys;
mod rounds;
mod saves;
mod schema;
mod sort_key;
mod standings;
mod stats;
mod tries;
mod upkeep;
mod writer;

#[cfg(test)]
mod tests;

pub use achievements::AchievementProgress;
pub use backup::{RestoreParts, backup, dated_backup, prune_backups, restore};
pub use bans::{AuditEntry, Ban, BanTarget};
pub use bests::Placing;
pub use boards::{BoardEntry, Leaders, MAX_LEADERS, Period, Scoreboard};
pub use club_mates::{ClubPlace, MAX_FEATURED_CLUBS};
pub use club_name::{ClubName, Label};
pub use clubs::{Club, ClubId, ClubMember};
pub use codes::{Code, CodeMaker, CodePurpose, Invitation, OpenCode};
pub use cup_news::CupEnd;
pub use cup_tables::{BegunTry, CupRow, CupTry, TOTAL_HEATS};
pub use cups::{Cup, CupLevel, NewCup};
pub use dir::{DataDir, DirLock};
pub use draft::write_atomically;
pub use error::StoreError;
pub use keys::{PlayerRow, ProfileKey};
pub use ladders::RungWon;
pub use monthly_points::MonthlyPoints;
pub use name::{Name, NameError};
pub use news::{DailyEnd, NewsItem, Rivalry, Story, fit_news};
pub use old_copies::OLD_COPY_DAYS;
pub use players::{GuestId, Owner, PlayerId, Profile};
pub use records::Record;
pub use replacement::Replacement;
pub use replays::{Footage, KEPT_DAYS, SHARED_DAYS, StoredReplay};
pub use results::{NewResult, Receipt, Recording};
pub use retired_keys::RetiredKeys;
pub use saves::{Save, SaveSummary, Slot};
pub use sort_key::SortKey;
pub use standings::{MAX_TROPHY_RANK, StandingsRow, Trophy};
pub use stats::{Best, GameStats, HeadToHead, Meetings};
pub use upkeep::{SweepRequest, Totals};
pub use writer::WriterStats;

use crate::game::Game;
use crate::share::{self, FairPool, Resource};
use anyhow::{Context, ensure};
use parking_lot::Mutex;
use rusqlite::types::FromSql;
use rusqlite::{CachedStatement, Connection, OptionalExtension, Params, Row};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use writer::Writer;

const READERS: u32 = 3;

/// Every game in the binary, whether or not the arcade offers it.
type Games = &'static [&'static dyn Game];

pub struct Store {
    path: PathBuf,
    games: Games,
    writer: Writer,
    idle_readers: Arc<Mutex<Vec<Db>>>,
    /// One place for each reading connection.
    readers: FairPool,
}

impl Store {
    /// Opens the directory's database, making or upgrading it first if need be.
    pub fn open(dir: &DataDir, games: Games) -> anyhow::Result<Self> {
        let path = dir.database();
        let db = Db {
            sql: schema::open(&path, schema::MIGRATIONS)?,
            games,
        };
        db.backfill_achievements()
            .context("cannot award achievements")?;
        db.settle_interrupted_races()
            .context("cannot place the racers of an interrupted race")?;
        // Opened now, so that reading goes on when descriptors run out.
        let readers = (0..READERS)
            .map(|_| Db::open_reader(&path, games))
            .collect::<anyhow::Result<_>>()?;
        Ok(Self {
            path,
            games,
            writer: Writer::start(db),
            idle_readers: Arc::new(Mutex::new(readers)),
            // A read may be made under a lock, so it waits for no debt. The client's next request does.
            readers: FairPool::new("readers", READERS, &[]),
        })
    }

    /// Whether the directory holds an arcade that has been private. It changes nothing, and the arcade may be running.
    pub fn was_private(dir: &DataDir) -> anyhow::Result<bool> {
        let path = dir.database();
        if !path.try_exists()? {
            return Ok(false);
        }
        let db = Db::open_reader(&path, &[])?;
        // Earlier formats did not record it.
        if !db
            .sql
            .column_exists(None::<&str>, "arcade", "was_private")?
        {
            return Ok(false);
        }
        Ok(db.arcade_row()?.was_private)
    }

    /// Reads from one consistent state of the database.
    pub async fn read<T: Send + 'static>(
        &self,
        query: impl FnOnce(&Db) -> anyhow::Result<T> + Send + 'static,
    ) -> anyhow::Result<T> {
        let place = self.readers.acquire().await?;
        let query = share::timed(Resource::DatabaseTime, query);
        let idle_readers = self.idle_readers.clone();
        let path = self.path.clone();
        let games = self.games;
        let reading = tokio::task::spawn_blocking(move || {
            let idle = idle_readers.lock().pop();
            let db = match idle {
                Some(db) => db,
                // A query that panicked has taken its connection with it.
                None => Db::open_reader(&path, games)?,
            };
            let found = db.in_snapshot(query);
            idle_readers.lock().push(db);
            drop(place);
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
        share::charge(Resource::Writes, 1);
        let change = share::timed(Resource::DatabaseTime, change);
        self.writer.submit(change)
    }

    /// Moves all that is written into the database's own file, and empties the write-ahead log.
    pub async fn checkpoint(&self) -> anyhow::Result<()> {
        // No reader may hold a snapshot meanwhile.
        let _places = self.readers.acquire_all().await?;
        let db = self.writer.db.clone();
        let busy = tokio::task::spawn_blocking(move || {
            db.lock()
                .query_value::<bool>("PRAGMA wal_checkpoint(TRUNCATE)", [])
        });
        ensure!(!busy.await??, "another program is using the database");
        Ok(())
    }

    /// Deletes the copies from before an upgrade or a restore that are too old at `now`.
    pub async fn prune_old_copies(&self, now: crate::calendar::Moment) -> anyhow::Result<()> {
        let folder = self.path.with_file_name("");
        tokio::task::spawn_blocking(move || old_copies::prune(&folder, now)).await?
    }

    /// Makes the dailies the same in every test.
    #[cfg(test)]
    pub fn clear_daily_secret(&self) {
        self.writer
            .db
            .lock()
            .execute("UPDATE arcade SET daily_secret = x''", [])
            .unwrap();
    }

    /// Makes every write fail, as on a disk that has turned read-only.
    #[cfg(test)]
    pub fn set_fault(&self, fault: bool) {
        self.writer
            .db
            .lock()
            .sql
            .pragma_update(None, "query_only", fault)
            .unwrap();
    }

    /// Waits until every earlier write has been committed or has failed. The only error is that the
    /// writer has stopped: a full disk is not one.
    pub async fn flush(&self) -> anyhow::Result<()> {
        match self.write(|_| Ok(())).await {
            Err(error) if error.downcast_ref() == Some(&StoreError::Stopped) => Err(error),
            _ => Ok(()),
        }
    }

    /// Whether a transaction has failed, and none has changed anything since.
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
    fn open_reader(path: &Path, games: Games) -> anyhow::Result<Self> {
        let sql = schema::open_reader(path)?;
        Ok(Self { sql, games })
    }

    fn in_snapshot<T>(&self, query: impl FnOnce(&Db) -> anyhow::Result<T>) -> anyhow::Result<T> {
        let _transaction = self.sql.unchecked_transaction()?;
        query(self)
    }

    fn prepare(&self, sql: &str) -> rusqlite::Result<CachedStatement<'_>> {
        #[cfg(test)]
        tests::work::note_statement(sql);
        self.sql.prepare_cached(sql)
    }

    /// Returns the number of rows changed.
    fn execute(&self, sql: &str, params: impl Params) -> anyhow::Result<usize> {
        Ok(self.prepare(sql)?.execute(params)?)
    }

    fn query_optional<T>(
        &self,
        sql: &str,
        params: impl Params,
        read: impl FnOnce(&Row) -> rusqlite::Result<T>,
    ) -> anyhow::Result<Option<T>> {
        Ok(self.prepare(sql)?.query_row(params, read).optional()?)
    }

    fn query_all<T>(
        &self,
        sql: &str,
        params: impl Params,
        read: impl FnMut(&Row) -> rusqlite::Result<T>,
    ) -> anyhow::Result<Vec<T>> {
        Ok(self
            .prepare(sql)?
            .query_map(params, read)?
            .collect::<Result<_, _>>()?)
    }

    /// The first column of every row.
    fn query_column<T: FromSql>(&self, sql: &str, params: impl Params) -> anyhow::Result<Vec<T>> {
        self.query_all(sql, params, |row| row.get(0))
    }

    /// The one value of a query that always gives a row.
    fn query_value<T: FromSql>(&self, sql: &str, params: impl Params) -> anyhow::Result<T> {
        Ok(self.prepare(sql)?.query_row(params, |row| row.get(0))?)
    }
}
