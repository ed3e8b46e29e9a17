//! What can be written in one cell.

use super::grid::{Digit, Digits};
use serde::{Deserialize, Serialize};

/// A colour that the player gives a cell or a mark. Saves and replays store its position.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum PlayerHue {
    #[default]
    Plain,
    A,
    B,
    C,
    D,
}

impl PlayerHue {
    pub const COLORS: [Self; 4] = [Self::A, Self::B, Self::C, Self::D];

    /// The colour that many places further on in [`Self::COLORS`], wrapping round.
    pub fn after(self, places: usize) -> Self {
        let index = match self {
            Self::A => 0,
            Self::B => 1,
            Self::C => 2,
            Self::D | Self::Plain => 3,
        };
        Self::COLORS[(index + places) % Self::COLORS.len()]
    }

    /// What stands for it where colours cannot be seen.
    pub fn letter(self) -> char {
        [' ', 'A', 'B', 'C', 'D'][self as usize]
    }

    /// Reads the lowest three bits.
    fn from_bits(bits: u128) -> Self {
        match bits & 0b111 {
            1 => Self::A,
            2 => Self::B,
            3 => Self::C,
            4 => Self::D,
            _ => Self::Plain,
        }
    }
}

/// The two kinds of pencil mark.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MarkLayer {
    /// What the cell can be. Hints reason from these.
    Centre,
    /// Free notes, such as where in its block a digit can go.
    Corner,
}

/// The contents of one cell. Its marks are kept while it has a digit, so that they return when that is removed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Square {
    pub digit: Option<Digit>,
    /// The centre marks.
    pub marks: Digits,
    /// Centre marks that were taken away on purpose, unlike those never written.
    pub struck: Digits,
    /// The corner marks.
    pub corner: Digits,
    pub hue: PlayerHue,
    /// The colours of the centre marks, by digit.
    pub mark_hues: [PlayerHue; 9],
}

// Where each field starts in `Square::bits`. Saves store these positions: add new ones at the end.
const DIGIT_SHIFT: usize = 0;
const MARKS_SHIFT: usize = 9;
const STRUCK_SHIFT: usize = 18;
const CORNER_SHIFT: usize = 27;
const HUE_SHIFT: usize = 36;
const MARK_HUES_SHIFT: usize = 39;
const BITS_PER_HUE: usize = 3;

impl Square {
    /// How many of [`Square::bits`] are used.
    pub const BITS: u8 = 66;

    /// The whole square as one number, so that undo can store a change as the bits that differ.
    pub fn bits(self) -> u128 {
        let digit = self.digit.map_or(Digits::NONE, Digits::of);
        let mut bits = u128::from(digit.bits()) << DIGIT_SHIFT;
        bits |= u128::from(self.marks.bits()) << MARKS_SHIFT;
        bits |= u128::from(self.struck.bits()) << STRUCK_SHIFT;
        bits |= u128::from(self.corner.bits()) << CORNER_SHIFT;
        bits |= (self.hue as u128) << HUE_SHIFT;
        for (index, hue) in self.mark_hues.into_iter().enumerate() {
            bits |= (hue as u128) << (MARK_HUES_SHIFT + BITS_PER_HUE * index);
        }
        bits
    }

    pub fn from_bits(bits: u128) -> Self {
        let digits_at = |shift: usize| Digits::from_bits((bits >> shift) as u16);
        let hue_at = |shift: usize| PlayerHue::from_bits(bits >> shift);
        Self {
            digit: digits_at(DIGIT_SHIFT).first(),
            marks: digits_at(MARKS_SHIFT),
            struck: digits_at(STRUCK_SHIFT),
            corner: digits_at(CORNER_SHIFT),
            hue: hue_at(HUE_SHIFT),
            mark_hues: std::array::from_fn(|index| hue_at(MARK_HUES_SHIFT + BITS_PER_HUE * index)),
        }
    }

    pub fn layer(self, layer: MarkLayer) -> Digits {
        match layer {
            MarkLayer::Centre => self.marks,
            MarkLayer::Corner => self.corner,
        }
    }

    /// With one mark written, or if not `marked`, removed.
    pub fn with_mark(mut self, layer: MarkLayer, digit: Digit, marked: bool) -> Self {
        let mark = Digits::of(digit);
        match layer {
            MarkLayer::Centre if marked => {
                self.marks = self.marks | mark;
                self.struck = self.struck - mark;
            }
            MarkLayer::Centre => {
                self.struck = self.struck | (self.marks & mark);
                self.marks = self.marks - mark;
            }
            MarkLayer::Corner if marked => self.corner = self.corner | mark,
            MarkLayer::Corner => self.corner = self.corner - mark,
        }
        self
    }

    /// Whether it holds a wrong digit, or has had the mark of its answer struck out.
    pub fn is_wrong(self, answer: Option<Digit>) -> bool {
        match self.digit {
            Some(digit) => Some(digit) != answer,
            None => answer.is_some_and(|answer| self.struck.has(answer)),
        }
    }
}
