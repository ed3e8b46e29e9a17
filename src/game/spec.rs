//! A game's one description, which feeds the lobby, the boards, the help screen, `info` and the docs.

use super::{Achievement, Action, DAILY, Pace, Rung, Variant};
use crate::term::Role;
use ratatui::layout::Size;

/// Numbers the rules of a level. A board belongs to one edition.
pub type Edition = u32;

#[derive(Debug)]
pub struct GameSpec {
    /// In commands and in the database: lower case, and never changed.
    pub name: &'static str,
    pub title: &'static str,
    /// Up to 40 characters, for the lobby.
    pub tagline: &'static str,
    pub color: Role,
    pub pace: Pace,
    pub multiplayer: Multiplayer,
    pub ranking: Ranking,
    /// The smallest window that it can be played in, with the line that names the keys.
    pub min_size: Size,
    /// One sentence.
    pub objective: &'static str,
    pub levels: &'static [Level],
    pub default_level: &'static str,
    /// Where somebody who has never played the game starts, if not on the default level.
    pub newcomer_level: Option<&'static str>,
    /// What the daily challenge deals.
    pub daily_level: &'static str,
    /// Raised with that level's edition, and whenever the daily moves to another level.
    pub daily_edition: Edition,
    /// The level `custom`, for games that take the player's own board.
    pub custom: Option<CustomLevel>,
    /// The lobby's entry for [`super::Game::exercises`], for games that have them.
    pub course: Option<CourseSpec>,
    /// The key map. Players can move each action to another key.
    pub actions: &'static [Action],
    /// What help says of the keys, but for those common to all games (`p`, `?`, Ctrl-L, Ctrl-C).
    /// The most needed come first: the waiting screen shows as many as fit.
    pub controls: &'static [KeyHelp],
    /// The few keys named below the board, the most needed first: 48 characters in all.
    pub footer: &'static [KeyHelp],
    /// The key that plays again from the result screen.
    pub play_again_key: char,
    /// The game's own entries on the settings screen and in `set`.
    pub choices: &'static [GameSetting],
    /// A sentence or two each.
    pub rules: &'static [&'static str],
    pub scoring: &'static str,
    pub game_over: &'static str,
    pub generation: &'static str,
    /// The keys of [`super::RunSummary::metrics`], each with its meaning. Boards show the first two.
    pub metrics: &'static [(&'static str, &'static str)],
    pub achievements: &'static [Achievement],
}

impl GameSpec {
    pub fn level(&self, name: &str) -> Option<&'static Level> {
        self.levels
            .iter()
            .find(|level| level.name.eq_ignore_ascii_case(name))
    }

    /// The level that runs of this name are dealt from: like [`GameSpec::level`], and it knows the daily.
    pub fn dealt_from(&self, name: &str) -> Option<&'static Level> {
        self.level(if name == DAILY {
            self.daily_level
        } else {
            name
        })
    }

    pub fn default_level(&self) -> &'static Level {
        self.level(self.default_level).unwrap_or(&self.levels[0])
    }

    /// The newest edition of any level.
    pub fn edition(&self) -> Edition {
        self.levels
            .iter()
            .map(|level| level.edition)
            .fold(self.daily_edition, Edition::max)
    }

    /// The edition that a run of this level is dealt in today. A player's own board goes by the default level.
    pub fn edition_of(&self, level: &str) -> Edition {
        match level {
            DAILY => self.daily_edition,
            _ => self.level(level).unwrap_or(self.default_level()).edition,
        }
    }

    pub fn is_ranked(&self, level: &str) -> bool {
        self.level(level).is_some_and(Level::is_ranked)
    }

    /// Whether the level has boards for teams.
    pub fn has_teams(&self, level: &str) -> bool {
        self.multiplayer == Multiplayer::Coop && self.level(level).is_some_and(Level::suits_a_table)
    }

    pub fn tutorial(&self) -> Option<&'static Level> {
        self.levels.iter().find(|level| !level.is_ranked())
    }

    pub fn ranked_levels(&self) -> impl Iterator<Item = &'static Level> + use<> {
        self.levels.iter().filter(|level| level.is_ranked())
    }
}

