//! Saves and replay frames: old ones, damaged ones, and saving at any moment.

use super::*;
use proptest::sample::Index;

/// Both hold [`short_round`] after `www*Fd$2/a`.
const SAVE_1: &str = include_str!("fixtures/save-1.json");
const FRAME_1: &[u8] = include_bytes!("fixtures/frame-1.bin");

fn show_frame(frame: &[u8]) -> anyhow::Result<String> {
    let mut drawn = Ok(());
    let screen = viewer().show(0, &[], |scene, screen| {
        drawn = Golf.draw_frame(frame, scene, screen);
    });
    drawn.map(|()| screen.to_string())
}

#[test]
fn a_save_and_a_frame_of_format_1_open() {
    let mut world = Golf.restore(SAVE_1).unwrap();
    assert_eq!(
        show_frame(FRAME_1).unwrap(),
        viewer().draw(&*world, 0).to_string()
    );
    let now = play(&mut *world, "<Esc>hhG", 0);
    assert_eq!(world.summary(now).share_line, "13 keystrokes, 7 over par");
}

#[test]
fn later_formats_are_refused_by_number() {
    let save_error = Golf.restore(r#"{"version":2}"#).err().unwrap();
    assert!(save_error.to_string().contains("format 2"));
    let frame_error = show_frame(&[2, 0]).unwrap_err();
    assert!(frame_error.to_string().contains("format 2"));
}

#[test]
fn a_damaged_save_is_refused_or_plays() {
    let damage = serde_json::json!([
        0,
        5,
        255,
        u32::MAX,
        u64::MAX,
        true,
        null,
        "",
        "é\u{1b}[2J界",
        "tutorial",
        "9/",
        "j"
    ]);
    let mut accepted = 0;
    for save in testing::damaged(SAVE_1, &damage) {
        let Ok(mut world) = Golf.restore(&save) else {
            continue;
        };
        accepted += 1;
        for key in keys("<BS><CR>n;jgg3w+fbG") {
            if world.outcome().is_none() {
                world.input(0, Input::Key(key), 0);
            }
        }
        assert!(!viewer().draw(&*world, 0).to_string().contains('\x1b'));
        assert!(world.progress() <= 100);
        assert!(world.summary(0).counts.len() <= 6);
        assert!(world.print().is_some());
        if let Some(review) = world.review() {
            viewer().show(0, &[], |scene, screen| review.draw(scene, screen));
        }
    }
    assert!(accepted > 100, "only {accepted} damaged saves were played");
}

proptest! {
    #![proptest_config(crate::seeded(256))]

    #[test]
    fn a_damaged_frame_is_refused_or_drawn(damage in proptest::collection::vec(any::<(Index, u8)>(), 1..3)) {
        let mut frame = FRAME_1.to_vec();
        for (place, byte) in damage {
            *place.get_mut(&mut frame) = byte;
        }
        if let Ok(screen) = show_frame(&frame) {
            prop_assert!(screen.contains("par"));
        }
    }

    #[test]
    fn saving_at_every_key_changes_nothing(pressed in random_keys(30)) {
        let mut steady = short_round();
        let mut saved: Box<dyn World> = Box::new(short_round());
        for key in keys(&pressed) {
            if steady.outcome().is_none() {
                let steady_reply = steady.input(0, Input::Key(key), 0);
                let saved_reply = saved.input(0, Input::Key(key), 0);
                prop_assert_eq!(steady_reply, saved_reply);
                saved = Golf.restore(&saved.save().unwrap()).unwrap();
                prop_assert_eq!(frame(&steady), frame(&*saved));
            }
        }
    }
}
