//! One run of a sudoku: what each command does, and what it costs.

use super::command::{Command, Mode};
use super::diary::Diary;
use super::drill::{Drill, Verdict};
use super::generate::Puzzle;
use super::grid::{Cell, Cells, Digit, Grid, House};
use super::hint::{Hint, HintStage};
use super::history::Change;
use super::position::Candidates;
use super::selection::Selection;
use super::sheet::Sheet;
use super::solver::{self, Grade, Technique};
use super::square::{Hue, Layer};
use crate::game::{Millis, Reply};
use serde::{Deserialize, Serialize};

/// In seconds, by stage of a hint.
pub const HINT_PENALTIES: [u32; 3] = [10, 20, 30];
/// In seconds.
pub const FILL_PENALTY: u32 = 60;
/// How long a finished house glows.
const GLOW: Millis = 600;

/// Why the last key did nothing, or what it did. Saves store the names.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Notice {
    Given,
    Occupied,
    NothingToUndo,
    NothingToRedo,
    NoHelpInRace,
    Filled,
    AlreadyFilled,
    FirstOfSeveral,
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

#[derive(Clone, Debug, PartialEq)]
pub struct Play {
    /// The level, or an own puzzle's grade.
    pub level: String,
    pub custom: bool,
    /// The hardest that the puzzle needs; `None` if it is beyond the solver.
    pub technique: Option<&'static Technique>,
    pub drill: Option<Drill>,
    pub sheet: Sheet,
    pub cursor: Cell,
    pub selection: Selection,
    pub digit: Digit,
    pub hue: Hue,
    /// What the modes of one change and of one key come back to.
    pub lasting: Mode,
    pub once: Option<Mode>,
    pub awaiting: Option<Mode>,
    /// A digit key writes at once.
    pub direct: bool,
    /// The cells with two marks are picked out.
    pub pairs: bool,
    pub has_placed: bool,
    pub hint: Option<Hint>,
    pub notice: Option<Notice>,
    /// Houses just finished, and until when they glow.
    pub glow: Option<(Cells, Millis)>,
    pub hints: u16,
    pub fills: u16,
    pub penalty_ms: u32,
    /// `None` in a run that was begun by a release that kept none.
    pub diary: Option<Diary>,
    pub racing: bool,
    pub won_at: Option<Millis>,
}

impl Play {
    pub fn new(puzzle: Puzzle, level: &str) -> Self {
        Self {
            technique: solver::hardest(&puzzle.givens, Grade::Master),
            ..Self::on(Sheet::new(puzzle), level)
        }
    }

    pub fn of_drill(drill: Drill) -> Self {
        let sheet = drill.sheet();
        let technique = drill.technique;
        Self {
            technique: Some(technique),
            drill: Some(drill),
            lasting: if technique.places() {
                Mode::Edit
            } else {
                Mode::Mark
            },
            notice: Some(Notice::Lesson),
            diary: None,
            ..Self::on(sheet, Drill::LEVEL)
        }
    }

    /// A sheet that is not graded.
    pub fn on(sheet: Sheet, level: &str) -> Self {
        Self {
            level: level.into(),
            custom: false,
            technique: None,
            drill: None,
            sheet,
            cursor: Cell::CENTRE,
            selection: Selection::default(),
            digit: Digit::ONE,
            hue: Hue::A,
            lasting: Mode::Edit,
            once: None,
            awaiting: None,
            direct: false,
            pairs: false,
            has_placed: false,
            hint: None,
            notice: None,
            glow: None,
            hints: 0,
            fills: 0,
            penalty_ms: 0,
            diary: Some(Diary::default()),
            racing: false,
            won_at: None,
        }
    }

    pub fn mode(&self) -> Mode {
        self.awaiting.or(self.once).unwrap_or(self.lasting)
    }

