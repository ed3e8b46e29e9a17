//! What one address can cost the others, within the default limits.
//!
//! In each row it asks a new arcade for all that they allow, and tries again when it is refused. Meanwhile ten players at
//! other addresses time their keys in the lobby and a sudoku, and ten time short commands. Memory is the highest rise of
//! the server's anonymous resident set and its unsent bytes. A row fails if it reaches one of the targets below.

mod bystanders;
mod client;
mod overloads;
mod random;

use crate::arcade::{Arcade, Series};
use crate::crowd::{self, CONCURRENT_LOGINS, Fighters};
use crate::report::{self, percentiles};
use crate::terminal::ClientOptions;
use crate::{Bench, address};
use anyhow::ensure;
use bystanders::{Bystanders, Waits};
use clap::ValueEnum;
use client::Greedy;
use std::time::{Duration, Instant};
use tokio::time::sleep;

const KEY_TARGET_MS: f64 = 10.0;
const COMMAND_TARGET_MS: f64 = 100.0;
const MEMORY_TARGET_MIB: f64 = 64.0;
const MEMORY_INTERVAL: Duration = Duration::from_millis(250);
const PUPILS: usize = 30;

/// What the one address does.
#[derive(Clone, Copy, Debug, PartialEq, ValueEnum)]
pub enum Row {
    /// Nothing, for comparison
    Nothing,
    /// Opens screens, sends 32 KB of clicks to each, and hangs up
    HangUps,
    /// Clicks in 30 lobbies of 300×100
    Clicks,
    /// Holds Ctrl-L in 200 such lobbies
    Redraws,
    /// Has guests pause a long run on every level of the puzzles
    Pauses,
    /// Holds a key on the settings screen
    Settings,
    /// Races again and again
    Rematches,
    /// Wins sudokus that are padded to 4 KB
    Padding,
    /// Has guests lose mazes of 64,000 keys
    Losses,
    /// Asks for casts of a 200×200 maze with a key each millisecond
    Casts,
    /// Asks for 200 printouts of golf's slowest level at once
    Prints,
    /// Sends random screens, keys, clicks, sizes and commands
    Random,
    /// Is a class of 30 in the dungeon, which must meet no limit
    Classroom,
}

pub async fn greedy(bench: &Bench) -> anyhow::Result<()> {
    let mut rows = bench.flags.rows.as_slice();
    if rows.is_empty() {
        rows = Row::value_variants();
    }
    let mut failures = Vec::new();
    for &row in rows {
        let outcome = match row {
            Row::Classroom => classroom(bench).await,
            _ => overload(bench, row).await,
        };
        if let Err(error) = outcome {
            failures.push(format!("{row:?}: {error:#}"));
        }
    }
    ensure!(failures.is_empty(), "{}", failures.join("; "));
    Ok(())
}

async fn overload(bench: &Bench, row: Row) -> anyhow::Result<()> {
    let arcade = Arcade::start(&bench.cores.one, "").await?;
    let greedy = Greedy::new(arcade.process.address);
    let clients = overloads::prepare(row, &arcade, &greedy, bench.flags.seed).await?;
    let bystanders = Bystanders::arrive(&arcade).await?;
    let memory_before = arcade.process.held_kib()?;

    // They go on until this is dropped.
    let _clients = clients.start();
    let cost = Cost::measure(&arcade, bystanders, memory_before, bench.window() / 2).await?;
    cost.print(row, &format!("{} requests", greedy.requests()))?;
    // The first cast has to be filmed, which may outlast the measurement.
    let is_filming = row == Row::Casts && cost.series.per_second("cpu") > 0.5;
    ensure!(
        row == Row::Nothing || is_filming || greedy.requests() > 0,
        "the address did nothing"
    );
    cost.check_targets()
}

