//! Tells what one line of a puzzle file is, by trying each reader in turn.

use super::field::{self, Field, is_cell, is_frame};
use super::parsed::ParsedPuzzle;
use super::{drop_solutions, packed, row, wrapping};
use crate::games::sudoku::grid::MIN_GIVENS;

pub enum Line {
    /// A blank line or a comment.
    Gap,
    /// Words or a date.
    Title,
    /// A row of a grid, or a piece of a puzzle. A rule has no fields.
    Row(Vec<Field>),
    /// A puzzle's number, or a few of its cells.
    Number(Vec<Field>),
    Puzzles(Vec<Result<ParsedPuzzle, String>>),
}

impl Line {
    pub fn of(line: &str) -> Self {
        let line = wrapping::removed(line);
        let line = line.as_str();
        if line.trim().is_empty() && !line.contains('\t') {
            return Self::Gap;
        }
        let is_one_word = line.split_whitespace().count() == 1;
        packed::hodoku(line)
            .map(|parsed| Self::Puzzles(vec![parsed]))
            .or_else(|| row::rejoined(line).map(Self::Row))
            .or_else(|| Self::of_words(line, is_one_word))
            .or_else(|| number(line).map(Self::Number))
            .or_else(|| is_date(line).then_some(Self::Title))
            .or_else(|| row::read(line).map(Self::Row))
            .unwrap_or(Self::Title)
    }

    /// The puzzles that are written as one word each, whatever stands beside them. A link that `is_alone` on its line
    /// is meant as a puzzle.
    pub fn of_words(line: &str, is_alone: bool) -> Option<Self> {
        let mut found = Vec::new();
        let mut pieces = Vec::new();
        for word in line.split_whitespace() {
            if let Some(parsed) = packed::read(word).or_else(|| packed::link(word, is_alone)) {
                found.push(parsed);
                continue;
            }
            for part in
                word.split(|char| is_frame(char) && char != '+' || ",;=#()`<>".contains(char))
            {
                if is_rounded(part) {
                    found.push(Err(ROUNDED.into()));
                } else if could_be_puzzle(part) {
                    let fields: Vec<_> = part.chars().map(Field::of_char).collect();
                    found.push(field::puzzle(&fields));
                    pieces.push(fields);
                }
            }
        }
        // The next line may go on with it.
        if found.len() == 1
            && let Some(piece) = pieces.pop_if(|piece| piece.len() < 81)
        {
            return Some(Self::Row(piece));
        }
        drop_solutions(&mut found, |parsed| parsed);
        (!found.is_empty()).then_some(Self::Puzzles(found))
    }
}

const ROUNDED: &str = "a spreadsheet has rounded the puzzle to a number: format its column as text";

/// Whether `word` has as many cells as a puzzle has givens, and is neither a rule, a hash nor a rating.
fn could_be_puzzle(word: &str) -> bool {
    let cells = word.chars().filter(|&char| is_cell(char)).count();
    let is_rule = !word.contains(|char: char| char.is_ascii_digit()) && word != ".".repeat(81);
    let is_hex = word
        .chars()
        .all(|char| char.is_ascii_hexdigit() || char == '-');
    let is_hash = is_hex && cells < word.len();
    let is_rating = word.contains('.') && word.parse::<f64>().is_ok();
    let is_detail = word.len() < 81 && (is_hash || is_rating);
    cells >= MIN_GIVENS && !is_rule && !is_detail
}

/// Whether `word` is like `5.1E+80`, which is what a spreadsheet makes of 81 digits.
fn is_rounded(word: &str) -> bool {
    let is_scientific = word.contains(['e', 'E']) && word.contains(['.', '+']);
    let smallest = 10_f64.powi(MIN_GIVENS as i32 - 1);
    is_scientific && word.parse().is_ok_and(|number: f64| number >= smallest)
}

/// The characters of a line like `12` or `12.`.
fn number(line: &str) -> Option<Vec<Field>> {
    let line = line.trim_matches(' ');
    let digits = line.strip_suffix(['.', ')', ':']).unwrap_or(line);
    let is_number = !digits.starts_with(['0', '+']) && matches!(digits.parse(), Ok(..=9999_u16));
    is_number.then(|| line.chars().map(Field::Sign).collect())
}

/// Whether `line` is like `2024-02-01` or `01.02.2024`. A date of nine characters could be a row.
fn is_date(line: &str) -> bool {
    let date = line.trim().trim_end_matches([',', ';']);
    let lengths: Option<Vec<_>> = date
        .split(['.', '-', '/'])
        .map(|part| part.parse::<u16>().ok().map(|_| part.len()))
        .collect();
    matches!(lengths.as_deref(), Some([4, 2, 2] | [2, 2, 4] | [1, 1, 4]))
}
