//! What runs come to: pinned play, metrics and achievements.

use super::*;
use crate::game::{DealRequest, Goal, Mode, Outcome, Progress, RunFacts, pin};
use crate::games::sudoku::Sudoku;
use crate::games::sudoku::solver::TECHNIQUES;
use crate::games::sudoku::spec::SPEC;
use serde_json::{Map, Value, json};

#[test]
fn play_is_pinned() {
    let line = |level| {
        let keys = crate::term::keys(&format!(
            "5 l9 a3 4 xuu<C-r>Fg1I7 tttx<Esc>g9 {}",
            "t".repeat(600)
        ));
        let inputs = (0..)
            .zip(keys)
            .map(|(nth, key)| (nth * 100, 0, Input::Key(key)));
        pin::play_hash(&Sudoku, &DealRequest::solo(level, 1), inputs, 99_000) + "\n"
    };
    insta::assert_snapshot!(SPEC.levels.iter().map(line).collect::<String>());
}

/// The ids of the achievements that a win with these metrics advances.
fn earned(level: &str, ranked: bool, metrics: &Map<String, Value>) -> String {
    let run = RunFacts {
        level,
        mode: Mode::Solo,
        seats: 1,
        outcome: Outcome::Won,
        ranked,
        score: None,
        time: 1,
        rank_time: 1,
        metrics,
    };
    let advanced = SPEC
        .achievements
        .iter()
        .filter(|each| each.goal.advance(Progress(0), &run) != Progress(0));
    advanced.map(|each| each.id).collect::<Vec<_>>().join(" ")
}

#[test]
fn achievements_follow_from_metrics_old_and_new() {
    let old = |hints| {
        json!({"hints": hints, "fills": 0})
            .as_object()
            .unwrap()
            .clone()
    };
    assert_eq!(
        [0, 1].map(|hints| earned("expert", true, &old(hints))),
        ["unaided every-level purist", "every-level"]
    );
    let metrics = drills::solved_slowly().summary(0).metrics;
    assert!(metrics.keys().eq(SPEC.metrics.iter().map(|(key, _)| key)));
    assert_eq!(
        earned("expert", true, &metrics),
        "unaided every-level purist in-ink clean-sheet spotter"
    );
    assert_eq!(earned("expert", false, &metrics), "");

    let mut play = dealt(Grade::Master, 1);
    let keys = format!(
        "Fg1hkvJJjjLLllo<Esc>mvlll<BS><Esc>'<Esc>{}",
        winning_keys(&play)
    );
    press(&mut play, &keys, 0);
    assert_eq!(
        earned("master", true, &play.summary(0).metrics),
        "every-level clean-sheet flow in-color what-if"
    );
    let drilled = json!({"technique": "chain", "right": 4})
        .as_object()
        .unwrap()
        .clone();
    assert_eq!(earned("drill", false, &drilled), "sharp-eye graduate");
}

#[test]
fn achievements_fit_their_screens_and_the_course() {
    assert!(
        SPEC.achievements
            .iter()
            .all(|each| each.title.len() <= 20 && each.about.len() <= 60)
    );
    let graduate = SPEC
        .achievements
        .iter()
        .find(|each| each.id == "graduate")
        .unwrap();
    assert!(
        matches!(graduate.goal, Goal::Each(names, _) if names == TECHNIQUES.each_ref().map(|each| each.id))
    );
}
