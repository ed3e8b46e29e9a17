//! The scorecard beside the page, and below it the standings or the level's motions.

use crate::games::golf::frame::GolfFrame;
use crate::games::trainer::pen::{Pen, width_of};
use crate::games::trainer::score::Score;
use crate::games::trainer::standings::{self, Standing};
use crate::term::Role;

/// The holes that the card lists at once.
const HOLES_SHOWN: usize = 9;
/// Where the card's columns end.
const COLUMNS: [u16; 3] = [4, 9, 14];

pub fn draw(frame: &GolfFrame, standings: &[Standing], pen: &mut Pen) {
    let look = pen.look;
    if pen.area.height >= (HOLES_SHOWN + 4 + standings.len().max(7)) as u16 {
        pen.down(1);
    }
    for (end, heading) in COLUMNS.into_iter().zip(["hole", "par", "keys"]) {
        pen.at(end - width_of(heading), heading, look.fg(Role::Muted));
    }
    pen.down(1);
    let first = frame
        .hole()
        .saturating_sub(HOLES_SHOWN - 3)
        .min(frame.pars.len().saturating_sub(HOLES_SHOWN));
    for hole in (first..frame.pars.len()).take(HOLES_SHOWN) {
        draw_hole(frame, hole, pen);
    }

    let sum = |numbers: &[u32]| {
        numbers
            .iter()
            .fold(0, |sum: u32, &number| sum.saturating_add(number))
    };
    let so_far = Score {
        keystrokes: sum(&frame.done),
        par: sum(&frame.pars[..frame.done.len()]),
    };
    pen.at(0, "all", look.fg(Role::Muted));
    draw_figures(
        [
            None,
            Some(sum(&frame.pars)),
            Some(so_far.keystrokes.saturating_add(frame.keystrokes)),
        ],
        Role::Text,
        pen,
    );
    draw_difference(so_far, pen);
    pen.down(1);

    if !standings.is_empty() {
        pen.rule("standings");
        return standings::draw(standings, pen);
    }
    pen.down(1);
    pen.rule(&frame.level);
    let mut indent = 0;
    // The newest motions come first, so that they are the ones that fit.
    for keys in frame.motions.iter().rev() {
        if indent + width_of(keys) > pen.area.width {
            pen.down(1);
            indent = 0;
        }
        if pen.area.height > 0 {
            indent = pen.at(indent, keys, look.fg(Role::Muted)) + 2;
        }
    }
}

fn draw_hole(frame: &GolfFrame, hole: usize, pen: &mut Pen) {
    let number = Some(hole as u32 + 1);
    let par = frame.pars[hole];
    match frame.done.get(hole) {
        Some(&keystrokes) => {
            draw_figures([number, Some(par), Some(keystrokes)], Role::Text, pen);
            draw_difference(Score { keystrokes, par }, pen);
        }
        None if hole == frame.done.len() => {
            pen.fill(Role::Panel);
            pen.at(0, "▸", pen.look.fg(Role::Accent).bold());
            draw_figures(
                [number, Some(par), Some(frame.keystrokes)],
                Role::Accent,
                pen,
            );
        }
        None => draw_figures([number, Some(par), None], Role::Muted, pen),
    }
    pen.down(1);
}

fn draw_figures(figures: [Option<u32>; 3], role: Role, pen: &mut Pen) {
    for (end, figure) in COLUMNS.into_iter().zip(figures) {
        let text = figure.map_or(String::new(), |figure| figure.min(9999).to_string());
        pen.at(end - width_of(&text), &text, pen.look.fg(role));
    }
}

fn draw_difference(score: Score, pen: &mut Pen) {
    let shown = Score {
        keystrokes: score.keystrokes.min(9999),
        ..score
    };
    pen.right(&shown.difference(), pen.look.fg(score.role()).bold());
}
