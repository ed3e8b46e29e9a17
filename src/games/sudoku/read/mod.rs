//! Finds the puzzles in a text, in the forms that people have them in.

mod line;
mod packed;
mod sketch;
mod wrapping;

pub use sketch::Sketch;

use line::{Line, ODD_FIELD, Row, SHEET_ERROR, between_bars, is_cell};
use sketch::Content;

/// A puzzle, or why what looks like one cannot be read.
#[derive(Debug, PartialEq, Eq)]
pub struct Found {
    /// Where it starts, from 1.
    pub line: usize,
    pub sketch: Result<Sketch, String>,
}

pub fn puzzles(text: &str) -> Vec<Found> {
    let mut reader = Reader::default();
    let lines = || {
        text.lines()
            .flat_map(|line| line.trim_end_matches('\r').split('\r'))
    };
    let is_dashed_row = |text: &str| {
        text.contains('-')
            && matches!(Line::of(text), Line::Row(row) if row.cells.len() == 9 && row.cells.contains(&'-'))
    };
    let dashes_are_blanks = lines().any(is_dashed_row);
    let spaces_are_blanks = lines()
        .filter_map(between_bars)
        .any(|cells| cells.iter().any(char::is_ascii_digit));
    // SadMan's .sdk files may go on with a half-solved copy, its marks and its colours.
    let mut is_past_puzzle = false;
    for (text, number) in lines().zip(1..) {
        if text.starts_with('[') {
            let is = |section| text.trim().eq_ignore_ascii_case(section);
            is_past_puzzle = !is("[puzzle]")
                && (is_past_puzzle
                    || ["[state]", "[pencilmarks]", "[colours]"]
                        .into_iter()
                        .any(is));
        }
        let is_mid_grid = !reader.rows.len().is_multiple_of(9);
        match Line::of(text) {
            _ if is_past_puzzle => {}
            Line::Dashes(row) if dashes_are_blanks => reader.rows.push((number, row)),
            Line::Bars(row) if spaces_are_blanks => reader.rows.push((number, row)),
            Line::Smudged(row) if is_mid_grid => reader.rows.push((number, row)),
            Line::Rule | Line::Dashes(_) | Line::Comment if is_mid_grid => {}
            Line::Blank | Line::Bars(_) | Line::Rule | Line::Dashes(_) | Line::Comment => {
                reader.end_paragraph()
            }
            Line::Words | Line::Smudged(_) => reader.end_grid(),
            Line::Row(row) if reader.ends_wrapped_line(number, &row) => {
                reader.long_line(number, row.cells)
            }
            Line::Row(row) => reader.rows.push((number, row)),
            Line::Long(cells) => reader.long_line(number, cells),
            Line::Packed(sketch) => {
                reader.end_grid();
                reader.found.push(Found {
                    line: number,
                    sketch,
                });
            }
            Line::Link(cause) => {
                reader.end_grid();
                reader.stray = Some(Found {
                    line: number,
                    sketch: Err(cause),
                });
            }
        }
    }
    reader.end_grid();
    reader.end_long();
    if reader.found.is_empty() {
        reader.found.extend(reader.stray);
    }
    reader.found.sort_by_key(|found| found.line);
    reader.found
}

/// Rows with their line numbers.
type Rows = Vec<(usize, Row)>;

#[derive(Default)]
struct Reader {
    found: Vec<Found>,
    /// Since the last blank line.
    rows: Rows,
    /// Earlier paragraphs that are too few rows for a grid, such as its bands.
    bands: Rows,
    /// Long lines that are each too short for a puzzle, and may be one that was wrapped.
    pieces: Vec<(usize, Vec<char>)>,
    /// A lone line of digits or a link: a date, a number or a source, unless there is nothing else.
    stray: Option<Found>,
}

impl Reader {
    fn cells_in_pieces(&self) -> usize {
        self.pieces.iter().map(|(_, piece)| piece.len()).sum()
    }

    fn ends_wrapped_line(&self, line: usize, row: &Row) -> bool {
        self.pieces
            .last()
            .is_some_and(|&(last, _)| last + 1 == line)
            && self.cells_in_pieces() + row.cells.len() == 81
    }

    fn long_line(&mut self, line: usize, cells: Vec<char>) {
        self.end_grid();
        if self.cells_in_pieces() + cells.len() > 81 {
            self.end_long();
        }
        self.pieces.push((line, cells));
        if self.cells_in_pieces() == 81 {
            let line = self.pieces[0].0;
            let cells: Vec<_> = self.pieces.drain(..).flat_map(|(_, piece)| piece).collect();
            self.found.push(Found {
                line,
                sketch: grid(&cells),
            });
        }
    }

