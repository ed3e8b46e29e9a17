//! When the next frame may go: within the frame cap, and no faster than the link takes them.
//!
//! SSH's window and the kernel's buffers hold minutes of frames, so they show no lag. Some frames
//! therefore end in a question to the terminal, and the time to its answer is the lag.

use std::collections::VecDeque;
use std::time::{Duration, Instant};

const PROBE_EVERY: Duration = Duration::from_millis(200);
/// After this many prompt answers in a row, it is asked half as often.
const HEALTHY: i32 = 8;
/// After this many late ones, the link is taken to be too thin for the picture.
const THIN: i32 = -3;
/// After this many prompt ones it is tried again, and after four times as many each later time.
const RECOVERED: i32 = 20;
/// A frame of this many bytes, such as a new room, is always followed by a probe, which times the link.
const LARGE: usize = 3000;
/// A link that takes longer than this over a byte of a large frame is thin at once: 64 kbit/s.
const THIN_BYTE: Duration = Duration::from_micros(125);
const MAX_PROBES: usize = 8;
/// An answer this much later than the quickest means that frames are queueing somewhere.
const QUEUEING: Duration = Duration::from_millis(70);
/// No frame is sent while an answer is this much overdue.
const OVERDUE: Duration = Duration::from_millis(120);
pub const FROZEN: Duration = Duration::from_secs(1);
const SECOND: Duration = Duration::from_secs(1);
const SLOWEST: Duration = Duration::from_millis(300);

pub struct Pacer {
    /// When the next frame may go.
    slot: Instant,
    /// The least time between frames that the link has been found to need.
    stretch: Duration,
    /// When each was sent, and the size of its frame.
    probes: VecDeque<(Instant, usize)>,
    /// The size of the last large frame, and how long its answer took.
    large: Option<(usize, Duration)>,
    probed: Instant,
    /// `None` for a terminal that has never answered, and may never.
    quickest: Option<Duration>,
    /// The last few, so that one slow answer moves it little.
    round_trip: Option<Duration>,
    /// Answers in a row: prompt ones, or below zero, late ones.
    streak: i32,
    is_thin: bool,
    /// The streak at which a thin link gets the whole picture again.
    recovers_at: i32,
    /// When a frame last went before its slot.
    borrowed: Option<Instant>,
}

impl Pacer {
    pub fn new(now: Instant) -> Self {
        Self {
            slot: now,
            stretch: Duration::ZERO,
            probes: VecDeque::new(),
            large: None,
            probed: now,
            quickest: None,
            round_trip: None,
            streak: 0,
            is_thin: false,
            recovers_at: RECOVERED,
            borrowed: None,
        }
    }

    pub fn slot(&self) -> Instant {
        self.slot
    }

    /// When the next frame may go if a key asks for it. It then takes the place of the one that was to come.
    pub fn early_slot(&self, frame_time: Duration) -> Instant {
        self.slot.checked_sub(frame_time).unwrap_or(self.slot)
    }

    pub fn round_trip(&self) -> Option<Duration> {
        self.round_trip
    }

    /// Whether frames have queued for long enough that they should be drawn more cheaply.
    pub fn is_thin(&self) -> bool {
        self.is_thin
    }

    /// Takes this slot. A frame that is a little late does not delay those after it.
    pub fn advance(&mut self, now: Instant, frame_time: Duration) {
        self.borrowed = if now < self.slot {
            Some(now)
        } else {
            self.borrowed.filter(|&at| now < at + SECOND)
        };
        // One frame a second is kept in hand for the one that goes early, so that no second has more than the cap.
        let spared = if self.borrowed.is_some() {
            frame_time.mul_f64(
                frame_time.div_duration_f64(SECOND.saturating_sub(frame_time).max(frame_time)),
            )
        } else {
            Duration::ZERO
        };
        let period = (frame_time + spared).max(self.stretch);
        self.slot = if now < self.slot + period / 4 {
            self.slot
        } else {
            now
        } + period;
    }

    /// Whether to end a frame of so many bytes with a probe. If so, it counts as sent.
    pub fn probe(&mut self, now: Instant, bytes: usize) -> bool {
        let most = if self.quickest.is_some() {
            MAX_PROBES
        } else {
            1
        };
        let every = if self.streak >= HEALTHY {
            2 * PROBE_EVERY
        } else {
            PROBE_EVERY
        };
        let due = self.probes.len() < most
            && (self.quickest.is_none() || now >= self.probed + every || bytes >= LARGE);
        if due {
            self.probes.push_back((now, bytes));
            self.probed = now;
        }
        due
    }

    pub fn answered(&mut self, now: Instant, frame_time: Duration) {
        let Some((asked, bytes)) = self.probes.pop_front() else {
            return;
        };
        let took = now.saturating_duration_since(asked);
        let quickest = *self
            .quickest
            .insert(self.quickest.map_or(took, |quickest| quickest.min(took)));
        let is_late = took > quickest + QUEUEING;
        // A queue is the arcade's own doing, and no part of the player's lag.
        self.round_trip = Some(
            self.round_trip
                .map_or(took, |last| (last * 3 + took.min(quickest + QUEUEING)) / 4),
        );
        self.streak = if is_late {
            self.streak.min(0) - 1
        } else {
            self.streak.max(0).saturating_add(1)
        };
        self.is_thin |= self.streak <= THIN && self.stretch > 2 * frame_time;
        // It is judged again with each answer, since the first may come before any quick one.
        self.large = (bytes >= LARGE).then_some((bytes, took)).or(self.large);
        if self
            .large
            .take_if(|&mut (bytes, took)| took > quickest + THIN_BYTE * bytes as u32)
            .is_some()
        {
            self.is_thin = true;
            self.recovers_at = self.recovers_at.max(4 * RECOVERED);
        }
        if self.is_thin && self.streak >= self.recovers_at {
            self.is_thin = false;
            self.recovers_at = self.recovers_at.saturating_mul(4);
        }
        self.stretch = match is_late {
            true => (self.stretch.max(frame_time) * 4 / 3).min(SLOWEST),
            false => self.stretch * 15 / 16,
        };
    }

