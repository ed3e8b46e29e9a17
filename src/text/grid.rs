//! Text in columns.

use std::fmt;
use unicode_width::UnicodeWidthStr;

/// Columns whose heading starts with `>` are aligned to the right.
#[derive(Clone, Debug, Default)]
pub struct Grid {
    right: Vec<bool>,
    /// The headings first.
    rows: Vec<Vec<String>>,
    /// The columns that give way to a narrow window, first to last, before those at the right do.
    spare: Vec<usize>,
}

impl Grid {
    pub fn new(headings: impl IntoIterator<Item = impl AsRef<str>>) -> Self {
        let split = |heading: &str| {
            (
                heading.starts_with('>'),
                heading.trim_start_matches('>').to_uppercase(),
            )
        };
        let (right, headings) = headings
            .into_iter()
            .map(|heading| split(heading.as_ref()))
            .unzip();
        Self {
            right,
            rows: vec![headings],
            spare: Vec::new(),
        }
    }

    pub fn with(mut self, rows: impl IntoIterator<Item = impl Into<Vec<String>>>) -> Self {
        self.rows.extend(rows.into_iter().map(Into::into));
        self
    }

    pub fn sparing(self, spare: &[usize]) -> Self {
        Self {
            spare: spare.into(),
            ..self
        }
    }

    pub fn widths(&self) -> Vec<usize> {
        let widest = |column| {
            self.rows
                .iter()
                .filter_map(|row| row.get(column))
                .map(|cell: &String| cell.width())
                .max()
        };
        (0..self.right.len())
            .map(|column| widest(column).unwrap_or(0))
            .collect()
    }

    /// The headings, then a line for each row, all of one width. Columns that would pass `width` are left out.
    pub fn lines(&self, width: usize) -> Vec<String> {
        let mut columns: Vec<_> = self.widths().into_iter().enumerate().collect();
        for column in self.spare.iter().copied().chain((2..columns.len()).rev()) {
            if columns.iter().map(|(_, widest)| widest + 2).sum::<usize>() - 2 > width {
                columns.retain(|&(kept, _)| kept != column);
            }
        }
        self.lines_in(&columns)
    }

    /// Of these columns, each at least of its width.
    pub fn lines_in(&self, columns: &[(usize, usize)]) -> Vec<String> {
        let line = |row: &Vec<String>| {
            let cell = |&(column, width): &(usize, usize)| {
                let text = row.get(column).map_or("", String::as_str);
                let padding = " ".repeat(width.saturating_sub(text.width()));
                if self.right[column] {
                    padding + text
                } else {
                    format!("{text}{padding}")
                }
            };
            columns.iter().map(cell).collect::<Vec<_>>().join("  ")
        };
        self.rows.iter().map(line).collect()
    }

    /// The table, or `instead` if it has no rows.
    pub fn or(&self, instead: &str) -> String {
        if self.rows.len() > 1 {
            self.to_string()
        } else {
            instead.into()
        }
    }
}

impl fmt::Display for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.lines(usize::MAX)
            .iter()
            .try_for_each(|line| writeln!(f, "{}", line.trim_end()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn columns_line_up_and_the_last_give_way() {
        let grid = Grid::new([">#", "name", ">score"]).with([["10", "al", "7"].map(String::from)]);
        assert_eq!(grid.to_string(), " #  NAME  SCORE\n10  al        7\n");
        assert_eq!(grid.lines(14), [" #  NAME", "10  al  "]);
    }
}
