//! The one-line forms of particular programs, and their share links.

use super::sketch::{Content, Sketch};
use crate::games::sudoku::grid::{Cell, Digit, Digits};
use crate::games::sudoku::position::Candidates;

/// `None` if `line` is in none of these forms.
pub fn read(line: &str) -> Option<Result<Sketch, String>> {
    hodoku(line).or_else(|| {
        line.split_whitespace().find_map(|word| {
            sukaku(word)
                .or_else(|| sudokuwiki(word))
                .or_else(|| solo(word))
        })
    })
}

fn is_plain(char: char) -> bool {
    matches!(char, '0'..='9' | '.' | '_' | '-')
}

/// `:0000:x:51+93..8…:214 735::`. A `+` comes before an entry. The next field has the candidates that were removed,
/// each as digit, row and column.
fn hodoku(line: &str) -> Option<Result<Sketch, String>> {
    let is_board = |field: &str| {
        field.len() > 60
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
        .map(|(before, char)| match Content::of_char(char) {
            Content::Given(digit) if before == '+' => Content::Entry(digit),
            content => content,
        });
    let candidate = |word: &str| match word
        .chars()
        .map(Digit::from_char)
        .collect::<Option<Vec<_>>>()?[..]
    {
        [digit, row, column] => Some((Cell::at(row.index(), column.index()), digit)),
        _ => None,
    };
    let removed: Candidates = fields
        .next()
        .unwrap_or_default()
        .split_whitespace()
        .filter_map(candidate)
        .collect();
    Some(Sketch::of(cells).map(|sketch| {
        if removed.is_empty() {
            sketch
        } else {
            sketch.marked_without(removed)
        }
    }))
}

/// 729 characters: for each cell its nine candidates, or a blank for each that is gone.
fn sukaku(word: &str) -> Option<Result<Sketch, String>> {
    let in_place = |(index, byte): (usize, u8)| {
        matches!(byte, b'.' | b'0') || byte == b'1' + (index % 9) as u8
    };
    let marks = |cell: &[u8]| {
        Content::of_marks(
            cell.iter()
                .filter_map(|&byte| Digit::from_char(byte.into()))
                .collect(),
        )
    };
    (word.len() == 729 && word.bytes().enumerate().all(in_place))
        .then(|| Sketch::of(word.as_bytes().chunks(9).map(marks)))
}

/// `S9B`, then a number of two base-36 digits a cell: 1 to 9 is a given, 10 to 18 an entry, and the rest 18 more than
/// the bits of its marks.
fn sudokuwiki(word: &str) -> Option<Result<Sketch, String>> {
    let cell = |pair: &[u8]| {
        let number = u16::from_str_radix(str::from_utf8(pair).ok()?, 36).ok()?;
        Some(match number {
            0 => Content::BLANK,
            1..=9 => Content::Given(Digit::try_from(number as u8).ok()?),
            10..=18 => Content::Entry(Digit::try_from(number as u8 - 9).ok()?),
            _ => Content::Marks(Digits::from_bits(number - 18)),
        })
    };
    let packed = word
        .strip_prefix("S9B")
        .filter(|packed| packed.len() > 60)?;
    Some(Sketch::of(
        packed
            .as_bytes()
            .chunks(2)
            .map(cell)
            .collect::<Option<Vec<_>>>()?,
    ))
}

/// A game ID of Simon Tatham's Solo, `3x3:b4_1c…`, where `a` is one blank, `b` two, and so on.
fn solo(word: &str) -> Option<Result<Sketch, String>> {
    let mut cells = Vec::new();
    for char in word
        .strip_prefix("3x3:")?
        .chars()
        .filter(|&char| char != '_')
    {
        match char {
            'a'..='z' => cells.extend(('a'..=char).map(|_| Content::BLANK)),
            '1'..='9' => cells.push(Content::of_char(char)),
            _ => return None,
        }
    }
    Some(Sketch::of(cells))
}

/// Sudoku Exchange's short links and SudokuPad's `scf`: each base-62 digit is a cell, plus ten for each blank after it.
fn shortened(word: &str) -> Option<Sketch> {
    let mut cells = Vec::new();
    for char in word.chars() {
        let value = ('0'..='9')
            .chain('A'..='Z')
            .chain('a'..='x')
            .position(|known| known == char)?;
        cells.push(Digit::try_from(value as u8 % 10).map_or(Content::BLANK, Content::Given));
        cells.extend((0..value / 10).map(|_| Content::BLANK));
    }
    Sketch::of(cells).ok()
}

/// The puzzle in a line's link, or why the link gives none. `None` if the line has no link.
pub fn link(line: &str) -> Option<Result<Sketch, String>> {
    let (_, link) = line
        .split_whitespace()
        .find_map(|word| word.split_once("://"))?;
    let (site, path) = link.split_once(['/', '?']).unwrap_or((link, ""));
    let path = path.replace("%3A", ":").replace("%2C", "").replace(',', "");
    let parts = || path.split(['/', '?', '&', '=', '#', ')', '>', '"']);
    let plain = parts()
        .filter(|part| part.len() > 60 && part.chars().all(is_plain))
        .min_by_key(|part| part.len() != 81);
    let short = |part: &str| {
        shortened(if site.contains("sudokuexchange") {
            part
        } else {
            part.strip_prefix("scf")?
        })
    };
    let found = (plain.map(|part| Sketch::of(part.chars().map(Content::of_char)))).or_else(|| {
        parts().find_map(|part| {
            sudokuwiki(part)
                .or_else(|| solo(part))
                .or_else(|| short(part).map(Ok))
        })
    });
    Some(found.unwrap_or_else(|| {
        Err("the link holds its puzzle in a form that only its site can read: export it there as 81 digits".into())
    }))
}
