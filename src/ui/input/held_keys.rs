//! Works out which keys are held, on a terminal that reports only presses.
//!
//! A held key repeats: first after a delay, then quickly. So a walk lasts until its next repeat is overdue.
//!
//! Only the key that was pressed last repeats. If a player holds `s` and then adds `d`, the terminal sends only `d`
//! from then on, just as if `s` had been let go. So the key that repeats keeps an earlier walk going too, but only for
//! a while.

use crate::game::{Action, Hold};
use crate::term::{Key, KeyEvent, KeyKind};
use std::ops::Range;
use std::time::{Duration, Instant};

/// Until the keyboard has shown its own. Most wait 250 to 660 ms, and then repeat 10 to 40 times a second.
const USUAL_DELAY: Duration = Duration::from_millis(500);
const USUAL_INTERVAL: Duration = Duration::from_millis(40);
const PLAUSIBLE_DELAYS: Range<Duration> = Duration::from_millis(140)..Duration::from_millis(900);
/// No finger taps one key faster than this, so anything faster is the keyboard repeating it.
const MIN_TAP_GAP: Duration = Duration::from_millis(115);
/// How much later than expected a repeat may come over a network.
const JITTER: Duration = Duration::from_millis(50);
/// How long a walking key is taken as held after it was last seen, while the key of the other axis repeats. It bounds
/// how far a wrong guess carries the hero.
const MAX_HOLD_IN_DIAGONAL: Duration = Duration::from_millis(1500);
/// The same, while a key repeats that is not for walking.
const MAX_HOLD_UNDER_OTHER_KEY: Duration = Duration::from_millis(800);

/// Indices into [`HeldKeys::walking`].
const HORIZONTAL: usize = 0;
const VERTICAL: usize = 1;

fn other_axis(axis: usize) -> usize {
    if axis == HORIZONTAL {
        VERTICAL
    } else {
        HORIZONTAL
    }
}

/// How a keyboard repeats, as far as it has shown.
#[derive(Clone, Copy)]
pub struct RepeatTiming {
    /// From a press to its first repeat.
    delay: Duration,
    /// Between the later repeats.
    interval: Duration,
}

impl Default for RepeatTiming {
    fn default() -> Self {
        Self {
            delay: USUAL_DELAY,
            interval: USUAL_INTERVAL,
        }
    }
}

impl RepeatTiming {
    /// Learns from a repeat that came after `gap`. If the gap before it was long, that one was the delay.
    fn learn(&mut self, gap: Duration, gap_before: Option<Duration>) {
        match gap_before {
            Some(delay) if PLAUSIBLE_DELAYS.contains(&delay) => self.delay = delay,
            _ => self.interval = (self.interval * 3 + gap) / 4,
        }
    }

    /// How long to wait for the next repeat after `press`, before its key is taken as let go.
    fn timeout_after(&self, press: KeyPress) -> Duration {
        // The first repeat looks like a second tap, but for coming just when one was due.
        let is_first_repeat = press
            .gap
            .is_some_and(|gap| gap.abs_diff(self.delay) < JITTER / 2);
        let expected = if press.is_repeat() || is_first_repeat {
            self.interval * 2
        } else {
            self.delay
        };
        expected + JITTER
    }
}

#[derive(Clone, Copy)]
struct KeyPress {
    key: Key,
    at: Instant,
    /// The time since the press before it, if that was of the same key.
    gap: Option<Duration>,
}

impl KeyPress {
    fn is_repeat(&self) -> bool {
        self.gap.is_some_and(|gap| gap < MIN_TAP_GAP)
    }
}

#[derive(Clone, Copy)]
struct WalkingKey {
    key: Key,
    last_seen: Instant,
}

#[derive(Default)]
pub struct HeldKeys {
    last_press: Option<KeyPress>,
    /// The key that is down on each axis.
    walking: [Option<WalkingKey>; 2],
    /// It stays down for the length of a fight, which frees the repeats for walking.
    attacking: Option<Key>,
    /// When the last key's next repeat is overdue.
    repeat_deadline: Option<Instant>,
}

