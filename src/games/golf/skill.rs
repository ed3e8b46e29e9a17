//! The groups of motions that levels allow, lessons teach and the profile counts.

use super::command::{Motion, commands};
use super::page::Unit;

/// In the order in which they are taught.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Skill {
    Sideways,
    Upright,
    Words,
    Ends,
    BigWords,
    Edges,
    Heads,
    Jumps,
    Finds,
    Tills,
    Refinds,
    Brackets,
    Paragraphs,
    Stars,
    Searches,
    Repeats,
}

/// The skills' names in saves, counts, achievements and commands. They never change.
#[rustfmt::skip]
pub const IDS: [&str; 16] = [
    "sideways", "upright", "words", "ends", "big-words", "edges", "heads", "jumps",
    "find", "till", "refind", "brackets", "paragraphs", "star", "search", "next",
];

/// A title, the keys, and a lesson in which keys stand between backticks.
#[rustfmt::skip]
const TEXTS: [(&str, &str, &str); 16] = [
    ("Left and right", "h l", "`h` goes left and `l` right. A count repeats any motion: `4l` goes four."),
    ("Down and up", "j k", "`j` goes down and `k` up. The margin gives the count for each line: `5j`."),
    ("Words", "w b", "`w` goes to the start of the next word, and `b` back. Punctuation is a word too."),
    ("Word ends", "e ge", "`e` goes to the end of a word, and `ge` back to the end of the one before."),
    ("Big words", "W B E gE", "`W` `B` `E` `gE` do the same, but only a space ends their words."),
    ("Line ends", "0 ^ $", "`0` goes to the first column, `^` to the first character and `$` to the last."),
    ("Line starts", "+ -", "`+` and `-` go down and up, to the first character of the line."),
    ("Top and bottom", "gg G", "`gg` goes to the first line, `G` to the last, and `7G` to line 7."),
    ("Find", "f F", "`fx` goes to the next x on the line, and `Fx` to the one before."),
    ("Till", "t T", "`tx` and `Tx` stop one short of the x. Aim at a rare neighbour."),
    ("Find again", "; ,", "`;` repeats the last find, and `,` repeats it the other way."),
    ("Brackets", "%", "`%` goes to the partner of the first bracket under or after the cursor."),
    ("Paragraphs", "{ }", "`}` goes down to the next empty line, and `{` up."),
    ("Same word", "* #", "`*` goes to the next use of the word under the cursor, and `#` to the last."),
    ("Search", "/ ?", "`/ab` and Enter go to the next ab on the page. `?ab` looks backwards."),
    ("Search again", "n N", "`n` repeats the last search, and `N` repeats it the other way."),
];

impl Skill {
    #[rustfmt::skip]
    pub const ALL: [Self; 16] = {
        use Skill::*;
        [Sideways, Upright, Words, Ends, BigWords, Edges, Heads, Jumps,
         Finds, Tills, Refinds, Brackets, Paragraphs, Stars, Searches, Repeats]
    };

    pub fn of(motion: Motion) -> Self {
        match motion {
            Motion::Column(_) => Self::Sideways,
            Motion::Line(_) => Self::Upright,
            Motion::WordStart(_, Unit::Word) => Self::Words,
            Motion::WordEnd(_, Unit::Word) => Self::Ends,
            Motion::WordStart(..) | Motion::WordEnd(..) => Self::BigWords,
            Motion::LineStart | Motion::FirstNonBlank | Motion::LineEnd => Self::Edges,
            Motion::LineHead(_) => Self::Heads,
            Motion::Jump(_) => Self::Jumps,
            Motion::Find(find) if find.till => Self::Tills,
            Motion::Find(_) => Self::Finds,
            Motion::RepeatFind(_) => Self::Refinds,
            Motion::Percent => Self::Brackets,
            Motion::Paragraph(_) => Self::Paragraphs,
            Motion::SearchWord(_) => Self::Stars,
            Motion::Search(..) => Self::Searches,
            Motion::RepeatSearch(_) => Self::Repeats,
        }
    }

    /// The skill whose motion this one makes again.
    pub fn repeats(self) -> Option<Self> {
        match self {
            Self::Refinds => Some(Self::Finds),
            Self::Repeats => Some(Self::Stars),
            _ => None,
        }
    }

    pub fn named(id: &str) -> Option<Self> {
        Self::ALL
            .into_iter()
            .find(|skill| skill.id().eq_ignore_ascii_case(id))
    }

    pub fn id(self) -> &'static str {
        IDS[self as usize]
    }

    pub fn title(self) -> &'static str {
        TEXTS[self as usize].0
    }

    pub fn keys(self) -> &'static str {
        TEXTS[self as usize].1
    }

    pub fn lesson(self) -> &'static str {
        TEXTS[self as usize].2
    }
}

/// A set of skills.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Skills(u32);

impl Skills {
    /// This one and all that are taught before it.
    pub const fn up_to(last: Skill) -> Self {
        Self((2 << last as u32) - 1)
    }

    /// Those that a line of keys uses.
    pub fn used_by(keys: &str) -> Self {
        commands(keys)
            .map(|command| Skill::of(command.motion))
            .collect()
    }

    pub fn has(self, skill: Skill) -> bool {
        self.0 & 1 << skill as u32 != 0
    }

    pub fn with(self, skill: Skill) -> Self {
        Self(self.0 | 1 << skill as u32)
    }

    pub fn iter(self) -> impl DoubleEndedIterator<Item = Skill> {
        Skill::ALL.into_iter().filter(move |&skill| self.has(skill))
    }

    /// "find,till"
    pub fn ids(self) -> String {
        self.iter().map(Skill::id).collect::<Vec<_>>().join(",")
    }

    /// Reads [`Skills::ids`].
    pub fn parse(ids: &str) -> Result<Self, String> {
        let unknown = |id: &str| {
            format!(
                "there are no motions called {id:?}; there are {}",
                IDS.join(", ")
            )
        };
        ids.split([',', ' '])
            .filter(|id| !id.is_empty())
            .map(|id| Skill::named(id).ok_or_else(|| unknown(id)))
            .collect()
    }
}

impl FromIterator<Skill> for Skills {
    fn from_iter<T: IntoIterator<Item = Skill>>(skills: T) -> Self {
        skills.into_iter().fold(Self::default(), Self::with)
    }
}
