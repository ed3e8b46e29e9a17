//! What keys and taps ask for.

use super::grid::{CellId, Digit};
use super::square::{MarkLayer, PlayerHue};
use crate::game::{Action, Button, GamePoint, Pointer, PointerAction};
use crate::term::Key;
use serde::{Deserialize, Serialize};

/// What a digit is used for. Saves store the name, and replays the variant's index: add new ones at the end.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum InputMode {
    /// Writes digits.
    Edit,
    /// Writes centre marks.
    Mark,
    /// The next digit names a block.
    Go,
    /// Writes corner marks.
    Corner,
    /// The next digit is preselected, and not written.
    Find,
}

impl InputMode {
    pub fn name(self) -> &'static str {
        ["Edit", "Mark", "Go", "Corner", "Find"][self as usize]
    }

    /// The marks that it writes.
    pub fn layer(self) -> Option<MarkLayer> {
        match self {
            Self::Mark => Some(MarkLayer::Centre),
            Self::Corner => Some(MarkLayer::Corner),
            Self::Edit | Self::Go | Self::Find => None,
        }
    }
}

/// One thing that the player asks for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SudokuCommand {
    /// Rows down and columns right. Moves wrap, so up one is down eight.
    Move(usize, usize),
    /// A digit key, whose meaning depends on the mode and on the setting `entry`.
    Type(Digit),
    /// A digit of the on-screen pad, which is written at once in the current mode.
    Write(Digit),
    /// A right click on a digit of the pad, which marks it.
    WriteMark(Digit),
    Tap(CellId),
    /// A right click on a cell, which marks the preselected digit there.
    TapMark(CellId),
    Drag(CellId),
    /// The mouse button was released.
    Lift,
    Enter(InputMode),
    /// A mode that lasts until the sheet next changes.
    Once(InputMode),
    /// A mode that lasts for one key.
    Await(InputMode),
    Cancel,
    /// Writes the preselected digit or its mark, or removes it if it is there.
    Toggle,
    /// Removes the preselected digit's mark, or in Edit clears the cell.
    Erase,
    /// Clears the cell in any mode.
    Clear,
    Undo,
    Redo,
    Hint,
    /// Marks every candidate.
    Fill,
    /// Starts or cancels a rectangular selection.
    Visual,
    /// Adds one cell to the selection, or drops it.
    Pick,
    ColorCells,
    ColorMarks,
    /// Chooses the colour, and gives it to the cells.
    ColorWith(PlayerHue),
    /// Moves this many colours on, wrapping round.
    NextColor(usize),
    ClearColors,
    /// Switches the highlighting of cells that have two marks.
    Pairs,
    SetBookmark,
    DropBookmark,
    /// Returns to the bookmark.
    GoBack,
    Scores,
    Leave,
}

/// Switches between the roomy and the compact view. It changes only what is drawn, so it has no command.
pub const VIEW_KEY: char = 'z';

/// Declares the key map and, in the same order, what each action asks of the rules.
macro_rules! actions {
    ($($action:expr => $command:expr,)*) => {
        pub static ACTIONS: &[Action] = &[$($action,)* Action::letter("view", VIEW_KEY)];
        static COMMANDS: &[SudokuCommand] = &[$($command,)*];
    };
}

