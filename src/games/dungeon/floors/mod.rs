//! Floors: what one is, and how it is dealt from a seed.

mod classic;
mod deal;
mod floor;
mod furnish;
mod map;
mod stock;

pub use deal::{DungeonSeed, Party};
pub use floor::{
    Discovery, DoorDestination, Floor, FloorMap, GRID_SIZE, Loot, Pickup, Price, Room, RoomKind,
    beside,
};
pub use stock::Stock;
