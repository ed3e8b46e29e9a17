//! The dodge, and what sets the heroes apart.

use super::*;
use std::collections::BTreeSet;

#[test]
fn one_tap_dodges_through_a_bolt_in_every_scheme() {
    for scheme in [Controls::Held, Controls::Steer, Controls::Step] {
        let health_and_evasions = |keys| {
            let mut crawl = normal_crawl(1);
            crawl.send(0, Input::Controls(scheme));
            crawl.add_dummy(tile_centre(1, 1));
            crawl.shoot_at_hero(2);
            crawl.tap(keys);
            crawl.run_steps(40);
            (crawl.heroes[0].health, crawl.heroes[0].evasions)
        };
        assert_eq!(health_and_evasions("d"), (5, 0), "{scheme:?}");
        assert_eq!(health_and_evasions("de"), (6, 1), "{scheme:?}");
        assert_eq!(health_and_evasions("d<CR>"), (6, 1), "{scheme:?}");
    }
}

#[test]
fn a_dodge_must_be_waited_for_and_the_wait_shows() {
    let mut crawl = normal_crawl(1);
    let mut window = ascii_window(80, 24);
    for (wait, is_ready) in [(0, true), (DODGE_WAIT / 2, false), (DODGE_WAIT / 2, true)] {
        crawl.run_steps(wait.into());
        let screen = window.draw(&crawl, 0).to_string();
        assert_eq!(screen.contains("Dodge     #####"), is_ready);
        crawl.tap("e");
        crawl.step();
        assert_eq!(crawl.heroes[0].is_dodging(), is_ready);
    }
}

#[test]
fn classic_has_no_dodge_ability_or_choice_of_hero() {
    let mut crawl = classic_crawl(1);
    for key in keys("efc") {
        assert_eq!(crawl.send(0, Input::Key(key)), Reply::Unknown);
    }
    let request = DealRequest {
        party: vec!["witch"],
        ..deal_request("classic", 1, 1)
    };
    assert_eq!(
        Dungeon.deal(&request).unwrap().save().unwrap(),
        Dungeon
            .deal(&deal_request("classic", 1, 1))
            .unwrap()
            .save()
            .unwrap()
    );
}

#[test]
fn no_two_heroes_share_a_weapon_and_every_weapon_hurts() {
    let weapons: BTreeSet<_> = Class::ALL.iter().flat_map(|class| class.weapons).collect();
    assert_eq!(weapons.len(), 2 * Class::ALL.len());

    for &class in Class::ALL {
        for keys in ["<Right>", "q<Right>"] {
            let mut crawl = solo_as(class, &[]);
            crawl.add_dummy(tile_centre(9, 5));
            crawl.tap(keys);
            crawl.run_steps(10 * u32::from(SECOND));
            let damage = crawl.damage_to(0);
            assert!((350..1000).contains(&damage), "{class:?} {keys}: {damage}");
        }
    }
}

struct Exchange {
    damage_dealt: i16,
    health_lost: u8,
}

/// A second and a half of standing still after `keys`, with a walker and a bolt on their way.
fn stand_ground(class: Class, keys: &str) -> Exchange {
    const WALKER_HEALTH: i16 = 1000;
    let mut crawl = solo_as(class, &[]);
    crawl.add_dummy(tile_centre(3, 5));
    crawl.add_foe(Kind::Walker, tile_centre(7, 3)).health = WALKER_HEALTH;
    crawl.shoot_at_hero(3);
    crawl.tap(keys);
    crawl.run_steps(85);
    let damage_to_walker = WALKER_HEALTH - crawl.fight.foes[1].health;
    Exchange {
        damage_dealt: crawl.damage_to(0) + damage_to_walker,
        health_lost: class.health - crawl.heroes[0].health,
    }
}

#[test]
fn each_ability_does_what_it_says() {
    let idle = stand_ground(Class::Knight, "");
    assert_eq!(idle.damage_dealt, 0);
    assert_eq!(idle.health_lost, 1);

    let knight = stand_ground(Class::Knight, "f");
    assert_eq!(knight.damage_dealt, 20, "the bolt goes back");
    assert_eq!(knight.health_lost, 0);

    let witch = stand_ground(Class::Witch, "f");
    assert_eq!(witch.damage_dealt, 0);
    assert_eq!(witch.health_lost, 0);

    assert!(stand_ground(Class::Tinker, "f").damage_dealt >= 40);

    let plain = stand_ground(Class::Ranger, "<Left>");
    let with_ability = stand_ground(Class::Ranger, "f<Left>");
    assert!(with_ability.damage_dealt >= plain.damage_dealt * 7 / 4);
}

#[test]
fn an_ability_comes_back_only_by_fighting() {
    let mut crawl = solo_as(Class::Ranger, &[]);
    crawl.add_dummy(tile_centre(1, 1));
    crawl.tap("f");
    crawl.step();
    crawl.slay_all();
    let wait = crawl.heroes[0].ability_wait;
    crawl.run_steps(2000);
    assert!(wait > 0);
    assert_eq!(crawl.heroes[0].ability_wait, wait);
    crawl.add_dummy(tile_centre(1, 1));
    crawl.run_steps(wait.into());
    assert_eq!(crawl.heroes[0].ability_wait, 0);
}
