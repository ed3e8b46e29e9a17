//! The one figure of a run, and the order of figures.

use crate::game::{Millis, Ranking, RunSummary, clock_text, precise_text};
use crate::words::count;
use std::cmp::{Ordering, Reverse};
use std::fmt;

/// The better figure sorts first. Only figures of one game are ever compared.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Figure {
    /// Of two equal scores, the one that took less time is the better.
    Score { points: i64, time: Millis },
    /// With everything added: penalties, keys over par and pauses.
    Time(Millis),
}

impl Figure {
    pub fn of(ranking: Ranking, summary: &RunSummary) -> Self {
        match ranking {
            Ranking::Score => Self::Score {
                points: summary.score.unwrap_or(0).max(0),
                time: summary.rank_time,
            },
            Ranking::Time => Self::Time(summary.rank_time),
        }
    }

    fn order(self) -> (Reverse<i64>, Millis) {
        match self {
            Self::Score { points, time } => (Reverse(points), time),
            Self::Time(time) => (Reverse(0), time),
        }
    }

    pub fn beats(self, other: Self) -> bool {
        self < other
    }

    /// How far apart they are, in what decides between them: "120 points", "1.42 s".
    pub fn gap(self, other: Self) -> String {
        let (Reverse(points), time) = self.order();
        let (Reverse(other_points), other_time) = other.order();
        if points != other_points {
            return count(points.abs_diff(other_points), "point");
        }
        match time.abs_diff(other_time) {
            gap @ ..60_000 => format!("{}.{:02} s", gap / 1000, gap % 1000 / 10),
            gap => clock_text(gap),
        }
    }

    /// Without hundredths, for a medal's mark.
    pub fn short_text(self) -> String {
        match self {
            Self::Time(time) => clock_text(time),
            Self::Score { .. } => self.to_string(),
        }
    }
}

impl Ord for Figure {
    fn cmp(&self, other: &Self) -> Ordering {
        self.order().cmp(&other.order())
    }
}

impl PartialOrd for Figure {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl fmt::Display for Figure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&match *self {
            Self::Score { points, .. } => count(points, "point"),
            Self::Time(time) => precise_text(time),
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn score(points: i64, time: Millis) -> Figure {
        Figure::Score { points, time }
    }

    #[test]
    fn more_points_are_better_and_then_less_time() {
        assert!([score(9, 5000), score(5, 1000), score(5, 2000)].is_sorted());
        assert!(Figure::Time(1).beats(Figure::Time(2)));
        assert!(!score(5, 1000).beats(score(5, 1000)));
    }

    #[test]
    fn a_gap_is_told_in_what_decides() {
        assert_eq!(Figure::Time(5000).gap(Figure::Time(3580)), "1.42 s");
        assert_eq!(score(5, 9).gap(score(125, 0)), "120 points");
        assert_eq!(score(5, 3000).gap(score(5, 1000)), "2.00 s");
    }
}
