//! One picture of one thing: parsed from an art file, shrunk if need be, and packed into terminal cells.

use crate::games::dungeon::frame::{HueCode, hue};
use std::collections::{BTreeMap, BTreeSet};

/// A pixel of the art, or a character, which is two pixels tall.
#[derive(Clone, Copy)]
pub struct Dot {
    pub x: u8,
    pub y: u8,
    pub hue: HueCode,
    /// Only character art uses it.
    pub symbol: u8,
}

impl Dot {
    pub fn symbol_facing(self, left: bool) -> u8 {
        if left {
            mirror(self.symbol)
        } else {
            self.symbol
        }
    }
}

/// One terminal cell of a sprite: two pixels, of which one may be [`hue::NONE`], or `symbol` in the upper hue.
#[derive(Clone, Copy)]
pub struct SpriteCell {
    pub column: u8,
    pub row: u8,
    pub upper: HueCode,
    pub lower: HueCode,
    pub symbol: u8,
}

#[derive(Default)]
pub struct Sprite {
    /// In the art's own pixels, before any zoom.
    pub width: i32,
    pub height: i32,
    /// In reading order.
    pub dots: Vec<Dot>,
    /// The dots packed ahead of time, by `[mirrored][starts_in_lower_half]`, so that drawing only copies cells.
    cells: [[Vec<SpriteCell>; 2]; 2],
    /// The pixels that touch it. Character art has none.
    pub outline: Option<Box<Sprite>>,
}

impl Sprite {
    /// The frames of an animation, which stand side by side with a space between. Each letter is a hue, and `.` is clear.
    pub fn parse_pixels(rows: &str) -> Vec<Self> {
        let mut frames: Vec<Self> = Vec::new();
        for (y, row) in (0..).zip(rows.lines()) {
            for (index, hues) in row.split(' ').enumerate() {
                if index == frames.len() {
                    frames.push(Self::default());
                }
                let frame = &mut frames[index];
                frame.width = hues.len() as i32;
                frame.height = i32::from(y) + 1;
                for (x, hue) in (0..).zip(hues.bytes()) {
                    if hue != b'.' {
                        frame.dots.push(Dot {
                            x,
                            y,
                            hue,
                            symbol: b' ',
                        });
                    }
                }
            }
        }
        frames
    }

    /// A space is clear, and `~` is a blank that hides what is under it.
    pub fn parse_characters(rows: &str, hue: HueCode) -> Self {
        let mut sprite = Self::default();
        for (y, row) in (0..).step_by(2).zip(rows.lines()) {
            sprite.width = sprite.width.max(row.len() as i32);
            sprite.height = i32::from(y) + 2;
            for (x, written) in (0..).zip(row.bytes()) {
                let symbol = match written {
                    b' ' => continue,
                    b'~' => b' ',
                    symbol => symbol,
                };
                sprite.dots.push(Dot { x, y, hue, symbol });
            }
        }
        sprite
    }

    /// Empty until [`Self::pack_cells`] has been called.
    pub fn cells(&self, mirrored: bool, starts_in_lower_half: bool) -> &[SpriteCell] {
        &self.cells[usize::from(mirrored)][usize::from(starts_in_lower_half)]
    }

    /// Each dot becomes a square of `zoom` pixels a side.
    pub fn pack_cells(&mut self, zoom: u8, uses_characters: bool) {
        // A character cannot start half way down a cell.
        let half_cell = if uses_characters { 0 } else { 1 };
        self.cells = [false, true].map(|mirrored| {
            [
                self.packed(zoom, mirrored, 0),
                self.packed(zoom, mirrored, half_cell),
            ]
        });
    }

    /// A sprite with the same centre, and one pixel more on each side.
    pub fn traced_outline(&self) -> Self {
        let body: BTreeSet<_> = self.dots.iter().map(|dot| (dot.y + 1, dot.x + 1)).collect();
        let mut touching = BTreeSet::new();
        for &(y, x) in &body {
            touching.extend([(y - 1, x), (y + 1, x), (y, x - 1), (y, x + 1)]);
        }
        let dots = touching.difference(&body).map(|&(y, x)| Dot {
            x,
            y,
            hue: hue::OWN,
            symbol: b' ',
        });
        Self {
            width: self.width + 2,
            height: self.height + 2,
            dots: dots.collect(),
            ..Self::default()
        }
    }

    fn packed(&self, zoom: u8, mirrored: bool, top: u8) -> Vec<SpriteCell> {
        let mut cells = BTreeMap::new();
        for mut dot in self.dots.iter().copied() {
            if mirrored {
                dot.x = self.width as u8 - 1 - dot.x;
                dot.symbol = mirror(dot.symbol);
            }
            for pixel in 0..zoom * zoom {
                let column = dot.x * zoom + pixel % zoom;
                let y = top + dot.y * zoom + pixel / zoom;
                let row = y / 2;
                let cell = cells.entry((row, column)).or_insert(SpriteCell {
                    column,
                    row,
                    upper: hue::NONE,
                    lower: hue::NONE,
                    symbol: dot.symbol,
                });
                if y.is_multiple_of(2) {
                    cell.upper = dot.hue;
                } else {
                    cell.lower = dot.hue;
                }
            }
        }
        cells.into_values().collect()
    }

    /// To three quarters of the width and of the height.
    pub fn shrink(&mut self) {
        self.drop_quarter_of_columns();
        self.transpose();
        self.drop_quarter_of_columns();
        self.transpose();
    }

    /// Drops the columns that are most like a neighbour, so that eyes and edges stay. They go in mirrored pairs where
    /// they can, so that what was symmetric still is.
    fn drop_quarter_of_columns(&mut self) {
        let target_width = self.width - self.width / 4;
        while self.width > target_width {
            let last = self.width as u8 - 1;
            if self.width - target_width == 1 {
                let x = (1..last).min_by_key(|&x| self.detail_in_column(x));
                self.drop_column(x.unwrap_or(0));
            } else {
                let detail_in_pair =
                    |&x: &u8| self.detail_in_column(x) + self.detail_in_column(last - x);
                let x = (0..last / 2).min_by_key(detail_in_pair).unwrap_or(0);
                self.drop_column(last - x);
                self.drop_column(x);
            }
        }
    }

    /// How many of its dots differ from those of the neighbouring column that is most like it.
    fn detail_in_column(&self, x: u8) -> usize {
        let against_right = self.dots_missing_from(x, x + 1);
        if x == 0 {
            return against_right;
        }
        against_right.min(self.dots_missing_from(x, x - 1))
    }

    /// How many dots of column `x` have no dot of the same hue level with them in column `other_x`.
    fn dots_missing_from(&self, x: u8, other_x: u8) -> usize {
        let column = |x| self.dots.iter().filter(move |dot| dot.x == x);
        let has_twin =
            |dot: &Dot| column(other_x).any(|other| other.y == dot.y && other.hue == dot.hue);
        column(x).filter(|dot| !has_twin(dot)).count()
    }

    fn drop_column(&mut self, x: u8) {
        self.dots.retain(|dot| dot.x != x);
        for dot in &mut self.dots {
            if dot.x > x {
                dot.x -= 1;
            }
        }
        self.width -= 1;
    }

    fn transpose(&mut self) {
        std::mem::swap(&mut self.width, &mut self.height);
        for dot in &mut self.dots {
            std::mem::swap(&mut dot.x, &mut dot.y);
        }
    }
}

fn mirror(symbol: u8) -> u8 {
    match symbol {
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
