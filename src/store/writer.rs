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
    /// The last transaction failed.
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
            let fault = commit(&db, &mut jobs).err();
            if fault.is_some() {
                // This fails if SQLite has rolled back already.
                let _ = db.sql.execute_batch("ROLLBACK");
            }
            (jobs, fault)
        });
        let Ok((jobs, fault)) = committing.await else {
            return;
        };

        let was_faulty = stats.faulty.swap(fault.is_some(), Relaxed);
        match &fault {
            Some(fault) if !was_faulty => {
                tracing::error!(
                    "the database takes no writes, so results and saves wait in memory: {fault}"
                );
            }
            None if was_faulty => tracing::info!("the database takes writes again"),
            _ => {}
        }
        for QueuedJob { job, queued_at } in jobs {
            if fault.is_none() {
                stats.latency.observe(queued_at.elapsed().as_secs_f64());
            }
            job.answer(fault.as_ref());
        }
    }
}

fn commit(db: &Db, group: &mut [QueuedJob]) -> anyhow::Result<()> {
    db.execute("BEGIN IMMEDIATE", [])?;
    for QueuedJob { job, .. } in group {
        db.execute("SAVEPOINT change", [])?;
        let keep = job.apply(db)?;
        if !keep {
            db.execute("ROLLBACK TO change", [])?;
        }
        db.execute("RELEASE change", [])?;
    }
    db.execute("COMMIT", [])?;
    Ok(())
}
