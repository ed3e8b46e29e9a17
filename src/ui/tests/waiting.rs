//! Waiting and looking: alerts, the window's title, idleness and the message of the day.

use super::Tty;
use crate::hub::account;
use crate::hub::rig::{TestHub, best_keys, type_keys};
use crate::settings::SettingValue;
use crate::term::{DEFAULT_WINDOW, MIN_WINDOW};
use ratatui::layout::Size;
use std::time::Duration;
use tokio::time::sleep;

const WARNING: &str = "Press a key within 1m";
const FIVE_IDLE_MINUTES: &str = "[limits]\nidle_minutes = 5";
const TITLE_PUT_BACK: &str = "\x1b]2;\x1b\\\x1b[23;2t";

async fn with_players(config: &str) -> TestHub {
    let rig = TestHub::open(&format!("name = 'Attic'\n{config}")).await;
    rig.enrol("ada").await;
    rig.enrol("bob").await;
    rig
}

async fn wait(seconds: u64) {
    sleep(Duration::from_secs(seconds)).await;
}

impl Tty {
    /// The texts of the control strings that have started with `head`.
    fn strings(&self, head: &str) -> Vec<String> {
        let raw = self.raw.lock();
        let texts = raw.split(head).skip(1);
        texts
            .map(|rest| rest.split_once("\x1b\\").unwrap().0.into())
            .collect()
    }

    /// Each must have come with a bell.
    fn alerts(&self) -> Vec<String> {
        let alerts = self.strings("\x1b]9;Arcade: ");
        assert_eq!(self.raw.lock().matches('\x07').count(), alerts.len());
        alerts
    }
}

/// Ada hosts a table and invites Bob, who is in the lobby and joins from another terminal.
async fn gather(rig: &TestHub) -> [Tty; 3] {
    let lobby = Tty::open(rig, "bob", "").await;
    let ada = Tty::open(rig, "ada", "host maze small").await;
    ada.press("i\r").await;
    let code = &rig.hub.all_tables()[0].code;
    let bob = Tty::open(rig, "bob", &format!("join {code}")).await;
    [ada, lobby, bob]
}

#[tokio::test(start_paused = true)]
async fn an_invitation_a_join_and_a_start_each_ring_once() {
    let rig = with_players("").await;
    let [ada, lobby, bob] = gather(&rig).await;
    assert_eq!(
        lobby.alerts(),
        ["ada invites you to maze small. The table is in the lobby."]
    );
    assert_eq!(ada.alerts(), ["bob has joined the table."]);
    assert!(bob.alerts().is_empty());

    bob.expect("?", "Goal").await;
    ada.press("\r").await;
    wait(10).await;
    let start = "Your table is starting maze small.";
    assert_eq!(ada.alerts()[1..], [start]);
    assert_eq!(bob.alerts(), [start]);
}

#[tokio::test(start_paused = true)]
async fn the_title_says_where_the_player_is_and_is_put_back() {
    let rig = with_players("").await;
    let ada = Tty::open(&rig, "ada", "host maze").await;
    for keys in ["?", "q", "q", "j", "o"] {
        ada.press(keys).await;
    }
    assert_eq!(
        ada.strings("\x1b]2;"),
        ["Table: maze - Attic", "Lobby - Attic", "Settings - Attic"]
    );
    let raw = ada.raw.clone();
    ada.quit().await;
    let raw = raw.lock();
    assert_eq!(raw.matches("\x1b[22;2t").count(), 1);
    assert_eq!(raw.matches(TITLE_PUT_BACK).count(), 1);
}

#[tokio::test(start_paused = true)]
async fn with_alerts_off_there_is_no_bell_notification_or_title() {
    let rig = with_players("").await;
    let earlier = Tty::open(&rig, "ada", "").await;
    let settings = earlier.expect("ojl", "alerts").await;
    assert!(settings.contains("golf keys"), "{settings}");
    let off = SettingValue::new(&[], "alerts", "off").unwrap();
    account::set(&*rig.sign_in("ada").await, off).await.unwrap();
    earlier.settle().await;
    assert!(earlier.raw.lock().contains(TITLE_PUT_BACK));

    let [ada, _lobby, _bob] = gather(&rig).await;
    ada.expect("\r", "Get ready").await;
    let raw = ada.raw.clone();
    ada.quit().await;
    for sequence in ["\x07", "\x1b]", ";2t"] {
        assert!(!raw.lock().contains(sequence), "{sequence:?}");
    }
}

