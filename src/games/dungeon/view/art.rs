//! The sheets of art, and which one suits a window. Each is prepared once, and shared by every viewer.

use super::sprite::Sprite;
use crate::games::dungeon::asset_file;
use crate::games::dungeon::content::ContentCode;
use crate::games::dungeon::frame::{Drawable, UNITS_PER_TILE};
use crate::games::dungeon::space::{COLUMNS, Point, ROWS};
use crate::term::{Depth, Glyphs, Look};
use ratatui::layout::Size;
use std::collections::BTreeMap;
use std::sync::OnceLock;

/// The widths of a tile, in pixels, that the art files are drawn for. The medium art is mostly the large art shrunk.
/// Tiles of 12 and 16 pixels are the medium and the large art at twice the size.
pub const SMALL_TILE: i32 = 4;
/// For windows of about 30 rows: the medium figures, on the medium scenery shrunk once more.
const COMPACT_TILE: i32 = 5;
pub const MEDIUM_TILE: i32 = 6;
pub const LARGE_TILE: i32 = 8;
const MAX_TILE: i32 = 2 * LARGE_TILE;

/// The frames of each sprite, by the code of its name.
#[derive(Default)]
pub struct SpriteSheet(BTreeMap<ContentCode, Vec<Sprite>>);

impl SpriteSheet {
    fn new(scale: Scale) -> Self {
        let art_tile = scale.tile_pixels / scale.zoom();
        let mut sheet = Self::default();
        sheet.load(match (scale.uses_characters, scale.tile_pixels) {
            (false, SMALL_TILE) => include_str!("art/small.txt"),
            (false, _) => include_str!("art/large.txt"),
            (true, SMALL_TILE) => include_str!("art/letters.txt"),
            (true, _) => include_str!("art/large_letters.txt"),
        });
        if art_tile == MEDIUM_TILE || art_tile == COMPACT_TILE {
            sheet.shrink();
            // Those that shrink badly are replaced.
            sheet.load(include_str!("art/medium.txt"));
        }
        if art_tile == COMPACT_TILE {
            sheet.shrink();
            sheet.load(include_str!("art/compact.txt"));
        }

        let zoom = scale.zoom() as u8;
        for sprite in sheet.0.values_mut().flatten() {
            sprite.pack_cells(zoom, scale.uses_characters);
            if !scale.uses_characters {
                let mut outline = sprite.traced_outline();
                outline.pack_cells(zoom, false);
                sprite.outline = Some(Box::new(outline));
            }
        }
        sheet
    }

    fn shrink(&mut self) {
        for sprite in self.0.values_mut().flatten() {
            sprite.shrink();
        }
    }

    /// Pixel art is headed by a name. Character art is headed by one name or several, and a hue: `ranger H`.
    fn load(&mut self, text: &str) {
        for (heading, rows) in asset_file::entries(text) {
            if let Some((names, hue)) = heading.split_once(' ') {
                for name in names.split(',') {
                    let sprite = Sprite::parse_characters(rows, hue.as_bytes()[0]);
                    self.0.insert(ContentCode::of(name), vec![sprite]);
                }
            } else {
                self.0
                    .insert(ContentCode::of(heading), Sprite::parse_pixels(rows));
            }
        }
    }

    /// A `phase` beyond the last frame wraps round.
    pub fn sprite(&self, art: ContentCode, phase: usize) -> Option<&Sprite> {
        let frames = self.0.get(&art)?;
        let index = phase.checked_rem(frames.len())?;
        frames.get(index)
    }
}

/// How a room is drawn for one viewer.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Scale {
    /// A tile's width in pixels, which is also its width in cells.
    pub tile_pixels: i32,
    /// Character art, for a terminal without colour or without half blocks.
    pub uses_characters: bool,
}

impl Scale {
    pub fn new(tile_pixels: i32, look: &Look) -> Self {
        Self {
            tile_pixels,
            uses_characters: look.depth == Depth::Mono || look.glyphs == Glyphs::Ascii,
        }
    }

    /// The largest whose room fits in `space`, or else the smallest.
    pub fn fitting(space: Size, look: &Look) -> Self {
        let smallest = Self::new(SMALL_TILE, look);
        let larger_tiles: &[i32] = if smallest.uses_characters {
            &[LARGE_TILE]
        } else {
            &[
                MAX_TILE,
                2 * MEDIUM_TILE,
                LARGE_TILE,
                MEDIUM_TILE,
                COMPACT_TILE,
            ]
        };
        for &tile_pixels in larger_tiles {
            let scale = Self::new(tile_pixels, look);
            let room = scale.room_size();
            if room.width <= space.width && room.height <= space.height {
                return scale;
            }
        }
        smallest
    }

    /// In cells.
    pub fn room_size(self) -> Size {
        let tile = self.tile_pixels as u16;
        Size::new(COLUMNS as u16 * tile, ROWS as u16 * tile / 2)
    }

    /// How many pixels wide each pixel of the art is drawn.
    pub fn zoom(self) -> i32 {
        if self.tile_pixels > LARGE_TILE { 2 } else { 1 }
    }

    /// Converts a length in frame units.
    pub fn pixels(self, frame_units: i32) -> i32 {
        frame_units * self.tile_pixels / UNITS_PER_TILE
    }

    /// In pixels.
    pub fn centre_of(self, drawable: Drawable) -> Point {
        Point::new(
            self.pixels(drawable.x.into()),
            self.pixels(drawable.y.into()),
        )
    }

    /// The art of whatever is drawn over the room's tiles.
    pub fn sheet(self) -> &'static SpriteSheet {
        if self.tile_pixels == COMPACT_TILE {
            let medium = Self {
                tile_pixels: MEDIUM_TILE,
                ..self
            };
            return medium.scenery_sheet();
        }
        self.scenery_sheet()
    }

    /// The art that fits a tile exactly.
    pub fn scenery_sheet(self) -> &'static SpriteSheet {
        /// One for each width of a tile.
        const SLOTS: usize = MAX_TILE as usize + 1;
        static PIXEL_SHEETS: [OnceLock<SpriteSheet>; SLOTS] = [const { OnceLock::new() }; SLOTS];
        static CHARACTER_SHEETS: [OnceLock<SpriteSheet>; SLOTS] =
            [const { OnceLock::new() }; SLOTS];

        let sheets = if self.uses_characters {
            &CHARACTER_SHEETS
        } else {
            &PIXEL_SHEETS
        };
        sheets[self.tile_pixels as usize].get_or_init(|| SpriteSheet::new(self))
    }
}
