//! The sheets of art, and which one suits a window.

use super::super::sheet;
use super::super::sight::Figure;
use super::super::space::{COLUMNS, ROWS};
use super::palette::Hue;
use crate::term::{Depth, Glyphs, Look};
use ratatui::layout::Size;
use serde::Deserialize;
use serde::de::value::{Error, StrDeserializer};
use std::collections::BTreeMap;
use std::sync::LazyLock;

static SMALL: LazyLock<Sheet> = LazyLock::new(|| Sheet::read(include_str!("small.txt")));
static LARGE: LazyLock<Sheet> = LazyLock::new(|| Sheet::read(include_str!("large.txt")));
static MEDIUM: LazyLock<Sheet> =
    LazyLock::new(|| Sheet::read(include_str!("large.txt")).shrunk().and(include_str!("medium.txt")));
static LETTERS: LazyLock<Sheet> = LazyLock::new(|| Sheet::read(include_str!("letters.txt")));
static LARGE_LETTERS: LazyLock<Sheet> = LazyLock::new(|| Sheet::read(include_str!("large_letters.txt")));

/// A pixel, or a character, which is two pixels tall.
#[derive(Clone, Copy)]
pub struct Dot {
    pub x: u8,
    pub y: u8,
    pub hue: Hue,
    pub sign: u8,
}

#[derive(Default)]
pub struct Sprite {
    pub width: i32,
    pub height: i32,
    pub dots: Vec<Dot>,
}

impl Sprite {
    /// Drops a quarter of the columns: those most like the one before, so that eyes and edges stay.
    /// They go in mirrored pairs where they can, so that what was symmetric still is.
    fn narrow(&mut self) {
        let mut spare = self.width / 4;
        while spare > 0 {
            let last = self.width as u8 - 1;
            let column = |x: u8| self.dots.iter().filter(move |dot| dot.x == x).map(|dot| (dot.y, dot.hue));
            let lost = |x: u8, beside: u8| {
                column(x).filter(|&dot| !column(beside).any(|other| other == dot)).count()
            };
            let loss = |x: u8| lost(x, x.saturating_sub(1).max(u8::from(x == 0))).min(lost(x, x + 1));
            let doomed = match spare {
                1 => vec![(1..last).min_by_key(|&x| loss(x)).unwrap_or(0)],
                _ => (0..last / 2)
                    .min_by_key(|&x| loss(x) + loss(last - x))
                    .map_or(vec![0], |x| vec![last - x, x]),
            };
            for x in doomed {
                self.dots.retain(|dot| dot.x != x);
                self.dots.iter_mut().for_each(|dot| dot.x -= u8::from(dot.x > x));
                (self.width, spare) = (self.width - 1, spare - 1);
            }
        }
    }

    fn transpose(&mut self) {
        (self.width, self.height) = (self.height, self.width);
        self.dots.iter_mut().for_each(|dot| (dot.x, dot.y) = (dot.y, dot.x));
    }
}

#[derive(Default)]
pub struct Sheet {
    figures: Vec<Vec<Sprite>>,
    scenery: BTreeMap<&'static str, Vec<Sprite>>,
}

impl Sheet {
    fn read(text: &'static str) -> Self {
        Self::default().and(text)
    }

    fn and(mut self, text: &'static str) -> Self {
        for (title, rows) in sheet::entries(text) {
            let (name, frames) = match title.split_once(' ') {
                Some((name, hue)) => (name, vec![letters(rows, hue.as_bytes()[0])]),
                None => (title, pixels(rows)),
            };
            if let Ok(figure) = Figure::deserialize(StrDeserializer::<Error>::new(name)) {
                let index = figure as usize;
                self.figures.resize_with(self.figures.len().max(index + 1), Vec::new);
                self.figures[index] = frames;
            } else {
                self.scenery.insert(name, frames);
            }
        }
        self
    }

    /// At three quarters of the size.
    fn shrunk(mut self) -> Self {
        for sprite in self.figures.iter_mut().chain(self.scenery.values_mut()).flatten() {
            for _ in 0..2 {
                sprite.narrow();
                sprite.transpose();
            }
        }
        self
    }

    /// `figure` is a [`Figure`]'s index.
    pub fn figure(&self, figure: u8, frame: u8) -> Option<&Sprite> {
        pick(self.figures.get(usize::from(figure))?, frame.into())
    }

    pub fn scenery(&self, name: &str, variant: usize) -> Option<&Sprite> {
        pick(self.scenery.get(name)?, variant)
    }
}

fn pick(frames: &[Sprite], index: usize) -> Option<&Sprite> {
    frames.get(index.checked_rem(frames.len())?)
}

fn pixels(rows: &str) -> Vec<Sprite> {
    let mut frames: Vec<Sprite> = Vec::new();
    for (y, row) in (0..).zip(rows.lines()) {
        frames.resize_with(frames.len().max(row.split(' ').count()), Sprite::default);
        for (frame, hues) in frames.iter_mut().zip(row.split(' ')) {
            (frame.width, frame.height) = (hues.len() as i32, i32::from(y) + 1);
            let solid = (0..).zip(hues.bytes()).filter(|&(_, hue)| hue != b'.');
            frame.dots.extend(solid.map(|(x, hue)| Dot { x, y, hue, sign: b' ' }));
        }
    }
    frames
}

fn letters(rows: &str, hue: Hue) -> Sprite {
    let mut sprite = Sprite::default();
    for (y, row) in (0..).step_by(2).zip(rows.lines()) {
        (sprite.width, sprite.height) = (sprite.width.max(row.len() as i32), i32::from(y) + 2);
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

/// How a room is drawn for one viewer.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Scale {
    /// A tile's width in pixels, which is also its width in cells.
    pub tile: i32,
    /// Character art, not pixels.
    pub lettered: bool,
}

impl Scale {
    /// The largest whose room fits in `space`.
    pub fn fitting(space: Size, look: &Look) -> Self {
        let lettered = look.depth == Depth::Mono || look.glyphs == Glyphs::Ascii;
        let tiles: &[i32] = if lettered { &[8] } else { &[16, 12, 8, 6] };
        let fits = |scale: &Self| scale.room().width <= space.width && scale.room().height <= space.height;
        tiles.iter().map(|&tile| Self { tile, lettered }).find(fits).unwrap_or(Self { tile: 4, lettered })
    }

    pub fn room(self) -> Size {
        Size::new(COLUMNS as u16 * self.tile as u16, ROWS as u16 * self.tile as u16 / 2)
    }

    /// How many pixels wide each of the sheet's is drawn.
    pub fn zoom(self) -> i32 {
        if self.tile > 8 { 2 } else { 1 }
    }

    pub fn sheet(self) -> &'static Sheet {
        match (self.lettered, self.tile) {
            (false, 4) => &SMALL,
            (false, 6 | 12) => &MEDIUM,
            (false, _) => &LARGE,
            (true, 4) => &LETTERS,
            (true, _) => &LARGE_LETTERS,
        }
    }
}
