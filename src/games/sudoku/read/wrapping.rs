//! What forums, mail, editors and programs put around a puzzle's line.

use super::field::{SHEET_ERROR, count_cells, is_cell};
use crate::games::sudoku::grid::MIN_GIVENS;

const TAGS: [&str; 4] = ["[code]", "[/code]", "[CODE]", "[/CODE]"];
const SHEET_ERRORS: [&str; 9] = [
    "#DIV/0!", "#N/A", "#NAME?", "#NULL!", "#NUM!", "#REF!", "#VALUE!", "#SPILL!", "#ERROR!",
];

/// `line` without a forum's tags, the signs of a quotation, and a comment.
pub fn removed(line: &str) -> String {
    let mut line = normalized(line);
    for tag in TAGS {
        line = line.replace(tag, "");
    }
    for error in SHEET_ERRORS {
        line = line.replace(error, &SHEET_ERROR.to_string());
    }
    if line.contains('[') {
        line = line.replace("null", "0").replace("None", "0");
    }
    let mut line = line.as_str();
    while let Some(quoted) = line.strip_prefix('>') {
        line = quoted.strip_prefix(' ').unwrap_or(quoted);
    }
    without_comment(line).to_owned()
}

fn without_comment(line: &str) -> &str {
    if line.trim_start().starts_with('%') || line.trim_start().starts_with("//") {
        return "";
    }
    let line = line.split_once(" //").map_or(line, |(code, _)| code);
    let Some((before, after)) = line.split_once('#') else {
        return line;
    };
    // The sign may also be part of a link, or number a puzzle: `#12 53..7…`.
    let after_number = after.trim_start_matches(|char: char| char.is_ascii_digit());
    let is_numbering =
        after_number != after && after_number.starts_with([' ', '\t', ',', ';', ':']);
    if is_numbering && count_cells(after_number) >= MIN_GIVENS || before.contains("://") {
        return line;
    }
    before.trim_end()
}

/// `line` from the first bracket that opens a list of cells, to the last that closes one.
pub fn without_code(line: &str) -> &str {
    let opens_cells = |&at: &usize| {
        let first_item = line[at + 1..].trim_start_matches([' ', '"', '\'']);
        let rest = first_item.trim_start_matches(is_cell);
        rest.len() < first_item.len() && rest.trim_start_matches([' ', '"', '\'']).starts_with(',')
    };
    let mut brackets = line.match_indices('[').map(|(at, _)| at);
    let Some(start) = brackets.find(opens_cells) else {
        return line;
    };
    let array = &line[start..];
    array.rfind(']').map_or(array, |end| &array[..=end])
}

/// Undoes what editors and input methods do to plain text.
fn normalized(line: &str) -> String {
    let mut normalized = String::new();
    for char in line.chars() {
        match char {
            // Invisible characters.
            '\u{feff}' | '\u{200b}'..='\u{200f}' | '\u{1a}' => {}
            '…' => normalized.push_str("..."),
            '“' | '”' | '‘' | '’' => normalized.push('"'),
            '–' | '—' => normalized.push('-'),
            '{' => normalized.push('['),
            '}' => normalized.push(']'),
            // Full-width forms of ASCII.
            '\u{ff01}'..='\u{ff5e}' => {
                normalized.push(char::from((u32::from(char) - 0xfee0) as u8));
            }
            _ => normalized.push(char),
        }
    }
    normalized
}
