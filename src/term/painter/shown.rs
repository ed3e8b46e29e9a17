//! What a terminal shows, without a copy of its screen: the last frame's underlay, and the cells on top of it.

use crate::term::cell_set::CellSet;
use crate::term::{Cell, Screen, Underlay};

/// The list of cells gives back its memory when it has this much more room than it needs.
const MAX_SPARE_CELLS: usize = 128;

/// The default is a terminal that has just been cleared.
#[derive(Debug, Default)]
pub(super) struct Shown {
    underlay: Underlay,
    /// In reading order. In a fight these are only the figures and their shots.
    cells: Vec<PlacedCell>,
}

#[derive(Debug)]
struct PlacedCell {
    x: u16,
    y: u16,
    cell: Cell,
}

impl Shown {
    /// Makes `suspects` the cells in which `screen` may differ from this.
    pub fn find_suspects(&self, screen: &Screen, suspects: &mut CellSet) {
        suspects.copy_from(&screen.written);
        for placed in &self.cells {
            suspects.insert(placed.x, placed.y);
        }
        for area in self.underlay.differences(&screen.underlay, screen.area()) {
            suspects.set_area(area, true);
        }
    }

    pub fn reader(&self) -> ShownReader<'_> {
        ShownReader {
            underlay: &self.underlay,
            cells_ahead: &self.cells,
        }
    }

    /// Notes that the terminal now shows `screen`.
    pub fn copy_from(&mut self, screen: &Screen) {
        self.underlay.copy_from(&screen.underlay);
        self.cells.clear();
        screen.for_each_written(|x, y, cell| {
            // Most of what a menu writes is its background.
            let is_needless = cell == screen.underlay.fill && cell == screen.underlay.get(x, y);
            if !is_needless {
                self.cells.push(PlacedCell { x, y, cell });
            }
        });
        if self.cells.capacity() > self.cells.len() + MAX_SPARE_CELLS {
            self.cells.shrink_to(self.cells.len() + MAX_SPARE_CELLS / 2);
        }
    }
}

/// Gives the cells of a [`Shown`]. All of its suspects must be taken, in reading order.
pub(super) struct ShownReader<'a> {
    underlay: &'a Underlay,
    cells_ahead: &'a [PlacedCell],
}

impl ShownReader<'_> {
    #[inline]
    pub fn take(&mut self, x: u16, y: u16) -> Cell {
        match self.cells_ahead {
            [next, rest @ ..] if next.x == x && next.y == y => {
                self.cells_ahead = rest;
                next.cell
            }
            _ => self.underlay.get(x, y),
        }
    }

    /// Gives the cell after the last one taken, and stays where it is.
    #[inline]
    pub fn peek(&self, x: u16, y: u16) -> Cell {
        match self.cells_ahead.first() {
            Some(next) if next.x == x && next.y == y => next.cell,
            _ => self.underlay.get(x, y),
        }
    }
}
