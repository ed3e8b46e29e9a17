//! Fighting and the score.

use super::*;
use crate::game::WorldEvent;
use crate::games::dungeon::content::Rank;

/// The damage done in two seconds to a dummy at each column and row, by a hero in the middle who presses `keys`.
pub fn damage_to_dummies(items: &[Item], keys: &str, places: &[(usize, usize)]) -> Vec<i16> {
    let mut crawl = classic_crawl(1);
    for &item in items {
        crawl.heroes[0].equip(item);
    }
    for &(column, row) in places {
        crawl.add_dummy(tile_centre(column, row));
    }
    crawl.tap(keys);
    crawl.run_steps(120);
    (0..places.len()).map(|foe| crawl.damage_to(foe)).collect()
}

#[test]
fn the_hero_walks_at_4_4_tiles_a_second_and_no_faster_diagonally() {
    for (keys, expected) in [("d", 2640), ("ds", 2630)] {
        let mut crawl = classic_crawl(1);
        crawl.tap(keys);
        crawl.advance(1000);
        assert_eq!((crawl.heroes[0].at - MIDDLE).length(), expected);
    }
}

#[test]
fn the_pistol_and_the_knife_keep_their_rates() {
    assert_eq!(
        damage_to_dummies(&[], "<Right>", &[(8, 5), (10, 5)]),
        [12 * 10, 0]
    );
    assert_eq!(
        damage_to_dummies(&[], "q<Right>", &[(9, 5), (8, 4), (8, 6), (6, 5), (10, 5)]),
        [120, 120, 120, 0, 0]
    );
}

#[test]
fn rocks_stop_both_weapons_and_pits_neither() {
    for tile in [Tile::Rock, Tile::Pit] {
        for keys in ["<Right>", "q<Right>"] {
            let mut crawl = classic_crawl(1);
            crawl.set_tiles(tile, [(8, 5)]);
            crawl.add_dummy(tile_centre(9, 5));
            crawl.tap(keys);
            crawl.run_steps(30);
            assert_eq!(crawl.damage_to(0) > 0, tile == Tile::Pit, "{tile:?} {keys}");
        }
    }
}

#[test]
fn the_knife_knocks_back_but_not_through_a_wall_and_cuts_bolts() {
    let mut crawl = classic_crawl(1);
    crawl.heroes[0].at = tile_centre(11, 2);
    crawl.add_foe(Kind::Walker, tile_centre(12, 2)).health = 1000;
    crawl.fight.bolts.push(Bolt::new(
        tile_centre(13, 2),
        Point::new(-50, 0),
        Kind::Archer,
    ));
    crawl.tap("q<Right>");
    let mut farthest = 0;
    for _ in 0..60 {
        crawl.step();
        farthest = farthest.max(crawl.fight.foes[0].at.x);
    }
    let right_wall = 14 * TILE;
    assert!((tile_centre(13, 2).x..right_wall).contains(&farthest));
    assert_eq!(crawl.heroes[0].health, 6);
    assert_eq!(crawl.fight.bolts.len(), 0);
}

#[test]
fn a_hit_leaves_the_hero_safe_for_a_second_and_the_last_one_ends_the_run() {
    let mut crawl = classic_crawl(1);
    crawl.add_foe(Kind::Walker, MIDDLE);
    crawl.run_steps(60);
    assert_eq!(crawl.heroes[0].health, 5);
    crawl.run_steps(1);
    assert_eq!(crawl.heroes[0].health, 4);
    crawl.run_steps(240);
    assert_eq!(
        crawl.take_events(),
        [WorldEvent::Checkpoint],
        "a death is saved at once"
    );
    crawl.advance(60_000);
    assert_eq!(crawl.outcome(), Some((Outcome::Lost, 5850)));
    assert_eq!(crawl.summary(5850).headline, "Slain by a walker on floor 1");
}

