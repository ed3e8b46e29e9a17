//! How many fighting players a core holds, and what happens beyond that.

use super::LATE;
use crate::arcade::{Arcade, Observed};
use crate::crowd::{self, Fighters, TRICKLE};
use crate::process::Process;
use crate::report::percentiles;
use crate::terminal::Terminal;
use crate::{Bench, floor};
use std::sync::Arc;
use std::time::{Duration, Instant};
use tokio::time::sleep;

struct Battle {
    observed: Observed,
    /// Each player's frames a second, as they arrived.
    rates: Vec<f64>,
    /// For each player, in KiB.
    memory: f64,
    cpu_by_worker: Vec<f64>,
}

async fn battle(bench: &Bench, cores: &str, players: usize) -> anyhow::Result<Battle> {
    let arcade = Arcade::start(cores, "").await?;
    let empty = arcade.process.memory()?;
    let mut fighters = Fighters::gather(bench, &arcade, players).await?;
    eprintln!("  {players} are playing");
    let (observed, rates) =
        tokio::join!(arcade.observe(bench.window()), rates(&fighters.terminals, bench.window()));
    fighters.check()?;
    let memory = (arcade.process.memory()? - empty) / players as f64;
    Ok(Battle { observed: observed?, rates, memory, cpu_by_worker: arcade.process.cpu_by_worker()? })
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
    fn spread(&self) -> anyhow::Result<String> {
        let [low, middle, high] = percentiles(self.rates.clone(), [5, 50, 95])?;
        Ok(format!("{middle:.1} (p5 {low:.1}, p95 {high:.1})"))
    }

    fn cpu(&self) -> String {
        let [server, load] = ["cpu", "load_cpu"].map(|name| 100.0 * self.observed.per_second(name));
        format!("{server:.0}% (the clients: {load:.0}%)")
    }
}

/// The floor's CPU for a frame, in microseconds.
async fn floor(bench: &Bench, players: usize, bytes: f64, rate: f64) -> anyhow::Result<f64> {
    let floor = Process::start(floor::ROLE, &bench.cores.one, &[], None)?;
    let terminals =
        crowd::gather(floor.address, players, TRICKLE, |_| format!("{bytes:.0} {:.0}", 1e6 / rate)).await?;
    let (before, time) = (floor.cpu()?, bench.window() / 2);
    let frames = rates(&terminals, time).await.iter().sum::<f64>() * time.as_secs_f64();
    Ok(1e6 * (floor.cpu()? - before) / frames)
}

pub async fn fights(bench: &Bench) -> anyhow::Result<()> {
    for &players in &bench.flags.players {
        let battle = battle(bench, &bench.cores.one, players).await?;
        let (seen, count) = (&battle.observed, players as f64);
        let add = |measure, figure, target| {
            bench.report.add(format!("{players} players: {measure}"), figure, target)
        };
        let (fighting, results) = (100.0 * seen.mean("runs_in_danger") / count, seen.growth("results_total"));
        add("time in fights", format!("{fighting:.0}%, and {results} results written"), "most");
        add("frames a second", battle.spread()?, "");
        let [late, very] = [LATE, 34].map(|millis| seen.late(millis));
        add("late frames", format!("{late:.2}% ({very:.2}% by a whole frame)"), "under 1%");
        let frames = seen.growth("frames_total");
        let (bytes, rate) =
            (seen.growth("frame_bytes_total") / frames, seen.per_second("frames_total") / count);
        add("bytes", format!("{:.1} KB/s each, {bytes:.0} a frame", bytes * rate / 1000.0), "16 KB/s");
        add("memory", format!("{:.0} KiB each", battle.memory), "160 KiB");
        add("CPU", battle.cpu(), "");
        let (cost, floor) = (1e6 * seen.growth("cpu") / frames, floor(bench, players, bytes, rate).await?);
        add("CPU a frame", format!("{cost:.1} µs, {:.2} × the floor's {floor:.1} µs", cost / floor), "2 ×");
    }
    Ok(())
}

pub async fn strain(bench: &Bench) -> anyhow::Result<()> {
    let players = bench.flags.overload;
    let battle = battle(bench, &bench.cores.one, players).await?;
    let add =
        |measure, figure, target| bench.report.add(format!("{players} players: {measure}"), figure, target);
    add("frames a second", battle.spread()?, "lower, evenly");
    add("CPU", battle.cpu(), "");
    // A run that is left alone for over half a second loses the excess.
    add("frames that slowed game time", format!("{:.2}%", battle.observed.late(500)), "none");
    add("refused or dropped", battle.observed.last().refusals().to_string(), "none");
    Ok(())
}

pub async fn cores(bench: &Bench) -> anyhow::Result<()> {
    let players = bench.flags.players.last().copied().unwrap_or_default();
    let battle = battle(bench, &bench.cores.all, players).await?;
    let total: f64 = battle.cpu_by_worker.iter().sum();
    let shares = battle.cpu_by_worker.iter().map(|cpu| 100.0 * cpu / total).filter(|&share| share >= 5.0);
    let shares: Vec<_> = shares.map(|share| format!("{share:.0}%")).collect();
    let measure = format!("{players} players, cores {}: threads' shares", bench.cores.all);
    bench.report.add(measure, shares.join(", "), "one for each core");
    Ok(())
}
