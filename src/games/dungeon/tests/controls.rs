//! The three schemes and the mouse, from keys to the hero's steps.

use super::*;
use crate::game::{Button, GamePoint, Pointer, PointerAction};
use crate::games::dungeon::space::Heading;
use crate::term::{Key, KeyKind};
use ratatui::layout::Position;

fn with_controls(scheme: Controls) -> Crawl {
    let mut crawl = classic_crawl(1);
    crawl.send(0, Input::Controls(scheme));
    crawl
}

fn send_key(crawl: &mut Crawl, key: Key, kind: KeyKind) -> Reply {
    crawl.send(0, Input::Key(KeyEvent::new(key, kind)))
}

/// Under the steer controls. Each tap is followed by its number of steps.
fn heading_after_taps(taps: &[(&str, u32)]) -> Heading {
    let mut crawl = with_controls(Controls::Steer);
    for &(tap, steps) in taps {
        crawl.tap(tap);
        crawl.run_steps(steps);
    }
    crawl.heroes[0].intent.walk()
}

#[test]
fn a_steered_hero_walks_until_told_otherwise() {
    assert_eq!(heading_after_taps(&[("d", 40)]), Heading(1, 0));
    assert_eq!(heading_after_taps(&[("D", 1), ("a", 9)]), Heading(-1, 0));
    assert_eq!(heading_after_taps(&[("d", 9), ("x", 0)]), Heading::NONE);
}

#[test]
fn only_two_quick_taps_make_a_diagonal() {
    assert_eq!(heading_after_taps(&[("d", 5), ("w", 9)]), Heading(1, -1));
    assert_eq!(heading_after_taps(&[("d", 6), ("w", 9)]), Heading(0, -1));
    assert_eq!(heading_after_taps(&[("d", 20), ("dw", 9)]), Heading(1, -1));
    assert_eq!(
        heading_after_taps(&[("d", 2), ("d", 2), ("w", 9)]),
        Heading(0, -1),
        "rolling off a repeating key"
    );
}

#[test]
fn an_arrow_keeps_firing_only_while_enemies_live() {
    let mut crawl = with_controls(Controls::Steer);
    crawl.tap("<Right>");
    crawl.run_steps(30);
    assert_eq!(crawl.fight.shots.len(), 1);
    crawl.run_steps(60);
    crawl.add_dummy(tile_centre(1, 1));
    crawl.tap("<Right>");
    crawl.run_steps(30);
    assert_eq!(crawl.fight.shots.len(), 3);
    assert_eq!(
        send_key(&mut crawl, Key::Right, KeyKind::Press),
        Reply::Ignored
    );
}

#[test]
fn space_attacks_the_way_the_hero_faces() {
    let mut crawl = with_controls(Controls::Steer);
    crawl.tap("a");
    crawl.run_steps(1);
    crawl.tap("x<Space>");
    crawl.run_steps(1);
    assert_eq!(crawl.fight.shots[0].velocity, Point::new(-95, 0));
}

#[test]
fn a_step_is_short_and_repeats_join_up() {
    // One press walks for 9 steps, at a speed of 44.
    let mut crawl = with_controls(Controls::Step);
    crawl.tap("d");
    crawl.run_steps(60);
    assert_eq!(crawl.heroes[0].at - MIDDLE, Point::new(9 * 44, 0));
    for _ in 0..10 {
        crawl.tap("a");
        crawl.run_steps(2);
    }
    assert_eq!(crawl.heroes[0].at - MIDDLE, Point::new((9 - 20) * 44, 0));
}

#[test]
fn held_keys_move_and_fire_apart_until_released() {
    let mut crawl = with_controls(Controls::Held);
    crawl.tap("wd<Down><Left>");
    crawl.run_steps(5);
    // A diagonal at a speed of 44 is 31 along each axis.
    assert_eq!(crawl.heroes[0].at - MIDDLE, Point::new(5 * 31, 5 * -31));
    assert!(matches!(
        crawl.fight.shots[0].velocity,
        Point { x: ..0, y: 1.. }
    ));
    assert_eq!(
        send_key(&mut crawl, Key::Char('d'), KeyKind::Repeat),
        Reply::Ignored
    );
    crawl.tap("a");
    assert_eq!(crawl.heroes[0].intent.walk(), Heading(-1, -1));
    send_key(&mut crawl, Key::Char('a'), KeyKind::Release);
    send_key(&mut crawl, Key::Char('w'), KeyKind::Release);
    assert_eq!(crawl.heroes[0].intent.walk(), Heading(1, 0));
    crawl.send(0, Input::Halt);
    assert_eq!(crawl.heroes[0].intent.walk(), Heading::NONE);
}

#[test]
fn a_press_and_release_in_one_packet_still_count() {
    let mut crawl = with_controls(Controls::Held);
    for pressed in [Key::Char('d'), Key::Up] {
        send_key(&mut crawl, pressed, KeyKind::Press);
        send_key(&mut crawl, pressed, KeyKind::Release);
    }
    crawl.run_steps(20);
    assert!(crawl.heroes[0].at.x > MIDDLE.x);
    assert_eq!(crawl.fight.shots.len(), 1);
}

