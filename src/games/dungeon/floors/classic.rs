//! Deals the one floor of `classic`. A seed must go on dealing the floor that it always has.

use super::super::content::balance::Difficulty;
use super::super::content::{Kind, Realm};
use super::super::space::MIDDLE;
use super::floor::{Floor, Loot, Pickup, Purpose, Room, Way};
use super::map::{self, MapRoom};
use crate::game::Random;

/// The first release drew this many numbers between the map and the waves, for items and layouts that it did not use.
const SKIPPED_DRAWS: usize = 46;

pub fn deal(heroes: usize, random: &mut Random) -> Floor {
    let room_count = random.within(Difficulty::Classic.plan().rooms.clone()) as usize;
    let map = map::generate(room_count, &[Purpose::Boss, Purpose::Treasure], random);
    for _ in 0..SKIPPED_DRAWS {
        random.bits();
    }

    let mut rooms = Vec::new();
    for MapRoom { place, purpose } in map {
        let mut room = Room::bare(place, purpose);
        match purpose {
            Purpose::Normal => room.waves = vec![wave(heroes, random)],
            Purpose::Boss => room.waves = vec![vec![Kind::Gaoler]],
            Purpose::Treasure if heroes == 1 => {
                room.pickups = vec![Pickup::free(Loot::Vessel, MIDDLE)]
            }
            Purpose::Treasure => room.pickups = Pickup::on_stands(vec![Loot::Vessel; heroes]),
            _ => {}
        }
        rooms.push(room);
    }

    let way = Way {
        realm: Realm::Crypt,
        perilous: false,
    };
    let mut floor = Floor {
        depth: 0,
        way,
        rooms,
    };
    floor.cut_doors();
    floor
}

fn wave(heroes: usize, random: &mut Random) -> Vec<Kind> {
    const KINDS: [Kind; 2] = [Kind::Walker, Kind::Runner];
    let solo_count = random.within(Difficulty::Classic.plan().foes.clone()) as usize;
    let count = solo_count + heroes - 1;
    (0..count)
        .map(|_| KINDS[random.below(KINDS.len())])
        .collect()
}
