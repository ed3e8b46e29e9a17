//! Text in columns.

use std::fmt;
use unicode_width::UnicodeWidthStr;

/// Columns whose heading starts with `>` are aligned to the right.
#[derive(Clone, Debug, Default)]
pub struct Grid {
    right: Vec<bool>,
    /// The headings first.
    rows: Vec<Vec<String>>,
}

impl Grid {
    pub fn new(headings: impl IntoIterator<Item = impl AsRef<str>>) -> Self {
        let split =
            |heading: &str| (heading.starts_with('>'), heading.trim_start_matches('>').to_uppercase());
        let (right, headings) = headings.into_iter().map(|heading| split(heading.as_ref())).unzip();
        Self { right, rows: vec![headings] }
    }

    pub fn with(mut self, rows: impl IntoIterator<Item = impl Into<Vec<String>>>) -> Self {
        self.rows.extend(rows.into_iter().map(Into::into));
        self
    }

    /// The headings, then a line for each row, all of one width. Columns that would pass `width` are left out.
    pub fn lines(&self, width: usize) -> Vec<String> {
        let mut lines = vec![String::new(); self.rows.len()];
        for (column, &right) in self.right.iter().enumerate() {
            let cells = || self.rows.iter().map(|row| row.get(column).map_or("", String::as_str));
            let widest = cells().map(str::width).max().unwrap_or(0);
            let gap = if column == 0 { "" } else { "  " };
            if column > 1 && lines[0].width() + gap.len() + widest > width {
                break;
            }
            for (line, cell) in lines.iter_mut().zip(cells()) {
                let padding = " ".repeat(widest - cell.width());
                line.extend(if right { [gap, &padding, cell] } else { [gap, cell, &padding] });
            }
        }
        lines
    }

    /// The table, or `instead` if it has no rows.
    pub fn or(&self, instead: &str) -> String {
        if self.rows.len() > 1 { self.to_string() } else { instead.into() }
    }
}

impl fmt::Display for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.lines(usize::MAX).iter().try_for_each(|line| writeln!(f, "{}", line.trim_end()))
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
