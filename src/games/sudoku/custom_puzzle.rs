//! The player's own puzzles: checked for exactly one solution, or refused with the cause.

use super::generate::Puzzle;
use super::grid::{Cells, MIN_GIVENS, SudokuGrid};
use super::play::{Notice, SudokuWorld};
use super::position::{DeadEnd, Position};
use super::read::{self, ParsedPuzzle};
use super::search::{MAX_GUESSES, Solutions, solutions};
use super::sheet::Worksheet;
use super::solver;

pub const NO_PUZZLE: &str =
    "no puzzle found: give 81 characters or nine rows of nine, with 0 or . for a blank";

/// A run of the first puzzle in `text`.
pub fn play(text: &str) -> Result<SudokuWorld, String> {
    let mut found = read::puzzles(text).into_iter();
    let parsed = found.next().ok_or(NO_PUZZLE)?.parsed?;
    let puzzle = check_parsed(&parsed)?;
    let mut play = SudokuWorld::new(puzzle, solver::grade(&puzzle.givens).name());
    if let Some(work) = parsed.work {
        let sheet = Worksheet::with_work(puzzle, &work.entries, work.marks);
        // A file that was saved after its last digit is played afresh.
        if !sheet.is_solved() {
            play.sheet = sheet;
        }
    }
    play.custom = true;
    if found.next().is_some() {
        play.notice = Some(Notice::FirstOfSeveral);
    }
    Ok(play)
}

pub fn check_parsed(parsed: &ParsedPuzzle) -> Result<Puzzle, String> {
    let aside = if parsed.work.is_some() {
        " (entries and pencil marks do not count as givens)"
    } else {
        ""
    };
    check(parsed.givens).map_err(|cause| cause + aside)
}

/// Solves `givens`, or says why they are no proper puzzle.
pub fn check(givens: SudokuGrid) -> Result<Puzzle, String> {
    if let Some(conflict) = first_conflict(&givens) {
        return Err(conflict);
    }
    let count = givens.filled().len();
    match solutions(&givens) {
        Solutions::One(_) if givens.filled() == Cells::ALL => {
            Err("the puzzle is solved already: it has no blank".into())
        }
        Solutions::One(solution) => Ok(Puzzle { givens, solution }),
        Solutions::Several(one, other) => Err(explain_several_solutions(&one, &other)),
        Solutions::None => Err(explain_no_solution(&givens)),
        Solutions::Unknown if count < MIN_GIVENS => Err(format!(
            "the puzzle has {count} givens, and one solution takes at least {MIN_GIVENS}"
        )),
        Solutions::Unknown => Err(format!(
            "no single solution was proved in {MAX_GUESSES} guesses: check the givens"
        )),
    }
}

fn explain_several_solutions(one: &SudokuGrid, other: &SudokuGrid) -> String {
    for ((cell, digit), (_, other_digit)) in one.digits().zip(other.digits()) {
        if digit != other_digit {
            return format!(
                "the puzzle has several solutions: {cell} can be {digit} or {other_digit}"
            );
        }
    }
    "the puzzle has several solutions".into()
}

fn explain_no_solution(givens: &SudokuGrid) -> String {
    match Position::new(givens).fill_singles() {
        Err(DeadEnd::NoDigit(cell)) => {
            format!("the puzzle has no solution: it leaves no digit for {cell}")
        }
        Err(DeadEnd::NoPlace(house, digit)) => {
            format!("the puzzle has no solution: it leaves no place for {digit} in {house}")
        }
        Ok(()) => "the puzzle has no solution".into(),
    }
}

/// Names two givens that clash, if any do.
fn first_conflict(givens: &SudokuGrid) -> Option<String> {
    let cell = givens.conflicts().first()?;
    let digit = givens[cell]?;
    for house in cell.houses().into_iter().rev() {
        let others = house.cells() & cell.peers();
        if let Some(other) = others.iter().find(|&other| givens[other] == Some(digit)) {
            return Some(format!(
                "the puzzle contradicts itself: {house} has {digit} twice, in {cell} and {other}"
            ));
        }
    }
    None
}
