//! Watching other people's runs.

use super::{SharedRun, secrecy};
use crate::competition::{Refusal, Viewer};
use crate::game::{Mode, RunId, RunStatus, Seat};
use crate::hub::players::SessionHandle;
use crate::hub::{Hub, User};
use anyhow::bail;
use serde::Serialize;
use std::sync::Arc;

/// One player in a run that is being played.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct PlayerListing {
    pub name: String,
    pub game: &'static str,
    pub level: String,
    pub watchers: usize,
    pub watchable: bool,
    pub run: RunId,
    pub mode: Mode,
    pub paused: bool,
}

/// Counts as one of the run's watchers until it is dropped.
pub struct WatchHandle {
    pub run: Arc<SharedRun>,
    /// Whose view of the run is shown.
    pub seat: Seat,
    session: Arc<SessionHandle>,
    hub: Arc<Hub>,
    /// How the watcher stood to the run's round when they came.
    viewer: Viewer,
}

impl WatchHandle {
    /// False once a player, or the host of their table, has closed the run to this watcher.
    pub fn is_allowed(&self) -> bool {
        secrecy::check_live(&self.hub, &self.run, self.session.owner(), self.viewer).is_ok()
    }
}

impl Drop for WatchHandle {
    fn drop(&mut self) {
        let mut state = self.run.state();
        let own = state
            .watchers
            .iter()
            .position(|watcher| watcher.id == self.session.id);
        if let Some(own) = own {
            state.watchers.swap_remove(own);
        }
        state.wake_holders();
    }
}

/// Who is playing in public, in the newest `max_runs` runs.
pub fn listings(hub: &Hub, max_runs: usize) -> Vec<PlayerListing> {
    let mut listings = Vec::new();
    for run in hub.runs.newest(max_runs) {
        let state = run.state();
        if !state.is_being_played() || state.is_private() {
            continue;
        }
        for seat in (0..state.seat_count()).filter(|&seat| state.is_held(seat)) {
            listings.push(PlayerListing {
                name: state.name(seat).to_string(),
                game: run.game.spec().name,
                level: run.spec.level.clone(),
                watchers: state.watcher_count(),
                watchable: state.allows_watchers(),
                run: run.id,
                mode: run.spec.mode,
                paused: state.run.status() == RunStatus::Paused,
            });
        }
    }
    listings
}

pub async fn watch(user: &User, name: &str) -> anyhow::Result<WatchHandle> {
    let owner = user.session.owner();
    for (run, seat) in seats_of_player(&user.hub, name) {
        let game = run.game.spec().name;
        let round = run.spec.round;
        let viewer = secrecy::viewer(user, game, round).await?;
        let verdict = secrecy::check_live(&user.hub, &run, owner, viewer);

        let mut state = run.state();
        match verdict {
            Ok(()) => {}
            Err(Refusal::Private) => continue,
            Err(refusal) => {
                let player = state.name(seat);
                return Err(secrecy::explain(
                    refusal,
                    run.id,
                    game,
                    round,
                    player.as_str(),
                ));
            }
        }
        state.watchers.push(user.session.clone());
        state.wake_holders();
        drop(state);

        return Ok(WatchHandle {
            run,
            seat,
            session: user.session.clone(),
            hub: user.hub.clone(),
            viewer,
        });
    }
    bail!("{name} is not playing just now; `who` lists those who are")
}

/// Where the named player sits: the runs that are not paused first, and among those the newest.
fn seats_of_player(hub: &Hub, name: &str) -> Vec<(Arc<SharedRun>, Seat)> {
    let mut seats = Vec::new();
    let mut paused = Vec::new();
    for run in hub.runs.all() {
        let state = run.state();
        if !state.is_being_played() {
            continue;
        }
        let named_seat = (0..state.seat_count()).find(|&seat| state.name(seat).is(name));
        let Some(seat) = named_seat.filter(|&seat| state.is_held(seat)) else {
            continue;
        };
        if state.run.status() == RunStatus::Paused {
            paused.push((run.clone(), seat));
        } else {
            seats.push((run.clone(), seat));
        }
    }
    seats.append(&mut paused);
    seats
}
