//! The part of a review that lists the player's keys beside the best ones, and steps through them.

use super::pen::{Pen, shortened, width_of};
use super::score::Score;
use crate::term::{Key, Role};
use std::cmp::Reverse;

pub const BEST: Role = Role::Green;
pub const OWN: Role = Role::Red;
const SAVINGS_SHOWN: usize = 4;

/// A stretch of the run that starts and ends where the best line does.
pub struct Entry {
    pub best: String,
    pub own: Vec<Keys>,
    pub lost: usize,
}

pub struct Keys {
    pub text: String,
    /// They went nowhere.
    pub idle: bool,
}

pub struct Ledger {
    /// Never empty.
    entries: Vec<Entry>,
    score: Score,
    /// Advice, with keys between backticks, and what it would have saved: the most first.
    savings: Vec<(String, usize)>,
    /// The columns that the list gives to the best keys.
    best_width: u16,
    /// The entries on which keys were lost, the costliest first.
    costly: Vec<usize>,
    /// Which of those was last jumped to.
    toured: Option<usize>,
    at: usize,
}

impl Ledger {
    pub fn new(
        entries: Vec<Entry>,
        score: Score,
        savings: Vec<(String, usize)>,
        best_width: u16,
    ) -> Self {
        let mut costly: Vec<usize> = (0..entries.len())
            .filter(|&index| entries[index].lost > 0)
            .collect();
        costly.sort_by_key(|&index| Reverse(entries[index].lost));
        Self {
            entries,
            score,
            savings,
            best_width,
            costly,
            toured: None,
            at: 0,
        }
    }

    /// The entry that is shown.
    pub fn at(&self) -> usize {
        self.at
    }

    /// "3/9"
    pub fn position(&self) -> String {
        format!("{}/{}", self.at + 1, self.entries.len())
    }

    pub fn key(&mut self, key: Key) {
        let last = self.entries.len() - 1;
        self.at = match key {
            Key::Char('j' | 'l' | ' ') | Key::Down | Key::Right => last.min(self.at + 1),
            Key::Char('k' | 'h') | Key::Up | Key::Left => self.at.saturating_sub(1),
            Key::Char('g' | '0' | '^') | Key::Home => 0,
            Key::Char('G' | '$') | Key::End => last,
            Key::Char('n') => self.tour(1),
            Key::Char('N') => self.tour(self.costly.len().saturating_sub(1)),
            _ => self.at,
        };
    }

    /// The costly entry that is `shift` places on, wrapping. The first jump is to the costliest.
    fn tour(&mut self, shift: usize) -> usize {
        self.toured = self
            .toured
            .map_or(0, |rank| rank + shift)
            .checked_rem(self.costly.len());
        self.toured.map_or(self.at, |rank| self.costly[rank])
    }

    /// The whole, as a sidebar.
    pub fn draw(&self, pen: &mut Pen) {
        self.draw_summary(pen);
        pen.rule("best ── yours");
        let lines = usize::from(pen.area.height.saturating_sub(1));
        let first = self
            .at
            .saturating_sub(lines / 2)
            .min(self.entries.len().saturating_sub(lines));
        for index in (first..self.entries.len()).take(lines) {
            self.draw_entry(index, pen);
        }
    }

    fn draw_summary(&self, pen: &mut Pen) {
        pen.down(1);
        pen.row("par", &self.score.par.to_string(), BEST);
        pen.row(
            "your keystrokes",
            &self.score.keystrokes.to_string(),
            Role::Text,
        );
        pen.down(1);
        if self.savings.is_empty() && self.score.over() == 0 {
            pen.at(0, "★ a perfect line", pen.look.fg(Role::Yellow).bold());
            pen.down(1);
        } else {
            pen.rule("would have saved");
        }
        for (advice, keys) in self.savings.iter().take(SAVINGS_SHOWN) {
            pen.prose(0, advice, pen.look.fg(Role::Text));
            pen.right(&keys.to_string(), pen.look.fg(Role::Orange).bold());
            pen.down(1);
        }
        pen.down(1);
    }

    /// One line of the list.
    pub fn draw_entry(&self, index: usize, pen: &mut Pen) {
        let look = pen.look;
        let entry = &self.entries[index];
        let own_column = self.best_width + 3;
        if index == self.at {
            pen.fill(Role::Panel);
            pen.at(0, "▸", look.fg(Role::Accent).bold());
        }
        pen.at(
            2,
            &shortened(&entry.best, self.best_width),
            look.fg(BEST).bold(),
        );
        let lost = if entry.lost > 0 {
            format!(" +{}", entry.lost)
        } else {
            String::new()
        };
        let end = pen.right(&lost, look.fg(Role::Orange).bold());
        let whole: String = entry
            .own
            .iter()
            .take(end.into())
            .map(|keys| keys.text.as_str())
            .collect();
        let shown = shortened(&whole, end.saturating_sub(own_column));
        let mut indent = own_column;
        let mut shown = shown.chars();
        for keys in entry.own.iter().take(end.into()) {
            let useful = look.fg(if lost.is_empty() {
                Role::Muted
            } else {
                Role::Text
            });
            let text: String = shown.by_ref().take(width_of(&keys.text).into()).collect();
            indent = pen.at(
                indent,
                &text,
                if keys.idle {
                    look.fg(OWN).underlined()
                } else {
                    useful
                },
            );
        }
        pen.down(1);
    }
}
