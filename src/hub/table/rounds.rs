//! A table's own task: it starts rounds, gives up on those who dropped, and closes the table.

use super::{Member, Phase, Seating, Table};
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
        let (now, grace) = (Instant::now(), self.hub.config().limits.rejoin_seconds.0);
        if seating.phase != Phase::Regathering {
            let gone: Vec<_> = seating
                .members
                .extract_if(.., |member| member.dropped.is_some_and(|since| since + grace <= now))
                .collect();
            if seating.phase == Phase::Playing {
                referee(&mut seating, &gone, now);
            }
        }
        let due = seating
            .members
            .iter()
            .filter_map(|member| Some(member.dropped? + grace))
            .chain(seating.last_call)
            .min();
        let all_ready = seating.members.iter().all(|member| member.ready);
        let go = (std::mem::take(&mut seating.hurried) || all_ready) && seating.can_start();
        let next = match seating.phase {
            _ if seating.members.is_empty()
                || seating.phase == Phase::Regathering && seating.host().is_none() =>
            {
                seating.phase = Phase::Closed;
                Next::Close
            }
            Phase::Gathering if go => {
                seating.phase = Phase::Dealing;
                seating.members.retain(Member::is_here);
                seating.members.iter_mut().for_each(|member| member.ready = false);
                Next::Deal { seats: seating.members.len() }
            }
            Phase::Regathering if go => {
                self.begin(&mut seating);
                self.bell.notify_one();
                Next::Wait(None)
            }
            Phase::Regathering => Next::Wait(None),
            _ => Next::Wait(due),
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
}

/// Applies the round's deadlines, and ends it when it is over. `gone` did not come back in time.
fn referee(seating: &mut Seating, gone: &[Member], now: Instant) {
    let Some(round) = seating.round.clone() else { return };
    if seating.last_call.take_if(|until| *until <= now).is_some() {
        (0..round.terms.seats).for_each(|seat| round.give_up(seat, Outcome::Lost));
    }
    if round.terms.mode == Mode::Race {
        gone.iter().filter_map(|member| member.seat).for_each(|seat| round.give_up(seat, Outcome::Abandoned));
    }
    let state = round.state();
    if state.is_over() {
        for member in &mut seating.members {
            let finish = member.seat.and_then(|seat| state.finish(seat));
            member.wins += u32::from(finish.is_some_and(|finish| finish.outcome == Outcome::Won));
        }
        (seating.phase, seating.last_call) = (Phase::Gathering, None);
        seating.rounds_played += 1;
    }
}
