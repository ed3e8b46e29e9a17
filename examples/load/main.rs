//! Starts an arcade of its own, plays it over real SSH on loopback, and prints what that cost.
//!
//! `cargo run --release --example load`. It needs Linux and `taskset`; docs/performance.md explains the figures.
//!
//! It prints each server's process id, for `perf record -p`. With `LOAD_SERVER` set to another build of this benchmark,
//! it measures that build's server. Compare two builds by running them in turn, more than once.

mod address;
mod arcade;
mod crowd;
mod floor;
mod link;
mod process;
mod report;
mod sections;
mod terminal;
mod typist;
mod walk;

use clap::Parser;
use process::Cores;
use sections::{Row, Section};
use std::process::ExitCode;
use std::time::{Duration, Instant};

/// The crowd's threads run at a low priority, since they share a core with the clients that measure latency.
const CROWD_NICENESS: i32 = 15;

#[derive(Parser)]
struct Flags {
    /// What to measure [default: everything but the soak]
    sections: Vec<Section>,
    /// The sizes of crowd in `fights`
    #[arg(
        long,
        value_name = "N,…",
        value_delimiter = ',',
        default_value = "100,300,500,700"
    )]
    players: Vec<usize>,
    /// The sizes of crowd in `keys`
    #[arg(
        long,
        value_name = "N,…",
        value_delimiter = ',',
        default_value = "100,500,1500"
    )]
    others: Vec<usize>,
    /// How long a measurement lasts
    #[arg(long, default_value_t = 20, value_parser = clap::value_parser!(u32).range(4..))]
    seconds: u32,
    /// The size of the crowd in `idle`
    #[arg(long, value_name = "N", default_value_t = 4000)]
    idlers: usize,
    /// The rows of `greedy` [default: all]
    #[arg(long, value_name = "ROW,…", value_delimiter = ',')]
    rows: Vec<Row>,
    /// The seed of the row `random`
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// How long the soak lasts
    #[arg(long, default_value_t = 15)]
    minutes: u32,
}

/// What every section works with.
struct Bench {
    flags: Flags,
    cores: Cores,
}

impl Bench {
    /// How long a measurement lasts.
    fn window(&self) -> Duration {
        Duration::from_secs(self.flags.seconds.into())
    }
}

fn main() -> anyhow::Result<ExitCode> {
    rlimit::increase_nofile_limit(u64::MAX)?;
    // The servers under test are this same program, started again with a role.
    match std::env::var(process::ROLE).as_deref() {
        Ok(arcade::ROLE) => return Ok(ssh_arcade::cli::main()),
        Ok(floor::ROLE) => floor::serve()?,
        _ => {}
    }
    let flags = Flags::parse();
    let cores = Cores::divide()?;
    let sections = if flags.sections.is_empty() {
        Section::usual()
    } else {
        flags.sections.clone()
    };
    let bench = Bench { flags, cores };
    let mut status = ExitCode::SUCCESS;
    for section in sections {
        let began = Instant::now();
        eprintln!("{section:?}");
        // Dropping a section's runtime ends all of its players.
        let outcome = runtime(CROWD_NICENESS)?.block_on(section.run(&bench));
        if let Err(error) = outcome {
            report::print(format!("{section:?} FAILED"), format!("{error:#}"));
            status = ExitCode::FAILURE;
        }
        eprintln!("  took {:.0?}", began.elapsed());
    }
    Ok(status)
}

/// On Linux, each thread has a niceness of its own, and hands it down to those that it starts.
fn runtime(niceness: i32) -> std::io::Result<tokio::runtime::Runtime> {
    let set_niceness =
        move || rustix::process::setpriority_process(None, niceness).unwrap_or_default();
    tokio::runtime::Builder::new_multi_thread()
        .enable_all()
        .on_thread_start(set_niceness)
        .build()
}

/// Runs clients that must not queue behind the section's others.
async fn on_own_threads<T: Send + 'static, F: Future<Output = anyhow::Result<T>>>(
    niceness: i32,
    work: impl FnOnce() -> F + Send + 'static,
) -> anyhow::Result<T> {
    let (done, outcome) = tokio::sync::oneshot::channel();
    std::thread::spawn(move || {
        let result = runtime(niceness).map(|runtime| runtime.block_on(work()));
        // Nobody is waiting if the section has failed meanwhile.
        let _ = done.send(result);
    });
    outcome.await??
}
