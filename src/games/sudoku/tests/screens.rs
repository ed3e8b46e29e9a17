//! What is drawn.

use super::*;
use crate::game::{Game, Offscreen, Rival};
use crate::games::sudoku::Sudoku;
use crate::games::sudoku::solver::TECHNIQUES;
use crate::games::sudoku::spec::SPEC;
use crate::term::{Depth, Glyphs, Key, Look, Screen, THEMES};
use insta::assert_snapshot;
use ratatui::layout::Rect;
use ratatui::style::Modifier;

/// On both sides of each size at which the layout changes.
#[rustfmt::skip]
pub const SIZES: [(u16, u16); 17] = [
    (40, 20), (40, 26), (44, 20), (45, 20), (56, 25), (73, 23), (74, 23), (80, 20), (80, 23), (80, 24), (91, 60),
    (92, 32), (98, 37), (98, 38), (120, 36), (300, 24), (300, 100),
];

/// A window to draw in.
pub fn stage(width: u16, height: u16, compact: bool, look: Look) -> Offscreen {
    let mut stage = Offscreen::new(width, height, look).with_keys(&SPEC);
    if compact {
        assert!(Sudoku.view_key(Key::Char('z'), &mut stage.prefs));
    }
    stage
}

pub fn shown(play: &SudokuWorld, width: u16, height: u16, compact: bool) -> Screen {
    stage(width, height, compact, Look::default()).draw(play, 82_000)
}

#[test]
fn a_new_run() {
    assert_snapshot!(format!(
        "{}{}",
        shown(&after(""), 80, 24, false),
        shown(&after(""), 40, 20, false)
    ));
}

#[test]
fn marks_and_a_hint() {
    let play = after("F5 lC4 Att");
    assert_snapshot!("compact", shown(&play, 80, 24, true));
    assert_snapshot!("roomy", shown(&play, 80, 24, false));
    assert_snapshot!("small", shown(&play, 40, 20, false));
    assert_snapshot!("large", shown(&play, 100, 39, false));
}

#[test]
fn without_colour_or_unicode() {
    let draw = |compact| {
        stage(80, 24, compact, Look::plain(Depth::Mono, Glyphs::Ascii)).draw(&after(NOTATED), 0)
    };
    assert_snapshot!(format!("{}{}", draw(false), draw(true)));
}

#[test]
fn at_80_by_24_any_marks_can_be_read_back() {
    for bits in 1..512_u16 {
        let marks: String = (1..10)
            .filter(|digit| bits >> (digit - 1) & 1 != 0)
            .map(|digit| digit.to_string())
            .collect();
        let keys: String = marks.chars().map(|digit| format!("a{digit} ")).collect();
        let screen = shown(&after(&keys), 80, 24, false);
        let at = screen.cursor().unwrap();
        let seen: Vec<_> = (at.x - 3..=at.x + 3)
            .map(|x| screen.get(x, at.y).char())
            .collect();
        let spelled = |(nth, &char): (usize, &char)| match char {
            '-' => (seen[nth - 1]..seen[nth + 1]).skip(1).collect(),
            _ => char.to_string(),
        };
        assert_eq!(
            seen.iter()
                .enumerate()
                .map(spelled)
                .collect::<String>()
                .trim(),
            marks
        );
    }
}

#[test]
fn the_preselected_digit_is_lit_in_just_the_cells_that_have_its_mark() {
    for (width, height, reach) in [(40, 20, 1), (56, 25, 2), (80, 24, 3)] {
        for marks in ["123456789", "12356789", "3456", "1239", "24689"] {
            let written: String = marks.chars().map(|digit| format!("a{digit} ")).collect();
            for chosen in '1'..='9' {
                let screen = shown(&after(&format!("{written}{chosen}")), width, height, false);
                let at = screen.cursor().unwrap();
                let cells = (at.x - reach..=at.x + reach).map(|x| screen.get(x, at.y));
                let highlighted: String = cells
                    .filter(|cell| cell.modifier().contains(Modifier::UNDERLINED))
                    .map(|cell| cell.char())
                    .collect();
                let is_right = if marks.contains(chosen) {
                    highlighted == chosen.to_string() || highlighted == "-"
                } else {
                    highlighted.is_empty()
                };
                assert!(is_right, "{chosen} of {marks}\n{screen}");
            }
        }
    }
}

