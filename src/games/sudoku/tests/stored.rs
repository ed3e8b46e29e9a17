//! Saves and replay frames: those of this release must open in every later one.

use super::*;
use crate::game::{Game, Offscreen};
use crate::games::sudoku::{Sudoku, world};
use crate::term::Look;
use proptest::prelude::*;

const SAVE: &str = include_str!("fixtures/save-1.json");
const FRAME: &[u8] = include_bytes!("fixtures/frame-1.bin");

fn stage() -> Offscreen {
    let mut stage = Offscreen::new(80, 24, Look::default());
    stage.prefs.insert("view".into(), "roomy".into());
    stage
}

fn replayed(frame: &[u8]) -> anyhow::Result<String> {
    let mut result = Ok(());
    let screen = stage().show(5000, &[], |scene, screen| result = Sudoku.draw_frame(frame, scene, screen));
    result.map(|()| screen.to_string())
}

#[test]
fn a_save_and_a_frame_of_format_1_open() {
    let mut play = world::restore(SAVE).unwrap();
    assert_eq!(stage().draw(&play, 5000).to_string(), replayed(FRAME).unwrap());
    insta::assert_snapshot!(replayed(FRAME).unwrap());
    press(&mut play, &"t".repeat(600), 5000);
    assert!(play.outcome().is_some());
}

#[test]
fn later_formats_are_refused_by_name() {
    let save = world::restore(r#"{"version":2,"play":[]}"#).unwrap_err();
    let frame = replayed(&[2]).unwrap_err();
    assert!(save.to_string().contains("format 2") && frame.to_string().contains("format 2"));
}

proptest! {
    #![proptest_config(crate::seeded(64))]

    #[test]
    fn a_run_is_restored_and_replayed_as_it_stood(keys in any_keys()) {
        let play = after(&keys);
        prop_assert_eq!(&world::restore(&play.save().unwrap()).unwrap(), &play);
        let mut frame = Vec::new();
        play.write_frame(&mut frame);
        prop_assert_eq!(replayed(&frame).unwrap(), stage().draw(&play, 5000).to_string());
    }

    #[test]
    fn a_damaged_save_is_refused_or_plays_on(at: prop::sample::Index, digit in "[0-9]{0,2}", keys in any_keys()) {
        let digits: Vec<_> = SAVE.match_indices(|char: char| char.is_ascii_digit()).map(|(index, _)| index).collect();
        let (mut save, at) = (SAVE.to_owned(), *at.get(&digits));
        save.replace_range(at..=at, &digit);
        if let Ok(mut play) = world::restore(&save) {
            press(&mut play, &keys, 0);
            prop_assert!(stage().draw(&play, 0).to_string().contains("/81"));
        }
    }

    #[test]
    fn a_damaged_frame_is_refused_or_drawn(at: prop::sample::Index, byte: u8) {
        let mut frame = FRAME.to_vec();
        *at.get_mut(&mut frame) = byte;
        prop_assert!(replayed(&frame).ok().is_none_or(|screen| screen.contains("/81")));
    }
}
