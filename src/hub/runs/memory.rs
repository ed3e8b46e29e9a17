//! The bounds on the memory of runs. Whoever sits at a run pays for what it grows by. A run can also stay in memory with
//! nobody at it: a guest's paused one, or one that the database has not taken.
//!
//! A run or a result is never given up. When there is no room, recordings go first, and then new runs are refused. That
//! holds in the share of the client that began a solo run, and for the whole server.

use super::{RunState, SharedRun};
use crate::game::Seat;
use crate::hub::Hub;
use crate::hub::players::SessionHandle;
use anyhow::ensure;
use std::cmp::Reverse;

pub(super) const MAX_WAITING_BYTES: usize = 32 << 20;

/// Recordings leave this much of a share free, so that they keep no screen or command out.
const SHARE_HEADROOM: usize = 8 << 20;
/// A full share leaves a run this much. Otherwise a player could fill theirs to rank without a replay for staff to check.
const MAX_SPARED_RECORDING_BYTES: usize = 32 << 10;

impl RunState {
    /// Charges the seat's part of what the run has grown by to whoever holds it.
    pub(super) fn charge_holder(&mut self, seat: Seat) {
        let bytes = self.run.extra_bytes() / self.seats.len();
        if let Some(held) = &mut self.seats[seat].holder_memory {
            held.resize_regardless(bytes);
        }
    }
}

impl SharedRun {
    /// Moves the charge for what the run has grown by to the session that has taken the seat.
    pub(super) fn begin_charging_holder(
        &self,
        state: &mut RunState,
        seat: Seat,
        session: &SessionHandle,
    ) {
        if let Some(held) = &self.setup.memory {
            held.lock()
                .resize(state.run.bytes() - state.run.extra_bytes());
        }
        state.seats[seat].holder_memory = session.peer.share.hold(0);
        state.charge_holder(seat);
    }

    /// Charges what the run has grown to. To be called when it stays in memory though nobody is at it.
    pub(super) fn fit_in_share(&self) {
        let Some(held) = &self.setup.memory else {
            return;
        };
        let run = &mut self.state().run;
        let mut held = held.lock();
        let is_long = run.recording_bytes() > MAX_SPARED_RECORDING_BYTES;
        if is_long && !held.resize(run.bytes() + SHARE_HEADROOM) {
            run.drop_recordings();
        }
        held.resize_regardless(run.bytes());
    }
}

impl Hub {
    /// To be called before a run is brought into memory.
    pub(in crate::hub) fn make_room_for_a_run(&self) -> anyhow::Result<()> {
        let mut waiting = self.runs.waiting_for_the_store();
        waiting.sort_by_cached_key(|run| Reverse(run.state().run.recording_bytes()));
        let mut held: usize = waiting.iter().map(|run| run.state().run.bytes()).sum();
        for run in waiting {
            if held <= MAX_WAITING_BYTES {
                break;
            }
            let mut state = run.state();
            held = held.saturating_sub(state.run.recording_bytes());
            state.run.drop_recordings();
        }
        ensure!(
            held <= MAX_WAITING_BYTES,
            "the arcade cannot store results just now, so no run can start; try again later"
        );
        Ok(())
    }
}
