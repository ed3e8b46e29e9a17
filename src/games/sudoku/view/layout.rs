//! Shares the window out between the grid and what stands around it.

use super::shape::{CellFormat, GridShape};
use ratatui::layout::{Constraint, Position, Rect};

const COMPACT_SIDEBAR_WIDTH: u16 = 18;
const MIN_LARGE_SIDEBAR_WIDTH: u16 = 23;
const MAX_LARGE_SIDEBAR_WIDTH: u16 = 36;
const SIDEBAR_HEIGHT: u16 = 13;
const MAX_TEXT_WIDTH: u16 = 80;
/// What is kept below the grid, if the window has it.
const TEXT_HEIGHT: u16 = 6;
/// The pad's digits, when they move up into the status line.
const DIGITS_WIDTH: u16 = 36;

/// Where the clock and the other figures go.
#[derive(Clone, Copy, Debug)]
pub enum StatusArea {
    Line(Rect),
    Sidebar(Rect),
}

/// How many lines each part would like.
pub struct WantedLines {
    pub pad: u16,
    pub racers: u16,
    pub message: u16,
    /// The message gets its lines before the other parts do.
    pub is_urgent: bool,
}

/// Where everything is drawn. A part that has no room has an empty area.
pub struct SudokuLayout {
    pub shape: GridShape,
    /// The grid's top left corner.
    pub origin: Position,
    pub status: StatusArea,
    /// The space below the grid or the sidebar. [`Self::share_out`] divides it among the next four.
    pub rest: Rect,
    pub cursor_marks: Rect,
    pub pad: Rect,
    pub racers: Rect,
    pub message: Rect,
    /// Whether the message's lines are centred.
    pub is_centred: bool,
}

impl SudokuLayout {
    pub fn new(area: Rect, compact: bool) -> Self {
        let shape = GridShape::fitting(area.as_size(), compact);
        let size = shape.size();
        // One column to the left of the grid is for row numbers.
        let spare = area.width.saturating_sub(size.width + 2);
        let sidebar = match shape.form {
            CellFormat::Large => spare.clamp(MIN_LARGE_SIDEBAR_WIDTH, MAX_LARGE_SIDEBAR_WIDTH),
            CellFormat::Compact if spare >= COMPACT_SIDEBAR_WIDTH => COMPACT_SIDEBAR_WIDTH,
            CellFormat::Compact | CellFormat::Listed => 0,
        };
        // Without a sidebar, a status line stands above the grid.
        let above = if sidebar == 0 { 1 } else { 0 };
        let beside = if sidebar == 0 { 0 } else { sidebar + 1 };
        let below = if shape.form == CellFormat::Large {
            0
        } else {
            TEXT_HEIGHT
        };

        let whole = area.centered(
            Constraint::Length(size.width + beside),
            Constraint::Length(above + size.height + below),
        );
        let origin = Position::new(whole.x.max(area.x + 1), whole.y + above);
        let grid = Rect::from((origin, size));
        let text = area.centered_horizontally(Constraint::Length(MAX_TEXT_WIDTH));
        let side = Rect::new(grid.right() + 1, grid.y, sidebar, SIDEBAR_HEIGHT);

        let rest_from = |y: u16, column: Rect| {
            Rect::new(column.x, y, column.width, area.bottom().saturating_sub(y))
        };
        let rest = match shape.form {
            CellFormat::Large => rest_from(side.bottom(), side),
            CellFormat::Compact | CellFormat::Listed => rest_from(grid.bottom(), text),
        };
        let status = if sidebar > 0 {
            StatusArea::Sidebar(side)
        } else if shape.form == CellFormat::Listed {
            StatusArea::Line(Rect::new(grid.x, whole.y, grid.width, 1))
        } else {
            StatusArea::Line(Rect::new(text.x, whole.y, text.width, 1))
        };
        Self {
            origin,
            status,
            rest,
            cursor_marks: Rect::ZERO,
            pad: Rect::ZERO,
            racers: Rect::ZERO,
            message: Rect::ZERO,
            is_centred: shape.form != CellFormat::Large,
            shape,
        }
    }

    /// Divides `rest`. Lines are granted by priority, but the parts always stand in the same order, so that the pad
    /// stays where a finger last found it.
    pub fn share_out(&mut self, needs: WantedLines) {
        let mut free = self.rest.height;
        let mut take = |lines: u16| {
            let taken = lines.min(free);
            free -= taken;
            taken
        };
        let urgent = take(if needs.is_urgent { needs.message } else { 0 });
        let wanted_marks = if self.shape.shows_all_marks() { 0 } else { 1 };
        let is_crowded = urgent + wanted_marks + needs.pad > self.rest.height;
        let marks = take(wanted_marks);
        let pad = take(match self.status {
            StatusArea::Line(_) if is_crowded => 0,
            _ => needs.pad,
        });
        let racers = take(needs.racers);
        let message = urgent + take(needs.message - urgent);
        let gap = take(1);

        let rest = self.rest;
        let below = |y, height| Rect { y, height, ..rest };
        self.cursor_marks = below(rest.y, marks);
        self.pad = below(self.cursor_marks.bottom(), pad);
        self.racers = below(self.pad.bottom(), racers);
        self.message = below(self.racers.bottom() + gap, message);
        // A long message leaves the pad no line, so its digits take part of the status line.
        if let StatusArea::Line(line) = &mut self.status
            && pad < needs.pad
        {
            let width = line.width.min(DIGITS_WIDTH);
            line.width -= width;
            self.pad = Rect {
                x: line.right(),
                width,
                ..*line
            };
        }
    }
}
