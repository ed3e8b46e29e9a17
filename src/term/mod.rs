//! The player's terminal: bytes to keys, cells to bytes, capabilities and themes.

mod cell;
mod color;
mod glyphs;
mod key;
mod look;
mod painter;
mod screen;
mod theme;

pub use cell::{Cell, Ink};
pub use color::{Depth, Rgb};
pub use glyphs::Glyphs;
pub use key::{Key, KeyEvent, KeyKind, keys};
pub use look::{Look, Role};
pub use painter::Painter;
pub use screen::{Panel, Screen};
pub use theme::{THEMES, Theme};
