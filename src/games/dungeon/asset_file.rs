//! Reads the text files that hold layouts and art.

/// Each entry of a sheet: the text after its `= `, and the lines up to the next empty one.
pub fn entries(sheet: &str) -> impl Iterator<Item = (&str, &str)> {
    sheet
        .split("\n\n= ")
        .skip(1)
        .filter_map(|entry| entry.split_once('\n'))
}