#[test]
fn enemies_wait_and_doors_stay_shut_until_the_room_is_cleared_for_good() {
    let foe_places =
        |crawl: &Crawl| -> Vec<Point> { crawl.fight.foes.iter().map(|foe| foe.at).collect() };
    let mut crawl = classic_crawl(1);
    crawl.visit(RoomKind::Normal);
    assert_eq!(crawl.take_events(), [WorldEvent::Checkpoint]);
    let room = crawl.room_index;
    let starting_places = foe_places(&crawl);

    // The hero keeps walking at the door that they came in by.
    let door = crawl.first_door_of(room).unwrap();
    crawl.tap(WALK_KEYS[door as usize]);
    crawl.run_steps(42);
    assert_eq!(foe_places(&crawl), starting_places);
    assert_eq!(crawl.room_index, room);
    assert!(crawl.in_danger());
    crawl.run_steps(12);
    assert_ne!(foe_places(&crawl), starting_places);

    crawl.slay_all();
    crawl.run_steps(10);
    assert_ne!(crawl.room_index, room);
    crawl.visit(RoomKind::Normal);
    assert!(!crawl.in_danger());
}

#[test]
fn spikes_hurt_only_during_a_fight() {
    let mut crawl = classic_crawl(1);
    crawl.set_tiles(Tile::Spikes, [(7, 5)]);
    crawl.run_steps(5);
    assert_eq!(crawl.heroes[0].health, 6);
    crawl.add_dummy(tile_centre(1, 1));
    crawl.run_steps(5);
    assert_eq!(crawl.heroes[0].health, 5);
}

#[test]
fn enemies_find_their_way_round_a_wall_and_do_not_pile_up() {
    let mut crawl = classic_crawl(1);
    crawl.set_tiles(Tile::Rock, (1..9).map(|row| (9, row)));
    for _ in 0..4 {
        crawl.add_foe(Kind::Walker, tile_centre(11, 2)).health = 30;
    }
    crawl.heroes[0].safe_steps = u16::MAX;
    crawl.run_steps(900);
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
        let mut crawl = classic_crawl(1);
        crawl.add_foe(kind, tile_centre(11, 5));
        crawl.run_steps(45);
        assert_eq!(crawl.heroes[0].health, 6, "{kind:?}");
        crawl.run_steps(1200);
        assert!(crawl.heroes[0].health < 6, "{kind:?}");
    }
}

#[test]
fn a_boss_takes_a_real_fight_and_rages_at_half_health() {
    let mut crawl = classic_crawl(1);
    crawl.visit(RoomKind::Boss);
    assert!(
        crawl.fight.foes[0].health >= 20 * 60,
        "twenty seconds of steady fire"
    );
    crawl.fight.foes[0].health /= 2;
    crawl.run_steps(60);
    assert!(crawl.fight.foes[0].enraged);
    crawl.slay_all();
    crawl.run_steps(50);
    assert_eq!(crawl.outcome().unwrap().0, Outcome::Won);
    assert_eq!(crawl.progress(), 100);
    assert!(
        crawl
            .take_events()
            .contains(&WorldEvent::Milestone("slew the Gaoler".into()))
    );
}

#[test]
fn every_attack_gives_six_tenths_of_a_second_of_warning() {
    for kind in Kind::ALL {
        for attack in kind.moves.iter().chain(kind.enraged_moves) {
            assert!(attack.wind_up >= SECOND * 6 / 10, "{kind:?}");
        }
    }
}

#[test]
fn each_hazard_changes_a_walk_only_during_a_fight() {
    let distance_walked = |tile, fights: bool| {
        let mut crawl = normal_crawl(1);
        crawl.set_tiles(tile, (1..14).map(|column| (column, 2)));
        crawl.heroes[0].at = tile_centre(5, 2);
        if fights {
            crawl.add_dummy(tile_centre(1, 9));
        }
        crawl.tap("d");
        crawl.run_steps(10);
        crawl.heroes[0].at.x - tile_centre(5, 2).x
    };
    let hazards = [Tile::Floor, Tile::Web, Tile::Ice, Tile::Current];
    assert_eq!(
        hazards.map(|tile| distance_walked(tile, true)),
        [440, 240, 165, 640]
    );
    assert_eq!(hazards.map(|tile| distance_walked(tile, false)), [440; 4]);
}

