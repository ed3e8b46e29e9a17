//! A grid of cells to draw on, directly or through ratatui's widgets.

use super::{Cell, Ink, Look, Rgb, Role};
use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect, Size};
use ratatui::style::Style;
use std::cell::RefCell;
use std::fmt;
use unicode_width::UnicodeWidthChar;

thread_local! {
    /// ratatui's cells are four times the size of ours, so no viewer keeps any.
    static SCRATCH: RefCell<Buffer> = RefCell::default();
}

/// Whatever is drawn outside the screen is dropped.
#[derive(Clone, Debug, Default)]
pub struct Screen {
    size: Size,
    cells: Vec<Cell>,
    /// A double-width character was drawn, and may since have lost a half.
    has_wide: bool,
}

impl Screen {
    pub fn new(size: Size, fill: Cell) -> Self {
        let mut screen = Self::default();
        screen.reset(size, fill);
        screen
    }

    pub fn reset(&mut self, size: Size, fill: Cell) {
        self.size = size;
        self.has_wide = false;
        self.cells.clear();
        self.cells.reserve_exact(usize::from(size.width) * usize::from(size.height));
        // Copying rows is quicker than setting cells.
        self.cells.resize(usize::from(size.width) * usize::from(size.height.min(1)), fill);
        (1..size.height).for_each(|_| self.cells.extend_from_within(..usize::from(size.width)));
    }

    pub fn size(&self) -> Size {
        self.size
    }

    pub fn area(&self) -> Rect {
        Rect::from((Position::ORIGIN, self.size))
    }

    /// Empty below the last row.
    pub fn row(&self, y: u16) -> &[Cell] {
        let width = usize::from(self.size.width);
        self.cells.get(usize::from(y) * width..(usize::from(y) + 1) * width).unwrap_or_default()
    }

    /// Up to `width` cells from (`x`, `y`): fewer where the screen ends.
    pub fn span_mut(&mut self, x: u16, y: u16, width: u16) -> &mut [Cell] {
        let start = usize::from(y) * usize::from(self.size.width) + usize::from(x);
        let width = usize::from(width.min(self.size.width.saturating_sub(x)));
        self.cells.get_mut(start..start + width).unwrap_or_default()
    }

    pub fn put(&mut self, x: u16, y: u16, cell: Cell) {
        self.span_mut(x, y, 1).fill(cell);
    }

    pub fn fill(&mut self, area: Rect, cell: Cell) {
        for y in area.top()..area.bottom() {
            self.span_mut(area.x, y, area.width).fill(cell);
        }
    }

    /// Copies `other` here, with its top left corner at `at`.
    pub fn stamp(&mut self, at: Position, other: &Screen) {
        self.has_wide |= other.has_wide;
        for y in 0..other.size.height {
            let span = self.span_mut(at.x, at.y.saturating_add(y), other.size.width);
            span.copy_from_slice(&other.row(y)[..span.len()]);
        }
    }

    /// Writes narrow characters on one line. Without a background of its own, `style` keeps the one there.
    pub fn print(&mut self, x: u16, y: u16, text: &str, style: Style, look: &Look) {
        let fg = look.base().patch(style).fg.unwrap_or_default().into();
        for (cell, char) in self.span_mut(x, y, u16::MAX).iter_mut().zip(text.chars()) {
            let bg = style.bg.map_or(cell.bg(), Into::into);
            *cell = Cell::styled(look.glyphs.fit(char), fg, bg, style.add_modifier);
        }
    }

    /// Covers `area` with what ratatui draws there over the look's background.
    ///
    /// `draw` gets the part of `area` that is on screen. Unicode is replaced for ASCII viewers.
    pub fn widgets(&mut self, area: Rect, look: &Look, draw: impl FnOnce(Rect, &mut Buffer)) {
        let area = area.intersection(self.area());
        if area.is_empty() {
            return;
        }
        let mut buffer = SCRATCH.take();
        let mut blank = ratatui::buffer::Cell::EMPTY;
        blank.set_style(look.base());
        buffer.area = area;
        buffer.content.clear();
        buffer.content.resize(area.area() as usize, blank);
        draw(area, &mut buffer);
        for (y, row) in (area.y..).zip(buffer.content.chunks(usize::from(area.width))) {
            let mut after_wide = false;
            let mut any_wide = false;
            for (cell, drawn) in self.span_mut(area.x, y, area.width).iter_mut().zip(row) {
                if std::mem::take(&mut after_wide) {
                    *cell = Cell::TAIL;
                    continue;
                }
                let char = drawn.symbol().chars().next().filter(|char| char.width() != Some(0));
                let char = look.glyphs.fit(char.unwrap_or(' '));
                after_wide = is_wide(char);
                any_wide |= after_wide;
                *cell = Cell::styled(char, drawn.fg.into(), drawn.bg.into(), drawn.modifier);
            }
            self.has_wide |= any_wide;
        }
        SCRATCH.set(buffer);
    }

