//! Vim's motions, and how keys are read as them.

use super::page::Unit;
use crate::games::trainer::count;
use std::fmt;

pub const ENTER: char = '\r';
/// In a search, Vim reads these as more than themselves.
const MAGIC: &str = ".*[~^$\\";

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Way {
    Forward,
    Back,
}

impl Way {
    pub const BOTH: [Self; 2] = [Self::Forward, Self::Back];

    /// Where a repeat goes that is made `relative` to this way.
    pub fn then(self, relative: Self) -> Self {
        if self == relative {
            Self::Forward
        } else {
            Self::Back
        }
    }

    fn pick<T>(self, forward: T, back: T) -> T {
        if self == Self::Forward { forward } else { back }
    }
}

/// `f`, `F`, `t` or `T`, with its character.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Find {
    pub way: Way,
    /// It stops one short.
    pub till: bool,
    pub byte: u8,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Motion<'a> {
    Column(Way),
    Line(Way),
    WordStart(Way, Unit),
    WordEnd(Way, Unit),
    LineStart,
    FirstNonBlank,
    LineEnd,
    /// To the first non-blank of another line.
    LineHead(Way),
    /// To the last or first line, or to the one that the count names.
    Jump(Way),
    Find(Find),
    RepeatFind(Way),
    /// To the matching bracket, or as many hundredths into the page as the count says.
    Percent,
    Paragraph(Way),
    /// An empty pattern is the last one again.
    Search(Way, &'a str),
    RepeatSearch(Way),
    SearchWord(Way),
}

/// Every motion that takes no text, with its keys. Of two lines that are as good, par shows the earlier.
pub const PLAIN: [(&str, Motion); 28] = {
    use {Motion::*, Unit::*, Way::*};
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

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Command<'a> {
    /// 0 where none was typed.
    pub count: u32,
    pub motion: Motion<'a>,
}

/// The keys to type.
impl fmt::Display for Command<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&count::keys(self.count))?;
        match self.motion {
            Motion::Find(Find { way, till, byte }) => {
                write!(
                    f,
                    "{}{}",
                    if till {
                        way.pick('t', 'T')
                    } else {
                        way.pick('f', 'F')
                    },
                    char::from(byte)
                )
            }
            Motion::Search(way, pattern) => write!(f, "{}{pattern}{ENTER}", way.pick('/', '?')),
            motion => f.write_str(
                PLAIN
                    .iter()
                    .find(|plain| plain.1 == motion)
                    .map_or("", |plain| plain.0),
            ),
        }
    }
}

/// What some keys come to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Parsed<'a> {
    /// Nothing yet, a count, or a `g`.
    Partial,
    /// A find that waits for its character.
    Finding,
    /// A search that waits for Enter.
    Searching,
    Whole(Command<'a>),
    /// A search that Vim would not read as plain text.
    NotPlain,
    Unsupported,
}

/// Whether a search that way finds just what `pattern` says.
pub fn is_plain(way: Way, pattern: &str) -> bool {
    pattern
        .chars()
        .all(|key| (' '..='~').contains(&key) && !MAGIC.contains(key) && key != way.pick('/', '?'))
}

/// Reads the keys of at most one command.
pub fn parse(mut keys: &str) -> Parsed<'_> {
    let mut count = 0;
    while let Some(more) = keys
        .chars()
        .next()
        .and_then(|key| count::append(count, key))
    {
        count = more;
        keys = &keys[1..];
    }
    let whole = |motion| Parsed::Whole(Command { count, motion });
    match *keys.as_bytes() {
        [] | [b'g'] => Parsed::Partial,
        [b'f' | b'F' | b't' | b'T'] => Parsed::Finding,
        [key @ (b'f' | b'F' | b't' | b'T'), byte @ b' '..=b'~'] => {
            let way = if key.is_ascii_lowercase() {
                Way::Forward
            } else {
                Way::Back
            };
            whole(Motion::Find(Find {
                way,
                till: key.eq_ignore_ascii_case(&b't'),
                byte,
            }))
        }
        [key @ (b'/' | b'?'), ..] => {
            let way = if key == b'/' { Way::Forward } else { Way::Back };
            match keys[1..].strip_suffix(ENTER) {
                Some(pattern) if is_plain(way, pattern) => whole(Motion::Search(way, pattern)),
                None if is_plain(way, &keys[1..]) => Parsed::Searching,
                _ => Parsed::NotPlain,
            }
        }
        _ => PLAIN
            .iter()
            .find(|plain| plain.0 == keys)
            .map_or(Parsed::Unsupported, |plain| whole(plain.1)),
    }
}

/// The commands of a line of keys, up to the first that is not one.
pub fn commands(mut keys: &str) -> impl Iterator<Item = Command<'_>> {
    std::iter::from_fn(move || {
        let (length, command) =
            (1..=keys.len()).find_map(|length| match parse(keys.get(..length)?) {
                Parsed::Whole(command) => Some((length, command)),
                _ => None,
            })?;
        keys = &keys[length..];
        Some(command)
    })
}

/// Keys as a screen shows them.
pub fn shown(keys: &str) -> String {
    keys.replace(' ', "<Space>").replace(ENTER, "<CR>")
}

/// Keys in Vim's notation.
pub fn notation(keys: &str) -> String {
    shown(&keys.replace('<', "<lt>"))
}
