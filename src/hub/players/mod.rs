//! The people here: signing in, their sessions, and their profiles.

pub mod access;
pub mod account;
pub mod linking;
#[cfg(test)]
mod model_test;
mod presence;
mod profile_writes;
mod profiles;
mod session;
pub mod sign_in;
mod user;

pub use session::{Dismissal, Mail, Peer, SessionHandle, TableInvitation};
pub use user::User;

pub(super) use presence::Presence;
#[cfg(test)]
pub(super) use presence::test_session;
pub(super) use profiles::{SeatOwner, SharedProfile};

use super::Hub;
use crate::store::Name;

impl Hub {
    /// How many sessions have a screen open.
    pub fn screen_count(&self) -> usize {
        self.presence.screen_count()
    }

    /// How many people are at a screen, and the names of up to `max_names` of the newest.
    pub fn online(&self, max_names: usize) -> (usize, Vec<Name>) {
        self.presence.online(max_names)
    }
}
