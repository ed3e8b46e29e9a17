//! Shares the window out between the grid and what stands around it.

use super::shape::{Form, Shape};
use ratatui::layout::{Constraint, Position, Rect};

const COMPACT_SIDEBAR: u16 = 18;
/// The least and the most.
const LARGE_SIDEBAR: (u16, u16) = (23, 36);
const SIDEBAR_HEIGHT: u16 = 13;
const WIDEST_TEXT: u16 = 80;
/// What is kept below the grid, if the window has it.
const TEXT_HEIGHT: u16 = 6;
/// The pad's digits, when they move up into the status line.
const DIGITS_WIDTH: u16 = 36;

#[derive(Clone, Copy, Debug)]
pub enum Status {
    Line(Rect),
    Sidebar(Rect),
}

/// In lines.
pub struct Needs {
    pub pad: u16,
    pub racers: u16,
    pub message: u16,
    /// The message comes before the rest.
    pub is_urgent: bool,
}

/// A part that has no room has an empty area.
pub struct Plan {
    pub shape: Shape,
    pub origin: Position,
    pub status: Status,
    /// Below the grid or the sidebar. The four after it are shares of this.
    pub rest: Rect,
    pub cursor_marks: Rect,
    pub pad: Rect,
    pub racers: Rect,
    pub message: Rect,
    pub is_centred: bool,
}

impl Plan {
    pub fn new(area: Rect, compact: bool) -> Self {
        let shape = Shape::fitting(area.as_size(), compact);
        let size = shape.size();
        // One column to the left of the grid is for row numbers.
        let spare = area.width.saturating_sub(size.width + 2);
        let sidebar = match shape.form {
            Form::Large => spare.clamp(LARGE_SIDEBAR.0, LARGE_SIDEBAR.1),
            Form::Compact if spare >= COMPACT_SIDEBAR => COMPACT_SIDEBAR,
            Form::Compact | Form::Listed => 0,
        };
        let (above, beside) = if sidebar == 0 {
            (1, 0)
        } else {
            (0, sidebar + 1)
        };
        let below = if shape.form == Form::Large {
            0
        } else {
            TEXT_HEIGHT
        };
        let whole = area.centered(
            Constraint::Length(size.width + beside),
            Constraint::Length(above + size.height + below),
        );
        let grid = Rect::from((
            Position::new(whole.x.max(area.x + 1), whole.y + above),
            size,
        ));
        let text = area.centered_horizontally(Constraint::Length(WIDEST_TEXT));
        let side = Rect::new(grid.right() + 1, grid.y, sidebar, SIDEBAR_HEIGHT);
        let (x, y, width) = match shape.form {
            Form::Large => (side.x, side.bottom(), side.width),
            _ => (text.x, grid.bottom(), text.width),
        };
        let line = if shape.form == Form::Listed {
            grid
        } else {
            text
        };
        Self {
            origin: grid.as_position(),
            status: if sidebar > 0 {
                Status::Sidebar(side)
            } else {
                Status::Line(Rect::new(line.x, whole.y, line.width, 1))
            },
            rest: Rect::new(x, y, width, area.bottom().saturating_sub(y)),
            cursor_marks: Rect::ZERO,
            pad: Rect::ZERO,
            racers: Rect::ZERO,
            message: Rect::ZERO,
            is_centred: shape.form != Form::Large,
            shape,
        }
    }

    /// The pad keeps its place while it can, so that a finger finds it again.
    pub fn share_out(&mut self, needs: Needs) {
        let mut free = self.rest.height;
        let mut take = |lines: u16| {
            let taken = lines.min(free);
            free -= taken;
            taken
        };
        let urgent = take(if needs.is_urgent { needs.message } else { 0 });
        let wanted_marks = u16::from(!self.shape.shows_all_marks());
        let is_crowded = urgent + wanted_marks + needs.pad > self.rest.height;
        let marks = take(wanted_marks);
        let pad = take(match self.status {
            Status::Line(_) if is_crowded => 0,
            _ => needs.pad,
        });
        let racers = take(needs.racers);
        let message = urgent + take(needs.message - urgent);
        let gap = take(1);
        let mut y = self.rest.y;
        [self.cursor_marks, self.pad, self.racers, _, self.message] =
            [marks, pad, racers, gap, message].map(|height| {
                y += height;
                Rect {
                    y: y - height,
                    height,
                    ..self.rest
                }
            });
        // A long message leaves the pad no line, so its digits take part of the status line.
        if let Status::Line(line) = &mut self.status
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
