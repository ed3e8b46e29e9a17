//! Starts an arcade of its own, plays it over real SSH on loopback, and prints what that cost.
//!
//! `cargo run --release --example load`. It needs Linux and `taskset`; docs/performance.md explains the figures.

mod arcade;
mod crowd;
mod floor;
mod link;
mod process;
mod report;
mod script;
mod sections;
mod terminal;

use clap::Parser;
use process::Cores;
use report::Report;
use script::Script;
use sections::Section;
use std::process::ExitCode;
use std::sync::Arc;
use std::time::{Duration, Instant};

#[derive(Parser)]
struct Flags {
    /// What to measure [default: everything but the soak]
    sections: Vec<Section>,
    /// The sizes of crowd in `fights`
    #[arg(long, value_name = "N,…", value_delimiter = ',', default_value = "100,300,600,1000")]
    players: Vec<usize>,
    /// How long each measurement lasts; in 30, every fighter ends a run
    #[arg(long, default_value_t = 30)]
    seconds: u64,
    /// The size of the crowd in `strain`: more than one core can serve
    #[arg(long, value_name = "N", default_value_t = 1500)]
    overload: usize,
    /// The size of the crowd in `keys`
    #[arg(long, value_name = "N", default_value_t = 500)]
    others: usize,
    /// The size of the crowd in `idle`
    #[arg(long, value_name = "N", default_value_t = 10_000)]
    idlers: usize,
    /// How long the soak lasts
    #[arg(long, default_value_t = 15)]
    minutes: u32,
}

/// What every section works with.
struct Bench {
    flags: Flags,
    cores: Cores,
    scripts: Arc<[Script]>,
    report: Report,
}

impl Bench {
    fn window(&self) -> Duration {
        Duration::from_secs(self.flags.seconds)
    }
}

fn main() -> anyhow::Result<ExitCode> {
    rlimit::increase_nofile_limit(u64::MAX)?;
    match std::env::var(process::ROLE).as_deref() {
        Ok(arcade::ROLE) => return Ok(ssh_arcade::cli::main()),
        Ok(floor::ROLE) => floor::serve()?,
        _ => {}
    }
    let (flags, cores) = (Flags::parse(), Cores::divide()?);
    let sections = if flags.sections.is_empty() { Section::usual() } else { flags.sections.clone() };
    eprintln!("Recording the bot's keys");
    let bench = Bench { flags, cores, scripts: script::record()?.into(), report: Report::default() };
    let mut status = ExitCode::SUCCESS;
    for section in sections {
        let began = Instant::now();
        eprintln!("{section:?}");
        // Dropping a section's runtime ends all of its players.
        if let Err(error) = runtime()?.block_on(section.run(&bench)) {
            bench.report.add(format!("{section:?} FAILED"), format!("{error:#}"), "");
            status = ExitCode::FAILURE;
        }
        eprintln!("  took {:.0?}", began.elapsed());
    }
    print!("\n{}", bench.report);
    Ok(status)
}

fn runtime() -> std::io::Result<tokio::runtime::Runtime> {
    tokio::runtime::Builder::new_multi_thread().enable_all().build()
}
