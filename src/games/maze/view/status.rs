//! The status line, after vim's: the goal, a remark, the last keys and the half-typed command.

use super::pen::{Pen, block, width_of};
use super::sidebar::clock_role;
use crate::game::{Scene, clock_text};
use crate::games::maze::sight::{Cue, Sight};
use crate::term::Role;

/// Starts a status line, and returns the column for a remark.
pub fn begin(mode: &str, role: Role, pen: &mut Pen) -> u16 {
    pen.fill(Role::Panel);
    pen.at(0, &format!(" {mode} "), block(pen.look, role)) + 1
}

pub fn draw(sight: &Sight, scene: &Scene, could_zoom: bool, pen: &mut Pen) {
    let look = pen.look;
    let indent = match sight.ended {
        Some(_) if sight.escaped() => begin("escaped", Role::Green, pen),
        Some(_) => begin("out of time", Role::Red, pen),
        None if sight.hero.has_key => begin("reach the exit", Role::Green, pen),
        None => begin("fetch the key", Role::Yellow, pen),
    };
    let (remark, role) = match sight.cue(scene.now) {
        Some(Cue::ArrowKey) if scene.playing => ("use `h` ←  `j` ↓  `k` ↑  `l` →", Role::Text),
        Some(Cue::Blocked(_)) => ("blocked", Role::Red),
        Some(Cue::Locked(_)) => ("the exit is locked: fetch the key", Role::Red),
        Some(Cue::NothingToRepeat) => ("no motion to repeat yet", Role::Text),
        Some(Cue::LessonDone) => ("well done: here is the next lesson", Role::Green),
        _ if could_zoom && scene.playing && sight.keystrokes == 0 => ("`z` doubles the size", Role::Muted),
        _ => (sight.level.as_str(), Role::Muted),
    };
    pen.prose(indent, remark, look.fg(role));

    let clock = format!(" {} ", clock_text(sight.clock(scene.now)));
    pen.area.width = pen.right(&clock, block(look, clock_role(sight, scene.now))).saturating_sub(1);
    let before = sight.recent.strip_suffix(&sight.pending).unwrap_or(&sight.recent);
    if !sight.pending.is_empty() {
        let pending = format!(" {} ", sight.pending);
        pen.right(&pending, block(look, Role::Highlight));
        pen.area.width = pen.area.width.saturating_sub(width_of(&pending) + 1);
    }
    pen.right(before, look.fg(Role::Muted));
}
