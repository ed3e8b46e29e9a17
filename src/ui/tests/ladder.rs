//! A ladder's rungs and a daily's twists, as a player meets them.

use super::{DEFAULT_WINDOW, Tty};
use crate::calendar::DAY;
use crate::game::{DAILY, Ending, Game, InputLog, Outcome, RecordedRun, RunSummary};
use crate::games::dungeon::Dungeon;
use crate::hub::rig::TestHub;
use crate::hub::{records, rounds};
use crate::store::{Record, Recording};
use crate::text::{rungs_lines, twists_text};
use std::time::Duration;

async fn put_win(rig: &TestHub, key: &str, hero: &'static str, rung: u8, score: i64) {
    let mut summary = RunSummary {
        score: Some(score),
        heroes: vec![hero],
        ..RunSummary::default()
    };
    summary.variant.rung = rung;
    put_recorded_win(rig, key, "ladder", summary).await;
}

async fn put_recorded_win(rig: &TestHub, key: &str, level: &str, summary: RunSummary) {
    let recording = Recording {
        run: RecordedRun {
            opening: String::new(),
            log: InputLog::default(),
        },
        length: 0,
        ending: Ending::of(Outcome::Won, &summary),
    };
    rig.put_win_with(&[key], Dungeon.spec(), level, summary, Some(recording))
        .await;
}

async fn with_climbers() -> TestHub {
    let rig = TestHub::open("").await;
    rig.enrol("ada").await;
    rig.enrol("bob").await;
    put_win(&rig, "ada", "knight", 1, 900).await;
    put_win(&rig, "ada", "witch", 2, 500).await;
    put_win(&rig, "bob", "witch", 1, 7000).await;
    rig
}

async fn refusal(rig: &TestHub, key: &str, command: &str) -> String {
    let opening = Tty::try_open(DEFAULT_WINDOW, rig, key, command).await;
    opening.err().expect(command).to_string()
}

/// Starts the run that waits, and gives it up.
async fn start_and_give_up(rig: &TestHub, key: &str, tty: &Tty) -> Record {
    tty.press(" ").await;
    tokio::time::sleep(Duration::from_secs(1)).await;
    rig.seat_of(key)
        .run
        .view(|state| assert!(state.run.clock() > 0));
    tty.expect("p", "Paused").await;
    tty.press("n").await;
    tty.press("y").await;
    rig.hub.flush().await;
    let profile = records::private_profile(&*rig.sign_in(key).await).await;
    profile.unwrap().recent.remove(0)
}

#[tokio::test(start_paused = true)]
async fn a_win_opens_the_next_rung_and_any_below_can_be_chosen() {
    let rig = with_climbers().await;
    let tty = Tty::open(&rig, "ada", "dungeon ladder").await;
    tty.expect("", "Rung 3 of 12").await;
    tty.expect("k", "Rung 3 of 12").await;
    tty.expect("j", "Rung 2 of 12").await;
    tty.expect("l", "Rung 2 of 12").await;
    let record = start_and_give_up(&rig, "ada", &tty).await;
    assert_eq!(record.variant.rung, 2);
    assert_eq!(record.figure().rung_won(), None);
    tty.expect("", "Rung 2 of 12").await;
    tty.quit().await;

    let guest = Tty::open(&rig, "", "dungeon ladder").await;
    let card = guest.expect("k", "Rung 1 of 12").await;
    assert!(!card.contains("j/k"), "{card}");
}

#[tokio::test(start_paused = true)]
async fn a_rung_that_cannot_be_played_says_why() {
    let rig = with_climbers().await;
    for (command, said) in [
        ("dungeon ladder --rung 4", "a win on rung 3 opens the next"),
        ("dungeon --rung 4 --seed 1", "not open to you yet"),
        ("dungeon --rung 0", "it has 1 to 12"),
        ("dungeon ladder --rung 13", "it has 1 to 12"),
        ("dungeon easy --rung 1", "easy has no rungs"),
        ("host dungeon ladder", "is for one player"),
    ] {
        let error = refusal(&rig, "ada", command).await;
        assert!(error.contains(said), "{command}: {error}");
    }
}

