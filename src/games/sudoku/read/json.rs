//! Finds the puzzles in JSON, however it is laid out and under whatever keys.

use super::field::{Field, count_cells};
use super::line::Line;
use super::{FoundPuzzle, assemble, drop_solutions, lines};
use crate::games::sudoku::grid::MIN_GIVENS;
use serde::de::{Deserializer, MapAccess, Visitor};
use serde_json::value::RawValue;

const MAX_DEPTH: usize = 16;

/// `None` if `text` is neither JSON nor several JSON values in a row.
pub fn read(text: &str) -> Option<Vec<FoundPuzzle>> {
    if !text.trim_start().starts_with(['[', '{']) {
        return None;
    }
    let mut values: Vec<&RawValue> = Vec::new();
    let mut cut_short = Vec::new();
    for value in serde_json::Deserializer::from_str(text).into_iter() {
        match value {
            Ok(value) => values.push(value),
            // Records are then read a line at a time, so that a bad one costs no other.
            Err(error) if error.is_eof() && !is_record(text) => {
                cut_short = refused(error.line(), "the JSON is cut short");
                break;
            }
            Err(_) => return None,
        }
    }
    let document = Document {
        start: text.as_ptr().addr(),
        line_ends: text.match_indices('\n').map(|(at, _)| at).collect(),
    };
    let mut found = document.list(&values, 0);
    found.extend(cut_short);
    Some(found)
}

/// Whether `text` starts as a line of JSON Lines does. An array in C has no key.
pub fn is_record(text: &str) -> bool {
    let after_key = text
        .strip_prefix("{\"")
        .and_then(|rest| rest.split_once('"'));
    after_key.is_some_and(|(_, rest)| rest.starts_with(':'))
}

pub fn record(line: &str) -> Line {
    let found = read(line.trim_end().trim_end_matches(','));
    let found = found.unwrap_or_else(|| refused(1, "the JSON is cut short or damaged"));
    Line::Puzzles(found.into_iter().map(|found| found.parsed).collect())
}

fn refused(line: usize, cause: &str) -> Vec<FoundPuzzle> {
    vec![FoundPuzzle {
        line,
        parsed: Err(cause.into()),
    }]
}

/// Values stay slices of the text, which keeps their line numbers and all 81 digits of a number.
struct Document {
    start: usize,
    line_ends: Vec<usize>,
}

impl Document {
    fn line_of(&self, value: &RawValue) -> usize {
        let offset = value.get().as_ptr().addr() - self.start;
        self.line_ends.partition_point(|&end| end < offset) + 1
    }

    /// An array is read as a file is, with each of its items for a line.
    fn list(&self, items: &[&RawValue], depth: usize) -> Vec<FoundPuzzle> {
        let mut read = Vec::new();
        for item in items {
            let number = self.line_of(item);
            if depth > MAX_DEPTH {
                return refused(number, "the JSON is nested too deeply");
            }
            if let Some(text) = scalar(item) {
                read.extend(lines(&text).map(|line| (number, Line::of(line))));
                continue;
            }
            let inside = match serde_json::from_str::<Vec<&RawValue>>(item.get()) {
                Ok(inner) => match row(&inner) {
                    Some(fields) => {
                        read.push((number, Line::Row(fields)));
                        continue;
                    }
                    None => self.list(&inner, depth + 1),
                },
                Err(_) => self.object(item, depth + 1),
            };
            for found in inside {
                read.push((found.line, Line::Puzzles(vec![found.parsed])));
            }
        }
        assemble(read)
    }

    fn object(&self, object: &RawValue, depth: usize) -> Vec<FoundPuzzle> {
        let mut parser = serde_json::Deserializer::from_str(object.get());
        let Ok(members) = parser.deserialize_map(Members) else {
            return refused(self.line_of(object), "the JSON is damaged");
        };
        let mut found = Vec::new();
        for (key, value) in members {
            if key.eq_ignore_ascii_case("puzzle") || !is_detail(value) {
                found.extend(self.list(&[value], depth));
            }
        }
        drop_solutions(&mut found, |found| &found.parsed);
        found
    }
}

/// Whether an object's `value` is too small for a puzzle, as an ID, a date or a rating is.
fn is_detail(value: &RawValue) -> bool {
    match scalar(value) {
        Some(text) => text.len() < 81 && Line::of_words(&text, false).is_none(),
        None => count_cells(value.get()) < MIN_GIVENS && !value.get().contains('{'),
    }
}

/// The text of a value that is neither an array nor an object.
fn scalar(value: &RawValue) -> Option<String> {
    match value.get() {
        "null" => Some("0".into()),
        raw if raw.starts_with(['[', '{']) => None,
        raw => Some(serde_json::from_str(raw).unwrap_or_else(|_| raw.to_owned())),
    }
}

/// The fields of an array that has a cell in each item.
fn row(items: &[&RawValue]) -> Option<Vec<Field>> {
    let mut fields = Vec::new();
    for item in items {
        let text = scalar(item).filter(|text| text.len() <= "5.00".len())?;
        fields.push(match Field::of_text(&text) {
            // JSON has no margins.
            Field::Empty | Field::Sign('-') => Field::Sign('0'),
            field => field,
        });
    }
    fields.iter().any(Field::is_cell).then_some(fields)
}

/// Reads an object's members in order. A map would lose those whose key repeats.
struct Members;

impl<'de> Visitor<'de> for Members {
    type Value = Vec<(String, &'de RawValue)>;

    fn expecting(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        formatter.write_str("an object")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Self::Value, A::Error> {
        std::iter::from_fn(|| map.next_entry().transpose()).collect()
    }
}
