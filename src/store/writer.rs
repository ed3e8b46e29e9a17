//! The one task that writes. Whatever has queued up goes into one transaction, and so one sync.
//!
//! A write can fail in two ways. An error of its own, such as a refusal, undoes only that write,
//! which runs in a savepoint. A *fault*, such as a full disk, undoes the whole transaction.

use super::{Db, StoreError};
use anyhow::{Context, anyhow};
use parking_lot::Mutex;
use prometheus::{Histogram, HistogramOpts};
use rusqlite::ErrorCode;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use tokio::sync::{mpsc, oneshot};
use tokio::time::Instant;

/// Bounds a transaction, so that a long queue is not all at stake on a nearly full disk.
const MAX_JOBS_PER_TRANSACTION: usize = 512;

#[derive(Debug)]
pub struct WriterStats {
    /// For each write, the seconds from the call to the commit.
    pub latency: Histogram,
    /// A transaction has failed, and none has changed anything since.
    pub faulty: AtomicBool,
}

impl Default for WriterStats {
    fn default() -> Self {
        let options = HistogramOpts::new(
            "store_latency_seconds",
            "From a write being asked for to its commit",
        );
        Self {
            latency: Histogram::with_opts(options).expect("the metric's name is valid"),
            faulty: AtomicBool::new(false),
        }
    }
}

pub struct Writer {
    pub db: Arc<Mutex<Db>>,
    pub stats: Arc<WriterStats>,
    queue: mpsc::UnboundedSender<QueuedJob>,
}

impl Writer {
    pub fn start(db: Db) -> Self {
        let (queue, queued) = mpsc::unbounded_channel();
        let writer = Self {
            db: Arc::new(Mutex::new(db)),
            stats: Arc::default(),
            queue,
        };
        tokio::spawn(serve(writer.db.clone(), queued, writer.stats.clone()));
        writer
    }

    pub fn submit<T, F>(&self, change: F) -> impl Future<Output = anyhow::Result<T>> + use<T, F>
    where
        T: Send + 'static,
        F: FnOnce(&Db) -> anyhow::Result<T> + Send + 'static,
    {
        let (reply, answer) = oneshot::channel();
        let job = Box::new(WriteJob {
            change: Some(change),
            outcome: None,
            reply,
        });
        let queued_at = Instant::now();
        // If the task is gone, `reply` is dropped with the job, and `answer` fails.
        let _ = self.queue.send(QueuedJob { job, queued_at });
        async { answer.await.context(StoreError::Stopped)? }
    }
}

struct QueuedJob {
    job: Box<dyn Job>,
    queued_at: Instant,
}

/// A [`WriteJob`] without its types, so that writes of all kinds share one queue.
trait Job: Send {
    /// Returns whether the change should be kept. An error is a fault.
    fn apply(&mut self, db: &Db) -> anyhow::Result<bool>;
    /// Tells the caller, once the transaction has ended.
    fn answer(self: Box<Self>, fault: Option<&anyhow::Error>);
}

struct WriteJob<T, F> {
    change: Option<F>,
    outcome: Option<anyhow::Result<T>>,
    reply: oneshot::Sender<anyhow::Result<T>>,
}

impl<T: Send, F: FnOnce(&Db) -> anyhow::Result<T> + Send> Job for WriteJob<T, F> {
    fn apply(&mut self, db: &Db) -> anyhow::Result<bool> {
        let change = self.change.take().context("a change is applied once")?;
        let outcome = catch_unwind(AssertUnwindSafe(|| change(db)))
            .unwrap_or_else(|_panic| Err(anyhow!("the change failed")));
        match outcome {
            Err(error) if is_fault(&error) => Err(error),
            outcome => {
                let succeeded = outcome.is_ok();
                self.outcome = Some(outcome);
                Ok(succeeded)
            }
        }
    }

    fn answer(self: Box<Self>, fault: Option<&anyhow::Error>) {
        if let Some(fault) = fault {
            let error = StoreError::Unavailable(fault.to_string());
            let _ = self.reply.send(Err(error.into()));
            return;
        }
        let Some(outcome) = self.outcome else {
            return;
        };
        // If nobody waits for the outcome, `send` gives it back, and a failure goes to the log.
        if let Err(Err(error)) = self.reply.send(outcome) {
            tracing::error!("a change could not be stored: {:?}", format!("{error:#}"));
        }
    }
}

