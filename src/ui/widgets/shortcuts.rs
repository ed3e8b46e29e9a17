//! The keys of the arcade's own screens, as data. Footers, help and the reference are made from the same tables.

use crate::game::{KeyHelp, Keymap};
use crate::term::Key;

/// The rows that PageUp and PageDown move a cursor.
const PAGE_ROWS: usize = 10;
const MAX_COUNT: usize = 99_999;

/// An action of a page, its key, and what the footer calls it.
#[derive(Clone, Copy)]
pub struct Shortcut<A>(pub A, pub Key, pub &'static str);

impl<A: Copy> Shortcut<A> {
    pub fn action(&self) -> A {
        self.0
    }

    pub fn key(&self) -> Key {
        self.1
    }

    pub fn label(&self) -> &'static str {
        self.2
    }

    pub fn hint(&self) -> KeyHint {
        self.hint_labelled(self.label())
    }

    /// For an action whose label depends on the page's state, as "pause" and "play" do.
    pub fn hint_labelled(&self, label: &str) -> KeyHint {
        KeyHint {
            keys: self.key().label(),
            label: label.into(),
            click: Some(self.key()),
        }
    }
}

/// A shortcut whose key is a character.
pub const fn on<A>(action: A, letter: char, label: &'static str) -> Shortcut<A> {
    Shortcut(action, Key::Char(letter), label)
}

/// The action of `key`. A key that is not in the table falls back to another: a capital to its small
/// letter (in case Caps Lock is on), Space to Enter, and Esc to `q`.
pub fn action<A: Copy>(table: &[Shortcut<A>], key: Key) -> Option<A> {
    let fallback = match key {
        Key::Char(' ') => Key::Enter,
        Key::Char(char) => Key::Char(char.to_ascii_lowercase()),
        Key::Esc => Key::Char('q'),
        other => other,
    };
    let find = |key| table.iter().find(|shortcut| shortcut.key() == key);
    find(key).or(find(fallback)).map(Shortcut::action)
}

/// An entry of the footer, such as "q back".
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct KeyHint {
    pub keys: String,
    pub label: String,
    /// What a click on it presses. `None` if it names several keys, as "j/k" does.
    pub click: Option<Key>,
}

impl KeyHint {
    pub fn new(keys: &str, label: &str) -> Self {
        Self {
            keys: keys.into(),
            label: label.into(),
            click: keys.parse().ok(),
        }
    }

    pub fn help() -> Self {
        Self::new("?", "help")
    }

    /// The hint for one of a game's controls, with the keys that this player has bound to it.
    pub fn of_game(binding: &KeyHelp, keymap: &Keymap) -> Self {
        Self::new(
            &keymap.fill_in_keys(binding.keys),
            &keymap.fill_in_keys(binding.effect),
        )
    }
}

pub fn yes_or_no() -> Vec<KeyHint> {
    vec![KeyHint::new("y", "yes"), KeyHint::new("n", "no")]
}

/// Hints for those of the table's actions that apply just now.
pub fn hints<A: Copy>(
    table: &[Shortcut<A>],
    applies: impl Fn(A) -> bool,
) -> impl Iterator<Item = KeyHint> {
    table
        .iter()
        .filter(move |shortcut| applies(shortcut.action()))
        .map(Shortcut::hint)
}

/// The chosen row of a list. It moves by Vim's keys, with counts.
#[derive(Clone, Copy, Debug, Default)]
pub struct Cursor {
    pub row: usize,
    /// The digits typed so far, as in `12j`.
    count: Option<usize>,
}

impl Cursor {
    pub fn at(row: usize) -> Self {
        Self { row, count: None }
    }

