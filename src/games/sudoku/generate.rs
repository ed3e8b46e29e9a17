//! Deals symmetric puzzles that have one solution and need exactly their level.

use super::grid::{CellId, Cells, SudokuGrid};
use super::position::Position;
use super::search::{is_forced, random_solution};
use super::solver::{Grade, hardest, path};
use crate::game::{Random, Seed};

/// By level. An easy puzzle with few givens needs only singles, but finding them is too slow for `easy`.
const MIN_GIVENS: [usize; 5] = [36, 28, 17, 17, 17];
/// Some puzzles take dozens of chains, and times on them would not compare with the rest.
const MAX_CHAINS: usize = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Puzzle {
    pub givens: SudokuGrid,
    pub solution: SudokuGrid,
}

/// Tries random solutions until one yields a puzzle of `level`, which is one of [`Grade::LEVELS`].
pub fn generate(level: Grade, seed: Seed) -> Puzzle {
    let mut random = Random::stream(seed, level as u64);
    let mut order = first_half();
    loop {
        let solution = random_solution(&mut random);
        random.shuffle(&mut order);
        let sparse = Puzzle {
            givens: remove_givens(&solution, &order, MIN_GIVENS[level as usize]),
            solution,
        };
        let Some(givens) = fit_to_level(&sparse, &order, level) else {
            continue;
        };
        if level < Grade::Master || has_few_chains(&givens) {
            return Puzzle { givens, solution };
        }
    }
}

/// The cells up to the centre. With their opposites they are the whole grid.
fn first_half() -> Vec<CellId> {
    CellId::all().take(CellId::CENTRE.index() + 1).collect()
}

/// A puzzle of any grade, with no pair of givens to spare.
pub fn ungraded(random: &mut Random) -> SudokuGrid {
    let mut order = first_half();
    random.shuffle(&mut order);
    remove_givens(&random_solution(random), &order, 0)
}

/// Blanks each cell of `order` together with its opposite, unless that would allow a second solution.
fn remove_givens(solution: &SudokuGrid, order: &[CellId], min_givens: usize) -> SudokuGrid {
    let mut puzzle = *solution;
    let mut givens = Cells::ALL;
    for &cell in order {
        let pair = Cells::of(cell) | Cells::of(cell.opposite());
        if (givens - pair).len() >= min_givens
            && let Some(sparser) = without_givens(puzzle, pair)
        {
            puzzle = sparser;
            givens = givens - pair;
        }
    }
    puzzle
}

/// `puzzle` with `cells` blank, if it still has only one solution.
fn without_givens(mut puzzle: SudokuGrid, cells: Cells) -> Option<SudokuGrid> {
    for cell in cells.iter() {
        let digit = puzzle[cell].take()?;
        if !is_forced(&puzzle, (cell, digit)) {
            return None;
        }
    }
    Some(puzzle)
}

fn has_few_chains(givens: &SudokuGrid) -> bool {
    let mut chains =
        path(Position::new(givens)).filter(|taken| taken.technique.grade == Grade::Master);
    chains.nth(MAX_CHAINS).is_none()
}

/// Givens that need exactly `level`: the puzzle's own, or if it is too hard, those and one more pair.
fn fit_to_level(puzzle: &Puzzle, order: &[CellId], level: Grade) -> Option<SudokuGrid> {
    // Singles alone solve most tries, and are much the quickest thing to check.
    let stuck = after_singles(&puzzle.givens)?;
    match grade_up_to(&stuck, level) {
        Some(grade) if grade == level => return Some(puzzle.givens),
        Some(_too_easy) => return None,
        None => {}
    }

    for &cell in order {
        let eased = with_pair(stuck, &puzzle.solution, cell);
        if eased != stuck
            && let Some(eased) = after_singles(&eased)
            && grade_up_to(&eased, level) == Some(level)
        {
            return Some(with_pair(puzzle.givens, &puzzle.solution, cell));
        }
    }
    None
}

fn after_singles(givens: &SudokuGrid) -> Option<SudokuGrid> {
    let mut position = Position::new(givens);
    position.fill_singles().ok()?;
    Some(*position.grid())
}

/// `None` if the puzzle is harder than `max_grade`.
fn grade_up_to(givens: &SudokuGrid, max_grade: Grade) -> Option<Grade> {
    hardest(givens, max_grade).map(|technique| technique.grade)
}

/// `grid` with `cell` and its opposite filled in.
fn with_pair(mut grid: SudokuGrid, solution: &SudokuGrid, cell: CellId) -> SudokuGrid {
    grid[cell] = solution[cell];
    grid[cell.opposite()] = solution[cell.opposite()];
    grid
}
