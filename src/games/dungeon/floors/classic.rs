//! Deals the one floor of `classic`. A seed must go on dealing the floor that it always has.

use super::super::content::balance::Difficulty;
use super::super::content::{Kind, Realm};
use super::super::space::MIDDLE;
use super::floor::{Floor, Loot, Pickup, Purpose, Room, Way};
use super::map;
use crate::game::Random;

/// The first release drew this many numbers between the map and the waves, for items and layouts that it did not use.
const SKIPPED_DRAWS: usize = 46;

pub fn deal(heroes: usize, random: &mut Random) -> Floor {
    let plan = Difficulty::Classic.plan();
    let count = random.within(plan.rooms.clone()) as usize;
    let map = map::draw(count, &[Purpose::Boss, Purpose::Treasure], random);
    for _ in 0..SKIPPED_DRAWS {
        random.bits();
    }
    let furnish = |(place, purpose)| {
        let mut room = Room::bare(place, purpose);
        match purpose {
            Purpose::Normal => {
                let count = random.within(plan.foes.clone()) as usize + heroes - 1;
                room.waves = vec![
                    (0..count)
                        .map(|_| [Kind::Walker, Kind::Runner][random.below(2)])
                        .collect(),
                ];
            }
            Purpose::Boss => room.waves = vec![vec![Kind::Gaoler]],
            Purpose::Treasure if heroes == 1 => {
                room.pickups = vec![Pickup::free(Loot::Vessel, MIDDLE)]
            }
            Purpose::Treasure => room.pickups = Pickup::on_stands(vec![Loot::Vessel; heroes]),
            _ => {}
        }
        room
    };
    let way = Way {
        realm: Realm::Crypt,
        perilous: false,
    };
    let mut floor = Floor {
        depth: 0,
        way,
        rooms: map.into_iter().map(furnish).collect(),
    };
    floor.cut_doors();
    floor
}
