//! When the next frame may go: within the frame cap, and no faster than the link carries frames.
//!
//! A send that succeeds says nothing about the link, because SSH's window and the kernel's buffers
//! can hold minutes of frames. So some frames end in a *probe*, a query for the cursor's position.
//! The terminal replies once it has shown that frame, and the time to the reply is the lag.
//!
//! The fastest reply ever seen is the link's own round trip. A reply that takes much longer is
//! *late*: frames are queueing somewhere. For example, on a link of 200 ms a reply after 230 ms is
//! prompt, and one after 300 ms is late. The pacer responds in three ways:
//!
//! - Each late reply lengthens the time between frames by a third, and each prompt one shortens it
//!   by a sixteenth.
//! - While a reply is overdue, the session sends no frames at all.
//! - If replies stay late, or one large frame is very slow, the link counts as *low bandwidth*, and
//!   the session draws in 16 colours until replies have been prompt for a good while.
//!
//! A terminal that never replies is probed once, and then paced by TCP alone.

use std::collections::VecDeque;
use std::time::{Duration, Instant};

const SECOND: Duration = Duration::from_secs(1);

const PROBE_INTERVAL: Duration = Duration::from_millis(200);
/// After this many prompt replies in a row, probes are sent half as often.
const PROMPT_STREAK_TO_RELAX: u32 = 8;
const MAX_PENDING_PROBES: usize = 8;

/// A reply is late if it takes this much longer than the fastest.
const LATE_MARGIN: Duration = Duration::from_millis(70);
/// A reply is overdue if it has not come this long after the fastest would have.
const OVERDUE_MARGIN: Duration = Duration::from_millis(120);
/// A reply that is overdue by this much, while keys still come, is taken to be lost.
const LOST_MARGIN: Duration = Duration::from_secs(2);
/// How long a reply is expected from a terminal that has never sent one.
const FIRST_REPLY_TIMEOUT: Duration = Duration::from_secs(1);
/// Late replies never space frames out further than this.
const MAX_LINK_PERIOD: Duration = Duration::from_millis(300);

/// This many late replies in a row mean low bandwidth, if frames are already well spaced out.
const LATE_STREAK_FOR_LOW_BANDWIDTH: u32 = 3;
/// This many prompt replies in a row end it, the first time.
const PROMPT_STREAK_TO_RECOVER: u32 = 20;
/// Each recovery takes this many times the streak of the one before, so that colours do not flicker.
const RECOVERY_BACKOFF: u32 = 4;
/// A frame of this size, such as a new room, always gets a probe, which measures the bandwidth.
const LARGE_FRAME_BYTES: usize = 3000;
/// A link that takes longer for each byte of a large frame has low bandwidth. This is 64 kbit/s.
const MAX_TIME_PER_BYTE: Duration = Duration::from_micros(125);

struct Probe {
    sent_at: Instant,
    /// The size of the frame that it ended.
    frame_bytes: usize,
}

#[derive(Clone, Copy)]
struct TimedFrame {
    bytes: usize,
    reply_time: Duration,
}

pub struct Pacer {
    next_frame_at: Instant,
    /// The shortest time between frames that the link has been found to bear.
    link_period: Duration,
    /// When a frame last went before its time, if that was within the last second.
    last_early_frame_at: Option<Instant>,

    /// The probes that await a reply, oldest first.
    pending_probes: VecDeque<Probe>,
    last_probe_at: Instant,
    /// `None` for a terminal that has never replied, and may never.
    fastest_reply: Option<Duration>,
    /// A moving average, so that one slow reply changes it little.
    round_trip: Option<Duration>,
    /// Replies of one kind in a row. One of these two is always zero.
    prompt_streak: u32,
    late_streak: u32,

    is_low_bandwidth: bool,
    last_large_frame: Option<TimedFrame>,
    prompt_streak_to_recover: u32,
}

