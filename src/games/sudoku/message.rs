//! What the game has to say to the player now.

use super::command::InputMode;
use super::drill::{Drill, ROUND_LENGTH, course};
use super::grid::Cells;
use super::hint::{HintStage, SudokuHint};
use super::play::{FILL_PENALTY, HINT_PENALTIES, Notice, SudokuWorld};
use serde::{Deserialize, Serialize};

/// Replays store the variant's index: add new ones at the end.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum MessageTone {
    /// For the player alone, not for those who watch.
    Tip,
    Warning,
    Hint,
    Success,
    /// A hint that answers a wrong move.
    Miss,
}

/// The text shown beside the grid. In it, `{action}` stands for the key that the viewer has for that action.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Message {
    pub tone: MessageTone,
    pub title: String,
    pub text: String,
    /// What the next key would do.
    pub offer: String,
}

impl Message {
    pub fn new(tone: MessageTone, title: &str, text: &str, offer: &str) -> Self {
        Self {
            tone,
            title: title.into(),
            text: text.into(),
            offer: offer.into(),
        }
    }

    /// The most pressing thing that there is to say, if anything.
    pub fn of(play: &SudokuWorld) -> Option<Self> {
        if play.won_at.is_some() {
            let text = match &play.drill {
                Some(drill) => format!("{} of {ROUND_LENGTH} right.", drill.right()),
                None => "Solved!".into(),
            };
            return Some(plain(MessageTone::Success, &text));
        }
        if let Some(notice) = &play.notice {
            let yields_to_hint = *notice == Notice::OnlyPreselected && play.hint.is_some();
            if !yields_to_hint {
                return Some(of_notice(notice, play));
            }
        }
        match play.prefix_mode {
            Some(InputMode::Go) => return Some(tip("Press 1 to 9 to go to that block.")),
            Some(_) => {
                return Some(tip(
                    "Press 1 to 9 to preselect that digit without writing it.",
                ));
            }
            None => {}
        }
        if let Some(hint) = &play.hint {
            return Some(of_hint(hint, play));
        }
        let selected = play.selection.cells(play.cursor);
        if !selected.is_empty() {
            return Some(selection_tip(play, selected.len()));
        }
        if let Some(drill) = &play.drill {
            let title = course::short_name(drill.technique);
            return Some(Self::new(MessageTone::Tip, title, &task(play, drill), ""));
        }
        if play.sheet.grid().filled() == Cells::ALL {
            return Some(plain(
                MessageTone::Warning,
                "The grid is full, but has conflicts.",
            ));
        }
        if !play.has_placed {
            return Some(beginner_tip(play));
        }
        None
    }
}

fn plain(tone: MessageTone, text: &str) -> Message {
    Message::new(tone, "", text, "")
}

fn tip(text: &str) -> Message {
    plain(MessageTone::Tip, text)
}

fn selection_tip(play: &SudokuWorld, count: usize) -> Message {
    let key = if play.direct { "a digit" } else { "{write}" };
    tip(&format!(
        "{count} selected: {key} marks, {{color}} colours, {{clear}} clears, {{cancel}} ends."
    ))
}

fn beginner_tip(play: &SudokuWorld) -> Message {
    tip(match play.mode() {
        InputMode::Edit if play.direct => "A digit is placed at once; in Mark it is marked.",
        InputMode::Edit => "{write} places the preselected digit.",
        _ if play.direct => "A digit is marked at once; in Edit it is placed.",
        _ => "{write} marks the preselected digit; in Edit it places it.",
    })
}

/// What a drill asks the player to do, and with which keys.
fn task(play: &SudokuWorld, drill: &Drill) -> String {
    let step = if drill.technique.places() {
        "Place its digit"
    } else {
        "Remove the marks that it rules out"
    };
    let keys = if play.direct {
        "a digit key"
    } else {
        "a digit, then {write}"
    };
    format!("{step} ({keys}).")
}

fn of_hint(hint: &SudokuHint, play: &SudokuWorld) -> Message {
    let offer = |what, stage: HintStage| match play.drill {
        Some(_) => format!("{{hint}} {what}"),
        None => format!("{{hint}} {what} (+{} s)", HINT_PENALTIES[stage as usize]),
    };
    let (title, offer) = match hint.stage {
        HintStage::Where => ("hint", offer("says more", HintStage::Why)),
        HintStage::Why => (hint.name.as_str(), offer("does it", HintStage::Done)),
        HintStage::Done => (hint.name.as_str(), String::new()),
    };
    Message::new(
        MessageTone::Hint,
        title,
        &hint.words[hint.stage as usize],
        &offer,
    )
}

fn of_notice(notice: &Notice, play: &SudokuWorld) -> Message {
    let warning = |text: &str| plain(MessageTone::Warning, text);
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
            // The keys lead to Settings through the pause menu, which a race lacks.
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
                MessageTone::Hint,
                course::short_name(drill.technique),
                course::lesson(drill.technique),
                &task(play, drill),
            )
        }),
        Notice::Right(words) => plain(MessageTone::Success, words),
        Notice::Missed(words) => {
            let why = play
                .hint
                .as_ref()
                .map_or("", |hint| &hint.words[HintStage::Why as usize]);
            Message::new(MessageTone::Miss, words, why, "Make this step to go on.")
        }
    }
}

pub fn capitalized(text: &str) -> String {
    let mut text = text.to_owned();
    if let Some(first) = text.get_mut(..1) {
        first.make_ascii_uppercase();
    }
    text
}
