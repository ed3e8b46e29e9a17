//! What pages draw with: text that fits the window, boxes, lists, tabs and the footer, all of which a click can hit.

use crate::term::{Key, Look, Role, Screen};
use crate::text::Section;
use crate::ui::widgets::shortcuts::Hint;
use crate::words::{shortened, wrap};
use ratatui::layout::{Constraint, Margin, Position, Rect, Size};
use ratatui::style::Style;
use ratatui::text::{Line, Span};
use ratatui::widgets::{Block, BorderType, Widget};

mod card;

pub use card::{Card, Need};

pub type Text = Line<'static>;

pub fn span(look: &Look, role: Role, text: impl Into<String>) -> Span<'static> {
    Span::styled(text.into(), look.fg(role))
}

pub fn bold(look: &Look, role: Role, text: impl Into<String>) -> Span<'static> {
    Span::styled(text.into(), look.fg(role).bold())
}

/// `line` in lines of `width`. It is broken between spans where it can be, and else between words.
pub fn flow(line: Text, width: usize) -> Vec<Text> {
    if line.width() <= width {
        return vec![line];
    }
    let mut lines = vec![Line {
        spans: Vec::new(),
        ..line.clone()
    }];
    for span in line.spans {
        let last = lines.len() - 1;
        if lines[last].width() + span.width() <= width {
            lines[last].push_span(span);
            continue;
        }
        lines.pop_if(|line| line.width() == 0);
        let pieces = wrap(span.content.trim_start(), width).into_iter();
        lines.extend(pieces.map(|piece| Line {
            alignment: line.alignment,
            ..Span::styled(piece, span.style).into()
        }));
        if lines.is_empty() {
            lines.push(Line::default());
        }
    }
    lines
}

pub fn prose(look: &Look, role: Role, text: &str, width: usize) -> Vec<Text> {
    wrap(text, width)
        .into_iter()
        .map(|line| span(look, role, line).into())
        .collect()
}

pub fn labelled(look: &Look, role: Role, section: &Section, width: usize) -> Vec<Text> {
    section
        .lines(width)
        .into_iter()
        .map(|(label, text)| span(look, role, label) + span(look, Role::Text, text))
        .collect()
}

/// The first row to show so that `selected` is among `height` of `length` rows, near their middle.
pub fn scrolled(selected: usize, length: usize, height: usize) -> usize {
    selected
        .saturating_sub(height * 2 / 3)
        .min(length.saturating_sub(height))
}

/// A line of a list. One that the cursor can be on has its index.
pub type Row = (Text, Option<usize>);

pub struct Frame<'a> {
    pub screen: &'a mut Screen,
    pub look: &'a Look,
    /// A page is drawn again to find what a click has hit, so nothing is kept between frames.
    click: Option<Position>,
    /// The key that the click stands for, and how often.
    pub clicked: Option<(Key, usize)>,
    /// It shows an `ssh` line, which the mouse must be left free to select.
    pub has_line_to_copy: bool,
}

impl<'a> Frame<'a> {
    pub fn new(screen: &'a mut Screen, look: &'a Look, click: Option<Position>) -> Self {
        Self {
            screen,
            look,
            click,
            clicked: None,
            has_line_to_copy: false,
        }
    }

    pub fn is_for_a_click(&self) -> bool {
        self.click.is_some()
    }

    pub fn is_narrow(&self) -> bool {
        self.screen.size().width < 76
    }

    /// The middle of the screen above its last line, up to `most`.
    pub fn middle(&self, most: Size) -> Rect {
        let above = Rect {
            height: self.screen.area().height.saturating_sub(1),
            ..self.screen.area()
        };
        above.centered(
            Constraint::Length(most.width),
            Constraint::Length(most.height),
        )
    }

    pub fn target(&mut self, area: Rect, key: Key, times: usize) {
        if self.click.is_some_and(|at| area.contains(at)) {
            self.clicked = Some((key, times));
        }
    }