    pub fn obey(&mut self, command: Command, now: Millis) -> Reply {
        match command {
            Command::Scores => return Reply::Scores,
            Command::Leave => return Reply::Leave,
            Command::Lift if std::mem::take(&mut self.selection.dragging) => return Reply::Used,
            Command::Lift => return Reply::Ignored,
            Command::Drag(cell) if !self.selection.dragging || cell == self.cursor => {
                return Reply::Ignored;
            }
            _ => {}
        }
        let awaiting = self.awaiting.take();
        self.notice = None;
        self.hint.take_if(|hint| hint.stage == HintStage::Done);
        let grid = self.sheet.grid();
        let marks = self.drill.is_some().then(|| self.sheet.marks());
        match (command, awaiting) {
            (Command::Type(block), Some(Mode::Go)) => {
                self.move_to(House::block(block.index()).cell(4))
            }
            (Command::Type(digit), Some(Mode::Find)) => self.digit = digit,
            _ => self.carry_out(command),
        }
        match marks {
            Some(marks) if grid != self.sheet.grid() || marks != self.sheet.marks() => {
                self.judge(command, now)
            }
            None if grid != self.sheet.grid() => self.note_digits(&grid, now),
            _ => {}
        }
        Reply::Used
    }

    fn carry_out(&mut self, command: Command) {
        let layer = self.mode().layer();
        match command {
            Command::Move(down, right) => self.move_to(Cell::at(
                self.cursor.row() + down,
                self.cursor.column() + right,
            )),
            Command::Type(digit) if !self.direct => {
                self.digit = digit;
                let is_new =
                    !self.has_placed && self.drill.is_none() && self.sheet.history().is_empty();
                self.notice = is_new.then_some(Notice::OnlyPreselected);
            }
            Command::Type(digit) | Command::Write(digit) => self.write_at_once(digit, layer),
            Command::WriteMark(digit) => self.write_at_once(digit, layer.or(Some(Layer::Centre))),
            Command::Tap(cell) => {
                self.cursor = cell;
                self.selection = Selection {
                    dragging: true,
                    ..Selection::default()
                };
            }
            Command::TapMark(cell) => {
                self.cursor = cell;
                self.selection = Selection::default();
                self.toggle(layer.or(Some(Layer::Centre)));
            }
            Command::Drag(cell) => self
                .selection
                .drag(std::mem::replace(&mut self.cursor, cell), cell),
            Command::Enter(mode) => {
                self.lasting = mode;
                self.once = None;
            }
            Command::Once(mode) => self.once = Some(mode),
            Command::Await(mode) => self.awaiting = Some(mode),
            Command::Cancel if self.selection.cells(self.cursor).is_empty() => {
                self.carry_out(Command::Enter(Mode::Edit))
            }
            Command::Cancel => self.selection = Selection::default(),
            Command::Toggle => self.toggle(layer),
            Command::Erase => self.erase(layer),
            Command::Clear => self.erase(None),
            Command::Undo => self.retrace(Sheet::undo, Notice::NothingToUndo),
            Command::Redo => self.retrace(Sheet::redo, Notice::NothingToRedo),
            Command::Hint | Command::Fill if self.racing => {
                self.notice = Some(Notice::NoHelpInRace)
            }
            Command::Hint => self.tell_more(),
            Command::Fill => self.fill(),
            Command::Visual => self.selection.toggle_rectangle(self.cursor),
            Command::Pick => self.selection.pick(self.cursor),
            Command::ColorCells => self.color(None),
            Command::ColorMarks => self.color(Some(self.digit)),
            Command::ColorWith(hue) => {
                self.hue = hue;
                self.color(None);
            }
            Command::NextColor(places) => self.hue = self.hue.after(places),
            Command::ClearColors => {
                let selected = self.selection.cells(self.cursor);
                self.sheet.clear_hues(if selected.is_empty() {
                    Cells::ALL
                } else {
                    selected
                });
                self.selection.settle(self.cursor);
            }
            Command::Pairs => self.pairs = !self.pairs,
            Command::SetBookmark => {
                self.sheet.set_bookmark();
                self.notice = Some(Notice::BookmarkSet);
            }
            Command::DropBookmark | Command::GoBack if self.sheet.bookmark().is_none() => {
                self.notice = Some(Notice::NoBookmark)
            }
            Command::DropBookmark => self.sheet.drop_bookmark(),
            Command::GoBack => {
                if self.sheet.go_back() {
                    self.hint = None;
                    self.count(|diary| &mut diary.returns);
                }
                self.notice = Some(Notice::BackAtBookmark);
            }
            Command::Lift | Command::Scores | Command::Leave => {}
        }
    }

