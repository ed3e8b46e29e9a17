//! The readers of one row of a grid: a spreadsheet's, a drawn one, and one of pencil marks.

use super::field::{Field, is_cell, is_frame, is_letter};
use super::parsed::CellContent;
use crate::games::sudoku::grid::{Digit, Digits, MIN_GIVENS};

/// The comma comes last, since it may also be a decimal point.
pub const DELIMITERS: [char; 3] = ['\t', ';', ','];
const BARS: [char; 4] = ['|', '│', '┃', '║'];

/// The fields of `line`, which are none if it is a rule. `None` if the line is a title.
pub fn read(line: &str) -> Option<Vec<Field>> {
    if let Some(fields) = of_sixteen(line) {
        return Some(fields);
    }
    let labelled = after_label(line).and_then(unlabelled);
    labelled
        .filter(|row| row.len() >= 9)
        .or_else(|| unlabelled(line))
}

fn unlabelled(line: &str) -> Option<Vec<Field>> {
    if let Some(fields) = pencil_marks(line) {
        return Some(fields);
    }
    // One letter is a slip, and is reported with its place.
    if line.matches(is_letter).count() > 1 {
        return None;
    }
    let spaced = between_bars(line).or_else(|| of_sheet(line));
    Some(spaced.unwrap_or_else(|| drawn(line)))
}

/// The cells of a whole puzzle that has words before or after it. A title's dates and numbers are too few for that.
pub fn beside_words(line: &str) -> Option<Vec<Field>> {
    let is_edge = |char| is_letter(char) || char == ':';
    let longest = line.split(is_edge).max_by_key(|part| part.len())?;
    let cells = longest.strip_prefix(DELIMITERS).unwrap_or(longest);
    let fields = rejoined(cells).or_else(|| unlabelled(cells))?;
    let has_digit = cells.contains(|char: char| char.is_ascii_digit());
    (has_digit && is_puzzle(&fields)).then_some(fields)
}

/// Whether a row has as many cells written as a puzzle has givens.
pub fn is_puzzle(fields: &[Field]) -> bool {
    let written = fields.iter().filter(|&&field| field != Field::Empty);
    written.count() >= MIN_GIVENS
}

/// What follows a row's name, `A` to `J`, `r1` or `Row 1`.
fn after_label(line: &str) -> Option<&str> {
    let line = line.trim_start();
    let rest = match line.as_bytes() {
        [b'r' | b'R', b'1'..=b'9', ..] => &line[2..],
        [b'r' | b'R', b'o', b'w', b' ', b'1'..=b'9', ..] => &line[5..],
        [b'A'..=b'J' | b'a'..=b'j', ..] => &line[1..],
        _ => return None,
    };
    if rest.starts_with('|') {
        return Some(rest);
    }
    rest.strip_prefix([' ', ':', '\t', ',', ';'])
}

fn tokens(line: &str) -> impl Iterator<Item = &str> {
    line.split(|char| is_frame(char) || DELIMITERS.contains(&char))
        .filter(|token| !token.is_empty())
}

/// A wrapped puzzle, or nine rows, that a paste has joined on one line.
pub fn rejoined(line: &str) -> Option<Vec<Field>> {
    let widths: Vec<_> = tokens(line).map(|token| token.chars().count()).collect();
    let are_cells = tokens(line).flat_map(str::chars).all(is_cell);
    (are_cells && is_wrapped(&widths)).then(|| drawn(line))
}

/// Whether pieces of these widths are 81 cells that were broken between rows, or at one width of a row or more.
pub fn is_wrapped(widths: &[usize]) -> bool {
    let [first @ (9..), middle @ .., last] = widths else {
        return false;
    };
    let are_even = middle.iter().all(|width| width == first) && last <= first;
    let are_whole_rows = widths.iter().all(|width| width.is_multiple_of(9));
    widths.iter().sum::<usize>() == 81 && (are_even || are_whole_rows)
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
    let is_row_or_puzzle = cells.len() == 9 || cells.len() >= MIN_GIVENS;
    (is_pencilled && is_row_or_puzzle).then(|| cells.into_iter().map(Field::of_content).collect())
}

/// A spreadsheet's row or an array's: nine fields or more, or fewer that are each a cell, as when tabs were trimmed.
fn of_sheet(line: &str) -> Option<Vec<Field>> {
    for delimiter in DELIMITERS {
        let fields: Vec<_> = line.split(delimiter).map(Field::of_text).collect();
        if fields.len() >= 9 || fields.len() > 1 && fields.iter().all(Field::is_cell) {
            return Some(fields);
        }
    }
    None
}

/// A row in which each character is a cell or a part of the frame.
fn drawn(line: &str) -> Vec<Field> {
    let signs: Vec<_> = tokens(line).flat_map(str::chars).collect();
    let has_digit = signs.iter().any(char::is_ascii_digit);
    let is_blank = |blank: char| signs == [blank; 9] && !line.contains('+');
    // Only the other rows can tell whether nine dashes are an empty row.
    let is_empty_row = ['-', '*', '_'].into_iter().any(is_blank);
    let is_ruling = |sign: &char| "-=*_~`".contains(*sign);
    if !has_digit && !is_empty_row && signs.iter().any(is_ruling) {
        return Vec::new();
    }
    signs.into_iter().map(Field::of_char).collect()
}
