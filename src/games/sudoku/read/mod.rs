//! Finds the puzzles in a text, in the forms that people have them in.
//!
//! `line` says what each line is by itself, and the [`Reader`] here puts rows and wrapped lines together.

mod line;
mod packed;
mod parsed;
mod wrapping;

pub use packed::one_line;
pub use parsed::ParsedPuzzle;

use line::{LineKind, ODD_FIELD, ParsedRow, SHEET_ERROR, between_bars, is_cell, used_width};
use parsed::CellContent;

/// A puzzle, or why what looks like one cannot be read.
#[derive(Debug, PartialEq, Eq)]
pub struct FoundPuzzle {
    /// Where it starts, from 1.
    pub line: usize,
    pub parsed: Result<ParsedPuzzle, String>,
}

pub fn puzzles(text: &str) -> Vec<FoundPuzzle> {
    let mut reader = Reader {
        dashes_are_blanks: lines(text).any(is_row_with_dashes),
        spaces_are_blanks: lines(text)
            .filter_map(between_bars)
            .any(|cells| cells.iter().any(char::is_ascii_digit)),
        ..Reader::default()
    };
    // SadMan's .sdk files may go on with a half-solved copy, its marks and its colours.
    let mut is_past_puzzle = false;
    for (line, number) in lines(text).zip(1..) {
        let is_section = |name| line.trim_end().eq_ignore_ascii_case(name);
        if is_section("[puzzle]") {
            is_past_puzzle = false;
        } else if ["[state]", "[pencilmarks]", "[colours]"]
            .into_iter()
            .any(is_section)
        {
            is_past_puzzle = true;
        }
        if !is_past_puzzle {
            reader.read_line(number, LineKind::of(line));
        }
    }
    reader.finish()
}

/// Lines may end in LF, CR LF or CR alone.
fn lines(text: &str) -> impl Iterator<Item = &str> {
    text.lines()
        .flat_map(|line| line.trim_end_matches('\r').split('\r'))
}

fn is_row_with_dashes(line: &str) -> bool {
    if !line.contains('-') {
        return false;
    }
    match LineKind::of(line) {
        LineKind::Row(row) => row.cells.len() == 9 && row.cells.contains(&'-'),
        _ => false,
    }
}

/// Rows with their line numbers.
type Rows = Vec<(usize, ParsedRow)>;

#[derive(Default)]
struct Reader {
    /// Some row of the text has a dash for a blank, so nine dashes are an empty row and not a rule.
    dashes_are_blanks: bool,
    /// Some row of the text has a space for a blank, so bars around spaces are an empty row and not padding.
    spaces_are_blanks: bool,
    found: Vec<FoundPuzzle>,
    /// Since the last blank line.
    rows: Rows,
    /// Earlier paragraphs that are too few rows for a grid, such as its bands.
    bands: Rows,
    /// Long lines that are each too short for a puzzle, and may be one that was wrapped.
    pieces: Vec<(usize, Vec<char>)>,
    /// A lone line of digits or a link: a date, a number or a source, unless there is nothing else.
    stray: Option<FoundPuzzle>,
}

impl Reader {
    fn read_line(&mut self, number: usize, line: LineKind) {
        let is_mid_grid = !self.rows.len().is_multiple_of(9);
        match line {
            LineKind::Dashes(row) if self.dashes_are_blanks => self.rows.push((number, row)),
            LineKind::Bars(row) if self.spaces_are_blanks => self.rows.push((number, row)),
            LineKind::Smudged(row) if is_mid_grid => self.rows.push((number, row)),
            LineKind::Rule | LineKind::Dashes(_) | LineKind::Comment if is_mid_grid => {}
            LineKind::Blank
            | LineKind::Bars(_)
            | LineKind::Rule
            | LineKind::Dashes(_)
            | LineKind::Comment => self.end_paragraph(),
            LineKind::Words | LineKind::Smudged(_) => self.end_grid(),
            LineKind::Row(row) if self.ends_wrapped_line(number, &row) => {
                self.long_line(number, row.cells);
            }
            LineKind::Row(row) => self.rows.push((number, row)),
            LineKind::Long(cells) => self.long_line(number, cells),
            LineKind::Packed(parsed) => {
                self.end_grid();
                self.found.push(FoundPuzzle {
                    line: number,
                    parsed,
                });
            }
            LineKind::Link(cause) => {
                self.end_grid();
                self.stray = Some(FoundPuzzle {
                    line: number,
                    parsed: Err(cause),
                });
            }
        }
    }

