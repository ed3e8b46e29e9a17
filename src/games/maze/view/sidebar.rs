//! The numbers beside the maze: time, keystrokes against par, and the way still to go.

use super::status;
use crate::game::{Keymap, Millis, Scene, clock_text};
use crate::games::maze::frame::MazeFrame;
use crate::games::maze::grid::{Dir, Pos};
use crate::games::maze::motion::Motion;
use crate::games::maze::spec::SPEC;
use crate::games::trainer::pen::Pen;
use crate::games::trainer::score::Score;
use crate::games::trainer::standings::{self, Standing};
use crate::games::trainer::status::keys;
use crate::term::{Glyphs, Key, Role};
use crate::words::{count, wrap};
use std::mem::discriminant;

/// The lines that [`draw`] takes when it has room.
pub const ROOMY_LINES: u16 = 15;
const COMPASS_LINES: u16 = 7;
/// The most that five columns show.
const LONGEST_SLIM_CLOCK: Millis = 3_599_000;

/// `0` to `9`, and the `:` that follows them in ASCII.
#[rustfmt::skip]
const DIGITS: [[&str; 11]; 3] = [
    ["█▀█", "▄█ ", "▀▀█", "▀▀█", "█ █", "█▀▀", "█▀▀", "▀▀█", "█▀█", "█▀█", "▄"],
    ["█ █", " █ ", "█▀▀", " ▀█", "▀▀█", "▀▀█", "█▀█", "  █", "█▀█", "▀▀█", "▄"],
    ["▀▀▀", "▀▀▀", "▀▀▀", "▀▀▀", "  ▀", "▀▀▀", "▀▀▀", "  ▀", "▀▀▀", "▀▀▀", " "],
];

pub fn draw(frame: &MazeFrame, now: Millis, roomy: bool, pen: &mut Pen) {
    let gap = u16::from(roomy);
    pen.down(gap);
    draw_clock(frame, now, roomy, pen);
    pen.down(gap);

    let (pace, role) = (pace(frame), pace(frame).role());
    pen.row("keystrokes", &frame.keystrokes.to_string(), Role::Text);
    pen.bar(frame.keystrokes.into(), frame.par.into(), role);
    pen.row(&format!("par {}", frame.par), &pace.verdict(), role);
    pen.row("rank time", &rank_time(frame, now), role);
    pen.down(gap);

    let steps = |steps: u16| count(steps, "step");
    let (key, exit) = match frame.hero.has_key {
        true => ("◆ held".to_owned(), Role::Green),
        false => (steps(frame.steps_to_key), Role::Muted),
    };
    pen.row("key", &key, Role::Yellow);
    pen.row("exit", &steps(frame.steps_to_exit), exit);
    pen.down(1);
}

/// Where the run would finish if every further keystroke were the best one.
fn pace(frame: &MazeFrame) -> Score {
    Score {
        keystrokes: frame.par.saturating_add(frame.over_par),
        par: frame.par,
    }
}

/// What the boards would rank the run by, if it ended now at that pace.
fn rank_time(frame: &MazeFrame, now: Millis) -> String {
    clock_text(pace(frame).rank_time(frame.ended.unwrap_or(now)))
}

