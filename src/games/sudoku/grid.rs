//! The geometry of a sudoku: digits, cells, houses, and sets of them.

use serde::{Deserialize, Serialize};
use std::fmt;
use std::ops::{BitAnd, BitOr, Index, IndexMut, Sub};

/// No puzzle with fewer has just one solution.
pub const MIN_GIVENS: usize = 17;

/// From 1 to 9.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "u8")]
pub struct Digit(u8);

impl Digit {
    pub const ONE: Self = Self(1);

    pub fn all() -> impl Iterator<Item = Self> {
        (1..10).map(Self)
    }

    pub fn from_char(char: char) -> Option<Self> {
        Self::try_from(char.to_digit(10)? as u8).ok()
    }

    pub fn char(self) -> char {
        char::from(b'0' + self.0)
    }

    /// From 0 to 8.
    pub fn index(self) -> usize {
        usize::from(self.0 - 1)
    }
}

impl TryFrom<u8> for Digit {
    type Error = &'static str;

    fn try_from(value: u8) -> Result<Self, Self::Error> {
        if !(1..=9).contains(&value) {
            return Err("a digit is from 1 to 9");
        }
        Ok(Self(value))
    }
}

impl fmt::Display for Digit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// The address of a cell: from 0 to 80, in reading order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "u8")]
pub struct CellId(u8);

impl CellId {
    pub const CENTRE: Self = Self(40);

    pub fn all() -> impl Iterator<Item = Self> {
        (0..81).map(Self)
    }

    /// Rows and columns count from 0, and wrap.
    pub fn at(row: usize, column: usize) -> Self {
        Self((row % 9 * 9 + column % 9) as u8)
    }

    pub fn index(self) -> usize {
        usize::from(self.0)
    }

    pub fn row(self) -> usize {
        self.index() / 9
    }

    pub fn column(self) -> usize {
        self.index() % 9
    }

    pub fn block(self) -> House {
        House::block(self.row() / 3 * 3 + self.column() / 3)
    }

    pub fn houses(self) -> [House; 3] {
        [
            self.block(),
            House::row(self.row()),
            House::column(self.column()),
        ]
    }

    /// The 20 other cells of its houses.
    pub fn peers(self) -> Cells {
        Cells(PEERS[self.index()])
    }

    /// Where half a turn of the grid takes it.
    pub fn opposite(self) -> Self {
        Self(80 - self.0)
    }
}

impl TryFrom<u8> for CellId {
    type Error = &'static str;

    fn try_from(value: u8) -> Result<Self, Self::Error> {
        if value >= 81 {
            return Err("a cell is from 0 to 80");
        }
        Ok(Self(value))
    }
}

impl fmt::Display for CellId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "r{}c{}", self.row() + 1, self.column() + 1)
    }
}

/// Nine cells that must hold each digit once: a block (0 to 8), a row (9 to 17) or a column (18 to 26).
/// Blocks come first, since people look there first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct House(u8);

/// The numbers of a cell's block, row and column, as in [`House`].
const fn house_numbers(cell: usize) -> [usize; 3] {
    let row = cell / 9;
    let column = cell % 9;
    [row / 3 * 3 + column / 3, 9 + row, 18 + column]
}

/// For each house, a bit for each of its cells.
const HOUSES: [u128; 27] = {
    let mut houses = [0; 27];
    let mut cell = 0;
    while cell < 81 {
        let [block, row, column] = house_numbers(cell);
        houses[block] |= 1 << cell;
        houses[row] |= 1 << cell;
        houses[column] |= 1 << cell;
        cell += 1;
    }
    houses
};

/// For each cell, a bit for each other cell that shares a house with it.
static PEERS: [u128; 81] = {
    let mut peers = [0; 81];
    let mut cell = 0;
    while cell < 81 {
        let [block, row, column] = house_numbers(cell);
        peers[cell] = (HOUSES[block] | HOUSES[row] | HOUSES[column]) & !(1 << cell);
        cell += 1;
    }
    peers
};

impl House {
    pub fn all() -> impl Iterator<Item = Self> {
        (0..27).map(Self)
    }

    pub fn block(index: usize) -> Self {
        Self(index as u8)
    }

    pub fn row(index: usize) -> Self {
        Self(9 + index as u8)
    }

    pub fn column(index: usize) -> Self {
        Self(18 + index as u8)
    }

    pub fn is_block(self) -> bool {
        self.0 < 9
    }

    pub fn cells(self) -> Cells {
        Cells(HOUSES[usize::from(self.0)])
    }

    /// Its cells in reading order, from 0 to 8.
    pub fn cell(self, nth: usize) -> CellId {
        let index = usize::from(self.0 % 9);
        match self.0 / 9 {
            0 => CellId::at(index / 3 * 3 + nth / 3, index % 3 * 3 + nth % 3),
            1 => CellId::at(index, nth),
            _ => CellId::at(nth, index),
        }
    }

    pub fn kind(self) -> &'static str {
        ["block", "row", "column"][usize::from(self.0 / 9)]
    }

    /// From 1 to 9, among those of its kind.
    pub fn number(self) -> u8 {
        self.0 % 9 + 1
    }
}

impl fmt::Display for House {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.kind(), self.number())
    }
}