#[derive(Debug, PartialEq, Eq)]
pub struct Level {
    pub name: &'static str,
    /// Up to 32 characters.
    pub about: &'static str,
    /// Raised whenever the same seed and inputs would play or score differently on this level.
    pub edition: Edition,
    /// The marks for bronze, silver and gold: points to reach, seconds of rank time to stay within, or on a ladder
    /// rungs to win.
    /// A tutorial has none, and no scoreboard.
    pub medals: Option<[u32; 3]>,
    /// Whom a player can be here, the default first. Empty where there is no choice.
    /// A game with heroes says who played in [`super::RunSummary::heroes`].
    pub heroes: &'static [HeroSpec],
    /// The steps of a ladder, the lowest first: at most [`super::MAX_RUNGS`]. Empty on any other level.
    pub rungs: &'static [Rung],
}

impl Level {
    pub fn is_ranked(&self) -> bool {
        self.medals.is_some()
    }

    pub fn is_ladder(&self) -> bool {
        !self.rungs.is_empty()
    }

    /// A tutorial is for one player, and so is a ladder, on which each stands at a height of their own.
    pub fn suits_a_table(&self) -> bool {
        self.is_ranked() && !self.is_ladder()
    }

    /// The rung of that number, from 1.
    pub fn rung(&self, number: u8) -> Option<&'static Rung> {
        self.rungs.get(usize::from(number).checked_sub(1)?)
    }

    /// The level without twists, on its lowest rung if it has any.
    pub fn first_variant(&self) -> Variant {
        Variant {
            rung: u8::from(self.is_ladder()),
            twists: Vec::new(),
        }
    }

    /// The hero of that name, or else the default one.
    pub fn hero(&self, name: &str) -> Option<&'static HeroSpec> {
        self.heroes
            .iter()
            .find(|hero| hero.name.eq_ignore_ascii_case(name))
            .or(self.heroes.first())
    }
}

/// A hero that a player can pick.
#[derive(Debug, PartialEq, Eq)]
pub struct HeroSpec {
    /// One lower-case word, never changed.
    pub name: &'static str,
    /// Up to 56 characters.
    pub about: &'static str,
}

/// What a game's boards go by.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ranking {
    /// The highest score, then the lowest rank time.
    Score,
    /// The lowest rank time.
    Time,
}

/// How the lobby asks for the text of [`super::DealRequest::custom`].
#[derive(Clone, Copy, Debug)]
pub struct CustomLevel {
    /// Up to 32 characters.
    pub about: &'static str,
    pub prompt: &'static str,
}

/// How the lobby lists a game's exercises.
#[derive(Clone, Copy, Debug)]
pub struct CourseSpec {
    /// It stands among the levels in the lobby: "drills".
    pub name: &'static str,
    /// Up to 32 characters.
    pub about: &'static str,
}

/// A setting that changes what keys do in one game. The world hears of it by [`super::Input::Choice`].
#[derive(Debug)]
pub struct GameSetting {
    /// As in `set NAME VALUE`.
    pub name: &'static str,
    pub about: &'static str,
    /// The first is the default. Input logs store positions: add new values, and new choices, at the end.
    pub values: &'static [&'static str],
}

/// A line of help about some keys.
#[derive(Clone, Copy, Debug)]
pub struct KeyHelp {
    /// `{name}` stands for the key that the player has for the [`Action`] of that name.
    pub keys: &'static str,
    pub effect: &'static str,
    /// It is not named at a table, where it does nothing or something else.
    pub solo: bool,
}

impl KeyHelp {
    pub const fn new(keys: &'static str, does: &'static str) -> Self {
        Self {
            keys,
            effect: does,
            solo: false,
        }
    }

    pub const fn solo(keys: &'static str, does: &'static str) -> Self {
        Self {
            keys,
            effect: does,
            solo: true,
        }
    }
}

/// How several people play the game at one table.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Multiplayer {
    /// Each has a copy of one board.
    Race,
    /// All share one world.
    Coop,
}

impl Multiplayer {
    pub fn max_seats(self) -> usize {
        match self {
            Self::Race => 8,
            Self::Coop => 4,
        }
    }
}
