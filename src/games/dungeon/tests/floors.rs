//! What the generator deals.

use super::super::balance::SPAWN_DISTANCE;
use super::super::floor::{Floor, GRID, LAYOUTS};
use super::super::space::Side;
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
                Side::ALL.into_iter().filter_map(|side| Some((floor.through(room, side)?, distance + 1))),
            );
        }
    }
    distances
}

fn careful_ways(terrain: &Terrain) -> Flow {
    Flow::to([Side::Up.threshold().spot()], terrain, Passage::CAREFUL)
}

#[test]
fn every_layout_can_be_walked_all_over_without_touching_spikes() {
    assert!(LAYOUTS.len() >= 20);
    for (index, layout) in LAYOUTS.iter().enumerate() {
        let ways = careful_ways(layout);
        assert!(layout.floor_spots().all(|spot| ways.0[spot] != Flow::CUT_OFF), "layout {index}");
        assert!(!LAYOUTS[..index].contains(layout), "layout {index} is there twice");
        for side in Side::ALL {
            let inwards = |spot, tiles: i32| layout.at(Point::of(spot) - side.heading().times(tiles * TILE));
            assert!(side.doorway().iter().all(|&spot| inwards(spot, 1) == Tile::Floor), "layout {index}");
            let lane = (1..=3).flat_map(|tiles| side.doorway().map(|spot| inwards(spot, tiles)));
            assert!(lane.into_iter().all(|tile| tile != Tile::Spikes), "layout {index} has spikes at a door");
        }
    }
}

#[test]
fn ten_thousand_floors_are_whole() {
    let all = Difficulty::ALL
        .into_iter()
        .flat_map(|level| (0..level.plan().floors).map(move |depth| (level, depth)));
    for (seed, (level, depth)) in (0..10_000).zip(all.cycle()) {
        let floor = Descent { level, seed }.deal(depth, 1 + seed as usize % 4, 0);
        let distances: Option<Vec<usize>> = distances(&floor).into_iter().collect();
        let distances = distances.unwrap_or_else(|| panic!("seed {seed} is disconnected"));
        let with = |purpose| {
            (0..floor.rooms.len()).filter(|&room| floor.rooms[room].purpose == purpose).collect::<Vec<_>>()
        };
        let counts = [Purpose::Spawn, Purpose::Treasure, Purpose::Boss, Purpose::Shop]
            .map(|purpose| with(purpose).len());
        assert_eq!(counts, [1, 1, 1, usize::from(level != Difficulty::Classic)], "seed {seed}");
        let boss = with(Purpose::Boss)[0];
        assert_eq!(
            distances.iter().filter(|&&distance| distance >= distances[boss]).count(),
            1,
            "seed {seed}"
        );
        assert!(floor.is_walled() && !with(Purpose::Normal).is_empty(), "seed {seed}");
        assert!(level != Difficulty::Classic || (8..=12).contains(&floor.rooms.len()));
        for room in &floor.rooms {
            let ways = careful_ways(&room.terrain);
            let mut pickups = room.pickups.iter().chain(&room.prizes);
            assert!(pickups.all(|pickup| ways.0[pickup.at.spot()] != Flow::CUT_OFF), "seed {seed}");
        }
    }
}

#[test]
fn enemies_start_on_the_floor_and_four_tiles_from_the_way_in() {
    for seed in 0..100 {
        let level = Difficulty::ALL[seed as usize % 4];
        let mut crawl = Crawl::new(Descent { level, seed }, 1);
        for room in 0..crawl.floor.rooms.len() {
            let door = Side::ALL.into_iter().find(|&side| crawl.floor.through(room, side).is_some()).unwrap();
            crawl.enter(room, Some(door));
            for foe in &crawl.fight.foes {
                assert!(!foe.at.is_near(door.threshold(), SPAWN_DISTANCE), "seed {seed}");
                assert_eq!(crawl.fight.terrain.at(foe.at), Tile::Floor);
            }
            if (level, crawl.room().purpose) == (Difficulty::Classic, Purpose::Normal) {
                assert!((2..=4).contains(&crawl.fight.foes.len()));
            }
        }
    }
}

#[test]
fn an_item_that_is_held_is_not_offered_again() {
    let held = Item::all().take(18).fold(0, |held, item| held | item.bit());
    let floor = Descent { level: Difficulty::Hard, seed: 1 }.deal(1, 1, held);
    let loot =
        floor.rooms.iter().flat_map(|room| room.pickups.iter().chain(&room.prizes)).map(|pickup| pickup.loot);
    let offered = loot.fold(0, |offered, loot| match loot {
        super::super::floor::Loot::Item(item) => offered | item.bit(),
        _ => offered,
    });
    assert_eq!((offered & held, offered.count_ones()), (0, 5));
}

#[test]
fn fixed_seeds_deal_the_same_floors() {
    let mut catalogue = String::new();
    for (level, depth) in [(Difficulty::Classic, 0), (Difficulty::Normal, 0), (Difficulty::Hard, 3)] {
        writeln!(catalogue, "{level:?}, floor {}", depth + 1).unwrap();
        for room in (Descent { level, seed: 7 }).deal(depth, 1, 0).rooms {
            let loot = room
                .pickups
                .iter()
                .chain(&room.prizes)
                .map(|pickup| serde_json::json!(pickup.loot).to_string());
            let obstacles =
                room.terrain.0.iter().filter(|tile| matches!(tile, Tile::Rock | Tile::Pit | Tile::Spikes));
            let (place, loot) = (usize::from(room.place), loot.collect::<Vec<_>>().join(" "));
            let line =
                format!("{:?}, {} obstacles, {:?} {loot}", room.purpose, obstacles.count(), room.waves);
            writeln!(catalogue, "  {},{} {}", place % GRID, place / GRID, line.trim_end()).unwrap();
        }
    }
    insta::assert_snapshot!(catalogue);
}
