//! Writes text and bars down a column of the screen.

use crate::term::{Cell, Glyphs, Look, Role, Screen};
use crate::words::wrap;
use ratatui::layout::Rect;
use ratatui::style::Style;

/// Writes in an area line by line, from the top. Colours are given as a [`Role`], which the theme turns into a colour.
///
/// Text that does not fit, or that lands on other text, is noted as [`Screen::is_clipped`].
pub struct TextPen<'a> {
    pub screen: &'a mut Screen,
    pub look: &'a Look,
    /// What is still unwritten. The pen is on its first line, and writes nothing outside it.
    pub area: Rect,
}

/// The columns that `text` takes. The trainers draw no wide characters.
pub fn width_of(text: &str) -> u16 {
    text.chars().take(u16::MAX.into()).count() as u16
}

/// `text`, ending in `…` if it is wider than `width`.
pub fn shortened(text: &str, width: u16) -> String {
    if width_of(text) <= width {
        return text.to_owned();
    }
    if width == 0 {
        return String::new();
    }
    let mut short: String = text.chars().take(usize::from(width - 1)).collect();
    short.push('…');
    short
}

/// The last `width` characters of `text`.
pub fn tail(text: &str, width: u16) -> String {
    text.chars()
        .skip(width_of(text).saturating_sub(width).into())
        .collect()
}

impl<'a> TextPen<'a> {
    pub fn new(screen: &'a mut Screen, look: &'a Look, area: Rect) -> Self {
        Self { screen, look, area }
    }

    /// The part of the current line that is on the screen.
    fn line(&self) -> Rect {
        let height = self.area.height.min(1);
        let line = Rect {
            height,
            ..self.area
        };
        line.intersection(self.screen.area())
    }

    /// Writes `indent` columns into the line, and returns the column after the text.
    pub fn write(&mut self, indent: u16, text: &str, style: Style) -> u16 {
        let line = self.line();
        let room = if line.is_empty() {
            0
        } else {
            line.width.saturating_sub(indent)
        };
        let shown: String = text.chars().take(room.into()).collect();
        let x = line.x.saturating_add(indent);
        let width = width_of(&shown);

        let overlaps = (x..x + width).any(|x| self.screen.get(x, line.y).char() != ' ');
        let is_cut = shown.len() < text.len();
        self.screen.note_clipping(overlaps || is_cut);
        if width > 0 {
            self.screen.print(x, line.y, &shown, style, self.look);
        }
        indent + width
    }

    /// Writes at the end of the line, and returns the column where the text starts.
    pub fn write_right(&mut self, text: &str, style: Style) -> u16 {
        let indent = self.area.width.saturating_sub(width_of(text));
        self.write(indent, text, style);
        indent
    }

    /// Writes a sentence and highlights the keys in it, which stand between backticks. Returns the column after it.
    pub fn write_with_keys(&mut self, mut indent: u16, text: &str, style: Style) -> u16 {
        let key_style = self.look.fg(Role::Yellow).bold();
        for (index, part) in text.split('`').enumerate() {
            let is_key = index % 2 == 1;
            let part_style = if is_key { key_style } else { style };
            indent = self.write(indent, part, part_style);
        }
        indent
    }

    /// Like [`TextPen::write_with_keys`], but wraps the text and moves below it.
    pub fn paragraph(&mut self, text: &str, style: Style) {
        for line in wrap(text, self.area.width.into()) {
            self.write_with_keys(0, &line, style);
            self.down(1);
        }
    }

    pub fn down(&mut self, lines: u16) {
        let lines = lines.min(self.area.height);
        self.area.y += lines;
        self.area.height -= lines;
    }

    /// Colours the line's background.
    pub fn fill(&mut self, role: Role) {
        self.screen
            .fill(self.line(), Cell::blank(self.look.color(role).into()));
    }

    /// Draws a line across with a heading in it, and moves down.
    pub fn divider(&mut self, heading: &str) {
        let border = self.look.fg(Role::Border);
        self.write(0, "─", border);
        let after = self.write(1, &format!(" {heading} "), self.look.fg(Role::Muted));
        let rest = "─".repeat(self.area.width.saturating_sub(after).into());
        self.write(after, &rest, border);
        self.down(1);
    }

    /// Writes a label at the start of the line and a value at its end, and moves down.
    pub fn labelled_value(&mut self, label: &str, value: &str, role: Role) {
        self.write(0, label, self.look.fg(Role::Muted));
        self.write_right(value, self.look.fg(role).bold());
        self.down(1);
    }

    /// Draws a progress bar that is `part / whole` full, and moves down.
    pub fn bar(&mut self, part: u64, whole: u64, role: Role) {
        let width = u128::from(self.area.width);
        let filled = (u128::from(part) * width)
            .div_ceil(whole.max(1).into())
            .min(width);
        let full = if self.look.glyphs == Glyphs::Ascii {
            "="
        } else {
            "━"
        };
        let after = self.write(0, &full.repeat(filled as usize), self.look.fg(role));
        let rest = "─".repeat((width - filled) as usize);
        self.write(after, &rest, self.look.fg(Role::Border));
        self.down(1);
    }
}
