//! Small pieces of English that every layer needs.

use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

/// "1 run", "2 runs"
pub fn count(number: impl TryInto<u64>, noun: &str) -> String {
    let number = number.try_into().unwrap_or(u64::MAX);
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

/// `text` in at most `width` columns, with a mark where it was cut.
pub fn shortened(text: &str, width: usize) -> String {
    if text.width() <= width {
        return text.into();
    }
    let mut kept = String::new();
    let mut used = 0;
    for char in text.chars() {
        used += char.width().unwrap_or(1);
        if used >= width {
            break;
        }
        kept.push(char);
    }
    kept + "…"
}

/// `text` in exactly `width` columns.
pub fn padded(text: &str, width: usize) -> String {
    let text = shortened(text, width);
    let padding = " ".repeat(width.saturating_sub(text.width()));
    text + &padding
}

/// "1st", "12th", "23rd"
pub fn ordinal(number: u64) -> String {
    let suffix = match (number % 100, number % 10) {
        (11..=13, _) => "th",
        (_, 1) => "st",
        (_, 2) => "nd",
        (_, 3) => "rd",
        _ => "th",
    };
    format!("{number}{suffix}")
}

/// An error's words as a sentence.
pub fn sentence(text: &str) -> String {
    let mut chars = text.chars();
    let Some(first) = chars.next() else {
        return String::new();
    };
    let stop = if text.ends_with(['.', '!', '?']) {
        ""
    } else {
        "."
    };
    format!("{}{}{stop}", first.to_uppercase(), chars.as_str())
}

/// `text` in lines of at most `width` columns. Empty text has no lines.
pub fn wrap(text: &str, width: usize) -> Vec<String> {
    let options =
        textwrap::Options::new(width.max(1)).word_splitter(textwrap::WordSplitter::NoHyphenation);
    textwrap::wrap(text, options)
        .into_iter()
        .filter(|line| !line.is_empty())
        .map(String::from)
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ordinals() {
        let expected = ["1st", "2nd", "3rd", "4th", "11th", "22nd", "113th"];
        assert_eq!([1, 2, 3, 4, 11, 22, 113].map(ordinal), expected);
    }

    #[test]
    fn text_is_cut_by_its_columns() {
        let cut = ["attic", "attics", "屋根裏"].map(|text| shortened(text, 5));
        assert_eq!(cut, ["attic", "atti…", "屋根…"]);
    }

    #[test]
    fn no_wrapped_line_is_too_wide() {
        assert_eq!(
            wrap("one x-wing unbreakable", 7),
            ["one", "x-wing", "unbreak", "able"]
        );
        assert!(wrap("", 7).is_empty());
    }
}
