//! The list in a review: it shows the player's keys beside the best ones, and has a selected row.

use super::pen::{TextPen, shortened, width_of};
use super::score::ParScore;
use crate::term::{Key, Role};
use std::cmp::Reverse;

pub const BEST_COLOR: Role = Role::Green;
pub const OWN_COLOR: Role = Role::Red;
const MAX_SAVINGS_SHOWN: usize = 4;

/// Rewrites a game's default keys as those that the viewer has bound.
pub type Speller<'a> = &'a dyn Fn(&str) -> String;

/// One part of the run: a hole in golf, a leg in the maze.
pub struct ReviewRow {
    /// The fewest keys that play this part.
    pub best: String,
    /// What the player typed.
    pub own: Vec<TypedKeys>,
    /// How many more keystrokes the player took.
    pub lost: usize,
}

pub struct TypedKeys {
    pub text: String,
    /// These keys did not move the player.
    pub wasted: bool,
}

pub struct ReviewList {
    /// Never empty.
    rows: Vec<ReviewRow>,
    score: ParScore,
    /// Pairs of advice, with keys between backticks, and the keystrokes that it would have saved. The largest is first.
    savings: Vec<(String, usize)>,
    /// The width of the column of best keys.
    best_width: u16,
    /// The indexes of the rows on which keys were lost, the costliest first.
    costly: Vec<usize>,
    /// The place in `costly` that `n` or `N` last jumped to.
    last_jump: Option<usize>,
    selected: usize,
}

impl ReviewList {
    pub fn new(
        rows: Vec<ReviewRow>,
        score: ParScore,
        savings: Vec<(String, usize)>,
        best_width: u16,
    ) -> Self {
        let mut costly: Vec<usize> = (0..rows.len())
            .filter(|&index| rows[index].lost > 0)
            .collect();
        costly.sort_by_key(|&index| Reverse(rows[index].lost));
        Self {
            rows,
            score,
            savings,
            best_width,
            costly,
            last_jump: None,
            selected: 0,
        }
    }

    /// The index of the selected row.
    pub fn selected(&self) -> usize {
        self.selected
    }

    /// The selected row's number and the number of rows: "3/9".
    pub fn position(&self) -> String {
        format!("{}/{}", self.selected + 1, self.rows.len())
    }

    pub fn key(&mut self, key: Key) {
        let last = self.rows.len() - 1;
        match key {
            Key::Char('j' | 'l' | ' ') | Key::Down | Key::Right => {
                self.selected = last.min(self.selected + 1);
            }
            Key::Char('k' | 'h') | Key::Up | Key::Left => {
                self.selected = self.selected.saturating_sub(1);
            }
            Key::Char('g' | '0' | '^') | Key::Home => self.selected = 0,
            Key::Char('G' | '$') | Key::End => self.selected = last,
            Key::Char('n') => self.jump_to_costly(1),
            // The jumps wrap around, so all but one forwards is one back.
            Key::Char('N') => self.jump_to_costly(self.costly.len().saturating_sub(1)),
            _ => {}
        }
    }

    /// Selects the costly row that is `shift` places after the last jump. The first jump is to the costliest.
    fn jump_to_costly(&mut self, shift: usize) {
        if self.costly.is_empty() {
            return;
        }
        let rank = match self.last_jump {
            Some(rank) => (rank + shift) % self.costly.len(),
            None => 0,
        };
        self.last_jump = Some(rank);
        self.selected = self.costly[rank];
    }

    /// Draws the summary, and below it the rows around the selected one.
    pub fn draw(&self, spell: Speller, pen: &mut TextPen) {
        self.draw_summary(spell, pen);
        pen.divider("best ── yours");

        let lines = usize::from(pen.area.height.saturating_sub(1));
        let max_first = self.rows.len().saturating_sub(lines);
        let first = self.selected.saturating_sub(lines / 2).min(max_first);
        for index in (first..self.rows.len()).take(lines) {
            self.draw_row(index, spell, pen);
        }
    }

    fn draw_summary(&self, spell: Speller, pen: &mut TextPen) {
        pen.down(1);
        pen.labelled_value("par", &self.score.par.to_string(), BEST_COLOR);
        pen.labelled_value(
            "your keystrokes",
            &self.score.keystrokes.to_string(),
            Role::Text,
        );
        pen.down(1);
        if self.savings.is_empty() && self.score.over() == 0 {
            pen.write(0, "★ a perfect line", pen.look.fg(Role::Yellow).bold());
            pen.down(1);
        } else {
            pen.divider("would have saved");
        }
        for (advice, keys) in self.savings.iter().take(MAX_SAVINGS_SHOWN) {
            pen.write_with_keys(0, &spell_advice(advice, spell), pen.look.fg(Role::Text));
            pen.write_right(&keys.to_string(), pen.look.fg(Role::Orange).bold());
            pen.down(1);
        }
        pen.down(1);
    }

    /// Draws one row: the best keys, the player's keys, and how many were lost.
    pub fn draw_row(&self, index: usize, spell: Speller, pen: &mut TextPen) {
        let look = pen.look;
        let row = &self.rows[index];
        if index == self.selected {
            pen.fill(Role::Panel);
            pen.write(0, "▸", look.fg(Role::Accent).bold());
        }
        let best = shortened(&spell(&row.best), self.best_width);
        pen.write(2, &best, look.fg(BEST_COLOR).bold());

        let lost = if row.lost > 0 {
            format!(" +{}", row.lost)
        } else {
            String::new()
        };
        let lost_column = pen.write_right(&lost, look.fg(Role::Orange).bold());
        draw_own_keys(row, self.best_width + 3, lost_column, spell, pen);
        pen.down(1);
    }
}

/// Spells the keys between backticks.
fn spell_advice(advice: &str, spell: Speller) -> String {
    let mut parts: Vec<String> = advice.split('`').map(str::to_owned).collect();
    for keys in parts.iter_mut().skip(1).step_by(2) {
        *keys = spell(keys);
    }
    parts.join("`")
}

/// Draws as many of the player's keys as fit between the columns `start` and `end`, with the wasted ones underlined.
fn draw_own_keys(row: &ReviewRow, start: u16, end: u16, spell: Speller, pen: &mut TextPen) {
    let look = pen.look;
    let useful_role = if row.lost == 0 {
        Role::Muted
    } else {
        Role::Text
    };

    // The text is shortened as a whole, and then cut into its parts again to style each.
    let parts = &row.own[..row.own.len().min(end.into())];
    let texts: Vec<String> = parts.iter().map(|keys| spell(&keys.text)).collect();
    let shown = shortened(&texts.concat(), end.saturating_sub(start));
    let mut remaining = shown.chars();
    let mut indent = start;
    for (keys, whole_text) in parts.iter().zip(&texts) {
        let width = width_of(whole_text);
        let text: String = remaining.by_ref().take(width.into()).collect();
        let style = if keys.wasted {
            look.fg(OWN_COLOR).underlined()
        } else {
            look.fg(useful_role)
        };
        indent = pen.write(indent, &text, style);
    }
}
