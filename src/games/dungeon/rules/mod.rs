//! The rules. [`Crawl`] is a run, and [`Crawl::step`] moves it on by a sixtieth of a second. Start reading there.
//!
//! An enemy is a `Foe`. A hero's missile is a `HeroShot`, and an enemy's is a `Bolt`. All times are in steps.

mod crawl;
mod enemy_attacks;
mod enemy_turn;
mod fight;
mod foe;
mod hazards;
mod hero;
mod hits;
mod input;
mod intent;
mod missiles;
pub mod motion;
mod pickups;
mod score;
mod shots;
mod skills;
mod step;
mod summary;
mod travel;
mod weapons;

pub use crawl::{BOSS_FALL, Crawl, CrawlEnd, Herald, time_of};
pub use fight::{Fight, VentPhase};
pub use foe::{Foe, State};
pub use hero::{Dodge, Harm, Hero, PendingHit};
#[cfg(test)]
pub use hits::Wielder;
pub use intent::{Command, DirectionKeys, Intent, Tap, Timed};
pub use missiles::{Bolt, Burst, Cause, Device, Gadget, Mark, Shot};
pub use score::Score;
