//! Shares a window among the maze, the sidebar and the status line.

use super::camera::{Camera, Window};
use super::field::Field;
use crate::game::{Prefs, Scene};
use crate::games::maze::board::Tile;
use crate::games::maze::grid::{Grid, Pos};
use crate::term::{Glyphs, Look, Screen};
use ratatui::layout::{Position, Rect, Size};

const SMALLEST: Size = Size::new(80, 23);
/// For the relative row numbers.
const GUTTER: u16 = 3;
/// Between the maze and the sidebar, and after the sidebar.
const GAPS: (u16, u16) = (2, 1);
const ZOOM_PREF: &str = "zoom";

pub fn toggle_zoom(prefs: &mut Prefs) {
    if prefs.remove(ZOOM_PREF).is_none() {
        prefs.insert(ZOOM_PREF.to_owned(), "double".to_owned());
    }
}

pub struct Layout {
    /// Above the maze.
    pub heading: Rect,
    pub sidebar: Rect,
    pub status: Rect,
    pub window: Window,
    pub scrolls: bool,
    /// The maze would fit at double size, and is not shown so.
    pub could_zoom: bool,
    origin: Position,
    zoom: u16,
}

impl Layout {
    /// The parts stay together in the middle of a window that is larger than they need.
    pub fn new(scene: &mut Scene, tiles: &Grid<Tile>, focus: Pos, heading_lines: u16) -> Self {
        let area = scene.area;
        let sidebar_width = if area.width < 130 { 22 } else { 24 };
        let beside = GUTTER + GAPS.0 + sidebar_width + GAPS.1;
        // The column numbers and the status line take a line each.
        let around = heading_lines + 2;
        let room = Size::new(area.width.saturating_sub(beside), area.height.saturating_sub(around));
        let (cols, rows) = (tiles.width() as u16, tiles.height() as u16);
        let fits_doubled =
            cols * 4 <= room.width && rows * 2 <= room.height && scene.look.glyphs == Glyphs::Unicode;
        let zoom = if fits_doubled && scene.prefs.contains_key(ZOOM_PREF) { 2 } else { 1 };
        let shown = (cols.min(room.width / 2), rows.min(room.height));
        let maze = Size::new(shown.0 * 2 * zoom, shown.1 * zoom);

        let width = (maze.width + beside).max(SMALLEST.width).min(area.width);
        let height = (maze.height + around + 1).max(SMALLEST.height).min(area.height);
        let (x, y) = (area.x + (area.width - width) / 2, area.y + (area.height - height) / 2);
        let spare = (width.saturating_sub(beside + maze.width), height.saturating_sub(around + maze.height));
        let camera = scene.cache.get::<Camera>();
        let above_status = height.saturating_sub(1);
        Self {
            heading: Rect::new(x + 2, y + 1, width.saturating_sub(beside), heading_lines),
            sidebar: Rect::new(
                x + width.saturating_sub(sidebar_width + GAPS.1),
                y,
                sidebar_width,
                above_status,
            )
            .intersection(area),
            status: Rect::new(x, y + above_status, width, 1).intersection(area),
            window: camera.follow(focus, (shown.0 as i16, shown.1 as i16), (tiles.width(), tiles.height())),
            scrolls: shown != (cols, rows),
            could_zoom: fits_doubled && zoom == 1,
            origin: Position::new(x + GUTTER + spare.0 / 2, y + heading_lines + 1 + spare.1 / 2),
            zoom,
        }
    }

    pub fn field<'a>(&self, tiles: &'a Grid<Tile>, look: &'a Look, screen: &'a mut Screen) -> Field<'a> {
        Field { screen, look, tiles, window: self.window, origin: self.origin, zoom: self.zoom }
    }
}
