//! The keys of the arcade's own screens, as data. Footers, help and the reference are made from the same tables.

use crate::game::{Binding, Keymap};
use crate::term::Key;

/// An action of a page, its key, and what the footer calls it.
#[derive(Clone, Copy)]
pub struct Shortcut<A>(pub A, pub Key, pub &'static str);

pub const fn on<A>(action: A, letter: char, does: &'static str) -> Shortcut<A> {
    Shortcut(action, Key::Char(letter), does)
}

/// A capital that has no action of its own is its small letter, as under Caps Lock. Space is Enter and Esc is `q`,
/// where they have none either.
pub fn action<A: Copy>(table: &[Shortcut<A>], key: Key) -> Option<A> {
    let alike = match key {
        Key::Char(' ') => Key::Enter,
        Key::Char(char) => Key::Char(char.to_ascii_lowercase()),
        Key::Esc => Key::Char('q'),
        other => other,
    };
    [key, alike]
        .into_iter()
        .find_map(|key| table.iter().find(|shortcut| shortcut.1 == key))
        .map(|shortcut| shortcut.0)
}

/// A key as a footer names it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Hint {
    pub keys: String,
    pub does: String,
    /// What a click on it presses.
    pub click: Option<Key>,
}

impl Hint {
    pub fn new(keys: &str, does: &str) -> Self {
        Self {
            keys: keys.into(),
            does: does.into(),
            click: keys.parse().ok(),
        }
    }

    pub fn of_game(binding: &Binding, keymap: &Keymap) -> Self {
        Self::new(&keymap.spell(binding.keys), &keymap.spell(binding.does))
    }
}

pub fn yes_or_no() -> Vec<Hint> {
    vec![Hint::new("y", "yes"), Hint::new("n", "no")]
}

/// Those of the table's actions that apply just now.
pub fn hints<A: Copy>(
    table: &[Shortcut<A>],
    applies: impl Fn(A) -> bool,
) -> impl Iterator<Item = Hint> {
    let shown = table.iter().filter(move |shortcut| applies(shortcut.0));
    shown.map(|&Shortcut(_, key, does)| Hint {
        keys: key.label(),
        does: does.into(),
        click: Some(key),
    })
}

/// The chosen row of a list. It moves by Vim's keys, with counts.
#[derive(Clone, Copy, Debug, Default)]
pub struct Cursor {
    pub row: usize,
    count: Option<usize>,
}

impl Cursor {
    pub fn at(row: usize) -> Self {
        Self { row, count: None }
    }

    /// True if the key was one that moves.
    pub fn key(&mut self, key: Key, rows: usize) -> bool {
        let count = self.count.take();
        let times = count.unwrap_or(1);
        let wanted = match key {
            Key::Char(digit @ '0'..='9') if digit != '0' || count.is_some() => {
                self.count =
                    Some((count.unwrap_or(0) * 10 + usize::from(digit as u8 - b'0')).min(99_999));
                self.row
            }
            Key::Char('j' | 'J') | Key::Down => self.row + times,
            Key::Char('k' | 'K') | Key::Up => self.row.saturating_sub(times),
            Key::PageDown | Key::Ctrl('d' | 'f') => self.row + 10 * times,
            Key::PageUp | Key::Ctrl('u' | 'b') => self.row.saturating_sub(10 * times),
            Key::Char('g') | Key::Home => {
                // The count stays for the second g of gg.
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

/// The index that `key` turns to in a ring of `length`, if it is a key that turns.
pub fn turned(index: usize, length: usize, key: Key) -> Option<usize> {
    match key {
        Key::Char('l' | 'L') | Key::Right | Key::Tab => (index + 1).checked_rem(length),
        Key::Char('h' | 'H') | Key::Left | Key::BackTab => {
            (index + length).checked_sub(1)?.checked_rem(length)
        }
        _ => None,
    }
}

pub fn is_back(key: Key) -> bool {
    matches!(key, Key::Char('q' | 'Q') | Key::Esc)
}

/// A word for a letter of a script that the arcade cannot read as commands.
pub fn foreign(key: Key) -> Option<String> {
    let is_foreign = matches!(key, Key::Char(char) if !char.is_ascii() && char.is_alphabetic());
    is_foreign.then(|| "The keys are Latin letters: switch your keyboard's layout.".into())
}

/// A word for a key that a puzzle lacks, where somebody may have expected it.
pub fn lacking(key: Key, game: &str) -> Option<String> {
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
        _ => return foreign(key),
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
            crate::term::keys(typed)
                .into_iter()
                .for_each(|event| _ = cursor.key(event.key, 50));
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
