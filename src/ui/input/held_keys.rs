//! Works out which keys are held, on a terminal that reports only presses.
//!
//! A held key repeats: first after a delay, then quickly. So a walk lasts until its next repeat is overdue.
//!
//! Only the key that was pressed last repeats, so nothing shows whether an earlier one is still down. Three rules settle
//! it. A new direction replaces the old. Two that are pressed together are a diagonal, for as long as the second
//! repeats. Any other key leaves the walk going, until the next direction or the stop key. Outside a fight that holds only
//! for a key that has been seen to repeat, or a tap would carry the hero through the next door.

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
/// Two keys that go down within this time were pressed together.
const MAX_CHORD_GAP: Duration = Duration::from_millis(70);
/// How long a walk goes on after another key has ended its repeats. It is enough to cross a room.
const MAX_UNSEEN_WALK: Duration = Duration::from_secs(3);

/// How a keyboard repeats, as far as it has shown.
#[derive(Clone, Copy)]
pub struct RepeatTiming {
    /// From a press to its first repeat.
    delay: Duration,
    /// The keyboard has shown its delay.
    is_delay_known: bool,
    /// Between the later repeats.
    interval: Duration,
}

impl Default for RepeatTiming {
    fn default() -> Self {
        Self {
            delay: USUAL_DELAY,
            is_delay_known: false,
            interval: USUAL_INTERVAL,
        }
    }
}

impl RepeatTiming {
    /// Learns from a repeat that came after `gap`. If the gap before it was long, that one was the delay.
    fn learn(&mut self, gap: Duration, gap_before: Option<Duration>) {
        match gap_before {
            Some(delay) if PLAUSIBLE_DELAYS.contains(&delay) => {
                self.delay = delay;
                self.is_delay_known = true;
            }
            _ => self.interval = (self.interval * 3 + gap) / 4,
        }
    }

    /// How long to wait for the next repeat of a key that is repeating.
    fn repeat_timeout(&self) -> Duration {
        self.interval * 2 + JITTER
    }

