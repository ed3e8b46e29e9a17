//! What one player waits for while the arcade is busy with others.

use super::capacity::FightStats;
use crate::arcade::{Arcade, Series};
use crate::crowd::{self, CONCURRENT_LOGINS, Fighters, all_at};
use crate::typist::{self, TypistScreen};
use crate::{Bench, report};
use std::time::Instant;

const SCREENS: [TypistScreen; 3] = [
    TypistScreen::Lobby,
    TypistScreen::Sudoku,
    TypistScreen::Dungeon,
];
const BURST: usize = 500;
const FIGHTERS_BESIDE_BURST: usize = 300;

pub async fn keys(bench: &Bench) -> anyhow::Result<()> {
    for &others in &bench.flags.others {
        let arcade = Arcade::start(&bench.cores.one, "").await?;
        let mut fighters = Fighters::gather(&arcade, others).await?;
        let (waits, stats) = tokio::try_join!(
            typist::waits(arcade.process.address, &SCREENS, bench.window()),
            FightStats::observe(&arcade, &mut fighters, bench.window())
        )?;
        for (screen, waits) in SCREENS.into_iter().zip(waits) {
            report::print(
                format!("Beside {others} fighters: key to frame, {screen:?}"),
                report::describe_waits(waits)?,
            );
        }
        report::print(
            format!("Beside {others} fighters: their frames"),
            stats.describe_frames()?,
        );
        report::print(
            format!("Beside {others} fighters: CPU"),
            stats.describe_cpu(),
        );
    }
    Ok(())
}

pub async fn logins(bench: &Bench) -> anyhow::Result<()> {
    login_cost(bench).await?;
    login_burst(bench).await
}

async fn login_cost(bench: &Bench) -> anyhow::Result<()> {
    let arcade = Arcade::start(&bench.cores.one, "").await?;
    let before = arcade.process.cpu()?;
    let arrived =
        crowd::log_in(arcade.process.address, BURST, CONCURRENT_LOGINS, all_at("")).await?;
    let each = 1000.0 * (arcade.process.cpu()? - before) / arrived.len() as f64;
    report::print(
        "CPU for a new player's login and first frame",
        format!("{each:.2} ms"),
    );
    Ok(())
}

/// Reports how long a burst of logins takes, and what it does to the frames of those who are playing.
async fn login_burst(bench: &Bench) -> anyhow::Result<()> {
    let arcade = Arcade::start(&bench.cores.one, "").await?;
    let mut fighters = Fighters::gather(&arcade, FIGHTERS_BESIDE_BURST).await?;
    let address = arcade.process.address;
    let before = arcade.sample().await?;
    let began = Instant::now();
    let burst = move || async move {
        crowd::log_in(address, BURST, BURST, all_at(""))
            .await
            .map(drop)
    };
    crate::on_own_threads(crate::CROWD_NICENESS, burst).await?;
    let took = began.elapsed();
    let series = Series(vec![before, arcade.sample().await?]);
    let screens = FIGHTERS_BESIDE_BURST + fighters.watchers.len();
    let rate = series.per_second("frames_total") / screens as f64;
    report::print(
        format!("{BURST} logins at once, {FIGHTERS_BESIDE_BURST} fighting"),
        format!(
            "all in after {took:.1?}; {:.2}% of frames late, at {rate:.0} a second",
            series.percent_late(super::LATE_MS)
        ),
    );
    fighters.check()
}
