//! Golf's picture in the lobby: a shot along a line of text, to a flag.

use super::canvas::{cursor_style, target_style};
use crate::term::{Look, Role, Screen};
use ratatui::layout::Rect;

struct Emblem {
    text: &'static str,
    /// The target's column in `text`.
    target: u16,
    /// The keys that get there.
    keys: &'static str,
    /// The ball's path, drawn above the text.
    flight: &'static [&'static str],
}

/// The text, the grass and the keys.
const LINES_BELOW_FLIGHT: u16 = 3;

impl Emblem {
    fn width(&self) -> u16 {
        self.text.len() as u16
    }

    fn height(&self) -> u16 {
        self.flight.len() as u16 + LINES_BELOW_FLIGHT
    }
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
    let fits = |emblem: &Emblem| emblem.width() <= area.width && emblem.height() <= area.height;
    let Some(emblem) = [LARGE, SMALL].into_iter().find(fits) else {
        return;
    };
    let width = emblem.width();
    let height = emblem.height();
    let left = area.x + (area.width - width) / 2;
    let top = area.y + (area.height - height) / 2;
    let ground = top + height - LINES_BELOW_FLIGHT;
    let pole = left + emblem.target;

    for (y, row) in (top..).zip(emblem.flight) {
        screen.print(left, y, row, look.fg(Role::Muted), look);
        screen.print(pole, y, "┃", look.fg(Role::Text), look);
    }
    screen.print(pole + 1, top, "██▶", look.fg(Role::Red), look);

    let target = usize::from(emblem.target);
    let under_cursor = &emblem.text[..1];
    let under_target = &emblem.text[target..=target];
    let cursor = cursor_style(look, Role::Text);
    screen.print(left, ground, emblem.text, look.fg(Role::Text), look);
    screen.overprint(left, ground, under_cursor, cursor, look);
    screen.overprint(pole, ground, under_target, target_style(look), look);

    let grass = "▀".repeat(width.into());
    screen.print(left, ground + 1, &grass, look.fg(Role::Green), look);
    let key_style = look.fg(Role::Yellow).bold();
    screen.print(
        left + width / 2 - 1,
        ground + 2,
        emblem.keys,
        key_style,
        look,
    );
}
