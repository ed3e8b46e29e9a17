//! What can be earned in the maze.

use crate::game::{Achievement, Goal, Mode, Outcome, RunFacts};
use crate::games::trainer::score::{ParScore, is_on_par, is_won_within};

const LEVELS: &[&str] = &["beginner", "small", "medium", "large", "speed", "marathon"];

/// Whether a ranked win above `beginner` has none of what this metric counts.
fn wins_without(run: &RunFacts, metric: &str) -> bool {
    run.is_ranked_win() && run.level != "beginner" && run.number(metric) == Some(0)
}

fn is_near_par(run: &RunFacts, keystrokes: u32) -> bool {
    ParScore::of(run).is_some_and(|score| score.over() <= keystrokes)
}

pub const ACHIEVEMENTS: &[Achievement] = &[
    Achievement {
        id: "lessons",
        title: "Home row",
        about: "Finish the tutorial",
        goal: Goal::Once(|run| run.level == "tutorial" && run.outcome == Outcome::Won),
    },
    Achievement {
        id: "every-level",
        title: "Cartographer",
        about: "Escape a ranked maze of every level",
        goal: Goal::Each(LEVELS, |run, level| {
            run.is_ranked_win() && run.level == level
        }),
    },
    Achievement {
        id: "par",
        title: "Perfect line",
        about: "Escape a ranked maze on par",
        goal: Goal::Once(is_on_par),
    },
    Achievement {
        id: "par-sizes",
        title: "Thread of gold",
        about: "Escape beginner, small and medium on par",
        goal: Goal::Each(&["beginner", "small", "medium"], |run, level| {
            run.level == level && is_on_par(run)
        }),
    },
    Achievement {
        id: "sprint",
        title: "Sprinter",
        about: "Escape small within 45 seconds",
        goal: Goal::Once(|run| run.level == "small" && is_won_within(run, 45)),
    },
    Achievement {
        id: "marathon",
        title: "Long haul",
        about: "Escape marathon within 50 keystrokes of par",
        goal: Goal::Once(|run| run.level == "marathon" && is_near_par(run, 50)),
    },
    Achievement {
        id: "daily",
        title: "Morning walk",
        about: "Escape a daily within 10 keystrokes of par",
        goal: Goal::Once(|run| run.mode == Mode::Daily && is_near_par(run, 10)),
    },
    Achievement {
        id: "close-call",
        title: "Close call",
        about: "Escape speed with under 30 seconds left",
        goal: Goal::Once(|run| run.is_ranked_win() && run.level == "speed" && run.time > 270_000),
    },
    Achievement {
        id: "clean",
        title: "Untouched walls",
        about: "Escape small or larger with no blocked key",
        goal: Goal::Once(|run| wins_without(run, "blocked")),
    },
    Achievement {
        id: "counter",
        title: "By the numbers",
        about: "Escape small or larger within 40 of par, with no slide",
        goal: Goal::Once(|run| wins_without(run, "slides") && is_near_par(run, 40)),
    },
    Achievement {
        id: "skater",
        title: "Ice skater",
        about: "Escape small or larger within 10 of par, with no count",
        goal: Goal::Once(|run| wins_without(run, "counts") && is_near_par(run, 10)),
    },
];
