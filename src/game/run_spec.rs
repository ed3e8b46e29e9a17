//! What is fixed about a run before it starts: its mode, level, seed and seats. A run is one game from start to end.

use super::{DealRequest, Edition, GameSpec, Level, Mode, Seating, SecretSeed, Stakes, Variant};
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

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct SeriesId(pub i64);

impl SeriesId {
    /// The arcade's own series, whose rounds are numbered by their day.
    pub const DAILIES: Self = Self(1);
}

/// With a game, it names a round.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct RoundId {
    pub series: SeriesId,
    pub number: i64,
}

impl RoundId {
    pub fn daily(day: Day) -> Self {
        Self {
            series: SeriesId::DAILIES,
            number: day.0,
        }
    }

    /// `None` unless it is a daily.
    pub fn day(self) -> Option<Day> {
        (self.series == SeriesId::DAILIES).then_some(Day(self.number))
    }

    /// Whether it is for a cup's players, and not for everybody as a daily is.
    pub fn has_audience(self) -> bool {
        self.series != SeriesId::DAILIES
    }
}

/// Where a run's deal came from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Origin {
    /// Nobody had seen it.
    Fresh,
    /// The player gave a seed or a board.
    Chosen,
    Round(RoundId),
    /// The run that it takes on.
    Run(RunId),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RunSpec {
    pub mode: Mode,
    /// One of the game's levels, [`DAILY`], or the game's word for a custom board.
    pub level: String,
    /// The edition that it was dealt in.
    pub edition: Edition,
    pub seed: SecretSeed,
    /// The round whose deal this is, whether or not the run counts for it.
    pub round: Option<RoundId>,
    pub custom: Option<String>,
    pub variant: Variant,
    pub seats: usize,
    /// The run that a challenge takes on.
    pub against: Option<RunId>,
}

impl RunSpec {
    pub fn solo(mode: Mode, spec: &GameSpec, level: &str, seed: impl Into<SecretSeed>) -> Self {
        Self {
            mode,
            level: level.into(),
            edition: spec.edition_of(level),
            seed: seed.into(),
            round: None,
            custom: None,
            variant: spec
                .dealt_from(level)
                .map(Level::first_variant)
                .unwrap_or_default(),
            seats: 1,
            against: None,
        }
    }

    pub fn seating(&self) -> Seating {
        self.mode.seating()
    }

    pub fn stakes(&self) -> Stakes {
        self.mode.stakes()
    }

    pub fn origin(&self) -> Origin {
        match (self.against, self.round) {
            (Some(run), _) => Origin::Run(run),
            (None, Some(round)) => Origin::Round(round),
            (None, None) if self.stakes() == Stakes::Nothing => Origin::Chosen,
            (None, None) => Origin::Fresh,
        }
    }

    /// The round that this run is its player's one try at.
    pub fn try_at(&self) -> Option<RoundId> {
        if self.stakes() == Stakes::Round {
            self.round
        } else {
            None
        }
    }

    /// The day of the daily whose deal this is.
    pub fn day(&self) -> Option<Day> {
        self.round?.day()
    }

    /// `None` unless its level is a ladder.
    pub fn rung(&self) -> Option<u8> {
        self.variant.rung_number()
    }

    /// What the game is asked to deal for it.
    pub fn deal_request(&self, spec: &GameSpec, party: Vec<&'static str>) -> DealRequest {
        let level = spec.dealt_from(&self.level).unwrap_or(spec.default_level());
        DealRequest {
            level,
            seed: self.seed.expose_seed(),
            party,
            custom: self.custom.clone(),
            variant: self.variant.clone(),
        }
    }
}