    fn move_to(&mut self, cell: Cell) {
        self.selection.end_if_settled();
        self.cursor = cell;
    }

    fn count(&mut self, counter: fn(&mut Diary) -> &mut u32) {
        if let Some(count) = self.diary.as_mut().map(counter) {
            *count = count.saturating_add(1);
        }
    }

    /// The selected cells that can be written in, or else a notice of why there are none.
    fn writable(&mut self, must_be_empty: bool) -> Option<Cells> {
        let free = self.selection.targets(self.cursor) - self.sheet.givens().filled();
        let cells = if must_be_empty {
            free - self.sheet.grid().filled()
        } else {
            free
        };
        self.selection.settle(self.cursor);
        self.notice = cells.is_empty().then_some(if free.is_empty() {
            Notice::Given
        } else {
            Notice::Occupied
        });
        (!cells.is_empty()).then_some(cells)
    }

    /// Where the digit cannot be written it is still preselected, which is no fault.
    fn write_at_once(&mut self, digit: Digit, layer: Option<Layer>) {
        self.digit = digit;
        self.toggle(layer);
        self.notice = None;
    }

    /// Several cells take a mark even in Edit, since they seldom all hold one digit.
    fn toggle(&mut self, layer: Option<Layer>) {
        let several = self.selection.targets(self.cursor).len() > 1;
        let layer = layer.or(several.then_some(Layer::Centre));
        let digit = self.digit;
        let Some(cells) = self.writable(layer.is_some()) else {
            return;
        };
        if let (Some(drill), Some(Layer::Centre)) = (&self.drill, layer) {
            // A drill's marks are there to be removed, and only its own can be put back.
            let cells: Cells = cells
                .iter()
                .filter(|&cell| drill.problem().candidates.has((cell, digit)))
                .collect();
            self.notice = cells.is_empty().then_some(Notice::NoMarkToRemove);
            let is_anywhere = cells
                .iter()
                .any(|cell| self.sheet.square(cell).marks.has(digit));
            return self.mark(cells, Layer::Centre, !is_anywhere);
        }
        if let Some(layer) = layer {
            let is_everywhere = cells
                .iter()
                .all(|cell| self.sheet.square(cell).layer(layer).has(digit));
            return self.mark(cells, layer, !is_everywhere);
        }
        let cell = cells.only().unwrap_or(self.cursor);
        if self.sheet.square(cell).digit == Some(digit) {
            self.sheet.remove_digit(cell);
        } else {
            self.has_placed = true;
            self.sheet.place((cell, digit));
        }
        self.cursor = cell;
        self.wrote();
    }

    fn erase(&mut self, layer: Option<Layer>) {
        let Some(cells) = self.writable(layer.is_some()) else {
            return;
        };
        match layer {
            Some(layer) => self.mark(cells, layer, false),
            None if self
                .drill
                .as_ref()
                .is_some_and(|drill| !drill.technique.places()) =>
            {
                self.notice = Some(Notice::RemoveMarks)
            }
            None if self.sheet.clear(cells) => self.wrote(),
            None => {}
        }
    }

    fn mark(&mut self, cells: Cells, layer: Layer, marked: bool) {
        if self.sheet.set_mark(cells, layer, self.digit, marked) {
            self.count(|diary| &mut diary.marks);
            self.wrote();
        }
    }

    fn wrote(&mut self) {
        self.once = None;
        self.hint.take_if(|hint| !hint.outlives_marks());
    }

