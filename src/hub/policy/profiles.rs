//! The rules for names, and for merging two profiles.

use crate::calendar::Moment;
use crate::config::Config;
use crate::store::{Db, Name, PlayerId};
use anyhow::ensure;

const MAX_KEYS: usize = 32;
const RESERVED_NAMES: [&str; 9] = [
    "admin",
    "administrator",
    "root",
    "mod",
    "moderator",
    "staff",
    "sysop",
    "system",
    "arcade",
];

/// Whether the name looks like one that only an admin may take or give.
pub fn is_reserved_name(name: &Name, config: &Config) -> bool {
    let configured = config.reserved_names.iter().map(|word| word.0.as_str());
    resembles_reserved(name, configured)
}

fn resembles_reserved<'a>(name: &Name, configured: impl IntoIterator<Item = &'a str>) -> bool {
    let name_stem = stem(name.as_str());
    RESERVED_NAMES.into_iter().chain(configured).any(|word| {
        let has_same_stem = !name_stem.is_empty() && stem(word) == name_stem;
        name.is(word) || has_same_stem
    })
}

/// In lower case, without punctuation, spaces, or digits at either end: `_Root-2` gives `root`.
fn stem(text: &str) -> String {
    text.trim_matches(|char: char| !char.is_ascii_alphabetic())
        .replace(|char: char| !char.is_ascii_alphanumeric(), "")
        .to_ascii_lowercase()
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ChosenBy {
    Player,
    /// The name is then fixed: only staff can change it again.
    Staff,
}

pub fn rename(db: &Db, player: PlayerId, name: &Name, by: ChosenBy) -> anyhow::Result<()> {
    let is_fixed = db.fixed_name(player)?.is_some();
    ensure!(
        by == ChosenBy::Staff || !is_fixed,
        "the arcade's staff chose your name, and only they can change it"
    );
    let holder = db.player_named(name.as_str())?;
    ensure!(
        holder.is_none_or(|holder| holder == player),
        "the name {name} is taken"
    );

    db.set_name(player, name)?;
    db.set_name_fixed(player, by == ChosenBy::Staff)
}

/// Moves the keys, results and saves of `from` into `into`, and deletes `from`.
///
/// `into` keeps its settings and its name, unless staff have fixed the name of `from` alone: a
/// merge must not be a way round that. Each key keeps its grant.
pub(super) fn merge(db: &Db, from: PlayerId, into: PlayerId, now: Moment) -> anyhow::Result<()> {
    db.move_keys(from, into, now)?;
    ensure!(
        db.keys(into)?.len() <= MAX_KEYS,
        "a profile holds at most {MAX_KEYS} keys; remove one first"
    );

    super::clubs::check_clubs_fit_one_profile(db, from, into)?;

    let fixed_name = db.fixed_name(from)?;
    db.merge_rows(from, into)?;
    if let Some(name) = fixed_name
        && db.fixed_name(into)?.is_none()
    {
        rename(db, into, &name, ChosenBy::Staff)?;
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_reserved_name_is_known_through_case_and_punctuation() {
        let is_reserved = |name: &str| resembles_reserved(&name.parse().unwrap(), ["head teacher"]);
        for name in ["Admin", "_root-2", "Head_Teacher"] {
            assert!(is_reserved(name), "{name}");
        }
        assert!(!is_reserved("modest"));
    }
}
