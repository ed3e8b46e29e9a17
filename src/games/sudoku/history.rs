//! Undo, redo and the bookmark, within a bound on their size.
//!
//! A change is stored as the bits that it flipped in each square. Flipping them again takes it back, so one list serves
//! both undo and redo. Setting or dropping the bookmark is an entry in the same list, so that it too can be undone.

use super::grid::CellId;
use super::square::Square;
use std::collections::VecDeque;

/// The oldest change is forgotten when there are more than this many.
pub const MAX_UNDO_STEPS: usize = 10_000;
/// The oldest change is also forgotten when all of them would take more than this in a save.
const MAX_SAVED_BYTES: usize = 44_000;

pub type Squares = [Square; 81];

/// A cell, and the position of one of its [`Square::bits`].
pub type Flip = (CellId, u8);

/// The bits that differ between two contents of `cell`.
pub fn flips_between(cell: CellId, before: Square, after: Square) -> impl Iterator<Item = Flip> {
    let differing = before.bits() ^ after.bits();
    (0..Square::BITS)
        .filter(move |bit| (differing >> bit) & 1 != 0)
        .map(move |bit| (cell, bit))
}

/// One step of undo. Making a change and taking it back are the same thing.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum SheetChange {
    Flips(Vec<Flip>),
    SetBookmark,
    DropBookmark,
}

impl SheetChange {
    pub fn flips(&self) -> &[Flip] {
        match self {
            Self::Flips(flips) => flips,
            Self::SetBookmark | Self::DropBookmark => &[],
        }
    }

    /// Makes the change, or takes it back if it has been made.
    pub fn apply(&self, squares: &mut Squares) {
        // A square's flips are applied together, since the bits need not be a valid square in between.
        for flips in self.flips().chunk_by(|(one, _), (other, _)| one == other) {
            let (cell, _) = flips[0];
            let mut bits = squares[cell.index()].bits();
            for (_, bit) in flips {
                bits ^= 1 << bit;
            }
            squares[cell.index()] = Square::from_bits(bits);
        }
    }

    /// In a save: two characters a flip, and a space.
    fn saved_bytes(&self) -> usize {
        2 * self.flips().len().max(1) + 1
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct History {
    /// The oldest first. Those after the first `made` have been undone.
    changes: VecDeque<SheetChange>,
    made: usize,
    saved_bytes: usize,
}

impl History {
    pub fn new(made: Vec<SheetChange>, undone: Vec<SheetChange>) -> Self {
        let saved_bytes = made
            .iter()
            .chain(&undone)
            .map(SheetChange::saved_bytes)
            .sum();
        let mut history = Self {
            made: made.len(),
            changes: made.into_iter().chain(undone).collect(),
            saved_bytes,
        };
        history.trim();
        history
    }

    /// What undo would take back, the oldest first.
    pub fn made(&self) -> impl DoubleEndedIterator<Item = &SheetChange> {
        self.changes.range(..self.made)
    }

    /// What redo would make, in that order.
    pub fn undone(&self) -> impl Iterator<Item = &SheetChange> {
        self.changes.range(self.made..)
    }

    /// About how much memory it holds.
    pub fn bytes(&self) -> usize {
        // Each change has an allocation of its own, and this is the smallest that there is.
        const ALLOCATION_BYTES: usize = 32;
        let list = self.changes.capacity() * size_of::<SheetChange>();
        list + self.changes.len() * ALLOCATION_BYTES + self.saved_bytes
    }

    pub fn is_empty(&self) -> bool {
        self.changes.is_empty()
    }

    pub fn forget_undone(&mut self) {
        for change in self.changes.drain(self.made..) {
            self.saved_bytes -= change.saved_bytes();
        }
    }

    pub fn push(&mut self, change: SheetChange) {
        self.forget_undone();
        self.saved_bytes += change.saved_bytes();
        self.changes.push_back(change);
        self.made += 1;
        self.trim();
    }

    fn trim(&mut self) {
        while self.changes.len() > MAX_UNDO_STEPS || self.saved_bytes > MAX_SAVED_BYTES {
            let forgotten = if self.made > 0 {
                self.changes.pop_front()
            } else {
                self.changes.pop_back()
            };
            self.made = self.made.saturating_sub(1);
            self.saved_bytes -= forgotten.map_or(0, |change| change.saved_bytes());
        }
    }

    pub fn undo(&mut self) -> Option<&SheetChange> {
        self.made = self.made.checked_sub(1)?;
        self.changes.get(self.made)
    }

    pub fn redo(&mut self) -> Option<&SheetChange> {
        let change = self.changes.get(self.made)?;
        self.made += 1;
        Some(change)
    }

    /// What `squares` were when the bookmark was set, if there is one.
    pub fn at_bookmark(&self, squares: &Squares) -> Option<Squares> {
        let (since, last) = self.made().rev().enumerate().find(|(_, change)| {
            matches!(change, SheetChange::SetBookmark | SheetChange::DropBookmark)
        })?;
        if *last != SheetChange::SetBookmark {
            return None;
        }

        let mut bits = squares.map(Square::bits);
        for &(cell, bit) in self.made().rev().take(since).flat_map(SheetChange::flips) {
            bits[cell.index()] ^= 1 << bit;
        }
        Some(bits.map(Square::from_bits))
    }
}
