//! The names of games and levels in a command, and the error for a command that is written wrong.

use crate::game::{About, Game, Level};
use anyhow::Context;
use std::fmt;

/// An error in how a command was written, as opposed to a refusal.
#[derive(Debug)]
pub struct Usage(pub String);

impl fmt::Display for Usage {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl std::error::Error for Usage {}

pub fn usage(error: impl fmt::Display) -> anyhow::Error {
    Usage(error.to_string()).into()
}

pub fn game_named(games: &[&'static dyn Game], name: &str) -> anyhow::Result<&'static dyn Game> {
    crate::game::named(games, name).map_err(usage)
}

/// The default level where none is named.
pub fn level_named(about: &About, name: Option<&str>) -> anyhow::Result<&'static Level> {
    let Some(name) = name else { return Ok(about.usual_level()) };
    let names: Vec<_> = about.levels.iter().map(|level| level.name).collect();
    about
        .level(name)
        .with_context(|| format!("{} has no level {name:?}; it has {}", about.name, names.join(", ")))
        .map_err(usage)
}

pub fn hero_named(level: &Level, name: &str) -> anyhow::Result<&'static str> {
    let names: Vec<_> = level.heroes.iter().map(|hero| hero.name).collect();
    let choice = if names.is_empty() { "no choice of heroes".into() } else { names.join(", ") };
    let found = names.iter().find(|known| known.eq_ignore_ascii_case(name)).copied();
    found.ok_or_else(|| usage(format_args!("there is no hero {name:?}; {} has {choice}", level.name)))
}
