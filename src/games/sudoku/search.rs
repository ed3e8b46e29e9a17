//! Finds solutions by trial and error. It counts them and fills grids; it never grades or hints.

use super::grid::{Cell, Cells, Digit, Digits, Grid};
use super::position::{Candidate, Candidates, Position};
use crate::game::Random;

/// Bounds the work that one puzzle can cause.
pub const MAX_GUESSES: u32 = 30_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Solutions {
    None,
    One(Grid),
    /// Two of them.
    Several(Grid, Grid),
    /// The guesses ran out.
    Unknown,
}

pub fn solutions(puzzle: &Grid) -> Solutions {
    solutions_within(puzzle, MAX_GUESSES)
}

pub(super) fn solutions_within(puzzle: &Grid, guesses: u32) -> Solutions {
    if !puzzle.conflicts().is_empty() {
        return Solutions::None;
    }
    let mut search = Search {
        wanted: 2,
        guesses,
        found: Vec::new(),
        random: None,
    };
    search.explore(Position::new(puzzle));
    match search.found[..] {
        [first, second] => Solutions::Several(first, second),
        _ if search.guesses == 0 => Solutions::Unknown,
        [only] => Solutions::One(only),
        _ => Solutions::None,
    }
}

/// Whether `puzzle` is sure to have no solution without `candidate`.
pub(super) fn is_forced(puzzle: &Grid, candidate: Candidate) -> bool {
    let mut position = Position::new(puzzle);
    position.remove(Candidates::one(candidate));
    let mut search = Search {
        wanted: 1,
        guesses: MAX_GUESSES,
        found: Vec::new(),
        random: None,
    };
    search.explore(position);
    search.found.is_empty() && search.guesses > 0
}

pub(super) fn random_solution(random: &mut Random) -> Grid {
    loop {
        // The blocks on a diagonal do not see each other, so any digits will do there.
        let mut grid = Grid::EMPTY;
        for corner in [0, 3, 6] {
            let mut digits: Vec<_> = Digit::all().collect();
            random.shuffle(&mut digits);
            for (cell, digit) in Cell::at(corner, corner).block().cells().iter().zip(digits) {
                grid[cell] = Some(digit);
            }
        }
        let mut search = Search {
            wanted: 1,
            guesses: MAX_GUESSES,
            found: Vec::new(),
            random: Some(random),
        };
        search.explore(Position::new(&grid));
        if let Some(solution) = search.found.pop() {
            return solution;
        }
    }
}

struct Search<'a> {
    wanted: usize,
    guesses: u32,
    found: Vec<Grid>,
    random: Option<&'a mut Random>,
}

impl Search<'_> {
    fn explore(&mut self, mut position: Position) {
        while self.found.len() < self.wanted && self.guesses > 0 && position.fill_singles().is_ok()
        {
            let choice = narrowest_choice(&position);
            let nth = self
                .random
                .as_mut()
                .map_or(0, |random| random.below(choice.iter().count()));
            let Some(guess) = choice.iter().nth(nth) else {
                return self.found.push(*position.grid());
            };
            self.guesses -= 1;
            let mut trial = position.clone();
            trial.place(guess);
            self.explore(trial);
            position.remove(Candidates::one(guess));
        }
    }
}

/// Few candidates of which one must be true; none in a solved position.
fn narrowest_choice(position: &Position) -> Candidates {
    let [_, _, pairs, _] = position.by_count();
    if let Some(cell) = pairs
        .iter()
        .max_by_key(|cell| (cell.peers() & position.open()).len())
    {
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
