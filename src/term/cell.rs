//! One character cell, packed into twelve bytes.

use ratatui::style::{Color, Modifier};
use unicode_width::UnicodeWidthChar;

/// A colour as a terminal takes it: a kind in the top byte, its value below.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Ink(u32);

pub(super) enum InkKind {
    Default,
    Basic(u8),
    Indexed(u8),
    Rgb(u8, u8, u8),
}

impl Ink {
    /// The terminal's own colour.
    pub const DEFAULT: Self = Self(0);
    const BLACK: Self = Self(1 << 24);

    /// One of the upper eight of the 16 colours.
    pub(super) fn is_bright(self) -> bool {
        matches!(self.kind(), InkKind::Basic(8..))
    }

    pub(super) fn kind(self) -> InkKind {
        match self.0.to_be_bytes() {
            [1, _, _, index] => InkKind::Basic(index),
            [2, _, _, index] => InkKind::Indexed(index),
            [3, r, g, b] => InkKind::Rgb(r, g, b),
            _ => InkKind::Default,
        }
    }
}

#[rustfmt::skip]
const BASIC: [Color; 16] = {
    use Color::*;
    [Black, Red, Green, Yellow, Blue, Magenta, Cyan, Gray,
     DarkGray, LightRed, LightGreen, LightYellow, LightBlue, LightMagenta, LightCyan, White]
};

impl From<Color> for Ink {
    fn from(color: Color) -> Self {
        Self(u32::from_be_bytes(match color {
            Color::Reset => [0; 4],
            Color::Indexed(index) => [2, 0, 0, index],
            Color::Rgb(r, g, b) => [3, r, g, b],
            basic => [
                1,
                0,
                0,
                BASIC.iter().position(|&known| known == basic).unwrap_or(0) as u8,
            ],
        }))
    }
}

impl From<Ink> for Color {
    fn from(ink: Ink) -> Self {
        match ink.kind() {
            InkKind::Default => Color::Reset,
            InkKind::Basic(index) => BASIC[usize::from(index)],
            InkKind::Indexed(index) => Color::Indexed(index),
            InkKind::Rgb(r, g, b) => Color::Rgb(r, g, b),
        }
    }
}

/// A character with its colours. Cells that look the same are equal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cell {
    /// The character, with the modifiers above its 21 bits.
    glyph: u32,
    fg: Ink,
    bg: Ink,
}

const CHAR_BITS: u32 = 21;
const SUPPORTED: Modifier = Modifier::BOLD
    .union(Modifier::DIM)
    .union(Modifier::UNDERLINED)
    .union(Modifier::REVERSED);
/// The modifiers that show on a space.
const INKED: Modifier = Modifier::UNDERLINED.union(Modifier::REVERSED);

impl Cell {
    /// The right half of a double-width character.
    pub(super) const TAIL: Self = Self {
        glyph: 0,
        fg: Ink::DEFAULT,
        bg: Ink::DEFAULT,
    };

    /// `char` must be one column wide, and ASCII if the viewer's look says so.
    #[inline]
    pub fn new(char: char, fg: Ink, bg: Ink) -> Self {
        Self::styled(char, fg, bg, Modifier::empty())
    }

    /// Bold, dim, underlined and reversed are kept. Control characters become `?`.
    #[inline]
    pub fn styled(char: char, fg: Ink, bg: Ink, modifier: Modifier) -> Self {
        if char == ' ' && !modifier.intersects(INKED) {
            return Self::blank(bg);
        }
        let char = if char.is_control() { '?' } else { char };
        // Many terminals show bold black as grey.
        let lost = if fg == Ink::BLACK {
            Modifier::BOLD
        } else {
            Modifier::empty()
        };
        let modifier = u32::from(((modifier & SUPPORTED) - lost).bits());
        Self {
            glyph: u32::from(char) | modifier << CHAR_BITS,
            fg,
            bg,
        }
    }

    #[inline]
    pub const fn blank(bg: Ink) -> Self {
        Self {
            glyph: ' ' as u32,
            fg: Ink::DEFAULT,
            bg,
        }
    }

    /// Two pixels, one above the other.
    #[inline]
    pub fn halves(top: Ink, bottom: Ink) -> Self {
        if top == bottom {
            Self::blank(top)
        } else {
            Self {
                glyph: '▄' as u32,
                fg: bottom,
                bg: top,
            }
        }
    }

    pub fn char(self) -> char {
        char::from_u32(self.glyph & ((1 << CHAR_BITS) - 1)).unwrap_or('?')
    }

    pub fn fg(self) -> Ink {
        self.fg
    }

    pub fn bg(self) -> Ink {
        self.bg
    }

    pub fn modifier(self) -> Modifier {
        Modifier::from_bits_truncate((self.glyph >> CHAR_BITS) as u16)
    }

    /// Only the background shows.
    pub(super) fn is_blank(self) -> bool {
        self.glyph == ' ' as u32
    }

    /// It takes two columns. No character below U+1100 does, and nor do the boxes and blocks that fill most screens.
    pub(super) fn is_wide(self) -> bool {
        !matches!(self.char(), ..'\u{1100}' | '\u{2500}'..='\u{259f}')
            && self.char().width() == Some(2)
    }
}
