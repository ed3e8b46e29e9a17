//! Fighting, items and the score.

use super::super::bestiary::{GUARDIANS, ROAMERS};
use super::super::fight::Bolt;
use super::super::floor::Loot;
use super::super::space::MIDDLE;
use super::*;
use crate::game::{News, Outcome};

/// The damage done in two seconds to dummies at `places`, by a hero in the middle.
fn damage(items: &[&str], keys: &str, places: &[(usize, usize)]) -> Vec<i16> {
    let mut crawl = classic(1);
    items.iter().for_each(|name| crawl.heroes[0].equip(item(name)));
    places.iter().for_each(|&(column, row)| crawl.dummy(at(column, row)));
    crawl.tap(keys);
    crawl.run(120);
    (0..places.len()).map(|foe| crawl.damage(foe)).collect()
}

#[test]
fn the_hero_walks_at_4_4_tiles_a_second_and_no_faster_diagonally() {
    for (keys, expected) in [("d", 2640), ("ds", 2630)] {
        let mut crawl = classic(1);
        crawl.tap(keys);
        crawl.advance(1000);
        assert_eq!((crawl.heroes[0].at - MIDDLE).length(), expected);
    }
}

#[test]
fn the_pistol_and_the_knife_keep_their_rates() {
    assert_eq!(damage(&[], "<Right>", &[(8, 5), (10, 5)]), [12 * 10, 0]);
    assert_eq!(damage(&[], "q<Right>", &[(9, 5), (8, 4), (8, 6), (6, 5), (10, 5)]), [120, 120, 120, 0, 0]);
}

#[test]
fn rocks_stop_both_weapons_and_pits_neither() {
    for (tile, keys, hits) in
        [(Tile::Rock, "", false), (Tile::Rock, "q", false), (Tile::Pit, "", true), (Tile::Pit, "q", true)]
    {
        let mut crawl = classic(1);
        crawl.build(tile, [(8, 5)]);
        crawl.dummy(at(9, 5));
        crawl.tap(&format!("{keys}<Right>"));
        crawl.run(30);
        assert_eq!(crawl.damage(0) > 0, hits, "{tile:?} {keys}");
    }
}

#[test]
fn the_knife_knocks_back_but_not_through_a_wall_and_cuts_bolts() {
    let mut crawl = classic(1);
    crawl.heroes[0].at = at(11, 2);
    crawl.awaken(Kind::Walker, at(12, 2)).health = 1000;
    crawl.fight.bolts.push(Bolt { at: at(13, 2), velocity: Point::new(-50, 0), from: Kind::Archer });
    crawl.tap("q<Right>");
    let farthest = (0..60).map(|_| {
        crawl.step();
        crawl.fight.foes[0].at.x
    });
    assert!((at(13, 2).x..14 * TILE).contains(&farthest.max().unwrap()));
    assert_eq!((crawl.heroes[0].health, crawl.fight.bolts.len()), (6, 0));
}

#[test]
fn a_hit_leaves_the_hero_safe_for_a_second_and_the_last_one_ends_the_run() {
    let mut crawl = classic(1);
    crawl.awaken(Kind::Walker, MIDDLE);
    crawl.run(60);
    assert_eq!(crawl.heroes[0].health, 5);
    crawl.run(1);
    assert_eq!(crawl.heroes[0].health, 4);
    crawl.run(240);
    assert_eq!(crawl.take_news(), [News::Checkpoint], "a death is saved at once");
    crawl.advance(60_000);
    assert_eq!(crawl.outcome(), Some((Outcome::Lost, 5850)));
    assert_eq!(crawl.tally(5850).headline, "Slain by a walker on floor 1");
}

