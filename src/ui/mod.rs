//! The screens. They are a stack of pages, of which the top one gets the keys and draws.

mod destination;
mod input;
mod page;
mod pages;
mod session;
#[cfg(test)]
mod tests;
mod widgets;

pub use destination::Destination;
pub use session::{Exit, Incoming, OutputSink, Session, Teardown};