/// The figures and the status line's words together, in ten columns.
pub fn draw_slim(frame: &MazeFrame, standings: &[Standing], scene: &Scene, pen: &mut Pen) {
    let look = pen.look;
    let pace = pace(frame);
    let (goal, role) = status::goal(frame);
    let gap = u16::from(standings.is_empty());
    pen.row(
        "left",
        &clock_text(frame.clock(scene.now).min(LONGEST_SLIM_CLOCK)),
        status::clock_role(frame, scene.now),
    );
    pen.bar(
        frame.clock(scene.now),
        frame.limit.unwrap_or(1),
        status::clock_role(frame, scene.now),
    );
    pen.down(gap);
    pen.row(
        "keys",
        &frame.keystrokes.min(99_999).to_string(),
        Role::Text,
    );
    pen.row("par", &frame.par.to_string(), Role::Text);
    pen.row("over", &frame.over_par.min(99_999).to_string(), pace.role());
    let ranks = pace
        .rank_time(frame.ended.unwrap_or(scene.now))
        .min(LONGEST_SLIM_CLOCK);
    pen.row("rank", &clock_text(ranks), pace.role());
    pen.down(gap);
    pen.paragraph(goal, look.fg(role).bold());
    let (steps, role) = match frame.hero.has_key {
        true => (frame.steps_to_exit, Role::Green),
        false => (frame.steps_to_key, Role::Yellow),
    };
    pen.row("steps", &steps.min(9999).to_string(), role);
    pen.down(gap);
    let column = pen.area;
    keys(
        0,
        frame
            .recent
            .strip_suffix(&frame.pending)
            .unwrap_or(&frame.recent),
        &frame.pending,
        pen,
    );
    pen.area = column;
    pen.down(1);
    standings::draw(standings, pen);
    pen.down(gap);
    if let Some((remark, role)) = status::remark(frame, scene) {
        let fits = wrap(&remark, pen.area.width.into()).len() <= pen.area.height.into();
        pen.paragraph(if fits { &remark } else { "" }, look.fg(role));
    }
}

/// The figures on one line, or a remark in their place.
pub fn draw_strip(frame: &MazeFrame, scene: &Scene, pen: &mut Pen) {
    let look = pen.look;
    let pace = pace(frame);
    if let Some((remark, role)) = status::remark(frame, scene) {
        pen.prose(0, &remark, look.fg(role));
    } else {
        pen.at(
            0,
            &format!("keys {}  par {}", frame.keystrokes, frame.par),
            look.fg(Role::Muted),
        );
        pen.right(&pace.verdict(), look.fg(pace.role()).bold());
    }
    pen.down(1);
}

/// The keys of the motions, each where it leads. The one just made is lit.
pub fn draw_compass(made: Option<Motion>, keymap: &Keymap, pen: &mut Pen) {
    if pen.area.height < COMPASS_LINES {
        return;
    }
    let look = pen.look;
    let area = pen.area;
    pen.rule("motions");
    let x = area.x + area.width / 2;
    let y = area.y + COMPASS_LINES / 2 + 1;
    pen.screen.print(x, y, "·", look.fg(Role::Muted), look);
    for dir in Dir::ALL {
        let motions = [Motion::Steps(dir, 1), Motion::Slide(dir)];
        for (motion, Pos { x: dx, y: dy }) in motions.into_iter().zip(Pos::default().ray(dir)) {
            let alike =
                |made: Motion| made.dir() == dir && discriminant(&made) == discriminant(&motion);
            let style = if made.is_some_and(alike) {
                look.fg(Role::Cyan).bold()
            } else {
                look.fg(Role::Muted)
            };
            let x = x.saturating_add_signed(dx * 3);
            let y = y.saturating_add_signed(dy);
            pen.screen.print(x, y, &bound(motion, keymap), style, look);
        }
    }
}

/// A motion's keys as the player has bound them, a letter each.
fn bound(motion: Motion, keymap: &Keymap) -> String {
    let letter = |default: char| {
        let action = SPEC
            .actions
            .iter()
            .find(|action| action.key == Key::Char(default));
        action
            .and_then(|action| keymap.key_of(action.name)?.label().chars().next())
            .unwrap_or(default)
    };
    motion.to_string().chars().map(letter).collect()
}

fn draw_clock(frame: &MazeFrame, now: Millis, roomy: bool, pen: &mut Pen) {
    let text = clock_text(frame.clock(now));
    let role = status::clock_role(frame, now);
    let label = if frame.limit.is_some() {
        "time left"
    } else {
        "time"
    };
    if roomy && pen.look.glyphs == Glyphs::Unicode && text.len() == "00:00".len() {
        pen.row(label, "", role);
        for line in DIGITS {
            let glyphs: Vec<&str> = text
                .bytes()
                .map(|byte| line[usize::from(byte - b'0')])
                .collect();
            pen.right(&glyphs.join(" "), pen.look.fg(role));
            pen.down(1);
        }
    } else {
        pen.row(label, &text, role);
    }
    pen.bar(
        frame.limit.map_or(0, |_| frame.clock(now)),
        frame.limit.unwrap_or(1),
        role,
    );
}
