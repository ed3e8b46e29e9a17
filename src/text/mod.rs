//! Words and tables that the screens and the text commands share.

mod grid;
mod manual;
mod results;

pub use grid::{Grid, wrap};
pub use manual::{COMMON_KEYS, Section, manual};
pub use results::{board_grid, feat, history_grid, ordinal, overall_grid};

/// "1 run", "2 runs"
pub fn count(number: impl TryInto<u64>, noun: &str) -> String {
    let number = number.try_into().unwrap_or(u64::MAX);
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

/// An error's words as a sentence.
pub fn sentence(text: &str) -> String {
    let mut chars = text.chars();
    let stop = if text.ends_with(['.', '!', '?']) { "" } else { "." };
    chars.next().map_or(String::new(), |first| format!("{}{}{stop}", first.to_uppercase(), chars.as_str()))
}
