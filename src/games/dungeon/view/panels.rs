//! Helpers for the panels around the room: caching them, and writing their text.

use crate::term::{Look, Panel, Role, Screen};
use ratatui::layout::Rect;
use ratatui::style::Style;

/// Puts a panel in `area`. `draw` gets a blank screen of that size, and is called only when `key` has changed, so
/// the key must hold all that the panel shows.
pub fn draw_cached<K: PartialEq>(
    panel: &mut Panel<K>,
    screen: &mut Screen,
    area: Rect,
    look: &Look,
    key: K,
    draw: impl FnOnce(&K, &mut Screen),
) {
    if area.is_empty() {
        return;
    }
    let mut is_clipped = area.intersection(screen.area()) != area;
    panel.draw_cells(screen, area, look, key, |key, panel_screen| {
        draw(key, panel_screen);
        is_clipped |= panel_screen.is_clipped();
    });
    screen.note_clipping(is_clipped);
}

/// `text`, cut short with an ellipsis if it has more than `max_chars`.
pub fn truncate(text: &str, max_chars: usize) -> String {
    if text.chars().count() <= max_chars {
        return text.to_owned();
    }
    let mut start: String = text.chars().take(max_chars.saturating_sub(1)).collect();
    start.push('…');
    start
}

/// Writes from left to right, and line by line.
pub struct PanelWriter<'a> {
    screen: &'a mut Screen,
    look: &'a Look,
    pub x: u16,
    y: u16,
}

impl<'a> PanelWriter<'a> {
    pub fn new(screen: &'a mut Screen, look: &'a Look) -> Self {
        Self {
            screen,
            look,
            x: 0,
            y: 0,
        }
    }

    pub fn columns_left(&self) -> usize {
        self.screen.size().width.saturating_sub(self.x).into()
    }

    pub fn styled(&mut self, text: &str, style: Style) {
        if !text.is_empty() {
            self.screen.print(self.x, self.y, text, style, self.look);
        }
        self.x += text.chars().count() as u16;
    }

    pub fn put(&mut self, text: &str, role: Role) {
        self.styled(text, self.look.fg(role));
    }

    pub fn bold(&mut self, text: &str, role: Role) {
        self.styled(text, self.look.fg(role).bold());
    }

    /// Moves on to where `text` would end one column short of the right edge.
    pub fn align_right(&mut self, text: &str) {
        let width = text.chars().count() + 1;
        self.x += self.columns_left().saturating_sub(width) as u16;
    }

    pub fn next_line(&mut self) {
        self.x = 0;
        self.y += 1;
    }
}
