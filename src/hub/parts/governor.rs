//! Sheds frame rate before the workers are full, so that a key always finds a short queue.
//!
//! Every screen reports how late its turn came. When many are late, all moving pictures are spaced out a little more.

use parking_lot::Mutex;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};
use std::time::{Duration, Instant};

/// The runtime's timers are up to two milliseconds late by themselves.
const LATE: Duration = Duration::from_micros(2700);
/// It decides after this many turns. A small arcade's few late ones are noise, and not load.
const SAMPLE: u32 = 512;
/// A sample that took longer than this comes from too few screens to fill a worker.
const BUSY: Duration = Duration::from_millis(400);
/// In hundredths of the frame time.
const MOST_STRETCH: u32 = 900;

#[derive(Default)]
pub struct Governor {
    stretch: AtomicU32,
    turns: AtomicU32,
    late: AtomicU32,
    decided: Mutex<Option<Instant>>,
}

impl Governor {
    pub fn note_turn(&self, lag: Duration, now: Instant) {
        if lag > LATE {
            self.late.fetch_add(1, Relaxed);
        }
        if !(self.turns.fetch_add(1, Relaxed) + 1).is_multiple_of(SAMPLE) {
            return;
        }
        let (period, late) = (100 + self.stretch.load(Relaxed), self.late.swap(0, Relaxed));
        let is_busy = self.decided.lock().replace(now).is_some_and(|last| now < last + BUSY);
        let period = match late * 100 / SAMPLE {
            _ if !is_busy => period / 2,
            50.. => period * 5 / 4,
            4.. => period * 26 / 25,
            0 => period - period.div_ceil(100),
            _ => period,
        };
        self.stretch.store(period.saturating_sub(100).min(MOST_STRETCH), Relaxed);
    }

    /// The time between two frames of a moving picture.
    pub fn period(&self, frame_time: Duration) -> Duration {
        frame_time * (100 + self.stretch.load(Relaxed)) / 100
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn frames_thin_out_under_load_and_come_back_after_it() {
        let (governor, frame, mut now) = (Governor::default(), Duration::from_millis(30), Instant::now());
        let mut period_after = |samples: u32, lag_ms: u64, gap_micros: u64| {
            for _ in 0..samples * SAMPLE {
                now += Duration::from_micros(gap_micros);
                governor.note_turn(Duration::from_millis(lag_ms), now);
            }
            governor.period(frame)
        };
        assert_eq!(period_after(9, 20, 33_000), frame, "one slow screen is no load");
        assert!(period_after(6, 20, 100) > 3 * frame);
        assert_eq!(period_after(200, 1, 100), frame);
    }
}
