//! Undo, redo and the bookmark, within a bound on their size.

use super::grid::Cell;
use super::square::Square;
use std::collections::VecDeque;

/// The oldest change is forgotten beyond this many,
pub const UNDO_DEPTH: usize = 10_000;
/// or when all of them would take more than this many bytes of a save.
const LARGEST: usize = 44_000;

pub type Squares = [Square; 81];

/// A cell, and one of its [`Square::bits`].
pub type Flip = (Cell, u8);

/// One step of undo. Making a change and taking it back are the same thing.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Change {
    Flips(Vec<Flip>),
    SetBookmark,
    DropBookmark,
}

impl Change {
    /// What turns each square `before` into the one `after`, if anything does.
    pub fn between(squares: impl IntoIterator<Item = (Cell, Square, Square)>) -> Option<Self> {
        let differences = squares
            .into_iter()
            .map(|(cell, before, after)| (cell, before.bits() ^ after.bits()));
        let flips: Vec<_> = differences
            .filter(|&(_, differ)| differ != 0)
            .flat_map(|(cell, differ)| {
                (0..Square::BITS)
                    .filter(move |bit| differ >> bit & 1 != 0)
                    .map(move |bit| (cell, bit))
            })
            .collect();
        (!flips.is_empty()).then_some(Self::Flips(flips))
    }

    pub fn flips(&self) -> &[Flip] {
        match self {
            Self::Flips(flips) => flips,
            Self::SetBookmark | Self::DropBookmark => &[],
        }
    }

    pub fn apply(&self, squares: &mut Squares) {
        for flips in self.flips().chunk_by(|one, other| one.0 == other.0) {
            let square = &mut squares[flips[0].0.index()];
            *square = Square::from_bits(
                flips
                    .iter()
                    .fold(square.bits(), |bits, (_, bit)| bits ^ 1 << bit),
            );
        }
    }

    /// In a save: two characters a flip, and a space.
    fn size(&self) -> usize {
        2 * self.flips().len().max(1) + 1
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct History {
    /// The oldest first. Those after the first `made` have been undone.
    changes: VecDeque<Change>,
    made: usize,
    size: usize,
}

impl History {
    pub fn new(made: Vec<Change>, undone: Vec<Change>) -> Self {
        let size = made.iter().chain(&undone).map(Change::size).sum();
        let mut history = Self {
            made: made.len(),
            changes: made.into_iter().chain(undone).collect(),
            size,
        };
        history.trim();
        history
    }

    /// What undo would take back, the oldest first.
    pub fn made(&self) -> impl DoubleEndedIterator<Item = &Change> {
        self.changes.range(..self.made)
    }

    /// What redo would make, in that order.
    pub fn undone(&self) -> impl Iterator<Item = &Change> {
        self.changes.range(self.made..)
    }

    pub fn is_empty(&self) -> bool {
        self.changes.is_empty()
    }

    pub fn forget_undone(&mut self) {
        self.size -= self
            .changes
            .drain(self.made..)
            .map(|change| change.size())
            .sum::<usize>();
    }

    pub fn push(&mut self, change: Change) {
        self.forget_undone();
        self.size += change.size();
        self.changes.push_back(change);
        self.made += 1;
        self.trim();
    }

    fn trim(&mut self) {
        while self.changes.len() > UNDO_DEPTH || self.size > LARGEST {
            let forgotten = if self.made > 0 {
                self.changes.pop_front()
            } else {
                self.changes.pop_back()
            };
            self.made = self.made.saturating_sub(1);
            self.size -= forgotten.map_or(0, |change| change.size());
        }
    }

    pub fn undo(&mut self) -> Option<&Change> {
        self.made = self.made.checked_sub(1)?;
        self.changes.get(self.made)
    }

    pub fn redo(&mut self) -> Option<&Change> {
        let change = self.changes.get(self.made)?;
        self.made += 1;
        Some(change)
    }

    /// What `squares` were when the bookmark was set, if there is one.
    pub fn at_bookmark(&self, squares: &Squares) -> Option<Squares> {
        let (since, last) = self
            .made()
            .rev()
            .enumerate()
            .find(|(_, change)| change.flips().is_empty())?;
        (*last == Change::SetBookmark).then(|| {
            let mut bits = squares.map(Square::bits);
            for &(cell, bit) in self.made().rev().take(since).flat_map(Change::flips) {
                bits[cell.index()] ^= 1 << bit;
            }
            bits.map(Square::from_bits)
        })
    }
}
