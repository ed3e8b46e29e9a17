//! One module for each screen. Pages open one another, so they may import each other.

pub mod bindings;
pub mod clubs;
pub mod course;
pub mod cup;
pub mod help;
pub mod lobby;
pub mod news;
pub mod play;
pub mod profile;
pub mod prompt;
pub mod replay;
pub mod scores;
pub mod settings;
pub mod table;
pub mod watch;
