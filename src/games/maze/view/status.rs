//! What the status line says of a maze.

use super::layout::MazeLayout;
use crate::game::{Millis, Scene};
use crate::games::maze::frame::{Cue, MazeFrame};
use crate::games::trainer::pen::TextPen;
use crate::games::trainer::status;
use crate::term::Role;

/// With this much time left the clock turns orange, and then red.
const WARNING_TIME: Millis = 60_000;
const CRITICAL_TIME: Millis = 15_000;

pub fn clock_role(frame: &MazeFrame, now: Millis) -> Role {
    if frame.limit.is_none() {
        return Role::Accent;
    }
    match frame.clock(now) {
        ..=CRITICAL_TIME => Role::Red,
        left if left <= WARNING_TIME => Role::Orange,
        _ => Role::Accent,
    }
}

/// What the countdown reads with `left` to go. A viewer who has turned the clock off is still told of the last minute.
pub fn countdown(frame: &MazeFrame, left: Millis, scene: &Scene) -> String {
    if !scene.shows_clock && frame.limit.is_some() && left <= WARNING_TIME {
        return "<1min".into();
    }
    scene.running_clock(left)
}

/// The run's figure: its time with everything added.
pub fn figure(frame: &MazeFrame, scene: &Scene) -> Millis {
    scene
        .pause_charge
        .applied_to_time(frame.running_time(scene.now))
}

/// What the player has to do next, or how the run ended, and its colour.
pub fn goal(frame: &MazeFrame) -> (&'static str, Role) {
    match frame.ended {
        Some(_) if frame.escaped() => ("escaped", Role::Green),
        Some(_) => ("out of time", Role::Red),
        None if frame.hero.has_key => ("reach the exit", Role::Green),
        None => ("fetch the key", Role::Yellow),
    }
}

/// A word about the last key, with keys between backticks.
pub fn remark(frame: &MazeFrame, scene: &Scene) -> Option<(String, Role)> {
    let (text, role) = match frame.cue(scene.now)? {
        Cue::ArrowKey if scene.playing => (
            "use `{left}` ←  `{down}` ↓  `{up}` ↑  `{right}` →",
            Role::Text,
        ),
        Cue::Blocked(_) => ("blocked", Role::Red),
        Cue::Locked(_) => ("the exit is locked: fetch the key", Role::Red),
        Cue::NothingToRepeat => ("no motion to repeat yet", Role::Text),
        Cue::LessonDone => ("well done: here is the next lesson", Role::Green),
        Cue::ArrowKey | Cue::Moved(_) => return None,
    };
    Some((scene.keys.fill_in_keys(text), role))
}

/// Draws the status line. A narrow window has no room for the remark here, and shows it above the maze.
pub fn draw(frame: &MazeFrame, scene: &Scene, could_zoom: bool, pen: &mut TextPen) {
    let (goal, role) = goal(frame);
    let mut taken = status::begin(goal, role, pen);
    if !MazeLayout::is_narrow(scene.area) {
        let (text, role) = match remark(frame, scene) {
            Some(remark) => remark,
            None if could_zoom && scene.playing && frame.keystrokes == 0 => (
                scene.keys.fill_in_keys("`{zoom}` doubles the size"),
                Role::Muted,
            ),
            None => (frame.level.clone(), Role::Muted),
        };
        taken = pen.write_with_keys(taken, &text, pen.look.fg(role));
    }
    let clock = scene.running_clock(figure(frame, scene));
    status::end(&clock, clock_role(frame, scene.now), pen);
    draw_last_keys(taken, frame, scene, pen);
}

/// Draws the last keys and the half-typed command, as the viewer has them bound, after the first `taken` columns.
pub fn draw_last_keys(taken: u16, frame: &MazeFrame, scene: &Scene, pen: &mut TextPen) {
    let recent = scene.keys.spell(frame.keys_before_pending());
    let pending = scene.keys.spell(&frame.pending);
    status::keys(taken, &recent, &pending, pen);
}
