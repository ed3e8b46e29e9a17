//! Where the room, the sidebar and the caption go in a window.

use super::super::space::{Point, TILE};
use super::art::Scale;
use crate::term::Look;
use ratatui::layout::{Position, Rect, Size};

const GAP: u16 = 2;
const NARROW_SIDEBAR: u16 = 18;
/// The least and the most of a wide sidebar, and the rows that it needs.
const WIDE_SIDEBAR: (u16, u16) = (27, 42);
const TALL: u16 = 33;

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Placement {
    pub scale: Scale,
    pub room: Rect,
    /// In a low window, the outer row of the top and bottom walls is left out. Nothing ever stands there.
    pub cropped: u16,
    pub sidebar: Rect,
    pub caption: Rect,
}

pub fn centred(size: Size, within: Rect) -> Rect {
    let spare = |outer: u16, inner: u16| outer.saturating_sub(inner) / 2;
    let x = spare(within.width, size.width);
    let y = spare(within.height, size.height);
    Rect::new(within.x + x, within.y + y, size.width, size.height)
}

impl Placement {
    pub fn new(area: Rect, look: &Look) -> Self {
        let space = Size::new(
            area.width.saturating_sub(GAP + NARROW_SIDEBAR),
            area.height.saturating_sub(1),
        );
        let scale = Scale::fitting(space, look);
        let cropped = u16::from(scale.room().height > space.height);
        let size = Size::new(scale.room().width, scale.room().height - 2 * cropped);
        let spare = area.width.saturating_sub(size.width + GAP);
        let is_wide = spare >= WIDE_SIDEBAR.0 && size.height >= TALL;
        let width = if is_wide {
            spare.min(WIDE_SIDEBAR.1)
        } else {
            NARROW_SIDEBAR
        };
        let whole = centred(Size::new(size.width + GAP + width, size.height + 1), area);
        let room = Rect::from((whole.as_position(), size));
        Self {
            scale,
            room,
            cropped,
            sidebar: Rect::new(room.right() + GAP, room.y, width, size.height),
            caption: Rect::new(room.x, room.bottom(), whole.width, 1),
        }
    }

    pub fn has_wide_sidebar(&self) -> bool {
        self.sidebar.width > NARROW_SIDEBAR
    }

    /// The place in the world that the middle of a cell shows, which may be outside the room.
    pub fn point_at(&self, cell: Position) -> Point {
        let column = i32::from(cell.x) - i32::from(self.room.x);
        let row = i32::from(cell.y) - i32::from(self.room.y) + i32::from(self.cropped);
        Point::new(2 * column + 1, 4 * row + 2).scaled(TILE, 2 * self.scale.tile)
    }

    /// The cell that shows a pixel of the room.
    pub fn cell_at(&self, pixel: Point) -> Position {
        Position::new(
            self.room.x + pixel.x as u16,
            (self.room.y + pixel.y as u16 / 2).saturating_sub(self.cropped),
        )
    }
}
