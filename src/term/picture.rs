//! A block of cells that is drawn once and shown in many frames.

use super::Cell;
use ratatui::layout::Size;
use std::sync::Arc;

/// An immutable block of cells, such as the floor of a room. A screen refers to it and does not copy
/// it. If it is in the same place as in the last frame, the painter does not look at its cells at all.
#[derive(Clone, Debug)]
pub struct Picture {
    pub(super) size: Size,
    /// Whether any character in it is two columns wide.
    pub(super) has_wide: bool,
    /// A picture has few different cells. Stored once each, they leave a room a sixth of its size, and a
    /// frame waits for that much less memory.
    distinct: Arc<[Cell]>,
    /// For each cell in reading order, its index in `distinct`.
    indices: Arc<[u16]>,
}

impl Picture {
    /// `cells` are in reading order.
    pub(super) fn new(size: Size, has_wide: bool, cells: impl Iterator<Item = Cell>) -> Self {
        let mut distinct = Vec::new();
        let mut indices = Vec::with_capacity(usize::from(size.width) * usize::from(size.height));
        let mut index = 0;
        for cell in cells {
            // Most cells repeat the one before, and need no search.
            if distinct.get(index) != Some(&cell) {
                let known = distinct.iter().position(|&known| known == cell);
                index = known.unwrap_or(distinct.len());
                if known.is_none() {
                    distinct.push(cell);
                }
            }
            indices.push(u16::try_from(index).expect("no window has 65,536 cells"));
        }
        Self {
            size,
            has_wide,
            distinct: distinct.into(),
            indices: indices.into(),
        }
    }

    #[inline]
    pub(super) fn get(&self, column: u16, row: u16) -> Cell {
        let place = usize::from(row) * usize::from(self.size.width) + usize::from(column);
        let index = self.indices[place];
        self.distinct[usize::from(index)]
    }
}

/// A picture equals only its clones. Comparing pointers and not cells is what makes an unchanged one cheap.
impl PartialEq for Picture {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.indices, &other.indices)
    }
}
