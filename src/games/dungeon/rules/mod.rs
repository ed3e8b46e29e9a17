//! The rules. [`Crawl`] is a run, and `step` moves it on by a sixtieth of a second.

mod crawl;
mod enemy_turn;
mod fight;
mod foe;
mod hero;
mod hits;
mod input;
mod intent;
mod missiles;
pub mod motion;
mod pickups;
mod score;
mod skills;
mod step;
mod summary;
mod travel;
mod weapons;

pub use crawl::{BOSS_FALL, Crawl, Finish, Herald, time_of};
pub use fight::{Fight, VentPhase};
pub use foe::{Foe, State};
pub use hero::{Dodge, Graze, Harm, Hero};
#[cfg(test)]
pub use hits::Wielder;
pub use intent::{Command, Hands, Stick, Tap};
pub use missiles::{Bolt, Burst, Cause, Device, Gadget, Mark, Shot};
pub use score::Score;
