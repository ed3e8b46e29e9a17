//! A round of positions in which one technique is the easiest step, and the judging of the player's moves.

pub mod course;
mod deal;

use super::generate::Puzzle;
use super::grid::Grid;
use super::hint::Hint;
use super::position::{Candidate, Candidates, Position};
use super::sheet::Sheet;
use super::solver::{Step, TECHNIQUES, Technique};
use crate::game::Seed;
use crate::words::count;

/// The positions in a round.
pub const ROUND: usize = 5;
/// A round with this many right passes.
pub const PASS: usize = 4;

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
    pub problems: [Problem; ROUND],
    /// For each problem that is over, whether it was done without a miss or a hint.
    pub results: Vec<bool>,
    /// The open problem has had a miss or a hint.
    pub spoiled: bool,
}

/// What a change to the sheet amounts to. The words are for the player.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// No move yet, only notes.
    Pending,
    /// A digit was placed, where marks are to be removed.
    Misplaced,
    /// The step removes more than this.
    Partly(String),
    Made(String),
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

    /// The open problem, or the last.
    pub fn problem(&self) -> &Problem {
        &self.problems[self.results.len().min(ROUND - 1)]
    }

    pub fn sheet(&self) -> Sheet {
        Sheet::begun(
            self.problem().puzzle,
            &Grid::EMPTY,
            self.problem().candidates,
        )
    }

    pub fn right(&self) -> usize {
        self.results.iter().filter(|&&right| right).count()
    }

    /// Closes the open problem, and gives the next one's sheet if there is one.
    pub fn next(&mut self) -> Option<Sheet> {
        self.results.push(!std::mem::take(&mut self.spoiled));
        (self.results.len() < ROUND).then(|| self.sheet())
    }

    fn removed(&self, sheet: &Sheet) -> Candidates {
        self.problem().candidates - sheet.marks()
    }

    fn instance(&self, wanted: impl Fn(&Step) -> bool) -> Option<Step> {
        self.technique
            .find_where(&self.problem().position(), wanted)
    }

    /// The instance that the player has begun on, if they have.
    fn begun(&self, removed: Candidates) -> Option<Step> {
        self.instance(|step| !(step.removes & removed).is_empty())
    }

    /// A hint at the step, after which the problem no longer counts as right.
    pub fn give_away(&mut self, sheet: &Sheet) -> Option<Hint> {
        self.spoiled = true;
        let step = self
            .begun(self.removed(sheet))
            .or_else(|| self.instance(|_| true))?;
        Some(Hint::of_step(
            self.technique,
            &step,
            &self.problem().position(),
        ))
    }

    /// Every removal must be one that some instance makes. The step is made once one instance has nothing left to remove.
    pub fn judge(&self, sheet: &Sheet) -> Verdict {
        let placed = sheet
            .grid()
            .digits()
            .find(|&(cell, _)| !sheet.is_given(cell));
        match (placed, self.technique.places()) {
            (Some(_), false) => return Verdict::Misplaced,
            (None, true) => return Verdict::Pending,
            (Some(placed), true) => {
                let step = self.instance(|step| step.places == Some(placed));
                return step.map_or_else(|| self.miss(placed), |step| self.made(&step));
            }
            (None, false) => {}
        }
        let removed = self.removed(sheet);
        if let Some(stray) = removed
            .iter()
            .find(|&mark| self.instance(|step| step.removes.has(mark)).is_none())
        {
            return self.miss(stray);
        }
        if let Some(step) = self.instance(|step| (step.removes - removed).is_empty()) {
            return self.made(&step);
        }
        self.begun(removed).map_or(Verdict::Pending, |step| {
            let left = count((step.removes - removed).iter().count(), "more mark");
            Verdict::Partly(format!("Right so far. The same step removes {left}."))
        })
    }

    fn made(&self, step: &Step) -> Verdict {
        let praise = if self.spoiled {
            "That was it."
        } else {
            "Right!"
        };
        Verdict::Made(format!("{praise} {} Here is the next.", step.effect()))
    }

    /// Why placing or removing `candidate` is not the step.
    fn miss(&self, candidate: Candidate) -> Verdict {
        let (cell, digit) = candidate;
        let places = self.technique.places();
        let is_answer = self.problem().puzzle.solution[cell] == Some(digit);
        let position = self.problem().position();
        let name = self.technique.name;
        let shows = |step: &Step| {
            if places {
                step.places == Some(candidate)
            } else {
                step.removes.has(candidate)
            }
        };
        let other = || {
            TECHNIQUES
                .iter()
                .find(|other| other.find_where(&position, shows).is_some())
        };
        let claim = format!("{cell} is {}{digit}", if is_answer { "" } else { "not " });
        Verdict::Missed(match is_answer == places {
            false if places => format!("{claim}."),
            false => format!("{claim}, so that mark must stay."),
            true => match other() {
                Some(other) => format!("{claim}, but by another technique: {}.", other.name),
                None => format!("{claim}, but no {name} shows it."),
            },
        })
    }
}
