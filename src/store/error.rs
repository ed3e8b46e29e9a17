//! The failures of the store that a caller may want to tell apart.

use std::fmt;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum StoreError {
    /// The profile was deleted, or merged into another.
    ProfileGone,
    /// Every name that was generated for a new profile was taken.
    NoFreeName,
    /// The whole transaction failed, because of the disk or a lock. This holds SQLite's reason.
    Unavailable(String),
    /// The writer's task has ended.
    Stopped,
}

impl fmt::Display for StoreError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::ProfileGone => f.write_str("that profile is gone"),
            Self::NoFreeName => f.write_str("no name is free"),
            Self::Unavailable(reason) => write!(
                f,
                "the arcade cannot store anything just now ({reason}); try again later"
            ),
            Self::Stopped => f.write_str("the store has stopped"),
        }
    }
}

impl std::error::Error for StoreError {}
