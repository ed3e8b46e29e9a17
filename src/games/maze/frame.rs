//! What is seen of a run: the one thing that live play, watchers and replays all draw.
//!
//! Replays keep these as postcard bytes, which name no fields: a change to any type here needs a new version.

use super::board::{HeroMove, HeroState, MazeTile};
use super::grid::{Dir, Pos, TileGrid};
use crate::game::Millis;
use crate::games::trainer::score::ParScore;
use crate::games::trainer::stored;
use anyhow::ensure;
use serde::{Deserialize, Serialize};

const VERSION: u8 = 1;

/// Feedback on the last key, which is shown for a moment.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Cue {
    Moved(HeroMove),
    Blocked(Dir),
    /// Blocked by the exit.
    Locked(Dir),
    ArrowKey,
    NothingToRepeat,
    LessonDone,
}

impl Cue {
    pub fn hero_move(self) -> Option<HeroMove> {
        if let Self::Moved(hero_move) = self {
            Some(hero_move)
        } else {
            None
        }
    }

    pub fn duration(self) -> Millis {
        match self {
            Self::Moved(_) => 200,
            Self::Blocked(_) => 300,
            Self::Locked(_) | Self::NothingToRepeat | Self::LessonDone => 2000,
            Self::ArrowKey => 3000,
        }
    }
}

/// A cue, and the game time at which it disappears.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Flash {
    pub cue: Cue,
    pub until: Millis,
}

/// The tiles come first, so that they stay at one offset while the numbers after them change in length.
#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub struct MazeFrame {
    pub tiles: TileGrid<MazeTile>,
    pub key: Pos,
    pub exit: Pos,
    pub level: String,
    /// The time limit. The tutorial has none.
    pub limit: Option<Millis>,
    /// The index of the tutorial's lesson.
    pub lesson: Option<usize>,
    pub par: u32,
    pub hero: HeroState,
    pub keystrokes: u32,
    /// How far over par the best possible finish now is.
    pub over_par: u32,
    pub steps_to_key: u16,
    pub steps_to_exit: u16,
    /// The half-typed command.
    pub pending: String,
    /// The last few keystrokes.
    pub recent: String,
    pub flash: Option<Flash>,
    /// When the run was won or lost.
    pub ended: Option<Millis>,
}

impl MazeFrame {
    /// The score that the run would finish with if every further keystroke were the best one.
    pub fn projected_score(&self) -> ParScore {
        let keystrokes = match self.ended {
            Some(_) => self.keystrokes,
            None => self.par.saturating_add(self.over_par),
        };
        ParScore {
            keystrokes,
            par: self.par,
        }
    }

    /// The time played, and a second for each keystroke by which the projected score is over par.
    pub fn running_time(&self, now: Millis) -> Millis {
        self.projected_score().rank_time(self.ended.unwrap_or(now))
    }
    pub fn write(&self, out: &mut Vec<u8>) {
        stored::write_frame(self, VERSION, out);
    }

    pub fn read(bytes: &[u8]) -> anyhow::Result<Self> {
        let frame: Self = stored::read_frame(bytes, VERSION)?;
        let inside = [frame.hero.pos, frame.key, frame.exit]
            .iter()
            .all(|&pos| frame.tiles.is_floor(pos));
        ensure!(frame.tiles.is_valid() && inside, "the frame is damaged");
        Ok(frame)
    }

    /// The cue to show at `now`, if any.
    pub fn cue(&self, now: Millis) -> Option<Cue> {
        let flash = self.flash?;
        if self.ended.is_some() || now >= flash.until {
            return None;
        }
        Some(flash.cue)
    }

    pub fn escaped(&self) -> bool {
        self.hero.pos == self.exit
    }

    /// The last few keystrokes, without the half-typed command.
    pub fn keys_before_pending(&self) -> &str {
        self.recent
            .strip_suffix(&self.pending)
            .unwrap_or(&self.recent)
    }

    /// The time left, rounded up to a second; without a limit, the time played.
    pub fn clock(&self, now: Millis) -> Millis {
        let played = self.ended.unwrap_or(now);
        let Some(limit) = self.limit else {
            return played;
        };
        let left = limit.saturating_sub(played);
        left.saturating_add(999) / 1000 * 1000
    }
}
