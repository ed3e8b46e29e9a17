//! The three schemes and the mouse, from keys to the hero's steps.

use super::super::space::Heading;
use super::*;
use crate::game::{Button, Pointer, Spot, Stroke};
use crate::term::{Key, KeyKind};
use ratatui::layout::Position;

fn under(scheme: Controls) -> Crawl {
    let mut crawl = classic(1);
    crawl.send(0, Input::Controls(scheme));
    crawl
}

fn key(crawl: &mut Crawl, key: Key, kind: KeyKind) -> Reply {
    crawl.send(0, Input::Key(KeyEvent::new(key, kind)))
}

/// Each tap is followed by its number of steps.
fn steered(taps: &[(&str, u32)]) -> Heading {
    let mut crawl = under(Controls::Steer);
    for &(tap, steps) in taps {
        crawl.tap(tap);
        crawl.run(steps);
    }
    crawl.heroes[0].hands.walk()
}

#[test]
fn a_steered_hero_walks_until_told_otherwise() {
    assert_eq!(steered(&[("d", 40)]), Heading(1, 0));
    assert_eq!(steered(&[("D", 1), ("a", 9)]), Heading(-1, 0));
    assert_eq!(steered(&[("d", 9), ("x", 0)]), Heading::NONE);
}

#[test]
fn only_two_quick_taps_make_a_diagonal() {
    assert_eq!(steered(&[("d", 5), ("w", 9)]), Heading(1, -1));
    assert_eq!(steered(&[("d", 6), ("w", 9)]), Heading(0, -1));
    assert_eq!(steered(&[("d", 20), ("dw", 9)]), Heading(1, -1));
    assert_eq!(
        steered(&[("d", 2), ("d", 2), ("w", 9)]),
        Heading(0, -1),
        "rolling off a repeating key"
    );
}

#[test]
fn an_arrow_keeps_firing_only_while_enemies_live() {
    let mut crawl = under(Controls::Steer);
    crawl.tap("<Right>");
    crawl.run(30);
    assert_eq!(crawl.fight.shots.len(), 1);
    crawl.run(60);
    crawl.dummy(at(1, 1));
    crawl.tap("<Right>");
    crawl.run(30);
    assert_eq!(crawl.fight.shots.len(), 3);
    assert_eq!(key(&mut crawl, Key::Right, KeyKind::Press), Reply::Ignored);
}

#[test]
fn space_attacks_the_way_the_hero_faces() {
    let mut crawl = under(Controls::Steer);
    crawl.tap("a");
    crawl.run(1);
    crawl.tap("x<Space>");
    crawl.run(1);
    assert_eq!(crawl.fight.shots[0].velocity, Point::new(-95, 0));
}

#[test]
fn a_step_is_short_and_repeats_join_up() {
    let mut crawl = under(Controls::Step);
    crawl.tap("d");
    crawl.run(60);
    assert_eq!(crawl.heroes[0].at - MIDDLE, Point::new(9 * 44, 0));
    for _ in 0..10 {
        crawl.tap("a");
        crawl.run(2);
    }
    assert_eq!(crawl.heroes[0].at - MIDDLE, Point::new((9 - 20) * 44, 0));
}

#[test]
fn held_keys_move_and_fire_apart_until_released() {
    let mut crawl = under(Controls::Held);
    crawl.tap("wd<Down><Left>");
    crawl.run(5);
    assert_eq!(crawl.heroes[0].at - MIDDLE, Point::new(5 * 31, 5 * -31));
    assert!(matches!(
        crawl.fight.shots[0].velocity,
        Point { x: ..0, y: 1.. }
    ));
    assert_eq!(
        key(&mut crawl, Key::Char('d'), KeyKind::Repeat),
        Reply::Ignored
    );
    crawl.tap("a");
    assert_eq!(crawl.heroes[0].hands.walk(), Heading(-1, -1));
    key(&mut crawl, Key::Char('a'), KeyKind::Release);
    key(&mut crawl, Key::Char('w'), KeyKind::Release);
    assert_eq!(crawl.heroes[0].hands.walk(), Heading(1, 0));
    crawl.send(0, Input::Halt);
    assert_eq!(crawl.heroes[0].hands.walk(), Heading::NONE);
}

#[test]
fn a_press_and_release_in_one_packet_still_count() {
    let mut crawl = under(Controls::Held);
    for pressed in [Key::Char('d'), Key::Up] {
        key(&mut crawl, pressed, KeyKind::Press);
        key(&mut crawl, pressed, KeyKind::Release);
    }
    crawl.run(20);
    assert!(crawl.heroes[0].at.x > MIDDLE.x);
    assert_eq!(crawl.fight.shots.len(), 1);
}

