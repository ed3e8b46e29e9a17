//! What players cost who do nothing.

use crate::arcade::{Arcade, Observed};
use crate::crowd::{self, TRICKLE};
use crate::{Bench, report};
use std::time::{Duration, Instant};
use tokio::time::sleep;

/// A lobby rests a minute after its last key.
const UNTIL_REST: Duration = Duration::from_secs(62);

pub async fn idle(bench: &Bench) -> anyhow::Result<()> {
    let arcade = Arcade::start(&bench.cores.one, "").await?;
    let count = bench.flags.idlers;
    let empty = arcade.process.memory()?;
    let began = Instant::now();
    let terminals =
        crowd::gather(arcade.process.address, count, TRICKLE, crowd::all_at("")).await?;
    eprintln!(
        "  {count} are in after {:.0?}; waiting for their lobbies to rest",
        began.elapsed()
    );
    for terminal in &terminals {
        terminal.press_and_see("\r").await?;
    }
    sleep(UNTIL_REST).await;
    let before = arcade.read().await?;
    sleep(bench.window() / 2).await;
    let seen = Observed(vec![before, arcade.read().await?]);
    let each = (arcade.process.memory()? - empty) / count as f64;
    let held = seen.last().get("players");
    report::add("Idle players", format!("{held} held, {each:.0} KiB each"));
    let bytes = seen.growth("frame_bytes_total");
    let cpu = 100.0 * seen.per_second("cpu");
    report::add(
        "Idle players at rest",
        format!("{bytes} bytes of frames, {cpu:.1}% CPU"),
    );
    Ok(())
}
