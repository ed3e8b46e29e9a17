//! A grid of cells to draw on, directly or through ratatui's widgets.

use super::ground::{Ground, Stamp};
use super::marks::Marks;
use super::{Cell, Ink, Look, Picture, Rgb, Role};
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
///
/// It keeps only the cells that were written one by one, over a ground of pictures. So a frame's cost follows what
/// moves in it, and not the size of the window.
#[derive(Clone, Debug, Default)]
pub struct Screen {
    size: Size,
    pub(super) ground: Ground,
    pub(super) written: Marks,
    /// Only those in `written` mean anything.
    cells: Vec<Cell>,
    /// A double-width character was drawn, and may since have lost a half.
    has_wide: bool,
    pub(super) cursor: Option<Position>,
    clipped: bool,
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
        self.cursor = None;
        self.clipped = false;
        self.ground.fill = fill;
        self.ground.stamps.clear();
        self.written.reset(size);
        self.cells
            .resize(self.cells.len().max(self.area().area() as usize), fill);
    }

    pub fn size(&self) -> Size {
        self.size
    }

    pub fn area(&self) -> Rect {
        Rect::from((Position::ORIGIN, self.size))
    }

    /// Leaves the terminal's hidden cursor on the chosen row or cell, where a screen reader looks.
    pub fn park(&mut self, at: Position) {
        self.cursor = Some(at).filter(|&at| self.area().contains(at));
    }

    pub fn cursor(&self) -> Option<Position> {
        self.cursor
    }

    /// Whether some text did not fit, or was written over other text. Tests of layouts ask.
    pub fn is_clipped(&self) -> bool {
        self.clipped
    }

    pub fn note_clipping(&mut self, clipped: bool) {
        self.clipped |= clipped;
    }

    /// Text is about to be written in `area`, where there should be none.
    pub fn note_overlap(&mut self, area: Rect) {
        let is_text = |at: Position| self.get(at.x, at.y).char().is_alphanumeric();
        self.clipped |= cfg!(test) && area.intersection(self.area()).positions().any(is_text);
    }

    fn index(&self, x: u16, y: u16) -> usize {
        usize::from(y) * usize::from(self.size.width) + usize::from(x)
    }

    /// The place must be on the screen.
    pub fn get(&self, x: u16, y: u16) -> Cell {
        if self.written.contains(x, y) {
            self.cells[self.index(x, y)]
        } else {
            self.ground.get(x, y)
        }
    }

    pub fn row(&self, y: u16) -> Vec<Cell> {
        (0..self.size.width).map(|x| self.get(x, y)).collect()
    }

    /// Replaces a cell with what `change` makes of it.
    #[inline]
    pub fn amend(&mut self, x: u16, y: u16, change: impl FnOnce(Cell) -> Cell) {
        if x < self.size.width && y < self.size.height {
            let index = self.index(x, y);
            let old = if self.written.insert(x, y) {
                self.ground.get(x, y)
            } else {
                self.cells[index]
            };
            self.cells[index] = change(old);
        }
    }

    #[inline]
    pub fn put(&mut self, x: u16, y: u16, cell: Cell) {
        if x < self.size.width && y < self.size.height {
            let index = self.index(x, y);
            self.written.insert(x, y);
            self.cells[index] = cell;
        }
    }

    pub fn fill(&mut self, area: Rect, cell: Cell) {
        for at in area.intersection(self.area()).positions() {
            self.put(at.x, at.y, cell);
        }
    }

    /// What is drawn so far, to be stamped on other screens.
    pub fn picture(&self) -> Picture {
        let cells = self
            .area()
            .positions()
            .map(|at| self.get(at.x, at.y))
            .collect();
        Picture {
            size: self.size,
            cells,
            has_wide: self.has_wide,
        }
    }

    /// Covers what is here with `picture`, whose top left corner goes `at`.
    pub fn stamp(&mut self, at: Position, picture: &Picture) {
        let area = Rect::from((at, picture.size)).intersection(self.area());
        if !area.is_empty() {
            self.has_wide |= picture.has_wide;
            self.written.set(area, false);
            self.ground.stamps.push(Stamp {
                area,
                picture: picture.clone(),
            });
        }
    }

    /// Writes narrow characters on one line. Without a background of its own, `style` keeps the one there.
    pub fn print(&mut self, x: u16, y: u16, text: &str, style: Style, look: &Look) {
        self.note_overlap(Rect::new(x, y, text.chars().count() as u16, 1));
        self.overprint(x, y, text, style, look);
    }

    /// The same for what is meant to cover other characters, as one piece on a board does another.
    pub fn overprint(&mut self, x: u16, y: u16, text: &str, style: Style, look: &Look) {
        let fg = look.base().patch(style).fg.unwrap_or_default().into();
        self.clipped |= y >= self.size.height
            || text.chars().count() > self.size.width.saturating_sub(x).into();
        for (x, char) in (x..self.size.width).zip(text.chars()) {
            self.amend(x, y, |old| {
                let bg = style.bg.map_or(old.bg(), Into::into);
                Cell::styled(look.glyphs.fit(char), fg, bg, style.add_modifier)
            });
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
        let fg = look.color(Role::Text);
        let bg = look.color(Role::Background);
        buffer.area = area;
        buffer.content.clear();
        // Making each cell is several times quicker than cloning one.
        buffer.content.resize_with(area.area() as usize, || {
            let mut blank = ratatui::buffer::Cell::EMPTY;
            blank.fg = fg;
            blank.bg = bg;
            blank
        });
        draw(area, &mut buffer);
        for (y, row) in (area.y..).zip(buffer.content.chunks(usize::from(area.width))) {
            let mut after_wide = false;
            for (x, drawn) in (area.x..).zip(row) {
                if std::mem::take(&mut after_wide) {
                    self.put(x, y, Cell::TAIL);
                    continue;
                }
                let char = match drawn.symbol().chars().next() {
                    Some(char @ ' '..='~') => char,
                    char => look
                        .glyphs
                        .fit(char.filter(|char| char.width() != Some(0)).unwrap_or(' ')),
                };
                let cell = Cell::styled(char, drawn.fg.into(), drawn.bg.into(), drawn.modifier);
                after_wide = cell.is_wide();
                self.has_wide |= after_wide;
                self.put(x, y, cell);
            }
        }
        SCRATCH.set(buffer);
    }

    /// Fades what is drawn so far, for something else to stand out in front of it.
    pub fn dim(&mut self, look: &Look) {
        let behind = look.shade(Role::Background);
        // A screen has few colours, and finding the nearest to a mix is slow.
        let mut faded: Vec<(Ink, Ink)> = Vec::new();
        let mut fade = |ink: Ink| match faded.iter().rfind(|(known, _)| *known == ink) {
            Some(&(_, dim)) => dim,
            None => {
                let dim = Rgb::of(ink.into())
                    .map_or(ink, |rgb| rgb.mix(behind, 60).at(look.depth).into());
                faded.push((ink, dim));
                dim
            }
        };
        let blank = look.blank();
        for at in self.area().positions() {
            self.amend(at.x, at.y, |cell| match look.has_shades() {
                _ if [Cell::TAIL, blank].contains(&cell) => cell,
                true => Cell::styled(
                    cell.char(),
                    fade(cell.fg()),
                    fade(cell.bg()),
                    cell.modifier(),
                ),
                false => blank,
            });
        }
    }

    /// Blanks the halves of double-width characters whose other half was drawn over.
    pub(super) fn mend_wide(&mut self) {
        if !std::mem::take(&mut self.has_wide) {
            return;
        }
        for y in 0..self.size.height {
            let mut x = 0;
            while x < self.size.width {
                let cell = self.get(x, y);
                if cell.is_wide() && x + 1 < self.size.width && self.get(x + 1, y) == Cell::TAIL {
                    x += 1;
                } else if cell.is_wide() || cell == Cell::TAIL {
                    self.put(x, y, Cell::blank(self.get(x.saturating_sub(1), y).bg()));
                }
                x += 1;
            }
        }
    }
}

