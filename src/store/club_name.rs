//! Clubs' names, and the labels that an owner gives to members.

use anyhow::ensure;
use serde::Serialize;
use std::fmt;
use std::str::FromStr;
use unicode_width::UnicodeWidthChar;

/// One word that needs no quotes in a shell. Other clubs may have the same.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct ClubName(pub(super) String);

impl ClubName {
    pub const MAX_LENGTH: usize = 20;

    pub fn as_str(&self) -> &str {
        &self.0
    }

    /// Compares without regard to case, and takes spaces for dashes.
    pub fn is(&self, text: &str) -> bool {
        self.0.to_lowercase() == join_words(text, "-").to_lowercase()
    }
}

fn join_words(text: &str, separator: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(separator)
}

/// False for control characters, and for those that take no room, such as the marks that reverse a line.
fn is_visible(char: char) -> bool {
    char.width().is_some_and(|width| width > 0)
}

impl FromStr for ClubName {
    type Err = anyhow::Error;

    /// Spaces become dashes.
    fn from_str(text: &str) -> anyhow::Result<Self> {
        let name = join_words(text, "-");
        let is_allowed = |char: char| char.is_alphanumeric() || "_-.".contains(char);
        ensure!(
            name.starts_with(|char: char| char.is_alphanumeric() && is_visible(char))
                && name.chars().count() <= Self::MAX_LENGTH
                && name.chars().all(is_allowed),
            "a club's name is up to {} letters, digits and _ - . and starts with a letter or digit",
            Self::MAX_LENGTH
        );
        Ok(Self(name))
    }
}

impl fmt::Display for ClubName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.0)
    }
}

/// What a club calls one of its members, such as their real name. It is one line, and safe to show.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Label(pub(super) String);

impl Label {
    pub const MAX_LENGTH: usize = 32;

    /// Blank text is no label.
    pub fn read(text: &str) -> anyhow::Result<Option<Self>> {
        let label = join_words(text, " ");
        // Many scripts write vowels and accents as marks that take no room of their own.
        let is_mark = |char: char| char.is_alphabetic() || ('\u{300}'..='\u{dff}').contains(&char);
        let is_allowed = |char: char| is_visible(char) || (is_mark(char) && char != '\u{61c}');
        ensure!(
            label.chars().count() <= Self::MAX_LENGTH && label.chars().all(is_allowed),
            "a label is up to {} characters, without control characters",
            Self::MAX_LENGTH
        );
        Ok((!label.is_empty()).then_some(Self(label)))
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }
}

impl fmt::Display for Label {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_is_one_word_that_a_shell_leaves_alone() {
        let name: ClubName = " Année  9 ".parse().unwrap();
        assert_eq!(name.as_str(), "Année-9");
        assert!(name.is("ANNÉE 9"));
        for bad in [
            "",
            "-x",
            "=1",
            "a;b",
            "a\x1b[2J",
            "a\u{202e}b",
            &"x".repeat(21),
        ] {
            assert!(bad.parse::<ClubName>().is_err(), "{bad:?}");
        }
    }

    #[test]
    fn a_label_is_one_visible_line() {
        for good in ["O'Neil, Zoe\u{308}", "李明", "कृष्ण", "=1+1"] {
            assert_eq!(Label::read(good).unwrap().unwrap().as_str(), good);
        }
        assert_eq!(Label::read(" \n").unwrap(), None);
        for bad in ["a\x1b[2J", "a\u{202e}b", "\u{9b}", &"x".repeat(33)] {
            assert!(Label::read(bad).is_err(), "{bad:?}");
        }
    }
}
