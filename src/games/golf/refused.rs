//! Finds the end of a Vim command that golf lacks, such as `dw`, so that its later keys are not played as motions.

use crate::game::RefusedCommand;
use crate::term::Key;

/// What a refused command still waits for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Awaited {
    /// An operator's motion or text object.
    Motion,
    /// The same, after a digit. `0` is then a digit too.
    CountedMotion,
    /// One more key, such as the name of a mark.
    Character,
    /// A search's text, up to Enter.
    Pattern,
}

impl Awaited {
    /// What Vim would wait for after `key`, which follows the half-typed command `pending`.
    pub fn after(pending: &str, key: Key) -> Option<Self> {
        let prefix = pending.trim_start_matches(|typed: char| typed.is_ascii_digit());
        match (prefix, key) {
            ("", Key::Char('d' | 'c' | 'y' | 'v' | 'V' | '<' | '>' | '=' | '!'))
            | ("g", Key::Char('u' | 'U' | '~' | '?' | 'w' | '@')) => Some(Self::Motion),
            ("", Key::Char('m' | 'z' | '"' | '[' | ']' | '@') | Key::Ctrl('w'))
            | ("" | "g", Key::Char('r' | '\'' | '`')) => Some(Self::Character),
            _ => None,
        }
    }
}

impl RefusedCommand for Awaited {
    fn continues_after(&mut self, key: Key) -> bool {
        *self = match (*self, key) {
            (Self::Character, _) | (Self::Pattern, Key::Enter | Key::Esc) => return false,
            (Self::Pattern, _) | (_, Key::Char('/' | '?')) => Self::Pattern,
            (_, Key::Char('1'..='9')) | (Self::CountedMotion, Key::Char('0')) => {
                Self::CountedMotion
            }
            (_, Key::Char('v' | 'V')) => Self::Motion,
            (_, Key::Char(typed)) if "iafFtTg'`[]".contains(typed) => Self::Character,
            _ => return false,
        };
        true
    }
}
