//! Puts pixels, or characters in their place, on part of a screen.

use super::art::{Scale, Sprite};
use super::palette::{FLOOR, Hue, Palette};
use crate::term::{Cell, Screen};
use ratatui::layout::Rect;
use ratatui::style::Modifier;

/// Places are pixels from the top left of `area`, two to a cell. What falls outside is dropped.
pub struct Canvas<'a> {
    pub screen: &'a mut Screen,
    pub area: Rect,
    pub scale: Scale,
    pub palette: &'a Palette,
    /// For characters.
    pub modifier: Modifier,
}

impl Canvas<'_> {
    /// The column and row on the screen.
    #[inline]
    fn place(&self, x: i32, y: i32) -> Option<(u16, u16)> {
        let (column, row) = (u16::try_from(x).ok()?, u16::try_from(y).ok()? / 2);
        (column < self.area.width && row < self.area.height)
            .then(|| (self.area.x + column, self.area.y + row))
    }

    #[inline]
    pub fn pixel(&mut self, x: i32, y: i32, hue: Hue) {
        let Some((column, row)) = self.place(x, y) else { return };
        let ink = self.palette.ink(hue);
        self.screen.amend(column, row, |cell| {
            let bottom = if cell.char() == '▄' { cell.fg() } else { cell.bg() };
            if y % 2 == 0 { Cell::halves(ink, bottom) } else { Cell::halves(cell.bg(), ink) }
        });
    }

    pub fn letter(&mut self, x: i32, y: i32, hue: Hue, sign: u8) {
        let letter = Cell::styled(sign.into(), self.palette.ink(hue), self.palette.ink(FLOOR), self.modifier);
        if let Some((column, row)) = self.place(x, y) {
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
            (left..left + width).for_each(|x| self.pixel(x, y, hue));
        }
    }

    /// ASCII text, centred on `x`.
    pub fn text(&mut self, x: i32, y: i32, hue: Hue, text: &str) {
        (x - text.len() as i32 / 2..).zip(text.bytes()).for_each(|(x, sign)| self.letter(x, y, hue, sign));
    }

    /// Centres `sprite` on a place, with each of its hues put through `tint`.
    pub fn sprite(&mut self, sprite: &Sprite, x: i32, y: i32, mirrored: bool, tint: impl Fn(Hue) -> Hue) {
        let zoom = self.scale.zoom();
        let (left, top) = (x - sprite.width * zoom / 2, y - sprite.height * zoom / 2);
        for dot in &sprite.dots {
            let (column, sign) = match mirrored {
                true => (sprite.width - 1 - i32::from(dot.x), mirror(dot.sign)),
                false => (dot.x.into(), dot.sign),
            };
            self.dot(left + column * zoom, top + i32::from(dot.y) * zoom, tint(dot.hue), sign);
        }
    }
}

fn mirror(sign: u8) -> u8 {
    match sign {
        b'(' => b')',
        b')' => b'(',
        b'<' => b'>',
        b'>' => b'<',
        b'[' => b']',
        b']' => b'[',
        b'/' => b'\\',
        b'\\' => b'/',
        other => other,
    }
}
