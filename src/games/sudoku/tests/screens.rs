//! What is drawn.

use super::*;
use crate::game::{Game, Offscreen, Rival};
use crate::games::sudoku::Sudoku;
use crate::games::sudoku::sight::Sight;
use crate::term::{Depth, Glyphs, Key, Look, Screen, THEMES};
use insta::assert_snapshot;
use ratatui::layout::Rect;

fn stage(width: u16, height: u16, roomy: bool, look: Look) -> Offscreen {
    let mut stage = Offscreen::new(width, height, look);
    if roomy {
        assert!(Sudoku.view_key(Key::Char('z'), &mut stage.prefs));
    }
    stage
}

fn shown(play: &Play, width: u16, height: u16, roomy: bool) -> Screen {
    stage(width, height, roomy, Look::default()).draw(play, 82_000)
}

#[test]
fn a_new_run() {
    assert_snapshot!(shown(&after(""), 80, 24, false));
}

#[test]
fn marks_and_a_hint() {
    let play = after("F5 lAtt");
    assert_snapshot!("compact", shown(&play, 80, 24, false));
    assert_snapshot!("roomy", shown(&play, 80, 24, true));
    assert_snapshot!("large", shown(&play, 100, 39, true));
}

#[test]
fn without_colour_or_unicode() {
    let draw = |roomy| stage(80, 24, roomy, Look::plain(Depth::Mono, Glyphs::Ascii)).draw(&after("F6 l5"), 0);
    assert_snapshot!(format!("{}{}", draw(false), draw(true)));
}

#[test]
fn a_race_of_eight_shows_progress_and_no_digit() {
    let names = ["ada", "sixteen_letters_", "bo", "cy", "di", "ed", "flo"];
    let draw = |boards: &[Play], roomy| {
        let rivals: Vec<_> =
            (1..).zip(names).zip(boards).map(|((seat, name), world)| Rival { seat, name, world }).collect();
        let play = after("5 ");
        stage(80, 24, roomy, Look::default())
            .show(0, &rivals, |scene, screen| play.draw(scene, screen))
            .to_string()
    };
    let boards: Vec<_> = (0..7).map(|rival| after(&"ttt".repeat(rival * 8))).collect();
    assert_snapshot!(draw(&boards, false) + &draw(&boards, true));
    assert_eq!(draw(&[after("5 ")], true), draw(&[after("9 ")], true));
}

#[test]
fn z_switches_back() {
    let mut stage = stage(80, 24, true, Look::default());
    assert!(
        !Sudoku.view_key(Key::Char('y'), &mut stage.prefs)
            && Sudoku.view_key(Key::Char('z'), &mut stage.prefs)
    );
    assert_eq!(stage.draw(&after(""), 82_000).to_string(), shown(&after(""), 80, 24, false).to_string());
}

#[test]
fn the_tip_is_for_the_player_until_the_first_placement() {
    let mut stage = stage(80, 24, false, Look::default());
    let has_tip =
        |stage: &mut Offscreen, keys| stage.draw(&after(keys), 0).to_string().contains("Space places");
    assert_eq!(["5l", " ", " u"].map(|keys| has_tip(&mut stage, keys)), [true, false, false]);
    stage.playing = false;
    assert!(!has_tip(&mut stage, ""));
}

#[test]
fn every_hint_fits_the_smallest_window() {
    for puzzle in solving::EXAMPLES.iter().chain([&solving::BEYOND]) {
        let mut play = own::play(puzzle).unwrap();
        while play.outcome().is_none() {
            press(&mut play, "t", 0);
            let message = Sight::of(&play).message.unwrap();
            let end = if message.offer.is_empty() {
                message.text.rsplit(' ').next().unwrap()
            } else {
                &message.offer
            };
            for roomy in [false, true].into_iter().filter(|_| message.text.len() > 60) {
                let screen = shown(&play, 80, 24, roomy).to_string();
                assert!(screen.contains(end), "{screen}");
            }
        }
    }
}

#[test]
fn cursor_givens_entries_highlights_and_conflicts_differ_in_every_look() {
    let centre = |look, roomy, play: &Play| {
        let screen = stage(80, 24, roomy, look).draw(play, 0);
        let (x, y) = if roomy { (26, 11) } else { (28, 11) };
        [y, y + 1].map(|y| screen.row(y)[x..x + 5].to_vec())
    };
    let mut given = after("4g1");
    given.sheet = own::play(&after("5 ").sheet.grid().to_string()).unwrap().sheet;
    let plays = [after("5 4g1"), after("5 4"), after("5 g1"), after("5 l 4g1"), given];
    for (theme, depth) in THEMES.iter().flat_map(|theme| {
        [Depth::True, Depth::Indexed, Depth::Basic, Depth::Mono].map(|depth| (theme, depth))
    }) {
        for roomy in [false, true] {
            let seen = plays
                .each_ref()
                .map(|play| centre(Look::new(theme, None, depth, Glyphs::Ascii), roomy, play));
            for (index, cells) in seen.iter().enumerate() {
                assert!(
                    !seen[..index].contains(cells),
                    "{} {depth:?} roomy {roomy} case {index}",
                    theme.name
                );
            }
        }
    }
}

#[test]
fn every_size_has_the_whole_grid_and_sidebar_in_ascii() {
    let play = after("Ftt");
    for (width, height) in [(80, 24), (91, 60), (92, 33), (98, 39), (120, 36), (300, 24), (300, 100)] {
        for roomy in [false, true] {
            let screen = stage(width, height, roomy, Look::plain(Depth::Indexed, Glyphs::Ascii))
                .draw(&play, 0)
                .to_string();
            assert!(screen.is_ascii() && !screen.contains('?') && screen.ends_with("\n\n"), "{screen}");
            assert!(screen.contains("1 hint |") && screen.contains("(+30 s)"), "{screen}");
        }
    }
}

#[test]
fn the_emblem_fits_its_least_and_most_room() {
    let draw = |width, height| {
        let mut stage = Offscreen::new(width, height, Look::default());
        stage.show(0, &[], |scene, screen| {
            Sudoku.draw_emblem(Rect::new(0, 0, width, height), scene.look, screen)
        })
    };
    assert_snapshot!(format!("{}{}", draw(24, 6), draw(48, 12)));
}
