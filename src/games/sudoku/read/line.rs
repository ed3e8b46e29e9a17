//! Tells what one line of a puzzle file is.

use super::parsed::{CellContent, ParsedPuzzle};
use super::{packed, wrapping};
use crate::games::sudoku::grid::{Digit, Digits};

/// A line with more cells than this is meant as a whole puzzle, not as a row.
const MAX_ROW_CELLS: usize = 20;
/// A word or list is taken for a whole puzzle only if it is at least this long. It need not be 81, so that a puzzle
/// with some cells missing is reported as too short.
pub const MIN_PUZZLE_LENGTH: usize = 61;
/// Stands for a spreadsheet's field that is not a single character.
pub const ODD_FIELD: char = char::REPLACEMENT_CHARACTER;
/// Stands for one of [`SHEET_ERRORS`].
pub const SHEET_ERROR: char = '\u{fffc}';
const SHEET_ERRORS: [&str; 9] = [
    "#DIV/0!", "#N/A", "#NAME?", "#NULL!", "#NUM!", "#REF!", "#VALUE!", "#SPILL!", "#ERROR!",
];
const DELIMITERS: [char; 3] = ['\t', ';', ','];
const BARS: [char; 4] = ['|', '│', '┃', '║'];

#[derive(Debug, PartialEq, Eq)]
pub enum LineKind {
    Blank,
    /// A rule between the rows of a drawn grid.
    Rule,
    Comment,
    /// A title, a header or any other words.
    Words,
    /// A whole puzzle, or what was meant as one: a character for each cell.
    Long(Vec<char>),
    Row(ParsedRow),
    /// Nine dashes: a rule, or an empty row where a dash is a blank.
    Dashes(ParsedRow),
    /// Bars with only spaces between them: padding, or an empty row where a space is a blank.
    Bars(ParsedRow),
    /// Nine characters of which several are no cells: a row in the middle of a grid, and else words.
    Smudged(ParsedRow),
    /// A whole puzzle in some program's own form.
    Packed(Result<ParsedPuzzle, String>),
    /// A link that gives no puzzle, and why.
    Link(String),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ParsedRow {
    /// A space stands for a spreadsheet's empty field.
    pub cells: Vec<char>,
    /// It is a spreadsheet's, and so may have fields beside the puzzle.
    pub delimited: bool,
    /// In a grid of pencil marks, what each of `cells` holds.
    pub pencilled: Vec<CellContent>,
}

impl ParsedRow {
    fn of(cells: Vec<char>, delimited: bool) -> Self {
        Self {
            cells,
            delimited,
            pencilled: Vec::new(),
        }
    }
}

/// Whether `char` is a digit, or one of the ways to write a blank.
pub fn is_cell(char: char) -> bool {
    matches!(
        char,
        '0'..='9' | '.' | 'x' | 'X' | '*' | '_' | '-' | '·' | ' '
    )
}

/// Whether `char` only draws or separates, and is no cell.
fn is_frame(char: char) -> bool {
    char.is_whitespace()
        || matches!(
            char,
            '|' | '+' | '!' | ':' | '/' | '[' | ']' | '"' | '\'' | '\u{2500}'..='\u{257f}'
        )
}

/// Whether at least `percent` of `chars` are cells. The rest are then taken for typing mistakes.
fn mostly_cells(chars: &[char], percent: usize) -> bool {
    let cells = chars
        .iter()
        .filter(|&&char| is_cell(char) || char == SHEET_ERROR)
        .count();
    cells * 100 >= chars.len() * percent
}

/// The length of `cells` without the empty fields at its end.
pub fn used_width(cells: &[char]) -> usize {
    cells
        .iter()
        .rposition(|&cell| cell != ' ')
        .map_or(0, |last| last + 1)
}

/// Undoes what editors and input methods do to plain text.
fn normalized(line: &str) -> String {
    let mut normalized = String::new();
    for char in line.chars() {
        match char {
            // Invisible characters.
            '\u{feff}' | '\u{200b}'..='\u{200f}' | '\u{1a}' => {}
            '…' => normalized.push_str("..."),
            '“' | '”' | '‘' | '’' => normalized.push('"'),
            '–' | '—' => normalized.push('-'),
            // Full-width forms of ASCII.
            '\u{ff01}'..='\u{ff5e}' => {
                normalized.push(char::from((u32::from(char) - 0xfee0) as u8));
            }
            _ => normalized.push(char),
        }
    }
    let is_spreadsheet = normalized.contains(DELIMITERS) && normalized.contains('#');
    if is_spreadsheet {
        for error in SHEET_ERRORS {
            normalized = normalized.replace(error, &SHEET_ERROR.to_string());
        }
    }
    normalized
}

impl LineKind {
    pub fn of(line: &str) -> Self {
        let line = wrapping::removed(&normalized(line));
        match wrapping::after_label(&line).map(Self::of_unlabelled) {
            Some(Self::Row(row)) if row.cells.len() == 9 => Self::Row(row),
            _ => Self::of_unlabelled(&line),
        }
    }

