//! Words and tables that the screens and the text commands share.

mod grid;
mod manual;
mod news;
mod results;

pub use grid::TextTable;
pub use manual::{COMMON_KEYS, Section, manual};
pub use news::{cup_rounds_text, news_text};
pub use results::{
    POINTS_RULE, bests_grid, board_grid, head_to_head_text, history_grid, progress_text,
    rungs_lines, standings_grid, twists_text,
};

/// What `forget` answers.
pub fn profile_deleted(name: &impl std::fmt::Display) -> String {
    format!(
        "The profile {name} is deleted. Earlier backups still hold its data, until they are removed."
    )
}