/// The dungeon is the dearest game, so the whole class plays it.
async fn classroom(bench: &Bench) -> anyhow::Result<()> {
    let arcade = Arcade::start(&bench.cores.one, "").await?;
    let bystanders = Bystanders::arrive(&arcade).await?;
    let memory_before = arcade.process.held_kib()?;

    let school = address::unused();
    let screen = |index| {
        let options = ClientOptions {
            from: Some(school),
            ..crowd::fighter_options(index)
        };
        (crowd::DUNGEON.into(), options)
    };
    let pupils = crowd::log_in(arcade.process.address, PUPILS, CONCURRENT_LOGINS, screen).await?;
    let mut class = Fighters::start(pupils, Duration::from_secs(1), crowd::fight);
    let cost = Cost::measure(&arcade, bystanders, memory_before, bench.window()).await?;
    class.check()?;

    let rate = cost.series.per_second("frames_total");
    let fighting = cost.series.mean("runs_in_danger");
    let done = format!("{fighting:.0} of {PUPILS} in fights, {rate:.0} frames a second in all");
    cost.print(Row::Classroom, &done)?;
    ensure!(
        cost.series.last().limits_met().is_none(),
        "the class met a limit"
    );
    cost.check_targets()
}

/// What the server and the bystanders paid for a row.
struct Cost {
    key_p99_ms: f64,
    command_p99_ms: f64,
    waits: Waits,
    /// How far the server's memory rose, at its highest.
    memory_mib: f64,
    written_kib: f64,
    stored_kib: f64,
    series: Series,
}

impl Cost {
    async fn measure(
        arcade: &Arcade,
        bystanders: Bystanders,
        memory_before: f64,
        time: Duration,
    ) -> anyhow::Result<Self> {
        let written_before = arcade.process.written_kib()?;
        let stored_before = arcade.stored_kib()?;
        let (waits, series, peak_memory) = tokio::try_join!(
            bystanders.measure(time),
            arcade.observe(time),
            peak_memory_kib(arcade, time)
        )?;
        let [key_p99_ms] = percentiles(waits.keys.clone(), [99])?;
        let [command_p99_ms] = percentiles(waits.commands.clone(), [99])?;
        Ok(Self {
            key_p99_ms,
            command_p99_ms,
            waits,
            memory_mib: (peak_memory - memory_before) / 1024.0,
            written_kib: arcade.process.written_kib()? - written_before,
            stored_kib: arcade.stored_kib()? - stored_before,
            series,
        })
    }

    fn print(&self, row: Row, done: &str) -> anyhow::Result<()> {
        let series = &self.series;
        let [key_median] = percentiles(self.waits.keys.clone(), [50])?;
        let [command_median] = percentiles(self.waits.commands.clone(), [50])?;
        report::print(
            format!("{row:?}: others' median and p99"),
            format!(
                "{} keys {key_median:.1}, {:.1} ms; {} commands {command_median:.1}, {:.1} ms",
                self.waits.keys.len(),
                self.key_p99_ms,
                self.waits.commands.len(),
                self.command_p99_ms,
            ),
        );
        report::print(
            format!("{row:?}: the server"),
            format!(
                "{:.1} MiB more, {:.0}% CPU, {:.0} KiB/s of frames, the cap at {:.0}; {:.0} KiB written, {:.0} KiB stored",
                self.memory_mib,
                100.0 * series.per_second("cpu"),
                series.per_second("frame_bytes_total") / 1024.0,
                series.mean("frame_rate"),
                self.written_kib,
                self.stored_kib,
            ),
        );
        report::print(
            format!("{row:?}: the address"),
            format!(
                "{done}, {} results; {}",
                series.growth("results_total"),
                series.last().describe_limits()
            ),
        );
        Ok(())
    }

    fn check_targets(&self) -> anyhow::Result<()> {
        let mut missed = Vec::new();
        for (name, figure, target, unit) in [
            ("keys", self.key_p99_ms, KEY_TARGET_MS, "ms"),
            ("commands", self.command_p99_ms, COMMAND_TARGET_MS, "ms"),
            ("memory", self.memory_mib, MEMORY_TARGET_MIB, "MiB"),
        ] {
            if figure >= target {
                missed.push(format!("{name} over {target} {unit}"));
            }
        }
        ensure!(missed.is_empty(), "{}", missed.join(", "));
        Ok(())
    }
}

async fn peak_memory_kib(arcade: &Arcade, time: Duration) -> anyhow::Result<f64> {
    let began = Instant::now();
    let mut peak = 0.0_f64;
    while began.elapsed() < time {
        sleep(MEMORY_INTERVAL).await;
        peak = peak.max(arcade.process.held_kib()?);
    }
    Ok(peak)
}
