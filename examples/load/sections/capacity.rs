//! How many fighting players a core holds, and what happens beyond that.

use super::LATE;
use crate::arcade::{Arcade, Observed};
use crate::crowd::{self, Fighters, TRICKLE};
use crate::process::Process;
use crate::report::{self, percentiles};
use crate::terminal::Terminal;
use crate::{Bench, floor};
use std::sync::Arc;
use std::time::{Duration, Instant};
use tokio::time::sleep;

pub struct Battle {
    seen: Observed,
    /// Each player's frames a second, as they arrived.
    rates: Vec<f64>,
}

async fn rates(terminals: &[Arc<Terminal>], time: Duration) -> Vec<f64> {
    let before: Vec<_> = terminals.iter().map(|terminal| terminal.frames()).collect();
    let began = Instant::now();
    sleep(time).await;
    let seconds = began.elapsed().as_secs_f64();
    terminals
        .iter()
        .zip(before)
        .map(|(terminal, before)| (terminal.frames() - before) as f64 / seconds)
        .collect()
}

impl Battle {
    pub async fn observe(
        arcade: &Arcade,
        fighters: &mut Fighters,
        time: Duration,
    ) -> anyhow::Result<Self> {
        let (seen, rates) = tokio::join!(arcade.observe(time), rates(&fighters.terminals, time));
        fighters.check()?;
        Ok(Self { seen: seen?, rates })
    }

    pub fn frames(&self) -> anyhow::Result<String> {
        let [low, middle, high] = percentiles(self.rates.clone(), [5, 50, 95])?;
        // A run that is left alone for over half a second loses the excess.
        let [late, slowing] = [LATE, 500].map(|millis| self.seen.late(millis));
        let cap = self.seen.mean("frame_rate");
        Ok(format!(
            "{middle:.1} a second (p5 {low:.1}, p95 {high:.1}), the cap at {cap:.1}; {late:.2}% late, {slowing:.2}% by 500 ms"
        ))
    }

    pub fn cpu(&self) -> String {
        let [server, load] = ["cpu", "load_cpu"].map(|name| 100.0 * self.seen.per_second(name));
        format!(
            "{server:.0}% (the clients: {load:.0}%), with {} refusals",
            self.seen.last().refusals()
        )
    }
}

/// The floor's CPU for a frame, in microseconds: by itself, and while it takes the fighters' keys.
async fn floors(bench: &Bench, players: usize, bytes: f64, rate: f64) -> anyhow::Result<[f64; 2]> {
    let floor = Process::start(floor::ROLE, &bench.cores.one, &[], None)?;
    let screen = |index| {
        (
            format!("{bytes:.0} {:.0}", 1e6 / rate),
            crowd::fighter_traits(index),
        )
    };
    let terminals = crowd::gather(floor.address, players, TRICKLE, screen).await?;
    let time = bench.window() / 4;
    let cost = async || {
        sleep(Duration::from_secs(1)).await;
        let before = floor.cpu()?;
        let frames = rates(&terminals, time).await.iter().sum::<f64>() * time.as_secs_f64();
        anyhow::Ok(1e6 * (floor.cpu()? - before) / frames)
    };
    let bare = cost().await?;
    let _pressing = Fighters::start(terminals.clone(), Duration::from_secs(1), crowd::press_keys);
    Ok([bare, cost().await?])
}

pub async fn fights(bench: &Bench) -> anyhow::Result<()> {
    for &players in &bench.flags.players {
        let add = |measure, figure| report::add(format!("{players} fighters: {measure}"), figure);
        let arcade = Arcade::start(&bench.cores.one, "").await?;
        let empty = arcade.process.memory()?;
        let mut fighters = Fighters::gather(&arcade, players).await?;
        let battle = Battle::observe(&arcade, &mut fighters, bench.window()).await?;
        let seen = &battle.seen;
        let screens = (players + fighters.watchers.len()) as f64;
        let stored = "SELECT count(*) || ' ranked results, ' || (SELECT count(film) FROM replays) || ' films, '
                             || (SELECT count(*) FROM news) || ' pieces of news' FROM results WHERE unranked IS NULL";
        let fighting = 100.0 * seen.mean("runs_in_danger") / players as f64;
        add(
            "play",
            format!(
                "{fighting:.0}% in fights; {}",
                arcade.stored::<String>(stored)?
            ),
        );
        add("frames", battle.frames()?);
        let frames = seen.growth("frames_total");
        let bytes = seen.growth("frame_bytes_total") / frames;
        let rate = seen.per_second("frames_total") / screens;
        add(
            "bytes",
            format!("{:.1} KB/s each, {bytes:.0} a frame", bytes * rate / 1000.0),
        );
        add(
            "memory",
            format!(
                "{:.0} KiB each",
                (arcade.process.memory()? - empty) / screens
            ),
        );
        add("CPU", battle.cpu());
        drop((fighters, arcade));
        let cost = 1e6 * seen.growth("cpu") / frames;
        let floors = floors(bench, screens as usize, bytes, rate).await?;
        let [bare, keyed] = floors.map(|floor| format!("{:.2} × {floor:.1} µs", cost / floor));
        add(
            "CPU a frame",
            format!("{cost:.1} µs: {keyed} of the floor with keys, {bare} without"),
        );
    }
    Ok(())
}

pub async fn cores(bench: &Bench) -> anyhow::Result<()> {
    let players = bench.flags.players.last().copied().unwrap_or_default();
    let arcade = Arcade::start(&bench.cores.all, "").await?;
    let battle = Battle::observe(
        &arcade,
        &mut Fighters::gather(&arcade, players).await?,
        bench.window() / 2,
    )
    .await?;
    let used = arcade.process.cpu_by_worker()?;
    let shares = used
        .iter()
        .map(|cpu| 100.0 * cpu / used.iter().sum::<f64>())
        .filter(|&share| share >= 10.0);
    let shares: Vec<_> = shares.map(|share| format!("{share:.0}%")).collect();
    report::add(
        format!(
            "{players} fighters, cores {}: threads' shares",
            bench.cores.all
        ),
        shares.join(", "),
    );
    report::add(
        format!("{players} fighters, cores {}: frames", bench.cores.all),
        battle.frames()?,
    );
    Ok(())
}
