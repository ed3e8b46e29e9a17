//! Turns the difference between two screens into the bytes that take a terminal from one to the other.
//!
//! The painter remembers what the terminal shows. A cell can differ in the next frame only if it
//! was written in the last frame, is written in this one, or lies under a picture that has changed.
//! Only those cells are compared.

mod encoder;
mod shown;

use super::Screen;
use super::cell_set::CellSet;
use encoder::Encoder;
use ratatui::layout::Size;
use shown::Shown;
use std::cell::RefCell;

/// A frame of more bytes than this may arrive in several packets, and be shown half drawn. So it is
/// wrapped in "synchronized output", which has the terminal show it all at once.
const MAX_UNSYNCHRONIZED_BYTES: usize = 1400;
const BEGIN_SYNC: &[u8] = b"\x1b[?2026h";
const END_SYNC: &[u8] = b"\x1b[?2026l";
const RESET_AND_CLEAR: &[u8] = b"\x1b[m\x1b[2J";

thread_local! {
    /// The cells that a frame compares. Painters share it, so that it stays in the processor's cache.
    static SUSPECTS: RefCell<CellSet> = RefCell::default();
}

/// Paints the frames of one terminal.
#[derive(Debug, Default)]
pub struct Painter {
    size: Size,
    shown: Shown,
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
        SUSPECTS.with_borrow_mut(|suspects| self.paint_changed_cells(screen, suspects, out));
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
    }

    fn paint_changed_cells(&mut self, screen: &Screen, suspects: &mut CellSet, out: &mut Vec<u8>) {
        self.shown.find_suspects(screen, suspects);
        let mut shown = self.shown.reader();
        suspects.for_each(|x, y| {
            let old = shown.take(x, y);
            let new = screen.get(x, y);
            if new == old {
                return;
            }
            self.encoder.write_cell(x, y, new, screen, out);

            // In many fonts a block character spills a pixel into the cell on its right. A moving
            // block would leave a trail of them, so that cell is written again where it is cheap.
            let was_block = matches!(old.char(), '▀'..='▟');
            if was_block && x + 1 < self.size.width {
                let right = screen.get(x + 1, y);
                let is_cheap = right.is_blank() && self.encoder.has_style_for(right);
                if is_cheap && shown.peek(x + 1, y) == right {
                    self.encoder.write_cell(x + 1, y, right, screen, out);
                }
            }
        });
        self.shown.copy_from(screen);
    }
}

#[cfg(test)]
mod tests;
