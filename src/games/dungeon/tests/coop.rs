//! Several heroes in one world.

use super::super::bot::{self, Style};
use super::super::rules::Wielder;
use super::*;

#[test]
fn a_party_is_one_to_four() {
    assert!(
        [0, 5]
            .into_iter()
            .all(|heroes| Dungeon.deal(&order("easy", 1, heroes)).is_err())
    );
}

#[test]
fn one_hero_takes_the_party_through_a_door() {
    let mut crawl = classic(4);
    let side = Side::ALL
        .into_iter()
        .find(|&side| crawl.floor.through(0, side).is_some())
        .unwrap();
    crawl.heroes[1].health = 0;
    crawl.heroes[2].at = Point::of(side.door());
    crawl.step();
    assert_ne!(crawl.here, 0);
    for (seat, hero) in crawl.heroes.iter().enumerate() {
        assert!(hero.at.is_near(side.opposite().threshold(), TILE * 5 / 4));
        assert!(crawl.heroes[..seat].iter().all(|other| other.at != hero.at));
    }
}

#[test]
fn enemies_scale_with_the_party_whoever_is_away() {
    let boss = |heroes, away: &[Seat]| {
        let mut crawl = classic(heroes);
        for &seat in away.iter() {
            assert_eq!(crawl.send(seat, Input::Away), Reply::Used);
        }
        crawl.visit(Purpose::Boss);
        crawl.fight.foes[0].health
    };
    assert_eq!(
        [boss(1, &[]), boss(2, &[]), boss(4, &[]), boss(2, &[1])],
        [1300, 2080, 3640, 2080]
    );
}

#[test]
fn each_hero_takes_one_gift_of_their_own() {
    let mut crawl = normal(2);
    crawl.visit(Purpose::Treasure);
    for (seat, left) in [(0, 2), (0, 2), (1, 0)] {
        crawl.reach_for(seat, is_item);
        assert_eq!(
            (
                crawl.heroes[seat].gear.items().len(),
                crawl.room().pickups.len()
            ),
            (1, left)
        );
    }
}

#[test]
fn each_player_picks_their_own_hero() {
    let order = DealRequest {
        party: vec!["witch", "", "Knight"],
        ..order("normal", 1, 3)
    };
    assert_eq!(
        Dungeon.deal(&order).unwrap().tally(0).metrics["hero"],
        "witch+ranger+knight"
    );
}

#[test]
fn a_friend_who_stands_by_revives_the_fallen() {
    let mut crawl = classic(2);
    crawl.heroes[0].health = 0;
    crawl.heroes[1].at = at(2, 2);
    crawl.run(300);
    assert_eq!((crawl.heroes[0].health, crawl.outcome()), (0, None));
    crawl.heroes[1].at = at(7, 5);
    crawl.run(90);
    assert_eq!(crawl.heroes[0].health, 2);
    for hero in crawl.heroes.iter_mut() {
        hero.health = 0;
    }
    crawl.run(60);
    assert_eq!(crawl.outcome().unwrap().0, Outcome::Lost);
}

#[test]
fn dropping_and_rejoining_gains_nothing() {
    let fate = |drops: bool| {
        let mut crawl = normal(2);
        crawl.heroes[0].at = at(1, 1);
        crawl.awaken(Kind::Walker, crawl.heroes[1].at);
        for turn in [Input::Away, Input::Back].into_iter().cycle().take(6) {
            assert!(!drops || crawl.send(1, turn) == Reply::Used);
            crawl.run(45);
        }
        (
            crawl.heroes[1].health,
            crawl.heroes[1].at,
            crawl.heroes[1].safe,
        )
    };
    assert_eq!(fate(true), fate(false));
    assert_eq!(fate(true).0, 1);
}

#[test]
fn those_who_stay_can_finish_alone() {
    let mut crawl = classic(2);
    crawl.send(1, Input::Away);
    crawl.visit(Purpose::Boss);
    crawl.slay_all();
    assert!(crawl.is_won());
}

#[test]
fn the_fallen_wait_two_minutes_for_a_dropped_friend() {
    let mut crawl = classic(2);
    crawl.heroes[0].health = 0;
    crawl.send(1, Input::Away);
    crawl.run(u32::from(AWAY_GRACE) - 1);
    assert!(crawl.finish.is_none());
    crawl.run(60);
    assert_eq!(crawl.outcome().unwrap().0, Outcome::Lost);
}

#[test]
fn a_fight_that_stood_still_gives_three_seconds_to_whoever_returns() {
    let mut crawl = normal(2);
    crawl.heroes[0].health = 0;
    crawl.awaken(Kind::Walker, crawl.heroes[1].at);
    crawl.send(1, Input::Away);
    crawl.run(60);
    crawl.send(1, Input::Back);
    assert!(
        lettered(80, 24)
            .draw(&crawl, 0)
            .to_string()
            .contains("G E T   R E A D Y")
    );
    crawl.run(180);
    assert_eq!(crawl.heroes[1].hits, 0);
    crawl.step();
    assert_eq!(crawl.heroes[1].hits, 1);
}

#[test]
fn one_heros_shots_leave_room_for_anothers() {
    let mut crawl = normal(2);
    for seat in 0..2 {
        crawl.fight.scatter(
            Wielder::bare(seat, &crawl.heroes[usize::from(seat)], 0),
            MIDDLE,
            100,
        );
    }
    assert_eq!(
        crawl
            .fight
            .shots
            .iter()
            .filter(|shot| shot.seat == 1)
            .count(),
        64
    );
}

#[test]
fn parties_of_bots_win() {
    for heroes in 2..=4 {
        assert_eq!(
            bot::play(&order("easy", 1, heroes), Style::Alert)
                .unwrap()
                .outcome,
            Some(Outcome::Won)
        );
    }
}
