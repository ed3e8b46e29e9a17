//! Spaces out key exchanges, so that a crowd at the door cannot take the workers from those who are playing.

use crate::rate::{Allowance, Rate};
use parking_lot::Mutex;
use std::time::{Duration, Instant};

/// For each worker. A login takes one or two milliseconds, so this leaves the games half of the time or more.
const LOGINS: Rate = Rate { count: 4, period: Duration::from_millis(18) };

pub struct Turnstile {
    rate: Rate,
    allowance: Mutex<Allowance>,
}

impl Turnstile {
    pub fn new(workers: usize) -> Self {
        let rate = Rate { count: LOGINS.count * workers as u32, ..LOGINS };
        Self { rate, allowance: Mutex::new(Allowance::full(Instant::now())) }
    }

    /// Takes a place in the queue, and says how long until it comes up. The limit on pending logins bounds that.
    pub fn queue(&self, now: Instant) -> Duration {
        let mut allowance = self.allowance.lock();
        let wait = allowance.wait(self.rate, now);
        allowance.spend(1, self.rate, now);
        wait
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_few_pass_at_once_and_a_crowd_in_step_with_the_workers() {
        for (workers, last) in [(1, 432), (4, 94)] {
            let (turnstile, now) = (Turnstile::new(workers), Instant::now());
            let waits: Vec<_> = (0..100).map(|_| turnstile.queue(now).as_millis()).collect();
            assert_eq!((waits[3], waits[99]), (0, last));
        }
    }
}
