//! How long golf takes to deal: `cargo run --example golf_speed`.
//!
//! Each seed is dealt three times and its quickest counts, so that other work on the machine does not.

use ssh_arcade::game::{DealRequest, Game, Seed};
use ssh_arcade::games::golf::Golf;
use std::time::{Duration, Instant};

const SEEDS: Seed = 50;

fn main() {
    let about = Golf.about();
    let levels = about
        .levels
        .iter()
        .map(|level| (level.name.to_owned(), DealRequest::solo(level, 0)));
    let practice = Golf
        .exercises(&Default::default())
        .into_iter()
        .map(|exercise| {
            let name = format!("--practice {}", exercise.custom);
            (
                name,
                DealRequest {
                    custom: Some(exercise.custom),
                    ..DealRequest::solo(about.usual_level(), 0)
                },
            )
        });
    println!("{:<24}{:>10}{:>10}", "deal", "median", "slowest");
    for (name, order) in levels.chain(practice) {
        let time = |seed| {
            let started = Instant::now();
            Golf.deal(&DealRequest {
                seed,
                ..order.clone()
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
