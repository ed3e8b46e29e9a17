//! Alternating inference chains.
//!
//! Suppose that one candidate, the start, is false. Where it had a single alternative, that is true (a strong link).
//! A true candidate makes its rivals false (a weak link), and so on in turn. For any candidate found true in this way,
//! either it or the start holds, so whatever both of them rule out can be removed.

use super::{SolverStep, StepFilter, StepReason};
use crate::games::sudoku::grid::{Cells, Digits};
use crate::games::sudoku::position::{Candidate, Candidates, Position};

pub fn shortest(position: &Position, wanted: StepFilter) -> Option<SolverStep> {
    let links = Links {
        position,
        all: position.candidates(),
        pairs: position.by_count()[2],
        wanted,
    };
    let mut best = None;
    let mut best_length = usize::MAX;
    for start in links.all.iter() {
        if let Some((length, step)) = links.chain_from(start, best_length) {
            best = Some(step);
            best_length = length;
        }
    }
    best
}

/// What the search needs to follow links in one position.
struct Links<'a> {
    position: &'a Position,
    all: Candidates,
    /// The cells with two candidates.
    pairs: Cells,
    wanted: StepFilter<'a>,
}

/// A candidate that follows from the start being false.
struct Truth {
    candidate: Candidate,
    /// The index of the truth that it follows from.
    parent: Option<usize>,
    /// How many truths lead from the start to this one, itself included.
    length: usize,
}

/// The chain that ends in the last of `truths`.
fn chain_step(start: Candidate, truths: &[Truth], removes: Candidates) -> Option<SolverStep> {
    let back = std::iter::successors(truths.last(), |truth| truths.get(truth.parent?));
    let mut then: Vec<_> = back.map(|truth| truth.candidate).collect();
    then.reverse();
    let pattern = then.iter().copied().chain([start]).collect();
    SolverStep::removing(removes, pattern, StepReason::Chain { start, then })
}

impl Links<'_> {
    /// The weak links: what is false if this is true.
    fn ruled_out_by(&self, (cell, digit): Candidate) -> Candidates {
        let in_cell = Candidates::of(Cells::of(cell), Digits::ALL - Digits::of(digit));
        (in_cell | Candidates::of(cell.peers(), Digits::of(digit))) & self.all
    }

    /// The strong links: what is true if this is false.
    fn forced_without(&self, (cell, digit): Candidate) -> impl Iterator<Item = Candidate> {
        let other_digit = if self.pairs.has(cell) {
            (self.position.digits(cell) - Digits::of(digit)).only()
        } else {
            None
        };
        let in_same_cell = other_digit.map(|other| (cell, other));

        let elsewhere = self.all[digit] - Cells::of(cell);
        let in_same_house = cell
            .houses()
            .into_iter()
            .filter_map(move |house| (elsewhere & house.cells()).only())
            .map(move |other| (other, digit));
        in_same_cell.into_iter().chain(in_same_house)
    }

    /// Searches breadth first for the fewest truths that lead from `start` to a removal, and counts them.
    fn chain_from(&self, start: Candidate, shorter_than: usize) -> Option<(usize, SolverStep)> {
        let ruled_out_by_start = self.ruled_out_by(start);
        let mut truths: Vec<Truth> = Vec::new();
        let mut known_true = Candidates::default();
        let mut known_false = Candidates::default();
        let mut newly_false = Candidates::one(start);
        let mut parent = None;
        let mut length = 1;
        while length < shorter_than {
            known_false = known_false | newly_false;
            let forced = newly_false
                .iter()
                .flat_map(|candidate| self.forced_without(candidate));
            for candidate in forced {
                if known_true.has(candidate) {
                    continue;
                }
                known_true.add(candidate);
                truths.push(Truth {
                    candidate,
                    parent,
                    length,
                });

                let removes = self.ruled_out_by(candidate) & ruled_out_by_start;
                if !removes.is_empty()
                    && let Some(step) = chain_step(start, &truths, removes)
                    && (self.wanted)(&step)
                {
                    return Some((length, step));
                }
            }

            // `truths` is also the search's queue: follow the weak links of the next one.
            let next = parent.map_or(0, |index| index + 1);
            let truth = truths.get(next)?;
            newly_false = self.ruled_out_by(truth.candidate) - known_false;
            parent = Some(next);
            length = truth.length + 1;
        }
        None
    }
}
