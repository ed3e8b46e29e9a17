//! Finds the bracket that `%` goes to.

use super::page::{Offset, TextPage};

const PAIRS: [(u8, u8); 3] = [(b'(', b')'), (b'[', b']'), (b'{', b'}')];

/// The partner of the first bracket on the rest of the line.
///
/// Like Vim, it passes over a character in single quotes, and over what lies between double quotes on a line that
/// has an even number of them.
pub fn partner(page: &TextPage, from: Offset) -> Option<Offset> {
    let bytes = page.bytes();
    let line_end = page.line_at(from).end;
    let mut at = (from..line_end).find(|&at| pair_of(bytes[at]).is_some())?;
    let own = bytes[at];
    let (open, close) = pair_of(own)?;
    let (wanted, step) = if own == open { (close, 1) } else { (open, -1) };

    let mut depth = 0;
    let mut in_string = false;
    loop {
        at = at.checked_add_signed(step)?;
        match *bytes.get(at)? {
            b'\n' => in_string = false,
            b'"' if has_paired_quotes(&bytes[page.line_at(at)]) => in_string = !in_string,
            b'\'' => {
                if let Some(end) = at.checked_add_signed(2 * step)
                    && page.line_at(at).contains(&end)
                    && bytes[end] == b'\''
                {
                    at = end;
                }
            }
            _ if in_string => {}
            byte if byte == own => depth += 1,
            byte if byte == wanted && depth == 0 => return Some(at),
            byte if byte == wanted => depth -= 1,
            _ => {}
        }
    }
}

/// The opening and closing brackets of the pair that `byte` is one of.
fn pair_of(byte: u8) -> Option<(u8, u8)> {
    PAIRS
        .into_iter()
        .find(|&(open, close)| byte == open || byte == close)
}

/// Whether the line has an even number of double quotes, not counting those written as the character `'"'`.
fn has_paired_quotes(line: &[u8]) -> bool {
    let quotes = line.iter().filter(|&&byte| byte == b'"').count();
    let as_characters = line.windows(3).filter(|three| three == b"'\"'").count();
    (quotes - as_characters) % 2 == 0
}
