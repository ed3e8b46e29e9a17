//! A dodge that comes a little late is forgiven, alike for everybody.

use super::*;

/// A bolt strikes, and `keys` arrive `steps_late` after it. Tells whether it hurt.
fn is_hurt(crawl: &mut Crawl, steps_late: u8, keys: &str) -> bool {
    let before = crawl.heroes[0].hits;
    crawl.add_dummy(tile_centre(1, 1));
    crawl.heroes[0].at = MIDDLE;
    crawl.shoot_at_hero(1);
    while !crawl.fight.bolts.is_empty() {
        crawl.step();
    }
    crawl.run_steps(steps_late.into());
    crawl.tap(keys);
    crawl.run_steps(20);
    crawl.tap("x");
    crawl.run_steps(DODGE_WAIT.into());
    crawl.heroes[0].hits > before
}

#[test]
fn only_a_dodge_within_a_tenth_of_a_second_undoes_a_hit_whatever_the_ping() {
    for ping in [0, 150, u16::MAX] {
        let mut crawl = normal_crawl(1);
        crawl.send(0, Input::Lag(ping));
        assert!(!is_hurt(&mut crawl, 0, "e"));
        assert!(!is_hurt(&mut crawl, LATE_DODGE_STEPS - 1, "e"));
        assert!(is_hurt(&mut crawl, LATE_DODGE_STEPS, "e"));
        assert!(is_hurt(&mut crawl, 0, "w"));
        assert_eq!(crawl.summary(0).metrics["spared"], 2);
    }
}

#[test]
fn a_waiting_hit_stands_if_the_fight_ends() {
    let mut crawl = normal_crawl(1);
    crawl.add_dummy(tile_centre(1, 1));
    crawl.shoot_at_hero(1);
    while crawl.heroes[0].pending_hit.is_none() {
        crawl.step();
    }
    assert_eq!(crawl.heroes[0].hits, 0);
    crawl.slay_all();
    assert_eq!(crawl.heroes[0].hits, 1);
}

#[test]
fn the_ping_is_shown() {
    let mut crawl = classic_crawl(1);
    crawl.send(0, Input::Lag(150));
    assert!(screen_text(&crawl).contains("ping 150 ms"));
}
