//! What can be earned in golf.

use super::skill::IDS;
use crate::game::{Achievement, Goal, Mode, Outcome, RunFacts};
use crate::games::trainer::score::{ParScore, is_on_par, is_won_within};

const LEVELS: &[&str] = &["words", "lines", "code"];

/// A metric of a ranked round, and 0 for any other.
fn ranked(run: &RunFacts, metric: &str) -> u32 {
    if !run.is_ranked_win() {
        return 0;
    }
    run.number(metric).unwrap_or(0)
}

/// Whether a metric that is a list of skills, such as "find,till", has the skill `id`.
fn lists(run: &RunFacts, metric: &str, id: &str) -> bool {
    run.text(metric)
        .is_some_and(|ids| ids.split(',').any(|listed| listed == id))
}

pub const ACHIEVEMENTS: &[Achievement] = &[
    Achievement {
        id: "lessons",
        title: "Lessons taken",
        about: "Finish the tutorial",
        goal: Goal::Once(|run| run.level == "tutorial" && run.outcome == Outcome::Won),
    },
    Achievement {
        id: "tour",
        title: "On tour",
        about: "Finish a ranked round on every level",
        goal: Goal::Each(LEVELS, |run, level| {
            run.is_ranked_win() && run.level == level
        }),
    },
    Achievement {
        id: "streak",
        title: "In the groove",
        about: "Make par on five holes in a row",
        goal: Goal::Reach(5, |run| ranked(run, "streak")),
    },
    Achievement {
        id: "scratch",
        title: "Scratch golfer",
        about: "Play a ranked round in par",
        goal: Goal::Once(is_on_par),
    },
    Achievement {
        id: "grand-slam",
        title: "Grand slam",
        about: "Play a round in par on every level",
        goal: Goal::Each(LEVELS, |run, level| run.level == level && is_on_par(run)),
    },
    Achievement {
        id: "birdie",
        title: "Birdie",
        about: "Beat par on a hole with what Vim remembers",
        goal: Goal::Once(|run| ranked(run, "birdies") > 0),
    },
    Achievement {
        id: "full-bag",
        title: "Every club",
        about: "Make par in ranked rounds with each kind of motion",
        goal: Goal::Each(&IDS, |run, id| {
            run.is_ranked_win() && lists(run, "motions_on_par", id)
        }),
    },
    Achievement {
        id: "no-steps",
        title: "Hard mode",
        about: "Finish within 9 of par with no left, right, up or down",
        goal: Goal::Once(|run| {
            let stepped = lists(run, "motions", "sideways") || lists(run, "motions", "upright");
            !stepped && ParScore::of(run).is_some_and(|score| score.over() <= 9)
        }),
    },
    Achievement {
        id: "speed",
        title: "Speed golf",
        about: "Finish code within 45 seconds",
        goal: Goal::Once(|run| run.level == "code" && is_won_within(run, 45)),
    },
    Achievement {
        id: "open",
        title: "The Open",
        about: "Make par on seven holes of a daily",
        goal: Goal::Reach(7, |run| {
            if run.mode == Mode::Daily {
                ranked(run, "holes_on_par")
            } else {
                0
            }
        }),
    },
    Achievement {
        id: "range",
        title: "Driving range",
        about: "Make par on all nine holes of a practice round",
        goal: Goal::Reach(9, |run| {
            if run.level != "practice" {
                return 0;
            }
            run.number("holes_on_par").unwrap_or(0)
        }),
    },
];