/// Whether the trouble is with the disk or a lock, and not with one change.
fn is_fault(error: &anyhow::Error) -> bool {
    use ErrorCode::*;
    let code = error
        .downcast_ref()
        .and_then(rusqlite::Error::sqlite_error_code);
    matches!(
        code,
        Some(
            DatabaseBusy
                | DatabaseLocked
                | DiskFull
                | SystemIoFailure
                | ReadOnly
                | CannotOpen
                | OutOfMemory
        )
    )
}

async fn serve(
    db: Arc<Mutex<Db>>,
    mut queued: mpsc::UnboundedReceiver<QueuedJob>,
    stats: Arc<WriterStats>,
) {
    let mut group = Vec::new();
    while queued.recv_many(&mut group, MAX_JOBS_PER_TRANSACTION).await > 0 {
        let db = db.clone();
        let mut jobs = std::mem::take(&mut group);
        let committing = tokio::task::spawn_blocking(move || {
            let db = db.lock();
            let committed = commit(&db, &mut jobs);
            if committed.is_err() {
                // This fails if SQLite has rolled back already.
                let _ = db.sql.execute_batch("ROLLBACK");
            }
            (jobs, committed)
        });
        let Ok((jobs, committed)) = committing.await else {
            return;
        };

        let was_faulty = stats.faulty.load(Relaxed);
        match &committed {
            Err(fault) if !was_faulty => {
                stats.faulty.store(true, Relaxed);
                tracing::error!(
                    "the database takes no writes, so results and saves wait in memory: {fault}"
                );
            }
            // A commit that changes nothing succeeds on a full disk too.
            Ok(rows_changed) if was_faulty && *rows_changed > 0 => {
                stats.faulty.store(false, Relaxed);
                tracing::info!("the database takes writes again");
            }
            _ => {}
        }
        let fault = committed.err();
        for QueuedJob { job, queued_at } in jobs {
            if fault.is_none() {
                stats.latency.observe(queued_at.elapsed().as_secs_f64());
            }
            job.answer(fault.as_ref());
        }
    }
}

/// Returns the number of rows changed.
fn commit(db: &Db, group: &mut [QueuedJob]) -> anyhow::Result<u64> {
    let mut rows_changed = 0;
    db.execute("BEGIN IMMEDIATE", [])?;
    for QueuedJob { job, .. } in group {
        db.execute("SAVEPOINT change", [])?;
        let changes_before = db.sql.total_changes();
        let keep = job.apply(db)?;
        if keep {
            rows_changed += db.sql.total_changes() - changes_before;
        } else {
            db.execute("ROLLBACK TO change", [])?;
        }
        db.execute("RELEASE change", [])?;
    }
    db.execute("COMMIT", [])?;
    Ok(rows_changed)
}

#[cfg(test)]
mod tests {
    use super::*;
    use rusqlite::Connection;

    #[tokio::test]
    async fn only_a_write_that_changes_something_clears_a_fault() {
        let sql = Connection::open_in_memory().unwrap();
        sql.execute_batch("CREATE TABLE blobs (blob); PRAGMA max_page_count = 4")
            .unwrap();
        let writer = Writer::start(Db { sql, games: &[] });
        let insert =
            |db: &Db, bytes: u32| db.execute("INSERT INTO blobs VALUES (zeroblob(?))", [bytes]);
        let is_faulty = || writer.stats.faulty.load(Relaxed);

        let full = writer.submit(move |db| insert(db, 100_000)).await;
        assert!(full.unwrap_err().to_string().contains("disk is full"));
        assert!(is_faulty());

        writer.submit(|_| Ok(())).await.unwrap();
        let deletes_nothing = writer.submit(|db| db.execute("DELETE FROM blobs WHERE 0", []));
        deletes_nothing.await.unwrap();
        let undone = writer.submit::<(), _>(move |db| {
            insert(db, 1)?;
            Err(anyhow!("refused"))
        });
        undone.await.unwrap_err();
        assert!(is_faulty());

        writer.submit(move |db| insert(db, 1)).await.unwrap();
        assert!(!is_faulty());
    }
}