    /// Fades what is drawn so far, for something else to stand out in front of it.
    pub fn dim(&mut self, look: &Look) {
        let behind = look.shade(Role::Background);
        let fade =
            |ink: Ink| Rgb::of(ink.into()).map_or(ink, |rgb| rgb.mix(behind, 60).at(look.depth).into());
        for cell in self.cells.iter_mut().filter(|cell| ![Cell::TAIL, look.blank()].contains(cell)) {
            *cell = match look.has_shades() {
                true => Cell::styled(cell.char(), fade(cell.fg()), fade(cell.bg()), cell.modifier()),
                false => look.blank(),
            };
        }
    }

    /// Blanks the halves of double-width characters whose other half was drawn over.
    pub(super) fn mend_wide(&mut self) {
        if !std::mem::take(&mut self.has_wide) {
            return;
        }
        for row in self.cells.chunks_mut(usize::from(self.size.width).max(1)) {
            let mut x = 0;
            while x < row.len() {
                let wide = is_wide(row[x].char());
                if wide && row.get(x + 1) == Some(&Cell::TAIL) {
                    x += 1;
                } else if wide || row[x] == Cell::TAIL {
                    row[x] = Cell::blank(row[x.saturating_sub(1)].bg());
                }
                x += 1;
            }
        }
    }
}

fn is_wide(char: char) -> bool {
    !char.is_ascii() && char.width() == Some(2)
}

/// The characters alone, without trailing spaces.
impl fmt::Display for Screen {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        (0..self.size.height).try_for_each(|y| {
            let shown = self.row(y).iter().filter(|&&cell| cell != Cell::TAIL);
            writeln!(f, "{}", shown.map(|cell| cell.char()).collect::<String>().trim_end())
        })
    }
}

/// A part of the screen that ratatui draws again only when what it shows, its `K`, has changed.
#[derive(Debug)]
pub struct Panel<K> {
    drawn_for: Option<(K, Look)>,
    cells: Screen,
}

impl<K> Default for Panel<K> {
    fn default() -> Self {
        Self { drawn_for: None, cells: Screen::default() }
    }
}

impl<K: PartialEq> Panel<K> {
    /// `draw` gets an area of the same size as `area`, at the origin.
    pub fn draw(
        &mut self,
        screen: &mut Screen,
        area: Rect,
        look: &Look,
        shows: K,
        draw: impl FnOnce(&K, Rect, &mut Buffer),
    ) {
        let current = self.drawn_for.as_ref().is_some_and(|old| old.0 == shows && old.1 == *look);
        if !current || self.cells.size != area.as_size() {
            self.cells.reset(area.as_size(), look.blank());
            self.cells.widgets(self.cells.area(), look, |area, buffer| draw(&shows, area, buffer));
            self.drawn_for = Some((shows, *look));
        }
        screen.stamp(area.as_position(), &self.cells);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::term::{Depth, Glyphs};
    use ratatui::widgets::{Block, Widget};

    #[test]
    fn ascii_viewers_get_ascii_borders() {
        let look = Look::plain(Depth::Mono, Glyphs::Ascii);
        let mut screen = Screen::new(Size::new(4, 2), look.blank());
        screen.widgets(Rect::new(0, 0, 9, 9), &look, |area, buffer| Block::bordered().render(area, buffer));
        assert_eq!(screen.to_string(), "+--+\n+--+\n");
    }

    #[test]
    fn control_characters_never_reach_a_cell() {
        let look = Look::default();
        let mut screen = Screen::new(Size::new(6, 1), look.blank());
        screen.print(0, 0, "a\x1b[\u{9b}b and more", Style::new(), &look);
        assert_eq!(screen.to_string(), "a?[?b\n");
    }

    #[test]
    fn a_panel_is_drawn_only_when_it_changes() {
        let look = Look::default();
        let mut screen = Screen::new(Size::new(4, 1), look.blank());
        let (mut panel, mut drawn) = (Panel::default(), 0);
        for number in [1, 1, 2, 2] {
            panel.draw(&mut screen, Rect::new(1, 0, 2, 1), &look, number, |number, area, buffer| {
                drawn += 1;
                number.to_string().render(area, buffer);
            });
        }
        assert_eq!((drawn, screen.to_string().as_str()), (2, " 2\n"));
    }
}
