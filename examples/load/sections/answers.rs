//! What a client costs the others by asking for much, reading nothing, or having a run saved over and over.

use super::scoreboards::maze_solution;
use crate::arcade::Arcade;
use crate::link::{Link, Speed};
use crate::terminal::{Terminal, Traits, new_key};
use crate::typist::{self, Place};
use crate::{Bench, report};
use anyhow::ensure;
use futures_util::future::try_join_all;
use russh::keys::PrivateKey;
use std::time::{Duration, Instant};
use tokio::time::sleep;

const HISTORY: &str = "history --limit 10000 --json";
/// As many as one connection may have.
const CHANNELS: usize = 10;
const LONG_RUN: usize = 54_000;
/// A held key repeats about this often.
const REPEAT: Duration = Duration::from_millis(33);

/// Presses `keys` over and over, in all as many as a very long run has.
async fn wander(player: &Terminal, keys: &str) -> anyhow::Result<()> {
    for _ in 0..LONG_RUN / (100 * keys.len()) {
        player.press(keys.repeat(100)).await?;
        sleep(Duration::from_millis(10)).await;
    }
    // Its answer follows the keys on their way.
    player.name().await?;
    sleep(Duration::from_secs(1)).await;
    Ok(())
}

/// A new arcade whose one player has a very long run, and 9,999 copies of its result. Gives their key and the run.
async fn arcade_with_a_veteran(bench: &Bench) -> anyhow::Result<(Arcade, PrivateKey, i64)> {
    let arcade = Arcade::start(&bench.cores.one, "").await?;
    let key = new_key();
    let player = Terminal::connect(arcade.process.address, key.clone(), Traits::default()).await?;
    player.open("maze small --seed 1").await?;
    player.press_and_see(" ").await?;
    let solution = maze_solution(&arcade).await?;
    // The start is a corner, so these lead back to it.
    wander(&player, "lhjk").await?;
    player.press(solution).await?;
    arcade.until("results_total", 1.0).await?;
    arcade.until("store_waiting", 0.0).await?;
    arcade.database()?.execute_batch(
        "CREATE TEMP TABLE copies AS WITH RECURSIVE up (n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM up LIMIT 9999)
             SELECT results.* FROM up, results;
         UPDATE copies SET id = NULL, run = -rowid;
         INSERT INTO results SELECT * FROM copies",
    )?;
    let run = arcade.stored("SELECT run FROM replays")?;
    let log: serde_json::Value =
        serde_json::from_str(&player.command(&format!("replay {run} --json")).await?)?;
    ensure!(
        log["keys"]
            .as_array()
            .is_some_and(|keys| keys.len() >= LONG_RUN),
        "the long run lacks keys"
    );
    Ok((arcade, key, run))
}

/// Asks for `command` on `count` channels, reads nothing, and reports how far memory grows.
async fn leave_unread(
    arcade: &Arcade,
    key: &PrivateKey,
    command: &str,
    count: usize,
) -> anyhow::Result<()> {
    let held = || anyhow::Ok(arcade.process.memory()? + arcade.process.unsent()?);
    let before = held()?;
    let refused = arcade.read().await?.refusals();
    let mut askers = Vec::new();
    for _ in 0..count / CHANNELS {
        let link = Link::to(arcade.process.address, Speed::FULL).await?;
        let asker = Terminal::connect(link.address, key.clone(), Traits::default()).await?;
        let channels = try_join_all((0..CHANNELS).map(|_| asker.channel())).await?;
        link.to_client.freeze();
        try_join_all(channels.iter().map(|channel| channel.exec(false, command))).await?;
        askers.push((link, asker, channels));
    }
    let mut most = 0.0_f64;
    for _ in 0..100 {
        sleep(Duration::from_millis(50)).await;
        most = most.max(held()? - before);
    }
    let refused = arcade.read().await?.refusals() - refused;
    report::add(
        format!("{count} unread `{command}`"),
        format!("{:.1} MiB more; {refused} refused", most / 1024.0),
    );
    Ok(())
}

pub async fn answers(bench: &Bench) -> anyhow::Result<()> {
    let (arcade, key, run) = arcade_with_a_veteran(bench).await?;
    leave_unread(&arcade, &key, &format!("replay {run} --json"), 230).await?;

    let (arcade, key, _) = arcade_with_a_veteran(bench).await?;
    leave_unread(&arcade, &key, HISTORY, 60).await?;

    let (arcade, key, _) = arcade_with_a_veteran(bench).await?;
    let veteran = Terminal::connect(arcade.process.address, key, Traits::default()).await?;
    let mut rounds = 0;
    let asking = async {
        loop {
            let answers = try_join_all((0..CHANNELS).map(|_| veteran.command(HISTORY))).await?;
            ensure!(
                answers
                    .iter()
                    .all(|answer| answer.matches("\"run\"").count() == 10_000),
                "rows are missing"
            );
            rounds += 1;
        }
    };
    let waits = tokio::select! {
        failed = asking => return failed,
        waits = typist::waits(arcade.process.address, &[Place::Lobby, Place::Sudoku], bench.window() / 2) => waits?,
    };
    let figure = format!("{}; {rounds} rounds", report::waits(waits.concat())?);
    report::add(
        format!("Keys beside {CHANNELS} `{HISTORY}` at once"),
        figure,
    );
    hold_pause(bench).await
}

async fn hold_pause(bench: &Bench) -> anyhow::Result<()> {
    let arcade = Arcade::start(&bench.cores.one, "").await?;
    let player = arcade.connect(Traits::default()).await?;
    player.open("sudoku easy --seed 1").await?;
    player.press_and_see(" ").await?;
    // Marks and their removal, to and fro, which all go into the undo history.
    player.press("m").await?;
    wander(&player, "1 l2 l3 h4 h").await?;
    let before = arcade.process.written()?;
    let began = Instant::now();
    while began.elapsed() < bench.window() {
        player.press("p").await?;
        sleep(REPEAT).await;
    }
    let rate = (arcade.process.written()? - before) / began.elapsed().as_secs_f64();
    let size: u64 = arcade.stored("SELECT (length(snapshot) + length(log)) / 1000 FROM saves")?;
    report::add(
        format!("Holding p in a sudoku whose save has {size} KB"),
        format!("{rate:.0} KiB/s of disk writes"),
    );
    Ok(())
}
