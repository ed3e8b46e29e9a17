//! A puzzle part of the way to its solution: its digits, and the candidates that are left.

use super::grid::{CellId, Cells, Digit, Digits, House, Houses, SudokuGrid};
use serde::{Deserialize, Serialize};
use std::ops::{BitAnd, BitOr, Index, Sub};

/// A digit in a cell.
pub type Candidate = (CellId, Digit);

/// A set of candidates: for each digit, its cells.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Candidates([Cells; 9]);

impl Candidates {
    /// Each of `digits` in each of `cells`.
    pub fn of(cells: Cells, digits: Digits) -> Self {
        let mut set = Self::default();
        for digit in digits.iter() {
            set.0[digit.index()] = cells;
        }
        set
    }

    pub fn one((cell, digit): Candidate) -> Self {
        Self::of(Cells::of(cell), Digits::of(digit))
    }

    pub fn add(&mut self, (cell, digit): Candidate) {
        self.0[digit.index()] = self[digit] | Cells::of(cell);
    }

    pub fn has(&self, (cell, digit): Candidate) -> bool {
        self[digit].has(cell)
    }

    /// The digits that this set has in `cell`.
    pub fn at(&self, cell: CellId) -> Digits {
        let mut bits = 0;
        for (index, cells) in self.0.iter().enumerate() {
            bits |= u16::from(cells.has(cell)) << index;
        }
        Digits::from_bits(bits)
    }

    pub fn cells(&self) -> Cells {
        self.0.iter().fold(Cells::NONE, |all, &cells| all | cells)
    }

    pub fn digits(&self) -> Digits {
        Digit::all()
            .filter(|&digit| !self[digit].is_empty())
            .collect()
    }

    pub fn is_empty(&self) -> bool {
        self.cells().is_empty()
    }

    pub fn iter(self) -> impl Iterator<Item = Candidate> {
        Digit::all().flat_map(move |digit| self[digit].iter().map(move |cell| (cell, digit)))
    }

    /// Combines the two sets digit by digit.
    fn combine(self, other: Self, join: impl Fn(Cells, Cells) -> Cells) -> Self {
        Self(std::array::from_fn(|index| {
            join(self.0[index], other.0[index])
        }))
    }
}

impl FromIterator<Candidate> for Candidates {
    fn from_iter<I: IntoIterator<Item = Candidate>>(candidates: I) -> Self {
        let mut set = Self::default();
        for candidate in candidates {
            set.add(candidate);
        }
        set
    }
}

impl Index<Digit> for Candidates {
    type Output = Cells;

    fn index(&self, digit: Digit) -> &Cells {
        &self.0[digit.index()]
    }
}

impl BitOr for Candidates {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        self.combine(other, Cells::bitor)
    }
}

impl BitAnd for Candidates {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        self.combine(other, Cells::bitand)
    }
}

impl Sub for Candidates {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        self.combine(other, Cells::sub)
    }
}

/// Why a position has no solution.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DeadEnd {
    NoDigit(CellId),
    NoPlace(House, Digit),
}

/// What the solver works on: the digits so far, and what can still go in each empty cell.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Position {
    grid: SudokuGrid,
    /// The empty cells.
    open: Cells,
    /// Has meaning only in `open` cells, so that placing a digit touches one set and not nine.
    possible: Candidates,
    /// By digit, the houses that still need it.
    lacking: [Houses; 9],
}

impl Position {
    pub fn new(grid: &SudokuGrid) -> Self {
        let possible = Candidates([Cells::ALL; 9]);
        let mut position = Self {
            grid: SudokuGrid::EMPTY,
            open: Cells::ALL,
            possible,
            lacking: [Houses::ALL; 9],
        };
        for given in grid.digits() {
            position.place(given);
        }
        position
    }

    /// The position of `grid`, less any candidates that are not among `candidates`.
    pub fn narrowed(grid: &SudokuGrid, candidates: Candidates) -> Self {
        let position = Self::new(grid);
        Self {
            possible: position.possible & candidates,
            ..position
        }
    }

