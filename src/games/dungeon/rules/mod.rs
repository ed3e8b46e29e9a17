//! The rules. [`Crawl`] is a run, and `step` moves it on by a sixtieth of a second.

mod blows;
mod crawl;
mod enemy_turn;
mod fight;
mod foe;
mod hands;
mod hero;
mod input;
mod journey;
mod missiles;
pub mod motion;
mod score;
mod skills;
mod spoils;
mod step;
mod tally;
mod weapons;

#[cfg(test)]
pub use blows::Wielder;
pub use crawl::{BOSS_FALL, Crawl, Finish, Herald, time_of};
pub use fight::{Fight, VentPhase};
pub use foe::{Foe, State};
pub use hands::{Command, Hands, Stick, Tap};
pub use hero::{Dodge, Graze, Harm, Hero};
pub use missiles::{Bolt, Burst, Cause, Device, Gadget, Mark, Shot};
pub use score::Score;
