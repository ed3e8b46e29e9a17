//! What open scoreboards cost while results keep changing them.

use crate::arcade::{Arcade, Series};
use crate::crowd::{self, CONCURRENT_LOGINS, RESULT_SCREEN_DELAY, all_at};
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
const RESULTS_PER_SECOND: u32 = 20;

/// The keys that win the maze of the run that was saved last, from its start.
pub async fn maze_solution(arcade: &Arcade) -> anyhow::Result<String> {
    arcade.wait_for_metric("store_waiting", 0.0).await?;
    let save: String = arcade.query("SELECT snapshot -> 'world' FROM saves ORDER BY run DESC")?;
    let printout = Maze
        .restore(&save)?
        .print()
        .context("the maze has no printout")?;
    let keys = printout.extra["best_keys"].as_str();
    Ok(keys.context("the maze has no solution")?.into())
}

/// Has `rate` players a second start the daily maze, and win it with `keys` in a random time. Gives the percentage of
/// its core that the server used meanwhile.
async fn win_in_turn(
    arcade: &Arcade,
    players: &[Arc<Terminal>],
    keys: &str,
    rate: u32,
) -> anyhow::Result<f64> {
    let before = arcade.sample().await?;
    let win = async |(turn, player): (u32, &Arc<Terminal>)| {
        sleep(Duration::from_secs(turn.into()) / rate).await;
        player.press(" ").await?;
        sleep(Duration::from_millis(rand::random_range(0..200))).await;
        player.press(keys.to_owned()).await
    };
    try_join_all((0..).zip(players).map(win)).await?;
    let series = Series(vec![before, arcade.sample().await?]);
    Ok(100.0 * series.per_second("cpu"))
}

/// The worst case: every result enters the one board that all are looking at, and all of them stand on it.
pub async fn scoreboards(bench: &Bench) -> anyhow::Result<()> {
    let arcade = Arcade::start(&bench.cores.one, "ranked_keys_per_second = 0").await?;
    // One player only starts the maze, so that its solution can be read from their save. Then come the viewers, a batch
    // of winners for while no board is open, and a batch for while all are.
    let batch = (RESULTS_PER_SECOND * bench.flags.seconds / 2) as usize;
    let count = 1 + VIEWERS + 2 * batch;
    let all = crowd::log_in(
        arcade.process.address,
        count,
        CONCURRENT_LOGINS,
        all_at("daily maze"),
    )
    .await?;
    let (viewers, winners) = all[1..].split_at(VIEWERS);
    all[0].press_and_see(" ").await?;
    let keys = maze_solution(&arcade).await?;
    win_in_turn(&arcade, viewers, &keys, 5 * RESULTS_PER_SECOND).await?;
    sleep(RESULT_SCREEN_DELAY).await;
    let alone = win_in_turn(&arcade, &winners[..batch], &keys, RESULTS_PER_SECOND).await?;

    for viewer in viewers {
        viewer.press_and_see("s").await?;
    }
    sleep(Duration::from_secs(1)).await;
    let before = crowd::total_frames(viewers);
    let viewed = win_in_turn(&arcade, &winners[batch..], &keys, RESULTS_PER_SECOND).await?;
    let redrawn = (crowd::total_frames(viewers) - before) as f64 / VIEWERS as f64;
    sleep(RESULT_SCREEN_DELAY).await;
    let ranked: usize = arcade.query("SELECT count(*) FROM bests")?;
    ensure!(ranked == count - 1, "some results did not rank");
    report::print(
        format!("{VIEWERS} open scoreboards, {RESULTS_PER_SECOND} results a second"),
        format!(
            "{viewed:.1}% of the core, each redrawn {redrawn:.1} times; {alone:.1}% with none open"
        ),
    );
    Ok(())
}
