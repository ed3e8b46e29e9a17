//! Short patterns that put a digit in one of a few cells, and so in no cell that sees them all.

use super::{Reason, Step, Wanted};
use crate::games::sudoku::grid::{Cell, Cells, Digit, Digits, House};
use crate::games::sudoku::position::Position;

/// The houses with exactly two places for `digit`, each twice: once from either end.
fn links(position: &Position, digit: Digit) -> impl Iterator<Item = (House, Cell, Cell)> {
    let ends = move |house: House| {
        let places = position.places(digit) & house.cells();
        let first = places.first()?;
        let second = (places - Cells::of(first)).only()?;
        Some([(house, first, second), (house, second, first)])
    };
    position.lacking(digit).iter().filter_map(ends).flatten()
}

fn both(one: Cell, other: Cell) -> Cells {
    Cells::of(one) | Cells::of(other)
}

pub fn skyscraper(position: &Position, wanted: Wanted) -> Option<Step> {
    two_strings(position, wanted, |lines, near| {
        lines[0].kind() == lines[1].kind()
            && (near[0].row() == near[1].row() || near[0].column() == near[1].column())
    })
}

pub fn kite(position: &Position, wanted: Wanted) -> Option<Step> {
    two_strings(position, wanted, |lines, near| {
        lines[0].kind() != lines[1].kind() && near[0].block() == near[1].block()
    })
}

fn two_strings(
    position: &Position,
    wanted: Wanted,
    joined: fn([House; 2], [Cell; 2]) -> bool,
) -> Option<Step> {
    Digit::all().find_map(|digit| {
        let strings: Vec<_> = links(position, digit)
            .filter(|(house, ..)| !house.is_block())
            .collect();
        let mut pairs = strings
            .iter()
            .flat_map(|one| strings.iter().map(move |other| (one, other)));
        pairs.find_map(|(one, other)| {
            let lines = [one.0, other.0];
            let near = both(one.1, other.1);
            let far = both(one.2, other.2);
            if !joined(lines, [one.1, other.1]) || (near | far).len() != 4 {
                return None;
            }
            let within = |cells| position.within(cells, Digits::of(digit));
            Step::removing(
                within(far.seen_by_all() - near),
                within(near | far),
                Reason::Strings { lines, near, far },
            )
            .filter(wanted)
        })
    })
}

pub fn xy_wing(position: &Position, wanted: Wanted) -> Option<Step> {
    wing(position, 2, wanted)
}

pub fn xyz_wing(position: &Position, wanted: Wanted) -> Option<Step> {
    wing(position, 3, wanted)
}

fn wing(position: &Position, pivot_digits: usize, wanted: Wanted) -> Option<Step> {
    let by_count = position.by_count();
    by_count[pivot_digits].iter().find_map(|pivot| {
        let held = position.digits(pivot);
        let near = (by_count[2] & pivot.peers())
            .iter()
            .map(|cell| (cell, position.digits(cell)));
        let near: Vec<_> = near
            .filter(|&(_, digits)| (digits & held).len() == pivot_digits - 1)
            .collect();
        let mut pairs = near
            .iter()
            .flat_map(|one| near.iter().map(move |other| (one, other)));
        pairs.find_map(|(&(one, ones), &(other, others))| {
            let common = (ones & others).only()?;
            if held | Digits::of(common) != ones | others {
                return None;
            }
            let pincers = both(one, other);
            let pattern = position.within(pincers | Cells::of(pivot), Digits::ALL);
            let removes = position.within(pattern[common].seen_by_all(), Digits::of(common));
            Step::removing(removes, pattern, Reason::Wing { pivot, pincers }).filter(wanted)
        })
    })
}

pub fn w_wing(position: &Position, wanted: Wanted) -> Option<Step> {
    let pairs = position.by_count()[2];
    Digit::all().find_map(|digit| {
        links(position, digit).find_map(|(house, left, right)| {
            let holders = (pairs & position.places(digit)) - house.cells();
            (holders & left.peers()).iter().find_map(|one| {
                let rest = (position.digits(one) - Digits::of(digit)).only()?;
                let alike = (holders & right.peers() & position.places(rest)) - Cells::of(one);
                alike.iter().find_map(|other| {
                    let twins = both(one, other);
                    let link = position.within(house.cells(), Digits::of(digit));
                    let removes = position.within(twins.seen_by_all(), Digits::of(rest));
                    let pattern = position.within(twins, Digits::ALL) | link;
                    Step::removing(
                        removes,
                        pattern,
                        Reason::Twins {
                            twins,
                            house,
                            digit,
                        },
                    )
                    .filter(wanted)
                })
            })
        })
    })
}