    fn of_unlabelled(line: &str) -> Self {
        if line.trim_start().starts_with(['#', '%']) || line.trim_start().starts_with("//") {
            return Self::Comment;
        }
        if let Some(parsed) = packed::read(line) {
            return Self::Packed(parsed);
        }
        let link = packed::link(line);
        if let Some(Ok(parsed)) = link {
            return Self::Packed(Ok(parsed));
        }
        if let Some(cells) = long_word(line) {
            return Self::Long(cells);
        }
        if let Some(Err(cause)) = link {
            return Self::Link(cause);
        }
        if let Some(cells) = between_bars(line) {
            if cells == [' '; 9] {
                return Self::Bars(ParsedRow::of(cells, true));
            }
            return Self::Row(ParsedRow::of(cells, true));
        }
        if let Some(pencilled) = pencil_marks(line) {
            return Self::of_pencil_marks(pencilled);
        }
        let line = line.split('#').next().unwrap_or_default();
        if let Some(cells) = fields(line) {
            return Self::of_cells(cells, true);
        }
        Self::of_drawn(line)
    }

    /// A line in which each character is a cell, a part of the frame or a part of a word.
    fn of_drawn(line: &str) -> Self {
        let has_rule =
            line.contains("--") || line.contains("==") || line.contains(['─', '━', '═', '+']);
        let is_ruling = |char| is_frame(char) || "-=*.,;".contains(char);
        let cells: Vec<_> = line
            .chars()
            .filter(|&char| !is_frame(char) && !DELIMITERS.contains(&char))
            .collect();
        match cells.len() {
            9 if cells == ['-'; 9] && !line.contains('+') => {
                Self::Dashes(ParsedRow::of(cells, false))
            }
            _ if has_rule && line.chars().all(is_ruling) => Self::Rule,
            0 => Self::Blank,
            _ if cells.iter().all(|&cell| cell == '-') => Self::Rule,
            _ if mostly_cells(&cells, 85) => Self::of_cells(cells, false),
            9 if mostly_cells(&cells, 50) => Self::Smudged(ParsedRow::of(cells, false)),
            _ => Self::Words,
        }
    }

    fn of_pencil_marks(pencilled: Vec<CellContent>) -> Self {
        if pencilled.len() > MAX_ROW_CELLS {
            return Self::Packed(ParsedPuzzle::of(pencilled));
        }
        let cell = |content: &CellContent| {
            if let CellContent::Given(digit) = content {
                digit.char()
            } else {
                '.'
            }
        };
        Self::Row(ParsedRow {
            cells: pencilled.iter().map(cell).collect(),
            delimited: false,
            pencilled,
        })
    }

