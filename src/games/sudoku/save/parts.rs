//! How squares, hints and changes are written in a save.

use crate::games::sudoku::grid::{Cell, Cells, Digit, Digits};
use crate::games::sudoku::hint::{Hint, HintStage, Remedy};
use crate::games::sudoku::history::{Change, Squares};
use crate::games::sudoku::position::Candidates;
use crate::games::sudoku::square::{Hue, Square};
use anyhow::Context;
use serde::{Deserialize, Serialize};

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct SavedSquare {
    #[serde(skip_serializing_if = "is_default")]
    digit: Option<Digit>,
    #[serde(skip_serializing_if = "is_default")]
    marks: Digits,
    #[serde(skip_serializing_if = "is_default")]
    struck: Digits,
    #[serde(skip_serializing_if = "is_default")]
    corner: Digits,
    /// A letter or a space for the cell's colour, and for each mark's.
    #[serde(skip_serializing_if = "is_default")]
    hues: String,
}

impl From<Square> for SavedSquare {
    fn from(
        Square {
            digit,
            marks,
            struck,
            corner,
            hue,
            mark_hues,
        }: Square,
    ) -> Self {
        let hues: String = [hue]
            .into_iter()
            .chain(mark_hues)
            .map(Hue::letter)
            .collect();
        Self {
            digit,
            marks,
            struck,
            corner,
            hues: hues.trim_end().into(),
        }
    }
}

impl From<SavedSquare> for Square {
    fn from(
        SavedSquare {
            digit,
            marks,
            struck,
            corner,
            hues,
        }: SavedSquare,
    ) -> Self {
        let [hue, mark_hues @ ..]: [Hue; 10] = std::array::from_fn(|nth| {
            Hue::COLORS
                .into_iter()
                .find(|hue| hues.chars().nth(nth) == Some(hue.letter()))
                .unwrap_or_default()
        });
        Self {
            digit,
            marks,
            struck,
            corner,
            hue,
            mark_hues,
        }
    }
}

pub fn squares(saved: Vec<SavedSquare>) -> anyhow::Result<Squares> {
    saved
        .into_iter()
        .map(Square::from)
        .collect::<Vec<_>>()
        .try_into()
        .ok()
        .context("a board has 81 cells")
}

/// It is kept whole, since it was paid for and a later solver might find another step.
#[derive(Serialize, Deserialize)]
pub struct SavedHint {
    stage: HintStage,
    name: String,
    words: [String; 3],
    region: Cells,
    cells: Cells,
    marks: Candidates,
    pattern: Candidates,
    removes: Candidates,
    remedy: Remedy,
}

impl From<Hint> for SavedHint {
    fn from(
        Hint {
            stage,
            name,
            words,
            region,
            cells,
            marks,
            pattern,
            removes,
            remedy,
        }: Hint,
    ) -> Self {
        Self {
            stage,
            name,
            words,
            region,
            cells,
            marks,
            pattern,
            removes,
            remedy,
        }
    }
}

impl From<SavedHint> for Hint {
    fn from(saved: SavedHint) -> Self {
        let SavedHint {
            stage,
            name,
            words,
            region,
            cells,
            marks,
            pattern,
            removes,
            remedy,
        } = saved;
        Self {
            stage,
            name,
            words,
            region,
            cells,
            marks,
            pattern,
            removes,
            remedy,
        }
    }
}

/// A character for each number up to 80, of those that JSON writes as they are.
const NUMERALS: &[u8; 81] =
    b"0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz#$%&()*+,-./:;<=>?@";
const SET_BOOKMARK: &str = "!+";
const DROP_BOOKMARK: &str = "!-";

/// A word for each change: for each of its flips, a numeral for the cell and one for the bit.
pub fn write_changes<'a>(changes: impl Iterator<Item = &'a Change>) -> String {
    let word = |change: &Change| match change {
        Change::SetBookmark => SET_BOOKMARK.to_owned(),
        Change::DropBookmark => DROP_BOOKMARK.to_owned(),
        Change::Flips(flips) => {
            let numbers = flips
                .iter()
                .flat_map(|&(cell, bit)| [cell.index(), bit.into()]);
            numbers.map(|number| char::from(NUMERALS[number])).collect()
        }
    };
    changes.map(word).collect::<Vec<_>>().join(" ")
}

pub fn read_changes(text: &str) -> anyhow::Result<Vec<Change>> {
    let number = |numeral: &u8| {
        NUMERALS
            .iter()
            .position(|known| known == numeral)
            .map(|number| number as u8)
    };
    let flip = |pair: &[u8]| {
        Some((
            Cell::try_from(number(&pair[0])?).ok()?,
            number(pair.get(1)?).filter(|&bit| bit < Square::BITS)?,
        ))
    };
    let change = |word: &str| match word {
        SET_BOOKMARK => Some(Change::SetBookmark),
        DROP_BOOKMARK => Some(Change::DropBookmark),
        _ => word
            .as_bytes()
            .chunks(2)
            .map(flip)
            .collect::<Option<_>>()
            .map(Change::Flips),
    };
    text.split_whitespace()
        .map(change)
        .collect::<Option<_>>()
        .context("its history cannot be read")
}
