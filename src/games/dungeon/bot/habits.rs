//! How a bot plays.

use crate::game::{Controls, Millis};
use crate::term::KeyEvent;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Style {
    /// The far weapon, and the close one for what comes close.
    #[default]
    Both,
    Far,
    Close,
    /// It stands and fires, and moves in a fight only to end a stalemate.
    StandStill,
    /// Like `Both`, but it overlooks and misjudges nothing: it shows what can be avoided.
    Alert,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Scheme {
    /// Taps, and four ways to aim.
    #[default]
    Steer,
    /// The same, but each tap goes only a short way, and so the bot taps at every glance.
    Step,
    /// Held keys, and eight ways to aim.
    Held,
    /// Held keys to walk and taps to aim, for a terminal without releases. In a fight it taps the stop key only
    /// to stand still, and when it sees the hero stray.
    Repeats,
    /// The same, but it has learnt to tap the stop key before each turn.
    RepeatsAndStops,
    /// Held keys to walk, and the pointer to aim.
    Mouse,
}

impl Scheme {
    pub fn controls(self) -> Controls {
        match self {
            Self::Steer => Controls::Steer,
            Self::Step => Controls::Step,
            Self::Held | Self::Repeats | Self::RepeatsAndStops | Self::Mouse => Controls::Held,
        }
    }

    pub fn has_releases(self) -> bool {
        matches!(self, Self::Held | Self::Mouse)
    }
}

/// All that lies between the bot's fingers and the game.
pub trait Terminal {
    /// Takes the keys that go down or up now, and gives what the game is told. It is called at every step.
    fn pass(&mut self, keys: &[KeyEvent], now: Millis, fighting: bool) -> Vec<KeyEvent>;
}

#[derive(Clone, Debug, Default)]
pub struct Habits {
    pub style: Style,
    pub scheme: Scheme,
    /// Without one, keys reach the game as they are.
    pub terminal: Option<fn() -> Box<dyn Terminal>>,
    /// Milliseconds by which its inputs land later, and the round trip that the rules are told of.
    pub lag: u16,
    pub claimed_lag: u16,
    /// The names of items to start with. Such a run cannot be played again from its inputs.
    pub head_start: Vec<String>,
}
