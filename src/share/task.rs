//! Whose share the running task works on. The server's own tasks have none, and are charged nothing.

use super::{Resource, Share, now};
use futures_util::future::Either;
use std::cell::RefCell;
use std::sync::Arc;
use std::time::Duration;

/// If one poll took longer than this, its thread was most likely waiting for a core.
const MAX_CHARGE_PER_POLL: Duration = Duration::from_millis(15);

tokio::task_local! {
    static CURRENT: RefCell<Arc<Share>>;
}

/// Charges the time that `work` spends on a worker to `share`, and makes that the current share while it runs.
pub fn charged_to<F: Future>(share: Arc<Share>, work: F) -> impl Future<Output = F::Output> {
    let mut work = Box::pin(work);
    let metered = std::future::poll_fn(move |context| {
        let began = now();
        let polled = work.as_mut().poll(context);
        let ended = now();
        let micros = (ended - began).min(MAX_CHARGE_PER_POLL).as_micros() as usize;
        CURRENT.with(|share| share.borrow().charge(Resource::WorkerTime, micros, ended));
        polled
    });
    CURRENT.scope(RefCell::new(share), metered)
}

/// For a task that is about to be spawned: it works on the same share as the task that spawns it.
pub fn inherit<F: Future>(work: F) -> impl Future<Output = F::Output> {
    match current() {
        Some(share) => Either::Left(charged_to(share, work)),
        None => Either::Right(Box::pin(work)),
    }
}

pub fn current() -> Option<Arc<Share>> {
    CURRENT.try_with(|share| share.borrow().clone()).ok()
}

/// From now on, this client's task works on another share.
pub fn switch_to(share: Arc<Share>) {
    let _ = CURRENT.try_with(|current| current.replace(share));
}

/// Charges the current share.
pub fn charge(resource: Resource, amount: usize) {
    if let Some(share) = current() {
        share.charge(resource, amount, now());
    }
}

/// For a job that another thread will do: the time that it takes is charged to the share that is current now.
pub fn timed<A: ?Sized, T, F>(resource: Resource, job: F) -> impl FnOnce(&A) -> T
where
    F: FnOnce(&A) -> T,
{
    let share = current();
    move |argument| {
        let began = now();
        let outcome = job(argument);
        if let Some(share) = share {
            let ended = now();
            share.charge(resource, (ended - began).as_micros() as usize, ended);
        }
        outcome
    }
}
