//! The games. A new one is a folder here and a line in [`GAMES`].

pub mod maze;
pub mod sudoku;

use crate::game::Game;

/// In the lobby's order.
pub static GAMES: &[&dyn Game] = &[&maze::Maze, &sudoku::Sudoku];
