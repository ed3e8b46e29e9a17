//! Colours, and their nearest match on terminals that have fewer.

use ratatui::style::Color;
use std::fmt;
use std::str::FromStr;

/// How many colours a terminal shows, from most to fewest.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Depth {
    /// 24-bit colour.
    True,
    /// The 256-colour palette.
    Indexed,
    /// The 16 ANSI colours.
    Basic,
    /// No colour.
    Mono,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rgb(pub u8, pub u8, pub u8);

// The 256-colour palette is the 16 ANSI colours, then a 6×6×6 colour cube, then 24 greys.
const FIRST_CUBE_INDEX: u8 = 16;
const FIRST_GREY_INDEX: u8 = 232;
const MAX_GREY_STEP: u8 = 23;
/// The value of a channel at each of the cube's six levels.
const CUBE_LEVELS: [u8; 6] = [0, 95, 135, 175, 215, 255];
/// In 16 colours, a colour whose channels differ by less than this counts as a grey.
const MIN_CHROMA: u8 = 40;

/// The cube's level that is nearest to a channel's value.
fn nearest_cube_level(value: u8) -> u8 {
    if value < 48 {
        0
    } else {
        (value.max(75) - 35) / 40
    }
}

impl Rgb {
    pub const BLACK: Self = Self(0, 0, 0);
    pub const WHITE: Self = Self(255, 255, 255);

    pub const fn hex(value: u32) -> Self {
        Self((value >> 16) as u8, (value >> 8) as u8, value as u8)
    }

    /// The value of a ratatui colour. `None` for the default and the 16 ANSI colours, which each
    /// terminal sets for itself.
    pub fn of(color: Color) -> Option<Self> {
        match color {
            Color::Rgb(r, g, b) => Some(Self(r, g, b)),
            Color::Indexed(index @ FIRST_CUBE_INDEX..FIRST_GREY_INDEX) => {
                let offset = index - FIRST_CUBE_INDEX;
                Some(Self::from_cube_levels(
                    offset / 36,
                    offset / 6 % 6,
                    offset % 6,
                ))
            }
            Color::Indexed(index @ FIRST_GREY_INDEX..) => {
                Some(Self::from_grey_step(index - FIRST_GREY_INDEX))
            }
            _ => None,
        }
    }

    fn from_cube_levels(r: u8, g: u8, b: u8) -> Self {
        let value = |level: u8| CUBE_LEVELS[usize::from(level)];
        Self(value(r), value(g), value(b))
    }

    fn from_grey_step(step: u8) -> Self {
        let value = 8 + 10 * step;
        Self(value, value, value)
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

    /// The relative luminance of WCAG 2, from 0 to 1.
    pub fn luminance(self) -> f64 {
        let linear = |channel: u8| match f64::from(channel) / 255.0 {
            value @ ..=0.04045 => value / 12.92,
            value => ((value + 0.055) / 1.055).powf(2.4),
        };
        0.2126 * linear(self.0) + 0.7152 * linear(self.1) + 0.0722 * linear(self.2)
    }

    /// The nearest colour that a terminal of this depth can show.
    pub fn at(self, depth: Depth) -> Color {
        match depth {
            Depth::True => Color::Rgb(self.0, self.1, self.2),
            Depth::Indexed => Color::Indexed(self.nearest_indexed()),
            Depth::Basic => self.nearest_basic(),
            Depth::Mono => Color::Reset,
        }
    }

    /// A squared distance, with the channels weighted roughly as the eye weighs them.
    pub fn distance(self, other: Self) -> u32 {
        let square = |a: u8, b: u8| u32::from(a.abs_diff(b)).pow(2);
        3 * square(self.0, other.0) + 4 * square(self.1, other.1) + 2 * square(self.2, other.2)
    }

    /// The nearest entry of the 256-colour palette. The first 16 are never chosen, because every
    /// terminal sets them differently.
    fn nearest_indexed(self) -> u8 {
        let r = nearest_cube_level(self.0);
        let g = nearest_cube_level(self.1);
        let b = nearest_cube_level(self.2);
        let in_cube = Self::from_cube_levels(r, g, b);

        let grey_step = (self.luma().saturating_sub(3) / 10).min(MAX_GREY_STEP);
        let grey = Self::from_grey_step(grey_step);

        if self.distance(grey) < self.distance(in_cube) {
            FIRST_GREY_INDEX + grey_step
        } else {
            FIRST_CUBE_INDEX + 36 * r + 6 * g + b
        }
    }

    /// The nearest of the 16 ANSI colours. It goes by hue, since distance would turn every pastel grey.
    fn nearest_basic(self) -> Color {
        let max = self.0.max(self.1).max(self.2);
        let min = self.0.min(self.1).min(self.2);
        if max - min < MIN_CHROMA {
            return match self.luma() {
                0..56 => Color::Black,
                56..150 => Color::DarkGray,
                150..225 => Color::Gray,
                _ => Color::White,
            };
        }
        let is_strong = |value: u8| value > min + (max - min) / 2;
        let (dark, bright) = match (is_strong(self.0), is_strong(self.1), is_strong(self.2)) {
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
            assert_eq!(
                Rgb::of(Color::Indexed(index)).unwrap().nearest_indexed(),
                index
            );
        }
    }

    #[test]
    fn pastels_keep_their_hue_in_16_colours() {
        assert_eq!(Rgb::hex(0xf7768e).nearest_basic(), Color::LightRed);
        assert_eq!(Rgb::hex(0x7aa2f7).nearest_basic(), Color::LightBlue);
        assert_eq!(Rgb::hex(0x1a1b26).nearest_basic(), Color::Black);
    }

    #[test]
    fn hex_is_read_with_or_without_a_hash() {
        assert_eq!("#FF8800".parse(), Ok(Rgb(255, 136, 0)));
        assert_eq!("ff8800".parse(), Ok(Rgb(255, 136, 0)));
        assert_eq!("+f8800".parse::<Rgb>(), Err(()));
    }
}
