//! The kinds of run, and what each means: who sits, and what it counts for.

use serde::{Deserialize, Serialize};

/// A kind of run, as the database and JSON name it. Rules do not ask for it, but for its [`Seating`] or its
/// [`Stakes`], or for the run's [`Origin`](super::Origin).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Mode {
    /// A level, freshly dealt.
    Solo,
    /// A chosen seed, size or puzzle, or a round played again.
    Practice,
    /// The one try at a day's round.
    Daily,
    Race,
    Coop,
    /// Another run's board, with its player as a ghost.
    Challenge,
    /// The one try at a round of a cup.
    Cup,
}

/// Who sits at a run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Seating {
    Alone,
    /// Each has a copy of the world, and a result of their own.
    Race,
    /// All share one world and one result.
    Team,
}

/// What a run counts for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stakes {
    Nothing,
    /// The board of its level.
    Board,
    /// It is the player's one try at a stored round.
    Round,
    /// The standings of its table.
    Table,
    /// Beating one other run.
    Duel,
}

impl Mode {
    pub fn name(self) -> &'static str {
        match self {
            Self::Solo => "solo",
            Self::Practice => "practice",
            Self::Daily => "daily",
            Self::Race => "race",
            Self::Coop => "coop",
            Self::Challenge => "challenge",
            Self::Cup => "cup",
        }
    }

    pub fn seating(self) -> Seating {
        match self {
            Self::Solo | Self::Practice | Self::Daily | Self::Challenge | Self::Cup => {
                Seating::Alone
            }
            Self::Race => Seating::Race,
            Self::Coop => Seating::Team,
        }
    }

    pub fn stakes(self) -> Stakes {
        match self {
            Self::Practice => Stakes::Nothing,
            Self::Solo | Self::Coop => Stakes::Board,
            Self::Daily | Self::Cup => Stakes::Round,
            Self::Race => Stakes::Table,
            Self::Challenge => Stakes::Duel,
        }
    }

    pub fn is_shared(self) -> bool {
        self.seating() != Seating::Alone
    }
}
