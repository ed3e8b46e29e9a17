//! Draws walls, and things on tiles.
//!
//! With Unicode a wall is a line through the first cell of its tiles, which leaves three free cells around
//! the first cell of each floor tile. With ASCII every tile is its character from `print`, in two columns.

use super::Marker;
use super::camera::Viewport;
use crate::games::maze::board::MazeTile;
use crate::games::maze::grid::{Dir, Pos, TileGrid};
use crate::term::{Cell, Depth, Glyphs, Look, Role, Screen};
use ratatui::layout::{Position, Rect};
use ratatui::style::{Color, Style};

/// The character for a wall, indexed by the directions in which it joins other walls: bit `n` is `Dir::ALL[n]`.
const JOINTS: [char; 16] = [
    ' ', '╸', '╻', '┓', '╹', '┛', '┃', '┫', '╺', '━', '┏', '┳', '┗', '┻', '┣', '╋',
];
const HORIZONTAL_WALL: char = '━';
const VERTICAL_WALL: char = '┃';
/// Walls shade through these from the top left to the bottom right.
const WALL_HUES: [Role; 3] = [Role::Cyan, Role::Blue, Role::Magenta];
/// Few enough that a row of wall changes its colour only now and then.
const SHADES_PER_HUE: i32 = 6;

/// The part of the screen that shows the maze. Its methods take positions in tiles, and skip those out of view.
pub struct MazeCanvas<'a> {
    pub screen: &'a mut Screen,
    pub look: &'a Look,
    pub tiles: &'a TileGrid<MazeTile>,
    pub viewport: Viewport,
    /// The first cell of the viewport's first tile.
    pub origin: Position,
    /// A tile is `2 * zoom` columns by `zoom` rows.
    pub zoom: u16,
}

