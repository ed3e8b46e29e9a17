//! A puzzle as a file has it: perhaps half solved, and not yet checked.

use crate::games::sudoku::grid::{Cell, Digit, Digits, Grid};
use crate::games::sudoku::position::{Candidates, Position};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Sketch {
    pub givens: Grid,
    /// Boxed, since a file may hold millions of puzzles that have none.
    pub work: Option<Box<Work>>,
}

/// What a solver has written on a puzzle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Work {
    pub entries: Grid,
    pub marks: Candidates,
}

/// What a file says of one cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Content {
    Given(Digit),
    Entry(Digit),
    Marks(Digits),
}

impl Content {
    pub const BLANK: Self = Self::Marks(Digits::NONE);

    /// In a grid of pencil marks, a lone digit counts as given.
    pub fn of_marks(marks: Digits) -> Self {
        marks.only().map_or(Self::Marks(marks), Self::Given)
    }

    /// Any character but 1 to 9 is a blank.
    pub fn of_char(char: char) -> Self {
        Digit::from_char(char).map_or(Self::BLANK, Self::Given)
    }
}

impl Sketch {
    pub fn of(cells: impl IntoIterator<Item = Content>) -> Result<Self, String> {
        let cells: Vec<_> = cells.into_iter().collect();
        if cells.len() != 81 {
            let size = if cells.len() < 81 { "short" } else { "long" };
            return Err(format!(
                "the puzzle is too {size}: it has {} cells, not 81",
                cells.len()
            ));
        }
        let mut givens = Grid::EMPTY;
        let mut entries = Grid::EMPTY;
        let mut marks = Candidates::default();
        for (cell, content) in Cell::all().zip(cells) {
            match content {
                Content::Given(digit) => givens[cell] = Some(digit),
                Content::Entry(digit) => entries[cell] = Some(digit),
                Content::Marks(digits) => {
                    for digit in digits.iter() {
                        marks.add((cell, digit));
                    }
                }
            }
        }
        let is_begun = entries != Grid::EMPTY || !marks.is_empty();
        Ok(Self {
            givens,
            work: is_begun.then(|| Box::new(Work { entries, marks })),
        })
    }

    /// With every candidate marked, but for those `removed`.
    pub fn marked_without(self, removed: Candidates) -> Self {
        let entries = self.work.map_or(Grid::EMPTY, |work| work.entries);
        let position = Position::new(&Grid::from_fn(|cell| self.givens[cell].or(entries[cell])));
        Self {
            work: Some(Box::new(Work {
                entries,
                marks: position.candidates() - removed,
            })),
            ..self
        }
    }
}
