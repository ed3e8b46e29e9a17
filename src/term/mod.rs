//! The player's terminal: bytes to keys, cells to bytes, capabilities and themes.

mod cell;
mod client;
mod color;
mod glyphs;
mod ground;
mod key;
mod layout;
mod look;
mod marks;
pub mod modes;
mod painter;
mod panel;
mod parser;
mod screen;
mod theme;

pub use cell::{Cell, Ink};
pub use client::{Client, SMALLEST, USUAL, window_size};
pub use color::{Depth, Rgb};
pub use glyphs::Glyphs;
pub use ground::Picture;
pub use key::{Key, KeyEvent, KeyKind, keys};
pub use layout::Layout;
pub use look::{Look, Role};
pub use painter::Painter;
pub use panel::Panel;
pub use parser::{Event, Mouse, MouseAction, Parser};
pub use screen::Screen;
pub use theme::{THEMES, Theme};

/// `text` with every control character but the line feed replaced, so that it cannot command a terminal.
pub fn harmless(text: &str) -> String {
    text.replace(|char: char| char.is_control() && char != '\n', "?")
}

/// The emulator that the tests use lacks `ESC D`, and moves down on a vertical tab.
#[cfg(test)]
pub fn for_vt100(bytes: &[u8]) -> Vec<u8> {
    String::from_utf8_lossy(bytes)
        .replace("\x1bD", "\x0b")
        .into_bytes()
}
