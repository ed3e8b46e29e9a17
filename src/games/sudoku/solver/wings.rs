//! Short patterns that put a digit in one of a few cells, and so in no cell that sees them all.

use super::{SolverStep, StepFilter, StepReason};
use crate::games::sudoku::grid::{CellId, Cells, Digit, Digits, House};
use crate::games::sudoku::position::Position;

/// The only two places for a digit in a house. If one end does not hold it, the other does.
#[derive(Clone, Copy)]
struct StrongLink {
    house: House,
    near: CellId,
    far: CellId,
}

/// Every strong link of `digit`, twice: once with each end as the near one.
fn strong_links(position: &Position, digit: Digit) -> impl Iterator<Item = StrongLink> {
    let both_ways = move |house: House| {
        let places = position.places(digit) & house.cells();
        let first = places.first()?;
        let second = (places - Cells::of(first)).only()?;
        let link = |near, far| StrongLink { house, near, far };
        Some([link(first, second), link(second, first)])
    };
    position
        .lacking(digit)
        .iter()
        .filter_map(both_ways)
        .flatten()
}

fn both(one: CellId, other: CellId) -> Cells {
    Cells::of(one) | Cells::of(other)
}

fn ordered_pairs<T: Copy>(items: &[T]) -> impl Iterator<Item = (T, T)> {
    items
        .iter()
        .flat_map(|&one| items.iter().map(move |&other| (one, other)))
}

/// Strong links in two parallel lines, whose near ends line up.
pub fn skyscraper(position: &Position, wanted: StepFilter) -> Option<SolverStep> {
    two_links(position, wanted, |one, other| {
        let lines_up =
            one.near.row() == other.near.row() || one.near.column() == other.near.column();
        one.house.kind() == other.house.kind() && lines_up
    })
}

/// Strong links in a row and a column, whose near ends share a block.
pub fn kite(position: &Position, wanted: StepFilter) -> Option<SolverStep> {
    two_links(position, wanted, |one, other| {
        one.house.kind() != other.house.kind() && one.near.block() == other.near.block()
    })
}

/// Two strong links whose near ends see each other. Those cannot both hold the digit, so one of the far ends does.
fn two_links(
    position: &Position,
    wanted: StepFilter,
    are_joined: fn(StrongLink, StrongLink) -> bool,
) -> Option<SolverStep> {
    for digit in Digit::all() {
        let links: Vec<_> = strong_links(position, digit)
            .filter(|link| !link.house.is_block())
            .collect();
        for (one, other) in ordered_pairs(&links) {
            let near = both(one.near, other.near);
            let far = both(one.far, other.far);
            if !are_joined(one, other) || (near | far).len() != 4 {
                continue;
            }

            let removes = position.within(far.seen_by_all() - near, Digits::of(digit));
            let pattern = position.within(near | far, Digits::of(digit));
            let lines = [one.house, other.house];
            let reason = StepReason::Strings { lines, near, far };
            if let Some(step) = SolverStep::removing(removes, pattern, reason).filter(wanted) {
                return Some(step);
            }
        }
    }
    None
}

/// A cell with the candidates XY (the pivot) sees one with XZ and one with YZ (the pincers). One pincer must be Z.
pub fn xy_wing(position: &Position, wanted: StepFilter) -> Option<SolverStep> {
    wing(position, 2, wanted)
}

/// As [`xy_wing`], but the pivot has XYZ, so it may be the Z itself.
pub fn xyz_wing(position: &Position, wanted: StepFilter) -> Option<SolverStep> {
    wing(position, 3, wanted)
}

fn wing(position: &Position, pivot_size: usize, wanted: StepFilter) -> Option<SolverStep> {
    let by_count = position.by_count();
    for pivot in by_count[pivot_size].iter() {
        let pivot_digits = position.digits(pivot);
        let possible_pincers: Vec<_> = (by_count[2] & pivot.peers())
            .iter()
            .map(|cell| (cell, position.digits(cell)))
            .filter(|&(_, digits)| (digits & pivot_digits).len() == pivot_size - 1)
            .collect();

        for ((one, one_digits), (other, other_digits)) in ordered_pairs(&possible_pincers) {
            let Some(common) = (one_digits & other_digits).only() else {
                continue;
            };
            if (pivot_digits | Digits::of(common)) != (one_digits | other_digits) {
                continue;
            }

            let pincers = both(one, other);
            let pattern = position.within(pincers | Cells::of(pivot), Digits::ALL);
            let removes = position.within(pattern[common].seen_by_all(), Digits::of(common));
            let reason = StepReason::Wing { pivot, pincers };
            if let Some(step) = SolverStep::removing(removes, pattern, reason).filter(wanted) {
                return Some(step);
            }
        }
    }
    None
}

/// Two cells hold only XY (the twins), and each sees one end of a strong link of X. One twin must be Y.
pub fn w_wing(position: &Position, wanted: StepFilter) -> Option<SolverStep> {
    let pairs = position.by_count()[2];
    Digit::all().find_map(|digit| {
        strong_links(position, digit)
            .find_map(|link| w_wing_on_link(position, pairs, digit, link, wanted))
    })
}

/// `pairs` is the cells that have two candidates.
fn w_wing_on_link(
    position: &Position,
    pairs: Cells,
    digit: Digit,
    link: StrongLink,
    wanted: StepFilter,
) -> Option<SolverStep> {
    let house = link.house;
    let possible_twins = (pairs & position.places(digit)) - house.cells();
    for one in (possible_twins & link.near.peers()).iter() {
        let second_digit = (position.digits(one) - Digits::of(digit)).only()?;
        let alike = possible_twins & link.far.peers() & position.places(second_digit);
        for other in (alike - Cells::of(one)).iter() {
            let twins = both(one, other);
            let link_ends = position.within(house.cells(), Digits::of(digit));
            let pattern = position.within(twins, Digits::ALL) | link_ends;
            let removes = position.within(twins.seen_by_all(), Digits::of(second_digit));
            let reason = StepReason::Twins {
                twins,
                house,
                digit,
            };
            if let Some(step) = SolverStep::removing(removes, pattern, reason).filter(wanted) {
                return Some(step);
            }
        }
    }
    None
}
