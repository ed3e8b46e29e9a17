//! Lays a floor's rooms out on its grid, as a tree.

use super::super::space::Side;
use super::floor::{GRID_SIZE, RoomKind, beside};
use crate::game::Random;
use std::cmp::Reverse;

const MIDDLE_PLACE: u8 = (GRID_SIZE * GRID_SIZE / 2) as u8;
/// A tree that has not reached its size after this many tries for each room is thrown away.
const MAX_TRIES_PER_ROOM: usize = 40;

/// A room that has yet to be furnished.
#[derive(Clone, Copy)]
pub struct MapRoom {
    /// Its index on the grid, in reading order.
    pub place: u8,
    pub kind: RoomKind,
}

/// Grows a tree of `count` rooms, with the spawn room first.
///
/// The first of the `special` purposes goes to the farthest dead end, and the others to random ones.
pub fn generate(count: usize, special: &[RoomKind], random: &mut Random) -> Vec<MapRoom> {
    loop {
        if let Some(map) = try_generate(count, special, random) {
            return map;
        }
    }
}

/// Adds a dead end beside an ordinary room, and tells whether there was a place for one.
pub fn add_dead_end(map: &mut Vec<MapRoom>, purpose: RoomKind, random: &mut Random) -> bool {
    let mut places = Vec::new();
    for room in map.iter().filter(|room| room.kind == RoomKind::Normal) {
        for side in Side::ALL {
            if let Some(place) = beside(room.place, side)
                && can_add_room(map, place)
            {
                places.push(place);
            }
        }
    }
    let Some(&place) = random.pick(&places) else {
        return false;
    };
    map.push(MapRoom {
        place,
        kind: purpose,
    });
    true
}

fn try_generate(count: usize, special: &[RoomKind], random: &mut Random) -> Option<Vec<MapRoom>> {
    let (mut map, distances) = grow_tree(count, random)?;

    let mut dead_ends: Vec<usize> = (1..count)
        .filter(|&room| neighbour_count(&map, map[room].place) == 1)
        .collect();
    if dead_ends.len() < special.len() {
        return None;
    }
    dead_ends.sort_by_key(|&room| Reverse(distances[room]));
    // One dead end must be farther than all the others.
    if distances[dead_ends[0]] == distances[dead_ends[1]] {
        return None;
    }

    random.shuffle(&mut dead_ends[1..]);
    for (&room, &purpose) in dead_ends.iter().zip(special) {
        map[room].kind = purpose;
    }
    Some(map)
}

/// The rooms, and how many doors each is from the spawn room.
fn grow_tree(count: usize, random: &mut Random) -> Option<(Vec<MapRoom>, Vec<u32>)> {
    let mut map = vec![MapRoom {
        place: MIDDLE_PLACE,
        kind: RoomKind::Spawn,
    }];
    let mut distances = vec![0];
    for _ in 0..count * MAX_TRIES_PER_ROOM {
        // The later of two draws favours the newer rooms, which makes corridors rather than a clump.
        let first_draw = random.below(map.len());
        let second_draw = random.below(map.len());
        let parent = first_draw.max(second_draw);
        let side = Side::ALL[random.below(Side::ALL.len())];

        if let Some(place) = beside(map[parent].place, side)
            && can_add_room(&map, place)
        {
            map.push(MapRoom {
                place,
                kind: RoomKind::Normal,
            });
            distances.push(distances[parent] + 1);
            if map.len() == count {
                return Some((map, distances));
            }
        }
    }
    None
}

/// A new room must touch exactly one other, or the floor would have a loop.
fn can_add_room(map: &[MapRoom], place: u8) -> bool {
    map.iter().all(|room| room.place != place) && neighbour_count(map, place) == 1
}

fn neighbour_count(map: &[MapRoom], place: u8) -> usize {
    let around = Side::ALL.map(|side| beside(place, side));
    map.iter()
        .filter(|room| around.contains(&Some(room.place)))
        .count()
}
