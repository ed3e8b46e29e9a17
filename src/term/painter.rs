//! Turns the difference between two screens into the bytes that take a terminal from one to the other.

use super::cell::InkKind;
use super::{Cell, Ink, Screen};
use ratatui::style::Modifier;

/// Frames larger than this are wrapped in synchronized output, so that they cannot tear.
const SYNCHRONIZE_FROM: usize = 1400;
const BEGIN_SYNC: &[u8] = b"\x1b[?2026h";
const END_SYNC: &[u8] = b"\x1b[?2026l";
const MODIFIER_CODES: [(Modifier, u16); 4] =
    [(Modifier::BOLD, 1), (Modifier::DIM, 2), (Modifier::UNDERLINED, 4), (Modifier::REVERSED, 7)];

/// What one terminal shows, where its cursor is and what it would write with.
#[derive(Debug, Default)]
pub struct Painter {
    shown: Screen,
    pen: Pen,
}

impl Painter {
    /// Makes the next frame a whole one.
    pub fn forget(&mut self) {
        self.shown = Screen::default();
    }

    /// Appends what makes the terminal show `draft`: nothing, if it does already.
    pub fn paint(&mut self, draft: &mut Screen, out: &mut Vec<u8>) {
        draft.mend_wide();
        let start = out.len();
        if self.shown.size() != draft.size() {
            // Not every terminal erases with the pen's background, so that is painted cell by cell.
            out.extend_from_slice(b"\x1b[m\x1b[2J");
            self.shown = Screen::new(draft.size(), Cell::blank(Ink::DEFAULT));
            self.pen = Pen::default();
        }
        for y in 0..draft.size().height {
            let (wanted, shown) = (draft.row(y), self.shown.span_mut(0, y, u16::MAX));
            if !Cell::all_equal(wanted, shown) {
                self.pen.paint_row(y, wanted, shown, out);
            }
        }
        if out.len() - start > SYNCHRONIZE_FROM {
            out.splice(start..start, BEGIN_SYNC.iter().copied());
            out.extend_from_slice(END_SYNC);
        }
    }
}

#[derive(Debug, Default)]
struct Pen {
    /// Column and row. Unknown after the last column, where terminals disagree.
    at: Option<(u16, u16)>,
    fg: Ink,
    bg: Ink,
    modifier: Modifier,
}

impl Pen {
    fn paint_row(&mut self, y: u16, wanted: &[Cell], shown: &mut [Cell], out: &mut Vec<u8>) {
        let mut wiped_block = false;
        for (x, (&cell, old)) in wanted.iter().zip(shown).enumerate() {
            // In many fonts a half block spills a pixel to its right, which would be left as a trail.
            let smudged = std::mem::replace(&mut wiped_block, cell != *old && old.char() == '▄');
            if cell == *old && !(smudged && cell.is_blank() && self.suits(cell)) {
                continue;
            }
            *old = cell;
            if cell == Cell::TAIL {
                continue;
            }
            self.move_to(x as u16, y, wanted, out);
            self.dip(cell, out);
            out.extend_from_slice(cell.char().encode_utf8(&mut [0; 4]).as_bytes());
            let next = x + 1 + usize::from(wanted.get(x + 1) == Some(&Cell::TAIL));
            self.at = (next < wanted.len()).then_some((next as u16, y));
        }
    }

    fn move_to(&mut self, x: u16, y: u16, row: &[Cell], out: &mut Vec<u8>) {
        match self.at {
            Some(at) if at == (x, y) => {}
            Some((from, line)) if line == y && from < x => {
                let gap = &row[usize::from(from)..usize::from(x)];
                if gap.len() < 4 && gap.iter().all(|&cell| cell.is_blank() && self.suits(cell)) {
                    out.extend(gap.iter().map(|_| b' '));
                } else {
                    csi(out, x - from, b'C');
                }
            }
            _ => {
                out.extend_from_slice(b"\x1b[");
                number(out, y + 1);
                if x > 0 {
                    out.push(b';');
                    number(out, x + 1);
                }
                out.push(b'H');
            }
        }
    }

    fn suits(&self, cell: Cell) -> bool {
        self.bg == cell.bg()
            && if cell.is_blank() {
                !self.modifier.intersects(Modifier::UNDERLINED | Modifier::REVERSED)
            } else {
                self.fg == cell.fg() && self.modifier == cell.modifier()
            }
    }

    /// Changes as little of the pen as `cell` needs.
    fn dip(&mut self, cell: Cell, out: &mut Vec<u8>) {
        if self.suits(cell) {
            return;
        }
        out.extend_from_slice(b"\x1b[");
        let modifier = cell.modifier();
        if !modifier.contains(self.modifier) {
            parameter(out, 0);
            *self = Self { at: self.at, ..Self::default() };
        }
        for (flag, code) in MODIFIER_CODES {
            if (modifier - self.modifier).contains(flag) {
                parameter(out, code);
            }
        }
        self.modifier = modifier;
        if !cell.is_blank() && self.fg != cell.fg() {
            self.fg = cell.fg();
            ink(out, self.fg, 30);
        }
        if self.bg != cell.bg() {
            self.bg = cell.bg();
            ink(out, self.bg, 40);
        }
        out.pop();
        out.push(b'm');
    }
}

/// `base` is 30 for the foreground and 40 for the background.
fn ink(out: &mut Vec<u8>, ink: Ink, base: u16) {
    let mut all = |values: &[u16]| values.iter().for_each(|&value| parameter(out, value));
    match ink.kind() {
        InkKind::Default => all(&[base + 9]),
        InkKind::Basic(index @ 0..8) => all(&[base + u16::from(index)]),
        InkKind::Basic(index) => all(&[base + 52 + u16::from(index)]),
        InkKind::Indexed(index) => all(&[base + 8, 5, index.into()]),
        InkKind::Rgb(r, g, b) => all(&[base + 8, 2, r.into(), g.into(), b.into()]),
    }
}

fn csi(out: &mut Vec<u8>, count: u16, action: u8) {
    out.extend_from_slice(b"\x1b[");
    if count != 1 {
        number(out, count);
    }
    out.push(action);
}

fn parameter(out: &mut Vec<u8>, value: u16) {
    number(out, value);
    out.push(b';');
}

fn number(out: &mut Vec<u8>, value: u16) {
    if value >= 10 {
        number(out, value / 10);
    }
    out.push(b'0' + (value % 10) as u8);
}

#[cfg(test)]
mod tests;