#[test]
fn a_vent_glows_before_it_burns_heroes_and_enemies_alike() {
    let mut crawl = normal_crawl(1);
    crawl.set_tiles(Tile::Vent, [(7, 5), (2, 2)]);
    crawl.add_dummy(tile_centre(2, 2));
    let [resting, glowing, erupting] = VENT_CYCLE;
    crawl.run_steps(u32::from(resting + glowing) - 1);
    assert_eq!(crawl.heroes[0].health, 6);
    assert_eq!(crawl.damage_to(0), 0);
    crawl.run_steps(erupting.into());
    assert_eq!(crawl.heroes[0].health, 5);
    assert!(crawl.damage_to(0) > 0);
}

#[test]
fn a_mirror_turns_back_shots() {
    let mut crawl = normal_crawl(1);
    crawl.set_tiles(Tile::Mirror, [(9, 5)]);
    crawl.add_dummy(tile_centre(5, 5));
    crawl.tap("<Right>");
    crawl.run_steps(60);
    assert!(crawl.damage_to(0) > 0);
}

#[test]
fn a_pillar_stuns_the_gaoler_and_breaks() {
    let mut crawl = normal_crawl(1);
    crawl.set_tiles(Tile::Rock, [(9, 5)]);
    crawl.add_foe(Kind::Gaoler, tile_centre(12, 5));
    crawl.run_steps(200);
    assert_eq!(crawl.fight.foes[0].state, FoeState::Dazed);
    assert_eq!(crawl.fight.terrain.at(tile_centre(9, 5)), Tile::Floor);
    assert_eq!(crawl.heroes[0].health, 6);
}

#[test]
fn a_bosss_entrance_and_fall_are_short_safe_and_off_the_clock() {
    let mut crawl = standing_in(RoomKind::Boss);
    let before = crawl.heroes[0].at;
    let steps = crawl.freeze_left;
    crawl.tap("wd");
    crawl.run_steps(steps.into());
    assert!((1..=2 * SECOND).contains(&steps));
    assert_eq!(crawl.heroes[0].at, before);
    assert_eq!(crawl.summary(time_of(crawl.steps)).time, 0);
    crawl.slay_all();
    assert!(crawl.steps <= 4 * u32::from(SECOND));
    assert!(crawl.summary(time_of(crawl.steps)).time < 50);
}

#[test]
fn the_clock_runs_on_in_a_quiet_room() {
    let mut crawl = normal_crawl(1);
    crawl.advance(15_000);
    assert_eq!(crawl.summary(15_000).rank_time, 15_000);
}

#[test]
fn a_faster_or_healthier_win_scores_more() {
    let score_of_win = |wait, health| {
        let mut crawl = classic_crawl(1);
        crawl.run_steps(wait);
        crawl.heroes[0].health = health;
        crawl.visit(RoomKind::Boss);
        crawl.slay_all();
        crawl.points()
    };
    assert_eq!(score_of_win(0, 6) - score_of_win(600, 6), 10 * 3);
    assert_eq!(score_of_win(0, 6) - score_of_win(0, 5), 100);
}

#[test]
fn the_classic_treasure_is_a_heart_container_and_a_bonus() {
    let mut crawl = classic_crawl(1);
    crawl.visit(RoomKind::Treasure);
    crawl.step();
    crawl.heroes[0].at = MIDDLE;
    crawl.step();
    crawl.visit(RoomKind::Treasure);
    assert_eq!(crawl.heroes[0].health, 7);
    assert_eq!(crawl.heroes[0].max_health, 7);
    assert_eq!(crawl.points(), 250);
}
