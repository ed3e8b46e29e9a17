//! The load on the server: the limits that bound it, the pools that spread it, and the figures that show it.

mod admission;
pub mod census;
mod frame_queue;
mod governor;
mod metrics;
mod shares;
mod workers;

pub use admission::{ClientId, ConnectionPermit, Limit, Refusal};
pub use frame_queue::FrameQueue;
pub use governor::FrameGovernor;
pub use metrics::HubMetrics;
pub use shares::Reservation;
pub use workers::{BlockingPool, Workers};

pub(super) use admission::Admission;
pub(super) use shares::Shares;
pub(super) use workers::WENT_WRONG;

use super::{Hub, Peer};
use crate::config::Config;
use std::net::IpAddr;

impl Hub {
    /// Lets a new connection in as far as the login.
    pub fn admit_connection(
        &self,
        address: IpAddr,
        config: &Config,
    ) -> Result<ConnectionPermit, Refusal> {
        self.admission.acquire(address, config)
    }

    /// Uses up one of the peer's commands or new profiles.
    pub fn allow(&self, limit: Limit, peer: &Peer) -> Result<(), Refusal> {
        self.admission
            .allow(limit, peer, &self.config(), self.clock.instant())
    }

    /// Makes a refusal, and counts it in the metrics.
    pub fn refuse(&self, limit: Limit, message: impl Into<String>) -> Refusal {
        self.admission.refuse(limit, message)
    }

    /// Whether an admin has announced a restart. No race, party or daily starts meanwhile.
    pub fn is_draining(&self) -> bool {
        self.admission
            .draining_until(self.clock.instant())
            .is_some()
    }

    pub(super) fn check_not_draining(&self) -> anyhow::Result<()> {
        anyhow::ensure!(
            !self.is_draining(),
            "the arcade is about to restart; try again in a few minutes"
        );
        Ok(())
    }
}
