//! What one player can do at a table.

use super::{Phase, Seating, Table};
use crate::config::Network;
use crate::game::{Game, Level, Mode, Outcome, PauseCause};
use crate::hub::parts::live::SeatHandle;
use crate::hub::parts::presence::SessionHandle;
use anyhow::{Context, ensure};
use std::sync::Arc;
use std::time::Duration;

/// What the rest of a race have left once a finisher asks for a rematch.
const LAST_CALL: Duration = Duration::from_secs(60);
const MAX_EJECTED: usize = 64;

/// A visitor's place at a table. Dropping it keeps their seat for a while.
pub struct TableHandle {
    pub table: Arc<Table>,
    visitor: Arc<SessionHandle>,
    /// What a party's pause is put down to, if this player is the last to go.
    pub leaving: PauseCause,
}

impl TableHandle {
    pub(super) fn new(table: Arc<Table>, visitor: Arc<SessionHandle>) -> Self {
        Self {
            table,
            visitor,
            leaving: PauseCause::Player,
        }
    }

    /// The visitor's seat in the round being played, or in the last one.
    pub fn seated(&self) -> Option<SeatHandle> {
        let seating = self.table.seating();
        let live = Arc::clone(seating.round.as_ref()?);
        let seat = seating.member(&self.visitor)?.seat?;
        Some(SeatHandle {
            live,
            seat,
            visitor: self.visitor.clone(),
        })
    }

    fn change<T>(&self, change: impl FnOnce(&mut Seating, usize) -> T) -> Option<T> {
        self.table.change(|seating| {
            seating
                .members
                .iter()
                .position(|member| member.is(&self.visitor))
                .map(|own| change(seating, own))
        })
    }

    pub fn toggle_ready(&self) {
        self.change(|seating, own| {
            seating.members[own].ready ^= true;
            let seated = seating.round.as_ref().zip(seating.members[own].seat);
            let has_placed = seated.is_some_and(|(round, seat)| {
                round
                    .state()
                    .finish(seat)
                    .is_some_and(|it| it.place.is_some())
            });
            if seating.phase == Phase::Playing && has_placed {
                seating
                    .last_call
                    .get_or_insert(self.table.clock.instant() + LAST_CALL);
            }
        });
    }

    pub fn pick_hero(&self, hero: &str) {
        self.change(|seating, own| seating.members[own].hero = hero.into());
    }

    fn as_host(
        &self,
        change: impl FnOnce(&mut Seating) -> anyhow::Result<()>,
    ) -> anyhow::Result<()> {
        let changed = self.change(|seating, _| {
            ensure!(
                seating.host().is_some_and(|host| host.is(&self.visitor)),
                "only the host can do that"
            );
            change(seating)
        });
        changed.context("you are no longer at this table")?
    }

    /// Starts without waiting for everybody to be ready.
    pub fn hurry(&self) -> anyhow::Result<()> {
        self.as_host(|seating| {
            ensure!(
                seating.can_start(),
                "it takes two: pass the line above to a friend"
            );
            seating.hurried = matches!(seating.phase, Phase::Gathering | Phase::Regathering);
            Ok(())
        })
    }

    pub fn toggle_public(&self) -> anyhow::Result<()> {
        self.as_host(|seating| {
            seating.public ^= true;
            if let Some(mut state) = seating.round.as_ref().map(|round| round.state()) {
                state.private = !seating.public;
                state.wake_viewers(None);
            }
            Ok(())
        })
    }

    /// Nobody is ready for a game that they have not seen.
    pub fn choose(&self, game: &'static dyn Game, level: &'static Level) -> anyhow::Result<()> {
        self.as_host(|seating| {
            let most = game.about().together.most_seats();
            ensure!(
                seating.phase == Phase::Gathering,
                "the game changes only between rounds"
            );
            ensure!(
                seating.members.len() <= most,
                "the {} takes at most {most}",
                game.about().name
            );
            seating.game = game;
            seating.level = level;
            for member in seating.members.iter_mut() {
                member.ready = false;
            }
            Ok(())
        })
    }

    /// Sends a member away for as long as the table lasts. A round cannot be won that way.
    pub fn eject(&self, name: &str) -> anyhow::Result<()> {
        self.as_host(|seating| {
            ensure!(
                seating.phase == Phase::Gathering,
                "a player can be sent away only between rounds"
            );
            ensure!(
                seating.ejected.len() < MAX_EJECTED,
                "too many have been sent away; open a private table"
            );
            let index = seating
                .members
                .iter()
                .position(|member| member.name == name && !member.is(&self.visitor));
            let member =
                seating.remove(index.with_context(|| format!("{name} is not at this table"))?);
            seating.ejected.push((
                member.owner,
                member
                    .visitor
                    .map(|visitor| Network::of_client(visitor.caller.address)),
            ));
            Ok(())
        })
    }

    /// Leaves for good, unless a round still needs this player.
    pub fn stand_up(&self) {
        self.get_up(false);
    }

    /// Leaves the round, and keeps the seat for a while.
    pub fn step_away(&self) {
        self.get_up(true);
    }

    fn get_up(&self, keep_seat: bool) {
        self.change(|seating, own| {
            let round = seating.round.as_ref().zip(seating.members[own].seat);
            for (round, seat) in round.iter() {
                round.vacate(*seat, Some(&self.visitor), self.leaving);
            }
            let is_needed = seating.phase == Phase::Dealing
                || round.is_some_and(|(round, seat)| round.state().finish(seat).is_none());
            let member = &mut seating.members[own];
            member.visitor = None;
            member.ready = false;
            member.dropped = Some(self.table.clock.instant());
            if !keep_seat && !is_needed {
                seating.members.remove(own);
            }
        });
    }

    /// Gives up a race, so that nobody waits for this player.
    pub fn concede(&self) {
        if let Some(seated) = self
            .seated()
            .filter(|seated| seated.live.terms.mode == Mode::Race)
        {
            seated.live.give_up(seated.seat, Outcome::Abandoned);
        }
    }
}

impl Drop for TableHandle {
    fn drop(&mut self) {
        self.step_away();
    }
}
