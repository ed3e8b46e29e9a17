//! The cells that one key writes to.

use super::grid::{Cell, Cells};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Selection {
    /// Picked one by one, dragged over, or in a rectangle that has been closed.
    pub picked: Cells,
    /// The far corner of a rectangle that grows with the cursor.
    pub anchor: Option<Cell>,
    /// It has been dragged or written to. It stays for more marks, and ends when the cursor moves.
    pub settled: bool,
    /// A button that went down on the grid is still down.
    pub dragging: bool,
}

impl Selection {
    pub fn cells(&self, cursor: Cell) -> Cells {
        self.picked
            | self
                .anchor
                .map_or(Cells::NONE, |anchor| Cells::spanning(anchor, cursor))
    }

    /// What a key writes to.
    pub fn targets(&self, cursor: Cell) -> Cells {
        Some(self.cells(cursor))
            .filter(|cells| !cells.is_empty())
            .unwrap_or(Cells::of(cursor))
    }

    /// Opens a rectangle, or leaves visual mode as Vim's `v` does.
    pub fn toggle_rectangle(&mut self, cursor: Cell) {
        self.end_if_settled();
        *self = if self.anchor.is_some() {
            Self::default()
        } else {
            Self {
                anchor: Some(cursor),
                ..*self
            }
        };
    }

    /// Closes an open rectangle, or else adds or drops one cell. The cursor is then free to move.
    pub fn pick(&mut self, cursor: Cell) {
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

    pub fn settle(&mut self, cursor: Cell) {
        let picked = self.cells(cursor);
        *self = Self {
            picked,
            anchor: None,
            settled: !picked.is_empty(),
            ..*self
        };
    }

    pub fn end_if_settled(&mut self) {
        if self.settled {
            *self = Self::default();
        }
    }

    pub fn drag(&mut self, from: Cell, to: Cell) {
        self.picked = self.picked | Cells::of(from) | Cells::of(to);
        self.settle(to);
    }
}
