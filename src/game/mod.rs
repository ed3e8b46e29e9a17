//! The core that all games share: what a game supplies, and the timing, saving and recording done for it.

mod about;
mod achievement;
mod conduct;
mod contract;
pub mod film;
mod ghost;
mod input;
mod judge;
mod keymap;
mod medal;
mod pauses;
#[cfg(test)]
pub mod pin;
mod random;
mod run;
mod scene;
mod tally;
mod tape;
mod terms;
mod time;

pub use about::{
    About, Binding, Character, Choice, Course, Custom, Edition, Level, Pace, Ranking, Together,
};
pub use achievement::{Achievement, Facts, Goal, Progress};
pub use contract::{
    Catalogue, Exercise, Game, News, Order, Printout, Review, Seat, Shelf, World, named,
};
pub use ghost::Ghost;
pub use input::{Button, Controls, Input, Pointer, Reply, Spot, Stroke};
pub use judge::{Unranked, Verdict};
pub use keymap::{Action, Bound, Hold, Keymap};
pub use medal::{Figure, Medal};
pub use pauses::{LONG_PAUSE, PauseCause};
pub use random::{Random, Seed};
pub use run::{Run, Snapshot, Status};
pub use scene::{Cache, Offscreen, Prefs, Rival, Scene};
pub use tally::{Counts, Outcome, Tally};
pub use tape::{Ending, Log, LogPlace, Tape};
pub use terms::{CUSTOM, DAILY, Mode, RunId, Terms};
pub use time::{Millis, clock_text, precise_text};
