//! The selected cells, all of which one key can mark, colour or clear.

use super::grid::{CellId, Cells};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct CellSelection {
    /// Picked one by one, dragged over, or in a rectangle that has been closed.
    pub picked: Cells,
    /// The far corner of a rectangle that grows with the cursor.
    pub anchor: Option<CellId>,
    /// The selection is complete: it has been dragged out or written to. It stays for more marks, and ends when the
    /// cursor moves.
    pub settled: bool,
    /// A button that went down on the grid is still down.
    pub dragging: bool,
}

impl CellSelection {
    pub fn cells(&self, cursor: CellId) -> Cells {
        match self.anchor {
            Some(anchor) => self.picked | Cells::spanning(anchor, cursor),
            None => self.picked,
        }
    }

    /// What a key writes to: the selection, or the cursor's cell if there is none.
    pub fn targets(&self, cursor: CellId) -> Cells {
        let selected = self.cells(cursor);
        if selected.is_empty() {
            Cells::of(cursor)
        } else {
            selected
        }
    }

    /// Opens a rectangle, or leaves visual mode as Vim's `v` does.
    pub fn toggle_rectangle(&mut self, cursor: CellId) {
        self.end_if_settled();
        if self.anchor.is_some() {
            *self = Self::default();
        } else {
            self.anchor = Some(cursor);
        }
    }

    /// Closes an open rectangle, or else adds or drops one cell. The cursor is then free to move.
    pub fn pick(&mut self, cursor: CellId) {
        let picked = match self.anchor {
            Some(_) => self.cells(cursor),
            None if self.picked.has(cursor) => self.picked - Cells::of(cursor),
            None => self.picked | Cells::of(cursor),
        };
        *self = Self {
            picked,
            ..Self::default()
        };
    }

    /// Closes an open rectangle, and makes the selection end at the cursor's next move.
    pub fn settle(&mut self, cursor: CellId) {
        self.picked = self.cells(cursor);
        self.anchor = None;
        self.settled = !self.picked.is_empty();
    }

    pub fn end_if_settled(&mut self) {
        if self.settled {
            *self = Self::default();
        }
    }

    pub fn drag(&mut self, from: CellId, to: CellId) {
        self.picked = self.picked | Cells::of(from) | Cells::of(to);
        self.settle(to);
    }
}
