//! Tells what one line of a puzzle file is, by trying each reader in turn.

use super::field::{self, Field, is_cell, is_frame, mostly_cells, starts_with_sheet_error};
use super::parsed::ParsedPuzzle;
use super::{drop_solutions, packed, row, wrapping};

/// A word of this many cells could hold a puzzle's 17 givens, so it is reported wherever it stands.
const MIN_CELLS: usize = 17;
/// A word up to this long that has letters among its digits may be a hash.
pub const MAX_HASH_LENGTH: usize = 64;

pub enum Line {
    /// A blank line or a comment.
    Gap,
    /// A title, a header or any other words.
    Text,
    /// A row of a grid, or a piece of a puzzle. A rule has no fields.
    Row(Vec<Field>),
    /// A puzzle's number, or a few of its cells.
    Number(Vec<Field>),
    Puzzles(Vec<Result<ParsedPuzzle, String>>),
}

impl Line {
    pub fn of(line: &str) -> Self {
        let line = wrapping::removed(&wrapping::normalized(line));
        let line = without_comment(&line);
        if line.trim().is_empty() && !line.contains('\t') {
            return Self::Gap;
        }
        if let Some(parsed) = packed::hodoku(line) {
            return Self::Puzzles(vec![parsed]);
        }
        if let Some(found) = Self::of_words(line, line.split_whitespace().count() == 1) {
            return found;
        }
        if starts_with_sheet_error(line) && !line.contains([',', ';', '\t']) {
            return Self::Row(vec![Field::SheetError]);
        }
        if is_number(line.trim_matches(' ')) {
            return Self::Number(line.trim().chars().map(Field::Sign).collect());
        }
        if is_date(line) {
            return Self::Text;
        }
        let is_whole =
            |row: &Vec<Field>| row.len() == 9 || row.len() > 9 && row.ends_with(&[Field::Empty]);
        let labelled = wrapping::after_label(line)
            .and_then(row::read)
            .filter(is_whole);
        labelled
            .or_else(|| row::read(line))
            .map_or(Self::Text, Self::Row)
    }

    /// The puzzles that are written as one word each, whatever stands beside them. A link that `is_alone` on its line
    /// is meant as a puzzle.
    pub fn of_words(line: &str, is_alone: bool) -> Option<Self> {
        let mut found = Vec::new();
        let mut plain = Vec::new();
        for word in line.split_whitespace() {
            if let Some(parsed) = packed::read(word).or_else(|| packed::link(word, is_alone)) {
                found.push(parsed);
            } else if !word.contains("://") {
                if has_exponent(word) {
                    found.push(Err("a spreadsheet has rounded the puzzle to a number: format its column as text".into()));
                }
                let parts = word.split(|char| is_frame(char) || ",;=#()`<>".contains(char));
                for fields in parts.filter_map(puzzle_word) {
                    found.push(field::puzzle(&fields));
                    plain.push(fields);
                }
            }
        }
        if found.len() == plain.len() {
            // A wrapped puzzle has a piece on each line, or all of them on one if a paste has joined the lines.
            let widths: Vec<_> = row::tokens(line)
                .map(|token| token.chars().count())
                .collect();
            if widths.len() > 2 && is_wrapped(&widths) {
                return None;
            }
            if let [piece] = &plain[..]
                && piece.len() < 81
            {
                return plain.pop().map(Self::Row);
            }
        }
        drop_solutions(&mut found, |parsed| parsed);
        (!found.is_empty()).then_some(Self::Puzzles(found))
    }
}

/// Whether pieces of these widths are 81 cells that were broken at one width.
pub fn is_wrapped(widths: &[usize]) -> bool {
    let [first, middle @ .., last] = widths else {
        return false;
    };
    widths.iter().sum::<usize>() == 81 && middle.iter().all(|width| width == first) && last <= first
}

fn without_comment(line: &str) -> &str {
    if line.trim_start().starts_with('%') || line.trim_start().starts_with("//") {
        return "";
    }
    let Some((before, after)) = line.split_once('#') else {
        return line;
    };
    // The sign may also be part of a link or of a spreadsheet's error, or number a puzzle: `Puzzle #12 53..7…`.
    let is_numbering = before.contains(char::is_alphabetic)
        && after.starts_with(|char: char| char.is_ascii_digit());
    if is_numbering || before.contains("://") || starts_with_sheet_error(&line[before.len()..]) {
        return line;
    }
    before.trim_end()
}

fn puzzle_word(word: &str) -> Option<Vec<Field>> {
    if word.len() < MIN_CELLS {
        return None;
    }
    let fields: Vec<_> = word.chars().map(Field::of_char).collect();
    let is_empty_puzzle = fields.len() == 81 && !word.contains('-');
    let is_rule = !word.contains(|char: char| char.is_ascii_digit()) && !is_empty_puzzle;
    let has_slips = fields.len() > MAX_HASH_LENGTH && mostly_cells(&fields);
    (!is_rule && (word.chars().all(is_cell) || has_slips)).then_some(fields)
}

/// Whether `word` has a number such as `5.1E+80`, which is what a spreadsheet makes of 81 digits.
fn has_exponent(word: &str) -> bool {
    let is_huge = word
        .parse()
        .is_ok_and(|number: f64| (1e60..1e81).contains(&number));
    if is_huge && word.contains('.') && word.contains(['e', 'E']) {
        return true;
    }
    word.as_bytes().windows(5).any(|bytes| {
        matches!(
            bytes,
            [b'0'..=b'9', b'E' | b'e', b'+', b'1'..=b'9', b'0'..=b'9']
        )
    })
}

/// Whether `line` is like `12` or `12.`.
fn is_number(line: &str) -> bool {
    let digits = line.strip_suffix(['.', ')', ':']).unwrap_or(line);
    digits.starts_with(|char| matches!(char, '1'..='9'))
        && matches!(digits.parse(), Ok(..=9999_u16))
}

/// Whether `line` is like `2024-02-01` or `01.02.2024`. A date of nine characters could be a row.
fn is_date(line: &str) -> bool {
    let parts = line
        .trim()
        .trim_end_matches([',', ';'])
        .split(['.', '-', '/']);
    let lengths: Option<Vec<_>> = parts
        .map(|part| part.parse::<u16>().ok().map(|_| part.len()))
        .collect();
    matches!(lengths.as_deref(), Some([4, 2, 2] | [2, 2, 4] | [1, 1, 4]))
}
