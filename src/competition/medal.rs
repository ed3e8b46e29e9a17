//! The medals that a figure earns on a level.

use super::Figure;
use crate::game::{Level, Millis, Ranking};
use serde::Serialize;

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
        let is_ladder = level.is_ladder();
        // Any run with that rung, or that score, is at least as good.
        let figure = move |mark: u32| match ranking {
            Ranking::Score if is_ladder => Figure::Score {
                rung: u8::try_from(mark).unwrap_or(u8::MAX),
                points: 0,
                time: Millis::MAX,
            },
            Ranking::Score => Figure::Score {
                rung: 0,
                points: mark.into(),
                time: Millis::MAX,
            },
            Ranking::Time => Figure::Time(Millis::from(mark) * 1000),
        };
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
    fn a_ladders_marks_are_rungs_that_it_has() {
        let levels = GAMES.iter().flat_map(|game| game.spec().levels);
        for level in levels.filter(|level| level.is_ladder()) {
            assert!(level.rungs.len() <= crate::game::MAX_RUNGS.into());
            assert_eq!(level.medals.unwrap()[2] as usize, level.rungs.len());
        }
    }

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
}