#[test]
fn enemies_wait_and_doors_stay_shut_until_the_room_is_cleared_for_good() {
    let mut crawl = classic(1);
    crawl.visit(Purpose::Normal);
    assert_eq!(crawl.take_news(), [News::Checkpoint]);
    let (room, places) =
        (crawl.here, |crawl: &Crawl| crawl.fight.foes.iter().map(|foe| foe.at).collect::<Vec<_>>());
    let (before, out) = (places(&crawl), crawl.heroes[0].at - MIDDLE);
    crawl.tap(
        ["w", "a", "d", "s"][[out.y < 0, out.x < 0, out.x > 0, true].iter().position(|&is| is).unwrap()],
    );
    crawl.run(42);
    assert_eq!((places(&crawl), crawl.here, crawl.in_danger()), (before.clone(), room, true));
    crawl.run(12);
    assert_ne!(places(&crawl), before);
    crawl.slay_all();
    crawl.run(10);
    assert_ne!(crawl.here, room);
    crawl.visit(Purpose::Normal);
    assert!(!crawl.in_danger());
}

#[test]
fn spikes_hurt_only_during_a_fight() {
    let mut crawl = classic(1);
    crawl.build(Tile::Spikes, [(7, 5)]);
    crawl.run(5);
    assert_eq!(crawl.heroes[0].health, 6);
    crawl.dummy(at(1, 1));
    crawl.run(5);
    assert_eq!(crawl.heroes[0].health, 5);
}

#[test]
fn enemies_find_their_way_round_a_wall_and_do_not_pile_up() {
    let mut crawl = classic(1);
    crawl.build(Tile::Rock, (1..9).map(|row| (9, row)));
    (0..4).for_each(|_| crawl.awaken(Kind::Walker, at(11, 2)).health = 30);
    crawl.heroes[0].safe = u16::MAX;
    crawl.run(900);
    let foes = &crawl.fight.foes;
    for (index, foe) in foes.iter().enumerate() {
        assert!(foe.at.is_near(MIDDLE, 2 * TILE));
        assert!(foes[..index].iter().all(|other| !other.at.is_near(foe.at, TILE / 2)));
    }
}

#[test]
fn every_enemy_hurts_a_hero_who_does_nothing_but_not_at_once() {
    for kind in ROAMERS.map(|roamer| roamer.0).into_iter().chain(GUARDIANS).chain([Kind::Tyrant]) {
        let mut crawl = classic(1);
        crawl.awaken(kind, at(11, 5));
        crawl.run(45);
        assert_eq!(crawl.heroes[0].health, 6, "{kind:?}");
        crawl.run(600);
        assert!(crawl.heroes[0].health < 6, "{kind:?}");
    }
}

#[test]
fn a_boss_takes_a_real_fight_and_rages_at_half_health() {
    let mut crawl = classic(1);
    crawl.visit(Purpose::Boss);
    assert!(crawl.fight.foes[0].health >= 20 * 60, "twenty seconds of steady fire");
    crawl.fight.foes[0].health /= 2;
    crawl.run(60);
    assert!(crawl.fight.foes[0].enraged);
    crawl.slay_all();
    crawl.run(50);
    assert_eq!((crawl.outcome().unwrap().0, crawl.progress()), (Outcome::Won, 100));
    assert!(crawl.take_news().contains(&News::Milestone("slew the Gaoler".into())));
}

#[test]
fn items_change_how_attacks_land() {
    let hit = |items, keys, places| {
        damage(items, keys, places).iter().map(|&damage| damage > 0).collect::<Vec<_>>()
    };
    assert_eq!(
        hit(&["Bone Needle"], "<Right>", &[(8, 5), (10, 5), (12, 5), (13, 5)]),
        [true, true, true, false]
    );
    assert_eq!(hit(&[], "<Right>", &[(11, 3), (5, 5)]), [false, false]);
    assert_eq!(hit(&["Seeker's Eye"], "<Right>", &[(11, 3)]), [true]);
    assert_eq!(hit(&["Mirror Shard"], "<Up>", &[(7, 6)]), [true]);
    assert_eq!(hit(&["Hydra Tooth"], "<Right>", &[(11, 4), (11, 5), (11, 6)]), [true; 3]);
    assert_eq!(hit(&["Janus Mask"], "q<Right>", &[(5, 5)]), [true]);
    assert_eq!(hit(&["Pale Moon"], "", &[(6, 4)]), [true]);
    assert_eq!(hit(&["Long Arm", "Ghost Blade", "Seeker's Eye"], "q<Right>", &[(12, 3)]), [true]);
    let plain = damage(&[], "q<Right>", &[(8, 5)]);
    for name in ["Ogre's Blood", "Quicksilver", "Whetstone", "Ember Tome", "Doom Pact", "Ghost Blade"] {
        assert!(damage(&[name], "q<Right>", &[(8, 5)]) > plain, "{name}");
    }
}

