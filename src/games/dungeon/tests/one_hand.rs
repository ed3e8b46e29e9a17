//! The rules that make one hand enough: the automatic attack, the key that takes, the hold and the push.

use super::*;
use crate::games::dungeon::space::Heading;

const AUTO_ATTACK: Input = Input::Choice {
    choice: 0,
    value: 0,
};

fn automatic(class: Class) -> Crawl {
    let mut crawl = solo_as(class, &[]);
    crawl.send(0, AUTO_ATTACK);
    crawl
}

#[test]
fn a_new_hero_attacks_unasked_but_not_on_classic() {
    for (level, is_automatic) in [("normal", true), ("classic", false)] {
        let mut world = Dungeon.deal(&deal_request(level, 1, 1)).unwrap();
        assert_eq!(world.attacks_by_itself(0), is_automatic);
        world.input(0, MANUAL_ATTACK, 0);
        assert!(!world.attacks_by_itself(0));
    }
}

#[test]
fn each_hero_attacks_the_nearest_enemy_that_it_can_hit() {
    for &class in Class::ALL {
        let mut crawl = automatic(class);
        crawl.set_tiles(Tile::Rock, [(8, 5)]);
        crawl.add_dummy(tile_centre(9, 5));
        crawl.add_dummy(tile_centre(3, 5));
        crawl.run_steps(40);
        assert!(crawl.damage_to(1) > 0, "{class:?}");
        assert_eq!(crawl.damage_to(0), 0, "{class:?}");
        assert!(!crawl.heroes[0].uses_close_weapon);

        crawl.add_dummy(tile_centre(7, 4));
        crawl.run_steps(40);
        assert!(crawl.heroes[0].uses_close_weapon && crawl.damage_to(2) > 0);
    }
}

#[test]
fn an_arrow_and_the_switch_take_over_for_a_moment() {
    let mut crawl = automatic(Class::Ranger);
    crawl.add_dummy(tile_centre(6, 5));
    crawl.tap("<Right>");
    crawl.run_steps(30);
    assert_eq!(crawl.damage_to(0), 0);
    crawl.run_steps(30);
    assert!(crawl.damage_to(0) > 0);

    crawl.tap("<Tab>");
    crawl.run_steps(120);
    assert!(!crawl.heroes[0].uses_close_weapon);
    crawl.run_steps(90);
    assert!(crawl.heroes[0].uses_close_weapon);
}

/// Places all round a rock at (7, 5), most of which are not the middle of a tile.
fn places_round_a_rock() -> impl Iterator<Item = (Point, Point)> {
    (0..40).map(|index| {
        let hero = tile_centre(6, 5) + Point::new(0, index * 20);
        (hero, tile_centre(10, 5) + Point::new(0, 170))
    })
}

#[test]
fn nobody_shoots_into_the_corner_of_a_rock() {
    for (hero_at, foe_at) in places_round_a_rock() {
        let mut crawl = automatic(Class::Ranger);
        crawl.set_tiles(Tile::Rock, [(7, 5)]);
        crawl.heroes[0].at = hero_at;
        let mut duel = crawl.clone();

        crawl.add_dummy(foe_at);
        crawl.step();
        let has_fired = !crawl.fight.shots.is_empty();
        crawl.run_steps(40);
        assert_eq!(has_fired, crawl.damage_to(0) > 0, "{hero_at:?}");

        duel.send(0, MANUAL_ATTACK);
        duel.add_foe(Kind::Archer, foe_at);
        duel.run_steps(6 * u32::from(SECOND));
        assert!(duel.heroes[0].hits > 0, "{hero_at:?}");
    }
}

#[test]
fn an_altar_takes_nothing_without_the_key() {
    let mut crawl = standing_in(RoomKind::Altar);
    crawl.heroes[0].at = crawl.room().pickups[0].at + Point::new(TILE, 0);
    crawl.run_steps(60);
    crawl.heroes[0].at = crawl.room().pickups[0].at;
    crawl.run_steps(60);
    assert!(crawl.heroes[0].gear.items().is_empty());
    crawl.tap("<Space>");
    assert_eq!(crawl.heroes[0].gear.items().len(), 1);
    assert_eq!(crawl.score.bargains, 1);
}

#[test]
fn a_fight_holds_for_half_a_second() {
    let mut crawl = standing_in(RoomKind::Normal);
    let door = crawl.heroes[0].at;
    crawl.tap("d");
    crawl.run_steps(ENTRY_STEPS.into());
    assert_eq!(crawl.heroes[0].at, door);
    crawl.step();
    assert_ne!(crawl.heroes[0].at, door);
}

#[test]
fn a_hit_throws_back_even_a_boss() {
    let mut crawl = normal_crawl(1);
    crawl.add_foe(Kind::Tyrant, MIDDLE + Point::new(10, 0));
    crawl.run_steps(35);
    assert_eq!(crawl.heroes[0].hits, 1);
    assert!(!crawl.fight.foes[0].at.is_near(MIDDLE, 5 * TILE / 2));
}

#[test]
fn a_follower_who_holds_a_key_walks_on_beyond_the_door() {
    let mut crawl = normal_crawl(2);
    crawl.send(1, Input::Controls(Controls::Held));
    crawl.send(1, Input::Key(keys("d")[0]));
    crawl.heroes[0].at = Point::centre_of(crawl.first_door_of(0).unwrap().door());
    crawl.step();
    assert_ne!(crawl.room_index, 0);
    assert_eq!(crawl.heroes[1].intent.walk(), Heading(1, 0));
}
