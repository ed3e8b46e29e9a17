//! The commands that write on the sheet: digits, marks, colours, and taking them back.
//!
//! A mark is a small pencilled digit, in a cell's centre or corner. Where a function takes an `Option<MarkLayer>`, `None`
//! means the cell's own digit and not a mark.

use super::{Notice, SudokuWorld};
use crate::games::sudoku::grid::{CellId, Cells, Digit};
use crate::games::sudoku::history::SheetChange;
use crate::games::sudoku::selection::CellSelection;
use crate::games::sudoku::sheet::Worksheet;
use crate::games::sudoku::square::MarkLayer;

impl SudokuWorld {
    /// Stops extending the selection, and returns those of its cells that can be written in. If none can, the notice says why.
    fn begin_write(&mut self, must_be_empty: bool) -> Option<Cells> {
        let mut cells = self.selection.targets(self.cursor) - self.sheet.givens().filled();
        self.selection.settle(self.cursor);
        if cells.is_empty() {
            self.notice = Some(Notice::Given);
            return None;
        }
        if must_be_empty {
            cells = cells - self.sheet.grid().filled();
        }
        if cells.is_empty() {
            self.notice = Some(Notice::Occupied);
            return None;
        }
        Some(cells)
    }

    fn finish_write(&mut self) {
        // A mode that was entered for one write is over.
        self.once = None;
        self.drop_stale_hint();
    }

    /// Preselects `digit` and writes it. If it cannot be written there is no warning, since the player may have meant
    /// only to preselect it.
    pub(super) fn write_at_once(&mut self, digit: Digit, layer: Option<MarkLayer>) {
        self.digit = digit;
        self.toggle(layer);
        self.notice = None;
    }

    /// Writes the preselected digit or its mark, or removes it if it is there.
    pub(super) fn toggle(&mut self, mut layer: Option<MarkLayer>) {
        // Several cells take a mark even in the mode that writes digits, since they seldom all hold one digit.
        if layer.is_none() && self.selection.targets(self.cursor).len() > 1 {
            layer = Some(MarkLayer::Centre);
        }
        let Some(cells) = self.begin_write(layer.is_some()) else {
            return;
        };
        match layer {
            Some(MarkLayer::Centre) if self.drill.is_some() => self.toggle_drill_mark(cells),
            Some(layer) => self.toggle_mark(cells, layer),
            None => self.toggle_digit(cells.only().unwrap_or(self.cursor)),
        }
    }

    fn toggle_digit(&mut self, cell: CellId) {
        if self.sheet.square(cell).digit == Some(self.digit) {
            self.sheet.remove_digit(cell);
        } else {
            self.has_placed = true;
            self.sheet.place((cell, self.digit));
        }
        self.cursor = cell;
        self.finish_write();
    }

    fn toggle_mark(&mut self, cells: Cells, layer: MarkLayer) {
        let all_have_it = cells
            .iter()
            .all(|cell| self.sheet.square(cell).layer(layer).has(self.digit));
        self.set_mark(cells, layer, !all_have_it);
    }

    /// A drill is about removing marks. So the key removes the mark if any of the cells has it, and can put back only
    /// marks that the position began with.
    fn toggle_drill_mark(&mut self, cells: Cells) {
        let Some(drill) = &self.drill else { return };
        let cells = cells & drill.problem().candidates[self.digit];
        if cells.is_empty() {
            self.notice = Some(Notice::NoMarkToRemove);
            return;
        }
        let any_has_it = cells
            .iter()
            .any(|cell| self.sheet.square(cell).marks.has(self.digit));
        self.set_mark(cells, MarkLayer::Centre, !any_has_it);
    }

    fn set_mark(&mut self, cells: Cells, layer: MarkLayer, marked: bool) {
        let changed = self.sheet.set_mark(cells, layer, self.digit, marked);
        if changed {
            self.increment(|stats| &mut stats.marks);
            self.finish_write();
        }
    }

    /// Removes the preselected digit's mark from `layer`, or without one, clears the cells.
    pub(super) fn erase(&mut self, layer: Option<MarkLayer>) {
        let Some(cells) = self.begin_write(layer.is_some()) else {
            return;
        };
        if let Some(layer) = layer {
            self.set_mark(cells, layer, false);
            return;
        }
        if let Some(drill) = &self.drill
            && !drill.technique.places()
        {
            self.notice = Some(Notice::RemoveMarks);
            return;
        }
        let changed = self.sheet.clear(cells);
        if changed {
            self.finish_write();
        }
    }

    /// Colours the cells, or their mark of one digit.
    pub(super) fn color(&mut self, mark: Option<Digit>) {
        let Some(cells) = self.begin_write(mark.is_some()) else {
            return;
        };
        let changed = self.sheet.toggle_hue(cells, mark, self.hue);
        if changed {
            self.increment(|stats| &mut stats.colors);
            self.drop_stale_hint();
        } else {
            self.notice = Some(Notice::NoMarkToColor);
        }
    }

    /// In the selection, or if there is none, everywhere.
    pub(super) fn clear_colors(&mut self) {
        let selected = self.selection.cells(self.cursor);
        let cells = if selected.is_empty() {
            Cells::ALL
        } else {
            selected
        };
        self.sheet.clear_hues(cells);
        self.selection.settle(self.cursor);
    }

    /// Takes one `step` through the history, and moves the cursor to what changed.
    pub(super) fn undo_or_redo(
        &mut self,
        step: fn(&mut Worksheet) -> Option<&SheetChange>,
        if_nothing: Notice,
    ) {
        let Some(change) = step(&mut self.sheet) else {
            self.notice = Some(if_nothing);
            return;
        };
        if let Some(&(cell, _)) = change.flips().first() {
            self.cursor = cell;
        }
        self.hint = None;
        self.selection = CellSelection::default();
    }

    pub(super) fn go_to_bookmark(&mut self) {
        let changed = self.sheet.go_back();
        if changed {
            self.hint = None;
            self.increment(|stats| &mut stats.returns);
        }
        self.notice = Some(Notice::BackAtBookmark);
    }
}