impl Pacer {
    pub fn new(now: Instant) -> Self {
        Self {
            next_frame_at: now,
            link_period: Duration::ZERO,
            last_early_frame_at: None,
            pending_probes: VecDeque::new(),
            last_probe_at: now,
            fastest_reply: None,
            round_trip: None,
            prompt_streak: 0,
            late_streak: 0,
            is_low_bandwidth: false,
            last_large_frame: None,
            prompt_streak_to_recover: PROMPT_STREAK_TO_RECOVER,
        }
    }

    pub fn next_frame_at(&self) -> Instant {
        self.next_frame_at
    }

    /// When the next frame may go if it shows a key press. It then takes the place of the regular
    /// one, so the rate stays the same.
    pub fn early_frame_at(&self, frame_time: Duration) -> Instant {
        self.next_frame_at
            .checked_sub(frame_time)
            .unwrap_or(self.next_frame_at)
    }

    pub fn round_trip(&self) -> Option<Duration> {
        self.round_trip
    }

    pub fn is_low_bandwidth(&self) -> bool {
        self.is_low_bandwidth
    }

    /// Notes that a frame was drawn, and schedules the next.
    pub fn record_frame(&mut self, now: Instant, frame_time: Duration) {
        if now < self.next_frame_at {
            self.last_early_frame_at = Some(now);
        } else if self
            .last_early_frame_at
            .is_some_and(|at| now >= at + SECOND)
        {
            self.last_early_frame_at = None;
        }

        // An early frame could make 31 in some second under a cap of 30. So while there are early
        // frames, the regular ones go at 29 a second.
        let mut period = frame_time;
        if self.last_early_frame_at.is_some() {
            period = period_for_one_frame_fewer(frame_time);
        }
        period = period.max(self.link_period);

        // A late frame keeps to the schedule, unless the next is due too. If all those that a stall held up started
        // their schedules afresh, they would be due together from then on, and make each other late.
        let is_on_schedule = now < self.next_frame_at + period;
        if is_on_schedule {
            self.next_frame_at += period;
        } else {
            self.next_frame_at = now + period;
        }
    }

    /// Whether a frame of this size should end in a probe.
    pub fn wants_probe(&self, now: Instant, frame_bytes: usize) -> bool {
        if !self.gets_replies() {
            return self.pending_probes.is_empty();
        }
        if self.pending_probes.len() >= MAX_PENDING_PROBES {
            return false;
        }
        let interval = if self.prompt_streak >= PROMPT_STREAK_TO_RELAX {
            2 * PROBE_INTERVAL
        } else {
            PROBE_INTERVAL
        };
        now >= self.last_probe_at + interval || frame_bytes >= LARGE_FRAME_BYTES
    }

    pub fn record_probe(&mut self, now: Instant, frame_bytes: usize) {
        self.pending_probes.push_back(Probe {
            sent_at: now,
            frame_bytes,
        });
        self.last_probe_at = now;
    }

    /// Notes the reply to the oldest probe.
    pub fn record_reply(&mut self, now: Instant, frame_time: Duration) {
        let Some(probe) = self.pending_probes.pop_front() else {
            return;
        };
        let reply_time = now.saturating_duration_since(probe.sent_at);
        let fastest = self.fastest_reply.unwrap_or(reply_time).min(reply_time);
        self.fastest_reply = Some(fastest);
        let late_after = fastest + LATE_MARGIN;
        let is_late = reply_time > late_after;

        // Time in a queue is the arcade's own doing, so it is left out of the lag that players are shown.
        self.round_trip = match self.round_trip {
            Some(average) => Some((average * 3 + reply_time.min(late_after)) / 4),
            None => Some(reply_time),
        };

        if is_late {
            self.late_streak = self.late_streak.saturating_add(1);
            self.prompt_streak = 0;
        } else {
            self.prompt_streak = self.prompt_streak.saturating_add(1);
            self.late_streak = 0;
        }
        if probe.frame_bytes >= LARGE_FRAME_BYTES {
            self.last_large_frame = Some(TimedFrame {
                bytes: probe.frame_bytes,
                reply_time,
            });
        }
        self.judge_bandwidth(fastest, frame_time);

        if is_late {
            let lengthened = self.link_period.max(frame_time) * 4 / 3;
            self.link_period = lengthened.min(MAX_LINK_PERIOD);
        } else {
            self.link_period = self.link_period * 15 / 16;
        }
    }

