//! What forums, mail, editors and programs put around a puzzle's line.

use super::field::SHEET_ERROR;

const TAGS: [&str; 4] = ["[code]", "[/code]", "[CODE]", "[/CODE]"];
const SHEET_ERRORS: [&str; 9] = [
    "#DIV/0!", "#N/A", "#NAME?", "#NULL!", "#NUM!", "#REF!", "#VALUE!", "#SPILL!", "#ERROR!",
];

/// `line` without a forum's tags, the signs of a quotation, the source code around an array, and a comment.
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
    without_code(without_comment(line)).to_owned()
}

fn without_comment(line: &str) -> &str {
    if line.trim_start().starts_with('%') || line.trim_start().starts_with("//") {
        return "";
    }
    let Some((before, after)) = line.split_once('#') else {
        return line;
    };
    // The sign may also be part of a link, or number a puzzle: `Puzzle #12 53..7…`.
    let is_numbering = before.contains(char::is_alphabetic)
        && after.starts_with(|char: char| char.is_ascii_digit());
    if is_numbering || before.contains("://") {
        return line;
    }
    before.trim_end()
}

/// Takes `board =` or a comma from before an array, and a comma or a semicolon from after it.
fn without_code(line: &str) -> &str {
    let assigned = line.split_once('=').map(|(_, value)| value);
    let value = assigned.or(line.trim_start().strip_prefix(','));
    let line = value
        .filter(|value| value.trim_start().starts_with('['))
        .unwrap_or(line);
    let array = line.trim_end().strip_suffix([',', ';']);
    array.filter(|array| array.ends_with(']')).unwrap_or(line)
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
