//! What keys and taps ask for.

use super::grid::{Cell, Digit};
use super::square::{Hue, Layer};
use crate::game::{Action, Button, Pointer, Spot, Stroke};
use crate::term::Key;
use serde::{Deserialize, Serialize};

/// Saves store the name, and replays the variant's index: add new ones at the end.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Mode {
    Edit,
    Mark,
    /// The next digit names a block.
    Go,
    Corner,
    /// The next digit is preselected, and not written.
    Find,
}

impl Mode {
    pub fn name(self) -> &'static str {
        ["Edit", "Mark", "Go", "Corner", "Find"][self as usize]
    }

    /// The marks that it writes.
    pub fn layer(self) -> Option<Layer> {
        match self {
            Self::Mark => Some(Layer::Centre),
            Self::Corner => Some(Layer::Corner),
            Self::Edit | Self::Go | Self::Find => None,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Command {
    /// Rows down and columns right. Moves wrap, so up one is down eight.
    Move(usize, usize),
    /// A digit key, whose meaning depends on the mode and on the setting `entry`.
    Type(Digit),
    /// A digit of the pad: written at once, or marked.
    Write(Digit),
    WriteMark(Digit),
    Tap(Cell),
    TapMark(Cell),
    Drag(Cell),
    Lift,
    Enter(Mode),
    Once(Mode),
    /// A mode that lasts for one key.
    Await(Mode),
    Cancel,
    Toggle,
    Erase,
    Clear,
    Undo,
    Redo,
    Hint,
    Fill,
    Visual,
    Pick,
    ColorCells,
    ColorMarks,
    /// Chooses the colour, and gives it to the cells.
    ColorWith(Hue),
    NextColor(usize),
    ClearColors,
    Pairs,
    SetBookmark,
    DropBookmark,
    GoBack,
    Scores,
    Leave,
}

pub const VIEW_KEY: char = 'z';

/// Declares the key map and, in the same order, what each action asks of the rules.
macro_rules! actions {
    ($($action:expr => $command:expr,)*) => {
        pub static ACTIONS: &[Action] = &[$($action,)* Action::letter("view", VIEW_KEY)];
        static COMMANDS: &[Command] = &[$($command,)*];
    };
}

actions! {
    Action::letter("left", 'h').also(&[Key::Left]) => Command::Move(0, 8),
    Action::letter("down", 'j').also(&[Key::Down]) => Command::Move(1, 0),
    Action::letter("up", 'k').also(&[Key::Up]) => Command::Move(8, 0),
    Action::letter("right", 'l').also(&[Key::Right]) => Command::Move(0, 1),
    Action::letter("far-left", 'H') => Command::Move(0, 6),
    Action::letter("far-down", 'J') => Command::Move(3, 0),
    Action::letter("far-up", 'K') => Command::Move(6, 0),
    Action::letter("far-right", 'L') => Command::Move(0, 3),
    Action::letter("go", 'g') => Command::Await(Mode::Go),
    Action::letter("find", 'f') => Command::Await(Mode::Find),
    Action::letter("write", ' ') => Command::Toggle,
    Action::letter("erase", 'x') => Command::Erase,
    Action::new("clear", Key::Backspace).also(&[Key::Delete]) => Command::Clear,
    Action::letter("edit", 'i') => Command::Enter(Mode::Edit),
    Action::letter("mark", 'a') => Command::Enter(Mode::Mark),
    Action::letter("corner", 'c') => Command::Enter(Mode::Corner),
    Action::letter("edit-once", 'I') => Command::Once(Mode::Edit),
    Action::letter("mark-once", 'A') => Command::Once(Mode::Mark),
    Action::letter("corner-once", 'C') => Command::Once(Mode::Corner),
    Action::new("cancel", Key::Esc) => Command::Cancel,
    Action::letter("undo", 'u') => Command::Undo,
    Action::new("redo", Key::Ctrl('r')) => Command::Redo,
    Action::letter("hint", 't') => Command::Hint,
    Action::letter("fill", 'F') => Command::Fill,
    Action::letter("visual", 'v') => Command::Visual,
    Action::letter("pick", 'V') => Command::Pick,
    Action::letter("color", 'o') => Command::ColorCells,
    Action::letter("color-mark", 'O') => Command::ColorMarks,
    Action::new("next-color", Key::Tab) => Command::NextColor(1),
    Action::new("previous-color", Key::BackTab) => Command::NextColor(3),
    Action::letter("clear-colors", 'X') => Command::ClearColors,
    Action::letter("pairs", 'b') => Command::Pairs,
    Action::letter("bookmark", 'm') => Command::SetBookmark,
    Action::letter("drop-bookmark", 'M') => Command::DropBookmark,
    Action::letter("back", '\'').also(&[Key::Char('`')]) => Command::GoBack,
    Action::letter("scores", 's') => Command::Scores,
    Action::letter("leave", 'q') => Command::Leave,
}

/// The pad's buttons after its digits. Input logs store positions: add new ones at the end.
pub const TOOLS: [Command; 9] = [
    Command::Enter(Mode::Edit),
    Command::Enter(Mode::Mark),
    Command::Enter(Mode::Corner),
    Command::Clear,
    Command::Undo,
    Command::ColorWith(Hue::A),
    Command::ColorWith(Hue::B),
    Command::ColorWith(Hue::C),
    Command::ColorWith(Hue::D),
];

/// Something to tap. As a [`Spot`], the digits are a tenth row below the grid and the tools an eleventh.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Target {
    Cell(Cell),
    Digit(Digit),
    /// Its position in [`TOOLS`].
    Tool(usize),
}

impl Target {
    pub fn spot(self) -> Spot {
        let (x, y) = match self {
            Self::Cell(cell) => (cell.column(), cell.row()),
            Self::Digit(digit) => (digit.index(), 9),
            Self::Tool(index) => (index, 10),
        };
        Spot {
            x: x as i32,
            y: y as i32,
        }
    }

    fn at(Spot { x, y }: Spot) -> Option<Self> {
        match (usize::try_from(x).ok()?, y) {
            (x @ ..9, 0..9) => Some(Self::Cell(Cell::at(y as usize, x))),
            (x, 9) => Digit::all().nth(x).map(Self::Digit),
            (x, 10) => Some(Self::Tool(x)),
            _ => None,
        }
    }
}

impl Command {
    pub fn of_key(key: Key) -> Option<Self> {
        if let Key::Char(char) = key
            && let Some(digit) = Digit::from_char(char)
        {
            return Some(Self::Type(digit));
        }
        let mut known = ACTIONS.iter().zip(COMMANDS);
        known
            .find(|(action, _)| action.key == key || action.also.contains(&key))
            .map(|(_, &command)| command)
    }

    pub fn of_pointer(
        Pointer {
            button,
            stroke,
            spot,
        }: Pointer,
    ) -> Option<Self> {
        match (button, stroke, Target::at(spot)?) {
            (Button::Left, Stroke::Press, Target::Cell(cell)) => Some(Self::Tap(cell)),
            (Button::Left, Stroke::Press, Target::Digit(digit)) => Some(Self::Write(digit)),
            (Button::Left, Stroke::Press, Target::Tool(index)) => TOOLS.get(index).copied(),
            (Button::Left, Stroke::Drag, Target::Cell(cell)) => Some(Self::Drag(cell)),
            (Button::Left, Stroke::Release, _) => Some(Self::Lift),
            (Button::Right, Stroke::Press, Target::Cell(cell)) => Some(Self::TapMark(cell)),
            (Button::Right, Stroke::Press, Target::Digit(digit)) => Some(Self::WriteMark(digit)),
            _ => None,
        }
    }
}
