//! What is seen of a run: all that the view draws, and one frame of a replay.

use super::about::{FILL_PENALTY, HINT_PENALTIES};
use super::grid::{Cell, Cells, Digit, Digits};
use super::hint::{Hint, Remedy, Stage};
use super::play::{Mode, Notice, Play};
use crate::game::Millis;
use anyhow::{Context, ensure};
use serde::{Deserialize, Serialize};

const VERSION: u8 = 1;

/// What a hint says about a cell. Replays store the variant's index: add new ones at the end.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Light {
    Off,
    Region,
    Pattern,
    /// It is wrong, or loses a candidate.
    Target,
}

/// Digits that take two bytes whichever they are, so that nothing in a frame shifts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Marks([u8; 2]);

impl Marks {
    fn of(digits: Digits) -> Self {
        Self(digits.bits().to_le_bytes())
    }

    pub fn digits(self) -> Digits {
        Digits::from_bits(u16::from_le_bytes(self.0))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Spot {
    /// 0 in an empty cell.
    value: u8,
    pub given: bool,
    pub conflict: bool,
    pub glows: bool,
    pub light: Light,
    pub marks: Marks,
    /// The marks that a hint reasons from, and those that it removes.
    pub pattern: Marks,
    pub doomed: Marks,
}

impl Spot {
    pub fn digit(&self) -> Option<Digit> {
        Digit::try_from(self.value).ok()
    }
}

/// Replays store the variant's index: add new ones at the end.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Tone {
    /// For the player alone, not for those who watch.
    Tip,
    Warning,
    Hint,
    Success,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Message {
    pub tone: Tone,
    pub title: String,
    pub text: String,
    /// What the next key would do.
    pub offer: String,
}

/// Its fields, in this order, are the format of a frame. Those that vary in length come last.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Sight {
    spots: [[Spot; 9]; 9],
    pub cursor: Cell,
    pub digit: Digit,
    pub mode: Mode,
    pub once: bool,
    pub level: String,
    pub hints: u16,
    pub penalty_ms: u32,
    pub glow_until: Millis,
    pub won_at: Option<Millis>,
    pub message: Option<Message>,
}

impl Sight {
    pub fn of(play: &Play) -> Self {
        let (sheet, grid) = (&play.sheet, play.sheet.grid());
        let conflicts = grid.conflicts();
        let (glowing, glow_until) = play.glow.unwrap_or((Cells::NONE, 0));
        let spot = |cell| {
            let [marks, pattern, doomed] = match &play.hint {
                Some(hint) if hint.stage > Stage::Where => {
                    [hint.marks, hint.pattern, hint.removes].map(|set| set.at(cell))
                }
                _ => [Digits::NONE; 3],
            };
            Spot {
                value: grid[cell].map_or(0, |digit| digit.index() as u8 + 1),
                given: sheet.is_given(cell),
                conflict: conflicts.has(cell),
                glows: glowing.has(cell),
                light: play.hint.as_ref().map_or(Light::Off, |hint| light(hint, cell)),
                marks: Marks::of(if grid[cell].is_none() {
                    sheet.square(cell).marks | marks
                } else {
                    Digits::NONE
                }),
                pattern: Marks::of(pattern),
                doomed: Marks::of(doomed),
            }
        };
        Self {
            spots: std::array::from_fn(|row| std::array::from_fn(|column| spot(Cell::at(row, column)))),
            cursor: play.cursor,
            digit: play.digit,
            mode: play.mode(),
            once: play.once.is_some() && play.mode() != Mode::Go,
            level: if play.custom { "custom".into() } else { play.level.clone() },
            hints: play.hints,
            penalty_ms: play.penalty_ms,
            glow_until,
            won_at: play.won_at,
            message: message(play),
        }
    }

    pub fn spot(&self, cell: Cell) -> &Spot {
        &self.spots[cell.row()][cell.column()]
    }

    pub fn spots(&self) -> impl Iterator<Item = &Spot> {
        self.spots.as_flattened().iter()
    }

    /// The time on the clock, penalties included.
    pub fn time(&self, now: Millis) -> Millis {
        self.won_at.map_or(now, |at| at.min(now)).saturating_add(self.penalty_ms.into())
    }

    pub fn write(&self, out: &mut Vec<u8>) {
        out.push(VERSION);
        postcard::to_io(self, out).expect("a sight is plain data, and a Vec takes any amount");
    }

    pub fn read(frame: &[u8]) -> anyhow::Result<Self> {
        let (&version, frame) = frame.split_first().context("the frame is empty")?;
        ensure!(version == VERSION, "the frame is of format {version}, which this release does not know");
        postcard::from_bytes(frame).context("the frame is damaged")
    }
}

fn light(hint: &Hint, cell: Cell) -> Light {
    match hint.stage {
        Stage::Where if hint.region.has(cell) => Light::Region,
        Stage::Where => Light::Off,
        _ if hint.remedy == Remedy::Rewind(cell) => Light::Target,
        _ if hint.cells.has(cell) => Light::Pattern,
        _ if hint.removes.cells().has(cell) => Light::Target,
        _ => Light::Off,
    }
}

fn message(play: &Play) -> Option<Message> {
    let say = |tone, text: &str| {
        Some(Message { tone, title: String::new(), text: text.into(), offer: String::new() })
    };
    if play.won_at.is_some() {
        return say(Tone::Success, "Solved!");
    }
    if let Some(notice) = play.notice {
        return match notice {
            Notice::Given => say(Tone::Warning, "That digit is given, and cannot change."),
            Notice::Occupied => say(Tone::Warning, "Only empty cells take marks."),
            Notice::NothingToUndo => say(Tone::Warning, "Nothing to undo."),
            Notice::NothingToRedo => say(Tone::Warning, "Nothing to redo."),
            Notice::NoHelpInRace => say(Tone::Warning, "A race has no hints and no filling in."),
            Notice::Filled => say(Tone::Tip, &format!("Every candidate is marked (+{FILL_PENALTY} s).")),
            Notice::AlreadyFilled => say(Tone::Tip, "Every candidate is marked already."),
            Notice::FirstOfSeveral => {
                say(Tone::Tip, "This is the first of your puzzles. Space places the preselected digit.")
            }
        };
    }
    if play.mode() == Mode::Go {
        return say(Tone::Tip, "Press 1 to 9 to go to that block.");
    }
    if let Some(hint) = &play.hint {
        let offer = |what, stage: Stage| format!("t {what} (+{} s)", HINT_PENALTIES[stage as usize]);
        let (title, offer) = match hint.stage {
            Stage::Where => ("hint", offer("says more", Stage::Why)),
            Stage::Why => (hint.name.as_str(), offer("does it", Stage::Done)),
            Stage::Done => (hint.name.as_str(), String::new()),
        };
        let text = hint.words[hint.stage as usize].clone();
        return Some(Message { tone: Tone::Hint, title: title.into(), text, offer });
    }
    match play.mode() {
        _ if play.sheet.grid().filled() == Cells::ALL => {
            say(Tone::Warning, "The grid is full, but has conflicts.")
        }
        _ if play.has_placed => None,
        Mode::Mark => say(Tone::Tip, "Space marks the preselected digit; in Edit it places it."),
        _ => say(Tone::Tip, "Space places the preselected digit."),
    }
}
