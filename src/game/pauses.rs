//! What a run's pauses have come to, and what they do to its figure.
//!
//! A paused puzzle can be planned from a screenshot, and a fight can be slowed by pausing it over and over. Nobody can
//! tell that from a doorbell or a dropped link, so all pauses cost alike, but for those that the server caused.

use super::Millis;
use serde::{Deserialize, Serialize};

/// In each pause, a puzzle's clock runs on for at most this long.
pub const MAX_PAUSE_CHARGE: Millis = 60_000;
const FREE_FIGHT_PAUSES_A_FLOOR: u32 = 3;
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

/// How the time or score that a world counts for itself becomes the run's figure.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PauseCharge {
    /// What the pauses so far add to the time, and the percentage that they take off the score.
    SoFar { time: Millis, percent: u32 },
    /// The figure of a stored result. A film does not hold the pauses, so a replay is given this at its end.
    Settled { rank_time: Millis, score: i64 },
}

impl Default for PauseCharge {
    fn default() -> Self {
        Self::SoFar {
            time: 0,
            percent: 0,
        }
    }
}

impl PauseCharge {
    pub fn applied_to_time(self, own_time: Millis) -> Millis {
        match self {
            Self::SoFar { time, .. } => own_time.saturating_add(time),
            Self::Settled { rank_time, .. } => rank_time,
        }
    }

    pub fn applied_to_score(self, own_score: i64) -> i64 {
        match self {
            Self::SoFar { percent, .. } => own_score - own_score * i64::from(percent) / 100,
            Self::Settled { score, .. } => score,
        }
    }
}

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Pauses {
    /// Of the last pause.
    cause: PauseCause,
    last_ms: Millis,
    charged_ms: Millis,
    /// A pause has outlasted [`MAX_PAUSE_CHARGE`].
    stood_long: bool,
    /// The floor of the last pause in a fight, and how many there have been on it.
    floor: u32,
    fight_pauses_on_floor: u32,
    charged_fight_pauses: u32,
}

impl Pauses {
    /// `fight_floor` is the floor, if the pause stops a fight.
    pub(super) fn begin(&mut self, cause: PauseCause, fight_floor: Option<u32>) {
        self.cause = cause;
        self.last_ms = 0;
        if cause == PauseCause::Server {
            return;
        }
        let Some(floor) = fight_floor else {
            return;
        };
        if floor != self.floor {
            self.floor = floor;
            self.fight_pauses_on_floor = 0;
        }
        self.fight_pauses_on_floor = self.fight_pauses_on_floor.saturating_add(1);
        if self.fight_pauses_on_floor > FREE_FIGHT_PAUSES_A_FLOOR {
            self.charged_fight_pauses = self.charged_fight_pauses.saturating_add(1);
        }
    }

    /// With the last pause made longer by `length`.
    pub(super) fn after(mut self, length: Millis) -> Self {
        if self.cause == PauseCause::Server {
            return self;
        }
        let charge = length.min(self.time_left_to_charge());
        self.charged_ms = self.charged_ms.saturating_add(charge);
        self.last_ms = self.last_ms.saturating_add(length);
        self.stood_long |= self.last_ms > MAX_PAUSE_CHARGE;
        self
    }

    /// For how much longer the last pause would keep a puzzle's clock running.
    pub(super) fn time_left_to_charge(&self) -> Millis {
        if self.cause == PauseCause::Server {
            return 0;
        }
        MAX_PAUSE_CHARGE.saturating_sub(self.last_ms)
    }

    /// What a puzzle's time grows by.
    pub(super) fn time_charged(&self) -> Millis {
        self.charged_ms
    }

    /// How much of a real-time run's score is taken off.
    pub(super) fn percent_charged(&self) -> u32 {
        let percent = self
            .charged_fight_pauses
            .saturating_mul(PERCENT_A_FIGHT_PAUSE);
        percent.min(100)
    }

    pub(super) fn stood_long(&self) -> bool {
        self.stood_long
    }
}

/// The pauses in a save of format 2.
#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct PausesV2 {
    cause: PauseCause,
    chosen_ms: Millis,
    link_ms: Millis,
    uncharged_ms: Millis,
    /// A chosen pause in a fight counted four, and a dropped link one. Twelve were free.
    fight_quarters: u32,
}

impl PausesV2 {
    /// Format 1 had only the length of the pauses. They were free, and the one that an upgrade ends is the server's.
    pub(super) fn from_version_1(length: Millis) -> Self {
        Self {
            uncharged_ms: length,
            ..Self::default()
        }
    }

    /// What had been charged stays charged. In a puzzle that was at most the level's `bronze` time, of which a tenth
    /// was free for a dropped link.
    pub(super) fn upgraded(self, bronze: Millis) -> Pauses {
        let charged_link_ms = self.link_ms.saturating_sub(bronze / 10);
        let length = self
            .chosen_ms
            .saturating_add(self.link_ms)
            .saturating_add(self.uncharged_ms);
        Pauses {
            cause: self.cause,
            charged_ms: self.chosen_ms.saturating_add(charged_link_ms).min(bronze),
            stood_long: length > MAX_PAUSE_CHARGE,
            charged_fight_pauses: self.fight_quarters.saturating_sub(12) / 4,
            ..Pauses::default()
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn three_pauses_in_fights_are_free_on_each_floor() {
        let percent = |cause, times_by_floor: &[u32]| {
            let mut pauses = Pauses::default();
            for (floor, &times) in (0..).zip(times_by_floor) {
                for _ in 0..times {
                    pauses.begin(cause, Some(floor));
                    pauses.begin(cause, None);
                }
            }
            pauses.percent_charged()
        };
        for cause in [PauseCause::Player, PauseCause::Link] {
            assert_eq!(percent(cause, &[3, 3, 3, 3]), 0);
            assert_eq!(percent(cause, &[4, 0, 5]), 6);
            assert_eq!(percent(cause, &[60]), 100);
        }
        assert_eq!(percent(PauseCause::Server, &[99]), 0);
    }

    #[test]
    fn each_pause_adds_at_most_a_minute_and_only_a_longer_one_is_marked() {
        let charge = |lengths: &[Millis]| {
            let mut pauses = Pauses::default();
            for length in lengths {
                pauses.begin(PauseCause::Player, None);
                pauses = pauses.after(length / 2).after(length / 2);
            }
            (pauses.time_charged(), pauses.stood_long())
        };
        assert_eq!(charge(&[40_000, 60_000]), (100_000, false));
        assert_eq!(charge(&[100_000, 14_000, 100_000]), (134_000, true));
    }
}
