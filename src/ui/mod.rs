//! The screens. They are a stack of pages, of which the top one gets the keys and draws.

mod banner;
mod bindings;
mod cards;
mod course;
mod destination;
mod frame;
mod hands;
mod help;
mod holding;
mod keys;
mod lobby;
mod news;
mod pacer;
mod page;
mod play;
mod profile;
mod prompt;
mod replay;
mod scores;
mod session;
mod settings;
mod table;
#[cfg(test)]
mod tests;
mod viewer;
mod watch;

pub use destination::Destination;
pub use session::{Exit, Incoming, Parting, Session, Wire};
