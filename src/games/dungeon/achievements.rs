//! The dungeon's achievements.

use crate::game::{Achievement, Facts, Goal};

const fn feat(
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

/// A metric of a ranked run.
fn number(run: &Facts, metric: &str) -> u32 {
    run.number(metric).filter(|_| run.ranked).unwrap_or(0)
}

fn lists(run: &Facts, metric: &str, name: &str) -> bool {
    run.ranked
        && run
            .text(metric)
            .is_some_and(|names| names.split('+').any(|listed| listed == name))
}

fn slew_the_tyrant(run: &Facts) -> bool {
    run.is_ranked_win() && run.level != "classic"
}

/// Progress is stored by position in these, so they do not follow the tables.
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

#[rustfmt::skip]
pub static ACHIEVEMENTS: [Achievement; 14] = [
    feat("jailbreak", "Jailbreak", "Win classic in under 90 seconds",
        Goal::Once(|run| run.is_ranked_win() && run.level == "classic" && run.time < 90_000)),
    feat("daybreak", "Daybreak", "Slay the Tyrant", Goal::Once(slew_the_tyrant)),
    feat("rock-bottom", "Rock bottom", "Win on hard", Goal::Once(|run| run.is_ranked_win() && run.level == "hard")),
    feat("fellowship", "Fellowship", "Slay the Tyrant in co-op", Goal::Once(|run| slew_the_tyrant(run) && run.seats > 1)),
    feat("travelling-light", "Travelling light", "Slay the Tyrant holding at most three items",
        Goal::Once(|run| slew_the_tyrant(run) && run.number("items").is_some_and(|items| items <= 3))),
    feat("all-comers", "All comers", "Win alone as each of the four heroes",
        Goal::Each(HEROES, |run, hero| run.is_ranked_win() && run.text("hero") == Some(hero))),
    feat("rogues-gallery", "Rogues' gallery", "Slay each of the eight guardians",
        Goal::Each(GUARDIANS, |run, guardian| lists(run, "guardians", guardian))),
    feat("untouched", "Untouched", "Slay three bosses in one run without a hit from them",
        Goal::Reach(3, |run| number(run, "flawless"))),
    feat("matador", "Matador", "Dodge through harm 40 times in one run", Goal::Reach(40, |run| number(run, "dodges"))),
    feat("matchmaker", "Matchmaker", "Make three pairs of items in one run", Goal::Reach(3, |run| number(run, "pairs"))),
    feat("sharp-eyes", "Sharp eyes", "Open four secret rooms in one run", Goal::Reach(4, |run| number(run, "secrets"))),
    feat("ringing-ears", "Ringing ears", "Pass three trials in one run", Goal::Reach(3, |run| number(run, "trials"))),
    feat("blood-price", "Blood price", "Win after making three bargains at altars",
        Goal::Reach(3, |run| if run.is_ranked_win() { number(run, "bargains") } else { 0 })),
    feat("the-hard-way", "The hard way", "Clear three perilous floors in one run",
        Goal::Reach(3, |run| number(run, "perils"))),
];
