//! Moves a cursor as `vim -u NONE -N` does. `examples/golf_vim.rs` checks this against the real one.

use super::brackets;
use super::command::{Direction, Find, VimCommand, VimMotion};
use super::page::{Offset, TextPage, is_keyword};

/// The column that is remembered after `$`.
pub const LINE_END: usize = usize::MAX;

/// The last search. The page never changes, so its pattern is kept as the first text that matches.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct LastSearch {
    pub direction: Direction,
    pub whole_word: bool,
    /// Where the pattern starts and ends. It is empty for a pattern that is nowhere on the page.
    span: (Offset, Offset),
}

impl LastSearch {
    pub fn new(page: &TextPage, direction: Direction, pattern: &[u8], whole_word: bool) -> Self {
        Self::with_matches(
            direction,
            pattern,
            whole_word,
            &page.matches(pattern, whole_word),
        )
    }

    fn with_matches(
        direction: Direction,
        pattern: &[u8],
        whole_word: bool,
        matches: &[Offset],
    ) -> Self {
        let span = match matches.first() {
            Some(&start) => (start, start + pattern.len()),
            None => (0, 0),
        };
        Self {
            direction,
            whole_word,
            span,
        }
    }

    pub fn pattern(self, page: &TextPage) -> &str {
        let (start, end) = self.span;
        &page.text()[start..end]
    }
}

/// The cursor, and all that Vim remembers of how it got there.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Vim {
    /// The cursor.
    pub at: Offset,
    /// The column that `j` and `k` aim for.
    pub column: usize,
    /// The last find, which `;` and `,` repeat.
    pub find: Option<Find>,
    /// The last search, which `n` and `N` repeat.
    pub search: Option<LastSearch>,
}

impl Vim {
    /// With nothing remembered.
    pub fn fresh(page: &TextPage, at: Offset) -> Self {
        Self {
            at,
            column: page.place(at).column,
            find: None,
            search: None,
        }
    }

    /// The state after one command. A motion that fails leaves the cursor where it is, but may still change what is
    /// remembered.
    pub fn after(mut self, page: &TextPage, command: VimCommand) -> Self {
        self.apply(page, command);
        self
    }

    fn apply(&mut self, page: &TextPage, command: VimCommand) {
        let at = self.at;
        let line = page.line_of(at);
        let has_count = command.count > 0;
        let times = command.count.max(1) as usize;
        match command.motion {
            VimMotion::Column(direction) => {
                if let Some(to) = other_column(page, at, direction, times) {
                    self.move_to(page, to);
                }
            }
            VimMotion::Line(direction) => {
                // These aim for the remembered column, and leave it as it is.
                if let Some(to_line) = other_line(page, line, direction, times) {
                    self.at = page.nearest(to_line, self.column);
                }
            }
            VimMotion::LineEnd => self.move_to_line_end(page, times),
            VimMotion::WordStart(direction, kind) => {
                let stops = &page.stops(kind).starts;
                self.move_to(page, nth_stop(page, stops, at, direction, times));
            }
            VimMotion::WordEnd(direction, kind) => {
                let stops = match direction {
                    Direction::Forward => &page.stops(kind).ends,
                    Direction::Back => &page.stops(kind).ends_and_empty_lines,
                };
                self.move_to(page, nth_stop(page, stops, at, direction, times));
            }
            VimMotion::LineStart => self.move_to(page, page.line(line).start),
            VimMotion::FirstNonBlank => self.move_to_line(page, line),
            VimMotion::LineHead(direction) => {
                if let Some(to_line) = other_line(page, line, direction, times) {
                    self.move_to_line(page, to_line);
                }
            }
            VimMotion::Jump(Direction::Forward) if !has_count => {
                self.move_to_line(page, page.last_line());
            }
            VimMotion::Jump(_) => self.move_to_line(page, page.last_line().min(times - 1)),
            VimMotion::Find(find) => {
                self.find = Some(find);
                if let Some(to) = find_in_line(page, at, find, times, 0) {
                    self.move_to(page, to);
                }
            }
            VimMotion::RepeatFind(relative) => self.repeat_find(page, relative, times),
            VimMotion::Percent if has_count => {
                if times <= 100 {
                    let line_number = (times * (page.last_line() + 1)).div_ceil(100);
                    self.move_to_line(page, line_number - 1);
                }
            }
            VimMotion::Percent => {
                if let Some(to) = brackets::partner(page, at) {
                    self.move_to(page, to);
                }
            }
            VimMotion::Paragraph(direction) => {
                let to = paragraph(page, line, direction, times).unwrap_or(at);
                self.move_to(page, to);
            }
            VimMotion::Search(direction, "") => {
                if let Some(search) = &mut self.search {
                    search.direction = direction;
                }
                self.repeat_search(page, Direction::Forward, times);
            }
            VimMotion::Search(direction, pattern) => {
                self.search(page, direction, pattern.as_bytes(), false, times);
            }
            VimMotion::RepeatSearch(relative) => self.repeat_search(page, relative, times),
            VimMotion::SearchWord(direction) => {
                if let Some((start, word)) = word_at(page, at) {
                    self.at = start;
                    self.search(page, direction, word, is_keyword(word[0]), times);
                }
            }
        }
    }

