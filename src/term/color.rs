//! Colours, and their nearest match on terminals that have fewer.

use ratatui::style::Color;
use std::fmt;
use std::str::FromStr;

/// How many colours a terminal shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Depth {
    True,
    Indexed,
    Basic,
    Mono,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rgb(pub u8, pub u8, pub u8);

/// The levels of each channel in the 6×6×6 cube of the 256-colour palette.
const CUBE: [u8; 6] = [0, 95, 135, 175, 215, 255];

impl Rgb {
    pub const fn hex(value: u32) -> Self {
        Self((value >> 16) as u8, (value >> 8) as u8, value as u8)
    }

    /// `None` for the colours that each terminal sets for itself.
    pub fn of(color: Color) -> Option<Self> {
        let level = |index: u8, place: u8| CUBE[usize::from((index - 16) / place % 6)];
        match color {
            Color::Rgb(r, g, b) => Some(Self(r, g, b)),
            Color::Indexed(index @ 16..232) => {
                Some(Self(level(index, 36), level(index, 6), level(index, 1)))
            }
            Color::Indexed(index @ 232..) => {
                Some(8 + 10 * (index - 232)).map(|grey| Self(grey, grey, grey))
            }
            _ => None,
        }
    }

    /// This colour, moved `percent` of the way to `other`.
    pub fn mix(self, other: Self, percent: u8) -> Self {
        let part = u16::from(percent.min(100));
        let mix = |a: u8, b: u8| ((u16::from(a) * (100 - part) + u16::from(b) * part) / 100) as u8;
        Self(
            mix(self.0, other.0),
            mix(self.1, other.1),
            mix(self.2, other.2),
        )
    }

    /// Perceived brightness.
    pub fn luma(self) -> u8 {
        ((299 * u32::from(self.0) + 587 * u32::from(self.1) + 114 * u32::from(self.2)) / 1000) as u8
    }

    pub fn at(self, depth: Depth) -> Color {
        match depth {
            Depth::True => Color::Rgb(self.0, self.1, self.2),
            Depth::Indexed => Color::Indexed(self.indexed()),
            Depth::Basic => self.basic(),
            Depth::Mono => Color::Reset,
        }
    }

    /// Roughly as the eye judges it.
    pub fn distance(self, other: Self) -> u32 {
        let square = |a: u8, b: u8| u32::from(a.abs_diff(b)).pow(2);
        3 * square(self.0, other.0) + 4 * square(self.1, other.1) + 2 * square(self.2, other.2)
    }

    /// The first 16 entries are skipped: every terminal sets them differently.
    fn indexed(self) -> u8 {
        let level = |value: u8| {
            if value < 48 {
                0
            } else {
                (value.max(75) - 35) / 40
            }
        };
        let r = level(self.0);
        let g = level(self.1);
        let b = level(self.2);
        let cube = Self(
            CUBE[usize::from(r)],
            CUBE[usize::from(g)],
            CUBE[usize::from(b)],
        );
        let step = (self.luma().saturating_sub(3) / 10).min(23);
        let grey = 8 + 10 * step;
        if self.distance(Self(grey, grey, grey)) < self.distance(cube) {
            232 + step
        } else {
            16 + 36 * r + 6 * g + b
        }
    }

    /// By hue, not by distance, which would turn every pastel grey.
    fn basic(self) -> Color {
        let max = self.0.max(self.1).max(self.2);
        let min = self.0.min(self.1).min(self.2);
        if max - min < 40 {
            return match self.luma() {
                0..56 => Color::Black,
                56..150 => Color::DarkGray,
                150..225 => Color::Gray,
                _ => Color::White,
            };
        }
        let lit = |value: u8| value > min + (max - min) / 2;
        let (dark, bright) = match (lit(self.0), lit(self.1), lit(self.2)) {
            (true, false, false) => (Color::Red, Color::LightRed),
            (false, true, false) => (Color::Green, Color::LightGreen),
            (true, true, _) => (Color::Yellow, Color::LightYellow),
            (false, false, _) => (Color::Blue, Color::LightBlue),
            (true, false, true) => (Color::Magenta, Color::LightMagenta),
            (false, true, true) => (Color::Cyan, Color::LightCyan),
        };
        if max > 200 { bright } else { dark }
    }
}

impl fmt::Display for Rgb {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "#{:02x}{:02x}{:02x}", self.0, self.1, self.2)
    }
}

/// Six hex digits. The `#` is optional, since a shell takes it for a comment.
impl FromStr for Rgb {
    type Err = ();

    fn from_str(text: &str) -> Result<Self, ()> {
        let digits = text.strip_prefix('#').unwrap_or(text);
        if digits.len() != 6 || !digits.bytes().all(|byte| byte.is_ascii_hexdigit()) {
            return Err(());
        }
        u32::from_str_radix(digits, 16).map(Self::hex).map_err(drop)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn palette_colours_find_themselves() {
        for index in 16..=255 {
            assert_eq!(Rgb::of(Color::Indexed(index)).unwrap().indexed(), index);
        }
    }

    #[test]
    fn pastels_keep_their_hue_in_16_colours() {
        assert_eq!(Rgb::hex(0xf7768e).basic(), Color::LightRed);
        assert_eq!(Rgb::hex(0x7aa2f7).basic(), Color::LightBlue);
        assert_eq!(Rgb::hex(0x1a1b26).basic(), Color::Black);
    }

    #[test]
    fn hex_is_read_with_or_without_a_hash() {
        assert_eq!("#FF8800".parse(), Ok(Rgb(255, 136, 0)));
        assert_eq!("ff8800".parse(), Ok(Rgb(255, 136, 0)));
        assert_eq!("+f8800".parse::<Rgb>(), Err(()));
    }
}
