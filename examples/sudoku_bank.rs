//! Searches for the puzzles that drills are made from, and prints them.
//!
//! `cargo run --release --example sudoku_bank [TRIES] > bank.txt`, to go in `src/games/sudoku/drill/`.

use anyhow::Context;
use ssh_arcade::game::Random;
use ssh_arcade::games::sudoku::generate::ungraded;
use ssh_arcade::games::sudoku::position::Position;
use ssh_arcade::games::sudoku::solver::TECHNIQUES;

const EACH: usize = 30;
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
        let Some(last_wanted) = bank.iter().rposition(|puzzles| puzzles.len() < EACH) else {
            break;
        };
        let puzzle = ungraded(&mut random);
        let mut position = Position::new(&puzzle);
        // Singles are placed all at once when their own drills have enough.
        let skips_singles = bank[..2].iter().all(|puzzles| puzzles.len() == EACH);
        let mut rarest: Option<usize> = None;
        while (!skips_singles || position.fill_singles().is_ok())
            && position.open().len() >= MIN_BLANKS
        {
            let mut known = TECHNIQUES[..=last_wanted].iter().enumerate();
            let Some((index, step)) =
                known.find_map(|(index, it)| Some((index, it.find(&position)?)))
            else {
                break;
            };
            if bank[index].len() < rarest.map_or(EACH, |rarest| bank[rarest].len()) {
                rarest = Some(index);
            }
            step.apply(&mut position);
        }
        if let Some(index) = rarest {
            bank[index].push(puzzle);
        }
    }
    for (technique, puzzles) in TECHNIQUES.iter().zip(bank) {
        eprintln!("{:<17} {}", technique.id, puzzles.len());
        for puzzle in puzzles.iter() {
            println!("{} {puzzle}", technique.id);
        }
    }
    Ok(())
}