fn race(play: &SudokuWorld, boards: &[SudokuWorld], stage: &mut Offscreen, now: Millis) -> Screen {
    let names = ["ada", "sixteen_letters_", "bo", "cy", "di", "ed", "flo"];
    let rivals: Vec<_> = (1..)
        .zip(names)
        .zip(boards)
        .map(|((seat, name), world)| Rival { seat, name, world })
        .collect();
    stage.show(now, &rivals, |scene, screen| play.draw(scene, screen))
}

#[test]
fn a_race_of_eight_shows_progress_and_no_digit() {
    let draw = |boards: &[SudokuWorld], width, height| {
        race(
            &after("5 "),
            boards,
            &mut stage(width, height, false, Look::default()),
            0,
        )
    };
    let boards: Vec<_> = (0..7)
        .map(|rival| after(&"ttt".repeat(rival * 8)))
        .collect();
    assert_snapshot!(format!(
        "{}{}{}",
        draw(&boards, 80, 24),
        draw(&boards, 40, 20),
        draw(&boards[3..4], 80, 24)
    ));
    assert_eq!(
        draw(&[after("5 ")], 80, 24).to_string(),
        draw(&[after("9 ")], 80, 24).to_string()
    );
}

#[test]
fn z_switches_back() {
    let mut stage = stage(80, 24, true, Look::default());
    assert!(
        !Sudoku.view_key(Key::Char('y'), &mut stage.prefs)
            && Sudoku.view_key(Key::Char('z'), &mut stage.prefs)
    );
    assert_eq!(
        stage.draw(&after(""), 82_000).to_string(),
        shown(&after(""), 80, 24, false).to_string()
    );
}

#[test]
fn the_tip_is_for_the_player_until_the_first_placement() {
    let mut stage = stage(80, 24, false, Look::default());
    let has_tip = |stage: &mut Offscreen, keys| {
        stage
            .draw(&after(keys), 0)
            .to_string()
            .contains("Space places")
    };
    assert_eq!(
        ["5l", " ", " u"].map(|keys| has_tip(&mut stage, keys)),
        [true, false, false]
    );
    stage.playing = false;
    assert!(!has_tip(&mut stage, ""));
}

/// Whether every word of the message is on the screen at some moment of the first `seconds`.
fn is_whole_message_shown(play: &SudokuWorld, width: u16, height: u16, seconds: u64) -> bool {
    let mut stage = stage(width, height, false, Look::default());
    let message = Message::of(play).unwrap();
    let seen: String = (0..=seconds)
        .step_by(2)
        .map(|second| stage.draw(play, second * 1000).to_string())
        .collect();
    stage
        .keys
        .fill_in_keys(&format!("{} {}", message.text, message.offer))
        .split_whitespace()
        .all(|word| seen.contains(word))
}

#[test]
fn lessons_and_hints_fit_80_by_24_and_turn_pages_in_less() {
    for technique in &TECHNIQUES {
        let mut play = drills::drill(technique.id, 1);
        for keys in ["", "tt"] {
            press(&mut play, keys, 0);
            let seconds = if technique.id == "chain" && !keys.is_empty() {
                6
            } else {
                0
            };
            assert!(
                is_whole_message_shown(&play, 80, 24, seconds)
                    && is_whole_message_shown(&play, 40, 20, 20),
                "{}",
                shown(&play, 80, 24, false)
            );
        }
    }
}

