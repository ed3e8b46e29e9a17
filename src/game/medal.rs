//! The figure that a board goes by, and the medals that it earns.

use super::{Level, Millis, Ranking, clock_text, precise_text};
use crate::words::count;
use serde::Serialize;
use std::fmt;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Figure {
    Points(i64),
    Time(Millis),
}

impl Figure {
    pub fn new(ranking: Ranking, score: Option<i64>, rank_time: Millis) -> Self {
        match ranking {
            Ranking::Score => Self::Points(score.unwrap_or(0)),
            Ranking::Time => Self::Time(rank_time),
        }
    }

    /// Lower is better.
    fn cost(self) -> i64 {
        match self {
            Self::Points(points) => -points,
            Self::Time(time) => time as i64,
        }
    }

    pub fn beats(self, other: Self) -> bool {
        self.cost() < other.cost()
    }

    /// How far apart they are: "120 points", "1.42 s".
    pub fn gap(self, other: Self) -> String {
        match (self, self.cost().abs_diff(other.cost())) {
            (Self::Points(_), 0) => "a tie-break".into(),
            (Self::Points(_), points) => count(points, "point"),
            (Self::Time(_), time @ ..60_000) => {
                format!("{}.{:02} s", time / 1000, time % 1000 / 10)
            }
            (Self::Time(_), time) => clock_text(time),
        }
    }

    /// Without hundredths, for a medal's mark.
    pub fn short_text(self) -> String {
        match self {
            Self::Time(time) => clock_text(time),
            points => points.to_string(),
        }
    }
}

impl fmt::Display for Figure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&match *self {
            Self::Points(points) => count(points.max(0), "point"),
            Self::Time(time) => precise_text(time),
        })
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Medal {
    Bronze,
    Silver,
    Gold,
}

impl Medal {
    pub const ALL: [Self; 3] = [Self::Bronze, Self::Silver, Self::Gold];

    pub fn name(self) -> &'static str {
        match self {
            Self::Bronze => "bronze",
            Self::Silver => "silver",
            Self::Gold => "gold",
        }
    }

    /// The level's medals, bronze first, each with its mark: the figure that is just good enough for it.
    pub fn marks(level: &Level, ranking: Ranking) -> impl Iterator<Item = (Self, Figure)> + use<> {
        let figure =
            move |mark: u32| Figure::new(ranking, Some(mark.into()), Millis::from(mark) * 1000);
        Self::ALL
            .into_iter()
            .zip(level.medals.into_iter().flatten().map(figure))
    }

    pub fn earned(level: &Level, ranking: Ranking, figure: Figure) -> Option<Self> {
        Self::marks(level, ranking)
            .filter(|(_, mark)| !mark.beats(figure))
            .map(|(medal, _)| medal)
            .last()
    }

    /// The first medal that `best` falls short of, with its mark.
    pub fn next(level: &Level, ranking: Ranking, best: Option<Figure>) -> Option<(Self, Figure)> {
        Self::marks(level, ranking).find(|(_, mark)| best.is_none_or(|best| mark.beats(best)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::games::GAMES;

    #[test]
    fn every_levels_marks_rise_and_a_mark_earns_its_medal() {
        for spec in GAMES.iter().map(|game| game.spec()) {
            for level in spec.ranked_levels() {
                for (medal, mark) in Medal::marks(level, spec.ranking) {
                    assert_eq!(
                        Medal::earned(level, spec.ranking, mark),
                        Some(medal),
                        "{}",
                        level.name
                    );
                    let next = Medal::next(level, spec.ranking, Some(mark)).map(|(next, _)| next);
                    assert_eq!(next, Medal::ALL.get(medal as usize + 1).copied());
                }
            }
        }
    }

    #[test]
    fn gaps_are_told_in_the_figures_unit() {
        assert_eq!(Figure::Time(5000).gap(Figure::Time(3580)), "1.42 s");
        assert_eq!(Figure::Points(5).gap(Figure::Points(125)), "120 points");
    }
}
