//! Vim's motions, and how keys are read as them.

use super::page::WordKind;
use crate::games::trainer::count;
use std::fmt;

pub const ENTER: char = '\r';
/// In a search, Vim gives these characters a special meaning.
const MAGIC: &str = ".*[~^$\\";

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Direction {
    Forward,
    Back,
}

impl Direction {
    pub const BOTH: [Self; 2] = [Self::Forward, Self::Back];

    /// The direction of a repeat. `relative` is `Forward` for `;` and `n`, which keep this direction, and `Back` for
    /// `,` and `N`, which reverse it.
    pub fn repeated(self, relative: Self) -> Self {
        if self == relative {
            Self::Forward
        } else {
            Self::Back
        }
    }

    /// The key that starts a search in this direction.
    fn search_key(self) -> char {
        match self {
            Self::Forward => '/',
            Self::Back => '?',
        }
    }
}

/// `f`, `F`, `t` or `T`, with its character.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Find {
    pub direction: Direction,
    /// True for `t` and `T`, which stop one short of the character.
    pub till: bool,
    pub byte: u8,
}

impl Find {
    fn key(self) -> char {
        match (self.direction, self.till) {
            (Direction::Forward, false) => 'f',
            (Direction::Back, false) => 'F',
            (Direction::Forward, true) => 't',
            (Direction::Back, true) => 'T',
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum VimMotion<'a> {
    /// `l` and `h`.
    Column(Direction),
    /// `j` and `k`.
    Line(Direction),
    /// `w`, `b`, `W` and `B`.
    WordStart(Direction, WordKind),
    /// `e`, `ge`, `E` and `gE`.
    WordEnd(Direction, WordKind),
    /// `0`.
    LineStart,
    /// `^`.
    FirstNonBlank,
    /// `$`.
    LineEnd,
    /// `+` and `-`: to the first non-blank of another line.
    LineHead(Direction),
    /// `G` and `gg`: to the last or first line, or to the one that the count names.
    Jump(Direction),
    Find(Find),
    /// `;` and `,`.
    RepeatFind(Direction),
    /// `%`: to the matching bracket, or with a count, that many percent into the page.
    Percent,
    /// `}` and `{`.
    Paragraph(Direction),
    /// `/` and `?`. An empty pattern is the last one again.
    Search(Direction, &'a str),
    /// `n` and `N`.
    RepeatSearch(Direction),
    /// `*` and `#`.
    SearchWord(Direction),
}

/// Every motion that takes no text, with its keys. Of two equally good ones, a hole's best line has the earlier.
pub const SIMPLE_MOTIONS: [(&str, VimMotion); 28] = {
    use {Direction::*, VimMotion::*, WordKind::*};
    [
        ("l", Column(Forward)),
        ("h", Column(Back)),
        ("j", Line(Forward)),
        ("k", Line(Back)),
        ("0", LineStart),
        ("^", FirstNonBlank),
        ("$", LineEnd),
        ("w", WordStart(Forward, Word)),
        ("b", WordStart(Back, Word)),
        ("e", WordEnd(Forward, Word)),
        ("ge", WordEnd(Back, Word)),
        ("W", WordStart(Forward, BigWord)),
        ("B", WordStart(Back, BigWord)),
        ("E", WordEnd(Forward, BigWord)),
        ("gE", WordEnd(Back, BigWord)),
        ("+", LineHead(Forward)),
        ("-", LineHead(Back)),
        ("G", Jump(Forward)),
        ("gg", Jump(Back)),
        ("%", Percent),
        ("}", Paragraph(Forward)),
        ("{", Paragraph(Back)),
        ("*", SearchWord(Forward)),
        ("#", SearchWord(Back)),
        (";", RepeatFind(Forward)),
        (",", RepeatFind(Back)),
        ("n", RepeatSearch(Forward)),
        ("N", RepeatSearch(Back)),
    ]
};

/// A motion, and the count that was typed before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct VimCommand<'a> {
    /// 0 where none was typed.
    pub count: u32,
    pub motion: VimMotion<'a>,
}

/// The keys to type.
impl fmt::Display for VimCommand<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&count::keys(self.count))?;
        match self.motion {
            VimMotion::Find(find) => write!(f, "{}{}", find.key(), char::from(find.byte)),
            VimMotion::Search(direction, pattern) => {
                write!(f, "{}{pattern}{ENTER}", direction.search_key())
            }
            motion => {
                let listed = SIMPLE_MOTIONS.iter().find(|(_, simple)| *simple == motion);
                f.write_str(listed.map_or("", |(keys, _)| keys))
            }
        }
    }
}

