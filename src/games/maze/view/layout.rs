//! Shares a window among the maze, its figures and the status line.

use super::camera::{Camera, Window};
use super::field::Field;
use crate::game::{Prefs, Scene};
use crate::games::maze::board::Tile;
use crate::games::maze::grid::{Grid, Pos};
use crate::term::{Glyphs, Look, Screen};
use ratatui::layout::{Position, Rect, Size};

/// The least that the parts spread over, in a window that has it.
const USUAL: Size = Size::new(80, 23);
/// For the relative row numbers.
const GUTTER: u16 = 3;
/// Between the maze and the sidebar, and after the sidebar.
const GAPS: (u16, u16) = (2, 1);
const SLIM_SIDEBAR: u16 = 10;
const ZOOM_PREF: &str = "zoom";

pub fn toggle_zoom(prefs: &mut Prefs) {
    if prefs.remove(ZOOM_PREF).is_none() {
        prefs.insert(ZOOM_PREF.to_owned(), "double".to_owned());
    }
}

/// Where the figures of a run go.
#[derive(Clone, Copy)]
pub enum Figures {
    Sidebar {
        sidebar: Rect,
        status: Rect,
    },
    /// All in one slim column, so that the whole maze is in view. The window's edges may stand for its outer walls.
    Column(Rect),
    /// Above the maze, in a narrow window.
    Strip {
        strip: Rect,
        status: Rect,
    },
}

/// What a screen needs beside the maze.
#[derive(Clone, Copy)]
pub struct Needs {
    pub heading_lines: u16,
    pub strip_lines: u16,
    pub may_be_slim: bool,
}

pub struct MazeLayout {
    /// Above the maze.
    pub heading: Rect,
    pub figures: Figures,
    pub window: Window,
    pub scrolls: bool,
    /// The maze would fit at double size, and is not shown so.
    pub could_zoom: bool,
    origin: Position,
    zoom: u16,
}

impl MazeLayout {
    pub fn is_narrow(area: Rect) -> bool {
        area.width < USUAL.width
    }

    pub fn new(scene: &mut Scene, tiles: &Grid<Tile>, focus: Pos, needs: Needs) -> Self {
        let usual = Self::usual(scene, tiles, focus, needs);
        Self::slim(scene.area, tiles)
            .filter(|_| usual.scrolls && needs.may_be_slim)
            .unwrap_or(usual)
    }

    /// The parts stay together in the middle of a window that is larger than they need.
    fn usual(scene: &mut Scene, tiles: &Grid<Tile>, focus: Pos, needs: Needs) -> Self {
        let area = scene.area;
        let is_narrow = Self::is_narrow(scene.area);
        let sidebar_width = if area.width < 130 { 22 } else { 24 };
        let beside = GUTTER
            + if is_narrow {
                0
            } else {
                GAPS.0 + sidebar_width + GAPS.1
            };
        let strip_lines = if is_narrow { needs.strip_lines } else { 0 };
        let above = strip_lines + needs.heading_lines;
        // The column numbers and the status line take a line each.
        let around = above + 2;
        let room = Size::new(
            area.width.saturating_sub(beside),
            area.height.saturating_sub(around),
        );
        let cols = tiles.width() as u16;
        let rows = tiles.height() as u16;
        let fits_doubled = cols * 4 <= room.width
            && rows * 2 <= room.height
            && scene.look.glyphs == Glyphs::Unicode;
        let zoom = if fits_doubled && scene.prefs.contains_key(ZOOM_PREF) {
            2
        } else {
            1
        };
        let shown = (cols.min(room.width / 2), rows.min(room.height));
        let maze = Size::new(shown.0 * 2 * zoom, shown.1 * zoom);

        let width = (maze.width + beside).max(USUAL.width).min(area.width);
        let height = (maze.height + around + 1)
            .max(USUAL.height)
            .min(area.height);
        let x = area.x + (area.width - width) / 2;
        let y = area.y + (area.height - height) / 2;
        let spare = (
            width.saturating_sub(beside + maze.width),
            height.saturating_sub(around + maze.height),
        );
        let camera = scene.cache.get::<Camera>();
        let above_status = height.saturating_sub(1);
        let status = Rect::new(x, y + above_status, width, 1).intersection(area);
        let sidebar = Rect::new(
            x + width.saturating_sub(sidebar_width + GAPS.1),
            y,
            sidebar_width,
            above_status,
        );
        let strip = Rect::new(x + 1, y, width.saturating_sub(2), strip_lines);
        Self {
            heading: match is_narrow {
                true => Rect {
                    y: y + strip_lines,
                    height: needs.heading_lines,
                    ..strip
                },
                false => Rect::new(
                    x + 2,
                    y + 1,
                    width.saturating_sub(beside),
                    needs.heading_lines,
                ),
            },
            figures: if is_narrow {
                Figures::Strip { strip, status }
            } else {
                Figures::Sidebar { sidebar, status }
            },
            window: camera.follow(
                focus,
                (shown.0 as i16, shown.1 as i16),
                (tiles.width(), tiles.height()),
            ),
            scrolls: shown != (cols, rows),
            could_zoom: fits_doubled && zoom == 1,
            origin: Position::new(x + GUTTER + spare.0 / 2, y + above + 1 + spare.1 / 2),
            zoom,
        }
    }

    /// `None` if the maze does not fit whole even so.
    fn slim(area: Rect, tiles: &Grid<Tile>) -> Option<Self> {
        let cols = tiles.width() as u16;
        let rows = tiles.height() as u16;
        let width = GUTTER + cols * 2 + 1 + SLIM_SIDEBAR;
        let edge = u16::from(area.height < rows);
        let shown_rows = rows.checked_sub(2 * edge)?;
        let x = area.x + area.width.checked_sub(width)? / 2;
        let y = area.y + area.height.checked_sub(shown_rows)? / 2;
        Some(Self {
            heading: Rect::default(),
            figures: Figures::Column(Rect::new(
                x + width - SLIM_SIDEBAR,
                area.y,
                SLIM_SIDEBAR,
                area.height,
            )),
            window: Window {
                corner: Pos::new(0, edge as i16),
                cols: cols as i16,
                rows: shown_rows as i16,
            },
            scrolls: false,
            could_zoom: false,
            origin: Position::new(x + GUTTER, y),
            zoom: 1,
        })
    }

    pub fn field<'a>(
        &self,
        tiles: &'a Grid<Tile>,
        look: &'a Look,
        screen: &'a mut Screen,
    ) -> Field<'a> {
        Field {
            screen,
            look,
            tiles,
            window: self.window,
            origin: self.origin,
            zoom: self.zoom,
        }
    }
}