#[tokio::test(start_paused = true)]
async fn a_saved_run_keeps_its_rung_over_a_restart() {
    let rig = with_climbers().await;
    let tty = Tty::open(&rig, "ada", "dungeon --rung 2").await;
    tty.press(" ").await;
    tty.quit().await;
    rig.hub.flush().await;
    rig.crash().await;

    let rig = rig.reopen().await;
    let tty = Tty::open(&rig, "ada", "dungeon ladder").await;
    tty.expect("", "ladder · rung 2").await;
}

#[tokio::test(start_paused = true)]
async fn the_board_goes_by_rung_and_the_profile_has_each_heros_best() {
    let rig = with_climbers().await;
    let tty = Tty::open(&rig, "ada", "dungeon ladder").await;
    let board = tty.expect("s", "RUNG").await;
    let rows: Vec<Vec<&str>> = board
        .lines()
        .map(|row| row.split_whitespace().collect())
        .collect();
    for entry in [["1", "ada", "2", "500*"], ["2", "bob", "1", "7000*"]] {
        let is_listed = rows
            .iter()
            .any(|row| row.windows(4).any(|cells| cells == entry));
        assert!(is_listed, "{board}");
    }

    let card = records::public_profile(&*rig.sign_in("ada").await, None).await;
    assert_eq!(
        rungs_lines(&card.unwrap().rungs),
        ["dungeon ladder: witch 2, knight 1"]
    );
}

#[tokio::test(start_paused = true)]
async fn a_challenge_keeps_a_rung_that_is_closed_to_the_challenger() {
    let rig = with_climbers().await;
    rig.enrol("cy").await;
    let tty = Tty::open(&rig, "cy", "challenge 2").await;
    tty.expect("j", "Rung 2 of 12").await;
    let dealt = rig
        .seat_of("cy")
        .run
        .view(|state| state.run.summary(0).variant);
    assert_eq!(dealt.rung, 2);
    tty.expect("n", "Rung 1 of 12").await;
}

#[tokio::test(start_paused = true)]
async fn a_daily_is_dealt_with_the_twists_that_the_lobby_names() {
    let rig = with_climbers().await;
    let twists = rounds::daily_twists(&rig.hub, &Dungeon, rig.hub.now().today);
    let ids: Vec<_> = twists.iter().map(|twist| twist.id).collect();
    assert_eq!(ids.len(), 2);

    let lobby = Tty::open(&rig, "ada", "").await;
    lobby.press("G").await;
    lobby.expect("kkkk", &twists_text(&twists)).await;
    lobby.quit().await;

    let tty = Tty::open(&rig, "ada", "daily dungeon").await;
    for twist in &twists {
        let card = tty.settle().await;
        assert_eq!(card.matches(twist.name).count(), 1, "{card}");
    }
    let dealt = rig
        .seat_of("ada")
        .run
        .view(|state| state.run.summary(0).variant);
    assert_eq!(dealt.twists, ids);
    let record = start_and_give_up(&rig, "ada", &tty).await;
    assert_eq!(record.variant, dealt);
    tty.quit().await;

    let summary = RunSummary {
        variant: dealt.clone(),
        ..RunSummary::default()
    };
    put_recorded_win(&rig, "bob", DAILY, summary).await;
    rig.skip(2 * DAY).await;
    let won = records::private_profile(&*rig.sign_in("bob").await).await;
    let command = format!("challenge {}", won.unwrap().recent[0].run);
    let _challenge = Tty::open(&rig, "bob", &command).await;
    let kept = rig
        .seat_of("bob")
        .run
        .view(|state| state.run.summary(0).variant);
    assert_eq!(kept, dealt);
}
