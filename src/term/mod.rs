//! The player's terminal: bytes to keys, cells to bytes, capabilities and themes.
//!
//! Input: a [`Parser`] turns the terminal's bytes into keys, clicks and replies to queries.
//! Output: a page draws [`Cell`]s on a [`Screen`], in the colours of the viewer's [`Look`], and a
//! [`Painter`] encodes the cells that differ from the last frame.

mod cell;
mod client;
mod color;
mod glyphs;

mod cell_set;
mod key;
mod layout;
mod look;
pub mod modes;
mod painter;
mod panel;
mod parser;
mod picture;
mod screen;
mod theme;
mod underlay;
pub mod window;

pub use cell::{Cell, Ink};
pub use client::{Client, DEFAULT_WINDOW, MIN_WINDOW, window_size};
pub use color::{Depth, Rgb};
pub use glyphs::Glyphs;
pub use key::{Key, KeyEvent, KeyKind, keys};
pub use layout::KeyboardLayout;
pub use look::{Look, Role};
pub use painter::Painter;
pub use panel::Panel;
pub use parser::{Mouse, MouseAction, Parser, TerminalEvent};
pub use picture::Picture;
pub use screen::Screen;
pub use theme::{THEMES, Theme};
pub use underlay::Underlay;

/// `text` with every control character but the line feed replaced by `?`, so that it cannot carry
/// an escape sequence to a terminal.
pub fn replace_control_chars(text: &str) -> String {
    text.replace(|char: char| char.is_control() && char != '\n', "?")
}

/// Adapts output for the `vt100` emulator that the tests use. It lacks `ESC D` (cursor down), but
/// does the same for a vertical tab.
#[cfg(test)]
pub fn for_vt100(bytes: &[u8]) -> Vec<u8> {
    String::from_utf8_lossy(bytes)
        .replace("\x1bD", "\x0b")
        .into_bytes()
}
