//! The pieces that pages are built from.

use crate::game::Binding;
use crate::term::{Key, Look, Role, SMALLEST, Screen};
use crate::text::wrap;
use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Rect, Size};
use ratatui::style::Style;
use ratatui::text::{Line, Span};
use ratatui::widgets::{Block, BorderType, Padding, Paragraph, Widget};

pub const HELP: Binding = Binding::new("?", "help");
pub const BACK: Binding = Binding::new("q", "back");

pub fn span<'a>(look: &Look, role: Role, text: impl Into<std::borrow::Cow<'a, str>>) -> Span<'a> {
    Span::styled(text, look.fg(role))
}

pub fn bold<'a>(look: &Look, role: Role, text: impl Into<std::borrow::Cow<'a, str>>) -> Span<'a> {
    Span::styled(text, look.fg(role).bold())
}

/// The row under the cursor.
pub fn selected(look: &Look) -> Style {
    if look.has_shades() { Style::new().bg(look.color(Role::Panel)).bold() } else { look.on(Role::Text) }
}

/// `line` as the row under the cursor, if it is.
pub fn row<'a>(look: &Look, line: Line<'a>, is_selected: bool) -> Line<'a> {
    if !is_selected {
        return line;
    }
    let spans = line.spans.into_iter().map(|span| span.patch_style(selected(look)));
    Line::from_iter(spans).style(selected(look))
}

/// Renders one line a row, each with its own style across the whole width.
pub fn rows<'a>(area: Rect, buffer: &mut Buffer, lines: impl IntoIterator<Item = Line<'a>>) {
    area.rows().zip(lines).for_each(|(row, line)| line.render(row, buffer));
}

/// Names in a row, with one of them marked.
pub fn tabs<'a>(
    look: &Look,
    role: Role,
    names: impl IntoIterator<Item = impl AsRef<str>>,
    current: usize,
) -> Line<'a> {
    Line::from_iter(names.into_iter().enumerate().map(|(index, name)| {
        Span::styled(
            format!(" {} ", name.as_ref()),
            if index == current { look.on(role) } else { look.fg(Role::Muted) },
        )
    }))
}

pub fn block<'a>(look: &Look, role: Role, title: &str) -> Block<'a> {
    let block = Block::bordered()
        .border_type(BorderType::Rounded)
        .border_style(look.fg(Role::Border))
        .padding(Padding::horizontal(1));
    if title.is_empty() { block } else { block.title(bold(look, role, format!(" {title} "))) }
}

/// The middle of the screen above its last line, up to `most`.
pub fn stage(screen: &Screen, most: Size) -> Rect {
    let above = Rect { height: screen.area().height.saturating_sub(1), ..screen.area() };
    above.centered(Constraint::Length(most.width), Constraint::Length(most.height))
}

/// A titled box that takes the screen, or the middle of a large one.
pub fn sheet(screen: &mut Screen, look: &Look, title: &str, draw: impl FnOnce(Rect, &mut Buffer)) {
    screen.widgets(stage(screen, Size::new(104, 38)), look, |area, buffer| {
        let block = block(look, Role::Accent, title);
        let inner = block.inner(area);
        block.render(area, buffer);
        draw(inner, buffer);
    });
}

/// A box just large enough for `lines`, in the middle of the screen. Gives its place.
pub fn card(screen: &mut Screen, look: &Look, role: Role, title: &str, mut lines: Vec<Line>) -> Rect {
    let room = usize::from(screen.area().height.saturating_sub(3));
    while lines.len() > room
        && let Some(blank) = lines.iter().rposition(|line| line.width() == 0)
    {
        lines.remove(blank);
    }
    let air = u16::from(lines.len() + 2 <= room);
    let width = lines.iter().map(Line::width).max().unwrap_or(0).max(44) as u16;
    let area = stage(screen, Size::new(width + 6, lines.len() as u16 + 2 + 2 * air));
    screen.widgets(area, look, |area, buffer| {
        let block = block(look, role, title).border_style(look.fg(role)).padding(Padding::symmetric(2, air));
        Paragraph::new(lines).block(block).render(area, buffer);
    });
    area
}

/// Names the keys on the last line, with `status` at its right end. Keys that do not fit are left out.
pub fn footer<'a>(
    screen: &mut Screen,
    look: &Look,
    keys: impl IntoIterator<Item = &'a Binding>,
    status: &str,
) {
    let Size { width, height } = screen.size();
    let (y, columns) = (height.saturating_sub(1), |text: &str| text.chars().count() as u16);
    let end = width.saturating_sub(columns(status) + 1);
    screen.print(end, y, status, look.fg(Role::Yellow), look);
    let mut x = 1;
    for binding in keys {
        let gap = x + columns(binding.keys) + 1;
        let next = gap + columns(binding.does) + 2;
        if next <= end + if status.is_empty() { 2 } else { 0 } {
            screen.print(x, y, binding.keys, look.fg(Role::Accent).bold(), look);
            screen.print(gap, y, binding.does, look.fg(Role::Muted), look);
            x = next;
        }
    }
}

/// Covers the last lines.
pub fn notice(screen: &mut Screen, look: &Look, text: &str, role: Role) {
    let mut lines = wrap(text, usize::from(screen.area().width) - 2);
    lines.truncate(3);
    let height = lines.len() as u16;
    screen.widgets(
        Rect { y: screen.area().height - height, height, ..screen.area() },
        look,
        |area, buffer| {
            rows(area, buffer, lines.iter().map(|line| Line::styled(format!(" {line}"), look.on(role))));
        },
    );
}

pub fn too_small(screen: &mut Screen, look: &Look) {
    let (have, need) = (screen.size(), SMALLEST);
    let text = format!(
        "The arcade needs {}×{}. This window is too small: {}×{}.",
        need.width, need.height, have.width, have.height
    );
    let lines = wrap(&text, have.width.into());
    screen.widgets(
        screen.area().centered_vertically(Constraint::Length(lines.len() as u16)),
        look,
        |area, buffer| {
            rows(area, buffer, lines.into_iter().map(|line| Line::from(line).centered()));
        },
    );
}

/// The index that `key` moves to in a list of `length`, if it is a key that moves.
pub fn moved(index: usize, length: usize, key: Key) -> Option<usize> {
    let wanted = match key {
        Key::Char('j') | Key::Down => index + 1,
        Key::Char('k') | Key::Up => index.saturating_sub(1),
        Key::PageDown | Key::Ctrl('d' | 'f') => index + 10,
        Key::PageUp | Key::Ctrl('u' | 'b') => index.saturating_sub(10),
        Key::Char('g') | Key::Home => 0,
        Key::Char('G') | Key::End => length,
        _ => return None,
    };
    Some(wanted.min(length.saturating_sub(1)))
}

/// The index that `key` turns to in a ring of `length`, if it is a key that turns.
pub fn turned(index: usize, length: usize, key: Key) -> Option<usize> {
    match key {
        Key::Char('l') | Key::Right | Key::Tab => (index + 1).checked_rem(length),
        Key::Char('h') | Key::Left | Key::BackTab => (index + length).checked_sub(1)?.checked_rem(length),
        _ => None,
    }
}

pub fn is_back(key: Key) -> bool {
    matches!(key, Key::Char('q') | Key::Esc)
}

/// The first row to show so that `selected` is among `height` of `length` rows, near their middle.
pub fn scrolled(selected: usize, length: usize, height: usize) -> usize {
    selected.saturating_sub(height * 2 / 3).min(length.saturating_sub(height))
}
