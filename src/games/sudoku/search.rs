//! Finds solutions by trial and error. It counts them and fills grids; it never grades or hints.

use super::grid::{CellId, Cells, Digit, Digits, SudokuGrid};
use super::position::{Candidate, Candidates, Position};
use crate::game::Random;

/// Bounds the work that one puzzle can cause.
pub const MAX_GUESSES: u32 = 30_000;

/// How many solutions a puzzle has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Solutions {
    None,
    One(SudokuGrid),
    /// Two of them.
    Several(SudokuGrid, SudokuGrid),
    /// The guesses ran out.
    Unknown,
}

pub fn solutions(puzzle: &SudokuGrid) -> Solutions {
    solutions_within(puzzle, MAX_GUESSES)
}

pub(super) fn solutions_within(puzzle: &SudokuGrid, guesses: u32) -> Solutions {
    if !puzzle.conflicts().is_empty() {
        return Solutions::None;
    }
    let mut search = Backtracker::new(2, guesses);
    search.explore(Position::new(puzzle));
    match search.found[..] {
        [first, second] => Solutions::Several(first, second),
        _ if search.guesses_left == 0 => Solutions::Unknown,
        [only] => Solutions::One(only),
        _ => Solutions::None,
    }
}

/// Whether `puzzle` is sure to have no solution without `candidate`.
pub(super) fn is_forced(puzzle: &SudokuGrid, candidate: Candidate) -> bool {
    let mut position = Position::new(puzzle);
    position.remove(Candidates::one(candidate));
    let mut search = Backtracker::new(1, MAX_GUESSES);
    search.explore(position);
    search.found.is_empty() && search.guesses_left > 0
}

pub(super) fn random_solution(random: &mut Random) -> SudokuGrid {
    loop {
        // The blocks on a diagonal do not see each other, so any digits will do there.
        let mut grid = SudokuGrid::EMPTY;
        for corner in [0, 3, 6] {
            let mut digits: Vec<_> = Digit::all().collect();
            random.shuffle(&mut digits);
            for (cell, digit) in CellId::at(corner, corner)
                .block()
                .cells()
                .iter()
                .zip(digits)
            {
                grid[cell] = Some(digit);
            }
        }
        let mut search = Backtracker::new(1, MAX_GUESSES);
        search.random = Some(random);
        search.explore(Position::new(&grid));
        if let Some(solution) = search.found.pop() {
            return solution;
        }
    }
}

/// A depth-first search, which stops at `max_solutions` or when its guesses run out.
struct Backtracker<'a> {
    max_solutions: usize,
    guesses_left: u32,
    found: Vec<SudokuGrid>,
    /// Picks each guess. Without it the first is taken.
    random: Option<&'a mut Random>,
}

impl Backtracker<'_> {
    fn new(max_solutions: usize, max_guesses: u32) -> Self {
        Self {
            max_solutions,
            guesses_left: max_guesses,
            found: Vec::new(),
            random: None,
        }
    }

    /// Tries a guess, then goes on with that guess ruled out.
    fn explore(&mut self, mut position: Position) {
        while self.found.len() < self.max_solutions && self.guesses_left > 0 {
            if position.fill_singles().is_err() {
                return;
            }

            let choice = narrowest_choice(&position);
            let nth = match &mut self.random {
                Some(random) => random.below(choice.iter().count()),
                None => 0,
            };
            let Some(guess) = choice.iter().nth(nth) else {
                self.found.push(*position.grid());
                return;
            };

            self.guesses_left -= 1;
            let mut trial = position.clone();
            trial.place(guess);
            self.explore(trial);
            position.remove(Candidates::one(guess));
        }
    }
}

/// A small set of candidates of which one must be true, to guess among. It is empty in a solved position.
fn narrowest_choice(position: &Position) -> Candidates {
    let [_, _, pairs, _] = position.by_count();
    let most_constraining = pairs
        .iter()
        .max_by_key(|cell| (cell.peers() & position.open()).len());
    if let Some(cell) = most_constraining {
        return position.within(Cells::of(cell), Digits::ALL);
    }
    // Sparse puzzles with no solution take millions of guesses by cell, and few by house.
    let places = Digit::all().flat_map(|digit| {
        position
            .lacking(digit)
            .iter()
            .map(move |house| (position.places(digit) & house.cells(), digit))
    });
    let fewest = places.min_by_key(|(cells, _)| cells.len());
    fewest
        .map(|(cells, digit)| Candidates::of(cells, Digits::of(digit)))
        .unwrap_or_default()
}
