//! The task that does the store's chores, a step at a time.

use super::{Hub, upkeep};
use anyhow::{Context, ensure};
use parking_lot::Mutex;
use std::sync::Arc;
use tokio::sync::{Notify, oneshot};

/// While the boards follow a long chore, those who look at them get a new copy after so many steps.
const STEPS_BETWEEN_REFRESHES: usize = 200;

#[derive(Default)]
pub(super) struct Chores {
    added: Notify,
    /// Each is told whether all chores were done.
    waiting: Mutex<Vec<oneshot::Sender<bool>>>,
}

pub(super) async fn work_forever(hub: Arc<Hub>) {
    loop {
        let waiting = std::mem::take(&mut *hub.chores.waiting.lock());
        let is_done = work(&hub, usize::MAX).await;
        for waiter in waiting {
            let _ = waiter.send(is_done);
        }
        hub.chores.added.notified().await;
    }
}

/// Waits until the chores that are stored by now are done. They go on if the caller stops waiting.
pub(super) async fn finish(hub: &Hub) -> anyhow::Result<()> {
    const UNFINISHED: &str =
        "that is stored, but the arcade could not finish it yet; it will try again by itself";
    let (waiter, done) = oneshot::channel();
    hub.chores.waiting.lock().push(waiter);
    hub.chores.added.notify_one();
    let is_done = hub.stopped.run_until_cancelled(done).await;
    ensure!(is_done.context(UNFINISHED)? == Ok(true), UNFINISHED);
    Ok(())
}

/// Takes up to `max_steps`. False if one failed; the next sweep tries it again.
pub(super) async fn work(hub: &Hub, max_steps: usize) -> bool {
    let mut unshown_steps = 0;
    let outcome = take_steps(hub, max_steps, &mut unshown_steps).await;
    if unshown_steps > 0 {
        show_boards(hub);
    }
    let is_ok = outcome.is_ok();
    upkeep::log_failure(hub, outcome);
    is_ok
}

/// `unshown_steps` counts those that changed a board since the copies in memory were dropped.
async fn take_steps(hub: &Hub, max_steps: usize, unshown_steps: &mut usize) -> anyhow::Result<()> {
    for _ in 0..max_steps {
        let points = hub.monthly_points.clone();
        let Some(step) = hub.store.read(move |db| db.plan_step(&points)).await? else {
            break;
        };
        let changes_boards = step.changes_boards();
        hub.store.write(move |db| db.take_step(step)).await?;

        if changes_boards {
            *unshown_steps += 1;
        }
        let boards_are_done = !changes_boards && *unshown_steps > 0;
        if boards_are_done || *unshown_steps >= STEPS_BETWEEN_REFRESHES {
            *unshown_steps = 0;
            show_boards(hub);
        }
    }
    Ok(())
}

fn show_boards(hub: &Hub) {
    hub.invalidate_boards();
    // A run that has reached a board is filmed.
    hub.replay_added.notify_one();
}
