//! What the game has to say to the player now.

use super::command::Mode;
use super::drill::{Drill, ROUND, course};
use super::grid::Cells;
use super::hint::{Hint, HintStage};
use super::play::{FILL_PENALTY, HINT_PENALTIES, Notice, Play};
use serde::{Deserialize, Serialize};

/// Replays store the variant's index: add new ones at the end.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Tone {
    /// For the player alone, not for those who watch.
    Tip,
    Warning,
    Hint,
    Success,
    /// A hint that answers a wrong move.
    Miss,
}

/// `{action}` stands for the viewer's key.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Message {
    pub tone: Tone,
    pub title: String,
    pub text: String,
    /// What the next key would do.
    pub offer: String,
}

impl Message {
    pub fn new(tone: Tone, title: &str, text: &str, offer: &str) -> Self {
        Self {
            tone,
            title: title.into(),
            text: text.into(),
            offer: offer.into(),
        }
    }

    pub fn of(play: &Play) -> Option<Self> {
        let selected = play.selection.cells(play.cursor);
        Some(
            match (play.awaiting, &play.notice, &play.hint, &play.drill) {
                (.., Some(drill)) if play.won_at.is_some() => plain(
                    Tone::Success,
                    &format!("{} of {ROUND} right.", drill.right()),
                ),
                _ if play.won_at.is_some() => plain(Tone::Success, "Solved!"),
                (_, Some(notice), hint, _)
                    if *notice != Notice::OnlyPreselected || hint.is_none() =>
                {
                    of_notice(notice, play)
                }
                (Some(Mode::Go), ..) => tip("Press 1 to 9 to go to that block."),
                (Some(_), ..) => tip("Press 1 to 9 to preselect that digit without writing it."),
                (_, _, Some(hint), _) => of_hint(hint, play),
                _ if !selected.is_empty() => {
                    let marks = if play.direct { "a digit" } else { "{write}" };
                    tip(&format!(
                        "{} selected: {marks} marks, {{color}} colours, {{clear}} clears, {{cancel}} ends.",
                        selected.len()
                    ))
                }
                (.., Some(drill)) => Self::new(
                    Tone::Tip,
                    course::short_name(drill.technique),
                    &task(play, drill),
                    "",
                ),
                _ if play.sheet.grid().filled() == Cells::ALL => {
                    plain(Tone::Warning, "The grid is full, but has conflicts.")
                }
                _ if play.has_placed => return None,
                _ => tip(match (play.direct, play.mode()) {
                    (true, Mode::Edit) => "A digit is placed at once; in Mark it is marked.",
                    (true, _) => "A digit is marked at once; in Edit it is placed.",
                    (false, Mode::Edit) => "{write} places the preselected digit.",
                    (false, _) => "{write} marks the preselected digit; in Edit it places it.",
                }),
            },
        )
    }
}

fn plain(tone: Tone, text: &str) -> Message {
    Message::new(tone, "", text, "")
}

fn tip(text: &str) -> Message {
    plain(Tone::Tip, text)
}

fn task(play: &Play, drill: &Drill) -> String {
    let step = if drill.technique.places() {
        "Place its digit"
    } else {
        "Remove the marks that it rules out"
    };
    format!(
        "{step} ({}).",
        if play.direct {
            "a digit key"
        } else {
            "a digit, then {write}"
        }
    )
}

fn of_hint(hint: &Hint, play: &Play) -> Message {
    let offer = |what, stage: HintStage| match play.drill {
        Some(_) => format!("{{hint}} {what}"),
        None => format!("{{hint}} {what} (+{} s)", HINT_PENALTIES[stage as usize]),
    };
    let (title, offer) = match hint.stage {
        HintStage::Where => ("hint", offer("says more", HintStage::Why)),
        HintStage::Why => (hint.name.as_str(), offer("does it", HintStage::Done)),
        HintStage::Done => (hint.name.as_str(), String::new()),
    };
    Message::new(Tone::Hint, title, &hint.words[hint.stage as usize], &offer)
}

fn of_notice(notice: &Notice, play: &Play) -> Message {
    let warning = |text: &str| plain(Tone::Warning, text);
    match notice {
        Notice::Given => warning("That digit is given, and cannot change."),
        Notice::Occupied => warning("Only empty cells take marks."),
        Notice::NothingToUndo => warning("Nothing to undo."),
        Notice::NothingToRedo => warning("Nothing to redo."),
        Notice::NoHelpInRace => warning("A race has no hints and no filling in."),
        Notice::NoMarkToColor => warning(&format!(
            "There is no centre mark {} to colour.",
            play.digit
        )),
        Notice::NoMarkToRemove => {
            warning(&format!("There is no mark {} here to remove.", play.digit))
        }
        Notice::NoBookmark => warning("There is no bookmark. {bookmark} sets one."),
        Notice::RemoveMarks => {
            warning("This drill is about removing single marks, in Mark mode ({mark}).")
        }
        Notice::Filled => tip(&format!("Every candidate is marked (+{FILL_PENALTY} s).")),
        Notice::AlreadyFilled => tip("Every candidate is marked already."),
        Notice::FirstOfSeveral => {
            tip("This is the first of your puzzles; the others were left out.")
        }
        Notice::OnlyPreselected => {
            // A race cannot be paused.
            let way = if play.racing { "" } else { " (p, o)" };
            tip(&format!(
                "{{write}} writes the {}. Digits can write at once: see entry in Settings{way}.",
                play.digit
            ))
        }
        Notice::BookmarkSet => {
            tip("Bookmark set. {back} goes back to it, and {drop-bookmark} drops it.")
        }
        Notice::BackAtBookmark => tip("Back at the bookmark. {undo} undoes that."),
        Notice::Lesson => play.drill.as_ref().map_or(tip(""), |drill| {
            Message::new(
                Tone::Hint,
                course::short_name(drill.technique),
                course::lesson(drill.technique),
                &task(play, drill),
            )
        }),
        Notice::Right(words) => plain(Tone::Success, words),
        Notice::Missed(words) => {
            let why = play
                .hint
                .as_ref()
                .map_or("", |hint| &hint.words[HintStage::Why as usize]);
            Message::new(Tone::Miss, words, why, "Make this step to go on.")
        }
    }
}

pub fn capitalized(text: &str) -> String {
    let mut chars = text.chars();
    chars
        .next()
        .map(|first| first.to_ascii_uppercase())
        .into_iter()
        .chain(chars)
        .collect()
}