    fn color(&mut self, mark: Option<Digit>) {
        let Some(cells) = self.writable(mark.is_some()) else {
            return;
        };
        if self.sheet.toggle_hue(cells, mark, self.hue) {
            self.count(|diary| &mut diary.colors);
            self.hint.take_if(|hint| !hint.outlives_marks());
        } else {
            self.notice = Some(Notice::NoMarkToColor);
        }
    }

    fn retrace(&mut self, step: fn(&mut Sheet) -> Option<&Change>, otherwise: Notice) {
        let Some(change) = step(&mut self.sheet) else {
            return self.notice = Some(otherwise);
        };
        self.cursor = change
            .flips()
            .first()
            .map_or(self.cursor, |&(cell, _)| cell);
        self.hint = None;
        self.selection = Selection::default();
    }

    fn tell_more(&mut self) {
        match &mut self.hint {
            Some(hint) if hint.stage == HintStage::Where => hint.stage = HintStage::Why,
            Some(hint) => {
                hint.stage = HintStage::Done;
                self.cursor = hint.apply(&mut self.sheet).unwrap_or(self.cursor);
                self.selection = Selection::default();
            }
            None => {
                self.hint = match &mut self.drill {
                    Some(drill) => drill.give_away(&self.sheet),
                    None => Hint::find(&self.sheet),
                };
                self.hints = self.hints.saturating_add(1);
            }
        }
        if let Some(diary) = &mut self.diary {
            diary.helping = true;
        }
        self.charge(
            self.hint
                .as_ref()
                .map_or(0, |hint| HINT_PENALTIES[hint.stage as usize]),
        );
    }

    fn fill(&mut self) {
        if self.drill.is_some() || !self.sheet.fill_marks(Cells::ALL, Candidates::default()) {
            return self.notice = Some(Notice::AlreadyFilled);
        }
        self.hint.take_if(|hint| !hint.outlives_marks());
        self.fills = self.fills.saturating_add(1);
        self.notice = Some(Notice::Filled);
        self.charge(FILL_PENALTY);
    }

    fn charge(&mut self, seconds: u32) {
        if self.drill.is_none() {
            self.penalty_ms = self.penalty_ms.saturating_add(seconds * 1000);
        }
    }

    fn note_digits(&mut self, before: &Grid, now: Millis) {
        self.hint.take_if(|hint| hint.stage != HintStage::Done);
        if let Some(diary) = &mut self.diary {
            diary.note_digits(before, &self.sheet, now);
        }
        let grid = self.sheet.grid();
        let sound = grid.filled() - grid.conflicts();
        let houses = self.cursor.houses().map(House::cells).into_iter();
        let finished = houses
            .filter(|&house| (house - sound).is_empty())
            .reduce(|all, house| all | house);
        self.glow = finished.map(|cells| (cells, now.saturating_add(GLOW)));
        self.won_at = self.sheet.is_solved().then_some(now);
    }

    /// Puts the change that `command` made to a drill's sheet to the test.
    fn judge(&mut self, command: Command, now: Millis) {
        let Some(drill) = &mut self.drill else { return };
        // Whatever these come back to has been judged before.
        if matches!(command, Command::Undo | Command::Redo | Command::GoBack) {
            return;
        }
        self.notice = match drill.judge(&self.sheet) {
            Verdict::Pending => None,
            Verdict::Partly(words) => Some(Notice::Right(words)),
            Verdict::Misplaced => {
                self.sheet.retract();
                Some(Notice::RemoveMarks)
            }
            Verdict::Missed(words) => {
                self.sheet.retract();
                self.hint = drill.give_away(&self.sheet).map(|hint| Hint {
                    stage: HintStage::Why,
                    ..hint
                });
                Some(Notice::Missed(words))
            }
            Verdict::Made(words) => {
                self.hint = None;
                self.selection = Selection::default();
                match drill.next() {
                    Some(sheet) => self.sheet = sheet,
                    None => self.won_at = Some(now),
                }
                Some(Notice::Right(words))
            }
        };
    }
}
