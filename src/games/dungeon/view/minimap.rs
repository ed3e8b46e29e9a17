//! The floor's name and map, in two sizes.

use super::super::content::{Code, Realm};
use super::super::floors::{Chart, GRID, Known, Purpose};
use super::pen::Pen;
use crate::term::{Look, Role, Screen};
use ratatui::style::Style;

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Minimap {
    pub chart: Chart,
    pub here: u8,
    pub realm: Code,
    pub depth: u8,
    pub floors: u8,
    /// The round trip in milliseconds, or 0 if it is not known.
    pub ping: u16,
    pub is_large: bool,
}

impl Minimap {
    pub fn height(&self) -> u16 {
        3 + if self.is_large {
            2 * GRID as u16 - 1
        } else {
            GRID as u16
        }
    }

    pub fn draw(&self, screen: &mut Screen, look: &Look) {
        let width = usize::from(screen.size().width) - usize::from(!self.is_large);
        let mut pen = Pen::new(screen, look);
        pen.bold(
            Realm::from_code(self.realm).map_or("", |realm| realm.name),
            Role::Accent,
        )
        .next_line();
        let rule = |pen: &mut Pen, [left, right]: [&str; 2], words: &str, role| {
            let rest = "─".repeat(width.saturating_sub(2 + words.len()));
            pen.put(left, Role::Border)
                .put(words, role)
                .put(&rest, Role::Border)
                .put(right, Role::Border)
                .next_line();
        };
        let title = format!(" Floor {}/{} ", u16::from(self.depth) + 1, self.floors);
        rule(
            &mut pen,
            if self.is_large {
                ["─"; 2]
            } else {
                ["╭", "╮"]
            },
            &title,
            Role::Muted,
        );
        for row in 0..GRID {
            match self.is_large {
                true => self.draw_large_row(&mut pen, row, look),
                false => self.draw_row(&mut pen, row, look),
            }
        }
        let ping = if self.ping > 0 {
            format!(" ping {} ms ", self.ping.min(9999))
        } else {
            String::new()
        };
        let role = if self.ping > 200 {
            Role::Orange
        } else {
            Role::Muted
        };
        rule(
            &mut pen,
            if self.is_large {
                ["─"; 2]
            } else {
                ["╰", "╯"]
            },
            &ping,
            role,
        );
    }

    fn is_known(&self, place: usize) -> bool {
        self.chart
            .as_flattened()
            .get(place)
            .is_some_and(|room| room.0 != Known::Not)
    }

    fn is_linked_leftwards(&self, place: usize) -> bool {
        !place.is_multiple_of(GRID) && self.is_known(place) && self.is_known(place - 1)
    }

    fn sign(&self, place: usize) -> (&'static str, Role) {
        match self.chart.as_flattened()[place] {
            _ if place == usize::from(self.here) => ("@", Role::Cyan),
            (Known::Not, _) => (" ", Role::Text),
            (_, Purpose::Boss) => ("B", Role::Red),
            (_, Purpose::Treasure) => ("T", Role::Yellow),
            (_, Purpose::Shop) => ("$", Role::Green),
            (_, Purpose::Altar) => ("A", Role::Magenta),
            (_, Purpose::Trial) => ("!", Role::Orange),
            (_, Purpose::Secret) => ("?", Role::Blue),
            (Known::Glimpsed, _) => ("□", Role::Text),
            (Known::Visited, _) => ("■", Role::Muted),
        }
    }

    fn draw_row(&self, pen: &mut Pen, row: usize, look: &Look) {
        pen.put("│", Role::Border);
        for place in row * GRID..(row + 1) * GRID {
            let (sign, role) = self.sign(place);
            let style = if sign == "@" {
                look.on(role)
            } else {
                look.fg(role)
            };
            pen.put(
                if self.is_linked_leftwards(place) {
                    "─"
                } else {
                    " "
                },
                Role::Border,
            );
            pen.styled(sign, if sign.is_ascii() { style.bold() } else { style });
        }
        pen.put(" │", Role::Border).next_line();
    }

    /// Rooms are three cells wide, with a line for each door.
    fn draw_large_row(&self, pen: &mut Pen, row: usize, look: &Look) {
        let margin = pen.room().saturating_sub(4 * GRID - 1) as u16 / 2;
        let places = row * GRID..(row + 1) * GRID;
        pen.x = margin;
        for place in places.clone() {
            if place > places.start {
                pen.put(
                    if self.is_linked_leftwards(place) {
                        "─"
                    } else {
                        " "
                    },
                    Role::Muted,
                );
            }
            let (text, style) = match (self.sign(place), self.chart.as_flattened()[place].0) {
                ((" ", _), _) => ("   ".to_owned(), Style::new()),
                (("■", _), _) => ("███".to_owned(), look.fg(Role::Border)),
                (("□", role), _) => ("[ ]".to_owned(), look.fg(role)),
                ((sign, role), Known::Glimpsed) => (format!("[{sign}]"), look.fg(role).bold()),
                ((sign, role), _) => (format!(" {sign} "), look.on(role).bold()),
            };
            pen.styled(&text, style);
        }
        pen.next_line();
        if row < GRID - 1 {
            for place in places.filter(|&place| self.is_known(place) && self.is_known(place + GRID))
            {
                pen.x = margin + 4 * (place % GRID) as u16 + 1;
                pen.put("│", Role::Muted);
            }
            pen.next_line();
        }
    }
}