    pub fn grid(&self) -> &SudokuGrid {
        &self.grid
    }

    pub fn open(&self) -> Cells {
        self.open
    }

    pub fn is_solved(&self) -> bool {
        self.open.is_empty()
    }

    /// The cells that `digit` can go in.
    pub fn places(&self, digit: Digit) -> Cells {
        self.possible[digit] & self.open
    }

    /// The digits that can go in `cell`.
    pub fn digits(&self, cell: CellId) -> Digits {
        if self.open.has(cell) {
            self.possible.at(cell)
        } else {
            Digits::NONE
        }
    }

    pub fn candidates(&self) -> Candidates {
        Candidates(self.possible.0.map(|cells| cells & self.open))
    }

    /// Those of `digits` that can go in `cells`.
    pub fn within(&self, cells: Cells, digits: Digits) -> Candidates {
        self.possible & Candidates::of(cells & self.open, digits)
    }

    /// The houses that still need `digit`.
    pub fn lacking(&self, digit: Digit) -> Houses {
        self.lacking[digit.index()]
    }

    /// The empty cells, grouped by how many candidates they have: index 0 for none, up to index 3 for three.
    pub fn by_count(&self) -> [Cells; 4] {
        // Counts for all 81 cells at once. `more_than[n]` holds the cells that have had over `n` of the digits so far.
        let mut more_than = [Cells::NONE; 4];
        for cells in self.possible.0 {
            more_than[3] = more_than[3] | (more_than[2] & cells);
            more_than[2] = more_than[2] | (more_than[1] & cells);
            more_than[1] = more_than[1] | (more_than[0] & cells);
            more_than[0] = more_than[0] | cells;
        }
        let exactly = [
            Cells::ALL - more_than[0],
            more_than[0] - more_than[1],
            more_than[1] - more_than[2],
            more_than[2] - more_than[3],
        ];
        exactly.map(|cells| cells & self.open)
    }

    pub fn place(&mut self, (cell, digit): Candidate) {
        self.grid[cell] = Some(digit);
        self.open = self.open - Cells::of(cell);
        self.possible.0[digit.index()] = self.possible[digit] - cell.peers();
        self.lacking[digit.index()] = self.lacking(digit) - cell.houses().into_iter().collect();
    }

    pub fn remove(&mut self, candidates: Candidates) {
        self.possible = self.possible - candidates;
    }

    /// Places singles until there are none. A single is a candidate with no alternative in its cell or in a house.
    pub fn fill_singles(&mut self) -> Result<(), DeadEnd> {
        while !self.is_solved() {
            if self.fill_naked_singles()? {
                continue;
            }
            if !self.fill_hidden_singles()? {
                break;
            }
        }
        Ok(())
    }

    /// Fills the cells that have one candidate, and says whether there were any.
    fn fill_naked_singles(&mut self) -> Result<bool, DeadEnd> {
        let [none, one, ..] = self.by_count();
        if let Some(cell) = none.first() {
            return Err(DeadEnd::NoDigit(cell));
        }
        for digit in Digit::all() {
            while let Some(cell) = (self.places(digit) & one).first() {
                self.place((cell, digit));
            }
        }
        Ok(!one.is_empty())
    }

    /// Places the digits that have one place left in a house, and says whether there were any.
    fn fill_hidden_singles(&mut self) -> Result<bool, DeadEnd> {
        let before = self.open;
        for digit in Digit::all() {
            for house in self.lacking(digit).iter() {
                let places = self.places(digit) & house.cells();
                if let Some(cell) = places.only() {
                    self.place((cell, digit));
                } else if places.is_empty() && self.lacking(digit).has(house) {
                    return Err(DeadEnd::NoPlace(house, digit));
                }
            }
        }
        Ok(self.open != before)
    }
}
