//! Reads a terminal's stream of bytes as keys and answers, in constant memory.
//!
//! The parsers of terminal crates read Esc and a letter as Alt, which vim users type all the time,
//! and drop the physical key that the kitty protocol reports.

use super::{Key, KeyEvent, KeyKind};
use ratatui::layout::Position;
use std::time::Duration;

/// A longer escape sequence is read to its end and dropped.
const LONGEST_SEQUENCE: usize = 48;
const ESC: u8 = 0x1b;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Event {
    Key(KeyEvent),
    /// Under the kitty protocol: the key that a US keyboard has in that place.
    Physical(KeyEvent),
    Mouse(Mouse),
    FocusLost,
    /// The answer to [`super::modes::PROBE`].
    Echo,
    /// The answer to [`super::modes::ASK_RELEASES`].
    Releases(bool),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Mouse {
    pub at: Position,
    pub action: MouseAction,
    /// Any button but the first.
    pub secondary: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MouseAction {
    Press,
    Drag,
    Release,
    WheelUp,
    WheelDown,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum State {
    #[default]
    Ground,
    /// After a carriage return, which a line feed may follow.
    Returned,
    Utf8,
    Escape,
    /// After `ESC O`.
    Shifted,
    /// After `ESC [`.
    Control,
    /// This many bytes are left of a sequence that means nothing here.
    Skipping(u8),
}

#[derive(Debug, Default)]
pub struct Parser {
    state: State,
    pending: Vec<u8>,
    pasting: bool,
}

impl Parser {
    pub fn feed(&mut self, bytes: &[u8], events: &mut impl Extend<Event>) {
        for &byte in bytes {
            self.byte(byte, events);
        }
    }

    /// How long to wait for more bytes before calling [`Parser::give_up`], if something is unfinished.
    pub fn patience(&self) -> Option<Duration> {
        match self.state {
            _ if self.pasting => Some(Duration::from_secs(1)),
            State::Ground | State::Returned => None,
            State::Escape => Some(Duration::from_millis(50)),
            State::Utf8 | State::Shifted | State::Control | State::Skipping(_) => {
                Some(Duration::from_millis(500))
            }
        }
    }

    /// Takes a lone Esc for the key, and ends a paste whose end never came.
    pub fn give_up(&mut self, events: &mut impl Extend<Event>) {
        if matches!(
            std::mem::take(&mut self.state),
            State::Escape | State::Shifted
        ) {
            events.extend([self.press(Key::Esc)]);
        }
        self.pasting = false;
    }

    fn press(&self, key: Key) -> Event {
        Event::Key(KeyEvent {
            key,
            kind: KeyKind::Press,
            pasted: self.pasting,
        })
    }

    fn byte(&mut self, byte: u8, events: &mut impl Extend<Event>) {
        match (std::mem::take(&mut self.state), byte) {
            (State::Returned, b'\n' | 0) => {}
            (State::Utf8, 0x80..0xc0) => {
                self.pending.push(byte);
                match str::from_utf8(&self.pending) {
                    Ok(text) => {
                        let chars = text.chars().filter(|char| !char.is_control());
                        events.extend(chars.map(|char| self.press(Key::Char(char))));
                    }
                    Err(error) if error.error_len().is_none() => self.state = State::Utf8,
                    Err(_) => {}
                }
            }
            (State::Escape, b'[') => {
                self.pending.clear();
                self.state = State::Control;
            }
            (State::Escape, b'O') => self.state = State::Shifted,
            // The Linux console's Shift-Tab.
            (State::Escape, b'\t') => events.extend([self.press(Key::BackTab)]),
            (State::Escape, _) => {
                events.extend([self.press(Key::Esc)]);
                self.ground(byte, events);
            }
            (State::Shifted, b'0'..=b'9' | b';') => self.state = State::Shifted,
            (State::Shifted, b' '..=b'~') => events.extend(
                cursor_key(byte)
                    .or(keypad_key(byte))
                    .map(|key| self.press(key)),
            ),
            (State::Skipping(left), b' '..) => {
                self.state = if left > 1 {
                    State::Skipping(left - 1)
                } else {
                    State::Ground
                }
            }
            // The Linux console's F1 to F5, and the mouse of a terminal without SGR reports.
            (State::Control, b'[') if self.pending.is_empty() => self.state = State::Skipping(1),
            (State::Control, b'M') if self.pending.is_empty() => self.state = State::Skipping(3),
            // rxvt ends a shifted key so.
            (State::Control, b'$') if self.pending.iter().all(u8::is_ascii_digit) => {}
            (State::Control, 0x20..0x40) => {
                if self.pending.len() <= LONGEST_SEQUENCE {
                    self.pending.push(byte);
                }
                self.state = State::Control;
            }
            (State::Control, 0x40..0x7f) => events.extend(self.sequence(byte)),
            _ => self.ground(byte, events),
        }
    }

    fn ground(&mut self, byte: u8, events: &mut impl Extend<Event>) {
        let key = match byte {
            ESC => return self.state = State::Escape,
            0xc2..0xf5 => {
                self.pending.clear();
                self.pending.push(byte);
                return self.state = State::Utf8;
            }
            b'\r' => {
                self.state = State::Returned;
                Key::Enter
            }
            b'\n' => Key::Enter,
            b'\t' => Key::Tab,
            0x08 | 0x7f => Key::Backspace,
            1..=26 => Key::Ctrl(char::from(b'a' + byte - 1)),
            b' '..=b'~' => Key::Char(byte.into()),
            _ => return,
        };
        events.extend([self.press(key)]);
    }

    /// Reads `ESC [ pending action`.
    fn sequence(&mut self, action: u8) -> Option<Event> {
        let text = str::from_utf8(&self.pending)
            .ok()
            .filter(|text| text.len() <= LONGEST_SEQUENCE)?;
        let field = |index: usize, part: usize| {
            text.split(';')
                .nth(index)?
                .split(':')
                .nth(part)?
                .parse::<u32>()
                .ok()
        };
        let modifiers = field(1, 0).unwrap_or(1).saturating_sub(1);
        let kind = match field(1, 1) {
            Some(2) => KeyKind::Repeat,
            Some(3) => KeyKind::Release,
            _ => KeyKind::Press,
        };
        let key = match (action, field(0, 0)) {
            (b'M' | b'm', _) => {
                return mouse(text.strip_prefix('<')?, action == b'm').map(Event::Mouse);
            }
            (b'~', Some(marker @ (200 | 201))) => {
                self.pasting = marker == 200;
                return None;
            }
            (b'R', Some(_)) => return Some(Event::Echo),
            (b'O', None) => return Some(Event::FocusLost),
            (b'u', None) => {
                return Some(Event::Releases(
                    text.strip_prefix('?')?.parse::<u32>().ok()? & 2 != 0,
                ));
            }
            (b'u', Some(code)) => {
                // A key let go is that key let go, whatever else is down by then.
                let (shifted, modifiers) = if kind == KeyKind::Release {
                    (None, 0)
                } else {
                    (field(0, 1), modifiers)
                };
                let key = kitty_key(code, shifted, field(0, 2), modifiers)?;
                return Some(Event::Physical(KeyEvent {
                    key,
                    kind,
                    pasted: self.pasting,
                }));
            }
            (b'~', Some(3)) => Key::Delete,
            (b'~', Some(1 | 7)) => Key::Home,
            (b'~', Some(4 | 8)) => Key::End,
            (b'~', Some(5)) => Key::PageUp,
            (b'~', Some(6)) => Key::PageDown,
            (b'Z', _) => Key::BackTab,
            _ => cursor_key(action)?,
        };
        Some(Event::Key(KeyEvent {
            key,
            kind,
            pasted: self.pasting,
        }))
    }
}

/// Reads `button;column;row` of an SGR report.
fn mouse(report: &str, released: bool) -> Option<Mouse> {
    const MOVED: u16 = 32;
    const WHEEL: u16 = 64;
    let mut numbers = report.split(';').map(|number| number.parse::<u16>().ok());
    let code = numbers.next()??;
    let column = numbers.next()??;
    let row = numbers.next()??;
    let action = match (code & (WHEEL | 128), code & 3) {
        (WHEEL, 0) => MouseAction::WheelUp,
        (WHEEL, 1) => MouseAction::WheelDown,
        (0, _) if released => MouseAction::Release,
        (0, 0..3) if code & MOVED != 0 => MouseAction::Drag,
        (0, 0..3) => MouseAction::Press,
        _ => return None,
    };
    Some(Mouse {
        at: Position::new(column.saturating_sub(1), row.saturating_sub(1)),
        action,
        secondary: code & 3 != 0,
    })
}

/// After `ESC O`, from a keypad in application mode.
fn keypad_key(letter: u8) -> Option<Key> {
    match letter {
        b'j'..=b'y' => Some(Key::Char(char::from(letter - b'j' + b'*'))),
        b'X' => Some(Key::Char('=')),
        _ => None,
    }
}

fn cursor_key(letter: u8) -> Option<Key> {
    Some(match letter {
        b'A' => Key::Up,
        b'B' => Key::Down,
        b'C' => Key::Right,
        b'D' => Key::Left,
        b'H' => Key::Home,
        b'F' => Key::End,
        b'M' => Key::Enter,
        _ => return None,
    })
}

/// `code` is the key in the player's layout, `physical` what a US keyboard has in its place.
fn kitty_key(
    code: u32,
    shifted: Option<u32>,
    physical: Option<u32>,
    modifiers: u32,
) -> Option<Key> {
    const CTRL: u32 = 4;
    let printable = |code| char::from_u32(code).filter(|char| (' '..='~').contains(char));
    Some(match code {
        9 => Key::Tab,
        13 | 57414 => Key::Enter,
        27 => Key::Esc,
        127 => Key::Backspace,
        57399..=57408 => Key::Char(char::from_digit(code - 57399, 10)?),
        57417..=57424 => {
            use Key::*;
            [Left, Right, Up, Down, PageUp, PageDown, Home, End][code as usize - 57417]
        }
        57426 => Key::Delete,
        // Shortcuts and help go by what is printed on the key.
        _ if modifiers & CTRL != 0 => Key::Ctrl(printable(code).or_else(|| printable(physical?))?),
        _ if shifted == Some('?'.into()) => Key::Char('?'),
        _ => Key::Char(printable(physical.unwrap_or(code))?),
    })
}

#[cfg(test)]
mod tests;
