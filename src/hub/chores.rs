//! The task that does the store's chores, a step at a time.

use super::{Hub, upkeep};
use anyhow::ensure;
use parking_lot::Mutex;
use std::sync::Arc;
use tokio::sync::{Notify, oneshot};

/// While the boards follow a long chore, those who look at them get a new copy after so many steps.
const STEPS_BETWEEN_REFRESHES: usize = 200;

#[derive(Default)]
pub(super) struct Chores {
    added: Notify,
    /// Each is told when the chores are done, and dropped if a step fails.
    waiting: Mutex<Vec<oneshot::Sender<()>>>,
}

pub(super) async fn work_forever(hub: Arc<Hub>) {
    loop {
        hub.chores.added.notified().await;
        let mut worker = Worker {
            hub: &hub,
            waiting: Vec::new(),
            unshown_steps: 0,
        };
        let outcome = worker.take_steps().await;
        worker.show_boards();
        // The next sweep has a failed step tried again.
        upkeep::log_failure(&hub, outcome);
    }
}

/// Has the chores that are stored by now done, and does not wait for them.
pub(super) fn begin(hub: &Hub) {
    hub.chores.added.notify_one();
}

/// Waits until the chores that are stored by now are done, but for deleting what has expired. They go on if the caller
/// stops waiting.
pub(super) async fn finish(hub: &Hub) -> anyhow::Result<()> {
    let (waiter, done) = oneshot::channel();
    hub.chores.waiting.lock().push(waiter);
    begin(hub);
    let outcome = hub.stopped.run_until_cancelled(done).await;
    ensure!(
        outcome == Some(Ok(())),
        "that is stored, but the arcade could not finish it yet; it will try again by itself"
    );
    Ok(())
}

struct Worker<'a> {
    hub: &'a Hub,
    /// Those who began to wait before the latest step was planned, so that the plan saw their chores.
    waiting: Vec<oneshot::Sender<()>>,
    /// The steps that changed a board since the copies in memory were dropped.
    unshown_steps: usize,
}

impl Worker<'_> {
    async fn take_steps(&mut self) -> anyhow::Result<()> {
        let hub = self.hub;
        loop {
            self.waiting.append(&mut hub.chores.waiting.lock());
            let points = hub.monthly_points.clone();
            let Some(step) = hub.store.read(move |db| db.plan_step(&points)).await? else {
                self.release_waiting();
                return Ok(());
            };
            if step.is_deletion() {
                self.release_waiting();
            }
            if !step.changes_boards() || self.unshown_steps >= STEPS_BETWEEN_REFRESHES {
                self.show_boards();
            }
            if step.changes_boards() {
                self.unshown_steps += 1;
            }
            hub.store.write(move |db| db.take_step(step)).await?;
        }
    }

    fn release_waiting(&mut self) {
        self.show_boards();
        for waiter in self.waiting.drain(..) {
            let _ = waiter.send(());
        }
    }

    fn show_boards(&mut self) {
        if self.unshown_steps == 0 {
            return;
        }
        self.unshown_steps = 0;
        self.hub.invalidate_boards();
        // A run that has reached a board is filmed.
        self.hub.replay_added.notify_one();
    }
}
