//! What is fixed spec a run before it starts: its mode, level, seed and seats. A run is one game from start to end.

use super::{DealRequest, Edition, GameSpec, Seed};
use crate::calendar::Day;
use serde::{Deserialize, Serialize};
use std::fmt;

/// The level of runs on a player's own board.
pub const CUSTOM: &str = "custom";
/// The level of runs on a day's challenge.
pub const DAILY: &str = "daily";

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct RunId(pub i64);

impl fmt::Display for RunId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Mode {
    /// A level, freshly dealt.
    Solo,
    /// A chosen seed, size or puzzle, or a daily played again.
    Practice,
    /// The one ranked attempt at a day's challenge.
    Daily,
    Race,
    Coop,
    /// Another run's board, with its player as a ghost.
    Challenge,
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
        }
    }

    pub fn is_shared(self) -> bool {
        matches!(self, Self::Race | Self::Coop)
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RunSpec {
    pub mode: Mode,
    /// One of the game's levels, [`DAILY`], or the game's word for a custom board.
    pub level: String,
    /// The edition that it was dealt in.
    pub edition: Edition,
    pub seed: Seed,
    /// The day whose challenge this board is.
    pub day: Option<Day>,
    pub custom: Option<String>,
    pub seats: usize,
    /// The run that a challenge takes on.
    pub against: Option<RunId>,
}

impl RunSpec {
    pub fn solo(mode: Mode, spec: &GameSpec, level: &str, seed: Seed) -> Self {
        Self {
            mode,
            level: level.into(),
            edition: spec.edition_of(level),
            seed,
            day: None,
            custom: None,
            seats: 1,
            against: None,
        }
    }

    /// What the game is asked to deal for it.
    pub fn deal_request(&self, spec: &GameSpec, party: Vec<&'static str>) -> DealRequest {
        let level = spec.dealt_from(&self.level).unwrap_or(spec.default_level());
        DealRequest {
            level,
            seed: self.seed,
            party,
            custom: self.custom.clone(),
        }
    }
}