    /// How long to wait for the next repeat after `press`, before its key is taken as let go.
    fn timeout_after(&self, press: KeyPress) -> Duration {
        // The first repeat looks like a second tap, but for coming just when one was due.
        let is_first_repeat = press
            .gap
            .is_some_and(|gap| gap.abs_diff(self.delay) < JITTER / 2);
        if press.is_repeat() || is_first_repeat {
            self.repeat_timeout()
        } else {
            self.delay + JITTER
        }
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

/// A key that the game has been told is down.
#[derive(Clone, Copy)]
struct HeldKey {
    key: Key,
    hold: Hold,
    /// When it is taken as let go.
    until: Instant,
    has_repeated: bool,
}

#[derive(Default)]
pub struct HeldKeys {
    last_press: Option<KeyPress>,
    /// One key, or the two of a diagonal.
    walking: Vec<HeldKey>,
    attacking: Option<HeldKey>,
    /// The attack stays down, however long ago its key was seen.
    is_attack_locked: bool,
    is_in_a_fight: bool,
}

fn release(held: HeldKey) -> KeyEvent {
    KeyEvent::new(held.key, KeyKind::Release)
}

impl HeldKeys {
    /// Takes a press of an action's key, and gives the presses, repeats and releases that the game should see.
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

        let held = HeldKey {
            key,
            hold: action.hold,
            until: now + timing.timeout_after(press),
            has_repeated: press.is_repeat(),
        };
        let mut events = Vec::new();
        match action.hold {
            Hold::WalkHorizontally | Hold::WalkVertically => {
                self.walk(held, press, timing, &mut events);
            }
            Hold::Stop => self.stop_walking(&mut events),
            Hold::Attack => self.attack(held, press, &mut events),
            Hold::No if press.is_repeat() => {}
            Hold::No => events.push(KeyEvent::press(key)),
        }
        if matches!(action.hold, Hold::Attack | Hold::No) {
            for walking in &mut self.walking {
                walking.until = if walking.has_repeated || self.is_in_a_fight {
                    now + MAX_UNSEEN_WALK
                } else {
                    // The two may have gone down together, so the walk lasts as long as the other key.
                    held.until
                };
            }
        }
        self.last_press = Some(press);
        events
    }

    fn walk(
        &mut self,
        held: HeldKey,
        press: KeyPress,
        timing: &RepeatTiming,
        events: &mut Vec<KeyEvent>,
    ) {
        let partner = self.partner_of(held, press, timing);
        let wanted: Vec<HeldKey> = partner.into_iter().chain([held]).collect();
        let has = |keys: &[HeldKey], key: Key| keys.iter().any(|held| held.key == key);

        for &old in &self.walking {
            if !has(&wanted, old.key) {
                events.push(release(old));
            }
        }
        for new in &wanted {
            // The game may have stopped the hero by itself. A repeat starts them again.
            let kind = if has(&self.walking, new.key) {
                KeyKind::Repeat
            } else {
                KeyKind::Press
            };
            events.push(KeyEvent::new(new.key, kind));
        }
        self.walking = wanted;
    }

    /// The key that makes a diagonal with `held`, if there is one.
    fn partner_of(&self, held: HeldKey, press: KeyPress, timing: &RepeatTiming) -> Option<HeldKey> {
        let last = self.last_press?;
        let other = *self.walking.iter().find(|other| other.hold != held.hold)?;
        if last.key == held.key {
            let is_early = press.at - last.at + JITTER < timing.delay;
            if timing.is_delay_known && is_early && !press.is_repeat() && last.gap.is_none() {
                return None;
            }
            // It may still be a new tap. Only a repeat is followed by another at once.
            let until = press.at + timing.repeat_timeout();
            return Some(HeldKey {
                until,
                has_repeated: held.has_repeated,
                ..other
            });
        }
        let is_chord =
            last.key == other.key && !last.is_repeat() && press.at - last.at <= MAX_CHORD_GAP;
        is_chord.then_some(HeldKey {
            until: held.until,
            ..other
        })
    }

    fn attack(&mut self, held: HeldKey, press: KeyPress, events: &mut Vec<KeyEvent>) {
        let before = self.attacking.replace(held);
        if before.is_some() && press.is_repeat() {
            return;
        }
        events.extend(before.map(release));
        events.push(KeyEvent::press(held.key));
    }

    /// Adds the releases to `events`.
    pub fn stop_walking(&mut self, events: &mut Vec<KeyEvent>) {
        events.extend(self.walking.drain(..).map(release));
    }

    /// Gives the releases of what has stopped repeating. A hero who must be told to attack in a fight cannot spare the
    /// repeats for it, so then that key stays down.
    pub fn tick(
        &mut self,
        now: Instant,
        is_in_a_fight: bool,
        attacks_unasked: bool,
    ) -> Vec<KeyEvent> {
        let locks_attack = is_in_a_fight && !attacks_unasked;
        self.is_in_a_fight = is_in_a_fight;
        self.is_attack_locked = locks_attack;
        let is_overdue = |held: &mut HeldKey| held.until <= now;
        let mut events: Vec<_> = self
            .walking
            .extract_if(.., is_overdue)
            .map(release)
            .collect();
        if !locks_attack {
            events.extend(self.attacking.take_if(is_overdue).map(release));
        }
        events
    }

    /// When [`HeldKeys::tick`] may have something to release.
    pub fn due(&self) -> Option<Instant> {
        let attacking = if self.is_attack_locked {
            None
        } else {
            self.attacking.as_ref()
        };
        self.walking
            .iter()
            .chain(attacking)
            .map(|held| held.until)
            .min()
    }

    /// Forgets what is down, and releases nothing.
    pub fn clear(&mut self) {
        self.walking.clear();
        self.attacking = None;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    static ACTIONS: [Action; 5] = [
        Action::letter("dodge", 'e'),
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
            let mut events = held_keys.tick(now, millis < FIGHT_ENDS_AT, false);
            if let Some(letter) = keyboard.sends(holds, millis) {
                let action = ACTIONS
                    .iter()
                    .find(|action| action.key == Key::Char(letter));
                events.extend(held_keys.press(action.unwrap(), &mut timing, now));
            }
            for event in events {
                let sign = match event.kind {
                    KeyKind::Press => '+',
                    KeyKind::Release => '-',
                    KeyKind::Repeat => continue,
                };
                told.push(format!("{sign}{}@{millis}", event.key));
            }
        }
        told.join(" ")
    }

    #[test]
    fn a_new_direction_replaces_the_old() {
        assert_eq!(
            told(&[('d', 0..300), ('s', 300..1300)], USUAL),
            "+d@0 -d@300 +s@300 -s@1410"
        );
    }

    #[test]
    fn keys_pressed_together_are_a_diagonal_until_let_go() {
        assert_eq!(
            told(&[('s', 0..4000), ('d', 20..4000)], USUAL),
            "+s@0 +d@20 -s@4090 -d@4090"
        );
        assert_eq!(
            told(&[('s', 0..200), ('d', 20..200), ('d', 300..360)], USUAL),
            "+s@0 +d@20 -s@430 -d@850"
        );
    }

    #[test]
    fn another_key_leaves_a_walk_going_until_the_next_direction() {
        assert_eq!(
            told(&[('d', 0..2400), ('e', 700..760), ('s', 2400..2460)], USUAL),
            "+d@0 +e@700 -d@2400 +s@2400 -s@2950"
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
    fn outside_a_fight_another_key_does_not_prolong_a_tap() {
        assert_eq!(
            told(&[('d', 3100..3160), ('e', 3300..3360)], USUAL),
            "+d@3100 +e@3300 -d@3850"
        );
        assert_eq!(
            told(&[('d', 3100..5000), ('e', 3150..5000)], USUAL),
            "+d@3100 +e@3150 +e@3650 -d@5100"
        );
    }

    #[test]
    fn a_keyboards_own_delay_is_learnt_from_one_hold() {
        let slow = told(&[('d', 0..1000), ('d', 2000..3000)], SLOW);
        assert_eq!(slow, "+d@0 -d@550 +d@660 -d@1110 +d@2000 -d@3110");
        assert!(told(&[('d', 0..1000), ('d', 2000..2050)], QUICK).ends_with("+d@2000 -d@2300"));
    }

    #[test]
    fn an_attack_lasts_while_it_is_locked_or_repeats() {
        assert_eq!(
            told(&[('d', 0..2000), ('f', 700..760)], USUAL),
            "+d@0 +f@700 -f@3000 -d@3700"
        );
        assert_eq!(told(&[('f', 4000..4060)], USUAL), "+f@4000 -f@4550");
    }
}
