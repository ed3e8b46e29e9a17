//! What the player has written on a puzzle, and how to take it back.

use super::generate::Puzzle;
use super::grid::{CellId, Cells, Digit, Digits, SudokuGrid};
use super::history::{History, SheetChange, Squares, flips_between};
use super::position::{Candidate, Candidates, Position};
use super::square::{MarkLayer, PlayerHue, Square};

/// A puzzle with the player's digits, marks and colours, and the history of them.
///
/// Each method that writes makes one step of undo, and returns whether anything changed. Givens never change.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Worksheet {
    puzzle: Puzzle,
    squares: Squares,
    history: History,
    /// A digit leaves its peers' marks alone while it conflicts. This is off in a run that began before release 3,
    /// whose input log would otherwise play differently.
    pub conflicts_spare_marks: bool,
}

/// The oldest mistake on a sheet.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Mistake {
    pub cell: CellId,
    /// How many changes back the sheet last had no mistake; `None` if undo does not reach that far.
    pub changes_ago: Option<usize>,
}

impl Worksheet {
    pub fn new(puzzle: Puzzle) -> Self {
        Self::with_work(puzzle, &SudokuGrid::EMPTY, Candidates::default())
    }

    /// A sheet that starts with these entries and marks. A marked cell's other candidates count as struck.
    pub fn with_work(puzzle: Puzzle, entries: &SudokuGrid, marks: Candidates) -> Self {
        let grid = SudokuGrid::from_fn(|cell| puzzle.givens[cell].or(entries[cell]));
        let position = Position::new(&grid);
        let mut squares = [Square::default(); 81];
        for (cell, square) in CellId::all().zip(&mut squares) {
            square.digit = grid[cell];
            if grid[cell].is_none() && !marks.at(cell).is_empty() {
                square.marks = marks.at(cell);
                square.struck = position.digits(cell) - marks.at(cell);
            }
        }
        Self {
            puzzle,
            squares,
            history: History::default(),
            conflicts_spare_marks: true,
        }
    }

    /// `None` if these parts of a save cannot be played.
    pub fn restored(puzzle: Puzzle, squares: Squares, history: History) -> Option<Self> {
        let Puzzle { givens, solution } = puzzle;
        if solution.filled() != Cells::ALL || !solution.conflicts().is_empty() {
            return None;
        }
        for (cell, digit) in givens.digits() {
            if solution[cell] != Some(digit) || squares[cell.index()].digit != Some(digit) {
                return None;
            }
        }
        let changes_a_given = history
            .made()
            .chain(history.undone())
            .flat_map(SheetChange::flips)
            .any(|&(cell, _)| givens[cell].is_some());
        if changes_a_given {
            return None;
        }
        Some(Self {
            puzzle,
            squares,
            history,
            conflicts_spare_marks: true,
        })
    }

    pub fn puzzle(&self) -> &Puzzle {
        &self.puzzle
    }

    pub fn givens(&self) -> &SudokuGrid {
        &self.puzzle.givens
    }

    pub fn history(&self) -> &History {
        &self.history
    }

    pub fn is_given(&self, cell: CellId) -> bool {
        self.givens()[cell].is_some()
    }

    pub fn answer(&self, cell: CellId) -> Option<Digit> {
        self.puzzle.solution[cell]
    }

    pub fn square(&self, cell: CellId) -> Square {
        self.squares[cell.index()]
    }

    pub fn grid(&self) -> SudokuGrid {
        SudokuGrid::from_fn(|cell| self.square(cell).digit)
    }

    /// The centre marks, including those hidden by a digit.
    pub fn marks(&self) -> Candidates {
        let mut marks = Candidates::default();
        for cell in CellId::all() {
            for digit in self.square(cell).marks.iter() {
                marks.add((cell, digit));
            }
        }
        marks
    }

    pub fn is_solved(&self) -> bool {
        self.grid() == self.puzzle.solution
    }

    /// The position that hints reason from: what the digits allow, less the marks that the player has struck out.
    /// A cell with no marks left counts as unmarked.
    pub fn position(&self) -> Position {
        let mut position = Position::new(&self.grid());
        for (cell, square) in CellId::all().zip(&self.squares) {
            if !square.marks.is_empty() {
                position.remove(Candidates::of(Cells::of(cell), square.struck));
            }
        }
        position
    }

    /// Replaces each of `cells` that is not a given with what `edit` makes of it, as one step of undo.
    fn rewrite(
        &mut self,
        cells: impl Iterator<Item = CellId>,
        edit: impl Fn(CellId, Square) -> Square,
    ) -> bool {
        let mut flips = Vec::new();
        for cell in cells.filter(|&cell| !self.is_given(cell)) {
            let old = self.square(cell);
            flips.extend(flips_between(cell, old, edit(cell, old)));
        }
        if flips.is_empty() {
            return false;
        }

        let change = SheetChange::Flips(flips);
        change.apply(&mut self.squares);
        self.history.push(change);
        true
    }

