//! Watching, and the feed.

use crate::harness::{Arcade, NO_TYPING_LIMIT, Window, column, json_lines, wait_until};
use russh::ChannelMsg;
use serde_json::json;

#[tokio::test]
async fn a_watcher_follows_the_player() {
    let arcade = Arcade::open(NO_TYPING_LIMIT).await;
    let ada = arcade.player("ada").await;
    let bob = arcade.player("bob").await;
    let cy = arcade.player("cy").await;

    bob.open_fails("watch ada", "is not playing").await;
    let playing = ada.start("maze").await;
    let watching = bob.open_in(Window::sized(100, 30), "watch ADA").await;
    playing.sees("1 watching").await;
    let who = cy.json("who").await;
    assert_eq!(who[0]["name"], "ada");
    assert_eq!(who[0]["game"], "maze");
    assert_eq!(who[0]["level"], "small");
    assert_eq!(who[0]["watchers"], 1);

    let (to_key, to_exit) = playing.maze_keys().await;
    playing.press(&to_key, "reach the exit").await;
    watching.sees("reach the exit").await;
    assert_eq!(watching.maze().await, playing.maze().await);
    playing.send("p").await;
    assert!(!watching.sees("ada has paused").await.contains("####"));
    playing.press(&format!(" {to_exit}"), "Rank ").await;
    watching.sees("Waiting for ada's next run").await;

    let _next = ada.start("sudoku").await;
    watching.sees("watching ada . sudoku").await;
    let other = cy.start("maze beginner").await;
    watching.press("n", "watching cy").await;
    cy.ok("set watchable off").await;
    watching.sees("cy no longer wants to be watched").await;
    other.stops_seeing("watching").await;
    bob.open_fails("watch cy", "does not want to be watched")
        .await;
}

#[tokio::test]
async fn the_lobby_shows_who_comes_and_what_they_do() {
    let arcade = Arcade::open("").await;
    let ada = arcade.player("ada").await;
    let bob = arcade.player("bob").await;

    let lobby = bob.open("").await;
    lobby.sees("1 online").await;
    let _playing = ada.start("maze").await;
    let screen = lobby.sees("watch maze").await;
    assert!(screen.contains("2 online  ada, bob"));
    // Ada's run is listed below the games.
    lobby.press("jjjjj\r", "watching ada").await;
}

#[tokio::test]
async fn the_feed_tells_a_run_from_start_to_record() {
    let arcade = Arcade::open(NO_TYPING_LIMIT).await;
    let ada = arcade.player("ada").await;

    let admin = arcade.admin().await;
    let reader = arcade.guest().connect().await;
    let mut feed = reader.exec("feed").await;
    wait_until("the reader is in", async || {
        // The reader is the only one here without a key.
        let keys = column(&admin.json("admin who").await, "key");
        keys.contains(&json!(null))
    })
    .await;

    ada.win_maze("maze").await;
    let mut lines = String::new();
    while !lines.contains("record") {
        if let ChannelMsg::Data { data } = feed.wait().await.unwrap() {
            lines += str::from_utf8(&data).unwrap();
        }
    }

    let events = json!(json_lines(&lines));
    assert_eq!(
        column(&events, "event")[..4],
        ["started", "milestone", "won", "record"]
    );
    let won = &events[2];
    let text = won["text"].as_str().unwrap();
    assert!(text.starts_with("ada finished maze small in 0"));
    assert_eq!(won["name"], "ada");
    assert_eq!(won["game"], "maze");
    assert_eq!(won["level"], "small");
    assert!(won["at"].as_str().unwrap().starts_with("2031-04-02T12:"));
}

#[tokio::test]
async fn a_reader_of_the_feed_who_stops_is_dropped() {
    let arcade = Arcade::open("[limits]\nstalled_seconds = 1").await;
    let reader = arcade.guest().with_small_window(256).connect().await;
    let _unread = reader.exec("feed").await;
    wait_until("the reader is dropped", async || {
        // Each start is one more line for the feed.
        arcade.guest().start("maze").await;
        arcade.counter("refusals_total{limit=\"stalled_seconds\"}") > 0
    })
    .await;
}

#[tokio::test]
async fn the_feed_catches_up_after_a_restart_and_ends_at_its_limit() {
    let arcade = Arcade::open(NO_TYPING_LIMIT).await;
    let ada = arcade.player("ada").await;

    for level in ["beginner", "small"] {
        ada.win_maze(&format!("maze {level}")).await;
    }
    let first = ada.json("history").await[1]["run"].clone();

    let _arcade = arcade.restart().await;
    let lines = ada.ok(&format!("feed --since {first} --limit 2")).await;
    let events = json!(json_lines(&lines));
    assert_eq!(column(&events, "event"), ["won", "record"]);
    assert_eq!(events[0]["level"], "small");
}

#[tokio::test]
async fn the_feed_since_0_has_the_runs_that_ended_before_the_first_one() {
    let arcade = Arcade::open(NO_TYPING_LIMIT).await;
    let ada = arcade.player("ada").await;
    let bob = arcade.player("bob").await;
    let first_run = ada.start("maze small").await;
    bob.win_maze("maze beginner").await;
    first_run.solve_maze().await;
    first_run.sees("Rank ").await;

    let lines = ada.ok("feed --since 0 --limit 1").await;
    assert_eq!(json_lines(&lines)[0]["name"], "bob");
}
