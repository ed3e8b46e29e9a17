//! Tells what one line of a puzzle file is.

/// A line with more cells than this is meant as a whole puzzle, not as a row.
const WIDEST_ROW: usize = 20;
/// Stands for a field that is no one character.
pub const ODD_FIELD: char = char::REPLACEMENT_CHARACTER;
const DELIMITERS: [char; 3] = ['\t', ';', ','];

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
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Row {
    /// A space stands for a spreadsheet's empty field.
    pub cells: Vec<char>,
    /// It is a spreadsheet's, and so may have fields beside the puzzle.
    pub delimited: bool,
}

pub fn is_cell(char: char) -> bool {
    matches!(char, '0'..='9' | '.' | 'x' | 'X' | '*' | '_' | '·' | ' ')
}

fn is_frame(char: char) -> bool {
    char.is_whitespace()
        || matches!(char, '|' | '+' | '!' | ':' | '/' | '[' | ']' | '"' | '\'' | '\u{2500}'..='\u{257f}')
}

/// Whether at least `percent` of `chars` are cells: the rest are then slips of the finger.
fn mostly_cells(chars: &[char], percent: usize) -> bool {
    chars.iter().filter(|&&char| is_cell(char)).count() * 100 >= chars.len() * percent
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
    plain
}

impl Line {
    pub fn of(line: &str) -> Self {
        let line = plain(line);
        if line.trim_start().starts_with(['#', '%']) || line.trim_start().starts_with("//") {
            return Self::Comment;
        }
        if let Some(cells) = long_word(&line) {
            return Self::Long(cells);
        }
        let line = line.split('#').next().unwrap_or_default();
        if let Some(cells) = fields(line) {
            return Self::of_cells(cells, true);
        }
        let has_rule = line.contains("--") || line.contains("==") || line.contains(['─', '━', '═', '+']);
        let is_ruling = |char| is_frame(char) || "-=*.,;".contains(char);
        if has_rule && line.chars().all(is_ruling) {
            return Self::Rule;
        }
        let cells: Vec<_> =
            line.chars().filter(|&char| !is_frame(char) && !DELIMITERS.contains(&char)).collect();
        match cells.len() {
            0 => Self::Blank,
            _ if mostly_cells(&cells, 85) => Self::of_cells(cells, false),
            _ => Self::Words,
        }
    }

    fn of_cells(cells: Vec<char>, delimited: bool) -> Self {
        let used = cells.iter().rposition(|&cell| cell != ' ').map_or(0, |last| last + 1);
        match used {
            ..=WIDEST_ROW => Self::Row(Row { cells, delimited }),
            _ => Self::Long(cells.into_iter().take(used.max(81)).collect()),
        }
    }
}

/// A puzzle written as one word, whatever stands beside it. Of a puzzle and its solution, the puzzle.
fn long_word(line: &str) -> Option<Vec<char>> {
    let words = line.split(|char| is_frame(char) || ",;=#()`".contains(char));
    let long = words.filter(|word| word.len() > 60).map(|word| word.chars().collect::<Vec<_>>());
    let is_full = |word: &[char]| word.iter().all(|char| ('1'..='9').contains(char));
    long.filter(|word| mostly_cells(word, 90)).min_by_key(|word| (word.len() != 81, is_full(word)))
}

/// The fields of a spreadsheet's row, if they hold one cell each.
fn fields(line: &str) -> Option<Vec<char>> {
    let delimiter = DELIMITERS.into_iter().max_by_key(|&delimiter| line.matches(delimiter).count())?;
    let line = line.trim_matches([' ', '[']).trim_end_matches("],").trim_end_matches(']');
    let cells: Vec<char> = line.split(delimiter).map(cell_of_field).collect();
    // An editor that trims lines leaves a row of tabs short.
    let fewest = if delimiter == '\t' { 2 } else { 4 };
    let is_title = cells.contains(&ODD_FIELD) && !cells.iter().any(char::is_ascii_digit);
    (cells.len() >= fewest && mostly_cells(&cells, 85) && !is_title).then_some(cells)
}

fn cell_of_field(field: &str) -> char {
    let field = field.trim().trim_matches(['"', '\'']).trim();
    // A spreadsheet may write 5 as 5.0 or 5,00.
    let digit = || {
        let number: f64 = field.replace(',', ".").parse().ok()?;
        ('0'..='9').zip(0..).find(|&(_, value)| f64::from(value) == number).map(|(digit, _)| digit)
    };
    if field.is_empty() { ' ' } else { field.parse().ok().or_else(digit).unwrap_or(ODD_FIELD) }
}
