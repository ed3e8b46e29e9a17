//! What a complete escape sequence means: a key, a mouse report, or a reply to a query.

use super::{Mouse, MouseAction, TerminalEvent};
use crate::term::{Key, KeyEvent, KeyKind};
use ratatui::layout::Position;

// The bits of a mouse report's code.
const BUTTON: u16 = 3;
const MOVED: u16 = 32;
const WHEEL: u16 = 64;
const EXTRA_BUTTONS: u16 = 128;
const NO_BUTTON: u16 = 3;

/// `ESC [`, parameters, and a final byte. Parameters are separated by `;`, and the kitty protocol
/// splits them further with `:`. For example, `ESC [ 119;1:3 u` is key 119 (`w`), no modifiers, released.
pub(super) struct CsiSequence<'a> {
    pub parameters: &'a str,
    pub final_byte: u8,
}

impl CsiSequence<'_> {
    pub fn starts_paste(&self) -> bool {
        self.final_byte == b'~' && self.number(0, 0) == Some(200)
    }

    pub fn ends_paste(&self) -> bool {
        self.final_byte == b'~' && self.number(0, 0) == Some(201)
    }

    /// `None` for a sequence that the arcade has no use for.
    pub fn event(&self, pasted: bool) -> Option<TerminalEvent> {
        let key_event = |key| KeyEvent {
            key,
            kind: self.key_kind(),
            pasted,
        };
        let key = match (self.final_byte, self.number(0, 0)) {
            (b'M' | b'm', _) => return self.mouse().map(TerminalEvent::Mouse),
            (b'R', Some(_)) => return Some(TerminalEvent::ProbeReply),
            (b'O', None) => return Some(TerminalEvent::FocusLost),
            (b'u', None) => return self.supports_releases().map(TerminalEvent::ReleaseSupport),
            (b'u', Some(code)) => {
                let key = self.kitty_key(code)?;
                let is_named_by_place = matches!(key, Key::Char(char) if char != '?')
                    && kitty_special_key(code).is_none();
                let printed = if is_named_by_place {
                    char::from_u32(code)
                } else {
                    None
                };
                return Some(TerminalEvent::PhysicalKey(key_event(key), printed));
            }
            (b'~', Some(3)) => Key::Delete,
            (b'~', Some(1 | 7)) => Key::Home,
            (b'~', Some(4 | 8)) => Key::End,
            (b'~', Some(5)) => Key::PageUp,
            (b'~', Some(6)) => Key::PageDown,
            (b'Z', _) => Key::BackTab,
            (letter, _) => cursor_key(letter)?,
        };
        Some(TerminalEvent::Key(key_event(key)))
    }

    /// The number in one `:`-separated part of one `;`-separated parameter.
    fn number(&self, parameter: usize, part: usize) -> Option<u32> {
        let parameter = self.parameters.split(';').nth(parameter)?;
        parameter.split(':').nth(part)?.parse().ok()
    }

    fn key_kind(&self) -> KeyKind {
        match self.number(1, 1) {
            Some(2) => KeyKind::Repeat,
            Some(3) => KeyKind::Release,
            _ => KeyKind::Press,
        }
    }

    /// Reads `?flags`, the kitty protocol's report of which of its features are on.
    fn supports_releases(&self) -> Option<bool> {
        const REPORTS_EVENT_TYPES: u32 = 2;
        let flags: u32 = self.parameters.strip_prefix('?')?.parse().ok()?;
        Some(flags & REPORTS_EVENT_TYPES != 0)
    }

    /// Reads `<code;column;row`, a mouse report in the SGR format.
    fn mouse(&self) -> Option<Mouse> {
        let mut numbers = self.parameters.strip_prefix('<')?.split(';');
        let code: u16 = numbers.next()?.parse().ok()?;
        let column: u16 = numbers.next()?.parse().ok()?;
        let row: u16 = numbers.next()?.parse().ok()?;
        mouse_report(code, column, row, self.final_byte == b'm')
    }

    /// Reads `code:shifted:physical;modifiers`. `code` is the key in the player's layout, `shifted`
    /// is what it types with Shift, and `physical` is what a US keyboard has in its place.
    fn kitty_key(&self, code: u32) -> Option<Key> {
        const CTRL: u32 = 4;
        const ALT_SUPER_HYPER_META: u32 = 2 | 8 | 16 | 32;
        let shifted = self.number(0, 1);
        let physical = self.number(0, 2);
        // The protocol adds 1 to the modifiers' bits.
        let modifiers = self.number(1, 0).unwrap_or(1).saturating_sub(1);

        // A release must name the same key as its press, whichever modifiers are down by then.
        let is_release = self.key_kind() == KeyKind::Release;
        if !is_release && modifiers & ALT_SUPER_HYPER_META != 0 {
            return None;
        }
        if let Some(key) = kitty_special_key(code) {
            return Some(key);
        }
        if !is_release {
            // Shortcuts and help go by what is printed on the key, and not by its place.
            if modifiers & CTRL != 0 {
                let letter = printable_ascii(code).or(physical.and_then(printable_ascii));
                return match letter? {
                    '[' => Some(Key::Esc),
                    letter => Some(Key::Ctrl(letter)),
                };
            }
            if shifted == Some('?'.into()) {
                return Some(Key::Char('?'));
            }
        }
        printable_ascii(physical.unwrap_or(code)).map(Key::Char)
    }
}

