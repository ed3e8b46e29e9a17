//! A page of text, with the indexes that make each motion a look-up.

use serde::{Deserialize, Serialize};
use std::ops::Range;

pub const MAX_LINES: usize = 19;
pub const MAX_COLUMNS: usize = 54;
/// Vim's `%` takes these for comments, escapes and preprocessor lines, so no page has any.
const EXCLUDED: &[u8] = b"/\\#";

/// A place in [`Page::text`]. An empty line's only place is its line feed.
pub type Offset = usize;

/// A line and a column, both from 0.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Place {
    pub line: usize,
    pub column: usize,
}

/// Vim's words are runs of letters or of punctuation; its WORDS are runs of anything but spaces.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unit {
    Word,
    BigWord,
}

/// Where the word motions stop, in order.
#[derive(Clone, Debug, Default)]
pub struct Stops {
    /// For `w` and `b`, which stop on empty lines too.
    pub starts: Vec<Offset>,
    /// For `e`, which does not.
    pub ends: Vec<Offset>,
    /// For `ge`, which does.
    pub ends_and_gaps: Vec<Offset>,
}

#[derive(Clone, Debug)]
pub struct Page {
    /// Printable ASCII. Each line ends in a line feed.
    text: String,
    /// Without their line feeds.
    lines: Vec<Range<Offset>>,
    line_of: Vec<u8>,
    stops: [Stops; 2],
    /// The offsets of each ASCII character.
    occurrences: Vec<Vec<Offset>>,
}

pub fn is_keyword(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || byte == b'_'
}

impl Stops {
    fn of(text: &[u8], unit: Unit) -> Self {
        let class = |at: Offset| {
            let byte = text.get(at).filter(|byte| !byte.is_ascii_whitespace())?;
            Some(unit == Unit::Word && is_keyword(*byte))
        };
        let is_gap = |at: Offset| text[at] == b'\n' && text[at - 1] == b'\n';
        let is_edge =
            |at: Offset, beside: Offset| class(at).is_some() && class(at) != class(beside);
        let all = |test: &dyn Fn(Offset) -> bool| (0..text.len()).filter(|&at| test(at)).collect();
        Self {
            starts: all(&|at| is_edge(at, at.wrapping_sub(1)) || is_gap(at)),
            ends: all(&|at| is_edge(at, at + 1)),
            ends_and_gaps: all(&|at| is_edge(at, at + 1) || is_gap(at)),
        }
    }
}

impl Page {
    /// Refuses text on which Vim would do something that golf does not know of.
    pub fn new(rows: &[impl AsRef<str>]) -> Result<Self, &'static str> {
        let rows: Vec<&str> = rows.iter().map(AsRef::as_ref).collect();
        if !(2..=MAX_LINES).contains(&rows.len()) || rows.iter().any(|row| row.len() > MAX_COLUMNS)
        {
            return Err("the page is too small or too large");
        }
        let is_plain = |byte: u8| (b' '..=b'~').contains(&byte) && !EXCLUDED.contains(&byte);
        // A line that starts with a full stop may be an nroff macro, which ends a paragraph.
        if rows
            .iter()
            .any(|row| !row.bytes().all(is_plain) || row.starts_with('.'))
        {
            return Err("the page is not plain text");
        }
        if rows[0].is_empty()
            || rows[rows.len() - 1].is_empty()
            || rows.iter().any(|row| row.ends_with(' '))
        {
            return Err("the page has blanks at an end");
        }
        let mut text = String::new();
        let mut lines = Vec::new();
        let mut line_of = Vec::new();
        for (line, row) in (0..).zip(rows) {
            lines.push(text.len()..text.len() + row.len());
            text.extend([row, "\n"]);
            line_of.resize(text.len(), line);
        }
        let mut occurrences = vec![Vec::new(); 128];
        for (at, byte) in text.bytes().enumerate() {
            occurrences[usize::from(byte)].push(at);
        }
        let stops = [Unit::Word, Unit::BigWord].map(|unit| Stops::of(text.as_bytes(), unit));
        Ok(Self {
            text,
            lines,
            line_of,
            stops,
            occurrences,
        })
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    pub fn bytes(&self) -> &[u8] {
        self.text.as_bytes()
    }

    pub fn rows(&self) -> Vec<String> {
        self.text.lines().map(String::from).collect()
    }

    pub fn last_line(&self) -> usize {
        self.lines.len() - 1
    }

    pub fn line_of(&self, at: Offset) -> usize {
        self.line_of[at].into()
    }

    pub fn line(&self, line: usize) -> Range<Offset> {
        self.lines[line].clone()
    }

    pub fn line_at(&self, at: Offset) -> Range<Offset> {
        self.line(self.line_of(at))
    }

    /// That column of the line, or else its last.
    pub fn nearest(&self, line: usize, column: usize) -> Offset {
        let line = self.line(line);
        line.start + column.min(line.len().saturating_sub(1))
    }

    pub fn first_non_blank(&self, line: usize) -> Offset {
        self.nearest(
            line,
            self.bytes()[self.line(line)]
                .iter()
                .take_while(|&&byte| byte == b' ')
                .count(),
        )
    }

    pub fn last(&self) -> Offset {
        self.text.len() - 2
    }

    pub fn place(&self, at: Offset) -> Place {
        Place {
            line: self.line_of(at),
            column: at - self.line_at(at).start,
        }
    }

    /// `None` where the cursor cannot be.
    pub fn offset(&self, place: Place) -> Option<Offset> {
        let line = self.lines.get(place.line)?;
        (place.column < line.len().max(1)).then(|| line.start + place.column)
    }

    pub fn stops(&self, unit: Unit) -> &Stops {
        &self.stops[unit as usize]
    }

    /// Where a search for `pattern` can land, in order. As in Vim, a match never starts inside the one before.
    pub fn matches(&self, pattern: &[u8], whole_word: bool) -> Vec<Offset> {
        let starts = pattern
            .first()
            .and_then(|&byte| self.occurrences.get(usize::from(byte)));
        let in_word = |at: Offset| self.bytes().get(at).copied().is_some_and(is_keyword);
        let mut found: Vec<Offset> = Vec::new();
        for &at in starts.into_iter().flatten() {
            let is_part =
                whole_word && (in_word(at.wrapping_sub(1)) || in_word(at + pattern.len()));
            let overlaps = found.last().is_some_and(|last| at < last + pattern.len());
            if !is_part && !overlaps && self.bytes()[at..].starts_with(pattern) {
                found.push(at);
            }
        }
        found
    }
}
