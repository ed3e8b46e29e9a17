//! What pages draw with: lines of text, boxes, lists, tabs and the footer.
//!
//! Pages handle keys, and need no code for the mouse. As a widget is drawn, it says which key a
//! click on it stands for. When a click comes, the session draws the page again with the click's
//! position, and presses the key of the widget that it hit.

use crate::term::{Key, Look, Role, Screen};
use crate::words::{shortened, wrap};
use ratatui::layout::{Constraint, Margin, Position, Rect, Size};
use ratatui::style::Style;
use ratatui::text::{Line, Span};
use ratatui::widgets::{Block, BorderType, Widget};

mod card;
mod footer;
mod text;

pub use card::{Card, Priority};
pub use text::{StyledLine, bold, labelled, prose, span, wrap_line};

/// In a window with fewer columns, pages use their compact layouts.
const MIN_WIDE_COLUMNS: u16 = 76;
const MAX_PAGE_BOX: Size = Size::new(104, 38);
/// The "window too small" message is wrapped to this.
const MAX_MESSAGE_WIDTH: usize = 60;

/// The first of `length` rows to show in `height` lines, so that row `selected` is in sight with a
/// third of the lines below it.
pub fn scroll_offset(selected: usize, length: usize, height: usize) -> usize {
    let max_offset = length.saturating_sub(height);
    selected.saturating_sub(height * 2 / 3).min(max_offset)
}

/// The first `height` rows of `area`, which must have that many, and the rest of it.
pub fn split_top(area: Rect, height: u16) -> (Rect, Rect) {
    let top = Rect { height, ..area };
    let rest = Rect {
        y: area.y + height,
        height: area.height - height,
        ..area
    };
    (top, rest)
}

/// The width of a text that has no double-width characters.
fn columns(text: &str) -> u16 {
    text.chars().count() as u16
}

/// A line of a list, and the cursor position that selects it. A heading or a gap has none.
pub type ListRow = (StyledLine, Option<usize>);

/// What a click stands for. A click three rows below a list's cursor is Down, three times.
#[derive(Clone, Copy)]
pub struct KeyPresses {
    pub key: Key,
    pub times: usize,
}

/// What the mouse is for on this screen. A terminal that reports clicks does not select text, so it
/// cannot be both.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MouseUse {
    Clicking,
    /// The page shows a line for the player to copy, such as the command that joins a table.
    CopyingText,
}

/// One drawing of a page.
pub struct Frame<'a> {
    pub screen: &'a mut Screen,
    pub look: &'a Look,
    /// The click that this drawing is to find the target of, if that is its purpose.
    click: Option<Position>,
    /// What that click has hit. A later target replaces an earlier one, since it is drawn on top.
    pub clicked: Option<KeyPresses>,
    pub mouse_use: MouseUse,
}

impl<'a> Frame<'a> {
    pub fn new(screen: &'a mut Screen, look: &'a Look, click: Option<Position>) -> Self {
        Self {
            screen,
            look,
            click,
            clicked: None,
            mouse_use: MouseUse::Clicking,
        }
    }

    /// Whether this drawing only finds a click's target, and will not be shown.
    pub fn is_hit_test(&self) -> bool {
        self.click.is_some()
    }

    pub fn is_narrow(&self) -> bool {
        self.screen.size().width < MIN_WIDE_COLUMNS
    }

    /// An area of at most `max_size`, centred in the screen above the footer.
    pub fn centered_area(&self, max_size: Size) -> Rect {
        let mut above_footer = self.screen.area();
        above_footer.height = above_footer.height.saturating_sub(1);
        above_footer.centered(
            Constraint::Length(max_size.width),
            Constraint::Length(max_size.height),
        )
    }

    /// Makes a click in `area` press `key` so many times.
    pub fn click_target(&mut self, area: Rect, key: Key, times: usize) {
        if self.click.is_some_and(|at| area.contains(at)) {
            self.clicked = Some(KeyPresses { key, times });
        }
    }

    /// Draws one line in each row, with the line's style across the whole width. Returns the part of
    /// `area` below them.
    pub fn lines(&mut self, area: Rect, lines: Vec<StyledLine>) -> Rect {
        let is_too_tall = lines.len() > area.height.into();
        let is_too_wide = lines.iter().any(|line| line.width() > area.width.into());
        self.screen.note_clipping(is_too_tall || is_too_wide);

        let (used, rest) = split_top(area, area.height.min(lines.len() as u16));
        self.screen.note_overlap(used);
        self.screen.widgets(used, self.look, |area, buffer| {
            for (row, line) in area.rows().zip(lines) {
                line.render(row, buffer);
            }
        });
        rest
    }

    /// Draws an empty box with a title. Returns the area for its contents.
    pub fn boxed(&mut self, area: Rect, border: Role, title: Span<'static>) -> Rect {
        let max_title_width = usize::from(area.width.saturating_sub(4));
        let padded_title = if title.content.is_empty() {
            String::new()
        } else {
            format!(" {} ", shortened(&title.content, max_title_width))
        };
        let block = Block::bordered()
            .border_type(BorderType::Rounded)
            .border_style(self.look.fg(border))
            .title(Span::styled(padded_title, title.style));
        self.screen
            .widgets(area, self.look, |area, buffer| block.render(area, buffer));
        area.inner(Margin::new(2, 1))
    }

