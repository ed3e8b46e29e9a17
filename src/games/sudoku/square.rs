//! What can be written in one cell.

use super::grid::{Digit, Digits};
use serde::{Deserialize, Serialize};

/// A colour that the player gives a cell or a mark. Saves and replays store its position.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Hue {
    #[default]
    Plain,
    A,
    B,
    C,
    D,
}

impl Hue {
    pub const COLORS: [Self; 4] = [Self::A, Self::B, Self::C, Self::D];

    /// The colour that many places on, going round.
    pub fn after(self, places: usize) -> Self {
        Self::COLORS[(self as usize + 3 + places) % 4]
    }

    /// What stands for it where colours cannot be seen.
    pub fn letter(self) -> char {
        [' ', 'A', 'B', 'C', 'D'][self as usize]
    }

    fn from_bits(bits: u128) -> Self {
        (bits as usize & 7)
            .checked_sub(1)
            .and_then(|index| Self::COLORS.get(index).copied())
            .unwrap_or_default()
    }
}

/// The two kinds of pencil mark.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Layer {
    /// What the cell can be. Hints reason from these.
    Centre,
    /// Free notes, such as where in its block a digit can go.
    Corner,
}

/// Marks are kept under a digit, so that they are back when it is removed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Square {
    pub digit: Option<Digit>,
    pub marks: Digits,
    /// Centre marks that were taken away on purpose, unlike those never written.
    pub struck: Digits,
    pub corner: Digits,
    pub hue: Hue,
    /// Of the centre marks, by digit.
    pub mark_hues: [Hue; 9],
}

impl Square {
    /// How many of [`Square::bits`] are used.
    pub const BITS: u8 = 66;

    /// From the lowest: nine bits each for the digit, marks, struck marks and corner marks, then three for the cell's
    /// colour and three for each mark's. Saves store these positions: add new ones at the end.
    pub fn bits(self) -> u128 {
        let sets = [
            self.digit.into_iter().collect(),
            self.marks,
            self.struck,
            self.corner,
        ];
        let hues = self
            .mark_hues
            .iter()
            .rev()
            .chain([&self.hue])
            .fold(0, |bits, &hue| bits << 3 | hue as u128);
        sets.iter()
            .rev()
            .fold(hues, |bits, set| bits << 9 | u128::from(set.bits()))
    }

    pub fn from_bits(bits: u128) -> Self {
        let [digit, marks, struck, corner] =
            [0, 9, 18, 27].map(|at| Digits::from_bits((bits >> at) as u16));
        let mark_hues = std::array::from_fn(|index| Hue::from_bits(bits >> (39 + 3 * index)));
        Self {
            digit: digit.first(),
            marks,
            struck,
            corner,
            hue: Hue::from_bits(bits >> 36),
            mark_hues,
        }
    }

    pub fn layer(self, layer: Layer) -> Digits {
        match layer {
            Layer::Centre => self.marks,
            Layer::Corner => self.corner,
        }
    }

    pub fn with_mark(self, layer: Layer, digit: Digit, marked: bool) -> Self {
        let Self {
            marks,
            struck,
            corner,
            ..
        } = self;
        let mark = Digits::of(digit);
        match (layer, marked) {
            (Layer::Centre, true) => Self {
                marks: marks | mark,
                struck: struck - mark,
                ..self
            },
            (Layer::Centre, false) => Self {
                marks: marks - mark,
                struck: struck | marks & mark,
                ..self
            },
            (Layer::Corner, true) => Self {
                corner: corner | mark,
                ..self
            },
            (Layer::Corner, false) => Self {
                corner: corner - mark,
                ..self
            },
        }
    }

    /// A wrong digit, or the true mark struck.
    pub fn is_wrong(self, answer: Option<Digit>) -> bool {
        match self.digit {
            Some(digit) => Some(digit) != answer,
            None => answer.is_some_and(|answer| self.struck.has(answer)),
        }
    }
}
