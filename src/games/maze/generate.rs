//! Digs mazes, hides the key, and deals again until the maze is fair.

use super::board::{MazeBoard, MazeTile, UNREACHABLE};
use super::grid::{Dir, Pos, TileGrid};
use super::par::par;
use super::plan::MazePlan;
use crate::game::{Random, Seed};

const START: Pos = Pos::new(1, 1);
/// How far a ranked maze's par may be from its level's median.
const FAIR_PERCENT: u16 = 5;

pub fn deal(plan: &MazePlan, seed: Seed) -> MazeBoard {
    let mut random = Random::new(seed);
    loop {
        if let Some(board) = attempt(plan, &mut random)
            && is_fair(plan, &board)
        {
            return board;
        }
    }
}

fn is_fair(plan: &MazePlan, board: &MazeBoard) -> bool {
    let Some(median) = plan.median_par else {
        return true;
    };
    par(board).abs_diff(median) <= median * FAIR_PERCENT / 100
}

/// Digs one maze. `None` if it has no place to hide the key.
fn attempt(plan: &MazePlan, random: &mut Random) -> Option<MazeBoard> {
    let mut tiles = dig(plan, random);
    let exit = Pos::new(tiles.width() - 1, tiles.height() - 2);
    tiles[exit] = MazeTile::Floor;
    let places = hiding_places(&tiles, exit, plan.min_detour());
    let key = *random.pick(&places)?;
    Some(MazeBoard {
        tiles,
        start: START,
        key,
        exit,
    })
}

/// Digs depth first. Rooms are the tiles whose row and column are both odd, and the tiles between them are walls or
/// doors.
fn dig(plan: &MazePlan, random: &mut Random) -> TileGrid<MazeTile> {
    // The sides are rounded up to odd numbers, so that a wall runs all the way round.
    let mut tiles = TileGrid::new(plan.cols | 1, plan.rows | 1, MazeTile::Wall);
    tiles[START] = MazeTile::Floor;
    let mut path = vec![START];
    while let Some(&room) = path.last() {
        let is_undug = |&dir: &Dir| tiles.get(room.step(dir).step(dir)) == Some(MazeTile::Wall);
        let choices: Vec<Dir> = Dir::ALL.into_iter().filter(is_undug).collect();
        let Some(&dir) = random.pick(&choices) else {
            path.pop();
            continue;
        };
        let door = room.step(dir);
        let next_room = door.step(dir);
        tiles[door] = MazeTile::Floor;
        tiles[next_room] = MazeTile::Floor;
        path.push(next_room);
    }
    tiles
}

/// The dead ends that lie at least `min_detour` steps off the direct path from the start to the exit.
fn hiding_places(tiles: &TileGrid<MazeTile>, exit: Pos, min_detour: u16) -> Vec<Pos> {
    let from_start = tiles.distances(START);
    let from_exit = tiles.distances(exit);
    let dead_end = |pos: Pos| {
        Dir::ALL
            .iter()
            .filter(|&&dir| tiles.is_floor(pos.step(dir)))
            .count()
            == 1
    };
    // There is one path between any two tiles, so a walk that visits `pos` covers its detour twice: there and back.
    let detour = |pos: Pos| (from_start[pos] + from_exit[pos] - from_exit[START]) / 2;
    let hidden =
        |&pos: &Pos| from_start[pos] != UNREACHABLE && dead_end(pos) && detour(pos) >= min_detour;
    tiles.positions().filter(hidden).collect()
}
