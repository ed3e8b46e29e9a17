//! The one figure of a run, and the order of figures.

use crate::game::{Millis, Outcome, Ranking, RunSummary, clock_text, precise_text};
use crate::words::count;
use std::cmp::{Ordering, Reverse};
use std::fmt;

/// The better figure sorts first. Only figures of one game are ever compared.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Figure {
    /// The higher rung is the better, then the higher score, and then the shorter time.
    Score {
        /// The rung of a ladder that this run won. It is 0 for any other run, and so for one that was lost.
        rung: u8,
        points: i64,
        time: Millis,
    },
    /// With everything added: penalties, keys over par and pauses.
    Time(Millis),
}

impl Figure {
    pub fn of(ranking: Ranking, outcome: Outcome, summary: &RunSummary) -> Self {
        match ranking {
            Ranking::Score => Self::Score {
                rung: match outcome {
                    Outcome::Won => summary.variant.rung,
                    Outcome::Lost | Outcome::Abandoned => 0,
                },
                points: summary.score.unwrap_or(0).max(0),
                time: summary.rank_time,
            },
            Ranking::Time => Self::Time(summary.rank_time),
        }
    }

    /// `None` unless it is that of a win on a ladder.
    pub fn rung_won(self) -> Option<u8> {
        match self {
            Self::Score { rung, .. } if rung > 0 => Some(rung),
            _ => None,
        }
    }

    fn order(self) -> (Reverse<u8>, Reverse<i64>, Millis) {
        match self {
            Self::Score { rung, points, time } => (Reverse(rung), Reverse(points), time),
            Self::Time(time) => (Reverse(0), Reverse(0), time),
        }
    }

    pub fn beats(self, other: Self) -> bool {
        self < other
    }

    /// How far apart they are, in what decides between them: "2 rungs", "120 points", "1.42 s".
    pub fn gap(self, other: Self) -> String {
        let (Reverse(rung), Reverse(points), time) = self.order();
        let (Reverse(other_rung), Reverse(other_points), other_time) = other.order();
        if rung != other_rung {
            return count(u64::from(rung.abs_diff(other_rung)), "rung");
        }
        if points != other_points {
            return count(points.abs_diff(other_points), "point");
        }
        match time.abs_diff(other_time) {
            gap @ ..60_000 => format!("{}.{:02} s", gap / 1000, gap % 1000 / 10),
            gap => clock_text(gap),
        }
    }

    /// A medal's mark: a time without hundredths, or a rung without points.
    pub fn short_text(self) -> String {
        match self {
            Self::Time(time) => clock_text(time),
            Self::Score { rung: 0, .. } => self.to_string(),
            Self::Score { rung, .. } => format!("rung {rung}"),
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
            Self::Score {
                rung: 0, points, ..
            } => count(points, "point"),
            Self::Score { rung, points, .. } => {
                format!("{} on rung {rung}", count(points, "point"))
            }
            Self::Time(time) => precise_text(time),
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn score(points: i64, time: Millis) -> Figure {
        Figure::Score {
            rung: 0,
            points,
            time,
        }
    }

    #[test]
    fn a_ladder_goes_by_the_rung_won_and_a_lost_run_has_won_none() {
        let figure = |outcome, rung, points| {
            let mut summary = RunSummary::default();
            summary.variant.rung = rung;
            summary.score = Some(points);
            Figure::of(Ranking::Score, outcome, &summary)
        };
        let board = [
            figure(Outcome::Won, 3, 100),
            figure(Outcome::Won, 1, 900),
            figure(Outcome::Won, 1, 800),
            figure(Outcome::Lost, 1, 5000),
            figure(Outcome::Lost, 12, 700),
        ];
        assert!(board.is_sorted_by(|better, worse| better.beats(*worse)));
        assert_eq!(board[0].gap(board[1]), "2 rungs");
        assert_eq!(board[0].to_string(), "100 points on rung 3");
        assert_eq!(board[4].to_string(), "700 points");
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
