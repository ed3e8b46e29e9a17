//! Choices with a price: gifts, shops, altars, trials, secrets and the ways down.

use super::*;

fn held(crawl: &Crawl) -> usize {
    crawl.heroes[0].gear.items().len()
}

#[test]
fn one_gift_may_be_taken() {
    let mut crawl = standing_in(Purpose::Treasure);
    assert_eq!(crawl.room().pickups.len(), 2);
    crawl.reach_for(0, is_item);
    assert_eq!((held(&crawl), crawl.room().pickups.len()), (1, 0));
}

#[test]
fn wares_must_be_paid_for_and_the_rare_one_saved_for() {
    let mut crawl = standing_in(Purpose::Shop);
    let is_rare = |loot| matches!(loot, Loot::Item(item) if item.is_rare);
    for (coins, left) in [(29, (0, 29)), (31, (1, 1))] {
        crawl.coins = coins;
        crawl.reach_for(0, is_rare);
        assert_eq!((held(&crawl), crawl.coins), left);
    }
}

#[test]
fn an_altar_takes_health_for_good_but_never_the_last() {
    let bargain = |full| {
        let mut crawl = standing_in(Purpose::Altar);
        crawl.floor.rooms[crawl.here].pickups[1].loot = Loot::Item(Item::Rookery);
        crawl.heroes[0].health = full;
        crawl.heroes[0].full = full;
        crawl.reach_for(0, |loot| loot == Loot::Item(Item::Rookery));
        (held(&crawl), crawl.heroes[0].health, crawl.heroes[0].full)
    };
    assert_eq!(
        [bargain(6), bargain(3), bargain(2)],
        [(1, 4, 4), (1, 1, 1), (0, 2, 2)]
    );
}

#[test]
fn a_trial_starts_only_at_its_gong_and_pays_a_rare_gift() {
    let mut crawl = standing_in(Purpose::Trial);
    crawl.run(300);
    assert!(!crawl.in_danger());
    crawl.reach_for(0, |loot| loot == Loot::Gong);
    assert!(crawl.in_danger());
    crawl.slay_all();
    assert_eq!(crawl.score.trials, 1);
    assert!(
        crawl
            .room()
            .pickups
            .iter()
            .any(|it| matches!(it.loot, Loot::Item(item) if item.is_rare))
    );
}

#[test]
fn a_crack_opens_to_an_attack_once_the_room_is_quiet() {
    let mut crawl = normal(1);
    let crack = |room: usize| {
        let is_cracked =
            |side: &Side| crawl.floor.rooms[room].terrain.0[side.door()] == Tile::Crack;
        Side::ALL
            .into_iter()
            .find(is_cracked)
            .map(|side| (room, side))
    };
    let (room, side) = (0..crawl.floor.rooms.len()).find_map(crack).unwrap();
    crawl.floor.rooms[room].waves.clear();
    crawl.enter(room, Some(side));
    crawl.dummy(side.opposite().threshold());
    let knock = |crawl: &mut Crawl| {
        crawl.tap(["<Up>", "<Right>", "<Down>", "<Left>"][side as usize]);
        crawl.run(30);
        crawl
            .chart
            .as_flattened()
            .iter()
            .any(|room| room.1 == Purpose::Secret)
    };
    assert!(!knock(&mut crawl));
    crawl.slay_all();
    crawl.step();
    assert!(knock(&mut crawl));
    crawl.tap(["w", "d", "s", "a"][side as usize]);
    crawl.run(20);
    assert_eq!(
        (crawl.room().purpose, crawl.score.secrets),
        (Purpose::Secret, 1)
    );
}

#[test]
fn a_boss_leaves_two_ways_down_and_the_perilous_one_pays() {
    let descend = |perilous| {
        let mut crawl = standing_in(Purpose::Boss);
        crawl.slay_all();
        crawl.reach_for(
            0,
            |loot| matches!(loot, Loot::Stairs(way) if way.perilous == perilous),
        );
        assert_eq!(
            (crawl.floor.depth, crawl.room().purpose),
            (1, Purpose::Spawn)
        );
        crawl.visit(Purpose::Treasure);
        let gifts = crawl.room().pickups.len();
        crawl.visit(Purpose::Boss);
        crawl.slay_all();
        (crawl.floor.way.realm, (gifts, crawl.score.perils))
    };
    let safe = descend(false);
    let perilous = descend(true);
    assert_ne!(safe.0, perilous.0);
    assert_eq!([safe.1, perilous.1], [(2, 0), (3, 1)]);
}

#[test]
fn stairs_do_not_swallow_whoever_stood_there() {
    let mut crawl = standing_in(Purpose::Boss);
    crawl.heroes[0].at = crawl.room().prizes.last().unwrap().at;
    crawl.slay_all();
    crawl.run(600);
    assert_eq!(crawl.floor.depth, 0);
}

#[test]
fn champions_are_rare_but_for_the_perilous_way() {
    let percent = |perilous| {
        let mut champions = 0;
        let mut all = 0;
        for seed in 0..40 {
            let mut crawl = Crawl::new(
                Descent {
                    level: Difficulty::Normal,
                    seed,
                },
                &[Class::Ranger],
            );
            crawl.descend(Way {
                realm: Realm::Vault,
                perilous,
            });
            for room in 0..crawl.floor.rooms.len() {
                crawl.enter(room, Some(Side::Up));
                champions += crawl
                    .fight
                    .foes
                    .iter()
                    .filter(|foe| foe.champion.is_some())
                    .count();
                all += crawl.fight.foes.len();
            }
        }
        100 * champions / all
    };
    assert!((1..=5).contains(&percent(false)) && (10..=18).contains(&percent(true)));
}
