//! Draws walls, and things on tiles.
//!
//! With Unicode a wall is a line through the first cell of its tiles, which leaves three free cells around
//! the first cell of each floor tile. With ASCII every tile is its character from `print`, in two columns.

use super::camera::Window;
use crate::games::maze::board::Tile;
use crate::games::maze::grid::{Dir, Grid, Pos};
use crate::games::trainer::pen::block;
use crate::term::{Cell, Depth, Glyphs, Look, Role, Screen};
use ratatui::layout::{Position, Rect};
use ratatui::style::{Color, Style};

/// By the walls that a wall joins: a bit for each [`Dir`].
const JOINTS: [char; 16] = [
    ' ', '╸', '╻', '┓', '╹', '┛', '┃', '┫', '╺', '━', '┏', '┳', '┗', '┻', '┣', '╋',
];
/// Walls shade through these from the top left to the bottom right.
const WALL_HUES: [Role; 3] = [Role::Cyan, Role::Blue, Role::Magenta];
/// Few enough that a row of wall changes its colour only now and then.
const SHADES_A_HUE: i32 = 6;

pub struct Field<'a> {
    pub screen: &'a mut Screen,
    pub look: &'a Look,
    pub tiles: &'a Grid<Tile>,
    pub window: Window,
    /// The first cell of the window's first tile.
    pub origin: Position,
    /// A tile is `2 * zoom` columns by `zoom` rows.
    pub zoom: u16,
}

