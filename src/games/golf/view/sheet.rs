//! Draws a page as an editor would, with line numbers, and things on its characters.

use super::layout::GUTTER;
use crate::games::golf::page::{Place, is_keyword};
use crate::games::golf::writing::{KEYWORDS, Style as PageStyle};
use crate::games::trainer::pen::{Pen, block};
use crate::term::{Cell, Depth, Look, Role, Screen};
use ratatui::layout::{Position, Rect};
use ratatui::style::Style;

pub const TARGET: Role = Role::Highlight;
/// The columns that are kept in view on each side of the cursor, where the page scrolls.
const MARGIN: usize = 4;

/// The first line and column in view. It is kept for each viewer, so that the page moves only when it must.
#[derive(Default)]
pub struct Scroll(Place);

impl Scroll {
    /// Shows the target if it can, and the cursor in any case.
    fn follow(&mut self, text: &Text, lines: usize, columns: usize) -> Place {
        let show = |start: usize, at: usize, shown: usize, margin: usize, whole: usize| {
            let start = start
                .min(at.saturating_sub(margin))
                .max((at + margin + 1).saturating_sub(shown));
            start.min(whole.saturating_sub(shown))
        };
        let widest = text.rows.iter().map(String::len).max().unwrap_or(0);
        for place in [text.target, text.cursor] {
            self.0.line = show(self.0.line, place.line, lines, 0, text.rows.len());
            self.0.column = show(
                self.0.column,
                place.column,
                columns,
                MARGIN.min(columns / 3),
                widest,
            );
        }
        self.0
    }
}

#[derive(Clone, Copy)]
pub struct Text<'a> {
    pub rows: &'a [String],
    pub style: PageStyle,
    pub cursor: Place,
    pub target: Place,
}

pub struct Sheet<'a> {
    screen: &'a mut Screen,
    look: &'a Look,
    text: Text<'a>,
    /// Of the characters alone.
    area: Rect,
    corner: Place,
}

pub fn target_style(look: &Look) -> Style {
    block(look, TARGET)
}

/// Without colours the target is reversed, so the cursor is underlined.
pub fn cursor_style(look: &Look, role: Role) -> Style {
    if look.depth == Depth::Mono {
        Style::new().bold().underlined()
    } else {
        look.on(role)
    }
}

impl<'a> Sheet<'a> {
    /// Draws the page and its target, but not the cursor.
    pub fn draw(
        text: Text<'a>,
        whole: Rect,
        scroll: &mut Scroll,
        look: &'a Look,
        screen: &'a mut Screen,
    ) -> Self {
        let width = whole.width.saturating_sub(GUTTER);
        let height = whole.height.saturating_sub(1);
        let area = Rect::new(whole.x + GUTTER, whole.y + 1, width, height);
        let corner = scroll.follow(&text, height.into(), width.into());
        let mut sheet = Self {
            screen,
            look,
            text,
            area,
            corner,
        };
        for (y, line) in (area.top()..area.bottom()).zip(corner.line..text.rows.len()) {
            sheet.draw_line(line, y);
        }
        sheet.point_to_target();
        sheet.paint(text.target, target_style(look));
        sheet
    }

    fn draw_line(&mut self, line: usize, y: u16) {
        let look = self.look;
        let Text { cursor, target, .. } = self.text;
        let left = self.area.x - GUTTER;
        if line == cursor.line {
            let across = Rect::new(left, y, self.area.width + GUTTER, 1);
            self.screen
                .fill(across, Cell::blank(look.color(Role::Panel).into()));
        }
        let (number, style) = match line.abs_diff(cursor.line) {
            0 => (format!("{:<3}", line + 1), look.fg(Role::Accent).bold()),
            distance if line == target.line => (format!("{distance:>3}"), look.fg(TARGET).bold()),
            distance => (format!("{distance:>3}"), look.fg(Role::Muted)),
        };
        self.screen.print(left, y, &number, style, look);
        let row = &self.text.rows[line];
        let shown = row
            .chars()
            .zip(colors(row, self.text.style))
            .skip(self.corner.column);
        for (x, (char, role)) in (self.area.left()..self.area.right()).zip(shown) {
            self.screen
                .print(x, y, char.encode_utf8(&mut [0; 4]), look.fg(role), look);
        }
    }

