//! Saves and replay frames: old ones, damaged ones, and saving at any moment.

use super::*;
use crate::game::Outcome;
use proptest::sample::Index;

/// Both hold `HALL` after `2lG$03`, 600 ms into the run.
const SAVE_1: &str = include_str!("fixtures/save-1.json");
const FRAME_1: &[u8] = include_bytes!("fixtures/frame-1.bin");

fn show_frame(frame: &[u8]) -> anyhow::Result<String> {
    let mut drawn = Ok(());
    let screen = viewer().show(600, &[], |scene, screen| {
        drawn = Maze.draw_frame(frame, scene, screen);
    });
    drawn.map(|()| screen.to_string())
}

#[test]
fn a_save_of_format_1_plays_on() {
    let mut world = Maze.restore(SAVE_1).unwrap();
    let now = play(&mut *world, "k$G$", 600);
    assert_eq!(world.outcome(), Some((Outcome::Won, now)));
    assert_eq!(world.summary(now).headline, "Escaped on par");
}

#[test]
fn a_frame_of_format_1_shows_what_its_save_does() {
    let world = Maze.restore(SAVE_1).unwrap();
    assert_eq!(
        show_frame(FRAME_1).unwrap(),
        viewer().draw(&*world, 600).to_string()
    );
}

#[test]
fn later_formats_are_refused_by_number() {
    let save_error = Maze.restore(r#"{"version":2}"#).err().unwrap();
    assert!(save_error.to_string().contains("format 2"));
    let frame_error = show_frame(&[2, 0]).unwrap_err();
    assert!(frame_error.to_string().contains("format 2"));
}

#[test]
fn a_damaged_save_is_refused_or_plays() {
    let damage = serde_json::json!([
        0,
        1,
        14,
        -1,
        32767,
        -32768,
        65535,
        u32::MAX,
        u64::MAX,
        true,
        false,
        null,
        "",
        "é\u{1b}[2J界界界界界界",
        "tutorial",
        "up",
        "               ",
        "###############",
        "#      #      #"
    ]);
    let mut accepted = 0;
    for save in testing::damaged(SAVE_1, &damage) {
        let Ok(mut world) = Maze.restore(&save) else {
            continue;
        };
        accepted += 1;
        for key in keys("9.k$G$0gg2lG$0gg$G$") {
            assert!(!viewer().draw(&*world, 600).to_string().contains('\x1b'));
            assert!(world.progress() <= 100 && world.summary(600).score <= Some(1000));
            if world.outcome().is_none() {
                world.input(0, Input::Key(key), 600);
            }
        }
        if let Some(review) = world.review() {
            viewer().show(0, &[], |scene, screen| review.draw(scene, screen));
        }
    }
    assert!(accepted > 50, "only {accepted} damaged saves were played");
}

proptest! {
    #![proptest_config(crate::seeded(256))]

    #[test]
    fn a_damaged_frame_is_refused_or_drawn(damage in proptest::collection::vec(any::<(Index, u8)>(), 1..3)) {
        let mut frame = FRAME_1.to_vec();
        for (place, byte) in damage {
            // The first two bytes and the last fifty are where the numbers are.
            let offset = (FRAME_1.len() - 50 + place.index(53)) % FRAME_1.len();
            frame[offset] = byte;
        }
        if let Ok(screen) = show_frame(&frame) {
            prop_assert!(screen.contains("keystrokes"));
        }
    }

    #[test]
    fn saving_at_every_key_changes_nothing(pressed in random_keys(40)) {
        let mut steady = world_of(&HALL);
        let mut saved: Box<dyn World> = Box::new(world_of(&HALL));
        for (now, key) in (0..).step_by(70).zip(keys(&format!("2lG${}", pressed.concat()))) {
            if steady.outcome().is_none() {
                let steady_reply = steady.input(0, Input::Key(key), now);
                let saved_reply = saved.input(0, Input::Key(key), now);
                prop_assert_eq!(steady_reply, saved_reply);
                saved = Maze.restore(&saved.save().unwrap()).unwrap();
                prop_assert_eq!(current_frame(&steady), current_frame(&*saved));
            }
        }
    }
}
