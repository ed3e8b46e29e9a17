//! The one thread that writes. Whatever has queued up goes into one transaction, and so one sync.

use super::Db;
use crate::game::RunId;
use anyhow::{Context, anyhow};
use rusqlite::ErrorCode;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::{Duration, Instant};
use tokio::sync::oneshot;

const RETRY: Duration = Duration::from_millis(500);
/// Bounds a transaction, so that a long backlog is not all at stake on a nearly full disk.
const LARGEST_GROUP: usize = 512;

/// What becomes of a change when the database is locked or the disk is full.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Patience {
    None,
    Endless,
    /// It waits, until a newer change with the same patience replaces it.
    UntilNewer(RunId),
}

#[derive(Debug, Default)]
pub struct WriterStats {
    pub writes: AtomicU64,
    /// From the call to the commit, summed.
    pub write_micros: AtomicU64,
    /// Changes that are waiting out a fault.
    pub waiting: AtomicU64,
    pub faulty: AtomicBool,
}

pub struct Writer {
    queue: mpsc::Sender<Queued>,
    stats: Arc<WriterStats>,
}

impl Writer {
    pub fn start(db: Db) -> std::io::Result<Self> {
        let (queue, queued) = mpsc::channel();
        let stats = Arc::<WriterStats>::default();
        let shared = stats.clone();
        std::thread::Builder::new().name("store".into()).spawn(move || serve(&db, &queued, &shared))?;
        Ok(Self { queue, stats })
    }

    pub fn stats(&self) -> &WriterStats {
        &self.stats
    }

    pub fn submit<T, F>(
        &self,
        patience: Patience,
        change: F,
    ) -> impl Future<Output = anyhow::Result<T>> + use<T, F>
    where
        T: Send + 'static,
        F: FnMut(&Db) -> anyhow::Result<T> + Send + 'static,
    {
        let (reply, answer) = oneshot::channel();
        let job = Box::new(Change { change, outcome: None, reply });
        // If the thread is gone, the reply is dropped with the job, and the caller hears of it.
        let _ = self.queue.send(Queued { job, patience, since: Instant::now() });
        async { answer.await.context("the store has stopped")? }
    }
}

struct Queued {
    job: Box<dyn Job>,
    patience: Patience,
    since: Instant,
}

trait Job: Send {
    /// Whether the change should stand. An error is a fault that undoes the whole transaction.
    fn apply(&mut self, db: &Db) -> anyhow::Result<bool>;
    fn answer(self: Box<Self>, fault: Option<&anyhow::Error>);
}

struct Change<T, F> {
    change: F,
    outcome: Option<anyhow::Result<T>>,
    reply: oneshot::Sender<anyhow::Result<T>>,
}

impl<T: Send, F: FnMut(&Db) -> anyhow::Result<T> + Send> Job for Change<T, F> {
    fn apply(&mut self, db: &Db) -> anyhow::Result<bool> {
        let outcome = catch_unwind(AssertUnwindSafe(|| (self.change)(db)));
        match outcome.unwrap_or_else(|_| Err(anyhow!("the change failed"))) {
            Err(error) if is_fault(&error) => Err(error),
            outcome => Ok(self.outcome.insert(outcome).is_ok()),
        }
    }

    fn answer(self: Box<Self>, fault: Option<&anyhow::Error>) {
        let outcome = match (fault, self.outcome) {
            (None, Some(outcome)) => outcome,
            (Some(fault), _) => {
                Err(anyhow!("the arcade cannot store anything just now ({fault}); try again later"))
            }
            (None, None) => return,
        };
        if let Err(Err(error)) = self.reply.send(outcome)
            && fault.is_none()
        {
            tracing::error!(error = %format_args!("{error:#}"), "a change could not be stored");
        }
    }
}

/// Whether the same change may work later.
fn is_fault(error: &anyhow::Error) -> bool {
    use ErrorCode::*;
    let code = error.downcast_ref().and_then(rusqlite::Error::sqlite_error_code);
    matches!(
        code,
        Some(
            DatabaseBusy | DatabaseLocked | DiskFull | SystemIoFailure | ReadOnly | CannotOpen | OutOfMemory
        )
    )
}

fn serve(db: &Db, queued: &mpsc::Receiver<Queued>, stats: &WriterStats) {
    let mut backlog: Vec<Queued> = Vec::new();
    loop {
        let wait = match (backlog.is_empty(), stats.faulty.load(Relaxed)) {
            (true, _) => Duration::MAX,
            (false, true) => RETRY,
            (false, false) => Duration::ZERO,
        };
        let first = match queued.recv_timeout(wait) {
            Err(RecvTimeoutError::Disconnected) => return,
            received => received.ok(),
        };
        for next in first.into_iter().chain(queued.try_iter()) {
            if let Patience::UntilNewer(_) = next.patience {
                backlog.retain(|older| older.patience != next.patience);
            }
            backlog.push(next);
        }
        let group = backlog.len().min(LARGEST_GROUP);
        let committed = commit(db, &mut backlog[..group]);
        let was_faulty = stats.faulty.swap(committed.is_err(), Relaxed);
        match committed {
            Ok(()) => {
                if was_faulty {
                    tracing::info!("the database takes writes again");
                }
                for done in backlog.drain(..group) {
                    stats.writes.fetch_add(1, Relaxed);
                    stats.write_micros.fetch_add(done.since.elapsed().as_micros() as u64, Relaxed);
                    done.job.answer(None);
                }
            }
            Err(fault) => {
                if !was_faulty {
                    tracing::error!(%fault, "the database takes no writes; results and saves wait in memory");
                }
                // SQLite may have rolled back already.
                let _ = db.0.execute_batch("ROLLBACK");
                let impatient = backlog.extract_if(.., |queued| queued.patience == Patience::None);
                impatient.for_each(|queued| queued.job.answer(Some(&fault)));
            }
        }
        stats.waiting.store(backlog.len() as u64, Relaxed);
    }
}

fn commit(db: &Db, group: &mut [Queued]) -> anyhow::Result<()> {
    db.run("BEGIN IMMEDIATE", [])?;
    for queued in group {
        db.run("SAVEPOINT change", [])?;
        if !queued.job.apply(db)? {
            db.run("ROLLBACK TO change", [])?;
        }
        db.run("RELEASE change", [])?;
    }
    db.run("COMMIT", []).map(drop)
}
