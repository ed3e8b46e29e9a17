//! What a player can do to the run that they sit at.

use super::{RunState, SharedRun};
use crate::game::{Input, PauseCause, Reply, Seat};
use crate::hub::players::SessionHandle;
use std::sync::Arc;
use std::time::Instant;

/// One session's hold on one seat. Its inputs are ignored once another session has taken the seat over.
#[derive(Clone)]
pub struct SeatHandle {
    pub run: Arc<SharedRun>,
    pub index: Seat,
    pub(in crate::hub) session: Arc<SessionHandle>,
}

impl SeatHandle {
    pub(in crate::hub) fn new(
        run: Arc<SharedRun>,
        index: Seat,
        session: Arc<SessionHandle>,
    ) -> Self {
        Self {
            run,
            index,
            session,
        }
    }

    /// `None`, and nothing is done, if the seat was taken over or the run is broken.
    fn act<T>(&self, act: impl FnOnce(&mut RunState, Instant) -> T) -> Option<T> {
        let now = self.run.clock.instant();
        let acted = self.run.change(now, |state| {
            if !state.is_held_by(self.index, &self.session) {
                return None;
            }
            Some(act(state, now))
        });
        acted.flatten()
    }

    pub(in crate::hub) fn is_still_held(&self) -> bool {
        self.run.state().is_held_by(self.index, &self.session)
    }

    pub(super) fn start(&self) {
        self.act(|state, now| state.run.start(now));
    }

    pub fn input(&self, input: Input) -> Reply {
        let reply = self.act(|state, now| {
            let reply = state.run.input(self.index, input, now);
            state.charge_holder(self.index);
            if reply == Reply::Used {
                state.wake_viewers_except(&self.session);
            }
            reply
        });
        reply.unwrap_or(Reply::Ignored)
    }

    /// Pauses a solo run. A shared one goes on, with this player's keys let go.
    pub fn halt(&self, cause: PauseCause) {
        self.act(|state, now| {
            if self.run.spec.mode.is_shared() {
                state.run.input(self.index, Input::Halt, now);
            } else {
                state.run.pause(cause, now);
            }
        });
    }

    /// Pauses and saves the run for all its players at once, because the arcade is stopping.
    pub fn pause_for_shutdown(&self) {
        let now = self.run.clock.instant();
        self.run
            .change(now, |state| state.run.pause(PauseCause::Server, now));
    }
}
