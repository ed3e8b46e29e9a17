//! What open scoreboards cost while results keep changing them.

use crate::arcade::{Arcade, Observed};
use crate::crowd::{self, RESULT_SCREEN, TRICKLE, all_at};
use crate::terminal::Terminal;
use crate::{Bench, report};
use anyhow::{Context, ensure};
use futures_util::future::try_join_all;
use ssh_arcade::game::Game;
use ssh_arcade::games::maze::Maze;
use std::sync::Arc;
use std::time::Duration;
use tokio::time::sleep;

const VIEWERS: usize = 500;
const RESULTS_A_SECOND: u32 = 20;

/// The keys that win the maze of the run that was saved last, from its start.
pub async fn maze_solution(arcade: &Arcade) -> anyhow::Result<String> {
    arcade.until("store_waiting", 0.0).await?;
    let save: String = arcade.stored("SELECT snapshot -> 'world' FROM saves ORDER BY run DESC")?;
    let printout = Maze
        .restore(&save)?
        .print()
        .context("the maze has no printout")?;
    Ok(printout.extra["best_keys"]
        .as_str()
        .context("the maze has no solution")?
        .into())
}

/// Each in turn starts the daily maze, and wins it in a time of their own. Gives the share of the core that is used.
async fn win_in_turn(
    arcade: &Arcade,
    players: &[Arc<Terminal>],
    keys: &str,
    rate: u32,
) -> anyhow::Result<f64> {
    let before = arcade.read().await?;
    let win = async |(turn, player): (u32, &Arc<Terminal>)| {
        sleep(Duration::from_secs(turn.into()) / rate).await;
        player.press(" ").await?;
        sleep(Duration::from_millis(rand::random_range(0..200))).await;
        player.press(keys.to_owned()).await
    };
    try_join_all((0..).zip(players).map(win)).await?;
    Ok(100.0 * Observed(vec![before, arcade.read().await?]).per_second("cpu"))
}

/// The worst case: every result enters the one board that all are looking at, and all of them stand on it.
pub async fn scoreboards(bench: &Bench) -> anyhow::Result<()> {
    let arcade = Arcade::start(&bench.cores.one, "ranked_keys_per_second = 0").await?;
    let batch = (RESULTS_A_SECOND * bench.flags.seconds / 2) as usize;
    let count = 1 + VIEWERS + 2 * batch;
    let all = crowd::gather(arcade.process.address, count, TRICKLE, all_at("daily maze")).await?;
    let (viewers, winners) = all[1..].split_at(VIEWERS);
    all[0].press_and_see(" ").await?;
    let keys = maze_solution(&arcade).await?;
    win_in_turn(&arcade, viewers, &keys, 5 * RESULTS_A_SECOND).await?;
    sleep(RESULT_SCREEN).await;
    let alone = win_in_turn(&arcade, &winners[..batch], &keys, RESULTS_A_SECOND).await?;

    for viewer in viewers {
        viewer.press_and_see("s").await?;
    }
    sleep(Duration::from_secs(1)).await;
    let shown = || viewers.iter().map(|viewer| viewer.frames()).sum::<u64>();
    let before = shown();
    let viewed = win_in_turn(&arcade, &winners[batch..], &keys, RESULTS_A_SECOND).await?;
    let redrawn = (shown() - before) as f64 / VIEWERS as f64;
    sleep(RESULT_SCREEN).await;
    ensure!(
        arcade.stored::<usize>("SELECT count(*) FROM bests")? == count - 1,
        "some results did not rank"
    );
    report::add(
        format!("{VIEWERS} open scoreboards, {RESULTS_A_SECOND} results a second"),
        format!(
            "{viewed:.1}% of the core, each redrawn {redrawn:.1} times; {alone:.1}% with none open"
        ),
    );
    Ok(())
}
