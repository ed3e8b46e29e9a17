//! The sizes that the grid is drawn in.

use crate::games::sudoku::grid::{Cell, Digit};
use ratatui::layout::{Position, Rect, Size};

/// How cells follow each other along one side of the grid.
#[derive(Debug, PartialEq, Eq)]
pub struct Pitch {
    pub cell: u16,
    /// Between two cells of a block.
    gap: u16,
    /// Between a block's rule and its cells.
    margin: u16,
}

impl Pitch {
    const fn new(cell: u16, gap: u16, margin: u16) -> Self {
        Self { cell, gap, margin }
    }

    /// From one block's rule to the next.
    pub fn block(&self) -> u16 {
        1 + 2 * self.margin + 3 * self.cell + 2 * self.gap
    }

    pub fn start(&self, index: usize) -> u16 {
        index as u16 / 3 * self.block() + 1 + self.margin + index as u16 % 3 * (self.cell + self.gap)
    }

    /// Whether `offset` lies between two cells of a block.
    pub fn is_gap(&self, offset: u16) -> bool {
        self.gap > 0 && [0, 1].iter().any(|&index| offset % self.block() == self.start(index) + self.cell)
    }
}

#[derive(Debug, PartialEq, Eq)]
pub struct Shape {
    pub across: Pitch,
    pub down: Pitch,
    /// Whether there are thin rules between cells.
    pub ruled: bool,
    /// The smallest area that it is used in.
    needs: Size,
}

/// The largest first.
#[rustfmt::skip]
static COMPACT: [Shape; 2] = [
    Shape { across: Pitch::new(3, 1, 1), down: Pitch::new(1, 1, 0), ruled: false, needs: Size::new(120, 35) },
    Shape { across: Pitch::new(1, 1, 1), down: Pitch::new(1, 0, 0), ruled: false, needs: Size::ZERO },
];
#[rustfmt::skip]
static ROOMY: [Shape; 3] = [
    Shape { across: Pitch::new(7, 1, 0), down: Pitch::new(3, 1, 0), ruled: true,  needs: Size::new(98, 38) },
    Shape { across: Pitch::new(7, 0, 0), down: Pitch::new(3, 0, 0), ruled: false, needs: Size::new(92, 32) },
    Shape { across: Pitch::new(5, 1, 0), down: Pitch::new(2, 0, 0), ruled: true,  needs: Size::ZERO },
];

impl Shape {
    pub fn fitting(area: Size, roomy: bool) -> &'static Self {
        let shapes: &[Self] = if roomy { &ROOMY } else { &COMPACT };
        let fits = |shape: &&Self| shape.needs.width <= area.width && shape.needs.height <= area.height;
        shapes.iter().find(fits).unwrap_or(&shapes[shapes.len() - 1])
    }

    pub fn size(&self) -> Size {
        Size::new(3 * self.across.block() + 1, 3 * self.down.block() + 1)
    }

    pub fn shows_marks(&self) -> bool {
        self.down.cell > 1
    }

    /// Whether nothing is drawn between one row of marks and the next cell's.
    pub fn is_packed(&self) -> bool {
        self.shows_marks() && self.down.gap == 0
    }

    pub fn area(&self, origin: Position, cell: Cell) -> Rect {
        let (x, y) = (origin.x + self.across.start(cell.column()), origin.y + self.down.start(cell.row()));
        Rect::new(x, y, self.across.cell, self.down.cell)
    }

    /// Where in its cell a mark stands.
    pub fn mark(&self, digit: Digit) -> (u16, u16) {
        let index = digit.index() as u16;
        if self.down.cell == 2 { (index % 5, index / 5) } else { (1 + index % 3 * 2, index / 3) }
    }
}
