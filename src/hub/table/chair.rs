//! What one player can do at a table.

use super::{Phase, Seating, Table};
use crate::game::{Outcome, Seat, Together};
use crate::hub::{Live, Seated, Visitor};
use anyhow::ensure;
use std::sync::Arc;
use std::time::{Duration, Instant};

/// What the rest of a race have left once a finisher asks for a rematch.
const LAST_CALL: Duration = Duration::from_secs(60);

/// A visitor's place at a table. Dropping it keeps their seat for a while.
pub struct Chair {
    pub table: Arc<Table>,
    pub(super) visitor: Arc<Visitor>,
}

impl Chair {
    /// The visitor's seat in the round being played, or in the last one.
    pub fn seated(&self) -> Option<Seated> {
        let seating = self.table.seating();
        Some(Seated {
            live: seating.round.clone()?,
            seat: seating.member(&self.visitor)?.seat?,
            visitor: self.visitor.clone(),
        })
    }

    fn change(&self, change: impl FnOnce(&mut Seating, usize)) {
        let mut seating = self.table.seating();
        if let Some(own) = seating.members.iter().position(|member| member.is(&self.visitor)) {
            change(&mut seating, own);
            seating.ring();
            self.table.bell.notify_one();
        }
    }

    pub fn toggle_ready(&self) {
        self.change(|seating, own| {
            seating.members[own].ready ^= true;
            let finished = |(round, seat): (&Arc<Live>, Seat)| {
                round.state().finish(seat).is_some_and(|finish| finish.place.is_some())
            };
            if seating.phase == Phase::Playing
                && seating.round.as_ref().zip(seating.members[own].seat).is_some_and(finished)
            {
                seating.last_call.get_or_insert(Instant::now() + LAST_CALL);
            }
        });
    }

    fn as_host(&self, change: impl FnOnce(&mut Seating) -> anyhow::Result<()>) -> anyhow::Result<()> {
        let mut outcome = Ok(());
        self.change(|seating, _| {
            let hosting = seating.host().is_some_and(|host| host.is(&self.visitor));
            outcome =
                if hosting { change(seating) } else { Err(anyhow::anyhow!("only the host can do that")) };
        });
        outcome
    }

    /// Starts without waiting for everybody to be ready.
    pub fn hurry(&self) -> anyhow::Result<()> {
        self.as_host(|seating| {
            ensure!(seating.can_start(), "it takes two: pass the line above to a friend");
            seating.hurried = matches!(seating.phase, Phase::Gathering | Phase::Regathering);
            Ok(())
        })
    }

    pub fn toggle_public(&self) -> anyhow::Result<()> {
        self.as_host(|seating| {
            seating.public ^= true;
            Ok(())
        })?;
        self.table.hub.stir();
        Ok(())
    }

    /// Leaves for good, unless a round still needs this player.
    pub fn stand_up(&self) {
        self.get_up(false);
    }

    fn get_up(&self, keep_seat: bool) {
        self.change(|seating, own| {
            let round = seating.round.as_ref().zip(seating.members[own].seat);
            round.iter().for_each(|(round, seat)| round.vacate(*seat, Some(&self.visitor)));
            let needed = seating.phase == Phase::Dealing
                || round.is_some_and(|(round, seat)| round.state().finish(seat).is_none());
            let member = &mut seating.members[own];
            (member.visitor, member.ready, member.dropped) = (None, false, Some(Instant::now()));
            if !keep_seat && !needed {
                seating.members.remove(own);
            }
        });
        self.table.hub.stir();
    }

    /// Gives up a race, so that nobody waits for this player.
    pub fn concede(&self) {
        if let Some(seated) = self.seated().filter(|_| self.table.game.about().together == Together::Race) {
            seated.live.give_up(seated.seat, Outcome::Abandoned);
        }
    }
}

impl Drop for Chair {
    fn drop(&mut self) {
        self.get_up(true);
    }
}
