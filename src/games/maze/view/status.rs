//! What the status line says of a maze.

use super::layout::MazeLayout;
use crate::game::{Millis, Scene, clock_text};
use crate::games::maze::frame::{Cue, MazeFrame};
use crate::games::trainer::pen::Pen;
use crate::games::trainer::status;
use crate::term::Role;

const HURRY: Millis = 60_000;
const LAST_MOMENTS: Millis = 15_000;

pub fn clock_role(frame: &MazeFrame, now: Millis) -> Role {
    match frame.limit.map(|_| frame.clock(now)) {
        Some(..=LAST_MOMENTS) => Role::Red,
        Some(..=HURRY) => Role::Orange,
        _ => Role::Accent,
    }
}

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
    Some((scene.keys.spell(text), role))
}

/// In a narrow window the remark stands above the maze.
pub fn draw(frame: &MazeFrame, scene: &Scene, could_zoom: bool, pen: &mut Pen) {
    let (goal, role) = goal(frame);
    let mut taken = status::begin(goal, role, pen);
    if !MazeLayout::is_narrow(scene.area) {
        let (remark, role) =
            remark(frame, scene).unwrap_or_else(|| match could_zoom && scene.playing {
                true if frame.keystrokes == 0 => {
                    (scene.keys.spell("`{zoom}` doubles the size"), Role::Muted)
                }
                _ => (frame.level.clone(), Role::Muted),
            });
        taken = pen.prose(taken, &remark, pen.look.fg(role));
    }
    status::end(
        &clock_text(frame.clock(scene.now)),
        clock_role(frame, scene.now),
        pen,
    );
    let before = frame
        .recent
        .strip_suffix(&frame.pending)
        .unwrap_or(&frame.recent);
    status::keys(taken, before, &frame.pending, pen);
}
