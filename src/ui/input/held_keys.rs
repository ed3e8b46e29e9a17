//! Works out which keys are held on a terminal that reports only presses.
//!
//! A held key repeats: first after a delay, then quickly. So a walk lasts until the next repeat is overdue. Only the
//! key that was pressed last repeats, so it keeps the whole walk going for a while, and a second direction can join it.

use crate::game::{Action, Hold};
use crate::term::{Key, KeyEvent, KeyKind};
use std::time::{Duration, Instant};

/// Until the keyboard has shown its own. Most wait 250 to 660 ms, and then repeat 10 to 40 times a second.
const USUAL_DELAY: Duration = Duration::from_millis(500);
const USUAL_INTERVAL: Duration = Duration::from_millis(40);
const DELAYS: std::ops::Range<Duration> = Duration::from_millis(140)..Duration::from_millis(900);
/// No finger taps one key as fast as this.
const FASTER_THAN_TAPS: Duration = Duration::from_millis(115);
/// How much later than expected a repeat may come over a network.
const JITTER: Duration = Duration::from_millis(50);
/// How long a walking key is taken as held after it was last seen, while another direction or any other key repeats.
/// The bytes are the same if it was let go, so this bounds how far a wrong guess carries the hero.
const JOINED: Duration = Duration::from_millis(1500);
const CARRIED: Duration = Duration::from_millis(800);

/// How a keyboard repeats, as far as it has shown.
#[derive(Clone, Copy)]
pub struct Repeat {
    delay: Duration,
    interval: Duration,
}

impl Default for Repeat {
    fn default() -> Self {
        Self {
            delay: USUAL_DELAY,
            interval: USUAL_INTERVAL,
        }
    }
}

#[derive(Clone, Copy)]
struct Last {
    key: Key,
    at: Instant,
    /// Since the same key before it, if that was the last.
    gap: Option<Duration>,
}

#[derive(Default)]
pub struct Holding {
    last: Option<Last>,
    /// Across and upright, each with when it was last seen.
    walking: [Option<(Key, Instant)>; 2],
    /// It stays down for the length of a fight, which frees the repeats for walking.
    attacking: Option<Key>,
    /// When the last key's next repeat is overdue.
    until: Option<Instant>,
}

impl Holding {
    /// Takes a press of an action's key, and gives the presses and releases that the game should see.
    pub fn tap(&mut self, action: &Action, repeat: &mut Repeat, now: Instant) -> Vec<KeyEvent> {
        let key = action.key;
        let before = self.last;
        let gap = before
            .filter(|last| last.key == key)
            .map(|last| now - last.at);
        let is_repeat = gap.is_some_and(|gap| gap < FASTER_THAN_TAPS);
        match (gap.filter(|_| is_repeat), before.and_then(|last| last.gap)) {
            (Some(_), Some(first)) if DELAYS.contains(&first) => repeat.delay = first,
            (Some(gap), _) => repeat.interval = (repeat.interval * 3 + gap) / 4,
            _ => {}
        }
        // The first repeat looks like a second tap, but for coming just when one was due.
        let is_due = gap.is_some_and(|gap| gap.abs_diff(repeat.delay) < JITTER / 2);
        self.until = Some(
            now + JITTER
                + if is_repeat || is_due {
                    repeat.interval * 2
                } else {
                    repeat.delay
                },
        );
        self.last = Some(Last { key, at: now, gap });

        let mut events = Vec::new();
        match action.hold {
            Hold::WalkAcross | Hold::WalkUpright => {
                let own = usize::from(action.hold == Hold::WalkUpright);
                let was_down = self.walking[own].is_some_and(|(down, _)| down == key);
                let is_repeat = was_down && gap.is_some();
                if !is_repeat && !self.can_join(1 - own, was_down, before, repeat, now) {
                    events.extend(self.walking[1 - own].take().map(|(key, _)| release(key)));
                }
                let old = self.walking[own].replace((key, now));
                if !was_down {
                    events.extend(
                        old.map(|(key, _)| release(key))
                            .into_iter()
                            .chain([KeyEvent::press(key)]),
                    );
                }
            }
            Hold::Attack if self.attacking == Some(key) => {}
            Hold::Attack => events.extend(
                self.attacking
                    .replace(key)
                    .map(release)
                    .into_iter()
                    .chain([KeyEvent::press(key)]),
            ),
            Hold::Stop => events.extend(self.stop_walking()),
            Hold::No => events.extend((!is_repeat).then_some(KeyEvent::press(key))),
        }
        events
    }

    /// Whether the walk on that axis can still be held as another key goes down.
    fn can_join(
        &self,
        axis: usize,
        pressed_again: bool,
        before: Option<Last>,
        repeat: &Repeat,
        now: Instant,
    ) -> bool {
        let Some((key, seen)) = self.walking[axis] else {
            return false;
        };
        let was_repeating = before.is_some_and(|last| {
            last.key == key && last.gap.is_some_and(|gap| gap < FASTER_THAN_TAPS)
        });
        !pressed_again
            && now - seen
                <= if was_repeating {
                    repeat.interval * 3 / 2
                } else {
                    repeat.delay
                }
    }

