//! A round: one deal, and one try for each of its audience while it is open.

use crate::calendar::Moment;
use crate::game::{Edition, RoundId, SecretSeed};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Round {
    pub id: RoundId,
    pub game: String,
    pub level: String,
    /// An upgrade that changes the rules deals an open round anew. It gives nobody a second try.
    pub edition: Edition,
    pub seed: SecretSeed,
    pub window: Window,
    pub audience: Audience,
}

/// When a round can be played.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Window {
    pub opens_at: Moment,
    /// A try must start before this.
    pub ends_at: Moment,
    /// A try must end before this. Until then the deal is a secret.
    pub closes_at: Moment,
}

impl Window {
    /// That of a round that has closed for good, whatever the clock says.
    pub const CLOSED: Self = Self {
        opens_at: Moment(0),
        ends_at: Moment(0),
        closes_at: Moment(0),
    };

    pub fn takes_new_tries(self, now: Moment) -> bool {
        self.opens_at <= now && now < self.ends_at
    }

    pub fn has_closed(self, now: Moment) -> bool {
        now >= self.closes_at
    }
}

/// Who may play a round, and see its runs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Audience {
    Everybody,
    /// The players who are listed under this number.
    Members(i64),
}