impl MazeCanvas<'_> {
    pub fn is_ascii(&self) -> bool {
        self.look.glyphs == Glyphs::Ascii
    }

    /// The screen column and line of a tile's first cell, or `None` if it is out of view.
    pub fn cell(&self, pos: Pos) -> Option<(u16, u16)> {
        if !self.viewport.contains(pos) {
            return None;
        }
        let col = (pos.x - self.viewport.corner.x) as u16;
        let row = (pos.y - self.viewport.corner.y) as u16;
        let x = self.origin.x + col * 2 * self.zoom;
        let y = self.origin.y + row * self.zoom;
        Some((x, y))
    }

    fn put(&mut self, x: u16, y: u16, glyph: char, style: Style) {
        self.screen
            .overprint(x, y, glyph.encode_utf8(&mut [0; 4]), style, self.look);
    }

    fn wall_color(&self, pos: Pos) -> Color {
        if !self.look.has_shades() {
            return self.look.color(Role::Blue);
        }

        // The diagonal is cut into shades, and each shade lies between two neighbouring hues.
        let diagonal = i32::from(self.tiles.width() + self.tiles.height());
        let shade = i32::from(pos.x + pos.y) * 2 * SHADES_PER_HUE / diagonal;
        let hue = (shade / SHADES_PER_HUE) as usize;
        let percent_of_next = (shade % SHADES_PER_HUE * 100 / SHADES_PER_HUE) as u8;
        let first = self.look.shade(WALL_HUES[hue]);
        let next = self.look.shade(WALL_HUES[hue + 1]);
        let lit = first.mix(next, percent_of_next);

        // The 256-colour palette has too few dark shades to dim a wall without muddying it.
        let dimmed = if self.look.depth == Depth::True {
            20
        } else {
            0
        };
        lit.mix(self.look.shade(Role::Background), dimmed)
            .at(self.look.depth)
    }

    pub fn walls(&mut self) {
        for pos in self.viewport.positions() {
            if !self.tiles.is_floor(pos) {
                self.wall(pos, Style::new().fg(self.wall_color(pos)));
            }
        }
    }

    /// Whether a line is drawn from the wall at `pos` to its neighbour. Only lines that run beside some floor are, so
    /// that a thick wall is an outline.
    fn joins(&self, pos: Pos, dir: Dir) -> bool {
        let sides = dir.sides();
        let beside_floor = |pos: Pos| {
            sides
                .iter()
                .any(|&side| self.tiles.is_floor(pos.step(side)))
        };
        let next = pos.step(dir);
        self.tiles.get(next) == Some(MazeTile::Wall) && (beside_floor(pos) || beside_floor(next))
    }

    pub fn wall(&mut self, pos: Pos, style: Style) {
        let Some((x, y)) = self.cell(pos) else { return };
        if self.is_ascii() {
            self.screen.overprint(x, y, "##", style, self.look);
            return;
        }

        let joins = Dir::ALL.map(|dir| self.joins(pos, dir));
        let mut joint = 0;
        for dir in Dir::ALL {
            if joins[dir as usize] {
                joint |= 1 << dir as usize;
            }
        }
        self.put(x, y, JOINTS[joint], style);
        if joins[Dir::Right as usize] {
            for dx in 1..2 * self.zoom {
                self.put(x + dx, y, HORIZONTAL_WALL, style);
            }
        }
        if joins[Dir::Down as usize] {
            for dy in 1..self.zoom {
                self.put(x, y + dy, VERTICAL_WALL, style);
            }
        }
    }

    /// Gives a floor tile a lighter background. This erases the tile, so call it before drawing there.
    pub fn highlight(&mut self, pos: Pos) {
        let Some((x, y)) = self.cell(pos) else { return };
        let area = if self.is_ascii() {
            Rect::new(x, y, 2, 1)
        } else {
            Rect::new(x.saturating_sub(1), y, 3, 1)
        };
        self.screen
            .fill(area, Cell::blank(self.look.color(Role::Panel).into()));
    }

    pub fn mark(&mut self, pos: Pos, glyph: char, style: Style) {
        if let Some((x, y)) = self.cell(pos) {
            self.put(x, y, glyph, style);
        }
    }

    pub fn trail(&mut self, glyph: char, role: Role) {
        for pos in self.viewport.positions() {
            if self.tiles[pos] == MazeTile::Trail {
                self.mark(pos, glyph, self.look.fg(role));
            }
        }
    }

    /// Draws a marker's letter on a block of colour.
    pub fn badge(&mut self, marker: Marker) {
        let Some((x, y)) = self.cell(marker.pos) else {
            return;
        };
        let filled = self.look.bold_on(marker.color);
        let edge = self.look.fg(marker.color);
        let left = x.saturating_sub(1);
        if self.is_ascii() {
            self.put(x + 1, y, ' ', filled);
        } else if self.zoom == 1 {
            self.screen.overprint(left, y, "▐ ▌", edge, self.look);
        } else {
            self.screen
                .overprint(left, y.saturating_sub(1), "▄▄▄", edge, self.look);
            self.screen.overprint(left, y, "   ", filled, self.look);
            self.screen.overprint(left, y + 1, "▀▀▀", edge, self.look);
        }
        self.put(x, y, marker.letter, filled);
    }

    /// Draws a marker's letter in brackets, which stands out less than a badge.
    pub fn ghost(&mut self, marker: Marker) {
        let Some((x, y)) = self.cell(marker.pos) else {
            return;
        };
        let style = self.look.fg(marker.color);
        if !self.is_ascii() {
            self.screen
                .overprint(x.saturating_sub(1), y, "( )", style, self.look);
        }
        self.put(x, y, marker.letter, style.bold());
    }

    /// Points from the viewport's edge to each marker that lies outside it.
    pub fn pointers(&mut self, markers: &[Marker]) {
        let viewport = self.viewport;
        let mut previous = None;
        for marker in markers {
            if viewport.contains(marker.pos) {
                continue;
            }

            // If the previous pointer is on the nearest tile, this one moves a step along the edge.
            let edge = viewport.nearest(marker.pos);
            let along = if marker.pos.y == edge.y {
                [Dir::Up, Dir::Down]
            } else {
                [Dir::Left, Dir::Right]
            };
            let spot = [edge, edge.step(along[0]), edge.step(along[1])]
                .into_iter()
                .find(|&pos| Some(pos) != previous && viewport.contains(pos));
            previous = spot;

            if let Some(spot) = spot
                && let Some((x, y)) = self.cell(spot)
            {
                let letter = marker.letter.to_ascii_lowercase();
                let text = format!("{letter}{}", arrow_towards(edge, marker.pos));
                let style = self.look.bold_on(marker.color);
                self.screen.overprint(x, y, &text, style, self.look);
            }
        }
    }

    /// Leaves the terminal's cursor on a tile.
    pub fn park(&mut self, pos: Pos) {
        if let Some(at) = self.cell(pos) {
            self.screen.set_cursor(at.into());
        }
    }

    /// Where the viewport leaves out the top and bottom walls, draws them as thin lines on the first and last rows.
    pub fn edges(&mut self) {
        let Viewport { corner, cols, rows } = self.viewport;
        if corner.y == 0 || self.is_ascii() {
            return;
        }
        for (row, glyph) in [(corner.y, '▔'), (corner.y + rows - 1, '▁')] {
            for pos in (0..cols - 1).map(|col| Pos::new(col, row)) {
                let Some((left, y)) = self.cell(pos) else {
                    continue;
                };
                for x in [left, left + 1] {
                    if self.screen.get(x, y).char() == ' ' {
                        self.put(x, y, glyph, Style::new().fg(self.wall_color(pos)));
                    }
                }
            }
        }
    }
}

fn arrow_towards(from: Pos, to: Pos) -> char {
    const ARROWS: [[char; 3]; 3] = [['↖', '↑', '↗'], ['←', ' ', '→'], ['↙', '↓', '↘']];
    let row = (to.y - from.y).signum() + 1;
    let column = (to.x - from.x).signum() + 1;
    ARROWS[row as usize][column as usize]
}
