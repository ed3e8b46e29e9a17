//! What a screen shows where no cell has been written: a fill, and pictures on top of it.

use super::{Cell, Ink, Picture};
use ratatui::layout::Rect;

#[derive(Clone, Debug, PartialEq)]
struct PlacedPicture {
    /// The part of the screen that it covers. The picture may be cut off at the right and the bottom.
    area: Rect,
    picture: Picture,
}

/// A viewer's frames mostly place the same pictures in the same order. So a cleared underlay holds on
/// to its pictures, and placing one of them again changes no reference count.
#[derive(Clone, Debug)]
pub struct Underlay {
    pub(super) fill: Cell,
    /// The first `placed` are shown, the last of them on top. The others are left from the last frame.
    pictures: Vec<PlacedPicture>,
    placed: usize,
}

impl Default for Underlay {
    fn default() -> Self {
        Self {
            fill: Cell::blank(Ink::DEFAULT),
            pictures: Vec::new(),
            placed: 0,
        }
    }
}

impl Underlay {
    fn placed(&self) -> &[PlacedPicture] {
        &self.pictures[..self.placed]
    }

    pub(super) fn clear(&mut self, fill: Cell) {
        self.fill = fill;
        self.pictures.truncate(self.placed);
        self.placed = 0;
    }

    /// Puts `picture` on top of the others.
    pub(super) fn place(&mut self, area: Rect, picture: &Picture) {
        let last_time = self.pictures.get(self.placed);
        let is_there = last_time.is_some_and(|old| old.area == area && old.picture == *picture);
        if !is_there {
            let picture = picture.clone();
            let new = PlacedPicture { area, picture };
            match self.pictures.get_mut(self.placed) {
                Some(old) => *old = new,
                None => self.pictures.push(new),
            }
        }
        self.placed += 1;
    }

    #[inline]
    pub(super) fn get(&self, x: u16, y: u16) -> Cell {
        for PlacedPicture { area, picture } in self.placed().iter().rev() {
            // A place to the left of the area, or above it, wraps round to a large number.
            let column = x.wrapping_sub(area.x);
            let row = y.wrapping_sub(area.y);
            if column < area.width && row < area.height {
                return picture.get(column, row);
            }
        }
        self.fill
    }

    /// The areas in which the two may differ.
    pub(super) fn differences(&self, other: &Self, screen_area: Rect) -> Vec<Rect> {
        if self.fill != other.fill {
            return vec![screen_area];
        }
        let mut areas = Vec::new();
        for index in 0..self.placed.max(other.placed) {
            let ours = self.placed().get(index);
            let theirs = other.placed().get(index);
            if ours != theirs {
                areas.extend(ours.map(|placed| placed.area));
                areas.extend(theirs.map(|placed| placed.area));
            }
        }
        areas
    }

    /// Like `clone_from`, but it leaves alone the pictures that are the same.
    pub(super) fn copy_from(&mut self, other: &Self) {
        self.clear(other.fill);
        for PlacedPicture { area, picture } in other.placed() {
            self.place(*area, picture);
        }
    }
}
