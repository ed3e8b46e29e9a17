//! Searches for the puzzles that drills are made from, and prints them.
//!
//! The bank is from 300,000 tries, and has 30 puzzles for each technique, but 7 for hidden quads.
//!
//! `cargo run --release --example sudoku_bank [TRIES] > bank.txt`, to go in `src/games/sudoku/drill/`.

use anyhow::Context;
use ssh_arcade::game::Random;
use ssh_arcade::games::sudoku::generate::ungraded;
use ssh_arcade::games::sudoku::grid::SudokuGrid;
use ssh_arcade::games::sudoku::position::Position;
use ssh_arcade::games::sudoku::solver::TECHNIQUES;

const PUZZLES_PER_TECHNIQUE: usize = 30;
/// A step among fewer blanks than this is too easy to spot.
const MIN_BLANKS: usize = 30;

fn main() -> anyhow::Result<()> {
    let tries = std::env::args()
        .nth(1)
        .map_or(Ok(300_000), |tries| tries.parse())
        .context("TRIES is a number")?;
    let mut random = Random::new(1);
    let mut bank = TECHNIQUES.each_ref().map(|_| Vec::new());
    for _ in 0..tries {
        let Some(last_wanted) = bank
            .iter()
            .rposition(|puzzles| puzzles.len() < PUZZLES_PER_TECHNIQUE)
        else {
            break;
        };
        let puzzle = ungraded(&mut random);
        if let Some(index) = scarcest_technique(&puzzle, &bank[..=last_wanted]) {
            bank[index].push(puzzle);
        }
    }
    for (technique, puzzles) in TECHNIQUES.iter().zip(bank) {
        eprintln!("{:<17} {}", technique.id, puzzles.len());
        for puzzle in &puzzles {
            println!("{} {puzzle}", technique.id);
        }
    }
    Ok(())
}

/// Of the techniques on the way through `puzzle`, the index of the one that has the fewest puzzles so far, if it needs
/// more. `bank` holds those puzzles by technique, and ends at the hardest that still needs any.
fn scarcest_technique(puzzle: &SudokuGrid, bank: &[Vec<SudokuGrid>]) -> Option<usize> {
    // Singles are placed all at once when their own drills have enough.
    let skips_singles = bank
        .iter()
        .take(2)
        .all(|puzzles| puzzles.len() == PUZZLES_PER_TECHNIQUE);
    let mut position = Position::new(puzzle);
    let mut scarcest = None;
    let mut fewest = PUZZLES_PER_TECHNIQUE;
    loop {
        if skips_singles && position.fill_singles().is_err() {
            break;
        }
        if position.open().len() < MIN_BLANKS {
            break;
        }
        let easiest =
            (0..bank.len()).find_map(|index| Some((index, TECHNIQUES[index].find(&position)?)));
        let Some((index, step)) = easiest else { break };
        if bank[index].len() < fewest {
            scarcest = Some(index);
            fewest = bank[index].len();
        }
        step.apply(&mut position);
    }
    scarcest
}
