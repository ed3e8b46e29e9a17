//! Shares a window among the page, the sidebar and the lines of words.

use crate::games::golf::page::{MAX_COLUMNS, MAX_LINES};
use ratatui::layout::Rect;

/// For the line numbers and the mark on the target's line.
pub const GUTTER: u16 = 4;
const SIDEBAR: u16 = 20;
const WIDE: u16 = GUTTER + MAX_COLUMNS as u16 + 1 + SIDEBAR + 1;
/// The whole page, the line above it, the status line and two more.
const TALL: u16 = MAX_LINES as u16 + 4;

pub struct Layout {
    /// Above the page, and as wide.
    pub heading: Rect,
    /// With the gutter, and a line above for the mark on the target's column.
    pub sheet: Rect,
    /// `None` in a narrow window.
    pub sidebar: Option<Rect>,
    pub status: Rect,
    pub remarks: Rect,
}

impl Layout {
    pub fn has_sidebar(area: Rect) -> bool {
        area.width >= WIDE
    }

    /// The columns of [`Layout::heading`].
    pub fn heading_width(area: Rect) -> u16 {
        if Self::has_sidebar(area) {
            GUTTER + MAX_COLUMNS as u16 - 1
        } else {
            area.width.saturating_sub(1)
        }
    }

    /// The parts stay together in the middle of a window that is larger than they need.
    pub fn new(area: Rect, heading_lines: u16, remark_lines: u16) -> Self {
        let width = area.width.min(WIDE);
        let height = area.height.min(TALL);
        let x = area.x + (area.width - width) / 2;
        let y = area.y + (area.height - height) / 2;
        let above_status = height.saturating_sub(1 + remark_lines);
        let heading_lines = heading_lines.min(above_status);
        let sheet_width = width.min(GUTTER + MAX_COLUMNS as u16);
        Self {
            heading: Rect::new(x + 1, y, Self::heading_width(area), heading_lines),
            sheet: Rect::new(
                x,
                y + heading_lines,
                sheet_width,
                above_status - heading_lines,
            ),
            sidebar: Self::has_sidebar(area)
                .then(|| Rect::new(x + sheet_width + 1, y, SIDEBAR, above_status)),
            status: Rect::new(x, y + above_status, width, 1).intersection(area),
            remarks: Rect::new(
                x + 1,
                y + above_status + 1,
                width.saturating_sub(1),
                remark_lines,
            )
            .intersection(area),
        }
    }
}
