//! What one player waits for while the arcade is busy with others.

use super::capacity::Battle;
use crate::arcade::{Arcade, Observed};
use crate::crowd::{self, Fighters, TRICKLE, all_at};
use crate::typist::{self, Place};
use crate::{Bench, report};
use std::time::Instant;

const PLACES: [Place; 3] = [Place::Lobby, Place::Sudoku, Place::Dungeon];
const BURST: usize = 500;
const BESIDE_BURST: usize = 300;

pub async fn keys(bench: &Bench) -> anyhow::Result<()> {
    for &others in &bench.flags.others {
        let arcade = Arcade::start(&bench.cores.one, "").await?;
        let mut fighters = Fighters::gather(&arcade, others).await?;
        let (waits, battle) = tokio::try_join!(
            typist::waits(arcade.process.address, &PLACES, bench.window()),
            Battle::observe(&arcade, &mut fighters, bench.window())
        )?;
        for (place, waits) in PLACES.into_iter().zip(waits) {
            report::add(
                format!("Beside {others} fighters: key to frame, {place:?}"),
                report::waits(waits)?,
            );
        }
        report::add(
            format!("Beside {others} fighters: their frames"),
            battle.frames()?,
        );
        report::add(format!("Beside {others} fighters: CPU"), battle.cpu());
    }
    Ok(())
}

pub async fn logins(bench: &Bench) -> anyhow::Result<()> {
    let arcade = Arcade::start(&bench.cores.one, "").await?;
    let before = arcade.process.cpu()?;
    let arrived = crowd::gather(arcade.process.address, BURST, TRICKLE, all_at("")).await?;
    let each = 1000.0 * (arcade.process.cpu()? - before) / arrived.len() as f64;
    report::add(
        "CPU for a new player's login and first frame",
        format!("{each:.2} ms"),
    );

    let arcade = Arcade::start(&bench.cores.one, "").await?;
    let mut fighters = Fighters::gather(&arcade, BESIDE_BURST).await?;
    let address = arcade.process.address;
    let before = arcade.read().await?;
    let began = Instant::now();
    let burst = move || async move {
        crowd::gather(address, BURST, BURST, all_at(""))
            .await
            .map(drop)
    };
    crate::on_own_threads(crate::CROWD_NICENESS, burst).await?;
    let took = began.elapsed();
    let seen = Observed(vec![before, arcade.read().await?]);
    let rate = seen.per_second("frames_total") / (BESIDE_BURST + fighters.watchers.len()) as f64;
    report::add(
        format!("{BURST} logins at once, {BESIDE_BURST} fighting"),
        format!(
            "all in after {took:.1?}; {:.2}% of frames late, at {rate:.0} a second",
            seen.late(super::LATE)
        ),
    );
    fighters.check()
}
