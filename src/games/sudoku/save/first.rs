//! Format 1, which knew only digits and centre marks, and kept whole squares for undo.

use super::parts::{self, SavedHint, SavedSquare, write_changes};
use super::{SavedDiary, SavedPlay, SavedSelection};
use crate::game::Millis;
use crate::games::sudoku::command::Mode;
use crate::games::sudoku::grid::{Cell, Cells, Digit, Grid};
use crate::games::sudoku::history::{Change, Squares};
use crate::games::sudoku::play::Notice;
use crate::games::sudoku::solver::{Grade, hardest};
use crate::games::sudoku::square::Hue;
use serde::Deserialize;

/// Steps of undo or redo, the next one last: squares to swap with those on the sheet.
type Swaps = Vec<Vec<(Cell, SavedSquare)>>;

#[derive(Deserialize)]
struct FirstSheet {
    givens: Grid,
    solution: Grid,
    squares: Vec<SavedSquare>,
    undo: Swaps,
    redo: Swaps,
}

#[derive(Deserialize)]
pub struct FirstPlay {
    level: String,
    custom: bool,
    sheet: FirstSheet,
    cursor: Cell,
    digit: Digit,
    lasting: Mode,
    once: Option<Mode>,
    going: bool,
    has_placed: bool,
    hint: Option<SavedHint>,
    notice: Option<Notice>,
    glow: Option<(Cells, Millis)>,
    hints: u16,
    fills: u16,
    penalty_ms: u32,
    racing: bool,
    won_at: Option<Millis>,
}

/// The next one first.
fn changes(mut squares: Squares, swaps: Swaps) -> Vec<Change> {
    let change = |swap: Vec<(Cell, SavedSquare)>| {
        Change::between(swap.into_iter().map(|(cell, square)| {
            let square = square.into();
            (
                cell,
                std::mem::replace(&mut squares[cell.index()], square),
                square,
            )
        }))
    };
    swaps.into_iter().rev().filter_map(change).collect()
}

impl FirstPlay {
    pub(super) fn migrate(self) -> anyhow::Result<SavedPlay> {
        let FirstSheet {
            givens,
            solution,
            squares,
            undo,
            redo,
        } = self.sheet;
        let standing = parts::squares(squares.clone())?;
        let is_untouched = undo.is_empty() && redo.is_empty() && self.hints == 0;
        Ok(SavedPlay {
            level: self.level,
            custom: self.custom,
            technique: hardest(&givens, Grade::Master).map(|technique| technique.id.into()),
            drill: None,
            givens,
            solution,
            squares,
            undo: write_changes(changes(standing, undo).iter().rev()),
            redo: write_changes(changes(standing, redo).iter()),
            cursor: self.cursor,
            selection: SavedSelection::default(),
            digit: self.digit,
            hue: Hue::A,
            lasting: self.lasting,
            once: self.once,
            awaiting: self.going.then_some(Mode::Go),
            direct: false,
            pairs: false,
            has_placed: self.has_placed,
            hint: self.hint,
            notice: self.notice,
            glow: self.glow,
            hints: self.hints,
            fills: self.fills,
            penalty_ms: self.penalty_ms,
            diary: is_untouched.then(SavedDiary::default),
            racing: self.racing,
            won_at: self.won_at,
        })
    }
}
