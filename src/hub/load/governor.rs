//! Stretches the time between frames for everybody, as the async workers come near to being full.
//!
//! It goes by how busy the workers are. Late frames would be a worse sign: a timer or another thread makes some late on
//! a core that has time to spare.

use std::sync::atomic::{AtomicBool, AtomicU32, AtomicU64, Ordering::Relaxed};
use std::time::{Duration, Instant};

const SAMPLE_INTERVAL: Duration = Duration::from_millis(200);
/// The share of their time that the workers may be busy. The rest is for keys, the store and the filming of replays.
const MAX_BUSY_SHARE: f64 = 0.85;
/// Drawing keeps this share however busy they are, so that a flood of keys or commands does not thin out fights.
const MIN_DRAWING_SHARE: f64 = 0.1;
/// The bounds of the time between frames, in percent of the configured time.
const MIN_PERIOD_PERCENT: u32 = 100;
const MAX_PERIOD_PERCENT: u32 = 1000;
/// The bounds of the factor by which one sample changes that time, which keep it from swinging.
const MIN_ADJUSTMENT: f64 = 0.8;
const MAX_ADJUSTMENT: f64 = 1.4;
/// Frames step a run, and a run that is left alone for half a second slows down.
const MAX_PERIOD: Duration = Duration::from_millis(333);

pub struct FrameGovernor {
    /// The time between frames, in percent of the configured time.
    period_percent: AtomicU32,
    /// The time spent on drawing since the last sample.
    drawing_nanos: AtomicU64,
    is_crowded: AtomicBool,
}

impl Default for FrameGovernor {
    fn default() -> Self {
        Self {
            period_percent: MIN_PERIOD_PERCENT.into(),
            drawing_nanos: 0.into(),
            is_crowded: false.into(),
        }
    }
}

impl FrameGovernor {
    pub fn note_drawing(&self, took: Duration) {
        self.drawing_nanos
            .fetch_add(took.as_nanos() as u64, Relaxed);
    }

    /// Follows the load on the runtime that calls it, for ever.
    pub async fn sample_forever(&self) {
        let runtime = tokio::runtime::Handle::current().metrics();
        let workers = runtime.num_workers();
        let total_busy_time = || -> Duration {
            (0..workers)
                .map(|worker| runtime.worker_total_busy_duration(worker))
                .sum()
        };
        loop {
            let began = Instant::now();
            let busy_before = total_busy_time();
            tokio::time::sleep(SAMPLE_INTERVAL).await;

            let drawing = Duration::from_nanos(self.drawing_nanos.swap(0, Relaxed));
            let busy = total_busy_time() - busy_before;
            let share_of = |time: Duration| time.div_duration_f64(began.elapsed()) / workers as f64;
            self.adjust(share_of(busy), share_of(drawing));
        }
    }

    fn adjust(&self, busy_share: f64, drawing_share: f64) {
        self.is_crowded
            .store(drawing_share > MIN_DRAWING_SHARE / 2.0, Relaxed);

        // Above 1 only if the workers are too busy, and drawing also has more than the share that it always keeps.
        let overload = (busy_share / MAX_BUSY_SHARE).min(drawing_share / MIN_DRAWING_SHARE);
        let adjustment = overload.clamp(MIN_ADJUSTMENT, MAX_ADJUSTMENT);
        let percent = (f64::from(self.period_percent.load(Relaxed)) * adjustment).round() as u32;
        self.period_percent.store(
            percent.clamp(MIN_PERIOD_PERCENT, MAX_PERIOD_PERCENT),
            Relaxed,
        );
    }

    /// Whether so many frames are being drawn that other work in bulk would make them late.
    pub fn is_crowded(&self) -> bool {
        self.is_crowded.load(Relaxed)
    }

    /// Whether fights get fewer frames than the config allows.
    pub fn is_holding_back(&self) -> bool {
        self.period_percent.load(Relaxed) > MIN_PERIOD_PERCENT
    }

    /// The time between two frames of a fight, given the configured `frame_time`.
    pub fn period(&self, frame_time: Duration) -> Duration {
        let stretched = frame_time * self.period_percent.load(Relaxed) / 100;
        stretched.min(MAX_PERIOD)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const FRAME_TIME: Duration = Duration::from_millis(30);

    /// How many frame times the period settles at, when frames at their full rate would take `frames` of the time,
    /// and other work takes `others`.
    fn settle(governor: &FrameGovernor, others: f64, frames: f64) -> f64 {
        let stretch = || governor.period(FRAME_TIME).div_duration_f64(FRAME_TIME);
        for _ in 0..20 {
            let frames = (frames / stretch()).min(1.0);
            governor.adjust((others + frames).min(1.0), frames / 2.0);
        }
        (stretch() * 10.0).round() / 10.0
    }

    #[test]
    fn frames_thin_out_just_as_far_as_the_load_needs_and_come_back_after_it() {
        let governor = FrameGovernor::default();
        let stretches = [0.45, 1.0, 2.0, 50.0, 0.45]
            .map(|frames| settle(&governor, MAX_BUSY_SHARE - 0.5, frames));
        assert_eq!(stretches, [1.0, 2.0, 4.0, 10.0, 1.0]);
    }

    #[test]
    fn other_work_does_not_thin_out_a_few_fights() {
        assert_eq!(
            [0.1, 0.4].map(|frames| settle(&FrameGovernor::default(), 1.0, frames)),
            [1.0, 2.0]
        );
    }

    #[test]
    fn a_low_cap_is_not_stretched_until_games_slow_down() {
        let governor = FrameGovernor::default();
        settle(&governor, 0.0, 50.0);
        assert_eq!(governor.period(Duration::from_millis(100)), MAX_PERIOD);
    }
}
