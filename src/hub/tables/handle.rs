//! What one player can see and do at a table.

use super::table::{EjectedMember, Table, TableState};
use super::{TablePhase, TableStatus, TableView};
use crate::config::Network;
use crate::game::{Game, Level, Outcome, PauseCause, Seating};
use crate::hub::players::SessionHandle;
use crate::hub::runs::SeatHandle;
use crate::store::Code;
use anyhow::{Context, ensure};
use std::sync::Arc;
use std::time::Duration;

/// What the rest of a race have left once a finisher asks for a rematch.
const TIME_TO_FINISH: Duration = Duration::from_secs(60);
const MAX_EJECTED: usize = 64;

/// A session's place at a table. After it is dropped, the place is kept for a while.
pub struct TableHandle {
    pub(super) table: Arc<Table>,
    session: Arc<SessionHandle>,
    /// The cause of a party's pause, if this player is the last to go.
    pub leave_cause: PauseCause,
}

impl TableHandle {
    pub(super) fn new(table: Arc<Table>, session: Arc<SessionHandle>) -> Self {
        Self {
            table,
            session,
            leave_cause: PauseCause::Player,
        }
    }

    pub fn code(&self) -> &Code {
        &self.table.code
    }

    pub fn status(&self) -> TableStatus {
        self.table.state().status_for(&self.session)
    }

    pub fn view(&self) -> TableView {
        self.table.state().view_for(&self.session)
    }

    /// The session's seat in the round being played, or in the last one.
    pub fn seat(&self) -> Option<SeatHandle> {
        let state = self.table.state();
        let own = state.index_of_session(&self.session)?;
        let (round, seat) = state.seat_of_member(own)?;
        Some(SeatHandle::new(
            Arc::clone(round),
            seat,
            self.session.clone(),
        ))
    }

    /// Calls `change` with the session's index among the members. `None` if it is no longer one.
    fn as_member<T>(&self, change: impl FnOnce(&mut TableState, usize) -> T) -> Option<T> {
        self.table.change(|state| {
            let own = state.index_of_session(&self.session)?;
            Some(change(state, own))
        })
    }

    fn as_host(
        &self,
        change: impl FnOnce(&mut TableState) -> anyhow::Result<()>,
    ) -> anyhow::Result<()> {
        let changed = self.as_member(|state, _| {
            ensure!(state.is_host(&self.session), "only the host can do that");
            change(state)
        });
        changed.context("you are no longer at this table")?
    }

    /// From a racer who has finished, this asks for a rematch, and gives the others a deadline.
    pub fn toggle_ready(&self) {
        self.as_member(|state, own| {
            let member = &mut state.members[own];
            member.is_ready = !member.is_ready;

            let Some((round, seat)) = state.seat_of_member(own) else {
                return;
            };
            let has_finished = round.view(|run| run.run.outcome(seat) == Some(Outcome::Won));
            if state.phase == TablePhase::Playing && has_finished && state.race_deadline.is_none() {
                state.race_deadline = Some(self.table.clock.instant() + TIME_TO_FINISH);
            }
        });
    }

    pub(super) fn set_hero(&self, hero: &str) {
        self.as_member(|state, own| state.members[own].hero = hero.into());
    }

    /// Starts without waiting for everybody to be ready.
    pub fn start_now(&self) -> anyhow::Result<()> {
        self.as_host(|state| {
            ensure!(
                state.can_start(),
                "it takes two: pass the line above to a friend"
            );
            state.start_requested =
                matches!(state.phase, TablePhase::Gathering | TablePhase::Regathering);
            Ok(())
        })
    }

    pub fn toggle_public(&self) -> anyhow::Result<()> {
        self.as_host(|state| {
            state.link.toggle_public();
            // The round's watchers check that they are still allowed.
            if let Some(round) = &state.round {
                round.view(|run| run.wake_viewers());
            }
            Ok(())
        })
    }

    pub fn choose_game(
        &self,
        game: &'static dyn Game,
        level: &'static Level,
    ) -> anyhow::Result<()> {
        self.as_host(|state| {
            let spec = game.spec();
            let max_seats = spec.multiplayer.max_seats();
            ensure!(
                level.suits_a_table(),
                "the level {} is for one player",
                level.name
            );
            ensure!(
                state.phase == TablePhase::Gathering,
                "the game changes only between rounds"
            );
            ensure!(
                state.members.len() <= max_seats,
                "the {} takes at most {max_seats}",
                spec.name
            );
            state.game = game;
            state.level = level;
            // Nobody is ready for a game that they have not seen.
            for member in &mut state.members {
                member.is_ready = false;
            }
            Ok(())
        })
    }

    /// Sends a member away for as long as the table lasts. It works only between rounds, or a host could win that way.
    pub fn eject(&self, name: &str) -> anyhow::Result<()> {
        self.as_host(|state| {
            ensure!(
                state.phase == TablePhase::Gathering,
                "a player can be sent away only between rounds"
            );
            ensure!(
                state.ejected.len() < MAX_EJECTED,
                "too many have been sent away; open a private table"
            );
            let index = state
                .members
                .iter()
                .position(|member| {
                    member.profile.name().as_str() == name && !member.is(&self.session)
                })
                .with_context(|| format!("{name} is not at this table"))?;

            let member = state.remove(index);
            let owner = member.owner();
            let network = member
                .session
                .map(|session| Network::of_client(session.peer.address));
            state.ejected.push(EjectedMember { owner, network });
            Ok(())
        })
    }

    /// Leaves for good, unless a round still needs this player: then the place is kept for a while.
    pub fn leave(&self) {
        self.as_member(|state, own| {
            self.step_away(state, own);
            let has_unfinished_seat = match state.seat_of_member(own) {
                Some((round, seat)) => round.view(|run| run.result(seat).is_none()),
                None => false,
            };
            if !has_unfinished_seat && state.phase != TablePhase::Dealing {
                state.members.remove(own);
            }
        });
    }

    /// Leaves the round, and keeps the place.
    fn step_away(&self, state: &mut TableState, own: usize) {
        if let Some((round, seat)) = state.seat_of_member(own) {
            round.leave(seat, &self.session, self.leave_cause);
        }
        let member = &mut state.members[own];
        member.session = None;
        member.is_ready = false;
        member.away_since = Some(self.table.clock.instant());
    }

    /// Gives up a race, so that nobody waits for this player.
    pub fn concede(&self) {
        if let Some(seat) = self.seat()
            && seat.run.spec.seating() == Seating::Race
        {
            seat.run.give_up(seat.index, Outcome::Abandoned);
        }
    }
}

impl Drop for TableHandle {
    fn drop(&mut self) {
        self.as_member(|state, own| self.step_away(state, own));
    }
}
