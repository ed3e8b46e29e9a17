//! A box of text in the middle of the screen, which leaves out what matters least until it fits.

use super::{Frame, MouseUse, StyledLine, bold, labelled, prose, wrap_line};
use crate::term::{Look, Role};
use crate::text::Section;
use ratatui::layout::{Margin, Rect, Size};
use ratatui::text::Line;

const MIN_TEXT_WIDTH: usize = 44;
const MAX_TEXT_WIDTH: usize = 70;
/// The card's two borders, and the footer.
const ROWS_AROUND_TEXT: u16 = 3;
/// This many extra paragraphs are worth more than the gaps. Any further ones are worth less.
const EXTRAS_BEFORE_GAPS: usize = 3;

/// How much a paragraph matters, when not all of them fit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Priority {
    /// Never left out.
    Vital,
    Useful,
    Extra,
    /// An empty line.
    Spacing,
}

/// Lines that are kept or left out together.
struct Paragraph {
    priority: Priority,
    lines: Vec<StyledLine>,
    mouse_use: MouseUse,
}

pub struct Card<'a> {
    pub look: &'a Look,
    /// The width that text is wrapped to.
    pub width: usize,
    paragraphs: Vec<Paragraph>,
}

impl<'a> Card<'a> {
    pub fn new(frame: &Frame<'a>) -> Self {
        let margins = if frame.is_narrow() { 4 } else { 6 };
        let available = frame.screen.size().width.saturating_sub(margins);
        Self {
            look: frame.look,
            width: usize::from(available).min(MAX_TEXT_WIDTH),
            paragraphs: Vec::new(),
        }
    }

    fn push(&mut self, priority: Priority, lines: Vec<StyledLine>) -> &mut Self {
        self.paragraphs.push(Paragraph {
            priority,
            lines,
            mouse_use: MouseUse::Clicking,
        });
        self
    }

    /// Adds a styled line, wrapped if need be.
    pub fn line(&mut self, priority: Priority, line: impl Into<StyledLine>) -> &mut Self {
        self.push(priority, wrap_line(line.into(), self.width))
    }

    /// Adds a line that the player is meant to select with the mouse, such as an `ssh` command.
    pub fn line_to_copy(&mut self, priority: Priority, line: impl Into<StyledLine>) -> &mut Self {
        self.paragraphs.push(Paragraph {
            priority,
            lines: wrap_line(line.into(), self.width),
            mouse_use: MouseUse::CopyingText,
        });
        self
    }

    /// Adds a paragraph in one colour.
    pub fn text(&mut self, priority: Priority, role: Role, text: &str) -> &mut Self {
        self.push(priority, prose(self.look, role, text, self.width))
    }

    /// Adds rows of a label and its text. Each row is a paragraph, so the last are left out first.
    pub fn rows(&mut self, priority: Priority, role: Role, section: &Section) -> &mut Self {
        for line in labelled(self.look, role, section, self.width) {
            let label = &line.spans[0].content;
            let continues_row = label.trim().is_empty();
            if continues_row && let Some(row) = self.paragraphs.last_mut() {
                row.lines.push(line);
            } else {
                self.push(priority, vec![line]);
            }
        }
        self
    }

    /// Adds an empty line, unless it would be the first line or follow another.
    pub fn gap(&mut self) -> &mut Self {
        self.drop_empty_paragraphs();
        if let Some(last) = self.paragraphs.last()
            && last.priority != Priority::Spacing
        {
            self.push(Priority::Spacing, vec![Line::default()]);
        }
        self
    }

    fn drop_empty_paragraphs(&mut self) {
        self.paragraphs
            .retain(|paragraph| !paragraph.lines.is_empty());
    }

    fn height(&self) -> usize {
        self.paragraphs
            .iter()
            .map(|paragraph| paragraph.lines.len())
            .sum()
    }

    fn shrink_to(&mut self, max_height: usize) {
        self.drop_empty_paragraphs();
        self.paragraphs
            .pop_if(|last| last.priority == Priority::Spacing);
        self.drop_until_it_fits(max_height, Priority::Extra, EXTRAS_BEFORE_GAPS);
        self.drop_until_it_fits(max_height, Priority::Spacing, 0);
        self.drop_until_it_fits(max_height, Priority::Extra, 0);
        self.drop_until_it_fits(max_height, Priority::Useful, 0);
    }

    /// Drops paragraphs of this priority, last first, but keeps `min_kept` of them.
    fn drop_until_it_fits(&mut self, max_height: usize, priority: Priority, min_kept: usize) {
        let has_priority = |paragraph: &Paragraph| paragraph.priority == priority;
        let count = self
            .paragraphs
            .iter()
            .filter(|paragraph| has_priority(paragraph))
            .count();
        for _ in min_kept..count {
            if self.height() <= max_height {
                return;
            }
            if let Some(last) = self.paragraphs.iter().rposition(has_priority) {
                self.paragraphs.remove(last);
            }
        }
    }

    /// Returns the area of its text.
    pub fn draw(mut self, frame: &mut Frame, role: Role, title: &str) -> Rect {
        let max_height = usize::from(frame.screen.size().height.saturating_sub(ROWS_AROUND_TEXT));
        self.shrink_to(max_height);
        let padding = Margin {
            horizontal: if frame.is_narrow() { 0 } else { 1 },
            vertical: if self.height() + 2 <= max_height {
                1
            } else {
                0
            },
        };

        let mut lines = Vec::new();
        for paragraph in self.paragraphs {
            if paragraph.mouse_use == MouseUse::CopyingText {
                frame.mouse_use = MouseUse::CopyingText;
            }
            lines.extend(paragraph.lines);
        }

        let widest = lines.iter().map(Line::width).max().unwrap_or(0);
        let text_width = widest.max(MIN_TEXT_WIDTH.min(self.width)) as u16;
        // A box takes two columns at each side, and a row above and below.
        let size = Size::new(
            text_width + 2 * (2 + padding.horizontal),
            lines.len() as u16 + 2 * (1 + padding.vertical),
        );
        let area = frame.centered_area(size);
        let text_area = frame
            .boxed(area, role, bold(self.look, role, title))
            .inner(padding);
        frame.lines(text_area, lines);
        text_area
    }
}
