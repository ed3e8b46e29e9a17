//! Reads a terminal's stream of bytes as keys and answers, in constant memory.
//!
//! The parsers of terminal crates read Esc and a letter as Alt, which vim users type all the time,
//! and drop the physical key that the kitty protocol reports.

use super::{Key, KeyEvent, KeyKind};
use std::time::Duration;

/// A longer escape sequence is read to its end and dropped.
const LONGEST_SEQUENCE: usize = 48;
const ESC: u8 = 0x1b;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Event {
    Key(KeyEvent),
    FocusLost,
    /// The answer to [`super::modes::PROBE`].
    Echo,
    /// The answer to [`super::modes::ASK_RELEASES`].
    Releases(bool),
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
            State::Utf8 | State::Shifted | State::Control => Some(Duration::from_millis(500)),
        }
    }

    /// Takes a lone Esc for the key, and ends a paste whose end never came.
    pub fn give_up(&mut self, events: &mut impl Extend<Event>) {
        if matches!(std::mem::take(&mut self.state), State::Escape | State::Shifted) {
            events.extend([self.press(Key::Esc)]);
        }
        self.pasting = false;
    }

    fn press(&self, key: Key) -> Event {
        Event::Key(KeyEvent { key, kind: KeyKind::Press, pasted: self.pasting })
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
            (State::Escape, _) => {
                events.extend([self.press(Key::Esc)]);
                self.ground(byte, events);
            }
            (State::Shifted, b'A'..=b'Z') => events.extend(cursor_key(byte).map(|key| self.press(key))),
            (State::Shifted, _) => {
                events.extend([self.press(Key::Esc), self.press(Key::Char('O'))]);
                self.ground(byte, events);
            }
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
        let text = str::from_utf8(&self.pending).ok().filter(|text| text.len() <= LONGEST_SEQUENCE)?;
        let field =
            |index: usize, part: usize| text.split(';').nth(index)?.split(':').nth(part)?.parse::<u32>().ok();
        let modifiers = field(1, 0).unwrap_or(1).saturating_sub(1);
        let key = match (action, field(0, 0)) {
            (b'~', Some(marker @ (200 | 201))) => {
                self.pasting = marker == 200;
                return None;
            }
            (b'R', Some(_)) => return Some(Event::Echo),
            (b'O', None) => return Some(Event::FocusLost),
            (b'u', None) => {
                return Some(Event::Releases(text.strip_prefix('?')?.parse::<u32>().ok()? & 2 != 0));
            }
            (b'u', Some(code)) => kitty_key(code, field(0, 1), field(0, 2), modifiers)?,
            (b'~', Some(1 | 7)) => Key::Home,
            (b'~', Some(4 | 8)) => Key::End,
            (b'~', Some(5)) => Key::PageUp,
            (b'~', Some(6)) => Key::PageDown,
            (b'Z', _) => Key::BackTab,
            (b'M', _) => return None,
            _ => cursor_key(action)?,
        };
        let kind = match field(1, 1) {
            Some(2) => KeyKind::Repeat,
            Some(3) => KeyKind::Release,
            _ => KeyKind::Press,
        };
        // A key let go while Ctrl is down is still that key let go.
        let key = match (key, kind) {
            (Key::Ctrl(letter), KeyKind::Release) => Key::Char(letter),
            _ => key,
        };
        Some(Event::Key(KeyEvent { key, kind, pasted: self.pasting }))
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
fn kitty_key(code: u32, shifted: Option<u32>, physical: Option<u32>, modifiers: u32) -> Option<Key> {
    const CTRL: u32 = 4;
    let printable = |code| char::from_u32(code).filter(|char| (' '..='~').contains(char));
    Some(match code {
        9 => Key::Tab,
        13 => Key::Enter,
        27 => Key::Esc,
        127 => Key::Backspace,
        // Shortcuts and help go by what is printed on the key.
        _ if modifiers & CTRL != 0 => Key::Ctrl(printable(code).or_else(|| printable(physical?))?),
        _ if shifted == Some('?'.into()) => Key::Char('?'),
        _ => Key::Char(printable(physical.unwrap_or(code))?),
    })
}

#[cfg(test)]
mod tests;
