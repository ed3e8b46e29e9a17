//! A game's one description, which feeds the lobby, the help screen, `info` and the docs.

use super::Millis;
use crate::term::Role;

#[derive(Debug)]
pub struct About {
    /// In commands and in the database: lower case, and never changed.
    pub name: &'static str,
    pub title: &'static str,
    /// Up to 40 characters, for the lobby.
    pub tagline: &'static str,
    pub color: Role,
    /// Raised whenever the same seed and inputs would play or score differently.
    pub edition: u32,
    pub pace: Pace,
    pub together: Together,
    /// One sentence.
    pub objective: &'static str,
    pub levels: &'static [Level],
    pub default_level: &'static str,
    /// What the daily challenge deals.
    pub daily_level: &'static str,
    /// The level `custom`, for games that take the player's own board.
    pub custom: Option<Custom>,
    /// Every key but those common to all games (`p`, `?`, Ctrl-L, Ctrl-C), the most needed first:
    /// the waiting screen shows as many as fit.
    pub controls: &'static [Binding],
    /// The few keys named below the board: 48 characters in all.
    pub footer: &'static [Binding],
    /// The key that plays again from the result screen.
    pub again: char,
    /// A sentence or two each.
    pub rules: &'static [&'static str],
    pub scoring: &'static str,
    pub game_over: &'static str,
    pub generation: &'static str,
    /// The keys of [`super::Tally::metrics`], each with its meaning. Boards show the first two.
    pub metrics: &'static [(&'static str, &'static str)],
}

impl About {
    pub fn level(&self, name: &str) -> Option<&'static Level> {
        self.levels.iter().find(|level| level.name.eq_ignore_ascii_case(name))
    }

    pub fn usual_level(&self) -> &'static Level {
        self.level(self.default_level).unwrap_or(&self.levels[0])
    }

    pub fn is_ranked(&self, level: &str) -> bool {
        self.level(level).is_some_and(|level| level.ranked)
    }

    pub fn tutorial(&self) -> Option<&'static Level> {
        self.levels.iter().find(|level| !level.ranked)
    }

    pub fn ranked_levels(&self) -> impl Iterator<Item = &'static Level> + use<> {
        self.levels.iter().filter(|level| level.ranked)
    }

    pub fn is_real_time(&self) -> bool {
        matches!(self.pace, Pace::RealTime { .. })
    }
}

#[derive(Debug, PartialEq, Eq)]
pub struct Level {
    pub name: &'static str,
    /// Up to 32 characters.
    pub about: &'static str,
    /// A tutorial has no scoreboard.
    pub ranked: bool,
    /// A decent result, shown on an empty board: "950 points", "06:00".
    pub target: &'static str,
}

/// How the lobby asks for the text of [`super::Order::custom`].
#[derive(Clone, Copy, Debug)]
pub struct Custom {
    /// Up to 32 characters.
    pub about: &'static str,
    pub prompt: &'static str,
}

#[derive(Clone, Copy, Debug)]
pub struct Binding {
    pub keys: &'static str,
    pub does: &'static str,
    /// It is not named at a table, where it does nothing or something else.
    pub solo: bool,
}

impl Binding {
    pub const fn new(keys: &'static str, does: &'static str) -> Self {
        Self { keys, does, solo: false }
    }

    pub const fn solo(keys: &'static str, does: &'static str) -> Self {
        Self { keys, does, solo: true }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pace {
    /// Only keys move the game. It is saved every few seconds, and only wins rank.
    Puzzle,
    /// Time moves the game. It is saved at its checkpoints, and lost runs rank too.
    RealTime {
        /// The time between two frames of a replay.
        film_step: Millis,
    },
}

/// How several people play the game at one table.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Together {
    /// Each has a copy of one board.
    Race,
    /// All share one world.
    Coop,
}

impl Together {
    pub fn most_seats(self) -> usize {
        match self {
            Self::Race => 8,
            Self::Coop => 4,
        }
    }
}
