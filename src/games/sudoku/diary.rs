//! How a puzzle was solved, for the review and for achievements.

use super::grid::{Cell, Cells, Grid};
use super::sheet::Sheet;
use crate::game::Millis;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Diary {
    /// By cell, when it last got its answer.
    pub answered_at: [Option<Millis>; 81],
    /// The cells that were the first to get their answer after a hint.
    pub helped: Cells,
    /// There has been a hint since the last answer.
    pub helping: bool,
    pub wrong_entries: u32,
    /// Keys that wrote or removed marks.
    pub marks: u32,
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
    pub cell: Cell,
}

impl Default for Diary {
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

impl Diary {
    /// Notes the digits that are on `sheet` and were not there `before`.
    pub fn note_digits(&mut self, before: &Grid, sheet: &Sheet, now: Millis) {
        for (cell, digit) in sheet
            .grid()
            .digits()
            .filter(|&(cell, digit)| before[cell] != Some(digit))
        {
            if sheet.answer(cell) != Some(digit) {
                self.wrong_entries = self.wrong_entries.saturating_add(1);
                continue;
            }
            self.answered_at[cell.index()] = Some(now);
            if std::mem::take(&mut self.helping) {
                self.helped = self.helped | Cells::of(cell);
            }
        }
    }

    /// In the order of play.
    pub fn waits(&self) -> Vec<Wait> {
        let mut answers: Vec<_> = Cell::all()
            .filter_map(|cell| Some((self.answered_at[cell.index()]?, cell)))
            .collect();
        answers.sort_by_key(|&(at, _)| at);
        let starts = std::iter::once(0).chain(answers.iter().map(|&(at, _)| at));
        starts
            .zip(&answers)
            .map(|(from, &(at, cell))| Wait {
                from,
                length: at - from,
                cell,
            })
            .collect()
    }
}
