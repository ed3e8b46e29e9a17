//! Watching other people's runs.

use super::{Hub, Live, Visitor};
use crate::calendar::Day;
use crate::game::{Game, Mode, RunId, Seat, Status};
use crate::store::Owner;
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
    pub live: Arc<Live>,
    pub seat: Seat,
    visitor: Arc<Visitor>,
}

impl Drop for Watching {
    fn drop(&mut self) {
        let mut state = self.live.state();
        if let Some(own) = state.watchers.iter().position(|watcher| watcher.id == self.visitor.id) {
            state.watchers.swap_remove(own);
        }
        state.holders().for_each(|holder| holder.bell.notify_one());
    }
}

impl Hub {
    /// Up to `most` runs, newest first.
    pub(super) fn live_runs(&self, most: usize) -> Vec<Arc<Live>> {
        self.playing.lock().values().rev().take(most).cloned().collect()
    }

    /// The players in up to `most` runs, newest first.
    pub fn listings(&self, most: usize) -> Vec<Listing> {
        let mut listings = Vec::new();
        for live in self.live_runs(most) {
            let state = live.state();
            listings.extend(state.names.iter().enumerate().filter(|&(seat, _)| state.is_held(seat)).map(
                |(_, name)| Listing {
                    name: name.clone(),
                    game: live.game.about().name,
                    level: live.terms.level.clone(),
                    watchers: state.watchers(),
                    watchable: !state.minds_watchers(),
                    run: live.id,
                    mode: live.terms.mode,
                    paused: state.run.status() == Status::Paused,
                },
            ));
        }
        listings
    }

    pub async fn watch(&self, visitor: &Arc<Visitor>, name: &str) -> anyhow::Result<Watching> {
        let seated = |live: Arc<Live>| {
            let state = live.state();
            let seat = state
                .names
                .iter()
                .position(|seated| seated.eq_ignore_ascii_case(name))
                .filter(|&seat| state.is_held(seat));
            let paused = state.run.status() == Status::Paused;
            drop(state);
            Some((paused, live, seat?))
        };
        let found =
            self.live_runs(usize::MAX).into_iter().filter_map(seated).min_by_key(|&(paused, ..)| paused);
        let (_, live, seat) =
            found.with_context(|| format!("{name} is not playing just now; `who` lists those who are"))?;
        self.guard_daily(visitor.owner(), live.game, live.terms.day).await?;

        let mut state = live.state();
        ensure!(!state.minds_watchers(), "{} does not want to be watched", state.names[seat]);
        let own_seat = state.seat_of(visitor.owner()).filter(|_| live.terms.mode == Mode::Race);
        ensure!(own_seat.is_none_or(|own| state.finish(own).is_some()), "finish your own race first");
        state.watchers.push(visitor.clone());
        state.holders().for_each(|holder| holder.bell.notify_one());
        drop(state);
        Ok(Watching { live, seat, visitor: visitor.clone() })
    }

    /// Keeps an open daily's board from those who have not finished it.
    pub(super) async fn guard_daily(
        &self,
        viewer: Owner,
        game: &'static dyn Game,
        day: Option<Day>,
    ) -> anyhow::Result<()> {
        if let Some(day) = day.filter(|day| self.clock.now() < day.daily_deadline()) {
            let name = game.about().name;
            ensure!(
                self.has_ended_daily(viewer, game, day).await?,
                "that is the daily {name}: finish it yourself first"
            );
        }
        Ok(())
    }

    /// Has the watchers of this player check that they are still welcome.
    pub(super) fn rouse_watchers(&self, owner: Owner) {
        for live in self.live_runs(usize::MAX) {
            let state = live.state();
            if state.seat_of(owner).is_some() {
                state.ring(None);
                self.stir();
            }
        }
    }
}