    /// Moves within a list of `rows` rows. Returns whether the key was one of the cursor's.
    pub fn key(&mut self, key: Key, rows: usize) -> bool {
        let count = self.count.take();
        let times = count.unwrap_or(1);
        let wanted = match key {
            Key::Char(digit @ '0'..='9') if digit != '0' || count.is_some() => {
                let digit = usize::from(digit as u8 - b'0');
                let extended = count.unwrap_or(0) * 10 + digit;
                self.count = Some(extended.min(MAX_COUNT));
                self.row
            }
            Key::Char('j' | 'J') | Key::Down => self.row + times,
            Key::Char('k' | 'K') | Key::Up => self.row.saturating_sub(times),
            Key::PageDown | Key::Ctrl('d' | 'f') => self.row + PAGE_ROWS * times,
            Key::PageUp | Key::Ctrl('u' | 'b') => self.row.saturating_sub(PAGE_ROWS * times),
            Key::Char('g') | Key::Home => {
                // One `g` is enough to jump. The count is kept for the second `g` of Vim's `20gg`, which
                // would otherwise go to the top.
                self.count = count.filter(|&line| line - 1 != self.row);
                count.map_or(0, |line| line - 1)
            }
            Key::Char('G') | Key::End => count.map_or(rows, |line| line - 1),
            _ => return false,
        };
        self.row = wanted.min(rows.saturating_sub(1));
        true
    }

    pub fn keep_within(&mut self, rows: usize) {
        self.row = self.row.min(rows.saturating_sub(1));
    }
}

/// The tab that `key` moves to from `index`, wrapping round among `length` tabs. `None` if it is not a
/// key for left or right.
pub fn cycle_tab(index: usize, length: usize, key: Key) -> Option<usize> {
    if length == 0 {
        return None;
    }
    match key {
        Key::Char('l' | 'L') | Key::Right | Key::Tab => Some((index + 1) % length),
        Key::Char('h' | 'H') | Key::Left | Key::BackTab => Some((index + length - 1) % length),
        _ => None,
    }
}

pub fn is_back(key: Key) -> bool {
    matches!(key, Key::Char('q' | 'Q') | Key::Esc)
}

/// A message for a letter of a script that the arcade cannot read as commands.
pub fn foreign_letter_remark(key: Key) -> Option<String> {
    let is_foreign = matches!(key, Key::Char(char) if !char.is_ascii() && char.is_alphabetic());
    is_foreign.then(|| "The keys are Latin letters: switch your keyboard's layout.".into())
}

/// A message for a key that does something in Vim, but nothing in this game.
pub fn unsupported_key_remark(key: Key, game: &str) -> Option<String> {
    let in_vim = match key {
        Key::Char('w' | 'W' | 'b' | 'B' | 'e' | 'E') => "words",
        Key::Char('f' | 'F' | 't' | 'T' | ';' | ',') => "finds",
        Key::Char('/' | 'n' | 'N' | '*' | '#') => "searches",
        Key::Char('d' | 'D' | 'c' | 'C' | 'y' | 'Y' | 'x' | 'r' | 'i' | 'a' | 'o' | 'O') => {
            "edits of that kind"
        }
        Key::Char('u') | Key::Ctrl('r') => "undo",
        Key::Char('v' | 'V') | Key::Ctrl('v') => "visual mode of that kind",
        Key::Char('m' | '\'' | '`') => "Vim marks",
        Key::Char('H' | 'M' | 'L' | 'G' | '{' | '}' | '(' | ')' | '%' | '0' | '^' | '$') => {
            "such jump"
        }
        Key::Ctrl('d' | 'u' | 'f' | 'b' | 'e' | 'y') => "scrolling",
        Key::Char('.') => "repeat",
        _ => return foreign_letter_remark(key),
    };
    Some(format!("{}: {game} has no {in_vim}.", key.label()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn counts_work_in_lists() {
        let row_after = |typed| {
            let mut cursor = Cursor::default();
            for event in crate::term::keys(typed) {
                cursor.key(event.key, 50);
            }
            cursor.row
        };
        assert_eq!(
            ["12j3k", "7G", "G", "20gg", "5xj", "99999999999j"].map(row_after),
            [9, 6, 49, 19, 1, 49]
        );
    }

    #[test]
    fn caps_lock_changes_only_what_has_a_capital_of_its_own() {
        let table = [on(1, 'q', ""), on(2, 't', ""), on(3, 'T', "")];
        assert_eq!(
            ['Q', 'T', 'x'].map(|char| action(&table, Key::Char(char))),
            [Some(1), Some(3), None]
        );
    }
}
