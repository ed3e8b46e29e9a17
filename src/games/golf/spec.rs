//! Golf's description, for the lobby, the help screen and `info`.

use super::achievements::ACHIEVEMENTS;
use crate::game::{Action, CourseSpec, GameSpec, KeyHelp, Level, Multiplayer, Pace, Ranking};
use crate::term::Role;
use ratatui::layout::Size;

pub const TUTORIAL: &str = "tutorial";
pub const PRACTICE: &str = "practice";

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

/// `0` is missing, since it is a digit too.
const ACTIONS: &[Action] = &[
    Action::letter("left", 'h'),
    Action::letter("down", 'j'),
    Action::letter("up", 'k'),
    Action::letter("right", 'l'),
    Action::letter("word", 'w'),
    Action::letter("back", 'b'),
    Action::letter("end", 'e'),
    Action::letter("big-word", 'W'),
    Action::letter("big-back", 'B'),
    Action::letter("big-end", 'E'),
    Action::letter("go", 'g'),
    Action::letter("bottom", 'G'),
    Action::letter("line-start", '^'),
    Action::letter("line-end", '$'),
    Action::letter("line-down", '+'),
    Action::letter("line-up", '-'),
    Action::letter("find", 'f'),
    Action::letter("find-back", 'F'),
    Action::letter("till", 't'),
    Action::letter("till-back", 'T'),
    Action::letter("refind", ';'),
    Action::letter("refind-back", ','),
    Action::letter("bracket", '%'),
    Action::letter("paragraph", '}'),
    Action::letter("paragraph-back", '{'),
    Action::letter("search", '/'),
    Action::letter("search-back", '?'),
    Action::letter("next", 'n'),
    Action::letter("previous", 'N'),
    Action::letter("star", '*'),
    Action::letter("star-back", '#'),
    Action::letter("quit", 'q'),
];

pub static SPEC: GameSpec = GameSpec {
    name: "golf",
    title: "Golf",
    tagline: "Real Vim on real text, in fewest keys",
    color: Role::Green,
    pace: Pace::PUZZLE,
    multiplayer: Multiplayer::Race,
    ranking: Ranking::Time,
    min_size: Size::new(40, 20),
    objective: "Reach each target on a page of text in as few keystrokes as you can, with Vim's motions.",
    levels: &[
        Level {
            name: TUTORIAL,
            about: "every motion, one at a time",
            edition: 1,
            medals: None,
            heroes: &[],
            rungs: &[],
        },
        ranked("words", "steps and words, in prose", [120, 60, 30]),
        ranked("lines", "adds lines and finds", [130, 65, 33]),
        ranked("code", "adds brackets and search", [140, 70, 36]),
    ],
    default_level: "words",
    newcomer_level: None,
    daily_level: "code",
    daily_edition: 1,
    custom: None,
    course: Some(CourseSpec {
        name: PRACTICE,
        about: "the motions you lose keys on",
    }),
    actions: ACTIONS,
    controls: &[
        KeyHelp::new("{left} {down} {up} {right}", "left, down, up, right"),
        KeyHelp::new("5{down} 3{word}", "a count repeats a motion"),
        KeyHelp::new("{word} {back} {end} {go}{end}", "word starts and ends"),
        KeyHelp::new(
            "{big-word} {big-back} {big-end} {go}{big-end}",
            "the same, between spaces",
        ),
        KeyHelp::new(
            "0 {line-start} {line-end}",
            "start, first letter, end of line",
        ),
        KeyHelp::new(
            "{find} {find-back} {till} {till-back}",
            "to, or up to, a character",
        ),
        KeyHelp::new("{refind} {refind-back}", "find again, and the other way"),
        KeyHelp::new(
            "{go}{go} {bottom} {line-down} {line-up}",
            "first, last, next, previous line",
        ),
        KeyHelp::new(
            "{bracket} {paragraph-back} {paragraph}",
            "matching bracket; paragraphs",
        ),
        KeyHelp::new(
            "{search} {search-back} {next} {previous}",
            "search, and search again",
        ),
        KeyHelp::new("{star} {star-back}", "search for the word here"),
        KeyHelp::new("Esc", "drop a half-typed command"),
        KeyHelp::solo("{quit}", "back to the waiting screen"),
    ],
    footer: &[
        KeyHelp::new("Esc", "drop a command"),
        KeyHelp::solo("{quit}", "back"),
    ],
    play_again_key: ' ',
    choices: &[],
    rules: &[
        "Every motion does just what it does in Vim. A hole is done when a motion ends on its target.",
        "words allows {left} {down} {up} {right} {word} {back} {end} {go}{end} {big-word} {big-back} {big-end} \
         {go}{big-end}. lines adds 0 {line-start} {line-end} {line-down} {line-up} {go}{go} {bottom} {refind} \
         {refind-back} {find} {find-back} {till} {till-back}. code allows all.",
        "Every key of a motion is a keystroke, Enter too. A command that the level lacks says so and is free.",
        "Searches are plain text. In play, {search-back} searches backwards: for help, pause first.",
        "Par is the fewest keystrokes with nothing remembered. The last find, search and column do carry over \
         to the next hole, as in Vim, and can put you under par.",
    ],
    scoring: "Rounds rank by time plus one second for each keystroke over the round's par.",
    game_over: "A round ends on its last hole. It cannot be lost.",
    generation: "The page is written from the seed. Each hole has a shortest line that needs no long counting, \
                 and the holes favour different motions. Every round of a level has the same par.",
    metrics: &[
        ("keystrokes", "keys pressed in motions"),
        ("par", "the fewest keystrokes for each hole, added up"),
        ("holes_on_par", "holes played in par or fewer"),
        ("birdies", "holes played under par"),
        ("streak", "the most holes in a row in par or fewer"),
        ("motions", "the kinds of motion used, joined by commas"),
        (
            "motions_on_par",
            "those used on holes played in par or fewer",
        ),
    ],
    achievements: ACHIEVEMENTS,
};