#[tokio::test(start_paused = true)]
async fn anybody_is_warned_a_minute_before_and_a_key_keeps_them() {
    for command in ["", "host maze", "sudoku"] {
        let rig = with_players(FIVE_IDLE_MINUTES).await;
        let ada = Tty::open(&rig, "ada", command).await;
        wait(238).await;
        assert!(!ada.settle().await.contains(WARNING));
        wait(2).await;
        ada.expect("", WARNING).await;
        assert_eq!(ada.alerts().len(), 1);
        assert!(!ada.press("j").await.contains(WARNING));

        wait(298).await;
        ada.expect("", WARNING).await;
        assert!(!ada.session.is_finished());
        wait(2).await;
        assert!(ada.quit().await.contains("after 5m idle"));
    }
}

#[tokio::test(start_paused = true)]
async fn a_watcher_is_not_idle_until_the_run_stops() {
    let rig = with_players(FIVE_IDLE_MINUTES).await;
    let ada = Tty::open(&rig, "ada", "sudoku").await;
    ada.press(" ").await;
    let bob = Tty::open(&rig, "bob", "watch ada").await;
    for _ in 0..3 {
        wait(200).await;
        ada.press("j").await;
    }
    bob.expect("", "watching ada").await;
    assert!(bob.alerts().is_empty());

    ada.expect("p", "Paused").await;
    wait(301).await;
    assert!(bob.quit().await.contains("idle"));
}

#[tokio::test(start_paused = true)]
async fn neither_a_finished_racer_nor_the_viewer_of_a_replay_is_idle() {
    let rig = with_players("[limits]\nidle_minutes = 0.5").await;
    let [ada, _lobby, bob] = gather(&rig).await;
    ada.press("\r").await;
    wait(5).await;
    let seat = rig.seat_of("ada");
    type_keys(&seat, best_keys(&seat).unwrap()).await;
    for _ in 0..4 {
        bob.press("x").await;
        wait(10).await;
    }
    assert!(!ada.session.is_finished());

    let rig = with_players("[limits]\nidle_minutes = 0.5").await;
    let ada = Tty::open(&rig, "ada", "maze small").await;
    ada.win(&rig, "ada", 25).await;
    ada.quit().await;
    let bob = Tty::open(&rig, "bob", "replay 1").await;
    wait(45).await;
    assert!(!bob.session.is_finished());
    wait(15).await;
    assert!(bob.quit().await.contains("idle"));
}

#[tokio::test(start_paused = true)]
async fn all_of_the_longest_message_can_be_read() {
    let words: Vec<_> = (100..140).map(|number| format!("w{number}")).collect();
    let rig = with_players(&format!("motd = '{}'", words.join(" "))).await;
    let shows_all = |screen: &str| words.iter().all(|word| screen.contains(word));
    for size in [MIN_WINDOW, DEFAULT_WINDOW, Size::new(132, 44)] {
        let ada = Tty::open_in(size, &rig, "ada", "").await;
        let lobby = ada.expect("", "Sudoku").await;
        assert!(shows_all(&lobby), "{lobby}");
        ada.quit().await;
    }

    // News takes rows from the message.
    for (name, seconds) in [("ada", 40), ("bob", 30)] {
        let tty = Tty::open(&rig, name, "maze small").await;
        tty.win(&rig, name, seconds).await;
        tty.quit().await;
    }
    let ada = Tty::open(&rig, "ada", "").await;
    let lobby = ada.expect("", "bob passed you").await;
    assert!(shows_all(&lobby), "{lobby}");
    let lobby = ada.resize(MIN_WINDOW).await;
    assert!(lobby.contains("… n for more"), "{lobby}");
    let news = ada.press("n").await;
    assert!(shows_all(&news), "{news}");
    ada.quit().await;
}
