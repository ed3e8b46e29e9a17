//! Tables: where people gather for a race or a co-op run, and stay for the rematch.
//!
//! Each run that a table plays is a round. A table has a task of its own, which deals the rounds and closes it.

mod handle;
#[cfg(test)]
mod race_tests;
mod registry;
mod rounds;
pub mod seating;
mod table;
#[cfg(test)]
mod tests;
mod view;

pub use handle::TableHandle;
pub use table::TablePhase;
pub use view::{MemberView, TableListing, TableStatus, TableView};

pub(super) use registry::TableRegistry;

use super::Hub;
use crate::store::Owner;

impl Hub {
    /// Public and private, for the staff.
    pub fn all_tables(&self) -> Vec<TableListing> {
        self.tables.list(|_| true)
    }

    /// The tables that can be joined, and are public or wait for `owner` to take up an invitation.
    pub fn tables_open_to(&self, owner: Owner) -> Vec<TableListing> {
        self.tables.list(|state| {
            let is_invited = state.invited.contains(&owner) && !state.has_member(owner);
            let is_gathering = state.phase == TablePhase::Gathering && state.host().is_some();
            (is_gathering || state.takes_latecomers()) && (state.is_public() || is_invited)
        })
    }

    /// The tables at which `owner` has a place, whether or not they are there just now.
    pub fn tables_of(&self, owner: Owner) -> Vec<TableListing> {
        self.tables.list(|state| state.has_member(owner))
    }
}
