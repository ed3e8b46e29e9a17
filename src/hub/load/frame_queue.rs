//! Wakes the screens that move, each when its next frame is due.
//!
//! A timer for each screen would wake all that are due at once, and a key would wait behind them. This queue wakes a few
//! at a time, in the order that they were due, with a look at the sockets between two batches.

use parking_lot::Mutex;
use std::collections::BTreeMap;
use std::pin::Pin;
use std::task::{Context, Poll, Waker};
use std::time::Instant;
use tokio::sync::Notify;
use tokio::time::sleep_until;

/// The frames that a worker draws between two looks at the sockets. More make a frame a little cheaper, but keys slower:
/// with 16, a key beside a crowd takes over twice as long.
const FRAMES_PER_BATCH: usize = 4;

/// When a frame is due, and the id of its session.
type Place = (Instant, u64);

pub struct FrameQueue {
    waiting: Mutex<BTreeMap<Place, Waker>>,
    /// Notified when a frame has gone to the head of the queue.
    new_head: Notify,
    batch_size: usize,
}

impl FrameQueue {
    pub(in crate::hub) fn new(workers: usize) -> Self {
        Self {
            waiting: Mutex::default(),
            new_head: Notify::new(),
            batch_size: FRAMES_PER_BATCH * workers,
        }
    }

    /// Resolves when a frame that is due at `due` may be drawn. A session waits for one frame at a time.
    pub fn turn(&self, due: Instant, session_id: u64) -> FrameTurn<'_> {
        FrameTurn {
            queue: self,
            place: (due, session_id),
            is_queued: false,
        }
    }

    pub(in crate::hub) async fn wake_forever(&self) {
        loop {
            let now = tokio::time::Instant::now().into_std();
            match self.wake_batch(now) {
                // tokio resumes a task that has yielded after it has run the others and read the sockets. It does not
                // promise that order, so a test here checks it.
                Some(next_due) if next_due <= now => tokio::task::yield_now().await,
                Some(next_due) => tokio::select! {
                    biased;
                    () = sleep_until(next_due.into()) => {}
                    () = self.new_head.notified() => {}
                },
                None => self.new_head.notified().await,
            }
        }
    }

    /// Gives the time at which the first frame that is left is due.
    fn wake_batch(&self, now: Instant) -> Option<Instant> {
        let mut waiting = self.waiting.lock();
        for _ in 0..self.batch_size {
            let head = waiting.first_entry()?;
            let &(due, _) = head.key();
            if due > now {
                break;
            }
            head.remove().wake();
        }
        let (&(next_due, _), _) = waiting.first_key_value()?;
        Some(next_due)
    }
}

/// It joins the queue when it is first polled, and leaves it when it is dropped.
pub struct FrameTurn<'a> {
    queue: &'a FrameQueue,
    place: Place,
    is_queued: bool,
}

impl Future for FrameTurn<'_> {
    type Output = ();

    fn poll(mut self: Pin<&mut Self>, context: &mut Context) -> Poll<()> {
        let queue = self.queue;
        let mut waiting = queue.waiting.lock();
        if self.is_queued && !waiting.contains_key(&self.place) {
            self.is_queued = false;
            return Poll::Ready(());
        }
        waiting.insert(self.place, context.waker().clone());
        self.is_queued = true;
        if waiting.keys().next() == Some(&self.place) {
            queue.new_head.notify_one();
        }
        Poll::Pending
    }
}

impl Drop for FrameTurn<'_> {
    fn drop(&mut self) {
        if self.is_queued {
            self.queue.waiting.lock().remove(&self.place);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use futures_util::FutureExt;
    use std::sync::Arc;
    use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
    use std::time::Duration;
    use tokio::task::yield_now;

    fn start_queue() -> Arc<FrameQueue> {
        let queue = Arc::new(FrameQueue::new(1));
        let waking = queue.clone();
        tokio::spawn(async move { waking.wake_forever().await });
        queue
    }

    fn in_millis(millis: u64) -> Instant {
        tokio::time::Instant::now().into_std() + Duration::from_millis(millis)
    }

    #[tokio::test(start_paused = true)]
    async fn work_that_comes_after_a_crowd_of_frames_waits_for_one_batch() {
        let queue = start_queue();
        let drawn = Arc::new(AtomicUsize::new(0));
        let due = in_millis(0);
        for session_id in 0..5 * FRAMES_PER_BATCH as u64 {
            let queue = queue.clone();
            let drawn = drawn.clone();
            tokio::spawn(async move {
                queue.turn(due, session_id).await;
                drawn.fetch_add(1, Relaxed);
            });
        }
        let key = tokio::spawn(async move {
            while drawn.load(Relaxed) == 0 {
                yield_now().await;
            }
            drawn.load(Relaxed)
        });
        assert!(key.await.unwrap() <= 2 * FRAMES_PER_BATCH);
    }

    #[tokio::test(start_paused = true)]
    async fn each_frame_is_woken_when_it_is_due_whatever_the_order_of_asking() {
        let queue = start_queue();
        let began = tokio::time::Instant::now();
        let mut frames = Vec::new();
        for (session_id, millis) in (0..).zip([30, 10, 20, 10]) {
            let queue = queue.clone();
            frames.push(tokio::spawn(async move {
                queue.turn(in_millis(millis), session_id).await;
                began.elapsed().as_millis()
            }));
            yield_now().await;
        }
        let woken = futures_util::future::try_join_all(frames).await.unwrap();
        assert_eq!(woken, [30, 10, 20, 10]);
    }

    #[test]
    fn a_turn_that_is_given_up_leaves_nothing_behind() {
        let queue = FrameQueue::new(1);
        assert_eq!(queue.turn(Instant::now(), 1).now_or_never(), None);
        assert!(queue.waiting.lock().is_empty());
    }
}
