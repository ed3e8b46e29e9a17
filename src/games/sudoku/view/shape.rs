//! The sizes that the grid is drawn in.

use crate::games::sudoku::grid::CellId;
use ratatui::layout::{Position, Rect, Size};

/// How cells follow each other along one side of the grid.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct AxisSpacing {
    /// The size of a cell.
    cell: u16,
    /// Between two cells of a block.
    gap: u16,
    /// Between a block's rule and its cells.
    margin: u16,
}

impl AxisSpacing {
    const fn new(cell: u16, gap: u16, margin: u16) -> Self {
        Self { cell, gap, margin }
    }

    /// From one block's rule to the next.
    pub fn block(&self) -> u16 {
        1 + 2 * self.margin + 3 * self.cell + 2 * self.gap
    }

    /// The offset of the row or column with this index.
    pub fn start(&self, index: usize) -> u16 {
        let index = index as u16;
        let block_start = index / 3 * self.block() + 1 + self.margin;
        block_start + index % 3 * (self.cell + self.gap)
    }

    /// Whether `offset` lies between two cells of a block.
    pub fn is_gap(&self, offset: u16) -> bool {
        let in_block = offset % self.block();
        let follows_cell = |index| in_block == self.start(index) + self.cell;
        self.gap > 0 && (follows_cell(0) || follows_cell(1))
    }
}

/// How a cell shows its marks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CellFormat {
    /// As one character, which says only that there are some.
    Compact,
    /// Side by side on one line, as solvers write them in forums.
    Listed,
    /// In three lines of three.
    Large,
}

/// How the grid is drawn at one size. A *rule* is a line between cells or blocks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct GridShape {
    pub form: CellFormat,
    pub across: AxisSpacing,
    pub down: AxisSpacing,
}

/// A listed cell of this width shows any nine marks, since more than seven shorten to ranges.
const MAX_CELL_WIDTH: u16 = 7;

impl GridShape {
    /// The largest that leaves room in `area` for what stands around the grid.
    pub fn fitting(area: Size, compact: bool) -> Self {
        let holds = |width, height| area.width >= width && area.height >= height;
        let shape = |form, across, down| Self { form, across, down };
        if compact && holds(120, 35) {
            return shape(
                CellFormat::Compact,
                AxisSpacing::new(3, 1, 1),
                AxisSpacing::new(1, 1, 0),
            );
        }
        if compact {
            return shape(
                CellFormat::Compact,
                AxisSpacing::new(1, 1, 1),
                AxisSpacing::new(1, 0, 0),
            );
        }
        if holds(98, 37) {
            return shape(
                CellFormat::Large,
                AxisSpacing::new(7, 1, 0),
                AxisSpacing::new(3, 1, 0),
            );
        }
        if holds(92, 31) {
            return shape(
                CellFormat::Large,
                AxisSpacing::new(7, 0, 0),
                AxisSpacing::new(3, 0, 0),
            );
        }

        // Ten columns go to the rules, and one to the row numbers.
        let cell_width = (area.width.saturating_sub(11) / 9).clamp(3, MAX_CELL_WIDTH);
        // A narrow window needs three more lines: for the cursor's marks, the pad and the message.
        let has_row_rules = holds(74, 22) || holds(0, 25);
        let row_gap = if has_row_rules { 1 } else { 0 };
        shape(
            CellFormat::Listed,
            AxisSpacing::new(cell_width, 1, 0),
            AxisSpacing::new(1, row_gap, 0),
        )
    }

    pub fn size(&self) -> Size {
        Size::new(3 * self.across.block() + 1, 3 * self.down.block() + 1)
    }

    /// Whether a rule stands on each side of every cell.
    pub fn is_framed(&self) -> bool {
        self.form != CellFormat::Compact && self.across.gap > 0
    }

    /// Whether a rule stands above and below every cell.
    pub fn has_row_rules(&self) -> bool {
        self.is_framed() && self.down.gap > 0
    }

    pub fn shows_all_marks(&self) -> bool {
        self.form == CellFormat::Large
            || (self.has_row_rules() && self.across.cell == MAX_CELL_WIDTH)
    }

    pub fn area(&self, origin: Position, cell: CellId) -> Rect {
        let x = origin.x + self.across.start(cell.column());
        let y = origin.y + self.down.start(cell.row());
        Rect::new(x, y, self.across.cell, self.down.cell)
    }

    /// Where a tap picks the cell: on it, or in the gap above it or to its left.
    pub fn tap_area(&self, origin: Position, cell: CellId) -> Rect {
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