    /// One line a row, each with its own style across the whole width. Gives the rest of `area`.
    pub fn lines(&mut self, area: Rect, lines: Vec<Text>) -> Rect {
        let is_too_wide = |line: &Text| line.width() > area.width.into();
        self.screen
            .note_clipping(lines.len() > area.height.into() || lines.iter().any(is_too_wide));
        self.has_line_to_copy |= lines
            .iter()
            .flat_map(|line| &line.spans)
            .any(|span| span.content.trim_start().starts_with("ssh "));
        let height = area.height.min(lines.len() as u16);
        self.screen.note_overlap(Rect { height, ..area });
        self.screen
            .widgets(Rect { height, ..area }, self.look, |area, buffer| {
                for (row, line) in area.rows().zip(lines) {
                    line.render(row, buffer);
                }
            });
        Rect {
            y: area.y + height,
            height: area.height - height,
            ..area
        }
    }

    /// Gives its inside.
    pub fn boxed(&mut self, area: Rect, border: Role, title: Span<'static>) -> Rect {
        let room = usize::from(area.width.saturating_sub(4));
        let text = if title.content.is_empty() {
            String::new()
        } else {
            format!(" {} ", shortened(&title.content, room))
        };
        let block = Block::bordered()
            .border_type(BorderType::Rounded)
            .border_style(self.look.fg(border));
        self.screen.widgets(area, self.look, |area, buffer| {
            block
                .title(Span::styled(text, title.style))
                .render(area, buffer)
        });
        area.inner(Margin::new(2, 1))
    }

    /// A titled box that takes the screen, or the middle of a large one. Gives its inside.
    pub fn sheet(&mut self, title: &str) -> Rect {
        self.boxed(
            self.middle(Size::new(104, 38)),
            Role::Border,
            bold(self.look, Role::Accent, title),
        )
    }

    /// Scrolls to keep the cursor in sight. A click moves the cursor, and a second is Enter.
    pub fn list(&mut self, area: Rect, rows: Vec<Row>, cursor: usize) {
        let chosen = rows
            .iter()
            .rposition(|(_, index)| *index == Some(cursor))
            .unwrap_or(0);
        let first = scrolled(chosen, rows.len(), area.height.into());
        let length = rows.len();
        let style = if self.look.has_shades() {
            Style::new().bg(self.look.color(Role::Panel)).bold()
        } else {
            self.look.on(Role::Text)
        };
        let mut lines = Vec::new();
        for (row, (line, index)) in area.rows().zip(rows.into_iter().skip(first)) {
            match index {
                Some(index) if index > cursor => self.target(row, Key::Down, index - cursor),
                Some(index) if index < cursor => self.target(row, Key::Up, cursor - index),
                Some(_) => {
                    self.target(row, Key::Enter, 1);
                    self.screen.park(row.as_position());
                    lines.push(
                        Line::from_iter(line.spans.into_iter().map(|span| span.patch_style(style)))
                            .style(style),
                    );
                    continue;
                }
                None => {}
            }
            lines.push(line);
        }
        self.lines(area, lines);
        if first + usize::from(area.height) < length
            && area.right() + 1 < self.screen.size().width
            && area.height > 0
        {
            self.screen.print(
                area.right() + 1,
                area.bottom() - 1,
                "↓",
                self.look.fg(Role::Muted),
                self.look,
            );
        }
    }

    /// A table of which each row can be chosen, under its headings.
    pub fn grid(&mut self, area: Rect, mut lines: Vec<String>, cursor: usize) {
        let rest = self.lines(
            area,
            vec![span(self.look, Role::Muted, lines.remove(0)).into()],
        );
        self.list(
            rest,
            lines
                .into_iter()
                .enumerate()
                .map(|(index, line)| (line.into(), Some(index)))
                .collect(),
            cursor,
        );
    }

    /// Names in the first row of `area` with one marked, or that one alone where they do not fit. `next` turns to the
    /// next of them. Gives the width taken.
    pub fn tabs(
        &mut self,
        area: Rect,
        role: Role,
        names: &[&str],
        current: usize,
        next: Key,
    ) -> u16 {
        let mut tabs: Vec<_> = names
            .iter()
            .enumerate()
            .map(|(index, name)| (format!(" {name} "), index))
            .collect();
        if tabs
            .iter()
            .map(|(name, _)| name.chars().count())
            .sum::<usize>()
            > area.width.into()
        {
            let own = current.min(names.len() - 1);
            tabs = vec![
                (" ‹ ".into(), own + names.len() - 1),
                (format!(" {} ", names[own]), own),
                (" › ".into(), own + 1),
            ];
        }
        let mut x = area.x;
        for (name, index) in &tabs {
            let width = name.chars().count() as u16;
            let style = if *index == current {
                self.look.on(role)
            } else {
                self.look.fg(Role::Muted)
            };
            self.screen.print(x, area.y, name, style, self.look);
            self.target(
                Rect::new(x, area.y, width, 1),
                next,
                (index + names.len() - current.min(names.len())) % names.len(),
            );
            x += width;
        }
        self.screen.note_clipping(x > area.right());
        x - area.x
    }

