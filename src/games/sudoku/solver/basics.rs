//! Singles and locked candidates.

use super::{Reason, Step, Wanted};
use crate::games::sudoku::grid::{Digit, Digits, House};
use crate::games::sudoku::position::Position;

pub fn hidden_single(position: &Position, wanted: Wanted) -> Option<Step> {
    let last_cell = House::all().filter(|house| (house.cells() & position.open()).only().is_some());
    last_cell.chain(House::all()).find_map(|house| {
        Digit::all().find_map(|digit| {
            let cell = (position.places(digit) & house.cells()).only()?;
            Some(Step::placing((cell, digit), Reason::OnlyPlace(house))).filter(wanted)
        })
    })
}

pub fn naked_single(position: &Position, wanted: Wanted) -> Option<Step> {
    position.by_count()[1].iter().find_map(|cell| {
        Some(Step::placing(
            (cell, position.digits(cell).only()?),
            Reason::OnlyDigit(cell),
        ))
        .filter(wanted)
    })
}

pub fn pointing(position: &Position, wanted: Wanted) -> Option<Step> {
    locked(position, true, wanted)
}

pub fn claiming(position: &Position, wanted: Wanted) -> Option<Step> {
    locked(position, false, wanted)
}

fn locked(position: &Position, in_block: bool, wanted: Wanted) -> Option<Step> {
    Digit::all().find_map(|digit| {
        let places = position.places(digit);
        position
            .lacking(digit)
            .iter()
            .filter(|house| house.is_block() == in_block)
            .find_map(|house| {
                let inside = places & house.cells();
                let other = inside.first()?.houses().into_iter().find(|other| {
                    (inside - other.cells()).is_empty()
                        && !((places & other.cells()) - inside).is_empty()
                })?;
                let within = |cells| position.within(cells, Digits::of(digit));
                Step::removing(
                    within(other.cells() - inside),
                    within(inside),
                    Reason::Locked { house, other },
                )
                .filter(wanted)
            })
    })
}
