//! A run has one figure, which is the same wherever it is shown.

use super::Tty;
use crate::hub::rig::TestHub;
use std::time::Duration;
use tokio::time::sleep;

async fn with_players() -> TestHub {
    let rig = TestHub::open("").await;
    rig.enrol("ada").await;
    rig.enrol("bob").await;
    rig
}

#[tokio::test(start_paused = true)]
async fn time_in_the_help_or_a_pause_runs_on_for_the_player_and_a_watcher() {
    let puzzles = [
        ("maze small", "?", "q"),
        ("maze medium", "?", "q"),
        ("sudoku easy", "?", "q"),
        ("golf words", "p", ""),
    ];
    for (command, away, back) in puzzles {
        let rig = with_players().await;
        let ada = Tty::open(&rig, "ada", command).await;
        ada.press(&format!(" {away}")).await;
        sleep(Duration::from_millis(13_900)).await;
        ada.expect(back, "Your time is 00:14").await;
        sleep(Duration::from_secs(100)).await;
        ada.expect("", "Your time is 01:00").await;
        ada.expect(" ", "01:00").await;
        let bob = Tty::open(&rig, "bob", "watch ada").await;
        bob.expect("", "01:00").await;
    }
}

#[tokio::test(start_paused = true)]
async fn a_daily_left_at_breakfast_costs_a_minute_on_the_result_the_replay_and_the_line_to_share() {
    let rig = with_players().await;
    let ada = Tty::open(&rig, "ada", "daily maze").await;
    ada.press(" ").await;
    ada.quit().await;
    rig.skip(3 * 3600).await;

    let ada = Tty::open(&rig, "ada", "daily maze").await;
    let result = ada.win(&rig, "ada", 70).await;
    assert!(
        result.contains("Time 02:10.00") && result.contains("Marked"),
        "{result}"
    );
    let scrollback = ada.quit().await;
    assert!(scrollback.contains("02:10.00, "), "{scrollback}");
    let replay = Tty::open(&rig, "ada", "replay 1").await;
    replay.expect("G", "time 02:10").await;
}

#[tokio::test(start_paused = true)]
async fn a_stray_paste_is_ignored_with_a_word_and_the_daily_ranks() {
    const PASTE: &str = "\x1b[200~jjll q\x1b[201~";
    let rig = with_players().await;
    let ada = Tty::open(&rig, "ada", "daily maze").await;
    ada.expect(PASTE, "The paste was ignored").await;
    ada.press(" ").await;
    ada.expect(PASTE, "The paste was ignored").await;
    let result = ada.win(&rig, "ada", 70).await;
    assert!(
        result.contains("Escaped on par") && result.contains("Rank 1st"),
        "{result}"
    );
}

#[tokio::test(start_paused = true)]
async fn the_lobbys_medal_follows_a_win_in_another_window_and_its_hiding() {
    let rig = with_players().await;
    let lobby = Tty::open(&rig, "ada", "maze small").await;
    lobby.expect("q", "○ bronze at 02:10").await;

    let maze = Tty::open(&rig, "ada", "maze small").await;
    maze.win(&rig, "ada", 60).await;
    lobby.expect("", "● silver").await;

    let (_admin, staff) = rig.appoint_admin().await;
    let run = rig.seat_of("ada").run.id;
    let until_refresh = Duration::from_secs(5);
    // A lobby follows the arcade only while its player is at it.
    lobby.press("jk").await;
    staff.set_run_hidden("hide", run, true).await.unwrap();
    sleep(until_refresh).await;
    lobby.expect("", "○ bronze at 02:10").await;
    staff.set_runs_hidden("unhide", "ada", false).await.unwrap();
    sleep(until_refresh).await;
    lobby.expect("", "● silver").await;
}
