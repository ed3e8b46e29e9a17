//! Writes single cells to a terminal, with the fewest bytes for moving the cursor and changing the style.

use crate::term::cell::InkKind;
use crate::term::{Cell, Ink, Screen};
use ratatui::layout::Position;
use ratatui::style::Modifier;

/// The "control sequence introducer", which starts most escape sequences.
const CSI: &[u8] = b"\x1b[";
/// Moves down a line in the same column. A line feed will not do, since it may gain a carriage
/// return on the way; nor will a vertical tab, which some terminals print.
const CURSOR_DOWN: &[u8] = b"\x1bD";
const BACKSPACE: u8 = 0x08;
/// The final bytes of the sequences that move the cursor along its line.
const CURSOR_RIGHT: u8 = b'C';
const CURSOR_LEFT: u8 = b'D';
/// Up to this many columns, spaces or backspaces are shorter than an escape sequence.
const MAX_SHORT_MOVE: u16 = 3;

// The parameters of SGR ("select graphic rendition"), the sequence that sets the style.
const SGR_RESET: u16 = 0;
const SGR_FOREGROUND: u16 = 30;
const SGR_BACKGROUND: u16 = 40;
const SGR_MODIFIERS: [(Modifier, u16); 4] = [
    (Modifier::BOLD, 1),
    (Modifier::DIM, 2),
    (Modifier::UNDERLINED, 4),
    (Modifier::REVERSED, 7),
];

/// Tracks where the terminal's cursor is, and the style that it would write with.
#[derive(Debug, Default)]
pub(super) struct Encoder {
    /// `None` if unknown, as it is after writing in the last column, where terminals disagree.
    cursor: Option<Position>,
    fg: Ink,
    bg: Ink,
    modifier: Modifier,
    avoids_bright_backgrounds: bool,
}

impl Encoder {
    pub fn avoiding_bright_backgrounds() -> Self {
        Self {
            avoids_bright_backgrounds: true,
            ..Self::default()
        }
    }

    pub fn avoids_bright_backgrounds(&self) -> bool {
        self.avoids_bright_backgrounds
    }

    /// Writes one cell of `screen`. The terminal must already show those that come before it.
    pub fn write_cell(
        &mut self,
        x: u16,
        y: u16,
        mut cell: Cell,
        screen: &Screen,
        out: &mut Vec<u8>,
    ) {
        if cell == Cell::WIDE_TAIL {
            // The character on its left has covered it.
            return;
        }
        if self.avoids_bright_backgrounds && cell.bg().is_bright() {
            cell = with_background_as_foreground(cell);
        }
        self.move_to(x, y, screen, out);
        self.set_style_for(cell, out);
        for byte in cell.char().encode_utf8(&mut [0; 4]).bytes() {
            out.push(byte);
        }

        let next_x = if cell.is_wide() { x + 2 } else { x + 1 };
        let is_on_screen = next_x < screen.size().width;
        self.cursor = is_on_screen.then_some(Position::new(next_x, y));
    }

    pub fn place_cursor(&mut self, at: Position, out: &mut Vec<u8>) {
        if self.cursor != Some(at) {
            push_absolute_move(out, at.x, at.y);
            self.cursor = Some(at);
        }
    }

    fn move_to(&self, x: u16, y: u16, screen: &Screen, out: &mut Vec<u8>) {
        match self.cursor {
            Some(from) if from.y == y && from.x == x => {}
            Some(from) if from.y == y && from.x < x => {
                let distance = x - from.x;
                let mut skipped = (from.x..x).map(|x| screen.get(x, y));
                let is_rewritable = |cell: Cell| cell.is_blank() && self.has_style_for(cell);
                if distance <= MAX_SHORT_MOVE && skipped.all(is_rewritable) {
                    push_repeated(out, b' ', distance);
                } else {
                    push_relative_move(out, distance, CURSOR_RIGHT);
                }
            }
            // A common case: the next row of a sprite.
            Some(from) if from.y + 1 == y && x > 0 => {
                out.extend_from_slice(CURSOR_DOWN);
                if x > from.x {
                    push_relative_move(out, x - from.x, CURSOR_RIGHT);
                } else if from.x - x <= MAX_SHORT_MOVE {
                    push_repeated(out, BACKSPACE, from.x - x);
                } else {
                    push_relative_move(out, from.x - x, CURSOR_LEFT);
                }
            }
            _ => push_absolute_move(out, x, y),
        }
    }

    /// Whether `cell` would look right if it were written in the current style.
    pub fn has_style_for(&self, cell: Cell) -> bool {
        if self.bg != cell.bg() {
            return false;
        }
        if !cell.is_blank() {
            return self.fg == cell.fg() && self.modifier == cell.modifier();
        }
        if self.avoids_bright_backgrounds && self.bg.is_bright() {
            return false;
        }
        // The foreground and the other modifiers do not show on a space.
        !self
            .modifier
            .intersects(Modifier::UNDERLINED | Modifier::REVERSED)
    }

