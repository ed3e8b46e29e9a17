//! Turns the TOML parser's errors into ones that name the line and the key.

use super::Config;
use anyhow::anyhow;

pub fn explain(error: &toml::de::Error, text: &str) -> anyhow::Error {
    let offset = error.span().map_or(0, |span| span.start);
    let before = text.get(..offset).unwrap_or_default();
    let line_number = before.matches('\n').count() + 1;
    let lines: Vec<&str> = text.lines().take(line_number).collect();
    let message = error.message();

    let why = if message.starts_with("unknown field") && ends_with_misplaced_key(&lines) {
        "this belongs above the first [table] line".into()
    } else if is_about_a_backslash(message, before) {
        "text with a backslash goes in 'single quotes'".into()
    } else {
        escape_controls(message)
    };
    match lines.iter().rev().find_map(|line| key_of(line)) {
        Some(key) => anyhow!("line {line_number}, key `{key}`: {why}"),
        None => anyhow!("line {line_number}: {why}"),
    }
}

/// Whether the last of `lines` would be right at the top of the file, but stands inside a table.
fn ends_with_misplaced_key(lines: &[&str]) -> bool {
    let Some((last, earlier)) = lines.split_last() else {
        return false;
    };
    let is_in_a_table = earlier.iter().any(|line| line.starts_with('['));
    is_in_a_table && !last.starts_with('[') && toml::from_str::<Config>(last).is_ok()
}

/// A key's comment from Windows, such as `DOMAIN\user@pc`, reads as a wrong escape between double quotes.
fn is_about_a_backslash(message: &str, before: &str) -> bool {
    let last_word = before.rsplit([' ', '\n']).next().unwrap_or_default();
    last_word.contains('\\') && (message.contains("escape") || message.contains("unicode"))
}

/// The parser quotes the file's own words, control characters and all.
fn escape_controls(message: &str) -> String {
    let mut escaped = String::new();
    for char in message.chars() {
        if char.is_control() {
            escaped.extend(char.escape_debug());
        } else {
            escaped.push(char);
        }
    }
    escaped
}

/// The key or table that `line` starts, unless it only continues a list.
fn key_of(line: &str) -> Option<&str> {
    let line = line.trim_start().trim_start_matches('[');
    let key = line.split(['=', ']', ' ', '\t', ':']).next()?;
    let is_key_char = |char: char| char.is_ascii_alphanumeric() || "_-.".contains(char);
    let is_key = key.starts_with(char::is_alphabetic) && key.chars().all(is_key_char);
    is_key.then_some(key)
}
