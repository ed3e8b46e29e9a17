//! The player's own puzzles: checked for exactly one solution, or refused with the cause.

use super::generate::Puzzle;
use super::grid::{Cells, Grid};
use super::play::{Notice, Play};
use super::position::{DeadEnd, Position};
use super::read::{self, Sketch};
use super::search::{MAX_GUESSES, Solutions, solutions};
use super::sheet::Sheet;
use super::solver;

/// No puzzle with fewer has just one solution.
const MIN_GIVENS: usize = 17;

pub const NO_PUZZLE: &str =
    "no puzzle found: give 81 characters or nine rows of nine, with 0 or . for a blank";

/// A run of the first puzzle in `text`.
pub fn play(text: &str) -> Result<Play, String> {
    let mut found = read::puzzles(text).into_iter();
    let sketch = found.next().ok_or(NO_PUZZLE)?.sketch?;
    let puzzle = check_sketch(&sketch)?;
    let mut play = Play::new(puzzle, solver::grade(&puzzle.givens).name());
    // A file that was saved after its last digit is played afresh.
    let begun = sketch
        .work
        .map(|work| Sheet::begun(puzzle, &work.entries, work.marks));
    play.sheet = begun
        .filter(|sheet| !sheet.is_solved())
        .unwrap_or(play.sheet);
    play.custom = true;
    play.notice = found.next().map(|_| Notice::FirstOfSeveral);
    Ok(play)
}

pub fn check_sketch(sketch: &Sketch) -> Result<Puzzle, String> {
    let aside = if sketch.work.is_some() {
        " (entries and pencil marks do not count as givens)"
    } else {
        ""
    };
    check(sketch.givens).map_err(|cause| cause + aside)
}

pub fn check(givens: Grid) -> Result<Puzzle, String> {
    if let Some(conflict) = first_conflict(&givens) {
        return Err(conflict);
    }
    let count = givens.filled().len();
    match solutions(&givens) {
        Solutions::One(_) if givens.filled() == Cells::ALL => {
            Err("the puzzle is solved already: it has no blank".into())
        }
        Solutions::One(solution) => Ok(Puzzle { givens, solution }),
        Solutions::Several(one, other) => {
            let fork = one
                .digits()
                .zip(other.digits())
                .find(|(one, other)| one != other);
            let place =
                fork.map(|((cell, one), (_, other))| format!(": {cell} can be {one} or {other}"));
            Err(format!(
                "the puzzle has several solutions{}",
                place.unwrap_or_default()
            ))
        }
        Solutions::None => Err(match Position::new(&givens).fill_singles() {
            Err(DeadEnd::NoDigit(cell)) => {
                format!("the puzzle has no solution: it leaves no digit for {cell}")
            }
            Err(DeadEnd::NoPlace(house, digit)) => {
                format!("the puzzle has no solution: it leaves no place for {digit} in {house}")
            }
            Ok(()) => "the puzzle has no solution".into(),
        }),
        Solutions::Unknown if count < MIN_GIVENS => Err(format!(
            "the puzzle has {count} givens, and one solution takes at least {MIN_GIVENS}"
        )),
        Solutions::Unknown => Err(format!(
            "no single solution was proved in {MAX_GUESSES} guesses: check the givens"
        )),
    }
}

fn first_conflict(givens: &Grid) -> Option<String> {
    let cell = givens.conflicts().first()?;
    let digit = givens[cell]?;
    cell.houses().into_iter().rev().find_map(|house| {
        let other = (house.cells() & cell.peers())
            .iter()
            .find(|&other| givens[other] == Some(digit))?;
        Some(format!(
            "the puzzle contradicts itself: {house} has {digit} twice, in {cell} and {other}"
        ))
    })
}