/// The characters alone, without trailing spaces.
impl fmt::Display for Screen {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        (0..self.size.height).try_for_each(|y| {
            let shown = self.row(y).into_iter().filter(|&cell| cell != Cell::TAIL);
            writeln!(
                f,
                "{}",
                shown.map(|cell| cell.char()).collect::<String>().trim_end()
            )
        })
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
        screen.widgets(Rect::new(0, 0, 9, 9), &look, |area, buffer| {
            Block::bordered().render(area, buffer)
        });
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
    fn text_over_text_is_noted_unless_it_is_meant() {
        let look = Look::default();
        let mut screen = Screen::new(Size::new(6, 1), look.blank());
        screen.print(0, 0, "ab──", Style::new(), &look);
        screen.print(2, 0, "cd", Style::new(), &look);
        screen.overprint(0, 0, "@", Style::new(), &look);
        assert!(!screen.is_clipped());
        screen.print(3, 0, "ef", Style::new(), &look);
        assert!(screen.is_clipped());
    }

    #[test]
    fn what_is_drawn_last_is_on_top() {
        let look = Look::default();
        let [mut screen, mut patch] =
            [6, 3].map(|width| Screen::new(Size::new(width, 1), look.blank()));
        patch.print(0, 0, "xyz", Style::new(), &look);
        screen.print(0, 0, "abcdef", Style::new(), &look);
        for x in [1, 2, 5] {
            screen.stamp(Position::new(x, 0), &patch.picture());
        }
        screen.print(3, 0, "!", Style::new(), &look);
        assert_eq!(screen.to_string(), "axx!zx\n");
    }
}
