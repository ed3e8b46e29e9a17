//! The sudoku's tests, and what they share.

mod drills;
mod forms;
mod hints;
mod keys;
mod notation;
mod reading;
mod results;
mod screens;
mod slips;
mod solving;
mod stored;

use super::custom_puzzle;
use super::generate::generate;
use super::grid::{CellId, Digit, SudokuGrid};
use super::message::Message;
use super::play::SudokuWorld;
use super::solver::Grade;
use crate::game::{Input, Millis, World};

/// `easy`. Its centre is blank, with the answer 5; a 9 there is wrong, and a 6 conflicts.
const PUZZLE: &str =
    ".253....84...16.9...6.2..3.2.416..79.6.....1.75..823.6.1..3.6...4.57...39....875.";

/// Keys that use each kind of notation on it.
const NOTATED: &str = "Fg1cvl8 <Esc>g3ko<Tab>j2Om<Esc>g55 g7b9 uvl";

fn grid(text: &str) -> SudokuGrid {
    text.to_owned().try_into().unwrap()
}

/// Counting from 1, as hints do.
fn cell(row: usize, column: usize) -> CellId {
    CellId::at(row - 1, column - 1)
}

fn digit(value: u8) -> Digit {
    value.try_into().unwrap()
}

fn dealt(level: Grade, seed: u64) -> SudokuWorld {
    SudokuWorld::new(generate(level, seed), level.name())
}

fn press(play: &mut SudokuWorld, keys: &str, now: Millis) {
    for event in crate::term::keys(keys) {
        play.advance(now);
        if play.outcome().is_none() {
            play.input(0, Input::Key(event), now);
        }
    }
}

/// A run of [`PUZZLE`] after `keys`.
fn after(keys: &str) -> SudokuWorld {
    let mut play = SudokuWorld::new(custom_puzzle::check(grid(PUZZLE)).unwrap(), "easy");
    press(&mut play, keys, 0);
    play
}

/// The text of the message that the player sees.
fn said(play: &SudokuWorld) -> String {
    Message::of(play).unwrap().text
}

/// The keys that fill in every blank, from the centre cell.
fn winning_keys(play: &SudokuWorld) -> String {
    let fill = |cell: CellId| {
        let write = match play.sheet.answer(cell) {
            Some(digit) if !play.sheet.is_given(cell) => format!("{digit} "),
            _ => String::new(),
        };
        let move_on = if cell.column() == 8 { "lj" } else { "l" };
        write + move_on
    };
    "g1hk".to_owned() + &CellId::all().map(fill).collect::<String>()
}

fn any_keys() -> impl proptest::strategy::Strategy<Value = String> {
    "([hjklHJKL1-9xiaIAguttFcCfvVoOXbmM' ]|  |<Esc>|<C-r>|<Tab>|<BS>){0,120}"
}