impl HeldKeys {
    /// Takes a press of an action's key, and gives the presses and releases that the game should see.
    pub fn press(
        &mut self,
        action: &Action,
        timing: &mut RepeatTiming,
        now: Instant,
    ) -> Vec<KeyEvent> {
        let key = action.key;
        let same_key_before = self.last_press.filter(|last| last.key == key);
        let gap = same_key_before.map(|last| now - last.at);
        let press = KeyPress { key, at: now, gap };
        if let Some(before) = same_key_before
            && press.is_repeat()
        {
            timing.learn(now - before.at, before.gap);
        }

        let mut events = Vec::new();
        match action.hold {
            Hold::WalkHorizontally => self.walk(HORIZONTAL, press, timing, &mut events),
            Hold::WalkVertically => self.walk(VERTICAL, press, timing, &mut events),
            Hold::Attack => self.attack(key, &mut events),
            Hold::Stop => self.stop_walking(&mut events),
            Hold::No if press.is_repeat() => {}
            Hold::No => events.push(KeyEvent::press(key)),
        }
        self.last_press = Some(press);
        self.repeat_deadline = Some(now + timing.timeout_after(press));
        events
    }

    fn walk(
        &mut self,
        axis: usize,
        press: KeyPress,
        timing: &RepeatTiming,
        events: &mut Vec<KeyEvent>,
    ) {
        let was_down = self.walking[axis].is_some_and(|walking| walking.key == press.key);
        let keeps_other_axis = if was_down {
            // A key that comes again after another one was pressed anew, and so does not go on with a diagonal.
            press.gap.is_some()
        } else {
            self.may_still_be_held(other_axis(axis), timing, press.at)
        };
        if !keeps_other_axis {
            self.release_axis(other_axis(axis), events);
        }
        if !was_down {
            self.release_axis(axis, events);
            events.push(KeyEvent::press(press.key));
        }
        self.walking[axis] = Some(WalkingKey {
            key: press.key,
            last_seen: press.at,
        });
    }

    /// Whether the key on that axis has missed no repeat so far.
    fn may_still_be_held(&self, axis: usize, timing: &RepeatTiming, now: Instant) -> bool {
        let Some(walking) = self.walking[axis] else {
            return false;
        };
        let was_repeating = self
            .last_press
            .is_some_and(|last| last.key == walking.key && last.is_repeat());
        let max_silence = if was_repeating {
            timing.interval * 3 / 2
        } else {
            timing.delay
        };
        now - walking.last_seen <= max_silence
    }

    fn attack(&mut self, key: Key, events: &mut Vec<KeyEvent>) {
        if self.attacking == Some(key) {
            return;
        }
        self.stop_attacking(events);
        self.attacking = Some(key);
        events.push(KeyEvent::press(key));
    }

    fn stop_attacking(&mut self, events: &mut Vec<KeyEvent>) {
        if let Some(key) = self.attacking.take() {
            events.push(KeyEvent::new(key, KeyKind::Release));
        }
    }

    fn release_axis(&mut self, axis: usize, events: &mut Vec<KeyEvent>) {
        if let Some(walking) = self.walking[axis].take() {
            events.push(KeyEvent::new(walking.key, KeyKind::Release));
        }
    }

    /// Adds the releases to `events`.
    pub fn stop_walking(&mut self, events: &mut Vec<KeyEvent>) {
        self.release_axis(HORIZONTAL, events);
        self.release_axis(VERTICAL, events);
    }

    /// Gives the releases of what has stopped repeating.
    pub fn tick(&mut self, now: Instant, is_in_a_fight: bool) -> Vec<KeyEvent> {
        let mut events = Vec::new();
        if self.repeat_deadline.is_some_and(|deadline| deadline <= now) {
            self.repeat_deadline = None;
            self.stop_walking(&mut events);
        }
        for axis in [HORIZONTAL, VERTICAL] {
            if self
                .walk_deadline(axis)
                .is_some_and(|deadline| deadline <= now)
            {
                self.release_axis(axis, &mut events);
            }
        }
        if !is_in_a_fight && self.repeat_deadline.is_none() {
            self.stop_attacking(&mut events);
        }
        events
    }

    /// When [`HeldKeys::tick`] may have something to release.
    pub fn due(&self) -> Option<Instant> {
        let deadlines = [
            self.repeat_deadline,
            self.walk_deadline(HORIZONTAL),
            self.walk_deadline(VERTICAL),
        ];
        deadlines.into_iter().flatten().min()
    }

    /// When the walk on that axis ends, if another key is the one that repeats.
    fn walk_deadline(&self, axis: usize) -> Option<Instant> {
        let walking = self.walking[axis]?;
        let repeating = self.last_press?.key;
        if repeating == walking.key {
            return None;
        }
        let is_diagonal =
            self.walking[other_axis(axis)].is_some_and(|other| other.key == repeating);
        let max_hold = if is_diagonal {
            MAX_HOLD_IN_DIAGONAL
        } else {
            MAX_HOLD_UNDER_OTHER_KEY
        };
        Some(walking.last_seen + max_hold)
    }

