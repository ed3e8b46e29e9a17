//! Statistics of how a puzzle was solved, for the review and for achievements.

use super::grid::{CellId, Cells, SudokuGrid};
use super::sheet::Worksheet;
use crate::game::Millis;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SolveStats {
    /// By cell, when it last got its answer.
    pub answered_at: [Option<Millis>; 81],
    /// The cells that were the first to get their answer after a hint.
    pub helped: Cells,
    /// There has been a hint since the last answer.
    pub helping: bool,
    pub wrong_entries: u32,
    /// Keys that wrote or removed marks.
    pub marks: u32,
    /// Keys that coloured cells or marks.
    pub colors: u32,
    /// Times that the player went back to the bookmark.
    pub returns: u32,
}

/// The time from one right digit to the next.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Wait {
    pub from: Millis,
    pub length: Millis,
    /// The cell that ended it.
    pub cell: CellId,
}

impl Default for SolveStats {
    fn default() -> Self {
        Self {
            answered_at: [None; 81],
            helped: Cells::NONE,
            helping: false,
            wrong_entries: 0,
            marks: 0,
            colors: 0,
            returns: 0,
        }
    }
}

impl SolveStats {
    /// Notes the digits that are on `sheet` and were not there `before`.
    pub fn note_digits(&mut self, before: &SudokuGrid, sheet: &Worksheet, now: Millis) {
        for (cell, digit) in sheet.grid().digits() {
            if before[cell] == Some(digit) {
                continue;
            }
            if sheet.answer(cell) != Some(digit) {
                self.wrong_entries = self.wrong_entries.saturating_add(1);
                continue;
            }
            self.answered_at[cell.index()] = Some(now);
            if self.helping {
                self.helping = false;
                self.helped = self.helped | Cells::of(cell);
            }
        }
    }

    /// In the order of play.
    pub fn waits(&self) -> Vec<Wait> {
        let mut answers: Vec<_> = CellId::all()
            .filter_map(|cell| Some((self.answered_at[cell.index()]?, cell)))
            .collect();
        answers.sort_by_key(|&(at, _)| at);

        let mut waits = Vec::new();
        let mut from = 0;
        for (at, cell) in answers {
            waits.push(Wait {
                from,
                length: at - from,
                cell,
            });
            from = at;
        }
        waits
    }
}