    /// Names the keys on the last line, with `status` at its right end. Those that do not fit are left to help.
    pub fn footer(&mut self, hints: &[Hint], status: &str) {
        let Size { width, height } = self.screen.size();
        let look = self.look;
        let y = height.saturating_sub(1);
        let columns = |text: &str| text.chars().count() as u16;
        let needs = |hint: &Hint| columns(&hint.keys) + 1 + columns(&hint.does) + 2;
        // The way out and the way to help come last, and get their room first.
        let is_vital = |hint: &Hint| matches!(hint.keys.as_str(), "?" | "q" | "Esc" | "p");
        let vital: u16 = hints.iter().filter(|hint| is_vital(hint)).map(needs).sum();
        let status = shortened(status, width.saturating_sub(vital + 2).into());
        let end = width.saturating_sub(columns(&status) + 1);
        self.screen
            .print(end, y, &status, look.fg(Role::Yellow), look);
        let mut x = 1;
        let mut room = (end + if status.is_empty() { 2 } else { 0 }).saturating_sub(1 + vital);
        // A narrow window is likely a phone's, so what can be tapped goes before the rest.
        let mut shown: Vec<_> = hints.iter().enumerate().collect();
        shown.sort_by_key(|(_, hint)| self.is_narrow() && hint.click.is_none());
        shown.retain(|(_, hint)| {
            is_vital(hint)
                || room
                    .checked_sub(needs(hint))
                    .inspect(|&left| room = left)
                    .is_some()
        });
        shown.sort_by_key(|&(index, _)| index);
        for (_, hint) in shown {
            self.screen
                .print(x, y, &hint.keys, look.fg(Role::Accent).bold(), look);
            self.screen.print(
                x + columns(&hint.keys) + 1,
                y,
                &hint.does,
                look.fg(Role::Muted),
                look,
            );
            for key in hint.click {
                self.target(Rect::new(x, y, needs(hint) - 1, 1), key, 1);
            }
            x += needs(hint);
        }
    }

    /// Covers the last lines.
    pub fn notice(&mut self, text: &str, role: Role) {
        self.band(self.screen.area(), text, role);
    }

    /// Covers the last lines, with the answers in the footer's place.
    pub fn question(&mut self, text: &str, answers: &[Hint]) {
        let area = self.screen.area();
        self.band(
            Rect {
                height: area.height - 1,
                ..area
            },
            text,
            Role::Red,
        );
        self.screen.fill(
            Rect {
                y: area.height - 1,
                height: 1,
                ..area
            },
            self.look.blank(),
        );
        self.clicked = None;
        self.footer(answers, "");
    }

    fn band(&mut self, area: Rect, text: &str, role: Role) {
        let style = self.look.on(role);
        let mut lines = wrap(text, usize::from(area.width.saturating_sub(2)));
        lines.truncate(usize::from(area.height / 3));
        let rows = Rect {
            y: area.height - lines.len() as u16,
            height: lines.len() as u16,
            ..area
        };
        self.screen.fill(rows, self.look.blank());
        self.lines(
            rows,
            lines
                .iter()
                .map(|line| Line::styled(format!(" {line}"), style))
                .collect(),
        );
    }

    pub fn too_small(&mut self, need: Size) {
        let have = self.screen.area();
        let text = format!(
            "This needs {}×{}, and the window is {}×{}. Make it larger or the font smaller, or press q to leave.",
            need.width, need.height, have.width, have.height
        );
        let lines: Vec<_> = wrap(&text, usize::from(have.width).min(60))
            .into_iter()
            .map(|line| Line::from(line).centered())
            .collect();
        self.lines(
            have.centered_vertically(Constraint::Length(lines.len() as u16)),
            lines,
        );
    }
}