    pub fn stop_walking(&mut self) -> Vec<KeyEvent> {
        std::mem::take(&mut self.walking)
            .into_iter()
            .flatten()
            .map(|(key, _)| release(key))
            .collect()
    }

    /// Lets go of what has stopped repeating.
    pub fn tick(&mut self, now: Instant, fighting: bool) -> Vec<KeyEvent> {
        let is_overdue = self.until.take_if(|until| *until <= now).is_some();
        let mut events = if is_overdue {
            self.stop_walking()
        } else {
            Vec::new()
        };
        for axis in 0..2 {
            let is_over = self.lapses_at(axis).is_some_and(|at| at <= now);
            events.extend(
                self.walking[axis]
                    .take_if(|_| is_over)
                    .map(|(key, _)| release(key)),
            );
        }
        events.extend(
            self.attacking
                .take_if(|_| !fighting && self.until.is_none())
                .map(release),
        );
        events
    }

    /// When [`Holding::tick`] may have something to let go.
    pub fn due(&self) -> Option<Instant> {
        [self.until, self.lapses_at(0), self.lapses_at(1)]
            .into_iter()
            .flatten()
            .min()
    }

    /// When the walk on that axis ends, if another key is the one that repeats.
    fn lapses_at(&self, axis: usize) -> Option<Instant> {
        let (key, seen) = self.walking[axis]?;
        let last = self.last?.key;
        let is_joined = self.walking[1 - axis].is_some_and(|(other, _)| other == last);
        (key != last).then(|| seen + if is_joined { JOINED } else { CARRIED })
    }

    /// Forgets what is down.
    pub fn forget(&mut self) {
        (self.walking, self.attacking, self.until) = Default::default();
    }
}

fn release(key: Key) -> KeyEvent {
    KeyEvent::new(key, KeyKind::Release)
}

#[cfg(test)]
mod tests {
    use super::*;

    static ACTIONS: [Action; 4] = [
        Action::letter("down", 's').held(Hold::WalkUpright),
        Action::letter("right", 'd').held(Hold::WalkAcross),
        Action::letter("left", 'a').held(Hold::WalkAcross),
        Action::letter("fire", 'f').held(Hold::Attack),
    ];

    /// Holds each key from one millisecond to another on a keyboard with that delay and interval, and gives what the
    /// game is told: `+s@0 -s@900`.
    fn told(holds: &[(char, u64, u64)], (delay, interval): (u64, u64)) -> String {
        let start = Instant::now();
        let mut holding = Holding::default();
        let mut told = Vec::new();
        let mut repeat = Repeat::default();
        for millis in 0..6000 {
            let now = start + Duration::from_millis(millis);
            let mut events = holding.tick(now, millis < 3000);
            if let Some(&(letter, from, to)) = holds.iter().rfind(|hold| hold.1 <= millis)
                && millis < to
                && (millis == from
                    || (millis - from)
                        .checked_sub(delay)
                        .is_some_and(|since| since % interval == 0))
            {
                events.extend(
                    holding.tap(
                        ACTIONS
                            .iter()
                            .find(|action| action.key == Key::Char(letter))
                            .unwrap(),
                        &mut repeat,
                        now,
                    ),
                );
            }
            told.extend(events.iter().map(|event| {
                format!(
                    "{}{}@{millis}",
                    if event.kind == KeyKind::Press {
                        '+'
                    } else {
                        '-'
                    },
                    event.key
                )
            }));
        }
        told.join(" ")
    }

    #[test]
    fn a_second_direction_joins_and_both_end_with_their_repeats() {
        assert_eq!(
            told(&[('s', 0, 1300), ('d', 300, 1300)], (500, 40)),
            "+s@0 +d@300 -d@1410 -s@1410"
        );
        assert_eq!(
            told(&[('s', 0, 60), ('d', 300, 2900)], (500, 40)),
            "+s@0 +d@300 -s@1500 -d@3010"
        );
    }

    #[test]
    fn a_tap_goes_a_short_way_and_a_key_that_was_let_go_joins_nothing() {
        assert_eq!(told(&[('d', 0, 60)], (500, 40)), "+d@0 -d@550");
        assert_eq!(
            told(&[('s', 0, 1000), ('d', 1080, 1100)], (500, 40)),
            "+s@0 -s@1080 +d@1080 -d@1630"
        );
        assert_eq!(
            told(&[('d', 0, 60), ('a', 200, 260)], (500, 40)),
            "+d@0 -d@200 +a@200 -a@750"
        );
    }

    #[test]
    fn a_keyboards_own_delay_is_learnt_from_one_hold() {
        let slow = told(&[('d', 0, 1000), ('d', 2000, 3000)], (660, 40));
        assert_eq!(slow, "+d@0 -d@550 +d@660 -d@1110 +d@2000 -d@3110");
        assert!(told(&[('d', 0, 1000), ('d', 2000, 2050)], (250, 30)).ends_with("+d@2000 -d@2300"));
    }

    #[test]
    fn fire_lasts_as_long_as_the_fight_and_carries_the_walk_a_short_way() {
        assert_eq!(
            told(&[('d', 0, 2000), ('f', 700, 2000)], (500, 40)),
            "+d@0 +f@700 -d@1460 -f@3000"
        );
    }
}