actions! {
    Action::letter("left", 'h').also(&[Key::Left]) => SudokuCommand::Move(0, 8),
    Action::letter("down", 'j').also(&[Key::Down]) => SudokuCommand::Move(1, 0),
    Action::letter("up", 'k').also(&[Key::Up]) => SudokuCommand::Move(8, 0),
    Action::letter("right", 'l').also(&[Key::Right]) => SudokuCommand::Move(0, 1),
    Action::letter("far-left", 'H') => SudokuCommand::Move(0, 6),
    Action::letter("far-down", 'J') => SudokuCommand::Move(3, 0),
    Action::letter("far-up", 'K') => SudokuCommand::Move(6, 0),
    Action::letter("far-right", 'L') => SudokuCommand::Move(0, 3),
    Action::letter("go", 'g') => SudokuCommand::Await(InputMode::Go),
    Action::letter("find", 'f') => SudokuCommand::Await(InputMode::Find),
    Action::letter("write", ' ') => SudokuCommand::Toggle,
    Action::letter("erase", 'x') => SudokuCommand::Erase,
    Action::new("clear", Key::Backspace).also(&[Key::Delete]) => SudokuCommand::Clear,
    Action::letter("edit", 'i') => SudokuCommand::Enter(InputMode::Edit),
    Action::letter("mark", 'a') => SudokuCommand::Enter(InputMode::Mark),
    Action::letter("corner", 'c') => SudokuCommand::Enter(InputMode::Corner),
    Action::letter("edit-once", 'I') => SudokuCommand::Once(InputMode::Edit),
    Action::letter("mark-once", 'A') => SudokuCommand::Once(InputMode::Mark),
    Action::letter("corner-once", 'C') => SudokuCommand::Once(InputMode::Corner),
    Action::new("cancel", Key::Esc) => SudokuCommand::Cancel,
    Action::letter("undo", 'u') => SudokuCommand::Undo,
    Action::new("redo", Key::Ctrl('r')) => SudokuCommand::Redo,
    Action::letter("hint", 't') => SudokuCommand::Hint,
    Action::letter("fill", 'F') => SudokuCommand::Fill,
    Action::letter("visual", 'v') => SudokuCommand::Visual,
    Action::letter("pick", 'V') => SudokuCommand::Pick,
    Action::letter("color", 'o') => SudokuCommand::ColorCells,
    Action::letter("color-mark", 'O') => SudokuCommand::ColorMarks,
    Action::new("next-color", Key::Tab) => SudokuCommand::NextColor(1),
    Action::new("previous-color", Key::BackTab) => SudokuCommand::NextColor(3),
    Action::letter("clear-colors", 'X') => SudokuCommand::ClearColors,
    Action::letter("pairs", 'b') => SudokuCommand::Pairs,
    Action::letter("bookmark", 'm') => SudokuCommand::SetBookmark,
    Action::letter("drop-bookmark", 'M') => SudokuCommand::DropBookmark,
    Action::letter("back", '\'').also(&[Key::Char('`')]) => SudokuCommand::GoBack,
    Action::letter("scores", 's') => SudokuCommand::Scores,
    Action::letter("leave", 'q') => SudokuCommand::Leave,
}

/// The pad's buttons after its digits. Input logs store positions: add new ones at the end.
pub const TOOLS: [SudokuCommand; 9] = [
    SudokuCommand::Enter(InputMode::Edit),
    SudokuCommand::Enter(InputMode::Mark),
    SudokuCommand::Enter(InputMode::Corner),
    SudokuCommand::Clear,
    SudokuCommand::Undo,
    SudokuCommand::ColorWith(PlayerHue::A),
    SudokuCommand::ColorWith(PlayerHue::B),
    SudokuCommand::ColorWith(PlayerHue::C),
    SudokuCommand::ColorWith(PlayerHue::D),
];

// An input log stores a tap as a `GamePoint`, in which the pad counts as two more rows below the grid.
const DIGITS_ROW: i32 = 9;
const TOOLS_ROW: i32 = 10;

/// Something to tap.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TapTarget {
    Cell(CellId),
    Digit(Digit),
    /// Its position in [`TOOLS`].
    Tool(usize),
}

impl TapTarget {
    pub fn spot(self) -> GamePoint {
        let (x, y) = match self {
            Self::Cell(cell) => (cell.column(), cell.row() as i32),
            Self::Digit(digit) => (digit.index(), DIGITS_ROW),
            Self::Tool(index) => (index, TOOLS_ROW),
        };
        GamePoint { x: x as i32, y }
    }

    fn at(spot: GamePoint) -> Option<Self> {
        let x = usize::try_from(spot.x).ok()?;
        match spot.y {
            0..9 if x < 9 => Some(Self::Cell(CellId::at(spot.y as usize, x))),
            DIGITS_ROW => Digit::all().nth(x).map(Self::Digit),
            TOOLS_ROW => Some(Self::Tool(x)),
            _ => None,
        }
    }
}

impl SudokuCommand {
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

    pub fn of_pointer(pointer: Pointer) -> Option<Self> {
        let target = TapTarget::at(pointer.spot)?;
        match (pointer.button, pointer.action, target) {
            (Button::Left, PointerAction::Press, TapTarget::Cell(cell)) => Some(Self::Tap(cell)),
            (Button::Left, PointerAction::Press, TapTarget::Digit(digit)) => {
                Some(Self::Write(digit))
            }
            (Button::Left, PointerAction::Press, TapTarget::Tool(index)) => {
                TOOLS.get(index).copied()
            }
            (Button::Left, PointerAction::Drag, TapTarget::Cell(cell)) => Some(Self::Drag(cell)),
            (Button::Left, PointerAction::Release, _) => Some(Self::Lift),
            (Button::Right, PointerAction::Press, TapTarget::Cell(cell)) => {
                Some(Self::TapMark(cell))
            }
            (Button::Right, PointerAction::Press, TapTarget::Digit(digit)) => {
                Some(Self::WriteMark(digit))
            }
            _ => None,
        }
    }
}
