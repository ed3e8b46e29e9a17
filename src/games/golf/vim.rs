//! Moves a cursor as `vim -u NONE -N` does. `examples/golf_vim.rs` holds this to the real one.

use super::brackets;
use super::command::{Command, Find, Motion, Way};
use super::page::{Offset, Page, is_keyword};

/// The column that is remembered after `$`.
pub const LINE_END: usize = usize::MAX;

/// The last search. The page never changes, so its pattern is kept as the first text that matches.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Search {
    pub way: Way,
    pub whole_word: bool,
    /// Empty for a pattern that is nowhere on the page.
    span: (Offset, Offset),
}

impl Search {
    pub fn new(page: &Page, way: Way, pattern: &[u8], whole_word: bool) -> Self {
        Self::with_matches(way, pattern, whole_word, &page.matches(pattern, whole_word))
    }

    fn with_matches(way: Way, pattern: &[u8], whole_word: bool, matches: &[Offset]) -> Self {
        Self {
            way,
            whole_word,
            span: matches
                .first()
                .map_or((0, 0), |&at| (at, at + pattern.len())),
        }
    }

    pub fn pattern(self, page: &Page) -> &str {
        &page.text()[self.span.0..self.span.1]
    }
}

/// The cursor, and all that Vim remembers of how it got there.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Vim {
    pub at: Offset,
    /// The column that `j` and `k` aim for.
    pub column: usize,
    pub find: Option<Find>,
    pub search: Option<Search>,
}

impl Vim {
    /// With nothing remembered.
    pub fn fresh(page: &Page, at: Offset) -> Self {
        Self {
            at,
            column: page.place(at).column,
            find: None,
            search: None,
        }
    }

    /// A motion that fails leaves the cursor where it is, but may still change what is remembered.
    pub fn after(mut self, page: &Page, Command { count, motion }: Command) -> Self {
        let at = self.at;
        let line = page.line_of(self.at);
        let times = count.max(1) as usize;
        // `None` keeps the remembered column. Some motions reset it even when they fail.
        let to = match motion {
            Motion::Column(way) => {
                let column = page.place(at).column;
                let column = if way == Way::Forward {
                    column + times
                } else {
                    column.saturating_sub(times)
                };
                Some(page.nearest(line, column)).filter(|&to| to != at)
            }
            Motion::Line(way) => {
                self.at = other_line(page, line, way, times)
                    .map_or(at, |to| page.nearest(to, self.column));
                None
            }
            Motion::LineEnd => {
                let to = if times == 1 {
                    Some(line)
                } else {
                    other_line(page, line, Way::Forward, times - 1)
                };
                self.at = to.map_or(at, |to| page.nearest(to, LINE_END));
                self.column = LINE_END;
                None
            }
            Motion::WordStart(way, unit) => {
                Some(nth_stop(page, &page.stops(unit).starts, at, way, times))
            }
            Motion::WordEnd(way, unit) => {
                let stops = page.stops(unit);
                let stops = if way == Way::Forward {
                    &stops.ends
                } else {
                    &stops.ends_and_gaps
                };
                Some(nth_stop(page, stops, at, way, times))
            }
            Motion::LineStart => Some(page.line(line).start),
            Motion::FirstNonBlank => Some(page.first_non_blank(line)),
            Motion::LineHead(way) => {
                other_line(page, line, way, times).map(|to| page.first_non_blank(to))
            }
            Motion::Jump(Way::Forward) if count == 0 => {
                Some(page.first_non_blank(page.last_line()))
            }
            Motion::Jump(_) => Some(page.first_non_blank(page.last_line().min(times - 1))),
            Motion::Find(find) => {
                self.find = Some(find);
                found(page, at, find, times, 0)
            }
            Motion::RepeatFind(relative) => self.find.and_then(|find| {
                // A lone repeat of `t` skips a character that it already stands beside.
                let skip = usize::from(find.till && times == 1);
                found(
                    page,
                    at,
                    Find {
                        way: find.way.then(relative),
                        ..find
                    },
                    times,
                    skip,
                )
            }),
            Motion::Percent if count == 0 => brackets::partner(page, at),
            Motion::Percent => (times <= 100)
                .then(|| page.first_non_blank((times * (page.last_line() + 1)).div_ceil(100) - 1)),
            Motion::Paragraph(way) => Some(paragraph(page, line, way, times).unwrap_or(at)),
            Motion::Search(way, "") => {
                self.search = self.search.map(|search| Search { way, ..search });
                Some(self.repeat_search(page, Way::Forward, times))
            }
            Motion::Search(way, pattern) => {
                Some(self.search(page, way, pattern.as_bytes(), false, times))
            }
            Motion::RepeatSearch(relative) => Some(self.repeat_search(page, relative, times)),
            Motion::SearchWord(way) => word_at(page, at).map(|(start, word)| {
                self.at = start;
                self.search(page, way, word, is_keyword(word[0]), times)
            }),
        };
        to.map_or(self, |to| Self {
            at: to,
            column: page.place(to).column,
            ..self
        })
    }