    /// From when the link is behind, unless an answer comes first.
    pub fn overdue_at(&self) -> Option<Instant> {
        Some(self.probes.front()?.0 + self.quickest? + OVERDUE)
    }

    /// Keys are coming, so an answer that is long overdue was lost. Starts afresh.
    pub fn heard_key(&mut self, now: Instant) {
        if self
            .overdue_at()
            .is_some_and(|overdue| now > overdue + 2 * FROZEN)
        {
            *self = Self::new(now);
        }
    }

    /// How many answers are still to come.
    pub fn owed(&self, now: Instant) -> usize {
        self.probes
            .iter()
            .filter(|&&(asked, _)| self.quickest.is_some() || now < asked + FROZEN)
            .count()
    }

    pub fn gets_answers(&self) -> bool {
        self.quickest.is_some()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const FRAME: Duration = Duration::from_micros(33_333);

    /// Sends 600-byte frames for 20 s over a link of 100 ms each way.
    /// Gives the frames a second, and the oldest picture shown, over the last 10 s.
    fn over_link(bytes_per_second: u64) -> (usize, Duration) {
        let start = Instant::now();
        let way = Duration::from_millis(100);
        let mut pacer = Pacer::new(start);
        let mut link_free = start;
        let mut answers = VecDeque::new();
        let mut ages = Vec::new();
        for now in (0..20_000).map(|millis| start + Duration::from_millis(millis)) {
            while answers.front().is_some_and(|&at| at <= now) {
                answers.pop_front();
                pacer.answered(now, FRAME);
            }
            if now >= pacer.slot() && pacer.overdue_at().is_none_or(|overdue| now < overdue) {
                pacer.advance(now, FRAME);
                link_free =
                    link_free.max(now) + Duration::from_micros(600_000_000 / bytes_per_second);
                answers.extend(pacer.probe(now, 600).then_some(link_free + 2 * way));
                ages.extend(
                    (now >= start + Duration::from_secs(10)).then_some(link_free + way - now),
                );
            }
        }
        (ages.len() / 10, ages.into_iter().max().unwrap())
    }

    #[test]
    fn a_fast_link_gets_the_whole_cap_however_far_away() {
        assert_eq!(over_link(1_000_000).0, 30);
    }

    #[test]
    fn a_slow_link_gets_fewer_frames_that_are_current() {
        for (bytes_per_second, at_least) in [(16_000, 18), (6_000, 6)] {
            let (rate, oldest) = over_link(bytes_per_second);
            assert!(
                rate >= at_least && oldest < Duration::from_millis(500),
                "{rate} a second, {oldest:?} old"
            );
        }
    }

    #[test]
    fn keys_get_early_frames_and_no_second_has_more_than_the_cap() {
        let start = Instant::now();
        let mut pacer = Pacer::new(start);
        let mut frames = Vec::new();
        let mut waits = Vec::new();
        let mut key = None;
        for millis in 0..20_000 {
            let now = start + Duration::from_millis(millis);
            key = key.or((millis % 137 == 0).then_some(now));
            if now
                >= if key.is_some() {
                    pacer.early_slot(FRAME)
                } else {
                    pacer.slot()
                }
            {
                pacer.advance(now, FRAME);
                frames.push(now);
                waits.extend(key.take().map(|key| now - key));
            }
        }
        assert!(
            frames
                .windows(31)
                .skip(30)
                .all(|frames| frames[30] - frames[0] >= SECOND - Duration::from_millis(1))
        );
        assert!(
            frames.len() > 28 * 20 && waits.iter().all(|wait| wait.as_millis() < 3),
            "{}",
            frames.len()
        );
    }

    #[test]
    fn a_stall_thins_the_picture_only_for_a_while() {
        let (mut now, mut pacer) = (Instant::now(), Pacer::new(Instant::now()));
        let mut is_thin_after = |answers, millis| {
            for _ in 0..answers {
                now += SECOND;
                assert!(pacer.probe(now, 600));
                pacer.answered(now + Duration::from_millis(millis), FRAME);
            }
            pacer.is_thin()
        };
        let phases = [(1, 10), (4, 300), (20, 10), (4, 300), (20, 10), (60, 10)];
        assert_eq!(
            phases.map(|(answers, millis)| is_thin_after(answers, millis)),
            [false, true, false, true, true, false]
        );
    }

    #[test]
    fn one_large_frame_tells_a_thin_link_from_a_far_one() {
        let is_thin = |frames: [usize; 2], bytes_per_second: u32| {
            let (mut now, mut pacer) = (Instant::now(), Pacer::new(Instant::now()));
            for bytes in frames {
                assert!(pacer.probe(now, bytes));
                now += SECOND * 3 / 5 + SECOND * bytes as u32 / bytes_per_second;
                pacer.answered(now, FRAME);
            }
            pacer.is_thin()
        };
        for frames in [[100, 6000], [6000, 100]] {
            assert_eq!(
                [6_000, 16_000].map(|rate| is_thin(frames, rate)),
                [true, false]
            );
        }
    }

    #[test]
    fn a_terminal_that_never_answers_is_asked_once_and_not_waited_for() {
        let now = Instant::now();
        let mut pacer = Pacer::new(now);
        assert!(pacer.probe(now, 600) && !pacer.probe(now + FROZEN, LARGE));
        assert_eq!((pacer.overdue_at(), pacer.owed(now + FROZEN)), (None, 0));
    }
}
