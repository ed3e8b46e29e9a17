//! Items, and the pairs that they make.

use super::super::content::Effect;
use super::super::floors::{Pickup, Price};
use super::super::rules::Herald;
use super::super::view::Placement;
use super::rules::damage;
use super::*;
use Item::*;
use ratatui::layout::Rect;
use std::fmt::Write;

/// Plays the same keys against a few enemies, and tells how it went, four times a second.
pub fn skirmish(items: &[Item], kind: Kind) -> String {
    let mut crawl = playing(Class::Ranger, items);
    crawl.coins = 20;
    crawl.heroes[0].full = 12;
    crawl.heroes[0].health = 9;
    crawl.build(Tile::Web, [(7, 4), (7, 6)]);
    crawl.build(Tile::Rock, [(3, 2), (10, 7)]);
    let mut told = String::new();
    let script = [
        "<Right>", "d", "e", "ac", "w", "<Left>", "se", "qf", "d", "<Up>", "ae", "xq", "<Down>",
        "x",
    ];
    for keys in script.into_iter().cycle().take(5 * script.len()) {
        if crawl.fight.foes.len() < 3 {
            for (kind, place) in [
                (kind, at(12, 5)),
                (Kind::Walker, at(11, 3)),
                (Kind::Golem, at(3, 6)),
            ] {
                crawl.awaken(kind, place).loot = (kind == Kind::Walker).then_some(Loot::Coin);
            }
        }
        crawl.tap(keys);
        crawl.run(15);
        let hero = &mut crawl.heroes[0];
        let fight = &crawl.fight;
        let foes: Vec<_> = fight.foes.iter().map(|foe| (foe.at, foe.health)).collect();
        let own = (
            hero.at,
            hero.health,
            hero.wards,
            hero.thirst,
            hero.dodge.wait,
            hero.ability_wait,
        );
        let coins = (crawl.coins, crawl.floor.rooms[0].pickups.len());
        writeln!(told, "{own:?} {coins:?} {} {foes:?}", fight.bolts.len()).unwrap();
        hero.health = hero.health.max(4);
    }
    told
}

#[test]
fn every_item_changes_a_fight_or_is_for_something_else() {
    let plain = skirmish(&[], Kind::Archer);
    let idle: Vec<_> = Item::ALL
        .iter()
        .copied()
        .filter(|&it| skirmish(&[it], Kind::Archer) == plain)
        .collect();
    assert_eq!(
        idle,
        [
            TrollHeart,
            Bedroll,
            PhoenixPlume,
            GuildSeal,
            OldMap,
            Lodestone,
            FatesWheel
        ]
    );
}

#[test]
fn the_items_for_something_else_do_that() {
    let mut crawl = playing(
        Class::Ranger,
        &[TrollHeart, Bedroll, PhoenixPlume, GuildSeal, FatesWheel],
    );
    assert_eq!(crawl.heroes[0].full, 8);

    crawl.visit(Purpose::Shop);
    let wares = |crawl: &Crawl| {
        crawl
            .room()
            .pickups
            .iter()
            .map(|ware| ware.loot)
            .collect::<Vec<_>>()
    };
    let before = wares(&crawl);
    crawl.tap("c");
    crawl.step();
    assert!(wares(&crawl)[..3].iter().all(|ware| !before.contains(ware)));
    crawl.coins = 7;
    crawl.reach_for(0, is_item);
    assert_eq!(crawl.coins, 0);

    crawl.heroes[0].health = 1;
    crawl.awaken(Kind::Walker, crawl.heroes[0].at);
    crawl.step();
    assert_eq!(
        (
            crawl.heroes[0].health,
            crawl.heroes[0].gear.has(PhoenixPlume)
        ),
        (4, false)
    );
    crawl.descend(crawl.floor.way);
    assert_eq!(crawl.heroes[0].health, 7);

    crawl.take(0, Loot::Item(OldMap));
    assert!(
        crawl
            .chart
            .as_flattened()
            .iter()
            .any(|room| room.1 == Purpose::Secret)
    );
}

