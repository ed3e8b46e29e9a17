//! How a hit on a lagging player is judged.

use super::*;

/// A fight, for a player with this round trip. One floor's points are in hand, so that losing some would show.
fn lagging_fight(ping: u16) -> Crawl {
    let mut crawl = normal_crawl(1);
    crawl.send(0, Input::Lag(ping));
    crawl.add_dummy(tile_centre(1, 1));
    crawl.score.floors = 1;
    crawl
}

/// A bolt strikes, and `keys` arrive `steps_late` after it. Tells whether it hurt.
fn is_hurt(crawl: &mut Crawl, steps_late: u32, keys: &str) -> bool {
    let before = crawl.heroes[0].hits;
    crawl.heroes[0].at = MIDDLE;
    crawl.shoot_at_hero(1);
    while !crawl.fight.bolts.is_empty() && crawl.heroes[0].pending_hit.is_none() {
        crawl.step();
    }
    crawl.run_steps(steps_late);
    crawl.tap(keys);
    crawl.run_steps(20);
    crawl.tap("x");
    crawl.run_steps(DODGE_WAIT.into());
    crawl.heroes[0].hits > before
}

#[test]
fn a_hit_is_spared_if_keys_on_their_way_would_have_avoided_it() {
    let hurt_with = |ping, steps_late, keys| is_hurt(&mut lagging_fight(ping), steps_late, keys);
    assert!(hurt_with(0, 1, "e"), "no lag, so the dodge was too late");
    assert!(hurt_with(0, 1, "w"), "and so was the step aside");
    assert!(!hurt_with(150, 5, "e"));
    assert!(!hurt_with(150, 1, "w"));
    assert!(hurt_with(150, 0, ""), "no key was on its way");
    assert!(hurt_with(150, 10, "e"), "pressed after it was seen");
}

#[test]
fn no_claim_of_lag_buys_more_than_150_ms_or_one_hit_a_floor() {
    assert!(is_hurt(&mut lagging_fight(u16::MAX), 9, "e"));
    let mut crawl = lagging_fight(u16::MAX);
    let mut spared = 0;
    for _ in 0..6 {
        if !is_hurt(&mut crawl, 1, "e") {
            spared += 1;
        }
    }
    assert_eq!(spared, 1);
}

#[test]
fn a_spared_hit_costs_the_points_that_its_health_is_worth() {
    let mut crawl = lagging_fight(150);
    assert!(!is_hurt(&mut crawl, 1, "e"));
    assert_eq!(crawl.points(), FLOOR_POINTS - HEALTH_POINTS);
    assert_eq!(crawl.summary(0).metrics["spared"], 1);
    assert!(!crawl.heroes[0].unhurt, "nor is the fight flawless");
}

#[test]
fn a_waiting_hit_gives_no_cue_and_stands_if_the_fight_ends() {
    let mut crawl = lagging_fight(150);
    crawl.shoot_at_hero(1);
    while crawl.heroes[0].pending_hit.is_none() {
        crawl.step();
    }
    assert_eq!(crawl.fight.bolts.len(), 1);
    assert_eq!(crawl.heroes[0].hits, 0);
    crawl.slay_all();
    assert_eq!(crawl.heroes[0].hits, 1);
}

#[test]
fn classic_shows_the_ping_but_allows_nothing_for_it() {
    let mut crawl = classic_crawl(1);
    crawl.send(0, Input::Lag(150));
    crawl.add_dummy(tile_centre(1, 1));
    assert!(is_hurt(&mut crawl, 1, "w"));
    assert!(screen_text(&crawl).contains("ping 150 ms"));
}