/// Reads the three bytes after `ESC [ M`, each of which is its number plus 32.
pub(super) fn old_mouse(code: u8, column: u8, row: u8) -> Option<Mouse> {
    let number = |byte: u8| byte.checked_sub(32).map(u16::from);
    let code = number(code)?;
    let is_release = code & (BUTTON | MOVED) == NO_BUTTON;
    mouse_report(code, number(column)?, number(row)?, is_release)
}

/// `column` and `row` count from 1.
fn mouse_report(code: u16, column: u16, row: u16, is_release: bool) -> Option<Mouse> {
    if code & EXTRA_BUTTONS != 0 {
        return None;
    }

    let button = code & BUTTON;
    let action = if code & WHEEL != 0 {
        match button {
            0 => MouseAction::WheelUp,
            1 => MouseAction::WheelDown,
            _ => return None,
        }
    } else if is_release {
        MouseAction::Release
    } else if button == NO_BUTTON {
        return None;
    } else if code & MOVED != 0 {
        MouseAction::Drag
    } else {
        MouseAction::Press
    };
    Some(Mouse {
        at: Position::new(column.saturating_sub(1), row.saturating_sub(1)),
        action,
        secondary: button != 0,
    })
}

fn printable_ascii(code: u32) -> Option<char> {
    char::from_u32(code).filter(|char| (' '..='~').contains(char))
}

/// The keys that the kitty protocol does not name by a printable character.
fn kitty_special_key(code: u32) -> Option<Key> {
    const KEYPAD_0: u32 = 57399;
    const KEYPAD_9: u32 = 57408;
    let key = match code {
        9 => Key::Tab,
        13 => Key::Enter,
        27 => Key::Esc,
        127 => Key::Backspace,
        // The rest are on the keypad.
        KEYPAD_0..=KEYPAD_9 => Key::Char(char::from_digit(code - KEYPAD_0, 10)?),
        57414 => Key::Enter,
        57417 => Key::Left,
        57418 => Key::Right,
        57419 => Key::Up,
        57420 => Key::Down,
        57421 => Key::PageUp,
        57422 => Key::PageDown,
        57423 => Key::Home,
        57424 => Key::End,
        57426 => Key::Delete,
        _ => return None,
    };
    Some(key)
}

/// The key that sends `ESC O` and `letter`: a cursor key, or one on a keypad in application mode.
pub(super) fn ss3_key(letter: u8) -> Option<Key> {
    match letter {
        // These stand for `*+,-./` and the ten digits, in ASCII's order.
        b'j'..=b'y' => Some(Key::Char(char::from(letter - b'j' + b'*'))),
        b'X' => Some(Key::Char('=')),
        _ => cursor_key(letter),
    }
}

fn cursor_key(letter: u8) -> Option<Key> {
    match letter {
        b'A' => Some(Key::Up),
        b'B' => Some(Key::Down),
        b'C' => Some(Key::Right),
        b'D' => Some(Key::Left),
        b'H' => Some(Key::Home),
        b'F' => Some(Key::End),
        b'M' => Some(Key::Enter),
        _ => None,
    }
}
