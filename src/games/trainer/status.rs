//! The status line, after Vim's: the goal, a remark, the last keys, the half-typed command and the clock.

use super::pen::{TextPen, tail};
use crate::term::Role;

/// Starts the line with `mode` on a block of colour, and returns the first free column.
pub fn begin(mode: &str, role: Role, pen: &mut TextPen) -> u16 {
    pen.fill(Role::Panel);
    pen.write(0, &format!(" {mode} "), pen.look.bold_on(role)) + 1
}

/// Writes `text` on a block of colour at the end of the line, and narrows the pen to what is before it.
pub fn end(text: &str, role: Role, pen: &mut TextPen) {
    let start = pen.write_right(&format!(" {text} "), pen.look.bold_on(role));
    pen.area.width = start.saturating_sub(1);
}

/// Writes the half-typed command `pending`, and before it as many of the `recent` keys as fit. The first `taken`
/// columns are already in use.
pub fn keys(taken: u16, recent: &str, pending: &str, pen: &mut TextPen) {
    let pending = tail(pending, pen.area.width.saturating_sub(taken + 2));
    if !pending.is_empty() {
        end(&pending, Role::Highlight, pen);
    }
    let recent = tail(recent, pen.area.width.saturating_sub(taken + 1));
    pen.write_right(&recent, pen.look.fg(Role::Muted));
}
