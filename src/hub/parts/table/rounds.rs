//! What a table's task does: it starts rounds, gives up on those who dropped, and closes the table.

use super::{Member, Phase, Seating, Table};
use crate::game::{Game, Level, Mode, Outcome, PauseCause};
use crate::hub::parts::runs::RunLease;
use crate::store::Owner;
use std::time::{Duration, Instant};

pub enum Next {
    Wait(Option<Instant>),
    /// The task deals, and hands the run to [`Table::begin`]. Each of the party has an owner, a name and a hero.
    Deal {
        game: &'static dyn Game,
        level: &'static Level,
        party: Vec<(Owner, String, &'static str)>,
    },
    Close,
}

impl Table {
    /// `grace` is how long a dropped player's seat is kept. No round starts before `held_until`.
    pub fn next(&self, grace: Duration, held_until: Option<Instant>) -> Next {
        let mut seating = self.seating();
        let now = self.clock.instant();
        let before = (seating.phase, seating.members.len());
        let is_gone = |member: &Member| member.dropped.is_some_and(|since| since + grace <= now);
        while let Some(gone) = seating
            .members
            .iter()
            .position(is_gone)
            .filter(|_| seating.phase != Phase::Regathering)
        {
            seating.remove(gone);
        }
        if seating.phase == Phase::Playing {
            referee(&mut seating, now);
        }
        let dropped = seating
            .members
            .iter()
            .filter_map(|member| Some(member.dropped? + grace));
        let due = dropped.chain(seating.last_call).chain(held_until).min();
        let is_wanted = std::mem::take(&mut seating.hurried)
            || seating.members.iter().all(|member| member.ready);
        let go = is_wanted && seating.can_start() && held_until.is_none();
        let next = match seating.phase {
            _ if seating.members.is_empty()
                || seating.phase == Phase::Regathering && seating.host().is_none() =>
            {
                seating.phase = Phase::Closed;
                seating.round = None;
                Next::Close
            }
            Phase::Gathering if go => {
                let game = seating.game;
                let level = seating.level;
                seating.phase = Phase::Dealing;
                seating.members.retain(Member::is_here);
                let entry = |member: &Member| {
                    (
                        member.owner,
                        member.name.clone(),
                        level.hero(&member.hero).map_or("", |it| it.name),
                    )
                };
                Next::Deal {
                    game,
                    level,
                    party: seating.members.iter().map(entry).collect(),
                }
            }
            Phase::Regathering if go => {
                self.start(&mut seating);
                Next::Wait(Some(now))
            }
            Phase::Regathering => Next::Wait(held_until),
            _ => Next::Wait(due),
        };
        if before != (seating.phase, seating.members.len()) {
            seating.wake_members();
            self.events.note_activity();
        }
        next
    }

    /// Seats the members at a round that was dealt for them. If there is none, or they have changed, they gather again.
    pub fn begin(&self, round: Option<RunLease>) {
        self.change(|seating| {
            let members: Vec<_> = seating.members.iter().map(|member| member.owner).collect();
            for member in seating.members.iter_mut() {
                member.ready = false;
            }
            let Some(round) = round.filter(|round| round.state().owners() == members) else {
                return seating.phase = Phase::Gathering;
            };
            let mut state = round.state();
            state.table = Some(self.wake.clone());
            state.private = !seating.public;
            drop(state);
            for (seat, member) in seating.members.iter_mut().enumerate() {
                member.seat = Some(seat);
                match &member.visitor {
                    Some(visitor) => _ = round.sit(seat, visitor),
                    None => round.vacate(seat, None, PauseCause::Link),
                }
            }
            seating.round = Some(round);
            self.start(seating);
        });
    }

    fn start(&self, seating: &mut Seating) {
        seating.phase = Phase::Playing;
        seating.last_call = None;
        for member in &mut seating.members {
            (member.ready, member.dropped) =
                (false, (!member.is_here()).then(|| self.clock.instant()));
        }
        if let Some(round) = seating.round.as_ref().filter(|_| seating.host().is_some()) {
            round.start();
        }
    }
}

/// Applies the round's deadline, and ends it when it is over.
fn referee(seating: &mut Seating, now: Instant) {
    let Some(round) = &seating.round else { return };
    if seating.last_call.take_if(|until| *until <= now).is_some() && round.terms.mode == Mode::Race
    {
        for seat in 0..round.terms.seats {
            round.give_up(seat, Outcome::Lost);
        }
    }
    let state = round.state();
    if state.is_over() {
        for member in &mut seating.members {
            let finish = member.seat.and_then(|seat| state.finish(seat));
            member.wins += u32::from(finish.is_some_and(|finish| finish.outcome == Outcome::Won));
        }
        seating.phase = Phase::Gathering;
        seating.last_call = None;
        seating.rounds_played += 1;
    }
}
