//! Keeps keys ahead of moving pictures: their frames go a few at a time, and thin out before the workers are full.
//!
//! It goes by how busy the workers are. Late frames would be a worse sign: a timer or another thread makes some late on
//! a core that has time to spare.

use std::sync::atomic::{AtomicBool, AtomicU32, AtomicU64, Ordering::Relaxed};
use std::time::{Duration, Instant};
use tokio::sync::Semaphore;

const SAMPLE: Duration = Duration::from_millis(200);
/// The share of their time that the workers may be busy. The rest is for keys, the store and the filming of replays.
const FULL: f64 = 0.85;
/// Drawing keeps this share however busy they are, so that a flood of keys or commands does not thin out fights.
const MIN_DRAWING: f64 = 0.1;
/// In hundredths of the frame time.
const MAX_STRETCH: f64 = 900.0;
/// A run that is left alone for half a second slows down.
const SLOWEST: Duration = Duration::from_millis(333);
/// The frames that a worker draws between two looks at the sockets.
const BATCH: usize = 4;

pub struct Governor {
    stretch: AtomicU32,
    /// Nanoseconds, in this sample.
    drawing: AtomicU64,
    is_crowded: AtomicBool,
    batch: Semaphore,
}

impl Governor {
    pub fn new(workers: usize) -> Self {
        Self {
            stretch: 0.into(),
            drawing: 0.into(),
            is_crowded: false.into(),
            batch: Semaphore::new(BATCH * workers),
        }
    }

    /// Resolves when it is a frame's turn, or after one period.
    ///
    /// tokio resumes a task that has yielded after it has read the sockets, so a key waits for one batch of frames and
    /// not for all that are due. It does not promise that order; a test here holds it to it.
    pub async fn give_way(&self, frame_time: Duration) {
        let _place = tokio::time::timeout(self.period(frame_time), self.batch.acquire()).await;
        tokio::task::yield_now().await;
    }

    pub fn note_drawing(&self, took: Duration) {
        self.drawing.fetch_add(took.as_nanos() as u64, Relaxed);
    }

    /// Follows the load on the runtime that calls it, for ever.
    pub async fn keep_watch(&self) {
        let runtime = tokio::runtime::Handle::current().metrics();
        let workers = runtime.num_workers();
        let busy = || {
            (0..workers)
                .map(|worker| runtime.worker_total_busy_duration(worker))
                .sum::<Duration>()
        };
        loop {
            let began = Instant::now();
            let busy_before = busy();
            tokio::time::sleep(SAMPLE).await;
            let share = |time: Duration| time.div_duration_f64(began.elapsed()) / workers as f64;
            let drawing = Duration::from_nanos(self.drawing.swap(0, Relaxed));
            self.adjust(share(busy() - busy_before), share(drawing));
        }
    }

    fn adjust(&self, busy: f64, drawing: f64) {
        self.is_crowded.store(drawing > MIN_DRAWING / 2.0, Relaxed);
        let excess = (busy / FULL).min(drawing / MIN_DRAWING).clamp(0.8, 1.4);
        let period = f64::from(100 + self.stretch.load(Relaxed)) * excess;
        self.stretch.store(
            (period - 100.0).round().clamp(0.0, MAX_STRETCH) as u32,
            Relaxed,
        );
    }

    /// Whether so many pictures are moving that other work in bulk would make them late.
    pub fn is_crowded(&self) -> bool {
        self.is_crowded.load(Relaxed)
    }

    /// The time between two frames of a moving picture.
    pub fn period(&self, frame_time: Duration) -> Duration {
        (frame_time * (100 + self.stretch.load(Relaxed)) / 100).min(SLOWEST)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::sync::Arc;
    use tokio::task::yield_now;

    const FRAME: Duration = Duration::from_millis(30);

    #[tokio::test(start_paused = true)]
    async fn work_that_comes_after_a_crowd_of_frames_waits_for_one_batch() {
        let governor = Arc::new(Governor::new(1));
        let drawn = Arc::new(AtomicU32::new(0));
        for _ in 0..5 * BATCH {
            let governor = governor.clone();
            let drawn = drawn.clone();
            tokio::spawn(async move {
                governor.give_way(FRAME).await;
                drawn.fetch_add(1, Relaxed);
            });
        }
        let key = tokio::spawn(async move {
            while drawn.load(Relaxed) == 0 {
                yield_now().await;
            }
            drawn.load(Relaxed) as usize
        });
        assert!(key.await.unwrap() <= 2 * BATCH);
    }

    #[tokio::test(start_paused = true)]
    async fn a_frame_gives_way_for_one_period_at_most() {
        let governor = Governor::new(1);
        let began = tokio::time::Instant::now();
        let _stuck = governor.batch.acquire_many(BATCH as u32).await.unwrap();
        governor.give_way(FRAME).await;
        assert_eq!(began.elapsed(), FRAME);
    }

    /// How many frame times the period settles at, when frames at their full rate would take `frames` of the time.
    fn settle(governor: &Governor, others: f64, frames: f64) -> f64 {
        let stretch = || governor.period(FRAME).div_duration_f64(FRAME);
        for _ in 0..20 {
            let frames = (frames / stretch()).min(1.0);
            governor.adjust((others + frames).min(1.0), frames / 2.0);
        }
        (stretch() * 10.0).round() / 10.0
    }

    #[test]
    fn frames_thin_out_just_as_far_as_the_load_needs_and_come_back_after_it() {
        let governor = Governor::new(1);
        let stretches =
            [0.45, 1.0, 2.0, 50.0, 0.45].map(|frames| settle(&governor, FULL - 0.5, frames));
        assert_eq!(stretches, [1.0, 2.0, 4.0, 10.0, 1.0]);
    }

    #[test]
    fn other_work_does_not_thin_out_a_few_fights() {
        assert_eq!(
            [0.1, 0.4].map(|frames| settle(&Governor::new(1), 1.0, frames)),
            [1.0, 2.0]
        );
    }

    #[test]
    fn a_low_cap_is_not_stretched_until_games_slow_down() {
        let governor = Governor::new(1);
        settle(&governor, 0.0, 50.0);
        assert_eq!(governor.period(Duration::from_millis(100)), SLOWEST);
    }
}
