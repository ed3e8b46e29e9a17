//! Format 1, which knew only digits and centre marks, and kept whole squares for undo.

use super::parts::{self, SavedHint, SavedSquare, write_changes};
use super::{SavedPlay, SavedSelection, SavedStats};
use crate::game::Millis;
use crate::games::sudoku::command::InputMode;
use crate::games::sudoku::grid::{CellId, Cells, Digit, SudokuGrid};
use crate::games::sudoku::history::{SheetChange, Squares, flips_between};
use crate::games::sudoku::play::Notice;
use crate::games::sudoku::solver::{Grade, hardest};
use crate::games::sudoku::square::PlayerHue;
use serde::Deserialize;

/// Steps of undo or redo, the next one last: squares to swap with those on the sheet.
type Swaps = Vec<Vec<(CellId, SavedSquare)>>;

#[derive(Deserialize)]
struct SheetV1 {
    givens: SudokuGrid,
    solution: SudokuGrid,
    squares: Vec<SavedSquare>,
    undo: Swaps,
    redo: Swaps,
}

#[derive(Deserialize)]
pub struct PlayV1 {
    level: String,
    custom: bool,
    sheet: SheetV1,
    cursor: CellId,
    digit: Digit,
    #[serde(rename = "lasting")]
    base_mode: InputMode,
    once: Option<InputMode>,
    /// The next digit names a block to go to.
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

/// Turns swaps into changes by playing them on `squares`. The next one to undo or redo comes first.
fn changes(mut squares: Squares, swaps: Swaps) -> Vec<SheetChange> {
    let mut changes = Vec::new();
    for swap in swaps.into_iter().rev() {
        let mut flips = Vec::new();
        for (cell, saved) in swap {
            let square = saved.into();
            flips.extend(flips_between(cell, squares[cell.index()], square));
            squares[cell.index()] = square;
        }
        if !flips.is_empty() {
            changes.push(SheetChange::Flips(flips));
        }
    }
    changes
}

impl PlayV1 {
    pub(super) fn migrate(self) -> anyhow::Result<SavedPlay> {
        let SheetV1 {
            givens,
            solution,
            squares,
            undo,
            redo,
        } = self.sheet;
        let current = parts::squares(squares.clone())?;
        // Format 1 kept no statistics, so they can be complete only for a run in which nothing has happened yet.
        let is_untouched = undo.is_empty() && redo.is_empty() && self.hints == 0;
        Ok(SavedPlay {
            level: self.level,
            custom: self.custom,
            technique: hardest(&givens, Grade::Master).map(|technique| technique.id.into()),
            drill: None,
            givens,
            solution,
            squares,
            undo: write_changes(changes(current, undo).iter().rev()),
            redo: write_changes(changes(current, redo).iter()),
            conflicts_spare_marks: false,
            cursor: self.cursor,
            selection: SavedSelection::default(),
            digit: self.digit,
            hue: PlayerHue::A,
            base_mode: self.base_mode,
            once: self.once,
            prefix_mode: self.going.then_some(InputMode::Go),
            direct: false,
            pairs: false,
            has_placed: self.has_placed,
            hint: self.hint,
            notice: self.notice,
            glow: self.glow,
            hints: self.hints,
            fills: self.fills,
            penalty_ms: self.penalty_ms,
            stats: is_untouched.then(SavedStats::default),
            racing: self.racing,
            won_at: self.won_at,
        })
    }
}
