//! The easiest techniques: singles, which place a digit, and locked candidates, which remove some.

use super::{SolverStep, StepFilter, StepReason};
use crate::games::sudoku::grid::{Digit, Digits, House};
use crate::games::sudoku::position::Position;

/// A digit that has only one place left in a house.
pub fn hidden_single(position: &Position, wanted: StepFilter) -> Option<SolverStep> {
    // A house with one empty cell is the easiest to spot, so those come first.
    let nearly_full =
        House::all().filter(|house| (house.cells() & position.open()).only().is_some());
    for house in nearly_full.chain(House::all()) {
        for digit in Digit::all() {
            let Some(cell) = (position.places(digit) & house.cells()).only() else {
                continue;
            };
            let step = SolverStep::placing((cell, digit), StepReason::OnlyPlace(house));
            if wanted(&step) {
                return Some(step);
            }
        }
    }
    None
}

/// A cell that has only one candidate left.
pub fn naked_single(position: &Position, wanted: StepFilter) -> Option<SolverStep> {
    for cell in position.by_count()[1].iter() {
        let digit = position.digits(cell).only()?;
        let step = SolverStep::placing((cell, digit), StepReason::OnlyDigit(cell));
        if wanted(&step) {
            return Some(step);
        }
    }
    None
}

/// A block's places for a digit all lie in one row or column, so the rest of that line cannot hold it.
pub fn pointing(position: &Position, wanted: StepFilter) -> Option<SolverStep> {
    locked_candidates(position, House::is_block, wanted)
}

/// A row's or column's places for a digit all lie in one block, so the rest of that block cannot hold it.
pub fn claiming(position: &Position, wanted: StepFilter) -> Option<SolverStep> {
    locked_candidates(position, |house| !house.is_block(), wanted)
}

fn locked_candidates(
    position: &Position,
    is_searched: impl Fn(House) -> bool,
    wanted: StepFilter,
) -> Option<SolverStep> {
    for digit in Digit::all() {
        for house in position.lacking(digit).iter() {
            if is_searched(house)
                && let Some(step) = locked_in(position, house, digit)
                && wanted(&step)
            {
                return Some(step);
            }
        }
    }
    None
}

/// If all the places for `digit` in `house` lie in one other house, removes it from the rest of that house.
fn locked_in(position: &Position, house: House, digit: Digit) -> Option<SolverStep> {
    let places = position.places(digit);
    let inside = places & house.cells();
    let other = inside.first()?.houses().into_iter().find(|other| {
        let holds_them_all = (inside - other.cells()).is_empty();
        let other_places = (places & other.cells()) - inside;
        holds_them_all && !other_places.is_empty()
    })?;
    let removes = position.within(other.cells() - inside, Digits::of(digit));
    let pattern = position.within(inside, Digits::of(digit));
    SolverStep::removing(removes, pattern, StepReason::Locked { house, other })
}