    fn search(
        &mut self,
        page: &Page,
        way: Way,
        pattern: &[u8],
        whole_word: bool,
        times: usize,
    ) -> Offset {
        let matches = page.matches(pattern, whole_word);
        self.search = Some(Search::with_matches(way, pattern, whole_word, &matches));
        nth_match(&matches, self.at, way, times)
    }

    fn repeat_search(self, page: &Page, relative: Way, times: usize) -> Offset {
        self.search.map_or(self.at, |search| {
            let matches = page.matches(search.pattern(page).as_bytes(), search.whole_word);
            nth_match(&matches, self.at, search.way.then(relative), times)
        })
    }
}

/// Too large a count stops at the first or last line. Only a start from there fails.
fn other_line(page: &Page, line: usize, way: Way, times: usize) -> Option<usize> {
    let to = if way == Way::Forward {
        page.last_line().min(line + times)
    } else {
        line.saturating_sub(times)
    };
    (to != line).then_some(to)
}

/// Past the last stop is the end of the page, and before the first its start.
fn nth_stop(page: &Page, stops: &[Offset], at: Offset, way: Way, times: usize) -> Offset {
    match way {
        Way::Forward => *stops
            .get(stops.partition_point(|&stop| stop <= at) + times - 1)
            .unwrap_or(&page.last()),
        Way::Back => stops
            .partition_point(|&stop| stop < at)
            .checked_sub(times)
            .map_or(0, |index| stops[index]),
    }
}

/// Searches wrap around the page.
fn nth_match(matches: &[Offset], at: Offset, way: Way, times: usize) -> Offset {
    let Some(steps) = (times - 1).checked_rem(matches.len()) else {
        return at;
    };
    let index = match way {
        Way::Forward => matches.partition_point(|&start| start <= at) + steps,
        Way::Back => matches.partition_point(|&start| start < at) + matches.len() - 1 - steps,
    };
    matches[index % matches.len()]
}

/// `skip` characters next to the cursor are passed over.
fn found(page: &Page, at: Offset, find: Find, times: usize, skip: usize) -> Option<Offset> {
    let line = page.line_at(at);
    let short = usize::from(find.till);
    let is_it = |at: &Offset| page.bytes()[*at] == find.byte;
    match find.way {
        Way::Forward => (at + 1..line.end)
            .skip(skip)
            .filter(is_it)
            .nth(times - 1)
            .map(|to| to - short),
        Way::Back => (line.start..at)
            .rev()
            .skip(skip)
            .filter(is_it)
            .nth(times - 1)
            .map(|to| to + short),
    }
}

/// The empty line after so many paragraphs. The end of the page counts as one more.
fn paragraph(page: &Page, line: usize, way: Way, times: usize) -> Option<Offset> {
    let ends = |to: usize, before: usize| page.line(to).is_empty() && !page.line(before).is_empty();
    let start = |to: usize| page.line(to).start;
    match way {
        Way::Forward => (line + 1..page.last_line())
            .filter(|&to| ends(to, to - 1))
            .map(start)
            .chain([page.last()])
            .nth(times - 1),
        Way::Back => (0..line)
            .rev()
            .filter(|&to| ends(to, to + 1))
            .map(start)
            .chain([0])
            .nth(times - 1),
    }
}

/// What `*` looks for: the first word on the rest of the line, or else the first run of punctuation.
fn word_at(page: &Page, at: Offset) -> Option<(Offset, &[u8])> {
    let line = page.line_at(at);
    let bytes = page.bytes();
    let run = |belongs: fn(u8) -> bool| {
        let inside = (at..line.end).find(|&at| belongs(bytes[at]))?;
        let start = (line.start..=inside)
            .rev()
            .take_while(|&at| belongs(bytes[at]))
            .last()?;
        let end = (inside..line.end)
            .take_while(|&at| belongs(bytes[at]))
            .last()?;
        Some((start, &bytes[start..=end]))
    };
    run(is_keyword).or_else(|| run(|byte| byte != b' ' && !is_keyword(byte)))
}
