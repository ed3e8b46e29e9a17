//! What a run came to.

use super::{Millis, Variant};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Outcome {
    Won,
    Lost,
    /// Given up for a new run. The core decides this; no game does.
    Abandoned,
}

impl Outcome {
    pub fn name(self) -> &'static str {
        match self {
            Self::Won => "won",
            Self::Lost => "lost",
            Self::Abandoned => "abandoned",
        }
    }
}

/// How often things happened, under names that never change: `item/lantern`, `drill/x-wing/right`.
pub type Counts = BTreeMap<String, u32>;

/// Boards rank by `score` or `rank_time`, as the game's [`super::Ranking`] says.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct RunSummary {
    /// `None` in a game without points.
    pub score: Option<i64>,
    /// The time played, with a sudoku's penalties.
    pub time: Millis,
    /// The time with everything added: keystrokes over par, and in a [`super::Verdict`] the pauses.
    pub rank_time: Millis,
    /// Added to the result's JSON. The keys are those of [`super::GameSpec::metrics`].
    pub metrics: serde_json::Map<String, serde_json::Value>,
    /// Each seat's hero, by name. Empty on a level without heroes.
    pub heroes: Vec<&'static str>,
    /// The [`super::DealRequest::variant`] that it was dealt with.
    pub variant: Variant,
    /// Added to the sums in each player's profile, also when the run is abandoned. At most 300 names.
    pub counts: Counts,
    /// What happened, in up to 56 characters: "Slain by a charger on floor 2". It leaves the figure to the core.
    pub headline: String,
    /// Up to 9 rows of label and value for the result screen, 56 characters a row. The core adds rank and seed.
    pub breakdown: Vec<(String, String)>,
    /// What follows the figure in the line to paste to friends. It gives nothing of the board away.
    pub share_line: String,
}
