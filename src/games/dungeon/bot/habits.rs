//! How a bot plays.

use crate::game::Controls;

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
    /// Held keys to walk, and the pointer to aim.
    Mouse,
}

impl Scheme {
    pub fn controls(self) -> Controls {
        match self {
            Self::Steer => Controls::Steer,
            Self::Step => Controls::Step,
            Self::Held | Self::Mouse => Controls::Held,
        }
    }

    pub fn has_releases(self) -> bool {
        self.controls() == Controls::Held
    }
}

#[derive(Clone, Debug, Default)]
pub struct Habits {
    pub style: Style,
    pub scheme: Scheme,
    /// Milliseconds by which its inputs land later, and the round trip that the rules are told of.
    pub lag: u16,
    pub claimed_lag: u16,
    /// The names of items to start with. Such a run cannot be played again from its inputs.
    pub head_start: Vec<String>,
}
