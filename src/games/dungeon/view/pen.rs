//! Writes the text of the sidebar's panels.

use crate::term::{Look, Panel, Role, Screen};
use ratatui::layout::Rect;
use ratatui::style::Style;

/// Draws a panel, which is drawn anew only when what it `shows` has changed.
pub fn kept<K: PartialEq>(
    panel: &mut Panel<K>,
    screen: &mut Screen,
    area: Rect,
    look: &Look,
    shows: K,
    draw: impl FnOnce(&K, &mut Screen),
) {
    let mut is_clipped = area.intersection(screen.area()) != area;
    if !area.is_empty() {
        panel.draw_cells(screen, area, look, shows, |shows, own| {
            draw(shows, own);
            is_clipped |= own.is_clipped();
        });
        screen.note_clipping(is_clipped);
    }
}

/// `text`, cut short with an ellipsis if it is longer than `most`.
pub fn shortened(text: &str, most: usize) -> String {
    match text.chars().count() > most {
        true => text
            .chars()
            .take(most.saturating_sub(1))
            .chain(['…'])
            .collect(),
        false => text.to_owned(),
    }
}

/// Writes from left to right, and line by line.
pub struct Pen<'a> {
    screen: &'a mut Screen,
    look: &'a Look,
    pub x: u16,
    pub y: u16,
}

impl<'a> Pen<'a> {
    pub fn new(screen: &'a mut Screen, look: &'a Look) -> Self {
        Self {
            screen,
            look,
            x: 0,
            y: 0,
        }
    }

    /// The columns left on this line.
    pub fn room(&self) -> usize {
        self.screen.size().width.saturating_sub(self.x).into()
    }

    pub fn styled(&mut self, text: &str, style: Style) -> &mut Self {
        if !text.is_empty() {
            self.screen.print(self.x, self.y, text, style, self.look);
        }
        self.x += text.chars().count() as u16;
        self
    }

    pub fn put(&mut self, text: &str, role: Role) -> &mut Self {
        self.styled(text, self.look.fg(role))
    }

    pub fn bold(&mut self, text: &str, role: Role) -> &mut Self {
        self.styled(text, self.look.fg(role).bold())
    }

    /// Moves on to where `text` would end the line.
    pub fn align_right(&mut self, text: &str) -> &mut Self {
        self.x += self.room().saturating_sub(text.chars().count()) as u16;
        self
    }

    pub fn next_line(&mut self) {
        self.x = 0;
        self.y = self.y + 1;
    }
}