#[test]
fn a_ward_takes_a_hit_and_thorns_answer_it() {
    let mut crawl = classic(1);
    ["Saint's Ward", "Thorn Crown"].into_iter().for_each(|name| crawl.heroes[0].equip(item(name)));
    crawl.awaken(Kind::Walker, MIDDLE);
    crawl.run(2);
    assert_eq!((crawl.heroes[0].health, crawl.heroes[0].wards, crawl.score.kills), (7, 1, 1));
    assert_eq!(crawl.notes(0).len(), 2);
}

#[test]
fn kills_heal_a_vampire_but_the_summoned_and_waiting_give_nothing() {
    let mut crawl = classic(1);
    crawl.heroes[0].equip(item("Vampire Fang"));
    crawl.heroes[0].health = 1;
    crawl.dummy(at(1, 1));
    for (summoned, expected) in [(true, (1, 0)), (false, (2, 180))] {
        for _ in 0..18 {
            let foe = crawl.awaken(Kind::Walker, at(12, 8));
            (foe.summoned, foe.health) = (summoned, 0);
            crawl.run(100);
        }
        assert_eq!((crawl.heroes[0].health, crawl.points()), expected);
    }
}

#[test]
fn a_faster_or_healthier_win_scores_more() {
    let win = |wait, health| {
        let mut crawl = classic(1);
        crawl.run(wait);
        crawl.heroes[0].health = health;
        crawl.visit(Purpose::Boss);
        crawl.slay_all();
        crawl.points()
    };
    assert_eq!(win(0, 6) - win(600, 6), 10 * 3);
    assert_eq!(win(0, 6) - win(0, 5), 100);
}

#[test]
fn one_gift_may_be_taken_and_wares_must_be_paid_for() {
    let mut crawl = normal(1);
    let touch = |crawl: &mut Crawl| {
        crawl.step();
        crawl.heroes[0].at = crawl.room().pickups[0].at;
        crawl.step();
        (crawl.heroes[0].gear.items().count(), crawl.room().pickups.len(), crawl.coins)
    };
    crawl.visit(Purpose::Treasure);
    assert_eq!(touch(&mut crawl), (1, 0, 0));
    crawl.visit(Purpose::Shop);
    crawl.coins = 11;
    assert_eq!(touch(&mut crawl), (1, 4, 11));
    crawl.coins = 13;
    assert_eq!(touch(&mut crawl), (2, 3, 1));
}

#[test]
fn the_classic_treasure_is_a_heart_container_and_a_bonus() {
    let mut crawl = classic(1);
    crawl.visit(Purpose::Treasure);
    crawl.step();
    crawl.heroes[0].at = MIDDLE;
    crawl.step();
    crawl.visit(Purpose::Treasure);
    assert_eq!((crawl.heroes[0].health, crawl.heroes[0].full, crawl.points()), (7, 7, 250));
}

#[test]
fn stairs_lead_down_but_do_not_swallow_whoever_stood_there() {
    let mut crawl = normal(1);
    crawl.visit(Purpose::Boss);
    crawl.heroes[0].at = crawl.room().prizes.iter().find(|prize| prize.loot == Loot::Stairs).unwrap().at;
    crawl.slay_all();
    crawl.run(600);
    assert_eq!(crawl.floor.depth, 0);
    crawl.tap("a");
    crawl.run(20);
    crawl.tap("d");
    crawl.run(20);
    assert_eq!((crawl.floor.depth, crawl.room().purpose), (1, Purpose::Spawn));
}
