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
    pub const LEVELS: [Self; 5] = [Self::Easy, Self::Medium, Self::Hard, Self::Expert, Self::Master];

    pub const fn name(self) -> &'static str {
        ["easy", "medium", "hard", "expert", "master", "beyond"][self as usize]
    }

    pub fn of_level(name: &str) -> Option<Self> {
        Self::LEVELS.into_iter().find(|level| level.name().eq_ignore_ascii_case(name))
    }
}

#[derive(Debug)]
pub struct Technique {
    pub name: &'static str,
    pub grade: Grade,
    find: fn(&Position) -> Option<Step>,
}

/// The easiest first.
#[rustfmt::skip]
pub static TECHNIQUES: [Technique; 19] = [
    Technique { name: "hidden single",    grade: Grade::Easy,   find: basics::hidden_single },
    Technique { name: "naked single",     grade: Grade::Easy,   find: basics::naked_single },
    Technique { name: "pointing",         grade: Grade::Medium, find: basics::pointing },
    Technique { name: "claiming",         grade: Grade::Medium, find: basics::claiming },
    Technique { name: "naked pair",       grade: Grade::Medium, find: subsets::naked::<2> },
    Technique { name: "hidden pair",      grade: Grade::Medium, find: subsets::hidden::<2> },
    Technique { name: "naked triple",     grade: Grade::Hard,   find: subsets::naked::<3> },
    Technique { name: "X-Wing",           grade: Grade::Hard,   find: subsets::fish::<2> },
    Technique { name: "hidden triple",    grade: Grade::Hard,   find: subsets::hidden::<3> },
    Technique { name: "Swordfish",        grade: Grade::Hard,   find: subsets::fish::<3> },
    Technique { name: "Skyscraper",       grade: Grade::Expert, find: wings::skyscraper },
    Technique { name: "two-string kite",  grade: Grade::Expert, find: wings::kite },
    Technique { name: "XY-Wing",          grade: Grade::Expert, find: wings::xy_wing },
    Technique { name: "XYZ-Wing",         grade: Grade::Expert, find: wings::xyz_wing },
    Technique { name: "W-Wing",           grade: Grade::Expert, find: wings::w_wing },
    Technique { name: "unique rectangle", grade: Grade::Expert, find: rectangles::unique_rectangle },
    Technique { name: "naked quad",       grade: Grade::Expert, find: subsets::naked::<4> },
    Technique { name: "hidden quad",      grade: Grade::Expert, find: subsets::hidden::<4> },
    Technique { name: "alternating inference chain", grade: Grade::Master, find: chains::shortest },
];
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
        (!removes.is_empty()).then_some(Self { places: None, removes, pattern, reason })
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
    TECHNIQUES.iter().find_map(|technique| Some((technique, (technique.find)(position)?)))
}

/// The hardest technique on the easiest way through `puzzle`; `None` if those up to `most` do not solve it.
pub fn hardest(puzzle: &Grid, most: Grade) -> Option<&'static Technique> {
    let allowed = || TECHNIQUES.iter().enumerate().take_while(|(_, technique)| technique.grade <= most);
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
            .find_map(|(index, technique)| Some((index, (technique.find)(&position)?)))?;
        step.apply(&mut position);
        hardest = hardest.max(index);
    }
}

pub fn grade(puzzle: &Grid) -> Grade {
    hardest(puzzle, Grade::Master).map_or(Grade::Beyond, |technique| technique.grade)
}
