//! Many fights on one worker.

use super::{FRAMES_DRAWN, Tty};
use crate::hub::rig::TestHub;
use crate::ui::Incoming;
use std::time::Duration;
use tokio::task::yield_now;
use tokio::time::{advance, sleep};

const FIGHTERS: usize = 24;

fn send_to_all(fighters: &[Tty], keys: &str) {
    for fighter in fighters {
        let sent = fighter.keyboard.try_send(Incoming::Bytes(keys.into()));
        assert!(sent.is_ok());
    }
}

#[tokio::test(start_paused = true)]
async fn input_does_not_let_a_crowd_of_frames_past_the_queue() {
    let rig = TestHub::open("").await;
    let mut fighters = Vec::new();
    for _ in 0..FIGHTERS {
        let fighter = Tty::open(&rig, "", "dungeon easy").await;
        fighter.press(" ").await;
        fighters.push(fighter);
    }

    send_to_all(&fighters, "d");
    sleep(Duration::from_millis(150)).await;

    // The worker stalls, and then finds input for every session, and every frame due.
    FRAMES_DRAWN.set(0);
    send_to_all(&fighters, "");
    advance(Duration::from_millis(32)).await;
    let mut batches = Vec::new();
    for _ in 0..FIGHTERS {
        batches.push(FRAMES_DRAWN.take());
        yield_now().await;
    }

    let drawn: usize = batches.iter().sum();
    assert_eq!(drawn, FIGHTERS, "{batches:?}");
    assert!(batches.iter().all(|&batch| batch <= 8), "{batches:?}");
}
