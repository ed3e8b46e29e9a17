//! Reads the text files that hold layouts and art.

/// The title and the body of each entry in a file.
///
/// An entry starts with an empty line, then `= ` and its title. Whatever comes before the first entry is a comment.
pub fn entries(text: &str) -> impl Iterator<Item = (&str, &str)> {
    text.split("\n\n= ")
        .skip(1)
        .filter_map(|entry| entry.split_once('\n'))
}
