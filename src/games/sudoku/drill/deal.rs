//! Deals a drill's positions from a bank of puzzles.
//!
//! Some techniques are the easiest step in one puzzle of many thousands, which is too long a search for a player to
//! wait for. `examples/sudoku_bank.rs` does it beforehand. So that nobody learns the bank by heart, each position is
//! shuffled into one of about 10^12 equivalent ones.

use super::{Problem, ROUND_LENGTH};
use crate::game::{Random, Seed};
use crate::games::sudoku::generate::Puzzle;
use crate::games::sudoku::grid::{CellId, Digit, SudokuGrid};
use crate::games::sudoku::position::{Candidate, Position};
use crate::games::sudoku::search::{Solutions, solutions};
use crate::games::sudoku::solver::{Technique, path};

/// Lines of a technique's id and a puzzle that needs it on the way.
const BANK: &str = include_str!("bank.txt");

fn puzzles(technique: &Technique) -> impl Iterator<Item = SudokuGrid> {
    BANK.lines().filter_map(|line| {
        let puzzle = line.strip_prefix(technique.id)?.strip_prefix(' ')?;
        SudokuGrid::try_from(puzzle.to_owned()).ok()
    })
}

pub fn round(technique: &Technique, seed: Seed) -> [Problem; ROUND_LENGTH] {
    let mut random = Random::new(seed);
    let mut puzzles: Vec<_> = puzzles(technique).collect();
    random.shuffle(&mut puzzles);
    std::array::from_fn(|nth| {
        let puzzle = &puzzles[nth % puzzles.len()];
        let problem = problem(technique, puzzle).expect("a test checks every puzzle of the bank");
        Permutation::new(&mut random).apply(&problem)
    })
}

/// The first position on the way through `puzzle` in which `technique` is the easiest step.
fn problem(technique: &Technique, puzzle: &SudokuGrid) -> Option<Problem> {
    let Solutions::One(solution) = solutions(puzzle) else {
        return None;
    };
    let position = path(Position::new(puzzle))
        .find(|taken| taken.technique == technique)?
        .before;
    Some(Problem {
        puzzle: Puzzle {
            givens: *position.grid(),
            solution,
        },
        candidates: position.candidates(),
    })
}

/// A renaming of digits and a reordering of lines. No technique can tell the difference.
struct Permutation {
    digits: Vec<Digit>,
    rows: Vec<usize>,
    columns: Vec<usize>,
    transposed: bool,
}

/// An order of rows or columns in which the three lines of each block stay together.
fn shuffled_lines(random: &mut Random) -> Vec<usize> {
    let mut bands = [[0, 1, 2], [3, 4, 5], [6, 7, 8]];
    random.shuffle(&mut bands);
    for band in &mut bands {
        random.shuffle(band);
    }
    bands.concat()
}

impl Permutation {
    fn new(random: &mut Random) -> Self {
        let mut digits: Vec<_> = Digit::all().collect();
        random.shuffle(&mut digits);
        let rows = shuffled_lines(random);
        let columns = shuffled_lines(random);
        let transposed = random.percent(50);
        Self {
            digits,
            rows,
            columns,
            transposed,
        }
    }

    fn moved(&self, (cell, digit): Candidate) -> Candidate {
        let row = self.rows[cell.row()];
        let column = self.columns[cell.column()];
        let moved = if self.transposed {
            CellId::at(column, row)
        } else {
            CellId::at(row, column)
        };
        (moved, self.digits[digit.index()])
    }

    fn apply(&self, problem: &Problem) -> Problem {
        let grid = |grid: SudokuGrid| {
            let mut moved = SudokuGrid::EMPTY;
            for (cell, digit) in grid.digits().map(|given| self.moved(given)) {
                moved[cell] = Some(digit);
            }
            moved
        };
        Problem {
            puzzle: Puzzle {
                givens: grid(problem.puzzle.givens),
                solution: grid(problem.puzzle.solution),
            },
            candidates: problem
                .candidates
                .iter()
                .map(|mark| self.moved(mark))
                .collect(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::games::sudoku::solver::TECHNIQUES;

    #[test]
    fn every_puzzle_of_the_bank_needs_its_technique() {
        for technique in &TECHNIQUES {
            assert!(
                puzzles(technique).count() >= ROUND_LENGTH,
                "{}",
                technique.id
            );
            assert!(
                puzzles(technique).all(|puzzle| problem(technique, &puzzle).is_some()),
                "{}",
                technique.id
            );
        }
    }
}
