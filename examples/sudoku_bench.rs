//! Times the deal of every drill, and the generator at every level beside Debian's `qqwing` and `sgt-solo` (package
//! sgt-puzzles).
//!
//! `cargo run --release --example sudoku_bench [COUNT]`

use anyhow::{Context, ensure};
use ssh_arcade::game::{Counts, DealRequest, Game, Keymap};
use ssh_arcade::games::sudoku::Sudoku;
use ssh_arcade::games::sudoku::generate::generate;
use ssh_arcade::games::sudoku::solver::Grade;
use std::process::Command;
use std::time::Instant;

/// The levels of the other generators that are nearest to one of ours.
struct OtherLevels {
    qqwing: Option<&'static str>,
    solo: &'static str,
}

/// qqwing knows nothing past pairs: its `expert` takes guesses.
fn nearest_levels(level: Grade) -> OtherLevels {
    let (qqwing, solo) = match level {
        Grade::Easy => (Some("easy"), "3x3db"),
        Grade::Medium => (Some("intermediate"), "3x3di"),
        Grade::Hard => (None, "3x3da"),
        Grade::Expert => (Some("expert"), "3x3de"),
        Grade::Master | Grade::Beyond => (Some("expert"), "3x3du"),
    };
    OtherLevels { qqwing, solo }
}

fn main() -> anyhow::Result<()> {
    let count: u64 = std::env::args()
        .nth(1)
        .map_or(Ok(200), |count| count.parse())
        .context("COUNT is a number")?;
    ensure!(count > 0, "COUNT is at least 1");
    time_drills(count)?;
    println!("Milliseconds a puzzle, over {count} with half-turn symmetry\n");
    println!(
        "{:<7} {:>7} {:>7}   {:<30} sgt-solo",
        "level", "mean", "worst", "qqwing"
    );
    for level in Grade::LEVELS {
        let OtherLevels { qqwing, solo } = nearest_levels(level);
        let time = |seed| {
            let start = Instant::now();
            std::hint::black_box(generate(level, seed));
            start.elapsed().as_secs_f64() * 1000.0
        };
        let times: Vec<_> = (0..count).map(time).collect();
        let mean = times.iter().sum::<f64>() / count as f64;
        let comparison = |name: &str, theirs: anyhow::Result<f64>| match theirs {
            Ok(theirs) => format!("{name:<12} {theirs:>7.2} {:>6.1}x", theirs / mean),
            Err(error) => error.to_string(),
        };
        let qqwing = match qqwing {
            Some(name) => {
                let arguments = [
                    "--difficulty",
                    name,
                    "--symmetry",
                    "rotate180",
                    "--one-line",
                ];
                comparison(name, time_program("qqwing", count, &arguments))
            }
            None => "-".into(),
        };
        let solo = comparison(solo, time_program("sgt-solo", count, &[solo]));
        let worst = times.iter().copied().fold(0.0, f64::max);
        println!(
            "{:<7} {mean:>7.2} {worst:>7.2}   {qqwing:<30} {solo}",
            level.name()
        );
    }
    Ok(())
}

fn time_drills(count: u64) -> anyhow::Result<()> {
    println!(
        "Milliseconds a round of five positions, over {count}\n\n{:<17} {:>7} {:>7}",
        "drill", "mean", "worst"
    );
    for exercise in Sudoku.exercises(&Counts::new(), &Keymap::default()) {
        let mut sum = 0.0;
        let mut worst = 0.0_f64;
        for seed in 0..count {
            let request = DealRequest {
                custom: Some(exercise.custom.clone()),
                ..DealRequest::solo(Sudoku.spec().default_level(), seed)
            };
            let start = Instant::now();
            Sudoku.deal(&request).map_err(anyhow::Error::msg)?;
            let time = start.elapsed().as_secs_f64() * 1000.0;
            sum += time;
            worst = worst.max(time);
        }
        println!(
            "{:<17} {:>7.2} {worst:>7.2}",
            exercise.name,
            sum / count as f64
        );
    }
    println!();
    Ok(())
}

/// Milliseconds a puzzle, without the time that the program takes to start.
fn time_program(program: &str, count: u64, arguments: &[&str]) -> anyhow::Result<f64> {
    let path = format!("{}:/usr/games", std::env::var("PATH").unwrap_or_default());
    let run = |command: &mut Command| {
        let start = Instant::now();
        let output = command
            .env("PATH", &path)
            .output()
            .with_context(|| format!("{program} is not installed"))?;
        let millis = start.elapsed().as_secs_f64() * 1000.0;
        let lines = String::from_utf8_lossy(&output.stdout).lines().count();
        anyhow::Ok((millis, lines))
    };
    // The first start only warms the disk cache.
    run(Command::new(program).arg("--version"))?;
    let (starting, _) = run(Command::new(program).arg("--version"))?;
    let (time, puzzles) = run(Command::new(program)
        .args(["--generate", &count.to_string()])
        .args(arguments))?;
    ensure!(puzzles as u64 == count, "{program} gave {puzzles} lines");
    Ok((time - starting) / count as f64)
}
