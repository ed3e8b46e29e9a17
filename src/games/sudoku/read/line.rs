//! Tells what one line of a puzzle file is.

use super::sketch::{Content, Sketch};
use super::{packed, wrapping};
use crate::games::sudoku::grid::{Digit, Digits};

/// A line with more cells than this is meant as a whole puzzle, not as a row.
const WIDEST_ROW: usize = 20;
/// Stands for a field that is no one character.
pub const ODD_FIELD: char = char::REPLACEMENT_CHARACTER;
/// Stands for one of [`SHEET_ERRORS`].
pub const SHEET_ERROR: char = '\u{fffc}';
const SHEET_ERRORS: [&str; 9] = [
    "#DIV/0!", "#N/A", "#NAME?", "#NULL!", "#NUM!", "#REF!", "#VALUE!", "#SPILL!", "#ERROR!",
];
const DELIMITERS: [char; 3] = ['\t', ';', ','];
const BARS: [char; 4] = ['|', '│', '┃', '║'];

#[derive(Debug, PartialEq, Eq)]
pub enum Line {
    Blank,
    /// A rule between the rows of a drawn grid.
    Rule,
    Comment,
    /// A title, a header or any other words.
    Words,
    /// A whole puzzle, or what was meant as one: a character for each cell.
    Long(Vec<char>),
    Row(Row),
    /// Nine dashes: a rule, or an empty row where a dash is a blank.
    Dashes(Row),
    /// Bars with only spaces between them: padding, or an empty row where a space is a blank.
    Bars(Row),
    /// Nine characters of which several are no cells: a row in the middle of a grid, and else words.
    Smudged(Row),
    /// A whole puzzle in some program's own form.
    Packed(Result<Sketch, String>),
    /// A link that gives no puzzle, and why.
    Link(String),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Row {
    /// A space stands for a spreadsheet's empty field.
    pub cells: Vec<char>,
    /// It is a spreadsheet's, and so may have fields beside the puzzle.
    pub delimited: bool,
    /// In a grid of pencil marks, what each of `cells` holds.
    pub pencilled: Vec<Content>,
}

impl Row {
    fn of(cells: Vec<char>, delimited: bool) -> Self {
        Self {
            cells,
            delimited,
            pencilled: Vec::new(),
        }
    }
}

pub fn is_cell(char: char) -> bool {
    matches!(
        char,
        '0'..='9' | '.' | 'x' | 'X' | '*' | '_' | '-' | '·' | ' '
    )
}

fn is_frame(char: char) -> bool {
    char.is_whitespace()
        || matches!(
            char,
            '|' | '+' | '!' | ':' | '/' | '[' | ']' | '"' | '\'' | '\u{2500}'..='\u{257f}'
        )
}

/// Whether at least `percent` of `chars` are cells: the rest are then slips of the finger.
fn mostly_cells(chars: &[char], percent: usize) -> bool {
    chars
        .iter()
        .filter(|&&char| is_cell(char) || char == SHEET_ERROR)
        .count()
        * 100
        >= chars.len() * percent
}

/// Undoes what editors and input methods do to plain text.
fn plain(line: &str) -> String {
    let mut plain = String::new();
    for char in line.chars() {
        match char {
            '\u{feff}' | '\u{200b}'..='\u{200f}' | '\u{1a}' => {}
            '…' => plain.push_str("..."),
            '“' | '”' | '‘' | '’' => plain.push('"'),
            '–' | '—' => plain.push('-'),
            '\u{ff01}'..='\u{ff5e}' => plain.push(char::from((u32::from(char) - 0xfee0) as u8)),
            _ => plain.push(char),
        }
    }
    let is_sheet = plain.contains(DELIMITERS) && plain.contains('#');
    SHEET_ERRORS
        .iter()
        .filter(|_| is_sheet)
        .fold(plain, |line, error| {
            line.replace(error, &SHEET_ERROR.to_string())
        })
}

impl Line {
    pub fn of(line: &str) -> Self {
        let line = wrapping::removed(&plain(line));
        match wrapping::after_label(&line).map(Self::of_plain) {
            Some(Self::Row(row)) if row.cells.len() == 9 => Self::Row(row),
            _ => Self::of_plain(&line),
        }
    }

