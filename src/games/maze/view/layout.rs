//! Divides the window among the maze, the run's statistics and the status line.

use super::camera::{Camera, Viewport};
use super::canvas::MazeCanvas;
use crate::game::{Prefs, Scene};
use crate::games::maze::board::MazeTile;
use crate::games::maze::grid::{Pos, TileGrid};
use crate::term::{Glyphs, Look, Screen};
use ratatui::layout::{Position, Rect, Size};

/// The parts spread over at least this much of a window that has it. A narrower window has no sidebar.
const STANDARD_SIZE: Size = Size::new(80, 23);
/// The columns left of the maze, for the relative row numbers.
const GUTTER: u16 = 3;
const GAP_BEFORE_SIDEBAR: u16 = 2;
const GAP_AFTER_SIDEBAR: u16 = 1;
const SIDEBAR: u16 = 22;
const WIDE_SIDEBAR: u16 = 24;
const MIN_WIDTH_FOR_WIDE_SIDEBAR: u16 = 130;
const SLIM_SIDEBAR: u16 = 10;
const ZOOM_PREF: &str = "zoom";

pub fn toggle_zoom(prefs: &mut Prefs) {
    if prefs.contains_key(ZOOM_PREF) {
        prefs.remove(ZOOM_PREF);
    } else {
        prefs.insert(ZOOM_PREF.to_owned(), "double".to_owned());
    }
}

/// Where a run's statistics go: its clock, its keystrokes and so on.
#[derive(Clone, Copy)]
pub enum StatsArea {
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
pub struct LayoutNeeds {
    /// Lines above the maze, for a lesson.
    pub heading_lines: u16,
    /// Lines for the statistics, if they go in a strip.
    pub strip_lines: u16,
    /// Whether [`StatsArea::Column`] may be used.
    pub may_be_slim: bool,
}

pub struct MazeLayout {
    /// Above the maze.
    pub heading: Rect,
    pub stats: StatsArea,
    pub viewport: Viewport,
    /// Only a part of the maze is in view.
    pub scrolls: bool,
    /// The maze would fit at double size, and is not shown so.
    pub could_zoom: bool,
    origin: Position,
    zoom: u16,
}

impl MazeLayout {
    pub fn is_narrow(area: Rect) -> bool {
        area.width < STANDARD_SIZE.width
    }

    /// `focus` is the tile to keep in view. The slim layout is used only where it saves the maze from scrolling.
    pub fn new(
        scene: &mut Scene,
        tiles: &TileGrid<MazeTile>,
        focus: Pos,
        needs: LayoutNeeds,
    ) -> Self {
        let standard = Self::standard(scene, tiles, focus, needs);
        if standard.scrolls
            && needs.may_be_slim
            && let Some(slim) = Self::slim(scene.area, tiles)
        {
            return slim;
        }
        standard
    }

