//! Deals symmetric puzzles that have one solution and need exactly their level.

use super::grid::{Cell, Cells, Grid};
use super::position::Position;
use super::search::{is_forced, random_solution};
use super::solver::{Grade, hardest, path};
use crate::game::{Random, Seed};

/// By level. A bare puzzle of singles is a long hunt, which is not what `easy` promises.
const MIN_GIVENS: [usize; 5] = [36, 28, 17, 17, 17];
/// Some puzzles take dozens of chains, and times on them would not compare with the rest.
const MAX_CHAINS: usize = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Puzzle {
    pub givens: Grid,
    pub solution: Grid,
}

/// `level` is one of [`Grade::LEVELS`].
pub fn generate(level: Grade, seed: Seed) -> Puzzle {
    let mut random = Random::stream(seed, level as u64);
    let mut order: Vec<_> = Cell::all().take(Cell::CENTRE.index() + 1).collect();
    loop {
        let solution = random_solution(&mut random);
        random.shuffle(&mut order);
        let bare = dig(&solution, &order, MIN_GIVENS[level as usize]);
        if let Some(givens) = fit(
            &Puzzle {
                givens: bare,
                solution,
            },
            &order,
            level,
        ) && (level < Grade::Master || has_few_chains(&givens))
        {
            return Puzzle { givens, solution };
        }
    }
}

/// A puzzle of any grade, with no pair of givens to spare.
pub fn ungraded(random: &mut Random) -> Grid {
    let mut order: Vec<_> = Cell::all().take(Cell::CENTRE.index() + 1).collect();
    random.shuffle(&mut order);
    dig(&random_solution(random), &order, 0)
}

/// Blanks each cell of `order` with its opposite, wherever one solution remains.
fn dig(solution: &Grid, order: &[Cell], fewest: usize) -> Grid {
    let mut puzzle = *solution;
    let mut givens = Cells::ALL;
    for &cell in order {
        let pair = Cells::of(cell) | Cells::of(cell.opposite());
        let mut trial = puzzle;
        let mut blank = |cell| {
            trial[cell]
                .take()
                .is_some_and(|digit| is_forced(&trial, (cell, digit)))
        };
        if (givens - pair).len() >= fewest && pair.iter().all(&mut blank) {
            puzzle = trial;
            givens = givens - pair;
        }
    }
    puzzle
}

fn has_few_chains(givens: &Grid) -> bool {
    let mut chains =
        path(Position::new(givens)).filter(|(_, technique, _)| technique.grade == Grade::Master);
    chains.nth(MAX_CHAINS).is_none()
}

/// The puzzle if it needs exactly `level`. One that is too hard may, with another pair of givens.
fn fit(puzzle: &Puzzle, order: &[Cell], level: Grade) -> Option<Grid> {
    // Most tries fall to singles alone, which is much the quickest thing to find out.
    let after_singles = |givens: &Grid| {
        let mut position = Position::new(givens);
        position.fill_singles().ok().map(|()| *position.grid())
    };
    let stuck = after_singles(&puzzle.givens)?;
    let needs = |grid: &Grid| hardest(grid, level).map(|technique| technique.grade);
    if let Some(grade) = needs(&stuck) {
        return (grade == level).then_some(puzzle.givens);
    }
    let with_pair = |mut grid: Grid, cell: Cell| {
        grid[cell] = puzzle.solution[cell];
        grid[cell.opposite()] = puzzle.solution[cell.opposite()];
        grid
    };
    let helps = |&cell: &Cell| {
        let eased = with_pair(stuck, cell);
        eased != stuck && after_singles(&eased).as_ref().and_then(needs) == Some(level)
    };
    order
        .iter()
        .copied()
        .find(helps)
        .map(|cell| with_pair(puzzle.givens, cell))
}
