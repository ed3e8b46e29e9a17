//! What the player has written on a puzzle, and how to take it back.

use super::generate::Puzzle;
use super::grid::{Cell, Cells, Digit, Digits, Grid};
use super::history::{Change, History, Squares};
use super::position::{Candidate, Candidates, Position};
use super::square::{Hue, Layer, Square};

/// Each method that writes makes one step of undo, and says whether anything changed. Givens never do.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Sheet {
    puzzle: Puzzle,
    squares: Squares,
    history: History,
}

/// The oldest mistake on a sheet.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Mistake {
    pub cell: Cell,
    /// How many changes back the sheet last had no mistake; `None` if undo does not reach that far.
    pub changes_ago: Option<usize>,
}

impl Sheet {
    pub fn new(puzzle: Puzzle) -> Self {
        Self::begun(puzzle, &Grid::EMPTY, Candidates::default())
    }

    /// A sheet that starts with these entries and marks. A marked cell's other candidates count as struck.
    pub fn begun(puzzle: Puzzle, entries: &Grid, marks: Candidates) -> Self {
        let grid = Grid::from_fn(|cell| puzzle.givens[cell].or(entries[cell]));
        let position = Position::new(&grid);
        let mut squares = [Square::default(); 81];
        for (cell, square) in Cell::all().zip(&mut squares) {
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
        }
    }

    /// `None` if these parts of a save cannot be played.
    pub fn restored(puzzle: Puzzle, squares: Squares, history: History) -> Option<Self> {
        let Puzzle { givens, solution } = puzzle;
        let kept = |(cell, digit): Candidate| {
            solution[cell] == Some(digit) && squares[cell.index()].digit == Some(digit)
        };
        let is_sound = solution.filled() - solution.conflicts() == Cells::ALL
            && givens.digits().all(kept)
            && history
                .made()
                .chain(history.undone())
                .flat_map(Change::flips)
                .all(|&(cell, _)| givens[cell].is_none());
        is_sound.then_some(Self {
            puzzle,
            squares,
            history,
        })
    }

    pub fn puzzle(&self) -> &Puzzle {
        &self.puzzle
    }

    pub fn givens(&self) -> &Grid {
        &self.puzzle.givens
    }

    pub fn history(&self) -> &History {
        &self.history
    }

    pub fn is_given(&self, cell: Cell) -> bool {
        self.givens()[cell].is_some()
    }

    pub fn answer(&self, cell: Cell) -> Option<Digit> {
        self.puzzle.solution[cell]
    }

    pub fn square(&self, cell: Cell) -> Square {
        self.squares[cell.index()]
    }

    pub fn grid(&self) -> Grid {
        Grid::from_fn(|cell| self.square(cell).digit)
    }

    /// The centre marks, also those under a digit.
    pub fn marks(&self) -> Candidates {
        Cell::all()
            .flat_map(|cell| {
                self.square(cell)
                    .marks
                    .iter()
                    .map(move |digit| (cell, digit))
            })
            .collect()
    }

    pub fn is_solved(&self) -> bool {
        self.grid() == self.puzzle.solution
    }

    /// What the player knows: the digits, less the marks struck from cells that still have some.
    pub fn position(&self) -> Position {
        let mut position = Position::new(&self.grid());
        for (cell, square) in Cell::all()
            .zip(&self.squares)
            .filter(|(_, square)| !square.marks.is_empty())
        {
            position.remove(Candidates::of(Cells::of(cell), square.struck));
        }
        position
    }

    fn rewrite(
        &mut self,
        cells: impl Iterator<Item = Cell>,
        new: impl Fn(Cell, Square) -> Square,
    ) -> bool {
        let squares = cells
            .filter(|&cell| !self.is_given(cell))
            .map(|cell| (cell, self.square(cell)));
        let Some(change) = Change::between(squares.map(|(cell, old)| (cell, old, new(cell, old))))
        else {
            return false;
        };
        change.apply(&mut self.squares);
        self.history.push(change);
        true
    }

    pub fn place(&mut self, (cell, digit): Candidate) -> bool {
        let mark = Digits::of(digit);
        !self.is_given(cell)
            && self.rewrite(
                [cell].into_iter().chain(cell.peers().iter()),
                |at, old| match at == cell {
                    true => Square {
                        digit: Some(digit),
                        ..old
                    },
                    false => Square {
                        marks: old.marks - mark,
                        corner: old.corner - mark,
                        ..old
                    },
                },
            )
    }

    pub fn remove_digit(&mut self, cell: Cell) -> bool {
        self.rewrite([cell].into_iter(), |_, old| Square { digit: None, ..old })
    }

    pub fn clear(&mut self, cells: Cells) -> bool {
        self.rewrite(cells.iter(), |_, _| Square::default())
    }

    /// In the empty ones of `cells`.
    pub fn set_mark(&mut self, cells: Cells, layer: Layer, digit: Digit, marked: bool) -> bool {
        self.rewrite((cells - self.grid().filled()).iter(), |_, old| {
            old.with_mark(layer, digit, marked)
        })
    }

    /// Colours `cells`, or their mark of one digit. If all have that colour already, they lose it.
    pub fn toggle_hue(&mut self, cells: Cells, mark: Option<Digit>, hue: Hue) -> bool {
        let paint = |hue| {
            move |_, mut square: Square| {
                match mark {
                    None => square.hue = hue,
                    Some(digit) if square.digit.is_none() && square.marks.has(digit) => {
                        square.mark_hues[digit.index()] = hue
                    }
                    Some(_) => {}
                }
                square
            }
        };
        self.rewrite(cells.iter(), paint(hue)) || self.rewrite(cells.iter(), paint(Hue::Plain))
    }

    pub fn clear_hues(&mut self, cells: Cells) -> bool {
        self.rewrite(cells.iter(), |_, old| Square {
            hue: Hue::Plain,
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
        self.history.push(Change::SetBookmark);
    }

    pub fn drop_bookmark(&mut self) {
        self.history.push(Change::DropBookmark);
    }

    pub fn go_back(&mut self) -> bool {
        self.bookmark()
            .is_some_and(|then| self.rewrite(Cell::all(), |cell, _| then[cell.index()]))
    }

    pub fn undo(&mut self) -> Option<&Change> {
        self.history
            .undo()
            .inspect(|change| change.apply(&mut self.squares))
    }

    pub fn redo(&mut self) -> Option<&Change> {
        self.history
            .redo()
            .inspect(|change| change.apply(&mut self.squares))
    }

    /// Takes back the last change, and leaves nothing to redo.
    pub fn retract(&mut self) {
        self.undo();
        self.history.forget_undone();
    }

    /// A wrong digit, or a true mark that was struck.
    pub fn mistake(&self) -> Option<Mistake> {
        let mut squares = self.squares;
        let is_wrong =
            |squares: &Squares, cell: Cell| squares[cell.index()].is_wrong(self.answer(cell));
        let mut wrong: Cells = Cell::all()
            .filter(|&cell| is_wrong(&squares, cell))
            .collect();
        let mut oldest = wrong.first()?;
        let mut unbroken = wrong;
        let back = self.history.made().rev().position(|change| {
            change.apply(&mut squares);
            for &(cell, _) in change.flips() {
                wrong = if is_wrong(&squares, cell) {
                    wrong | Cells::of(cell)
                } else {
                    wrong - Cells::of(cell)
                };
            }
            unbroken = unbroken & wrong;
            oldest = unbroken.first().unwrap_or(oldest);
            wrong.is_empty()
        });
        Some(Mistake {
            cell: oldest,
            changes_ago: back.map(|index| index + 1),
        })
    }
}
