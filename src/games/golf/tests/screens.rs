//! What is drawn.

use super::*;
use crate::game::Rival;
use crate::games::golf::skill::VimSkill;
use crate::games::trainer::testing::check_bound_keys;
use crate::games::trainer::testing::{assert_never_clipped, window};
use crate::term::Key;

/// After so many holes, the last of them with two keys lost, and then some more keys.
fn under_way(level: &str, holes: usize, then: &str) -> Box<dyn World> {
    let mut world = deal(level, 1);
    let mut lines = best_keys(&*world)[..holes].to_vec();
    if let Some(last) = lines.last_mut() {
        last.insert_str(0, "12<Esc>");
    }
    play(&mut *world, &(lines.concat() + then), 0);
    world
}

#[test]
fn a_round_of_code() {
    insta::assert_snapshot!(viewer().draw(&*under_way("code", 3, "j2f"), 14_000));
}

#[test]
fn a_search_being_typed_in_ascii() {
    insta::assert_snapshot!(
        window(&Golf, 80, 24, true).draw(&*under_way("lines", 1, "/th."), 5000)
    );
}

#[test]
fn a_lesson() {
    insta::assert_snapshot!(viewer().draw(&*under_way("tutorial", 16, ""), 90_000));
}

#[test]
fn a_race() {
    let [own, ahead, done] = [2, 5, 9].map(|holes| under_way("words", holes, ""));
    let rivals = [
        Rival {
            seat: 1,
            name: testing::MAX_LENGTH_NAME,
            world: &*ahead,
        },
        Rival {
            seat: 2,
            name: "done",
            world: &*done,
        },
    ];
    let shown = |width, height| {
        window(&Golf, width, height, false)
            .show(9000, &rivals, |scene, screen| own.draw(scene, screen))
    };
    insta::assert_snapshot!(format!("{}{}", shown(80, 24), shown(40, 20)));
}

#[test]
fn the_review_names_the_keys_that_are_bound() {
    let mut round = short_round();
    play(&mut round, "hwwwj$hhG", 0);
    check_bound_keys(&Golf, &round, &["line-end", "bottom"]);

    // A result is the same for every viewer, so it names no key.
    let (label, text) = round.summary(0).breakdown.pop().unwrap();
    assert_eq!(label, "Lost most on");
    let is_titled = |skill: VimSkill| text.starts_with(skill.title());
    assert!(VimSkill::ALL.into_iter().any(is_titled), "{text}");
}

#[test]
fn the_review_steps_through_both_lines() {
    let mut round = short_round();
    play(&mut round, "hwwwj$hhG", 0);
    let mut review = round.review().unwrap();
    let mut press = |text: &str| {
        for event in &keys(text) {
            assert_eq!(review.key(event.key), None);
        }
        viewer().show(0, &[], |scene, screen| review.draw(scene, screen))
    };
    let tee = press("").cursor().unwrap();
    assert_eq!(press("l").cursor().unwrap().x, tee.x + 7);
    assert_eq!(press("h").cursor(), Some(tee));
    for (text, hole) in [
        ("llll", " 1/3"),
        ("l", " 2/3"),
        ("G", " 3/3"),
        ("n", " 1/3"),
    ] {
        assert!(press(text).to_string().contains(hole), "{text}");
    }
    insta::assert_snapshot!(press("jl"));
    assert!(review.key(Key::Char('r')).is_some());
}

#[test]
fn the_emblem_stays_inside_any_area() {
    for (width, height) in (24..=48).flat_map(|width| (6..=12).map(move |height| (width, height))) {
        let area = Rect::new(2, 2, width, height);
        let mut viewer = viewer();
        let screen = viewer.show(0, &[], |scene, screen| {
            Golf.draw_emblem(area, scene.look, screen);
        });
        let drawn = Vec::from_iter(
            screen
                .area()
                .positions()
                .filter(|at| screen.get(at.x, at.y) != viewer.look.blank()),
        );
        assert!(
            drawn.len() > 40 && drawn.iter().all(|&at| area.contains(at)),
            "{screen}"
        );
    }
}

#[test]
fn nothing_is_clipped_in_any_window() {
    let rival = under_way("code", 4, "");
    let long = "m".repeat(40);
    let wasted_keys = "99999h".repeat(2000);
    for then in [
        "",
        "3gx",
        &format!("/{long}"),
        &format!("/{long}<CR>"),
        &"9".repeat(40),
        &wasted_keys,
    ] {
        assert_never_clipped(&Golf, &*under_way("lines", 2, then), &*rival, 36_000_000);
    }
    let mut round = short_round();
    play(&mut round, &format!("{wasted_keys}/{long}<Esc>3w+fbG"), 0);
    assert_never_clipped(&Golf, &round, &round, 0);
    let mut tutorial = deal("tutorial", 0);
    for lines in best_keys(&*tutorial).chunks(2) {
        assert_never_clipped(&Golf, &*tutorial, &*tutorial, 0);
        play(&mut *tutorial, &lines.concat(), 0);
    }
    assert_never_clipped(&Golf, &*tutorial, &*tutorial, 0);
}

#[test]
fn the_whole_page_shows_at_80_by_24_and_the_target_in_any_window() {
    for level in SPEC.levels {
        let mut world = deal(level.name, 4);
        let rows = world.print().unwrap().rows;
        let mut small = window(&Golf, 40, 20, false);
        let target = small.look.color(crate::term::Role::Highlight).into();
        for line in best_keys(&*world) {
            for height in [23, 24] {
                let screen = window(&Golf, 80, height, true).draw(&*world, 0).to_string();
                assert!(rows.iter().all(|row| screen.contains(row)), "{screen}");
            }
            let screen = small.draw(&*world, 0);
            let lit = screen
                .area()
                .positions()
                .filter(|at| screen.get(at.x, at.y).bg() == target)
                .count();
            assert!(lit == 1 && screen.cursor().is_some(), "{screen}");
            play(&mut *world, &line, 0);
        }
    }
}

proptest! {
    #![proptest_config(crate::seeded(64))]

    #[test]
    fn a_replay_shows_what_the_player_saw((width, height) in (40..=140u16, 20..=50u16), pressed in random_keys(20)) {
        let mut round = round_of(&["G$"], SkillSet::up_to(VimSkill::RepeatSearches));
        for key in keys(&pressed) {
            if round.ended.is_none() {
                round.input(0, Input::Key(key), 0);
            }
        }
        let mut viewer = window(&Golf, width, height, false);
        let live = viewer.draw(&round, 0);
        let replayed = viewer.show(0, &[], |scene, screen| Golf.draw_frame(&frame(&round), scene, screen).unwrap());
        prop_assert!(!live.is_clipped() && (0..height).all(|y| live.row(y) == replayed.row(y)), "{}", live);
    }
}
