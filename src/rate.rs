//! How often something may happen.

use std::time::{Duration, Instant};

/// `count` times a `period`, all at once if need be.
#[derive(Clone, Copy, Debug)]
pub struct Rate {
    pub count: u32,
    pub period: Duration,
}

/// A token bucket, kept as the moment at which it will be full again.
///
/// The rate is passed on each use, so that a reloaded limit holds at once.
#[derive(Clone, Copy, Debug)]
pub struct RateLimiter {
    full_at: Instant,
}

impl RateLimiter {
    pub fn full(now: Instant) -> Self {
        Self { full_at: now }
    }

    pub fn is_full(self, now: Instant) -> bool {
        self.full_at <= now
    }

    /// How long until one more is allowed; zero if it is now.
    pub fn wait(self, rate: Rate, now: Instant) -> Duration {
        let time_to_refill = self.full_at.saturating_duration_since(now);
        let time_for_one = rate.period / rate.count;
        (time_to_refill + time_for_one).saturating_sub(rate.period)
    }

    pub fn spend(&mut self, amount: u32, rate: Rate, now: Instant) {
        self.full_at = self.full_at.max(now) + rate.period * amount / rate.count;
    }

    /// Undoes the spending of one.
    pub fn refund(&mut self, rate: Rate) {
        if let Some(earlier) = self.full_at.checked_sub(rate.period / rate.count) {
            self.full_at = earlier;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_burst_is_allowed_and_then_refills_evenly() {
        let start = Instant::now();
        let second = Duration::from_secs(1);
        let rate = Rate {
            count: 3,
            period: 3 * second,
        };
        let mut limiter = RateLimiter::full(start);
        for _ in 0..3 {
            assert!(limiter.wait(rate, start).is_zero());
            limiter.spend(1, rate, start);
        }
        assert_eq!(limiter.wait(rate, start), second);
        assert!(limiter.wait(rate, start + second).is_zero());
        assert!(!limiter.is_full(start + 2 * second) && limiter.is_full(start + 3 * second));
    }
}
