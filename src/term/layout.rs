//! Keyboard layouts: what each has where a US keyboard has a given key.

use super::Key;
use serde::{Deserialize, Serialize};

const QWERTY: &str = "qwertyuiop[]asdfghjkl;'zxcvbnm,./";
const AZERTY: &str = "azertyuiop^$qsdfghjklmùwxcvbn,;:!";
const DVORAK: &str = "',.pyfgcrl/=aoeuidhtns-;qjkxbmwvz";
const COLEMAK: &str = "qwfpgjluy;[]arstdhneio'zxcvbkm,./";
/// The standard Russian layout. Ukrainian and Belarusian agree with it on nearly every letter.
const CYRILLIC: &str = "йцукенгшщзхъфывапролджэячсмитьбю";
/// Unshifted, from the key of 1 to that of 0.
const AZERTY_TOP_ROW: &str = "&é\"'(-è_çà";

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Layout {
    #[default]
    Qwerty,
    Azerty,
    Dvorak,
    Colemak,
}

fn moved(char: char, from: &str, to: &str) -> Option<char> {
    from.chars()
        .zip(to.chars())
        .find(|&(known, _)| known == char)
        .map(|(_, other)| other)
}

impl Layout {
    /// What this layout has where a US keyboard has `key`.
    pub fn at_place_of(self, key: Key) -> Key {
        let Key::Char(char) = key else { return key };
        let keys = match self {
            Self::Qwerty => QWERTY,
            Self::Azerty => AZERTY,
            Self::Dvorak => DVORAK,
            Self::Colemak => COLEMAK,
        };
        moved(char, QWERTY, keys).map_or(key, Key::Char)
    }

    /// `typed` as a command: a Cyrillic letter is the Latin one on its key, and AZERTY's top row is digits.
    pub fn as_command(self, typed: Key) -> Key {
        let Key::Char(char) = typed else { return typed };
        let digit = moved(char, AZERTY_TOP_ROW, "1234567890").filter(|_| self == Self::Azerty);
        let latin = || {
            let lower = match char.to_lowercase().next()? {
                'і' => 'ы',
                lower => lower,
            };
            let latin = moved(lower, CYRILLIC, QWERTY)?;
            Some(if char.is_uppercase() {
                latin.to_ascii_uppercase()
            } else {
                latin
            })
        };
        digit.or_else(latin).map_or(typed, Key::Char)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn each(text: &str, change: impl Fn(Key) -> Key) -> String {
        text.chars()
            .map(|char| change(Key::Char(char)).to_string())
            .collect()
    }

    #[test]
    fn wasd_keeps_its_place() {
        let layouts = [
            Layout::Qwerty,
            Layout::Azerty,
            Layout::Dvorak,
            Layout::Colemak,
        ];
        let places = layouts.map(|layout| each("wasd", |key| layout.at_place_of(key)));
        assert_eq!(places, ["wasd", "zqsd", ",aoe", "wars"]);
    }

    #[test]
    fn other_keyboards_give_the_usual_commands() {
        assert_eq!(each("оодПé", |key| Layout::Qwerty.as_command(key)), "jjlGé");
        assert_eq!(each("&é\"à", |key| Layout::Azerty.as_command(key)), "1230");
    }
}
