//! Watching other people's runs.

use super::parts::live::SharedRun;
use super::parts::presence::SessionHandle;
use super::{Hub, User, dailies};
use crate::game::{Mode, RunId, Seat, Status};
use anyhow::{Context, ensure};
use serde::Serialize;
use std::sync::Arc;

/// One player in a live run.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Listing {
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
pub struct Watching {
    pub live: Arc<SharedRun>,
    pub seat: Seat,
    visitor: Arc<SessionHandle>,
}

impl Watching {
    /// False once a player, or the host of their table, has closed the run to this watcher.
    pub fn is_welcome(&self) -> bool {
        let state = self.live.state();
        !state.minds_watchers() && (!state.private || state.seat_of(self.visitor.owner()).is_some())
    }
}

impl Drop for Watching {
    fn drop(&mut self) {
        let mut state = self.live.state();
        if let Some(own) = state
            .watchers
            .iter()
            .position(|watcher| watcher.id == self.visitor.id)
        {
            state.watchers.swap_remove(own);
        }
        for holder in state.holders() {
            holder.wake.notify_one();
        }
    }
}

/// The players of those among the newest `most` runs that are being played in public.
pub fn listings(hub: &Hub, most: usize) -> Vec<Listing> {
    let mut listings = Vec::new();
    for live in hub.runs.newest(most) {
        let state = live.state();
        let players = state
            .names
            .iter()
            .enumerate()
            .filter(|&(seat, _)| state.is_held(seat));
        listings.extend(players.filter(|_| state.is_listed() && !state.private).map(
            |(_, name)| Listing {
                name: name.clone(),
                game: live.game.about().name,
                level: live.terms.level.clone(),
                watchers: state.watchers.len(),
                watchable: !state.minds_watchers(),
                run: live.id,
                mode: live.terms.mode,
                paused: state.run.status() == Status::Paused,
            },
        ));
    }
    listings
}

pub async fn watch(user: &User, name: &str) -> anyhow::Result<Watching> {
    let User { hub, visitor } = user;
    let owner = visitor.owner();
    let seated = |live: Arc<SharedRun>| {
        let state = live.state();
        let seat = state
            .names
            .iter()
            .position(|seated| seated.eq_ignore_ascii_case(name));
        let is_known = state.is_listed() && (!state.private || state.seat_of(owner).is_some());
        let seat = seat.filter(|&seat| is_known && state.is_held(seat));
        let paused = state.run.status() == Status::Paused;
        drop(state);
        Some((paused, live, seat?))
    };
    let found = hub
        .runs
        .all()
        .into_iter()
        .filter_map(seated)
        .min_by_key(|&(paused, ..)| paused);
    let (_, live, seat) = found
        .with_context(|| format!("{name} is not playing just now; `who` lists those who are"))?;
    dailies::guard_daily(user, live.game.about(), live.terms.day).await?;

    let mut state = live.state();
    ensure!(
        !state.minds_watchers(),
        "{} does not want to be watched",
        state.names[seat]
    );
    let own_seat = state
        .seat_of(owner)
        .filter(|_| live.terms.mode == Mode::Race);
    ensure!(
        own_seat.is_none_or(|own| state.finish(own).is_some()),
        "finish your own race first"
    );
    state.watchers.push(visitor.clone());
    for holder in state.holders() {
        holder.wake.notify_one();
    }
    drop(state);
    Ok(Watching {
        live,
        seat,
        visitor: visitor.clone(),
    })
}
