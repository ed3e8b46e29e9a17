//! One picture of one thing: read from a sheet, shrunk if need be, and baked into cells.

use super::super::frame::Hue;
use std::collections::BTreeMap;

/// A pixel, or a character, which is two pixels tall.
#[derive(Clone, Copy)]
pub struct Dot {
    pub x: u8,
    pub y: u8,
    pub hue: Hue,
    pub sign: u8,
}

/// One cell of a sprite: its upper and lower pixel, 0 where clear; or a character in the first hue.
#[derive(Clone, Copy, Default)]
pub struct Baked {
    pub column: u8,
    pub row: u8,
    pub hues: [Hue; 2],
    pub sign: u8,
}

#[derive(Default)]
pub struct Sprite {
    /// In dots.
    pub width: i32,
    pub height: i32,
    pub dots: Vec<Dot>,
    /// Facing right and left, each starting in the upper and in the lower half of a cell.
    cells: [[Vec<Baked>; 2]; 2],
}

impl Sprite {
    pub fn cells(&self, mirrored: bool, starts_low: bool) -> &[Baked] {
        &self.cells[usize::from(mirrored)][usize::from(starts_low)]
    }

    /// Each dot becomes `zoom` pixels wide.
    pub fn bake(&mut self, zoom: u8, lettered: bool) {
        for (mirrored, low) in [(false, 0), (false, 1), (true, 0), (true, 1)] {
            let mut cells = BTreeMap::<(u8, u8), Baked>::new();
            for (dot, part) in self
                .dots
                .iter()
                .flat_map(|dot| (0..zoom * zoom).map(move |part| (dot, part)))
            {
                let (x, sign) = if mirrored {
                    (self.width as u8 - 1 - dot.x, mirror(dot.sign))
                } else {
                    (dot.x, dot.sign)
                };
                let column = x * zoom + part % zoom;
                let y = dot.y * zoom + part / zoom + if lettered { 0 } else { low };
                let cell = cells.entry((y / 2, column)).or_insert(Baked {
                    column,
                    row: y / 2,
                    hues: [0; 2],
                    sign,
                });
                cell.hues[usize::from(y % 2)] = dot.hue;
            }
            self.cells[usize::from(mirrored)][usize::from(low)] = cells.into_values().collect();
        }
    }

    /// To three quarters of the size.
    pub fn shrink(&mut self) {
        for _ in 0..2 {
            self.narrow();
            self.transpose();
        }
    }

    /// Drops a quarter of the columns: those most like the one before, so that eyes and edges stay.
    /// They go in mirrored pairs where they can, so that what was symmetric still is.
    fn narrow(&mut self) {
        let mut spare = self.width / 4;
        while spare > 0 {
            let last = self.width as u8 - 1;
            let column = |x: u8| {
                self.dots
                    .iter()
                    .filter(move |dot| dot.x == x)
                    .map(|dot| (dot.y, dot.hue))
            };
            let lost = |x: u8, beside: u8| {
                column(x)
                    .filter(|&dot| !column(beside).any(|other| other == dot))
                    .count()
            };
            let loss =
                |x: u8| lost(x, x.saturating_sub(1).max(u8::from(x == 0))).min(lost(x, x + 1));
            let doomed = match spare {
                1 => vec![(1..last).min_by_key(|&x| loss(x)).unwrap_or(0)],
                _ => (0..last / 2)
                    .min_by_key(|&x| loss(x) + loss(last - x))
                    .map_or(vec![0], |x| vec![last - x, x]),
            };
            for x in doomed {
                self.dots.retain(|dot| dot.x != x);
                for dot in self.dots.iter_mut() {
                    dot.x -= u8::from(dot.x > x);
                }
                self.width = self.width - 1;
                spare = spare - 1;
            }
        }
    }

    fn transpose(&mut self) {
        (self.width, self.height) = (self.height, self.width);
        for dot in self.dots.iter_mut() {
            (dot.x, dot.y) = (dot.y, dot.x);
        }
    }
}

/// The frames of an animation, which stand side by side.
pub fn pixels(rows: &str) -> Vec<Sprite> {
    let mut frames: Vec<Sprite> = Vec::new();
    for (y, row) in (0..).zip(rows.lines()) {
        frames.resize_with(frames.len().max(row.split(' ').count()), Sprite::default);
        for (frame, hues) in frames.iter_mut().zip(row.split(' ')) {
            frame.width = hues.len() as i32;
            frame.height = i32::from(y) + 1;
            let solid = (0..).zip(hues.bytes()).filter(|&(_, hue)| hue != b'.');
            frame.dots.extend(solid.map(|(x, hue)| Dot {
                x,
                y,
                hue,
                sign: b' ',
            }));
        }
    }
    frames
}

pub fn letters(rows: &str, hue: Hue) -> Sprite {
    let mut sprite = Sprite::default();
    for (y, row) in (0..).step_by(2).zip(rows.lines()) {
        sprite.width = sprite.width.max(row.len() as i32);
        sprite.height = i32::from(y) + 2;
        let solid = (0..).zip(row.bytes()).filter(|&(_, sign)| sign != b' ');
        sprite.dots.extend(solid.map(|(x, sign)| Dot {
            x,
            y,
            hue,
            sign: if sign == b'~' { b' ' } else { sign },
        }));
    }
    sprite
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
