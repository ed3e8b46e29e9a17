//! Unique rectangles: four cells in two blocks cannot all come down to one pair of digits, since the
//! two could then swap and the puzzle would have a second solution.

use super::{SolverStep, StepFilter, StepReason};
use crate::games::sudoku::grid::{CellId, Cells, Digit, Digits, House};
use crate::games::sudoku::position::Position;

/// How the rectangle is avoided. The type numbers are those of the sudoku literature.
#[derive(Clone, Copy, Debug)]
pub enum RectangleEscape {
    /// Only one corner has other candidates (type 1).
    Corner,
    /// The corners that have another candidate all have just this one (types 2 and 5).
    Extra(Digit),
    /// In this house, one digit of the pair must be in one of the two corners with others (type 4).
    Locked(House, Digit),
}

pub fn unique_rectangle(position: &Position, wanted: StepFilter) -> Option<SolverStep> {
    for corner in position.by_count()[2].iter() {
        let pair = position.digits(corner);
        let holding_both = pair
            .iter()
            .fold(Cells::ALL, |cells, digit| cells & position.places(digit));
        let far_corners = holding_both - corner.peers() - Cells::of(corner);
        for far in far_corners.iter() {
            let sides = [
                CellId::at(corner.row(), far.column()),
                CellId::at(far.row(), corner.column()),
            ];
            let corners: Cells = [corner, far].into_iter().chain(sides).collect();
            let in_two_blocks = sides.iter().any(|side| side.block() == corner.block());
            if in_two_blocks
                && (corners - holding_both).is_empty()
                && let Some(step) = find_escape(position, corners, pair, wanted)
            {
                return Some(step);
            }
        }
    }
    None
}

/// The step that keeps all four `corners` from coming down to `pair`.
fn find_escape(
    position: &Position,
    corners: Cells,
    pair: Digits,
    wanted: StepFilter,
) -> Option<SolverStep> {
    let extras = position.within(corners, Digits::ALL - pair);
    // Solvers call the corners that have other candidates the roof.
    let roof = extras.cells();
    let removing = |cells, digits, escape| {
        let removes = position.within(cells, digits);
        let pattern = position.within(corners, pair);
        SolverStep::removing(removes, pattern, StepReason::Rectangle(escape)).filter(wanted)
    };

    if roof.len() == 1 {
        return removing(roof, pair, RectangleEscape::Corner);
    }
    if let Some(extra) = extras.digits().only()
        && let Some(step) = removing(
            roof.seen_by_all(),
            Digits::of(extra),
            RectangleEscape::Extra(extra),
        )
    {
        return Some(step);
    }
    for house in roof.first()?.houses() {
        let locked = pair
            .iter()
            .find(|&digit| position.places(digit) & house.cells() == roof);
        if let Some(digit) = locked
            && let Some(step) = removing(
                roof,
                pair - Digits::of(digit),
                RectangleEscape::Locked(house, digit),
            )
        {
            return Some(step);
        }
    }
    None
}
