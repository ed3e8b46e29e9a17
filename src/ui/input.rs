//! Turns a player's keys and mouse into a game's inputs.

pub mod game_input;
pub mod held_keys;

pub mod leftover_keys;
