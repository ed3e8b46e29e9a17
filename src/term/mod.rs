//! The player's terminal: bytes to keys, cells to bytes, capabilities and themes.

mod cell;
mod client;
mod color;
mod glyphs;
mod key;
mod look;
pub mod modes;
mod painter;
mod parser;
mod screen;
mod theme;

pub use cell::{Cell, Ink};
pub use client::{Client, SMALLEST, window_size};
pub use color::{Depth, Rgb};
pub use glyphs::Glyphs;
pub use key::{Key, KeyEvent, KeyKind, keys};
pub use look::{Look, Role};
pub use painter::Painter;
pub use parser::{Event, Parser};
pub use screen::{Panel, Screen};
pub use theme::{THEMES, Theme};

/// `text` with every control character but the line feed replaced, so that it cannot command a terminal.
pub fn harmless(text: &str) -> String {
    text.replace(|char: char| char.is_control() && char != '\n', "?")
}
