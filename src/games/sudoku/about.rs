//! The sudoku's description, and what help costs.

use super::solver::Grade;
use crate::game::{About, Binding, Custom, Level, Pace, Ranking, Together};
use crate::term::Role;
use ratatui::layout::Size;

/// In seconds, by stage of a hint.
pub const HINT_PENALTIES: [u32; 3] = [10, 20, 30];
/// In seconds.
pub const FILL_PENALTY: u32 = 60;

const fn level(grade: Grade, about: &'static str, minutes: u32) -> Level {
    Level {
        name: grade.name(),
        about,
        edition: 1,
        medals: Some([minutes * 90, minutes * 60, minutes * 30]),
        heroes: &[],
    }
}

pub static ABOUT: About = About {
    name: "sudoku",
    title: "Sudoku",
    tagline: "Modal sudoku, with hints that teach",
    color: Role::Magenta,
    pace: Pace::Puzzle,
    together: Together::Race,
    objective: "Fill the grid so that every row, column and block holds each digit from 1 to 9.",
    levels: &[
        level(Grade::Easy, "singles", 6),
        level(Grade::Medium, "locked candidates and pairs", 12),
        level(Grade::Hard, "triples, X-Wing, Swordfish", 20),
        level(Grade::Expert, "wings, kites and rectangles", 30),
        level(Grade::Master, "inference chains", 45),
    ],
    default_level: Grade::Medium.name(),
    daily_level: Grade::Medium.name(),
    custom: Some(Custom {
        about: "paste a puzzle of your own",
        prompt: "Paste a puzzle: 81 characters or nine rows, with 0 or . for a blank.",
    }),
    controls: &[
        Binding::new("h j k l", "move one cell; so do the arrows"),
        Binding::new("1-9", "preselect a digit"),
        Binding::new("Space", "place or remove it; in Mark, its mark"),
        Binding::new("i a", "Edit mode, Mark mode"),
        Binding::new("x", "clear the cell; in Mark, the mark"),
        Binding::new("u Ctrl-R", "undo, redo"),
        Binding::solo("t", "hint, in three presses; not in races"),
        Binding::new("z", "compact or roomy view"),
        Binding::solo("F", "mark every candidate; not in races"),
        Binding::new("H J K L", "move three cells"),
        Binding::new("g 1-9", "go to the centre of that block"),
        Binding::new("I A", "Edit or Mark for one change"),
        Binding::new("Esc", "back to Edit"),
        Binding::solo("s", "scoreboard"),
        Binding::solo("q", "leave; the run is saved"),
    ],
    footer: &[
        Binding::new("1-9", "digit"),
        Binding::new("a", "mark"),
        Binding::solo("t", "hint"),
        Binding::new("z", "view"),
        Binding::solo("q", "leave"),
    ],
    daily_edition: 1,
    course: None,
    actions: &[],
    choices: &[],
    achievements: &[],
    smallest: Size::new(80, 24),
    ranking: Ranking::Time,
    again: ' ',
    rules: &[
        "A digit key only preselects; Space places. Givens are locked. Conflicts are allowed, and shown.",
        "Placing a digit clears its mark from the same row, column and block.",
        "A hint points out a mistake first, and otherwise the easiest next step. Races have no hints and no F.",
    ],
    scoring: "Boards rank by time. A hint's three presses add 10, 20 and 30 seconds, and F adds 60.",
    game_over: "A sudoku cannot be lost.",
    generation: "Every puzzle is symmetric, has one solution and needs no guess. Its level is that of the hardest \
                 technique that it needs.",
    metrics: &[("hints", "hints begun"), ("fills", "times that F marked every candidate")],
};
