//! How a bot plays.

use crate::game::{Controls, Millis, World};
use crate::term::KeyEvent;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum FightingStyle {
    /// The far weapon, and the close one for what comes close.
    #[default]
    Both,
    /// Only the far weapon.
    Far,
    /// Only the close weapon.
    Close,
    /// It stands and fires, and moves in a fight only to end a stalemate.
    StandStill,
    /// Like `Both`, but it overlooks and misjudges nothing: it shows what can be avoided.
    Alert,
}

impl FightingStyle {
    /// The automatic attack would use both weapons.
    pub fn needs_manual_attack(self) -> bool {
        matches!(self, Self::Far | Self::Close)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum InputMethod {
    /// Taps, and four ways to aim.
    #[default]
    Steer,
    /// The same, but each tap goes only a short way, and so the bot taps at every decision.
    Step,
    /// Held keys, and eight ways to aim.
    Held,
    /// Held keys to walk and taps to aim, for a terminal that reports no releases. It taps the stop key to stand still.
    Repeats,
    /// Held keys to walk, and the pointer to aim.
    Mouse,
}

impl InputMethod {
    pub fn controls(self) -> Controls {
        match self {
            Self::Steer => Controls::Steer,
            Self::Step => Controls::Step,
            Self::Held | Self::Repeats | Self::Mouse => Controls::Held,
        }
    }

    /// Whether the terminal reports that a key was let go.
    pub fn has_releases(self) -> bool {
        matches!(self, Self::Held | Self::Mouse)
    }
}

/// Stands for all that lies between a keyboard and the game, such as auto-repeat.
pub trait SimulatedTerminal {
    /// Takes the keys that go down or up now, and gives what the game is told. It is called at every step.
    fn translate(&mut self, keys: &[KeyEvent], now: Millis, world: &dyn World) -> Vec<KeyEvent>;
}

#[derive(Clone, Debug, Default)]
pub struct BotConfig {
    pub style: FightingStyle,
    pub input_method: InputMethod,
    /// Makes a terminal for each seat. Without one, keys reach the game as they are.
    pub new_terminal: Option<fn() -> Box<dyn SimulatedTerminal>>,
    /// Milliseconds by which its inputs arrive later.
    pub lag: u16,

    /// By name. A run that has any cannot be played again from its inputs.
    pub starting_items: Vec<String>,
}
