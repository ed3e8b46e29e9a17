//! Alternating inference chains: if one candidate is false, another is true, so whatever both rule out is false.

use super::{Reason, Step};
use crate::games::sudoku::grid::{Cells, Digits};
use crate::games::sudoku::position::{Candidate, Candidates, Position};

pub fn shortest(position: &Position) -> Option<Step> {
    let links = Links { position, all: position.candidates(), pairs: position.by_count()[2] };
    let mut best: Option<(Candidate, Vec<Candidate>)> = None;
    for start in links.all.iter() {
        let shorter_than = best.as_ref().map_or(usize::MAX, |(_, then)| then.len());
        if let Some(then) = links.chain_from(start, shorter_than) {
            best = Some((start, then));
        }
    }
    let (start, then) = best?;
    let removes = links.ruled_out_by(start) & links.ruled_out_by(*then.last()?);
    let mut pattern = Candidates::one(start);
    then.iter().for_each(|&candidate| pattern.add(candidate));
    Step::removing(removes, pattern, Reason::Chain { start, then })
}

struct Links<'a> {
    position: &'a Position,
    all: Candidates,
    /// The cells with two candidates.
    pairs: Cells,
}

/// A candidate that follows from the start being false.
struct Truth {
    candidate: Candidate,
    /// The index of the truth that it follows from.
    because: Option<usize>,
    length: usize,
}

impl Links<'_> {
    /// The weak links: what is false if this is true.
    fn ruled_out_by(&self, (cell, digit): Candidate) -> Candidates {
        let in_cell = Candidates::of(Cells::of(cell), Digits::ALL - Digits::of(digit));
        (in_cell | Candidates::of(cell.peers(), Digits::of(digit))) & self.all
    }

    /// The strong links: what is true if this is false.
    fn forced_without(&self, (cell, digit): Candidate) -> impl Iterator<Item = Candidate> {
        let other_digit =
            self.pairs.has(cell).then(|| (self.position.digits(cell) - Digits::of(digit)).only());
        let elsewhere = self.all[digit] - Cells::of(cell);
        let other_cells =
            cell.houses().into_iter().filter_map(move |house| (elsewhere & house.cells()).only());
        other_digit
            .flatten()
            .map(|other| (cell, other))
            .into_iter()
            .chain(other_cells.map(move |other| (other, digit)))
    }

    /// Searches breadth first for the fewest truths that lead from `start` to a removal.
    fn chain_from(&self, start: Candidate, shorter_than: usize) -> Option<Vec<Candidate>> {
        let targets = self.ruled_out_by(start);
        let mut truths: Vec<Truth> = Vec::new();
        let (mut known_true, mut known_false) = (Candidates::default(), Candidates::default());
        let (mut newly_false, mut because, mut length) = (Candidates::one(start), None, 1);
        while length < shorter_than {
            known_false = known_false | newly_false;
            for candidate in newly_false.iter().flat_map(|candidate| self.forced_without(candidate)) {
                if !known_true[candidate.1].has(candidate.0) {
                    known_true.add(candidate);
                    truths.push(Truth { candidate, because, length });
                    if !(self.ruled_out_by(candidate) & targets).is_empty() {
                        let back = std::iter::successors(truths.last(), |truth| truths.get(truth.because?));
                        let mut chain: Vec<_> = back.map(|truth| truth.candidate).collect();
                        chain.reverse();
                        return Some(chain);
                    }
                }
            }
            let next = because.map_or(0, |index| index + 1);
            let truth = truths.get(next)?;
            (newly_false, because, length) =
                (self.ruled_out_by(truth.candidate) - known_false, Some(next), truth.length + 1);
        }
        None
    }
}
