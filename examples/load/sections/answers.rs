//! What a client costs the others by asking for much, reading nothing, or having a run saved over and over.

use super::scoreboards::maze_solution;
use crate::arcade::Arcade;
use crate::crowd::KEY_REPEAT;
use crate::link::{Link, Speed};
use crate::terminal::{ClientOptions, Terminal, new_key};
use crate::typist::{self, TypistScreen};
use crate::{Bench, report};
use anyhow::ensure;
use futures_util::future::try_join_all;
use russh::keys::PrivateKey;
use std::time::{Duration, Instant};
use tokio::time::sleep;

const HISTORY: &str = "history --limit 10000 --json";
/// As many as one connection may have.
const CHANNELS: usize = 10;
const LONG_RUN_KEYS: usize = 54_000;

/// Presses `keys` over and over, in all as many as a very long run has.
async fn wander(player: &Terminal, keys: &str) -> anyhow::Result<()> {
    for _ in 0..LONG_RUN_KEYS / (100 * keys.len()) {
        player.press(keys.repeat(100)).await?;
        sleep(Duration::from_millis(10)).await;
    }
    // By the time that a command is answered, the keys before it have reached the server.
    player.name().await?;
    sleep(Duration::from_secs(1)).await;
    Ok(())
}

/// An arcade whose one player has a very long run, and 9,999 copies of its result.
struct LongHistory {
    arcade: Arcade,
    key: PrivateKey,
    run: i64,
}

async fn long_history(bench: &Bench) -> anyhow::Result<LongHistory> {
    let arcade = Arcade::start(&bench.cores.one, "").await?;
    let key = new_key();
    let player =
        Terminal::connect(arcade.process.address, key.clone(), ClientOptions::exempt()).await?;
    player.open("maze small --seed 1").await?;
    player.press_and_see(" ").await?;
    let solution = maze_solution(&arcade).await?;
    // The start is a corner, so these lead back to it.
    wander(&player, "lhjk").await?;
    let run = arcade.finish_run(&player, &solution).await?;
    arcade.database()?.execute_batch(
        "CREATE TEMP TABLE copies AS WITH RECURSIVE up (n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM up LIMIT 9999)
             SELECT results.* FROM up, results;
         UPDATE copies SET id = NULL, run = -rowid;
         INSERT INTO results SELECT * FROM copies",
    )?;
    let answer = player.command(&format!("replay {run} --json")).await?;
    let log: serde_json::Value = serde_json::from_str(&answer)?;
    let logged_keys = log["keys"].as_array().map_or(0, Vec::len);
    ensure!(logged_keys >= LONG_RUN_KEYS, "the long run lacks keys");
    Ok(LongHistory { arcade, key, run })
}

/// Asks for `command` on `count` channels, reads nothing, and reports how far memory grows.
async fn leave_unread(history: LongHistory, command: &str, count: usize) -> anyhow::Result<()> {
    let LongHistory { arcade, key, .. } = history;
    let before = arcade.process.held_kib()?;
    let refused = arcade.sample().await?.refusals();
    let mut askers = Vec::new();
    for _ in 0..count / CHANNELS {
        let link = Link::to(arcade.process.address, Speed::FULL).await?;
        let asker = Terminal::connect(link.address, key.clone(), ClientOptions::default()).await?;
        let channels = try_join_all((0..CHANNELS).map(|_| asker.channel())).await?;
        link.to_client.freeze();
        try_join_all(channels.iter().map(|channel| channel.exec(false, command))).await?;
        askers.push((link, asker, channels));
    }
    let mut max_growth = 0.0_f64;
    for _ in 0..100 {
        sleep(Duration::from_millis(50)).await;
        max_growth = max_growth.max(arcade.process.held_kib()? - before);
    }
    let refused = arcade.sample().await?.refusals() - refused;
    report::print(
        format!("{count} unread `{command}`"),
        format!("{:.1} MiB more; {refused} refused", max_growth / 1024.0),
    );
    Ok(())
}

pub async fn answers(bench: &Bench) -> anyhow::Result<()> {
    let history = long_history(bench).await?;
    let replay = format!("replay {} --json", history.run);
    leave_unread(history, &replay, 230).await?;
    leave_unread(long_history(bench).await?, HISTORY, 60).await?;
    type_beside_long_answers(bench).await?;
    hold_pause(bench).await
}

/// Reports how long keys take while a player whom no limit holds back asks for long answers without a break.
async fn type_beside_long_answers(bench: &Bench) -> anyhow::Result<()> {
    let LongHistory { arcade, key, .. } = long_history(bench).await?;
    let veteran = Terminal::connect(arcade.process.address, key, ClientOptions::exempt()).await?;
    let mut rounds = 0;
    let asking = async {
        loop {
            let answers = try_join_all((0..CHANNELS).map(|_| veteran.command(HISTORY))).await?;
            for answer in answers {
                let rows = answer.matches("\"run\"").count();
                ensure!(rows == 10_000, "rows are missing");
            }
            rounds += 1;
        }
    };
    let screens = &[TypistScreen::Lobby, TypistScreen::Sudoku];
    let typing = typist::waits(arcade.process.address, screens, bench.window() / 2);
    let waits = tokio::select! {
        failed = asking => return failed,
        waits = typing => waits?,
    };
    let figure = format!(
        "{}; {rounds} rounds",
        report::describe_waits(waits.concat())?
    );
    report::print(
        format!("Keys beside {CHANNELS} `{HISTORY}` at once"),
        figure,
    );
    Ok(())
}

/// Reports the disk writes while a player holds the pause key in a run with a large save. Each pause asks for a save.
async fn hold_pause(bench: &Bench) -> anyhow::Result<()> {
    let arcade = Arcade::start(&bench.cores.one, "").await?;
    let player = arcade.connect(ClientOptions::default()).await?;
    player.open("sudoku easy --seed 1").await?;
    player.press_and_see(" ").await?;
    // Marks and their removal, to and fro, which all go into the undo history.
    player.press("m").await?;
    wander(&player, "1 l2 l3 h4 h").await?;
    let before = arcade.process.written_kib()?;
    let began = Instant::now();
    while began.elapsed() < bench.window() {
        player.press("p").await?;
        sleep(KEY_REPEAT).await;
    }
    let rate = (arcade.process.written_kib()? - before) / began.elapsed().as_secs_f64();
    let size: u64 = arcade.query("SELECT (length(snapshot) + length(log)) / 1000 FROM saves")?;
    report::print(
        format!("Holding p in a sudoku whose save has {size} KB"),
        format!("{rate:.0} KiB/s of disk writes"),
    );
    Ok(())
}
