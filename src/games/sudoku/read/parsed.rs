//! A puzzle as a file has it: perhaps half solved, and not yet checked.

use crate::games::sudoku::grid::{CellId, Digit, Digits, SudokuGrid};
use crate::games::sudoku::position::{Candidates, Position};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ParsedPuzzle {
    pub givens: SudokuGrid,
    /// Boxed, since a file may hold millions of puzzles that have none.
    pub work: Option<Box<PlayerWork>>,
}

/// What a player has already written on a puzzle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PlayerWork {
    pub entries: SudokuGrid,
    pub marks: Candidates,
}

/// What a file says of one cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CellContent {
    Given(Digit),
    Entry(Digit),
    Marks(Digits),
}

impl CellContent {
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

impl ParsedPuzzle {
    pub fn of(cells: impl IntoIterator<Item = CellContent>) -> Result<Self, String> {
        let cells: Vec<_> = cells.into_iter().collect();
        if cells.len() != 81 {
            let size = if cells.len() < 81 { "short" } else { "long" };
            return Err(format!(
                "the puzzle is too {size}: it has {} cells, not 81",
                cells.len()
            ));
        }
        let mut givens = SudokuGrid::EMPTY;
        let mut entries = SudokuGrid::EMPTY;
        let mut marks = Candidates::default();
        for (cell, content) in CellId::all().zip(cells) {
            match content {
                CellContent::Given(digit) => givens[cell] = Some(digit),
                CellContent::Entry(digit) => entries[cell] = Some(digit),
                CellContent::Marks(digits) => {
                    for digit in digits.iter() {
                        marks.add((cell, digit));
                    }
                }
            }
        }
        let is_begun = entries != SudokuGrid::EMPTY || !marks.is_empty();
        Ok(Self {
            givens,
            work: is_begun.then(|| Box::new(PlayerWork { entries, marks })),
        })
    }

    /// With every candidate marked, but for those `removed`.
    pub fn marked_without(self, removed: Candidates) -> Self {
        let entries = self.work.map_or(SudokuGrid::EMPTY, |work| work.entries);
        let position = Position::new(&SudokuGrid::from_fn(|cell| {
            self.givens[cell].or(entries[cell])
        }));
        Self {
            work: Some(Box::new(PlayerWork {
                entries,
                marks: position.candidates() - removed,
            })),
            ..self
        }
    }
}
