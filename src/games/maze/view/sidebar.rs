//! The numbers beside the maze: time, keystrokes against par, and the way still to go.

use super::status;
use crate::game::{Keymap, Millis, Scene};
use crate::games::maze::frame::MazeFrame;
use crate::games::maze::grid::{Dir, Pos};
use crate::games::maze::motion::MazeMotion;
use crate::games::trainer::pen::{TextPen, width_of};
use crate::games::trainer::standings::{self, Standing};
use crate::term::{Glyphs, Key, Role};
use crate::words::{count, wrap};
use std::mem::discriminant;

/// The lines that [`draw`] takes when it has room.
pub const ROOMY_LINES: u16 = 15;
const COMPASS_LINES: u16 = 7;
/// 59:59, the longest time that fits in five columns.
const MAX_SLIM_CLOCK: Millis = 3_599_000;

/// The three lines of the clock's large characters: `0` to `9`, and then `:`, which follows them in ASCII.
#[rustfmt::skip]
const DIGITS: [[&str; 11]; 3] = [
    ["█▀█", "▄█ ", "▀▀█", "▀▀█", "█ █", "█▀▀", "█▀▀", "▀▀█", "█▀█", "█▀█", "▄"],
    ["█ █", " █ ", "█▀▀", " ▀█", "▀▀█", "▀▀█", "█▀█", "  █", "█▀█", "▀▀█", "▄"],
    ["▀▀▀", "▀▀▀", "▀▀▀", "▀▀▀", "  ▀", "▀▀▀", "▀▀▀", "  ▀", "▀▀▀", "▀▀▀", " "],
];

/// Draws the full sidebar. A `roomy` one has a large clock, and gaps between its groups.
pub fn draw(frame: &MazeFrame, scene: &Scene, roomy: bool, pen: &mut TextPen) {
    let gap = if roomy { 1 } else { 0 };
    pen.down(gap);
    draw_figure(frame, scene, roomy, pen);
    draw_time_left(frame, scene, pen);
    pen.down(gap);

    let projected = frame.projected_score();
    let role = projected.role();
    pen.labelled_value("keystrokes", &frame.keystrokes.to_string(), Role::Text);
    pen.bar(frame.keystrokes.into(), frame.par.into(), role);
    pen.labelled_value(&format!("par {}", frame.par), &projected.verdict(), role);
    pen.down(gap);

    if frame.hero.has_key {
        pen.labelled_value("key", "◆ held", Role::Yellow);
    } else {
        pen.labelled_value("key", &count(frame.steps_to_key, "step"), Role::Yellow);
    }
    let exit_role = if frame.hero.has_key {
        Role::Green
    } else {
        Role::Muted
    };
    pen.labelled_value("exit", &count(frame.steps_to_exit, "step"), exit_role);
    pen.down(1);
}

/// Draws the statistics and all that the status line would say, in ten columns. Numbers are capped to fit.
pub fn draw_slim(frame: &MazeFrame, standings: &[Standing], scene: &Scene, pen: &mut TextPen) {
    let look = pen.look;
    let gap = if standings.is_empty() { 1 } else { 0 };

    let figure = status::figure(frame, scene).min(MAX_SLIM_CLOCK);
    pen.labelled_value("time", &scene.running_clock(figure), Role::Accent);
    let clock = frame.clock(scene.now);
    let clock_role = status::clock_role(frame, scene.now);
    let left = status::countdown(frame, clock.min(MAX_SLIM_CLOCK), scene);
    pen.labelled_value("left", &left, clock_role);
    draw_time_bar(frame, frame.limit.unwrap_or(1), scene, pen);
    pen.down(gap);

    let score_role = frame.projected_score().role();
    let keystrokes = frame.keystrokes.min(99_999);
    let over_par = frame.over_par.min(99_999);
    pen.labelled_value("keys", &keystrokes.to_string(), Role::Text);
    pen.labelled_value("par", &frame.par.to_string(), Role::Text);
    pen.labelled_value("over", &over_par.to_string(), score_role);
    pen.down(gap);

    let (goal, goal_role) = status::goal(frame);
    pen.paragraph(goal, look.fg(goal_role).bold());
    let (steps, steps_role) = if frame.hero.has_key {
        (frame.steps_to_exit, Role::Green)
    } else {
        (frame.steps_to_key, Role::Yellow)
    };
    pen.labelled_value("steps", &steps.min(9999).to_string(), steps_role);
    pen.down(gap);

    // This narrows the pen, so its area is put back afterwards.
    let column = pen.area;
    status::draw_last_keys(0, frame, scene, pen);
    pen.area = column;
    pen.down(1);

    standings::draw(standings, pen);
    pen.down(gap);
    if let Some((remark, role)) = status::remark(frame, scene) {
        let lines = wrap(&remark, pen.area.width.into()).len();
        if lines <= pen.area.height.into() {
            pen.paragraph(&remark, look.fg(role));
        }
    }
}

