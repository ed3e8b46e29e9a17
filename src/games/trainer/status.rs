//! The status line, after Vim's: the goal, a remark, the last keys, the half-typed command and the clock.

use super::pen::{Pen, block, tail};
use crate::term::Role;

/// Starts the line, and returns the column for a remark.
pub fn begin(mode: &str, role: Role, pen: &mut Pen) -> u16 {
    pen.fill(Role::Panel);
    pen.at(0, &format!(" {mode} "), block(pen.look, role)) + 1
}

/// Writes a block at the end of the line, and leaves the pen what is before it.
pub fn end(text: &str, role: Role, pen: &mut Pen) {
    pen.area.width = pen
        .right(&format!(" {text} "), block(pen.look, role))
        .saturating_sub(1);
}

/// Writes the half-typed command, and as many of the keys before it as fit after the column `taken`.
pub fn keys(taken: u16, recent: &str, pending: &str, pen: &mut Pen) {
    let pending = tail(pending, pen.area.width.saturating_sub(taken + 2));
    if !pending.is_empty() {
        end(&pending, Role::Highlight, pen);
    }
    pen.right(
        &tail(recent, pen.area.width.saturating_sub(taken + 1)),
        pen.look.fg(Role::Muted),
    );
}
