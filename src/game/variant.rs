//! What sets a deal apart from others of its level: a ladder's rung, and a daily's twists.

use serde::{Deserialize, Serialize};

/// A level has at most this many rungs.
pub const MAX_RUNGS: u8 = 15;

/// With the level and the seed, it decides a deal. The default is the plain level.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Variant {
    /// From 1 on a level with [`super::Level::rungs`], and 0 on any other.
    pub rung: u8,
    /// Each is a [`Twist::id`].
    pub twists: Vec<String>,
}

impl Variant {
    /// `None` off a ladder.
    pub fn rung_number(&self) -> Option<u8> {
        (self.rung > 0).then_some(self.rung)
    }
}

/// One step of a level that is climbed. A win opens the next.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rung {
    /// Up to 20 characters.
    pub name: &'static str,
    /// What it adds to the rungs below, in up to 56 characters.
    pub about: &'static str,
}

/// A change to the rules of one daily.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Twist {
    /// Stored with runs, and never changed.
    pub id: &'static str,
    /// Up to 20 characters.
    pub name: &'static str,
    /// Up to 56 characters.
    pub about: &'static str,
}
