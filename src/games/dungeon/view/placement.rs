//! Where the room, the sidebar and the caption go in a window.

use super::art::Scale;
use crate::games::dungeon::space::{Point, TILE};
use crate::term::Look;
use ratatui::layout::{Position, Rect, Size};

/// The columns between the room and the sidebar.
const GAP: u16 = 2;
const CAPTION_HEIGHT: u16 = 1;
const NARROW_SIDEBAR_WIDTH: u16 = 18;
const MIN_WIDE_SIDEBAR_WIDTH: u16 = 27;
const MAX_WIDE_SIDEBAR_WIDTH: u16 = 42;
const MIN_WIDE_SIDEBAR_HEIGHT: u16 = 33;

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Placement {
    pub scale: Scale,
    pub room: Rect,
    /// In a low window this is 1: the outer row of the top and bottom walls is left out. Nothing ever stands there.
    pub cropped_rows: u16,
    pub sidebar: Rect,
    pub caption: Rect,
}

pub fn centred(size: Size, within: Rect) -> Rect {
    let x = within.x + within.width.saturating_sub(size.width) / 2;
    let y = within.y + within.height.saturating_sub(size.height) / 2;
    Rect::new(x, y, size.width, size.height)
}

fn sidebar_width(window_width: u16, room: Size) -> u16 {
    let spare = window_width.saturating_sub(room.width + GAP);
    if spare >= MIN_WIDE_SIDEBAR_WIDTH && room.height >= MIN_WIDE_SIDEBAR_HEIGHT {
        spare.min(MAX_WIDE_SIDEBAR_WIDTH)
    } else {
        NARROW_SIDEBAR_WIDTH
    }
}

impl Placement {
    pub fn new(area: Rect, look: &Look) -> Self {
        let space_for_room = Size::new(
            area.width.saturating_sub(GAP + NARROW_SIDEBAR_WIDTH),
            area.height.saturating_sub(CAPTION_HEIGHT),
        );
        let scale = Scale::fitting(space_for_room, look);
        let mut room_size = scale.room_size();
        let cropped_rows = if room_size.height > space_for_room.height {
            1
        } else {
            0
        };
        room_size.height -= 2 * cropped_rows;

        let sidebar_width = sidebar_width(area.width, room_size);
        let whole_size = Size::new(
            room_size.width + GAP + sidebar_width,
            room_size.height + CAPTION_HEIGHT,
        );
        let whole = centred(whole_size, area);
        let room = Rect::from((whole.as_position(), room_size));
        Self {
            scale,
            room,
            cropped_rows,
            sidebar: Rect::new(room.right() + GAP, room.y, sidebar_width, room_size.height),
            caption: Rect::new(room.x, room.bottom(), whole.width, CAPTION_HEIGHT),
        }
    }

    pub fn has_wide_sidebar(&self) -> bool {
        self.sidebar.width > NARROW_SIDEBAR_WIDTH
    }

    /// The place in the world that the middle of a cell shows, which may be outside the room.
    pub fn point_at(&self, cell: Position) -> Point {
        let column = i32::from(cell.x) - i32::from(self.room.x);
        let row = i32::from(cell.y) - i32::from(self.room.y) + i32::from(self.cropped_rows);
        // A cell is two half pixels wide and four tall, so its middle is a whole number of them.
        let half_pixels = Point::new(2 * column + 1, 4 * row + 2);
        half_pixels.scaled(TILE, 2 * self.scale.tile_pixels)
    }

    /// The cell that shows a pixel of the room.
    pub fn cell_at(&self, pixel: Point) -> Position {
        let column = self.room.x + pixel.x as u16;
        let row = self.room.y + pixel.y as u16 / 2;
        Position::new(column, row.saturating_sub(self.cropped_rows))
    }
}
