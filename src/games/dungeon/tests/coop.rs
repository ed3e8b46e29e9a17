//! Several heroes in one world.

use super::*;
use crate::games::dungeon::bot::{self, FightingStyle};
use crate::games::dungeon::rules::Attacker;

#[test]
fn a_party_is_one_to_four() {
    for heroes in [0, 5] {
        assert!(Dungeon.deal(&deal_request("easy", 1, heroes)).is_err());
    }
}

#[test]
fn one_hero_takes_the_party_through_a_door() {
    let mut crawl = classic_crawl(4);
    let side = crawl.first_door_of(0).unwrap();
    crawl.heroes[1].health = 0;
    crawl.heroes[2].at = Point::centre_of(side.door());
    crawl.step();
    assert_ne!(crawl.room_index, 0);
    for (seat, hero) in crawl.heroes.iter().enumerate() {
        assert!(hero.at.is_near(side.opposite().entry_point(), TILE * 5 / 4));
        assert!(crawl.heroes[..seat].iter().all(|other| other.at != hero.at));
    }
}

#[test]
fn enemies_scale_with_the_party_whoever_is_away() {
    let boss_health = |heroes, away: &[Seat]| {
        let mut crawl = classic_crawl(heroes);
        for &seat in away {
            assert_eq!(crawl.send(seat, Input::Away), Reply::Used);
        }
        crawl.visit(RoomKind::Boss);
        crawl.fight.foes[0].health
    };
    assert_eq!(boss_health(1, &[]), 1300);
    assert_eq!(boss_health(2, &[]), 2080);
    assert_eq!(boss_health(4, &[]), 3640);
    assert_eq!(boss_health(2, &[1]), 2080);
}

#[test]
fn each_hero_takes_one_gift_of_their_own() {
    let mut crawl = normal_crawl(2);
    crawl.visit(RoomKind::Treasure);
    for (seat, gifts_left) in [(0, 2), (0, 2), (1, 0)] {
        crawl.step_onto_pickup(seat, is_item);
        assert_eq!(crawl.heroes[seat].gear.items().len(), 1);
        assert_eq!(crawl.room().pickups.len(), gifts_left);
    }
}

#[test]
fn each_player_picks_their_own_hero() {
    let request = DealRequest {
        party: vec!["witch", "", "Knight"],
        ..deal_request("normal", 1, 3)
    };
    assert_eq!(
        Dungeon.deal(&request).unwrap().summary(0).metrics["hero"],
        "witch+ranger+knight"
    );
}

#[test]
fn a_friend_who_stands_by_revives_the_fallen() {
    let mut crawl = classic_crawl(2);
    crawl.heroes[0].health = 0;
    crawl.heroes[1].at = tile_centre(2, 2);
    crawl.run_steps(300);
    assert_eq!(crawl.heroes[0].health, 0);
    assert_eq!(crawl.outcome(), None);
    crawl.heroes[1].at = tile_centre(7, 5);
    crawl.run_steps(90);
    assert_eq!(crawl.heroes[0].health, 2);
    for hero in &mut crawl.heroes {
        hero.health = 0;
    }
    crawl.run_steps(60);
    assert_eq!(crawl.outcome().unwrap().0, Outcome::Lost);
}

#[test]
fn dropping_and_rejoining_gains_nothing() {
    let mut steady = normal_crawl(2);
    steady.heroes[0].at = tile_centre(1, 1);
    steady.add_foe(Kind::Walker, steady.heroes[1].at);
    let mut dropping = steady.clone();

    for _ in 0..3 {
        for input in [Input::Away, Input::Back] {
            assert_eq!(dropping.send(1, input), Reply::Used);
            dropping.run_steps(45);
            steady.run_steps(45);
        }
    }
    let dropper = &dropping.heroes[1];
    let stayer = &steady.heroes[1];
    assert_eq!(dropper.health, 3);
    assert_eq!(dropper.health, stayer.health);
    assert_eq!(dropper.at, stayer.at);
    assert_eq!(dropper.safe_steps, stayer.safe_steps);
}

#[test]
fn those_who_stay_can_finish_alone() {
    let mut crawl = classic_crawl(2);
    crawl.send(1, Input::Away);
    crawl.visit(RoomKind::Boss);
    crawl.slay_all();
    assert!(crawl.is_won());
}

#[test]
fn the_fallen_wait_two_minutes_for_a_dropped_friend() {
    let mut crawl = classic_crawl(2);
    crawl.heroes[0].health = 0;
    crawl.send(1, Input::Away);
    crawl.run_steps(u32::from(AWAY_GRACE) - 1);
    assert!(crawl.finish.is_none());
    crawl.run_steps(60);
    assert_eq!(crawl.outcome().unwrap().0, Outcome::Lost);
}

#[test]
fn a_fight_that_stood_still_gives_three_seconds_to_whoever_returns() {
    let mut crawl = normal_crawl(2);
    crawl.heroes[0].health = 0;
    crawl.add_foe(Kind::Walker, crawl.heroes[1].at);
    crawl.send(1, Input::Away);
    crawl.run_steps(60);
    crawl.send(1, Input::Back);
    assert!(screen_text(&crawl).contains("G E T   R E A D Y"));
    crawl.run_steps(180);
    assert_eq!(crawl.heroes[1].hits, 0);
    crawl.run_steps(u32::from(LATE_DODGE_STEPS) + 1);
    assert_eq!(crawl.heroes[1].hits, 1);
}

#[test]
fn one_heros_shots_leave_room_for_anothers() {
    let mut crawl = normal_crawl(2);
    for seat in 0..2 {
        let attacker = Attacker::without_weapon(seat, &crawl.heroes[usize::from(seat)], 0);
        crawl.fight.fire_ring(attacker, MIDDLE, 100);
    }
    let second_heros_shots = crawl.fight.shots.iter().filter(|shot| shot.seat == 1);
    assert_eq!(second_heros_shots.count(), 64);
}

#[test]
fn parties_of_bots_win() {
    for heroes in 2..=4 {
        let run = bot::play(&deal_request("easy", 1, heroes), FightingStyle::Alert).unwrap();
        assert_eq!(run.outcome, Some(Outcome::Won));
    }
}
