//! Whether a run ranks, and with what figure, as far as the run itself can tell.
//!
//! The store can still keep a result off the boards: for a ban, a hidden run, or a second attempt at a daily.

use super::{
    Millis, Outcome, PauseCharge, Ranking, Run, RunStatus, RunSummary, Seat, Seating, Stakes,
    Unranked, precise_text,
};
use std::time::{Duration, Instant};

#[derive(Clone, Debug)]
pub struct Verdict {
    /// With what the pauses cost.
    pub summary: RunSummary,
    pub unranked: Option<Unranked>,
    /// A puzzle with a pause that outlasted the minute that it was charged for.
    pub paused: bool,
}

impl Run {
    /// Why it will not rank, however it is played from here.
    pub fn cannot_rank(&self) -> Option<Unranked> {
        let spec = self.game.spec();
        let level = &self.spec.level;
        match self.spec.stakes() {
            Stakes::Nothing => Some(Unranked::Practice),
            Stakes::Duel => Some(Unranked::Challenge),
            Stakes::Table => Some(Unranked::Race),
            Stakes::Board if self.spec.seating() == Seating::Alone && !spec.is_ranked(level) => {
                Some(Unranked::NoBoard)
            }
            _ if self.spec.edition != spec.edition_of(level) => Some(Unranked::RulesChanged),
            _ => None,
        }
    }

    fn time_pause_charge(&self, now: Instant) -> Millis {
        if self.game.spec().pace.can_be_planned {
            self.pauses_at(now).time_charged()
        } else {
            0
        }
    }

    pub fn pause_charge(&self, now: Instant) -> PauseCharge {
        PauseCharge::SoFar {
            time: self.time_pause_charge(now),
            percent: self.fight_pause_charge(),
        }
    }

    /// The seat's time with everything added, as its sidebar shows it.
    pub fn running_time(&self, seat: Seat, now: Instant) -> Millis {
        let own_time = self.world(seat).running_time(self.time(seat));
        self.pause_charge(now).applied_to_time(own_time)
    }

    /// When [`Run::running_time`] next shows another second, while it runs on in a pause.
    pub fn next_second_in_pause(&self, now: Instant) -> Option<Instant> {
        if self.status() != RunStatus::Paused || !self.game.spec().pace.can_be_planned {
            return None;
        }
        let wait = 1000 - self.running_time(0, now) % 1000;
        if wait > self.pauses_at(now).time_left_to_charge() {
            return None;
        }
        Some(now + Duration::from_millis(wait))
    }

    /// The percentage of its score that pauses in fights have cost.
    pub fn fight_pause_charge(&self) -> u32 {
        if self.game.spec().ranking == Ranking::Score {
            self.pauses.percent_charged()
        } else {
            0
        }
    }

    /// `in_time` is false for a try at a round that has closed.
    pub fn verdict(&self, seat: Seat, outcome: Outcome, in_time: bool, now: Instant) -> Verdict {
        let charge = self.pause_charge(now);
        let mut summary = self.summary(seat);

        summary.rank_time = charge.applied_to_time(summary.rank_time);
        let added_time = self.time_pause_charge(now);
        if added_time > 0 {
            summary
                .breakdown
                .push(("Pauses".into(), format!("+{}", precise_text(added_time))));
        }

        let percent = self.fight_pause_charge();
        if percent > 0
            && let Some(score) = &mut summary.score
        {
            let lost_points = *score - charge.applied_to_score(*score);
            *score -= lost_points;
            summary.breakdown.push((
                "Pauses in fights".into(),
                format!("-{lost_points} ({percent}%)"),
            ));
        }

        Verdict {
            summary,
            unranked: self.why_unranked(seat, outcome, in_time),
            paused: self.game.spec().pace.can_be_planned && self.pauses_at(now).stood_long(),
        }
    }

    /// The first reason that applies is the one that the player is told.
    fn why_unranked(&self, seat: Seat, outcome: Outcome, in_time: bool) -> Option<Unranked> {
        if outcome == Outcome::Abandoned {
            return Some(Unranked::Abandoned);
        }
        let pace = self.game.spec().pace;
        let objection = self.typing_objection(seat);
        // These two come before the mode, since practice can earn an achievement, a challenge is told to its rival, and
        // a race gives places.
        if objection == Some(Unranked::Pasted) {
            return objection;
        }
        if objection.is_some() && matches!(self.spec.stakes(), Stakes::Duel | Stakes::Table) {
            return objection;
        }
        if let Some(reason) = self.cannot_rank() {
            return Some(reason);
        }
        if outcome == Outcome::Lost && !pace.losses_rank {
            return Some(Unranked::NotWon);
        }
        if !in_time {
            return Some(match self.spec.day() {
                Some(_) => Unranked::DailyClosed,
                None => Unranked::CupClosed,
            });
        }
        objection
    }
}
