//! The sizes that the grid is drawn in.

use crate::games::sudoku::grid::Cell;
use ratatui::layout::{Position, Rect, Size};

/// How cells follow each other along one side of the grid.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Pitch {
    cell: u16,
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
        index as u16 / 3 * self.block()
            + 1
            + self.margin
            + index as u16 % 3 * (self.cell + self.gap)
    }

    /// Whether `offset` lies between two cells of a block.
    pub fn is_gap(&self, offset: u16) -> bool {
        self.gap > 0
            && [0, 1]
                .iter()
                .any(|&index| offset % self.block() == self.start(index) + self.cell)
    }
}

/// How a cell shows its marks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    /// As one character, which says only that there are some.
    Compact,
    /// Side by side on one line, as solvers write them in forums.
    Listed,
    /// In three lines of three.
    Large,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shape {
    pub form: Form,
    pub across: Pitch,
    pub down: Pitch,
}

/// A listed cell of this width shows any nine marks, since more than seven shorten to ranges.
const WIDEST_CELL: u16 = 7;

impl Shape {
    /// The largest that leaves room in `area` for what stands around the grid.
    pub fn fitting(area: Size, compact: bool) -> Self {
        let holds = |width, height| area.width >= width && area.height >= height;
        let (form, across, down) = match compact {
            true if holds(120, 35) => (Form::Compact, Pitch::new(3, 1, 1), Pitch::new(1, 1, 0)),
            true => (Form::Compact, Pitch::new(1, 1, 1), Pitch::new(1, 0, 0)),
            false if holds(98, 37) => (Form::Large, Pitch::new(7, 1, 0), Pitch::new(3, 1, 0)),
            false if holds(92, 31) => (Form::Large, Pitch::new(7, 0, 0), Pitch::new(3, 0, 0)),
            false => {
                let cell = (area.width.saturating_sub(11) / 9).clamp(3, WIDEST_CELL);
                // A narrow window needs three more lines: for the cursor's marks, the pad and the message.
                let has_row_rules = holds(74, 22) || holds(0, 25);
                (
                    Form::Listed,
                    Pitch::new(cell, 1, 0),
                    Pitch::new(1, has_row_rules.into(), 0),
                )
            }
        };
        Self { form, across, down }
    }

    pub fn size(&self) -> Size {
        Size::new(3 * self.across.block() + 1, 3 * self.down.block() + 1)
    }

    /// Whether a rule stands on each side of every cell.
    pub fn is_framed(&self) -> bool {
        self.form != Form::Compact && self.across.gap > 0
    }

    /// Whether a rule stands above and below every cell.
    pub fn has_row_rules(&self) -> bool {
        self.is_framed() && self.down.gap > 0
    }

    pub fn shows_all_marks(&self) -> bool {
        self.form == Form::Large || self.has_row_rules() && self.across.cell == WIDEST_CELL
    }

    pub fn area(&self, origin: Position, cell: Cell) -> Rect {
        let x = origin.x + self.across.start(cell.column());
        let y = origin.y + self.down.start(cell.row());
        Rect::new(x, y, self.across.cell, self.down.cell)
    }

    /// Where a tap picks the cell: on it, or in the gap above it or to its left.
    pub fn reach(&self, origin: Position, cell: Cell) -> Rect {
        let area = self.area(origin, cell);
        let left = self.across.gap;
        let up = self.down.gap;
        Rect::new(
            area.x - left,
            area.y - up,
            area.width + left,
            area.height + up,
        )
    }
}
