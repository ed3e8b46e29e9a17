//! One run of a sudoku: its keys, modes and penalties.

use super::about::{FILL_PENALTY, HINT_PENALTIES};
use super::generate::Puzzle;
use super::grid::{Cell, Cells, Digit, House};
use super::hint::{Hint, Stage};
use super::position::Candidates;
use super::sheet::Sheet;
use crate::game::{Millis, Reply};
use crate::term::Key;
use serde::{Deserialize, Serialize};

/// How long a finished house glows.
const GLOW: Millis = 600;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Mode {
    Edit,
    Mark,
    Go,
}

/// Why the last key did nothing, or what it did.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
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
}

/// Its fields are the format of a save: see `world`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Play {
    /// The level, or an own puzzle's grade.
    pub level: String,
    pub custom: bool,
    pub sheet: Sheet,
    pub cursor: Cell,
    pub digit: Digit,
    /// Edit or Mark: what Go and one-change modes come back to.
    lasting: Mode,
    pub once: Option<Mode>,
    going: bool,
    pub has_placed: bool,
    pub hint: Option<Hint>,
    pub notice: Option<Notice>,
    /// Houses just finished, and until when they glow.
    pub glow: Option<(Cells, Millis)>,
    pub hints: u16,
    pub fills: u16,
    pub penalty_ms: u32,
    pub racing: bool,
    pub won_at: Option<Millis>,
}

impl Play {
    pub fn new(puzzle: Puzzle, level: &str) -> Self {
        Self {
            level: level.into(),
            custom: false,
            sheet: Sheet::new(puzzle),
            cursor: Cell::CENTRE,
            digit: Digit::ONE,
            lasting: Mode::Edit,
            once: None,
            going: false,
            has_placed: false,
            hint: None,
            notice: None,
            glow: None,
            hints: 0,
            fills: 0,
            penalty_ms: 0,
            racing: false,
            won_at: None,
        }
    }

    pub fn mode(&self) -> Mode {
        if self.going { Mode::Go } else { self.once.unwrap_or(self.lasting) }
    }

    pub fn press(&mut self, key: Key, now: Millis) -> Reply {
        let command = match Command::of(key, self.going) {
            Ok(command) => command,
            Err(reply) => return reply,
        };
        self.going = false;
        self.notice = None;
        self.hint.take_if(|hint| hint.stage == Stage::Done);
        let before = self.sheet.grid();
        self.obey(command);
        let grid = self.sheet.grid();
        if grid != before {
            self.hint.take_if(|hint| hint.stage != Stage::Done);
            let sound = grid.filled() - grid.conflicts();
            let houses = self.cursor.houses().map(House::cells).into_iter();
            let finished =
                houses.filter(|&house| (house - sound).is_empty()).reduce(|all, house| all | house);
            self.glow = finished.map(|cells| (cells, now.saturating_add(GLOW)));
            self.won_at = self.sheet.is_solved().then_some(now);
        }
        Reply::Used
    }

    fn obey(&mut self, command: Command) {
        match command {
            Command::Move { down, right } => {
                self.cursor = Cell::at(self.cursor.row() + down, self.cursor.column() + right)
            }
            Command::Jump(block) => self.cursor = House::block(block.index()).cell(4),
            Command::Select(digit) => self.digit = digit,
            Command::Enter(Mode::Go) => self.going = true,
            Command::Enter(mode) => (self.lasting, self.once) = (mode, None),
            Command::Once(mode) => self.once = Some(mode),
            Command::Toggle => self.write(true),
            Command::Erase => self.write(false),
            Command::Undo => self.retrace(Sheet::undo, Notice::NothingToUndo),
            Command::Redo => self.retrace(Sheet::redo, Notice::NothingToRedo),
            Command::Hint | Command::Fill if self.racing => self.notice = Some(Notice::NoHelpInRace),
            Command::Hint => self.tell_more(),
            Command::Fill => self.fill(),
        }
    }

