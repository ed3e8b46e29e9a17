//! Deals a floor from the seed: chooses its map, and the random numbers that fill it.

use super::super::content::{Item, Pair, Realm, Rules, Setup};
use super::super::space::Side;
use super::classic;
use super::floor::{DoorDestination, Floor, RoomKind};
use super::furnish::Furnisher;
use super::map::{self, MapRoom};
use crate::game::{Random, Seed};

/// The chances in percent that a floor has an altar, and a trial.
const ALTAR_CHANCE: u32 = 55;
const TRIAL_CHANCE: u32 = 60;
/// The rooms that every floor has in its dead ends. The first is the farthest from the spawn room.
const SPECIAL_ROOMS: [RoomKind; 3] = [RoomKind::Boss, RoomKind::Treasure, RoomKind::Shop];

/// What all of a run's floors are dealt from.
#[derive(Clone, Copy, Debug)]
pub struct DungeonSeed {
    pub setup: Setup,
    pub seed: Seed,
    /// What the run plays by. It follows from the setup.
    pub rules: Rules,
}

/// What a deal needs to know of the party.
#[derive(Clone, Copy, Default)]
pub struct Party<'a> {
    pub heroes: usize,
    /// Every item that they have taken.
    pub found: &'a [Item],
    /// The realms of the floors above.
    pub realms: &'a [Realm],
}

/// Each part of a floor has its own random numbers, so that adding an item to the game moves no walls, and adding a
/// layout changes no enemies.
#[derive(Clone, Copy)]
pub enum RandomStream {
    Map = 1,
    Layouts,
    Waves,
    Items,
    Prizes,
    Stairs,
    /// Strangers and guards. A rung that adds them deals the same enemies besides.
    Extras,
    StartingPair,
}

impl DungeonSeed {
    pub fn new(setup: impl Into<Setup>, seed: Seed) -> Self {
        let setup = setup.into();
        Self {
            setup,
            seed,
            rules: setup.rules(),
        }
    }

    /// The pair whose items every hero starts with, if the rules give one.
    pub fn starting_pair(self) -> Option<Pair> {
        if !self.rules.starts_with_pair {
            return None;
        }
        let mut random = self.stream(0, RandomStream::StartingPair);
        random.pick(Pair::ALL).copied()
    }

    /// The random numbers for play on a floor. Each wave has its own, so nothing done in one changes another.
    pub fn random(self, depth: u8, wave: Option<usize>) -> Random {
        let floor_bits = (u64::from(depth) + 1) << 8;
        let wave_bits = wave.map_or(0, |wave| wave as u64 + 1);
        Random::stream(self.seed, floor_bits | wave_bits)
    }

    /// The random numbers for dealing one part of a floor.
    pub(super) fn stream(self, depth: u8, stream: RandomStream) -> Random {
        let stream_bits = (stream as u64) << 32;
        Random::stream(self.seed, stream_bits | u64::from(depth))
    }

    pub fn is_last(self, depth: u8) -> bool {
        depth >= self.rules.floors - 1
    }

    pub fn first_floor(self, heroes: usize) -> Floor {
        if !self.rules.has_items {
            return classic::deal(&self.rules, heroes, &mut self.random(0, None));
        }
        let realms: Vec<Realm> = Realm::ALL
            .iter()
            .copied()
            .filter(|realm| realm.can_be_first)
            .collect();
        let mut random = Random::stream(self.seed, 0);
        let way = DoorDestination {
            realm: realms[random.below(realms.len())],
            perilous: false,
        };
        let held = self.starting_pair().map(|pair| pair.items);
        let party = Party {
            heroes,
            found: held.as_ref().map_or(&[], |items| items),
            ..Party::default()
        };
        self.deal(0, way, party)
    }

    pub fn deal(self, depth: u8, way: DoorDestination, party: Party) -> Floor {
        let mut furnisher = Furnisher::new(self, depth, way, party);
        let mut rooms = Vec::new();
        for room in self.map(depth) {
            rooms.push(furnisher.furnish(room));
        }
        let mut floor = Floor {
            depth,
            destination: way,
            rooms,
        };
        for room in 0..floor.rooms.len() {
            if self.is_gentle(&floor, room) {
                furnisher.make_gentle(&mut floor.rooms[room]);
            }
        }
        floor.cut_doors();
        floor
    }

    /// Whether the room at this index is a fight to learn on. Any door may be taken first, so all the fights next to
    /// the run's first room are.
    pub fn is_gentle(self, floor: &Floor, room: usize) -> bool {
        if !self.rules.gentle_start || floor.depth > 0 {
            return false;
        }
        let leads_to_spawn = |side| floor.neighbour(room, side) == Some(0);
        floor.rooms[room].kind == RoomKind::Normal && Side::ALL.into_iter().any(leads_to_spawn)
    }

    fn map(self, depth: u8) -> Vec<MapRoom> {
        let random = &mut self.stream(depth, RandomStream::Map);
        let first_floor_count = random.within(self.rules.rooms.range()) as usize;
        let count = first_floor_count + usize::from(depth) * 3 / 2;

        // Every floor has a secret room, so a map with no place for one is thrown away.
        let mut map = loop {
            let mut map = map::generate(count, &SPECIAL_ROOMS, random);
            if map::add_dead_end(&mut map, RoomKind::Secret, random) {
                break map;
            }
        };
        if random.percent(ALTAR_CHANCE) {
            map::add_dead_end(&mut map, RoomKind::Altar, random);
        }
        if random.percent(TRIAL_CHANCE) {
            map::add_dead_end(&mut map, RoomKind::Trial, random);
        }
        map
    }
}
