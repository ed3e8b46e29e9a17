//! Items, and the pairs that they make.

use super::rules::damage_to_dummies;
use super::*;
use crate::games::dungeon::content::Effect;
use crate::games::dungeon::floors::{Pickup, Price};
use crate::games::dungeon::rules::Announcement;
use crate::games::dungeon::view::Placement;
use Item::*;
use ratatui::layout::Rect;
use std::fmt::Write;

/// Plays fixed keys against a few enemies, one of them of `kind`, and writes a line of the state four times a second.
///
/// A hash of this text is pinned, so its format must not change.
pub fn fight_transcript(items: &[Item], kind: Kind) -> String {
    let mut crawl = solo_as(Class::Ranger, items);
    crawl.coins = 20;
    crawl.heroes[0].max_health = 12;
    crawl.heroes[0].health = 9;
    crawl.set_tiles(Tile::Web, [(7, 4), (7, 6)]);
    crawl.set_tiles(Tile::Rock, [(3, 2), (10, 7)]);
    let mut transcript = String::new();
    let script = [
        "<Right>", "d", "e", "ac", "w", "<Left>", "se", "qf", "d", "<Up>", "ae", "xq", "<Down>",
        "x",
    ];
    for keys in script.into_iter().cycle().take(5 * script.len()) {
        if crawl.fight.foes.len() < 3 {
            let wave = [
                (kind, tile_centre(12, 5)),
                (Kind::Walker, tile_centre(11, 3)),
                (Kind::Golem, tile_centre(3, 6)),
            ];
            for (kind, place) in wave {
                let foe = crawl.add_foe(kind, place);
                if kind == Kind::Walker {
                    foe.loot = Some(Loot::Coin);
                }
            }
        }
        crawl.tap(keys);
        crawl.run_steps(15);

        let hero = &mut crawl.heroes[0];
        let fight = &crawl.fight;
        let foes: Vec<_> = fight.foes.iter().map(|foe| (foe.at, foe.health)).collect();
        let hero_state = (
            hero.at,
            hero.health,
            hero.wards,
            hero.lifesteal_kills,
            hero.dodge.wait,
            hero.ability_wait,
        );
        let coins = (crawl.coins, crawl.floor.rooms[0].pickups.len());
        writeln!(
            transcript,
            "{hero_state:?} {coins:?} {} {foes:?}",
            fight.bolts.len()
        )
        .unwrap();
        // The hero must outlive the script.
        hero.health = hero.health.max(4);
    }
    transcript
}

