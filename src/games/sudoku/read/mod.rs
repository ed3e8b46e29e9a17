//! Finds the puzzles in a text, in the forms that people have them in.
//!
//! A text is JSON, or else lines, and `line` says what each line is by itself. A word with 17 cells or more is a
//! puzzle or a piece of one. Any other line is a title if it has two letters, and else a row. Rows that stand together
//! go to `table`, where each ends in a puzzle or in an error, unless it is a rule, a margin or the columns' numbers.

mod field;
mod json;
mod line;
mod packed;
mod parsed;
mod row;
mod table;
mod wrapping;

pub use packed::one_line;
pub use parsed::ParsedPuzzle;

use super::grid::Cells;
use field::{Field, used_width};
use line::Line;
use table::Row;

/// A puzzle, or why what looks like one cannot be read.
#[derive(Debug, PartialEq, Eq)]
pub struct FoundPuzzle {
    /// Where it starts, from 1.
    pub line: usize,
    pub parsed: Result<ParsedPuzzle, String>,
}

pub fn puzzles(text: &str) -> Vec<FoundPuzzle> {
    let text = text.trim_start_matches('\u{feff}');
    if let Some(found) = json::read(text) {
        return found;
    }
    // SadMan's .sdk files may go on with a half-solved copy, its marks and its colours.
    let mut is_past_puzzle = false;
    let read = |line: &str| {
        let is_section = |name| line.trim_end().eq_ignore_ascii_case(name);
        if is_section("[puzzle]") {
            is_past_puzzle = false;
        } else if ["[state]", "[pencilmarks]", "[colours]"]
            .into_iter()
            .any(is_section)
        {
            is_past_puzzle = true;
        }
        if is_past_puzzle {
            Line::Title
        } else if json::is_record(line) {
            json::record(line)
        } else {
            Line::of(line)
        }
    };
    assemble((1..).zip(lines(text).map(read)))
}

/// Lines may end in LF, CR LF or CR alone.
fn lines(text: &str) -> impl Iterator<Item = &str> {
    text.lines()
        .flat_map(|line| line.trim_end_matches('\r').split('\r'))
}

/// Of a line or an object that has a puzzle and a full grid, keeps the puzzle.
fn drop_solutions<T>(found: &mut Vec<T>, parsed: impl Fn(&T) -> &Result<ParsedPuzzle, String>) {
    let is_full = |one: &T| {
        parsed(one)
            .as_ref()
            .is_ok_and(|puzzle| puzzle.givens.filled() == Cells::ALL)
    };
    if !found.iter().all(is_full) {
        found.retain(|one| !is_full(one));
    }
}

fn assemble(lines: impl IntoIterator<Item = (usize, Line)>) -> Vec<FoundPuzzle> {
    let mut reader = Reader::default();
    for (number, line) in lines {
        match line {
            Line::Gap => reader.end_paragraph(),
            Line::Title => reader.title(number),
            Line::Row(fields) => reader.paragraph.push((number, fields)),
            Line::Number(fields) => reader.number((number, fields)),
            Line::Puzzles(puzzles) => {
                reader.end_grid();
                for parsed in puzzles {
                    reader.found.push(FoundPuzzle {
                        line: number,
                        parsed,
                    });
                }
            }
        }
    }
    reader.end_grid();
    reader.found
}

#[derive(Default)]
struct Reader {
    found: Vec<FoundPuzzle>,
    /// The rows since the last blank line.
    paragraph: Vec<Row>,
    /// Earlier paragraphs that are too few rows for a grid, such as its bands.
    bands: Vec<Row>,
    /// The first puzzle has a number above it.
    is_numbered: bool,
}

impl Reader {
    /// A number alone is a title if the first puzzle has one, and else a line that was wrapped, trimmed or cut short.
    fn number(&mut self, row: Row) {
        if self.found.is_empty() && self.bands.is_empty() && self.paragraph.is_empty() {
            self.is_numbered = true;
        }
        if self.is_numbered {
            self.end_grid();
        } else {
            self.paragraph.push(row);
        }
    }

    /// A title ends a grid. If that leaves the grid short, the title may have been meant as a row.
    fn title(&mut self, line: usize) {
        let is_within_grid = !self.paragraph.is_empty() && !is_tall(&self.paragraph);
        let found_before = self.found.len();
        self.end_grid();
        let last = self.found[found_before..].last_mut();
        if is_within_grid && let Some(Err(cause)) = last.map(|found| &mut found.parsed) {
            *cause = format!("{cause} (line {line} has letters in it, and so is no row)");
        }
    }

    fn end_paragraph(&mut self) {
        let paragraph = std::mem::take(&mut self.paragraph);
        if paragraph.iter().all(|(_, row)| row.is_empty()) {
            return;
        }
        if is_tall(&paragraph) {
            self.end_bands();
        }
        let mut rest = &paragraph[..];
        while let [first, ..] = rest {
            let puzzle = whole_puzzle(rest);
            let Some((count, fields)) = puzzle else {
                self.bands.push(first.clone());
                rest = &rest[1..];
                continue;
            };
            self.end_bands();
            self.found.push(FoundPuzzle {
                line: first.0,
                parsed: field::puzzle(&fields),
            });
            rest = &rest[count..];
        }
        if is_tall(&self.bands) {
            self.end_bands();
        }
    }

    fn end_bands(&mut self) {
        self.found
            .extend(table::read(std::mem::take(&mut self.bands)));
    }

    fn end_grid(&mut self) {
        self.end_paragraph();
        self.end_bands();
    }
}

/// Whether `rows` are enough for a grid.
fn is_tall(rows: &[Row]) -> bool {
    rows.iter().filter(|(_, row)| !row.is_empty()).count() >= 9
}

/// The puzzle that `rows` start with, if it is one long line or a wrapped one, and how many rows it takes.
fn whole_puzzle(rows: &[Row]) -> Option<(usize, Vec<Field>)> {
    let (_, first) = rows.first()?;
    let pieces = rows
        .get(..81_usize.div_ceil(first.len().max(1)))
        .unwrap_or_default();
    let widths: Vec<_> = pieces.iter().map(|(_, piece)| piece.len()).collect();
    if first.len() > 9 && !first.contains(&Field::Empty) && row::is_wrapped(&widths) {
        let fields = pieces.iter().flat_map(|(_, piece)| piece).copied();
        return Some((pieces.len(), fields.collect()));
    }
    let cells = first.iter().copied().take(used_width(first).max(81));
    row::is_puzzle(first).then(|| (1, cells.collect()))
}