impl Field<'_> {
    pub fn is_ascii(&self) -> bool {
        self.look.glyphs == Glyphs::Ascii
    }

    /// The first cell of a tile in the window.
    fn cell(&self, pos: Pos) -> Option<(u16, u16)> {
        self.window.contains(pos).then(|| {
            let x = (pos.x - self.window.corner.x) as u16;
            let y = (pos.y - self.window.corner.y) as u16;
            (
                self.origin.x + x * 2 * self.zoom,
                self.origin.y + y * self.zoom,
            )
        })
    }

    fn put(&mut self, x: u16, y: u16, glyph: char, style: Style) {
        self.screen
            .overprint(x, y, glyph.encode_utf8(&mut [0; 4]), style, self.look);
    }

    fn wall_color(&self, pos: Pos) -> Color {
        if !self.look.has_shades() {
            return self.look.color(Role::Blue);
        }
        let shade = i32::from(pos.x + pos.y) * 2 * SHADES_A_HUE
            / i32::from(self.tiles.width() + self.tiles.height());
        let hue = |offset: usize| {
            self.look
                .shade(WALL_HUES[(shade / SHADES_A_HUE) as usize + offset])
        };
        let lit = hue(0).mix(hue(1), (shade % SHADES_A_HUE * 100 / SHADES_A_HUE) as u8);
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
        for pos in self.window.positions() {
            if !self.tiles.is_floor(pos) {
                self.wall(pos, Style::new().fg(self.wall_color(pos)));
            }
        }
    }

    /// Only lines that run beside some floor are drawn, so that a thick wall is an outline.
    fn joins(&self, pos: Pos, dir: Dir) -> bool {
        let sides = if matches!(dir, Dir::Left | Dir::Right) {
            [Dir::Up, Dir::Down]
        } else {
            [Dir::Left, Dir::Right]
        };
        let beside_floor = |pos: Pos| {
            sides
                .iter()
                .any(|&side| self.tiles.is_floor(pos.step(side)))
        };
        let next = pos.step(dir);
        self.tiles.get(next) == Some(Tile::Wall) && (beside_floor(pos) || beside_floor(next))
    }

    pub fn wall(&mut self, pos: Pos, style: Style) {
        let Some((x, y)) = self.cell(pos) else { return };
        if self.is_ascii() {
            return self.screen.overprint(x, y, "##", style, self.look);
        }
        let joins = Dir::ALL.map(|dir| self.joins(pos, dir));
        self.put(
            x,
            y,
            JOINTS[joins
                .iter()
                .rev()
                .fold(0, |bits, &join| bits * 2 + usize::from(join))],
            style,
        );
        if joins[Dir::Right as usize] {
            for dx in 1..2 * self.zoom {
                self.put(x + dx, y, JOINTS[0b1001], style);
            }
        }
        if joins[Dir::Down as usize] {
            for dy in 1..self.zoom {
                self.put(x, y + dy, JOINTS[0b0110], style);
            }
        }
    }

    /// Lifts a floor tile from the background, where shades show. Call it before drawing there.
    pub fn light(&mut self, pos: Pos) {
        let Some((x, y)) = self.cell(pos) else { return };
        let area = match self.is_ascii() {
            true => Rect::new(x, y, 2, 1),
            false => Rect::new(x.saturating_sub(1), y, 3, 1),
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
        for pos in self.window.positions() {
            if self.tiles[pos] == Tile::Trail {
                self.mark(pos, glyph, self.look.fg(role));
            }
        }
    }

    /// A letter on a block of colour.
    pub fn badge(&mut self, pos: Pos, letter: char, role: Role) {
        let Some((x, y)) = self.cell(pos) else { return };
        let filled = block(self.look, role);
        let edge = self.look.fg(role);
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
        self.put(x, y, letter, filled);
    }

    /// A letter in brackets: there, but less so than a badge.
    pub fn ghost(&mut self, pos: Pos, letter: char, role: Role) {
        let Some((x, y)) = self.cell(pos) else { return };
        if !self.is_ascii() {
            self.screen
                .overprint(x.saturating_sub(1), y, "( )", self.look.fg(role), self.look);
        }
        self.put(x, y, letter, self.look.fg(role).bold());
    }

    /// Points from the window's edge to each place that lies outside it.
    pub fn pointers(&mut self, places: impl Iterator<Item = (Pos, char, Role)>) {
        const ARROWS: [[char; 3]; 3] = [['↖', '↑', '↗'], ['←', ' ', '→'], ['↙', '↓', '↘']];
        let window = self.window;
        let mut taken = None;
        for (pos, letter, role) in places.filter(|&(pos, ..)| !window.contains(pos)) {
            let edge = window.nearest(pos);
            let arrow = ARROWS[((pos.y - edge.y).signum() + 1) as usize]
                [((pos.x - edge.x).signum() + 1) as usize];
            let along = if pos.y == edge.y {
                [Dir::Up, Dir::Down]
            } else {
                [Dir::Left, Dir::Right]
            };
            let mut free = [edge, edge.step(along[0]), edge.step(along[1])].into_iter();
            taken = free.find(|&pos| Some(pos) != taken && window.contains(pos));
            if let Some((x, y)) = taken.and_then(|pos| self.cell(pos)) {
                let text = String::from_iter([letter.to_ascii_lowercase(), arrow]);
                self.screen
                    .overprint(x, y, &text, block(self.look, role), self.look);
            }
        }
    }

    pub fn park(&mut self, pos: Pos) {
        if let Some(at) = self.cell(pos) {
            self.screen.park(at.into());
        }
    }

    /// A relative number is lit where a count from `hero` can reach.
    fn number_style(&self, hero: Pos, dir: Dir, distance: u16, is_room: bool) -> Style {
        match distance {
            0 => self.look.fg(Role::Accent).bold(),
            _ if hero
                .ray(dir)
                .take(distance.into())
                .all(|pos| self.tiles.is_floor(pos)) =>
            {
                self.look.fg(Role::Text).bold()
            }
            _ => self
                .look
                .fg(if is_room { Role::Muted } else { Role::Border }),
        }
    }

    pub fn row_numbers(&mut self, hero: Pos) {
        let Window { corner, rows, .. } = self.window;
        for row in corner.y..corner.y + rows {
            let Some((x, y)) = self.cell(Pos::new(corner.x, row)) else {
                continue;
            };
            let distance = row.abs_diff(hero.y);
            let dir = if row < hero.y { Dir::Up } else { Dir::Down };
            let style = self.number_style(hero, dir, distance, row % 2 == 1);
            self.screen.overprint(
                x.saturating_sub(3),
                y,
                &format!("{distance:>2}"),
                style,
                self.look,
            );
        }
    }

    pub fn column_numbers(&mut self, hero: Pos) {
        let Window { corner, cols, .. } = self.window;
        for col in corner.x..corner.x + cols {
            let Some((x, y)) = self.cell(Pos::new(col, corner.y)) else {
                continue;
            };
            let distance = col.abs_diff(hero.x);
            let left = col < hero.x;
            // Longer numbers would run together, so only the columns of rooms get them: all turns are there.
            if distance < 10 || col % 2 == 1 || self.zoom > 1 {
                let style = self.number_style(
                    hero,
                    if left { Dir::Left } else { Dir::Right },
                    distance,
                    col % 2 == 1,
                );
                let text = distance.to_string();
                let x = x.saturating_sub(u16::from(left && distance >= 10));
                let x = x.min(self.screen.size().width.saturating_sub(text.len() as u16));
                self.screen
                    .overprint(x, y.saturating_sub(1), &text, style, self.look);
            }
        }
    }

    /// Where there is no line for column numbers, they stand in the hero's corridor, at each way out of it.
    pub fn numbers_at_turns(&mut self, hero: Pos) {
        let tiles = self.tiles;
        for dir in [Dir::Left, Dir::Right] {
            for (distance, pos) in (1..).zip(hero.ray(dir).take_while(|&pos| tiles.is_floor(pos))) {
                let turns = [Dir::Up, Dir::Down]
                    .iter()
                    .any(|&side| tiles.is_floor(pos.step(side)));
                if let Some((x, y)) = self.cell(pos).filter(|_| turns) {
                    self.screen.overprint(
                        x,
                        y,
                        &distance.to_string(),
                        self.look.fg(Role::Text).bold(),
                        self.look,
                    );
                }
            }
        }
    }

    /// Draws the top and bottom walls, where the window leaves them out, along the edges of the rows inside them.
    pub fn edges(&mut self) {
        let Window { corner, cols, rows } = self.window;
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