#[test]
fn cursor_givens_entries_marks_and_notation_differ_in_every_look() {
    let mut given = after("4g1");
    given.sheet = custom_puzzle::play(&after("5 ").sheet.grid().to_string())
        .unwrap()
        .sheet;
    let plain = [
        "5 4g1",
        "5 4",
        "5 g1",
        "5 l 4g1",
        "a5 4g1",
        "a5 g1",
        "oa5 4g1",
        "<Tab>oa5 4g1",
        "a5 4Vg1",
    ];
    let roomy = ["c5 4g1", "a5 O4g1", "a5 <Tab>O4g1", "a5 8 4g1", "a5 8 4bg1"];
    let depths = [Depth::True, Depth::Indexed, Depth::Basic, Depth::Mono];
    for (theme, depth) in THEMES
        .iter()
        .flat_map(|theme| depths.map(|depth| (theme, depth)))
    {
        for (width, height, compact) in [
            (80, 24, false),
            (80, 24, true),
            (40, 20, false),
            (100, 40, false),
        ] {
            let mut stage = stage(
                width,
                height,
                compact,
                Look::new(theme, None, depth, Glyphs::Ascii),
            );
            let at = stage.draw(&after(""), 0).cursor().unwrap();
            let (across, down) = if compact {
                (1, 0)
            } else {
                (4.min(width / 20), 1)
            };
            let around = Rect::new(at.x - across, at.y - down, 2 * across + 1, 2 * down + 1);
            let mut plays = plain.map(after).to_vec();
            if !compact {
                plays.extend(roomy.map(after));
            }
            plays.push(given.clone());
            let mut seen = Vec::new();
            for (case, play) in plays.into_iter().enumerate() {
                let screen = stage.draw(&play, 0);
                let cells: Vec<_> = around
                    .positions()
                    .map(|at| screen.get(at.x, at.y))
                    .collect();
                assert!(
                    !seen.contains(&cells),
                    "{} {depth:?} case {case}\n{screen}",
                    theme.name
                );
                seen.push(cells);
            }
        }
    }
}

#[test]
fn nothing_is_clipped_or_drawn_over_at_any_size() {
    let longest = SudokuWorld {
        hints: 9999,
        penalty_ms: 360_000_000,
        ..after(NOTATED)
    };
    let plays = [
        longest,
        after("Ftt"),
        after("5"),
        drills::drill("two-string-kite", 1),
    ];
    let boards = vec![after("5 "); 7];
    let solved = drills::solved_slowly();
    for ((width, height), compact) in SIZES
        .into_iter()
        .flat_map(|size| [(size, false), (size, true)])
    {
        let mut stage = stage(
            width,
            height,
            compact,
            Look::plain(Depth::Indexed, Glyphs::Ascii),
        );
        let check = |screen: &Screen| {
            let text = screen.to_string();
            assert!(!screen.is_clipped(), "{text}");
            assert!(text.is_ascii() && !text.contains('?'), "{text}");
            assert!(text.ends_with("\n\n"), "{text}");
        };
        for (play, rivals) in plays.iter().flat_map(|play| [(play, 0), (play, 7)]) {
            let screen = race(play, &boards[..rivals], &mut stage, 36_000_000);
            check(&screen);
            // The clock stands, unless the pad has had to take its line.
            let text = screen.to_string();
            assert!(
                text.contains("0:0") || width < 60 && text.contains("1   2   3"),
                "{text}"
            );
            let mut without_message = play.clone();
            without_message.notice = None;
            without_message.has_placed = true;
            let alone = stage.draw(&without_message, 0);
            let at = screen.cursor().unwrap();
            let column = |screen: &Screen| {
                (at.y - 5..at.y + 6)
                    .map(|y| screen.get(at.x, y))
                    .collect::<Vec<_>>()
            };
            assert!(
                play.cursor != CellId::CENTRE || column(&alone) == column(&screen),
                "{text}"
            );
        }
        let mut review = solved.review().unwrap();
        for _ in 0..2 {
            check(&stage.show(0, &[], |scene, screen| review.draw(scene, screen)));
            review.key(Key::Enter);
        }
    }
}

#[test]
fn the_emblem_fits_its_least_and_most_room() {
    let draw = |width, height| {
        let mut stage = Offscreen::new(width, height, Look::default());
        stage.show(0, &[], |scene, screen| {
            Sudoku.draw_emblem(Rect::new(0, 0, width, height), scene.look, screen);
        })
    };
    assert_snapshot!(format!("{}{}", draw(24, 6), draw(48, 12)));
}
