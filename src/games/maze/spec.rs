//! The maze's description, for the lobby, the help screen and `info`.

use super::achievements::ACHIEVEMENTS;
use crate::game::{Action, CustomLevel, GameSpec, KeyHelp, Level, Multiplayer, Pace, Ranking};
use crate::term::Role;
use ratatui::layout::Size;

pub const TUTORIAL: &str = "tutorial";

/// `medals` are the rank times, in seconds, that earn bronze, silver and gold.
const fn ranked(name: &'static str, about: &'static str, medals: [u32; 3]) -> Level {
    Level {
        name,
        about,
        edition: 1,
        medals: Some(medals),
        heroes: &[],
        rungs: &[],
    }
}

pub static SPEC: GameSpec = GameSpec {
    name: "maze",
    title: "Maze",
    tagline: "Vim motions against the clock and par",
    color: Role::Blue,
    pace: Pace::PUZZLE,
    multiplayer: Multiplayer::Race,
    objective: "Fetch the key, then reach the exit, with vim motions, against the clock.",
    levels: &[
        ranked("beginner", "12×16 in 15 minutes", [70, 35, 17]),
        ranked("small", "16×24 in 10 minutes", [130, 65, 32]),
        ranked("medium", "24×32 in 10 minutes", [230, 115, 58]),
        ranked("large", "32×48 in 10 minutes", [420, 210, 105]),
        ranked("speed", "24×32 in 5 minutes", [200, 100, 52]),
        ranked("marathon", "48×64 in 20 minutes", [760, 380, 190]),
        Level {
            name: TUTORIAL,
            about: "the motions in five lessons",
            edition: 1,
            medals: None,
            heroes: &[],
            rungs: &[],
        },
    ],
    default_level: "small",
    newcomer_level: None,
    daily_level: "medium",
    custom: Some(CustomLevel {
        about: "your own size and time",
        prompt: "Rows x columns (6 to 200), then seconds if you like: 30x40 300",
    }),
    controls: &[
        KeyHelp::new("{left} {down} {up} {right}", "step left, down, up, right"),
        KeyHelp::new("5{down} 10{right}", "a count repeats a step"),
        KeyHelp::new(
            "0 {slide-left} {slide-right}",
            "slide left, left, right to the wall",
        ),
        KeyHelp::new(
            "{slide-up}{slide-up} {slide-down}",
            "slide up, down to the wall",
        ),
        KeyHelp::new("{repeat}", "repeat the last motion"),
        KeyHelp::new("Esc", "drop a half-typed command"),
        KeyHelp::new("{zoom}", "double size, where the maze fits"),
        KeyHelp::solo("{quit}", "back to the waiting screen"),
    ],
    footer: &[
        KeyHelp::new("{left}{down}{up}{right}", "step"),
        KeyHelp::new("0 {slide-right} {slide-up}{slide-up} {slide-down}", "slide"),
        KeyHelp::new("{repeat}", "repeat"),
        KeyHelp::solo("{quit}", "back"),
    ],
    daily_edition: 1,
    course: None,
    // `0` is missing, since it is a digit too.
    actions: &[
        Action::letter("left", 'h'),
        Action::letter("down", 'j'),
        Action::letter("up", 'k'),
        Action::letter("right", 'l'),
        Action::letter("slide-left", '^'),
        Action::letter("slide-right", '$'),
        Action::letter("slide-up", 'g'),
        Action::letter("slide-down", 'G'),
        Action::letter("repeat", '.'),
        Action::letter("zoom", 'z'),
        Action::letter("quit", 'q'),
    ],
    choices: &[],
    achievements: ACHIEVEMENTS,
    min_size: Size::new(40, 20),
    ranking: Ranking::Time,
    play_again_key: ' ',
    rules: &[
        "A step is one tile. Counts and slides stop at the first wall, and nothing wraps.",
        "Touching the key takes it. Without the key, the exit is a wall.",
        "Every digit and motion key is a keystroke, blocked or not: {slide-up}{slide-up} is two. Other keys are free.",
        "Par is the fewest keystrokes that can win the maze. After a win you can step through that line.",
        "This is not quite Vim: 0 {slide-left} {slide-right} {slide-up}{slide-up} {slide-down} stop at walls, a count \
         before them is ignored (3{slide-down} is {slide-down}), and {repeat} repeats a motion, not a change. \
         For Vim's own motions, play golf.",
    ],
    scoring: "Wins rank by time plus one second for each keystroke over par. A win also has a score, which does not \
              rank: (1000 - seconds/10 - keystrokes/2) × max(1, rows × cols/500), kept between 0 and 1000.",
    game_over: "Running out of time is the only way to lose.",
    generation: "Dug depth first, so there is one way between any two rooms. The key lies in a dead end well \
                 off the direct way. A ranked maze's par is within 5% of its level's median.",
    metrics: &[
        ("keystrokes", "digits and motion keys pressed"),
        ("par", "the fewest keystrokes that win this maze"),
        ("blocked", "keystrokes that went nowhere"),
        ("slides", "moves made by a slide"),
        ("counts", "moves made by a count"),
    ],
};