    /// Forgets what is down, and releases nothing.
    pub fn clear(&mut self) {
        self.walking = [None; 2];
        self.attacking = None;
        self.repeat_deadline = None;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    static ACTIONS: [Action; 4] = [
        Action::letter("down", 's').held(Hold::WalkVertically),
        Action::letter("right", 'd').held(Hold::WalkHorizontally),
        Action::letter("left", 'a').held(Hold::WalkHorizontally),
        Action::letter("fire", 'f').held(Hold::Attack),
    ];
    const FIGHT_ENDS_AT: u64 = 3000;

    /// A key that is down for that span of milliseconds.
    type HeldLetter = (char, Range<u64>);

    /// A keyboard's repeats, in milliseconds.
    struct Keyboard {
        delay: u64,
        interval: u64,
    }

    const USUAL: Keyboard = Keyboard {
        delay: 500,
        interval: 40,
    };
    const SLOW: Keyboard = Keyboard {
        delay: 660,
        interval: 40,
    };
    const QUICK: Keyboard = Keyboard {
        delay: 250,
        interval: 30,
    };

    impl Keyboard {
        /// What it sends in that millisecond. Only the key that was pressed last repeats.
        fn sends(&self, holds: &[HeldLetter], millis: u64) -> Option<char> {
            let (letter, span) = holds.iter().rfind(|(_, span)| span.start <= millis)?;
            let held_for = millis - span.start;
            let repeats =
                held_for >= self.delay && (held_for - self.delay).is_multiple_of(self.interval);
            (span.contains(&millis) && (held_for == 0 || repeats)).then_some(*letter)
        }
    }

    /// What the game is told, such as `+s@0 -s@900`.
    fn told(holds: &[HeldLetter], keyboard: Keyboard) -> String {
        let start = Instant::now();
        let mut held_keys = HeldKeys::default();
        let mut timing = RepeatTiming::default();
        let mut told = Vec::new();
        for millis in 0..6000 {
            let now = start + Duration::from_millis(millis);
            let mut events = held_keys.tick(now, millis < FIGHT_ENDS_AT);
            if let Some(letter) = keyboard.sends(holds, millis) {
                let action = ACTIONS
                    .iter()
                    .find(|action| action.key == Key::Char(letter));
                events.extend(held_keys.press(action.unwrap(), &mut timing, now));
            }
            for event in events {
                let sign = if event.kind == KeyKind::Press {
                    '+'
                } else {
                    '-'
                };
                told.push(format!("{sign}{}@{millis}", event.key));
            }
        }
        told.join(" ")
    }

    #[test]
    fn a_second_direction_joins_and_both_end_with_their_repeats() {
        assert_eq!(
            told(&[('s', 0..1300), ('d', 300..1300)], USUAL),
            "+s@0 +d@300 -d@1410 -s@1410"
        );
        assert_eq!(
            told(&[('s', 0..60), ('d', 300..2900)], USUAL),
            "+s@0 +d@300 -s@1500 -d@3010"
        );
    }

    #[test]
    fn a_tap_goes_a_short_way_and_a_key_that_was_let_go_joins_nothing() {
        assert_eq!(told(&[('d', 0..60)], USUAL), "+d@0 -d@550");
        assert_eq!(
            told(&[('s', 0..1000), ('d', 1080..1100)], USUAL),
            "+s@0 -s@1080 +d@1080 -d@1630"
        );
        assert_eq!(
            told(&[('d', 0..60), ('a', 200..260)], USUAL),
            "+d@0 -d@200 +a@200 -a@750"
        );
    }

    #[test]
    fn a_keyboards_own_delay_is_learnt_from_one_hold() {
        let slow = told(&[('d', 0..1000), ('d', 2000..3000)], SLOW);
        assert_eq!(slow, "+d@0 -d@550 +d@660 -d@1110 +d@2000 -d@3110");
        assert!(told(&[('d', 0..1000), ('d', 2000..2050)], QUICK).ends_with("+d@2000 -d@2300"));
    }

    #[test]
    fn fire_lasts_as_long_as_the_fight_and_carries_the_walk_a_short_way() {
        assert_eq!(
            told(&[('d', 0..2000), ('f', 700..2000)], USUAL),
            "+d@0 +f@700 -d@1460 -f@3000"
        );
    }
}
