//! The inside of the `ssh-arcade` binary. No Rust API is offered: every item may change.
#![doc(hidden)]

pub mod access;
pub mod calendar;
pub mod cli;
pub mod clock;
pub mod commands;
pub mod competition;
pub mod config;
pub mod game;
pub mod games;
pub mod hub;
mod rate;
pub mod server;
pub mod settings;
pub mod share;
mod ssh;
pub mod store;
pub mod term;
mod text;
pub mod ui;
pub mod words;

/// Property tests try the same `cases` on every run.
#[cfg(test)]
fn seeded(cases: u32) -> proptest::test_runner::Config {
    use proptest::test_runner::{Config, RngSeed};
    Config {
        cases,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Config::default()
    }
}
