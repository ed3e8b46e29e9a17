//! What is seen of a run: the one thing that live play, watchers and replays all draw.
//!
//! Replays keep these as postcard bytes, which name no fields: a change to any type here needs a new version.

use super::board::{Footing, Move, Tile};
use super::grid::{Dir, Grid, Pos};
use crate::game::Millis;
use crate::games::trainer::stored;
use anyhow::ensure;
use serde::{Deserialize, Serialize};

const VERSION: u8 = 1;

/// A passing remark on the last key.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Cue {
    Moved(Move),
    Blocked(Dir),
    /// Blocked by the exit.
    Locked(Dir),
    ArrowKey,
    NothingToRepeat,
    LessonDone,
}

impl Cue {
    pub fn made(self) -> Option<Move> {
        if let Self::Moved(made) = self {
            Some(made)
        } else {
            None
        }
    }

    pub fn lasts(self) -> Millis {
        match self {
            Self::Moved(_) => 200,
            Self::Blocked(_) => 300,
            Self::Locked(_) | Self::NothingToRepeat | Self::LessonDone => 2000,
            Self::ArrowKey => 3000,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Flash {
    pub cue: Cue,
    pub until: Millis,
}

/// The tiles come first, so that they stay at one offset while the numbers after them change in length.
#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub struct MazeFrame {
    pub tiles: Grid<Tile>,
    pub key: Pos,
    pub exit: Pos,
    pub level: String,
    pub limit: Option<Millis>,
    pub lesson: Option<usize>,
    pub par: u32,
    pub hero: Footing,
    pub keystrokes: u32,
    /// How far over par the best possible finish now is.
    pub over_par: u32,
    pub steps_to_key: u16,
    pub steps_to_exit: u16,
    pub pending: String,
    /// The last few keystrokes.
    pub recent: String,
    pub flash: Option<Flash>,
    pub ended: Option<Millis>,
}

impl MazeFrame {
    pub fn write(&self, out: &mut Vec<u8>) {
        stored::write_frame(self, VERSION, out);
    }

    pub fn read(bytes: &[u8]) -> anyhow::Result<Self> {
        let frame: Self = stored::read_frame(bytes, VERSION)?;
        let inside = [frame.hero.pos, frame.key, frame.exit]
            .iter()
            .all(|&pos| frame.tiles.is_floor(pos));
        ensure!(frame.tiles.is_whole() && inside, "the frame is damaged");
        Ok(frame)
    }

    pub fn cue(&self, now: Millis) -> Option<Cue> {
        self.flash
            .filter(|flash| now < flash.until && self.ended.is_none())
            .map(|flash| flash.cue)
    }

    pub fn escaped(&self) -> bool {
        self.hero.pos == self.exit
    }

    /// The time left, rounded up to a second; without a limit, the time played.
    pub fn clock(&self, now: Millis) -> Millis {
        let now = self.ended.unwrap_or(now);
        self.limit.map_or(now, |limit| {
            limit.saturating_sub(now).saturating_add(999) / 1000 * 1000
        })
    }
}