    fn of_cells(cells: Vec<char>, delimited: bool) -> Self {
        let used = used_width(&cells);
        match used {
            ..=MAX_ROW_CELLS => Self::Row(ParsedRow::of(cells, delimited)),
            _ => Self::Long(cells.into_iter().take(used.max(81)).collect()),
        }
    }
}

/// A puzzle written as one word, whatever stands beside it. Of a puzzle and its solution, the puzzle.
fn long_word(line: &str) -> Option<Vec<char>> {
    let words = line.split(|char| is_frame(char) || ",;=#()`".contains(char));
    let long = words
        .filter(|word| word.len() >= MIN_PUZZLE_LENGTH)
        .map(|word| word.chars().collect::<Vec<_>>());
    let is_full = |word: &[char]| word.iter().all(|char| ('1'..='9').contains(char));
    let is_rule = |word: &[char]| word.contains(&'-') && !word.iter().any(char::is_ascii_digit);
    long.filter(|word| mostly_cells(word, 90) && !is_rule(word))
        .min_by_key(|word| (word.len() != 81, is_full(word)))
}

/// Cells that are each a rising list of digits, as in `| 5  *19  u4 |`. Forums flag cells with signs, and SudoCue puts
/// `u` before an entry.
fn pencil_marks(line: &str) -> Option<Vec<CellContent>> {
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
    (is_pencilled && (is_row || cells.len() >= MIN_PUZZLE_LENGTH)).then_some(cells)
}

/// A drawn row with spaces for blanks, where a cell is known by its place: `| 5 | 1 |   |…` or `| 5 1   |…`.
pub fn between_bars(line: &str) -> Option<Vec<char>> {
    let inside = line.trim().strip_prefix(BARS)?.strip_suffix(BARS)?;
    let fields: Vec<Vec<char>> = inside
        .split(BARS)
        .filter(|field| !field.is_empty())
        .map(|field| field.chars().collect())
        .collect();
    let cells_of = |field: &Vec<char>| match (fields.len(), &field[..]) {
        (3, &[a, b, c] | &[' ', a, ' ', b, ' ', c, ' ']) => Some(vec![a, b, c]),
        (9, _) => Some(vec![cell_of_field(&String::from_iter(field))]),
        _ => None,
    };
    let cells = fields
        .iter()
        .map(cells_of)
        .collect::<Option<Vec<_>>>()?
        .concat();
    (cells.contains(&' ') && cells.iter().all(|&cell| is_cell(cell))).then_some(cells)
}

/// The fields of a spreadsheet's row, if they hold one cell each.
fn fields(line: &str) -> Option<Vec<char>> {
    let delimiter = DELIMITERS
        .into_iter()
        .max_by_key(|&delimiter| line.matches(delimiter).count())?;
    let line = line
        .trim_matches([' ', '['])
        .trim_end_matches("],")
        .trim_end_matches(']');
    let cells: Vec<char> = line.split(delimiter).map(cell_of_field).collect();
    // An editor that trims lines leaves a row of tabs short.
    let min_fields = if delimiter == '\t' { 2 } else { 4 };
    let min_percent = if cells.len() == 9 { 55 } else { 85 };
    let is_title = cells.contains(&ODD_FIELD) && !cells.iter().any(char::is_ascii_digit);
    if cells.len() < min_fields || is_title || !mostly_cells(&cells, min_percent) {
        return None;
    }
    Some(cells)
}

fn cell_of_field(field: &str) -> char {
    let field = field.trim().trim_matches(['"', '\'']).trim();
    if field.is_empty() {
        return ' ';
    }
    if let Ok(char) = field.parse() {
        return char;
    }
    // A spreadsheet may write 5 as 5.0 or 5,00.
    let Ok(number) = field.replace(',', ".").parse::<f64>() else {
        return ODD_FIELD;
    };
    let digit = (0..=9).find(|&digit| f64::from(digit) == number);
    digit.map_or(ODD_FIELD, |digit| char::from(b'0' + digit))
}
