//! The one-line forms of particular programs, and their share links.

use super::parsed::{CellContent, ParsedPuzzle};
use crate::games::sudoku::grid::{CellId, Digit, Digits, MIN_GIVENS};
use crate::games::sudoku::position::Candidates;

/// `None` if `word` is in none of these forms.
pub fn read(word: &str) -> Option<Result<ParsedPuzzle, String>> {
    sukaku(word)
        .or_else(|| sudokuwiki(word))
        .or_else(|| solo(word))
}

fn is_plain(char: char) -> bool {
    matches!(char, '0'..='9' | '.' | '_' | '-')
}

/// HoDoKu's form, `:0000:x:51+93..8…:214 735::`. A `+` comes before an entry. The next field has the candidates
/// that were removed, each as digit, row and column.
pub fn hodoku(line: &str) -> Option<Result<ParsedPuzzle, String>> {
    let is_board = |field: &str| {
        field.len() >= MIN_GIVENS
            && field
                .chars()
                .all(|char| matches!(char, '0'..='9' | '.' | '+'))
    };
    let line = line.trim();
    let mut fields = line.split(':').skip_while(|field| !is_board(field));
    let board = fields
        .next()
        .filter(|board| line.starts_with(':') || board.contains('+'))?;
    let before = std::iter::once(' ').chain(board.chars());
    let cells = before
        .zip(board.chars())
        .filter(|&(_, char)| char != '+')
        .map(|(before, char)| match CellContent::of_char(char) {
            CellContent::Given(digit) if before == '+' => CellContent::Entry(digit),
            content => content,
        });
    let candidate = |word: &str| {
        let digits: Vec<_> = word.chars().map(Digit::from_char).collect::<Option<_>>()?;
        let [digit, row, column] = digits[..] else {
            return None;
        };
        Some((CellId::at(row.index(), column.index()), digit))
    };
    let removed: Candidates = fields
        .next()
        .unwrap_or_default()
        .split_whitespace()
        .filter_map(candidate)
        .collect();
    Some(ParsedPuzzle::of(cells).map(|parsed| {
        if removed.is_empty() {
            parsed
        } else {
            parsed.marked_without(removed)
        }
    }))
}

/// The Sukaku form, of 729 characters: for each cell its nine candidates, or a blank for each that is gone.
fn sukaku(word: &str) -> Option<Result<ParsedPuzzle, String>> {
    let in_place = |(index, byte): (usize, u8)| {
        matches!(byte, b'.' | b'0') || byte == b'1' + (index % 9) as u8
    };
    let marks = |cell: &[u8]| {
        CellContent::of_marks(
            cell.iter()
                .filter_map(|&byte| Digit::from_char(byte.into()))
                .collect(),
        )
    };
    (word.len() == 729 && word.bytes().enumerate().all(in_place))
        .then(|| ParsedPuzzle::of(word.as_bytes().chunks(9).map(marks)))
}

/// SudokuWiki's form: `S9B`, then a number of two base-36 digits a cell: 1 to 9 is a given, 10 to 18 an entry, and
/// the rest 18 more than the bits of its marks.
fn sudokuwiki(word: &str) -> Option<Result<ParsedPuzzle, String>> {
    let cell = |pair: &[u8]| {
        let number = u16::from_str_radix(str::from_utf8(pair).ok()?, 36).ok()?;
        Some(match number {
            0 => CellContent::BLANK,
            1..=9 => CellContent::Given(Digit::try_from(number as u8).ok()?),
            10..=18 => CellContent::Entry(Digit::try_from(number as u8 - 9).ok()?),
            _ => CellContent::Marks(Digits::from_bits(number - 18)),
        })
    };
    let packed = word.strip_prefix("S9B")?;
    let cells: Option<Vec<_>> = packed.as_bytes().chunks(2).map(cell).collect();
    Some(cells.map_or(Err("the S9B code is damaged".into()), ParsedPuzzle::of))
}

/// What reads as this puzzle again: its 81 characters, or SudokuWiki's form if it has been begun.
pub fn one_line(puzzle: &ParsedPuzzle) -> String {
    let Some(work) = &puzzle.work else {
        return puzzle.givens.to_string();
    };
    let mut line = String::from("S9B");
    for cell in CellId::all() {
        let marks = work.marks.at(cell);
        let number = match (puzzle.givens[cell], work.entries[cell]) {
            (Some(given), _) => given.index() as u32 + 1,
            (None, Some(entry)) => entry.index() as u32 + 10,
            (None, None) if marks.is_empty() => 0,
            (None, None) => u32::from(marks.bits()) + 18,
        };
        line.extend(char::from_digit(number / 36, 36));
        line.extend(char::from_digit(number % 36, 36));
    }
    line
}

/// A game ID of Simon Tatham's Solo, `3x3:b4_1c…`, where `a` is one blank, `b` two, and so on.
fn solo(word: &str) -> Option<Result<ParsedPuzzle, String>> {
    let mut cells = Vec::new();
    for char in word.strip_prefix("3x3:")?.chars() {
        match char {
            '_' => {}
            'a'..='z' => cells.extend(('a'..=char).map(|_| CellContent::BLANK)),
            '1'..='9' => cells.push(CellContent::of_char(char)),
            _ => {
                return Some(Err(
                    "the game ID is damaged, or not of a plain sudoku".into()
                ));
            }
        }
    }
    Some(ParsedPuzzle::of(cells))
}

/// Sudoku Exchange's short links and SudokuPad's `scf`: each base-62 digit is a cell, plus ten for each blank after it.
fn shortened(word: &str) -> Option<ParsedPuzzle> {
    let mut cells = Vec::new();
    for char in word.chars() {
        let value = ('0'..='9')
            .chain('A'..='Z')
            .chain('a'..='x')
            .position(|known| known == char)?;
        cells
            .push(Digit::try_from(value as u8 % 10).map_or(CellContent::BLANK, CellContent::Given));
        cells.extend((0..value / 10).map(|_| CellContent::BLANK));
    }
    ParsedPuzzle::of(cells).ok()
}

/// The puzzle in a link, or why it gives none. `None` if `word` is no link, or only names a source in a line of text.
pub fn link(word: &str, is_alone: bool) -> Option<Result<ParsedPuzzle, String>> {
    let (_, link) = word.split_once("://")?;
    let (site, path) = link.split_once(['/', '?']).unwrap_or((link, ""));
    let path = path.replace("%3A", ":").replace("%2C", "").replace(',', "");
    let parts = || path.split(['/', '?', '&', '=', '#', ')', '>', '"']);
    let plain = parts()
        .filter(|part| part.len() >= MIN_GIVENS && part.chars().all(is_plain))
        .min_by_key(|part| part.len() != 81);
    if let Some(part) = plain {
        return Some(ParsedPuzzle::of(part.chars().map(CellContent::of_char)));
    }

    for part in parts() {
        if let Some(parsed) = sudokuwiki(part).or_else(|| solo(part)) {
            return Some(parsed);
        }
        let short = if site.contains("sudokuexchange") {
            Some(part)
        } else {
            part.strip_prefix("scf")
        };
        if let Some(parsed) = short.and_then(shortened) {
            return Some(Ok(parsed));
        }
    }
    let cause = "the link holds its puzzle in a form that only its site can read: export it there as 81 digits";
    let is_puzzle = is_alone || site.contains("sudokupad") || site.contains("f-puzzles");
    is_puzzle.then(|| Err(cause.into()))
}