/// Defines a set that is stored as one bit for each member. `|` is union, `&` intersection and `-` difference.
macro_rules! set {
    ($set:ident of $member:ident in $bits:ty, $all:expr) => {
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
        pub struct $set($bits);

        impl $set {
            pub const NONE: Self = Self(0);
            pub const ALL: Self = Self($all);

            pub fn of(member: $member) -> Self {
                Self(1 << member.0)
            }

            pub fn has(self, member: $member) -> bool {
                self.0 >> member.0 & 1 != 0
            }

            pub fn is_empty(self) -> bool {
                self.0 == 0
            }

            pub fn len(self) -> usize {
                self.0.count_ones() as usize
            }

            pub fn first(self) -> Option<$member> {
                if self.is_empty() {
                    return None;
                }
                Some($member(self.0.trailing_zeros() as u8))
            }

            /// The member, if there is exactly one.
            pub fn only(self) -> Option<$member> {
                let without_first = self.0 & self.0.wrapping_sub(1);
                if without_first != 0 {
                    return None;
                }
                self.first()
            }

            pub fn iter(mut self) -> impl Iterator<Item = $member> + Clone {
                std::iter::from_fn(move || {
                    let first = self.first()?;
                    // Clears the lowest bit that is set.
                    self.0 &= self.0 - 1;
                    Some(first)
                })
            }
        }

        impl FromIterator<$member> for $set {
            fn from_iter<I: IntoIterator<Item = $member>>(members: I) -> Self {
                members
                    .into_iter()
                    .fold(Self::NONE, |set, member| set | Self::of(member))
            }
        }

        impl BitOr for $set {
            type Output = Self;

            fn bitor(self, other: Self) -> Self {
                Self(self.0 | other.0)
            }
        }

        impl BitAnd for $set {
            type Output = Self;

            fn bitand(self, other: Self) -> Self {
                Self(self.0 & other.0)
            }
        }

        impl Sub for $set {
            type Output = Self;

            fn sub(self, other: Self) -> Self {
                Self(self.0 & !other.0)
            }
        }
    };
}

set!(Digits of Digit in u16, 0b11_1111_1110);
set!(Cells of CellId in u128, (1 << 81) - 1);
set!(Houses of House in u32, (1 << 27) - 1);

impl Digits {
    /// Bit 0 stands for the digit 1.
    pub fn bits(self) -> u16 {
        self.0 >> 1
    }

    pub fn from_bits(bits: u16) -> Self {
        Self(bits << 1) & Self::ALL
    }
}

/// As text: `"159"`.
impl Serialize for Digits {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(&self.iter().map(Digit::char).collect::<String>())
    }
}

impl<'de> Deserialize<'de> for Digits {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let text = String::deserialize(deserializer)?;
        Ok(text.chars().filter_map(Digit::from_char).collect())
    }
}

/// As a list.
impl Serialize for Cells {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.iter())
    }
}

impl<'de> Deserialize<'de> for Cells {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Ok(Vec::deserialize(deserializer)?.into_iter().collect())
    }
}

impl Cells {
    /// The rectangle that has these at opposite corners.
    pub fn spanning(one: CellId, other: CellId) -> Self {
        let span = |of: fn(CellId) -> usize| of(one).min(of(other))..=of(one).max(of(other));
        span(CellId::row)
            .flat_map(|row| span(CellId::column).map(move |column| CellId::at(row, column)))
            .collect()
    }

    /// The cells that are a peer of every one of these.
    pub fn seen_by_all(self) -> Self {
        self.iter()
            .fold(Self::ALL, |seen, cell| seen & cell.peers())
    }
}

impl Houses {
    pub fn cells(self) -> Cells {
        self.iter()
            .fold(Cells::NONE, |cells, house| cells | house.cells())
    }
}

/// The digits of a puzzle or of its solution.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct SudokuGrid([Option<Digit>; 81]);

impl SudokuGrid {
    pub const EMPTY: Self = Self([None; 81]);

    pub fn from_fn(mut digit: impl FnMut(CellId) -> Option<Digit>) -> Self {
        Self(std::array::from_fn(|index| digit(CellId(index as u8))))
    }

    pub fn digits(&self) -> impl Iterator<Item = (CellId, Digit)> {
        CellId::all().filter_map(|cell| Some((cell, self[cell]?)))
    }

    pub fn filled(&self) -> Cells {
        self.digits().map(|(cell, _)| cell).collect()
    }

    /// The cells whose digit is also in one of their peers.
    pub fn conflicts(&self) -> Cells {
        let mut cells_by_digit = [Cells::NONE; 9];
        for (cell, digit) in self.digits() {
            cells_by_digit[digit.index()] = cells_by_digit[digit.index()] | Cells::of(cell);
        }
        self.digits()
            .filter(|(cell, digit)| !(cells_by_digit[digit.index()] & cell.peers()).is_empty())
            .map(|(cell, _)| cell)
            .collect()
    }
}

impl Index<CellId> for SudokuGrid {
    type Output = Option<Digit>;

    fn index(&self, cell: CellId) -> &Self::Output {
        &self.0[cell.index()]
    }
}

impl IndexMut<CellId> for SudokuGrid {
    fn index_mut(&mut self, cell: CellId) -> &mut Self::Output {
        &mut self.0[cell.index()]
    }
}

/// 81 characters, with `.` for a blank.
impl fmt::Display for SudokuGrid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let text: String = self
            .0
            .iter()
            .map(|digit| digit.map_or('.', Digit::char))
            .collect();
        f.write_str(&text)
    }
}

impl From<SudokuGrid> for String {
    fn from(grid: SudokuGrid) -> Self {
        grid.to_string()
    }
}

/// Any character but 1 to 9 is a blank.
impl TryFrom<String> for SudokuGrid {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        let digits: Vec<_> = text.chars().map(Digit::from_char).collect();
        digits
            .try_into()
            .map(Self)
            .map_err(|_| "a grid has 81 cells")
    }
}
