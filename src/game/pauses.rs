//! What a run's pauses have come to, and what they cost on a board.
//!
//! A paused puzzle can be planned from a screenshot, and a fight can be slowed by pausing it over and over. Nobody can
//! tell that from a doorbell, so every pause pays for what it could have gained, and no more.

use super::Millis;
use serde::{Deserialize, Serialize};

/// A puzzle that was paused for longer than this in all is marked on the boards.
pub const LONG_PAUSE: Millis = 60_000;
/// In quarters: an interruption counts as a quarter of a chosen pause.
const FREE_FIGHT_PAUSES: u32 = 3 * 4;
const PERCENT_A_FIGHT_PAUSE: u32 = 2;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum PauseCause {
    /// They pressed a key for it, left, or made the window too small.
    Player,
    /// The link dropped or froze.
    Link,
    /// A stop or a crash. It never counts.
    #[default]
    Server,
}

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Pauses {
    /// Of the last pause.
    cause: PauseCause,
    chosen_ms: Millis,
    link_ms: Millis,
    /// From before pauses were charged.
    uncharged_ms: Millis,
    fight_quarters: u32,
}

impl Pauses {
    pub(super) fn uncharged(length: Millis) -> Self {
        Self {
            uncharged_ms: length,
            ..Self::default()
        }
    }

    pub(super) fn begin(&mut self, cause: PauseCause, in_a_fight: bool) {
        self.cause = cause;
        if !in_a_fight {
            return;
        }
        let quarters = match cause {
            PauseCause::Player => 4,
            PauseCause::Link => 1,
            PauseCause::Server => 0,
        };
        self.fight_quarters = self.fight_quarters.saturating_add(quarters);
    }

    /// With the last pause made longer by `length`.
    pub(super) fn after(mut self, length: Millis) -> Self {
        match self.cause {
            PauseCause::Player => self.chosen_ms = self.chosen_ms.saturating_add(length),
            PauseCause::Link => self.link_ms = self.link_ms.saturating_add(length),
            PauseCause::Server => {}
        }
        self
    }

    /// All but the server's.
    pub(super) fn length(&self) -> Millis {
        self.chosen_ms
            .saturating_add(self.link_ms)
            .saturating_add(self.uncharged_ms)
    }

    /// What a puzzle's rank time grows by. Planning cannot save more than the level's `bronze` time, which is what a
    /// modest player needs for all of it. A tenth of that is free for a link that dropped.
    pub(super) fn time_charged(&self, bronze: Millis) -> Millis {
        let charged_link_ms = self.link_ms.saturating_sub(bronze / 10);
        self.chosen_ms.saturating_add(charged_link_ms).min(bronze)
    }

    /// How much of a real-time run's score is taken off.
    pub(super) fn percent_charged(&self) -> u32 {
        let charged_pauses = self.fight_quarters.saturating_sub(FREE_FIGHT_PAUSES) / 4;
        (charged_pauses * PERCENT_A_FIGHT_PAUSE).min(100)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_few_pauses_in_fights_are_free_and_many_cost_everything() {
        let percent = |cause, in_a_fight, times| {
            let mut pauses = Pauses::default();
            for _ in 0..times {
                pauses.begin(cause, in_a_fight);
            }
            pauses.percent_charged()
        };
        assert_eq!(
            [3, 4, 13, 60].map(|times| percent(PauseCause::Player, true, times)),
            [0, 2, 20, 100]
        );
        assert_eq!(
            [15, 16].map(|times| percent(PauseCause::Link, true, times)),
            [0, 2]
        );
        assert_eq!(
            [
                percent(PauseCause::Player, false, 99),
                percent(PauseCause::Server, true, 99)
            ],
            [0, 0]
        );
    }
}
