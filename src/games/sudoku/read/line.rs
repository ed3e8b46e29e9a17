//! Tells what one line of a puzzle file is, by trying each reader in turn.

use super::field::{self, Field, count_cells, is_frame};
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
            .unwrap_or_else(|| Self::of_cells(wrapping::without_code(line)))
    }

    fn of_cells(line: &str) -> Self {
        // A spreadsheet pads a title with empty fields.
        let unpadded = line.trim_end_matches(row::DELIMITERS).trim_matches(' ');
        let fields = row::rejoined(line)
            .or_else(|| row::read(line))
            .or_else(|| row::beside_words(line));
        match fields {
            None => Self::Title,
            Some(_) if is_date(unpadded) => Self::Title,
            Some(fields) if is_number(unpadded) && (unpadded.len() > 1 || fields.len() == 1) => {
                Self::Number(fields)
            }
            Some(fields) => Self::Row(fields),
        }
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
    let cells = count_cells(word);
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

/// Whether `text` is like `12`, `(12)` or `P12`: one number, and too short for a row.
fn is_number(text: &str) -> bool {
    let number = text.trim_matches(|char: char| !char.is_ascii_digit());
    let is_spaced_out = text.contains(|char| {
        row::DELIMITERS.contains(&char) || is_frame(char) && !" :[]".contains(char)
    });
    number.parse::<u32>().is_ok() && count_cells(text) < 9 && !is_spaced_out
}

/// Whether `text` is like `2024-02-01 10:30`, `1.12.2024` or `01/02/24`. No row has both a 0 and another blank.
fn is_date(text: &str) -> bool {
    let (date, time) = text.split_once([' ', 'T']).unwrap_or((text, ""));
    let parts: Vec<_> = date.split(['.', '-', '/']).collect();
    let are_numbers = parts.iter().all(|part| part.parse::<u16>().is_ok());
    let has_year = parts
        .iter()
        .any(|part| part.len() == 4 && part.starts_with("20"));
    let is_short_form = parts.iter().all(|part| part.len() == 2);
    let is_date = parts.len() == 3 && are_numbers && (has_year || is_short_form);
    is_date && (time.is_empty() || time.contains(':'))
}
