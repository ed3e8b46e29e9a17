//! The games. A new one is a folder here and a line in [`GAMES`].

pub mod dungeon;
pub mod maze;
pub mod sudoku;

use crate::game::Game;

/// In the lobby's order.
pub static GAMES: &[&dyn Game] = &[&dungeon::Dungeon, &maze::Maze, &sudoku::Sudoku];
