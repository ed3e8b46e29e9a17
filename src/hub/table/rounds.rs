//! A table's own task: it starts rounds, gives up on those who dropped, and closes the table.

use super::{Phase, Seating, Table};
use crate::game::{Mode, Outcome, Run, Terms, Together};
use crate::hub::Live;
use crate::store::Slot;
use std::sync::Arc;
use std::time::Instant;

enum Next {
    Wait(Option<Instant>),
    Deal { seats: usize },
    Close,
}

impl Table {
    pub(super) async fn serve(self: Arc<Self>) {
        loop {
            match self.next() {
                Next::Wait(Some(until)) => {
                    _ = tokio::time::timeout_at(until.into(), self.bell.notified()).await
                }
                Next::Wait(None) => self.bell.notified().await,
                Next::Deal { seats } => {
                    if let Err(error) = self.deal(seats).await {
                        tracing::error!(%error, "a table could not be dealt");
                        let mut seating = self.seating();
                        (seating.phase, seating.round) = (Phase::Gathering, None);
                        seating.members.retain(|member| member.is_here());
                    }
                }
                Next::Close => break,
            }
        }
        self.hub.tables.lock().remove(&self.code);
        self.hub.stir();
    }

    fn next(&self) -> Next {
        let mut seating = self.seating();
        let before = (seating.phase, seating.members.len());
        let due = if seating.phase == Phase::Playing { self.referee(&mut seating) } else { None };
        let all_ready = seating.members.iter().all(|member| member.ready);
        let go = (std::mem::take(&mut seating.hurried) || all_ready) && seating.members.len() > 1;
        let next = match seating.phase {
            Phase::Playing if !seating.members.is_empty() => Next::Wait(due),
            _ if seating.host().is_none() => {
                seating.phase = Phase::Closed;
                Next::Close
            }
            Phase::Gathering if go => {
                seating.phase = Phase::Dealing;
                seating.members.iter_mut().for_each(|member| member.ready = false);
                Next::Deal { seats: seating.members.len() }
            }
            Phase::Regathering if go => {
                self.begin(&mut seating);
                self.bell.notify_one();
                Next::Wait(None)
            }
            _ => Next::Wait(None),
        };
        if before != (seating.phase, seating.members.len()) {
            seating.ring();
            self.hub.stir();
        }
        next
    }

    async fn deal(&self, seats: usize) -> anyhow::Result<()> {
        let (mode, heroes, slot) = match self.game.about().together {
            Together::Race => (Mode::Race, 1, None),
            Together::Coop => (Mode::Coop, seats, Some(Slot::Table(self.code.clone()))),
        };
        let (seed, world) = self.hub.deal_fresh(self.game, self.level, heroes).await?;
        let terms = Terms { seats, ..Terms::solo(mode, self.level.name, seed) };
        let run = Run::new(self.hub.next_run(), self.game, terms, world, Instant::now())?;

        let mut seating = self.seating();
        let party = seating.members.iter().map(|member| (member.owner, member.name.clone())).collect();
        let round = Live::new(&self.hub, run, slot, party, Some(self.bell.clone()));
        for (seat, member) in seating.members.iter_mut().enumerate() {
            member.seat = Some(seat);
            match &member.visitor {
                Some(visitor) => _ = round.sit(seat, visitor),
                None => round.vacate(seat, None),
            }
        }
        seating.round = Some(round);
        self.begin(&mut seating);
        Ok(())
    }

    fn begin(&self, seating: &mut Seating) {
        (seating.phase, seating.last_call) = (Phase::Playing, None);
        for member in &mut seating.members {
            (member.ready, member.dropped) = (false, (!member.is_here()).then(Instant::now));
        }
        if let Some(round) = seating.round.as_ref().filter(|_| seating.host().is_some()) {
            round.start();
        }
        seating.ring();
    }

    /// Applies the deadlines of the round, and ends it when it is over. Gives the next deadline.
    fn referee(&self, seating: &mut Seating) -> Option<Instant> {
        let (round, now) = (seating.round.clone()?, Instant::now());
        let grace = self.hub.config().limits.rejoin_seconds.0;
        let racing = round.terms.mode == Mode::Race;
        if seating.last_call.take_if(|until| *until <= now).is_some() {
            (0..round.terms.seats).for_each(|seat| round.give_up(seat, Outcome::Lost));
        }
        let conceded =
            |seat| round.state().finish(seat).is_some_and(|finish| finish.outcome == Outcome::Abandoned);
        for gone in
            seating.members.extract_if(.., |member| member.dropped.is_some_and(|since| since + grace <= now))
        {
            if let Some(seat) = gone.seat.filter(|_| racing) {
                round.give_up(seat, Outcome::Abandoned);
            }
        }
        // Somebody who gave up and left is not coming back.
        seating.members.retain(|member| member.is_here() || !member.seat.is_some_and(conceded));

        let state = round.state();
        if !state.is_over() {
            let returns = seating.members.iter().filter_map(|member| Some(member.dropped? + grace));
            return returns.chain(seating.last_call).min();
        }
        seating.members.retain(|member| member.is_here());
        for member in &mut seating.members {
            let finish = member.seat.and_then(|seat| state.finish(seat));
            member.wins += u32::from(finish.is_some_and(|finish| finish.outcome == Outcome::Won));
        }
        (seating.phase, seating.last_call) = (Phase::Gathering, None);
        seating.rounds_played += 1;
        None
    }
}
