//! Solves as people do: one named step at a time, the easiest first.

mod basics;
mod chains;
mod explain;
mod rectangles;
mod subsets;
mod wings;

pub(super) use explain::list;

use super::grid::{CellId, Cells, Digit, House, Houses, SudokuGrid};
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

/// A named kind of deduction.
#[derive(Debug)]
pub struct Technique {
    /// In commands, saves and results, and so never changed.
    pub id: &'static str,
    pub name: &'static str,
    pub grade: Grade,
    finder: Finder,
}

/// Says whether a finder may return this step, or must look on. Drills use it to check the player's own step.
type StepFilter<'a> = &'a dyn Fn(&SolverStep) -> bool;
type Finder = fn(&Position, StepFilter) -> Option<SolverStep>;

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

    pub fn find(&self, position: &Position) -> Option<SolverStep> {
        self.find_where(position, |_| true)
    }

    /// Looks through every instance of the technique for one that is `wanted`.
    pub fn find_where(
        &self,
        position: &Position,
        wanted: impl Fn(&SolverStep) -> bool,
    ) -> Option<SolverStep> {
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
/// How many of the first [`TECHNIQUES`] are singles.
const SINGLES: usize = 2;

/// One deduction: it places a digit, or removes candidates.
#[derive(Clone, Debug)]
pub struct SolverStep {
    pub places: Option<Candidate>,
    pub removes: Candidates,
    /// The candidates that the reasoning rests on.
    pub pattern: Candidates,
    reason: StepReason,
}

/// Why a step holds, in enough detail to explain it.
#[derive(Clone, Debug)]
enum StepReason {
    /// A hidden single: the digit has no other place in this house.
    OnlyPlace(House),
    /// A naked single: this cell has no other candidate.
    OnlyDigit(CellId),
    /// Within `house`, a digit can go only where `other` crosses it.
    Locked {
        house: House,
        other: House,
    },
    /// Some cells of the house hold only as many digits as there are cells.
    Naked(House),
    /// Some digits of the house fit in only as many cells as there are digits.
    Hidden(House),
    /// An X-Wing or a Swordfish: in `lines`, a digit fits only where the `crossing` lines meet them.
    Fish {
        lines: Houses,
        crossing: Houses,
    },
    /// A Skyscraper or a kite: two lines with two places each for a digit. The `near` places see each other, so one of
    /// the `far` places holds the digit.
    Strings {
        lines: [House; 2],
        near: Cells,
        far: Cells,
    },
    /// An XY-Wing or an XYZ-Wing. The `pincers` are two cells that the `pivot` sees.
    Wing {
        pivot: CellId,
        pincers: Cells,
    },
    /// A W-Wing: `digit` goes in one of two places in `house`, each of which sees one of the `twins`.
    Twins {
        twins: Cells,
        house: House,
        digit: Digit,
    },
    Rectangle(rectangles::RectangleEscape),
    /// If `start` is false, each of `then` is true in turn.
    Chain {
        start: Candidate,
        then: Vec<Candidate>,
    },
}

impl SolverStep {
    fn placing(candidate: Candidate, reason: StepReason) -> Self {
        Self {
            places: Some(candidate),
            removes: Candidates::default(),
            pattern: Candidates::one(candidate),
            reason,
        }
    }

    /// A pattern that removes nothing is no step.
    fn removing(removes: Candidates, pattern: Candidates, reason: StepReason) -> Option<Self> {
        if removes.is_empty() {
            return None;
        }
        Some(Self {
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
pub fn next_step(position: &Position) -> Option<(&'static Technique, SolverStep)> {
    TECHNIQUES
        .iter()
        .find_map(|technique| Some((technique, technique.find(position)?)))
}

/// A step on the way through a puzzle.
pub struct PathStep {
    /// The position that the step is taken from.
    pub before: Position,
    pub technique: &'static Technique,
    pub step: SolverStep,
}

/// Takes the easiest step again and again, until the puzzle is solved or no technique applies.
pub fn path(mut position: Position) -> impl Iterator<Item = PathStep> {
    std::iter::from_fn(move || {
        let (technique, step) = next_step(&position)?;
        let before = position.clone();
        step.apply(&mut position);
        Some(PathStep {
            before,
            technique,
            step,
        })
    })
}

/// The hardest technique on the easiest way through `puzzle`; `None` if those up to `max_grade` do not solve it.
pub fn hardest(puzzle: &SudokuGrid, max_grade: Grade) -> Option<&'static Technique> {
    let mut position = Position::new(puzzle);
    let mut hardest_index = 0;
    loop {
        // Once the harder single has been needed, no single can change the answer. They are then placed all at once,
        // which is much quicker than step by step.
        let mut first_to_try = 0;
        if hardest_index >= SINGLES - 1 {
            position.fill_singles().ok()?;
            first_to_try = SINGLES;
        }
        if position.is_solved() {
            return Some(&TECHNIQUES[hardest_index]);
        }

        let (index, step) = TECHNIQUES
            .iter()
            .enumerate()
            .skip(first_to_try)
            .take_while(|(_, technique)| technique.grade <= max_grade)
            .find_map(|(index, technique)| Some((index, technique.find(&position)?)))?;
        step.apply(&mut position);
        hardest_index = hardest_index.max(index);
    }
}

pub fn grade(puzzle: &SudokuGrid) -> Grade {
    hardest(puzzle, Grade::Master).map_or(Grade::Beyond, |technique| technique.grade)
}
