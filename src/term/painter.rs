//! Turns the difference between two screens into the bytes that take a terminal from one to the other.

use super::cell::InkKind;
use super::ground::Ground;
use super::marks::Marks;
use super::{Cell, Ink, Screen};
use ratatui::layout::{Position, Size};
use ratatui::style::Modifier;

/// Frames larger than this are wrapped in synchronized output, so that they cannot tear.
const SYNCHRONIZE_FROM: usize = 1400;
/// Down a line in the same column. A line feed may gain a carriage return on the way, and a vertical tab be printed.
const INDEX: &[u8] = b"\x1bD";
const BACKSPACE: u8 = 0x08;
const BEGIN_SYNC: &[u8] = b"\x1b[?2026h";
const END_SYNC: &[u8] = b"\x1b[?2026l";
const MODIFIER_CODES: [(Modifier, u16); 4] = [
    (Modifier::BOLD, 1),
    (Modifier::DIM, 2),
    (Modifier::UNDERLINED, 4),
    (Modifier::REVERSED, 7),
];

/// What one terminal shows, where its cursor is and what it would write with.
#[derive(Debug, Default)]
pub struct Painter {
    size: Size,
    shown: Vec<Cell>,
    /// Outside `written`, the terminal shows this.
    ground: Ground,
    written: Marks,
    pen: Pen,
}

impl Painter {
    /// For the Linux console in UTF-8, which shows a bright background as the dark one.
    pub fn for_console() -> Self {
        Self {
            pen: Pen {
                avoids_bright_backgrounds: true,
                ..Pen::default()
            },
            ..Self::default()
        }
    }

    /// Makes the next frame a whole one.
    pub fn forget(&mut self) {
        *self = if self.pen.avoids_bright_backgrounds {
            Self::for_console()
        } else {
            Self::default()
        };
    }

    /// Appends what makes the terminal show `draft`: nothing, if it does already.
    pub fn paint(&mut self, draft: &mut Screen, out: &mut Vec<u8>) {
        draft.mend_wide();
        let start = out.len();
        if self.size != draft.size() {
            // Not every terminal erases with the pen's background, so that is painted cell by cell.
            out.extend_from_slice(b"\x1b[m\x1b[2J");
            self.forget();
            self.size = draft.size();
            self.shown = vec![Cell::blank(Ink::DEFAULT); draft.area().area() as usize];
            self.written.reset(self.size);
        }
        let Self {
            size,
            shown,
            ground,
            written,
            pen,
        } = self;
        let width = usize::from(size.width);
        ground.replace(&draft.ground, draft.area(), |area| written.set(area, true));
        written.replace(&draft.written, |Position { x, y }| {
            let row = &mut shown[usize::from(y) * width..][..width];
            let cell = draft.get(x, y);
            let old = row[usize::from(x)];
            if cell == old {
                return;
            }
            pen.write(x, y, cell, row, out);
            // In many fonts a block spills a pixel to its right, which would be left as a trail.
            if matches!(old.char(), '▀'..='▟') && x + 1 < size.width {
                let next = row[usize::from(x) + 1];
                if next.is_blank() && pen.suits(next) && draft.get(x + 1, y) == next {
                    pen.write(x + 1, y, next, row, out);
                }
            }
        });
        if let Some(Position { x, y }) = draft.cursor.filter(|at| pen.at != Some((at.x, at.y))) {
            pen.at = None;
            pen.move_to(x, y, &[], out);
            pen.at = Some((x, y));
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
    avoids_bright_backgrounds: bool,
}

impl Pen {
    /// `row` is what the terminal shows on line `y`.
    fn write(&mut self, x: u16, y: u16, cell: Cell, row: &mut [Cell], out: &mut Vec<u8>) {
        row[usize::from(x)] = cell;
        if cell == Cell::TAIL {
            return;
        }
        let cell = match cell.char() {
            _ if !self.avoids_bright_backgrounds || !cell.bg().is_bright() => cell,
            ' ' if cell.is_blank() => Cell::new('█', cell.bg(), cell.bg()),
            '▄' if !cell.fg().is_bright() => Cell::new('▀', cell.bg(), cell.fg()),
            '▀' if !cell.fg().is_bright() => Cell::new('▄', cell.bg(), cell.fg()),
            _ => cell,
        };
        self.move_to(x, y, row, out);
        self.dip(cell, out);
        for byte in cell.char().encode_utf8(&mut [0; 4]).bytes() {
            out.push(byte);
        }
        let next = x + 1 + u16::from(cell.is_wide());
        self.at = (usize::from(next) < row.len()).then_some((next, y));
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
            // The next row of a sprite.
            Some((from, line)) if line + 1 == y && x > 0 => {
                out.extend_from_slice(INDEX);
                match from.checked_sub(x) {
                    Some(back @ 0..4) => out.extend((0..back).map(|_| BACKSPACE)),
                    Some(back) => csi(out, back, b'D'),
                    None => csi(out, x - from, b'C'),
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
                let is_avoided = self.avoids_bright_backgrounds && self.bg.is_bright();
                !is_avoided
                    && !self
                        .modifier
                        .intersects(Modifier::UNDERLINED | Modifier::REVERSED)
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
        // On the Linux console a bright colour turns bold on, and only a reset turns it off.
        let dims = self.fg.is_bright() && !cell.is_blank() && !cell.fg().is_bright();
        if dims || !modifier.contains(self.modifier) {
            parameter(out, 0);
            (self.fg, self.bg, self.modifier) = Default::default();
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
    let extended = |form: u8| [b'0' + (base / 10) as u8, b'8', b';', form, b';'];
    match ink.kind() {
        InkKind::Default => parameter(out, base + 9),
        InkKind::Basic(index @ 0..8) => parameter(out, base + u16::from(index)),
        InkKind::Basic(index) => parameter(out, base + 52 + u16::from(index)),
        InkKind::Indexed(index) => {
            out.extend_from_slice(&extended(b'5'));
            parameter(out, index.into());
        }
        InkKind::Rgb(r, g, b) => {
            out.extend_from_slice(&extended(b'2'));
            for part in [r, g, b] {
                parameter(out, part.into());
            }
        }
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
    for place in [10_000, 1000, 100, 10] {
        if value >= place {
            out.push(b'0' + (value / place % 10) as u8);
        }
    }
    out.push(b'0' + (value % 10) as u8);
}

#[cfg(test)]
mod tests;
