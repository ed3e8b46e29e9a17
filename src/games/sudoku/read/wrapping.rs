//! What forums, mail and programs put around a puzzle's line.

const TAGS: [&str; 4] = ["[code]", "[/code]", "[CODE]", "[/CODE]"];

/// `line` without a forum's tags, the signs of a quotation, or the source code around an array, whose `null` is a 0.
pub fn removed(line: &str) -> String {
    let mut line = line.replace('{', "[").replace('}', "]");
    for tag in TAGS {
        line = line.replace(tag, "");
    }
    if line.contains('[') {
        line = line.replace("null", "0").replace("None", "0");
    }
    let mut line = line.as_str();
    while let Some(quoted) = line.strip_prefix('>') {
        line = quoted.strip_prefix(' ').unwrap_or(quoted);
    }
    // `board = [`, and `,[` where the comma leads.
    let value = line
        .split_once('=')
        .map(|(_, value)| value)
        .or(line.trim_start().strip_prefix(','));
    let line = value
        .filter(|value| value.trim_start().starts_with('['))
        .unwrap_or(line);
    line.trim_end()
        .strip_suffix("];")
        .map_or(line.to_owned(), |array| format!("{array}]"))
}

/// What follows a row's name, `A` to `J` or `r1` to `r9`.
pub fn after_label(line: &str) -> Option<&str> {
    let line = line.trim_start();
    let rest = match line.as_bytes() {
        [b'r' | b'R', b'1'..=b'9', ..] => &line[2..],
        [b'A'..=b'J' | b'a'..=b'j', ..] => &line[1..],
        _ => return None,
    };
    if rest.starts_with('|') {
        return Some(rest);
    }
    rest.strip_prefix([' ', ':', '\t', ',', ';'])
}

/// Undoes what editors and input methods do to plain text.
pub fn normalized(line: &str) -> String {
    let mut normalized = String::new();
    for char in line.chars() {
        match char {
            // Invisible characters.
            '\u{feff}' | '\u{200b}'..='\u{200f}' | '\u{1a}' => {}
            '…' => normalized.push_str("..."),
            '“' | '”' | '‘' | '’' => normalized.push('"'),
            '–' | '—' => normalized.push('-'),
            // Full-width forms of ASCII.
            '\u{ff01}'..='\u{ff5e}' => {
                normalized.push(char::from((u32::from(char) - 0xfee0) as u8));
            }
            _ => normalized.push(char),
        }
    }
    normalized
}
