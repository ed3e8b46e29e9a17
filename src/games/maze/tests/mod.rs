//! The maze's tests, and what they share.

mod dealing;
mod review;
mod rules;
mod screens;
mod storage;

use super::board::MazeBoard;
use super::frame::MazeFrame;
use super::plan::MazePlan;
use super::spec::SPEC;
use super::world::MazeWorld;
use super::*;
use crate::game::{Input, Millis, Offscreen, Reply, Seed};
use crate::games::trainer::testing::{self, frame, play};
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

fn deal(level: &str, seed: Seed) -> Box<dyn World> {
    Maze.deal(&DealRequest::solo(SPEC.level(level).unwrap(), seed))
        .unwrap()
}

fn deal_custom(text: &str, seed: Seed) -> Result<Box<dyn World>, String> {
    Maze.deal(&DealRequest {
        custom: Some(text.to_owned()),
        ..DealRequest::solo(&SPEC.levels[0], seed)
    })
}

fn world_of(rows: &[impl AsRef<str>]) -> MazeWorld {
    MazeWorld::new(
        "custom",
        &"16x24".parse().unwrap(),
        MazeBoard::parse(rows).unwrap(),
    )
}

/// Keys of the game and a few others, in vim's notation.
fn random_keys(max_length: usize) -> impl Strategy<Value = Vec<&'static str>> {
    const KEYS: [&str; 17] = [
        "h", "j", "k", "l", "0", "^", "$", "g", "gg", "G", ".", "1", "4", "x", "<Esc>", "<Left>",
        "2l",
    ];
    proptest::collection::vec(proptest::sample::select(&KEYS[..]), 0..max_length)
}

fn viewer() -> Offscreen {
    testing::window(&Maze, 80, 24, false)
}

/// The best line up to its `count`th move right or down.
fn opening(world: &dyn World, count: usize) -> String {
    best_keys(world)
        .split_inclusive(['j', 'l', '$', 'G'])
        .take(count)
        .collect()
}

fn current_frame(world: &dyn World) -> MazeFrame {
    MazeFrame::read(&frame(world)).unwrap()
}

fn best_keys(world: &dyn World) -> String {
    world.print().unwrap().extra["best_keys"]
        .as_str()
        .unwrap()
        .to_owned()
}

fn printed_par(world: &dyn World) -> u64 {
    world.print().unwrap().extra["par"].as_u64().unwrap()
}
