//! Keyboard layouts: what each has where a US keyboard has a given key.

use super::Key;
use serde::{Deserialize, Serialize};

// Each string lists the same physical keys in the same order: the three rows of letters.
const QWERTY: &str = "qwertyuiop[]asdfghjkl;'zxcvbnm,./";
const AZERTY: &str = "azertyuiop^$qsdfghjklmùwxcvbn,;:!";
const DVORAK: &str = "',.pyfgcrl/=aoeuidhtns-;qjkxbmwvz";
const COLEMAK: &str = "qwfpgjluy;[]arstdhneio'zxcvbkm,./";
/// The standard Russian layout. Ukrainian and Belarusian agree with it on nearly every letter.
const CYRILLIC: &str = "йцукенгшщзхъфывапролджэячсмитьбю";
/// What the Russian layout types on the other keys, or with Shift where a US keyboard has no capital.
const CYRILLIC_SIGNS: &str = "ХЪЖЭБЮёЁ№";
const QWERTY_SIGNS: &str = "{}:\"<>`~#";
/// Unshifted, from the key of 1 to that of 0.
const AZERTY_TOP_ROW: &str = "&é\"'(-è_çà";

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum KeyboardLayout {
    #[default]
    Qwerty,
    Azerty,
    Dvorak,
    Colemak,
}

/// The character of layout `to` that is on the key where layout `from` has `char`.
fn translate(char: char, from: &str, to: &str) -> Option<char> {
    let position = from.chars().position(|known| known == char)?;
    to.chars().nth(position)
}

/// The Latin character that shares a key with a Cyrillic letter, in the same case.
fn latin_for_cyrillic(char: char) -> Option<char> {
    if let Some(sign) = translate(char, CYRILLIC_SIGNS, QWERTY_SIGNS) {
        return Some(sign);
    }
    let lower = match char.to_lowercase().next()? {
        // Ukrainian and Belarusian have this letter where Russian has the other.
        'і' => 'ы',
        lower => lower,
    };
    let latin = translate(lower, CYRILLIC, QWERTY)?;
    if char.is_uppercase() {
        Some(latin.to_ascii_uppercase())
    } else {
        Some(latin)
    }
}

impl KeyboardLayout {
    /// What this layout has where a US keyboard has `key`.
    pub fn at_place_of(self, key: Key) -> Key {
        let Key::Char(char) = key else { return key };
        let keys = match self {
            Self::Qwerty => QWERTY,
            Self::Azerty => AZERTY,
            Self::Dvorak => DVORAK,
            Self::Colemak => COLEMAK,
        };
        translate(char, QWERTY, keys).map_or(key, Key::Char)
    }

    pub fn is_cyrillic(typed: Key) -> bool {
        Self::as_latin(typed) != typed
    }

    /// What `typed` stands for where only Latin text makes sense: a Cyrillic letter is the Latin one on its key.
    pub fn as_latin(typed: Key) -> Key {
        let Key::Char(char) = typed else { return typed };
        latin_for_cyrillic(char).map_or(typed, Key::Char)
    }

    /// The command key that `typed` stands for, so that nobody has to switch layouts to play. A
    /// Cyrillic letter is the Latin one on its key, and AZERTY's top row is digits without Shift.
    pub fn as_command(self, typed: Key) -> Key {
        let Key::Char(char) = typed else { return typed };
        if self == Self::Azerty
            && let Some(digit) = translate(char, AZERTY_TOP_ROW, "1234567890")
        {
            return Key::Char(digit);
        }
        Self::as_latin(typed)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn map_keys(text: &str, change: impl Fn(Key) -> Key) -> String {
        text.chars()
            .map(|char| change(Key::Char(char)).to_string())
            .collect()
    }

    #[test]
    fn wasd_keeps_its_place() {
        let layouts = [
            KeyboardLayout::Qwerty,
            KeyboardLayout::Azerty,
            KeyboardLayout::Dvorak,
            KeyboardLayout::Colemak,
        ];
        let places = layouts.map(|layout| map_keys("wasd", |key| layout.at_place_of(key)));
        assert_eq!(places, ["wasd", "zqsd", ",aoe", "wars"]);
    }

    #[test]
    fn other_keyboards_give_the_usual_commands() {
        assert_eq!(
            map_keys("оодПéХЪ№", |key| KeyboardLayout::Qwerty
                .as_command(key)),
            "jjlGé{}#"
        );
        assert_eq!(
            map_keys("&é\"à", |key| KeyboardLayout::Azerty.as_command(key)),
            "1230"
        );
    }
}
