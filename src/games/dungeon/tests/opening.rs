//! How a run starts: the pick of an item, and the first fight.

use super::*;
use crate::games::dungeon::terrain::Terrain;
use crate::games::dungeon::world::deal;

fn dealt(level: &str, seed: Seed, heroes: usize) -> Crawl {
    deal(&deal_request(level, seed, heroes)).unwrap()
}

/// A copy of the run in each fight that can be its first.
fn first_fights(crawl: &Crawl) -> Vec<Crawl> {
    let mut fights = Vec::new();
    for side in Side::ALL {
        let Some(room) = crawl.floor.neighbour(0, side) else {
            continue;
        };
        let mut entered = crawl.clone();
        entered.enter(room, Some(side.opposite()));
        if entered.fight.is_on() {
            fights.push(entered);
        }
    }
    fights
}

#[test]
fn even_the_last_hero_to_pick_has_three_items_to_start_with() {
    for heroes in 1..=4 {
        let crawl = dealt("normal", 1, heroes);
        let gifts = &crawl.room().pickups;
        assert_eq!(gifts.len(), heroes + 2);
        assert!(
            gifts
                .iter()
                .all(|gift| gift.is_gift() && is_item(gift.loot))
        );
    }
    assert!(dealt("classic", 1, 1).room().pickups.is_empty());
}

#[test]
fn a_hero_takes_only_one_of_the_starting_items() {
    let mut crawl = dealt("normal", 1, 1);
    crawl.step_onto_pickup(0, is_item);
    assert_eq!(crawl.heroes[0].gear.items().len(), 1);
    assert!(crawl.room().pickups.is_empty());
}

#[test]
fn the_key_that_started_the_run_takes_no_item() {
    let mut crawl = dealt("normal", 1, 1);
    crawl.run_steps((2 * SECOND).into());
    crawl.tap(" ");
    assert!(crawl.heroes[0].gear.items().is_empty());
}

#[test]
fn any_hero_who_touches_nothing_survives_the_first_fight_of_easy() {
    let mut most_lost = 0;
    for seed in 0..16 {
        for &class in Class::ALL {
            let request = DealRequest {
                party: vec![class.id()],
                ..deal_request("easy", seed, 1)
            };
            for mut crawl in first_fights(&deal(&request).unwrap()) {
                crawl.run_steps((30 * SECOND).into());
                let hero = &crawl.heroes[0];
                assert!(
                    hero.is_alive() && !crawl.fight.is_on(),
                    "{class:?}, seed {seed}"
                );
                most_lost = most_lost.max(hero.max_health - hero.health);
            }
        }
    }
    assert!(most_lost <= 1, "{most_lost}");
}

#[test]
fn the_first_fight_of_easy_is_three_plain_walkers_on_a_bare_floor() {
    for seed in 0..100 {
        let fights = first_fights(&dealt("easy", seed, 1));
        assert!(!fights.is_empty(), "seed {seed}");
        for crawl in fights {
            let foes = &crawl.fight.foes;
            assert_eq!(foes.len(), 3);
            assert!(foes.iter().all(|foe| foe.kind == Kind::Walker));
            assert!(foes.iter().all(|foe| foe.champion.is_none()));
            assert!(crawl.room().waves.is_empty());
            let bare_tiles = Terrain::empty().safe_tiles().count();
            assert_eq!(crawl.fight.terrain.safe_tiles().count(), bare_tiles);
        }
    }
}

#[test]
fn the_first_room_teaches_walking_and_then_one_thing_at_a_time() {
    let mut crawl = dealt("easy", 1, 1);
    assert!(screen_text(&crawl).contains("Space takes it"));
    crawl.step_onto_pickup(0, is_item);
    crawl.run_steps((3 * SECOND).into());
    let screen = screen_text(&crawl);
    assert!(
        screen.contains("Leave by a door") && !screen.contains("takes"),
        "{screen}"
    );
}

#[test]
fn each_fight_teaches_one_key_that_has_not_been_used() {
    let mut crawl = dealt("normal", 1, 1);
    crawl.floor.rooms[0].pickups.clear();
    crawl.floor.rooms[0].kind = RoomKind::Normal;
    let mut viewer = ascii_window(80, 24);
    let mut shown = |crawl: &Crawl| viewer.draw(crawl, 0).to_string();

    for (tip, key) in [
        ("Attacks are automatic", "f"),
        ("e dodges", "e"),
        ("or the mouse", ""),
    ] {
        crawl.add_dummy(tile_centre(2, 2));
        let screen = shown(&crawl);
        assert!(screen.contains(tip), "{screen}");
        crawl.tap(key);
        crawl.step();
        assert!(!shown(&crawl).contains("e dodges"));
        crawl.fight.foes.clear();
        assert!(!shown(&crawl).contains(tip));
    }
}
