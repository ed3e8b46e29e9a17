//! The sudoku's picture in the lobby.

use crate::term::{Look, Role, Screen};
use ratatui::layout::{Constraint, Rect};

/// Digits are givens, `a` to `i` are entries of 1 to 9, and `@` is the cursor. The largest first.
const PICTURES: [&[&str]; 2] = [
    &[
        "╭───────────┬───────────┬───────────╮",
        "│ 4   ·   i │ ·   7   · │ b   ·   8 │",
        "│ ·   7   · │ 2   @   9 │ ·   d   · │",
        "│ b   ·   8 │ ·   c   · │ 7   ·   · │",
        "├───────────┼───────────┼───────────┤",
        "│ ·   3   · │ g   ·   1 │ ·   9   · │",
        "│ 7   ·   f │ ·   4   · │ 3   ·   b │",
        "│ ·   i   · │ 6   ·   · │ ·   7   · │",
        "╰───────────┴───────────┴───────────╯",
    ],
    &[
        "╭───────┬───────╮",
        "│ 4 · i │ · 7 · │",
        "│ · 7 · │ 2 @ 9 │",
        "│ b · 8 │ · c · │",
        "╰───────┴───────╯",
    ],
];

/// Width and height.
fn size(picture: &[&str]) -> (u16, u16) {
    (picture[0].chars().count() as u16, picture.len() as u16)
}

pub fn draw(area: Rect, look: &Look, screen: &mut Screen) {
    let fits = |picture: &&[&str]| {
        let (width, height) = size(picture);
        width <= area.width && height <= area.height
    };
    let Some(picture) = PICTURES.into_iter().find(fits) else {
        return;
    };
    let (width, height) = size(picture);
    let area = area.centered(Constraint::Length(width), Constraint::Length(height));
    for (y, row) in (area.y..).zip(picture) {
        for (x, char) in (area.x..).zip(row.chars()) {
            let (char, style) = match char {
                '@' => ('5', look.on(Role::Magenta).bold()),
                // 7 is shown as the preselected digit.
                '7' | 'g' => ('7', look.fg(Role::Highlight).bold()),
                '1'..='9' => (char, look.fg(Role::Text).bold()),
                'a'..='i' => (char::from(char as u8 - b'a' + b'1'), look.fg(Role::Cyan)),
                _ => (char, look.fg(Role::Muted)),
            };
            screen.print(x, y, &char.to_string(), style, look);
        }
    }
}
