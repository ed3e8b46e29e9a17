//! The maze's description, for the lobby, the help screen and `info`.

use crate::game::{About, Binding, Custom, Level, Pace, Ranking, Together};
use crate::term::Role;
use ratatui::layout::Size;

pub const TUTORIAL: &str = "tutorial";

const fn ranked(name: &'static str, about: &'static str, medals: [u32; 3]) -> Level {
    Level { name, about, edition: 1, medals: Some(medals), heroes: &[] }
}

pub static ABOUT: About = About {
    name: "maze",
    title: "Maze",
    tagline: "Vim motions against the clock and par",
    color: Role::Blue,
    pace: Pace::Puzzle,
    together: Together::Race,
    objective: "Fetch the key, then reach the exit, with vim motions, against the clock.",
    levels: &[
        ranked("beginner", "12×16 in 15 minutes", [900, 940, 965]),
        ranked("small", "16×24 in 10 minutes", [900, 940, 945]),
        ranked("medium", "24×32 in 10 minutes", [900, 940, 1000]),
        ranked("large", "32×48 in 10 minutes", [900, 940, 1000]),
        ranked("speed", "24×32 in 5 minutes", [900, 940, 1000]),
        ranked("marathon", "48×64 in 20 minutes", [900, 940, 1000]),
        Level { name: TUTORIAL, about: "the motions in five lessons", edition: 1, medals: None, heroes: &[] },
    ],
    default_level: "small",
    daily_level: "medium",
    custom: Some(Custom {
        about: "your own size and time",
        prompt: "Rows x columns (6 to 200), then seconds if you like: 30x40 300",
    }),
    controls: &[
        Binding::new("h j k l", "step left, down, up, right"),
        Binding::new("5j 10l", "a count repeats a step"),
        Binding::new("0 ^ $", "slide left, left, right to the wall"),
        Binding::new("gg G", "slide up, down to the wall"),
        Binding::new(".", "repeat the last motion"),
        Binding::new("Esc", "drop a half-typed command"),
        Binding::new("z", "double size, where the maze fits"),
        Binding::solo("q", "back to the waiting screen"),
    ],
    footer: &[
        Binding::new("hjkl", "step"),
        Binding::new("0 $ gg G", "slide"),
        Binding::new(".", "repeat"),
        Binding::solo("q", "back"),
    ],
    daily_edition: 1,
    course: None,
    actions: &[],
    choices: &[],
    achievements: &[],
    smallest: Size::new(80, 24),
    ranking: Ranking::Score,
    again: ' ',
    rules: &[
        "A step is one tile. Counts and slides stop at the first wall, and nothing wraps.",
        "Touching the key takes it. Without the key, the exit is a wall.",
        "Every digit and motion key is a keystroke, blocked or not: gg is two. Other keys are free.",
        "Par is the fewest keystrokes that can win the maze. After a win you can step through that line.",
    ],
    scoring: "A win scores (1000 - seconds/10 - keystrokes/2) × max(1, rows × cols/500), rounded and kept \
              between 0 and 1000. Equal scores rank by time plus one second for each keystroke over par.",
    game_over: "Running out of time is the only way to lose.",
    generation: "Dug depth first, so there is one way between any two rooms. The key lies in a dead end well \
                 off the direct way. A ranked maze's par is within 5% of its level's median.",
    metrics: &[
        ("keystrokes", "digits and motion keys pressed"),
        ("par", "the fewest keystrokes that win this maze"),
    ],
};
