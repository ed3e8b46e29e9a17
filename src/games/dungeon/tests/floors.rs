//! What the generator deals.

use super::super::content::Rank;
use super::super::content::layouts::{self, LAYOUTS};
use super::super::floors::{Floor, GRID};
use super::super::terrain::{Flow, Passage, Terrain};
use super::*;
use std::fmt::Write;

/// Doors from the spawn room to each room.
fn distances(floor: &Floor) -> Vec<Option<usize>> {
    let mut distances = vec![None; floor.rooms.len()];
    let mut open = std::collections::VecDeque::from([(0, 0)]);
    while let Some((room, distance)) = open.pop_front() {
        if distances[room].is_none() {
            distances[room] = Some(distance);
            open.extend(
                Side::ALL
                    .into_iter()
                    .filter_map(|side| Some((floor.through(room, side)?, distance + 1))),
            );
        }
    }
    distances
}

fn careful_ways(terrain: &Terrain) -> Flow {
    Flow::to([Side::Up.threshold().spot()], terrain, Passage::CAREFUL)
}

fn deal(level: Difficulty, seed: Seed, depth: u8, party: Party) -> Floor {
    let descent = Descent { level, seed };
    let realm = Realm::ALL[seed as usize % Realm::ALL.len()];
    match depth {
        0 => descent.first_floor(party.heroes),
        _ => descent.deal(
            depth,
            Way {
                realm,
                perilous: seed.is_multiple_of(5),
            },
            party,
        ),
    }
}

fn party(heroes: usize, found: &[Item]) -> Party<'_> {
    Party {
        heroes,
        found,
        realms: &[],
    }
}

fn offers(floor: &Floor) -> Vec<Item> {
    let pickups = floor
        .rooms
        .iter()
        .flat_map(|room| room.pickups.iter().chain(&room.prizes));
    pickups
        .filter_map(|pickup| {
            if let Loot::Item(item) = pickup.loot {
                Some(item)
            } else {
                None
            }
        })
        .collect()
}

