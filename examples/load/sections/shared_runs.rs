//! Whether a player is held up by those who share their run.

use crate::arcade::Arcade;
use crate::crowd::{self, CONCURRENT_LOGINS, Fighters};
use crate::link::{Link, Speed};
use crate::terminal::{ClientOptions, Terminal, new_key};
use crate::{Bench, report};
use anyhow::ensure;
use std::sync::Arc;
use std::time::{Duration, Instant};
use tokio::time::sleep;

const WATCHERS: usize = 200;
const COUNTDOWN: Duration = Duration::from_secs(4);

struct WatchedRun {
    /// The player's frames a second, in fights.
    player_rate: f64,
    /// The frames that the mean watcher got, as a fraction of the player's.
    watcher_share: f64,
}

/// Measures one fighter who has `count` watchers.
async fn watched_by(bench: &Bench, count: usize) -> anyhow::Result<WatchedRun> {
    let arcade = Arcade::start(&bench.cores.one, "").await?;
    let player = Arc::new(arcade.connect(ClientOptions::default()).await?);
    let watch = format!("watch {}", player.name().await?);
    player.open(crowd::DUNGEON).await?;
    crowd::start_run(&player).await?;
    let watchers = crowd::log_in(
        arcade.process.address,
        count,
        CONCURRENT_LOGINS,
        crowd::all_at(&watch),
    )
    .await?;
    let mut fighter = Fighters::start(vec![player.clone()], Duration::ZERO, crowd::fight);
    let watchers_before = crowd::total_frames(&watchers);
    let player_before = player.frames();
    let player_rate = arcade
        .during_fights(bench.window() / 2, &player, || {})
        .await?;
    fighter.check()?;

    let per_watcher = (crowd::total_frames(&watchers) - watchers_before) as f64 / count as f64;
    let player_frames = (player.frames() - player_before) as f64;
    Ok(WatchedRun {
        player_rate,
        watcher_share: per_watcher / player_frames,
    })
}

pub async fn watchers(bench: &Bench) -> anyhow::Result<()> {
    let alone = watched_by(bench, 0).await?;
    let watched = watched_by(bench, WATCHERS).await?;
    let figure = format!(
        "{:.1} frames a second; {:.1} alone",
        watched.player_rate, alone.player_rate
    );
    report::print(format!("A player with {WATCHERS} watchers"), figure);
    report::print(
        "Each watcher",
        format!("{:.0}% as many frames", 100.0 * watched.watcher_share),
    );
    Ok(())
}

/// Walks to and fro, firing, which changes every frame. Gives the frames a second.
async fn pace(player: &Terminal, time: Duration) -> anyhow::Result<f64> {
    let began = Instant::now();
    let before = player.frames();
    for keys in ["xa\x1b[C", "xd\x1b[D"].into_iter().cycle() {
        if began.elapsed() >= time {
            break;
        }
        player.press(keys).await?;
        sleep(Duration::from_millis(250)).await;
    }
    Ok((player.frames() - before) as f64 / began.elapsed().as_secs_f64())
}

pub async fn partner(bench: &Bench) -> anyhow::Result<()> {
    let arcade = Arcade::start(&bench.cores.one, "").await?;
    let host = arcade.connect(ClientOptions::keeping_text()).await?;
    host.open("host dungeon").await?;
    let code = host.table_code()?;
    let link = Link::to(arcade.process.address, Speed::FULL).await?;
    let guest = Terminal::connect(link.address, new_key(), ClientOptions::default()).await?;
    guest.open(&format!("join {code}")).await?;
    tokio::try_join!(host.press(" "), guest.press(" "))?;
    sleep(COUNTDOWN).await;

    let together = pace(&host, bench.window() / 4).await?;
    link.freeze();
    let stalled = pace(&host, bench.window() / 4).await?;
    ensure!(
        arcade.sample().await?.get("skipped_frames_total") > 0.0,
        "the server felt no stall"
    );
    let figure = format!("{stalled:.1} frames a second; {together:.1} before");
    report::print("The partner of a stalled player", figure);
    Ok(())
}
