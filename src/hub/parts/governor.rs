//! Keeps keys ahead of moving pictures: their frames go a few at a time, and thin out before the workers are full.
//!
//! It goes by how busy the workers are. Late frames would be a worse sign: a timer or another thread makes some late on
//! a core that has time to spare.

use std::sync::atomic::{AtomicU32, Ordering::Relaxed};
use std::time::{Duration, Instant};
use tokio::sync::Semaphore;

const SAMPLE: Duration = Duration::from_millis(200);
/// The share of their time that the workers may be busy. The rest is for keys, the store and the filming of replays.
const FULL: f64 = 0.85;
/// In hundredths of the frame time.
const MOST_STRETCH: f64 = 900.0;
/// The frames that a worker draws between two looks at the sockets.
const BATCH: usize = 4;

pub struct Governor {
    stretch: AtomicU32,
    batch: Semaphore,
}

impl Governor {
    pub fn new(workers: usize) -> Self {
        Self { stretch: AtomicU32::new(0), batch: Semaphore::new(BATCH * workers) }
    }

    /// Resolves when it is a frame's turn. The runtime resumes a task that has yielded only after it has read the
    /// sockets and run what was ready, so a key waits for one batch of frames, and not for all that are due.
    pub async fn give_way(&self) {
        let _place = self.batch.acquire().await;
        tokio::task::yield_now().await;
    }

    /// Follows the load on the runtime that calls it, for ever.
    pub async fn keep_watch(&self) {
        let runtime = tokio::runtime::Handle::current().metrics();
        let workers = runtime.num_workers();
        let read = || {
            let busy: Duration = (0..workers).map(|worker| runtime.worker_total_busy_duration(worker)).sum();
            (Instant::now(), busy / workers as u32)
        };
        loop {
            let (began, busy_before) = read();
            tokio::time::sleep(SAMPLE).await;
            let (now, busy) = read();
            self.note_load((busy - busy_before).div_duration_f64(now - began));
        }
    }

    fn note_load(&self, busy: f64) {
        let period = f64::from(100 + self.stretch.load(Relaxed)) * (busy / FULL).clamp(0.8, 1.4);
        self.stretch.store((period - 100.0).round().clamp(0.0, MOST_STRETCH) as u32, Relaxed);
    }

    /// The time between two frames of a moving picture.
    pub fn period(&self, frame_time: Duration) -> Duration {
        frame_time * (100 + self.stretch.load(Relaxed)) / 100
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::sync::Arc;

    #[tokio::test]
    async fn work_that_comes_after_a_crowd_of_frames_waits_for_one_batch() {
        let (governor, drawn) = (Arc::new(Governor::new(1)), Arc::new(AtomicU32::new(0)));
        for _ in 0..5 * BATCH {
            let (governor, drawn) = (governor.clone(), drawn.clone());
            tokio::spawn(async move {
                governor.give_way().await;
                drawn.fetch_add(1, Relaxed);
            });
        }
        let key = tokio::spawn(async move {
            tokio::task::yield_now().await;
            drawn.load(Relaxed)
        });
        assert!(key.await.unwrap() as usize <= BATCH);
    }

    #[test]
    fn frames_thin_out_just_as_far_as_the_load_needs_and_come_back_after_it() {
        let (governor, frame) = (Governor::new(1), Duration::from_millis(30));
        // Frames at their full rate would take `frames` of the time, and keys take what half of it leaves.
        let stretch_with = |frames: f64| {
            let stretch = || governor.period(frame).div_duration_f64(frame);
            (0..20).for_each(|_| governor.note_load((FULL - 0.5 + frames / stretch()).min(1.0)));
            (stretch() * 10.0).round() / 10.0
        };
        assert_eq!([0.45, 1.0, 2.0, 50.0, 0.45].map(stretch_with), [1.0, 2.0, 4.0, 10.0, 1.0]);
    }
}
