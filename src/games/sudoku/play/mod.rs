//! One run of a sudoku: what each command does, and what it costs.

mod help;
mod writing;

use super::command::{InputMode, SudokuCommand};
use super::drill::Drill;
use super::generate::Puzzle;
use super::grid::{CellId, Cells, Digit, House, SudokuGrid};
use super::hint::{HintStage, SudokuHint};
use super::selection::CellSelection;
use super::sheet::Worksheet;
use super::solver::{self, Grade, Technique};
use super::square::{MarkLayer, PlayerHue};
use super::stats::SolveStats;
use crate::game::{Millis, Reply};
use serde::{Deserialize, Serialize};

/// In seconds, by stage of a hint.
pub const HINT_PENALTIES: [u32; 3] = [10, 20, 30];
/// In seconds, for having every candidate marked.
pub const FILL_PENALTY: u32 = 60;
/// How long a house is highlighted once it is complete.
const GLOW_MS: Millis = 600;

/// Why the last key did nothing, or what it did. Saves store the names.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Notice {
    /// The key was aimed at a given.
    Given,
    /// A mark was aimed at a cell that has a digit.
    Occupied,
    NothingToUndo,
    NothingToRedo,
    NoHelpInRace,
    Filled,
    AlreadyFilled,
    /// The pasted text held more than one puzzle.
    FirstOfSeveral,
    /// A newcomer pressed a digit, and may have expected it to be written.
    OnlyPreselected,
    NoMarkToColor,
    BookmarkSet,
    NoBookmark,
    BackAtBookmark,
    /// What a drill teaches, before its first key.
    Lesson,
    /// A drill's step is to remove marks, and the key did something else.
    RemoveMarks,
    /// In a drill, the key would have written a mark that the position lacks.
    NoMarkToRemove,
    /// What a drill makes of the last move.
    Right(String),
    Missed(String),
}

/// The whole state of one player's puzzle or drill.
#[derive(Clone, Debug, PartialEq)]
pub struct SudokuWorld {
    /// The level, or an own puzzle's grade.
    pub level: String,
    /// The player supplied the puzzle.
    pub custom: bool,
    /// The hardest that the puzzle needs; `None` if it is beyond the solver.
    pub technique: Option<&'static Technique>,
    pub drill: Option<Drill>,
    pub sheet: Worksheet,
    pub cursor: CellId,
    pub selection: CellSelection,
    /// The preselected digit: the one that the write key places or marks.
    pub digit: Digit,
    /// The colour that the colour keys apply.
    pub hue: PlayerHue,
    /// The mode in force unless one of the next two overrides it.
    pub base_mode: InputMode,
    /// A mode that lasts until the sheet next changes.
    pub once: Option<InputMode>,
    /// A mode that lasts for one key, since it waits for a digit.
    pub prefix_mode: Option<InputMode>,
    /// A digit key writes at once.
    pub direct: bool,
    /// The cells with two marks are picked out.
    pub pairs: bool,
    /// The player has placed a digit, and needs no more tips on how.
    pub has_placed: bool,
    pub hint: Option<SudokuHint>,
    pub notice: Option<Notice>,
    /// Houses just finished, and until when they glow.
    pub glow: Option<(Cells, Millis)>,
    /// How many hints were begun.
    pub hints: u16,
    /// How many times every candidate was marked for the player.
    pub fills: u16,
    pub penalty_ms: u32,
    /// `None` in a drill, and in a run begun by a release that kept no statistics.
    pub stats: Option<SolveStats>,
    pub racing: bool,
    pub won_at: Option<Millis>,
}

impl SudokuWorld {
    pub fn new(puzzle: Puzzle, level: &str) -> Self {
        Self {
            technique: solver::hardest(&puzzle.givens, Grade::Master),
            ..Self::on_sheet(Worksheet::new(puzzle), level)
        }
    }

