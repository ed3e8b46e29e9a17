//! Naked subsets, hidden subsets and fish.
//!
//! All are one idea. If N items have only N options between them, they use those up, and no other item can have one.
//!
//! | Technique | Items | Options |
//! |---|---|---|
//! | naked pair, triple, quad | the cells of a house | their candidates |
//! | hidden pair, triple, quad | the digits of a house | their places |
//! | X-Wing, Swordfish | rows (or columns) | the columns (or rows) in which they can hold one digit |

use super::{SolverStep, StepFilter, StepReason};
use crate::games::sudoku::grid::{Cells, Digit, Digits, House, Houses};
use crate::games::sudoku::position::Position;

/// For each of nine items, a bit for each of its options.
type OptionTable = [u16; 9];

/// Some items and all their options, as a bit for each.
#[derive(Clone, Copy, Default)]
struct Subset {
    items: u16,
    options: u16,
}

/// Looks for `size` items that use up `size` options.
struct SubsetSearch<'a> {
    table: &'a OptionTable,
    size: u32,
    /// Returns `None` for a subset that is not wanted, and the search then goes on.
    to_step: &'a dyn Fn(Subset) -> Option<SolverStep>,
}

impl SubsetSearch<'_> {
    /// Tries each way to complete `subset` with items from `first_item` on.
    fn extend(&self, subset: Subset, first_item: usize) -> Option<SolverStep> {
        if subset.items.count_ones() == self.size {
            let removes_something =
                members(!subset.items).any(|other| self.table[other] & subset.options != 0);
            if !removes_something {
                return None;
            }
            return (self.to_step)(subset);
        }

        for item in first_item..9 {
            let larger = Subset {
                items: subset.items | (1 << item),
                options: subset.options | self.table[item],
            };
            if self.table[item] != 0
                && larger.options.count_ones() <= self.size
                && let Some(step) = self.extend(larger, item + 1)
            {
                return Some(step);
            }
        }
        None
    }
}

fn find_subset(
    table: &OptionTable,
    size: u32,
    to_step: &dyn Fn(Subset) -> Option<SolverStep>,
) -> Option<SolverStep> {
    let search = SubsetSearch {
        table,
        size,
        to_step,
    };
    search.extend(Subset::default(), 0)
}

/// The positions of the bits that are set.
fn members(bits: u16) -> impl Iterator<Item = usize> {
    (0..9).filter(move |index| bits >> index & 1 != 0)
}

/// Each house with the candidates of its nine cells. A house with under `2 * size` empty cells is left out, since the
/// rest of its cells would be a smaller subset that removes the same.
fn tables(position: &Position, size: u32) -> impl Iterator<Item = (House, OptionTable)> {
    let mut digits = [0; 81];
    for (cell, digit) in position.candidates().iter() {
        digits[cell.index()] |= Digits::of(digit).bits();
    }
    House::all()
        .filter(move |house| (house.cells() & position.open()).len() >= 2 * size as usize)
        .map(move |house| {
            let table = std::array::from_fn(|nth| digits[house.cell(nth).index()]);
            (house, table)
        })
}

/// Swaps items and options.
fn transposed(table: &OptionTable) -> OptionTable {
    let mut swapped = [0; 9];
    for (option, items) in swapped.iter_mut().enumerate() {
        for (item, options) in table.iter().enumerate() {
            *items |= ((options >> option) & 1) << item;
        }
    }
    swapped
}

fn cells_of(house: House, bits: u16) -> Cells {
    members(bits).map(|nth| house.cell(nth)).collect()
}

pub fn naked<const SIZE: u32>(position: &Position, wanted: StepFilter) -> Option<SolverStep> {
    tables(position, SIZE).find_map(|(house, table)| {
        find_subset(&table, SIZE, &|subset| {
            let cells = cells_of(house, subset.items);
            let digits = Digits::from_bits(subset.options);
            let removes = position.within(house.cells() - cells, digits);
            let pattern = position.within(cells, digits);
            SolverStep::removing(removes, pattern, StepReason::Naked(house)).filter(wanted)
        })
    })
}

pub fn hidden<const SIZE: u32>(position: &Position, wanted: StepFilter) -> Option<SolverStep> {
    tables(position, SIZE).find_map(|(house, table)| {
        find_subset(&transposed(&table), SIZE, &|subset| {
            let digits = Digits::from_bits(subset.items);
            let cells = cells_of(house, subset.options);
            let removes = position.within(cells, Digits::ALL - digits);
            let pattern = position.within(cells, digits);
            SolverStep::removing(removes, pattern, StepReason::Hidden(house)).filter(wanted)
        })
    })
}

/// An X-Wing if `SIZE` is 2, and a Swordfish if it is 3.
pub fn fish<const SIZE: u32>(position: &Position, wanted: StepFilter) -> Option<SolverStep> {
    Digit::all().find_map(|digit| {
        let mut rows = [0; 9];
        for cell in position.places(digit).iter() {
            rows[cell.row()] |= 1 << cell.column();
        }

        let find = |table: &OptionTable, line: fn(usize) -> House, across: fn(usize) -> House| {
            find_subset(table, SIZE, &|subset| {
                let lines: Houses = members(subset.items).map(line).collect();
                let crossing: Houses = members(subset.options).map(across).collect();
                let removes = position.within(crossing.cells() - lines.cells(), Digits::of(digit));
                let pattern = position.within(lines.cells(), Digits::of(digit));
                SolverStep::removing(removes, pattern, StepReason::Fish { lines, crossing })
                    .filter(wanted)
            })
        };
        find(&rows, House::row, House::column)
            .or_else(|| find(&transposed(&rows), House::column, House::row))
    })
}
