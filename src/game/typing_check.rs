//! Signs that a run was not played by hand.

use super::{Input, Millis, Pointer, Stroke, Unranked};
use crate::term::{Key, KeyEvent, KeyKind};
use serde::{Deserialize, Serialize};

/// Lag may bunch this many milliseconds of the fastest allowed typing: two seconds, and some to spare.
const LONGEST_BUNCH: u64 = 2500;
/// Keys that are no further than this from the first of them came together.
const TOGETHER: Millis = 250;
/// A run of fewer keys than this can come all at once by lag alone.
const FEW_KEYS: u64 = 12;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct TypingCheck {
    /// Presses, with repeats of one key counted once.
    keys: u64,
    pasted: bool,
    /// More keys came in a short time than lag could have bunched.
    bunched: bool,
    /// The most keys that came together.
    largest_packet: u64,
    #[serde(skip)]
    last: Option<Key>,
    /// When the latest keys that came together began, and their number.
    #[serde(skip)]
    packet: (Millis, u64),
    /// When typing at the limit would have produced the keys so far, in thousandths of a key.
    #[serde(skip)]
    earned_at: u64,
}

impl TypingCheck {
    pub(super) fn is_idle(&self) -> bool {
        self.keys == 0
    }

    pub(super) fn note(&mut self, input: Input, now: Millis, keys_per_second: u32) {
        match input {
            Input::Key(KeyEvent { key, kind, pasted }) => {
                self.pasted |= pasted;
                if kind != KeyKind::Press || self.last.replace(key) == Some(key) {
                    return;
                }
            }
            Input::Pointer(Pointer {
                stroke: Stroke::Press,
                ..
            }) => self.last = None,
            _ => return,
        }
        self.keys = self.keys.saturating_add(1);
        self.packet = if now <= self.packet.0 + TOGETHER {
            (self.packet.0, self.packet.1 + 1)
        } else {
            (now, 1)
        };
        self.largest_packet = self.largest_packet.max(self.packet.1);
        let speed = u64::from(keys_per_second);
        self.earned_at = self.earned_at.max(now * speed) + 1000;
        self.bunched |= speed > 0 && self.earned_at > (now + LONGEST_BUNCH) * speed;
    }

    /// Why a run that took `time` cannot rank. A `keys_per_second` of 0 allows any speed. Only a `puzzle` can be
    /// worked out first and sent afterwards.
    pub(super) fn objection(
        &self,
        time: Millis,
        keys_per_second: u32,
        puzzle: bool,
    ) -> Option<Unranked> {
        let all_at_once =
            self.keys >= FEW_KEYS && self.largest_packet >= self.keys - self.keys / 10;
        if self.pasted {
            Some(Unranked::Pasted)
        } else if keys_per_second == 0 {
            None
        } else if self.keys.saturating_mul(1000) > time.saturating_mul(keys_per_second.into()) {
            Some(Unranked::TooFast(keys_per_second))
        } else {
            (puzzle && (self.bunched || all_at_once)).then_some(Unranked::Bunched)
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Judges `keys` different keys, each at the time that `at` gives it, in a run of a minute.
    fn objection(keys: u64, at: impl Fn(u64) -> Millis) -> Option<Unranked> {
        let mut conduct = TypingCheck::default();
        for index in 0..keys {
            conduct.note(
                Input::Key(KeyEvent::press([Key::Up, Key::Left][index as usize % 2])),
                at(index),
                15,
            );
        }
        conduct.objection(60_000, 15, true)
    }

    #[test]
    fn a_held_key_counts_once() {
        let mut conduct = TypingCheck::default();
        for key in crate::term::keys("jjjjjjjjjjllllllllllj") {
            conduct.note(Input::Key(key), 0, 3);
        }
        assert_eq!(conduct.objection(1000, 3, true), None);
        assert_eq!(conduct.objection(999, 3, true), Some(Unranked::TooFast(3)));
        assert_eq!(conduct.objection(0, 0, true), None);
    }

    #[test]
    fn one_pasted_key_is_enough() {
        let mut conduct = TypingCheck::default();
        conduct.note(
            Input::Key(KeyEvent {
                pasted: true,
                ..KeyEvent::press(Key::Char('j'))
            }),
            0,
            0,
        );
        assert_eq!(conduct.objection(60_000, 0, true), Some(Unranked::Pasted));
    }

    #[test]
    fn a_solution_sent_after_a_wait_does_not_rank() {
        assert_eq!(
            objection(20, |_| 59_000),
            Some(Unranked::Bunched),
            "a short one, in one packet"
        );
        assert_eq!(
            objection(300, |key| 50_000 + key / 25 * 300),
            Some(Unranked::Bunched),
            "a long one, in several"
        );
    }

    #[test]
    fn a_fast_typist_ranks_through_two_seconds_of_lag() {
        let lagged = |key: u64| {
            Some(key * 70)
                .filter(|at| !(500..2500).contains(at))
                .unwrap_or(2500)
        };
        assert_eq!(
            [objection(40, lagged), objection(400, lagged)],
            [None, None]
        );
    }
}
