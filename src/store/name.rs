//! Players' names.

use rand::seq::IndexedRandom;
use serde::Serialize;
use std::fmt;
use std::str::FromStr;

const GUEST_PREFIX: &str = "guest";
const RESERVED: [&str; 9] = [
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

#[rustfmt::skip]
const ADJECTIVES: [&str; 40] = [
    "amber", "ashen", "bold", "brave", "brisk", "calm", "clever", "cosmic", "dusky", "eager", "fabled", "fleet", "frosty",
    "gentle", "golden", "hardy", "jolly", "keen", "lucky", "lunar", "merry", "misty", "neon", "nimble", "noble", "plucky",
    "proud", "quick", "quiet", "rapid", "rusty", "silver", "sly", "solar", "spry", "stormy", "swift", "vivid", "wily", "witty",
];
#[rustfmt::skip]
const ANIMALS: [&str; 40] = [
    "bison", "cobra", "crane", "crow", "dingo", "eagle", "egret", "elk", "finch", "fox", "gecko", "hare", "hawk", "heron",
    "ibex", "koala", "lemur", "lynx", "mole", "moose", "moth", "newt", "orca", "otter", "owl", "panda", "puma", "quail",
    "raven", "robin", "seal", "shrew", "stoat", "swan", "tapir", "tiger", "viper", "wolf", "wren", "yak",
];

/// 2 to 16 of `A-Z a-z 0-9 _ -`, and so safe to show anywhere.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Name(String);

impl Name {
    pub const LONGEST: usize = 16;

    pub(super) fn stored(text: &str) -> Self {
        Self(text.into())
    }

    /// The first tries go without a number, which looks better.
    pub(super) fn generated(attempt: u32) -> Self {
        let word = |words: &[&'static str]| *words.choose(&mut rand::rng()).unwrap_or(&"");
        let mut name = format!("{}-{}", word(&ADJECTIVES), word(&ANIMALS));
        if attempt >= 2 {
            name += &rand::random_range(2..10_u32.pow(attempt.min(4))).to_string();
        }
        Self(name)
    }

    /// No player can take a name of this form.
    pub fn for_guest(number: u64) -> Self {
        Self(format!("{GUEST_PREFIX}-{}", number % 1_000_000))
    }

    /// A member of a team who has no profile.
    pub fn nobody() -> Self {
        Self(GUEST_PREFIX.into())
    }

    /// A team's.
    pub fn join<'a>(names: impl IntoIterator<Item = &'a Self>) -> String {
        names
            .into_iter()
            .map(Self::as_str)
            .collect::<Vec<_>>()
            .join("+")
    }

    /// Whether it is one of the arcade's own words or of `words`, but for case, punctuation, spaces and digits around it.
    pub fn is_reserved<'a>(&self, words: impl IntoIterator<Item = &'a str>) -> bool {
        let bare = |text: &str| {
            text.trim_matches(|char: char| !char.is_ascii_alphabetic())
                .replace(|char: char| !char.is_ascii_alphanumeric(), "")
        };
        RESERVED.into_iter().chain(words).any(|word| {
            self.is(word)
                || !bare(word).is_empty() && bare(word).eq_ignore_ascii_case(&bare(&self.0))
        })
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }

    pub fn is(&self, text: &str) -> bool {
        self.0.eq_ignore_ascii_case(text)
    }
}

impl FromStr for Name {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let allowed = |byte: u8| byte.is_ascii_alphanumeric() || b"_-".contains(&byte);
        if !(2..=Self::LONGEST).contains(&text.len()) || !text.bytes().all(allowed) {
            return Err("a name is 2 to 16 of A-Z a-z 0-9 _ -");
        }
        if text.starts_with('-') {
            return Err("a name cannot start with -, which commands would take for an option");
        }
        let bare = text
            .trim_end_matches(|char: char| char.is_ascii_digit())
            .trim_end_matches('-');
        if bare.eq_ignore_ascii_case(GUEST_PREFIX) {
            return Err("that name is kept for guests");
        }
        Ok(Self(text.into()))
    }
}

impl fmt::Display for Name {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_longest_generated_name_is_allowed() {
        let longest =
            |words: &[&'static str]| words.iter().copied().max_by_key(|word| word.len()).unwrap();
        assert!(
            format!("{}-{}9999", longest(&ADJECTIVES), longest(&ANIMALS))
                .parse::<Name>()
                .is_ok()
        );
    }

    #[test]
    fn bad_names_are_refused() {
        for bad in [
            "",
            "a",
            "seventeen-letters",
            "two words",
            "é-é",
            "a\x1b[2J",
            "Guest",
            "--help",
            "guest-12",
        ] {
            assert!(bad.parse::<Name>().is_err(), "{bad:?}");
        }
        assert!("guesthouse".parse::<Name>().is_ok());
        let reserved = ["Admin", "_root-2", "Head_Teacher", "modest"]
            .map(|name| Name::stored(name).is_reserved(["head teacher"]));
        assert_eq!(reserved, [true, true, true, false]);
    }
}