#[test]
fn an_active_item_is_charged_by_clearing_rooms() {
    let rooms_to_charge = |items| {
        let mut crawl = playing(Class::Ranger, items);
        crawl.tap("c");
        crawl.step();
        assert_eq!(
            crawl.heroes[0].item_wait, 0,
            "it is not spent in a quiet room"
        );
        crawl.dummy(at(1, 1));
        crawl.tap("c");
        crawl.run(2000);
        assert_eq!(crawl.heroes[0].item_wait, 3, "time does not charge it");
        (1..9).find(|_| {
            crawl.dummy(at(1, 1));
            crawl.slay_all();
            crawl.heroes[0].item_wait == 0
        })
    };
    assert_eq!(
        [
            rooms_to_charge(&[Aegis]),
            rooms_to_charge(&[Aegis, Lodestone])
        ],
        [Some(3), Some(2)]
    );
}

#[test]
fn a_hero_holds_one_active_item_and_one_weapon_of_each_range() {
    let crawl = playing(
        Class::Witch,
        &[Aegis, YewLongbow, BoarPike, WarHorn, HornetHive],
    );
    assert_eq!(
        crawl.heroes[0].gear.items(),
        [BoarPike, WarHorn, HornetHive]
    );
    assert_eq!(
        [false, true].map(|is_close| crawl.heroes[0].weapon_for(is_close).name),
        ["Hornet", "Pike"]
    );
}

#[test]
fn every_pair_is_announced_and_can_be_held_together() {
    for &pair in Pair::ALL {
        let mut crawl = playing(Class::Ranger, &pair.of[..1]);
        crawl.take(0, Loot::Item(pair.of[1]));
        assert_eq!(
            (crawl.herald.unwrap().0, crawl.heroes[0].gear.pairs()),
            (Herald::Pair(pair), &[pair][..])
        );
        assert_eq!(crawl.tally(0).metrics["pairs"], 1);
        // What it grants is more than its halves do.
        let grants =
            |item: Item, power| matches!(item.effect, Effect::Passive(_)) && item.gives(power) > 0;
        let is_new = |&(power, _): &_| pair.of.iter().all(|&half| !grants(half, power));
        assert!(pair.grants.iter().any(is_new), "{pair:?}");
    }
}

#[test]
fn items_change_how_attacks_land() {
    let hit = |items, keys, places| {
        damage(items, keys, places)
            .iter()
            .map(|&it| it > 0)
            .collect::<Vec<_>>()
    };
    assert_eq!(
        hit(
            &[BoneNeedle],
            "<Right>",
            &[(8, 5), (10, 5), (12, 5), (13, 5)]
        ),
        [true, true, true, false]
    );
    assert_eq!(hit(&[], "<Right>", &[(11, 3), (5, 5)]), [false, false]);
    assert_eq!(hit(&[SeekersEye], "<Right>", &[(11, 3)]), [true]);
    assert_eq!(hit(&[MirrorShard], "<Up>", &[(7, 6)]), [true]);
    assert_eq!(
        hit(&[HydraTooth], "<Right>", &[(11, 4), (11, 5), (11, 6)]),
        [true; 3]
    );
    assert_eq!(hit(&[JanusMask], "q<Right>", &[(5, 5)]), [true]);
    assert_eq!(hit(&[CrabShell], "<Right>", &[(7, 2), (7, 8)]), [true; 2]);
    assert_eq!(
        hit(&[StormTome], "<Right>", &[(10, 5), (10, 3), (10, 8)]),
        [true, true, false]
    );
    assert_eq!(
        hit(
            &[StormTome, IronFist],
            "<Right>",
            &[(10, 5), (10, 3), (10, 1)]
        ),
        [true; 3]
    );
    assert_eq!(hit(&[PaleMoon], "", &[(6, 4), (12, 5)]), [true, false]);
    assert_eq!(hit(&[PaleMoon, TwinWisps], "", &[(12, 5)]), [true]);
    assert_eq!(
        hit(&[LongArm, GhostBlade, SeekersEye], "q<Right>", &[(12, 3)]),
        [true]
    );
    let plain = damage(&[], "q<Right>", &[(8, 5)]);
    for item in [
        OgresBlood,
        Quicksilver,
        Whetstone,
        EmberTome,
        DoomPact,
        GhostBlade,
        BearClaw,
        AdderTome,
    ] {
        assert!(damage(&[item], "q<Right>", &[(8, 5)]) > plain, "{item:?}");
    }
}

