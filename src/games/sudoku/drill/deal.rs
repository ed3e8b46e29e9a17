//! Deals a drill's positions from a bank of puzzles, each in one of about 10^12 disguises.
//!
//! Some techniques are the easiest step in one puzzle of many thousands, which is too long a search for a player to
//! wait for. `examples/sudoku_bank.rs` does it beforehand.

use super::{Problem, ROUND};
use crate::game::{Random, Seed};
use crate::games::sudoku::generate::Puzzle;
use crate::games::sudoku::grid::{Cell, Digit, Grid};
use crate::games::sudoku::position::{Candidate, Position};
use crate::games::sudoku::search::{Solutions, solutions};
use crate::games::sudoku::solver::{Technique, path};

/// Lines of a technique's id and a puzzle that needs it on the way.
const BANK: &str = include_str!("bank.txt");

fn puzzles(technique: &Technique) -> impl Iterator<Item = Grid> {
    BANK.lines().filter_map(|line| {
        line.strip_prefix(technique.id)?
            .strip_prefix(' ')?
            .to_owned()
            .try_into()
            .ok()
    })
}

pub fn round(technique: &Technique, seed: Seed) -> [Problem; ROUND] {
    let mut random = Random::new(seed);
    let mut puzzles: Vec<_> = puzzles(technique).collect();
    random.shuffle(&mut puzzles);
    std::array::from_fn(|nth| {
        let problem = problem(technique, &puzzles[nth % puzzles.len()]);
        Disguise::new(&mut random).of(&problem.expect("a test holds the bank to the solver"))
    })
}

/// The first position on the way through `puzzle` in which `technique` is the easiest step.
fn problem(technique: &Technique, puzzle: &Grid) -> Option<Problem> {
    let Solutions::One(solution) = solutions(puzzle) else {
        return None;
    };
    let (position, ..) =
        path(Position::new(puzzle)).find(|(_, easiest, _)| *easiest == technique)?;
    Some(Problem {
        puzzle: Puzzle {
            givens: *position.grid(),
            solution,
        },
        candidates: position.candidates(),
    })
}

/// A renaming of digits and a reordering of lines. No technique can tell the difference.
struct Disguise {
    digits: Vec<Digit>,
    rows: Vec<usize>,
    columns: Vec<usize>,
    transposed: bool,
}

impl Disguise {
    fn new(random: &mut Random) -> Self {
        let mut digits: Vec<_> = Digit::all().collect();
        random.shuffle(&mut digits);
        let mut lines = || {
            let mut bands = [[0, 1, 2], [3, 4, 5], [6, 7, 8]];
            random.shuffle(&mut bands);
            for band in bands.iter_mut() {
                random.shuffle(band);
            }
            bands.concat()
        };
        Self {
            digits,
            rows: lines(),
            columns: lines(),
            transposed: random.percent(50),
        }
    }

    fn moved(&self, (cell, digit): Candidate) -> Candidate {
        let row = self.rows[cell.row()];
        let column = self.columns[cell.column()];
        (
            if self.transposed {
                Cell::at(column, row)
            } else {
                Cell::at(row, column)
            },
            self.digits[digit.index()],
        )
    }

    fn of(&self, problem: &Problem) -> Problem {
        let grid = |grid: Grid| {
            let mut moved = Grid::EMPTY;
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
            assert!(puzzles(technique).count() >= ROUND, "{}", technique.id);
            assert!(
                puzzles(technique).all(|puzzle| problem(technique, &puzzle).is_some()),
                "{}",
                technique.id
            );
        }
    }
}
