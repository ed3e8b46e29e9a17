//! What one player waits for while the arcade is busy with others.

use super::LATE;
use crate::Bench;
use crate::arcade::{Arcade, Observed};
use crate::crowd::{self, Fighters, TRICKLE};
use crate::report::percentiles;
use crate::terminal::{Terminal, Traits, new_key};
use futures_util::future::try_join_all;
use std::net::SocketAddr;
use std::time::{Duration, Instant};
use tokio::time::sleep;

const TYPISTS: usize = 8;
const BURST: usize = 500;
const BESIDE_BURST: usize = 300;

/// A name, the command, and the key that leads to where `j` and `k` move the cursor.
const PLACES: [(&str, &str, &str); 2] = [("the lobby", "", "\r"), ("a sudoku", "sudoku easy --seed 1", " ")];

/// Each key's wait in milliseconds.
async fn typist(
    address: SocketAddr,
    command: &str,
    enter: &'static str,
    time: Duration,
) -> anyhow::Result<Vec<f64>> {
    let terminal = Terminal::connect(address, new_key(), Traits::default()).await?;
    terminal.open(command).await?;
    terminal.press_and_see(enter).await?;
    let (began, mut waits) = (Instant::now(), Vec::new());
    for key in ["j", "k"].into_iter().cycle().take_while(|_| began.elapsed() < time) {
        sleep(Duration::from_millis(rand::random_range(60..200))).await;
        let pressed = Instant::now();
        terminal.press_and_see(key).await?;
        waits.push(1000.0 * pressed.elapsed().as_secs_f64());
    }
    Ok(waits)
}

pub async fn keys(bench: &Bench) -> anyhow::Result<()> {
    let arcade = Arcade::start(&bench.cores.one, "").await?;
    let others = bench.flags.others;
    let mut fighters = Fighters::gather(bench, &arcade, others).await?;
    let (address, time) = (arcade.process.address, bench.window());
    // On a thread of their own, the typists do not queue behind the other clients.
    let typing = tokio::task::spawn_blocking(move || {
        let typists =
            |(_, command, enter)| try_join_all((0..TYPISTS).map(|_| typist(address, command, enter, time)));
        crate::runtime()?.block_on(try_join_all(PLACES.map(typists)))
    });
    for ((place, ..), waits) in PLACES.into_iter().zip(typing.await??) {
        let waits = waits.concat();
        let (count, [middle, high]) = (waits.len(), percentiles(waits, [50, 99])?);
        let figure = format!("p99 {high:.1} ms, median {middle:.1} ms, of {count} keys");
        bench.report.add(format!("Key to frame in {place}, {others} fighting"), figure, "p99 10 ms");
    }
    fighters.check()
}

pub async fn logins(bench: &Bench) -> anyhow::Result<()> {
    let arcade = Arcade::start(&bench.cores.one, "").await?;
    let before = arcade.process.cpu()?;
    let arrived = crowd::gather(arcade.process.address, BURST, TRICKLE, |_| String::new()).await?;
    let each = 1000.0 * (arcade.process.cpu()? - before) / arrived.len() as f64;
    bench.report.add("CPU for a new player's login and first frame", format!("{each:.2} ms"), "2 ms");

    let arcade = Arcade::start(&bench.cores.one, "").await?;
    let mut fighters = Fighters::gather(bench, &arcade, BESIDE_BURST).await?;
    let (address, before, began) = (arcade.process.address, arcade.read().await?, Instant::now());
    let bursting = tokio::task::spawn_blocking(move || {
        crate::runtime()?.block_on(crowd::gather(address, BURST, BURST, |_| String::new())).map(drop)
    });
    bursting.await??;
    let (took, seen) = (began.elapsed(), Observed(vec![before, arcade.read().await?]));
    let [late, very, stalled] = [LATE, 34, 100].map(|millis| seen.late(millis));
    bench.report.add(
        format!("{BURST} logins at once, {BESIDE_BURST} fighting"),
        format!("all in within {took:.1?}"),
        "",
    );
    let figure = format!("{late:.2}% ({very:.2}% by a frame, {stalled:.2}% by 100 ms)");
    bench.report.add("Late frames meanwhile", figure, "no stall");
    fighters.check()
}
