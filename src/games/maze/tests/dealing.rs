//! What is dealt, and its par.

use super::*;
use crate::game::Outcome;
use crate::games::maze::board::{MazeTile, UNREACHABLE};
use crate::games::maze::generate;
use crate::games::maze::grid::{Dir, Pos, TileGrid};
use crate::games::maze::motion::{ESCAPE, KeyEffect, MotionParser};
use crate::games::maze::par::{self, par};
use std::collections::HashSet;
use std::fmt::Write;

/// A breadth-first search that tries every key at every turn, so it shares nothing with the search for par but the
/// rules.
fn fewest_keystrokes(board: &MazeBoard) -> Option<u16> {
    let mut frontier = vec![(board.hero_at_start(), MotionParser::default())];
    let mut known = HashSet::new();
    for keystrokes in 1.. {
        let mut next = Vec::new();
        for (hero, parser) in frontier {
            // Esc is free, so every key is also tried after one.
            let mut escaped = parser;
            escaped.press(ESCAPE);
            for (key, mut parser) in "hjkl0123456789^$gG."
                .chars()
                .flat_map(|key| [(key, parser), (key, escaped)])
            {
                let hero = match parser.press(key) {
                    KeyEffect::Motion(motion) => board.travel(hero, motion).to,
                    _ => hero,
                };
                if hero.pos == board.exit {
                    return Some(keystrokes);
                }
                // A count past the board's side does what the side does.
                let side = board.tiles.width().max(board.tiles.height());
                let count_is_too_large = parser
                    .pending()
                    .trim_end_matches('g')
                    .parse()
                    .is_ok_and(|count: i16| count > side);
                if count_is_too_large {
                    continue;
                }
                let is_new = known.insert((hero, parser));
                if is_new {
                    next.push((hero, parser));
                }
            }
        }
        if next.is_empty() {
            break;
        }
        frontier = next;
    }
    None
}

/// Walls anywhere, so with loops, open halls, and a key and an exit in mid-corridor.
fn random_walls() -> impl Strategy<Value = MazeBoard> {
    let tiles = proptest::collection::vec(prop_oneof![5 => Just(' '), 1 => Just('#')], 36);
    let shuffled = tiles
        .prop_map(|tiles| [tiles, vec!['@', 'K', 'E']].concat())
        .prop_shuffle();
    shuffled.prop_map(|tiles| {
        MazeBoard::parse(&tiles.chunks(13).map(String::from_iter).collect::<Vec<_>>()).unwrap()
    })
}

fn wins_in_par(world: &mut dyn World) {
    let line = best_keys(world);
    let now = play(world, &line, 0);
    assert_eq!(world.outcome(), Some((Outcome::Won, now)));
    assert_eq!(world.summary(now).metrics["keystrokes"], printed_par(world));
    assert_eq!(current_frame(world).over_par, 0);
}

proptest! {
    #![proptest_config(crate::seeded(24))]

    #[test]
    fn best_keys_win_every_level_in_exactly_par(seed: Seed) {
        for level in SPEC.levels {
            wins_in_par(&mut *deal(level.name, seed));
        }
    }

    #[test]
    fn best_keys_win_any_size_in_exactly_par(rows in 6..=200, cols in 6..=200, seed: Seed) {
        wins_in_par(&mut *deal_custom(&format!("{rows}x{cols} 9999"), seed).unwrap());
    }

    #[test]
    fn no_keys_beat_par_in_a_maze(seed: Seed) {
        let board = generate::deal(&"6x16".parse().unwrap(), seed);
        prop_assert_eq!(fewest_keystrokes(&board), Some(par(&board)));
    }

    #[test]
    fn no_keys_beat_par_among_any_walls(board in random_walls()) {
        let par = match par(&board) {
            UNREACHABLE => None,
            par => Some(par),
        };
        prop_assert_eq!(fewest_keystrokes(&board), par);
        prop_assert_eq!(par::best_keys(&board).len(), usize::from(par.unwrap_or(0)));
    }

    #[test]
    fn mazes_are_trees_with_the_key_well_off_the_way(
        rows in prop_oneof![Just(6), Just(200), 6..60i16],
        cols in prop_oneof![Just(6), Just(200), 6..60i16],
        seed: Seed,
    ) {
        let plan: MazePlan = format!("{rows}x{cols}").parse().unwrap();
        let MazeBoard { tiles, start, key, exit } = generate::deal(&plan, seed);
        prop_assert_eq!(tiles.height(), rows / 2 * 2 + 1);
        prop_assert_eq!(tiles.width(), cols / 2 * 2 + 1);
        prop_assert_eq!(start, Pos::new(1, 1));
        prop_assert_eq!(exit, Pos::new(tiles.width() - 1, tiles.height() - 2));

        let from_start = tiles.distances(start);
        let from_key = tiles.distances(key);
        let floor: Vec<Pos> = tiles.positions().filter(|&pos| tiles.is_floor(pos)).collect();
        prop_assert!(floor.iter().all(|&pos| from_start[pos] != UNREACHABLE));
        // Rooms, one door fewer, and the exit.
        prop_assert_eq!(floor.len(), 2 * (rows as usize / 2) * (cols as usize / 2));
        prop_assert_eq!(ways_out(&tiles, key), 1);
        prop_assert!(from_start[key] + from_key[exit] >= from_start[exit] + 2 * plan.min_detour());
    }

    #[test]
    fn ranked_mazes_are_within_five_percent_of_the_median(seed: Seed) {
        for level in SPEC.ranked_levels() {
            let median = f64::from(MazePlan::of_level(level.name).unwrap().median_par.unwrap());
            let ratio = printed_par(&*deal(level.name, seed)) as f64 / median;
            prop_assert!((0.95..=1.05).contains(&ratio), "{} {ratio}", level.name);
        }
    }
}

