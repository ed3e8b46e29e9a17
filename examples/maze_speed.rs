//! How long the maze takes to deal and to draw: `cargo run --release --example maze_speed`.

use ssh_arcade::game::{DealRequest, Game, Input, Offscreen, Seed};
use ssh_arcade::games::maze::Maze;
use ssh_arcade::term::{Look, Painter, keys};
use std::time::{Duration, Instant};

const SEEDS: Seed = 200;
const MILLIS_PER_KEY: u64 = 250;

fn main() {
    let spec = Maze.spec();
    let levels = spec
        .ranked_levels()
        .map(|level| (level.name, DealRequest::solo(level, 0)));
    let largest = DealRequest {
        custom: Some("200x200 9999".to_owned()),
        ..DealRequest::solo(&spec.levels[0], 0)
    };
    println!(
        "{:<10}{:>12}{:>14}{:>12}{:>13}",
        "level", "mean deal", "slowest deal", "key + frame", "bytes a key"
    );
    for (name, request) in levels.chain([("200x200", largest)]) {
        let deals: Vec<Duration> = (0..SEEDS)
            .map(|seed| {
                time_deal(&DealRequest {
                    seed,
                    ..request.clone()
                })
            })
            .collect();
        let mean = deals.iter().sum::<Duration>() / SEEDS as u32;
        let slowest = deals.iter().max().expect("some seeds were dealt");
        let (frame, bytes) = play_best_line(&request);
        println!("{name:<10}{mean:>12.1?}{slowest:>14.1?}{frame:>12.0?}{bytes:>13}");
    }
}

/// The time includes the search for par, which is a part of dealing.
fn time_deal(request: &DealRequest) -> Duration {
    let started = Instant::now();
    Maze.deal(request).expect("a valid request");
    started.elapsed()
}

/// The mean time and bytes of one key and its frame, at 80×24 in 256 colours.
fn play_best_line(request: &DealRequest) -> (Duration, usize) {
    let mut world = Maze.deal(request).expect("a valid request");
    let printout = world.print().expect("mazes print");
    let line = keys(
        printout.extra["best_keys"]
            .as_str()
            .expect("the keys are text"),
    );
    let mut viewer = Offscreen::new(80, 24, Look::default());
    let mut painter = Painter::default();
    let mut out = Vec::new();
    painter.paint(&mut viewer.draw(&*world, 0), &mut Vec::new());

    let started = Instant::now();
    let mut now = 0;
    for &key in &line {
        now += MILLIS_PER_KEY;
        world.advance(now);
        world.input(0, Input::Key(key), now);
        painter.paint(&mut viewer.draw(&*world, now), &mut out);
    }
    let time_per_key = started.elapsed() / line.len() as u32;
    let bytes_per_key = out.len() / line.len();
    (time_per_key, bytes_per_key)
}
