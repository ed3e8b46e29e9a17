//! The maze's tests, and what they share.

mod dealing;
mod review;
mod rules;
mod screens;
mod storage;

use super::about::ABOUT;
use super::board::Board;
use super::plan::Plan;
use super::sight::Sight;
use super::world::MazeWorld;
use super::*;
use crate::game::{Input, Millis, Offscreen, Reply, Seed};
use crate::term::keys;
use proptest::prelude::*;

#[rustfmt::skip]
const HALL: [&str; 7] = [
    "###############",
    "#@            #",
    "# # ######### #",
    "# #     K   # #",
    "# ########### #",
    "#             E",
    "###############",
];
/// The time between two keys.
const BEAT: Millis = 100;

fn deal(level: &str, seed: Seed) -> Box<dyn World> {
    Maze.deal(&Order::solo(ABOUT.level(level).unwrap(), seed)).unwrap()
}

fn deal_custom(text: &str, seed: Seed) -> Result<Box<dyn World>, String> {
    Maze.deal(&Order { custom: Some(text.to_owned()), ..Order::solo(&ABOUT.levels[0], seed) })
}

fn world_of(rows: &[impl AsRef<str>]) -> MazeWorld {
    MazeWorld::new("custom", &"16x24".parse().unwrap(), Board::parse(rows).unwrap())
}

/// Presses keys as the core does, from `now`, and returns the time of the last.
fn play(world: &mut dyn World, text: &str, mut now: Millis) -> Millis {
    for event in keys(text) {
        now += BEAT;
        world.advance(now);
        assert_eq!(world.outcome(), None, "keys are left over");
        world.input(0, Input::Key(event), now);
    }
    now
}

/// Keys of the game and a few others, in vim's notation.
fn mashing(most: usize) -> impl Strategy<Value = Vec<&'static str>> {
    const KEYS: [&str; 17] =
        ["h", "j", "k", "l", "0", "^", "$", "g", "gg", "G", ".", "1", "4", "x", "<Esc>", "<Left>", "2l"];
    proptest::collection::vec(proptest::sample::select(&KEYS[..]), 0..most)
}

fn stage() -> Offscreen {
    Offscreen::new(80, 24, Look::default())
}

/// The best line up to its `count`th move right or down.
fn opening(world: &dyn World, count: usize) -> String {
    best_keys(world).split_inclusive(['j', 'l', '$', 'G']).take(count).collect()
}

fn frame(world: &dyn World) -> Vec<u8> {
    let mut frame = Vec::new();
    world.write_frame(&mut frame);
    frame
}

fn seen(world: &dyn World) -> Sight {
    Sight::read(&frame(world)).unwrap()
}

fn best_keys(world: &dyn World) -> String {
    world.print().unwrap().extra["best_keys"].as_str().unwrap().to_owned()
}

fn printed_par(world: &dyn World) -> u64 {
    world.print().unwrap().extra["par"].as_u64().unwrap()
}
