//! The sudoku's achievements.

use super::drill::{Drill, PASS_MARK, ROUND_LENGTH};
use super::solver::{Grade, Technique};
use super::summary::UNKNOWN;
use crate::game::{Achievement, Goal, Mode, Outcome, RunFacts};

const LEVELS: &[&str] = &["easy", "medium", "hard", "expert", "master"];
/// The techniques that "Spotter" asks for.
const PATTERNS: &[&str] = &[
    "skyscraper",
    "two-string-kite",
    "xy-wing",
    "w-wing",
    "unique-rectangle",
];
/// The id of every technique.
#[rustfmt::skip]
const DRILLS: &[&str] = &[
    "hidden-single", "naked-single", "pointing", "claiming", "naked-pair", "hidden-pair", "naked-triple", "x-wing",
    "hidden-triple", "swordfish", "skyscraper", "two-string-kite", "xy-wing", "xyz-wing", "w-wing", "unique-rectangle",
    "naked-quad", "hidden-quad", "chain",
];

fn is_zero(run: &RunFacts, metric: &str) -> bool {
    run.number(metric) == Some(0)
}

/// A ranked win without a hint, on that level or a harder one.
fn solved(run: &RunFacts, min_grade: Grade) -> bool {
    run.is_ranked_win() && is_zero(run, "hints") && Grade::of_level(run.level) >= Some(min_grade)
}

/// As [`solved`], and without having the candidates marked either.
fn unaided(run: &RunFacts, min_grade: Grade) -> bool {
    solved(run, min_grade) && is_zero(run, "fills")
}

/// The technique of a finished drill, and how many were right.
fn drilled(run: &RunFacts) -> Option<(&'static Technique, u32)> {
    if run.level != Drill::LEVEL || run.outcome != Outcome::Won {
        return None;
    }
    let technique = Technique::named(run.text("technique")?)?;
    Some((technique, run.number("right")?))
}

const fn achievement(
    id: &'static str,
    title: &'static str,
    about: &'static str,
    goal: Goal,
) -> Achievement {
    Achievement {
        id,
        title,
        about,
        goal,
    }
}

pub static ACHIEVEMENTS: &[Achievement] = &[
    achievement(
        "unaided",
        "All my own work",
        "Solve medium or harder with no hint and no fill",
        Goal::Once(|run| unaided(run, Grade::Medium)),
    ),
    achievement(
        "every-level",
        "Up the ladder",
        "Solve a puzzle of every level",
        Goal::Each(LEVELS, |run, level| {
            run.is_ranked_win() && run.level == level
        }),
    ),
    achievement(
        "purist",
        "Purist",
        "Solve every level with no hint and no fill",
        Goal::Each(LEVELS, |run, level| {
            unaided(run, Grade::Easy) && run.level == level
        }),
    ),
    achievement(
        "coffee-break",
        "Coffee break",
        "Solve the daily in under ten minutes",
        Goal::Once(|run| run.is_ranked_win() && run.mode == Mode::Daily && run.rank_time < 600_000),
    ),
    achievement(
        "in-ink",
        "In ink",
        "Solve hard or harder with no marks and no help",
        Goal::Once(|run| unaided(run, Grade::Hard) && is_zero(run, "marks")),
    ),
    achievement(
        "clean-sheet",
        "Clean sheet",
        "Solve expert or master with no wrong digit and no hint",
        Goal::Once(|run| solved(run, Grade::Expert) && is_zero(run, "wrong_entries")),
    ),
    achievement(
        "flow",
        "Flow",
        "Solve medium or harder, never 30 s between two digits",
        Goal::Once(|run| {
            solved(run, Grade::Medium)
                && run
                    .number("longest_stop_ms")
                    .is_some_and(|stop| stop < 30_000)
        }),
    ),
    achievement(
        "spotter",
        "Spotter",
        "No hint: a Skyscraper, kite, XY-Wing, W-Wing and rectangle",
        Goal::Each(PATTERNS, |run, id| {
            solved(run, Grade::Expert) && run.text("technique") == Some(id)
        }),
    ),
    achievement(
        "in-color",
        "In colour",
        "Solve a master puzzle with colours, and no hint",
        Goal::Once(|run| solved(run, Grade::Master) && run.number("colors") > Some(0)),
    ),
    achievement(
        "what-if",
        "What if",
        "Go back to a bookmark, then solve expert with no hint",
        Goal::Once(|run| solved(run, Grade::Expert) && run.number("returns") > Some(0)),
    ),
    achievement(
        "sharp-eye",
        "Sharp eye",
        "Get all five right in an expert or master drill",
        Goal::Reach(ROUND_LENGTH as u32, |run| {
            drilled(run)
                .filter(|(technique, _)| technique.grade >= Grade::Expert)
                .map_or(0, |(_, right)| right)
        }),
    ),
    achievement(
        "graduate",
        "Graduate",
        "Pass the drill of every technique",
        Goal::Each(DRILLS, |run, id| {
            drilled(run)
                .is_some_and(|(technique, right)| technique.id == id && right >= PASS_MARK as u32)
        }),
    ),
    achievement(
        "off-the-map",
        "Off the map",
        "Solve your own puzzle graded beyond, with no hint",
        Goal::Once(|run| {
            run.outcome == Outcome::Won
                && is_zero(run, "hints")
                && run.text("technique") == Some(UNKNOWN)
        }),
    ),
];
