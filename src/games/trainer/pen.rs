//! Writes text and bars down a column of the screen.

use crate::term::{Cell, Depth, Glyphs, Look, Role, Screen};
use crate::words::wrap;
use ratatui::layout::Rect;
use ratatui::style::Style;

/// Text that does not fit, or that lands on other text, is noted as [`Screen::is_clipped`].
pub struct Pen<'a> {
    pub screen: &'a mut Screen,
    pub look: &'a Look,
    /// What is still unwritten. The pen is on its first line, and writes nothing outside it.
    pub area: Rect,
}

pub fn width_of(text: &str) -> u16 {
    text.chars().take(u16::MAX.into()).count() as u16
}

/// `text`, ending in `…` if it is wider than `width`.
pub fn shortened(text: &str, width: u16) -> String {
    match width_of(text) > width {
        true => text
            .chars()
            .take(usize::from(width.saturating_sub(1)))
            .chain(['…'])
            .take(width.into())
            .collect(),
        false => text.to_owned(),
    }
}

/// The last `width` characters of `text`.
pub fn tail(text: &str, width: u16) -> String {
    text.chars()
        .skip(width_of(text).saturating_sub(width).into())
        .collect()
}

/// Text on a block of colour. In 16 colours, terminals would show bold black as grey.
pub fn block(look: &Look, role: Role) -> Style {
    if look.depth == Depth::Basic {
        look.on(role)
    } else {
        look.on(role).bold()
    }
}

impl Pen<'_> {
    fn line(&self) -> Rect {
        Rect {
            height: self.area.height.min(1),
            ..self.area
        }
        .intersection(self.screen.area())
    }

    /// Writes `indent` columns into the line, and returns the column after the text.
    pub fn at(&mut self, indent: u16, text: &str, style: Style) -> u16 {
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
        self.screen
            .note_clipping(overlaps || shown.len() < text.len());
        if width > 0 {
            self.screen.print(x, line.y, &shown, style, self.look);
        }
        indent + width
    }

    /// Writes at the end of the line, and returns the column where the text starts.
    pub fn right(&mut self, text: &str, style: Style) -> u16 {
        let indent = self.area.width.saturating_sub(width_of(text));
        self.at(indent, text, style);
        indent
    }

    /// Writes a sentence in which keys stand between backticks, and returns the column after it.
    pub fn prose(&mut self, indent: u16, text: &str, style: Style) -> u16 {
        let styles = [style, self.look.fg(Role::Yellow).bold()]
            .into_iter()
            .cycle();
        text.split('`')
            .zip(styles)
            .fold(indent, |indent, (part, style)| self.at(indent, part, style))
    }

    /// Writes [`Pen::prose`] on as many lines as it takes.
    pub fn paragraph(&mut self, text: &str, style: Style) {
        for line in wrap(text, self.area.width.into()) {
            self.prose(0, &line, style);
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

    /// A line across, with a heading in it.
    pub fn rule(&mut self, heading: &str) {
        let border = self.look.fg(Role::Border);
        self.at(0, "─", border);
        let after = self.at(1, &format!(" {heading} "), self.look.fg(Role::Muted));
        self.at(
            after,
            &"─".repeat(self.area.width.saturating_sub(after).into()),
            border,
        );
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
        let filled = (u128::from(part) * width)
            .div_ceil(whole.max(1).into())
            .min(width);
        let full = if self.look.glyphs == Glyphs::Ascii {
            "="
        } else {
            "━"
        };
        let after = self.at(0, &full.repeat(filled as usize), self.look.fg(role));
        self.at(
            after,
            &"─".repeat((width - filled) as usize),
            self.look.fg(Role::Border),
        );
        self.down(1);
    }
}