    pub fn of_drill(drill: Drill) -> Self {
        let sheet = drill.sheet();
        let technique = drill.technique;
        Self {
            technique: Some(technique),
            drill: Some(drill),
            base_mode: if technique.places() {
                InputMode::Edit
            } else {
                InputMode::Mark
            },
            notice: Some(Notice::Lesson),
            stats: None,
            ..Self::on_sheet(sheet, Drill::LEVEL)
        }
    }

    /// A run on `sheet`, without working out its hardest technique.
    pub fn on_sheet(sheet: Worksheet, level: &str) -> Self {
        Self {
            level: level.into(),
            custom: false,
            technique: None,
            drill: None,
            sheet,
            cursor: CellId::CENTRE,
            selection: CellSelection::default(),
            digit: Digit::ONE,
            hue: PlayerHue::A,
            base_mode: InputMode::Edit,
            once: None,
            prefix_mode: None,
            direct: false,
            pairs: false,
            has_placed: false,
            hint: None,
            notice: None,
            glow: None,
            hints: 0,
            fills: 0,
            penalty_ms: 0,
            stats: Some(SolveStats::default()),
            racing: false,
            won_at: None,
        }
    }

    pub fn mode(&self) -> InputMode {
        self.prefix_mode.or(self.once).unwrap_or(self.base_mode)
    }

    pub fn handle_command(&mut self, command: SudokuCommand, now: Millis) -> Reply {
        // These leave the notice and the hint on the screen.
        match command {
            SudokuCommand::Scores => return Reply::Scores,
            SudokuCommand::Leave => return Reply::Leave,
            SudokuCommand::Lift => return self.end_drag(),
            SudokuCommand::Drag(cell) if !self.selection.dragging || cell == self.cursor => {
                return Reply::Ignored;
            }
            _ => {}
        }

        let prefix_mode = self.prefix_mode.take();
        self.notice = None;
        if self.hint_stage() == Some(HintStage::Done) {
            self.hint = None;
        }
        let grid_before = self.sheet.grid();
        let drill_marks_before = self.drill.is_some().then(|| self.sheet.marks());

        match (command, prefix_mode) {
            (SudokuCommand::Type(block), Some(InputMode::Go)) => {
                let centre = House::block(block.index()).cell(4);
                self.move_to(centre);
            }
            (SudokuCommand::Type(digit), Some(InputMode::Find)) => self.digit = digit,
            _ => self.dispatch(command),
        }

        let digits_changed = grid_before != self.sheet.grid();
        if let Some(marks_before) = drill_marks_before {
            if digits_changed || marks_before != self.sheet.marks() {
                self.judge_drill_move(command, now);
            }
        } else if digits_changed {
            self.after_digits_changed(&grid_before, now);
        }
        Reply::Used
    }

