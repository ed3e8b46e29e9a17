//! The foot of the screen: the line of key hints, and the notices and questions that cover it.

use super::{Frame, columns, split_top};
use crate::term::{Key, Role};
use crate::ui::widgets::shortcuts::KeyHint;
use crate::words::{shortened, wrap};
use ratatui::layout::{Rect, Size};
use ratatui::text::Line;

const LEFT_MARGIN: u16 = 1;
/// The columns between two hints.
const GAP: u16 = 2;

/// The columns that a hint takes, with the gap after it.
fn hint_width(hint: &KeyHint) -> u16 {
    columns(&hint.keys) + 1 + columns(&hint.label) + GAP
}

/// The keys for help, leaving and pausing are shown however narrow the window is.
fn is_essential(hint: &KeyHint) -> bool {
    matches!(hint.click, Some(Key::Char('?' | 'q' | 'p') | Key::Esc))
}

/// The essential hints, and those of the others that fit in `room` columns, in their own order.
fn hints_that_fit(hints: &[KeyHint], mut room: u16, prefers_clickable: bool) -> Vec<&KeyHint> {
    let mut candidates: Vec<_> = hints.iter().enumerate().collect();
    if prefers_clickable {
        candidates.sort_by_key(|(_, hint)| hint.click.is_none());
    }
    let mut chosen = Vec::new();
    for (index, hint) in candidates {
        if is_essential(hint) {
            chosen.push((index, hint));
        } else if hint_width(hint) <= room {
            room -= hint_width(hint);
            chosen.push((index, hint));
        }
    }
    chosen.sort_by_key(|&(index, _)| index);
    chosen.into_iter().map(|(_, hint)| hint).collect()
}

impl Frame<'_> {
    /// Names the keys on the last line, with `status` at its right end. Hints that do not fit are
    /// left out; the help page has them all.
    pub fn footer(&mut self, hints: &[KeyHint], status: &str) {
        let Size { width, height } = self.screen.size();
        let look = self.look;
        let y = height.saturating_sub(1);

        let essential_width: u16 = hints
            .iter()
            .filter(|hint| is_essential(hint))
            .map(hint_width)
            .sum();
        let status = shortened(status, width.saturating_sub(essential_width + 2).into());
        let status_x = width.saturating_sub(columns(&status) + 1);
        self.screen
            .print(status_x, y, &status, look.fg(Role::Yellow), look);

        // With no status after it, the last hint needs no gap.
        let hints_end = if status.is_empty() {
            status_x + GAP
        } else {
            status_x
        };
        let room = hints_end.saturating_sub(LEFT_MARGIN + essential_width);
        // A narrow window is likely a phone's, where tapping is easier than typing.
        let prefers_clickable = self.is_narrow();

        let mut x = LEFT_MARGIN;
        for hint in hints_that_fit(hints, room, prefers_clickable) {
            let label_x = x + columns(&hint.keys) + 1;
            self.screen
                .print(x, y, &hint.keys, look.fg(Role::Accent).bold(), look);
            self.screen
                .print(label_x, y, &hint.label, look.fg(Role::Muted), look);
            if let Some(key) = hint.click {
                self.click_target(Rect::new(x, y, hint_width(hint) - 1, 1), key, 1);
            }
            x += hint_width(hint);
        }
    }

    /// Covers the last lines of the screen with `text`.
    pub fn notice(&mut self, text: &str, role: Role) {
        self.notice_at_foot_of(self.screen.area(), text, role);
    }

    /// A notice above the footer, whose hints are replaced by the answers.
    pub fn question(&mut self, text: &str, answers: &[KeyHint]) {
        let area = self.screen.area();
        let (above_footer, footer) = split_top(area, area.height - 1);
        self.notice_at_foot_of(above_footer, text, Role::Red);
        self.screen.fill(footer, self.look.blank());
        // Only the answers can be clicked, and not what was drawn before.
        self.clicked = None;
        self.footer(answers, "");
    }

    /// Takes at most a third of `area`, and cuts off the rest of the text.
    fn notice_at_foot_of(&mut self, area: Rect, text: &str, role: Role) {
        let style = self.look.on(role);
        let mut wrapped = wrap(text, usize::from(area.width.saturating_sub(2)));
        wrapped.truncate(usize::from(area.height / 3));
        let lines: Vec<_> = wrapped
            .iter()
            .map(|line| Line::styled(format!(" {line}"), style))
            .collect();

        let (_, rows) = split_top(area, area.height - lines.len() as u16);
        self.screen.fill(rows, self.look.blank());
        self.lines(rows, lines);
    }
}
