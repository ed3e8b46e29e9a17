//! Positions, directions, and a grid that holds a value for each tile.

use serde::{Deserialize, Serialize};
use std::ops::{Index, IndexMut};

/// A direction. Replay frames store the variant's index, so the order is fixed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Dir {
    Left,
    Down,
    Up,
    Right,
}

impl Dir {
    pub const ALL: [Self; 4] = [Self::Left, Self::Down, Self::Up, Self::Right];

    pub fn opposite(self) -> Self {
        match self {
            Self::Left => Self::Right,
            Self::Down => Self::Up,
            Self::Up => Self::Down,
            Self::Right => Self::Left,
        }
    }

    /// The two directions at right angles to this one.
    pub fn sides(self) -> [Self; 2] {
        match self {
            Self::Left | Self::Right => [Self::Up, Self::Down],
            Self::Up | Self::Down => [Self::Left, Self::Right],
        }
    }

    pub fn arrow(self) -> char {
        match self {
            Self::Left => '←',
            Self::Down => '↓',
            Self::Up => '↑',
            Self::Right => '→',
        }
    }
}

/// A tile's column and row, from the top left.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize,
)]
pub struct Pos {
    pub x: i16,
    pub y: i16,
}

impl Pos {
    pub const fn new(x: i16, y: i16) -> Self {
        Self { x, y }
    }

    pub fn step(self, dir: Dir) -> Self {
        let (dx, dy) = match dir {
            Dir::Left => (-1, 0),
            Dir::Down => (0, 1),
            Dir::Up => (0, -1),
            Dir::Right => (1, 0),
        };
        Self::new(self.x.saturating_add(dx), self.y.saturating_add(dy))
    }

    /// The positions in a straight line from this one, which is left out. The iterator never ends.
    pub fn ray(self, dir: Dir) -> impl Iterator<Item = Self> {
        std::iter::successors(Some(self.step(dir)), move |pos| Some(pos.step(dir)))
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct TileGrid<T> {
    width: u8,
    height: u8,
    tiles: Vec<T>,
}

impl<T: Copy> TileGrid<T> {
    pub fn new(width: u8, height: u8, fill: T) -> Self {
        Self {
            width,
            height,
            tiles: vec![fill; usize::from(width) * usize::from(height)],
        }
    }

    /// Another grid of this size.
    pub fn same_size<U: Copy>(&self, fill: U) -> TileGrid<U> {
        TileGrid::new(self.width, self.height, fill)
    }

    pub fn width(&self) -> i16 {
        self.width.into()
    }

    pub fn height(&self) -> i16 {
        self.height.into()
    }

    pub fn get(&self, pos: Pos) -> Option<T> {
        self.tiles.get(self.offset(pos)?).copied()
    }

    /// Every position, row by row.
    pub fn positions(&self) -> impl Iterator<Item = Pos> + use<T> {
        let width = self.width();
        (0..self.height()).flat_map(move |y| (0..width).map(move |x| Pos::new(x, y)))
    }

    /// False only for a grid that was read from damaged bytes.
    pub fn is_valid(&self) -> bool {
        !self.tiles.is_empty()
            && self.tiles.len() == usize::from(self.width) * usize::from(self.height)
    }

    fn offset(&self, pos: Pos) -> Option<usize> {
        let inside = (0..self.width()).contains(&pos.x) && (0..self.height()).contains(&pos.y);
        if !inside {
            return None;
        }
        Some(pos.y as usize * usize::from(self.width) + pos.x as usize)
    }
}

impl<T: Copy> Index<Pos> for TileGrid<T> {
    type Output = T;

    fn index(&self, pos: Pos) -> &T {
        &self.tiles[self.offset(pos).expect("a tile of the grid")]
    }
}

impl<T: Copy> IndexMut<Pos> for TileGrid<T> {
    fn index_mut(&mut self, pos: Pos) -> &mut T {
        let offset = self.offset(pos).expect("a tile of the grid");
        &mut self.tiles[offset]
    }
}