    /// Like [`Self::rewrite`], for an `edit` that changes digits. An entry removes its marks from its peers at the
    /// moment when it first stands without a conflict: as it is written, or as the digit that it conflicts with goes.
    fn rewrite_digits(&mut self, cells: Cells, edit: impl Fn(Square) -> Square) -> bool {
        let givens = self.givens().filled();
        let cells = cells - givens;
        let before = self.grid();
        let after = SudokuGrid::from_fn(|cell| {
            if cells.has(cell) {
                edit(self.square(cell)).digit
            } else {
                before[cell]
            }
        });
        let mut settled = cells;
        if self.conflicts_spare_marks {
            settled = (cells | before.conflicts()) - after.conflicts() - givens;
        }

        // The edited cells come first, since undo moves the cursor to the first cell of a change.
        let others = Cells::ALL - cells;
        self.rewrite(cells.iter().chain(others.iter()), |cell, old| {
            let mut square = if cells.has(cell) { edit(old) } else { old };
            for peer in (cell.peers() & settled).iter() {
                if let Some(digit) = after[peer] {
                    square.marks = square.marks - Digits::of(digit);
                    square.corner = square.corner - Digits::of(digit);
                }
            }
            square
        })
    }

    pub fn place(&mut self, (cell, digit): Candidate) -> bool {
        self.rewrite_digits(Cells::of(cell), |old| Square {
            digit: Some(digit),
            ..old
        })
    }

    pub fn remove_digit(&mut self, cell: CellId) -> bool {
        self.rewrite_digits(Cells::of(cell), |old| Square { digit: None, ..old })
    }

    pub fn clear(&mut self, cells: Cells) -> bool {
        self.rewrite_digits(cells, |_| Square::default())
    }

    /// Writes or removes a mark in those of `cells` that are empty.
    pub fn set_mark(&mut self, cells: Cells, layer: MarkLayer, digit: Digit, marked: bool) -> bool {
        self.rewrite((cells - self.grid().filled()).iter(), |_, old| {
            old.with_mark(layer, digit, marked)
        })
    }

    /// Colours `cells`, or their mark of one digit. If all have that colour already, they lose it.
    pub fn toggle_hue(&mut self, cells: Cells, mark: Option<Digit>, hue: PlayerHue) -> bool {
        if self.set_hue(cells, mark, hue) {
            return true;
        }
        self.set_hue(cells, mark, PlayerHue::Plain)
    }

    fn set_hue(&mut self, cells: Cells, mark: Option<Digit>, hue: PlayerHue) -> bool {
        self.rewrite(cells.iter(), |_, mut square| {
            match mark {
                None => square.hue = hue,
                Some(digit) if square.digit.is_none() && square.marks.has(digit) => {
                    square.mark_hues[digit.index()] = hue;
                }
                Some(_) => {}
            }
            square
        })
    }

    pub fn clear_hues(&mut self, cells: Cells) -> bool {
        self.rewrite(cells.iter(), |_, old| Square {
            hue: PlayerHue::Plain,
            mark_hues: Default::default(),
            ..old
        })
    }

    /// Marks every candidate in the empty ones of `cells`, but for those to `strike`.
    pub fn fill_marks(&mut self, cells: Cells, strike: Candidates) -> bool {
        let position = self.position();
        self.rewrite((cells & position.open()).iter(), |cell, old| {
            let marks = position.digits(cell) - strike.at(cell);
            Square {
                marks,
                struck: (old.struck | strike.at(cell)) - marks,
                ..old
            }
        })
    }

    /// The sheet as it was when the bookmark was set.
    pub fn bookmark(&self) -> Option<Squares> {
        self.history.at_bookmark(&self.squares)
    }

    pub fn set_bookmark(&mut self) {
        self.history.push(SheetChange::SetBookmark);
    }

    pub fn drop_bookmark(&mut self) {
        self.history.push(SheetChange::DropBookmark);
    }

    /// Returns to the bookmark, as a change that can itself be undone.
    pub fn go_back(&mut self) -> bool {
        let Some(bookmarked) = self.bookmark() else {
            return false;
        };
        self.rewrite(CellId::all(), |cell, _| bookmarked[cell.index()])
    }

    pub fn undo(&mut self) -> Option<&SheetChange> {
        let change = self.history.undo()?;
        change.apply(&mut self.squares);
        Some(change)
    }

    pub fn redo(&mut self) -> Option<&SheetChange> {
        let change = self.history.redo()?;
        change.apply(&mut self.squares);
        Some(change)
    }

    /// Takes back the last change, and leaves nothing to redo.
    pub fn retract(&mut self) {
        self.undo();
        self.history.forget_undone();
    }

    /// The oldest mistake that is still on the sheet: a wrong digit, or a true mark that was struck out.
    ///
    /// It undoes changes on a copy until no cell is wrong. The oldest mistake is the one that stays wrong the longest.
    pub fn mistake(&self) -> Option<Mistake> {
        let mut squares = self.squares;
        let is_wrong =
            |squares: &Squares, cell: CellId| squares[cell.index()].is_wrong(self.answer(cell));
        let mut wrong: Cells = CellId::all()
            .filter(|&cell| is_wrong(&squares, cell))
            .collect();
        let mut oldest = wrong.first()?;
        let mut wrong_throughout = wrong;

        for (change, changes_ago) in self.history.made().rev().zip(1..) {
            change.apply(&mut squares);
            for &(cell, _) in change.flips() {
                if is_wrong(&squares, cell) {
                    wrong = wrong | Cells::of(cell);
                } else {
                    wrong = wrong - Cells::of(cell);
                }
            }
            wrong_throughout = wrong_throughout & wrong;
            oldest = wrong_throughout.first().unwrap_or(oldest);
            if wrong.is_empty() {
                return Some(Mistake {
                    cell: oldest,
                    changes_ago: Some(changes_ago),
                });
            }
        }
        Some(Mistake {
            cell: oldest,
            changes_ago: None,
        })
    }
}
