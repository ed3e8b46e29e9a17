//! Text in columns.

use std::fmt;
use unicode_width::UnicodeWidthStr;

const COLUMN_GAP: &str = "  ";
/// So many columns at the left are not dropped for a narrow window, unless they are listed as
/// spare.
const KEPT_COLUMNS: usize = 2;

/// A table of text, with a line of headings.
#[derive(Clone, Debug, Default)]
pub struct TextTable {
    /// By column.
    right_aligned: Vec<bool>,
    /// The headings first.
    rows: Vec<Vec<String>>,
    /// The columns that a narrow window drops first, in order. After them, it drops from the right.
    spare: Vec<usize>,
}

impl TextTable {
    /// A heading that starts with `>` aligns its column to the right, as in `format!`.
    pub fn new(headings: impl IntoIterator<Item = impl AsRef<str>>) -> Self {
        let mut right_aligned = Vec::new();
        let mut titles = Vec::new();
        for heading in headings {
            let heading = heading.as_ref();
            right_aligned.push(heading.starts_with('>'));
            titles.push(heading.trim_start_matches('>').to_uppercase());
        }
        Self {
            right_aligned,
            rows: vec![titles],
            spare: Vec::new(),
        }
    }

    pub fn with_rows(mut self, rows: impl IntoIterator<Item = impl Into<Vec<String>>>) -> Self {
        self.rows.extend(rows.into_iter().map(Into::into));
        self
    }

    /// Adds a column on the right, with a cell for each row.
    pub fn with_column(mut self, heading: &str, cells: impl Iterator<Item = String>) -> Self {
        self.right_aligned.push(false);
        let cells = std::iter::once(heading.to_uppercase()).chain(cells);
        for (row, cell) in self.rows.iter_mut().zip(cells) {
            row.push(cell);
        }
        self
    }

    /// Names the columns, by index, that a narrow window drops first.
    pub fn with_spare_columns(self, spare: &[usize]) -> Self {
        Self {
            spare: spare.into(),
            ..self
        }
    }

    /// The width of each column's widest cell.
    pub fn widths(&self) -> Vec<usize> {
        let mut widths = vec![0; self.right_aligned.len()];
        for row in &self.rows {
            for (width, cell) in widths.iter_mut().zip(row) {
                *width = cell.width().max(*width);
            }
        }
        widths
    }

    /// The headings, then a line for each row, all of one width. Columns that would pass `width`
    /// are left out.
    pub fn lines(&self, width: usize) -> Vec<String> {
        let mut columns: Vec<_> = self.widths().into_iter().enumerate().collect();
        let from_the_right = (KEPT_COLUMNS..columns.len()).rev();
        for column in self.spare.iter().copied().chain(from_the_right) {
            let cells: usize = columns.iter().map(|(_, width)| width).sum();
            let gaps = (columns.len() - 1) * COLUMN_GAP.len();
            if cells + gaps > width {
                columns.retain(|&(kept, _)| kept != column);
            }
        }
        self.lines_in(&columns)
    }

    /// The lines with only these columns, each given as its index and the width to pad it to.
    pub fn lines_in(&self, columns: &[(usize, usize)]) -> Vec<String> {
        let line = |row: &Vec<String>| {
            let cell = |&(column, width): &(usize, usize)| {
                let text = row.get(column).map_or("", String::as_str);
                let padding = " ".repeat(width.saturating_sub(text.width()));
                if self.right_aligned[column] {
                    padding + text
                } else {
                    format!("{text}{padding}")
                }
            };
            columns
                .iter()
                .map(cell)
                .collect::<Vec<_>>()
                .join(COLUMN_GAP)
        };
        self.rows.iter().map(line).collect()
    }

    /// The table, or `instead` if it has no rows.
    pub fn to_string_or(&self, instead: &str) -> String {
        if self.rows.len() > 1 {
            self.to_string()
        } else {
            instead.into()
        }
    }
}

impl fmt::Display for TextTable {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for line in self.lines(usize::MAX) {
            writeln!(f, "{}", line.trim_end())?;
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn columns_line_up_and_the_last_give_way() {
        let grid = TextTable::new([">#", "name", ">score"])
            .with_rows([["10", "al", "7"].map(String::from)]);
        assert_eq!(grid.to_string(), " #  NAME  SCORE\n10  al        7\n");
        assert_eq!(grid.lines(14), [" #  NAME", "10  al  "]);
    }
}
