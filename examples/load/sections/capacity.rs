//! How many fighting players a core holds, and what happens beyond that.

use super::LATE_MS;
use crate::arcade::{Arcade, Series};
use crate::crowd::{self, CONCURRENT_LOGINS, Fighters};
use crate::process::Process;
use crate::report::{self, percentiles};
use crate::terminal::Terminal;
use crate::{Bench, floor};
use std::sync::Arc;
use std::time::{Duration, Instant};
use tokio::time::sleep;

/// What was measured while a crowd fought.
pub struct FightStats {
    series: Series,
    /// Each player's frames a second, as they arrived.
    rates: Vec<f64>,
}

/// Waits for `time`, and gives the frames a second that each terminal got meanwhile.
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

impl FightStats {
    pub async fn observe(
        arcade: &Arcade,
        fighters: &mut Fighters,
        time: Duration,
    ) -> anyhow::Result<Self> {
        let (series, rates) = tokio::join!(arcade.observe(time), rates(&fighters.terminals, time));
        fighters.check()?;
        Ok(Self {
            series: series?,
            rates,
        })
    }

    pub fn describe_frames(&self) -> anyhow::Result<String> {
        let [p5, median, p95] = percentiles(self.rates.clone(), [5, 50, 95])?;
        let late = self.series.percent_late(LATE_MS);
        // A run catches up by half a second at most, so frames later than that slow the game down.
        let very_late = self.series.percent_late(500);
        let cap = self.series.mean("frame_rate");
        Ok(format!(
            "{median:.1} a second (p5 {p5:.1}, p95 {p95:.1}), the cap at {cap:.1}; {late:.2}% late, {very_late:.2}% by 500 ms"
        ))
    }

    pub fn describe_cpu(&self) -> String {
        let server = 100.0 * self.series.per_second("cpu");
        let clients = 100.0 * self.series.per_second("load_cpu");
        let limits = self.series.last().describe_limits();
        format!("{server:.0}% (the clients: {clients:.0}%); {limits}")
    }
}

/// Has the floor send each of `players` frames of `bytes`, at `rate` a second, while it takes their keys. Gives its
/// CPU for a frame, in microseconds.
async fn measure_floor(
    bench: &Bench,
    players: usize,
    bytes: f64,
    rate: f64,
) -> anyhow::Result<f64> {
    let floor = Process::start(floor::ROLE, &bench.cores.one, &[], None)?;
    let command = format!("{bytes:.0} {:.0}", 1e6 / rate);
    let screen = |index| (command.clone(), crowd::fighter_options(index));
    let terminals = crowd::log_in(floor.address, players, CONCURRENT_LOGINS, screen).await?;
    let time = bench.window() / 4;
    let _pressing = Fighters::start(terminals.clone(), Duration::from_secs(1), crowd::press_keys);
    sleep(Duration::from_secs(1)).await;
    let before = floor.cpu()?;
    let frames = rates(&terminals, time).await.iter().sum::<f64>() * time.as_secs_f64();
    Ok(1e6 * (floor.cpu()? - before) / frames)
}

fn describe_stored(arcade: &Arcade) -> anyhow::Result<String> {
    let results: u64 = arcade.query("SELECT count(*) FROM results WHERE unranked IS NULL")?;
    let films: u64 = arcade.query("SELECT count(film) FROM replays")?;
    let news: u64 = arcade.query("SELECT count(*) FROM news")?;
    Ok(format!(
        "{results} ranked results, {films} films, {news} pieces of news"
    ))
}

pub async fn fights(bench: &Bench) -> anyhow::Result<()> {
    for &players in &bench.flags.players {
        measure_crowd(bench, players).await?;
    }
    Ok(())
}

async fn measure_crowd(bench: &Bench, players: usize) -> anyhow::Result<()> {
    let print = |measure, figure| report::print(format!("{players} fighters: {measure}"), figure);
    let arcade = Arcade::start(&bench.cores.one, "").await?;
    let memory_when_empty = arcade.process.memory_kib()?;
    let mut fighters = Fighters::gather(&arcade, players).await?;
    let stats = FightStats::observe(&arcade, &mut fighters, bench.window()).await?;
    let series = &stats.series;
    let screens = players + fighters.watchers.len();

    let fighting = 100.0 * series.mean("runs_in_danger") / players as f64;
    let stored = describe_stored(&arcade)?;
    print("play", format!("{fighting:.0}% in fights; {stored}"));
    print("frames", stats.describe_frames()?);

    let frames = series.growth("frames_total");
    let bytes = series.growth("frame_bytes_total") / frames;
    let rate = series.per_second("frames_total") / screens as f64;
    let kilobytes = bytes * rate / 1000.0;
    print(
        "bytes",
        format!("{kilobytes:.1} KB/s each, {bytes:.0} a frame"),
    );

    let memory = (arcade.process.memory_kib()? - memory_when_empty) / screens as f64;
    print("memory", format!("{memory:.0} KiB each"));
    print("CPU", stats.describe_cpu());

    // The floor needs the core that the arcade had.
    drop(fighters);
    drop(arcade);
    let floor = measure_floor(bench, screens, bytes, rate).await?;
    let cost = 1e6 * series.growth("cpu") / frames;
    print(
        "CPU a frame",
        format!(
            "{cost:.1} µs: {:.2} × the floor's {floor:.1} µs",
            cost / floor
        ),
    );
    Ok(())
}

pub async fn cores(bench: &Bench) -> anyhow::Result<()> {
    let players = bench.flags.players.last().copied().unwrap_or_default();
    let arcade = Arcade::start(&bench.cores.all, "").await?;
    let mut fighters = Fighters::gather(&arcade, players).await?;
    let stats = FightStats::observe(&arcade, &mut fighters, bench.window() / 2).await?;
    drop(fighters);

    let cpu_by_worker = arcade.process.cpu_by_worker()?;
    let total: f64 = cpu_by_worker.iter().sum();
    let mut shares = Vec::new();
    for cpu in cpu_by_worker {
        let percent = 100.0 * cpu / total;
        // The blocking pool's threads have the same name as the workers, but do far less.
        if percent >= 10.0 {
            shares.push(format!("{percent:.0}%"));
        }
    }

    let title = format!("{players} fighters, cores {}", bench.cores.all);
    report::print(format!("{title}: threads' shares"), shares.join(", "));
    report::print(format!("{title}: frames"), stats.describe_frames()?);
    Ok(())
}
