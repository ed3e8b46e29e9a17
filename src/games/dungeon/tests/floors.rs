//! What the generator deals.

use super::*;
use crate::games::dungeon::content::Rank;
use crate::games::dungeon::content::layouts::{self, LAYOUTS};
use crate::games::dungeon::floors::{Floor, GRID_SIZE, Pickup, Room};
use crate::games::dungeon::terrain::{DistanceMap, Passage, Terrain};
use std::collections::VecDeque;
use std::fmt::Write;

/// How many doors each room is from the spawn room, or `None` if it cannot be reached.
fn distances(floor: &Floor) -> Vec<Option<usize>> {
    let mut distances = vec![None; floor.rooms.len()];
    let mut queue = VecDeque::from([(0, 0)]);
    while let Some((room, distance)) = queue.pop_front() {
        if distances[room].is_some() {
            continue;
        }
        distances[room] = Some(distance);
        for side in Side::ALL {
            if let Some(next) = floor.neighbour(room, side) {
                queue.push_back((next, distance + 1));
            }
        }
    }
    distances
}

/// How far each tile is from the top door, by a walk that never hurts.
fn harmless_distances(terrain: &Terrain) -> DistanceMap {
    DistanceMap::to([Side::Up.entry_point().tile()], terrain, Passage::CAREFUL)
}

/// Below the first floor, the seed also picks the realm and whether the way there is perilous.
fn deal(level: Difficulty, seed: Seed, depth: u8, party: Party) -> Floor {
    let dungeon = DungeonSeed::new(level, seed);
    if depth == 0 {
        return dungeon.first_floor(party.heroes);
    }
    let way = DoorDestination {
        realm: Realm::ALL[seed as usize % Realm::ALL.len()],
        perilous: seed.is_multiple_of(5),
    };
    dungeon.deal(depth, way, party)
}

fn party(heroes: usize, found: &[Item]) -> Party<'_> {
    Party {
        heroes,
        found,
        realms: &[],
    }
}

/// What lies in the room, and what appears once it is cleared.
fn pickups_and_prizes(room: &Room) -> impl Iterator<Item = &Pickup> {
    room.pickups.iter().chain(&room.prizes)
}

fn offered_items(floor: &Floor) -> Vec<Item> {
    let mut items = Vec::new();
    for pickup in floor.rooms.iter().flat_map(pickups_and_prizes) {
        if let Loot::Item(item) = pickup.loot {
            items.push(item);
        }
    }
    items
}

#[test]
fn every_layout_can_be_walked_all_over_without_harm() {
    for (index, layout) in LAYOUTS.iter().enumerate() {
        let terrain = &layout.terrain;
        let distances = harmless_distances(terrain);
        for spot in terrain.safe_tiles() {
            assert_ne!(
                distances.0[spot],
                DistanceMap::UNREACHABLE,
                "layout {index}"
            );
        }
        for earlier in &LAYOUTS[..index] {
            assert!(earlier.terrain != *terrain, "layout {index} is there twice");
        }
        for side in Side::ALL {
            for door in side.doorway() {
                let inwards = |tiles: i32| {
                    terrain.at(Point::centre_of(door) - side.heading().with_length(tiles * TILE))
                };
                assert!(Passage::CAREFUL.enters(inwards(1)), "layout {index}");
                for tiles in 1..=3 {
                    assert_ne!(
                        inwards(tiles),
                        Tile::Spikes,
                        "layout {index} has spikes at a door"
                    );
                }
            }
        }
    }
}

#[test]
fn every_floor_has_its_own_hazard_enemies_and_boss() {
    let hazards = [
        Tile::Spikes,
        Tile::Web,
        Tile::Ice,
        Tile::Current,
        Tile::Mirror,
        Tile::Vent,
    ];
    assert_eq!(hazards.len(), Realm::ALL.len());
    for (&realm, hazard) in Realm::ALL.iter().zip(hazards) {
        let rooms = layouts::rooms(Some(realm));
        assert!(rooms.len() >= 8, "{realm:?}");
        assert!(
            rooms.iter().all(|room| room.0.contains(&hazard)),
            "{realm:?}"
        );
        assert!(Kind::of_rank(Rank::Roamer(realm)).len() >= 4, "{realm:?}");
        assert!(
            !Kind::of_rank(Rank::Guardian(realm)).is_empty(),
            "{realm:?}"
        );
    }
}

