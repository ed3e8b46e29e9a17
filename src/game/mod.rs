//! The core that all games share: what a game supplies, and the timing, saving and recording done for it.

mod about;
mod conduct;
mod contract;
pub mod film;
mod random;
mod run;
mod scene;
mod tally;
mod tape;
mod terms;
mod time;

pub use about::{About, Binding, Custom, Level, Pace, Together};
pub use contract::{Controls, Game, Input, News, Order, Printout, Reply, Review, Seat, World, named};
pub use random::{Random, Seed};
pub use run::{FREE_PAUSE, Run, Snapshot, Status};
pub use scene::{Cache, Prefs, Rival, Scene, Stage};
pub use tally::{Outcome, Tally};
pub use tape::{Log, Tape};
pub use terms::{CUSTOM, DAILY, Mode, RunId, Terms};
pub use time::{Millis, clock_text, precise_text};
