//! Watching, and the feed.

use crate::harness::{ANY_SPEED, Arcade, Player, Window, column, until};
use russh::ChannelMsg;
use serde_json::{Value, json};

#[tokio::test]
async fn a_watcher_follows_the_player() {
    let arcade = Arcade::open(ANY_SPEED).await;
    let ada = arcade.player("ada").await;
    let bob = arcade.player("bob").await;
    let cy = arcade.player("cy").await;
    bob.open("watch ada")
        .await
        .sent_away("is not playing")
        .await;
    let playing = ada.start("maze").await;
    let watching = bob
        .open_in(
            Window {
                size: (100, 30),
                ..Window::default()
            },
            "watch ADA",
        )
        .await;
    playing.sees("1 watching").await;
    let who = cy.json("who").await;
    assert_eq!(
        [
            &who[0]["name"],
            &who[0]["game"],
            &who[0]["level"],
            &who[0]["watchers"]
        ],
        [&json!("ada"), &json!("maze"), &json!("small"), &json!(1)]
    );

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
    other.loses_sight_of("watching").await;
    bob.open("watch cy")
        .await
        .sent_away("does not want to be watched")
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
    assert!(
        lobby
            .sees("watch maze")
            .await
            .contains("2 online  ada, bob")
    );
    lobby.press("jjjjj\r", "watching ada").await;
}

#[tokio::test]
async fn the_feed_tells_a_run_from_start_to_record() {
    let arcade = Arcade::open(ANY_SPEED).await;
    let ada = arcade.player("ada").await;
    let reader = arcade.guest().connect().await;
    let mut feed = reader.exec("feed").await;
    until("the reader is in", async || {
        (arcade
            .server
            .hub
            .presence
            .all(|visitor| visitor.caller.key().is_none())
            .len()
            == 1)
            .then_some(())
    })
    .await;
    ada.win_maze("maze").await;
    let mut lines = String::new();
    while !lines.contains("record") {
        if let ChannelMsg::Data { data } = feed.wait().await.unwrap() {
            lines += str::from_utf8(&data).unwrap();
        }
    }
    let events: Value = lines
        .lines()
        .map(|line| serde_json::from_str::<Value>(line).unwrap())
        .collect();
    assert_eq!(
        column(&events, "event")[..4],
        ["started", "milestone", "won", "record"]
    );
    assert!(
        events[2]["text"]
            .as_str()
            .unwrap()
            .starts_with("ada won maze small in 0")
    );
    assert_eq!(
        [&events[2]["name"], &events[2]["game"], &events[2]["level"]],
        ["ada", "maze", "small"]
    );
    assert!(
        events[2]["at"]
            .as_str()
            .unwrap()
            .starts_with("2031-04-02T12:")
    );
}

#[tokio::test]
async fn a_reader_of_the_feed_who_stops_is_dropped() {
    let arcade = Arcade::open("[limits]\nstalled_seconds = 1").await;
    let config = russh::client::Config {
        window_size: 256,
        channel_buffer_size: 1,
        ..Default::default()
    };
    let reader = Player {
        config: config.into(),
        ..arcade.guest()
    }
    .connect()
    .await;
    let _unread = reader.exec("feed").await;
    let dropped = async || {
        arcade.guest().start("maze").await;
        arcade
            .metrics()
            .contains("limit=\"stalled_seconds\"")
            .then_some(())
    };
    until("the reader is dropped", dropped).await;
}

#[tokio::test]
async fn the_feed_catches_up_after_a_restart_and_ends_at_its_limit() {
    let arcade = Arcade::open(ANY_SPEED).await;
    let ada = arcade.player("ada").await;
    for level in ["beginner", "small"] {
        ada.win_maze(&format!("maze {level}")).await;
    }
    let first = ada.json("history").await[1]["run"].clone();
    let _arcade = arcade.restart().await;
    let lines = ada.ok(&format!("feed --since {first} --limit 2")).await;
    let events: Value = lines
        .lines()
        .map(|line| serde_json::from_str::<Value>(line).unwrap())
        .collect();
    assert_eq!(
        (column(&events, "event"), &events[0]["level"]),
        (vec![json!("won"), json!("record")], &json!("small"))
    );
}
