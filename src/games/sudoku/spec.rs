//! What the arcade needs to know of the sudoku: its levels, keys, help text and metrics.

use super::achievements::ACHIEVEMENTS;
use super::command::ACTIONS;
use super::solver::Grade;
use crate::game::{
    CourseSpec, CustomLevel, GameSetting, GameSpec, KeyHelp, Level, Multiplayer, Pace, Ranking,
};
use crate::term::Role;
use ratatui::layout::Size;

/// `minutes` is the times for the bronze, silver and gold medals.
const fn level(grade: Grade, about: &'static str, minutes: [u32; 3]) -> Level {
    let [bronze, silver, gold] = minutes;
    Level {
        name: grade.name(),
        about,
        edition: 1,
        medals: Some([bronze * 60, silver * 60, gold * 60]),
        heroes: &[],
        rungs: &[],
    }
}

pub static SPEC: GameSpec = GameSpec {
    name: "sudoku",
    title: "Sudoku",
    tagline: "Modal sudoku, with hints that teach",
    color: Role::Magenta,
    pace: Pace::PUZZLE,
    multiplayer: Multiplayer::Race,
    objective: "Fill the grid so that every row, column and block holds each digit from 1 to 9.",
    levels: &[
        level(Grade::Easy, "singles", [12, 6, 3]),
        level(Grade::Medium, "locked candidates and pairs", [20, 10, 5]),
        level(Grade::Hard, "triples, X-Wing, Swordfish", [30, 16, 9]),
        level(Grade::Expert, "wings, kites and rectangles", [40, 22, 12]),
        level(Grade::Master, "inference chains", [60, 35, 20]),
    ],
    default_level: Grade::Medium.name(),
    newcomer_level: None,
    daily_level: Grade::Medium.name(),
    custom: Some(CustomLevel {
        about: "paste a puzzle of your own",
        prompt: "Paste a puzzle: 81 characters or nine rows, with 0 or . for a blank.",
    }),
    controls: &[
        KeyHelp::new(
            "{left} {down} {up} {right}",
            "move one cell; so do the arrows",
        ),
        KeyHelp::new("1-9", "preselect a digit"),
        KeyHelp::new("{write}", "place or remove it; in Mark, its mark"),
        KeyHelp::new("{edit} {mark} {corner}", "Edit, Mark and Corner mode"),
        KeyHelp::new("{erase}", "clear the cell; in Mark, the mark"),
        KeyHelp::new("{undo} {redo}", "undo, redo"),
        KeyHelp::solo("{hint}", "hint, in three presses; not in races"),
        KeyHelp::solo("{fill}", "mark every candidate; not in races"),
        KeyHelp::new("{visual} {pick}", "select a rectangle; add one cell"),
        KeyHelp::new("{color} {color-mark}", "colour the cell; colour its mark"),
        KeyHelp::new(
            "{next-color} {previous-color}",
            "next colour, previous colour",
        ),
        KeyHelp::new("{clear-colors}", "remove all colours"),
        KeyHelp::new("{pairs}", "pick out the cells with two marks"),
        KeyHelp::new(
            "{bookmark} {back} {drop-bookmark}",
            "bookmark: set, go back, drop",
        ),
        KeyHelp::new("{clear}", "clear the cell; so does Delete"),
        KeyHelp::new("{view}", "roomy or compact view"),
        KeyHelp::new(
            "{far-left} {far-down} {far-up} {far-right}",
            "move three cells",
        ),
        KeyHelp::new("{go} 1-9", "go to the centre of that block"),
        KeyHelp::new("{find} 1-9", "preselect it, even in direct entry"),
        KeyHelp::new(
            "{edit-once} {mark-once} {corner-once}",
            "that mode for one change",
        ),
        KeyHelp::new("{cancel}", "end the selection, or back to Edit"),
        KeyHelp::solo("{scores}", "scoreboard"),
        KeyHelp::solo("{leave}", "leave; the run is saved"),
    ],
    footer: &[
        KeyHelp::new("1-9", "digit"),
        KeyHelp::new("{mark}", "mark"),
        KeyHelp::solo("{hint}", "hint"),
        KeyHelp::new("{view}", "view"),
        KeyHelp::solo("{leave}", "leave"),
    ],
    daily_edition: 1,
    course: Some(CourseSpec {
        name: "drills",
        about: "a course from singles to chains",
    }),
    actions: ACTIONS,
    choices: &[GameSetting {
        name: "entry",
        about: "whether a digit key preselects or writes",
        values: &["modal", "direct"],
    }],
    achievements: ACHIEVEMENTS,
    min_size: Size::new(40, 20),
    ranking: Ranking::Time,
    play_again_key: ' ',
    rules: &[
        "A digit key only preselects and {write} places, unless entry is set to direct. Givens are locked. Conflicts are allowed, and shown.",
        "Placing a digit clears its mark from the same row, column and block.",
        "With several cells selected, one key marks, colours or clears them all, in one step of undo.",
        "A drill is five positions in which one technique is the easiest step. Four right, without a hint, pass it.",
        "A hint points out a mistake first, and otherwise the easiest next step. Races have no hints and no {fill}.",
    ],
    scoring: "Boards rank by time. A hint's three presses add 10, 20 and 30 seconds, and {fill} adds 60.",
    game_over: "A sudoku cannot be lost.",
    generation: "Every puzzle is symmetric, has one solution and needs no guess. Its level is that of the hardest \
                 technique that it needs.",
    metrics: &[
        ("hints", "hints begun"),
        ("fills", "times that every candidate was marked at once"),
        (
            "technique",
            "the hardest that the puzzle needs, or unknown; in a drill, the one drilled",
        ),
        ("wrong_entries", "wrong digits placed"),
        ("marks", "keys that wrote or removed marks"),
        ("colors", "keys that coloured cells or marks"),
        ("returns", "times back to the bookmark"),
        (
            "longest_stop_ms",
            "the longest time between two right digits",
        ),
        (
            "right",
            "in a drill, the positions done without a miss or a hint",
        ),
    ],
};
