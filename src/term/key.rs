//! Keys, as the games and screens see them.

use serde::{Deserialize, Serialize};
use std::fmt;
use std::str::FromStr;

/// Input logs store the variant's index: add new ones at the end.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Key {
    /// A printable character, Shift applied.
    Char(char),
    /// Ctrl with a lower-case letter.
    Ctrl(char),
    Up,
    Down,
    Left,
    Right,
    Enter,
    Tab,
    BackTab,
    Backspace,
    Esc,
    Home,
    End,
    PageUp,
    PageDown,
    Delete,
}

const NAMED: [(Key, &str); 15] = [
    (Key::Char(' '), "Space"),
    (Key::Up, "Up"),
    (Key::Down, "Down"),
    (Key::Left, "Left"),
    (Key::Right, "Right"),
    (Key::Enter, "Enter"),
    (Key::Tab, "Tab"),
    (Key::BackTab, "S-Tab"),
    (Key::Backspace, "BS"),
    (Key::Esc, "Esc"),
    (Key::Home, "Home"),
    (Key::End, "End"),
    (Key::PageUp, "PageUp"),
    (Key::PageDown, "PageDown"),
    (Key::Delete, "Del"),
];

/// Other names that are accepted, but never written.
const ALIASES: [(Key, &str); 4] = [
    (Key::Enter, "CR"),
    (Key::Char('<'), "lt"),
    (Key::Backspace, "Backspace"),
    (Key::Delete, "Delete"),
];

/// Vim's notation: `j`, `<Space>`, `<C-r>`.
impl fmt::Display for Key {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some((_, name)) = NAMED.iter().find(|(key, _)| key == self) {
            return write!(f, "<{name}>");
        }
        match self {
            Key::Ctrl(letter) => write!(f, "<C-{letter}>"),
            Key::Char(char) => write!(f, "{char}"),
            other => write!(f, "<{other:?}>"),
        }
    }
}

impl Key {
    /// As footers and help name it: `j`, `Space`, `Ctrl-R`, `←`.
    pub fn label(self) -> String {
        match self {
            Self::Up => "↑".into(),
            Self::Down => "↓".into(),
            Self::Left => "←".into(),
            Self::Right => "→".into(),
            Self::Backspace => "Backspace".into(),
            Self::Ctrl(letter) => format!("Ctrl-{}", letter.to_ascii_uppercase()),
            Self::Char(char) if char != ' ' => char.into(),
            named => named.to_string().trim_matches(['<', '>']).into(),
        }
    }
}

/// One character, or a key's name with or without Vim's brackets: `j`, `Space`, `<C-r>`, `Ctrl-R`.
impl FromStr for Key {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        if let Ok(char) = text.parse::<char>()
            && !char.is_control()
        {
            return Ok(Self::Char(char));
        }
        let name = without_brackets(text).to_lowercase();
        if let Some(letter) = ctrl_letter(&name) {
            return Ok(Self::Ctrl(letter));
        }
        for (key, known_name) in NAMED.iter().chain(&ALIASES) {
            if known_name.eq_ignore_ascii_case(&name) {
                return Ok(*key);
            }
        }
        Err(format!(
            "{text:?} is not a key; write one such as j, Space, Up or Ctrl-R"
        ))
    }
}

fn without_brackets(text: &str) -> &str {
    text.strip_prefix('<')
        .and_then(|rest| rest.strip_suffix('>'))
        .unwrap_or(text)
}

/// The letter of a lower-case name such as `c-r` or `ctrl-r`.
fn ctrl_letter(name: &str) -> Option<char> {
    let rest = name.strip_prefix("c-").or(name.strip_prefix("ctrl-"))?;
    let letter: char = rest.parse().ok()?;
    // Terminals send these four as the same bytes as Backspace, Tab and Enter.
    let is_ambiguous = matches!(letter, 'h' | 'i' | 'j' | 'm');
    (letter.is_ascii_lowercase() && !is_ambiguous).then_some(letter)
}

/// Only terminals with the kitty keyboard protocol report anything but presses.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum KeyKind {
    Press,
    Repeat,
    Release,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct KeyEvent {
    pub key: Key,
    pub kind: KeyKind,
    /// It arrived inside a bracketed paste.
    pub pasted: bool,
}

impl KeyEvent {
    pub const fn new(key: Key, kind: KeyKind) -> Self {
        Self {
            key,
            kind,
            pasted: false,
        }
    }

    pub const fn press(key: Key) -> Self {
        Self::new(key, KeyKind::Press)
    }
}

/// Reads key presses in vim's notation, such as `5j<Esc><C-r>`.
pub fn keys(mut text: &str) -> Vec<KeyEvent> {
    fn bracketed(text: &str) -> Option<(Key, &str)> {
        let (name, rest) = text.strip_prefix('<')?.split_once('>')?;
        Some((format!("<{name}>").parse().ok()?, rest))
    }

    let mut events = Vec::new();
    while let Some(char) = text.chars().next() {
        let (key, rest) = bracketed(text).unwrap_or((Key::Char(char), &text[char.len_utf8()..]));
        events.push(KeyEvent::press(key));
        text = rest;
    }
    events
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn notation_reads_back_as_written() {
        let text = "5j<Esc><C-r><<Space><Left>";
        let read = keys(text);
        assert_eq!(read.len(), 7);
        assert_eq!(
            read.iter()
                .map(|event| event.key.to_string())
                .collect::<String>(),
            text
        );
    }
}
