//! Vim's motions, and how keys are read as them.

use super::grid::Dir;
use crate::games::trainer::count;
use serde::{Deserialize, Serialize};
use std::fmt;

pub const ESCAPE: char = '\x1b';
/// Longer than any corridor, so a larger count would go no further.
const MAX_COUNT: u32 = 999;
/// In the order of [`Dir`].
const STEP_KEYS: [char; 4] = ['h', 'j', 'k', 'l'];
const SLIDE_KEYS: [&str; 4] = ["0", "G", "gg", "$"];

/// Replay frames store the variant's index.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum MazeMotion {
    /// `h`, `j`, `k` or `l`, with its count.
    Steps(Dir, u16),
    /// `0`, `G`, `gg` or `$`: as far as the next wall.
    Slide(Dir),
}

impl MazeMotion {
    pub fn dir(self) -> Dir {
        let (Self::Steps(dir, _) | Self::Slide(dir)) = self;
        dir
    }

    /// How many tiles it goes if no wall stops it.
    pub fn reach(self) -> usize {
        match self {
            Self::Steps(_, count) => count.into(),
            Self::Slide(_) => usize::MAX,
        }
    }

    /// The keystrokes that it takes to type.
    pub fn cost(self) -> u16 {
        match self {
            Self::Steps(_, 0 | 1) => 1,
            Self::Steps(_, count) => count::cost(count.into()) as u16 + 1,
            Self::Slide(dir) => SLIDE_KEYS[dir as usize].len() as u16,
        }
    }
}

/// The keys to type.
impl fmt::Display for MazeMotion {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Steps(dir, 0 | 1) => write!(f, "{}", STEP_KEYS[dir as usize]),
            Self::Steps(dir, count) => write!(f, "{count}{}", STEP_KEYS[dir as usize]),
            Self::Slide(dir) => f.write_str(SLIDE_KEYS[dir as usize]),
        }
    }
}

/// What pressing one key did.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum KeyEffect {
    /// Not a key of the game.
    Nothing,
    /// Esc dropped a half-typed command.
    Dropped,
    /// A digit or a first `g`.
    Pending,
    /// `.` before any motion.
    NothingToRepeat,
    Motion(MazeMotion),
}

impl KeyEffect {
    /// Whether the key counts against par.
    pub fn is_keystroke(self) -> bool {
        !matches!(self, Self::Nothing | Self::Dropped)
    }
}

/// Reads keys as motions. It holds the half-typed command, and the motion that `.` repeats.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct MotionParser {
    /// 0 while none is typed.
    pub count: u16,
    /// The first `g` of `gg` has been typed.
    pub after_g: bool,
    pub last: Option<MazeMotion>,
}

impl MotionParser {
    pub fn press(&mut self, key: char) -> KeyEffect {
        let cleared = Self {
            last: self.last,
            ..Self::default()
        };
        if key == ESCAPE && *self != cleared {
            *self = cleared;
            return KeyEffect::Dropped;
        }
        if key == 'g' && !self.after_g {
            self.after_g = true;
            return KeyEffect::Pending;
        }

        // Any key but a second `g` drops a lone one, and the count before it.
        let count = if self.after_g && key != 'g' {
            0
        } else {
            self.count
        };
        if let Some(count) = count::append(count.into(), key) {
            *self = Self {
                count: count.min(MAX_COUNT) as u16,
                ..cleared
            };
            return KeyEffect::Pending;
        }

        let steps = |dir| Some(MazeMotion::Steps(dir, count.max(1)));
        let motion = match key {
            'h' => steps(Dir::Left),
            'j' => steps(Dir::Down),
            'k' => steps(Dir::Up),
            'l' => steps(Dir::Right),
            '0' | '^' => Some(MazeMotion::Slide(Dir::Left)),
            '$' => Some(MazeMotion::Slide(Dir::Right)),
            'g' => Some(MazeMotion::Slide(Dir::Up)),
            'G' => Some(MazeMotion::Slide(Dir::Down)),
            '.' => match self.last {
                // As in vim, a count before `.` replaces the old one.
                Some(MazeMotion::Steps(dir, _)) if count > 0 => steps(dir),
                last => last,
            },
            _ => return KeyEffect::Nothing,
        };
        *self = Self {
            last: motion,
            ..Self::default()
        };
        match motion {
            Some(motion) => KeyEffect::Motion(motion),
            None => KeyEffect::NothingToRepeat,
        }
    }

    /// The half-typed command.
    pub fn pending(self) -> String {
        let mut keys = count::keys(self.count.into());
        if self.after_g {
            keys.push('g');
        }
        keys
    }
}
