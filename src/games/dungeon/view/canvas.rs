//! Puts pixels, or characters in their place, on part of a screen.

use super::super::frame::Hue;
use super::super::space::{COLUMNS, ROWS};
use super::art::Scale;
use super::palette::{FLOOR, GROUND, Palette};
use super::sprite::Sprite;
use crate::term::{Cell, Glyphs, Ink, Screen};
use ratatui::layout::Rect;
use ratatui::style::Modifier;
use std::ops::Range;

/// The colour of a cell's lower pixel. Its background is the upper one.
#[inline]
fn lower(cell: Cell) -> Ink {
    if cell.char() == '▄' {
        cell.fg()
    } else {
        cell.bg()
    }
}

/// Places are pixels, two to a cell. What falls outside `area` is dropped.
pub struct Canvas<'a> {
    screen: &'a mut Screen,
    area: Rect,
    /// The rows of cells that lie above `area`.
    cropped: i32,
    pub scale: Scale,
    pub palette: &'a Palette,
    /// For characters.
    pub modifier: Modifier,
}

impl<'a> Canvas<'a> {
    pub fn new(screen: &'a mut Screen, area: Rect, scale: Scale, palette: &'a Palette) -> Self {
        Self {
            screen,
            area,
            cropped: 0,
            scale,
            palette,
            modifier: Modifier::empty(),
        }
    }

    pub fn cropped(self, rows: u16) -> Self {
        Self {
            cropped: rows.into(),
            ..self
        }
    }

    /// Covers it all with one hue.
    pub fn clear(&mut self, hue: Hue) {
        self.screen
            .fill(self.area, Cell::blank(self.palette.ink(hue)));
    }

    /// The column and row on the screen.
    #[inline]
    fn place(&self, column: i32, row: i32) -> Option<(u16, u16)> {
        let column = u16::try_from(column).ok()?;
        let row = u16::try_from(row - self.cropped).ok()?;
        (column < self.area.width && row < self.area.height)
            .then(|| (self.area.x + column, self.area.y + row))
    }

    /// The upper and lower pixel of a cell. A hue of 0 leaves what is there.
    #[inline]
    fn halves(&mut self, column: i32, row: i32, [top, bottom]: [Hue; 2]) {
        let Some((column, row)) = self.place(column, row) else {
            return;
        };
        let upper = self.palette.ink(top);
        let under = self.palette.ink(bottom);
        match (top, bottom) {
            (0, _) => self
                .screen
                .amend(column, row, |cell| Cell::halves(cell.bg(), under)),
            (_, 0) => self
                .screen
                .amend(column, row, |cell| Cell::halves(upper, lower(cell))),
            _ => self.screen.put(column, row, Cell::halves(upper, under)),
        }
    }

    #[inline]
    pub fn pixel(&mut self, x: i32, y: i32, hue: Hue) {
        self.halves(x, y >> 1, if y & 1 == 0 { [hue, 0] } else { [0, hue] });
    }

    pub fn letter(&mut self, x: i32, y: i32, hue: Hue, sign: impl Into<char>) {
        let letter = Cell::styled(
            sign.into(),
            self.palette.ink(hue),
            self.palette.ink(FLOOR),
            self.modifier,
        );
        if let Some((column, row)) = self.place(x, y >> 1) {
            self.screen.put(column, row, letter);
        }
    }

    /// One dot of the art: `sign` where there are no pixels.
    #[inline]
    pub fn dot(&mut self, x: i32, y: i32, hue: Hue, sign: u8) {
        match self.scale.zoom() {
            _ if self.scale.lettered => self.letter(x, y, hue, sign),
            1 => self.pixel(x, y, hue),
            zoom => self.fill(x, y, zoom, zoom, hue),
        }
    }

    pub fn fill(&mut self, left: i32, top: i32, width: i32, height: i32, hue: Hue) {
        for y in top..top + height {
            for x in left..left + width {
                self.pixel(x, y, hue);
            }
        }
    }

    /// Colours the room's ground within the `span` of each of these rows of pixels. Walls, rocks and hazards stay in
    /// view, and so does any other hue but those `over`.
    pub fn stain(
        &mut self,
        rows: Range<i32>,
        hue: Hue,
        over: &[Hue],
        span: impl Fn(i32) -> Range<i32>,
    ) {
        let tile = self.scale.tile;
        let palette = self.palette;
        let rows = rows.start.max(tile)..rows.end.min((ROWS as i32 - 1) * tile);
        let gives_way = |ink: Ink| {
            GROUND
                .iter()
                .chain(over)
                .any(|&hue| palette.ink(hue) == ink)
        };
        for row in rows.start >> 1..(rows.end + 1) >> 1 {
            let spans =
                [2 * row, 2 * row + 1].map(|y| if rows.contains(&y) { span(y) } else { 0..0 });
            let filled = || spans.iter().filter(|span| !span.is_empty());
            let left = filled().map(|span| span.start).min().unwrap_or(0).max(tile);
            let right = filled()
                .map(|span| span.end)
                .max()
                .unwrap_or(0)
                .min((COLUMNS as i32 - 1) * tile);
            for x in left..right {
                let Some((column, row)) = self.place(x, row) else {
                    continue;
                };
                let stained = |half: usize, ink| match spans[half].contains(&x) && gives_way(ink) {
                    true => palette.ink(hue),
                    false => ink,
                };
                self.screen.amend(column, row, |cell| {
                    Cell::halves(stained(0, cell.bg()), stained(1, lower(cell)))
                });
            }
        }
    }

    /// ASCII, centred on `x`.
    pub fn text(&mut self, x: i32, y: i32, hue: Hue, text: &[u8]) {
        for (x, &sign) in (x - text.len() as i32 / 2..).zip(text) {
            self.letter(x, y, hue, sign);
        }
    }

    /// Any text, centred on `x`, over the colour that is there.
    pub fn words(&mut self, x: i32, y: i32, hue: Hue, text: &str) {
        let length = text.chars().count() as i32;
        let ink = self.palette.ink(hue);
        self.screen.note_clipping(length > self.area.width.into());
        for (x, char) in (x - length / 2..).zip(text.chars()) {
            let is_plain =
                !self.scale.lettered && unicode_width::UnicodeWidthChar::width(char) == Some(1);
            let char = if is_plain {
                char
            } else {
                Glyphs::Ascii.fit(char)
            };
            if let Some((column, row)) = self.place(x, y >> 1) {
                self.screen.amend(column, row, |cell| {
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
        tint: impl Fn(Hue) -> Hue,
    ) {
        let zoom = self.scale.zoom();
        let left = x - sprite.width * zoom / 2;
        let top = y - sprite.height * zoom / 2;
        for cell in sprite.cells(mirrored, top & 1 == 1) {
            let column = left + i32::from(cell.column);
            let row = (top >> 1) + i32::from(cell.row);
            let hues = cell.hues.map(|hue| if hue == 0 { 0 } else { tint(hue) });
            if self.scale.lettered {
                self.letter(column, 2 * row, hues[0], cell.sign);
            } else {
                self.halves(column, row, hues);
            }
        }
    }
}
