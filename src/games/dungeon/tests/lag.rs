//! How a hit on a lagging player is judged.

use super::*;

fn lagging(mut crawl: Crawl, ping: u16) -> Crawl {
    crawl.send(0, Input::Lag(ping));
    crawl.dummy(at(1, 1));
    crawl.score.floors = 1;
    crawl
}

/// A bolt strikes, and `keys` land `late` steps after it. Tells whether it hurt.
fn is_hurt(crawl: &mut Crawl, late: u32, keys: &str) -> bool {
    let before = crawl.heroes[0].hits;
    crawl.heroes[0].at = MIDDLE;
    crawl.shoot_at_hero(1);
    while !crawl.fight.bolts.is_empty() && crawl.heroes[0].graze.is_none() {
        crawl.step();
    }
    crawl.run(late);
    crawl.tap(keys);
    crawl.run(20);
    crawl.tap("x");
    crawl.run(DODGE_WAIT.into());
    crawl.heroes[0].hits > before
}

#[test]
fn a_hit_is_spared_if_keys_on_their_way_would_have_avoided_it() {
    let is_hurt = |ping, late, keys| is_hurt(&mut lagging(normal(1), ping), late, keys);
    assert!(is_hurt(0, 1, "e") && is_hurt(0, 1, "w"));
    assert!(!is_hurt(150, 5, "e") && !is_hurt(150, 1, "w"));
    assert!(is_hurt(150, 0, ""), "no key, no mercy");
    assert!(is_hurt(150, 10, "e"), "pressed after it was seen");
}

#[test]
fn no_claim_of_lag_buys_more_than_150_ms_or_one_hit_a_floor() {
    assert!(is_hurt(&mut lagging(normal(1), u16::MAX), 9, "e"));
    let mut crawl = lagging(normal(1), u16::MAX);
    let spared = (0..6).filter(|_| !is_hurt(&mut crawl, 1, "e")).count();
    assert_eq!(spared, 1);
}

#[test]
fn a_spared_hit_costs_the_points_that_its_health_is_worth() {
    let mut crawl = lagging(normal(1), 150);
    assert!(!is_hurt(&mut crawl, 1, "e"));
    assert_eq!(crawl.points(), FLOOR_POINTS - HEALTH_POINTS);
    assert_eq!(crawl.tally(0).metrics["spared"], 1);
    assert!(!crawl.heroes[0].unhurt, "nor is the fight flawless");
}

#[test]
fn a_waiting_hit_gives_no_cue_and_stands_if_the_fight_ends() {
    let mut crawl = lagging(normal(1), 150);
    crawl.shoot_at_hero(1);
    while crawl.heroes[0].graze.is_none() {
        crawl.step();
    }
    assert_eq!((crawl.fight.bolts.len(), crawl.heroes[0].hits), (1, 0));
    crawl.slay_all();
    assert_eq!(crawl.heroes[0].hits, 1);
}

#[test]
fn classic_shows_the_ping_but_allows_nothing_for_it() {
    let mut crawl = classic(1);
    crawl.send(0, Input::Lag(150));
    crawl.dummy(at(1, 1));
    assert!(is_hurt(&mut crawl, 1, "w"));
    assert!(
        lettered(80, 24)
            .draw(&crawl, 0)
            .to_string()
            .contains("ping 150 ms")
    );
}
