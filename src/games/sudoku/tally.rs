//! What a puzzle or a round of drills came to.

use super::drill::{Drill, PASS, ROUND, course};
use super::message::capitalized;
use super::play::Play;
use crate::game::{Counts, Millis, RunSummary, clock_text, precise_text};
use crate::words::count;
use serde_json::{Map, Value};

/// The metric `technique` of a puzzle that is beyond the solver.
pub const UNKNOWN: &str = "unknown";

/// What a run does not know of itself is null.
fn metrics(play: &Play) -> Map<String, Value> {
    let diary = play.diary.as_ref();
    let longest_stop = diary.and_then(|diary| diary.waits().iter().map(|wait| wait.length).max());
    let metrics: [(&str, Value); 9] = [
        ("hints", play.hints.into()),
        ("fills", play.fills.into()),
        (
            "technique",
            play.technique
                .map_or(UNKNOWN, |technique| technique.id)
                .into(),
        ),
        (
            "wrong_entries",
            diary.map(|diary| diary.wrong_entries).into(),
        ),
        ("marks", diary.map(|diary| diary.marks).into()),
        ("colors", diary.map(|diary| diary.colors).into()),
        ("returns", diary.map(|diary| diary.returns).into()),
        ("longest_stop_ms", longest_stop.into()),
        ("right", play.drill.as_ref().map(Drill::right).into()),
    ];
    metrics
        .into_iter()
        .map(|(key, value)| (key.into(), value))
        .collect()
}

/// Rows for the puzzle's grade and its hardest technique.
pub fn grading(play: &Play) -> Vec<(String, String)> {
    let hardest = play
        .technique
        .map_or("beyond the hints", course::short_name);
    vec![
        ("Grade".into(), play.level.clone()),
        ("Hardest step".into(), hardest.into()),
    ]
}

pub fn of_puzzle(play: &Play, progress: u8, now: Millis) -> RunSummary {
    let penalty = Millis::from(play.penalty_ms);
    let time = now.saturating_add(penalty);
    let puzzle = if play.custom {
        "your own puzzle".into()
    } else {
        format!("the {} puzzle", play.level)
    };
    let hints = if play.hints == 0 {
        "no hints".into()
    } else {
        count(play.hints, "hint")
    };
    let headline = match play.won_at {
        Some(_) if penalty == 0 => format!("Solved {puzzle} without help"),
        Some(_) => format!("Solved {puzzle}"),
        None => format!("Filled {} of 81 cells", play.sheet.grid().filled().len()),
    };
    let mut breakdown = vec![(
        "Givens".into(),
        play.sheet.givens().filled().len().to_string(),
    )];
    // A dealt puzzle's grade is its level.
    breakdown.extend(grading(play).into_iter().skip(usize::from(!play.custom)));
    breakdown.push(("Hints".into(), play.hints.to_string()));
    if play.fills > 0 {
        breakdown.push(("Marks filled in".into(), count(play.fills, "time")));
    }
    if penalty > 0 {
        breakdown.push(("Solving".into(), precise_text(now)));
        breakdown.push(("Penalties".into(), format!("+{}", clock_text(penalty))));
    }
    breakdown.push(("Time".into(), precise_text(time)));
    let brag = match play.won_at {
        Some(_) => format!("Solved in {} with {hints}", clock_text(time)),
        None => format!("{progress}% filled in {}", clock_text(time)),
    };
    RunSummary {
        score: None,
        time,
        rank_time: time,
        metrics: metrics(play),
        counts: Counts::new(),
        headline,
        breakdown,
        brag,
    }
}

pub fn of_drill(play: &Play, drill: &Drill, time: Millis) -> RunSummary {
    let name = course::short_name(drill.technique);
    let right = drill.right();
    let verdict = if right >= PASS && play.won_at.is_some() {
        "passed".into()
    } else {
        format!("{PASS} right to pass")
    };
    let headline = format!("{name} drill: {right} of {ROUND} right");
    RunSummary {
        score: None,
        time,
        rank_time: time,
        metrics: metrics(play),
        counts: course::counts(drill),
        brag: format!("{headline} in {}", clock_text(time)),
        headline: capitalized(&headline),
        breakdown: vec![
            ("Course".into(), verdict),
            ("Hints".into(), play.hints.to_string()),
            ("Time".into(), precise_text(time)),
        ],
    }
}
