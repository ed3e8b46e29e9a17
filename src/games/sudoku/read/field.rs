//! What stands in one place of a row, and how 81 of those make a puzzle.

use super::parsed::{CellContent, ParsedPuzzle};

/// Stands for `#REF!` and its like, so that each is one cell.
pub const SHEET_ERROR: char = '\u{e000}';

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Field {
    /// A blank, or a part of the margin.
    Empty,
    Sign(char),
    /// An entry or pencil marks.
    Work(CellContent),
    /// Several characters that are no digit.
    Other,
}

impl Field {
    pub fn of_char(char: char) -> Self {
        if char == ' ' {
            Self::Empty
        } else {
            Self::Sign(char)
        }
    }

    pub fn of_content(content: CellContent) -> Self {
        match content {
            CellContent::Given(digit) => Self::Sign(digit.char()),
            work => Self::Work(work),
        }
    }

    pub fn of_text(text: &str) -> Self {
        let text = text.trim_matches(|char: char| char.is_whitespace() || "\"'[]".contains(char));
        if text.is_empty() {
            return Self::Empty;
        }
        // A spreadsheet may write 5 as 5.0 or 5,00.
        let whole = match text.split_once(['.', ',']) {
            Some((whole, "0" | "00" | "000")) => whole,
            _ => text,
        };
        whole.parse().map_or(Self::Other, Self::Sign)
    }

    pub fn is_cell(&self) -> bool {
        match *self {
            Self::Empty | Self::Work(_) => true,
            Self::Sign(char) => is_cell(char),
            Self::Other => false,
        }
    }
}

/// Whether `char` is a digit, or one of the ways to write a blank.
pub fn is_cell(char: char) -> bool {
    matches!(char, '0'..='9' | '.' | 'x' | 'X' | '*' | '_' | '-' | '·')
}

pub fn count_cells(text: &str) -> usize {
    text.chars().filter(|&char| is_cell(char)).count()
}

/// An `x` is a blank, and no letter.
pub fn is_letter(char: char) -> bool {
    char.is_alphabetic() && !is_cell(char)
}

/// Whether `char` only draws or separates, and is no cell.
pub fn is_frame(char: char) -> bool {
    char.is_whitespace()
        || matches!(
            char,
            '|' | '+' | '!' | ':' | '/' | '[' | ']' | '"' | '\'' | '\u{2500}'..='\u{257f}'
        )
}

/// The length of `fields` without the empty ones at its end.
pub fn used_width(fields: &[Field]) -> usize {
    let last = fields.iter().rposition(|&field| field != Field::Empty);
    last.map_or(0, |last| last + 1)
}

pub fn puzzle(fields: &[Field]) -> Result<ParsedPuzzle, String> {
    if fields.len() == 16 * 16 {
        return Err(other_size(16));
    }
    let mut cells = Vec::new();
    for (index, &field) in fields.iter().enumerate() {
        let odd = |what: &str| {
            let row = index / 9 + 1;
            let column = index % 9 + 1;
            format!("r{row}c{column} of the puzzle is {what}neither a digit nor a blank")
        };
        cells.push(match field {
            Field::Work(content) => content,
            Field::Sign(char) if is_cell(char) => CellContent::of_char(char),
            Field::Empty => CellContent::BLANK,
            // A cell past the last has no name, and the length is the fault.
            _ if index >= 81 => CellContent::BLANK,
            Field::Sign(SHEET_ERROR) => return Err(odd("a spreadsheet's error, ")),
            Field::Sign(char) => return Err(odd(&format!("'{}', ", char.escape_default()))),
            Field::Other => return Err(odd("")),
        });
    }
    ParsedPuzzle::of(cells)
}

pub fn other_size(size: usize) -> String {
    format!("the puzzle is {size} by {size}, and only 9 by 9 is played")
}
