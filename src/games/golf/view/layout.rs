//! Divides the window among the page, the sidebar, the status line and the remarks.

use crate::games::golf::page::{MAX_COLUMNS, MAX_LINES};
use ratatui::layout::Rect;

/// For the line numbers and the mark on the target's line.
pub const GUTTER: u16 = 4;
const SIDEBAR: u16 = 20;
/// The whole page with its gutter, and the sidebar with a column on each side.
const FULL_WIDTH: u16 = GUTTER + MAX_COLUMNS as u16 + 1 + SIDEBAR + 1;
/// The whole page, the line above it, the status line and two lines of remarks.
const FULL_HEIGHT: u16 = MAX_LINES as u16 + 4;

pub struct GolfLayout {
    /// Above the page, and as wide.
    pub heading: Rect,
    /// With the gutter, and a line above for the mark on the target's column.
    pub page: Rect,
    /// `None` in a narrow window.
    pub sidebar: Option<Rect>,
    pub status: Rect,
    pub remarks: Rect,
}

impl GolfLayout {
    pub fn has_sidebar(area: Rect) -> bool {
        area.width >= FULL_WIDTH
    }

    /// The columns of [`GolfLayout::heading`].
    pub fn heading_width(area: Rect) -> u16 {
        if Self::has_sidebar(area) {
            GUTTER + MAX_COLUMNS as u16 - 1
        } else {
            area.width.saturating_sub(1)
        }
    }

    /// The parts stay together in the middle of a window that is larger than they need.
    pub fn new(area: Rect, heading_lines: u16, remark_lines: u16) -> Self {
        let width = area.width.min(FULL_WIDTH);
        let height = area.height.min(FULL_HEIGHT);
        let x = area.x + (area.width - width) / 2;
        let y = area.y + (area.height - height) / 2;
        let above_status = height.saturating_sub(1 + remark_lines);
        let heading_lines = heading_lines.min(above_status);
        let page_width = width.min(GUTTER + MAX_COLUMNS as u16);
        let page_height = above_status - heading_lines;
        let status_y = y + above_status;

        let sidebar = Rect::new(x + page_width + 1, y, SIDEBAR, above_status);
        let remarks = Rect::new(x + 1, status_y + 1, width.saturating_sub(1), remark_lines);
        Self {
            heading: Rect::new(x + 1, y, Self::heading_width(area), heading_lines),
            page: Rect::new(x, y + heading_lines, page_width, page_height),
            sidebar: Self::has_sidebar(area).then_some(sidebar),
            status: Rect::new(x, status_y, width, 1).intersection(area),
            remarks: remarks.intersection(area),
        }
    }
}
