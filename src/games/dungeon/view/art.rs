//! The sheets of art, and which one suits a window. Each is baked once, for every viewer.

use super::super::asset_file;
use super::super::content::Code;
use super::super::space::{COLUMNS, ROWS};
use super::sprite::{self, Sprite};
use crate::term::{Depth, Glyphs, Look};
use ratatui::layout::Size;
use std::collections::BTreeMap;
use std::sync::OnceLock;

#[derive(Default)]
pub struct Sheet(BTreeMap<Code, Vec<Sprite>>);

impl Sheet {
    fn new(scale: Scale) -> Self {
        let mut sheet = Self::default();
        sheet.read(match (scale.lettered, scale.tile) {
            (false, 4) => include_str!("art/small.txt"),
            (false, _) => include_str!("art/large.txt"),
            (true, 4) => include_str!("art/letters.txt"),
            (true, _) => include_str!("art/large_letters.txt"),
        });
        if scale.tile % 6 == 0 {
            sheet.0.values_mut().flatten().for_each(Sprite::shrink);
            sheet.read(include_str!("art/medium.txt"));
        }
        for sprite in sheet.0.values_mut().flatten() {
            sprite.bake(scale.zoom() as u8, scale.lettered);
        }
        sheet
    }

    fn read(&mut self, text: &str) {
        for (title, rows) in asset_file::entries(text) {
            let Some((names, hue)) = title.split_once(' ') else {
                self.0.insert(Code::of(title), sprite::pixels(rows));
                continue;
            };
            for name in names.split(',') {
                self.0.insert(
                    Code::of(name),
                    vec![sprite::letters(rows, hue.as_bytes()[0])],
                );
            }
        }
    }

    pub fn sprite(&self, art: Code, frame: usize) -> Option<&Sprite> {
        let frames = self.0.get(&art)?;
        frames.get(frame.checked_rem(frames.len())?)
    }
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
        let fits =
            |scale: &Self| scale.room().width <= space.width && scale.room().height <= space.height;
        tiles
            .iter()
            .map(|&tile| Self { tile, lettered })
            .find(fits)
            .unwrap_or(Self { tile: 4, lettered })
    }

    pub fn room(self) -> Size {
        Size::new(
            COLUMNS as u16 * self.tile as u16,
            ROWS as u16 * self.tile as u16 / 2,
        )
    }

    /// How many pixels wide each of the sheet's is drawn.
    pub fn zoom(self) -> i32 {
        if self.tile > 8 { 2 } else { 1 }
    }

    pub fn sheet(self) -> &'static Sheet {
        static SHEETS: [[OnceLock<Sheet>; 9]; 2] = [const { [const { OnceLock::new() }; 9] }; 2];
        SHEETS[usize::from(self.lettered)][self.tile as usize / 2].get_or_init(|| Sheet::new(self))
    }
}
