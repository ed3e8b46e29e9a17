//! Players whose links are slow or have stopped.

use crate::arcade::Arcade;
use crate::crowd::{self, Fighters, REDRAW};
use crate::link::{Link, Speed};
use crate::report::percentiles;
use crate::terminal::{ClientOptions, Terminal, new_key};
use crate::{Bench, report};
use anyhow::ensure;
use russh::keys::PrivateKey;
use std::sync::Arc;
use std::time::{Duration, Instant};
use tokio::time::sleep;

const ROUND_TRIP: Duration = Duration::from_millis(200);
/// The second is less than a fight needs.
const KILOBITS: [f64; 2] = [128.0, 48.0];
const STALLERS: usize = 50;
const STALLED_SECONDS: u32 = 4;

pub async fn slow(bench: &Bench) -> anyhow::Result<()> {
    for kilobits in KILOBITS {
        fight_on_slow_link(bench, kilobits).await?;
    }
    Ok(())
}

async fn fight_on_slow_link(bench: &Bench, kilobits: f64) -> anyhow::Result<()> {
    let print = |measure, figure| {
        report::print(
            format!("{ROUND_TRIP:?}, {kilobits} kbit/s: {measure}"),
            figure,
        );
    };
    let arcade = Arcade::start(&bench.cores.one, "").await?;
    let speed = Speed {
        round_trip: ROUND_TRIP,
        bits_per_second: 1000.0 * kilobits,
    };
    let link = Link::to(arcade.process.address, speed).await?;
    let player =
        Arc::new(Terminal::connect(link.address, new_key(), ClientOptions::default()).await?);
    player.open(crowd::DUNGEON).await?;

    let mut fighter = Fighters::start(vec![player.clone()], Duration::ZERO, crowd::fight);
    let mut ages_ms = Vec::new();
    let note_age = || ages_ms.push(1000.0 * link.to_client.age().as_secs_f64());
    let rate = arcade
        .during_fights(bench.window(), &player, note_age)
        .await?;
    fighter.check()?;
    let [median, p95, max] = percentiles(ages_ms, [50, 95, 100])?;
    print("frames a second", format!("{rate:.1}"));
    print(
        "the picture's age",
        format!("median {median:.0} ms, p95 {p95:.0} ms, most {max:.0} ms"),
    );

    link.freeze();
    let frozen_at = Instant::now();
    while !arcade.admin.command("who").await?.contains("paused") {
        ensure!(
            frozen_at.elapsed() < Duration::from_secs(10),
            "the run did not pause"
        );
        sleep(Duration::from_millis(20)).await;
    }
    print(
        "a freeze pauses the run",
        format!("after {:.1?}", frozen_at.elapsed()),
    );
    Ok(())
}

/// A player in the dungeon, whose link is about to stop reading.
struct Staller {
    link: Link,
    key: PrivateKey,
    terminal: Terminal,
}

impl Staller {
    async fn start_run(arcade: &Arcade) -> anyhow::Result<Self> {
        let link = Link::to(arcade.process.address, Speed::FULL).await?;
        let key = new_key();
        let options = ClientOptions {
            ignores_cursor_queries: true,
            ..ClientOptions::default()
        };
        let terminal = Terminal::connect(link.address, key.clone(), options).await?;
        terminal.open(crowd::DUNGEON).await?;
        terminal.press_and_see(" ").await?;
        Ok(Self {
            link,
            key,
            terminal,
        })
    }

    /// Comes back on a new connection, and sees whether the run was saved when the old one was dropped.
    async fn finds_run_saved(self, arcade: &Arcade) -> anyhow::Result<bool> {
        let terminal = Terminal::connect(
            arcade.process.address,
            self.key,
            ClientOptions::keeping_text(),
        )
        .await?;
        terminal.open(crowd::DUNGEON).await?;
        let screen = terminal.text();
        // The save that is made at the start does not count.
        Ok(screen.contains("Paused") && !screen.contains("at 00:00"))
    }
}

/// The worst case: the server gets no sign of lag until its buffers are full, and is asked for whole screens.
pub async fn stalled(bench: &Bench) -> anyhow::Result<()> {
    let limits = format!("stalled_seconds = {STALLED_SECONDS}");
    let arcade = Arcade::start(&bench.cores.one, &limits).await?;
    let mut stallers = Vec::new();
    for _ in 0..STALLERS {
        stallers.push(Staller::start_run(&arcade).await?);
    }
    sleep(Duration::from_secs(2)).await;

    let before = arcade.process.held_kib()?;
    let began = Instant::now();
    let mut max_growth = 0.0_f64;
    for staller in &stallers {
        staller.link.to_client.freeze();
    }
    while arcade.sample().await?.get("players") > 0.0 {
        ensure!(
            began.elapsed() < Duration::from_secs(60),
            "they were not dropped"
        );
        for staller in &stallers {
            // This fails for those who have been dropped.
            let _ = staller.terminal.press(REDRAW).await;
        }
        max_growth = max_growth.max(arcade.process.held_kib()? - before);
        sleep(Duration::from_millis(50)).await;
    }
    let took = began.elapsed();

    arcade.wait_for_metric("runs", 0.0).await?;
    let mut saved = 0;
    for staller in stallers {
        if staller.finds_run_saved(&arcade).await? {
            saved += 1;
        }
    }

    let figure = format!(
        "{:.0} KiB each, the kernel's queue included",
        max_growth / STALLERS as f64
    );
    report::print("Growth for a client that stops reading", figure);
    let figure = format!("dropped within {took:.1?}; {saved} of {STALLERS} runs saved");
    report::print(format!("With stalled_seconds = {STALLED_SECONDS}"), figure);
    Ok(())
}
