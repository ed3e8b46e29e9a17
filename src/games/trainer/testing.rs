//! What the tests of the maze and of golf share.

use crate::game::{
    Game, Input, Keymap, Millis, Mode, Offscreen, Outcome, Progress, Rival, RunFacts, World,
};
use crate::term::{Depth, Glyphs, KeyboardLayout, Look, Screen, keys};
use serde_json::Value;

/// The time between two keys.
const KEY_INTERVAL: Millis = 100;
pub const MAX_LENGTH_NAME: &str = "sixteen-letters_";

/// Presses keys as the core does, from `now`, and returns the time of the last.
pub fn play(world: &mut dyn World, text: &str, mut now: Millis) -> Millis {
    for event in keys(text) {
        now += KEY_INTERVAL;
        world.advance(now);
        assert_eq!(world.outcome(), None, "keys are left over");
        world.input(0, Input::Key(event), now);
    }
    now
}

/// The keys as timed inputs of seat 0, for [`crate::game::pin::play_hash`].
pub fn timed(text: &str) -> Vec<(Millis, usize, Input)> {
    (1..)
        .zip(keys(text))
        .map(|(count, event)| (count * KEY_INTERVAL, 0, Input::Key(event)))
        .collect()
}

pub fn frame(world: &dyn World) -> Vec<u8> {
    let mut frame = Vec::new();
    world.write_frame(&mut frame);
    frame
}

/// A window with the game's default keys, without colour or Unicode if `plain`.
pub fn window(game: &dyn Game, width: u16, height: u16, plain: bool) -> Offscreen {
    let look = if plain {
        Look::plain(Depth::Mono, Glyphs::Ascii)
    } else {
        Look::default()
    };
    Offscreen::new(width, height, look).with_keys(game.spec())
}

/// Draws `world` and its review in windows from the smallest up, alone and among `rival`s with the longest names.
pub fn assert_never_clipped(game: &dyn Game, world: &dyn World, rival: &dyn World, now: Millis) {
    let rivals: Vec<_> = (1..8)
        .map(|seat| Rival {
            seat,
            name: MAX_LENGTH_NAME,
            world: rival,
        })
        .collect();
    let sizes = [
        (40, 20),
        (41, 30),
        (59, 21),
        (79, 24),
        (80, 20),
        (80, 23),
        (80, 24),
        (93, 26),
        (140, 40),
        (300, 100),
    ];
    let review = world.review();
    for (width, height) in sizes {
        for plain in [false, true] {
            let mut viewer = window(game, width, height, plain);
            viewer.names = vec![MAX_LENGTH_NAME.to_owned()];
            let check = |screen: Screen| {
                let text = screen.to_string();
                let context = format!("at {width}×{height}:\n{text}");
                assert!(!screen.is_clipped(), "{context}");
                assert!(screen.cursor().is_some(), "{context}");
                // The last line is left for the footer.
                assert!(text.ends_with("\n\n"), "{context}");
                assert!(!plain || text.is_ascii(), "{context}");
            };
            check(viewer.draw(world, now));
            check(viewer.show(now, &rivals, |scene, screen| world.draw(scene, screen)));
            if let Some(review) = &review {
                check(viewer.show(0, &[], |scene, screen| review.draw(scene, screen)));
            }
        }
    }
}

/// The ids of the achievements that one run earns by itself.
pub fn earned(game: &dyn Game, level: &str, world: &dyn World, ranked: bool) -> Vec<&'static str> {
    let (outcome, time) = world.outcome().unwrap_or((Outcome::Abandoned, 0));
    let summary = world.summary(time);
    let mode = if ranked { Mode::Solo } else { Mode::Practice };
    let facts = RunFacts {
        level,
        mode,
        seats: 1,
        outcome,
        ranked,
        score: summary.score,
        time,
        rank_time: summary.rank_time,
        metrics: &summary.metrics,
    };
    let mut earned = Vec::new();
    for achievement in game.spec().achievements {
        let progress = achievement.goal.advance(Progress::default(), &facts);
        if achievement.goal.is_met(progress) {
            earned.push(achievement.id);
        }
    }
    earned
}

/// `save` with each of its numbers, strings and flags in turn replaced by each of `damage`.
pub fn damaged(save: &str, damage: &Value) -> Vec<String> {
    fn leaves(value: &mut Value) -> Vec<&mut Value> {
        match value {
            Value::Array(items) => items.iter_mut().flat_map(leaves).collect(),
            Value::Object(fields) => fields.values_mut().flat_map(leaves).collect(),
            leaf => vec![leaf],
        }
    }

    let mut save: Value = serde_json::from_str(save).unwrap();
    let leaf_count = leaves(&mut save).len();
    let mut damaged_saves = Vec::new();
    for index in 0..leaf_count {
        for wrong in damage.as_array().unwrap() {
            let mut copy = save.clone();
            let leaf = leaves(&mut copy).swap_remove(index);
            *leaf = wrong.clone();
            damaged_saves.push(copy.to_string());
        }
    }
    damaged_saves
}

/// With each action in turn on another key, the world's screen and its review must name that key, and never the
/// default one. The actions' default keys must be on these screens, and only as keys.
pub fn check_bound_keys(game: &dyn Game, world: &dyn World, actions: &[&str]) {
    let screens = |keys: Keymap| {
        let mut viewer = window(game, 100, 30, false);
        viewer.keys = keys;
        let review = world.review().unwrap();
        let review = viewer.show(0, &[], |scene, screen| review.draw(scene, screen));
        format!("{}{review}", viewer.draw(world, 0))
    };
    let spec = game.spec();
    let plain = Keymap::plain(spec.actions);
    for &action in actions {
        let default = plain.key_of(action).unwrap().label();
        let expected = screens(plain.clone()).replace(&default, "ß");
        assert!(expected.contains('ß'), "{action}");
        let bound = [(action.to_owned(), "ß".to_owned())].into();
        let keys = Keymap::new(spec.actions, KeyboardLayout::Qwerty, &bound);
        assert_eq!(screens(keys), expected, "{action}");
    }
}
