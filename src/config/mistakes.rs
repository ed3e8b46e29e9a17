//! Turns the TOML parser's errors into ones that name the line and the key, and show a right line.

use super::Config;
use anyhow::{anyhow, ensure};
use serde::de::IgnoredAny;

/// An example of every key, one to a line.
const RIGHT_LINES: &str = include_str!("right_lines.txt");

/// Text in an old code page would be shown garbled, so only a line of comment may hold any.
pub fn check_is_readable(text: &str) -> anyhow::Result<()> {
    for (line_number, line) in (1..).zip(text.lines()) {
        let is_comment = line.trim_start().starts_with('#');
        ensure!(
            is_comment || !line.contains(char::REPLACEMENT_CHARACTER),
            "line {line_number}: this is not UTF-8; save the file as UTF-8"
        );
    }
    Ok(())
}

pub fn explain(error: &toml::de::Error, text: &str) -> anyhow::Error {
    let offset = error.span().map_or(0, |span| span.start);
    let before = text.get(..offset).unwrap_or_default();
    let line_number = before.matches('\n').count() + 1;
    let lines: Vec<&str> = text.lines().take(line_number).collect();
    let is_toml = toml::from_str::<IgnoredAny>(text).is_ok();
    let why = cause(error.message(), before, &lines, is_toml);
    match last_key(&lines) {
        Some(key) => anyhow!("line {line_number}, key `{key}`: {why}"),
        None => anyhow!("line {line_number}: {why}"),
    }
}

/// `before` is the text up to the mistake, and `lines` end with the one that holds it.
fn cause(message: &str, before: &str, lines: &[&str], is_toml: bool) -> String {
    let line = lines.last().copied().unwrap_or_default();
    let with_right_line = |why: &str| match right_line(lines) {
        Some(right) => format!("{why}; a right line is: {right}"),
        None => escape_controls(message),
    };

    if is_about_a_backslash(message, before) {
        return "text with a backslash goes in 'single quotes'".into();
    }
    if !is_toml && line.contains(['“', '”', '‘', '’']) {
        return "this line has curly quotes; text goes in \"straight ones\"".into();
    }
    if !is_toml && line.contains('\u{a0}') {
        return "this line has a no-break space; type a plain one in its place".into();
    }
    if !is_toml && !message.starts_with("duplicate") {
        return with_right_line(&escape_controls(message));
    }
    if message.starts_with("invalid type") || message.starts_with("invalid value") {
        return with_right_line("this is the wrong kind of value");
    }
    if message.starts_with("unknown field") && ends_with_misplaced_key(lines) {
        return "this belongs above the first [table] line".into();
    }
    if message.starts_with("unknown field") && !is_in_a_table(lines) && !line.contains('{') {
        return with_right_line("this belongs to a table");
    }
    escape_controls(message)
}

/// The example of the key that `lines` end with, as it is written in that place.
fn right_line(lines: &[&str]) -> Option<&'static str> {
    let key = last_key(lines)?;
    for example in RIGHT_LINES.lines() {
        let full_key = key_of(example)?;
        if full_key == key {
            return Some(example);
        }
        let Some((table, name)) = full_key.split_once('.') else {
            continue;
        };
        if name == key && is_in_a_table(lines) {
            return Some(&example[table.len() + 1..]);
        }
        if name == key || table == key {
            return Some(example);
        }
    }
    None
}

fn last_key<'a>(lines: &[&'a str]) -> Option<&'a str> {
    lines.iter().rev().find_map(|line| key_of(line))
}

/// Whether the last of `lines` stands under a table's heading.
fn is_in_a_table(lines: &[&str]) -> bool {
    let mut earlier = lines.iter().rev().skip(1);
    earlier.any(|line| line.trim_start().starts_with('['))
}

/// Whether the last of `lines` would be right at the top of the file, but stands inside a table.
fn ends_with_misplaced_key(lines: &[&str]) -> bool {
    let Some(last) = lines.last() else {
        return false;
    };
    is_in_a_table(lines) && !last.starts_with('[') && toml::from_str::<Config>(last).is_ok()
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
