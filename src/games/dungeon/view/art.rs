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

#[derive(Default)]
pub struct Sheet {
    figures: Vec<Vec<Sprite>>,
    scenery: BTreeMap<&'static str, Vec<Sprite>>,
}

impl Sheet {
    fn read(text: &'static str) -> Self {
        let mut sheet = Self::default();
        for (title, rows) in sheet::entries(text) {
            let (name, frames) = match title.split_once(' ') {
                Some((name, hue)) => (name, vec![letters(rows, hue.as_bytes()[0])]),
                None => (title, pixels(rows)),
            };
            if let Ok(figure) = Figure::deserialize(StrDeserializer::<Error>::new(name)) {
                let index = figure as usize;
                sheet.figures.resize_with(sheet.figures.len().max(index + 1), Vec::new);
                sheet.figures[index] = frames;
            } else {
                sheet.scenery.insert(name, frames);
            }
        }
        sheet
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
        let tiles: &[i32] = if lettered { &[8] } else { &[16, 8] };
        let fits = |scale: &Self| scale.room().width <= space.width && scale.room().height <= space.height;
        tiles.iter().map(|&tile| Self { tile, lettered }).find(fits).unwrap_or(Self { tile: 4, lettered })
    }

    pub fn room(self) -> Size {
        Size::new(COLUMNS as u16 * self.tile as u16, ROWS as u16 * self.tile as u16 / 2)
    }

    /// How many pixels wide each of the sheet's is drawn.
    pub fn zoom(self) -> i32 {
        (self.tile / 8).max(1)
    }

    pub fn sheet(self) -> &'static Sheet {
        match (self.lettered, self.tile) {
            (false, 4) => &SMALL,
            (false, _) => &LARGE,
            (true, 4) => &LETTERS,
            (true, _) => &LARGE_LETTERS,
        }
    }
}