    /// Draws a titled box that fills the screen, or the middle of a large one. Returns the area for
    /// its contents.
    pub fn page_box(&mut self, title: &str) -> Rect {
        let area = self.centered_area(MAX_PAGE_BOX);
        self.boxed(area, Role::Border, bold(self.look, Role::Accent, title))
    }

    /// Draws a list, scrolled to keep the cursor in sight. A click on a row moves the cursor there,
    /// and a click on the cursor's row is Enter.
    pub fn list(&mut self, area: Rect, rows: Vec<ListRow>, cursor: usize) {
        let height = usize::from(area.height);
        let cursor_row = rows
            .iter()
            .rposition(|(_, index)| *index == Some(cursor))
            .unwrap_or(0);
        let offset = scroll_offset(cursor_row, rows.len(), height);
        let has_more_below = offset + height < rows.len();

        let mut lines = Vec::new();
        for (row_area, (mut line, index)) in area.rows().zip(rows.into_iter().skip(offset)) {
            match index {
                Some(index) if index > cursor => {
                    self.click_target(row_area, Key::Down, index - cursor);
                }
                Some(index) if index < cursor => {
                    self.click_target(row_area, Key::Up, cursor - index);
                }
                Some(_) => {
                    self.click_target(row_area, Key::Enter, 1);
                    self.screen.set_cursor(row_area.as_position());
                    line = self.highlighted(line);
                }
                None => {}
            }
            lines.push(line);
        }
        self.lines(area, lines);

        let arrow_x = area.right() + 1;
        if has_more_below && height > 0 && arrow_x < self.screen.size().width {
            let style = self.look.fg(Role::Muted);
            self.screen
                .print(arrow_x, area.bottom() - 1, "↓", style, self.look);
        }
    }

    fn highlighted(&self, line: StyledLine) -> StyledLine {
        let style = if self.look.has_shades() {
            Style::new().bg(self.look.color(Role::Panel)).bold()
        } else {
            self.look.on(Role::Text)
        };
        let spans = line.spans.into_iter().map(|span| span.patch_style(style));
        Line::from_iter(spans).style(style)
    }

    /// Draws a table: the first line as its headings, and the others as a list.
    pub fn grid(&mut self, area: Rect, mut lines: Vec<String>, cursor: usize) {
        let headings = span(self.look, Role::Muted, lines.remove(0));
        let list_area = self.lines(area, vec![headings.into()]);
        let rows = lines
            .into_iter()
            .enumerate()
            .map(|(index, line)| (line.into(), Some(index)))
            .collect();
        self.list(list_area, rows, cursor);
    }

    /// Draws tabs in the first row of `area`. If they do not all fit, the current one is shown between
    /// two arrows. A click presses `next_key` as often as it takes to reach that tab. Returns the
    /// width taken.
    pub fn tabs(
        &mut self,
        area: Rect,
        role: Role,
        names: &[&str],
        current: usize,
        next_key: Key,
    ) -> u16 {
        let count = names.len();
        // Each label, and the tab that it leads to, modulo `count`.
        let mut tabs: Vec<_> = names
            .iter()
            .enumerate()
            .map(|(index, name)| (format!(" {name} "), index))
            .collect();
        let full_width: u16 = tabs.iter().map(|(label, _)| columns(label)).sum();
        if full_width > area.width {
            let shown = current.min(count - 1);
            tabs = vec![
                (" ‹ ".into(), shown + count - 1),
                (format!(" {} ", names[shown]), shown),
                (" › ".into(), shown + 1),
            ];
        }

        let mut x = area.x;
        for (label, index) in tabs {
            let style = if index == current {
                self.look.on(role)
            } else {
                self.look.fg(Role::Muted)
            };
            self.screen.print(x, area.y, &label, style, self.look);
            let presses = (index + count - current.min(count)) % count;
            self.click_target(Rect::new(x, area.y, columns(&label), 1), next_key, presses);
            x += columns(&label);
        }
        self.screen.note_clipping(x > area.right());
        x - area.x
    }

    /// Draws the message that stands in for a page that needs a larger window.
    pub fn too_small(&mut self, needed: Size) {
        let window = self.screen.area();
        let text = format!(
            "This needs {}×{}, and the window is {}×{}. Make it larger or the font smaller, or press q to leave.",
            needed.width, needed.height, window.width, window.height
        );
        let width = usize::from(window.width).min(MAX_MESSAGE_WIDTH);
        let lines: Vec<_> = wrap(&text, width)
            .into_iter()
            .map(|line| Line::from(line).centered())
            .collect();
        let area = window.centered_vertically(Constraint::Length(lines.len() as u16));
        self.lines(area, lines);
    }
}
