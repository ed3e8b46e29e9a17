//! A round of positions in which one technique is the easiest step, and the judging of the player's moves.

pub mod course;
mod deal;

use super::generate::Puzzle;
use super::grid::SudokuGrid;
use super::hint::SudokuHint;
use super::position::{Candidate, Candidates, Position};
use super::sheet::Worksheet;
use super::solver::{SolverStep, TECHNIQUES, Technique};
use crate::game::Seed;
use crate::words::count;

/// The positions in a round.
pub const ROUND_LENGTH: usize = 5;
/// A round with this many right passes.
pub const PASS_MARK: usize = 4;

/// One position. Its givens are all the digits on the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Problem {
    pub puzzle: Puzzle,
    pub candidates: Candidates,
}

impl Problem {
    pub fn position(&self) -> Position {
        Position::narrowed(&self.puzzle.givens, self.candidates)
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Drill {
    pub technique: &'static Technique,
    pub problems: [Problem; ROUND_LENGTH],
    /// For each problem that is over, whether it was done without a miss or a hint.
    pub results: Vec<bool>,
    /// The current problem has had a miss or a hint, and so cannot count as right.
    pub spoiled: bool,
}

/// What a change to the sheet amounts to. The words are for the player.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum DrillVerdict {
    /// No move yet, only notes.
    Pending,
    /// A digit was placed, where marks are to be removed.
    Misplaced,
    /// The step removes more than this.
    Partly(String),
    /// The step is complete.
    Made(String),
    /// The move is not part of any step of this technique.
    Missed(String),
}

impl Drill {
    /// The level of its runs.
    pub const LEVEL: &str = "drill";

    pub fn deal(technique: &'static Technique, seed: Seed) -> Self {
        Self {
            technique,
            problems: deal::round(technique, seed),
            results: Vec::new(),
            spoiled: false,
        }
    }

    /// The current problem, or the last once the round is over.
    pub fn problem(&self) -> &Problem {
        &self.problems[self.results.len().min(ROUND_LENGTH - 1)]
    }

    pub fn sheet(&self) -> Worksheet {
        Worksheet::with_work(
            self.problem().puzzle,
            &SudokuGrid::EMPTY,
            self.problem().candidates,
        )
    }

    /// How many problems were done right.
    pub fn right(&self) -> usize {
        self.results.iter().filter(|&&right| right).count()
    }

    /// Records the current problem's result, and returns the next one's sheet if there is one.
    pub fn finish_problem(&mut self) -> Option<Worksheet> {
        self.results.push(!self.spoiled);
        self.spoiled = false;
        (self.results.len() < ROUND_LENGTH).then(|| self.sheet())
    }

    /// The marks that the player has removed so far.
    fn removed(&self, sheet: &Worksheet) -> Candidates {
        self.problem().candidates - sheet.marks()
    }

    /// A position may hold several instances of the technique, and any will do. This finds one that is `wanted`.
    fn find_instance(&self, wanted: impl Fn(&SolverStep) -> bool) -> Option<SolverStep> {
        self.technique
            .find_where(&self.problem().position(), wanted)
    }

    /// The instance that the player has begun on, if they have.
    fn begun_instance(&self, removed: Candidates) -> Option<SolverStep> {
        self.find_instance(|step| !(step.removes & removed).is_empty())
    }

    /// A hint at the step, after which the problem no longer counts as right.
    pub fn reveal_step(&mut self, sheet: &Worksheet) -> Option<SudokuHint> {
        self.spoiled = true;
        let step = self
            .begun_instance(self.removed(sheet))
            .or_else(|| self.find_instance(|_| true))?;
        Some(SudokuHint::of_step(
            self.technique,
            &step,
            &self.problem().position(),
        ))
    }

    /// Judges all that the player has changed in the current problem.
    pub fn judge(&self, sheet: &Worksheet) -> DrillVerdict {
        let placed = sheet
            .grid()
            .digits()
            .find(|&(cell, _)| !sheet.is_given(cell));
        match placed {
            Some(placed) if self.technique.places() => self.judge_placement(placed),
            Some(_) => DrillVerdict::Misplaced,
            None if self.technique.places() => DrillVerdict::Pending,
            None => self.judge_removals(self.removed(sheet)),
        }
    }

    fn judge_placement(&self, placed: Candidate) -> DrillVerdict {
        match self.find_instance(|step| step.places == Some(placed)) {
            Some(step) => self.made(&step),
            None => DrillVerdict::Missed(self.explain_miss(placed)),
        }
    }

    /// Every removal must be one that some instance makes. The step is made once one instance has nothing left to
    /// remove.
    fn judge_removals(&self, removed: Candidates) -> DrillVerdict {
        for mark in removed.iter() {
            if self.find_instance(|step| step.removes.has(mark)).is_none() {
                return DrillVerdict::Missed(self.explain_miss(mark));
            }
        }
        if let Some(step) = self.find_instance(|step| (step.removes - removed).is_empty()) {
            return self.made(&step);
        }
        let Some(step) = self.begun_instance(removed) else {
            return DrillVerdict::Pending;
        };
        let left = count((step.removes - removed).iter().count(), "more mark");
        DrillVerdict::Partly(format!("Right so far. The same step removes {left}."))
    }

    fn made(&self, step: &SolverStep) -> DrillVerdict {
        let praise = if self.spoiled {
            "That was it."
        } else {
            "Right!"
        };
        DrillVerdict::Made(format!("{praise} {} Here is the next.", step.effect()))
    }

    /// Why placing or removing `candidate` is not the step.
    fn explain_miss(&self, candidate: Candidate) -> String {
        let (cell, digit) = candidate;
        let places = self.technique.places();
        let is_answer = self.problem().puzzle.solution[cell] == Some(digit);
        let fact = if is_answer {
            format!("{cell} is {digit}")
        } else {
            format!("{cell} is not {digit}")
        };
        if places && !is_answer {
            return format!("{fact}.");
        }
        if !places && is_answer {
            return format!("{fact}, so that mark must stay.");
        }

        // The move is correct, but this technique does not justify it.
        let position = self.problem().position();
        let makes_the_move = |step: &SolverStep| {
            if places {
                step.places == Some(candidate)
            } else {
                step.removes.has(candidate)
            }
        };
        let other = TECHNIQUES
            .iter()
            .find(|other| other.find_where(&position, makes_the_move).is_some());
        match other {
            Some(other) => format!("{fact}, but by another technique: {}.", other.name),
            None => format!("{fact}, but no {} shows it.", self.technique.name),
        }
    }
}
