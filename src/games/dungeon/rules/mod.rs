//! The rules. [`Crawl`] is a run, and [`Crawl::step`] moves it on by a sixtieth of a second. Start reading there.
//!
//! An enemy is a `Foe`. A hero's missile is a `HeroShot`, and an enemy's is a `Bolt`. All times are in steps.

mod auto_attack;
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
mod repel;
mod score;
mod shots;
mod skills;
mod step;
mod summary;
mod travel;
mod weapons;

pub use crawl::{Announcement, BOSS_DEATH_STEPS, Crawl, CrawlEnd, time_of};
pub use fight::{Fight, VentPhase};
pub use foe::{Foe, FoeState};
pub use hero::{Dodge, Harm, Hero, PendingHit};
#[cfg(test)]
pub use hits::Attacker;
pub use input::{MANUAL_ATTACK, TAKE_KEY};
pub use intent::{DirectionKeys, HeroCommand, Intent, Tap, Timed};
pub use missiles::{Bolt, Burst, BurstKind, Device, DeviceKind, HeroShot, Mark};
pub use score::CrawlScore;
