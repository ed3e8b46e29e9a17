//! The drills as a course: a lesson on each technique, how a drill is asked for, and the player's progress.

use super::{Drill, PASS_MARK, ROUND_LENGTH};
use crate::game::{Counts, Exercise};
use crate::games::sudoku::solver::{TECHNIQUES, Technique};

/// What starts the [`crate::game::DealRequest::custom`] of a drill.
const PREFIX: &str = "drill:";

/// By technique. Each fits three lines of 80 columns, with its name and a prompt.
const LESSONS: [&str; TECHNIQUES.len()] = [
    "A digit has only one place left in a row, column or block. It goes there, whatever else that cell could hold.",
    "A cell has only one candidate left, since it sees the other eight digits. That is its digit.",
    "In a block, all the places for a digit lie in one row or column. Remove the digit from the rest of that line.",
    "In a row or column, all the places for a digit lie in one block. Remove the digit from the rest of that block.",
    "Two cells of a row, column or block hold only the same two candidates. Remove both digits from its other cells.",
    "Two digits fit only in the same two cells of a row, column or block. Remove all other candidates from those cells.",
    "Three cells of a row, column or block hold only three digits between them. Remove those digits from its other cells.",
    "In two rows, a digit fits only in the same two columns. Remove it from the rest of those columns. Rows and columns can swap parts.",
    "Three digits fit only in the same three cells of a row, column or block. Remove all other candidates from those cells.",
    "In three rows, a digit fits only in the same three columns. Remove it from the rest of those columns. Rows and columns can swap parts.",
    "Two parallel lines have two places each for a digit, and one end of each lines up. Remove it from cells that see both other ends.",
    "A row and a column have two places each for a digit, and one end of each shares a block. Remove it where both other ends are seen.",
    "A cell with XY sees one with XZ and one with YZ. Either way one of those two is Z: remove Z from cells that see both.",
    "A cell with XYZ sees one with XZ and one with YZ. One of the three is Z: remove Z from cells that see all three.",
    "Two cells hold only XY, and each sees one of the two places for X in some house. One of them is Y: remove Y from cells that see both.",
    "Four corners in two blocks cannot all hold just one pair: the puzzle would have two solutions. Remove what would leave them so.",
    "Four cells of a row, column or block hold only four digits between them. Remove those digits from its other cells.",
    "Four digits fit only in the same four cells of a row, column or block. Remove all other candidates from those cells.",
    "Suppose a candidate is false, and follow what that forces to another that is true. One of the two holds: remove what both rule out.",
];

pub fn lesson(technique: &Technique) -> &'static str {
    TECHNIQUES
        .iter()
        .zip(LESSONS)
        .find(|(known, _)| *known == technique)
        .map_or("", |(_, lesson)| lesson)
}

const MAX_SHORT_NAME: usize = 16;

/// The technique's name, or its id if the name is too long for a narrow place.
pub fn short_name(technique: &Technique) -> &'static str {
    if technique.name.len() > MAX_SHORT_NAME {
        technique.id
    } else {
        technique.name
    }
}

/// The custom text that deals a drill of the technique so named.
pub fn custom_text(technique: &str) -> String {
    format!("{PREFIX}{technique}")
}

/// The technique that a custom text asks for; `None` if it asks for no drill.
pub fn requested_technique(custom: &str) -> Option<Result<&'static Technique, String>> {
    let name = custom.strip_prefix(PREFIX)?;
    Some(Technique::named(name).ok_or_else(|| no_such_drill(name)))
}

fn no_such_drill(name: &str) -> String {
    let ids = TECHNIQUES
        .each_ref()
        .map(|technique| technique.id)
        .join(", ");
    // The name is the player's own text, so it is cut short and escaped.
    let name: String = name.chars().take(40).collect();
    format!(
        "there is no drill \"{}\"; there are {ids}",
        name.escape_default()
    )
}

/// The name under which a player's profile keeps one running total.
fn counter_name(technique: &Technique, what: &str) -> String {
    format!("drill/{}/{what}", technique.id)
}

/// What this drill adds to the player's running totals.
pub fn counts(drill: &Drill) -> Counts {
    let passed = drill.results.len() == ROUND_LENGTH && drill.right() >= PASS_MARK;
    let sums = [
        ("tried", drill.results.len()),
        ("right", drill.right()),
        ("passed", passed.into()),
    ];
    sums.into_iter()
        .filter(|&(_, sum)| sum > 0)
        .map(|(what, sum)| (counter_name(drill.technique, what), sum as u32))
        .collect()
}

/// The list of drills, each with the player's progress.
pub fn exercises(counts: &Counts) -> Vec<Exercise> {
    let exercise = |technique: &Technique| {
        let sum = |what| {
            counts
                .get(&counter_name(technique, what))
                .copied()
                .unwrap_or(0)
        };
        let right = u64::from(sum("right"));
        let tried = u64::from(sum("tried"));
        Exercise {
            name: short_name(technique).into(),
            about: lesson(technique).into(),
            progress: match tried {
                0 => String::new(),
                1..10_000 => format!("{right}/{tried}"),
                _ => format!("{}%", right * 100 / tried),
            },
            done: sum("passed") > 0,
            custom: custom_text(technique.id),
        }
    };
    TECHNIQUES.iter().map(exercise).collect()
}