    fn judge_bandwidth(&mut self, fastest_reply: Duration, frame_time: Duration) {
        if self.late_streak >= LATE_STREAK_FOR_LOW_BANDWIDTH && self.link_period > 2 * frame_time {
            self.is_low_bandwidth = true;
        }

        // The last large frame is judged again at every reply. If it was the session's first, its own
        // reply was the fastest so far, and only a later one shows how slow it was.
        if let Some(frame) = self.last_large_frame
            && frame.reply_time > fastest_reply + MAX_TIME_PER_BYTE * frame.bytes as u32
        {
            self.last_large_frame = None;
            self.is_low_bandwidth = true;
            // This is firmer evidence than late replies are, so recovery takes longer.
            let min_streak = RECOVERY_BACKOFF * PROMPT_STREAK_TO_RECOVER;
            self.prompt_streak_to_recover = self.prompt_streak_to_recover.max(min_streak);
        }

        if self.is_low_bandwidth && self.prompt_streak >= self.prompt_streak_to_recover {
            self.is_low_bandwidth = false;
            self.prompt_streak_to_recover = self
                .prompt_streak_to_recover
                .saturating_mul(RECOVERY_BACKOFF);
        }
    }

    /// When the oldest pending reply becomes overdue. Never, for a terminal that has not yet replied.
    pub fn overdue_at(&self) -> Option<Instant> {
        let oldest = self.pending_probes.front()?;
        Some(oldest.sent_at + self.fastest_reply? + OVERDUE_MARGIN)
    }

    /// A key shows that the link is alive. If a reply is long overdue all the same, it was lost, and
    /// waiting for it would freeze the screen for good. So the pacer starts afresh.
    pub fn record_key(&mut self, now: Instant) {
        if self
            .overdue_at()
            .is_some_and(|overdue_at| now > overdue_at + LOST_MARGIN)
        {
            *self = Self::new(now);
        }
    }

    /// How many replies are still expected.
    pub fn pending_replies(&self, now: Instant) -> usize {
        if self.gets_replies() {
            return self.pending_probes.len();
        }
        let is_recent = |probe: &&Probe| now < probe.sent_at + FIRST_REPLY_TIMEOUT;
        self.pending_probes.iter().filter(is_recent).count()
    }

    pub fn gets_replies(&self) -> bool {
        self.fastest_reply.is_some()
    }
}

/// The time between frames at a rate of one frame a second fewer than `frame_time` gives.
fn period_for_one_frame_fewer(frame_time: Duration) -> Duration {
    let rest_of_second = SECOND.saturating_sub(frame_time).max(frame_time);
    frame_time + frame_time.mul_f64(frame_time.div_duration_f64(rest_of_second))
}

#[cfg(test)]
mod tests {
    use super::*;

    const FRAME: Duration = Duration::from_micros(33_333);

    /// Sends a probe if the pacer wants one, as a session does. Returns whether it did.
    fn offer_probe(pacer: &mut Pacer, now: Instant, frame_bytes: usize) -> bool {
        let is_wanted = pacer.wants_probe(now, frame_bytes);
        if is_wanted {
            pacer.record_probe(now, frame_bytes);
        }
        is_wanted
    }

