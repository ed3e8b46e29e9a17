//! A page of text, with the indexes that make each motion a look-up.

use serde::{Deserialize, Serialize};
use std::ops::Range;

pub const MAX_LINES: usize = 19;
pub const MAX_COLUMNS: usize = 54;
/// Vim's `%` takes these for comments, escapes and preprocessor lines, so no page has any.
const EXCLUDED: &[u8] = b"/\\#";

/// A byte offset into [`TextPage::text`]. On an empty line the cursor stands on the line feed.
pub type Offset = usize;

/// A line and a column, both from 0.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct LineColumn {
    pub line: usize,
    pub column: usize,
}

/// Vim's words are runs of letters or of punctuation; its WORDS are runs of anything but spaces.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum WordKind {
    Word,
    BigWord,
}

/// Where the word motions stop, in order.
#[derive(Clone, Debug, Default)]
pub struct WordStops {
    /// For `w` and `b`, which stop on empty lines too.
    pub starts: Vec<Offset>,
    /// For `e`, which does not.
    pub ends: Vec<Offset>,
    /// For `ge`, which does.
    pub ends_and_empty_lines: Vec<Offset>,
}

#[derive(Clone, Debug)]
pub struct TextPage {
    /// Printable ASCII. Each line ends in a line feed.
    text: String,
    /// The offsets of each line, without its line feed.
    lines: Vec<Range<Offset>>,
    /// For each offset, the line that it is on.
    line_of: Vec<u8>,
    /// Indexed by [`WordKind`].
    stops: [WordStops; 2],
    /// For each ASCII character, the offsets at which it stands.
    occurrences: Vec<Vec<Offset>>,
}

/// Whether Vim takes this for a part of a word, as with its default `iskeyword`.
pub fn is_keyword(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || byte == b'_'
}

/// A word is a run of characters of one class, other than `Blank`.
#[derive(Clone, Copy, PartialEq, Eq)]
enum CharClass {
    Blank,
    Keyword,
    Other,
}

impl CharClass {
    /// Anything outside the text is blank.
    fn at(text: &[u8], at: Offset, kind: WordKind) -> Self {
        match text.get(at) {
            None => Self::Blank,
            Some(byte) if byte.is_ascii_whitespace() => Self::Blank,
            Some(&byte) if kind == WordKind::Word && is_keyword(byte) => Self::Keyword,
            Some(_) => Self::Other,
        }
    }
}

impl WordStops {
    fn of(text: &[u8], kind: WordKind) -> Self {
        let mut stops = Self::default();
        let mut previous = CharClass::Blank;
        for at in 0..text.len() {
            let class = CharClass::at(text, at, kind);
            let next = CharClass::at(text, at + 1, kind);
            let starts_word = class != CharClass::Blank && class != previous;
            let ends_word = class != CharClass::Blank && class != next;
            // The first line is never empty, so there is a character before any line feed.
            let is_empty_line = text[at] == b'\n' && text[at - 1] == b'\n';

            if starts_word || is_empty_line {
                stops.starts.push(at);
            }
            if ends_word {
                stops.ends.push(at);
            }
            if ends_word || is_empty_line {
                stops.ends_and_empty_lines.push(at);
            }
            previous = class;
        }
        stops
    }
}

/// Refuses text on which Vim would do something that golf does not imitate.
fn check_rows(rows: &[&str]) -> Result<(), &'static str> {
    let is_too_wide = rows.iter().any(|row| row.len() > MAX_COLUMNS);
    if !(2..=MAX_LINES).contains(&rows.len()) || is_too_wide {
        return Err("the page is too small or too large");
    }

    let is_plain = |byte: u8| (b' '..=b'~').contains(&byte) && !EXCLUDED.contains(&byte);
    for row in rows {
        // A line that starts with a full stop may be an nroff macro, which ends a paragraph.
        if !row.bytes().all(is_plain) || row.starts_with('.') {
            return Err("the page is not plain text");
        }
    }

    let has_trailing_space = rows.iter().any(|row| row.ends_with(' '));
    if rows[0].is_empty() || rows[rows.len() - 1].is_empty() || has_trailing_space {
        return Err("the page has blanks at an end");
    }
    Ok(())
}

impl TextPage {
    pub fn new(rows: &[impl AsRef<str>]) -> Result<Self, &'static str> {
        let rows: Vec<&str> = rows.iter().map(AsRef::as_ref).collect();
        check_rows(&rows)?;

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
        let stops =
            [WordKind::Word, WordKind::BigWord].map(|kind| WordStops::of(text.as_bytes(), kind));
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

    /// The offsets of the line that `at` is on.
    pub fn line_at(&self, at: Offset) -> Range<Offset> {
        self.line(self.line_of(at))
    }

    /// The offset of that column of the line, or of its last column if it is shorter.
    pub fn nearest(&self, line: usize, column: usize) -> Offset {
        let line = self.line(line);
        line.start + column.min(line.len().saturating_sub(1))
    }

    pub fn first_non_blank(&self, line: usize) -> Offset {
        let bytes = &self.bytes()[self.line(line)];
        let indent = bytes.iter().take_while(|&&byte| byte == b' ').count();
        self.nearest(line, indent)
    }

    /// The offset of the last character before the final line feed.
    pub fn last(&self) -> Offset {
        self.text.len() - 2
    }

    pub fn place(&self, at: Offset) -> LineColumn {
        LineColumn {
            line: self.line_of(at),
            column: at - self.line_at(at).start,
        }
    }

    /// `None` where the cursor cannot be.
    pub fn offset(&self, place: LineColumn) -> Option<Offset> {
        let line = self.lines.get(place.line)?;
        if place.column >= line.len().max(1) {
            return None;
        }
        Some(line.start + place.column)
    }

    pub fn stops(&self, kind: WordKind) -> &WordStops {
        &self.stops[kind as usize]
    }

    /// Where a search for `pattern` can land, in order. As in Vim, a match never starts inside the one before.
    pub fn matches(&self, pattern: &[u8], whole_word: bool) -> Vec<Offset> {
        let Some(&first_byte) = pattern.first() else {
            return Vec::new();
        };
        let Some(candidates) = self.occurrences.get(usize::from(first_byte)) else {
            return Vec::new();
        };

        let in_word = |at: Offset| self.bytes().get(at).copied().is_some_and(is_keyword);
        let mut found: Vec<Offset> = Vec::new();
        for &at in candidates {
            // Before the first character, the offset wraps around to one outside the page.
            if whole_word && (in_word(at.wrapping_sub(1)) || in_word(at + pattern.len())) {
                continue;
            }
            let overlaps = found.last().is_some_and(|last| at < last + pattern.len());
            if !overlaps && self.bytes()[at..].starts_with(pattern) {
                found.push(at);
            }
        }
        found
    }
}
