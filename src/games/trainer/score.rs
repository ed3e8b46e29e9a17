//! Keystrokes against par, and the time that boards rank by.

use crate::game::{Facts, Millis, RunSummary, precise_text};
use crate::term::Role;
use crate::words::count;
use std::cmp::Ordering;

/// What each keystroke over par adds to the time.
const PENALTY: Millis = 1000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Score {
    pub keystrokes: u32,
    pub par: u32,
}

impl Score {
    /// That of a ranked win.
    pub fn of(run: &Facts) -> Option<Self> {
        let score = Self {
            keystrokes: run.number("keystrokes")?,
            par: run.number("par")?,
        };
        run.is_ranked_win().then_some(score)
    }

    pub fn over(self) -> u32 {
        self.keystrokes.saturating_sub(self.par)
    }

    pub fn rank_time(self, time: Millis) -> Millis {
        time.saturating_add(Millis::from(self.over()) * PENALTY)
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

    pub fn role(self) -> Role {
        match self.over() {
            0 if self.keystrokes < self.par => Role::Cyan,
            0 => Role::Green,
            over if over <= (self.par / 4).max(1) => Role::Yellow,
            _ => Role::Orange,
        }
    }

    /// The figures of a run that is not won. The game adds the words.
    pub fn tally(self, time: Millis) -> RunSummary {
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

    /// The result of a win, with `deed` for its headline: "Escaped".
    pub fn winning_tally(self, deed: &str, time: Millis) -> RunSummary {
        let ranks = precise_text(self.rank_time(time));
        let verdict = self.verdict();
        let penalty = format!(
            "+{} s for {} over par",
            self.over(),
            count(self.over(), "keystroke")
        );
        let breakdown = vec![
            ("Clock".to_owned(), precise_text(time)),
            self.row(),
            (
                "Penalty".to_owned(),
                if self.over() == 0 {
                    "none".to_owned()
                } else {
                    penalty
                },
            ),
        ];
        RunSummary {
            headline: format!("{deed} in {ranks}, {verdict}"),
            brag: format!("{}, {verdict}", count(self.keystrokes, "keystroke")),
            breakdown,
            ..self.tally(time)
        }
    }

    /// For the result and pause screens.
    pub fn row(self) -> (String, String) {
        (
            "Keystrokes".to_owned(),
            format!("{} (par {})", self.keystrokes, self.par),
        )
    }
}

/// Whether a ranked win had a rank time of at most so many seconds.
pub fn is_within(run: &Facts, seconds: u32) -> bool {
    run.is_ranked_win() && run.rank_time <= Millis::from(seconds) * 1000
}

/// Whether a ranked win took no more keystrokes than par.
pub fn is_on_par(run: &Facts) -> bool {
    Score::of(run).is_some_and(|score| score.over() == 0)
}
