//! The screens. They are a stack of pages, of which the top one gets the keys and draws.

mod banner;
mod board;
mod cards;
mod help;
mod lobby;
mod pacer;
mod page;
mod parts;
mod play;
mod profile;
mod prompt;
mod replay;
mod scores;
mod session;
mod settings;
mod table;
mod watch;

pub use page::Destination;
pub use session::{Ending, Parting, Session};
