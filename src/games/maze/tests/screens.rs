//! What is drawn.

use super::*;
use crate::game::Rival;
use crate::term::{Depth, Glyphs, THEMES};
use ratatui::layout::Position;

fn ascii(width: u16, height: u16) -> Offscreen {
    testing::window(&Maze, width, height, true)
}

/// A run some way along the best line.
fn under_way(level: &str, moves: usize, then: &str) -> (Box<dyn World>, Millis) {
    let mut world = deal(level, 1);
    let line = opening(&*world, moves) + then;
    let now = play(&mut *world, &line, 0);
    (world, now)
}

#[test]
fn a_small_maze_with_a_half_typed_count() {
    let (world, now) = under_way("small", 6, "kk12");
    insta::assert_snapshot!(viewer().draw(&*world, now + 500));
}

#[test]
fn a_maze_that_scrolls_in_ascii() {
    let (world, now) = under_way("large", 12, "<Up>");
    insta::assert_snapshot!(ascii(80, 24).draw(&*world, now));
}

#[test]
fn a_lesson() {
    let (world, now) = under_way("tutorial", 9, "");
    insta::assert_snapshot!(viewer().draw(&*world, now + 5000));
}

#[test]
fn a_race() {
    let [own, ahead, behind, done] =
        [6, 9, 3, usize::MAX].map(|moves| under_way("medium", moves, "").0);
    let rival = |seat, name, world| Rival { seat, name, world };
    let rivals = [
        rival(1, "behind", &*behind),
        rival(2, "sixteen-letters_", &*ahead),
        rival(3, "done", &*done),
    ];
    let mut viewer = viewer();
    viewer.names = vec!["own".to_owned()];
    insta::assert_snapshot!(viewer.show(20_000, &rivals, |scene, screen| own.draw(scene, screen)));
}

#[test]
fn the_daily_is_all_in_view_at_80_by_24() {
    let level = SPEC.dealt_from(crate::game::DAILY).unwrap().name;
    let world = deal(level, 1);
    let screen = ascii(80, 24).draw(&*world, 0).to_string();
    // The maze starts after the row numbers, and each tile takes two columns.
    let tiles = |line: &str| {
        line[3..69]
            .chars()
            .step_by(2)
            .collect::<String>()
            .replace(char::is_numeric, " ")
    };
    let rows = world.print().unwrap().rows;
    let padded = screen.lines().map(|line| format!("{line:80}"));
    assert_eq!(
        padded.take(23).map(|line| tiles(&line)).collect::<Vec<_>>(),
        rows[1..24],
        "{screen}"
    );
    assert!(
        [&rows[0], &rows[24]]
            .iter()
            .all(|row| row.bytes().all(|tile| tile == b'#'))
    );
    let (world, now) = under_way(level, 12, "<Up>1");
    insta::assert_snapshot!(viewer().draw(&*world, now));
}

#[test]
fn the_smallest_window() {
    let shown = [("small", 6), ("tutorial", 9)].map(|(level, moves)| {
        let (world, now) = under_way(level, moves, "");
        testing::window(&Maze, 40, 20, false)
            .draw(&*world, now + 5000)
            .to_string()
    });
    insta::assert_snapshot!(shown.concat());
}

#[test]
fn a_ghost_shows_in_a_solo_maze_even_with_the_players_seat() {
    let [own, ghost] = [0, 5].map(|moves| under_way("small", moves, "").0);
    let rivals = [Rival {
        seat: 0,
        name: "ada",
        world: &*ghost,
    }];
    let screen = viewer()
        .show(0, &rivals, |scene, screen| own.draw(scene, screen))
        .to_string();
    assert!(
        screen.matches("(1)").count() == 2 && screen.contains("(1) ada") && screen.contains("you"),
        "{screen}"
    );
}

#[test]
fn nothing_is_clipped_in_any_window() {
    let wasted_keys = "999k".repeat(3000);
    for level in ["beginner", "medium", "marathon", "tutorial"] {
        let rival = under_way(level, 9, "").0;
        for then in ["", "<Up>", ".", &(wasted_keys.clone() + "999g")] {
            let mut world = deal(level, 1);
            for key in keys(then) {
                world.input(0, Input::Key(key), 0);
            }
            testing::assert_never_clipped(&Maze, &*world, &*rival, 0);
        }
    }
    let mut tutorial = deal("tutorial", 0);
    for key in keys(&best_keys(&*tutorial)) {
        if current_frame(&*tutorial).keystrokes == 0 {
            testing::assert_never_clipped(&Maze, &*tutorial, &*tutorial, 0);
        }
        tutorial.input(0, Input::Key(key), 0);
    }
    let mut won = deal_custom("24x32 4000000000", 1).unwrap();
    let line = wasted_keys + &best_keys(&*won);
    let now = play(&mut *won, &line, 0);
    testing::assert_never_clipped(&Maze, &*won, &*won, now);
}

#[test]
fn the_emblem() {
    let mut viewer = Offscreen::new(80, 12, Look::default());
    let screen = viewer.show(0, &[], |scene, screen| {
        Maze.draw_emblem(Rect::new(0, 0, 24, 6), scene.look, screen);
        Maze.draw_emblem(Rect::new(30, 0, 48, 12), scene.look, screen);
    });
    insta::assert_snapshot!(screen);
}