#[test]
fn a_ward_takes_a_hit_and_thorns_answer_it() {
    let mut crawl = classic(1);
    for item in [SaintsWard, ThornCrown] {
        crawl.heroes[0].equip(item);
    }
    crawl.awaken(Kind::Walker, MIDDLE);
    crawl.run(2);
    assert_eq!(
        (
            crawl.heroes[0].health,
            crawl.heroes[0].wards,
            crawl.score.kills
        ),
        (7, 1, 1)
    );
}

#[test]
fn a_miser_pays_for_each_hit_while_there_are_coins() {
    let mut crawl = playing(Class::Ranger, &[MisersRing]);
    crawl.dummy(at(1, 1));
    for _ in 0..2 {
        crawl.take(0, Loot::Coin);
    }
    for left in [1, 0] {
        crawl.shoot_at_hero(1);
        crawl.run(100);
        assert_eq!(crawl.coins, left);
    }
}

#[test]
fn kills_heal_a_vampire_but_the_summoned_and_waiting_give_nothing() {
    let mut crawl = playing(Class::Ranger, &[VampireFang]);
    crawl.heroes[0].health = 1;
    crawl.dummy(at(1, 1));
    for (summoned, expected) in [(true, (1, 0)), (false, (2, 10 * u32::from(THIRST)))] {
        for _ in 0..THIRST {
            let foe = crawl.awaken(Kind::Walker, at(12, 8));
            foe.summoned = summoned;
            foe.health = 0;
            crawl.run(100);
        }
        assert_eq!((crawl.heroes[0].health, crawl.points()), expected);
    }
}

#[test]
fn an_active_item_is_not_spent_on_nothing() {
    for item in [PipersFlute, GoldenHand] {
        let mut crawl = playing(Class::Ranger, &[item]);
        crawl.awaken(Kind::Walker, at(1, 1)).summoned = true;
        crawl.tap("c");
        crawl.step();
        assert_eq!(crawl.heroes[0].item_wait, 0, "{item:?}");
    }
}

#[test]
fn frost_slows_even_an_enemy_at_its_fastest() {
    let speed = |chill| {
        let mut crawl = normal(1);
        crawl.fight.pace = 250;
        crawl.awaken(Kind::Runner, at(1, 5)).chill = chill;
        crawl.run(12);
        crawl.fight.foes[0].velocity.length()
    };
    assert!(speed(AILMENT) * 3 < speed(0) * 2);
}

#[test]
fn a_silver_guard_sends_back_what_a_flame_stops() {
    let damage = |items: &[Item]| {
        let mut crawl = playing(Class::Witch, items);
        crawl.dummy(at(4, 2));
        crawl.shoot_at_hero(3);
        crawl.tap("q<Right>");
        crawl.run(90);
        crawl.damage(0)
    };
    assert!(damage(&[]) == 0 && damage(&[SilverGuard]) > 0);
}

#[test]
fn an_offer_tells_its_whole_price_and_its_charge_and_every_icon_has_art() {
    let label = |item, price| {
        let mut crawl = normal(1);
        crawl.floor.rooms[0].pickups = vec![Pickup {
            price,
            ..Pickup::free(Loot::Item(item), at(9, 5))
        }];
        let screen = lettered(80, 24).draw(&crawl, 0);
        assert!(!screen.is_clipped(), "{item:?}");
        screen.to_string()
    };
    assert!(label(GlassCrown, Price::Health(2)).contains("(-4HP in all)"));
    assert!(label(Aegis, Price::Coins(12)).contains("(every 3 rooms)"));
    for &item in Item::ALL {
        assert!(label(item, Price::Health(2)).contains(item.does));
        for (width, height) in [(80, 23), (150, 47)] {
            for look in [Look::default(), Look::plain(Depth::Mono, Glyphs::Ascii)] {
                let sheet = Placement::new(Rect::new(0, 0, width, height), &look)
                    .scale
                    .sheet();
                assert!(sheet.sprite(item.icon.0, 0).is_some(), "{item:?}");
            }
        }
    }
}
