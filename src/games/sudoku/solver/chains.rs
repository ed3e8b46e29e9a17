//! Alternating inference chains: if one candidate is false, another is true, so whatever both rule out is false.

use super::{Reason, Step, Wanted};
use crate::games::sudoku::grid::{Cells, Digits};
use crate::games::sudoku::position::{Candidate, Candidates, Position};

pub fn shortest(position: &Position, wanted: Wanted) -> Option<Step> {
    let links = Links {
        position,
        all: position.candidates(),
        pairs: position.by_count()[2],
        wanted,
    };
    let mut best: Option<(usize, Step)> = None;
    for start in links.all.iter() {
        let shorter_than = best.as_ref().map_or(usize::MAX, |&(length, _)| length);
        best = links.chain_from(start, shorter_than).or(best);
    }
    best.map(|(_, step)| step)
}

struct Links<'a> {
    position: &'a Position,
    all: Candidates,
    /// The cells with two candidates.
    pairs: Cells,
    wanted: Wanted<'a>,
}

/// A candidate that follows from the start being false.
struct Truth {
    candidate: Candidate,
    /// The index of the truth that it follows from.
    because: Option<usize>,
    length: usize,
}

/// The chain that ends in the last of `truths`.
fn step(start: Candidate, truths: &[Truth], removes: Candidates) -> Option<Step> {
    let back = std::iter::successors(truths.last(), |truth| truths.get(truth.because?));
    let mut then: Vec<_> = back.map(|truth| truth.candidate).collect();
    then.reverse();
    let pattern = then.iter().copied().chain([start]).collect();
    Step::removing(removes, pattern, Reason::Chain { start, then })
}

impl Links<'_> {
    /// The weak links: what is false if this is true.
    fn ruled_out_by(&self, (cell, digit): Candidate) -> Candidates {
        let in_cell = Candidates::of(Cells::of(cell), Digits::ALL - Digits::of(digit));
        (in_cell | Candidates::of(cell.peers(), Digits::of(digit))) & self.all
    }

    /// The strong links: what is true if this is false.
    fn forced_without(&self, (cell, digit): Candidate) -> impl Iterator<Item = Candidate> {
        let other_digit = self
            .pairs
            .has(cell)
            .then(|| (self.position.digits(cell) - Digits::of(digit)).only());
        let elsewhere = self.all[digit] - Cells::of(cell);
        let other_cells = cell
            .houses()
            .into_iter()
            .filter_map(move |house| (elsewhere & house.cells()).only());
        other_digit
            .flatten()
            .map(|other| (cell, other))
            .into_iter()
            .chain(other_cells.map(move |other| (other, digit)))
    }

    /// Searches breadth first for the fewest truths that lead from `start` to a removal, and counts them.
    fn chain_from(&self, start: Candidate, shorter_than: usize) -> Option<(usize, Step)> {
        let targets = self.ruled_out_by(start);
        let mut truths: Vec<Truth> = Vec::new();
        let mut known_true = Candidates::default();
        let mut known_false = Candidates::default();
        let mut newly_false = Candidates::one(start);
        let mut because = None;
        let mut length = 1;
        while length < shorter_than {
            known_false = known_false | newly_false;
            for candidate in newly_false
                .iter()
                .flat_map(|candidate| self.forced_without(candidate))
            {
                if !known_true[candidate.1].has(candidate.0) {
                    known_true.add(candidate);
                    truths.push(Truth {
                        candidate,
                        because,
                        length,
                    });
                    let removes = self.ruled_out_by(candidate) & targets;
                    if !removes.is_empty()
                        && let Some(step) = step(start, &truths, removes).filter(self.wanted)
                    {
                        return Some((length, step));
                    }
                }
            }
            let next = because.map_or(0, |index| index + 1);
            let truth = truths.get(next)?;
            newly_false = self.ruled_out_by(truth.candidate) - known_false;
            because = Some(next);
            length = truth.length + 1;
        }
        None
    }
}
