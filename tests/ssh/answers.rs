//! Long answers, and other things that a client can make the server hold or write.

use crate::harness::{ANY_SPEED, Arcade, Connection, Player, Terminal, column, until};
use russh::client::{Config, Msg};
use russh::{Channel, ChannelMsg};
use std::sync::Arc;

/// Ada has 3,000 results.
async fn with_a_long_history(limits: &str) -> (Arcade, Player) {
    let arcade = Arcade::open(&format!("{ANY_SPEED}{limits}")).await;
    let ada = arcade.player("ada").await;
    ada.win_maze("maze").await.quit().await;
    let more = "WITH RECURSIVE n(i) AS (SELECT 2 UNION ALL SELECT i + 1 FROM n WHERE i < 3000)
        INSERT INTO results (run, seat, seats, player, game, level, mode, seed, edition, outcome, unranked, time_ms, merit,
            paused, metrics, ended_at)
        SELECT i, 0, 1, player, game, level, 'practice', seed, 1, outcome, 'practice', time_ms, merit, 0, metrics, ended_at
        FROM n, results; UPDATE arcade SET last_run = 3000";
    (
        arcade
            .restart_after(|db| db.execute_batch(more).unwrap())
            .await,
        ada,
    )
}

/// Opens no window beyond its first, as a client whose reader has stopped.
async fn without_reading(player: &Player) -> Connection {
    let config = Config {
        window_size: 64,
        channel_buffer_size: 1,
        ..Default::default()
    };
    Player {
        config: Arc::new(config),
        ..player.clone()
    }
    .connect()
    .await
}

/// Waits until the answer has begun. False if it is refused.
async fn begins(channel: &mut Channel<Msg>) -> bool {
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
        let runs = column(&ada.json(&format!("history --limit {limit}")).await, "run");
        assert!(runs.into_iter().eq((1..=3000).rev().take(rows)), "{limit}");
        assert_eq!(
            ada.ok(&format!("history --limit {limit}"))
                .await
                .lines()
                .count(),
            1 + rows
        );
    }
    assert_eq!(
        ada.json("export").await["history"]
            .as_array()
            .unwrap()
            .len(),
        3000
    );
}

#[tokio::test]
async fn unread_answers_are_held_to_a_budget_and_give_it_back() {
    let (arcade, ada) = with_a_long_history("exempt = []\nanswer_megabytes_per_address = 1").await;
    let mut unread = Vec::new();
    for expected in [true, true, false] {
        let connection = without_reading(&ada).await;
        let mut channel = connection.exec("history --limit 10000 --json").await;
        assert_eq!(begins(&mut channel).await, expected);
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
    until("it is given back", async || {
        (arcade.census().answer_bytes == 0).then_some(())
    })
    .await;
}

#[tokio::test]
async fn viewers_share_one_film() {
    let arcade = Arcade::open(ANY_SPEED).await;
    let ada = arcade.player("ada").await;
    ada.win_maze("maze").await;
    let mut viewers = Vec::new();
    let mut held = vec![0];
    for _ in 0..3 {
        viewers.push(ada.open("replay 1").await);
        viewers.last().unwrap().sees("take on").await;
        held.push(arcade.census().answer_bytes);
    }
    assert!(
        held[1] > held[2] - held[1] && held[2] - held[1] == held[3] - held[2],
        "{held:?}"
    );
}

#[tokio::test]
async fn holding_the_pause_key_writes_little() {
    let arcade = Arcade::open("").await;
    let terminal: Terminal = arcade.player("ada").await.start("sudoku").await;
    let before = arcade.writes();
    let began = std::time::Instant::now();
    for _ in 0..100 {
        terminal.press("p", "Paused").await;
        terminal.press("p", "p pause").await;
    }
    // Sixteen saves at once, and then two a second.
    assert!(arcade.writes() - before <= 24 + 2 * began.elapsed().as_secs());
}
