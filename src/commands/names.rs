//! The names of games and levels in a command, and the error for a command that is written wrong.

use crate::game::{Game, GameSpec, Level};
use std::collections::BTreeSet;
use std::fmt;

/// An error in how a command was written, as opposed to a refusal. It has its own exit status.
#[derive(Debug)]
pub struct UsageError(pub String);

impl fmt::Display for UsageError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl std::error::Error for UsageError {}

pub fn usage(error: impl fmt::Display) -> anyhow::Error {
    UsageError(error.to_string()).into()
}

pub fn game_named(games: &[&'static dyn Game], name: &str) -> anyhow::Result<&'static dyn Game> {
    crate::game::find_game(games, name).map_err(usage)
}

/// The default level where none is named.
pub fn level_named(spec: &GameSpec, name: Option<&str>) -> anyhow::Result<&'static Level> {
    let Some(name) = name else {
        return Ok(spec.default_level());
    };
    if let Some(level) = spec.level(name) {
        return Ok(level);
    }
    let names: Vec<_> = spec.levels.iter().map(|level| level.name).collect();
    let names = names.join(", ");
    Err(usage(format_args!(
        "{} has no level {name:?}; it has {names}",
        spec.name
    )))
}

/// A hero of any of `levels`.
pub fn hero_named<'a>(
    levels: impl IntoIterator<Item = &'a Level>,
    name: &str,
) -> anyhow::Result<&'static str> {
    let names: BTreeSet<_> = levels
        .into_iter()
        .flat_map(|level| level.heroes)
        .map(|hero| hero.name)
        .collect();
    match names.get(name.to_ascii_lowercase().as_str()) {
        Some(found) => Ok(found),
        None if names.is_empty() => {
            Err(usage("there is no choice of heroes here; leave out --hero"))
        }
        None => Err(usage(format_args!(
            "there is no hero {name:?}; there are {}",
            Vec::from_iter(names).join(", ")
        ))),
    }
}

/// The ladder that `--rung` is for: the level that was named, or else the game's own.
pub fn ladder_with_rung(
    spec: &GameSpec,
    level_name: Option<&str>,
    rung: u8,
) -> anyhow::Result<&'static Level> {
    let level = match spec.levels.iter().find(|level| level.is_ladder()) {
        Some(ladder) if level_name.is_none() => ladder,
        _ => level_named(spec, level_name)?,
    };
    let name = level.name;
    if !level.is_ladder() {
        return Err(usage(format_args!("{name} has no rungs; leave out --rung")));
    }
    if level.rung(rung).is_none() {
        let top = level.rungs.len();
        return Err(usage(format_args!(
            "{name} has no rung {rung}; it has 1 to {top}"
        )));
    }
    Ok(level)
}