    /// Sends 600-byte frames for 20 s over a link of 100 ms each way.
    /// Gives the frames a second, and the oldest picture shown, over the last 10 s.
    fn over_link(bytes_per_second: u64) -> (usize, Duration) {
        let start = Instant::now();
        let one_way = Duration::from_millis(100);
        let mut pacer = Pacer::new(start);
        let mut link_free_at = start;
        let mut replies = VecDeque::new();
        let mut ages = Vec::new();
        for now in (0..20_000).map(|millis| start + Duration::from_millis(millis)) {
            while replies.front().is_some_and(|&at| at <= now) {
                replies.pop_front();
                pacer.record_reply(now, FRAME);
            }
            if now >= pacer.next_frame_at()
                && pacer.overdue_at().is_none_or(|overdue| now < overdue)
            {
                pacer.record_frame(now, FRAME);
                link_free_at =
                    link_free_at.max(now) + Duration::from_micros(600_000_000 / bytes_per_second);
                if offer_probe(&mut pacer, now, 600) {
                    replies.push_back(link_free_at + 2 * one_way);
                }
                if now >= start + Duration::from_secs(10) {
                    ages.push(link_free_at + one_way - now);
                }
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
        let mut unshown_key_at = None;
        for millis in 0..20_000 {
            let now = start + Duration::from_millis(millis);
            if millis % 137 == 0 && unshown_key_at.is_none() {
                unshown_key_at = Some(now);
            }
            let allowed_at = match unshown_key_at {
                Some(_) => pacer.early_frame_at(FRAME),
                None => pacer.next_frame_at(),
            };
            if now >= allowed_at {
                pacer.record_frame(now, FRAME);
                frames.push(now);
                if let Some(pressed_at) = unshown_key_at.take() {
                    waits.push(now - pressed_at);
                }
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
    fn frames_that_a_stall_held_up_are_spread_out_again_after_it() {
        let start = Instant::now();
        let stall_ends = start + Duration::from_millis(30);
        for millis in [0, 10, 20, 30] {
            let due = start + Duration::from_millis(millis);
            let mut pacer = Pacer::new(due);
            pacer.record_frame(stall_ends, FRAME);
            assert_eq!(pacer.next_frame_at(), due + FRAME);
        }
    }

    #[test]
    fn frames_that_were_missed_are_not_made_up_for() {
        let start = Instant::now();
        let mut pacer = Pacer::new(start);
        pacer.record_frame(start + SECOND, FRAME);
        assert_eq!(pacer.next_frame_at(), start + SECOND + FRAME);
    }

    #[test]
    fn a_stall_counts_as_low_bandwidth_only_for_a_while() {
        let mut now = Instant::now();
        let mut pacer = Pacer::new(now);
        let mut is_low_bandwidth_after = |replies, millis| {
            for _ in 0..replies {
                now += SECOND;
                assert!(offer_probe(&mut pacer, now, 600));
                pacer.record_reply(now + Duration::from_millis(millis), FRAME);
            }
            pacer.is_low_bandwidth()
        };
        let phases = [(1, 10), (4, 300), (20, 10), (4, 300), (20, 10), (60, 10)];
        assert_eq!(
            phases.map(|(replies, millis)| is_low_bandwidth_after(replies, millis)),
            [false, true, false, true, true, false]
        );
    }

    #[test]
    fn one_large_frame_tells_low_bandwidth_from_distance() {
        let is_low_bandwidth = |frames: [usize; 2], bytes_per_second: u32| {
            let mut now = Instant::now();
            let mut pacer = Pacer::new(now);
            for bytes in frames {
                assert!(offer_probe(&mut pacer, now, bytes));
                now += SECOND * 3 / 5 + SECOND * bytes as u32 / bytes_per_second;
                pacer.record_reply(now, FRAME);
            }
            pacer.is_low_bandwidth()
        };
        for frames in [[100, 6000], [6000, 100]] {
            assert_eq!(
                [6_000, 16_000].map(|rate| is_low_bandwidth(frames, rate)),
                [true, false]
            );
        }
    }

    #[test]
    fn a_terminal_that_never_answers_is_asked_once_and_not_waited_for() {
        let now = Instant::now();
        let mut pacer = Pacer::new(now);
        assert!(
            offer_probe(&mut pacer, now, 600)
                && !offer_probe(&mut pacer, now + FIRST_REPLY_TIMEOUT, LARGE_FRAME_BYTES)
        );
        assert_eq!(
            (
                pacer.overdue_at(),
                pacer.pending_replies(now + FIRST_REPLY_TIMEOUT)
            ),
            (None, 0)
        );
    }
}
