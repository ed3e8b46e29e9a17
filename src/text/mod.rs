//! Words and tables that the screens and the text commands share.

mod grid;
mod manual;
mod results;

pub use crate::words::{count, ordinal, sentence, wrap};
pub use grid::Grid;
pub use manual::{COMMON_KEYS, Section, manual};
pub use results::{board_grid, feat, history_grid, overall_grid};
