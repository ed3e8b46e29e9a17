//! One client's floods, beside another client.

use crate::harness::{Arcade, Terminal, Window, wait_until};
use futures_util::future::select_all;
use std::sync::Arc;

/// An arcade behind a proxy, so that a test can come from any address.
async fn proxied() -> Arcade {
    Arcade::open("[proxy]\ntrusted = [\"127.0.0.1\"]").await
}

#[tokio::test]
async fn a_screen_whose_client_hangs_up_drops_its_backlog() {
    let arcade = Arcade::open("").await;
    let ada = arcade.player("ada").await;
    let settings = async || ada.json("whoami").await["settings"].clone();
    let click = "\x1b[<0;1;1M";

    for (clicks, hangs_up) in [(5000, true), (5, false)] {
        let before = settings().await;
        let terminal = ada.open_in(Window::sized(300, 100), "").await;
        terminal.press("o", "tokyo-night").await;
        terminal.send(click.repeat(clicks) + "l").await;
        if hangs_up {
            // The socket has taken the clicks by the time that another connection has been answered.
            ada.ok("who").await;
            drop(terminal);
            arcade.wait_until_empty().await;
            assert_eq!(settings().await, before);
        } else {
            wait_until("the key counts", async || settings().await != before).await;
        }
    }
}

#[tokio::test]
async fn slow_commands_of_one_address_do_not_queue_before_anothers() {
    const COMMANDS: usize = 20;
    let arcade = proxied().await;
    let greedy = arcade.guest().with_address("192.0.2.1");
    let other = arcade.stranger().with_address("192.0.2.2");
    let mut prints = Vec::new();
    let mut connections = Vec::new();
    for _ in 0..COMMANDS / 10 {
        connections.push(Arc::new(greedy.connect().await));
    }
    other.ok("history").await;
    for connection in connections.iter().cycle().take(COMMANDS) {
        let connection = connection.clone();
        let print = async move { connection.run("print golf code").await };
        prints.push(tokio::spawn(print));
    }
    let (first, _, prints) = select_all(prints).await;
    assert_eq!(first.unwrap().status, Some(0));

    other.ok("history").await;
    assert!(prints.iter().any(|print| !print.is_finished()));
}

#[tokio::test]
async fn a_class_of_thirty_fighters_at_one_address_is_neither_slowed_nor_refused() {
    let arcade = proxied().await;
    let mut class: Vec<Terminal> = Vec::new();
    for _ in 0..30 {
        let pupil = arcade.guest().with_address("192.0.2.1");
        class.push(pupil.open("dungeon classic").await);
    }
    futures_util::future::join_all(class.iter().map(Terminal::start)).await;

    let frames_before = arcade.counter("frames_total");
    wait_until("they have played for a while", async || {
        for pupil in &class {
            pupil.send("ad").await;
        }
        arcade.counter("frames_total") > frames_before + 600
    })
    .await;
    assert_eq!(arcade.counter("slowed_total"), 0);
    for line in arcade.metrics().lines() {
        if line.contains("refusals_total{") {
            assert!(line.ends_with(" 0"), "{line}");
        }
    }
}