#[test]
fn every_layout_can_be_walked_all_over_without_harm() {
    for (index, layout) in LAYOUTS.iter().map(|layout| &layout.terrain).enumerate() {
        let ways = careful_ways(layout);
        assert!(
            layout
                .floor_spots()
                .all(|spot| ways.0[spot] != Flow::CUT_OFF),
            "layout {index}"
        );
        assert!(
            LAYOUTS[..index]
                .iter()
                .all(|other| other.terrain != *layout),
            "layout {index} is there twice"
        );
        for side in Side::ALL {
            let inwards =
                |spot, tiles: i32| layout.at(Point::of(spot) - side.heading().times(tiles * TILE));
            assert!(
                side.doorway()
                    .iter()
                    .all(|&spot| Passage::CAREFUL.enters(inwards(spot, 1))),
                "layout {index}"
            );
            let mut lane =
                (1..=3).flat_map(|tiles| side.doorway().map(|spot| inwards(spot, tiles)));
            assert!(
                lane.all(|tile| tile != Tile::Spikes),
                "layout {index} has spikes at a door"
            );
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
        assert!(
            rooms.len() >= 8 && rooms.iter().all(|room| room.0.contains(&hazard)),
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
        let arena = layouts::arena(boss);
        assert_ne!(arena, Terrain::empty(), "{boss:?}");
        for side in Side::ALL {
            let mut crawl = normal(1);
            crawl.floor.rooms[1].terrain = arena.clone();
            crawl.floor.rooms[1].waves = vec![vec![boss]];
            crawl.floor.rooms[1].purpose = Purpose::Boss;
            crawl.enter(1, Some(side));
            assert!(
                arena.fits(crawl.fight.foes[0].at, boss.radius, Passage::WALK),
                "{boss:?} {side:?}"
            );
        }
    }
}

#[test]
fn three_thousand_floors_are_whole() {
    let all = Difficulty::ALL
        .into_iter()
        .flat_map(|level| (0..level.plan().floors).map(move |depth| (level, depth)));
    for (seed, (level, depth)) in (0..3000).zip(all.cycle()) {
        let floor = deal(level, seed, depth, party(1 + seed as usize % 4, &[]));
        let distances: Option<Vec<usize>> = distances(&floor).into_iter().collect();
        let distances = distances.unwrap_or_else(|| panic!("seed {seed} is disconnected"));
        let with = |purpose| {
            (0..floor.rooms.len())
                .filter(|&room| floor.rooms[room].purpose == purpose)
                .collect::<Vec<_>>()
        };
        let counts = [
            Purpose::Spawn,
            Purpose::Treasure,
            Purpose::Boss,
            Purpose::Shop,
        ]
        .map(|purpose| with(purpose).len());
        assert_eq!(
            counts,
            [1, 1, 1, usize::from(level != Difficulty::Classic)],
            "seed {seed}"
        );
        let boss = with(Purpose::Boss)[0];
        assert!(
            with(Purpose::Normal)
                .iter()
                .all(|&room| distances[room] < distances[boss]),
            "seed {seed}"
        );
        assert!(
            level.is_classic() || with(Purpose::Secret).len() == 1,
            "seed {seed}"
        );
        assert!(
            (0..floor.rooms.len()).all(|room| floor.walls_hold(room, &floor.rooms[room].terrain))
        );
        assert!(level != Difficulty::Classic || (8..=12).contains(&floor.rooms.len()));
        // An arena is swept bare before its prizes appear.
        for room in floor
            .rooms
            .iter()
            .filter(|room| room.purpose != Purpose::Boss)
        {
            let ways = careful_ways(&room.terrain);
            let mut pickups = room.pickups.iter().chain(&room.prizes);
            assert!(
                pickups.all(|pickup| ways.0[pickup.at.spot()] != Flow::CUT_OFF),
                "seed {seed}"
            );
        }
    }
}

#[test]
fn enemies_start_on_the_floor_and_four_tiles_from_the_way_in() {
    for seed in 0..100 {
        let level = Difficulty::ALL[seed as usize % 4];
        let mut crawl = Crawl::new(Descent { level, seed }, &[Class::Ranger]);
        for room in 0..crawl.floor.rooms.len() {
            let door = Side::ALL
                .into_iter()
                .find(|&side| crawl.floor.through(room, side).is_some())
                .unwrap();
            crawl.enter(room, Some(door));
            for foe in &crawl.fight.foes {
                assert!(
                    !foe.at.is_near(door.threshold(), SPAWN_DISTANCE),
                    "seed {seed}"
                );
                assert!(
                    Passage::CAREFUL.enters(crawl.fight.terrain.at(foe.at)),
                    "seed {seed}"
                );
            }
            if (level, crawl.room().purpose) == (Difficulty::Classic, Purpose::Normal) {
                assert!((2..=4).contains(&crawl.fight.foes.len()));
            }
        }
    }
}

#[test]
fn an_item_that_is_held_is_not_offered_again() {
    let held = &Item::ALL[..40];
    let offered = offers(&deal(Difficulty::Hard, 1, 1, party(1, held)));
    assert!(
        offered.len() >= 6 && offered.iter().all(|item| !held.contains(item)),
        "{offered:?}"
    );
}

#[test]
fn items_layouts_and_waves_are_drawn_apart() {
    let terrains = |floor: &Floor| {
        floor
            .rooms
            .iter()
            .map(|room| room.terrain.clone())
            .collect::<Vec<_>>()
    };
    let waves = |floor: &Floor| {
        floor
            .rooms
            .iter()
            .map(|room| room.waves.clone())
            .collect::<Vec<_>>()
    };
    for seed in 0..20 {
        let plain = deal(Difficulty::Normal, seed, 1, party(1, &[]));
        let laden = deal(Difficulty::Normal, seed, 1, party(1, &offers(&plain)));
        assert!(offers(&laden) != offers(&plain));
        assert!(terrains(&laden) == terrains(&plain) && waves(&laden) == waves(&plain));
        // Another realm has other layouts and enemies, and more or fewer of each to shuffle.
        let [crypt, vault] = [Realm::Crypt, Realm::Vault].map(|realm| {
            Descent {
                level: Difficulty::Normal,
                seed,
            }
            .deal(
                1,
                Way {
                    realm,
                    perilous: false,
                },
                party(1, &[]),
            )
        });
        assert!(terrains(&crypt) != terrains(&vault) && offers(&crypt) == offers(&vault));
    }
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
        for room in deal(level, 7, depth, party(1, &[])).rooms {
            let loot = room
                .pickups
                .iter()
                .chain(&room.prizes)
                .map(|pickup| serde_json::json!(pickup.loot).to_string());
            let obstacles = room
                .terrain
                .0
                .iter()
                .filter(|tile| matches!(tile, Tile::Rock | Tile::Pit | Tile::Spikes));
            let place = usize::from(room.place);
            let loot = loot.collect::<Vec<_>>().join(" ");
            let line = format!(
                "{:?}, {} obstacles, {:?} {loot}",
                room.purpose,
                obstacles.count(),
                room.waves
            );
            writeln!(
                catalogue,
                "  {},{} {}",
                place % GRID,
                place / GRID,
                line.trim_end()
            )
            .unwrap();
        }
    }
    insta::assert_snapshot!(catalogue);
}
