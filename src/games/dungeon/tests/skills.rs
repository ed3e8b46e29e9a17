//! The dodge, and what sets the heroes apart.

use super::*;

#[test]
fn one_tap_dodges_through_a_bolt_in_every_scheme() {
    for scheme in [Controls::Held, Controls::Steer, Controls::Step] {
        let health = |keys| {
            let mut crawl = normal(1);
            crawl.send(0, Input::Controls(scheme));
            crawl.dummy(at(1, 1));
            crawl.shoot_at_hero(2);
            crawl.tap(keys);
            crawl.run(40);
            (crawl.heroes[0].health, crawl.heroes[0].evasions)
        };
        assert_eq!(
            [health("d"), health("de"), health("d<CR>")],
            [(5, 0), (6, 1), (6, 1)],
            "{scheme:?}"
        );
    }
}

#[test]
fn a_dodge_must_be_waited_for_and_the_wait_shows() {
    let mut crawl = normal(1);
    let mut window = lettered(80, 24);
    let mut dodges = |crawl: &mut Crawl, after: u16| {
        crawl.run(after.into());
        let is_shown_ready = window
            .draw(crawl, 0)
            .to_string()
            .contains("Dodge     #####");
        crawl.tap("e");
        crawl.step();
        (is_shown_ready, crawl.heroes[0].is_dodging())
    };
    assert_eq!(dodges(&mut crawl, 0), (true, true));
    assert_eq!(dodges(&mut crawl, DODGE_WAIT / 2), (false, false));
    assert_eq!(dodges(&mut crawl, DODGE_WAIT / 2), (true, true));
}

#[test]
fn classic_has_no_dodge_ability_or_choice_of_hero() {
    let mut crawl = classic(1);
    assert!(
        keys("efc")
            .into_iter()
            .all(|key| crawl.send(0, Input::Key(key)) == Reply::Unknown)
    );
    let order = DealRequest {
        party: vec!["witch"],
        ..order("classic", 1, 1)
    };
    assert_eq!(
        Dungeon.deal(&order).unwrap().save().unwrap(),
        classic(1).save().unwrap()
    );
}

#[test]
fn no_two_heroes_share_a_weapon_and_every_weapon_hurts() {
    let mut weapons: Vec<_> = Class::ALL.iter().flat_map(|class| class.weapons).collect();
    weapons.sort();
    weapons.dedup();
    assert_eq!(weapons.len(), 2 * Class::ALL.len());
    for (&class, keys) in Class::ALL
        .iter()
        .flat_map(|class| [(class, "<Right>"), (class, "q<Right>")])
    {
        let mut crawl = playing(class, &[]);
        crawl.dummy(at(9, 5));
        crawl.tap(keys);
        crawl.run(10 * u32::from(SECOND));
        assert!(
            (350..1000).contains(&crawl.damage(0)),
            "{class:?} {keys}: {}",
            crawl.damage(0)
        );
    }
}

/// The damage dealt and the health lost in a second and a half, with a walker and a bolt on their way.
fn stand(class: Class, keys: &str) -> (i16, u8) {
    let mut crawl = playing(class, &[]);
    crawl.dummy(at(3, 5));
    crawl.awaken(Kind::Walker, at(7, 3)).health = 1000;
    crawl.shoot_at_hero(3);
    crawl.tap(keys);
    crawl.run(85);
    (
        crawl.damage(0) + 1000 - crawl.fight.foes[1].health,
        class.health - crawl.heroes[0].health,
    )
}

#[test]
fn each_ability_does_what_it_says() {
    assert_eq!(stand(Class::Knight, ""), (0, 1));
    assert_eq!(stand(Class::Knight, "f"), (20, 0), "the bolt goes back");
    assert_eq!(stand(Class::Witch, "f"), (0, 0));
    assert!(stand(Class::Tinker, "f").0 >= 40);
    assert!(stand(Class::Ranger, "f<Left>").0 >= stand(Class::Ranger, "<Left>").0 * 7 / 4);
}

#[test]
fn an_ability_comes_back_only_by_fighting() {
    let mut crawl = playing(Class::Ranger, &[]);
    crawl.dummy(at(1, 1));
    crawl.tap("f");
    crawl.step();
    crawl.slay_all();
    let wait = crawl.heroes[0].ability_wait;
    crawl.run(2000);
    assert!(wait > 0 && crawl.heroes[0].ability_wait == wait);
    crawl.dummy(at(1, 1));
    crawl.run(wait.into());
    assert_eq!(crawl.heroes[0].ability_wait, 0);
}
