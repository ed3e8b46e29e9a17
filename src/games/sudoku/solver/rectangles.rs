//! Unique rectangles: four cells in two blocks cannot all come down to one pair of digits, since the
//! two could then swap and the puzzle would have a second solution.

use super::{Reason, Step, Wanted};
use crate::games::sudoku::grid::{Cell, Cells, Digit, Digits, House};
use crate::games::sudoku::position::Position;

/// How the rectangle is avoided.
#[derive(Clone, Copy, Debug)]
pub enum Escape {
    /// Only one corner has other candidates (type 1).
    Corner,
    /// The corners that have another candidate all have just this one (types 2 and 5).
    Extra(Digit),
    /// In this house, one digit of the pair must be in one of the two corners with others (type 4).
    Locked(House, Digit),
}

pub fn unique_rectangle(position: &Position, wanted: Wanted) -> Option<Step> {
    position.by_count()[2].iter().find_map(|corner| {
        let pair = position.digits(corner);
        let holders = pair
            .iter()
            .fold(Cells::ALL, |cells, digit| cells & position.places(digit));
        (holders - corner.peers() - Cells::of(corner))
            .iter()
            .find_map(|far| {
                let sides = [
                    Cell::at(corner.row(), far.column()),
                    Cell::at(far.row(), corner.column()),
                ];
                let corners: Cells = [corner, far].into_iter().chain(sides).collect();
                let in_two_blocks = sides.iter().any(|side| side.block() == corner.block());
                (in_two_blocks && (corners - holders).is_empty())
                    .then(|| escape(position, corners, pair, wanted))?
            })
    })
}

fn escape(position: &Position, corners: Cells, pair: Digits, wanted: Wanted) -> Option<Step> {
    let extras = position.within(corners, Digits::ALL - pair);
    let roof = extras.cells();
    let step = |cells, digits, escape| {
        let removes = position.within(cells, digits);
        Step::removing(
            removes,
            position.within(corners, pair),
            Reason::Rectangle(escape),
        )
        .filter(wanted)
    };
    if roof.len() == 1 {
        return step(roof, pair, Escape::Corner);
    }
    let by_extra = extras
        .digits()
        .only()
        .and_then(|extra| step(roof.seen_by_all(), Digits::of(extra), Escape::Extra(extra)));
    by_extra.or_else(|| {
        roof.first()?.houses().into_iter().find_map(|house| {
            let digit = pair
                .iter()
                .find(|&digit| position.places(digit) & house.cells() == roof)?;
            step(roof, pair - Digits::of(digit), Escape::Locked(house, digit))
        })
    })
}
