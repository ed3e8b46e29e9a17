//! Somebody who has signed in. Most requests to the hub take one.

use super::SessionHandle;
use crate::config::Staff;
use crate::hub::load::WENT_WRONG;
use crate::hub::{Hub, Limit, NEEDS_KEY, Refusal, Reservation};
use crate::share;
use crate::store::PlayerId;
use anyhow::{Context, bail};
use std::sync::Arc;

#[derive(Clone)]
pub struct User {
    pub hub: Arc<Hub>,
    pub session: Arc<SessionHandle>,
}

impl User {
    /// The id of their profile. For a guest it fails, and says why they have none.
    pub fn player(&self) -> anyhow::Result<PlayerId> {
        if let Some(player) = self.session.owner().player() {
            return Ok(player);
        }
        match &self.session.guest_reason {
            Some(reason) => bail!("you are a guest for now: {reason}"),
            None => bail!(NEEDS_KEY),
        }
    }

    pub fn is_guest(&self) -> bool {
        self.session.owner().player().is_none()
    }

    pub fn staff(&self) -> Option<Staff> {
        self.hub.staff(&self.session.peer)
    }

    /// Counts a request against their address's rate of commands.
    pub(in crate::hub) fn allow_request(&self) -> Result<(), Refusal> {
        self.hub.allow(Limit::CommandRate, &self.session.peer)
    }

    /// Takes room from the memory budget, for what an answer holds until it has been read.
    pub fn reserve(&self, bytes: usize) -> Result<Reservation, Refusal> {
        self.hub.reserve(&self.session.peer, bytes)
    }

    /// Does `work` in a task of its own, so that it is not cut off halfway if the user disconnects.
    pub(in crate::hub) async fn run_to_completion<T, F>(
        &self,
        work: impl FnOnce(Self) -> F,
    ) -> anyhow::Result<T>
    where
        T: Send + 'static,
        F: Future<Output = anyhow::Result<T>> + Send + 'static,
    {
        let task = tokio::spawn(share::inherit(work(self.clone())));
        task.await.ok().context(WENT_WRONG)?
    }

    /// Looks up a secret code that the user typed, unless they have given too many wrong ones.
    pub(in crate::hub) async fn guess<T>(
        &self,
        look_up: impl Future<Output = anyhow::Result<Option<T>>>,
    ) -> anyhow::Result<Option<T>> {
        self.check_guesses(0)?;
        let found = look_up.await?;
        // Checked again even for a right code, since guesses sent all at once have all passed the first check.
        let wrong_guesses = if found.is_some() { 0 } else { 1 };
        self.check_guesses(wrong_guesses)?;
        Ok(found)
    }

    fn check_guesses(&self, wrong_guesses: u32) -> Result<(), Refusal> {
        let hub = &self.hub;
        hub.admission.check_guesses(
            &self.session.peer,
            wrong_guesses,
            &hub.config(),
            hub.clock.instant(),
        )
    }
}
