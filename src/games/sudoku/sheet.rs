//! What the player has written on a puzzle, and how to take it back.

use super::generate::Puzzle;
use super::grid::{Cell, Cells, Digit, Digits, Grid};
use super::position::{Candidate, Candidates, Position};
use serde::{Deserialize, Serialize};
use std::collections::VecDeque;

/// The oldest change is forgotten beyond this many.
pub const UNDO_DEPTH: usize = 10_000;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Square {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub digit: Option<Digit>,
    /// Kept under a digit, so that they are back when it is removed.
    #[serde(skip_serializing_if = "none")]
    pub marks: Digits,
    /// Marks that were taken away on purpose, unlike those never written.
    #[serde(skip_serializing_if = "none")]
    struck: Digits,
}

fn none(digits: &Digits) -> bool {
    digits.is_empty()
}

impl Square {
    fn is_wrong(self, answer: Option<Digit>) -> bool {
        match self.digit {
            Some(digit) => Some(digit) != answer,
            None => answer.is_some_and(|answer| self.struck.has(answer)),
        }
    }
}

/// One step of undo or redo: squares to swap with those on the sheet.
type Change = Vec<(Cell, Square)>;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Sheet {
    givens: Grid,
    solution: Grid,
    squares: Vec<Square>,
    undo: VecDeque<Change>,
    redo: Vec<Change>,
}

/// The oldest mistake on a sheet.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Mistake {
    pub cell: Cell,
    /// How many changes back the sheet last had no mistake; `None` if undo does not reach that far.
    pub changes_ago: Option<usize>,
}

impl Sheet {
    pub fn new(Puzzle { givens, solution }: Puzzle) -> Self {
        let squares = Cell::all().map(|cell| Square { digit: givens[cell], ..Square::default() }).collect();
        Self { givens, solution, squares, undo: VecDeque::new(), redo: Vec::new() }
    }

    /// Whether a sheet read from a save can be played.
    pub fn is_sound(&self) -> bool {
        let changed = self.undo.iter().chain(&self.redo).flatten();
        let kept =
            |(cell, digit)| self.solution[cell] == Some(digit) && self.square(cell).digit == Some(digit);
        self.squares.len() == 81
            && self.solution.filled() - self.solution.conflicts() == Cells::ALL
            && self.givens.digits().all(kept)
            && changed.into_iter().all(|&(cell, _)| !self.is_given(cell))
    }

    pub fn givens(&self) -> &Grid {
        &self.givens
    }

    pub fn is_given(&self, cell: Cell) -> bool {
        self.givens[cell].is_some()
    }

    pub fn answer(&self, cell: Cell) -> Option<Digit> {
        self.solution[cell]
    }

    pub fn square(&self, cell: Cell) -> Square {
        self.squares[cell.index()]
    }

    pub fn grid(&self) -> Grid {
        Grid::from_fn(|cell| self.square(cell).digit)
    }

    pub fn is_solved(&self) -> bool {
        self.grid() == self.solution
    }

    /// What the player knows: the digits, less the marks struck from cells that still have some.
    pub fn position(&self) -> Position {
        let mut position = Position::new(&self.grid());
        for (cell, square) in Cell::all().zip(&self.squares).filter(|(_, square)| !square.marks.is_empty()) {
            position.remove(Candidates::of(Cells::of(cell), square.struck));
        }
        position
    }

    /// Writes squares as one step of undo, and says whether any changed. Givens never do.
    fn write(&mut self, squares: impl IntoIterator<Item = (Cell, Square)>) -> bool {
        let changes = |&(cell, square): &(Cell, Square)| !self.is_given(cell) && self.square(cell) != square;
        let mut change: Change = squares.into_iter().filter(changes).collect();
        if change.is_empty() {
            return false;
        }
        swap(&mut self.squares, &mut change);
        self.redo.clear();
        self.undo.push_back(change);
        if self.undo.len() > UNDO_DEPTH {
            self.undo.pop_front();
        }
        true
    }

    pub fn place(&mut self, (cell, digit): Candidate) -> bool {
        let unmarked = |peer| {
            let square = self.square(peer);
            (peer, Square { marks: square.marks - Digits::of(digit), ..square })
        };
        let mut squares = vec![(cell, Square { digit: Some(digit), ..self.square(cell) })];
        squares.extend(cell.peers().iter().map(unmarked));
        !self.is_given(cell) && self.write(squares)
    }

    pub fn remove_digit(&mut self, cell: Cell) -> bool {
        self.write([(cell, Square { digit: None, ..self.square(cell) })])
    }

    pub fn clear(&mut self, cell: Cell) -> bool {
        self.write([(cell, Square::default())])
    }

    pub fn set_mark(&mut self, (cell, digit): Candidate, marked: bool) -> bool {
        let (Square { digit: None, marks, struck }, mark) = (self.square(cell), Digits::of(digit)) else {
            return false;
        };
        let (marks, struck) =
            if marked { (marks | mark, struck - mark) } else { (marks - mark, struck | marks & mark) };
        self.write([(cell, Square { digit: None, marks, struck })])
    }

    /// Marks every candidate in the empty ones of `cells`, but for those to `strike`.
    pub fn fill_marks(&mut self, cells: Cells, strike: Candidates) -> bool {
        let position = self.position();
        let fill = |cell| {
            let marks = position.digits(cell) - strike.at(cell);
            (
                cell,
                Square { digit: None, marks, struck: (self.square(cell).struck | strike.at(cell)) - marks },
            )
        };
        let squares: Change = (cells & position.open()).iter().map(fill).collect();
        self.write(squares)
    }

    /// Gives the first cell that changed.
    pub fn undo(&mut self) -> Option<Cell> {
        let mut change = self.undo.pop_back()?;
        let cell = swap(&mut self.squares, &mut change);
        self.redo.push(change);
        cell
    }

    pub fn redo(&mut self) -> Option<Cell> {
        let mut change = self.redo.pop()?;
        let cell = swap(&mut self.squares, &mut change);
        self.undo.push_back(change);
        cell
    }

    /// A wrong digit, or a true mark that was struck.
    pub fn mistake(&self) -> Option<Mistake> {
        let wrong_now: Cells =
            Cell::all().filter(|&cell| self.square(cell).is_wrong(self.answer(cell))).collect();
        let mut oldest = wrong_now.first()?;
        let (mut wrong, mut unbroken) = (wrong_now, wrong_now);
        let back = self.undo.iter().rev().position(|change| {
            for &(cell, before) in change {
                let only = Cells::of(cell);
                wrong = if before.is_wrong(self.answer(cell)) { wrong | only } else { wrong - only };
            }
            unbroken = unbroken & wrong;
            oldest = unbroken.first().unwrap_or(oldest);
            wrong.is_empty()
        });
        Some(Mistake { cell: oldest, changes_ago: back.map(|index| index + 1) })
    }
}

fn swap(squares: &mut [Square], change: &mut Change) -> Option<Cell> {
    for (cell, square) in change.iter_mut() {
        std::mem::swap(&mut squares[cell.index()], square);
    }
    change.first().map(|&(cell, _)| cell)
}
