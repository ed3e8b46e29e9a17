//! The help that a run gives: hints, marking every candidate, and a drill's answer to each move.

use super::{FILL_PENALTY, HINT_PENALTIES, Notice, SudokuWorld};
use crate::game::Millis;
use crate::games::sudoku::command::SudokuCommand;
use crate::games::sudoku::drill::DrillVerdict;
use crate::games::sudoku::grid::Cells;
use crate::games::sudoku::hint::{HintStage, SudokuHint};
use crate::games::sudoku::position::Candidates;
use crate::games::sudoku::selection::CellSelection;

impl SudokuWorld {
    pub(super) fn hint_stage(&self) -> Option<HintStage> {
        self.hint.as_ref().map(|hint| hint.stage)
    }

    /// Drops a hint that a change of marks or colours may have made untrue.
    pub(super) fn drop_stale_hint(&mut self) {
        if let Some(hint) = &self.hint
            && !hint.outlives_marks()
        {
            self.hint = None;
        }
    }

    /// Begins a hint or takes it to its next stage, and adds that stage's penalty.
    pub(super) fn advance_hint(&mut self) {
        match &mut self.hint {
            None => {
                self.hint = match &mut self.drill {
                    Some(drill) => drill.reveal_step(&self.sheet),
                    None => SudokuHint::find(&self.sheet),
                };
                self.hints = self.hints.saturating_add(1);
            }
            Some(hint) if hint.stage == HintStage::Where => hint.stage = HintStage::Why,
            Some(hint) => {
                hint.stage = HintStage::Done;
                if let Some(cell) = hint.apply(&mut self.sheet) {
                    self.cursor = cell;
                }
                self.selection = CellSelection::default();
            }
        }

        if let Some(stats) = &mut self.stats {
            stats.helping = true;
        }
        if let Some(stage) = self.hint_stage() {
            self.add_penalty(HINT_PENALTIES[stage as usize]);
        }
    }

    pub(super) fn fill_marks(&mut self) {
        // A drill starts with every candidate marked.
        if self.drill.is_some() {
            self.notice = Some(Notice::AlreadyFilled);
            return;
        }
        let changed = self.sheet.fill_marks(Cells::ALL, Candidates::default());
        if !changed {
            self.notice = Some(Notice::AlreadyFilled);
            return;
        }

        self.drop_stale_hint();
        self.fills = self.fills.saturating_add(1);
        self.notice = Some(Notice::Filled);
        self.add_penalty(FILL_PENALTY);
    }

    /// Drills have no penalties.
    fn add_penalty(&mut self, seconds: u32) {
        if self.drill.is_none() {
            self.penalty_ms = self.penalty_ms.saturating_add(seconds * 1000);
        }
    }

    /// Answers the change that `command` made to a drill's sheet. A wrong move is taken back.
    pub(super) fn judge_drill_move(&mut self, command: SudokuCommand, now: Millis) {
        let Some(drill) = &mut self.drill else { return };
        // These return to a state that has been judged before.
        if matches!(
            command,
            SudokuCommand::Undo | SudokuCommand::Redo | SudokuCommand::GoBack
        ) {
            return;
        }

        match drill.judge(&self.sheet) {
            DrillVerdict::Pending => self.notice = None,
            DrillVerdict::Partly(words) => self.notice = Some(Notice::Right(words)),
            DrillVerdict::Misplaced => {
                self.sheet.retract();
                self.notice = Some(Notice::RemoveMarks);
            }
            DrillVerdict::Missed(words) => {
                self.sheet.retract();
                self.hint = drill.reveal_step(&self.sheet);
                if let Some(hint) = &mut self.hint {
                    hint.stage = HintStage::Why;
                }
                self.notice = Some(Notice::Missed(words));
            }
            DrillVerdict::Made(words) => {
                self.hint = None;
                self.selection = CellSelection::default();
                match drill.finish_problem() {
                    Some(sheet) => self.sheet = sheet,
                    None => self.won_at = Some(now),
                }
                self.notice = Some(Notice::Right(words));
            }
        }
    }
}