    /// Changes as little of the style as `cell` needs, in one SGR sequence.
    fn set_style_for(&mut self, cell: Cell, out: &mut Vec<u8>) {
        if self.has_style_for(cell) {
            return;
        }
        out.extend_from_slice(CSI);

        let modifier = cell.modifier();
        let loses_modifier = !modifier.contains(self.modifier);
        // On the Linux console a bright colour turns bold on, and only a reset turns it off.
        let loses_brightness = self.fg.is_bright() && !cell.is_blank() && !cell.fg().is_bright();
        if loses_modifier || loses_brightness {
            push_parameter(out, SGR_RESET);
            self.fg = Ink::DEFAULT;
            self.bg = Ink::DEFAULT;
            self.modifier = Modifier::empty();
        }

        let added = modifier - self.modifier;
        for (flag, code) in SGR_MODIFIERS {
            if added.contains(flag) {
                push_parameter(out, code);
            }
        }
        self.modifier = modifier;

        if !cell.is_blank() && self.fg != cell.fg() {
            self.fg = cell.fg();
            push_color(out, self.fg, SGR_FOREGROUND);
        }
        if self.bg != cell.bg() {
            self.bg = cell.bg();
            push_color(out, self.bg, SGR_BACKGROUND);
        }

        // The final byte takes the place of the last parameter's semicolon.
        out.pop();
        out.push(b'm');
    }
}

/// A cell that looks the same, but shows its background colour by means of a block character.
/// A cell for which there is none is returned as it is.
fn with_background_as_foreground(cell: Cell) -> Cell {
    match cell.char() {
        ' ' if cell.is_blank() => Cell::new('█', cell.bg(), cell.bg()),
        '▄' if !cell.fg().is_bright() => Cell::new('▀', cell.bg(), cell.fg()),
        '▀' if !cell.fg().is_bright() => Cell::new('▄', cell.bg(), cell.fg()),
        _ => cell,
    }
}

/// `base` is [`SGR_FOREGROUND`] or [`SGR_BACKGROUND`]. Both have their codes at the same offsets.
fn push_color(out: &mut Vec<u8>, ink: Ink, base: u16) {
    const DEFAULT_OFFSET: u16 = 9;
    const BRIGHT_OFFSET: u16 = 60;
    let is_foreground = base == SGR_FOREGROUND;
    match ink.kind() {
        InkKind::Default => push_parameter(out, base + DEFAULT_OFFSET),
        InkKind::Basic(index @ 0..8) => push_parameter(out, base + u16::from(index)),
        InkKind::Basic(index) => push_parameter(out, base + BRIGHT_OFFSET + u16::from(index - 8)),
        InkKind::Indexed(index) => {
            out.extend_from_slice(if is_foreground { b"38;5;" } else { b"48;5;" });
            push_parameter(out, index.into());
        }
        InkKind::Rgb(r, g, b) => {
            out.extend_from_slice(if is_foreground { b"38;2;" } else { b"48;2;" });
            for channel in [r, g, b] {
                push_parameter(out, channel.into());
            }
        }
    }
}

/// Terminals count rows and columns from 1, and take a missing number as 1.
fn push_absolute_move(out: &mut Vec<u8>, x: u16, y: u16) {
    out.extend_from_slice(CSI);
    push_decimal(out, y + 1);
    if x > 0 {
        out.push(b';');
        push_decimal(out, x + 1);
    }
    out.push(b'H');
}

fn push_relative_move(out: &mut Vec<u8>, columns: u16, direction: u8) {
    out.extend_from_slice(CSI);
    if columns != 1 {
        push_decimal(out, columns);
    }
    out.push(direction);
}

fn push_repeated(out: &mut Vec<u8>, byte: u8, count: u16) {
    out.extend(std::iter::repeat_n(byte, count.into()));
}

fn push_parameter(out: &mut Vec<u8>, value: u16) {
    push_decimal(out, value);
    out.push(b';');
}

/// By hand, because `write!` is slow for something that runs several times for each cell.
#[inline]
fn push_decimal(out: &mut Vec<u8>, value: u16) {
    let digit = |place: u16| b'0' + (value / place % 10) as u8;
    match value {
        0..10 => out.push(digit(1)),
        10..100 => out.extend_from_slice(&[digit(10), digit(1)]),
        100..1000 => out.extend_from_slice(&[digit(100), digit(10), digit(1)]),
        _ => out.extend_from_slice(value.to_string().as_bytes()),
    }
}
