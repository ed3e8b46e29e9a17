//! Players whose links are slow or have stopped.

use crate::arcade::Arcade;
use crate::crowd::{self, Fighters};
use crate::link::{Link, Speed};
use crate::report::percentiles;
use crate::terminal::{Terminal, Traits, new_key};
use crate::{Bench, report};
use anyhow::ensure;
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
        let arcade = Arcade::start(&bench.cores.one, "").await?;
        let speed = Speed {
            round_trip: ROUND_TRIP,
            bits_per_second: 1000.0 * kilobits,
        };
        let link = Link::to(arcade.process.address, speed).await?;
        let player = Arc::new(Terminal::connect(link.address, new_key(), Traits::default()).await?);
        player.open(crowd::DUNGEON).await?;
        let mut fighter = Fighters::start(vec![player.clone()], Duration::ZERO, crowd::fight);
        let mut ages = Vec::new();
        let note_age = || ages.push(1000.0 * link.to_client.age().as_secs_f64());
        let rate = arcade
            .during_fights(bench.window(), &player, note_age)
            .await?;
        fighter.check()?;
        let add = |measure, figure| {
            report::add(
                format!("{ROUND_TRIP:?}, {kilobits} kbit/s: {measure}"),
                figure,
            );
        };
        let [middle, high, most] = percentiles(ages, [50, 95, 100])?;
        add("frames a second", format!("{rate:.1}"));
        add(
            "the picture's age",
            format!("median {middle:.0} ms, p95 {high:.0} ms, most {most:.0} ms"),
        );

        link.freeze();
        let frozen = Instant::now();
        while !arcade.admin.command("who").await?.contains("paused") {
            ensure!(
                frozen.elapsed() < Duration::from_secs(10),
                "the run did not pause"
            );
            sleep(Duration::from_millis(20)).await;
        }
        add(
            "a freeze pauses the run",
            format!("after {:.1?}", frozen.elapsed()),
        );
    }
    Ok(())
}

/// The worst case: the server gets no sign of lag until its buffers are full, and is asked for whole screens.
pub async fn stalled(bench: &Bench) -> anyhow::Result<()> {
    let arcade = Arcade::start(
        &bench.cores.one,
        &format!("stalled_seconds = {STALLED_SECONDS}"),
    )
    .await?;
    let command = crowd::DUNGEON;
    let mut stallers = Vec::new();
    for _ in 0..STALLERS {
        let link = Link::to(arcade.process.address, Speed::FULL).await?;
        let key = new_key();
        let terminal = Terminal::connect(
            link.address,
            key.clone(),
            Traits {
                mute: true,
                ..Traits::default()
            },
        )
        .await?;
        terminal.open(command).await?;
        terminal.press_and_see(" ").await?;
        stallers.push((link, key, terminal));
    }
    sleep(Duration::from_secs(2)).await;
    let held = || anyhow::Ok(arcade.process.memory()? + arcade.process.unsent()?);
    let before = held()?;
    let began = Instant::now();
    let mut most = 0.0_f64;
    for (link, ..) in stallers.iter() {
        link.to_client.freeze();
    }
    while arcade.read().await?.get("players") > 0.0 {
        ensure!(
            began.elapsed() < Duration::from_secs(60),
            "they were not dropped"
        );
        for (.., terminal) in &stallers {
            // This fails for those who have been dropped.
            let _ = terminal.press("\x0c").await;
        }
        most = most.max(held()? - before);
        sleep(Duration::from_millis(50)).await;
    }
    let took = began.elapsed();
    let mut saved = 0;
    arcade.until("runs", 0.0).await?;
    for (_, key, _) in stallers {
        let back = Terminal::connect(
            arcade.process.address,
            key,
            Traits {
                reads: true,
                ..Traits::default()
            },
        )
        .await?;
        back.open(command).await?;
        // The save that is made at the start stands at 0:00.
        saved += usize::from(back.text().contains("Paused") && !back.text().contains("at 0:00"));
    }
    let figure = format!(
        "{:.0} KiB each, the kernel's queue included",
        most / STALLERS as f64
    );
    report::add("Growth for a client that stops reading", figure);
    let figure = format!("dropped within {took:.1?}; {saved} of {STALLERS} runs saved");
    report::add(format!("With stalled_seconds = {STALLED_SECONDS}"), figure);
    Ok(())
}
