//! A grid of cells to draw on, directly or through ratatui's widgets.

use super::cell_set::CellSet;
use super::{Cell, Ink, Look, Picture, Rgb, Role, Underlay};
use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect, Size};
use ratatui::style::Style;
use std::cell::RefCell;
use std::fmt;
use unicode_width::UnicodeWidthChar;

/// How far [`Screen::dim`] moves each colour towards the background.
const DIM_PERCENT: u8 = 60;

thread_local! {
    /// Where ratatui's widgets draw. Its cells are four times the size of ours, so there is one
    /// buffer for each thread and not for each viewer.
    static WIDGET_BUFFER: RefCell<Buffer> = RefCell::default();
}

/// One frame, as it is drawn. Whatever is drawn outside it is dropped.
///
/// It has two layers: an underlay of shared [`Picture`]s, and above it the cells that were written
/// one by one. Only those cells are stored and compared with the last frame. So the cost of a frame
/// depends on how much moves in it, and not on the size of the window.
#[derive(Clone, Debug, Default)]
pub struct Screen {
    size: Size,
    pub(super) underlay: Underlay,
    pub(super) written: CellSet,
    /// In reading order. A cell that is not in `written` is left over from an earlier frame.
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
        self.underlay.clear(fill);
        self.written.reset(size);
        let cell_count = self.area().area() as usize;
        if self.cells.len() < cell_count {
            self.cells.resize(cell_count, fill);
        }
    }

    /// Viewers who take turns with one screen each keep an underlay, and swap it in for their frame.
    pub fn swap_underlay(&mut self, underlay: &mut Underlay) {
        std::mem::swap(&mut self.underlay, underlay);
    }

    pub fn size(&self) -> Size {
        self.size
    }

    pub fn area(&self) -> Rect {
        Rect::from((Position::ORIGIN, self.size))
    }

    /// Leaves the terminal's hidden cursor on the chosen row or cell, where a screen reader looks.
    pub fn set_cursor(&mut self, at: Position) {
        self.cursor = self.area().contains(at).then_some(at);
    }

    pub fn cursor(&self) -> Option<Position> {
        self.cursor
    }

    /// Whether some text did not fit, or was written over other text. Only layout tests read this.
    pub fn is_clipped(&self) -> bool {
        self.clipped
    }

    pub fn note_clipping(&mut self, clipped: bool) {
        self.clipped |= clipped;
    }

    /// Call this before writing text in `area`. In tests, it marks the screen as clipped if there is
    /// text there already.
    pub fn note_overlap(&mut self, area: Rect) {
        if !cfg!(test) {
            return;
        }
        let is_text = |at: Position| self.get(at.x, at.y).char().is_alphanumeric();
        if area.intersection(self.area()).positions().any(is_text) {
            self.clipped = true;
        }
    }

    fn index(&self, x: u16, y: u16) -> usize {
        usize::from(y) * usize::from(self.size.width) + usize::from(x)
    }

    /// The position must be on the screen.
    #[inline]
    pub fn get(&self, x: u16, y: u16) -> Cell {
        if self.written.contains(x, y) {
            self.cells[self.index(x, y)]
        } else {
            self.underlay.get(x, y)
        }
    }

    /// In reading order.
    #[inline]
    pub(super) fn for_each_written(&self, mut visit: impl FnMut(u16, u16, Cell)) {
        self.written
            .for_each(|x, y| visit(x, y, self.cells[self.index(x, y)]));
    }

    pub fn row(&self, y: u16) -> Vec<Cell> {
        (0..self.size.width).map(|x| self.get(x, y)).collect()
    }

    /// Replaces a cell with what `change` makes of it.
    #[inline]
    pub fn update_cell(&mut self, x: u16, y: u16, change: impl FnOnce(Cell) -> Cell) {
        if x < self.size.width && y < self.size.height {
            let old = self.get(x, y);
            let new = change(old);
            // Much of an outline is the floor's colour on the floor, and the painter need not look at that.
            if new != old {
                self.put(x, y, new);
            }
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
        let cells = self.area().positions().map(|at| self.get(at.x, at.y));
        Picture::new(self.size, self.has_wide, cells)
    }

    /// Covers what is here with `picture`, whose top left corner goes `at`.
    pub fn stamp(&mut self, at: Position, picture: &Picture) {
        let area = Rect::from((at, picture.size)).intersection(self.area());
        if !area.is_empty() {
            self.has_wide |= picture.has_wide;
            self.written.set_area(area, false);
            self.underlay.place(area, picture);
        }
    }

    /// Writes narrow characters on one line. Without a background of its own, `style` keeps the one there.
    pub fn print(&mut self, x: u16, y: u16, text: &str, style: Style, look: &Look) {
        self.note_overlap(Rect::new(x, y, text.chars().count() as u16, 1));
        self.overprint(x, y, text, style, look);
    }

    /// Like [`Screen::print`], for text that is meant to cover other text, as one piece on a board
    /// covers another.
    pub fn overprint(&mut self, x: u16, y: u16, text: &str, style: Style, look: &Look) {
        let fg = look.base().patch(style).fg.unwrap_or_default().into();
        let columns_left = usize::from(self.size.width.saturating_sub(x));
        if y >= self.size.height || text.chars().count() > columns_left {
            self.clipped = true;
        }
        for (x, char) in (x..self.size.width).zip(text.chars()) {
            self.update_cell(x, y, |old| {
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
        let mut buffer = WIDGET_BUFFER.take();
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
        self.copy_from_buffer(&buffer, area, look);
        WIDGET_BUFFER.set(buffer);
    }

    fn copy_from_buffer(&mut self, buffer: &Buffer, area: Rect, look: &Look) {
        let rows = buffer.content.chunks(usize::from(area.width));
        for (y, row) in (area.y..).zip(rows) {
            let mut follows_wide = false;
            for (x, drawn) in (area.x..).zip(row) {
                if follows_wide {
                    self.put(x, y, Cell::WIDE_TAIL);
                    follows_wide = false;
                    continue;
                }
                let char = displayable_char(drawn.symbol(), look);
                let cell = Cell::styled(char, drawn.fg.into(), drawn.bg.into(), drawn.modifier);
                if cell.is_wide() {
                    follows_wide = true;
                    self.has_wide = true;
                }
                self.put(x, y, cell);
            }
        }
    }

    /// Fades what is drawn so far, for something else to stand out in front of it.
    pub fn dim(&mut self, look: &Look) {
        let mut fader = Fader {
            look,
            cache: Vec::new(),
        };
        let blank = look.blank();
        for at in self.area().positions() {
            self.update_cell(at.x, at.y, |cell| {
                if cell == Cell::WIDE_TAIL || cell == blank {
                    return cell;
                }
                if !look.has_shades() {
                    return blank;
                }
                let fg = fader.fade(cell.fg());
                let bg = fader.fade(cell.bg());
                Cell::styled(cell.char(), fg, bg, cell.modifier())
            });
        }
    }

    /// Blanks the halves of double-width characters whose other half was drawn over.
    pub(super) fn blank_broken_wide_chars(&mut self) {
        if !self.has_wide {
            return;
        }
        self.has_wide = false;
        for y in 0..self.size.height {
            let mut x = 0;
            while x < self.size.width {
                let cell = self.get(x, y);
                let is_intact = cell.is_wide()
                    && x + 1 < self.size.width
                    && self.get(x + 1, y) == Cell::WIDE_TAIL;
                if is_intact {
                    x += 2;
                    continue;
                }
                if cell.is_wide() || cell == Cell::WIDE_TAIL {
                    let left_neighbour = self.get(x.saturating_sub(1), y);
                    self.put(x, y, Cell::blank(left_neighbour.bg()));
                }
                x += 1;
            }
        }
    }
}

/// The one character that stands for a ratatui cell's symbol on this viewer's terminal.
#[inline]
fn displayable_char(symbol: &str, look: &Look) -> char {
    match symbol.chars().next() {
        Some(ascii @ ' '..='~') => ascii,
        Some(char) if char.width() != Some(0) => look.glyphs.fit(char),
        _ => ' ',
    }
}

/// Moves colours towards the background. It caches them, because a screen has few colours and
/// finding the palette's nearest to a mix is slow.
struct Fader<'a> {
    look: &'a Look,
    /// Each colour, and what it fades to.
    cache: Vec<(Ink, Ink)>,
}

impl Fader<'_> {
    fn fade(&mut self, ink: Ink) -> Ink {
        if let Some(&(_, faded)) = self.cache.iter().rfind(|(known, _)| *known == ink) {
            return faded;
        }
        let background = self.look.shade(Role::Background);
        let faded = match Rgb::of(ink.into()) {
            Some(rgb) => rgb.mix(background, DIM_PERCENT).at(self.look.depth).into(),
            None => ink,
        };
        self.cache.push((ink, faded));
        faded
    }
}

/// The characters alone, without trailing spaces.
impl fmt::Display for Screen {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for y in 0..self.size.height {
            let cells = self
                .row(y)
                .into_iter()
                .filter(|&cell| cell != Cell::WIDE_TAIL);
            let text: String = cells.map(Cell::char).collect();
            writeln!(f, "{}", text.trim_end())?;
        }
        Ok(())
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
            Block::bordered().render(area, buffer);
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
        let mut screen = Screen::new(Size::new(6, 1), look.blank());
        let mut patch = Screen::new(Size::new(3, 1), look.blank());
        patch.print(0, 0, "xyz", Style::new(), &look);
        screen.print(0, 0, "abcdef", Style::new(), &look);
        for x in [1, 2, 5] {
            screen.stamp(Position::new(x, 0), &patch.picture());
        }
        screen.print(3, 0, "!", Style::new(), &look);
        assert_eq!(screen.to_string(), "axx!zx\n");
    }
}
