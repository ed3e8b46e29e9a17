//! What the two Vim trainers, the maze and golf, have in common. It is no game itself.

pub mod count;
pub mod pen;
pub mod review_list;
pub mod score;
pub mod standings;
pub mod status;
pub mod stored;
#[cfg(test)]
pub mod testing;
