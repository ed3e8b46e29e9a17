//! One character cell, packed into twelve bytes.

use ratatui::style::{Color, Modifier};
use unicode_width::UnicodeWidthChar;

/// A terminal colour in four bytes, so that cells are small and quick to compare. The top byte is
/// one of the `TAG_` constants. The others hold a palette index, or red, green and blue.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Ink(u32);

const TAG_DEFAULT: u8 = 0;
const TAG_BASIC: u8 = 1;
const TAG_INDEXED: u8 = 2;
const TAG_RGB: u8 = 3;

/// An [`Ink`], unpacked.
pub(super) enum InkKind {
    Default,
    Basic(u8),
    Indexed(u8),
    Rgb(u8, u8, u8),
}

impl Ink {
    /// The terminal's own colour.
    pub const DEFAULT: Self = Self(0);
    const BLACK: Self = Self(u32::from_be_bytes([TAG_BASIC, 0, 0, 0]));

    /// One of the upper eight of the 16 colours.
    pub(super) fn is_bright(self) -> bool {
        matches!(self.kind(), InkKind::Basic(8..))
    }

    pub(super) fn kind(self) -> InkKind {
        match self.0.to_be_bytes() {
            [TAG_BASIC, _, _, index] => InkKind::Basic(index),
            [TAG_INDEXED, _, _, index] => InkKind::Indexed(index),
            [TAG_RGB, r, g, b] => InkKind::Rgb(r, g, b),
            _ => InkKind::Default,
        }
    }
}

/// The 16 ANSI colours, in the order of their codes.
#[rustfmt::skip]
const BASIC: [Color; 16] = {
    use Color::*;
    [Black, Red, Green, Yellow, Blue, Magenta, Cyan, Gray,
     DarkGray, LightRed, LightGreen, LightYellow, LightBlue, LightMagenta, LightCyan, White]
};

impl From<Color> for Ink {
    fn from(color: Color) -> Self {
        let bytes = match color {
            Color::Reset => [TAG_DEFAULT, 0, 0, 0],
            Color::Indexed(index) => [TAG_INDEXED, 0, 0, index],
            Color::Rgb(r, g, b) => [TAG_RGB, r, g, b],
            basic => {
                let index = BASIC.iter().position(|&known| known == basic).unwrap_or(0);
                [TAG_BASIC, 0, 0, index as u8]
            }
        };
        Self(u32::from_be_bytes(bytes))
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
const SUPPORTED_MODIFIERS: Modifier = Modifier::BOLD
    .union(Modifier::DIM)
    .union(Modifier::UNDERLINED)
    .union(Modifier::REVERSED);
/// The modifiers that show on a space.
const VISIBLE_ON_SPACE: Modifier = Modifier::UNDERLINED.union(Modifier::REVERSED);

impl Cell {
    /// The right half of a double-width character.
    pub(super) const WIDE_TAIL: Self = Self {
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
        if char == ' ' && !modifier.intersects(VISIBLE_ON_SPACE) {
            return Self::blank(bg);
        }
        let char = if char.is_control() { '?' } else { char };
        let mut modifier = modifier & SUPPORTED_MODIFIERS;
        if fg == Ink::BLACK {
            // Many terminals show bold black as grey.
            modifier.remove(Modifier::BOLD);
        }
        let modifier_bits = u32::from(modifier.bits());
        Self {
            glyph: u32::from(char) | (modifier_bits << CHAR_BITS),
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

    /// A cell that shows two square pixels, one above the other, by means of a half block.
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

    /// Whether it takes two columns.
    pub(super) fn is_wide(self) -> bool {
        // Looking a width up is slow, so skip it for what fills most screens: Latin text and all
        // else below U+1100, and the box-drawing and block characters.
        let is_known_narrow = matches!(self.char(), ..'\u{1100}' | '\u{2500}'..='\u{259f}');
        !is_known_narrow && self.char().width() == Some(2)
    }
}
