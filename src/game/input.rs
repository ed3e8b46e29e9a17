//! What a world is sent, and what it answers.

use crate::term::KeyEvent;
use serde::{Deserialize, Serialize};

/// Input logs store the variant's index: add new ones at the end.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Input {
    /// The default key of the action that was asked for, whatever the player has bound. Puzzles get presses only.
    Key(KeyEvent),
    /// The seat's scheme from now on. Sent to real-time games at each start and resume.
    Controls(Controls),
    /// The player's hands are off the keys: the run pauses, or their window lost the focus.
    Halt,
    /// In co-op, the seat's player dropped. The others play on, and must be able to finish alone.
    Away,
    /// The seat's player is back.
    Back,
    /// The mouse or a finger, at what [`super::World::locate`] made of its place.
    Pointer(Pointer),
    /// The seat's round trip in milliseconds, as its terminal's answers show it. It is only to be shown.
    /// Sent to real-time games, when it has changed by 10 or more.
    Lag(u16),
    /// The seat's value of one of [`super::GameSpec::choices`], both by position. Sent at each start and resume.
    Choice { choice: u8, value: u8 },
    /// Ctrl-W, while the world wants text. It is not sent as a key, since stored logs have that key doing nothing.
    EraseWord,
    /// Ctrl-U, likewise.
    EraseLine,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Pointer {
    pub button: Button,
    pub action: PointerAction,
    pub spot: GamePoint,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Button {
    Left,
    Right,
}

/// What a button does. Movement is reported only while a button is down.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum PointerAction {
    Press,
    Drag,
    /// Where the pointer is on nothing, this comes with the last spot that it was on.
    Release,
}

/// A place in a game's own coordinates, which do not depend on the window.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct GamePoint {
    pub x: i32,
    pub y: i32,
}

/// How keys move a hero in real time.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Controls {
    /// Keys go down and come up: the terminal reports releases, or the core works them out from repeats.
    Held,
    #[default]
    /// A press sets a direction, and the hero walks on until another key changes it.
    Steer,
    /// A press takes one step.
    Step,
}

/// What a world made of an input.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reply {
    /// Nothing at all changed, so the input is not logged.
    Ignored,
    Used,
    /// The game has no such key. The core says so, with a word about Vim or the layout where one helps.
    Unknown,
    /// The player asks for the pause screen. Like those below, it changes nothing in the world.
    Pause,
    /// The player asks for the level's scoreboard.
    Scores,
    /// The player asks for the lobby.
    Leave,
}
