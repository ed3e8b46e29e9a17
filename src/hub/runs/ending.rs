//! How a run ends for a seat.

use super::result_queue::Ticket;
use super::state::RunReport;
use super::{RunState, SharedRun};
use crate::calendar::Moment;
use crate::competition::{Figure, Place, places};
use crate::game::{Ending, Millis, Outcome, Run, RunStatus, Seat, Seating, Unranked, Verdict};
use crate::store::{Receipt, Recording};
use std::ops::Range;
use std::time::Instant;

/// How a run ended for one seat.
#[derive(Clone, Debug)]
pub struct SeatResult {
    pub outcome: Outcome,
    pub verdict: Verdict,
    /// The score or the time, whichever the game's boards go by.
    pub figure: Figure,
    /// A racer who got to the end has no place until the race is over, since a later one may have a better figure.
    /// Meanwhile their outcome is `Won`, which says only that they solved it.
    pub awaits_place: bool,
    pub place: Option<Place>,
    pub at: Instant,
    /// The rank and whatever else it earned. `None` until the result is on disk.
    pub receipt: Option<Receipt>,
}

/// A result for the saver to store: that of one racer, or of all the seats of any other run.
pub(super) struct EndedSeats {
    pub seats: Range<Seat>,
    pub result: SeatResult,
    /// The length of its replay, and what that must come to. The recording itself stays in the run.
    replay_end: Option<(Millis, Ending)>,
    pub at: Moment,
}

#[derive(Clone)]
pub(super) struct PlacedRacer {
    pub seat: Seat,
    pub place: Place,
    pub result: SeatResult,
}

impl SharedRun {
    /// Gives a result to each seat whose world has just ended. True if there were any.
    pub(super) fn record_endings(&self, state: &mut RunState, now: Instant) -> bool {
        let mut any_ended = false;
        for seat in 0..state.seats.len() {
            if let Some(outcome) = state.run.outcome(seat)
                && state.result(seat).is_none()
            {
                self.end_seat(state, seat, outcome, now);
                any_ended = true;
            }
        }
        any_ended
    }

    /// Ends the run unfinished: in a race for `seat` alone, else for all. One that never started leaves no trace.
    pub(in crate::hub) fn give_up(&self, seat: Seat, outcome: Outcome) {
        let now = self.clock.instant();
        self.change(now, |state| {
            // The run may have ended by itself since it was last stepped.
            state.run.step(now);
            self.record_endings(state, now);

            let status = state.run.status();
            if status == RunStatus::Waiting {
                state.run.stop(now);
            } else if status != RunStatus::Over && state.result(seat).is_none() {
                self.end_seat(state, seat, outcome, now);
            }
            state.wake_table();
            state.wake_viewers();
        });
    }

    fn end_seat(&self, state: &mut RunState, seat: Seat, mut outcome: Outcome, now: Instant) {
        let is_race = self.spec.seating() == Seating::Race;
        let at = self.clock.moment();

        let is_in_time = self
            .try_window()
            .is_none_or(|window| !window.has_closed(at));
        let verdict = state.run.verdict(seat, outcome, is_in_time, now);
        // Solving it counts in a race only if the typing check has no objection.
        if is_race && outcome == Outcome::Won && !verdict.unranked.is_none_or(Unranked::is_fair) {
            outcome = Outcome::Lost;
        }
        let figure = Figure::of(self.game.spec().ranking, outcome, &verdict.summary);
        let replay_end = state.run.outcome(seat).map(|outcome| {
            let ending = Ending::of(outcome, &state.run.summary(seat));
            (state.run.clock(), ending)
        });
        let result = SeatResult {
            outcome,
            verdict,
            figure,
            awaits_place: is_race && outcome == Outcome::Won,
            place: None,
            at: now,
            receipt: None,
        };

        let seats = if is_race {
            seat..seat + 1
        } else {
            0..state.seats.len()
        };
        for seat in &mut state.seats[seats.clone()] {
            seat.result = Some(result.clone());
        }

        let ended = EndedSeats {
            seats,
            result,
            replay_end,
            at,
        };
        let ticket = self.take_ticket(state);
        state
            .reports
            .push(RunReport::Ended(Box::new(ended), ticket));
        self.is_stored.send_replace(false);

        if state.seats.iter().all(|seat| seat.result.is_some()) {
            state.run.stop(now);
            self.place_racers(state);
        }
    }

    /// Gives a place to each racer who awaits one. Call it once nobody else can finish.
    pub(super) fn place_racers(&self, state: &mut RunState) {
        let mut finishers = Vec::new();
        for (seat, seat_state) in state.seats.iter_mut().enumerate() {
            if let Some(result) = &mut seat_state.result
                && result.awaits_place
            {
                finishers.push((seat, result));
            }
        }
        if finishers.is_empty() {
            return;
        }
        finishers.sort_by_key(|(_, result)| result.figure);
        let figures: Vec<_> = finishers.iter().map(|(_, result)| result.figure).collect();

        let mut placed = Vec::new();
        for ((seat, result), place) in finishers.into_iter().zip(places(&figures)) {
            result.awaits_place = false;
            result.place = Some(place);
            result.outcome = place.outcome();
            placed.push(PlacedRacer {
                seat,
                place,
                result: result.clone(),
            });
        }
        let ticket = self.take_ticket(state);
        state.reports.push(RunReport::Placed(placed, ticket));
        self.is_stored.send_replace(false);
    }

    fn take_ticket(&self, state: &RunState) -> Option<Ticket> {
        let queue = state.result_queue.as_ref()?;
        Some(queue.take_ticket(self.saver_wake.clone()))
    }

    /// Shows the players what came of storing their result.
    pub(super) fn deliver_receipt(&self, seats: Range<Seat>, receipt: &Receipt) {
        let mut state = self.state();
        for seat in &mut state.seats[seats] {
            if let Some(result) = &mut seat.result {
                result.verdict.unranked = receipt.unranked;
                result.receipt = Some(receipt.clone());
            }
        }
        state.wake_viewers();
    }
}

impl EndedSeats {
    /// A copy of the run's. `None` for a run that was given up, and for one that has dropped its recording.
    pub fn recording(&self, run: &Run) -> Option<Recording> {
        let (length, ending) = self.replay_end?;
        Some(Recording {
            run: run.recording(self.seats.start)?.clone(),
            length,
            ending,
        })
    }
}