    /// The parts stay together in the middle of a window that is larger than they need.
    fn standard(
        scene: &mut Scene,
        tiles: &TileGrid<MazeTile>,
        focus: Pos,
        needs: LayoutNeeds,
    ) -> Self {
        let area = scene.area;
        let is_narrow = Self::is_narrow(area);

        // What everything but the maze takes. The column numbers and the status line take a line each.
        let sidebar_width = if area.width < MIN_WIDTH_FOR_WIDE_SIDEBAR {
            SIDEBAR
        } else {
            WIDE_SIDEBAR
        };
        let other_columns = if is_narrow {
            GUTTER
        } else {
            GUTTER + GAP_BEFORE_SIDEBAR + sidebar_width + GAP_AFTER_SIDEBAR
        };
        let strip_lines = if is_narrow { needs.strip_lines } else { 0 };
        let lines_above = strip_lines + needs.heading_lines;
        let other_lines = lines_above + 2;
        let room = Size::new(
            area.width.saturating_sub(other_columns),
            area.height.saturating_sub(other_lines),
        );

        // How much of the maze fits in the rest. A tile is two cells wide and one high, or twice that when zoomed.
        let all_tiles = Size::new(tiles.width() as u16, tiles.height() as u16);
        let fits_doubled = all_tiles.width * 4 <= room.width
            && all_tiles.height * 2 <= room.height
            && scene.look.glyphs == Glyphs::Unicode;
        let is_zoomed = fits_doubled && scene.prefs.contains_key(ZOOM_PREF);
        let zoom = if is_zoomed { 2 } else { 1 };
        let shown_tiles = Size::new(
            all_tiles.width.min(room.width / 2),
            all_tiles.height.min(room.height),
        );
        let maze_cells = Size::new(shown_tiles.width * 2 * zoom, shown_tiles.height * zoom);

        // The rectangle that holds all the parts, and the maze's place in it.
        let width = (maze_cells.width + other_columns)
            .max(STANDARD_SIZE.width)
            .min(area.width);
        let height = (maze_cells.height + other_lines + 1)
            .max(STANDARD_SIZE.height)
            .min(area.height);
        let x = area.x + (area.width - width) / 2;
        let y = area.y + (area.height - height) / 2;
        let spare_columns = width.saturating_sub(other_columns + maze_cells.width);
        let spare_lines = height.saturating_sub(other_lines + maze_cells.height);
        let origin = Position::new(
            x + GUTTER + spare_columns / 2,
            y + lines_above + 1 + spare_lines / 2,
        );

        let above_status = height.saturating_sub(1);
        let status = Rect::new(x, y + above_status, width, 1).intersection(area);
        let (heading, stats) = if is_narrow {
            let strip = Rect::new(x + 1, y, width.saturating_sub(2), strip_lines);
            let heading = Rect {
                y: y + strip_lines,
                height: needs.heading_lines,
                ..strip
            };
            (heading, StatsArea::Strip { strip, status })
        } else {
            let sidebar_x = x + width.saturating_sub(sidebar_width + GAP_AFTER_SIDEBAR);
            let sidebar = Rect::new(sidebar_x, y, sidebar_width, above_status);
            let heading_width = width.saturating_sub(other_columns);
            let heading = Rect::new(x + 2, y + 1, heading_width, needs.heading_lines);
            (heading, StatsArea::Sidebar { sidebar, status })
        };

        let camera = scene.cache.get::<Camera>();
        let viewport = camera.follow(focus, shown_tiles, all_tiles);
        Self {
            heading,
            stats,
            viewport,
            scrolls: shown_tiles != all_tiles,
            could_zoom: fits_doubled && !is_zoomed,
            origin,
            zoom,
        }
    }

    /// The layout with [`StatsArea::Column`], or `None` if the whole maze does not fit even so.
    fn slim(area: Rect, tiles: &TileGrid<MazeTile>) -> Option<Self> {
        let cols = tiles.width() as u16;
        let rows = tiles.height() as u16;
        let width = GUTTER + cols * 2 + 1 + SLIM_SIDEBAR;
        // In a window that is too low, the top and bottom walls are left out.
        let hidden_wall_rows = if area.height < rows { 1 } else { 0 };
        let shown_rows = rows.checked_sub(2 * hidden_wall_rows)?;
        let x = area.x + area.width.checked_sub(width)? / 2;
        let y = area.y + area.height.checked_sub(shown_rows)? / 2;
        Some(Self {
            heading: Rect::default(),
            stats: StatsArea::Column(Rect::new(
                x + width - SLIM_SIDEBAR,
                area.y,
                SLIM_SIDEBAR,
                area.height,
            )),
            viewport: Viewport {
                corner: Pos::new(0, hidden_wall_rows as i16),
                cols: cols as i16,
                rows: shown_rows as i16,
            },
            scrolls: false,
            could_zoom: false,
            origin: Position::new(x + GUTTER, y),
            zoom: 1,
        })
    }

    pub fn canvas<'a>(
        &self,
        tiles: &'a TileGrid<MazeTile>,
        look: &'a Look,
        screen: &'a mut Screen,
    ) -> MazeCanvas<'a> {
        MazeCanvas {
            screen,
            look,
            tiles,
            viewport: self.viewport,
            origin: self.origin,
            zoom: self.zoom,
        }
    }
}