    /// Moves the cursor and remembers its column. As in Vim, a search or a paragraph motion does this even when it
    /// fails, and so forgets a column that `j` or `k` was aiming for.
    fn move_to(&mut self, page: &TextPage, to: Offset) {
        self.at = to;
        self.column = page.place(to).column;
    }

    /// Moves to the first non-blank of a line.
    fn move_to_line(&mut self, page: &TextPage, line: usize) {
        self.move_to(page, page.first_non_blank(line));
    }

    /// `$` goes to the end of this line, `2$` to the end of the next, and so on.
    fn move_to_line_end(&mut self, page: &TextPage, times: usize) {
        let line = page.line_of(self.at);
        self.column = LINE_END;
        if times == 1 {
            self.at = page.nearest(line, LINE_END);
        } else if let Some(to_line) = other_line(page, line, Direction::Forward, times - 1) {
            self.at = page.nearest(to_line, LINE_END);
        }
    }

    fn repeat_find(&mut self, page: &TextPage, relative: Direction, times: usize) {
        let Some(last) = self.find else { return };
        let find = Find {
            direction: last.direction.repeated(relative),
            ..last
        };
        // A lone repeat of `t` skips a character that it already stands beside.
        let skip = if find.till && times == 1 { 1 } else { 0 };
        if let Some(to) = find_in_line(page, self.at, find, times, skip) {
            self.move_to(page, to);
        }
    }

    fn search(
        &mut self,
        page: &TextPage,
        direction: Direction,
        pattern: &[u8],
        whole_word: bool,
        times: usize,
    ) {
        let matches = page.matches(pattern, whole_word);
        self.search = Some(LastSearch::with_matches(
            direction, pattern, whole_word, &matches,
        ));
        self.move_to(page, nth_match(&matches, self.at, direction, times));
    }

    fn repeat_search(&mut self, page: &TextPage, relative: Direction, times: usize) {
        let mut to = self.at;
        if let Some(search) = self.search {
            let matches = page.matches(search.pattern(page).as_bytes(), search.whole_word);
            to = nth_match(
                &matches,
                self.at,
                search.direction.repeated(relative),
                times,
            );
        }
        self.move_to(page, to);
    }
}

/// Too large a count stops at the end of the line. `None` if the cursor is there already.
fn other_column(page: &TextPage, at: Offset, direction: Direction, times: usize) -> Option<Offset> {
    let place = page.place(at);
    let column = match direction {
        Direction::Forward => place.column + times,
        Direction::Back => place.column.saturating_sub(times),
    };
    let to = page.nearest(place.line, column);
    (to != at).then_some(to)
}