#[test]
fn other_keys_switch_pause_or_do_nothing() {
    let mut crawl = under(Controls::Held);
    crawl.tap("<Tab>qQ");
    assert_eq!(key(&mut crawl, Key::Tab, KeyKind::Repeat), Reply::Ignored);
    assert!(crawl.heroes[0].is_close);
    assert_eq!(key(&mut crawl, Key::Esc, KeyKind::Press), Reply::Pause);
    assert_eq!(key(&mut crawl, Key::Esc, KeyKind::Release), Reply::Ignored);
    assert_eq!(
        key(&mut crawl, Key::Char('z'), KeyKind::Press),
        Reply::Unknown
    );
    let pasted = KeyEvent {
        pasted: true,
        ..KeyEvent::press(Key::Char('w'))
    };
    assert_eq!(crawl.send(0, Input::Key(pasted)), Reply::Ignored);
}

#[test]
fn a_door_need_not_be_lined_up_with() {
    let mut crawl = classic(1);
    let side = Side::ALL
        .into_iter()
        .find(|&side| crawl.floor.through(0, side).is_some())
        .unwrap();
    let way = side.heading().times(TILE);
    crawl.heroes[0].at += Point::new(way.y, way.x).scaled(5, 2);
    crawl.tap(["w", "d", "s", "a"][side as usize]);
    crawl.run(130);
    assert_ne!(crawl.here, 0);
}

#[test]
fn a_hero_who_clips_a_rock_is_led_round_it() {
    let mut crawl = classic(1);
    crawl.build(Tile::Rock, [(9, 5)]);
    crawl.heroes[0].at.y += TILE / 3;
    crawl.tap("d");
    crawl.run(60);
    assert!(crawl.heroes[0].at.x > at(10, 5).x);
}

fn point(crawl: &mut Crawl, button: Button, stroke: Stroke, at: Point) {
    crawl.send(
        0,
        Input::Pointer(Pointer {
            button,
            stroke,
            spot: Spot { x: at.x, y: at.y },
        }),
    );
}

#[test]
fn a_held_button_attacks_towards_the_pointer_at_any_angle() {
    for scheme in [Controls::Held, Controls::Steer, Controls::Step] {
        let mut crawl = under(scheme);
        point(
            &mut crawl,
            Button::Left,
            Stroke::Press,
            MIDDLE + Point::new(4, 3).scaled(TILE, 1),
        );
        crawl.run(5);
        point(
            &mut crawl,
            Button::Left,
            Stroke::Drag,
            MIDDLE + Point::new(-3, 4).scaled(TILE, 1),
        );
        crawl.run(10);
        point(&mut crawl, Button::Left, Stroke::Release, MIDDLE);
        crawl.run(15);
        let shots: Vec<_> = crawl.fight.shots.iter().map(|shot| shot.velocity).collect();
        assert_eq!(
            shots,
            [Point::new(76, 57), Point::new(-57, 76)],
            "{scheme:?}"
        );
    }
}

#[test]
fn the_right_button_dodges_towards_the_pointer() {
    let mut crawl = normal(1);
    point(&mut crawl, Button::Right, Stroke::Press, at(1, 5));
    crawl.run(60);
    assert_eq!(
        crawl.heroes[0].at - MIDDLE,
        Point::new(-i32::from(DODGE) * DODGE_SPEED, 0)
    );
}

#[test]
fn the_cell_that_shows_the_hero_is_located_at_the_hero_in_any_window() {
    let mut crawl = normal(1);
    crawl.heroes[0].at = at(3, 8);
    for (width, height) in [(80, 22), (80, 24), (120, 36), (150, 48), (300, 100)] {
        window(width, height, Look::default()).show(0, &[], |scene, screen| {
            crawl.draw(scene, screen);
            let Spot { x, y } = crawl.locate(screen.cursor().unwrap(), scene).unwrap();
            assert!(
                Point::new(x, y).is_near(at(3, 8), TILE / 2),
                "{width}×{height}"
            );
            assert!(crawl.locate(Position::new(width - 1, 0), scene).unwrap().x > at(14, 0).x);
        });
    }
}

#[test]
fn keys_turn_to_an_enemy_near_their_line_but_not_on_classic() {
    let hits = |mut crawl: Crawl| {
        crawl.dummy(at(11, 2));
        crawl.tap("<Right>");
        crawl.run(60);
        crawl.damage(0) > 0
    };
    assert_eq!([hits(normal(1)), hits(classic(1))], [true, false]);
}

#[test]
fn the_pointer_turns_only_to_an_enemy_beside_it() {
    let hits = |mut crawl: Crawl, row| {
        crawl.dummy(at(11, 2));
        point(&mut crawl, Button::Left, Stroke::Press, at(11, row));
        crawl.run(60);
        crawl.damage(0) > 0
    };
    assert_eq!(
        [hits(normal(1), 3), hits(normal(1), 4), hits(classic(1), 3)],
        [true, false, false]
    );
}

#[test]
fn a_key_first_shows_at_the_next_step() {
    for now in [0, 16, 17, 1000, 1234] {
        let mut crawl = normal(1);
        crawl.advance(now);
        crawl.tap("d");
        let due = crawl.next_step().unwrap();
        crawl.advance(due - 1);
        assert_eq!(crawl.heroes[0].at, MIDDLE);
        crawl.advance(due);
        assert!(crawl.heroes[0].at != MIDDLE && (now + 1..=now + 17).contains(&due));
    }
}
