//! What a share is made of, and how much of each. `docs/limits.md` gives the same figures to admins.

use crate::rate::Rate;
use std::time::Duration;

/// A build without full optimisation needs several times as long for the same play.
const BUILD_SLOWNESS: u32 = if cfg!(debug_assertions) { 8 } else { 1 };

/// Times are in microseconds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Resource {
    /// On the async workers.
    WorkerTime,
    /// On the blocking pools.
    PoolTime,
    /// In queries and changes, without the commit.
    DatabaseTime,
    BytesOut,
    /// Changes to the database, each of which may need a commit of its own.
    Writes,
    /// The bytes of saves and recordings.
    StoredBytes,
    /// Seats in the rounds of tables. Each ends in a result.
    Seats,
    /// The bytes of replays that are shared, and so cannot be evicted.
    PromisedBytes,
}

impl Resource {
    pub(super) const COUNT: usize = Self::PromisedBytes as usize + 1;

    pub(super) fn rate(self) -> Rate {
        // How much a second, and how many seconds' worth may be used at once.
        let (per_second, burst_seconds) = match self {
            Self::WorkerTime => (250_000 * BUILD_SLOWNESS, 4),
            Self::PoolTime => (250_000 * BUILD_SLOWNESS, 20),
            Self::DatabaseTime => (250_000 * BUILD_SLOWNESS, 8),
            Self::BytesOut => (4 << 20, 2),
            Self::Writes => (20, 20),
            Self::StoredBytes => (512 << 10, 32),
            Self::Seats => (4, 60),
            Self::PromisedBytes => (12, 8 * 24 * 60 * 60),
        };
        Rate {
            count: per_second * burst_seconds,
            period: Duration::from_secs(burst_seconds.into()),
        }
    }
}
