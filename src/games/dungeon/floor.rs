//! Deals a floor: its rooms, and everything that waits in them.

use super::balance::{Difficulty, HEART_PRICE, ITEM_PRICES};
use super::bestiary::{CLASSIC_ROAMERS, GUARDIANS, Kind, ROAMERS};
use super::items::Item;
use super::sheet;
use super::space::{COLUMNS, MIDDLE, Point, SPOTS, Side, is_inside, spot};
use super::terrain::Terrain;
use crate::game::{Random, Seed};
use serde::{Deserialize, Serialize};
use std::sync::LazyLock;

/// Rooms lie on a square grid this wide.
pub const GRID: usize = 7;

pub static LAYOUTS: LazyLock<Vec<Terrain>> = LazyLock::new(|| {
    let read = |(_, rows): (&str, &str)| rows.to_owned().try_into().expect("every layout is a whole room");
    sheet::entries(include_str!("layouts.txt")).map(read).collect()
});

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
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Loot {
    Coin,
    Heart,
    /// A heart container.
    Vessel,
    Item(Item),
    Stairs,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Pickup {
    pub loot: Loot,
    pub at: Point,
    pub price: u8,
    /// It cannot be taken until every hero has been clear of it: nobody chooses a gift by standing where it fell.
    pub shy: bool,
}

impl Pickup {
    pub fn free(loot: Loot, at: Point) -> Self {
        Self { loot, at, price: 0, shy: !matches!(loot, Loot::Coin | Loot::Heart) }
    }

    /// Each hero may take one of a room's gifts.
    pub fn is_gift(&self) -> bool {
        self.price == 0 && matches!(self.loot, Loot::Item(_) | Loot::Vessel)
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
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

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Floor {
    /// From 0.
    pub depth: u8,
    /// The first is the spawn room.
    pub rooms: Vec<Room>,
}

/// What a run's floors are dealt from.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Descent {
    pub level: Difficulty,
    pub seed: Seed,
}

pub fn beside(place: u8, side: Side) -> Option<u8> {
    let (heading, grid) = (side.heading(), GRID as u8);
    let within = |from: u8, by: i8| from.checked_add_signed(by).filter(|&to| to < grid);
    Some(within(place / grid, heading.1)? * grid + within(place % grid, heading.0)?)
}

impl Floor {
    /// The index of the room behind a door.
    pub fn through(&self, from: usize, side: Side) -> Option<usize> {
        let place = beside(self.rooms[from].place, side)?;
        self.rooms.iter().position(|room| room.place == place)
    }

    /// The walls of an empty room, with a door to each neighbour.
    fn walls(&self, room: usize) -> Terrain {
        let mut walls = Terrain::empty();
        let doors = Side::ALL.into_iter().filter(|&side| self.through(room, side).is_some());
        doors.for_each(|side| walls.cut_door(side));
        walls
    }

    /// Whether every way out of every room is a door to another.
    pub fn is_walled(&self) -> bool {
        self.rooms.iter().enumerate().all(|(index, room)| {
            let walls = self.walls(index);
            (0..SPOTS).all(|spot| is_inside(spot) || room.terrain.0[spot] == walls.0[spot])
        })
    }
}

impl Descent {
    /// Every floor and every wave has its own stream, so nothing done in one changes another.
    pub fn random(self, depth: u8, wave: Option<usize>) -> Random {
        Random::stream(self.seed, (u64::from(depth) + 1) << 8 | wave.map_or(0, |wave| wave as u64 + 1))
    }

    pub fn is_last(self, depth: u8) -> bool {
        depth >= self.level.plan().floors - 1
    }

    /// No item of the set `held` is dealt while there are others.
    pub fn deal(self, depth: u8, heroes: usize, held: u32) -> Floor {
        let random = &mut self.random(depth, None);
        let count = random.within(self.level.plan().rooms.clone()) as usize + usize::from(depth) * 3 / 2;
        let special: &[Purpose] = match self.level {
            Difficulty::Classic => &[Purpose::Boss, Purpose::Treasure],
            _ => &[Purpose::Boss, Purpose::Treasure, Purpose::Shop],
        };
        let map = loop {
            if let Some(map) = draw_map(count, special, random) {
                break map;
            }
        };
        let mut items: Vec<Item> = Item::all().collect();
        random.shuffle(&mut items);
        items.sort_by_key(|item| held & item.bit() != 0);
        let mut items = items.into_iter().map(Loot::Item);
        let mut layouts: Vec<&Terrain> = LAYOUTS.iter().collect();
        random.shuffle(&mut layouts);

        let rooms = map.iter().zip(layouts.into_iter().cycle()).map(|(&(place, purpose), layout)| {
            let mut room = Room {
                place,
                purpose,
                terrain: Terrain::empty(),
                waves: Vec::new(),
                pickups: Vec::new(),
                prizes: Vec::new(),
                gifted: 0,
                visited: false,
            };
            match self.level {
                Difficulty::Classic => self.furnish_classic(&mut room, heroes, random),
                _ => self.furnish(&mut room, layout, depth, heroes, &mut items, random),
            }
            for side in Side::ALL {
                if map.iter().any(|other| Some(other.0) == beside(place, side)) {
                    room.terrain.cut_door(side);
                }
            }
            room
        });
        Floor { depth, rooms: rooms.collect() }
    }

    fn furnish_classic(self, room: &mut Room, heroes: usize, random: &mut Random) {
        match room.purpose {
            Purpose::Normal => {
                let count = random.within(self.level.plan().foes.clone()) as usize + heroes - 1;
                room.waves = vec![(0..count).map(|_| CLASSIC_ROAMERS[random.below(2)]).collect()];
            }
            Purpose::Boss => room.waves = vec![vec![Kind::Gaoler]],
            Purpose::Treasure if heroes == 1 => room.pickups = vec![Pickup::free(Loot::Vessel, MIDDLE)],
            Purpose::Treasure => room.pickups = on_stands(std::iter::repeat_n(Loot::Vessel, heroes)),
            Purpose::Spawn | Purpose::Shop => {}
        }
    }

    fn furnish(
        self,
        room: &mut Room,
        layout: &Terrain,
        depth: u8,
        heroes: usize,
        items: &mut impl Iterator<Item = Loot>,
        random: &mut Random,
    ) {
        let plan = self.level.plan();
        match room.purpose {
            Purpose::Normal => {
                room.terrain = mirrored(layout, random);
                let waves = 1 + usize::from(random.percent(plan.second_wave + 15 * u32::from(depth)));
                room.waves = (0..waves).map(|_| self.wave(depth, heroes, random)).collect();
                let prize = if random.percent(plan.hearts) { Loot::Heart } else { Loot::Coin };
                room.prizes = vec![Pickup::free(prize, room.terrain.floor_near(MIDDLE))];
            }
            Purpose::Boss if self.is_last(depth) => room.waves = vec![vec![Kind::Tyrant]],
            Purpose::Boss => {
                let mut guardians = GUARDIANS;
                Random::stream(self.seed, 0).shuffle(&mut guardians);
                room.waves = vec![vec![guardians[usize::from(depth) % guardians.len()]]];
                room.prizes = on_stands(items.take(heroes).chain([Loot::Vessel]));
                room.prizes.push(Pickup::free(Loot::Heart, MIDDLE));
                room.prizes.push(Pickup::free(Loot::Stairs, Point::of(spot(12, 8))));
            }
            Purpose::Treasure => room.pickups = on_stands(items.take(heroes + 1)),
            Purpose::Shop => {
                room.pickups = on_stands(items.take(2).chain([Loot::Heart; 2]));
                let prices = ITEM_PRICES.into_iter().chain([HEART_PRICE; 2]);
                room.pickups.iter_mut().zip(prices).for_each(|(ware, price)| ware.price = price);
            }
            Purpose::Spawn => {}
        }
    }

    /// Few kinds at once, so that a wave has a character and can be read at a glance.
    fn wave(self, depth: u8, heroes: usize, random: &mut Random) -> Vec<Kind> {
        let mut kinds: Vec<Kind> = ROAMERS.iter().filter(|kind| kind.1 <= depth).map(|kind| kind.0).collect();
        random.shuffle(&mut kinds);
        kinds.truncate(if depth < 2 { 2 } else { 3 });
        let count =
            random.within(self.level.plan().foes.clone()) as usize + usize::from(depth / 2) + heroes - 1;
        kinds.into_iter().cycle().take(count).collect()
    }
}

fn on_stands(loot: impl Iterator<Item = Loot>) -> Vec<Pickup> {
    STANDS.iter().zip(loot).map(|(&(x, y), loot)| Pickup::free(loot, Point::of(spot(x, y)))).collect()
}

fn mirrored(layout: &Terrain, random: &mut Random) -> Terrain {
    let mut terrain = layout.clone();
    if random.percent(50) {
        terrain.0.reverse();
    }
    if random.percent(50) {
        terrain.0.chunks_mut(COLUMNS).for_each(<[_]>::reverse);
    }
    terrain
}

/// Grows a tree of rooms, and gives its dead ends the `special` purposes, the farthest first.
fn draw_map(count: usize, special: &[Purpose], random: &mut Random) -> Option<Vec<(u8, Purpose)>> {
    let mut map = vec![((GRID * GRID / 2) as u8, Purpose::Spawn)];
    let mut distances = vec![0];
    let neighbours = |map: &[(u8, Purpose)], place: u8| {
        let around = Side::ALL.map(|side| beside(place, side));
        map.iter().filter(|room| around.contains(&Some(room.0))).count()
    };
    for _ in 0..count * 40 {
        // Favouring the newer rooms makes corridors rather than a clump.
        let from = random.below(map.len()).max(random.below(map.len()));
        let Some(place) = beside(map[from].0, Side::ALL[random.below(4)]) else { continue };
        if map.iter().all(|room| room.0 != place) && neighbours(&map, place) == 1 {
            map.push((place, Purpose::Normal));
            distances.push(distances[from] + 1);
        }
        if map.len() == count {
            let mut ends: Vec<usize> =
                (1..count).filter(|&room| neighbours(&map, map[room].0) == 1).collect();
            ends.sort_by_key(|&room| std::cmp::Reverse(distances[room]));
            if ends.len() < special.len() || distances[ends[0]] == distances[ends[1]] {
                return None;
            }
            random.shuffle(&mut ends[1..]);
            ends.iter().zip(special).for_each(|(&room, &purpose)| map[room].1 = purpose);
            return Some(map);
        }
    }
    None
}
