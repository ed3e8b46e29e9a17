//! Signs that a run was not played by hand.

use super::Millis;
use crate::term::{Key, KeyEvent, KeyKind};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Conduct {
    /// Presses, with repeats of one key counted once.
    keys: u64,
    pasted: bool,
    #[serde(skip)]
    last: Option<Key>,
}

impl Conduct {
    pub(super) fn note(&mut self, event: KeyEvent) {
        self.pasted |= event.pasted;
        if event.kind == KeyKind::Press && self.last.replace(event.key) != Some(event.key) {
            self.keys = self.keys.saturating_add(1);
        }
    }

    /// Why a run that took `time` cannot rank. A `keys_per_second` of 0 allows any speed.
    pub fn objection(&self, time: Millis, keys_per_second: u32) -> Option<String> {
        let allowed = time.saturating_mul(keys_per_second.into());
        if self.pasted {
            Some("keys were pasted".into())
        } else if keys_per_second > 0 && self.keys.saturating_mul(1000) > allowed {
            Some(format!("faster than {keys_per_second} keys a second"))
        } else {
            None
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::term::keys;

    fn after(events: Vec<KeyEvent>) -> Conduct {
        let mut conduct = Conduct::default();
        events.into_iter().for_each(|event| conduct.note(event));
        conduct
    }

    #[test]
    fn a_held_key_counts_once() {
        let conduct = after(keys("jjjjjjjjjjllllllllllj"));
        assert_eq!(conduct.objection(1000, 3), None);
        assert_eq!(conduct.objection(999, 3).unwrap(), "faster than 3 keys a second");
        assert_eq!(conduct.objection(0, 0), None);
    }

    #[test]
    fn one_pasted_key_is_enough() {
        let conduct = after(vec![KeyEvent { pasted: true, ..KeyEvent::press(Key::Char('j')) }]);
        assert_eq!(conduct.objection(60_000, 0).unwrap(), "keys were pasted");
    }
}