/// What the keys typed so far mean.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ParsedKeys<'a> {
    /// Nothing yet, a count, or a `g`.
    Partial,
    /// A find that waits for its character.
    Finding,
    /// A search that waits for Enter.
    Searching,
    Whole(VimCommand<'a>),
    /// A search that Vim would not read as plain text.
    NotPlain,
    Unsupported,
}

/// Whether Vim would take `pattern` literally, in a search in that direction.
pub fn is_plain(direction: Direction, pattern: &str) -> bool {
    // The search's own key would end the pattern.
    pattern.chars().all(|key| {
        (' '..='~').contains(&key) && !MAGIC.contains(key) && key != direction.search_key()
    })
}

/// Reads the keys of at most one command.
pub fn parse(keys: &str) -> ParsedKeys<'_> {
    let (count, keys) = split_count(keys);
    let whole = |motion| ParsedKeys::Whole(VimCommand { count, motion });
    match *keys.as_bytes() {
        [] | [b'g'] => ParsedKeys::Partial,
        [b'f' | b'F' | b't' | b'T'] => ParsedKeys::Finding,
        [key @ (b'f' | b'F' | b't' | b'T'), byte @ b' '..=b'~'] => {
            let direction = if key.is_ascii_lowercase() {
                Direction::Forward
            } else {
                Direction::Back
            };
            let till = matches!(key, b't' | b'T');
            whole(VimMotion::Find(Find {
                direction,
                till,
                byte,
            }))
        }
        [key @ (b'/' | b'?'), ..] => {
            let direction = if key == b'/' {
                Direction::Forward
            } else {
                Direction::Back
            };
            let text = &keys[1..];
            match text.strip_suffix(ENTER) {
                Some(pattern) if is_plain(direction, pattern) => {
                    whole(VimMotion::Search(direction, pattern))
                }
                None if is_plain(direction, text) => ParsedKeys::Searching,
                _ => ParsedKeys::NotPlain,
            }
        }
        _ => match SIMPLE_MOTIONS.iter().find(|(listed, _)| *listed == keys) {
            Some(&(_, motion)) => whole(motion),
            None => ParsedKeys::Unsupported,
        },
    }
}

/// The count at the start of `keys`, and the keys after it.
fn split_count(keys: &str) -> (u32, &str) {
    let mut count = 0;
    for (index, key) in keys.char_indices() {
        match count::append(count, key) {
            Some(longer) => count = longer,
            None => return (count, &keys[index..]),
        }
    }
    (count, "")
}

/// The commands in `keys`, up to the first keys that are not one.
pub fn commands(mut keys: &str) -> impl Iterator<Item = VimCommand<'_>> {
    std::iter::from_fn(move || {
        let (command, rest) = split_command(keys)?;
        keys = rest;
        Some(command)
    })
}

/// The first command in `keys`, and the keys after it.
fn split_command(keys: &str) -> Option<(VimCommand<'_>, &str)> {
    for length in 1..=keys.len() {
        if let Some((start, rest)) = keys.split_at_checked(length)
            && let ParsedKeys::Whole(command) = parse(start)
        {
            return Some((command, rest));
        }
    }
    None
}

/// What Ctrl-W leaves of a search's text. It erases any spaces, and then a run of word characters or of punctuation.
pub fn without_last_word(pattern: &str) -> &str {
    let is_word = |key: char| key.is_ascii_alphanumeric() || key == '_';
    let pattern = pattern.trim_end_matches(' ');
    let ends_in_word = pattern.ends_with(is_word);
    pattern.trim_end_matches(|key: char| key != ' ' && is_word(key) == ends_in_word)
}

/// Keys as a screen shows them.
pub fn shown(keys: &str) -> String {
    keys.replace(' ', "<Space>").replace(ENTER, "<CR>")
}

/// Keys in Vim's notation.
pub fn notation(keys: &str) -> String {
    shown(&keys.replace('<', "<lt>"))
}
