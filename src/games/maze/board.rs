//! One maze: its walls, start, key and exit, and how far a motion goes in it.

use super::grid::{Dir, Pos, TileGrid};
use super::motion::MazeMotion;
use serde::{Deserialize, Serialize};
use std::collections::VecDeque;

/// The distance or cost from a tile that has no path to the goal.
pub const UNREACHABLE: u16 = u16::MAX;

/// Replay frames store the variant's index.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum MazeTile {
    Wall,
    Floor,
    /// Floor that the hero has walked.
    Trail,
}

impl TileGrid<MazeTile> {
    pub fn is_floor(&self, pos: Pos) -> bool {
        self.get(pos).is_some_and(|tile| tile != MazeTile::Wall)
    }

    /// The tiles in a straight line from `from`, up to the first wall.
    pub fn floor_ray(&self, from: Pos, dir: Dir) -> impl Iterator<Item = Pos> {
        from.ray(dir).take_while(|&pos| self.is_floor(pos))
    }

    /// Each tile's steps to `goal`, by breadth-first search.
    pub fn distances(&self, goal: Pos) -> TileGrid<u16> {
        let mut distances = self.same_size(UNREACHABLE);
        distances[goal] = 0;
        let mut queue = VecDeque::from([goal]);
        while let Some(pos) = queue.pop_front() {
            for next in Dir::ALL.map(|dir| pos.step(dir)) {
                if self.is_floor(next) && distances[next] == UNREACHABLE {
                    distances[next] = distances[pos] + 1;
                    queue.push_back(next);
                }
            }
        }
        distances
    }
}

/// Where the hero is, and whether it has the key. The best way to finish depends on nothing else.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub struct HeroState {
    pub pos: Pos,
    pub has_key: bool,
}

/// A motion that was made, with the hero's state before and after it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct HeroMove {
    pub from: HeroState,
    pub to: HeroState,
    pub motion: MazeMotion,
}

impl HeroMove {
    /// The number of tiles moved.
    pub fn length(self) -> usize {
        let from = self.from.pos;
        let to = self.to.pos;
        usize::from(from.x.abs_diff(to.x)) + usize::from(from.y.abs_diff(to.y))
    }

    /// The tiles entered, in order.
    pub fn tiles(self) -> impl Iterator<Item = Pos> {
        self.from.pos.ray(self.motion.dir()).take(self.length())
    }
}

/// The keys that make these moves.
pub fn keys_of(line: &[HeroMove]) -> String {
    line.iter()
        .map(|hero_move| hero_move.motion.to_string())
        .collect()
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct MazeBoard {
    /// The exit is floor here.
    pub tiles: TileGrid<MazeTile>,
    pub start: Pos,
    pub key: Pos,
    pub exit: Pos,
}

impl MazeBoard {
    /// Reads what [`MazeBoard::rows`] writes: `#` is a wall, `.` the trail, `@` the start, `K` the key and `E` the
    /// exit.
    pub fn parse(rows: &[impl AsRef<str>]) -> Result<Self, &'static str> {
        let side = |length: usize| u8::try_from(length).map_err(|_| "the maze is too large");
        let width = rows.first().map_or(0, |row| row.as_ref().len());
        if rows.iter().any(|row| row.as_ref().len() != width) {
            return Err("the maze's rows differ in length");
        }

        let mut tiles = TileGrid::new(side(width)?, side(rows.len())?, MazeTile::Wall);
        let mut starts = Vec::new();
        let mut keys = Vec::new();
        let mut exits = Vec::new();
        let bytes = rows.iter().flat_map(|row| row.as_ref().bytes());
        for (pos, byte) in tiles.positions().zip(bytes) {
            tiles[pos] = match byte {
                b'#' => MazeTile::Wall,
                b'.' => MazeTile::Trail,
                b' ' | b'@' | b'K' | b'E' => MazeTile::Floor,
                _ => return Err("the maze has an unknown tile"),
            };
            match byte {
                b'@' => starts.push(pos),
                b'K' => keys.push(pos),
                b'E' => exits.push(pos),
                _ => {}
            }
        }

        Ok(Self {
            tiles,
            start: exactly_one(&starts)?,
            key: exactly_one(&keys)?,
            exit: exactly_one(&exits)?,
        })
    }

    /// The maze as text, one character for each tile. Walked tiles are drawn as `trail`.
    pub fn rows(&self, trail: char) -> Vec<String> {
        let glyph = |pos: Pos| match self.tiles[pos] {
            _ if pos == self.start => '@',
            _ if pos == self.key => 'K',
            _ if pos == self.exit => 'E',
            MazeTile::Wall => '#',
            MazeTile::Floor => ' ',
            MazeTile::Trail => trail,
        };
        let row = |y| {
            (0..self.tiles.width())
                .map(|x| glyph(Pos::new(x, y)))
                .collect()
        };
        (0..self.tiles.height()).map(row).collect()
    }

    pub fn hero_at_start(&self) -> HeroState {
        HeroState {
            pos: self.start,
            has_key: false,
        }
    }

    /// Where one step leads, or `None` if it is blocked.
    pub fn step(&self, from: HeroState, dir: Dir) -> Option<HeroState> {
        // The maze ends at the exit, even in the middle of a slide.
        if from.pos == self.exit {
            return None;
        }
        let pos = from.pos.step(dir);
        if !self.tiles.is_floor(pos) {
            return None;
        }
        if pos == self.exit && !from.has_key {
            return None;
        }
        Some(HeroState {
            pos,
            has_key: from.has_key || pos == self.key,
        })
    }

    /// The hero's state after each step in one direction, until it is blocked.
    pub fn corridor(&self, from: HeroState, dir: Dir) -> impl Iterator<Item = HeroState> {
        std::iter::successors(self.step(from, dir), move |&hero| self.step(hero, dir))
    }

    /// The move that `motion` makes. A blocked one ends where it started.
    pub fn travel(&self, from: HeroState, motion: MazeMotion) -> HeroMove {
        let to = self
            .corridor(from, motion.dir())
            .take(motion.reach())
            .last()
            .unwrap_or(from);
        HeroMove { from, to, motion }
    }

    /// Marks the tiles of a move as walked. A save has one character for each tile, so it could not keep a trail on
    /// the start, the key or the exit. Those stay unmarked, and [`MazeBoard::tiles_with_trail`] makes up for it.
    pub fn mark_trail(&mut self, hero_move: HeroMove) {
        let letters = [self.start, self.key, self.exit];
        for pos in hero_move.tiles().filter(|pos| !letters.contains(pos)) {
            self.tiles[pos] = MazeTile::Trail;
        }
    }

    /// The tiles to draw: the marked trail, plus the start, and the key's tile once the key is taken.
    pub fn tiles_with_trail(&self, hero: HeroState) -> TileGrid<MazeTile> {
        let mut tiles = self.tiles.clone();
        tiles[self.start] = MazeTile::Trail;
        if hero.has_key {
            tiles[self.key] = MazeTile::Trail;
        }
        tiles
    }
}

fn exactly_one(positions: &[Pos]) -> Result<Pos, &'static str> {
    match positions {
        [pos] => Ok(*pos),
        _ => Err("a maze has one start, one key and one exit"),
    }
}