    fn finish(mut self) -> Vec<FoundPuzzle> {
        self.end_grid();
        self.flush_pieces();
        if self.found.is_empty() {
            self.found.extend(self.stray);
        }
        self.found.sort_by_key(|found| found.line);
        self.found
    }
    fn cells_in_pieces(&self) -> usize {
        self.pieces.iter().map(|(_, piece)| piece.len()).sum()
    }

    fn ends_wrapped_line(&self, line: usize, row: &ParsedRow) -> bool {
        self.pieces
            .last()
            .is_some_and(|&(last, _)| last + 1 == line)
            && self.cells_in_pieces() + row.cells.len() == 81
    }

    fn long_line(&mut self, line: usize, cells: Vec<char>) {
        self.end_grid();
        if self.cells_in_pieces() + cells.len() > 81 {
            self.flush_pieces();
        }
        self.pieces.push((line, cells));
        if self.cells_in_pieces() == 81 {
            let line = self.pieces[0].0;
            let cells: Vec<_> = self.pieces.drain(..).flat_map(|(_, piece)| piece).collect();
            self.found.push(FoundPuzzle {
                line,
                parsed: parse_cells(&cells),
            });
        }
    }

    fn flush_pieces(&mut self) {
        self.found
            .extend(self.pieces.drain(..).map(|(line, cells)| FoundPuzzle {
                line,
                parsed: parse_cells(&cells),
            }));
    }

    fn end_paragraph(&mut self) {
        let mut rows = std::mem::take(&mut self.rows);
        if let [(line, row)] = &rows[..]
            && row.cells.len() != 9
            && !row.delimited
            && self.bands.is_empty()
        {
            self.stray.get_or_insert(FoundPuzzle {
                line: *line,
                parsed: parse_cells(&row.cells),
            });
            return;
        }
        if rows.len() >= 9 || self.bands.len() + rows.len() > 9 {
            self.flush_bands();
        }
        self.bands.append(&mut rows);
        if self.bands.len() >= 9 {
            self.flush_bands();
        }
    }

    fn end_grid(&mut self) {
        self.end_paragraph();
        self.flush_bands();
    }

    fn flush_bands(&mut self) {
        let mut rows = std::mem::take(&mut self.bands);
        trim_rows(&mut rows);
        // Rows that do not come out even are reported as one bad puzzle.
        let rows_per_grid = if rows.len().is_multiple_of(9) {
            9
        } else {
            rows.len()
        };
        for rows in rows.chunks(rows_per_grid) {
            let found = FoundPuzzle {
                line: rows[0].0,
                parsed: parse_rows(rows),
            };
            if rows.len() > 1 {
                self.found.push(found);
            } else {
                self.stray.get_or_insert(found);
            }
        }
    }
}

fn is_empty(row: &ParsedRow) -> bool {
    row.cells.iter().all(|&cell| cell == ' ')
}

/// Whether `cells` number rows or columns, from 0 or from 1.
fn counts_up(cells: impl Iterator<Item = char>) -> bool {
    let labels: String = cells.collect();
    matches!(labels.trim(), "123456789" | "012345678")
}

