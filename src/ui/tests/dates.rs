//! Dates and times, as commands and screens show them.

use super::Tty;
use super::competition::answer;
use crate::config::{Config, StaffKey};
use crate::hub::rig::{TestHub, peer_with_key};
use crate::hub::sign_in::{SessionPurpose, sign_in};
use serde_json::Value;

/// The rig's noon of the first of March is one in the morning of the second here. Ada is an admin.
async fn in_auckland() -> TestHub {
    let rig = TestHub::open("timezone = 'Pacific/Auckland'").await;
    let mut config = Config::clone(&rig.hub.config());
    config.admins.push(StaffKey {
        fingerprint: "SHA256:ada".into(),
    });
    rig.hub.reconfigure(config).unwrap();
    rig.enrol("ada").await;
    rig.enrol("bob").await;
    rig
}

#[tokio::test(start_paused = true)]
async fn every_date_is_shown_in_the_arcades_zone_and_json_stays_in_utc() {
    let rig = in_auckland().await;
    let ada = Tty::open(&rig, "ada", "maze small").await;
    ada.win(&rig, "ada", 20).await;
    rig.hub.flush().await;

    for (command, date) in [
        ("keys", "2031-03-02"),
        ("achievements", "2031-03-02"),
        ("history", "2031-03-02 01:00 NZDT"),
        ("scores maze small", "2031-03-02"),
        ("admin players", "2031-03-02"),
        ("admin ban bob --for 1h", "2031-03-02 02:00 NZDT"),
        ("admin bans", "2031-03-02 02:00 NZDT"),
        ("admin audit", "2031-03-02 01:00 NZDT"),
        ("admin audit", "until 2031-03-02 02:00 NZDT: no reason"),
    ] {
        let text = answer(&rig, "ada", command).await;
        assert!(text.contains(date), "{command}: {text}");
        assert!(!text.contains("2031-03-01"), "{command}: {text}");
    }
    let json = answer(&rig, "ada", "history --json").await;
    assert!(json.contains("\"at\":\"2031-03-01T12:00:"), "{json}");

    let banned = sign_in(&rig.hub, peer_with_key("bob"), SessionPurpose::Screen).await;
    let notice = banned.err().unwrap().to_string();
    assert!(notice.contains("until 2031-03-02 02:00 NZDT:"), "{notice}");

    let profile = Tty::open(&rig, "ada", "").await;
    profile.press("u").await;
    let mut tabs_with_dates = 0;
    for _ in 0..4 {
        let screen = profile.press("\t").await;
        assert!(!screen.contains("2031-03-01"), "{screen}");
        if screen.contains("2031-03-02") {
            tabs_with_dates += 1;
        }
    }
    assert!(tabs_with_dates >= 2, "{}", profile.settle().await);
}

#[tokio::test(start_paused = true)]
async fn an_asciicasts_timestamp_is_the_start_of_the_run_however_long_it_was_paused() {
    let rig = in_auckland().await;
    let ada = Tty::open(&rig, "ada", "maze small").await;
    let started = rig.hub.now().at.0;
    ada.press(" ").await;
    ada.expect("p", "Paused").await;
    ada.quit().await;
    let rig = rig.reopen().await;
    rig.skip(3600).await;
    let ada = Tty::open(&rig, "ada", "maze small").await;
    ada.win(&rig, "ada", 90).await;
    rig.hub.flush().await;

    let history = answer(&rig, "ada", "history --json").await;
    let history: Value = serde_json::from_str(&history).unwrap();
    let cast = answer(&rig, "ada", &format!("replay {} --cast", history[0]["run"])).await;
    let header: Value = serde_json::from_str(cast.lines().next().unwrap()).unwrap();
    let timestamp = header["timestamp"].as_i64().unwrap();
    assert!(timestamp.abs_diff(started) <= 1, "{started}: {header}");
}
