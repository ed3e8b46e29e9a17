//! A floor: its rooms, and everything that waits in them.

use super::super::content::{Item, Kind, Realm};
use super::super::space::{Point, SPOTS, Side, is_inside, spot};
use super::super::terrain::{Terrain, Tile};
use serde::{Deserialize, Serialize};

/// Rooms lie on a square grid this wide.
pub const GRID: usize = 7;

/// Off the lines between doors, so that nobody takes or buys a thing by walking in.
const STANDS: [(usize, usize); 6] = [(4, 3), (10, 3), (4, 7), (10, 7), (2, 2), (12, 2)];

/// Replays store the variant's index: add new ones at the end.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Purpose {
    #[default]
    Normal,
    Spawn,
    Treasure,
    Shop,
    Boss,
    Altar,
    Trial,
    Secret,
}

/// Where a flight of stairs leads.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Way {
    pub realm: Realm,
    /// It has many champions, a rare gift, and more points.
    pub perilous: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Loot {
    Coin,
    Heart,
    /// A heart container.
    Vessel,
    Item(Item),
    Stairs(Way),
    /// It starts the room's trial.
    Gong,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Price {
    Free,
    Coins(u8),
    /// Taken for good.
    Health(u8),
}

#[derive(Clone, Copy, Debug)]
pub struct Pickup {
    pub loot: Loot,
    pub at: Point,
    pub price: Price,
    /// It cannot be taken until every hero has been clear of it: nobody chooses a gift by standing where it fell.
    pub shy: bool,
}

impl Pickup {
    pub fn free(loot: Loot, at: Point) -> Self {
        Self {
            loot,
            at,
            price: Price::Free,
            shy: !matches!(loot, Loot::Coin | Loot::Heart),
        }
    }

    pub fn on_stands(loot: impl IntoIterator<Item = Loot>) -> Vec<Self> {
        STANDS
            .iter()
            .zip(loot)
            .map(|(&(x, y), loot)| Self::free(loot, Point::of(spot(x, y))))
            .collect()
    }

    /// Each hero may take one of a room's gifts.
    pub fn is_gift(&self) -> bool {
        self.price == Price::Free && matches!(self.loot, Loot::Item(_) | Loot::Vessel)
    }

    /// It drifts to a hero who comes near.
    pub fn is_loose(&self) -> bool {
        self.price == Price::Free && matches!(self.loot, Loot::Coin | Loot::Heart)
    }
}

#[derive(Clone, Debug)]
pub struct Room {
    /// On the grid, in reading order.
    pub place: u8,
    pub purpose: Purpose,
    pub terrain: Terrain,
    /// Those still to come, the last first.
    pub waves: Vec<Vec<Kind>>,
    pub pickups: Vec<Pickup>,
    /// What appears once the room is cleared.
    pub prizes: Vec<Pickup>,
    /// The seats that have had their gift here, as bits.
    pub gifted: u8,
    pub visited: bool,
}

impl Room {
    pub fn bare(place: u8, purpose: Purpose) -> Self {
        let (waves, pickups, prizes) = Default::default();
        Self {
            place,
            purpose,
            terrain: Terrain::empty(),
            waves,
            pickups,
            prizes,
            gifted: 0,
            visited: false,
        }
    }
}

#[derive(Clone, Debug)]
pub struct Floor {
    /// From 0.
    pub depth: u8,
    pub way: Way,
    /// The first is the spawn room.
    pub rooms: Vec<Room>,
}

/// Replays store the variant's index: add new ones at the end.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Known {
    #[default]
    Not,
    Glimpsed,
    Visited,
}

/// What the party knows of a floor.
pub type Chart = [[(Known, Purpose); GRID]; GRID];

pub fn beside(place: u8, side: Side) -> Option<u8> {
    let heading = side.heading();
    let grid = GRID as u8;
    let within = |from: u8, by: i8| from.checked_add_signed(by).filter(|&to| to < grid);
    Some(within(place / grid, heading.1)? * grid + within(place % grid, heading.0)?)
}

impl Floor {
    /// The index of the room behind a door.
    pub fn through(&self, from: usize, side: Side) -> Option<usize> {
        let place = beside(self.rooms[from].place, side)?;
        self.rooms.iter().position(|room| room.place == place)
    }

    /// Joins each room to its neighbours: by a door, or to a secret room by a crack.
    pub fn cut_doors(&mut self) {
        for (index, side) in
            (0..self.rooms.len()).flat_map(|index| Side::ALL.map(|side| (index, side)))
        {
            match self
                .through(index, side)
                .map(|beyond| self.rooms[beyond].purpose)
            {
                Some(Purpose::Secret) => self.rooms[index].terrain.0[side.door()] = Tile::Crack,
                Some(_) => self.rooms[index].terrain.cut_door(side),
                None => {}
            }
        }
    }

    /// Whether every way out of `terrain` would lead from this room to another.
    pub fn walls_hold(&self, room: usize, terrain: &Terrain) -> bool {
        let mut walls = Terrain::empty();
        for side in Side::ALL
            .into_iter()
            .filter(|&side| self.through(room, side).is_some())
        {
            match terrain.0[side.door()] {
                Tile::Crack => walls.0[side.door()] = Tile::Crack,
                _ => walls.cut_door(side),
            }
        }
        let is_edge = |tile| matches!(tile, Tile::Wall | Tile::Door | Tile::Crack);
        (0..SPOTS).all(|spot| {
            if is_inside(spot) {
                !is_edge(terrain.0[spot])
            } else {
                terrain.0[spot] == walls.0[spot]
            }
        })
    }

    /// The rooms that were visited, and those behind their doors; or all of them.
    pub fn chart(&self, shows_all: bool) -> Chart {
        let mut chart = Chart::default();
        for (index, room) in self.rooms.iter().enumerate() {
            let is_seen_from = |side: Side| {
                let beyond = self.through(index, side).map(|beyond| &self.rooms[beyond]);
                beyond.is_some_and(|it| {
                    it.visited && it.terrain.0[side.opposite().door()] == Tile::Door
                })
            };
            if room.visited || shows_all || Side::ALL.into_iter().any(is_seen_from) {
                let known = if room.visited {
                    Known::Visited
                } else {
                    Known::Glimpsed
                };
                chart.as_flattened_mut()[usize::from(room.place)] = (known, room.purpose);
            }
        }
        chart
    }
}
