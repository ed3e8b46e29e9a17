//! Keeps the keys that were meant for a game from acting on its result screen.

use crate::term::Key;
use std::time::{Duration, Instant};

/// A result screen takes no key for this long: the player may still be pressing the game's.
pub const RESULT_KEY_DELAY: Duration = Duration::from_secs(1);
/// A terminal sends the repeats of a held key as presses. A longer gap between two means that it was let go.
const MAX_REPEAT_GAP: Duration = Duration::from_millis(300);

#[derive(Default)]
pub struct LeftoverKeys {
    /// The last key that was left over, and when it came.
    last: Option<(Key, Instant)>,
}

impl LeftoverKeys {
    /// Whether `key` came too soon after the end of the run, or has been held down since then.
    pub fn catch(&mut self, key: Key, ended_at: Instant, now: Instant) -> bool {
        let is_too_soon = now < ended_at + RESULT_KEY_DELAY;
        let is_still_held = self
            .last
            .is_some_and(|(last, at)| last == key && now < at + MAX_REPEAT_GAP);
        if !is_too_soon && !is_still_held {
            return false;
        }
        self.last = Some((key, now));
        true
    }
}
