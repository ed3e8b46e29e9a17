//! Finds the bracket that `%` goes to.

use super::page::{Offset, Page};

/// Each opening bracket, then its closing one.
const PAIRS: &[u8; 6] = b"()[]{}";

/// The partner of the first bracket on the rest of the line.
///
/// Like Vim, it passes over a character in single quotes, and over what lies between double quotes on a line that
/// has an even number of them.
pub fn partner(page: &Page, from: Offset) -> Option<Offset> {
    let bytes = page.bytes();
    let bracket = |at: Offset| Some((at, PAIRS.iter().position(|&bracket| bracket == bytes[at])?));
    let (mut at, index) = (from..page.line_at(from).end).find_map(bracket)?;
    let own = PAIRS[index];
    let wanted = PAIRS[index ^ 1];
    let step = if index % 2 == 0 { 1 } else { -1 };
    let mut depth = 0;
    let mut in_string = false;
    loop {
        at = at.checked_add_signed(step)?;
        match *bytes.get(at)? {
            b'\n' => in_string = false,
            b'"' if has_paired_quotes(&bytes[page.line_at(at)]) => in_string = !in_string,
            b'\'' => {
                let closes = |end: &Offset| page.line_at(at).contains(end) && bytes[*end] == b'\'';
                at = at.checked_add_signed(2 * step).filter(closes).unwrap_or(at);
            }
            _ if in_string => {}
            byte if byte == own => depth += 1,
            byte if byte == wanted && depth == 0 => return Some(at),
            byte if byte == wanted => depth -= 1,
            _ => {}
        }
    }
}

fn has_paired_quotes(line: &[u8]) -> bool {
    let quotes = line.iter().filter(|&&byte| byte == b'"').count();
    (quotes - line.windows(3).filter(|three| three == b"'\"'").count()) % 2 == 0
}