#[test]
fn the_emblem_stays_inside_any_area() {
    for (width, height) in (24..=48).flat_map(|width| (6..=12).map(move |height| (width, height))) {
        let area = Rect::new(2, 2, width, height);
        let mut viewer = viewer();
        let screen = viewer.show(0, &[], |scene, screen| {
            Maze.draw_emblem(area, scene.look, screen);
        });
        let drawn = |at: &Position| screen.get(at.x, at.y) != viewer.look.blank();
        assert!(
            screen
                .area()
                .positions()
                .filter(drawn)
                .all(|at| area.contains(at)),
            "{screen}"
        );
        assert_eq!(screen.to_string().matches(['@', 'K', 'E']).count(), 3);
    }
}

#[test]
fn ascii_tiles_are_the_printed_ones_in_two_columns() {
    for (level, mut viewer) in [("small", ascii(80, 24)), ("marathon", ascii(170, 60))] {
        let world = deal(level, 5);
        let screen = viewer.draw(&*world, 0).to_string();
        let wide = |row: &String| {
            row.chars()
                .flat_map(|tile| [tile, if tile == '#' { '#' } else { ' ' }])
                .collect()
        };
        let rows: Vec<String> = world.print().unwrap().rows.iter().map(wide).collect();
        let lines: Vec<&str> = screen
            .lines()
            .skip_while(|line| !line.contains("##"))
            .collect();
        let left = lines[0].find('#').unwrap();
        assert!(
            rows.iter()
                .enumerate()
                .all(|(y, row)| lines[y][left..].starts_with(row.trim_end())),
            "{screen}"
        );
        assert_eq!(screen.matches(['@', 'K', 'E']).count(), 3);
    }
}

#[test]
fn the_camera_keeps_a_margin_and_points_to_what_it_hides() {
    let mut world = deal("marathon", 2);
    let mut viewer = ascii(80, 24);
    for (now, key) in (0..).zip(keys(&best_keys(&*world))) {
        let frame = current_frame(&*world);
        let screen = viewer.draw(&*world, now).to_string();
        let maze_lines: Vec<String> = screen
            .lines()
            .take(22)
            .map(|line| line.chars().take(56).collect())
            .collect();
        let (y, x) = maze_lines
            .iter()
            .enumerate()
            .find_map(|(y, line)| Some((y, line.find('@')?)))
            .unwrap();
        let hero = frame.hero.pos;
        let tiles = &frame.tiles;
        // The hero's tile within the viewport, which is 26 tiles wide and 21 high.
        let col = (x as i16 - 3) / 2;
        let row = y as i16 - 1;
        assert!(
            col >= hero.x.min(7) && 26 - col >= (tiles.width() - hero.x).min(8),
            "{screen}"
        );
        assert!(
            row >= hero.y.min(7) && 21 - row >= (tiles.height() - hero.y).min(8),
            "{screen}"
        );
        let maze_lines = maze_lines.concat();
        assert!(
            maze_lines.contains(['E', 'e'])
                && maze_lines.contains(['K', 'k']) != frame.hero.has_key,
            "{screen}"
        );
        world.input(0, Input::Key(key), now);
    }
}

#[test]
fn a_blocked_move_shows_without_colour() {
    let (world, now) = under_way("small", 0, "k");
    let during = ascii(80, 24).draw(&*world, now);
    let after = ascii(80, 24).draw(&*world, now + 400);
    assert!(during.to_string().contains("blocked") && !after.to_string().contains("blocked"));
    assert!((0..22).any(|y| during.row(y) != after.row(y)));
}

#[test]
fn z_doubles_a_maze_that_fits() {
    let world = deal("small", 1);
    let longest_wall = |viewer: &mut Offscreen| {
        let screen = viewer.draw(&*world, 0).to_string();
        screen
            .lines()
            .find_map(|line| Some(line[line.find('┏')?..line.find('┓')?].chars().count()))
    };
    for (mut viewer, doubled) in [
        (Offscreen::new(160, 48, Look::default()), 96),
        (viewer(), 48),
    ] {
        assert_eq!(longest_wall(&mut viewer), Some(48));
        assert!(Maze.view_key(Key::Char('z'), &mut viewer.prefs));
        assert_eq!(longest_wall(&mut viewer), Some(doubled));
    }
}

proptest! {
    #![proptest_config(crate::seeded(96))]

    #[test]
    fn any_window_shows_the_hero_and_a_replay_shows_the_same(
        (width, height) in (40..=300u16, 20..=100u16),
        (rows, cols) in (6..=200, 6..=200),
        depth in proptest::sample::select(&[Depth::True, Depth::Indexed, Depth::Basic, Depth::Mono][..]),
        (theme, is_ascii, zoomed) in (0..THEMES.len(), any::<bool>(), any::<bool>()),
        pressed in random_keys(12),
    ) {
        let mut world = deal_custom(&format!("{rows}x{cols}"), 1).unwrap();
        let now = play(&mut *world, &pressed.concat(), 0);
        let glyphs = if is_ascii { Glyphs::Ascii } else { Glyphs::Unicode };
        let mut viewer = Offscreen::new(width, height, Look::new(&THEMES[theme], None, depth, glyphs));
        if zoomed {
            Maze.view_key(Key::Char('z'), &mut viewer.prefs);
        }
        let live = viewer.draw(&*world, now);
        let replayed = viewer.show(now, &[], |scene, screen| Maze.draw_frame(&frame(&*world), scene, screen).unwrap());
        prop_assert!((0..height).all(|y| live.row(y) == replayed.row(y)));
        prop_assert!(live.row(height - 1).iter().all(|&cell| cell == viewer.look.blank()));
        let text = live.to_string();
        prop_assert_eq!(text.matches('@').count(), 1);
        prop_assert!(!is_ascii || (text.is_ascii() && !text.contains('?')));
    }
}
