//! The games. A new one is a folder here and a line in [`GAMES`].

pub mod dungeon;
pub mod golf;
pub mod maze;
pub mod sudoku;
mod trainer;

use crate::game::Game;

/// In the lobby's order.
pub static GAMES: &[&dyn Game] = &[&dungeon::Dungeon, &maze::Maze, &sudoku::Sudoku, &golf::Golf];
