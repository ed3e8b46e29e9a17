//! Choices with a price: gifts, shops, altars, trials, secrets and the ways down.

use super::*;

fn items_held(crawl: &Crawl) -> usize {
    crawl.heroes[0].gear.items().len()
}

#[test]
fn one_gift_may_be_taken() {
    let mut crawl = standing_in(RoomKind::Treasure);
    assert_eq!(crawl.room().pickups.len(), 2);
    crawl.step_onto_pickup(0, is_item);
    assert_eq!(items_held(&crawl), 1);
    assert_eq!(crawl.room().pickups.len(), 0);
}

#[test]
fn wares_must_be_paid_for_and_the_rare_one_saved_for() {
    let mut crawl = standing_in(RoomKind::Shop);
    crawl.coins = 29;
    crawl.step_onto_pickup(0, is_rare_item);
    assert_eq!(items_held(&crawl), 0);
    assert_eq!(crawl.coins, 29);

    crawl.coins = 31;
    crawl.step_onto_pickup(0, is_rare_item);
    assert_eq!(items_held(&crawl), 1);
    assert_eq!(crawl.coins, 1);
}

#[test]
fn an_altar_takes_health_for_good_but_never_the_last() {
    let offer = Loot::Item(Item::Rookery);
    for (health_before, health_after) in [(6, 4), (3, 1), (2, 2)] {
        let mut crawl = standing_in(RoomKind::Altar);
        crawl.floor.rooms[crawl.room_index].pickups[1].loot = offer;
        crawl.heroes[0].health = health_before;
        crawl.heroes[0].max_health = health_before;
        crawl.step_onto_pickup(0, |loot| loot == offer);

        let has_paid = health_after < health_before;
        assert_eq!(items_held(&crawl), if has_paid { 1 } else { 0 });
        assert_eq!(crawl.heroes[0].health, health_after);
        assert_eq!(crawl.heroes[0].max_health, health_after);
    }
}

#[test]
fn a_trial_starts_only_at_its_gong_and_pays_a_rare_gift() {
    let mut crawl = standing_in(RoomKind::Trial);
    crawl.run_steps(300);
    assert!(!crawl.in_danger());
    crawl.step_onto_pickup(0, |loot| loot == Loot::Gong);
    assert!(crawl.in_danger());
    crawl.slay_all();
    assert_eq!(crawl.score.trials, 1);
    assert!(
        crawl
            .room()
            .pickups
            .iter()
            .any(|pickup| is_rare_item(pickup.loot))
    );
}

/// The index of the room with a cracked wall, and the side that it is on.
fn find_crack(crawl: &Crawl) -> (usize, Side) {
    for (index, room) in crawl.floor.rooms.iter().enumerate() {
        for side in Side::ALL {
            if room.terrain.0[side.door()] == Tile::Crack {
                return (index, side);
            }
        }
    }
    panic!("the floor has no crack");
}

#[test]
fn a_crack_opens_to_an_attack_once_the_room_is_quiet() {
    let mut crawl = normal_crawl(1);
    let (room, side) = find_crack(&crawl);
    crawl.floor.rooms[room].waves.clear();
    crawl.enter(room, Some(side));

    crawl.add_dummy(side.opposite().entry_point());
    crawl.tap(ATTACK_KEYS[side as usize]);
    crawl.run_steps(30);
    assert!(!crawl.map_shows_secret_room());

    crawl.slay_all();
    crawl.step();
    crawl.tap(ATTACK_KEYS[side as usize]);
    crawl.run_steps(30);
    assert!(crawl.map_shows_secret_room());

    crawl.tap(WALK_KEYS[side as usize]);
    crawl.run_steps(20);
    assert_eq!(crawl.room().kind, RoomKind::Secret);
    assert_eq!(crawl.score.secrets, 1);
}

#[test]
fn a_boss_leaves_two_ways_down_and_the_perilous_one_pays() {
    let mut realms = Vec::new();
    for perilous in [false, true] {
        let mut crawl = standing_in(RoomKind::Boss);
        crawl.slay_all();
        crawl.step_onto_pickup(
            0,
            |loot| matches!(loot, Loot::Stairs(way) if way.perilous == perilous),
        );
        assert_eq!(crawl.floor.depth, 1);
        assert_eq!(crawl.room().kind, RoomKind::Spawn);
        realms.push(crawl.floor.destination.realm);

        crawl.visit(RoomKind::Treasure);
        assert_eq!(crawl.room().pickups.len(), if perilous { 3 } else { 2 });
        crawl.visit(RoomKind::Boss);
        crawl.slay_all();
        assert_eq!(crawl.score.perils, if perilous { 1 } else { 0 });
    }
    assert_ne!(realms[0], realms[1]);
}

#[test]
fn stairs_do_not_swallow_whoever_stood_there() {
    let mut crawl = standing_in(RoomKind::Boss);
    crawl.heroes[0].at = crawl.room().prizes.last().unwrap().at;
    crawl.slay_all();
    crawl.run_steps(600);
    assert_eq!(crawl.floor.depth, 0);
}

/// Among the first waves of a second floor, over many seeds.
fn champion_percent(perilous: bool) -> usize {
    let mut champions = 0;
    let mut all = 0;
    for seed in 0..40 {
        let mut crawl = new_crawl(Difficulty::Normal, seed, &[Class::Ranger]);
        crawl.descend(DoorDestination {
            realm: Realm::Vault,
            perilous,
        });
        for room in 0..crawl.floor.rooms.len() {
            crawl.enter(room, Some(Side::Up));
            let foes = &crawl.fight.foes;
            champions += foes.iter().filter(|foe| foe.champion.is_some()).count();
            all += foes.len();
        }
    }
    100 * champions / all
}

#[test]
fn champions_are_rare_but_for_the_perilous_way() {
    assert!((1..=5).contains(&champion_percent(false)));
    assert!((10..=18).contains(&champion_percent(true)));
}
