//! Whether a run ranks, and with what figure, as far as the run itself can tell.
//!
//! The store can still keep a result off the boards: for a ban, a hidden run, or a second attempt at a daily.

use super::{
    LONG_PAUSE, Millis, Mode, Outcome, Ranking, Run, RunSummary, Seat, Unranked, clock_text,
};
use std::time::Instant;

#[derive(Clone, Debug)]
pub struct Verdict {
    /// With what the pauses cost.
    pub summary: RunSummary,
    pub unranked: Option<Unranked>,
    /// A puzzle that stood for longer than [`LONG_PAUSE`].
    pub paused: bool,
}

impl Run {
    /// Why it will not rank, however it is played from here.
    pub fn cannot_rank(&self) -> Option<Unranked> {
        let spec = self.game.spec();
        let level = &self.spec.level;
        match self.spec.mode {
            Mode::Practice => Some(Unranked::Practice),
            Mode::Challenge => Some(Unranked::Challenge),
            Mode::Race => Some(Unranked::Race),
            Mode::Solo if !spec.is_ranked(level) => Some(Unranked::NoBoard),
            _ if self.spec.edition != spec.edition_of(level) => Some(Unranked::RulesChanged),
            _ => None,
        }
    }

    /// The most that pauses can add to its rank time: the level's bronze mark. `None` where they add nothing.
    pub fn max_pause_charge(&self) -> Option<Millis> {
        let spec = self.game.spec();
        if !spec.pace.can_be_planned || self.spec.mode == Mode::Practice {
            return None;
        }
        let [bronze_seconds, ..] = spec.dealt_from(&self.spec.level)?.medals?;
        Some(Millis::from(bronze_seconds) * 1000)
    }

    /// The percentage of its score that pauses in fights have cost.
    pub fn fight_pause_charge(&self) -> u32 {
        if self.game.spec().ranking == Ranking::Score {
            self.pauses.percent_charged()
        } else {
            0
        }
    }

    /// `in_time` is false for a daily that has closed.
    pub fn verdict(&self, seat: Seat, outcome: Outcome, in_time: bool, now: Instant) -> Verdict {
        let pauses = self.pauses_at(now);
        let mut summary = self.summary(seat);

        let added_time = self
            .max_pause_charge()
            .map_or(0, |max| pauses.time_charged(max));
        if added_time > 0 && outcome == Outcome::Won {
            summary.rank_time = summary.rank_time.saturating_add(added_time);
            summary
                .breakdown
                .push(("Pauses".into(), format!("+{}", clock_text(added_time))));
        }

        let percent = self.fight_pause_charge();
        if percent > 0
            && let Some(score) = &mut summary.score
        {
            let lost_points = *score * i64::from(percent) / 100;
            *score -= lost_points;
            summary.breakdown.push((
                "Pauses in fights".into(),
                format!("-{lost_points} ({percent}%)"),
            ));
        }

        Verdict {
            summary,
            unranked: self.why_unranked(seat, outcome, in_time),
            paused: self.game.spec().pace.can_be_planned && pauses.length() > LONG_PAUSE,
        }
    }

    /// The first reason that applies is the one that the player is told.
    fn why_unranked(&self, seat: Seat, outcome: Outcome, in_time: bool) -> Option<Unranked> {
        if outcome == Outcome::Abandoned {
            return Some(Unranked::Abandoned);
        }
        let pace = self.game.spec().pace;
        let max_speed = self.max_keys_per_second * self.spec.seats as u32;
        let objection = self
            .typing
            .objection(self.time(seat), max_speed, pace.can_be_planned);
        // These two come before the mode, since practice can earn an achievement and a challenge is told to its rival.
        if objection == Some(Unranked::Pasted) {
            return objection;
        }
        if objection.is_some() && self.spec.mode == Mode::Challenge {
            return objection;
        }
        if let Some(reason) = self.cannot_rank() {
            return Some(reason);
        }
        if outcome == Outcome::Lost && !pace.losses_rank {
            return Some(Unranked::NotWon);
        }
        if !in_time {
            return Some(Unranked::DailyClosed);
        }
        objection
    }
}
