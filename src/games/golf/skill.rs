//! The groups of motions that levels allow, lessons teach and the profile counts.

use super::command::{VimMotion, commands};
use super::page::WordKind;

/// A group of motions that are taught together. They are in the order of the lessons; [`TEXTS`] has their keys.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum VimSkill {
    LeftRight,
    UpDown,
    Words,
    Ends,
    BigWords,
    LineEnds,
    LineStarts,
    Jumps,
    Finds,
    Tills,
    RepeatFinds,
    Brackets,
    Paragraphs,
    Stars,
    Searches,
    RepeatSearches,
}

/// The skills' names in saves, counts, achievements and commands. They never change.
#[rustfmt::skip]
pub const IDS: [&str; 16] = [
    "sideways", "upright", "words", "ends", "big-words", "edges", "heads", "jumps",
    "find", "till", "refind", "brackets", "paragraphs", "star", "search", "next",
];

struct SkillText {
    title: &'static str,
    keys: &'static str,
    /// Keys stand between backticks.
    lesson: &'static str,
}

/// In the order of [`VimSkill`].
const TEXTS: [SkillText; 16] = [
    SkillText {
        title: "Left and right",
        keys: "h l",
        lesson: "`h` goes left and `l` right. A count repeats any motion: `4l` goes four.",
    },
    SkillText {
        title: "Down and up",
        keys: "j k",
        lesson: "`j` goes down and `k` up. The margin gives the count for each line: `5j`.",
    },
    SkillText {
        title: "Words",
        keys: "w b",
        lesson: "`w` goes to the start of the next word, and `b` back. Punctuation is a word too.",
    },
    SkillText {
        title: "Word ends",
        keys: "e ge",
        lesson: "`e` goes to the end of a word, and `ge` back to the end of the one before.",
    },
    SkillText {
        title: "Big words",
        keys: "W B E gE",
        lesson: "`W` `B` `E` `gE` do the same, but only a space ends their words.",
    },
    SkillText {
        title: "Line ends",
        keys: "0 ^ $",
        lesson: "`0` goes to the first column, `^` to the first character and `$` to the last.",
    },
    SkillText {
        title: "Line starts",
        keys: "+ -",
        lesson: "`+` and `-` go down and up, to the first character of the line.",
    },
    SkillText {
        title: "Top and bottom",
        keys: "gg G",
        lesson: "`gg` goes to the first line, `G` to the last, and `7G` to line 7.",
    },
    SkillText {
        title: "Find",
        keys: "f F",
        lesson: "`fx` goes to the next x on the line, and `Fx` to the one before.",
    },
    SkillText {
        title: "Till",
        keys: "t T",
        lesson: "`tx` and `Tx` stop one short of the x. Aim at a rare neighbour.",
    },
    SkillText {
        title: "Find again",
        keys: "; ,",
        lesson: "`;` repeats the last find, and `,` repeats it the other way.",
    },
    SkillText {
        title: "Brackets",
        keys: "%",
        lesson: "`%` goes to the partner of the first bracket under or after the cursor.",
    },
    SkillText {
        title: "Paragraphs",
        keys: "{ }",
        lesson: "`}` goes down to the next empty line, and `{` up.",
    },
    SkillText {
        title: "Same word",
        keys: "* #",
        lesson: "`*` goes to the next use of the word under the cursor, and `#` to the last.",
    },
    SkillText {
        title: "Search",
        keys: "/ ?",
        lesson: "`/ab` and Enter go to the next ab on the page. `?ab` looks backwards.",
    },
    SkillText {
        title: "Search again",
        keys: "n N",
        lesson: "`n` repeats the last search, and `N` repeats it the other way.",
    },
];

impl VimSkill {
    #[rustfmt::skip]
    pub const ALL: [Self; 16] = {
        use VimSkill::*;
        [LeftRight, UpDown, Words, Ends, BigWords, LineEnds, LineStarts, Jumps,
         Finds, Tills, RepeatFinds, Brackets, Paragraphs, Stars, Searches, RepeatSearches]
    };

    pub fn of(motion: VimMotion) -> Self {
        match motion {
            VimMotion::Column(_) => Self::LeftRight,
            VimMotion::Line(_) => Self::UpDown,
            VimMotion::WordStart(_, WordKind::Word) => Self::Words,
            VimMotion::WordEnd(_, WordKind::Word) => Self::Ends,
            VimMotion::WordStart(..) | VimMotion::WordEnd(..) => Self::BigWords,
            VimMotion::LineStart | VimMotion::FirstNonBlank | VimMotion::LineEnd => Self::LineEnds,
            VimMotion::LineHead(_) => Self::LineStarts,
            VimMotion::Jump(_) => Self::Jumps,
            VimMotion::Find(find) if find.till => Self::Tills,
            VimMotion::Find(_) => Self::Finds,
            VimMotion::RepeatFind(_) => Self::RepeatFinds,
            VimMotion::Percent => Self::Brackets,
            VimMotion::Paragraph(_) => Self::Paragraphs,
            VimMotion::SearchWord(_) => Self::Stars,
            VimMotion::Search(..) => Self::Searches,
            VimMotion::RepeatSearch(_) => Self::RepeatSearches,
        }
    }

    /// For a skill that repeats a motion, a skill that gives it something to repeat.
    pub fn prerequisite(self) -> Option<Self> {
        match self {
            Self::RepeatFinds => Some(Self::Finds),
            Self::RepeatSearches => Some(Self::Stars),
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
        TEXTS[self as usize].title
    }

    pub fn keys(self) -> &'static str {
        TEXTS[self as usize].keys
    }

    pub fn lesson(self) -> &'static str {
        TEXTS[self as usize].lesson
    }

    /// Its bit in a [`SkillSet`].
    const fn bit(self) -> u32 {
        1 << self as u32
    }
}

/// A set of skills, with a bit for each.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct SkillSet(u32);

impl SkillSet {
    /// This one and all that are taught before it.
    pub const fn up_to(last: VimSkill) -> Self {
        let earlier = last.bit() - 1;
        Self(earlier | last.bit())
    }

    /// The skills that these keys use.
    pub fn used_by(keys: &str) -> Self {
        commands(keys)
            .map(|command| VimSkill::of(command.motion))
            .collect()
    }

    pub fn has(self, skill: VimSkill) -> bool {
        self.0 & skill.bit() != 0
    }

    pub fn with(self, skill: VimSkill) -> Self {
        Self(self.0 | skill.bit())
    }

    pub fn iter(self) -> impl DoubleEndedIterator<Item = VimSkill> {
        VimSkill::ALL
            .into_iter()
            .filter(move |&skill| self.has(skill))
    }

    /// "find,till"
    pub fn ids(self) -> String {
        self.iter().map(VimSkill::id).collect::<Vec<_>>().join(",")
    }

    /// Reads [`SkillSet::ids`].
    pub fn parse(ids: &str) -> Result<Self, String> {
        let unknown = |id: &str| {
            format!(
                "there are no motions called {id:?}; there are {}",
                IDS.join(", ")
            )
        };
        ids.split([',', ' '])
            .filter(|id| !id.is_empty())
            .map(|id| VimSkill::named(id).ok_or_else(|| unknown(id)))
            .collect()
    }
}

impl FromIterator<VimSkill> for SkillSet {
    fn from_iter<T: IntoIterator<Item = VimSkill>>(skills: T) -> Self {
        skills.into_iter().fold(Self::default(), Self::with)
    }
}
