//! What players cost who do nothing.

use crate::arcade::{Arcade, Series};
use crate::crowd::{self, CONCURRENT_LOGINS};
use crate::{Bench, report};
use std::time::{Duration, Instant};
use tokio::time::sleep;

/// A lobby stops redrawing a minute after its last key.
const UNTIL_REST: Duration = Duration::from_secs(62);

pub async fn idle(bench: &Bench) -> anyhow::Result<()> {
    let arcade = Arcade::start(&bench.cores.one, "").await?;
    let count = bench.flags.idlers;
    let empty = arcade.process.memory_kib()?;
    let began = Instant::now();
    let terminals = crowd::log_in(
        arcade.process.address,
        count,
        CONCURRENT_LOGINS,
        crowd::all_at(""),
    )
    .await?;
    eprintln!(
        "  {count} are in after {:.0?}; waiting for their lobbies to rest",
        began.elapsed()
    );
    // Enter accepts the name that a new player is offered, and opens the lobby.
    for terminal in &terminals {
        terminal.press_and_see("\r").await?;
    }
    sleep(UNTIL_REST).await;
    let before = arcade.sample().await?;
    sleep(bench.window() / 2).await;
    let series = Series(vec![before, arcade.sample().await?]);
    let each = (arcade.process.memory_kib()? - empty) / count as f64;
    let held = series.last().get("players");
    report::print("Idle players", format!("{held} held, {each:.0} KiB each"));
    let bytes = series.growth("frame_bytes_total");
    let cpu = 100.0 * series.per_second("cpu");
    report::print(
        "Idle players at rest",
        format!("{bytes} bytes of frames, {cpu:.1}% CPU"),
    );
    Ok(())
}
