//! The numbers beside the maze: time, keystrokes against par, and the way still to go.

use super::pen::Pen;
use crate::game::{Millis, clock_text};
use crate::games::maze::grid::{Dir, Pos};
use crate::games::maze::motion::Motion;
use crate::games::maze::score::counted;
use crate::games::maze::sight::Sight;
use crate::term::{Glyphs, Role};
use std::mem::discriminant;

/// The lines that [`draw`] takes when it has room.
pub const ROOMY_LINES: u16 = 14;
const COMPASS_LINES: u16 = 7;
const HURRY: Millis = 60_000;
const LAST_MOMENTS: Millis = 15_000;

/// `0` to `9`, and the `:` that follows them in ASCII.
#[rustfmt::skip]
const DIGITS: [[&str; 11]; 3] = [
    ["█▀█", "▄█ ", "▀▀█", "▀▀█", "█ █", "█▀▀", "█▀▀", "▀▀█", "█▀█", "█▀█", "▄"],
    ["█ █", " █ ", "█▀▀", " ▀█", "▀▀█", "▀▀█", "█▀█", "  █", "█▀█", "▀▀█", "▄"],
    ["▀▀▀", "▀▀▀", "▀▀▀", "▀▀▀", "  ▀", "▀▀▀", "▀▀▀", "  ▀", "▀▀▀", "▀▀▀", " "],
];

pub fn clock_role(sight: &Sight, now: Millis) -> Role {
    match sight.limit.map(|_| sight.clock(now)) {
        Some(..=LAST_MOMENTS) => Role::Red,
        Some(..=HURRY) => Role::Orange,
        _ => Role::Accent,
    }
}

pub fn draw(sight: &Sight, now: Millis, roomy: bool, pen: &mut Pen) {
    let gap = u16::from(roomy);
    pen.down(gap);
    draw_clock(sight, now, roomy, pen);
    pen.down(gap);

    let (pace, role) = match sight.over_par {
        0 => ("on par".to_owned(), Role::Green),
        over => {
            (format!("+{over} over par"), if over <= sight.par / 4 { Role::Yellow } else { Role::Orange })
        }
    };
    pen.row("keystrokes", &sight.keystrokes.to_string(), Role::Text);
    pen.bar(sight.keystrokes.into(), sight.par.into(), role);
    pen.row(&format!("par {}", sight.par), &pace, role);
    pen.down(gap);

    let steps = |steps: u16| counted(steps.into(), "step");
    let (key, exit) = match sight.hero.has_key {
        true => ("◆ held".to_owned(), Role::Green),
        false => (steps(sight.steps_to_key), Role::Muted),
    };
    pen.row("key", &key, Role::Yellow);
    pen.row("exit", &steps(sight.steps_to_exit), exit);
    pen.down(1);
}

/// The keys of the motions, each where it leads. The one just made is lit.
pub fn draw_compass(made: Option<Motion>, pen: &mut Pen) {
    if pen.area.height < COMPASS_LINES {
        return;
    }
    let (look, area) = (pen.look, pen.area);
    pen.rule("motions");
    let (x, y) = (area.x + area.width / 2, area.y + COMPASS_LINES / 2 + 1);
    pen.screen.print(x, y, "·", look.fg(Role::Muted), look);
    for dir in Dir::ALL {
        let motions = [Motion::Steps(dir, 1), Motion::Slide(dir)];
        for (motion, Pos { x: dx, y: dy }) in motions.into_iter().zip(Pos::default().ray(dir)) {
            let alike = |made: Motion| made.dir() == dir && discriminant(&made) == discriminant(&motion);
            let style =
                if made.is_some_and(alike) { look.fg(Role::Cyan).bold() } else { look.fg(Role::Muted) };
            let (x, y) = (x.saturating_add_signed(dx * 3), y.saturating_add_signed(dy));
            pen.screen.print(x, y, &motion.to_string(), style, look);
        }
    }
}

fn draw_clock(sight: &Sight, now: Millis, roomy: bool, pen: &mut Pen) {
    let (text, role) = (clock_text(sight.clock(now)), clock_role(sight, now));
    let label = if sight.limit.is_some() { "time left" } else { "time" };
    if roomy && pen.look.glyphs == Glyphs::Unicode && text.len() == "00:00".len() {
        pen.row(label, "", role);
        for line in DIGITS {
            let glyphs: Vec<&str> = text.bytes().map(|byte| line[usize::from(byte - b'0')]).collect();
            pen.right(&glyphs.join(" "), pen.look.fg(role));
            pen.down(1);
        }
    } else {
        pen.row(label, &text, role);
    }
    pen.bar(sight.limit.map_or(0, |_| sight.clock(now)), sight.limit.unwrap_or(1), role);
}