/// Drops what stands around grids, for as long as the rows do not come out even.
fn trim_rows(rows: &mut Rows) {
    let uneven = |rows: &Rows| !rows.len().is_multiple_of(9);
    let is_dashes = |row: &ParsedRow| row.cells.iter().all(|&cell| cell == '-');
    let without_dashes = rows.iter().filter(|(_, row)| !is_dashes(row)).count();
    if uneven(rows) && without_dashes.is_multiple_of(9) {
        rows.retain(|(_, row)| !is_dashes(row));
    }
    let is_label = |row: &ParsedRow| {
        counts_up(row.cells.iter().copied())
            || row.cells.contains(&ODD_FIELD)
            || !row.delimited && row.cells.len() != 9
    };
    if rows.len() > 9 && uneven(rows) && is_label(&rows[0].1) {
        rows.remove(0);
    }
    if rows.len() > 9 && uneven(rows) {
        rows.pop_if(|(_, row)| is_label(row));
    }
    // An empty spreadsheet row may be padding or a row of the puzzle. It is padding if the puzzle is whole without.
    let used = rows.iter().filter(|(_, row)| !is_empty(row)).count();
    if used.is_multiple_of(9) {
        rows.retain(|(_, row)| !is_empty(row));
    }
    while rows.len() > 9
        && uneven(rows)
        && !is_empty(&rows[0].1)
        && is_empty(&rows[rows.len() - 1].1)
    {
        rows.pop();
    }
}

/// How many columns to the left of the puzzle are row numbers, or a spreadsheet's empty columns.
fn margin_width(rows: &[(usize, ParsedRow)]) -> usize {
    let column = |index: usize| {
        rows.iter()
            .map(move |(_, row)| row.cells.get(index).copied().unwrap_or(' '))
    };
    let is_margin =
        |&index: &usize| column(index).all(|cell| cell == ' ') || counts_up(column(index));
    let widest = rows.iter().map(|(_, row)| used_width(&row.cells)).max();
    let extra_columns = widest.unwrap_or(0).saturating_sub(9);
    (0..extra_columns).take_while(is_margin).count()
}

fn parse_rows(rows: &[(usize, ParsedRow)]) -> Result<ParsedPuzzle, String> {
    if let [(_, only)] = rows {
        return parse_cells(&only.cells);
    }
    if rows.len() != 9 {
        return Err(format!("the puzzle has {} rows, not 9", rows.len()));
    }
    let margin = margin_width(rows);
    // Where blanks are empty fields and no row ends in one, an editor has trimmed them.
    let trimmed = rows
        .iter()
        .any(|(_, row)| row.cells.iter().skip(margin).any(|&cell| cell == ' '))
        && rows.iter().all(|(_, row)| row.cells.last() != Some(&' '));
    let mut cells = Vec::new();
    for ((_, row), number) in rows.iter().zip(1..) {
        let fields = if trimmed {
            margin + 9
        } else {
            row.cells.len().min(margin + 9)
        };
        let width = used_width(&row.cells).max(fields).saturating_sub(margin);
        if width != 9 {
            return Err(format!(
                "row {number} of the puzzle has {width} cells, not 9"
            ));
        }
        let padded = row.cells.iter().copied().chain(std::iter::repeat(' '));
        cells.extend(padded.skip(margin).take(9));
    }
    let contents = |(_, row): &(usize, ParsedRow)| -> Vec<_> {
        let pencilled = row.pencilled.iter().copied();
        let plain = row
            .cells
            .iter()
            .skip(pencilled.len())
            .copied()
            .chain(std::iter::repeat(' '))
            .map(CellContent::of_char);
        pencilled.chain(plain).skip(margin).take(9).collect()
    };
    // Only its check for odd characters is wanted, since `cells` lacks the pencil marks.
    parse_cells(&cells)?;
    ParsedPuzzle::of(rows.iter().flat_map(contents))
}

fn parse_cells(cells: &[char]) -> Result<ParsedPuzzle, String> {
    if let Some(index) = cells.iter().take(81).position(|&cell| !is_cell(cell)) {
        let row = index / 9 + 1;
        let column = index % 9 + 1;
        let odd = match cells[index] {
            ODD_FIELD => String::new(),
            SHEET_ERROR => "a spreadsheet's error, ".into(),
            char => format!("'{}', ", char.escape_default()),
        };
        return Err(format!(
            "r{row}c{column} of the puzzle is {odd}neither a digit nor a blank"
        ));
    }
    ParsedPuzzle::of(cells.iter().copied().map(CellContent::of_char))
}
