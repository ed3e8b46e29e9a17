//! Looks for signs that a program played a run, and not a person.
//!
//! A puzzle can be solved elsewhere and its keys sent all at once. So a run does not rank if its average speed is
//! over the arcade's limit, or if its keys came in a larger burst than network lag could explain.

use super::{Input, Millis, PointerAction, Unranked};
use crate::term::{Key, KeyEvent, KeyKind};
use serde::{Deserialize, Serialize};

/// A link that stalls delivers its keys in a burst. This much typing at the speed limit may come at once: a stall of
/// two seconds, and some to spare.
const MAX_BURST_TIME: Millis = 2500;
/// Keys that come within this time of the first of them count as one packet.
const PACKET_TIME: Millis = 250;
/// A run of fewer keys than this can come in one packet by lag alone.
const MIN_KEYS_TO_SUSPECT: u64 = 12;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct TypingCheck {
    /// Presses, with repeats of one key counted once.
    keys: u64,
    /// Only in a save of an earlier release, which played pasted keys.
    pasted: bool,
    /// More keys came in a short time than lag could have bunched.
    bunched: bool,
    /// The most keys that came together.
    largest_packet: u64,
    #[serde(skip)]
    last_key: Option<Key>,
    #[serde(skip)]
    packet_started_at: Millis,
    #[serde(skip)]
    keys_in_packet: u64,
    /// A leaky bucket. Divided by the speed limit, it is the time at which typing at that limit would have caught up
    /// with the keys so far. It is kept multiplied so that no division rounds it.
    #[serde(skip)]
    bucket: u64,
}

impl TypingCheck {
    pub(super) fn has_seen_no_keys(&self) -> bool {
        self.keys == 0
    }

    pub(super) fn note(&mut self, input: Input, now: Millis, max_keys_per_second: u32) {
        match input {
            Input::Key(KeyEvent { key, kind, .. }) => {
                if kind != KeyKind::Press || self.last_key == Some(key) {
                    return;
                }
                self.last_key = Some(key);
            }
            Input::Pointer(pointer) if pointer.action == PointerAction::Press => {
                self.last_key = None;
            }
            _ => return,
        }
        self.keys = self.keys.saturating_add(1);

        if now > self.packet_started_at + PACKET_TIME {
            self.packet_started_at = now;
            self.keys_in_packet = 0;
        }
        self.keys_in_packet += 1;
        self.largest_packet = self.largest_packet.max(self.keys_in_packet);

        let limit = u64::from(max_keys_per_second);
        self.bucket = self.bucket.max(now * limit) + 1000;
        if limit > 0 && self.bucket > (now + MAX_BURST_TIME) * limit {
            self.bunched = true;
        }
    }

    /// Why a run that took `time` cannot rank. A limit of 0 allows any speed. Bursts matter only in a game that
    /// `can_be_planned`, since only there can the keys be worked out first and sent afterwards.
    pub(super) fn objection(
        &self,
        time: Millis,
        max_keys_per_second: u32,
        can_be_planned: bool,
    ) -> Option<Unranked> {
        if self.pasted {
            return Some(Unranked::Pasted);
        }
        if max_keys_per_second == 0 {
            return None;
        }
        if self.keys.saturating_mul(1000) > time.saturating_mul(max_keys_per_second.into()) {
            return Some(Unranked::TooFast(max_keys_per_second));
        }
        let nine_tenths = self.keys - self.keys / 10;
        let came_in_one_packet =
            self.keys >= MIN_KEYS_TO_SUSPECT && self.largest_packet >= nine_tenths;
        if can_be_planned && (self.bunched || came_in_one_packet) {
            return Some(Unranked::Bunched);
        }
        None
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Judges `keys` different keys, each at the time that `at` gives it, in a run of a minute.
    fn objection(keys: u64, at: impl Fn(u64) -> Millis) -> Option<Unranked> {
        let mut check = TypingCheck::default();
        for index in 0..keys {
            check.note(
                Input::Key(KeyEvent::press([Key::Up, Key::Left][index as usize % 2])),
                at(index),
                15,
            );
        }
        check.objection(60_000, 15, true)
    }

    #[test]
    fn a_held_key_counts_once() {
        let mut check = TypingCheck::default();
        for key in crate::term::keys("jjjjjjjjjjllllllllllj") {
            check.note(Input::Key(key), 0, 3);
        }
        assert_eq!(check.objection(1000, 3, true), None);
        assert_eq!(check.objection(999, 3, true), Some(Unranked::TooFast(3)));
        assert_eq!(check.objection(0, 0, true), None);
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
            let typed_at = key * 70;
            if (500..2500).contains(&typed_at) {
                2500
            } else {
                typed_at
            }
        };
        assert_eq!(
            [objection(40, lagged), objection(400, lagged)],
            [None, None]
        );
    }
}
