//! What a screen shows where no cell has been written: a fill, and pictures on top of it.

use super::{Cell, Ink};
use ratatui::layout::{Position, Rect, Size};
use std::sync::Arc;

/// An immutable block of cells, such as the floor of a room. A screen refers to it and does not copy
/// it. If it is in the same place as in the last frame, the painter does not look at its cells at all.
#[derive(Clone, Debug)]
pub struct Picture {
    pub(super) size: Size,
    pub(super) cells: Arc<[Cell]>,
    /// Whether any character in it is two columns wide.
    pub(super) has_wide: bool,
}

#[derive(Clone, Debug)]
pub(super) struct PlacedPicture {
    /// The part of the screen that it covers. The picture may be cut off at the right and the bottom.
    pub area: Rect,
    pub picture: Picture,
}

/// Compares pointers and not cells, which is what makes an unchanged picture cheap.
impl PartialEq for PlacedPicture {
    fn eq(&self, other: &Self) -> bool {
        self.area == other.area && Arc::ptr_eq(&self.picture.cells, &other.picture.cells)
    }
}

#[derive(Clone, Debug)]
pub(super) struct Underlay {
    pub fill: Cell,
    /// The last is on top.
    pub pictures: Vec<PlacedPicture>,
}

impl Default for Underlay {
    fn default() -> Self {
        Self {
            fill: Cell::blank(Ink::DEFAULT),
            pictures: Vec::new(),
        }
    }
}

impl Underlay {
    pub fn get(&self, x: u16, y: u16) -> Cell {
        let at = Position::new(x, y);
        let topmost = self
            .pictures
            .iter()
            .rfind(|placed| placed.area.contains(at));
        let Some(PlacedPicture { area, picture }) = topmost else {
            return self.fill;
        };
        let row = usize::from(y - area.y);
        let column = usize::from(x - area.x);
        picture.cells[row * usize::from(picture.size.width) + column]
    }

    /// Makes this a copy of `next`, and calls `on_changed` with each area in which the two may differ.
    pub fn replace(&mut self, next: &Self, screen_area: Rect, mut on_changed: impl FnMut(Rect)) {
        if self.fill != next.fill {
            self.fill = next.fill;
            on_changed(screen_area);
        }
        if self.pictures == next.pictures {
            return;
        }
        for index in 0..self.pictures.len().max(next.pictures.len()) {
            let old = self.pictures.get(index);
            let new = next.pictures.get(index);
            if old != new {
                for placed in [old, new].into_iter().flatten() {
                    on_changed(placed.area);
                }
            }
        }
        self.pictures.clone_from(&next.pictures);
    }
}
