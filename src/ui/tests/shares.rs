//! Screens that are held to their client's share.

use super::{TestHub, Tty};
use crate::hub::census::prometheus;
use crate::hub::rig::peer_with_key;
use crate::hub::sign_in::{SessionPurpose, sign_in};
use crate::share::{Resource, Share};
use crate::term::DEFAULT_WINDOW;
use crate::ui::Incoming;
use ratatui::layout::Size;
use std::sync::Arc;
use std::time::Duration;
use tokio::time::sleep;

const LARGEST: Size = Size::new(300, 100);
const SECOND: Duration = Duration::from_secs(1);
const WRITES: &str = "store_latency_seconds_count";

/// A screen of Ada's, from an address that is not exempt.
async fn open_from_afar(rig: &TestHub, size: Size, command: &str) -> anyhow::Result<Tty> {
    let mut peer = peer_with_key("ada");
    peer.share = share_from_afar(rig);
    let user = sign_in(&rig.hub, peer, SessionPurpose::Screen).await?;
    Tty::try_open_as(user, size, command).await
}

fn share_from_afar(rig: &TestHub) -> Arc<Share> {
    let peer = crate::hub::Peer::at([192, 0, 2, 1].into());
    rig.hub.share_for(&peer)
}

/// Uses the share up, until it is `debt` in debt.
fn run_up(rig: &TestHub, resource: Resource, step: usize, debt: Duration) {
    let share = share_from_afar(rig);
    let now = rig.hub.clock.instant();
    while share.debt(&[resource], now) < debt {
        share.charge(resource, step, now);
    }
}

fn counter(rig: &TestHub, name: &str) -> usize {
    let prefix = format!("ssh_arcade_{name} ");
    let metrics = prometheus(&rig.hub).unwrap();
    let value = metrics.lines().find_map(|line| line.strip_prefix(&prefix));
    value.unwrap().parse().unwrap()
}

/// Sends the keys to every screen, that many times and that far apart.
async fn hold(screens: &[Tty], keys: &str, times: usize, apart: Duration) {
    for _ in 0..times {
        for screen in screens {
            let _ = screen.keyboard.try_send(Incoming::Bytes(keys.into()));
        }
        sleep(apart).await;
    }
}

async fn with_ada() -> TestHub {
    let rig = TestHub::open("").await;
    rig.enrol("ada").await;
    rig
}

#[tokio::test(start_paused = true)]
async fn keys_past_the_share_wait_and_are_not_lost_and_other_clients_go_on() {
    let rig = with_ada().await;
    let greedy = open_from_afar(&rig, DEFAULT_WINDOW, "").await.unwrap();
    let other = Tty::open(&rig, "ada", "").await;
    let lobby = greedy.settle().await;

    run_up(&rig, Resource::WorkerTime, 10_000, SECOND);
    assert_eq!(greedy.press("?").await, lobby);
    let help = other.press("?").await;
    assert_ne!(help, lobby);
    sleep(SECOND).await;
    assert_eq!(greedy.settle().await, help);
}

#[tokio::test(start_paused = true)]
async fn holding_ctrl_l_in_many_large_lobbies_gets_one_share_of_bytes() {
    let rig = with_ada().await;
    let mut lobbies = Vec::new();
    for _ in 0..20 {
        lobbies.push(open_from_afar(&rig, LARGEST, "").await.unwrap());
    }
    run_up(&rig, Resource::BytesOut, 1000, Duration::from_millis(1));

    let before = counter(&rig, "frame_bytes_total");
    hold(&lobbies, "\x0c", 10, SECOND / 40).await;
    let sent = counter(&rig, "frame_bytes_total") - before;
    // A quarter of a second has passed, and the last frame is sent on credit.
    assert!((900 << 10..1100 << 10).contains(&sent), "{sent}");
}

#[tokio::test(start_paused = true)]
async fn screens_past_the_share_of_memory_are_refused_and_do_not_grow() {
    let rig = with_ada().await;
    let small = open_from_afar(&rig, DEFAULT_WINDOW, "").await.unwrap();
    let all_but_a_little = share_from_afar(&rig).hold(35 << 20).unwrap();
    let _large = open_from_afar(&rig, LARGEST, "").await.unwrap();
    let refusal = open_from_afar(&rig, LARGEST, "").await.err().unwrap();
    assert!(refusal.to_string().contains("Too much is open"));

    let lines_used = |screen: String| screen.trim_end().lines().count();
    assert!(lines_used(small.resize(LARGEST).await) <= 24);
    drop(all_but_a_little);
    assert!(lines_used(small.resize(LARGEST).await) > 24);
}

#[tokio::test(start_paused = true)]
async fn holding_a_key_on_the_settings_screen_writes_little_and_keeps_the_last_value() {
    let rig = with_ada().await;
    let screens = [Tty::open(&rig, "ada", "").await];
    screens[0].expect("o", "tokyo-night").await;
    let before = counter(&rig, WRITES);
    hold(&screens, "lh", 50, SECOND / 50).await;
    let settings_before = rig.sessions()[0].profile().settings.clone();
    screens[0].press("l").await;
    let settings = rig.sessions()[0].profile().settings.clone();
    assert_ne!(settings, settings_before);

    sleep(2 * SECOND).await;
    assert!(counter(&rig, WRITES) - before <= 12);
    rig.crash().await;
    let rig = rig.reopen().await;
    assert_eq!(
        rig.sign_in("ada").await.session.profile().settings,
        settings
    );
}

#[tokio::test(start_paused = true)]
async fn holding_the_pause_key_gets_one_share_of_writes_and_the_run_is_saved() {
    let rig = with_ada().await;
    let sudoku = open_from_afar(&rig, DEFAULT_WINDOW, "sudoku").await;
    let screens = [sudoku.unwrap()];
    screens[0].press(" ").await;
    run_up(&rig, Resource::Writes, 1, Duration::from_millis(1));

    let before = counter(&rig, WRITES);
    hold(&screens, "p", 200, SECOND / 100).await;
    let writes = counter(&rig, WRITES) - before;
    assert!((10..=42).contains(&writes), "{writes} in two seconds");
    let [screen] = screens;
    assert!(screen.quit().await.contains("saved"));
}
