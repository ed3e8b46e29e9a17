//! What the screens remember for a player between visits, without being asked to.

use crate::game::Prefs;
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, BTreeSet};

/// Stored as JSON in the column `habits`, and exported under that name.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct UiState {
    /// The lobby has offered a change of name.
    pub welcomed: bool,
    /// The level last played, by game.
    pub levels: BTreeMap<String, String>,
    /// The hero last played, by game.
    pub heroes: BTreeMap<String, String>,
    /// The games whose tutorial they have finished.
    pub tutored: BTreeSet<String>,
    /// Choices made inside a game, such as its view, by game.
    pub prefs: BTreeMap<String, Prefs>,
    /// They have seen the news up to this Unix time, in seconds.
    pub news_seen: i64,
}
