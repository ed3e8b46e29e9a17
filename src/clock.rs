//! The one source of time. Everything below the hub is handed what this says.

use crate::calendar::{DAY, HOUR, Moment};
use std::sync::Arc;
use std::sync::atomic::{AtomicI64, Ordering::Relaxed};
use std::time::Instant;

/// Monotonic time is the runtime's, so a test that pauses the runtime runs on virtual time.
#[derive(Clone, Debug)]
pub struct Clock(Arc<ClockState>);

#[derive(Debug)]
struct ClockState {
    made: tokio::time::Instant,
    /// The wall time at `made`, for a clock that does not follow the system's.
    set_to: Option<Moment>,
    /// The seconds that tests have added with [`Clock::skip`].
    skipped: AtomicI64,
    /// The seconds that tests have added with [`Clock::jump`].
    jumped: AtomicI64,
}

impl Clock {
    pub fn system() -> Self {
        Self::new(None)
    }

    /// A clock whose wall time runs on from `moment`.
    pub fn set_to(moment: Moment) -> Self {
        Self::new(Some(moment))
    }

    fn new(set_to: Option<Moment>) -> Self {
        Self(Arc::new(ClockState {
            made: tokio::time::Instant::now(),
            set_to,
            skipped: 0.into(),
            jumped: 0.into(),
        }))
    }

    pub fn instant(&self) -> Instant {
        tokio::time::Instant::now().into_std()
    }

    pub fn moment(&self) -> Moment {
        let wall = match self.0.set_to {
            Some(start) => start.plus(self.seconds_run()),
            None => Moment(jiff::Timestamp::now().as_second()),
        };
        wall.plus(self.0.jumped.load(Relaxed))
    }

    /// How long the clock has run, whatever was done to the wall time meanwhile.
    pub fn seconds_run(&self) -> i64 {
        self.0.made.elapsed().as_secs() as i64 + self.0.skipped.load(Relaxed)
    }

    /// For tests: as if that much time had passed, but for timers and the clocks of runs.
    pub fn skip(&self, seconds: i64) {
        self.0.skipped.fetch_add(seconds, Relaxed);
    }

    /// For tests: as if somebody had set the wall time wrong, or right again.
    pub fn jump(&self, seconds: i64) {
        self.0.jumped.fetch_add(seconds, Relaxed);
    }
}

/// The time by which old saves, replays and profiles are deleted.
///
/// A machine's clock can be wrong. If it leapt a year ahead and the arcade believed it, every save would expire and be
/// deleted for good. So a leap ahead of more than an hour is believed only once the arcade has run on the new time for
/// a day. Until then this time moves on by the seconds that have really passed.
///
/// For example, if the clock says 2040 for ten minutes and is then put right, this time has moved by ten minutes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TrustedTime {
    pub at: Moment,
    /// For how many seconds the wall clock has been ahead of it.
    pub doubted: i64,
}

impl TrustedTime {
    /// What it is after `seconds` have really passed, when the wall clock says `wall`.
    pub fn after(self, seconds: i64, wall: Moment) -> Self {
        let expected = self.at.plus(seconds);
        let doubted = self.doubted + seconds;
        if wall <= expected.plus(HOUR) || doubted >= DAY {
            return Self {
                at: wall,
                doubted: 0,
            };
        }
        Self {
            at: expected,
            doubted,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_leap_ahead_is_believed_after_a_day() {
        let start = TrustedTime {
            at: Moment(0),
            doubted: 0,
        };
        let leapt = Moment(8 * DAY);
        let doubting = start.after(60, leapt);
        assert_eq!(
            doubting,
            TrustedTime {
                at: Moment(60),
                doubted: 60
            }
        );
        assert_eq!(
            doubting.after(60, Moment(125)),
            TrustedTime {
                at: Moment(125),
                doubted: 0
            }
        );
        assert_eq!(doubting.after(DAY, leapt.plus(DAY)).at, leapt.plus(DAY));
    }
}
