//! The one task that writes. Whatever has queued up goes into one transaction, and so one sync.

use super::Db;
use anyhow::{Context, anyhow};
use parking_lot::Mutex;
use rusqlite::ErrorCode;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use tokio::sync::{mpsc, oneshot};
use tokio::time::Instant;

/// Bounds a transaction, so that a long queue is not all at stake on a nearly full disk.
const LARGEST_GROUP: usize = 512;

#[derive(Debug, Default)]
pub struct WriterStats {
    pub writes: AtomicU64,
    /// From the call to the commit, summed.
    pub write_micros: AtomicU64,
    /// The last transaction failed.
    pub faulty: AtomicBool,
}

pub struct Writer {
    pub db: Arc<Mutex<Db>>,
    pub stats: Arc<WriterStats>,
    queue: mpsc::UnboundedSender<(Box<dyn Job>, Instant)>,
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
        // If the task is gone, the reply is dropped with the job, and the caller hears of it.
        let _ = self.queue.send((
            Box::new(Change {
                change: Some(change),
                outcome: None,
                reply,
            }),
            Instant::now(),
        ));
        async { answer.await.context("the store has stopped")? }
    }
}

trait Job: Send {
    /// Whether the change should stand. An error is a fault that undoes the whole transaction.
    fn apply(&mut self, db: &Db) -> anyhow::Result<bool>;
    fn answer(self: Box<Self>, fault: Option<&anyhow::Error>);
}

struct Change<T, F> {
    change: Option<F>,
    outcome: Option<anyhow::Result<T>>,
    reply: oneshot::Sender<anyhow::Result<T>>,
}

impl<T: Send, F: FnOnce(&Db) -> anyhow::Result<T> + Send> Job for Change<T, F> {
    fn apply(&mut self, db: &Db) -> anyhow::Result<bool> {
        let change = self.change.take().context("a change is applied once")?;
        match catch_unwind(AssertUnwindSafe(|| change(db)))
            .unwrap_or_else(|_| Err(anyhow!("the change failed")))
        {
            Err(error) if is_fault(&error) => Err(error),
            outcome => Ok(self.outcome.insert(outcome).is_ok()),
        }
    }

    fn answer(self: Box<Self>, fault: Option<&anyhow::Error>) {
        let outcome = match (fault, self.outcome) {
            (None, Some(outcome)) => outcome,
            (Some(fault), _) => Err(anyhow!(
                "the arcade cannot store anything just now ({fault}); try again later"
            )),
            (None, None) => return,
        };
        if let Err(Err(error)) = self.reply.send(outcome)
            && fault.is_none()
        {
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
    mut queued: mpsc::UnboundedReceiver<(Box<dyn Job>, Instant)>,
    stats: Arc<WriterStats>,
) {
    let mut group = Vec::new();
    while queued.recv_many(&mut group, LARGEST_GROUP).await > 0 {
        let db = db.clone();
        let mut jobs = std::mem::take(&mut group);
        let committing = tokio::task::spawn_blocking(move || {
            let db = db.lock();
            // SQLite may have rolled back already.
            let fault = commit(&db, &mut jobs)
                .inspect_err(|_| _ = db.sql.execute_batch("ROLLBACK"))
                .err();
            (jobs, fault)
        });
        let Ok((jobs, fault)) = committing.await else {
            return;
        };
        match (stats.faulty.swap(fault.is_some(), Relaxed), &fault) {
            (false, Some(fault)) => {
                tracing::error!(
                    "the database takes no writes, so results and saves wait in memory: {fault}"
                )
            }
            (true, None) => tracing::info!("the database takes writes again"),
            _ => {}
        }
        for (job, since) in jobs {
            if fault.is_none() {
                stats.writes.fetch_add(1, Relaxed);
                stats
                    .write_micros
                    .fetch_add(since.elapsed().as_micros() as u64, Relaxed);
            }
            job.answer(fault.as_ref());
        }
    }
}

fn commit(db: &Db, group: &mut [(Box<dyn Job>, Instant)]) -> anyhow::Result<()> {
    db.run("BEGIN IMMEDIATE", [])?;
    for (job, _) in group {
        db.run("SAVEPOINT change", [])?;
        if !job.apply(db)? {
            db.run("ROLLBACK TO change", [])?;
        }
        db.run("RELEASE change", [])?;
    }
    db.run("COMMIT", []).map(drop)
}