#[test]
fn every_boss_has_an_arena_that_it_fits_in_from_any_door() {
    for &boss in Kind::ALL.iter().filter(|kind| kind.is_boss()) {
        // The Undying rises in the Tyrant's.
        let owner = if boss == Kind::Undying {
            Kind::Tyrant
        } else {
            boss
        };
        let arena = layouts::arena(owner);
        assert_ne!(arena, Terrain::empty(), "{boss:?}");
        for side in Side::ALL {
            let mut crawl = normal_crawl(1);
            crawl.floor.rooms[1].terrain = arena.clone();
            crawl.floor.rooms[1].waves = vec![vec![boss]];
            crawl.floor.rooms[1].kind = RoomKind::Boss;
            crawl.enter(1, Some(side));
            assert!(
                arena.fits(crawl.fight.foes[0].at, boss.radius, Passage::WALK),
                "{boss:?} {side:?}"
            );
        }
    }
}

/// The indices of the rooms of this kind.
fn rooms_for(floor: &Floor, room_kind: RoomKind) -> Vec<usize> {
    (0..floor.rooms.len())
        .filter(|&room| floor.rooms[room].kind == room_kind)
        .collect()
}

fn assert_has_its_rooms(floor: &Floor, level: Difficulty, seed: Seed) {
    let count = |room_kind| rooms_for(floor, room_kind).len();
    for room_kind in [RoomKind::Spawn, RoomKind::Treasure, RoomKind::Boss] {
        assert_eq!(count(room_kind), 1, "seed {seed}: {room_kind:?}");
    }
    if !level.rules().has_items {
        assert_eq!(count(RoomKind::Shop), 0, "seed {seed}");
        assert!((8..=12).contains(&floor.rooms.len()), "seed {seed}");
    } else {
        assert_eq!(count(RoomKind::Shop), 1, "seed {seed}");
        assert_eq!(count(RoomKind::Secret), 1, "seed {seed}");
    }
}

fn assert_connected_with_boss_furthest(floor: &Floor, seed: Seed) {
    let distances = distances(floor);
    assert!(!distances.contains(&None), "seed {seed} is disconnected");
    let boss = rooms_for(floor, RoomKind::Boss)[0];
    for room in rooms_for(floor, RoomKind::Normal) {
        assert!(distances[room] < distances[boss], "seed {seed}");
    }
}

fn assert_pickups_are_reachable(floor: &Floor, seed: Seed) {
    // A boss's arena is swept bare before its prizes appear.
    for room in floor
        .rooms
        .iter()
        .filter(|room| room.kind != RoomKind::Boss)
    {
        let distances = harmless_distances(&room.terrain);
        for pickup in pickups_and_prizes(room) {
            assert_ne!(
                distances.0[pickup.at.tile()],
                DistanceMap::UNREACHABLE,
                "seed {seed}"
            );
        }
    }
}

#[test]
fn three_thousand_floors_are_whole() {
    let mut levels_and_depths = Vec::new();
    for level in Difficulty::ALL {
        for depth in 0..level.rules().floors {
            levels_and_depths.push((level, depth));
        }
    }

    for seed in 0..3000 {
        let (level, depth) = levels_and_depths[seed as usize % levels_and_depths.len()];
        let heroes = 1 + seed as usize % 4;
        let floor = deal(level, seed, depth, party(heroes, &[]));
        assert_has_its_rooms(&floor, level, seed);
        assert_connected_with_boss_furthest(&floor, seed);
        assert_pickups_are_reachable(&floor, seed);
        for (index, room) in floor.rooms.iter().enumerate() {
            assert!(floor.has_valid_walls(index, &room.terrain), "seed {seed}");
        }
    }
}

