//! Writes text and bars down a column of the screen.

use crate::term::{Depth, Glyphs, Look, Role, Screen};
use ratatui::layout::Rect;
use ratatui::style::Style;

pub struct Pen<'a> {
    pub screen: &'a mut Screen,
    pub look: &'a Look,
    /// What is still unwritten. The pen is on its first line, and writes nothing outside it.
    pub area: Rect,
}

pub fn width_of(text: &str) -> u16 {
    text.chars().take(u16::MAX.into()).count() as u16
}

/// Text on a block of colour. In 16 colours, terminals would show bold black as grey.
pub fn block(look: &Look, role: Role) -> Style {
    if look.depth == Depth::Basic { look.on(role) } else { look.on(role).bold() }
}

impl Pen<'_> {
    /// Writes `indent` columns into the line, and returns the column after the text.
    pub fn at(&mut self, indent: u16, text: &str, style: Style) -> u16 {
        let room = if self.area.height == 0 { 0 } else { self.area.width.saturating_sub(indent) };
        let text: String = text.chars().take(room.into()).collect();
        self.screen.print(self.area.x.saturating_add(indent), self.area.y, &text, style, self.look);
        indent + width_of(&text)
    }

    /// Writes at the end of the line, and returns the column where the text starts.
    pub fn right(&mut self, text: &str, style: Style) -> u16 {
        let indent = self.area.width.saturating_sub(width_of(text));
        self.at(indent, text, style);
        indent
    }

    /// Writes a sentence in which keys stand between backticks.
    pub fn prose(&mut self, mut indent: u16, text: &str, style: Style) {
        let key = self.look.fg(Role::Yellow).bold();
        for (part, style) in text.split('`').zip([style, key].into_iter().cycle()) {
            indent = self.at(indent, part, style);
        }
    }

    pub fn down(&mut self, lines: u16) {
        let lines = lines.min(self.area.height);
        self.area.y += lines;
        self.area.height -= lines;
    }

    /// Colours the line's background.
    pub fn fill(&mut self, role: Role) {
        self.at(0, &" ".repeat(self.area.width.into()), Style::new().bg(self.look.color(role)));
    }

    /// A line across, with a heading in it.
    pub fn rule(&mut self, heading: &str) {
        self.at(0, &"─".repeat(self.area.width.into()), self.look.fg(Role::Border));
        self.at(1, &format!(" {heading} "), self.look.fg(Role::Muted));
        self.down(1);
    }

    /// A line with a label at its start and a value at its end.
    pub fn row(&mut self, label: &str, value: &str, role: Role) {
        self.at(0, label, self.look.fg(Role::Muted));
        self.right(value, self.look.fg(role).bold());
        self.down(1);
    }

    /// A line that is filled as `part` is to `whole`.
    pub fn bar(&mut self, part: u64, whole: u64, role: Role) {
        let width = u128::from(self.area.width);
        let filled = (u128::from(part) * width).div_ceil(whole.max(1).into()).min(width);
        let full = if self.look.glyphs == Glyphs::Ascii { "=" } else { "━" };
        self.at(0, &"─".repeat(width as usize), self.look.fg(Role::Border));
        self.at(0, &full.repeat(filled as usize), self.look.fg(role));
        self.down(1);
    }
}