/// Too large a count stops at the first or last line. `None` if the cursor is there already.
fn other_line(page: &TextPage, line: usize, direction: Direction, times: usize) -> Option<usize> {
    let to = match direction {
        Direction::Forward => page.last_line().min(line + times),
        Direction::Back => line.saturating_sub(times),
    };
    (to != line).then_some(to)
}

/// The word stop that is `times` away from `at`. Past the last stop is the end of the page, and before the first its
/// start.
fn nth_stop(
    page: &TextPage,
    stops: &[Offset],
    at: Offset,
    direction: Direction,
    times: usize,
) -> Offset {
    match direction {
        Direction::Forward => {
            let next = stops.partition_point(|&stop| stop <= at);
            stops.get(next + times - 1).copied().unwrap_or(page.last())
        }
        Direction::Back => {
            let stops_before = stops.partition_point(|&stop| stop < at);
            if times > stops_before {
                return 0;
            }
            stops[stops_before - times]
        }
    }
}

/// The match that is `times` away from `at`, wrapping around the page. Without any match, it is `at`.
fn nth_match(matches: &[Offset], at: Offset, direction: Direction, times: usize) -> Offset {
    if matches.is_empty() {
        return at;
    }
    let skipped = (times - 1) % matches.len();
    let index = match direction {
        Direction::Forward => matches.partition_point(|&start| start <= at) + skipped,
        Direction::Back => {
            matches.partition_point(|&start| start < at) + matches.len() - 1 - skipped
        }
    };
    matches[index % matches.len()]
}

/// Where `f`, `F`, `t` or `T` ends. The `skip` characters next to the cursor are passed over.
fn find_in_line(
    page: &TextPage,
    at: Offset,
    find: Find,
    times: usize,
    skip: usize,
) -> Option<Offset> {
    let line = page.line_at(at);
    let short_by = if find.till { 1 } else { 0 };
    let is_wanted = |at: &Offset| page.bytes()[*at] == find.byte;
    match find.direction {
        Direction::Forward => {
            let ahead = (at + 1..line.end).skip(skip);
            let found = ahead.filter(is_wanted).nth(times - 1)?;
            Some(found - short_by)
        }
        Direction::Back => {
            let behind = (line.start..at).rev().skip(skip);
            let found = behind.filter(is_wanted).nth(times - 1)?;
            Some(found + short_by)
        }
    }
}

/// The empty line after `times` paragraphs. The end of the page counts as one more.
fn paragraph(page: &TextPage, line: usize, direction: Direction, times: usize) -> Option<Offset> {
    let ends_paragraph =
        |to: usize, before: usize| page.line(to).is_empty() && !page.line(before).is_empty();
    let start = |to: usize| page.line(to).start;
    match direction {
        Direction::Forward => {
            let empty_lines = (line + 1..page.last_line()).filter(|&to| ends_paragraph(to, to - 1));
            empty_lines.map(start).chain([page.last()]).nth(times - 1)
        }
        Direction::Back => {
            let empty_lines = (0..line).rev().filter(|&to| ends_paragraph(to, to + 1));
            empty_lines.map(start).chain([0]).nth(times - 1)
        }
    }
}

/// What `*` looks for, and where it starts: the first word on the rest of the line, or else the first run of
/// punctuation.
fn word_at(page: &TextPage, at: Offset) -> Option<(Offset, &[u8])> {
    let is_punctuation = |byte| byte != b' ' && !is_keyword(byte);
    next_run(page, at, is_keyword).or_else(|| next_run(page, at, is_punctuation))
}

/// The first run of characters that `belongs` accepts, under the cursor or after it on its line.
fn next_run(page: &TextPage, at: Offset, belongs: fn(u8) -> bool) -> Option<(Offset, &[u8])> {
    let line = page.line_at(at);
    let bytes = page.bytes();
    let mut start = (at..line.end).find(|&at| belongs(bytes[at]))?;
    let mut end = start;
    while start > line.start && belongs(bytes[start - 1]) {
        start -= 1;
    }
    while end < line.end && belongs(bytes[end]) {
        end += 1;
    }
    Some((start, &bytes[start..end]))
}
