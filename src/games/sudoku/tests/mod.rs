//! The sudoku’s tests.
