//! Puts pixels, or characters in their place, on part of a screen.
//!
//! A cell shows two pixels, one above the other, as the half block `▄`: the upper pixel is its background, and the
//! lower its foreground. Here `x` and `y` count pixels, and `column` and `row` count cells. Character art uses the same
//! places, so a character is one pixel wide and two tall.

use super::art::Scale;
use super::palette::Palette;
use super::sprite::Sprite;
use crate::games::dungeon::frame::{HueCode, hue};
use crate::games::dungeon::space::{COLUMNS, ROWS};
use crate::term::{Cell, Glyphs, Ink, Screen};
use ratatui::layout::Rect;
use ratatui::style::Modifier;
use std::ops::Range;
use unicode_width::UnicodeWidthChar;

#[inline]
fn lower_pixel(cell: Cell) -> Ink {
    if cell.char() == '▄' {
        cell.fg()
    } else {
        cell.bg()
    }
}

/// Rounds down, also above the top edge.
#[inline]
fn row_of(y: i32) -> i32 {
    y.div_euclid(2)
}

/// The shortest range that holds both.
fn covering(a: &Range<i32>, b: &Range<i32>) -> Range<i32> {
    if a.is_empty() {
        return b.clone();
    }
    if b.is_empty() {
        return a.clone();
    }
    a.start.min(b.start)..a.end.max(b.end)
}

/// What falls outside `area` is dropped.
pub struct Canvas<'a> {
    screen: &'a mut Screen,
    area: Rect,
    /// The rows of the picture that lie above `area`.
    cropped_rows: i32,
    pub scale: Scale,
    pub palette: &'a Palette,
    /// The style of any characters that are drawn next.
    pub modifier: Modifier,
}

impl<'a> Canvas<'a> {
    pub fn new(screen: &'a mut Screen, area: Rect, scale: Scale, palette: &'a Palette) -> Self {
        Self {
            screen,
            area,
            cropped_rows: 0,
            scale,
            palette,
            modifier: Modifier::empty(),
        }
    }

    pub fn cropped(self, rows: u16) -> Self {
        Self {
            cropped_rows: rows.into(),
            ..self
        }
    }

    /// Covers it all with one hue.
    pub fn clear(&mut self, hue: HueCode) {
        self.screen
            .fill(self.area, Cell::blank(self.palette.ink(hue)));
    }

    /// The screen's column and row for a cell of the picture, unless it is out of view.
    #[inline]
    fn on_screen(&self, column: i32, row: i32) -> Option<(u16, u16)> {
        let column = u16::try_from(column).ok()?;
        let row = u16::try_from(row - self.cropped_rows).ok()?;
        if column >= self.area.width || row >= self.area.height {
            return None;
        }
        Some((self.area.x + column, self.area.y + row))
    }

    /// Sets both pixels of a cell. For either, [`hue::NONE`] leaves what is there.
    #[inline]
    fn set_cell(&mut self, column: i32, row: i32, upper: HueCode, lower: HueCode) {
        let Some((column, row)) = self.on_screen(column, row) else {
            return;
        };
        let upper_ink = self.palette.ink(upper);
        let lower_ink = self.palette.ink(lower);
        // If both pixels are set, the old cell need not be read. But an outline in the floor's colour mostly changes
        // nothing, and finding that out spares the painter a cell.
        let covers = |hue| hue != hue::NONE && hue != hue::FLOOR;
        if covers(upper) && covers(lower) {
            let cell = Cell::halves(upper_ink, lower_ink);
            self.screen.put(column, row, cell);
            return;
        }
        self.screen.update_cell(column, row, |cell| {
            let top = if upper == hue::NONE {
                cell.bg()
            } else {
                upper_ink
            };
            let bottom = if lower == hue::NONE {
                lower_pixel(cell)
            } else {
                lower_ink
            };
            Cell::halves(top, bottom)
        });
    }

    #[inline]
    pub fn pixel(&mut self, x: i32, y: i32, hue: HueCode) {
        if y % 2 == 0 {
            self.set_cell(x, row_of(y), hue, hue::NONE);
        } else {
            self.set_cell(x, row_of(y), hue::NONE, hue);
        }
    }

    /// One ASCII character, on the floor's colour.
    pub fn character(&mut self, x: i32, y: i32, hue: HueCode, symbol: u8) {
        let Some((column, row)) = self.on_screen(x, row_of(y)) else {
            return;
        };
        let floor = self.palette.ink(hue::FLOOR);
        let cell = Cell::styled(symbol.into(), self.palette.ink(hue), floor, self.modifier);
        self.screen.put(column, row, cell);
    }

