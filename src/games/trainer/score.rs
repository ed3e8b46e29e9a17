//! Keystrokes against par, and the time that boards rank by.

use crate::game::{Millis, RunFacts, RunSummary, precise_text};
use crate::term::Role;
use crate::words::count;
use std::cmp::Ordering;

/// What each keystroke over par adds to the time.
const PENALTY_PER_KEYSTROKE: Millis = 1000;

/// The keystrokes that a player took, and par: the fewest that would have done.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ParScore {
    pub keystrokes: u32,
    pub par: u32,
}

impl ParScore {
    /// The score of a stored run, or `None` unless it is a ranked win.
    pub fn of(run: &RunFacts) -> Option<Self> {
        if !run.is_ranked_win() {
            return None;
        }
        Some(Self {
            keystrokes: run.number("keystrokes")?,
            par: run.number("par")?,
        })
    }

    /// The keystrokes over par, which is 0 for a score under par too.
    pub fn over(self) -> u32 {
        self.keystrokes.saturating_sub(self.par)
    }

    /// The time that boards rank by: the time played, plus the penalty for keystrokes over par.
    pub fn rank_time(self, time: Millis) -> Millis {
        time.saturating_add(Millis::from(self.over()) * PENALTY_PER_KEYSTROKE)
    }

    /// "3 over par"
    pub fn verdict(self) -> String {
        match self.keystrokes.cmp(&self.par) {
            Ordering::Less => format!("{} under par", self.par - self.keystrokes),
            Ordering::Equal => "on par".to_owned(),
            Ordering::Greater => format!("{} over par", self.over()),
        }
    }

    /// "+3"
    pub fn difference(self) -> String {
        match i64::from(self.keystrokes) - i64::from(self.par) {
            0 => "par".to_owned(),
            difference => format!("{difference:+}"),
        }
    }

    /// The colour to show the score in.
    pub fn role(self) -> Role {
        match self.over() {
            0 if self.keystrokes < self.par => Role::Cyan,
            0 => Role::Green,
            over if over <= (self.par / 4).max(1) => Role::Yellow,
            _ => Role::Orange,
        }
    }

    /// The numbers of a run's summary. The game adds the headline.
    pub fn summary(self, time: Millis) -> RunSummary {
        let metrics = [("keystrokes", self.keystrokes), ("par", self.par)];
        RunSummary {
            time,
            rank_time: self.rank_time(time),
            metrics: metrics
                .into_iter()
                .map(|(name, value)| (name.to_owned(), value.into()))
                .collect(),
            breakdown: vec![self.row()],
            ..RunSummary::default()
        }
    }

    /// The summary of a win. Its headline starts with `verb`, such as "Escaped".
    pub fn winning_summary(self, verb: &str, time: Millis) -> RunSummary {
        let verdict = self.verdict();
        let over = self.over();
        let penalty = if over == 0 {
            "none".to_owned()
        } else {
            format!("+{over} s for {} over par", count(over, "keystroke"))
        };
        let breakdown = vec![
            ("Clock".to_owned(), precise_text(time)),
            self.row(),
            ("Penalty".to_owned(), penalty),
        ];
        RunSummary {
            headline: format!("{verb} {verdict}"),
            share_line: format!("{}, {verdict}", count(self.keystrokes, "keystroke")),
            breakdown,
            ..self.summary(time)
        }
    }

    /// A label and a value, for the result and pause screens.
    pub fn row(self) -> (String, String) {
        (
            "Keystrokes".to_owned(),
            format!("{} (par {})", self.keystrokes, self.par),
        )
    }
}

/// Whether a ranked win had a rank time of at most so many seconds.
pub fn is_won_within(run: &RunFacts, seconds: u32) -> bool {
    run.is_ranked_win() && run.rank_time <= Millis::from(seconds) * 1000
}

/// Whether a ranked win took no more keystrokes than par.
pub fn is_on_par(run: &RunFacts) -> bool {
    ParScore::of(run).is_some_and(|score| score.over() == 0)
}
