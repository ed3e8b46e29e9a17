//! The dungeon's achievements.

use crate::game::{Achievement, Goal, RunFacts};

/// A numeric metric, or 0 if the run is not ranked.
fn ranked_metric(run: &RunFacts, metric: &str) -> u32 {
    if !run.ranked {
        return 0;
    }
    run.number(metric).unwrap_or(0)
}

fn slew_guardian(run: &RunFacts, guardian: &str) -> bool {
    let Some(slain) = run.text("guardians") else {
        return false;
    };
    run.ranked && slain.split('+').any(|id| id == guardian)
}

fn slew_the_tyrant(run: &RunFacts) -> bool {
    run.is_ranked_win() && run.level != "classic"
}

fn bargains_in_a_win(run: &RunFacts) -> u32 {
    if !run.is_ranked_win() {
        return 0;
    }
    ranked_metric(run, "bargains")
}

// Progress is stored by position in these two lists. They are written out, so that a change to the content tables
// cannot reorder them.
const HEROES: &[&str] = &["ranger", "knight", "witch", "tinker"];
const GUARDIANS: &[&str] = &[
    "gaoler",
    "lich",
    "broodmother",
    "glutton",
    "stag",
    "leviathan",
    "watcher",
    "smith",
];

pub static ACHIEVEMENTS: [Achievement; 14] = [
    Achievement {
        id: "jailbreak",
        title: "Jailbreak",
        about: "Win classic in under 90 seconds",
        goal: Goal::Once(|run| run.is_ranked_win() && run.level == "classic" && run.time < 90_000),
    },
    Achievement {
        id: "daybreak",
        title: "Daybreak",
        about: "Slay the Tyrant",
        goal: Goal::Once(slew_the_tyrant),
    },
    Achievement {
        id: "rock-bottom",
        title: "Rock bottom",
        about: "Win on hard",
        goal: Goal::Once(|run| run.is_ranked_win() && run.level == "hard"),
    },
    Achievement {
        id: "fellowship",
        title: "Fellowship",
        about: "Slay the Tyrant in co-op",
        goal: Goal::Once(|run| slew_the_tyrant(run) && run.seats > 1),
    },
    Achievement {
        id: "travelling-light",
        title: "Travelling light",
        about: "Slay the Tyrant holding at most three items",
        goal: Goal::Once(|run| {
            slew_the_tyrant(run) && run.number("items").is_some_and(|items| items <= 3)
        }),
    },
    Achievement {
        id: "all-comers",
        title: "All comers",
        about: "Win alone as each of the four heroes",
        goal: Goal::Each(HEROES, |run, hero| {
            run.is_ranked_win() && run.text("hero") == Some(hero)
        }),
    },
    Achievement {
        id: "rogues-gallery",
        title: "Rogues' gallery",
        about: "Slay each of the eight guardians",
        goal: Goal::Each(GUARDIANS, slew_guardian),
    },
    Achievement {
        id: "untouched",
        title: "Untouched",
        about: "Slay three bosses in one run without a hit from them",
        goal: Goal::Reach(3, |run| ranked_metric(run, "flawless")),
    },
    Achievement {
        id: "matador",
        title: "Matador",
        about: "Dodge through harm 40 times in one run",
        goal: Goal::Reach(40, |run| ranked_metric(run, "dodges")),
    },
    Achievement {
        id: "matchmaker",
        title: "Matchmaker",
        about: "Make three pairs of items in one run",
        goal: Goal::Reach(3, |run| ranked_metric(run, "pairs")),
    },
    Achievement {
        id: "sharp-eyes",
        title: "Sharp eyes",
        about: "Open four secret rooms in one run",
        goal: Goal::Reach(4, |run| ranked_metric(run, "secrets")),
    },
    Achievement {
        id: "ringing-ears",
        title: "Ringing ears",
        about: "Pass three trials in one run",
        goal: Goal::Reach(3, |run| ranked_metric(run, "trials")),
    },
    Achievement {
        id: "blood-price",
        title: "Blood price",
        about: "Win after making three bargains at altars",
        goal: Goal::Reach(3, bargains_in_a_win),
    },
    Achievement {
        id: "the-hard-way",
        title: "The hard way",
        about: "Clear three perilous floors in one run",
        goal: Goal::Reach(3, |run| ranked_metric(run, "perils")),
    },
];
