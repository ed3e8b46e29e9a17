//! Whether a player is held up by those who share their run.

use crate::arcade::Arcade;
use crate::crowd::{self, Fighters, TRICKLE};
use crate::link::{Link, Speed};
use crate::terminal::{Terminal, Traits, new_key};
use crate::{Bench, report};
use anyhow::{Context, ensure};
use std::sync::Arc;
use std::time::{Duration, Instant};
use tokio::time::sleep;

const WATCHERS: usize = 200;
const COUNTDOWN: Duration = Duration::from_secs(4);

/// The frames a second, in fights, of the player and of the mean watcher.
async fn watched_by(bench: &Bench, count: usize) -> anyhow::Result<(f64, f64)> {
    let arcade = Arcade::start(&bench.cores.one, "").await?;
    let player = Arc::new(arcade.connect(Traits::default()).await?);
    let watch = format!("watch {}", player.name().await?);
    player.open(crowd::DUNGEON).await?;
    crowd::start_run(&player).await?;
    let watchers = crowd::gather(
        arcade.process.address,
        count,
        TRICKLE,
        crowd::all_at(&watch),
    )
    .await?;
    let mut fighter = Fighters::start(vec![player.clone()], Duration::ZERO, crowd::fight);
    let shown = || watchers.iter().map(|watcher| watcher.frames()).sum::<u64>();
    let before = (player.frames(), shown());
    let rate = arcade
        .during_fights(bench.window() / 2, &player, || {})
        .await?;
    fighter.check()?;
    Ok((
        rate,
        (shown() - before.1) as f64 / count as f64 / (player.frames() - before.0) as f64,
    ))
}

pub async fn watchers(bench: &Bench) -> anyhow::Result<()> {
    let (alone, _) = watched_by(bench, 0).await?;
    let (watched, share) = watched_by(bench, WATCHERS).await?;
    let figure = format!("{watched:.1} frames a second; {alone:.1} alone");
    report::add(format!("A player with {WATCHERS} watchers"), figure);
    report::add(
        "Each watcher",
        format!("{:.0}% as many frames", 100.0 * share),
    );
    Ok(())
}

/// Walks to and fro, firing, which changes every frame. Gives the frames a second.
async fn pace(player: &Terminal, time: Duration) -> anyhow::Result<f64> {
    let began = Instant::now();
    let before = player.frames();
    for keys in ["xa\x1b[C", "xd\x1b[D"]
        .into_iter()
        .cycle()
        .take_while(|_| began.elapsed() < time)
    {
        player.press(keys).await?;
        sleep(Duration::from_millis(250)).await;
    }
    Ok((player.frames() - before) as f64 / began.elapsed().as_secs_f64())
}

pub async fn partner(bench: &Bench) -> anyhow::Result<()> {
    let arcade = Arcade::start(&bench.cores.one, "").await?;
    let host = arcade
        .connect(Traits {
            reads: true,
            ..Traits::default()
        })
        .await?;
    host.open("host dungeon").await?;
    let text = host.text();
    let code = text
        .split_whitespace()
        .skip_while(|&word| word != "Code")
        .nth(1)
        .context("no code is shown")?;
    let link = Link::to(arcade.process.address, Speed::FULL).await?;
    let guest = Terminal::connect(link.address, new_key(), Traits::default()).await?;
    guest.open(&format!("join {code}")).await?;
    tokio::try_join!(host.press(" "), guest.press(" "))?;
    sleep(COUNTDOWN).await;

    let together = pace(&host, bench.window() / 4).await?;
    link.freeze();
    let stalled = pace(&host, bench.window() / 4).await?;
    ensure!(
        arcade.read().await?.get("skipped_frames_total") > 0.0,
        "the server felt no stall"
    );
    let figure = format!("{stalled:.1} frames a second; {together:.1} before");
    report::add("The partner of a stalled player", figure);
    Ok(())
}