    /// Marks the target's line in the gutter and its column above the page.
    fn point_to_target(&mut self) {
        let target = self.text.target;
        let style = self.look.fg(TARGET).bold();
        if let Some(at) = self.position(Place {
            column: self.corner.column,
            ..target
        }) {
            self.screen.print(at.x - 1, at.y, "▸", style, self.look);
        }
        if let Some(at) = self.position(Place {
            line: self.corner.line,
            ..target
        }) {
            self.screen.print(at.x, at.y - 1, "▾", style, self.look);
        }
    }

    /// `None` out of view.
    pub fn position(&self, place: Place) -> Option<Position> {
        let along = |at: usize, start: usize| u16::try_from(at.checked_sub(start)?).ok();
        let x = along(place.column, self.corner.column)?;
        let y = along(place.line, self.corner.line)?;
        (x < self.area.width && y < self.area.height)
            .then(|| Position::new(self.area.x + x, self.area.y + y))
    }

    pub fn paint(&mut self, place: Place, style: Style) {
        if let Some(at) = self.position(place) {
            let char = self.screen.get(at.x, at.y).char();
            self.screen
                .overprint(at.x, at.y, char.encode_utf8(&mut [0; 4]), style, self.look);
        }
    }

    /// Where the target is out of view, shows it with its neighbours on the line above the page.
    pub fn preview_target(&mut self) {
        let Text {
            rows,
            cursor,
            target,
            ..
        } = self.text;
        let look = self.look;
        if self.position(target).is_some() || self.area.is_empty() {
            return;
        }
        let line = Rect::new(
            self.area.x - GUTTER,
            self.area.y - 1,
            self.area.width + GUTTER,
            1,
        );
        self.screen.fill(line, look.blank());
        let mut pen = Pen {
            screen: self.screen,
            look,
            area: line,
        };
        let way = match target.line.abs_diff(cursor.line) {
            0 => if target.column < cursor.column {
                "←"
            } else {
                "→"
            }
            .to_owned(),
            lines => format!(
                "{lines}{}",
                if target.line < cursor.line {
                    '↑'
                } else {
                    '↓'
                }
            ),
        };
        let indent = pen.at(0, &format!("{way:>3} "), look.fg(TARGET).bold());
        let row = &rows[target.line];
        let room = usize::from(self.area.width);
        let first = target
            .column
            .saturating_sub(room / 2)
            .min(row.len().saturating_sub(room));
        for (indent, (column, char)) in (indent..).zip(row.char_indices().skip(first).take(room)) {
            let style = if column == target.column {
                target_style(look)
            } else {
                look.fg(Role::Muted)
            };
            pen.at(indent, char.encode_utf8(&mut [0; 4]), style);
        }
    }
}

/// One for each character. None is the target's yellow.
fn colors(row: &str, style: PageStyle) -> Vec<Role> {
    let mut roles = Vec::new();
    let mut quoted = false;
    for token in row
        .as_bytes()
        .chunk_by(|&a, &b| is_keyword(a) && is_keyword(b))
    {
        let first = token[0];
        let next = row.as_bytes().get(roles.len() + token.len());
        quoted ^= first == b'"';
        let role = match first {
            _ if style == PageStyle::Prose => Role::Text,
            _ if quoted || first == b'"' => Role::Green,
            _ if KEYWORDS.iter().any(|keyword| keyword.as_bytes() == token) => Role::Magenta,
            b'A'..=b'Z' => Role::Cyan,
            b'a'..=b'z' if next == Some(&b'(') => Role::Blue,
            _ => Role::Text,
        };
        roles.extend(token.iter().map(|_| role));
    }
    roles
}
