//! Writes the name of an offer over it, so that it can be read from the door.

use super::ShapePainter;
use crate::games::dungeon::content::{ContentCode, Item, Realm};
use crate::games::dungeon::frame::{UNITS_PER_TILE, hue};
use crate::words::wrap;

fn name_of(code: ContentCode) -> Option<&'static str> {
    const HEART: ContentCode = ContentCode::of("heart");
    const VESSEL: ContentCode = ContentCode::of("vessel");
    const GONG: ContentCode = ContentCode::of("gong");
    if let Some(item) = Item::from_code(code) {
        return Some(item.name);
    }
    if let Some(realm) = Realm::from_code(code) {
        return Some(realm.name.trim_start_matches("The "));
    }
    match code {
        HEART => Some("Heart"),
        VESSEL => Some("More heart"),
        GONG => Some("Gong"),
        _ => None,
    }
}

impl ShapePainter<'_, '_> {
    /// A name that is wider than `max_width` takes more lines, upwards.
    pub(super) fn name(&mut self, max_width: i32) {
        let Some(name) = name_of(self.drawable.art) else {
            return;
        };
        let scale = self.canvas.scale;
        let longest_word = name.split(' ').map(str::len).max().unwrap_or(1);
        // One column is left between neighbours.
        let columns = (scale.pixels(max_width) - 1).max(longest_word as i32);
        let mut y = self.centre.y - scale.pixels(UNITS_PER_TILE * 3 / 4) - 2;
        for line in wrap(name, columns as usize).iter().rev() {
            self.canvas.text(self.centre.x, y, hue::BONE, line);
            y -= 2;
        }
    }
}
