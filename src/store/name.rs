//! Players' names.

use rand::seq::IndexedRandom;
use serde::Serialize;
use std::fmt;
use std::str::FromStr;

const GUEST_PREFIX: &str = "guest";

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
    const MIN_LENGTH: usize = 2;
    pub const MAX_LENGTH: usize = 16;

    pub(super) fn stored(text: &str) -> Self {
        Self(text.into())
    }

    /// A random name such as `brisk-otter`. After two attempts have found theirs taken, a number is
    /// added, which grows to four digits.
    pub(super) fn generated(attempt: u32) -> Self {
        let word = |words: &[&'static str]| *words.choose(&mut rand::rng()).unwrap_or(&"");
        let mut name = format!("{}-{}", word(&ADJECTIVES), word(&ANIMALS));
        if attempt >= 2 {
            let digits = attempt.min(4);
            let number = rand::random_range(2..10_u32.pow(digits));
            name += &number.to_string();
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

    /// A team's name, such as `ada+bob`.
    pub fn join<'a>(names: impl IntoIterator<Item = &'a Self>) -> String {
        names
            .into_iter()
            .map(Self::as_str)
            .collect::<Vec<_>>()
            .join("+")
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }

    /// Compares without regard to case.
    pub fn is(&self, text: &str) -> bool {
        self.0.eq_ignore_ascii_case(text)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NameError {
    Malformed,
    LeadingDash,
    LikeAGuest,
}

impl fmt::Display for NameError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Malformed => "a name is 2 to 16 of A-Z a-z 0-9 _ -",
            Self::LeadingDash => {
                "a name cannot start with -, which commands would take for an option"
            }
            Self::LikeAGuest => "that name is kept for guests",
        })
    }
}

impl std::error::Error for NameError {}

impl FromStr for Name {
    type Err = NameError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let allowed = |byte: u8| byte.is_ascii_alphanumeric() || b"_-".contains(&byte);
        if !(Self::MIN_LENGTH..=Self::MAX_LENGTH).contains(&text.len())
            || !text.bytes().all(allowed)
        {
            return Err(NameError::Malformed);
        }
        if text.starts_with('-') {
            return Err(NameError::LeadingDash);
        }
        let without_number = text
            .trim_end_matches(|char: char| char.is_ascii_digit())
            .trim_end_matches('-');
        if without_number.eq_ignore_ascii_case(GUEST_PREFIX) {
            return Err(NameError::LikeAGuest);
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
    }
}
