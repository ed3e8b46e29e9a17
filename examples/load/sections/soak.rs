//! Whether memory stays flat while players come and go.

use crate::arcade::Arcade;
use crate::crowd;
use crate::terminal::{ClientOptions, Terminal, new_key};
use crate::{Bench, report};
use rand::seq::IndexedRandom;
use std::net::SocketAddr;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Duration;
use tokio::task::JoinSet;
use tokio::time::{sleep, timeout};

const CONCURRENT_VISITORS: usize = 100;
const SCREENS: [&str; 7] = [
    "",
    "maze",
    "sudoku easy",
    "golf",
    "daily maze",
    "dungeon",
    "host maze",
];
const COMMANDS: [&str; 4] = ["who", "history", "scores dungeon", "whoami"];

fn any<T: Copy>(choices: &[T]) -> T {
    *choices.choose(&mut rand::rng()).expect("there are choices")
}

/// Goes on until it is dropped. Half of the visits are fights, and the others press random keys on some other screen.
async fn visit(terminal: Arc<Terminal>) -> anyhow::Result<()> {
    terminal.command(any(&COMMANDS)).await?;
    if rand::random() {
        terminal.open(crowd::DUNGEON).await?;
        return crowd::fight(terminal).await;
    }
    terminal.open(any(&SCREENS)).await?;
    terminal.press(" ").await?;
    loop {
        sleep(Duration::from_millis(300)).await;
        terminal.press(any(&["h", "j", "k", "l"])).await?;
    }
}

/// One visit after another. Half are by the player who has just left, and half end without a goodbye.
async fn visit_for_ever(address: SocketAddr, visits: Arc<AtomicU64>) -> anyhow::Result<()> {
    let mut key = new_key();
    loop {
        if rand::random() {
            key = new_key();
        }
        let terminal =
            Arc::new(Terminal::connect(address, key.clone(), ClientOptions::default()).await?);
        let stay = Duration::from_millis(rand::random_range(3000..25_000));
        if let Ok(ended_early) = timeout(stay, visit(terminal.clone())).await {
            ended_early?;
        }
        if rand::random() {
            terminal.press("\x03").await?;
            sleep(Duration::from_millis(100)).await;
        }
        visits.fetch_add(1, Relaxed);
    }
}

pub async fn soak(bench: &Bench) -> anyhow::Result<()> {
    let arcade = Arcade::start(&bench.cores.one, "").await?;
    let mut visitors = JoinSet::new();
    let visits = Arc::<AtomicU64>::default();
    let mut memory = Vec::new();
    let tasks = arcade.sample().await?.get("tasks");
    for _ in 0..CONCURRENT_VISITORS {
        visitors.spawn(visit_for_ever(arcade.process.address, visits.clone()));
    }
    for minute in 1..=bench.flags.minutes {
        // Waits out the minute. A visitor's task ends only with an error.
        if let Ok(Some(ended)) = timeout(Duration::from_secs(60), visitors.join_next()).await {
            ended??;
        }
        let megabytes = format!("{:.1}", arcade.process.memory_kib()? / 1024.0);
        eprintln!("  minute {minute}: {megabytes} MiB after {visits:?} visits");
        memory.push(megabytes);
    }
    visitors.shutdown().await;
    arcade.wait_for_metric("players", 0.0).await?;
    sleep(Duration::from_secs(2)).await;
    let left = arcade.sample().await?;
    report::print(
        "Soak",
        format!("{visits:?} visits, {} results", left.get("results_total")),
    );
    report::print("Soak: MiB at each minute", memory.join(" "));
    let figure = format!(
        "{} tasks, {} tables; {tasks} tasks at the start",
        left.get("tasks"),
        left.get("tables")
    );
    report::print("Soak: left behind", figure);
    Ok(())
}
