//! The readers of one row of a grid: a spreadsheet's, a drawn one, and one of pencil marks.

use super::field::{Field, is_cell, is_frame, mostly_cells};
use super::packed::MIN_PUZZLE_LENGTH;
use super::parsed::CellContent;
use crate::games::sudoku::grid::{Digit, Digits};

const DELIMITERS: [char; 3] = ['\t', ';', ','];
const BARS: [char; 4] = ['|', '│', '┃', '║'];

/// The fields of `line`, which are none if it is a rule. `None` if the line is text.
pub fn read(line: &str) -> Option<Vec<Field>> {
    of_sixteen(line)
        .or_else(|| between_bars(line))
        .or_else(|| pencil_marks(line))
        .or_else(|| of_sheet(line))
        .or_else(|| drawn(line))
}

fn is_separator(char: char) -> bool {
    is_frame(char) || DELIMITERS.contains(&char)
}

pub fn tokens(line: &str) -> impl Iterator<Item = &str> {
    line.split(is_separator).filter(|token| !token.is_empty())
}

/// Whether `token` is two letters or more. An `x` is a blank and no letter.
fn is_word(token: &str) -> bool {
    let letters = token
        .trim()
        .trim_matches(|char: char| char.is_ascii_punctuation());
    letters.chars().count() >= 2
        && letters.chars().all(char::is_alphabetic)
        && !letters.chars().all(is_cell)
}

/// A row of a 16×16 grid, in numbers or in letters. It is read so that the grid can be refused as a whole.
fn of_sixteen(line: &str) -> Option<Vec<Field>> {
    let is_sign = |char| is_cell(char) || ('A'..='G').contains(&char);
    let is_value =
        |token: &str| matches!(token.parse(), Ok(10..=16)) || token.parse().is_ok_and(is_sign);
    let signs: String = tokens(line).collect();
    let in_numbers =
        tokens(line).count() == 16 && tokens(line).all(is_value) && !line.contains(DELIMITERS);
    let in_letters = signs.len() == 16 && signs.chars().all(is_sign) && !signs.chars().all(is_cell);
    (in_numbers || in_letters).then(|| vec![Field::Other; 16])
}

/// A drawn row with spaces for blanks, where a cell is known by its place: `| 5 | 1 |   |…` or `| 5 1   |…`.
fn between_bars(line: &str) -> Option<Vec<Field>> {
    let inside = line.trim().strip_prefix(BARS)?.strip_suffix(BARS)?;
    let parts: Vec<_> = inside.split(BARS).filter(|part| !part.is_empty()).collect();
    let mut fields = Vec::new();
    for part in &parts {
        let chars: Vec<_> = part.chars().collect();
        match (parts.len(), &chars[..]) {
            (3, &[a, b, c] | &[' ', a, ' ', b, ' ', c, ' ']) => {
                fields.extend([a, b, c].map(Field::of_char));
            }
            (9, _) => fields.push(Field::of_text(part)),
            _ => return None,
        }
    }
    (fields.contains(&Field::Empty) && fields.iter().all(Field::is_cell)).then_some(fields)
}

/// Cells that are each a rising list of digits, as in `| 5  *19  u4 |`. Forums flag cells with signs, and SudoCue puts
/// `u` before an entry.
fn pencil_marks(line: &str) -> Option<Vec<Field>> {
    let content = |word: &str| {
        let word = word.trim_matches(|char: char| char.is_ascii_punctuation() && char != '.');
        let (digits, is_entry) = word
            .strip_prefix('u')
            .map_or((word, false), |digits| (digits, true));
        // A candidate that is to go may be set off by a dash: `16-7`.
        let marks = digits
            .chars()
            .filter(|&char| char != '-')
            .map(Digit::from_char)
            .collect::<Option<Digits>>()?;
        match CellContent::of_marks(marks) {
            CellContent::Given(digit) if is_entry => Some(CellContent::Entry(digit)),
            content => {
                let is_rising = |part: &str| part.as_bytes().is_sorted_by(|one, next| one < next);
                digits.split('-').all(is_rising).then_some(content)
            }
        }
    };
    let words = line
        .split(is_frame)
        .filter(|word| word.chars().any(char::is_alphanumeric));
    let cells: Vec<_> = words.map(content).collect::<Option<_>>()?;
    let is_pencilled = cells
        .iter()
        .any(|cell| !matches!(cell, CellContent::Given(_)));
    // Where a dash is a blank, `5-7` is three cells.
    let is_row = (8..=10).contains(&cells.len()) && line.matches('-').count() <= 3;
    (is_pencilled && (is_row || cells.len() >= MIN_PUZZLE_LENGTH))
        .then(|| cells.into_iter().map(Field::of_content).collect())
}

/// A spreadsheet's row or an array's, with a cell in each field.
fn of_sheet(line: &str) -> Option<Vec<Field>> {
    let count = |delimiter: &char| line.matches(*delimiter).count();
    // The comma comes last, since it may also be a decimal point. An editor that trims lines leaves a row of tabs short.
    let delimiter = DELIMITERS
        .into_iter()
        .find(|delimiter| count(delimiter) >= 8)
        .or(DELIMITERS.into_iter().max_by_key(count))?;
    let min_delimiters = if delimiter == '\t' { 1 } else { 3 };
    if count(&delimiter) < min_delimiters {
        return None;
    }
    let line = line.trim_end_matches(' ').trim_end_matches("],");
    let texts = || line.split(delimiter);
    let fields: Vec<_> = texts().map(Field::of_text).collect();
    let digits = fields
        .iter()
        .filter(|field| matches!(field, Field::Sign('0'..='9')))
        .count();
    // A title may have a number in a field of its own: `Puzzle,1,,,`.
    let has_text = fields.contains(&Field::Other);
    let is_title = has_text && (digits == 0 || digits == 1 && texts().any(is_word));
    (!is_title && mostly_cells(&fields)).then_some(fields)
}

/// A row in which each character is a cell or a part of the frame.
fn drawn(line: &str) -> Option<Vec<Field>> {
    let fields: Vec<_> = tokens(line)
        .flat_map(str::chars)
        .map(Field::of_char)
        .collect();
    // These may be an empty row, which only the other rows can tell.
    if fields == [Field::Sign('-'); 9] && !line.contains('+') {
        return Some(fields);
    }
    let has_rule = line.contains("--") || line.contains(['=', '─', '━', '═', '+']);
    let is_ruling = |char| is_separator(char) || "-=*.".contains(char);
    if has_rule && line.chars().all(is_ruling)
        || fields.iter().all(|&field| field == Field::Sign('-'))
    {
        return Some(Vec::new());
    }
    (!tokens(line).any(is_word) && mostly_cells(&fields)).then_some(fields)
}
