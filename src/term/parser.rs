//! Reads a terminal's stream of bytes as keys, clicks and replies to queries, in constant memory.
//!
//! The parsers of terminal crates read Esc and a letter as Alt, which vim users type all the time,
//! and drop the physical key that the kitty protocol reports.

mod sequences;
mod strings;

use super::{Key, KeyEvent, KeyKind};
use ratatui::layout::Position;
use sequences::CsiSequence;
use std::time::Duration;
use strings::ControlString;

/// An escape sequence with more bytes of parameters is read to its end and dropped.
const MAX_PARAMETER_BYTES: usize = 48;
const ESC: u8 = 0x1b;
const BEL: u8 = 0x07;

/// The Esc key sends the byte that also starts every escape sequence. It is taken for the key if
/// nothing follows within this time.
const ESC_TIMEOUT: Duration = Duration::from_millis(50);
const SEQUENCE_TIMEOUT: Duration = Duration::from_millis(500);
const PASTE_TIMEOUT: Duration = Duration::from_secs(1);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TerminalEvent {
    Key(KeyEvent),
    /// Under the kitty protocol: the key that a US keyboard has in that place, and the character that the player's
    /// own has there.
    PhysicalKey(KeyEvent, Option<char>),
    Mouse(Mouse),
    FocusLost,
    /// The reply to [`super::modes::PROBE`].
    ProbeReply,
    /// The reply to [`super::modes::ASK_RELEASES`]: whether the terminal reports key releases.
    ReleaseSupport(bool),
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
enum ParserState {
    /// Between two events.
    #[default]
    Idle,
    /// After a carriage return. A line feed or NUL that follows is part of the same Enter.
    AfterReturn,
    /// Inside a character of several bytes.
    Utf8,
    AfterEsc,
    /// After `ESC O` ("single shift 3"), which starts some cursor, keypad and function keys.
    Ss3,
    /// After `ESC [` (the "control sequence introducer"), which starts all other sequences.
    Csi,
    /// After `ESC [ [`, which starts the Linux console's F1 to F5.
    ConsoleKey,
    /// After `ESC [ M`, which starts a mouse report in the format that came before SGR.
    OldMouse,
    /// Inside what may be a control string.
    InString,
    /// After an Esc in there, which may start the string's end.
    InStringAfterEsc,
    /// After `ESC ]` and a silence. The rest of a terminal's answer may still come.
    AfterStalledString,
}

#[derive(Debug, Default)]
pub struct Parser {
    state: ParserState,
    /// The bytes so far of a UTF-8 character, or of a CSI sequence's parameters.
    pending: Vec<u8>,
    /// Between the two markers of a bracketed paste.
    pasting: bool,
    string: ControlString,
    /// Whether the button last pressed was a secondary one. The old mouse format does not say which is released.
    pressed_secondary: bool,
}

impl Parser {
    pub fn feed(&mut self, bytes: &[u8], events: &mut impl Extend<TerminalEvent>) {
        for &byte in bytes {
            self.feed_byte(byte, events);
        }
    }

    /// How long to wait for more bytes before calling [`Parser::flush`], if something is unfinished.
    pub fn timeout(&self) -> Option<Duration> {
        use ParserState::*;
        if self.pasting {
            return Some(PASTE_TIMEOUT);
        }
        match self.state {
            Idle | AfterReturn | AfterStalledString => None,
            AfterEsc => Some(ESC_TIMEOUT),
            InString | InStringAfterEsc if self.string.may_be_keys() => Some(ESC_TIMEOUT),
            Utf8 | Ss3 | Csi | ConsoleKey | OldMouse | InString | InStringAfterEsc => {
                Some(SEQUENCE_TIMEOUT)
            }
        }
    }

    /// Stops waiting for more bytes. A lone Esc becomes the key, an unfinished sequence is dropped,
    /// and a paste whose end never came is over.
    pub fn flush(&mut self, events: &mut impl Extend<TerminalEvent>) {
        use ParserState::*;
        if self.state == InString && self.string.is_bare_opening() && !self.pasting {
            self.state = AfterStalledString;
            return;
        }
        let ends_with_esc = matches!(self.state, AfterEsc | Ss3 | InStringAfterEsc);
        if matches!(self.state, InString | InStringAfterEsc) {
            self.give_up_string(events);
        }
        if ends_with_esc {
            self.emit_press(Key::Esc, events);
        }
        self.state = ParserState::Idle;
        self.pasting = false;
    }

    fn emit_press(&self, key: Key, events: &mut impl Extend<TerminalEvent>) {
        events.extend([TerminalEvent::Key(KeyEvent {
            key,
            kind: KeyKind::Press,
            pasted: self.pasting,
        })]);
    }

    fn feed_byte(&mut self, byte: u8, events: &mut impl Extend<TerminalEvent>) {
        use ParserState::*;
        self.state = match (self.state, byte) {
            (AfterReturn, b'\n' | 0) => Idle,
            (Utf8, 0x80..0xc0) => self.continue_utf8(byte, events),
            (AfterEsc, _) => self.continue_after_esc(byte, events),
            (Ss3, b'0'..=b'9' | b';') => Ss3,
            (Ss3, b' '..=b'~') => {
                if let Some(key) = sequences::ss3_key(byte) {
                    self.emit_press(key, events);
                }
                Idle
            }
            (Csi, 0x20..0x7f) => self.continue_csi(byte, events),
            (ConsoleKey, b' '..) => Idle,
            // xterm sends NUL for a place that a byte cannot hold.
            (OldMouse, 0 | b' '..) => self.continue_old_mouse(byte, events),
            (AfterStalledString, b'0'..=b'9') => {
                self.string = ControlString::resumed();
                self.string.push(byte);
                InString
            }
            (InString, BEL) | (InStringAfterEsc, b'\\') => Idle,
            (InString, ESC) => InStringAfterEsc,
            (InString, b' '..) if !self.string.is_full() => {
                self.string.push(byte);
                InString
            }
            (InString, _) => {
                self.give_up_string(events);
                self.start(byte, events)
            }
            (InStringAfterEsc, _) => {
                self.give_up_string(events);
                self.continue_after_esc(byte, events)
            }
            // A byte that cannot continue what came before starts something new.
            _ => self.start(byte, events),
        };
    }

    /// Reads a control string that has no end as keys, if it can have been typed, and else drops it.
    fn give_up_string(&mut self, events: &mut impl Extend<TerminalEvent>) {
        self.state = ParserState::Idle;
        let string = std::mem::take(&mut self.string);
        let follows_esc = string.follows_esc();
        if let Some(bytes) = string.into_keys() {
            if follows_esc {
                self.emit_press(Key::Esc, events);
            }
            self.feed(&bytes, events);
        }
    }

    fn continue_old_mouse(
        &mut self,
        byte: u8,
        events: &mut impl Extend<TerminalEvent>,
    ) -> ParserState {
        self.pending.push(byte);
        let [code, column, row] = self.pending[..] else {
            return ParserState::OldMouse;
        };
        if let Some(mut mouse) = sequences::old_mouse(code, column, row) {
            match mouse.action {
                MouseAction::Press => self.pressed_secondary = mouse.secondary,
                MouseAction::Release => mouse.secondary = self.pressed_secondary,
                _ => {}
            }
            events.extend([TerminalEvent::Mouse(mouse)]);
        }
        ParserState::Idle
    }

    /// Reads the first byte of an event. Like the `continue_` methods, it returns the next state.
    fn start(&mut self, byte: u8, events: &mut impl Extend<TerminalEvent>) -> ParserState {
        let key = match byte {
            ESC => return ParserState::AfterEsc,
            0xc2..0xf5 => {
                self.pending.clear();
                self.pending.push(byte);
                return ParserState::Utf8;
            }
            b'\r' => {
                self.emit_press(Key::Enter, events);
                return ParserState::AfterReturn;
            }
            b'\n' => Key::Enter,
            b'\t' => Key::Tab,
            0x08 | 0x7f => Key::Backspace,
            1..=26 => Key::Ctrl(char::from(b'a' + byte - 1)),
            b' '..=b'~' => Key::Char(byte.into()),
            _ => return ParserState::Idle,
        };
        self.emit_press(key, events);
        ParserState::Idle
    }

    fn continue_utf8(&mut self, byte: u8, events: &mut impl Extend<TerminalEvent>) -> ParserState {
        self.pending.push(byte);
        match str::from_utf8(&self.pending) {
            Ok(text) => {
                for char in text.chars().filter(|char| !char.is_control()) {
                    self.emit_press(Key::Char(char), events);
                }
                ParserState::Idle
            }
            // It is valid so far, but incomplete.
            Err(error) if error.error_len().is_none() => ParserState::Utf8,
            Err(_) => ParserState::Idle,
        }
    }

    fn continue_after_esc(
        &mut self,
        byte: u8,
        events: &mut impl Extend<TerminalEvent>,
    ) -> ParserState {
        match byte {
            b'[' => {
                self.pending.clear();
                ParserState::Csi
            }
            b'O' => ParserState::Ss3,
            b']' | b'P' | b'_' | b'^' | b'X' => {
                self.string = ControlString::default();
                self.string.push(byte);
                ParserState::InString
            }
            // The Linux console's Shift-Tab.
            b'\t' => {
                self.emit_press(Key::BackTab, events);
                ParserState::Idle
            }
            _ => {
                self.emit_press(Key::Esc, events);
                self.start(byte, events)
            }
        }
    }

    fn continue_csi(&mut self, byte: u8, events: &mut impl Extend<TerminalEvent>) -> ParserState {
        match byte {
            b'[' if self.pending.is_empty() => ParserState::ConsoleKey,
            b'M' if self.pending.is_empty() => ParserState::OldMouse,
            // rxvt ends a shifted key with `$`, which is elsewhere no final byte.
            b'$' if self.pending.iter().all(u8::is_ascii_digit) => ParserState::Idle,
            0x20..0x40 => {
                // One byte over the limit is kept, to show that the sequence was too long.
                if self.pending.len() <= MAX_PARAMETER_BYTES {
                    self.pending.push(byte);
                }
                ParserState::Csi
            }
            final_byte => {
                self.finish_csi(final_byte, events);
                ParserState::Idle
            }
        }
    }

    fn finish_csi(&mut self, final_byte: u8, events: &mut impl Extend<TerminalEvent>) {
        if self.pending.len() > MAX_PARAMETER_BYTES {
            return;
        }
        let Ok(parameters) = str::from_utf8(&self.pending) else {
            return;
        };
        let csi = CsiSequence {
            parameters,
            final_byte,
        };
        if csi.starts_paste() {
            self.pasting = true;
        } else if csi.ends_paste() {
            self.pasting = false;
        } else {
            events.extend(csi.event(self.pasting));
        }
    }
}

#[cfg(test)]
mod tests;
