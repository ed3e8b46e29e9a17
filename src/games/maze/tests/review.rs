//! The comparison with the best line, and its screen.

use super::*;
use crate::games::maze::board::keys_of;
use crate::games::maze::comparison::{Comparison, Improvement, Leg};
use crate::games::maze::grid::Dir;
use crate::games::trainer::testing::check_bound_keys;

/// Single steps, a wrong turn and two blocked keys. Par is 10.
const CLUMSY: &str = "lljj$0kk0$hh$Gjj$";

fn compare(typed: &str) -> Comparison {
    Comparison::new(&MazeBoard::parse(&HALL).unwrap(), typed)
}

#[test]
fn each_lost_key_has_a_remedy() {
    let comparison = compare(CLUMSY);
    let legs: Vec<_> = comparison
        .legs
        .iter()
        .map(|leg| (keys_of(&leg.best), leg.own_cost()))
        .collect();
    let expected = [
        ("2l", 2),
        ("G", 2),
        ("$0", 2),
        ("gg", 2),
        ("$", 2),
        ("G", 4),
        ("$", 3),
    ];
    assert_eq!(legs, expected.map(|(best, own)| (best.to_owned(), own)));
    assert_eq!(
        comparison.savings(),
        [
            (Improvement::NoDetours, 4),
            (Improvement::NoWastedKeys, 2),
            (Improvement::Slide(Dir::Down), 1)
        ]
    );
}

#[test]
fn only_a_won_maze_has_a_review() {
    let mut lost = world_of(&HALL);
    assert!(lost.review().is_none());
    lost.advance(Millis::MAX);
    assert!(lost.review().is_none());
}

#[test]
fn the_review_steps_to_the_costliest_leg() {
    let mut world = world_of(&HALL);
    play(&mut world, CLUMSY, 0);
    let mut review = world.review().unwrap();
    let mut press = |text: &str| {
        for event in keys(text) {
            review.key(event.key);
        }
        viewer()
            .show(0, &[], |scene, screen| review.draw(scene, screen))
            .to_string()
    };
    for (text, leg) in [
        ("k", " 1/7"),
        ("jl", " 3/7"),
        ("Gj", " 7/7"),
        ("gjn", " 6/7"),
        ("n", " 7/7"),
        ("NN", " 5/7"),
    ] {
        assert!(press(text).contains(leg), "{text}");
    }
    insta::assert_snapshot!(press("n"));
}

#[test]
fn the_review_and_the_last_keys_are_those_that_are_bound() {
    let mut world = world_of(&HALL);
    play(&mut world, CLUMSY, 0);
    check_bound_keys(&Maze, &world, &["slide-down", "slide-right"]);
}

#[test]
fn a_run_with_more_keys_than_are_kept_still_shows_the_best_line() {
    let mut world = world_of(&HALL);
    for key in keys(&format!("{}2lG$0gg$G$", "k".repeat(40_000))) {
        world.input(0, Input::Key(key), 0);
    }
    let screen = viewer()
        .show(0, &[], |scene, screen| {
            world.review().unwrap().draw(scene, screen);
        })
        .to_string();
    assert!(
        screen.contains("2l is 2 keys; your keys were too many to keep"),
        "{screen}"
    );
    assert!(
        screen.contains("40010") && !screen.contains("perfect"),
        "{screen}"
    );
}

proptest! {
    #![proptest_config(crate::seeded(64))]

    #[test]
    fn the_legs_hold_every_keystroke_once(pressed in random_keys(40)) {
        // This ending wins from anywhere.
        let typed = pressed.concat().replace("<Esc>", "\x1b").replace("<Left>", "") + "\x1b0gg0gg2lG$0gg$G$";
        let mut world = world_of(&HALL);
        for key in keys(&typed.replace('\x1b', "<Esc>")) {
            if world.outcome().is_none() {
                world.input(0, Input::Key(key), 0);
            }
        }
        let legs = compare(&typed).legs;
        prop_assert_eq!(legs.iter().map(Leg::own_cost).sum::<usize>(), current_frame(&world).keystrokes as usize);
        prop_assert_eq!(legs.iter().map(|leg| keys_of(&leg.best)).collect::<String>(), best_keys(&world));
    }
}
