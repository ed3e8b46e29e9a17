//! The row of digits and tools to tap, which also shows the digit, mode and colour in use.

use super::paint::{hue_color, mode_color, needs_letters};
use crate::games::sudoku::command::{Command, TOOLS, Target};
use crate::games::sudoku::frame::SudokuFrame;
use crate::games::sudoku::grid::Digit;
use crate::term::{Look, Role, Screen};
use ratatui::layout::Rect;
use ratatui::style::Style;

fn label(tool: Command) -> String {
    match tool {
        Command::Enter(mode) => format!(" {} ", mode.name()),
        Command::Undo => " undo ".into(),
        Command::ColorWith(hue) => format!("{} ", hue.letter()),
        _ => " × ".into(),
    }
}

/// The buttons in centred lines of at most `width`, each with its width.
fn lines(width: u16) -> Vec<Vec<(u16, Target)>> {
    let digits = Digit::all()
        .map(|digit| ((width / 9).clamp(2, 4), Target::Digit(digit)))
        .collect();
    let tools: Vec<_> = (0..)
        .zip(TOOLS)
        .map(|(nth, tool)| (label(tool).chars().count() as u16, Target::Tool(nth)))
        .collect();
    let mut lines: Vec<Vec<_>> = Vec::new();
    for group in [digits, tools[..3].to_vec(), tools[3..].to_vec()] {
        match lines.last_mut() {
            Some(line)
                if length(line) + length(&group) <= width && (line.len() < 9 || width > 72) =>
            {
                line.extend(group)
            }
            _ => lines.push(group),
        }
    }
    lines
}

fn length(line: &[(u16, Target)]) -> u16 {
    line.iter().map(|(width, _)| width).sum()
}

pub fn height(width: u16) -> u16 {
    lines(width).len() as u16
}

/// Those that fit in `area`.
pub fn buttons(area: Rect) -> Vec<(Rect, Target)> {
    let mut buttons = Vec::new();
    for (row, line) in area.rows().zip(lines(area.width)) {
        let mut x = row.x + row.width.saturating_sub(length(&line)) / 2;
        for (width, target) in line {
            buttons.push((Rect { x, width, ..row }, target));
            x += width;
        }
    }
    buttons
}

pub fn draw(frame: &SudokuFrame, area: Rect, look: &Look, screen: &mut Screen) {
    let key = |role| {
        Style::new()
            .fg(look.color(role))
            .bg(look.color(Role::Panel))
    };
    for (area, target) in buttons(area) {
        let (text, style) = match target {
            Target::Digit(digit) => {
                let is_done = frame.placed(digit) == 9;
                let style = match digit == frame.digit {
                    true => look.on(Role::Highlight).bold(),
                    false if is_done => look.fg(Role::Border),
                    false => key(Role::Text).bold(),
                };
                (
                    if area.width < 3 {
                        digit.to_string()
                    } else {
                        format!(" {digit} ")
                    },
                    style,
                )
            }
            Target::Tool(nth) => match TOOLS[nth] {
                tool @ Command::Enter(mode) if mode == frame.mode => {
                    (label(tool), look.on(mode_color(mode)).bold())
                }
                Command::ColorWith(hue) if hue == frame.notation.hue => {
                    (hue.letter().into(), look.on(hue_color(hue)).bold())
                }
                Command::ColorWith(hue) => {
                    let swatch = if needs_letters(look) {
                        hue.letter()
                    } else {
                        '■'
                    };
                    (swatch.into(), look.fg(hue_color(hue)))
                }
                tool => (label(tool), look.fg(Role::Muted)),
            },
            Target::Cell(_) => continue,
        };
        screen.print(area.x, area.y, &text, style, look);
    }
}
