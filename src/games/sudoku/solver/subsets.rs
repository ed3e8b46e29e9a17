//! Naked and hidden subsets, and fish. All are one idea: N things with only N options between them.

use super::{Reason, Step, Wanted};
use crate::games::sudoku::grid::{Cell, Cells, Digit, Digits, House, Houses};
use crate::games::sudoku::position::Position;

/// For each of nine things, a bit for each of its options.
type Table = [u16; 9];

/// Makes a step of some things and their options.
type Judge<'a> = &'a dyn Fn(u16, u16) -> Option<Step>;

/// The first step made of `size` things that use up `size` options which some other thing also has.
fn confined(table: &Table, size: u32, judge: Judge) -> Option<Step> {
    fn extend(
        table: &Table,
        size: u32,
        from: usize,
        things: u16,
        options: u16,
        judge: Judge,
    ) -> Option<Step> {
        if things.count_ones() == size {
            let shared = members(!things).any(|other| table[other] & options != 0);
            return if shared { judge(things, options) } else { None };
        }
        (from..9)
            .filter(|&thing| table[thing] != 0 && (options | table[thing]).count_ones() <= size)
            .find_map(|thing| {
                extend(
                    table,
                    size,
                    thing + 1,
                    things | 1 << thing,
                    options | table[thing],
                    judge,
                )
            })
    }
    extend(table, size, 0, 0, 0, judge)
}

fn members(bits: u16) -> impl Iterator<Item = usize> {
    (0..9).filter(move |index| bits >> index & 1 != 0)
}

/// Each house that is open enough for a subset of `size`, with the candidates of its nine cells.
fn tables(position: &Position, size: u32) -> impl Iterator<Item = (House, Table)> {
    let mut digits = [0; 81];
    for (cell, digit) in position.candidates().iter() {
        digits[cell.index()] |= Digits::of(digit).bits();
    }
    House::all()
        .filter(move |house| (house.cells() & position.open()).len() >= 2 * size as usize)
        .map(move |house| {
            (
                house,
                std::array::from_fn(|nth| digits[house.cell(nth).index()]),
            )
        })
}

fn transposed(table: &Table) -> Table {
    std::array::from_fn(|option| {
        (0..9).fold(0, |things, thing| {
            things | (table[thing] >> option & 1) << thing
        })
    })
}

fn cells_of(house: House, bits: u16) -> Cells {
    members(bits).map(|nth| house.cell(nth)).collect()
}

pub fn naked<const SIZE: u32>(position: &Position, wanted: Wanted) -> Option<Step> {
    tables(position, SIZE).find_map(|(house, table)| {
        confined(&table, SIZE, &|cells, digits| {
            let cells = cells_of(house, cells);
            let digits = Digits::from_bits(digits);
            let removes = position.within(house.cells() - cells, digits);
            Step::removing(
                removes,
                position.within(cells, digits),
                Reason::Naked(house),
            )
            .filter(wanted)
        })
    })
}

pub fn hidden<const SIZE: u32>(position: &Position, wanted: Wanted) -> Option<Step> {
    tables(position, SIZE).find_map(|(house, table)| {
        confined(&transposed(&table), SIZE, &|digits, cells| {
            let cells = cells_of(house, cells);
            let digits = Digits::from_bits(digits);
            let removes = position.within(cells, Digits::ALL - digits);
            Step::removing(
                removes,
                position.within(cells, digits),
                Reason::Hidden(house),
            )
            .filter(wanted)
        })
    })
}

pub fn fish<const SIZE: u32>(position: &Position, wanted: Wanted) -> Option<Step> {
    Digit::all().find_map(|digit| {
        let mut rows = [0; 9];
        position
            .places(digit)
            .iter()
            .for_each(|cell: Cell| rows[cell.row()] |= 1 << cell.column());
        let find = |table: &Table, line: fn(usize) -> House, across: fn(usize) -> House| {
            confined(table, SIZE, &|lines, crossing| {
                let lines: Houses = members(lines).map(line).collect();
                let crossing: Houses = members(crossing).map(across).collect();
                let within = |cells| position.within(cells, Digits::of(digit));
                let removes = within(crossing.cells() - lines.cells());
                Step::removing(
                    removes,
                    within(lines.cells()),
                    Reason::Fish { lines, crossing },
                )
                .filter(wanted)
            })
        };
        find(&rows, House::row, House::column)
            .or_else(|| find(&transposed(&rows), House::column, House::row))
    })
}
