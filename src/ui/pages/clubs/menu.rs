//! What the clubs' pages share. Each is a list of things to choose with Enter, so that a phone needs no other key.

use crate::term::{Key, Look, Role};
use crate::ui::widgets::frame::{StyledLine, span};
use crate::ui::widgets::shortcuts::KeyHint;
use crate::words::shortened;
use unicode_width::UnicodeWidthStr;

pub fn is_enter(key: Key) -> bool {
    matches!(key, Key::Enter | Key::Char(' '))
}

pub fn is_yes(key: Key) -> bool {
    matches!(key, Key::Char('y' | 'Y'))
}

pub fn hints() -> Vec<KeyHint> {
    vec![
        KeyHint::new("Enter", "choose"),
        KeyHint::new("j/k", "move"),
        KeyHint::new("q", "back"),
        KeyHint::help(),
    ]
}

/// A name, with a detail at the right.
pub fn line(look: &Look, name: &str, detail: &str, width: usize) -> StyledLine {
    let room = width.saturating_sub(detail.width());
    let name = shortened(name, room.saturating_sub(1));
    let padding = " ".repeat(room.saturating_sub(name.width()));
    span(look, Role::Text, name) + span(look, Role::Muted, padding + detail)
}
