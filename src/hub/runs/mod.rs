//! The runs that are in memory: opening, playing, watching and storing them.
//!
//! A run calls nothing of the hub's. It notes what happened, and wakes its saver task, which does the rest.

mod announcements;
mod dealer;
mod ending;
pub mod ladder;
mod memory;
pub mod play;
#[cfg(test)]
mod privacy_tests;
mod registry;
pub mod replays;
mod result_queue;
pub mod rounds;
mod run_saver;
pub(super) mod saves;
mod seat_handle;
pub mod secrecy;
mod shared_run;
mod solo;
mod state;
#[cfg(test)]
mod storing_tests;
#[cfg(test)]
mod tests;
pub mod watch;

pub use dealer::random_seed;
pub use ending::SeatResult;
pub use seat_handle::SeatHandle;
pub use shared_run::{Opponent, RunSetup, RunTick, SharedRun};
pub use solo::SoloRun;
pub use state::RunState;

pub(super) use dealer::WorldDealer;
pub(super) use registry::{RunLease, RunRegistry};
pub(super) use result_queue::ResultQueue;
pub(super) use run_saver::register;
pub(super) use state::TableLink;

use super::Hub;
use crate::store::Owner;
use std::sync::Arc;

impl Hub {
    /// The runs in memory in which `owner` has a seat, newest first.
    pub(super) fn runs_of(&self, owner: Owner) -> Vec<Arc<SharedRun>> {
        let Some(profile) = self.presence.profiles.get(owner) else {
            return Vec::new();
        };
        let mut runs: Vec<Arc<SharedRun>> = Vec::new();
        for id in profile.run_ids().into_iter().rev() {
            // A page may still hold a copy of a run that has been retired, and perhaps loaded again since.
            // The ids include those of such copies, so each is checked against the registry's.
            let Some(run) = self.runs.get(id) else {
                continue;
            };
            let is_repeat = runs.iter().any(|known| known.id == id);
            if !is_repeat && run.state().seat_of(owner).is_some() {
                runs.push(run);
            }
        }
        runs
    }
}
