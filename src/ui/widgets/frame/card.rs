//! A box in the middle of the screen, which leaves out what matters least until it fits.

use super::{Frame, Text, bold, flow, labelled};
use crate::term::{Look, Role};
use crate::text::Section;
use ratatui::layout::{Margin, Rect, Size};
use ratatui::text::Line;

/// How much a line matters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Need {
    Vital,
    Useful,
    Extra,
    Spacing,
}

pub struct Card<'a> {
    pub look: &'a Look,
    /// Of its text.
    pub width: usize,
    /// Each is kept or left out whole.
    paragraphs: Vec<(Need, Vec<Text>)>,
}

impl<'a> Card<'a> {
    pub fn new(frame: &Frame<'a>) -> Self {
        let margins = if frame.is_narrow() { 4 } else { 6 };
        Self {
            look: frame.look,
            width: usize::from(frame.screen.size().width.saturating_sub(margins)).min(70),
            paragraphs: Vec::new(),
        }
    }

    pub fn line(&mut self, need: Need, line: impl Into<Text>) -> &mut Self {
        self.paragraphs.push((need, flow(line.into(), self.width)));
        self
    }

    pub fn text(&mut self, need: Need, role: Role, text: &str) -> &mut Self {
        self.paragraphs
            .push((need, super::prose(self.look, role, text, self.width)));
        self
    }

    /// Rows of a label and its text, of which the last are left out first.
    pub fn rows(&mut self, need: Need, role: Role, section: &Section) -> &mut Self {
        for line in labelled(self.look, role, section, self.width) {
            match self
                .paragraphs
                .last_mut()
                .filter(|_| line.spans[0].content.trim().is_empty())
            {
                Some((_, lines)) => lines.push(line),
                None => self.paragraphs.push((need, vec![line])),
            }
        }
        self
    }

    pub fn gap(&mut self) -> &mut Self {
        self.paragraphs.retain(|(_, lines)| !lines.is_empty());
        if self
            .paragraphs
            .last()
            .is_some_and(|(need, _)| *need != Need::Spacing)
        {
            self.paragraphs.push((Need::Spacing, vec![Line::default()]));
        }
        self
    }

    fn height(&self) -> usize {
        self.paragraphs.iter().map(|(_, lines)| lines.len()).sum()
    }

    /// Gives the place of its text.
    pub fn draw(mut self, frame: &mut Frame, role: Role, title: &str) -> Rect {
        self.gap().paragraphs.pop();
        let room = usize::from(frame.screen.size().height.saturating_sub(3));
        // A few gaps are worth more than the last extras.
        for (need, kept) in [
            (Need::Extra, 3),
            (Need::Spacing, 0),
            (Need::Extra, 0),
            (Need::Useful, 0),
        ] {
            while self.height() > room
                && self
                    .paragraphs
                    .iter()
                    .filter(|(own, _)| *own == need)
                    .count()
                    > kept
                && let Some(last) = self.paragraphs.iter().rposition(|(own, _)| *own == need)
            {
                self.paragraphs.remove(last);
            }
        }
        let air = u16::from(self.height() + 2 <= room);
        let lines: Vec<_> = self
            .paragraphs
            .into_iter()
            .flat_map(|(_, lines)| lines)
            .collect();
        let width = lines
            .iter()
            .map(Line::width)
            .max()
            .unwrap_or(0)
            .max(44.min(self.width)) as u16;
        let side = u16::from(!frame.is_narrow());
        let area = frame.middle(Size::new(
            width + 4 + 2 * side,
            lines.len() as u16 + 2 + 2 * air,
        ));
        let inside = frame
            .boxed(area, role, bold(self.look, role, title))
            .inner(Margin::new(side, air));
        frame.lines(inside, lines);
        inside
    }
}