#[test]
fn enemies_start_on_the_floor_and_four_tiles_from_the_way_in() {
    for seed in 0..100 {
        let level = Difficulty::ALL[seed as usize % Difficulty::ALL.len()];
        let mut crawl = new_crawl(level, seed, &[Class::Ranger]);
        for room in 0..crawl.floor.rooms.len() {
            let door = crawl.first_door_of(room).unwrap();
            crawl.enter(room, Some(door));
            for foe in &crawl.fight.foes {
                assert!(
                    !foe.at.is_near(door.entry_point(), SPAWN_DISTANCE),
                    "seed {seed}"
                );
                assert!(
                    Passage::CAREFUL.enters(crawl.fight.terrain.at(foe.at)),
                    "seed {seed}"
                );
            }
            if !level.rules().has_items && crawl.room().kind == RoomKind::Normal {
                assert!((2..=4).contains(&crawl.fight.foes.len()));
            }
        }
    }
}

#[test]
fn an_item_that_is_held_is_not_offered_again() {
    let held = &Item::ALL[..40];
    let offered = offered_items(&deal(Difficulty::Hard, 1, 1, party(1, held)));
    assert!(offered.len() >= 6, "{offered:?}");
    assert!(
        offered.iter().all(|item| !held.contains(item)),
        "{offered:?}"
    );
}

fn terrains(floor: &Floor) -> Vec<&Terrain> {
    floor.rooms.iter().map(|room| &room.terrain).collect()
}

fn waves(floor: &Floor) -> Vec<&Vec<Vec<Kind>>> {
    floor.rooms.iter().map(|room| &room.waves).collect()
}

#[test]
fn items_layouts_and_waves_have_separate_random_streams() {
    for seed in 0..20 {
        let plain = deal(Difficulty::Normal, seed, 1, party(1, &[]));
        let with_items_held = deal(
            Difficulty::Normal,
            seed,
            1,
            party(1, &offered_items(&plain)),
        );
        assert_ne!(offered_items(&with_items_held), offered_items(&plain));
        assert_eq!(terrains(&with_items_held), terrains(&plain));
        assert_eq!(waves(&with_items_held), waves(&plain));

        // Another realm has other layouts and enemies, and more or fewer of each to shuffle.
        let dungeon = DungeonSeed::new(Difficulty::Normal, seed);
        let deal_realm = |realm| {
            dungeon.deal(
                1,
                DoorDestination {
                    realm,
                    perilous: false,
                },
                party(1, &[]),
            )
        };
        let crypt = deal_realm(Realm::Crypt);
        let vault = deal_realm(Realm::Vault);
        assert_ne!(terrains(&crypt), terrains(&vault));
        assert_eq!(offered_items(&crypt), offered_items(&vault));
    }
}

fn describe_room(room: &Room) -> String {
    let column = usize::from(room.place) % GRID_SIZE;
    let row = usize::from(room.place) / GRID_SIZE;
    let is_obstacle = |tile: &&Tile| matches!(tile, Tile::Rock | Tile::Pit | Tile::Spikes);
    let obstacles = room.terrain.0.iter().filter(is_obstacle).count();
    let mut line = format!(
        "{column},{row} {:?}, {obstacles} obstacles, {:?}",
        room.kind, room.waves
    );
    for pickup in pickups_and_prizes(room) {
        write!(line, " {}", serde_json::json!(pickup.loot)).unwrap();
    }
    line
}

#[test]
fn fixed_seeds_deal_the_same_floors() {
    let mut catalogue = String::new();
    for (level, depth) in [
        (Difficulty::Classic, 0),
        (Difficulty::Normal, 0),
        (Difficulty::Hard, 3),
    ] {
        writeln!(catalogue, "{level:?}, floor {}", depth + 1).unwrap();
        for room in &deal(level, 7, depth, party(1, &[])).rooms {
            writeln!(catalogue, "  {}", describe_room(room)).unwrap();
        }
    }
    insta::assert_snapshot!(catalogue);
}
