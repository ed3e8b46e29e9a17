//! Floors: what one is, and how it is dealt from a seed.

mod classic;
mod deal;
mod floor;
mod furnish;
mod map;
mod stock;

pub use deal::{Descent, Party};
pub use floor::{Chart, Floor, GRID, Known, Loot, Pickup, Price, Purpose, Room, Way, beside};
pub use stock::Stock;
