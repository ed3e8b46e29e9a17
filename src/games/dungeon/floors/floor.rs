//! A floor: its rooms, and everything that waits in them.

use super::super::content::{Item, Kind, Realm};
use super::super::space::{Heading, Point, Side, TILE_COUNT, is_inside, tile_index};
use super::super::terrain::{Terrain, Tile};
use serde::{Deserialize, Serialize};

/// Rooms lie on a square grid this wide.
pub const GRID_SIZE: usize = 7;

/// The column and row of each stand that loot is laid out on. They are off the lines between doors, so that nobody
/// takes or buys a thing by walking in.
const STANDS: [(usize, usize); 6] = [(4, 3), (10, 3), (4, 7), (10, 7), (2, 2), (12, 2)];

/// Replays store the variant's index: add new ones at the end.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum RoomKind {
    #[default]
    Normal,
    /// Where the party arrives on the floor.
    Spawn,
    Treasure,
    Shop,
    Boss,
    /// It sells items for health.
    Altar,
    /// A gong starts three waves, which guard a rare item.
    Trial,
    /// Its door is hidden behind a cracked wall.
    Secret,
}

/// Where a flight of stairs leads.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct DoorDestination {
    pub realm: Realm,
    /// The floor has many champions, a rare gift, and more points.
    pub perilous: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Loot {
    Coin,
    Heart,
    /// It adds one to the hero's maximum health.
    #[serde(rename = "vessel")]
    HeartContainer,
    Item(Item),
    Stairs(DoorDestination),
    /// It starts the room's trial.
    Gong,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Price {
    Free,
    Coins(u8),
    /// Taken from the hero's maximum health, for the rest of the run.
    Health(u8),
}

#[derive(Clone, Copy, Debug)]
pub struct Pickup {
    pub loot: Loot,
    pub at: Point,
    pub price: Price,
    /// It cannot be taken yet. It unlocks once no hero is touching it, so that nobody chooses a gift by standing where
    /// it appears.
    pub is_locked: bool,
}

impl Pickup {
    pub fn free(loot: Loot, at: Point) -> Self {
        Self {
            loot,
            at,
            price: Price::Free,
            is_locked: !matches!(loot, Loot::Coin | Loot::Heart),
        }
    }

    pub fn on_stands(loot: impl IntoIterator<Item = Loot>) -> Vec<Self> {
        STANDS
            .iter()
            .zip(loot)
            .map(|(&(x, y), loot)| Self::free(loot, Point::centre_of(tile_index(x, y))))
            .collect()
    }

    /// Each hero may take one of a room's gifts.
    pub fn is_gift(&self) -> bool {
        self.price == Price::Free && matches!(self.loot, Loot::Item(_) | Loot::HeartContainer)
    }

    /// It drifts to a hero who comes near.
    pub fn is_loose(&self) -> bool {
        self.price == Price::Free && matches!(self.loot, Loot::Coin | Loot::Heart)
    }
}

#[derive(Clone, Debug)]
pub struct Room {
    /// Its index on the grid, in reading order.
    pub place: u8,
    pub kind: RoomKind,
    pub terrain: Terrain,
    /// The waves of enemies still to come, taken from the end.
    pub waves: Vec<Vec<Kind>>,
    pub pickups: Vec<Pickup>,
    /// What appears once the room is cleared.
    pub prizes: Vec<Pickup>,
    /// One bit for each seat that has taken its gift here.
    pub gifted: u8,
    pub visited: bool,
}

impl Room {
    pub fn empty(place: u8, purpose: RoomKind) -> Self {
        Self {
            place,
            kind: purpose,
            terrain: Terrain::empty(),
            waves: Vec::new(),
            pickups: Vec::new(),
            prizes: Vec::new(),
            gifted: 0,
            visited: false,
        }
    }

    /// Whether the hero in this seat has taken their gift here.
    pub fn has_given_to(&self, seat: usize) -> bool {
        self.gifted & (1 << seat) != 0
    }
}

#[derive(Clone, Debug)]
pub struct Floor {
    /// The first floor is 0.
    pub depth: u8,
    pub destination: DoorDestination,
    /// The first is the spawn room.
    pub rooms: Vec<Room>,
}

/// How much the map shows of a room. Replays store the variant's index: add new ones at the end.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Discovery {
    #[default]
    Unknown,
    /// It is on the map, but has not been entered.
    Glimpsed,
    Visited,
}

/// The map: what the party knows of each place on the grid, by row and column.
pub type FloorMap = [[(Discovery, RoomKind); GRID_SIZE]; GRID_SIZE];

/// The neighbouring place on the grid, unless that is off its edge.
pub fn beside(place: u8, side: Side) -> Option<u8> {
    let width = GRID_SIZE as u8;
    let Heading(right, down) = side.heading();
    let column = (place % width).checked_add_signed(right)?;
    let row = (place / width).checked_add_signed(down)?;
    if column >= width || row >= width {
        return None;
    }
    Some(row * width + column)
}

impl Floor {
    /// The index of the room on this side of the room at index `from`.
    pub fn neighbour(&self, from: usize, side: Side) -> Option<usize> {
        let place = beside(self.rooms[from].place, side)?;
        self.rooms.iter().position(|room| room.place == place)
    }

    /// Joins each room to its neighbours: by a door, or to a secret room by a crack.
    pub fn cut_doors(&mut self) {
        for index in 0..self.rooms.len() {
            for side in Side::ALL {
                let Some(beyond) = self.neighbour(index, side) else {
                    continue;
                };
                if self.rooms[beyond].kind == RoomKind::Secret {
                    self.rooms[index].terrain.0[side.door()] = Tile::Crack;
                } else {
                    self.rooms[index].terrain.cut_door(side);
                }
            }
        }
    }

    /// Whether `terrain` is walled all round, with a door or a crack just where this room has a neighbour.
    pub fn has_valid_walls(&self, room: usize, terrain: &Terrain) -> bool {
        let mut expected = Terrain::empty();
        for side in Side::ALL {
            if self.neighbour(room, side).is_none() {
                continue;
            }
            if terrain.0[side.door()] == Tile::Crack {
                expected.0[side.door()] = Tile::Crack;
            } else {
                expected.cut_door(side);
            }
        }
        (0..TILE_COUNT).all(|tile| {
            if is_inside(tile) {
                !matches!(terrain.0[tile], Tile::Wall | Tile::Door | Tile::Crack)
            } else {
                terrain.0[tile] == expected.0[tile]
            }
        })
    }

    /// Maps the rooms that were visited and those behind their doors or, with `shows_all`, every room.
    pub fn map(&self, shows_all: bool) -> FloorMap {
        let mut chart = FloorMap::default();
        for (index, room) in self.rooms.iter().enumerate() {
            let known = if room.visited {
                Discovery::Visited
            } else if shows_all || self.is_behind_seen_door(index) {
                Discovery::Glimpsed
            } else {
                continue;
            };
            chart.as_flattened_mut()[usize::from(room.place)] = (known, room.kind);
        }
        chart
    }

    fn is_behind_seen_door(&self, room: usize) -> bool {
        Side::ALL.into_iter().any(|side| {
            let Some(index) = self.neighbour(room, side) else {
                return false;
            };
            let neighbour = &self.rooms[index];
            neighbour.visited && neighbour.terrain.0[side.opposite().door()] == Tile::Door
        })
    }
}
