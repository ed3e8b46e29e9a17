//! Colours a line of code, as an editor's syntax highlighting would.

use crate::games::golf::page::is_keyword;
use crate::games::golf::writing::{KEYWORDS, PageStyle};
use crate::term::Role;

/// A colour for each character of `row`. Yellow is never used, since it is the target's.
pub fn colors(row: &str, style: PageStyle) -> Vec<Role> {
    let bytes = row.as_bytes();
    if style == PageStyle::Prose {
        return vec![Role::Text; bytes.len()];
    }

    let mut roles = Vec::new();
    let mut in_string = false;
    // A token is a word, or any other single character.
    for token in bytes.chunk_by(|&a, &b| is_keyword(a) && is_keyword(b)) {
        let is_quote = token[0] == b'"';
        if is_quote {
            in_string = !in_string;
        }
        let end = roles.len() + token.len();
        let is_called = bytes.get(end) == Some(&b'(');
        let role = if in_string || is_quote {
            Role::Green
        } else {
            token_color(token, is_called)
        };
        roles.resize(end, role);
    }
    roles
}

fn token_color(token: &[u8], is_called: bool) -> Role {
    if KEYWORDS.iter().any(|keyword| keyword.as_bytes() == token) {
        return Role::Magenta;
    }
    match token[0] {
        b'A'..=b'Z' => Role::Cyan,
        b'a'..=b'z' if is_called => Role::Blue,
        _ => Role::Text,
    }
}
