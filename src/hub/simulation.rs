//! Random players on virtual time, among restarts, kills, disk faults and clock jumps.
//!
//! The seed fixes what is tried. Deals and the order in which threads answer are left free, as they are in life.
//! For a long run: `SIMULATIONS=500 cargo test --lib simulation`.

use super::census::census;
use super::rig::{TestHub, peer_with_key};
use super::sign_in::{SessionPurpose, sign_in};
use super::staff::StaffUser;
use super::{Dismissal, Hub, SessionHandle, upkeep};
use crate::calendar::{DAY, HOUR};
use crate::config::{Config, StaffKey};
use crate::game::Random;
use expectations::Expectations;
use parking_lot::Mutex;
use std::sync::Arc;
use std::time::Duration;
use tokio::task::JoinSet;
use tokio::time::sleep;
use tokio_util::sync::CancellationToken;

mod client;
mod clubs;
mod cups;
mod expectations;

/// Some keys are used twice at once, and the last is a guest.
const CLIENT_KEYS: [&str; 8] = ["a", "b", "c", "d", "e", "a", "b", ""];
/// How many times a hub is opened on the one database, played on, and ended.
const HUB_LIVES: u64 = 4;
const DISTURBANCES_PER_LIFE: usize = 24;

/// How a hub's life ends.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Shutdown {
    Crash,
    WithPlayersIn,
    AfterAllHaveLeft,
}

/// Does one thing at random that can befall an arcade: a disk fault, a wrong clock, a ban, a kick.
async fn disturb(rig: &TestHub, random: &mut Random) {
    let hub = &rig.hub;
    let key = format!("SHA256:{}", random.pick(&CLIENT_KEYS).unwrap());
    let admin = sign_in(hub, peer_with_key("admin"), SessionPurpose::Text)
        .await
        .unwrap();
    let staff = StaffUser::of(&admin).unwrap();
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
        // Either may be refused, if the key has no profile or no ban.
        4 => {
            let _ = staff.ban(&key, "a test".into(), Some(20), false).await;
        }
        5 => {
            let _ = staff.unban(&key).await;
        }
        6 => {
            let has_key = |session: &SessionHandle| session.peer.key() == Some(&key);
            hub.presence.dismiss(Dismissal::for_now(""), has_key).await;
        }
        _ => upkeep::sweep(hub).await.unwrap(),
    }
}

/// With everybody gone and every seat given up, the hub holds nothing of them.
async fn check_for_leaks(hub: &Hub, tasks: usize) {
    sleep(2 * hub.config().limits.rejoin_seconds.0).await;
    hub.flush().await;
    let census = census(hub);
    assert!(hub.runs.is_empty(), "{census:?}");
    assert!(hub.presence.all().is_empty(), "{census:?}");
    assert_eq!(census.tables, 0);
    assert_eq!(census.answer_bytes, 0);
    assert!(census.tasks <= tasks, "{census:?}");
}

async fn simulate(seed: u64) -> Expectations {
    let mut rig = TestHub::open("[limits]\nrejoin_seconds = 20").await;
    let mut random = Random::new(seed);
    let admins = vec![StaffKey {
        fingerprint: "SHA256:admin".into(),
    }];
    rig.hub
        .reconfigure(Config {
            admins,
            ..(*rig.hub.config()).clone()
        })
        .unwrap();
    let expectations = Arc::new(Mutex::new(Expectations::default()));
    for _ in 0..HUB_LIVES {
        let shutdown = play_until_shutdown(&rig, &mut random, &expectations).await;
        let old_hub = Arc::downgrade(&rig.hub);
        rig = rig.reopen().await;
        sleep(Duration::from_secs(5)).await;
        assert_eq!(old_hub.strong_count(), 0, "something outlives its hub");

        let mut so_far = std::mem::take(&mut *expectations.lock());
        so_far.restart(shutdown != Shutdown::Crash);
        let checking = rig.hub.store.read(move |db| {
            so_far.check(db)?;
            Ok(so_far)
        });
        let checked = checking.await.unwrap();
        *expectations.lock() = checked;
    }
    rig.crash().await;
    std::mem::take(&mut expectations.lock())
}

async fn play_until_shutdown(
    rig: &TestHub,
    random: &mut Random,
    expectations: &Arc<Mutex<Expectations>>,
) -> Shutdown {
    let hub = &rig.hub;
    let idle_tasks = census(hub).tasks;
    let all_leave = CancellationToken::new();
    let mut clients = JoinSet::new();
    for key in CLIENT_KEYS {
        let visiting = client::visit_forever(
            hub.clone(),
            key,
            Random::new(random.bits()),
            expectations.clone(),
        );
        clients.spawn(all_leave.clone().run_until_cancelled_owned(visiting));
    }
    for _ in 0..DISTURBANCES_PER_LIFE {
        sleep(Duration::from_millis(random.below(12_000) as u64)).await;
        disturb(rig, random).await;
    }

    let shutdown = match random.below(3) {
        0 => Shutdown::Crash,
        1 => Shutdown::WithPlayersIn,
        _ => Shutdown::AfterAllHaveLeft,
    };
    match shutdown {
        Shutdown::Crash => rig.crash().await,
        Shutdown::WithPlayersIn => hub.close(),
        Shutdown::AfterAllHaveLeft => {}
    }
    all_leave.cancel();
    clients.join_all().await;
    if shutdown == Shutdown::AfterAllHaveLeft {
        check_for_leaks(hub, idle_tasks).await;
    }
    if shutdown != Shutdown::Crash {
        hub.close();
        hub.stop(Duration::from_secs(1)).await.unwrap();
    }
    shutdown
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
    for what in [
        "result", "save", "resume", "round", "link", "club", "cup", "forget",
    ] {
        assert!(
            done.contains_key(what),
            "the simulation never came to a {what}"
        );
    }
}
