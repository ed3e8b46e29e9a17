//! Random players on virtual time, among restarts, kills, disk faults and clock jumps.
//!
//! The seed fixes what is tried. Deals and the order in which threads answer are left free, as they are in life.
//! For a long run: `SIMULATIONS=500 cargo test --lib simulation`.

use super::parts::presence::Dismissal;
use super::rig::{Rig, caller};
use super::sign_in::{Purpose, sign_in};
use super::staff::StaffUser;
use super::{Hub, upkeep};
use crate::calendar::{DAY, HOUR};
use crate::config::{Config, StaffKey};
use crate::game::Random;
use ledger::Ledger;
use parking_lot::Mutex;
use std::sync::Arc;
use std::time::Duration;
use tokio::task::JoinSet;
use tokio::time::sleep;
use tokio_util::sync::CancellationToken;

mod ledger;
mod player;

/// Some keys are used twice at once, and the last is a guest.
const CLIENTS: [&str; 8] = ["a", "b", "c", "d", "e", "a", "b", ""];
const EPOCHS: u64 = 4;
const UPSETS_AN_EPOCH: usize = 24;

/// What the world does to an arcade.
async fn upset(rig: &Rig, random: &mut Random) {
    let hub = &rig.hub;
    let key = format!("SHA256:{}", random.pick(&CLIENTS).unwrap());
    let admin = sign_in(hub, caller("admin"), Purpose::Text).await.unwrap();
    let powers = StaffUser::of(&admin).unwrap();
    match random.below(8) {
        0 | 1 => {
            rig.set_fault(true);
            sleep(Duration::from_secs(random.below(20) as u64)).await;
            rig.set_fault(false);
        }
        2 => {
            let leap = *random.pick(&[8 * DAY, -2 * DAY, HOUR]).unwrap();
            hub.clock.jump(leap);
            upkeep::sweep(hub).await.unwrap();
            sleep(Duration::from_secs(5)).await;
            hub.clock.jump(-leap);
        }
        3 => hub.clock.skip(7 * HOUR),
        4 => _ = powers.ban(&key, "a test".into(), Some(20), false).await,
        5 => _ = powers.unban(&key).await,
        6 => {
            _ = hub
                .presence
                .dismiss(Dismissal::for_now(""), |it| it.caller.key() == Some(&key))
                .await
        }
        _ => upkeep::sweep(hub).await.unwrap(),
    }
}

/// With everybody gone and every seat given up, the hub holds nothing of them.
async fn check_for_leaks(hub: &Hub, tasks: usize) {
    sleep(2 * hub.config().limits.rejoin_seconds.0).await;
    hub.settled().await;
    let census = super::census::census(hub);
    assert!(
        hub.runs.is_empty() && hub.presence.all(|_| true).is_empty(),
        "{census:?}"
    );
    assert_eq!((census.tables, census.answer_bytes), (0, 0));
    assert!(census.tasks <= tasks, "{census:?}");
}

async fn simulate(seed: u64) -> Ledger {
    let mut rig = Rig::open("[limits]\nrejoin_seconds = 20").await;
    let mut random = Random::new(seed);
    let admins = vec![StaffKey {
        fingerprint: "SHA256:admin".into(),
        hides_another: false,
    }];
    rig.hub.reconfigure(Config {
        admins,
        ..(*rig.hub.config()).clone()
    });
    let ledger = Arc::new(Mutex::new(Ledger::default()));
    for _ in 0..EPOCHS {
        let leave = CancellationToken::new();
        let mut clients = JoinSet::new();
        let tasks = super::census::census(&rig.hub).tasks;
        for key in CLIENTS {
            let playing = player::keep_visiting(
                rig.hub.clone(),
                key,
                Random::new(random.bits()),
                ledger.clone(),
            );
            clients.spawn(leave.clone().run_until_cancelled_owned(playing));
        }
        for _ in 0..UPSETS_AN_EPOCH {
            sleep(Duration::from_millis(random.below(12_000) as u64)).await;
            upset(&rig, &mut random).await;
        }
        let ending = random.below(3);
        match ending {
            0 => rig.crash().await,
            1 => rig.hub.close(),
            _ => {}
        }
        leave.cancel();
        clients.join_all().await;
        if ending == 2 {
            check_for_leaks(&rig.hub, tasks).await;
        }
        if ending != 0 {
            rig.hub.close();
            rig.hub.stop(Duration::from_secs(1)).await.unwrap();
        }
        let old = Arc::downgrade(&rig.hub);
        rig = rig.reopen().await;
        sleep(Duration::from_secs(5)).await;
        assert_eq!(old.strong_count(), 0, "something outlives its hub");
        let mut past = std::mem::take(&mut *ledger.lock());
        past.restart(ending != 0);
        *ledger.lock() = rig
            .hub
            .store
            .read(move |db| past.check(db).map(|()| past))
            .await
            .unwrap();
    }
    rig.crash().await;
    std::mem::take(&mut ledger.lock())
}

#[tokio::test(start_paused = true)]
async fn nothing_acknowledged_is_lost_and_nothing_leaks() {
    let runs = std::env::var("SIMULATIONS")
        .map_or(3, |count| count.parse().expect("SIMULATIONS is a number"));
    let mut done = std::collections::BTreeMap::<&str, usize>::new();
    for seed in 0..runs {
        println!("seed {seed}");
        for (what, times) in simulate(seed).await.done {
            *done.entry(what).or_default() += times;
        }
    }
    println!("{done:?}");
    for what in ["result", "save", "resume", "round", "link", "forget"] {
        assert!(
            done.contains_key(what),
            "the simulation never came to a {what}"
        );
    }
}
