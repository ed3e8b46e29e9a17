//! Lays a floor's rooms out on its grid, as a tree.

use super::super::space::Side;
use super::floor::{GRID, Purpose, beside};
use crate::game::Random;

/// Each room's place and purpose, the spawn room first.
pub type Map = Vec<(u8, Purpose)>;

fn neighbours(map: &Map, place: u8) -> usize {
    let around = Side::ALL.map(|side| beside(place, side));
    map.iter()
        .filter(|room| around.contains(&Some(room.0)))
        .count()
}

fn is_free_end(map: &Map, place: u8) -> bool {
    map.iter().all(|room| room.0 != place) && neighbours(map, place) == 1
}

/// Grows a tree of rooms, and gives its dead ends the `special` purposes, the farthest first.
pub fn draw(count: usize, special: &[Purpose], random: &mut Random) -> Map {
    loop {
        if let Some(map) = attempt(count, special, random) {
            return map;
        }
    }
}

/// Adds a dead end beside an ordinary room, and tells whether there was a place for one.
pub fn annex(map: &mut Map, purpose: Purpose, random: &mut Random) -> bool {
    let hosts = map.iter().filter(|room| room.1 == Purpose::Normal);
    let around = hosts
        .flat_map(|room| Side::ALL.map(|side| beside(room.0, side)))
        .flatten();
    let places: Vec<u8> = around.filter(|&place| is_free_end(map, place)).collect();
    map.extend(random.pick(&places).map(|&place| (place, purpose)));
    !places.is_empty()
}

fn attempt(count: usize, special: &[Purpose], random: &mut Random) -> Option<Map> {
    let mut map = vec![((GRID * GRID / 2) as u8, Purpose::Spawn)];
    let mut distances = vec![0];
    for _ in 0..count * 40 {
        // Favouring the newer rooms makes corridors rather than a clump.
        let from = random.below(map.len()).max(random.below(map.len()));
        let Some(place) = beside(map[from].0, Side::ALL[random.below(4)]) else {
            continue;
        };
        if is_free_end(&map, place) {
            map.push((place, Purpose::Normal));
            distances.push(distances[from] + 1);
        }
        if map.len() == count {
            let mut ends: Vec<usize> = (1..count)
                .filter(|&room| neighbours(&map, map[room].0) == 1)
                .collect();
            ends.sort_by_key(|&room| std::cmp::Reverse(distances[room]));
            if ends.len() < special.len() || distances[ends[0]] == distances[ends[1]] {
                return None;
            }
            random.shuffle(&mut ends[1..]);
            for (&room, &purpose) in ends.iter().zip(special) {
                map[room].1 = purpose;
            }
            return Some(map);
        }
    }
    None
}
