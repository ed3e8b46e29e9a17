//! Long answers, and other things that a client can make the server hold or write.

use crate::harness::{Arcade, NO_TYPING_LIMIT, Player, column, wait_until};
use russh::client::Msg;
use russh::{Channel, ChannelMsg};

/// An arcade in which Ada has 3,000 results. `limits` are lines for that table of the config.
async fn with_a_long_history(limits: &str) -> (Arcade, Player) {
    let arcade = Arcade::open(&format!("{NO_TYPING_LIMIT}{limits}")).await;
    let ada = arcade.player("ada").await;

    ada.win_maze("maze").await.quit().await;
    let copy_result = "WITH RECURSIVE n(i) AS (SELECT 2 UNION ALL SELECT i + 1 FROM n WHERE i < 3000)
        INSERT INTO results (run, seat, seats, player, game, level, mode, seed, edition, outcome, unranked, time_ms, merit,
            paused, metrics, ended_at)
        SELECT i, 0, 1, player, game, level, 'practice', seed, 1, outcome, 'practice', time_ms, merit, 0, metrics, ended_at
        FROM n, results; UPDATE arcade SET last_run = 3000";

    let arcade = arcade
        .restart_after(|db| db.execute_batch(copy_result).unwrap())
        .await;
    (arcade, ada)
}

/// Waits for the first bytes from a command. Gives true for an answer, and false for an error.
async fn is_answered(channel: &mut Channel<Msg>) -> bool {
    loop {
        match channel.wait().await.unwrap() {
            ChannelMsg::Data { .. } => return true,
            ChannelMsg::ExtendedData { .. } => return false,
            _ => {}
        }
    }
}

#[tokio::test]
async fn an_answer_in_pieces_is_whole() {
    let (_arcade, ada) = with_a_long_history("").await;
    for (limit, rows) in [(100, 100), (250, 250), (3000, 3000), (10_000, 3000)] {
        let command = format!("history --limit {limit}");
        let runs = column(&ada.json(&command).await, "run");
        let newest_first: Vec<u32> = (1..=3000).rev().take(rows).collect();
        assert_eq!(runs, newest_first, "{limit}");

        let table = ada.ok(&command).await;
        assert_eq!(table.lines().count(), 1 + rows, "a heading and the rows");
    }
    let export = ada.json("export").await;
    assert_eq!(export["history"].as_array().unwrap().len(), 3000);
}

#[tokio::test]
async fn unread_answers_are_held_to_a_budget_and_give_it_back() {
    let (arcade, ada) = with_a_long_history("exempt = []\nanswer_megabytes_per_address = 1").await;
    let mut unread = Vec::new();
    for fits_budget in [true, true, false] {
        let connection = ada.with_small_window(64).connect().await;
        let mut channel = connection.exec("history --limit 10000 --json").await;
        assert_eq!(is_answered(&mut channel).await, fits_budget);
        unread.push((connection, channel));
    }
    for command in [
        "export",
        "replay 1 --json",
        "replay 1 --cast",
        "scores maze --limit 1000",
        "feed --since 1",
    ] {
        ada.fails(command, 1, "too many long answers").await;
    }
    ada.ok("history").await;
    drop(unread);
    wait_until("it is given back", async || {
        arcade.census().answer_bytes == 0
    })
    .await;
}

#[tokio::test]
async fn viewers_share_one_film() {
    let arcade = Arcade::open(NO_TYPING_LIMIT).await;
    let ada = arcade.player("ada").await;

    ada.win_maze("maze").await;
    let mut viewers = Vec::new();
    let mut bytes_held = 0;
    let mut costs = Vec::new();
    for _ in 0..3 {
        let viewer = ada.open("replay 1").await;
        viewer.sees("take on").await;
        viewers.push(viewer);

        let total = arcade.census().answer_bytes;
        costs.push(total - bytes_held);
        bytes_held = total;
    }
    assert!(
        costs[0] > costs[1],
        "only the first pays for the film: {costs:?}"
    );
    assert_eq!(costs[1], costs[2]);
}
