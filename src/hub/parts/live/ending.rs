//! How a run ends for a seat.

use super::{Report, RunState, SharedRun};
use crate::calendar::Moment;
use crate::game::{Ending, Figure, Mode, Outcome, Seat, Status, Verdict};
use crate::store::{Receipt, Recording};
use std::ops::Range;
use std::time::Instant;

/// How a run ended for one seat.
#[derive(Clone, Debug)]
pub struct Finish {
    pub outcome: Outcome,
    pub verdict: Verdict,
    /// What the game's boards go by.
    pub figure: Figure,
    /// In a race, among those who got to the end.
    pub place: Option<usize>,
    pub at: Instant,
    /// `None` until the result is durable.
    pub receipt: Option<Receipt>,
}

/// A result that the keeper is to store.
pub struct Ended {
    pub seats: Range<Seat>,
    pub finish: Finish,
    pub recording: Option<Recording>,
    pub at: Moment,
}

impl SharedRun {
    /// Records the seats whose board has just ended. True if there were any.
    pub(super) fn settle_endings(&self, state: &mut RunState, now: Instant) -> bool {
        let mut any = false;
        for seat in 0..state.seats.len() {
            if let Some(outcome) = state
                .run
                .outcome(seat)
                .filter(|_| state.finish(seat).is_none())
            {
                self.finish(state, seat, outcome, now);
                any = true;
            }
        }
        any
    }

    /// Ends the run for `seat` unfinished: in a race for that seat alone, else for all.
    /// One that never started leaves no trace.
    pub fn give_up(&self, seat: Seat, outcome: Outcome) {
        let now = self.clock.instant();
        self.change(now, |state| {
            state.run.step(now);
            self.settle_endings(state, now);
            match state.run.status() {
                Status::Waiting => state.run.stop(now),
                Status::Over => {}
                _ if state.finish(seat).is_none() => self.finish(state, seat, outcome, now),
                _ => {}
            }
            for table in state.table.iter() {
                table.notify_one();
            }
            state.wake_viewers(None);
        });
    }

    fn finish(&self, state: &mut RunState, seat: Seat, outcome: Outcome, now: Instant) {
        let racing = self.terms.mode == Mode::Race;
        let at = self.clock.moment();
        let run = &state.run;
        let placed = state
            .seats
            .iter()
            .filter_map(|sitter| sitter.finish.as_ref()?.place);
        let place = (racing && outcome == Outcome::Won).then(|| placed.count() + 1);
        let outcome = if place.is_some_and(|place| place > 1) {
            Outcome::Lost
        } else {
            outcome
        };
        let verdict = run.verdict(
            seat,
            outcome,
            self.setup.closes_at.is_none_or(|end| at < end),
            now,
        );
        let figure = Figure::new(
            self.game.about().ranking,
            verdict.tally.score,
            verdict.tally.rank_time,
        );
        let recording = run
            .outcome(seat)
            .zip(run.tape(seat))
            .map(|(own, tape)| Recording {
                tape: tape.clone(),
                length: run.clock(),
                ending: Ending::of(own, &run.tally(seat)),
            });
        let finish = Finish {
            outcome,
            verdict,
            figure,
            place,
            at: now,
            receipt: None,
        };
        let seats = if racing {
            seat..seat + 1
        } else {
            0..state.seats.len()
        };
        for seat in seats.clone() {
            state.seats[seat].finish = Some(finish.clone());
        }
        if state.seats.iter().all(|sitter| sitter.finish.is_some()) {
            state.run.stop(now);
        }
        state.reports.push(Report::Ended(Box::new(Ended {
            seats,
            finish,
            recording,
            at,
        })));
        self.stored.send_replace(false);
    }

    /// Shows the players what came of storing their result.
    pub fn deliver(&self, seats: Range<Seat>, receipt: &Receipt) {
        let mut state = self.state();
        for finish in state.seats[seats]
            .iter_mut()
            .filter_map(|sitter| sitter.finish.as_mut())
        {
            finish.verdict.unranked = receipt.unranked;
            finish.receipt = Some(receipt.clone());
        }
        state.wake_viewers(None);
    }
}