    fn end_long(&mut self) {
        self.found
            .extend(self.pieces.drain(..).map(|(line, cells)| Found {
                line,
                sketch: grid(&cells),
            }));
    }

    fn end_paragraph(&mut self) {
        let mut rows = std::mem::take(&mut self.rows);
        if let [(line, row)] = &rows[..]
            && row.cells.len() != 9
            && !row.delimited
            && self.bands.is_empty()
        {
            self.stray.get_or_insert(Found {
                line: *line,
                sketch: grid(&row.cells),
            });
            return;
        }
        if rows.len() >= 9 || self.bands.len() + rows.len() > 9 {
            self.take_bands();
        }
        self.bands.append(&mut rows);
        if self.bands.len() >= 9 {
            self.take_bands();
        }
    }

    fn end_grid(&mut self) {
        self.end_paragraph();
        self.take_bands();
    }

    fn take_bands(&mut self) {
        let mut rows = std::mem::take(&mut self.bands);
        trim_rows(&mut rows);
        for rows in rows.chunks(if rows.len().is_multiple_of(9) {
            9
        } else {
            rows.len()
        }) {
            let found = Found {
                line: rows[0].0,
                sketch: grid_of_rows(rows),
            };
            if rows.len() > 1 {
                self.found.push(found);
            } else {
                self.stray.get_or_insert(found);
            }
        }
    }
}

fn is_empty(row: &Row) -> bool {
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
    let is_dashes = |row: &Row| row.cells.iter().all(|&cell| cell == '-');
    if uneven(rows)
        && rows
            .iter()
            .filter(|(_, row)| !is_dashes(row))
            .count()
            .is_multiple_of(9)
    {
        rows.retain(|(_, row)| !is_dashes(row));
    }
    let is_label = |row: &Row| {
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
        && rows.pop_if(|(_, row)| is_empty(row)).is_some()
    {}
}

fn grid_of_rows(rows: &[(usize, Row)]) -> Result<Sketch, String> {
    if let [(_, only)] = rows {
        return grid(&only.cells);
    }
    if rows.len() != 9 {
        return Err(format!("the puzzle has {} rows, not 9", rows.len()));
    }
    // Row numbers, or a spreadsheet's empty columns, may stand to the left.
    let column = |index: usize| {
        rows.iter()
            .map(move |(_, row)| row.cells.get(index).copied().unwrap_or(' '))
    };
    let used = |(_, row): &(usize, Row)| {
        row.cells
            .iter()
            .rposition(|&cell| cell != ' ')
            .map_or(0, |last| last + 1)
    };
    let extra = rows.iter().map(used).max().unwrap_or(0).saturating_sub(9);
    let is_margin =
        |&index: &usize| column(index).all(|cell| cell == ' ') || counts_up(column(index));
    let margin = (0..extra).take_while(is_margin).count();
    // Where blanks are empty fields and no row ends in one, an editor has trimmed them.
    let trimmed = rows
        .iter()
        .any(|(_, row)| row.cells.iter().skip(margin).any(|&cell| cell == ' '))
        && rows.iter().all(|(_, row)| row.cells.last() != Some(&' '));
    let mut cells = Vec::new();
    for (numbered, number) in rows.iter().zip(1..) {
        let row = &numbered.1;
        let fields = if trimmed {
            margin + 9
        } else {
            row.cells.len().min(margin + 9)
        };
        let width = used(numbered).max(fields).saturating_sub(margin);
        if width != 9 {
            return Err(format!(
                "row {number} of the puzzle has {width} cells, not 9"
            ));
        }
        cells.extend(
            row.cells
                .iter()
                .copied()
                .chain(std::iter::repeat(' '))
                .skip(margin)
                .take(9),
        );
    }
    let contents = |(_, row): &(usize, Row)| -> Vec<_> {
        let pencilled = row.pencilled.iter().copied();
        let plain = row
            .cells
            .iter()
            .skip(pencilled.len())
            .copied()
            .chain(std::iter::repeat(' '))
            .map(Content::of_char);
        pencilled.chain(plain).skip(margin).take(9).collect()
    };
    grid(&cells).and_then(|_| Sketch::of(rows.iter().flat_map(contents)))
}

fn grid(cells: &[char]) -> Result<Sketch, String> {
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
    Sketch::of(cells.iter().copied().map(Content::of_char))
}
