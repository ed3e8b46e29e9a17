//! One maze: its walls, start, key and exit, and how far a motion goes in it.

use super::grid::{Dir, Grid, Pos};
use super::motion::Motion;
use serde::{Deserialize, Serialize};
use std::collections::VecDeque;

/// The distance or cost from a tile that has no way there.
pub const NO_WAY: u16 = u16::MAX;

/// Replay frames store the variant's index.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Tile {
    Wall,
    Floor,
    /// Floor that the hero has walked.
    Trail,
}

impl Grid<Tile> {
    pub fn is_floor(&self, pos: Pos) -> bool {
        self.get(pos).is_some_and(|tile| tile != Tile::Wall)
    }

    /// Each tile's steps to `goal`.
    pub fn distances(&self, goal: Pos) -> Grid<u16> {
        let mut distances = self.alike(NO_WAY);
        distances[goal] = 0;
        let mut queue = VecDeque::from([goal]);
        while let Some(pos) = queue.pop_front() {
            for next in Dir::ALL.map(|dir| pos.step(dir)) {
                if self.is_floor(next) && distances[next] == NO_WAY {
                    distances[next] = distances[pos] + 1;
                    queue.push_back(next);
                }
            }
        }
        distances
    }
}

/// All that the rest of the way depends on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Footing {
    pub pos: Pos,
    pub has_key: bool,
}

/// A motion, made.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Move {
    pub from: Footing,
    pub to: Footing,
    pub motion: Motion,
}

impl Move {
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
pub fn keys_of(line: &[Move]) -> String {
    line.iter().map(|made| made.motion.to_string()).collect()
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Board {
    /// The exit is floor here.
    pub tiles: Grid<Tile>,
    pub start: Pos,
    pub key: Pos,
    pub exit: Pos,
}

impl Board {
    pub fn parse(rows: &[impl AsRef<str>]) -> Result<Self, &'static str> {
        let side = |length: usize| u8::try_from(length).map_err(|_| "the maze is too large");
        let width = rows.first().map_or(0, |row| row.as_ref().len());
        if rows.iter().any(|row| row.as_ref().len() != width) {
            return Err("the maze's rows differ in length");
        }
        let mut tiles = Grid::new(side(width)?, side(rows.len())?, Tile::Wall);
        let drawn = || rows.iter().flat_map(|row| row.as_ref().bytes());
        for (pos, byte) in tiles.positions().zip(drawn()) {
            tiles[pos] = match byte {
                b'#' => Tile::Wall,
                b'.' => Tile::Trail,
                b' ' | b'@' | b'K' | b'E' => Tile::Floor,
                _ => return Err("the maze has an unknown tile"),
            };
        }
        let only = |wanted: u8| {
            let mut found = tiles
                .positions()
                .zip(drawn())
                .filter(|&(_, byte)| byte == wanted);
            match (found.next(), found.next()) {
                (Some((pos, _)), None) => Ok(pos),
                _ => Err("a maze has one start, one key and one exit"),
            }
        };
        Ok(Self {
            start: only(b'@')?,
            key: only(b'K')?,
            exit: only(b'E')?,
            tiles,
        })
    }

    /// One character a tile.
    pub fn rows(&self, trail: char) -> Vec<String> {
        let glyph = |pos: Pos| match self.tiles[pos] {
            _ if pos == self.start => '@',
            _ if pos == self.key => 'K',
            _ if pos == self.exit => 'E',
            Tile::Wall => '#',
            Tile::Floor => ' ',
            Tile::Trail => trail,
        };
        let row = |y| {
            (0..self.tiles.width())
                .map(|x| glyph(Pos::new(x, y)))
                .collect()
        };
        (0..self.tiles.height()).map(row).collect()
    }

    pub fn first_footing(&self) -> Footing {
        Footing {
            pos: self.start,
            has_key: false,
        }
    }

    /// Where one step leads, unless it is blocked. The exit is a wall without the key, and the end with it.
    pub fn step(&self, from: Footing, dir: Dir) -> Option<Footing> {
        let pos = from.pos.step(dir);
        let open =
            self.tiles.is_floor(pos) && (pos != self.exit || from.has_key) && from.pos != self.exit;
        open.then_some(Footing {
            pos,
            has_key: from.has_key || pos == self.key,
        })
    }

    /// The footings that way, up to the first wall.
    pub fn corridor(&self, from: Footing, dir: Dir) -> impl Iterator<Item = Footing> {
        std::iter::successors(self.step(from, dir), move |&footing| {
            self.step(footing, dir)
        })
    }

    pub fn travel(&self, from: Footing, motion: Motion) -> Move {
        let to = self
            .corridor(from, motion.dir())
            .take(motion.reach())
            .last()
            .unwrap_or(from);
        Move { from, to, motion }
    }

    /// Leaves the trail of `made`, but not under the letters, where a save could not keep it.
    pub fn tread(&mut self, made: Move) {
        let letters = [self.start, self.key, self.exit];
        for pos in made.tiles().filter(|pos| !letters.contains(pos)) {
            self.tiles[pos] = Tile::Trail;
        }
    }

    /// The tiles with the whole trail of a hero who has come to `footing`.
    pub fn trodden(&self, footing: Footing) -> Grid<Tile> {
        let mut tiles = self.tiles.clone();
        tiles[self.start] = Tile::Trail;
        if footing.has_key {
            tiles[self.key] = Tile::Trail;
        }
        tiles
    }
}