    fn dispatch(&mut self, command: SudokuCommand) {
        let layer = self.mode().layer();
        let mark_layer = layer.unwrap_or(MarkLayer::Centre);
        match command {
            SudokuCommand::Move(down, right) => {
                let cell = CellId::at(self.cursor.row() + down, self.cursor.column() + right);
                self.move_to(cell);
            }
            SudokuCommand::Type(digit) if !self.direct => self.preselect(digit),
            SudokuCommand::Type(digit) | SudokuCommand::Write(digit) => {
                self.write_at_once(digit, layer);
            }
            SudokuCommand::WriteMark(digit) => self.write_at_once(digit, Some(mark_layer)),
            SudokuCommand::Tap(cell) => {
                self.cursor = cell;
                self.selection = CellSelection::default();
                self.selection.dragging = true;
            }
            SudokuCommand::TapMark(cell) => {
                self.cursor = cell;
                self.selection = CellSelection::default();
                self.toggle(Some(mark_layer));
            }
            SudokuCommand::Drag(cell) => {
                self.selection.drag(self.cursor, cell);
                self.cursor = cell;
            }
            SudokuCommand::Enter(mode) => self.enter_mode(mode),
            SudokuCommand::Once(mode) => self.once = Some(mode),
            SudokuCommand::Await(mode) => self.prefix_mode = Some(mode),
            SudokuCommand::Cancel => self.cancel(),
            SudokuCommand::Toggle => self.toggle(layer),
            SudokuCommand::Erase => self.erase(layer),
            SudokuCommand::Clear => self.erase(None),
            SudokuCommand::Undo => self.undo_or_redo(Worksheet::undo, Notice::NothingToUndo),
            SudokuCommand::Redo => self.undo_or_redo(Worksheet::redo, Notice::NothingToRedo),
            SudokuCommand::Hint | SudokuCommand::Fill if self.racing => {
                self.notice = Some(Notice::NoHelpInRace);
            }
            SudokuCommand::Hint => self.advance_hint(),
            SudokuCommand::Fill => self.fill_marks(),
            SudokuCommand::Visual => self.selection.toggle_rectangle(self.cursor),
            SudokuCommand::Pick => self.selection.pick(self.cursor),
            SudokuCommand::ColorCells => self.color(None),
            SudokuCommand::ColorMarks => self.color(Some(self.digit)),
            SudokuCommand::ColorWith(hue) => {
                self.hue = hue;
                self.color(None);
            }
            SudokuCommand::NextColor(places) => self.hue = self.hue.after(places),
            SudokuCommand::ClearColors => self.clear_colors(),
            SudokuCommand::Pairs => self.pairs = !self.pairs,
            SudokuCommand::SetBookmark => {
                self.sheet.set_bookmark();
                self.notice = Some(Notice::BookmarkSet);
            }
            SudokuCommand::DropBookmark | SudokuCommand::GoBack
                if self.sheet.bookmark().is_none() =>
            {
                self.notice = Some(Notice::NoBookmark);
            }
            SudokuCommand::DropBookmark => self.sheet.drop_bookmark(),
            SudokuCommand::GoBack => self.go_to_bookmark(),
            SudokuCommand::Lift | SudokuCommand::Scores | SudokuCommand::Leave => {}
        }
    }

    fn end_drag(&mut self) -> Reply {
        if !self.selection.dragging {
            return Reply::Ignored;
        }
        self.selection.dragging = false;
        Reply::Used
    }

    fn preselect(&mut self, digit: Digit) {
        self.digit = digit;
        let has_done_nothing = !self.has_placed && self.sheet.history().is_empty();
        if has_done_nothing && self.drill.is_none() {
            self.notice = Some(Notice::OnlyPreselected);
        }
    }

    fn enter_mode(&mut self, mode: InputMode) {
        self.base_mode = mode;
        self.once = None;
    }

    /// Ends the selection, or if there is none, returns to Edit.
    fn cancel(&mut self) {
        if self.selection.cells(self.cursor).is_empty() {
            self.enter_mode(InputMode::Edit);
        } else {
            self.selection = CellSelection::default();
        }
    }

    fn move_to(&mut self, cell: CellId) {
        self.selection.end_if_settled();
        self.cursor = cell;
    }

    /// Adds one to a counter of the statistics, if this run keeps any.
    fn increment(&mut self, counter: fn(&mut SolveStats) -> &mut u32) {
        if let Some(stats) = &mut self.stats {
            let count = counter(stats);
            *count = count.saturating_add(1);
        }
    }

    fn after_digits_changed(&mut self, before: &SudokuGrid, now: Millis) {
        // A hint still to be carried out may no longer hold. One that has just placed the digit stays to say so.
        if self.hint_stage() != Some(HintStage::Done) {
            self.hint = None;
        }
        if let Some(stats) = &mut self.stats {
            stats.note_digits(before, &self.sheet, now);
        }

        let grid = self.sheet.grid();
        let without_conflict = grid.filled() - grid.conflicts();
        let complete_houses = self
            .cursor
            .houses()
            .map(House::cells)
            .into_iter()
            .filter(|&house| (house - without_conflict).is_empty())
            .reduce(|all, house| all | house);
        self.glow = complete_houses.map(|cells| (cells, now.saturating_add(GLOW_MS)));
        self.won_at = self.sheet.is_solved().then_some(now);
    }
}
