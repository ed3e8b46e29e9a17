//! Draws a page as an editor would, with line numbers, the target and cursors.

use super::layout::GUTTER;
use super::syntax::colors;
use crate::games::golf::page::LineColumn;
use crate::games::golf::writing::PageStyle;
use crate::games::trainer::pen::TextPen;
use crate::term::{Cell, Depth, Look, Role, Screen};
use ratatui::layout::{Position, Rect};
use ratatui::style::Style;

pub const TARGET: Role = Role::Highlight;
/// The columns that are kept in view on each side of the cursor, where the page scrolls.
const MARGIN: usize = 4;

/// The first line and column in view. It is kept for each viewer, so that the page moves only when it must.
#[derive(Default)]
pub struct Scroll {
    corner: LineColumn,
}

impl Scroll {
    /// Scrolls a view of `lines` by `columns` to show the target if it can, and the cursor in any case.
    fn follow(&mut self, view: &PageView, lines: usize, columns: usize) -> LineColumn {
        let widest = view.rows.iter().map(String::len).max().unwrap_or(0);
        let margin = MARGIN.min(columns / 3);
        let corner = &mut self.corner;
        // The cursor is last, so it wins where the two do not fit together.
        for place in [view.target, view.cursor] {
            corner.line = scroll_to(corner.line, place.line, lines, 0, view.rows.len());
            corner.column = scroll_to(corner.column, place.column, columns, margin, widest);
        }
        self.corner
    }
}

/// Along one axis, on which `shown` of `total` fit: the nearest start to `start` that has `at` and its `margin` in
/// view.
fn scroll_to(start: usize, at: usize, shown: usize, margin: usize, total: usize) -> usize {
    let max_start = at.saturating_sub(margin);
    let min_start = (at + margin + 1).saturating_sub(shown);
    let start = start.min(max_start).max(min_start);
    start.min(total.saturating_sub(shown))
}

/// What is to be drawn.
#[derive(Clone, Copy)]
pub struct PageView<'a> {
    pub rows: &'a [String],
    pub style: PageStyle,
    pub cursor: LineColumn,
    pub target: LineColumn,
}

/// A page that has been drawn on the screen, on which characters can still be restyled.
pub struct PageCanvas<'a> {
    screen: &'a mut Screen,
    look: &'a Look,
    view: PageView<'a>,
    /// The cells of the page's characters, without the gutter and the line above.
    area: Rect,
    /// The first line and column in view.
    corner: LineColumn,
}

pub fn target_style(look: &Look) -> Style {
    look.bold_on(TARGET)
}

/// Without colours the target is reversed, so the cursor is underlined.
pub fn cursor_style(look: &Look, role: Role) -> Style {
    if look.depth == Depth::Mono {
        Style::new().bold().underlined()
    } else {
        look.on(role)
    }
}

impl<'a> PageCanvas<'a> {
    /// Draws the page and its target, but not the cursor.
    pub fn draw(
        view: PageView<'a>,
        whole: Rect,
        scroll: &mut Scroll,
        look: &'a Look,
        screen: &'a mut Screen,
    ) -> Self {
        let width = whole.width.saturating_sub(GUTTER);
        let height = whole.height.saturating_sub(1);
        let area = Rect::new(whole.x + GUTTER, whole.y + 1, width, height);
        let corner = scroll.follow(&view, height.into(), width.into());
        let mut canvas = Self {
            screen,
            look,
            view,
            area,
            corner,
        };
        for (y, line) in (area.top()..area.bottom()).zip(corner.line..view.rows.len()) {
            canvas.draw_line(line, y);
        }
        canvas.point_to_target();
        canvas.paint(view.target, target_style(look));
        canvas
    }

    fn draw_line(&mut self, line: usize, y: u16) {
        let look = self.look;
        let PageView { cursor, target, .. } = self.view;
        let left = self.area.x - GUTTER;
        if line == cursor.line {
            let across = Rect::new(left, y, self.area.width + GUTTER, 1);
            self.screen
                .fill(across, Cell::blank(look.color(Role::Panel).into()));
        }

        // As in Vim, the cursor's line has its own number, and the others their distance from it.
        let (number, style) = match line.abs_diff(cursor.line) {
            0 => (format!("{:<3}", line + 1), look.fg(Role::Accent).bold()),
            distance if line == target.line => (format!("{distance:>3}"), look.fg(TARGET).bold()),
            distance => (format!("{distance:>3}"), look.fg(Role::Muted)),
        };
        self.screen.print(left, y, &number, style, look);

        let row = &self.view.rows[line];
        let shown = row
            .chars()
            .zip(colors(row, self.view.style))
            .skip(self.corner.column);
        for (x, (char, role)) in (self.area.left()..self.area.right()).zip(shown) {
            self.screen
                .print(x, y, char.encode_utf8(&mut [0; 4]), look.fg(role), look);
        }
    }

    /// Marks the target's line in the gutter and its column above the page.
    fn point_to_target(&mut self) {
        let target = self.view.target;
        let style = self.look.fg(TARGET).bold();
        let line_start = LineColumn {
            line: target.line,
            column: self.corner.column,
        };
        if let Some(at) = self.position(line_start) {
            self.screen.print(at.x - 1, at.y, "▸", style, self.look);
        }
        let column_top = LineColumn {
            line: self.corner.line,
            column: target.column,
        };
        if let Some(at) = self.position(column_top) {
            self.screen.print(at.x, at.y - 1, "▾", style, self.look);
        }
    }

    /// Where a character is on the screen, or `None` if it is out of view.
    pub fn position(&self, place: LineColumn) -> Option<Position> {
        let x = place.column.checked_sub(self.corner.column)?;
        let y = place.line.checked_sub(self.corner.line)?;
        if x >= self.area.width.into() || y >= self.area.height.into() {
            return None;
        }
        Some(Position::new(
            self.area.x + x as u16,
            self.area.y + y as u16,
        ))
    }

    /// Restyles one character, if it is in view.
    pub fn paint(&mut self, place: LineColumn, style: Style) {
        if let Some(at) = self.position(place) {
            let char = self.screen.get(at.x, at.y).char();
            self.screen
                .overprint(at.x, at.y, char.encode_utf8(&mut [0; 4]), style, self.look);
        }
    }

    /// Where the target is out of view, shows it with its neighbours on the line above the page.
    pub fn preview_target(&mut self) {
        let PageView {
            rows,
            cursor,
            target,
            ..
        } = self.view;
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
        let mut pen = TextPen::new(self.screen, look, line);
        let pointer = format!("{:>3} ", pointer_to(target, cursor));
        let indent = pen.write(0, &pointer, look.fg(TARGET).bold());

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
            pen.write(indent, char.encode_utf8(&mut [0; 4]), style);
        }
    }
}

/// Which way the target lies from the cursor, and how many lines away: "12↓", or "→" on the same line.
fn pointer_to(target: LineColumn, cursor: LineColumn) -> String {
    let lines = target.line.abs_diff(cursor.line);
    if target.line < cursor.line {
        format!("{lines}↑")
    } else if target.line > cursor.line {
        format!("{lines}↓")
    } else if target.column < cursor.column {
        "←".to_owned()
    } else {
        "→".to_owned()
    }
}
