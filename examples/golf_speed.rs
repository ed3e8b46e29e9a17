//! How long golf takes to deal: `cargo run --example golf_speed`.
//!
//! Each seed is dealt three times and its quickest counts, so that other work on the machine does not.

use ssh_arcade::game::{DealRequest, Game, Keymap, Seed};
use ssh_arcade::games::golf::Golf;
use std::time::{Duration, Instant};

const SEEDS: Seed = 50;

fn main() {
    let spec = Golf.spec();
    let mut requests = Vec::new();
    for level in spec.levels {
        requests.push((level.name.to_owned(), DealRequest::solo(level, 0)));
    }
    for exercise in Golf.exercises(&Default::default(), &Keymap::default()) {
        let name = format!("--practice {}", exercise.custom);
        let request = DealRequest {
            custom: Some(exercise.custom),
            ..DealRequest::solo(spec.default_level(), 0)
        };
        requests.push((name, request));
    }

    println!("{:<24}{:>10}{:>10}", "deal", "median", "slowest");
    for (name, request) in requests {
        let time = |seed| {
            let started = Instant::now();
            Golf.deal(&DealRequest {
                seed,
                ..request.clone()
            })
            .unwrap_or_else(|why| panic!("{name}, seed {seed}: {why}"));
            started.elapsed()
        };
        let mut deals: Vec<Duration> = (0..SEEDS)
            .map(|seed| time(seed).min(time(seed)).min(time(seed)))
            .collect();
        deals.sort();
        println!(
            "{name:<24}{:>10.1?}{:>10.1?}",
            deals[deals.len() / 2],
            deals[deals.len() - 1]
        );
    }
}
