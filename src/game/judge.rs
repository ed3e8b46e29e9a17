//! Whether a run ranks, and with what figure. Nothing else decides either.

use super::{
    LONG_PAUSE, Millis, Mode, Outcome, Ranking, Run, RunSummary, Seat, Unranked, clock_text,
};
use std::time::Instant;

#[derive(Clone, Debug)]
pub struct Verdict {
    /// With what the pauses cost.
    pub tally: RunSummary,
    pub unranked: Option<Unranked>,
    /// A puzzle that stood for longer than [`LONG_PAUSE`].
    pub paused: bool,
}

impl Run {
    /// Why it will not rank, however it is played from here.
    pub fn cannot_rank(&self) -> Option<Unranked> {
        let about = self.game.about();
        match self.terms.mode {
            Mode::Practice => Some(Unranked::Practice),
            Mode::Challenge => Some(Unranked::Challenge),
            Mode::Race => Some(Unranked::Race),
            Mode::Solo if !about.is_ranked(&self.terms.level) => Some(Unranked::NoBoard),
            _ => (self.terms.edition != about.edition_of(&self.terms.level))
                .then_some(Unranked::RulesChanged),
        }
    }

    /// The most that pauses can add to its rank time: the level's bronze mark. `None` where they add nothing.
    pub fn most_pause_charge(&self) -> Option<Millis> {
        let about = self.game.about();
        let [bronze, ..] = about.dealt_from(&self.terms.level)?.medals?;
        (!about.is_real_time() && self.terms.mode != Mode::Practice)
            .then_some(Millis::from(bronze) * 1000)
    }

    /// The percentage of its score that pauses in fights have cost.
    pub fn fight_pause_charge(&self) -> u32 {
        if self.game.about().ranking == Ranking::Score {
            self.pauses.percent_charged()
        } else {
            0
        }
    }

    /// `in_time` is false for a daily that has closed.
    pub fn verdict(&self, seat: Seat, outcome: Outcome, in_time: bool, now: Instant) -> Verdict {
        let puzzle = !self.game.about().is_real_time();
        let pauses = self.pauses_at(now);
        let speed = self.keys_per_second * self.terms.seats as u32;
        let objection = self.conduct.objection(self.time(seat), speed, puzzle);
        // A challenge is told to its rival, and even practice can earn an achievement.
        let is_foul =
            |why: &Unranked| *why == Unranked::Pasted || self.terms.mode == Mode::Challenge;
        let unranked = (outcome == Outcome::Abandoned)
            .then_some(Unranked::Abandoned)
            .or(objection.filter(is_foul))
            .or_else(|| self.cannot_rank())
            .or((puzzle && outcome == Outcome::Lost).then_some(Unranked::NotWon))
            .or((!in_time).then_some(Unranked::DailyClosed))
            .or(objection);

        let mut tally = self.tally(seat);
        let time = self
            .most_pause_charge()
            .map_or(0, |most| pauses.time_charged(most));
        if time > 0 && outcome == Outcome::Won {
            tally.rank_time = tally.rank_time.saturating_add(time);
            tally
                .breakdown
                .push(("Pauses".into(), format!("+{}", clock_text(time))));
        }
        if let (Some(score), percent @ 1..) = (&mut tally.score, self.fight_pause_charge()) {
            let fine = *score * i64::from(percent) / 100;
            *score -= fine;
            tally
                .breakdown
                .push(("Pauses in fights".into(), format!("-{fine} ({percent}%)")));
        }
        Verdict {
            tally,
            unranked,
            paused: puzzle && pauses.length() > LONG_PAUSE,
        }
    }
}
