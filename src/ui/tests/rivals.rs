//! Challenges, news, invitations and what pauses cost, as players meet them.

use super::Tty;
use crate::calendar::DAY;
use crate::game::Mode;
use crate::hub::records;
use crate::hub::rig::Rig;
use crate::term::USUAL;
use std::time::Duration;
use tokio::time::sleep;

async fn with_players() -> Rig {
    let rig = Rig::open("").await;
    for name in ["ada", "bob"] {
        rig.enrol(name).await;
    }
    rig
}

async fn win(rig: &Rig, key: &str, command: &str, seconds: u64) -> String {
    let tty = Tty::open(rig, key, command).await;
    let result = tty.win(rig, key, seconds).await;
    tty.quit().await;
    result
}

#[tokio::test(start_paused = true)]
async fn a_run_is_shared_taken_on_and_answered() {
    let rig = with_players().await;
    let ada = Tty::open(&rig, "ada", "maze small").await;
    ada.win(&rig, "ada", 40).await;
    ada.expect("c", "ssh -t -p 2222 localhost challenge 1").await;
    assert!(ada.quit().await.contains("within 30 days"));

    let bob = Tty::open(&rig, "bob", "challenge 1").await;
    bob.expect("", "You take on ada's run, which came to 00:40.00").await;
    assert!(bob.win(&rig, "bob", 37).await.contains("You beat ada's 00:40.00 by 3.00 s."));
    bob.quit().await;
    let record = records::private(&*rig.sign_in("bob").await).await.unwrap().recent.remove(0);
    assert_eq!(
        (record.mode, record.against.unwrap().0, record.unranked.is_some()),
        (Mode::Challenge, 1, true)
    );

    let ada = Tty::open(&rig, "ada", "").await;
    ada.expect("", "bob took on your maze small and won by 3.00 s").await;
    ada.expect("\r", "You take on bob's run").await;
}

#[tokio::test(start_paused = true)]
async fn whoever_is_passed_hears_of_it_and_has_every_answer_on_one_key() {
    let rig = with_players().await;
    win(&rig, "ada", "maze small", 40).await;
    assert!(win(&rig, "bob", "maze small", 45).await.contains("Next is ada, 5.00 s ahead."));
    assert!(win(&rig, "bob", "maze small", 38).await.contains("You passed ada."));
    let ada = Tty::open(&rig, "ada", "").await;
    ada.expect("", "bob passed you in maze small by 2.00 s").await;
    ada.expect("u", "You against them: boards 0–1").await;
    ada.expect("qa", "You take on bob's run").await;
    ada.expect("q\r", "your best: 00:40.00").await;
    ada.expect("s", "bob").await;
    ada.expect("g\r?", "back 30 s").await;
    ada.expect("qa", "You take on bob's run").await;
}

#[tokio::test(start_paused = true)]
async fn a_daily_cannot_be_taken_on_before_ones_own_attempt() {
    let rig = with_players().await;
    win(&rig, "ada", "daily maze", 60).await;
    let refusal = Tty::try_open(USUAL, &rig, "bob", "challenge 1").await.err().unwrap();
    assert!(refusal.to_string().contains("finish it yourself first"));
    rig.skip(DAY).await;
    Tty::open(&rig, "bob", "challenge 1").await.expect("", "You take on ada's run").await;
}

#[tokio::test(start_paused = true)]
async fn an_invitation_waits_for_a_timed_run_and_a_table_changes_its_game() {
    let rig = with_players().await;
    let (ada, bob) =
        (Tty::open(&rig, "ada", "host maze --private").await, Tty::open(&rig, "bob", "sudoku").await);
    bob.press(" ").await;
    ada.expect("i\r", "bob is invited").await;
    assert!(!bob.settle().await.contains("invites"));
    bob.expect("p", "ada invites you to maze small").await;
    bob.expect("q", "invites you").await;
    bob.click("ada    ").await;
    bob.expect("\r", "2 of 8").await;
    ada.press("gl").await;
    bob.expect("", "Sudoku race · hard").await;
    ada.press("x\r").await;
    bob.expect("", "no longer at that table").await;
}

#[tokio::test(start_paused = true)]
async fn a_chosen_pause_is_charged_and_one_of_the_servers_is_not() {
    let rig = with_players().await;
    let ada = Tty::open(&rig, "ada", "maze small").await;
    ada.expect(" p", "pauses add to your time").await;
    sleep(Duration::from_millis(9800)).await;
    assert!(ada.win(&rig, "ada", 30).await.contains("Ranks as 00:40.00"));

    let bob = Tty::open(&rig, "bob", "daily maze").await;
    bob.press(" ").await;
    rig.hub.close();
    assert!(bob.session.await.unwrap().contains("Your run is saved"));
    rig.hub.stop(Duration::from_secs(1)).await.unwrap();
    rig.hub.clock.skip(67);
    let rig = rig.reopen().await;
    let result = win(&rig, "bob", "daily maze", 60).await;
    assert!(
        result.contains("Rank 1st") && !result.contains("Pauses") && !result.contains("Marked"),
        "{result}"
    );
}

#[tokio::test(start_paused = true)]
async fn a_cleared_rooms_clock_keeps_time() {
    let rig = with_players().await;
    let ada = Tty::open(&rig, "ada", "dungeon classic").await;
    ada.press(" ").await;
    sleep(Duration::from_secs(15)).await;
    ada.expect("p", "at 00:15").await;
}

#[tokio::test(start_paused = true)]
async fn last_words_promise_only_what_is_stored() {
    let rig = with_players().await;
    let ada = Tty::open(&rig, "ada", "sudoku").await;
    rig.set_fault(true);
    ada.press(" ").await;
    let words = ada.quit().await;
    assert!(words.starts_with("Your run is not stored") && !words.contains("is saved"), "{words}");
    rig.set_fault(false);
    let ada = Tty::open(&rig, "ada", "sudoku").await;
    ada.expect("", "Paused").await;
    assert!(ada.quit().await.starts_with("Your run is saved"));
}

#[tokio::test(start_paused = true)]
async fn a_screen_that_waits_for_the_hub_says_so_and_hears_ctrl_c() {
    let rig = with_players().await;
    let ada = Tty::open(&rig, "ada", "").await;
    // Both threads that deal are taken for good.
    let [first, second] =
        [(); 2].map(|()| rig.hub.workers.deals.wait(std::future::pending::<anyhow::Result<()>>()));
    let waiting = async {
        ada.press("j\r").await;
        ada.expect("", "Working. Ctrl-C leaves.").await;
        ada.quit().await
    };
    tokio::select! {
        biased;
        _ = async { tokio::join!(first, second) } => unreachable!(),
        words = waiting => assert_eq!(words, ""),
    }
}