    /// One dot of art at this scale: `symbol` in character art, and otherwise a pixel or a square of them.
    #[inline]
    pub fn dot(&mut self, x: i32, y: i32, hue: HueCode, symbol: u8) {
        let zoom = self.scale.zoom();
        if self.scale.uses_characters {
            self.character(x, y, hue, symbol);
        } else if zoom == 1 {
            self.pixel(x, y, hue);
        } else {
            self.fill(x, y, zoom, zoom, hue);
        }
    }

    pub fn fill(&mut self, left: i32, top: i32, width: i32, height: i32, hue: HueCode) {
        for y in top..top + height {
            for x in left..left + width {
                self.pixel(x, y, hue);
            }
        }
    }

    /// Colours the ground under a shape, which covers `xs_at(y)` for each of `ys`. Only the ground's own hues and those
    /// in `also_over` are painted over, so walls, rocks and hazards stay in view.
    pub fn paint_ground(
        &mut self,
        ys: Range<i32>,
        hue: HueCode,
        also_over: &[HueCode],
        xs_at: impl Fn(i32) -> Range<i32>,
    ) {
        let palette = self.palette;
        let paint = |old: Ink| {
            let mut paintable = hue::GROUND.iter().chain(also_over);
            if paintable.any(|&hue| palette.ink(hue) == old) {
                palette.ink(hue)
            } else {
                old
            }
        };
        let wall = self.scale.tile_pixels;
        let right_wall = (COLUMNS as i32 - 1) * wall;
        let bottom_wall = (ROWS as i32 - 1) * wall;
        let ys = ys.start.max(wall)..ys.end.min(bottom_wall);
        let covered_at = |y| if ys.contains(&y) { xs_at(y) } else { 0..0 };

        for row in row_of(ys.start)..row_of(ys.end + 1) {
            let upper_xs = covered_at(2 * row);
            let lower_xs = covered_at(2 * row + 1);
            let xs = covering(&upper_xs, &lower_xs);
            for x in xs.start.max(wall)..xs.end.min(right_wall) {
                let Some((screen_column, screen_row)) = self.on_screen(x, row) else {
                    continue;
                };
                self.screen.update_cell(screen_column, screen_row, |cell| {
                    let mut upper = cell.bg();
                    let mut lower = lower_pixel(cell);
                    if upper_xs.contains(&x) {
                        upper = paint(upper);
                    }
                    if lower_xs.contains(&x) {
                        lower = paint(lower);
                    }
                    Cell::halves(upper, lower)
                });
            }
        }
    }

    /// ASCII on the floor's colour, centred on `x`.
    pub fn label(&mut self, x: i32, y: i32, hue: HueCode, text: &[u8]) {
        let left = x - text.len() as i32 / 2;
        for (x, &symbol) in (left..).zip(text) {
            self.character(x, y, hue, symbol);
        }
    }

    /// Any text over the colour that is there, centred on `x`.
    pub fn text(&mut self, x: i32, y: i32, hue: HueCode, text: &str) {
        let length = text.chars().count() as i32;
        let left = x - length / 2;
        let ink = self.palette.ink(hue);
        self.screen.note_clipping(length > self.area.width.into());
        for (x, mut char) in (left..).zip(text.chars()) {
            if self.scale.uses_characters || char.width() != Some(1) {
                char = Glyphs::Ascii.fit(char);
            }
            if let Some((column, row)) = self.on_screen(x, row_of(y)) {
                self.screen.update_cell(column, row, |cell| {
                    Cell::styled(char, ink, cell.bg(), self.modifier)
                });
            }
        }
    }

    /// Centres `sprite` on a place, with each of its hues put through `tint`.
    #[inline]
    pub fn sprite(
        &mut self,
        sprite: &Sprite,
        x: i32,
        y: i32,
        mirrored: bool,
        tint: impl Fn(HueCode) -> HueCode,
    ) {
        let zoom = self.scale.zoom();
        let left = x - sprite.width * zoom / 2;
        let top = y - sprite.height * zoom / 2;
        let starts_in_lower_half = top % 2 != 0;
        let tinted = |hue| if hue == hue::NONE { hue } else { tint(hue) };
        for cell in sprite.cells(mirrored, starts_in_lower_half) {
            let column = left + i32::from(cell.column);
            let row = row_of(top) + i32::from(cell.row);
            if self.scale.uses_characters {
                self.character(column, 2 * row, tinted(cell.upper), cell.symbol);
            } else {
                self.set_cell(column, row, tinted(cell.upper), tinted(cell.lower));
            }
        }
    }
}