#[test]
fn other_keys_switch_pause_or_do_nothing() {
    let mut crawl = with_controls(Controls::Held);
    crawl.tap("<Tab>qQ");
    assert_eq!(
        send_key(&mut crawl, Key::Tab, KeyKind::Repeat),
        Reply::Ignored
    );
    assert!(crawl.heroes[0].uses_close_weapon);
    assert_eq!(send_key(&mut crawl, Key::Esc, KeyKind::Press), Reply::Pause);
    assert_eq!(
        send_key(&mut crawl, Key::Esc, KeyKind::Release),
        Reply::Ignored
    );
    assert_eq!(
        send_key(&mut crawl, Key::Char('z'), KeyKind::Press),
        Reply::Unknown
    );
}

#[test]
fn a_door_need_not_be_lined_up_with() {
    let mut crawl = classic_crawl(1);
    let side = crawl.first_door_of(0).unwrap();
    let towards_door = side.heading().with_length(TILE);
    let along_wall = Point::new(towards_door.y, towards_door.x);
    crawl.heroes[0].at += along_wall.scaled(5, 2);
    crawl.tap(WALK_KEYS[side as usize]);
    crawl.run_steps(130);
    assert_ne!(crawl.room_index, 0);
}

#[test]
fn a_hero_who_clips_a_rock_is_led_round_it() {
    let mut crawl = classic_crawl(1);
    crawl.set_tiles(Tile::Rock, [(9, 5)]);
    crawl.heroes[0].at.y += TILE / 3;
    crawl.tap("d");
    crawl.run_steps(60);
    assert!(crawl.heroes[0].at.x > tile_centre(10, 5).x);
}

fn send_pointer(crawl: &mut Crawl, button: Button, stroke: PointerAction, at: Point) {
    let spot = GamePoint { x: at.x, y: at.y };
    crawl.send(
        0,
        Input::Pointer(Pointer {
            button,
            action: stroke,
            spot,
        }),
    );
}

#[test]
fn a_held_button_attacks_towards_the_pointer_at_any_angle() {
    for scheme in [Controls::Held, Controls::Steer, Controls::Step] {
        let mut crawl = with_controls(scheme);
        send_pointer(
            &mut crawl,
            Button::Left,
            PointerAction::Press,
            tile_centre(11, 8),
        );
        crawl.run_steps(5);
        send_pointer(
            &mut crawl,
            Button::Left,
            PointerAction::Drag,
            tile_centre(4, 9),
        );
        crawl.run_steps(10);
        send_pointer(&mut crawl, Button::Left, PointerAction::Release, MIDDLE);
        crawl.run_steps(15);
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
    let mut crawl = normal_crawl(1);
    send_pointer(
        &mut crawl,
        Button::Right,
        PointerAction::Press,
        tile_centre(1, 5),
    );
    crawl.run_steps(60);
    assert_eq!(
        crawl.heroes[0].at - MIDDLE,
        Point::new(-i32::from(DODGE_STEPS) * DODGE_SPEED, 0)
    );
}

#[test]
fn the_cell_that_shows_the_hero_is_located_at_the_hero_in_any_window() {
    let mut crawl = normal_crawl(1);
    crawl.heroes[0].at = tile_centre(3, 8);
    for (width, height) in [(80, 22), (80, 24), (120, 36), (150, 48), (300, 100)] {
        window(width, height, Look::default()).show(0, &[], |scene, screen| {
            crawl.draw(scene, screen);
            let GamePoint { x, y } = crawl.locate(screen.cursor().unwrap(), scene).unwrap();
            assert!(
                Point::new(x, y).is_near(tile_centre(3, 8), TILE / 2),
                "{width}×{height}"
            );
            let top_right = crawl.locate(Position::new(width - 1, 0), scene).unwrap();
            assert!(top_right.x > tile_centre(14, 0).x);
        });
    }
}

#[test]
fn keys_turn_to_an_enemy_near_their_line_but_not_on_classic() {
    let hits = |mut crawl: Crawl| {
        crawl.add_dummy(tile_centre(11, 2));
        crawl.tap("<Right>");
        crawl.run_steps(60);
        crawl.damage_to(0) > 0
    };
    assert!(hits(normal_crawl(1)));
    assert!(!hits(classic_crawl(1)));
}

#[test]
fn the_pointer_turns_only_to_an_enemy_beside_it() {
    let hits = |mut crawl: Crawl, row| {
        crawl.add_dummy(tile_centre(11, 2));
        send_pointer(
            &mut crawl,
            Button::Left,
            PointerAction::Press,
            tile_centre(11, row),
        );
        crawl.run_steps(60);
        crawl.damage_to(0) > 0
    };
    assert!(hits(normal_crawl(1), 3));
    assert!(!hits(normal_crawl(1), 4));
    assert!(!hits(classic_crawl(1), 3));
}

#[test]
fn a_key_first_shows_at_the_next_step() {
    for now in [0, 16, 17, 1000, 1234] {
        let mut crawl = normal_crawl(1);
        crawl.advance(now);
        crawl.tap("d");
        let due = crawl.next_step().unwrap();
        crawl.advance(due - 1);
        assert_eq!(crawl.heroes[0].at, MIDDLE);
        crawl.advance(due);
        assert_ne!(crawl.heroes[0].at, MIDDLE);
        assert!((now + 1..=now + 17).contains(&due));
    }
}
