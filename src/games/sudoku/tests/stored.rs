//! Saves and replay frames: those of this release must open in every later one.

use super::*;
use crate::game::{Game, Offscreen};
use crate::games::sudoku::{Sudoku, save};
use crate::term::Look;
use proptest::prelude::*;

const SAVE_1: &str = include_str!("fixtures/save-1.json");
const FRAME_1: &[u8] = include_bytes!("fixtures/frame-1.bin");

const SAVE_2: &str = include_str!("fixtures/save-2.json");
const DRILL_2: &str = include_str!("fixtures/drill-2.json");
const FRAME_2: &[u8] = include_bytes!("fixtures/frame-2.bin");

fn stage() -> Offscreen {
    screens::stage(80, 24, false, Look::default())
}

fn replayed(frame: &[u8]) -> anyhow::Result<String> {
    let mut result = Ok(());
    let screen = stage().show(5000, &[], |scene, screen| {
        result = Sudoku.draw_frame(frame, scene, screen);
    });
    result.map(|()| screen.to_string())
}

#[test]
fn a_save_and_a_frame_of_format_1_open() {
    let mut play = save::read(SAVE_1).unwrap();
    assert_eq!(
        stage().draw(&play, 5000).to_string(),
        replayed(FRAME_1).unwrap()
    );
    insta::assert_snapshot!(replayed(FRAME_1).unwrap());
    press(&mut play, "<C-r>", 5000);
    assert_eq!(play.sheet.grid()[cell(1, 1)], Some(digit(9)));
    press(&mut play, &"u".repeat(30), 5000);
    assert_eq!(
        (play.sheet.grid(), play.sheet.marks().is_empty()),
        (*play.sheet.givens(), true)
    );
    press(&mut play, &"t".repeat(600), 5000);
    assert!(play.outcome().is_some() && play.review().is_none());
    assert!(
        play.summary(5000).metrics["marks"].is_null(),
        "it is not known, and earns nothing"
    );
}

#[test]
fn a_save_and_a_frame_of_format_2_open() {
    let mut play = after(NOTATED);
    play.sheet.conflicts_spare_marks = false;
    assert_eq!(save::read(SAVE_2).unwrap(), play);
    assert_eq!(
        replayed(FRAME_2).unwrap(),
        stage().draw(&play, 5000).to_string()
    );
    let drill = save::read(DRILL_2).unwrap();
    assert_eq!(
        (drill.technique.unwrap().id, drill.progress()),
        ("x-wing", 20)
    );
}

#[test]
fn a_save_is_under_64_kb_whatever_is_done() {
    let everywhere = "g1hkvJJjjLLll";
    let notes: String = (1..10).map(|digit| format!("{digit}a c <Tab>O")).collect();
    for keys in [
        format!(
            "{everywhere}{}",
            format!("{notes}o<BS>").repeat(20) + &notes
        ),
        "m5 4 x".repeat(4000),
    ] {
        let play = after(&(keys + "tt"));
        let saved = play.save().unwrap();
        assert!((30_000..60_000).contains(&saved.len()), "{}", saved.len());
        assert_eq!(save::read(&saved).unwrap(), play);
    }
}

#[test]
fn later_formats_are_refused_by_name() {
    let save = save::read(r#"{"version":3,"play":[]}"#).unwrap_err();
    let frame = replayed(&[3]).unwrap_err();
    assert!(save.to_string().contains("format 3") && frame.to_string().contains("format 3"));
}

proptest! {
    #![proptest_config(crate::seeded(64))]

    #[test]
    fn a_run_is_restored_and_replayed_as_it_stood(is_drill: bool, keys in any_keys()) {
        let mut play = if is_drill { drills::drill("pointing", 1) } else { after("") };
        press(&mut play, &keys, 0);
        prop_assert_eq!(&save::read(&play.save().unwrap()).unwrap(), &play);
        let mut frame = Vec::new();
        play.write_frame(&mut frame);
        prop_assert_eq!(replayed(&frame).unwrap(), stage().draw(&play, 5000).to_string());
    }

    #[test]
    fn a_damaged_save_is_refused_or_plays_on(save in prop::sample::select(&[SAVE_1, SAVE_2, DRILL_2]), at: prop::sample::Index, digit in "[0-9]{0,2}", keys in any_keys()) {
        let digits: Vec<_> = save.match_indices(|char: char| char.is_ascii_digit()).map(|(index, _)| index).collect();
        let mut save = save.to_owned();
        let at = *at.get(&digits);
        save.replace_range(at..=at, &digit);
        if let Ok(mut play) = save::read(&save) {
            press(&mut play, &keys, 0);
            prop_assert!(stage().draw(&play, 0).cursor().is_some());
        }
    }

    #[test]
    fn a_damaged_frame_is_refused_or_drawn(frame in prop::sample::select(&[FRAME_1, FRAME_2]), at: prop::sample::Index, byte: u8) {
        let mut frame = frame.to_vec();
        *at.get_mut(&mut frame) = byte;
        prop_assert!(replayed(&frame).ok().is_none_or(|screen| screen.contains('╭')));
    }
}
