//! Deals the one floor of `classic`. A seed must go on dealing the floor that it always has.

use super::super::content::{Kind, Realm, Rules};
use super::super::space::MIDDLE;
use super::floor::{DoorDestination, Floor, Loot, Pickup, Room, RoomKind};
use super::map::{self, MapRoom};
use crate::game::Random;

/// The first release drew this many numbers between the map and the waves, for items and layouts that it did not use.
const SKIPPED_DRAWS: usize = 46;

pub fn deal(rules: &Rules, heroes: usize, random: &mut Random) -> Floor {
    let room_count = random.within(rules.rooms.range()) as usize;
    let map = map::generate(room_count, &[RoomKind::Boss, RoomKind::Treasure], random);
    for _ in 0..SKIPPED_DRAWS {
        random.bits();
    }

    let mut rooms = Vec::new();
    for MapRoom {
        place,
        kind: purpose,
    } in map
    {
        let mut room = Room::empty(place, purpose);
        match purpose {
            RoomKind::Normal => room.waves = vec![wave(rules, heroes, random)],
            RoomKind::Boss => room.waves = vec![vec![Kind::Gaoler]],
            RoomKind::Treasure if heroes == 1 => {
                room.pickups = vec![Pickup::free(Loot::HeartContainer, MIDDLE)];
            }
            RoomKind::Treasure => {
                room.pickups = Pickup::on_stands(vec![Loot::HeartContainer; heroes]);
            }
            _ => {}
        }
        rooms.push(room);
    }

    let way = DoorDestination {
        realm: Realm::Crypt,
        perilous: false,
    };
    let mut floor = Floor {
        depth: 0,
        destination: way,
        rooms,
    };
    floor.cut_doors();
    floor
}

fn wave(rules: &Rules, heroes: usize, random: &mut Random) -> Vec<Kind> {
    const KINDS: [Kind; 2] = [Kind::Walker, Kind::Runner];
    let solo_count = random.within(rules.foes.range()) as usize;
    let count = solo_count + heroes - 1;
    (0..count)
        .map(|_| KINDS[random.below(KINDS.len())])
        .collect()
}
