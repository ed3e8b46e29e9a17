//! Spaces out key exchanges, so that a burst of logins cannot take the workers from those who are playing.

use crate::rate::{Rate, RateLimiter};
use std::time::Duration;
use tokio::sync::Mutex;
use tokio::time::{Instant, sleep};

/// For each worker. A login takes about two milliseconds, so this is half of its time.
const LOGINS: Rate = Rate {
    count: 4,
    period: Duration::from_millis(18),
};
/// What one counts for while the arcade is crowded with fights.
const COST_WHEN_CROWDED: u32 = 3;

pub struct HandshakeLimiter {
    rate: Rate,
    limiter: Mutex<RateLimiter>,
}

impl HandshakeLimiter {
    pub fn new(workers: usize) -> Self {
        let rate = Rate {
            count: LOGINS.count * workers as u32,
            ..LOGINS
        };
        Self {
            rate,
            limiter: Mutex::new(RateLimiter::full(Instant::now().into_std())),
        }
    }

    /// Waits in line. One who leaves the line costs nothing, so the limit on pending logins bounds the wait.
    pub async fn wait_for_turn(&self, is_crowded: bool) {
        let mut limiter = self.limiter.lock().await;
        let wait = limiter.wait(self.rate, Instant::now().into_std());
        if !wait.is_zero() {
            sleep(wait).await;
        }
        let cost = if is_crowded { COST_WHEN_CROWDED } else { 1 };
        limiter.spend(cost, self.rate, Instant::now().into_std());
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use futures_util::FutureExt;

    #[tokio::test(start_paused = true)]
    async fn a_few_pass_at_once_and_a_crowd_in_step_with_the_workers() {
        for (workers, is_crowded, last) in [(1, false, 432), (4, false, 95), (4, true, 318)] {
            let limiter = HandshakeLimiter::new(workers);
            let began = Instant::now();
            let mut waits = Vec::new();
            for _ in 0..100 {
                limiter.wait_for_turn(is_crowded).await;
                waits.push(began.elapsed().as_millis());
            }
            assert_eq!((waits[3], waits[99]), (0, last));
        }
    }

    #[tokio::test(start_paused = true)]
    async fn those_who_left_the_line_delay_nobody() {
        let limiter = HandshakeLimiter::new(1);
        let began = Instant::now();
        for _ in 0..10_000 {
            limiter.wait_for_turn(false).now_or_never();
        }
        limiter.wait_for_turn(false).await;
        assert!(began.elapsed() < LOGINS.period);
    }
}
