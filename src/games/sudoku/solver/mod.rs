//! Solves as people do: one named step at a time, the easiest first.

mod basics;
mod chains;
mod explain;
mod rectangles;
mod subsets;
mod wings;

pub(super) use explain::list;

use super::grid::{Cell, Cells, Digit, Grid, House, Houses};
use super::position::{Candidate, Candidates, Position};

/// How hard a technique is, and so a puzzle that needs it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Grade {
    Easy,
    Medium,
    Hard,
    Expert,
    Master,
    /// No technique here is enough.
    Beyond,
}

impl Grade {
    /// Those that can be dealt.
    pub const LEVELS: [Self; 5] = [
        Self::Easy,
        Self::Medium,
        Self::Hard,
        Self::Expert,
        Self::Master,
    ];

    pub const fn name(self) -> &'static str {
        ["easy", "medium", "hard", "expert", "master", "beyond"][self as usize]
    }

    pub fn of_level(name: &str) -> Option<Self> {
        Self::LEVELS
            .into_iter()
            .find(|level| level.name().eq_ignore_ascii_case(name))
    }
}

#[derive(Debug)]
pub struct Technique {
    /// In commands, saves and results, and so never changed.
    pub id: &'static str,
    pub name: &'static str,
    pub grade: Grade,
    finder: Finder,
}

/// Which steps a search may stop at.
type Wanted<'a> = &'a dyn Fn(&Step) -> bool;
type Finder = fn(&Position, Wanted) -> Option<Step>;

impl Technique {
    /// By its id or its name, however that is capitalised or hyphenated.
    pub fn named(text: &str) -> Option<&'static Self> {
        let letters = |text: &str| text.to_lowercase().replace(['-', '_', ' '], "");
        TECHNIQUES.iter().find(|technique| {
            [technique.id, technique.name]
                .map(letters)
                .contains(&letters(text))
        })
    }

    pub fn find(&self, position: &Position) -> Option<Step> {
        self.find_where(position, |_| true)
    }

    /// Looks through every instance of the technique for one that is `wanted`.
    pub fn find_where(&self, position: &Position, wanted: impl Fn(&Step) -> bool) -> Option<Step> {
        (self.finder)(position, &wanted)
    }

    pub fn is_easier_than(&self, other: &Self) -> bool {
        let rank = |technique| TECHNIQUES.iter().position(|known| known == technique);
        rank(self) < rank(other)
    }

    /// Whether its step is to place a digit. The others remove candidates.
    pub fn places(&self) -> bool {
        self.grade == Grade::Easy
    }
}

impl PartialEq for Technique {
    fn eq(&self, other: &Self) -> bool {
        self.id == other.id
    }
}

const fn technique(
    id: &'static str,
    name: &'static str,
    grade: Grade,
    finder: Finder,
) -> Technique {
    Technique {
        id,
        name,
        grade,
        finder,
    }
}

/// The easiest first.
#[rustfmt::skip]
pub static TECHNIQUES: [Technique; 19] = { use Grade::*; [
    technique("hidden-single",    "hidden single",    Easy,   basics::hidden_single),
    technique("naked-single",     "naked single",     Easy,   basics::naked_single),
    technique("pointing",         "pointing",         Medium, basics::pointing),
    technique("claiming",         "claiming",         Medium, basics::claiming),
    technique("naked-pair",       "naked pair",       Medium, subsets::naked::<2>),
    technique("hidden-pair",      "hidden pair",      Medium, subsets::hidden::<2>),
    technique("naked-triple",     "naked triple",     Hard,   subsets::naked::<3>),
    technique("x-wing",           "X-Wing",           Hard,   subsets::fish::<2>),
    technique("hidden-triple",    "hidden triple",    Hard,   subsets::hidden::<3>),
    technique("swordfish",        "Swordfish",        Hard,   subsets::fish::<3>),
    technique("skyscraper",       "Skyscraper",       Expert, wings::skyscraper),
    technique("two-string-kite",  "two-string kite",  Expert, wings::kite),
    technique("xy-wing",          "XY-Wing",          Expert, wings::xy_wing),
    technique("xyz-wing",         "XYZ-Wing",         Expert, wings::xyz_wing),
    technique("w-wing",           "W-Wing",           Expert, wings::w_wing),
    technique("unique-rectangle", "unique rectangle", Expert, rectangles::unique_rectangle),
    technique("naked-quad",       "naked quad",       Expert, subsets::naked::<4>),
    technique("hidden-quad",      "hidden quad",      Expert, subsets::hidden::<4>),
    technique("chain",            "alternating inference chain", Master, chains::shortest),
]};
const SINGLES: usize = 2;

