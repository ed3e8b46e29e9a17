//! How a run ends: judging it, storing its result, and telling everybody.

use super::{Live, RunState};
use crate::game::{FREE_PAUSE, Mode, Outcome, Seat, Status, Tally, clock_text};
use crate::hub::Event;
use crate::store::{Code, NewResult, Owner, Receipt};
use std::sync::Arc;
use std::time::Instant;

/// How a run ended for one seat.
#[derive(Clone, Debug)]
pub struct Finish {
    pub outcome: Outcome,
    pub tally: Tally,
    /// Why it does not rank.
    pub unranked: Option<String>,
    /// In a race, among those who got to the end.
    pub place: Option<usize>,
    pub paused: bool,
    pub at: Instant,
    /// `None` until the result is durable.
    pub receipt: Option<Receipt>,
    /// What a guest types to keep the result.
    pub claim: Option<Code>,
}

impl Live {
    /// Records the seats whose board has just ended. True if there were any.
    pub(super) fn settle_endings(self: &Arc<Self>, state: &mut RunState, now: Instant) -> bool {
        let mut any = false;
        for seat in 0..state.seats.len() {
            if let Some(outcome) = state.run.outcome(seat).filter(|_| state.finish(seat).is_none()) {
                self.finish(state, seat, outcome, now);
                any = true;
            }
        }
        any
    }

    /// Ends the run for `seat` unfinished: in a race for that seat alone, else for all.
    pub(in crate::hub) fn give_up(self: &Arc<Self>, seat: Seat, outcome: Outcome) {
        let now = Instant::now();
        self.change(now, |state| {
            state.run.step(now);
            self.settle_endings(state, now);
            match state.run.status() {
                Status::Waiting => state.run.stop(),
                _ if state.finish(seat).is_none() => self.finish(state, seat, outcome, now),
                _ => {}
            }
            state.ring(None);
        });
    }

    fn finish(self: &Arc<Self>, state: &mut RunState, seat: Seat, outcome: Outcome, now: Instant) {
        let (about, racing) = (self.game.about(), self.terms.mode == Mode::Race);
        let placed = state
            .seats
            .iter()
            .filter(|sitter| sitter.finish.as_ref().is_some_and(|finish| finish.place.is_some()));
        let place = (racing && outcome == Outcome::Won).then(|| placed.count() + 1);
        let outcome = if place.is_some_and(|place| place > 1) { Outcome::Lost } else { outcome };
        let finish = Finish {
            outcome,
            tally: state.run.tally(seat),
            unranked: self.objection(state, outcome),
            place,
            paused: !about.is_real_time() && state.run.paused(now) > FREE_PAUSE,
            at: now,
            receipt: None,
            claim: None,
        };
        let seats = if racing { seat..seat + 1 } else { 0..state.seats.len() };
        let mut owners: Vec<_> = seats.clone().map(|seat| (seat, state.seats[seat].owner)).collect();
        owners.retain(|(_, owner)| owner.player().is_some() || outcome != Outcome::Abandoned);
        let result = NewResult {
            run: self.id,
            game: about.name,
            edition: about.edition_of(&self.terms.level),
            terms: self.terms.clone(),
            owners,
            outcome,
            tally: finish.tally.clone(),
            unranked: finish.unranked.clone(),
            paused: finish.paused,
            place,
            tape: state
                .run
                .tape()
                .filter(|_| finish.unranked.is_none())
                .map(|tape| (tape.clone(), state.run.clock())),
            at: self.hub.clock.now(),
        };
        seats.for_each(|seat| state.seats[seat].finish = Some(finish.clone()));
        if state.seats.iter().all(|sitter| sitter.finish.is_some()) {
            state.run.stop();
        }
        self.hub.metrics.count_result();
        if outcome == Outcome::Won
            && about.tutorial().is_some_and(|tutorial| tutorial.name == self.terms.level)
        {
            state.holders().for_each(|holder| {
                self.hub.remember(holder, |habits| _ = habits.tutored.insert(about.name.into()))
            });
        }

        let event = Event {
            time_ms: Some(finish.tally.time),
            score: finish.tally.score,
            ..self.event(state, outcome.name(), Some(seat))
        };
        let feat = match finish.tally.score {
            Some(score) if !racing => format!("with {score} points"),
            _ => format!("in {}", clock_text(finish.tally.time)),
        };
        let ending = match outcome {
            Outcome::Won => Some(format!("won {} {feat}", self.title())),
            Outcome::Lost => Some(format!("lost {}", self.title())),
            Outcome::Abandoned => None,
        };
        if let Some(ending) = ending {
            self.hub.publish(Event { text: format!("{} {ending}", event.name), ..event.clone() });
        }
        let record = Event {
            event: "record",
            text: format!("{} took the lead in {} {feat}", event.name, self.title()),
            ..event
        };
        self.store(result, record);
    }

    /// Why the run does not rank.
    fn objection(&self, state: &RunState, outcome: Outcome) -> Option<String> {
        let about = self.game.about();
        let reason = match (self.terms.mode, outcome) {
            (_, Outcome::Abandoned) => "abandoned",
            (Mode::Practice, _) => "practice",
            (Mode::Race, _) => "a race",
            (Mode::Solo, _) if !about.is_ranked(&self.terms.level) => "this level has no board",
            (_, Outcome::Lost) if !about.is_real_time() => "only wins rank",
            _ if self.terms.day.is_some_and(|day| self.hub.clock.now() >= day.daily_deadline()) => {
                "the daily had closed"
            }
            _ => {
                let speed = self.hub.config().limits.ranked_keys_per_second.0 * self.terms.seats as u32;
                return state.run.conduct().objection(state.run.time(0), speed);
            }
        };
        Some(reason.into())
    }

    /// Queues the result now, and hands out the receipt once it is durable.
    fn store(self: &Arc<Self>, mut result: NewResult, record: Event) {
        let storing = self.hub.store.keep(move |db| {
            result.unranked = db.second_attempt(&result)?.or(result.unranked.take());
            let receipt = db.put_result(&result)?;
            let claim =
                |owner: Owner| owner.player().is_none().then(|| db.issue_code(owner, result.at)).transpose();
            let claims = result.owners.iter().map(|&(seat, owner)| Ok((seat, claim(owner)?)));
            Ok((receipt, result.unranked.clone(), claims.collect::<anyhow::Result<Vec<_>>>()?))
        });
        let live = self.clone();
        tokio::spawn(async move {
            let (receipt, unranked, claims) = match storing.await {
                Ok(stored) => stored,
                Err(error) => {
                    return tracing::error!(run = %live.id, error = %format_args!("{error:#}"), "a result could not be stored");
                }
            };
            let mut state = live.state();
            for (seat, claim) in claims {
                if let Some(finish) = &mut state.seats[seat].finish {
                    (finish.receipt, finish.claim) = (Some(receipt), claim);
                    finish.unranked.clone_from(&unranked);
                }
            }
            state.ring(None);
            drop(state);
            if receipt.best && receipt.rank == 1 {
                live.hub.publish(record);
            }
            live.hub.boards_changed();
            live.hub.undeveloped.notify_one();
        });
    }
}
