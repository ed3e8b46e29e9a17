//! Digs mazes, hides the key, and deals again until the maze is fair.

use super::board::{Board, NO_WAY, Tile};
use super::grid::{Dir, Grid, Pos};
use super::par::par;
use super::plan::Plan;
use crate::game::{Random, Seed};

const START: Pos = Pos::new(1, 1);
/// How far a ranked maze's par may be from its level's median.
const FAIR_PERCENT: u16 = 5;

pub fn deal(plan: &Plan, seed: Seed) -> Board {
    let mut random = Random::new(seed);
    let fair = |board: &Board| {
        plan.median_par
            .is_none_or(|median| par(board).abs_diff(median) <= median * FAIR_PERCENT / 100)
    };
    loop {
        if let Some(board) = attempt(plan, &mut random).filter(fair) {
            return board;
        }
    }
}

fn attempt(plan: &Plan, random: &mut Random) -> Option<Board> {
    let mut tiles = dig(plan, random);
    let exit = Pos::new(tiles.width() - 1, tiles.height() - 2);
    tiles[exit] = Tile::Floor;
    let key = *random.pick(&hiding_places(&tiles, exit, plan.least_detour()))?;
    Some(Board {
        tiles,
        start: START,
        key,
        exit,
    })
}

/// Depth first. Rooms are the tiles whose row and column are both odd.
fn dig(plan: &Plan, random: &mut Random) -> Grid<Tile> {
    let mut tiles = Grid::new(plan.cols | 1, plan.rows | 1, Tile::Wall);
    tiles[START] = Tile::Floor;
    let mut way = vec![START];
    while let Some(&room) = way.last() {
        let undug = |&dir: &Dir| tiles.get(room.step(dir).step(dir)) == Some(Tile::Wall);
        let choices: Vec<Dir> = Dir::ALL.into_iter().filter(undug).collect();
        if let Some(&dir) = random.pick(&choices) {
            for pos in room.ray(dir).take(2) {
                tiles[pos] = Tile::Floor;
            }
            way.push(room.step(dir).step(dir));
        } else {
            way.pop();
        }
    }
    tiles
}

/// The dead ends that lie at least `least_detour` steps off the direct way.
fn hiding_places(tiles: &Grid<Tile>, exit: Pos, least_detour: u16) -> Vec<Pos> {
    let from_start = tiles.distances(START);
    let from_exit = tiles.distances(exit);
    let dead_end = |pos: Pos| {
        Dir::ALL
            .iter()
            .filter(|&&dir| tiles.is_floor(pos.step(dir)))
            .count()
            == 1
    };
    // There is one way between any two tiles, so going by a tile walks its detour twice.
    let detour = |pos: Pos| (from_start[pos] + from_exit[pos] - from_exit[START]) / 2;
    let hidden =
        |&pos: &Pos| from_start[pos] != NO_WAY && dead_end(pos) && detour(pos) >= least_detour;
    tiles.positions().filter(hidden).collect()
}
