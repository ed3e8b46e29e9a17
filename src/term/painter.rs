//! Turns the difference between two screens into the bytes that take a terminal from one to the other.
//!
//! The painter remembers what the terminal shows. A cell can differ in the next frame only if it
//! was written in the last frame, is written in this one, or lies under a picture that has changed.
//! Only those cells are compared.

mod encoder;

use super::cell_set::CellSet;
use super::underlay::Underlay;
use super::{Cell, Ink, Screen};
use encoder::Encoder;
use ratatui::layout::{Position, Size};

/// A frame of more bytes than this may arrive in several packets, and be shown half drawn. So it is
/// wrapped in "synchronized output", which has the terminal show it all at once.
const MAX_UNSYNCHRONIZED_BYTES: usize = 1400;
const BEGIN_SYNC: &[u8] = b"\x1b[?2026h";
const END_SYNC: &[u8] = b"\x1b[?2026l";
const RESET_AND_CLEAR: &[u8] = b"\x1b[m\x1b[2J";

/// Paints the frames of one terminal.
#[derive(Debug, Default)]
pub struct Painter {
    size: Size,
    /// What the terminal shows, in reading order.
    shown: Vec<Cell>,
    /// The last frame's underlay.
    underlay: Underlay,
    /// The cells in which the terminal may show something other than `underlay`.
    written: CellSet,
    encoder: Encoder,
}

impl Painter {
    /// For the Linux console in UTF-8, which shows a bright background as the dark one.
    pub fn for_console() -> Self {
        Self {
            encoder: Encoder::avoiding_bright_backgrounds(),
            ..Self::default()
        }
    }

    /// Forgets what the terminal shows, so that the next frame clears it and is painted in full.
    pub fn invalidate(&mut self) {
        *self = if self.encoder.avoids_bright_backgrounds() {
            Self::for_console()
        } else {
            Self::default()
        };
    }

    /// Appends the bytes that make the terminal show `screen`: none, if it does already.
    pub fn paint(&mut self, screen: &mut Screen, out: &mut Vec<u8>) {
        screen.blank_broken_wide_chars();
        let start = out.len();
        if self.size != screen.size() {
            self.clear_terminal(screen, out);
        }
        self.paint_changed_cells(screen, out);
        if let Some(cursor) = screen.cursor {
            self.encoder.place_cursor(cursor, out);
        }
        if out.len() - start > MAX_UNSYNCHRONIZED_BYTES {
            out.splice(start..start, BEGIN_SYNC.iter().copied());
            out.extend_from_slice(END_SYNC);
        }
    }

    /// Clears to the terminal's default colour. Not every terminal can clear to another, so the
    /// theme's background is then painted cell by cell.
    fn clear_terminal(&mut self, screen: &Screen, out: &mut Vec<u8>) {
        out.extend_from_slice(RESET_AND_CLEAR);
        self.invalidate();
        self.size = screen.size();
        self.shown = vec![Cell::blank(Ink::DEFAULT); screen.area().area() as usize];
        self.written.reset(self.size);
    }

    fn paint_changed_cells(&mut self, screen: &Screen, out: &mut Vec<u8>) {
        let Self {
            size,
            shown,
            underlay,
            written,
            encoder,
        } = self;
        let width = usize::from(size.width);
        underlay.replace(&screen.underlay, screen.area(), |changed| {
            written.set_area(changed, true);
        });
        written.visit_union_and_replace(&screen.written, |Position { x, y }| {
            let shown_row = &mut shown[usize::from(y) * width..][..width];
            let old = shown_row[usize::from(x)];
            let new = screen.get(x, y);
            if new == old {
                return;
            }
            encoder.write_cell(x, y, new, shown_row, out);

            // In many fonts a block character spills a pixel into the cell on its right. A moving
            // block would leave a trail of them, so that cell is written again where it is cheap.
            let was_block = matches!(old.char(), '▀'..='▟');
            if was_block && x + 1 < size.width {
                let right = shown_row[usize::from(x) + 1];
                if right.is_blank() && encoder.has_style_for(right) && screen.get(x + 1, y) == right
                {
                    encoder.write_cell(x + 1, y, right, shown_row, out);
                }
            }
        });
    }
}

#[cfg(test)]
mod tests;
