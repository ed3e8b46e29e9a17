//! What is seen of a round: the one thing that live play, watchers and replays all draw.
//!
//! Replays keep these as postcard bytes, which name no fields: a change to any type here needs a new version.

use super::page::{LineColumn, MAX_COLUMNS, MAX_LINES};
use super::writing::PageStyle;
use crate::game::Millis;
use crate::games::trainer::score::ParScore;
use crate::games::trainer::stored;
use anyhow::ensure;
use serde::{Deserialize, Serialize};

const VERSION: u8 = 1;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum RemarkTone {
    Praise,
    Advice,
    Refusal,
}

/// A short message to the player, with keys between backticks.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Remark {
    pub tone: RemarkTone,
    pub text: String,
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub struct LessonText {
    pub title: String,
    pub text: String,
    /// The best line, on the first hole of a lesson.
    pub answer: Option<String>,
}

/// The page comes first, so that it stays at one offset while what follows changes in length.
#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub struct GolfFrame {
    pub rows: Vec<String>,
    pub style: PageStyle,
    pub level: String,
    /// The keys of the motions that are allowed, a group at a time.
    pub motions: Vec<String>,
    /// The par of each hole.
    pub pars: Vec<u32>,
    pub cursor: LineColumn,
    pub target: LineColumn,
    /// The keystrokes on the hole being played.
    pub keystrokes: u32,
    /// The keystrokes on each hole that is done.
    pub done: Vec<u32>,
    /// The last few keys on this hole, ready to show.
    pub recent: String,
    /// The half-typed command.
    pub pending: String,
    pub is_searching: bool,
    pub remark: Option<Remark>,
    pub lesson: Option<LessonText>,
    /// When the last hole was done.
    pub ended: Option<Millis>,
}

impl GolfFrame {
    /// The time played, and a second for each keystroke by which the round ends over par if the rest is played on par.
    pub fn running_time(&self, now: Millis) -> Millis {
        let mut projected = ParScore {
            keystrokes: 0,
            par: 0,
        };
        for (hole, &par) in self.pars.iter().enumerate() {
            let keystrokes = match self.done.get(hole) {
                Some(&keystrokes) => keystrokes,
                None if hole == self.done.len() => self.keystrokes.max(par),
                None => par,
            };
            projected.keystrokes = projected.keystrokes.saturating_add(keystrokes);
            projected.par = projected.par.saturating_add(par);
        }
        projected.rank_time(self.ended.unwrap_or(now))
    }
    pub fn write(&self, out: &mut Vec<u8>) {
        stored::write_frame(self, VERSION, out);
    }

    pub fn read(bytes: &[u8]) -> anyhow::Result<Self> {
        let frame: Self = stored::read_frame(bytes, VERSION)?;
        let fits = frame.rows.len() <= MAX_LINES
            && frame
                .rows
                .iter()
                .all(|row| row.is_ascii() && row.len() <= MAX_COLUMNS);
        let is_inside = |place: LineColumn| {
            frame
                .rows
                .get(place.line)
                .is_some_and(|row| place.column <= row.len())
        };
        let has_holes = !frame.pars.is_empty() && frame.done.len() <= frame.pars.len();
        ensure!(
            fits && has_holes && is_inside(frame.cursor) && is_inside(frame.target),
            "the frame is damaged"
        );
        Ok(frame)
    }

    /// The index of the hole being played, or of the last.
    pub fn hole(&self) -> usize {
        self.done.len().min(self.pars.len() - 1)
    }
}