#[test]
fn every_item_changes_a_fight_or_is_for_something_else() {
    let plain = fight_transcript(&[], Kind::Archer);
    let without_effect: Vec<_> = Item::ALL
        .iter()
        .copied()
        .filter(|&item| fight_transcript(&[item], Kind::Archer) == plain)
        .collect();
    assert_eq!(
        without_effect,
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
    let mut crawl = solo_as(
        Class::Ranger,
        &[TrollHeart, Bedroll, PhoenixPlume, GuildSeal, FatesWheel],
    );
    assert_eq!(crawl.heroes[0].max_health, 8, "the heart adds health");

    // The wheel changes the wares, and the seal makes them cheaper.
    crawl.visit(RoomKind::Shop);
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
    crawl.step_onto_pickup(0, is_item);
    assert_eq!(crawl.coins, 0);

    // The plume undoes one death, and the bedroll heals on the stairs.
    crawl.heroes[0].health = 1;
    crawl.add_foe(Kind::Walker, crawl.heroes[0].at);
    crawl.run_steps(u32::from(LATE_DODGE_STEPS) + 1);
    assert_eq!(crawl.heroes[0].health, 4);
    assert!(!crawl.heroes[0].gear.has(PhoenixPlume));
    crawl.descend(crawl.floor.destination);
    assert_eq!(crawl.heroes[0].health, 7);

    crawl.take(0, Loot::Item(OldMap));
    assert!(crawl.map_shows_secret_room());
}

#[test]
fn an_active_item_is_charged_by_clearing_rooms() {
    let rooms_to_charge = |items| {
        let mut crawl = solo_as(Class::Ranger, items);
        crawl.tap("c");
        crawl.step();
        assert_eq!(
            crawl.heroes[0].item_wait, 0,
            "it is not spent in a quiet room"
        );
        crawl.add_dummy(tile_centre(1, 1));
        crawl.tap("c");
        crawl.run_steps(2000);
        assert_eq!(crawl.heroes[0].item_wait, 3, "time does not charge it");
        for rooms in 1..9 {
            crawl.add_dummy(tile_centre(1, 1));
            crawl.slay_all();
            if crawl.heroes[0].item_wait == 0 {
                return rooms;
            }
        }
        panic!("it is never charged");
    };
    assert_eq!(rooms_to_charge(&[Aegis]), 3);
    assert_eq!(rooms_to_charge(&[Aegis, Lodestone]), 2);
}

#[test]
fn a_hero_holds_one_active_item_and_one_weapon_of_each_range() {
    let crawl = solo_as(
        Class::Witch,
        &[Aegis, YewLongbow, BoarPike, WarHorn, HornetHive],
    );
    assert_eq!(
        crawl.heroes[0].gear.items(),
        [BoarPike, WarHorn, HornetHive]
    );
    assert_eq!(crawl.heroes[0].weapon_for(false).name, "Hornet");
    assert_eq!(crawl.heroes[0].weapon_for(true).name, "Pike");
}

#[test]
fn every_pair_is_announced_and_can_be_held_together() {
    let grants =
        |item: Item, power| matches!(item.effect, Effect::Passive(_)) && item.amount_of(power) > 0;
    for &pair in Pair::ALL {
        let [first, second] = pair.items;
        let mut crawl = solo_as(Class::Ranger, &[first]);
        crawl.take(0, Loot::Item(second));
        let (announcement, _) = crawl.announcement.unwrap();
        assert_eq!(announcement, Announcement::Pair(pair));
        assert_eq!(crawl.heroes[0].gear.pairs(), [pair]);
        assert_eq!(crawl.summary(0).metrics["pairs"], 1);

        let adds_a_power = pair
            .grants
            .iter()
            .any(|&(power, _)| !grants(first, power) && !grants(second, power));
        assert!(adds_a_power, "{pair:?}");
    }
}

#[test]
fn items_change_how_attacks_land() {
    // Whether the dummy at each column and row is hurt, by a hero at (7, 5).
    let hit = |items, keys, places| {
        let damages = damage_to_dummies(items, keys, places);
        damages.iter().map(|&damage| damage > 0).collect::<Vec<_>>()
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
    let plain = damage_to_dummies(&[], "q<Right>", &[(8, 5)]);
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
        assert!(
            damage_to_dummies(&[item], "q<Right>", &[(8, 5)]) > plain,
            "{item:?}"
        );
    }
}

#[test]
fn a_ward_takes_a_hit_and_thorns_answer_it() {
    let mut crawl = classic_crawl(1);
    for item in [SaintsWard, ThornCrown] {
        crawl.heroes[0].equip(item);
    }
    crawl.add_foe(Kind::Walker, MIDDLE);
    crawl.run_steps(2);
    assert_eq!(crawl.heroes[0].health, 7);
    assert_eq!(crawl.heroes[0].wards, 1);
    assert_eq!(crawl.score.kills, 1);
}

#[test]
fn a_miser_pays_for_each_hit_while_there_are_coins() {
    let mut crawl = solo_as(Class::Ranger, &[MisersRing]);
    crawl.add_dummy(tile_centre(1, 1));
    for _ in 0..2 {
        crawl.take(0, Loot::Coin);
    }
    for coins_left in [1, 0] {
        crawl.shoot_at_hero(1);
        crawl.run_steps(100);
        assert_eq!(crawl.coins, coins_left);
    }
}

#[test]
fn kills_heal_a_vampire_but_the_summoned_and_waiting_give_nothing() {
    let kill_enough_to_heal = |crawl: &mut Crawl, summoned| {
        for _ in 0..KILLS_PER_HEAL {
            let foe = crawl.add_foe(Kind::Walker, tile_centre(12, 8));
            foe.summoned = summoned;
            foe.health = 0;
            crawl.run_steps(100);
        }
    };
    let mut crawl = solo_as(Class::Ranger, &[VampireFang]);
    crawl.heroes[0].health = 1;
    crawl.add_dummy(tile_centre(1, 1));

    kill_enough_to_heal(&mut crawl, true);
    assert_eq!(crawl.heroes[0].health, 1);
    assert_eq!(crawl.points(), 0);

    kill_enough_to_heal(&mut crawl, false);
    assert_eq!(crawl.heroes[0].health, 2);
    assert_eq!(crawl.points(), 10 * u32::from(KILLS_PER_HEAL));
}

#[test]
fn an_active_item_is_not_spent_on_nothing() {
    for item in [PipersFlute, GoldenHand] {
        let mut crawl = solo_as(Class::Ranger, &[item]);
        crawl.add_foe(Kind::Walker, tile_centre(1, 1)).summoned = true;
        crawl.tap("c");
        crawl.step();
        assert_eq!(crawl.heroes[0].item_wait, 0, "{item:?}");
    }
}

#[test]
fn frost_slows_even_an_enemy_at_its_fastest() {
    let speed = |chill| {
        let mut crawl = normal_crawl(1);
        crawl.fight.pace = 250;
        crawl.add_foe(Kind::Runner, tile_centre(1, 5)).chill = chill;
        crawl.run_steps(12);
        crawl.fight.foes[0].velocity.length()
    };
    assert!(speed(AILMENT_STEPS) * 3 < speed(0) * 2);
}

#[test]
fn a_silver_guard_sends_back_what_a_flame_stops() {
    let damage = |items: &[Item]| {
        let mut crawl = solo_as(Class::Witch, items);
        crawl.add_dummy(tile_centre(4, 2));
        crawl.shoot_at_hero(3);
        crawl.tap("q<Right>");
        crawl.run_steps(90);
        crawl.damage_to(0)
    };
    assert_eq!(damage(&[]), 0);
    assert!(damage(&[SilverGuard]) > 0);
}

#[test]
fn an_offer_tells_its_whole_price_and_its_charge_and_every_icon_has_art() {
    let screen_with = |item, price| {
        let mut crawl = normal_crawl(1);
        crawl.floor.rooms[0].pickups = vec![Pickup {
            price,
            ..Pickup::free(Loot::Item(item), tile_centre(9, 5))
        }];
        let screen = ascii_window(80, 24).draw(&crawl, 0);
        assert!(!screen.is_clipped(), "{item:?}");
        screen.to_string()
    };
    assert!(screen_with(GlassCrown, Price::Health(2)).contains("(-4HP in all)"));
    assert!(screen_with(Aegis, Price::Coins(12)).contains("(every 3 rooms)"));
    for &item in Item::ALL {
        assert!(screen_with(item, Price::Health(2)).contains(item.description));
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
