//! The summary of a puzzle or a round of drills: its time, metrics and result card.

use super::drill::{Drill, PASS_MARK, ROUND_LENGTH, course};
use super::message::capitalized;
use super::play::SudokuWorld;
use crate::game::{Counts, Millis, RunSummary, Variant, clock_text, precise_text};
use crate::words::count;
use serde_json::{Map, Value};

/// The metric `technique` of a puzzle that is beyond the solver.
pub const UNKNOWN: &str = "unknown";

/// The metrics that the spec lists. One that this run did not record is null.
fn metrics(play: &SudokuWorld) -> Map<String, Value> {
    let stats = play.stats.as_ref();
    let longest_stop = stats.and_then(|stats| stats.waits().iter().map(|wait| wait.length).max());
    let technique = play.technique.map_or(UNKNOWN, |technique| technique.id);
    let wrong_entries = stats.map(|stats| stats.wrong_entries);
    let metrics: [(&str, Value); 9] = [
        ("hints", play.hints.into()),
        ("fills", play.fills.into()),
        ("technique", technique.into()),
        ("wrong_entries", wrong_entries.into()),
        ("marks", stats.map(|stats| stats.marks).into()),
        ("colors", stats.map(|stats| stats.colors).into()),
        ("returns", stats.map(|stats| stats.returns).into()),
        ("longest_stop_ms", longest_stop.into()),
        ("right", play.drill.as_ref().map(Drill::right).into()),
    ];
    metrics
        .into_iter()
        .map(|(key, value)| (key.into(), value))
        .collect()
}

/// Rows for the puzzle's grade and its hardest technique.
pub fn grading(play: &SudokuWorld) -> Vec<(String, String)> {
    vec![grade_row(play), hardest_step_row(play)]
}

fn grade_row(play: &SudokuWorld) -> (String, String) {
    ("Grade".into(), play.level.clone())
}

fn hardest_step_row(play: &SudokuWorld) -> (String, String) {
    let name = play
        .technique
        .map_or("beyond the hints", course::short_name);
    ("Hardest step".into(), name.into())
}

pub fn of_puzzle(play: &SudokuWorld, progress: u8, now: Millis) -> RunSummary {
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
    let share_line = match play.won_at {
        Some(_) => format!("solved with {hints}"),
        None => format!("{progress}% filled"),
    };
    RunSummary {
        score: None,
        heroes: Vec::new(),
        variant: Variant::default(),
        time,
        rank_time: time,
        metrics: metrics(play),
        counts: Counts::new(),
        headline,
        breakdown: puzzle_breakdown(play, now),
        share_line,
    }
}

/// The labelled rows of the result card.
fn puzzle_breakdown(play: &SudokuWorld, now: Millis) -> Vec<(String, String)> {
    let penalty = Millis::from(play.penalty_ms);
    let givens = play.sheet.givens().filled().len();
    let mut rows = vec![("Givens".into(), givens.to_string())];
    // A dealt puzzle's grade is its level, which the headline gives.
    if play.custom {
        rows.push(grade_row(play));
    }
    rows.push(hardest_step_row(play));
    rows.push(("Hints".into(), play.hints.to_string()));
    if play.fills > 0 {
        rows.push(("Marks filled in".into(), count(play.fills, "time")));
    }
    rows.push(("Clock".into(), precise_text(now)));
    if penalty > 0 {
        rows.push(("Penalties".into(), format!("+{}", clock_text(penalty))));
    }
    rows
}

pub fn of_drill(play: &SudokuWorld, drill: &Drill, time: Millis) -> RunSummary {
    let name = course::short_name(drill.technique);
    let right = drill.right();
    let verdict = if right >= PASS_MARK && play.won_at.is_some() {
        "passed".into()
    } else {
        format!("{PASS_MARK} right to pass")
    };
    let headline = format!("{name} drill: {right} of {ROUND_LENGTH} right");
    RunSummary {
        score: None,
        heroes: Vec::new(),
        variant: Variant::default(),
        time,
        rank_time: time,
        metrics: metrics(play),
        counts: course::counts(drill),
        share_line: headline.clone(),
        headline: capitalized(&headline),
        breakdown: vec![
            ("Course".into(), verdict),
            ("Hints".into(), play.hints.to_string()),
            ("Clock".into(), precise_text(time)),
        ],
    }
}
