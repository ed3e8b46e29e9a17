//! A block of cells that is drawn once and shown in many frames.

use super::Cell;
use ratatui::layout::Size;
use std::collections::HashMap;
use std::sync::Arc;

/// An immutable block of cells, such as the floor of a room. A screen refers to it and does not copy
/// it. If it is in the same place as in the last frame, the painter does not look at its cells at all.
#[derive(Clone, Debug)]
pub struct Picture {
    pub(super) size: Size,
    /// Whether any character in it is two columns wide.
    pub(super) has_wide: bool,
    cells: Arc<IndexedCells>,
}

/// A picture has few different cells. Stored once each, they leave a room a sixth of its size, and a
/// frame waits for that much less memory.
#[derive(Debug)]
struct IndexedCells {
    distinct: Box<[Cell]>,
    /// For each cell in reading order, its index in `distinct`.
    indices: Box<[u16]>,
}

impl Picture {
    /// `cells` are in reading order.
    pub(super) fn new(size: Size, has_wide: bool, cells: impl Iterator<Item = Cell>) -> Self {
        let mut distinct = Vec::new();
        let mut known = HashMap::new();
        let mut indices = Vec::with_capacity(usize::from(size.width) * usize::from(size.height));
        let mut index = 0;
        for cell in cells {
            // Most cells repeat the one before, and need no hashing.
            if distinct.get(usize::from(index)) != Some(&cell) {
                index = *known.entry(cell).or_insert_with(|| {
                    distinct.push(cell);
                    u16::try_from(distinct.len() - 1).expect("no window has 65,536 cells")
                });
            }
            indices.push(index);
        }
        let cells = Arc::new(IndexedCells {
            distinct: distinct.into(),
            indices: indices.into(),
        });
        Self {
            size,
            has_wide,
            cells,
        }
    }

    #[inline]
    pub(super) fn get(&self, column: u16, row: u16) -> Cell {
        let place = usize::from(row) * usize::from(self.size.width) + usize::from(column);
        let index = self.cells.indices[place];
        self.cells.distinct[usize::from(index)]
    }
}

/// A picture equals only its clones. Comparing pointers and not cells is what makes an unchanged one cheap.
impl PartialEq for Picture {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.cells, &other.cells)
    }
}
