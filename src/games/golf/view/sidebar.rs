//! The scorecard beside the page, and below it the standings or the level's motions.

use crate::games::golf::frame::GolfFrame;
use crate::games::trainer::pen::{TextPen, width_of};
use crate::games::trainer::score::ParScore;
use crate::games::trainer::standings::{self, Standing};
use crate::term::Role;

const MAX_HOLES_SHOWN: usize = 9;
/// A card that scrolls has this many holes above the one being played.
const EARLIER_HOLES_SHOWN: usize = 6;
/// Where the card's columns end: the hole's number, its par and its keystrokes.
const COLUMNS: [u16; 3] = [4, 9, 14];
/// The card's heading and total, a gap, and the divider below it.
const OTHER_LINES: usize = 4;
/// The lines that are kept for the standings or the motions.
const MIN_LIST_LINES: usize = 7;
/// Larger numbers would not fit in a column.
const MAX_NUMBER_SHOWN: u32 = 9999;

pub fn draw(frame: &GolfFrame, standings: &[Standing], pen: &mut TextPen) {
    let lines_needed = MAX_HOLES_SHOWN + OTHER_LINES + standings.len().max(MIN_LIST_LINES);
    if usize::from(pen.area.height) >= lines_needed {
        pen.down(1);
    }
    draw_holes(frame, pen);
    draw_total(frame, pen);

    if standings.is_empty() {
        pen.down(1);
        pen.divider(&frame.level);
        draw_motions(frame, pen);
    } else {
        pen.divider("standings");
        standings::draw(standings, pen);
    }
}

fn draw_holes(frame: &GolfFrame, pen: &mut TextPen) {
    for (end, heading) in COLUMNS.into_iter().zip(["hole", "par", "keys"]) {
        pen.write(end - width_of(heading), heading, pen.look.fg(Role::Muted));
    }
    pen.down(1);

    let max_first = frame.pars.len().saturating_sub(MAX_HOLES_SHOWN);
    let first = frame
        .hole()
        .saturating_sub(EARLIER_HOLES_SHOWN)
        .min(max_first);
    for hole in (first..frame.pars.len()).take(MAX_HOLES_SHOWN) {
        draw_hole(frame, hole, pen);
    }
}

/// The difference from par counts only the holes that are done.
fn draw_total(frame: &GolfFrame, pen: &mut TextPen) {
    let done = ParScore {
        keystrokes: saturating_sum(&frame.done),
        par: saturating_sum(&frame.pars[..frame.done.len()]),
    };
    let par = saturating_sum(&frame.pars);
    let keystrokes = done.keystrokes.saturating_add(frame.keystrokes);
    pen.write(0, "all", pen.look.fg(Role::Muted));
    draw_numbers([None, Some(par), Some(keystrokes)], Role::Text, pen);
    draw_difference(done, pen);
    pen.down(1);
}

fn saturating_sum(numbers: &[u32]) -> u32 {
    numbers.iter().copied().fold(0, u32::saturating_add)
}

/// The newest motions come first, so that they are the ones that fit.
fn draw_motions(frame: &GolfFrame, pen: &mut TextPen) {
    let mut indent = 0;
    for keys in frame.motions.iter().rev() {
        if indent + width_of(keys) > pen.area.width {
            pen.down(1);
            indent = 0;
        }
        if pen.area.height > 0 {
            indent = pen.write(indent, keys, pen.look.fg(Role::Muted)) + 2;
        }
    }
}

fn draw_hole(frame: &GolfFrame, hole: usize, pen: &mut TextPen) {
    let number = Some(hole as u32 + 1);
    let par = frame.pars[hole];
    match frame.done.get(hole) {
        Some(&keystrokes) => {
            draw_numbers([number, Some(par), Some(keystrokes)], Role::Text, pen);
            draw_difference(ParScore { keystrokes, par }, pen);
        }
        None if hole == frame.done.len() => {
            pen.fill(Role::Panel);
            pen.write(0, "▸", pen.look.fg(Role::Accent).bold());
            draw_numbers(
                [number, Some(par), Some(frame.keystrokes)],
                Role::Accent,
                pen,
            );
        }
        None => draw_numbers([number, Some(par), None], Role::Muted, pen),
    }
    pen.down(1);
}

/// Writes a number in each of the card's columns that has one.
fn draw_numbers(numbers: [Option<u32>; 3], role: Role, pen: &mut TextPen) {
    for (end, number) in COLUMNS.into_iter().zip(numbers) {
        let Some(number) = number else { continue };
        let text = number.min(MAX_NUMBER_SHOWN).to_string();
        pen.write(end - width_of(&text), &text, pen.look.fg(role));
    }
}

fn draw_difference(score: ParScore, pen: &mut TextPen) {
    let shown = ParScore {
        keystrokes: score.keystrokes.min(MAX_NUMBER_SHOWN),
        ..score
    };
    pen.write_right(&shown.difference(), pen.look.fg(score.role()).bold());
}