#[derive(Clone, Debug)]
pub struct Step {
    pub places: Option<Candidate>,
    pub removes: Candidates,
    /// The candidates that the reasoning rests on.
    pub pattern: Candidates,
    reason: Reason,
}

#[derive(Clone, Debug)]
enum Reason {
    OnlyPlace(House),
    OnlyDigit(Cell),
    /// Within `house`, a digit can go only where `other` crosses it.
    Locked {
        house: House,
        other: House,
    },
    Naked(House),
    Hidden(House),
    Fish {
        lines: Houses,
        crossing: Houses,
    },
    /// Two lines with two places each for a digit: the `near` ones see each other.
    Strings {
        lines: [House; 2],
        near: Cells,
        far: Cells,
    },
    Wing {
        pivot: Cell,
        pincers: Cells,
    },
    /// `digit` goes in one of two places in `house`, each of which sees one of the `twins`.
    Twins {
        twins: Cells,
        house: House,
        digit: Digit,
    },
    Rectangle(rectangles::Escape),
    /// If `start` is false, each of `then` is true in turn.
    Chain {
        start: Candidate,
        then: Vec<Candidate>,
    },
}

impl Step {
    fn placing(candidate: Candidate, reason: Reason) -> Self {
        Self {
            places: Some(candidate),
            removes: Candidates::default(),
            pattern: Candidates::one(candidate),
            reason,
        }
    }

    /// A pattern that removes nothing is no step.
    fn removing(removes: Candidates, pattern: Candidates, reason: Reason) -> Option<Self> {
        (!removes.is_empty()).then_some(Self {
            places: None,
            removes,
            pattern,
            reason,
        })
    }

    pub fn apply(&self, position: &mut Position) {
        position.remove(self.removes);
        if let Some(candidate) = self.places {
            position.place(candidate);
        }
    }
}

/// The easiest step that there is. `position` must lead to exactly one solution.
pub fn next_step(position: &Position) -> Option<(&'static Technique, Step)> {
    TECHNIQUES
        .iter()
        .find_map(|technique| Some((technique, technique.find(position)?)))
}

/// The easiest way on from `position`, as far as it leads: each step, with the position that it is taken from.
pub fn path(mut position: Position) -> impl Iterator<Item = (Position, &'static Technique, Step)> {
    std::iter::from_fn(move || {
        let (technique, step) = next_step(&position)?;
        let before = position.clone();
        step.apply(&mut position);
        Some((before, technique, step))
    })
}

/// The hardest technique on the easiest way through `puzzle`; `None` if those up to `most` do not solve it.
pub fn hardest(puzzle: &Grid, most: Grade) -> Option<&'static Technique> {
    let allowed = || {
        TECHNIQUES
            .iter()
            .enumerate()
            .take_while(|(_, technique)| technique.grade <= most)
    };
    let mut position = Position::new(puzzle);
    let mut hardest = 0;
    loop {
        // Once a single cannot be the hardest step, they are all placed at once.
        let known = if hardest + 1 >= SINGLES { SINGLES } else { 0 };
        if known > 0 {
            position.fill_singles().ok()?;
        }
        if position.is_solved() {
            return Some(&TECHNIQUES[hardest]);
        }
        let (index, step) = allowed()
            .skip(known)
            .find_map(|(index, technique)| Some((index, technique.find(&position)?)))?;
        step.apply(&mut position);
        hardest = hardest.max(index);
    }
}

pub fn grade(puzzle: &Grid) -> Grade {
    hardest(puzzle, Grade::Master).map_or(Grade::Beyond, |technique| technique.grade)
}
