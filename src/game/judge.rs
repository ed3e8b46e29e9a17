//! Whether a run ranks, and with what figure. Nothing else decides either.

use super::{LONG_PAUSE, Millis, Mode, Outcome, Ranking, Run, RunSummary, Seat, clock_text};
use std::fmt;
use std::time::Instant;

/// Why a result is on no board. It is stored as its words.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unranked {
    Abandoned,
    Practice,
    Challenge,
    Race,
    NoBoard,
    NotWon,
    DailyClosed,
    /// Only the store can know: a merge brings two attempts into one profile.
    SecondAttempt,
    RulesChanged,
    Pasted,
    TooFast(u32),
    Bunched,
    Removed,
}

impl Unranked {
    /// Whether a result with this stored reason can still count towards an achievement.
    pub fn is_fair(reason: &str) -> bool {
        [
            Self::Practice,
            Self::Challenge,
            Self::Race,
            Self::NoBoard,
            Self::NotWon,
        ]
        .iter()
        .any(|fair| fair.to_string() == reason)
    }
}

impl fmt::Display for Unranked {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Abandoned => "abandoned",
            Self::Practice => "practice",
            Self::Challenge => "a challenge",
            Self::Race => "a race",
            Self::NoBoard => "this level has no board",
            Self::NotWon => "only wins rank",
            Self::DailyClosed => "the daily had closed",
            Self::SecondAttempt => "a second attempt at this daily",
            Self::RulesChanged => "it was dealt under earlier rules",
            Self::Pasted => "keys were pasted",
            Self::TooFast(limit) => return write!(f, "faster than {limit} keys a second"),
            Self::Bunched => "too many keys came at once",
            Self::Removed => "removed by an admin",
        })
    }
}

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