    fn write(&mut self, toggle: bool) {
        let (cell, digit, square) = (self.cursor, self.digit, self.sheet.square(self.cursor));
        let changed = match self.mode() {
            _ if self.sheet.is_given(cell) => return self.notice = Some(Notice::Given),
            Mode::Mark if square.digit.is_some() => return self.notice = Some(Notice::Occupied),
            Mode::Mark => self.sheet.set_mark((cell, digit), toggle && !square.marks.has(digit)),
            _ if !toggle => self.sheet.clear(cell),
            _ if square.digit == Some(digit) => self.sheet.remove_digit(cell),
            _ => {
                self.has_placed = true;
                self.sheet.place((cell, digit))
            }
        };
        if changed {
            self.once = None;
            self.hint.take_if(|hint| !hint.outlives_marks());
        }
    }

    fn retrace(&mut self, step: fn(&mut Sheet) -> Option<Cell>, otherwise: Notice) {
        match step(&mut self.sheet) {
            Some(cell) => (self.cursor, self.hint) = (cell, None),
            None => self.notice = Some(otherwise),
        }
    }

    fn tell_more(&mut self) {
        match &mut self.hint {
            Some(hint) if hint.stage == Stage::Where => hint.stage = Stage::Why,
            Some(hint) => {
                hint.stage = Stage::Done;
                self.cursor = hint.apply(&mut self.sheet).unwrap_or(self.cursor);
            }
            None => {
                self.hint = Hint::find(&self.sheet);
                self.hints = self.hints.saturating_add(1);
            }
        }
        self.charge(self.hint.as_ref().map_or(0, |hint| HINT_PENALTIES[hint.stage as usize]));
    }

    fn fill(&mut self) {
        if !self.sheet.fill_marks(Cells::ALL, Candidates::default()) {
            return self.notice = Some(Notice::AlreadyFilled);
        }
        self.hint.take_if(|hint| !hint.outlives_marks());
        self.fills = self.fills.saturating_add(1);
        self.notice = Some(Notice::Filled);
        self.charge(FILL_PENALTY);
    }

    fn charge(&mut self, seconds: u32) {
        self.penalty_ms = self.penalty_ms.saturating_add(seconds * 1000);
    }
}

#[derive(Clone, Copy)]
enum Command {
    /// Moves wrap, so up one is down eight.
    Move {
        down: usize,
        right: usize,
    },
    Jump(Digit),
    Select(Digit),
    Enter(Mode),
    Once(Mode),
    Toggle,
    Erase,
    Undo,
    Redo,
    Hint,
    Fill,
}

impl Command {
    /// Or else the reply to a key that changes nothing here.
    fn of(key: Key, going: bool) -> Result<Self, Reply> {
        let step = |down, right| Self::Move { down, right };
        Ok(match key {
            Key::Char('h') | Key::Left => step(0, 8),
            Key::Char('j') | Key::Down => step(1, 0),
            Key::Char('k') | Key::Up => step(8, 0),
            Key::Char('l') | Key::Right => step(0, 1),
            Key::Char('H') => step(0, 6),
            Key::Char('J') => step(3, 0),
            Key::Char('K') => step(6, 0),
            Key::Char('L') => step(0, 3),
            Key::Char(' ') => Self::Toggle,
            Key::Char('x') => Self::Erase,
            Key::Char('i') | Key::Esc => Self::Enter(Mode::Edit),
            Key::Char('a') => Self::Enter(Mode::Mark),
            Key::Char('g') => Self::Enter(Mode::Go),
            Key::Char('I') => Self::Once(Mode::Edit),
            Key::Char('A') => Self::Once(Mode::Mark),
            Key::Char('u') => Self::Undo,
            Key::Ctrl('r') => Self::Redo,
            Key::Char('t') => Self::Hint,
            Key::Char('F') => Self::Fill,
            Key::Char('s') => return Err(Reply::Scores),
            Key::Char('q') => return Err(Reply::Leave),
            Key::Char(char) => {
                let digit = Digit::from_char(char).ok_or(Reply::Ignored)?;
                if going { Self::Jump(digit) } else { Self::Select(digit) }
            }
            _ => return Err(Reply::Ignored),
        })
    }
}