/// Draws the statistics on one line, or a remark in their place.
pub fn draw_strip(frame: &MazeFrame, scene: &Scene, pen: &mut TextPen) {
    let look = pen.look;
    if let Some((remark, role)) = status::remark(frame, scene) {
        pen.write_with_keys(0, &remark, look.fg(role));
    } else {
        let text = format!("keys {}  par {}", frame.keystrokes, frame.par);
        let taken = pen.write(0, &text, look.fg(Role::Muted));
        let time_left = match frame.limit {
            Some(_) => format!(
                "{} left",
                status::countdown(frame, frame.clock(scene.now), scene)
            ),
            None => String::new(),
        };
        let start = pen.write_right(&time_left, look.fg(status::clock_role(frame, scene.now)));

        let projected = frame.projected_score();
        let difference = projected.difference();
        let has_room = taken + 2 + width_of(&difference) < start;
        if projected.over() > 0 && has_room {
            pen.write(taken + 2, &difference, look.fg(projected.role()).bold());
        }
    }
    pen.down(1);
}

/// Draws a cross of the motions' keys, each on the side that it leads to. The last motion's key is highlighted.
pub fn draw_compass(last_motion: Option<MazeMotion>, keymap: &Keymap, pen: &mut TextPen) {
    if pen.area.height < COMPASS_LINES {
        return;
    }
    let look = pen.look;
    let area = pen.area;
    pen.divider("motions");
    let x = area.x + area.width / 2;
    let y = area.y + COMPASS_LINES / 2 + 1;
    pen.screen.print(x, y, "·", look.fg(Role::Muted), look);
    for dir in Dir::ALL {
        let motions = [MazeMotion::Steps(dir, 1), MazeMotion::Slide(dir)];
        for (motion, Pos { x: dx, y: dy }) in motions.into_iter().zip(Pos::default().ray(dir)) {
            // A step is highlighted whatever its count was.
            let is_last = last_motion.is_some_and(|last| {
                last.dir() == dir && discriminant(&last) == discriminant(&motion)
            });
            let style = if is_last {
                look.fg(Role::Cyan).bold()
            } else {
                look.fg(Role::Muted)
            };
            let x = x.saturating_add_signed(dx * 3);
            let y = y.saturating_add_signed(dy);
            pen.screen
                .print(x, y, &bound_keys(motion, keymap), style, look);
        }
    }
}

/// A motion's keys as the player has bound them, a letter each.
fn bound_keys(motion: MazeMotion, keymap: &Keymap) -> String {
    let defaults = motion.to_string();
    defaults
        .chars()
        .map(|default| bound_letter(default, keymap).unwrap_or(default))
        .collect()
}

/// The first letter of the key that the player uses in place of `default`.
fn bound_letter(default: char, keymap: &Keymap) -> Option<char> {
    let key = keymap.key_for(Key::Char(default));
    key.label().chars().next()
}

fn draw_figure(frame: &MazeFrame, scene: &Scene, roomy: bool, pen: &mut TextPen) {
    let text = scene.running_clock(status::figure(frame, scene));
    let is_large = roomy && pen.look.glyphs == Glyphs::Unicode && text.len() == "00:00".len();
    if !is_large || !scene.shows_clock {
        pen.labelled_value("time", &text, Role::Accent);
        return;
    }
    pen.labelled_value("time", "", Role::Accent);
    for line in DIGITS {
        let glyphs: Vec<&str> = text
            .bytes()
            .map(|byte| line[usize::from(byte - b'0')])
            .collect();
        pen.write_right(&glyphs.join(" "), pen.look.fg(Role::Accent));
        pen.down(1);
    }
}

fn draw_time_left(frame: &MazeFrame, scene: &Scene, pen: &mut TextPen) {
    let role = status::clock_role(frame, scene.now);
    let Some(limit) = frame.limit else {
        pen.labelled_value("time left", "no limit", Role::Muted);
        pen.bar(0, 1, role);
        return;
    };
    let left = status::countdown(frame, frame.clock(scene.now), scene);
    pen.labelled_value("time left", &left, role);
    draw_time_bar(frame, limit, scene, pen);
}

/// A bar that shrinks is a running clock too, so without the clock its line is empty.
fn draw_time_bar(frame: &MazeFrame, limit: Millis, scene: &Scene, pen: &mut TextPen) {
    if scene.shows_clock {
        let role = status::clock_role(frame, scene.now);
        pen.bar(frame.clock(scene.now), limit, role);
    } else {
        pen.down(1);
    }
}