    fn of_plain(line: &str) -> Self {
        if line.trim_start().starts_with(['#', '%']) || line.trim_start().starts_with("//") {
            return Self::Comment;
        }
        match (packed::read(line), packed::link(line), long_word(line)) {
            (Some(sketch), ..) | (_, Some(sketch @ Ok(_)), _) => return Self::Packed(sketch),
            (.., Some(cells)) => return Self::Long(cells),
            (_, Some(Err(cause)), _) => return Self::Link(cause),
            _ => {}
        }
        match between_bars(line) {
            Some(cells) if cells == [' '; 9] => return Self::Bars(Row::of(cells, true)),
            Some(cells) => return Self::Row(Row::of(cells, true)),
            None => {}
        }
        if let Some(pencilled) = pencil_marks(line) {
            return Self::of_pencil_marks(pencilled);
        }
        let line = line.split('#').next().unwrap_or_default();
        if let Some(cells) = fields(line) {
            return Self::of_cells(cells, true);
        }
        let has_rule =
            line.contains("--") || line.contains("==") || line.contains(['─', '━', '═', '+']);
        let is_ruling = |char| is_frame(char) || "-=*.,;".contains(char);
        let cells: Vec<_> = line
            .chars()
            .filter(|&char| !is_frame(char) && !DELIMITERS.contains(&char))
            .collect();
        match cells.len() {
            9 if cells == ['-'; 9] && !line.contains('+') => Self::Dashes(Row::of(cells, false)),
            _ if has_rule && line.chars().all(is_ruling) => Self::Rule,
            0 => Self::Blank,
            _ if cells.iter().all(|&cell| cell == '-') => Self::Rule,
            _ if mostly_cells(&cells, 85) => Self::of_cells(cells, false),
            9 if mostly_cells(&cells, 50) => Self::Smudged(Row::of(cells, false)),
            _ => Self::Words,
        }
    }

    fn of_pencil_marks(pencilled: Vec<Content>) -> Self {
        if pencilled.len() > WIDEST_ROW {
            return Self::Packed(Sketch::of(pencilled));
        }
        let cell = |content: &Content| {
            if let Content::Given(digit) = content {
                digit.char()
            } else {
                '.'
            }
        };
        Self::Row(Row {
            cells: pencilled.iter().map(cell).collect(),
            delimited: false,
            pencilled,
        })
    }

    fn of_cells(cells: Vec<char>, delimited: bool) -> Self {
        let used = cells
            .iter()
            .rposition(|&cell| cell != ' ')
            .map_or(0, |last| last + 1);
        match used {
            ..=WIDEST_ROW => Self::Row(Row::of(cells, delimited)),
            _ => Self::Long(cells.into_iter().take(used.max(81)).collect()),
        }
    }
}

/// A puzzle written as one word, whatever stands beside it. Of a puzzle and its solution, the puzzle.
fn long_word(line: &str) -> Option<Vec<char>> {
    let words = line.split(|char| is_frame(char) || ",;=#()`".contains(char));
    let long = words
        .filter(|word| word.len() > 60)
        .map(|word| word.chars().collect::<Vec<_>>());
    let is_full = |word: &[char]| word.iter().all(|char| ('1'..='9').contains(char));
    let is_rule = |word: &[char]| word.contains(&'-') && !word.iter().any(char::is_ascii_digit);
    long.filter(|word| mostly_cells(word, 90) && !is_rule(word))
        .min_by_key(|word| (word.len() != 81, is_full(word)))
}

/// Cells that are each a rising list of digits, as in `| 5  *19  u4 |`. Forums flag cells with signs, and SudoCue puts
/// `u` before an entry.
fn pencil_marks(line: &str) -> Option<Vec<Content>> {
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
        match Content::of_marks(marks) {
            Content::Given(digit) if is_entry => Some(Content::Entry(digit)),
            content => digits
                .split('-')
                .all(|part| part.as_bytes().is_sorted_by(|one, next| one < next))
                .then_some(content),
        }
    };
    let words = line
        .split(is_frame)
        .filter(|word| word.chars().any(char::is_alphanumeric));
    let cells: Vec<_> = words.map(content).collect::<Option<_>>()?;
    let is_pencilled = cells.iter().any(|cell| !matches!(cell, Content::Given(_)));
    // Where a dash is a blank, `5-7` is three cells.
    let is_row = (8..=10).contains(&cells.len()) && line.matches('-').count() <= 3;
    (is_pencilled && (is_row || cells.len() > 60)).then_some(cells)
}

/// A drawn row with spaces for blanks, where a cell is known by its place: `| 5 | 1 |   |…` or `| 5 1   |…`.
pub fn between_bars(line: &str) -> Option<Vec<char>> {
    let inside = line.trim().strip_prefix(BARS)?.strip_suffix(BARS)?;
    let fields: Vec<Vec<char>> = inside
        .split(BARS)
        .filter(|it| !it.is_empty())
        .map(|it| it.chars().collect())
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
    let fewest = if delimiter == '\t' { 2 } else { 4 };
    let is_title = cells.contains(&ODD_FIELD) && !cells.iter().any(char::is_ascii_digit);
    (cells.len() >= fewest
        && mostly_cells(&cells, if cells.len() == 9 { 55 } else { 85 })
        && !is_title)
        .then_some(cells)
}

fn cell_of_field(field: &str) -> char {
    let field = field.trim().trim_matches(['"', '\'']).trim();
    // A spreadsheet may write 5 as 5.0 or 5,00.
    let digit = || {
        let number: f64 = field.replace(',', ".").parse().ok()?;
        ('0'..='9')
            .zip(0..)
            .find(|&(_, value)| f64::from(value) == number)
            .map(|(digit, _)| digit)
    };
    if field.is_empty() {
        ' '
    } else {
        field.parse().ok().or_else(digit).unwrap_or(ODD_FIELD)
    }
}
