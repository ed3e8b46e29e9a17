//! How squares, hints and changes are written in a save.

use crate::games::sudoku::grid::{CellId, Cells, Digit, Digits};
use crate::games::sudoku::hint::{HintAction, HintStage, SudokuHint};
use crate::games::sudoku::history::{Flip, SheetChange, Squares};
use crate::games::sudoku::position::Candidates;
use crate::games::sudoku::square::{PlayerHue, Square};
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
    fn from(square: Square) -> Self {
        let mut hues = String::from(square.hue.letter());
        hues.extend(square.mark_hues.map(PlayerHue::letter));
        Self {
            digit: square.digit,
            marks: square.marks,
            struck: square.struck,
            corner: square.corner,
            hues: hues.trim_end().into(),
        }
    }
}

impl From<SavedSquare> for Square {
    fn from(saved: SavedSquare) -> Self {
        let hue_at = |nth| {
            let letter = saved.hues.chars().nth(nth);
            PlayerHue::COLORS
                .into_iter()
                .find(|hue| Some(hue.letter()) == letter)
                .unwrap_or_default()
        };
        Self {
            digit: saved.digit,
            marks: saved.marks,
            struck: saved.struck,
            corner: saved.corner,
            hue: hue_at(0),
            mark_hues: std::array::from_fn(|index| hue_at(index + 1)),
        }
    }
}

pub fn squares(saved: Vec<SavedSquare>) -> anyhow::Result<Squares> {
    let squares: Vec<_> = saved.into_iter().map(Square::from).collect();
    squares.try_into().ok().context("a board has 81 cells")
}

/// A hint is saved whole and not found again, since the player paid for it and a later solver might find another step.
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
    remedy: HintAction,
}

impl From<SudokuHint> for SavedHint {
    fn from(hint: SudokuHint) -> Self {
        Self {
            stage: hint.stage,
            name: hint.name,
            words: hint.words,
            region: hint.region,
            cells: hint.cells,
            marks: hint.marks,
            pattern: hint.pattern,
            removes: hint.removes,
            remedy: hint.remedy,
        }
    }
}

impl From<SavedHint> for SudokuHint {
    fn from(saved: SavedHint) -> Self {
        Self {
            stage: saved.stage,
            name: saved.name,
            words: saved.words,
            region: saved.region,
            cells: saved.cells,
            marks: saved.marks,
            pattern: saved.pattern,
            removes: saved.removes,
            remedy: saved.remedy,
        }
    }
}

/// A character for each number from 0 to 80. None of them needs escaping in JSON.
const NUMERALS: &[u8; 81] =
    b"0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz#$%&()*+,-./:;<=>?@";
const SET_BOOKMARK: &str = "!+";
const DROP_BOOKMARK: &str = "!-";

/// A word for each change: for each of its flips, a numeral for the cell and one for the bit.
pub fn write_changes<'a>(changes: impl Iterator<Item = &'a SheetChange>) -> String {
    let word = |change: &SheetChange| match change {
        SheetChange::SetBookmark => SET_BOOKMARK.to_owned(),
        SheetChange::DropBookmark => DROP_BOOKMARK.to_owned(),
        SheetChange::Flips(flips) => {
            let numbers = flips
                .iter()
                .flat_map(|&(cell, bit)| [cell.index(), bit.into()]);
            numbers.map(|number| char::from(NUMERALS[number])).collect()
        }
    };
    changes.map(word).collect::<Vec<_>>().join(" ")
}

pub fn read_changes(text: &str) -> anyhow::Result<Vec<SheetChange>> {
    text.split_whitespace()
        .map(|word| read_change(word).context("its history cannot be read"))
        .collect()
}

fn read_change(word: &str) -> Option<SheetChange> {
    match word {
        SET_BOOKMARK => Some(SheetChange::SetBookmark),
        DROP_BOOKMARK => Some(SheetChange::DropBookmark),
        _ => {
            let flips = word
                .as_bytes()
                .chunks(2)
                .map(read_flip)
                .collect::<Option<_>>()?;
            Some(SheetChange::Flips(flips))
        }
    }
}

fn read_flip(numerals: &[u8]) -> Option<Flip> {
    let &[cell, bit] = numerals else { return None };
    let cell = CellId::try_from(read_numeral(cell)?).ok()?;
    let bit = read_numeral(bit)?;
    (bit < Square::BITS).then_some((cell, bit))
}

fn read_numeral(numeral: u8) -> Option<u8> {
    let number = NUMERALS.iter().position(|&known| known == numeral)?;
    Some(number as u8)
}