fn ways_out(tiles: &TileGrid<MazeTile>, pos: Pos) -> usize {
    Dir::ALL
        .into_iter()
        .filter(|&dir| tiles.is_floor(pos.step(dir)))
        .count()
}

#[test]
fn the_medians_are_those_of_the_generator() {
    for level in SPEC.ranked_levels() {
        let plan = MazePlan::of_level(level.name).unwrap();
        let unfair = MazePlan {
            median_par: None,
            ..plan
        };
        let mut pars: Vec<u16> = (0..=2000)
            .map(|seed| par(&generate::deal(&unfair, seed)))
            .collect();
        pars.sort_unstable();
        assert_eq!(plan.median_par, Some(pars[1000]), "{}", level.name);
        assert_eq!(
            level.about,
            format!(
                "{}×{} in {} minutes",
                plan.rows,
                plan.cols,
                plan.seconds / 60
            )
        );
    }
}

#[test]
fn a_seed_always_deals_the_same() {
    let mut catalogue = String::new();
    for level in SPEC.ranked_levels() {
        let world = deal(level.name, 1);
        writeln!(
            catalogue,
            "{}: par {}, {}",
            level.name,
            printed_par(&*world),
            best_keys(&*world)
        )
        .unwrap();
        if ["beginner", "small"].contains(&level.name) {
            writeln!(catalogue, "{}", world.print().unwrap().rows.join("\n")).unwrap();
        }
    }
    insta::assert_snapshot!(catalogue);
}

#[test]
fn custom_sizes_are_read_as_people_type_them() {
    let read = |text: &str| {
        text.parse()
            .map(|plan: MazePlan| (plan.rows, plan.cols, plan.seconds))
    };
    assert_eq!(read("30x40"), Ok((30, 40, 600)));
    assert_eq!(read(" 30 × 40, 300s\n"), Ok((30, 40, 300)));
    assert_eq!(read("6 200 1"), Ok((6, 200, 1)));
    assert_eq!(
        read("5x40").unwrap_err(),
        "rows must be a whole number from 6 to 200"
    );
    assert_eq!(
        read("30x99999999999999999999").unwrap_err(),
        "columns must be a whole number from 6 to 200"
    );
    assert!(read("30x40 0").unwrap_err().starts_with("seconds must be"));
    for text in ["", "30", "1 2 3 4", "\x1b[2J"] {
        assert!(read(text).unwrap_err().starts_with("give rows"));
    }
}

#[test]
fn options_ask_for_a_custom_maze() {
    let read = |line: &str| {
        let command = clap::Command::new("maze")
            .no_binary_name(true)
            .args(Maze.options());
        command
            .try_get_matches_from(line.split_whitespace())
            .map(|options| Maze.custom(&options))
            .ok()
    };
    assert_eq!(read(""), Some(None));
    assert_eq!(read("--rows 30 --cols 40"), Some(Some("30x40".into())));
    assert_eq!(
        read("--rows 6 --cols 200 --time 90"),
        Some(Some("6x200 90".into()))
    );
    for line in [
        "--rows 30",
        "--time 5",
        "--rows 5 --cols 9",
        "--rows 9 --cols 201",
        "--rows 9 --cols 9 --time 0",
    ] {
        assert_eq!(read(line), None, "{line}");
    }
}
