//! What the tests of the maze and of golf share.

use crate::game::{
    Achievement, Facts, Game, Input, Millis, Mode, Offscreen, Outcome, Progress, Rival, World,
};
use crate::term::{Depth, Glyphs, Look, Screen, keys};
use serde_json::Value;

/// The time between two keys.
const BEAT: Millis = 100;
pub const LONGEST_NAME: &str = "sixteen-letters_";

/// Presses keys as the core does, from `now`, and returns the time of the last.
pub fn play(world: &mut dyn World, text: &str, mut now: Millis) -> Millis {
    for event in keys(text) {
        now += BEAT;
        world.advance(now);
        assert_eq!(world.outcome(), None, "keys are left over");
        world.input(0, Input::Key(event), now);
    }
    now
}

/// For [`crate::game::pin::play_hash`].
pub fn timed(text: &str) -> Vec<(Millis, usize, Input)> {
    (1..)
        .zip(keys(text))
        .map(|(count, event)| (count * BEAT, 0, Input::Key(event)))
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
    Offscreen::new(width, height, look).with_keys(game.about())
}

/// Draws `world` and its review in windows from the smallest up, alone and among `rival`s with the longest names.
pub fn assert_never_clipped(game: &dyn Game, world: &dyn World, rival: &dyn World, now: Millis) {
    let rivals: Vec<_> = (1..8)
        .map(|seat| Rival {
            seat,
            name: LONGEST_NAME,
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
    for ((width, height), plain) in sizes
        .into_iter()
        .flat_map(|size| [(size, false), (size, true)])
    {
        let mut viewer = window(game, width, height, plain);
        viewer.names = vec![LONGEST_NAME.to_owned()];
        let check = |screen: Screen| {
            let text = screen.to_string();
            assert!(
                !screen.is_clipped() && screen.cursor().is_some(),
                "at {width}×{height}:\n{text}"
            );
            assert!(
                text.ends_with("\n\n") && (!plain || text.is_ascii()),
                "at {width}×{height}:\n{text}"
            );
        };
        check(viewer.draw(world, now));
        check(viewer.show(now, &rivals, |scene, screen| world.draw(scene, screen)));
        for review in review.iter() {
            check(viewer.show(0, &[], |scene, screen| review.draw(scene, screen)))
        }
    }
}

/// The ids of what one run earns by itself.
pub fn earned(game: &dyn Game, level: &str, world: &dyn World, ranked: bool) -> Vec<&'static str> {
    let (outcome, time) = world.outcome().unwrap_or((Outcome::Abandoned, 0));
    let tally = world.tally(time);
    let mode = if ranked { Mode::Solo } else { Mode::Practice };
    let facts = Facts {
        level,
        mode,
        seats: 1,
        outcome,
        ranked,
        score: tally.score,
        time,
        rank_time: tally.rank_time,
        metrics: &tally.metrics,
    };
    let is_met = |it: &&Achievement| it.goal.is_met(it.goal.advance(Progress::default(), &facts));
    game.about()
        .achievements
        .iter()
        .filter(is_met)
        .map(|it| it.id)
        .collect()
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
    let places = 0..leaves(&mut save).len();
    let with = |(place, wrong): (usize, &Value)| {
        let mut save = save.clone();
        *leaves(&mut save).swap_remove(place) = wrong.clone();
        save.to_string()
    };
    places
        .flat_map(|place| {
            damage
                .as_array()
                .unwrap()
                .iter()
                .map(move |wrong| (place, wrong))
        })
        .map(with)
        .collect()
}
