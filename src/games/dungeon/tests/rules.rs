//! Fighting and the score.

use super::super::content::Rank;
use super::*;
use crate::game::WorldEvent;

/// The damage done in two seconds to dummies at `places`, by a hero in the middle.
pub fn damage(items: &[Item], keys: &str, places: &[(usize, usize)]) -> Vec<i16> {
    let mut crawl = classic(1);
    for &item in items.iter() {
        crawl.heroes[0].equip(item);
    }
    for &(column, row) in places.iter() {
        crawl.dummy(at(column, row));
    }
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
    assert_eq!(
        damage(&[], "q<Right>", &[(9, 5), (8, 4), (8, 6), (6, 5), (10, 5)]),
        [120, 120, 120, 0, 0]
    );
}

#[test]
fn rocks_stop_both_weapons_and_pits_neither() {
    for (tile, keys, hits) in [
        (Tile::Rock, "", false),
        (Tile::Rock, "q", false),
        (Tile::Pit, "", true),
        (Tile::Pit, "q", true),
    ] {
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
    crawl
        .fight
        .bolts
        .push(Bolt::new(at(13, 2), Point::new(-50, 0), Kind::Archer));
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
    assert_eq!(
        crawl.take_news(),
        [WorldEvent::Checkpoint],
        "a death is saved at once"
    );
    crawl.advance(60_000);
    assert_eq!(crawl.outcome(), Some((Outcome::Lost, 5850)));
    assert_eq!(crawl.tally(5850).headline, "Slain by a walker on floor 1");
}

#[test]
fn enemies_wait_and_doors_stay_shut_until_the_room_is_cleared_for_good() {
    let mut crawl = classic(1);
    crawl.visit(Purpose::Normal);
    assert_eq!(crawl.take_news(), [WorldEvent::Checkpoint]);
    let room = crawl.here;
    let places = |crawl: &Crawl| {
        crawl
            .fight
            .foes
            .iter()
            .map(|foe| foe.at)
            .collect::<Vec<_>>()
    };
    let before = places(&crawl);
    let out = crawl.heroes[0].at - MIDDLE;
    crawl.tap(
        ["w", "a", "d", "s"][[out.y < 0, out.x < 0, out.x > 0, true]
            .iter()
            .position(|&is| is)
            .unwrap()],
    );
    crawl.run(42);
    assert_eq!(
        (places(&crawl), crawl.here, crawl.in_danger()),
        (before.clone(), room, true)
    );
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
    for _ in 0..4 {
        crawl.awaken(Kind::Walker, at(11, 2)).health = 30;
    }
    crawl.heroes[0].safe = u16::MAX;
    crawl.run(900);
    let foes = &crawl.fight.foes;
    for (index, foe) in foes.iter().enumerate() {
        assert!(foe.at.is_near(MIDDLE, 2 * TILE));
        assert!(
            foes[..index]
                .iter()
                .all(|other| !other.at.is_near(foe.at, TILE / 2))
        );
    }
}

#[test]
fn every_enemy_hurts_a_hero_who_does_nothing_but_not_at_once() {
    for &kind in Kind::ALL.iter().filter(|kind| kind.rank != Rank::Offspring) {
        let mut crawl = classic(1);
        crawl.awaken(kind, at(11, 5));
        crawl.run(45);
        assert_eq!(crawl.heroes[0].health, 6, "{kind:?}");
        crawl.run(1200);
        assert!(crawl.heroes[0].health < 6, "{kind:?}");
    }
}

#[test]
fn a_boss_takes_a_real_fight_and_rages_at_half_health() {
    let mut crawl = classic(1);
    crawl.visit(Purpose::Boss);
    assert!(
        crawl.fight.foes[0].health >= 20 * 60,
        "twenty seconds of steady fire"
    );
    crawl.fight.foes[0].health /= 2;
    crawl.run(60);
    assert!(crawl.fight.foes[0].enraged);
    crawl.slay_all();
    crawl.run(50);
    assert_eq!(
        (crawl.outcome().unwrap().0, crawl.progress()),
        (Outcome::Won, 100)
    );
    assert!(
        crawl
            .take_news()
            .contains(&WorldEvent::Milestone("slew the Gaoler".into()))
    );
}

#[test]
fn every_attack_gives_six_tenths_of_a_second_of_warning() {
    for kind in Kind::ALL {
        assert!(
            kind.moves
                .iter()
                .chain(kind.rage)
                .all(|made| made.wind_up >= SECOND * 6 / 10),
            "{kind:?}"
        );
    }
}

#[test]
fn each_hazard_changes_a_walk_only_during_a_fight() {
    let walk = |tile, fights: bool| {
        let mut crawl = normal(1);
        crawl.build(tile, (1..14).map(|column| (column, 2)));
        crawl.heroes[0].at = at(5, 2);
        if fights {
            crawl.dummy(at(1, 9));
        }
        crawl.tap("d");
        crawl.run(10);
        crawl.heroes[0].at.x - at(5, 2).x
    };
    let hazards = [Tile::Floor, Tile::Web, Tile::Ice, Tile::Current];
    assert_eq!(hazards.map(|tile| walk(tile, true)), [440, 240, 165, 640]);
    assert_eq!(hazards.map(|tile| walk(tile, false)), [440; 4]);
}

#[test]
fn a_vent_glows_before_it_burns_heroes_and_enemies_alike() {
    let mut crawl = normal(1);
    crawl.build(Tile::Vent, [(7, 5), (2, 2)]);
    crawl.dummy(at(2, 2));
    crawl.run(u32::from(VENT_CYCLE[0] + VENT_CYCLE[1]) - 1);
    assert_eq!((crawl.heroes[0].health, crawl.damage(0)), (6, 0));
    crawl.run(VENT_CYCLE[2].into());
    assert!(crawl.heroes[0].health == 5 && crawl.damage(0) > 0);
}

#[test]
fn a_mirror_turns_back_shots() {
    let mut crawl = normal(1);
    crawl.build(Tile::Mirror, [(9, 5)]);
    crawl.dummy(at(5, 5));
    crawl.tap("<Right>");
    crawl.run(60);
    assert!(crawl.damage(0) > 0);
}

#[test]
fn a_pillar_stuns_the_gaoler_and_breaks() {
    let mut crawl = normal(1);
    crawl.build(Tile::Rock, [(9, 5)]);
    crawl.awaken(Kind::Gaoler, at(12, 5));
    crawl.run(200);
    assert_eq!(
        (crawl.fight.foes[0].state, crawl.fight.terrain.at(at(9, 5))),
        (State::Dazed, Tile::Floor)
    );
    assert_eq!(crawl.heroes[0].health, 6);
}

#[test]
fn a_bosss_entrance_and_fall_are_short_safe_and_off_the_clock() {
    let mut crawl = standing_in(Purpose::Boss);
    let before = crawl.heroes[0].at;
    let steps = crawl.hold;
    crawl.tap("wd");
    crawl.run(steps.into());
    assert!((1..=2 * SECOND).contains(&steps));
    assert_eq!(
        (crawl.heroes[0].at, crawl.tally(time_of(crawl.steps)).time),
        (before, 0)
    );
    crawl.slay_all();
    assert!(crawl.steps <= 4 * u32::from(SECOND) && crawl.tally(time_of(crawl.steps)).time < 50);
}

#[test]
fn the_clock_runs_on_in_a_quiet_room() {
    let mut crawl = normal(1);
    crawl.advance(15_000);
    assert_eq!(crawl.tally(15_000).rank_time, 15_000);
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
fn the_classic_treasure_is_a_heart_container_and_a_bonus() {
    let mut crawl = classic(1);
    crawl.visit(Purpose::Treasure);
    crawl.step();
    crawl.heroes[0].at = MIDDLE;
    crawl.step();
    crawl.visit(Purpose::Treasure);
    assert_eq!(
        (crawl.heroes[0].health, crawl.heroes[0].full, crawl.points()),
        (7, 7, 250)
    );
}
