//! Golf's picture in the lobby: a shot along a line of text, to a flag.

use super::sheet::{cursor_style, target_style};
use crate::term::{Look, Role, Screen};
use ratatui::layout::Rect;

/// The line of text, the target's column in it, the keys that get there, and the ball's flight above.
struct Emblem {
    text: &'static str,
    target: u16,
    keys: &'static str,
    flight: &'static [&'static str],
}

#[rustfmt::skip]
const SMALL: Emblem = Emblem { text: "the quick brown fox ran", target: 18, keys: "fx", flight: &[
    "      · · · ·",
    "   ·           ·",
    " ·               ·",
] };

#[rustfmt::skip]
const LARGE: Emblem = Emblem { text: "let hole = green.find(|cup| cup.flag);", target: 32, keys: "2ff", flight: &[
    "             ·  ·  ·  ·",
    "        ·                 ·",
    "     ·                      ·",
    "   ·                          ·",
    " ·                             ·",
] };

pub fn draw_emblem(area: Rect, look: &Look, screen: &mut Screen) {
    let size = |emblem: &Emblem| (emblem.text.len() as u16, emblem.flight.len() as u16 + 3);
    let fits = |emblem: &Emblem| size(emblem).0 <= area.width && size(emblem).1 <= area.height;
    let Some(emblem) = [LARGE, SMALL].into_iter().find(fits) else {
        return;
    };
    let (width, height) = size(&emblem);
    let left = area.x + (area.width - width) / 2;
    let top = area.y + (area.height - height) / 2;
    let ground = top + height - 3;
    let pole = left + emblem.target;
    for (y, row) in (top..).zip(emblem.flight) {
        screen.print(left, y, row, look.fg(Role::Muted), look);
        screen.print(pole, y, "┃", look.fg(Role::Text), look);
    }
    screen.print(pole + 1, top, "██▶", look.fg(Role::Red), look);
    screen.print(left, ground, emblem.text, look.fg(Role::Text), look);
    screen.overprint(
        left,
        ground,
        &emblem.text[..1],
        cursor_style(look, Role::Text),
        look,
    );
    screen.overprint(
        pole,
        ground,
        &emblem.text[emblem.target.into()..][..1],
        target_style(look),
        look,
    );
    screen.print(
        left,
        ground + 1,
        &"▀".repeat(width.into()),
        look.fg(Role::Green),
        look,
    );
    screen.print(
        left + width / 2 - 1,
        ground + 2,
        emblem.keys,
        look.fg(Role::Yellow).bold(),
        look,
    );
}
