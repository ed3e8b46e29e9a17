//! Places, directions and a value for each tile.

use serde::{Deserialize, Serialize};
use std::ops::{Index, IndexMut};

/// Replay frames store the variant's index.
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

    pub fn back(self) -> Self {
        Self::ALL[3 - self as usize]
    }

    pub fn arrow(self) -> char {
        ['←', '↓', '↑', '→'][self as usize]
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
        let (dx, dy) = [(-1, 0), (0, 1), (0, -1), (1, 0)][dir as usize];
        Self::new(self.x.saturating_add(dx), self.y.saturating_add(dy))
    }

    /// The tiles that way, without this one and without end.
    pub fn ray(self, dir: Dir) -> impl Iterator<Item = Self> {
        std::iter::successors(Some(self.step(dir)), move |pos| Some(pos.step(dir)))
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Grid<T> {
    width: u8,
    height: u8,
    tiles: Vec<T>,
}

impl<T: Copy> Grid<T> {
    pub fn new(width: u8, height: u8, fill: T) -> Self {
        Self {
            width,
            height,
            tiles: vec![fill; usize::from(width) * usize::from(height)],
        }
    }

    /// Another grid of this size.
    pub fn alike<U: Copy>(&self, fill: U) -> Grid<U> {
        Grid::new(self.width, self.height, fill)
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

    /// In reading order.
    pub fn positions(&self) -> impl Iterator<Item = Pos> + use<T> {
        let width = self.width();
        (0..self.height()).flat_map(move |y| (0..width).map(move |x| Pos::new(x, y)))
    }

    /// False only for a grid that was read from damaged bytes.
    pub fn is_whole(&self) -> bool {
        !self.tiles.is_empty()
            && self.tiles.len() == usize::from(self.width) * usize::from(self.height)
    }

    fn offset(&self, pos: Pos) -> Option<usize> {
        let inside = (0..self.width()).contains(&pos.x) && (0..self.height()).contains(&pos.y);
        inside.then(|| pos.y as usize * usize::from(self.width) + pos.x as usize)
    }
}

impl<T: Copy> Index<Pos> for Grid<T> {
    type Output = T;

    fn index(&self, pos: Pos) -> &T {
        &self.tiles[self.offset(pos).expect("a tile of the grid")]
    }
}

impl<T: Copy> IndexMut<Pos> for Grid<T> {
    fn index_mut(&mut self, pos: Pos) -> &mut T {
        let offset = self.offset(pos).expect("a tile of the grid");
        &mut self.tiles[offset]
    }
}
