//! The pad: a row of digits and tools to tap, which also shows the digit, mode and colour in use.

use super::style::{hue_color, mode_color, needs_letters};
use crate::games::sudoku::command::{SudokuCommand, TOOLS, TapTarget};
use crate::games::sudoku::frame::SudokuFrame;
use crate::games::sudoku::grid::Digit;
use crate::term::{Look, Role, Screen};
use ratatui::layout::Rect;
use ratatui::style::Style;

/// How many of the first [`TOOLS`] choose a mode.
const MODE_TOOLS: usize = 3;
/// In less than this, the digits have a line to themselves.
const MIN_WIDTH_TO_SHARE_DIGITS_LINE: u16 = 73;

#[derive(Clone, Copy)]
struct PadButton {
    width: u16,
    target: TapTarget,
}

fn label(tool: SudokuCommand) -> String {
    match tool {
        SudokuCommand::Enter(mode) => format!(" {} ", mode.name()),
        SudokuCommand::Undo => " undo ".into(),
        SudokuCommand::ColorWith(hue) => format!("{} ", hue.letter()),
        _ => " × ".into(),
    }
}

/// The buttons, in lines of at most `width`. The digits, the modes and the other tools each stay together.
fn lines(width: u16) -> Vec<Vec<PadButton>> {
    let digits = Digit::all()
        .map(|digit| PadButton {
            width: (width / 9).clamp(2, 4),
            target: TapTarget::Digit(digit),
        })
        .collect();
    let tools: Vec<_> = TOOLS
        .into_iter()
        .enumerate()
        .map(|(index, tool)| PadButton {
            width: label(tool).chars().count() as u16,
            target: TapTarget::Tool(index),
        })
        .collect();
    let (modes, other_tools) = tools.split_at(MODE_TOOLS);

    let mut lines: Vec<Vec<PadButton>> = vec![digits];
    for group in [modes, other_tools] {
        let may_share = lines.len() > 1 || width >= MIN_WIDTH_TO_SHARE_DIGITS_LINE;
        if may_share
            && let Some(line) = lines.last_mut()
            && length(line) + length(group) <= width
        {
            line.extend(group);
        } else {
            lines.push(group.to_vec());
        }
    }
    lines
}

fn length(line: &[PadButton]) -> u16 {
    line.iter().map(|button| button.width).sum()
}

pub fn height(width: u16) -> u16 {
    lines(width).len() as u16
}

/// Where each button goes. Lines that do not fit in `area` are left out.
pub fn buttons(area: Rect) -> Vec<(Rect, TapTarget)> {
    let mut buttons = Vec::new();
    for (row, line) in area.rows().zip(lines(area.width)) {
        let mut x = row.x + row.width.saturating_sub(length(&line)) / 2;
        for PadButton { width, target } in line {
            buttons.push((Rect { x, width, ..row }, target));
            x += width;
        }
    }
    buttons
}

pub fn draw(frame: &SudokuFrame, area: Rect, look: &Look, screen: &mut Screen) {
    for (area, target) in buttons(area) {
        let (text, style) = match target {
            TapTarget::Digit(digit) => digit_button(frame, digit, area.width, look),
            TapTarget::Tool(index) => tool_button(frame, TOOLS[index], look),
            TapTarget::Cell(_) => continue,
        };
        screen.print(area.x, area.y, &text, style, look);
    }
}

fn digit_button(frame: &SudokuFrame, digit: Digit, width: u16, look: &Look) -> (String, Style) {
    let text = if width < 3 {
        digit.to_string()
    } else {
        format!(" {digit} ")
    };
    let style = if digit == frame.digit {
        look.bold_on(Role::Highlight)
    } else if frame.is_done(digit) {
        look.fg(Role::Border)
    } else {
        Style::new()
            .fg(look.color(Role::Text))
            .bg(look.color(Role::Panel))
            .bold()
    };
    (text, style)
}

fn tool_button(frame: &SudokuFrame, tool: SudokuCommand, look: &Look) -> (String, Style) {
    match tool {
        SudokuCommand::Enter(mode) if mode == frame.mode => {
            (label(tool), look.bold_on(mode_color(mode)))
        }
        SudokuCommand::ColorWith(hue) if hue == frame.notation.hue => {
            (hue.letter().into(), look.bold_on(hue_color(hue)))
        }
        SudokuCommand::ColorWith(hue) => {
            let swatch = if needs_letters(look) {
                hue.letter()
            } else {
                '■'
            };
            (swatch.into(), look.fg(hue_color(hue)))
        }
        _ => (label(tool), look.fg(Role::Muted)),
    }
}
