//! What lies under a screen's own cells: a fill, and pictures that are referred to and never copied.

use super::{Cell, Ink};
use ratatui::layout::{Position, Rect, Size};
use std::sync::Arc;

/// Cells that no longer change. Stamped in the same place as in the last frame, they cost next to nothing.
#[derive(Clone, Debug)]
pub struct Picture {
    pub(super) size: Size,
    pub(super) cells: Arc<[Cell]>,
    pub(super) has_wide: bool,
}

#[derive(Clone, Debug)]
pub(super) struct Stamp {
    /// The part of the screen that it covers, which starts at its top left corner.
    pub area: Rect,
    pub picture: Picture,
}

impl PartialEq for Stamp {
    fn eq(&self, other: &Self) -> bool {
        self.area == other.area && Arc::ptr_eq(&self.picture.cells, &other.picture.cells)
    }
}

#[derive(Clone, Debug)]
pub(super) struct Ground {
    pub fill: Cell,
    /// The last is on top.
    pub stamps: Vec<Stamp>,
}

impl Default for Ground {
    fn default() -> Self {
        Self {
            fill: Cell::blank(Ink::DEFAULT),
            stamps: Vec::new(),
        }
    }
}

impl Ground {
    pub fn get(&self, x: u16, y: u16) -> Cell {
        let top = self
            .stamps
            .iter()
            .rfind(|stamp| stamp.area.contains(Position::new(x, y)));
        top.map_or(self.fill, |Stamp { area, picture }| {
            picture.cells[usize::from(y - area.y) * usize::from(picture.size.width)
                + usize::from(x - area.x)]
        })
    }

    /// Becomes `next`, and gives areas outside which the two are alike.
    pub fn replace(&mut self, next: &Self, whole: Rect, mut differs: impl FnMut(Rect)) {
        if std::mem::replace(&mut self.fill, next.fill) != next.fill {
            differs(whole);
        }
        if self.stamps == next.stamps {
            return;
        }
        for index in 0..self.stamps.len().max(next.stamps.len()) {
            let pair = [&self.stamps, &next.stamps].map(|stamps| stamps.get(index));
            if pair[0] != pair[1] {
                for stamp in pair.into_iter().flatten() {
                    differs(stamp.area);
                }
            }
        }
        self.stamps.clone_from(&next.stamps);
    }
}
