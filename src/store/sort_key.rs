//! The one number that orders a board, lowest first.
//!
//! | Bits | Hold |
//! |---|---|
//! | 0 to 35 | the rank time in milliseconds |
//! | 36 to 60 | how far the score is below the highest possible, or 0 where time alone ranks |
//! | 57 to 60 | of those, how far the rung won is below the highest possible |
//! | 62 | a daily of release 1 that was paused for long, and ranked below the rest |
//!
//! One integer lets an index sort a board, and lets the column `bests.bucket` group it into bands
//! by dropping low bits. That column is in a released migration, so this layout cannot change.

use crate::competition::Figure;
use crate::game::{MAX_RUNGS, Millis};

const TIME_BITS: u32 = 36;
const MAX_TIME: i64 = (1 << TIME_BITS) - 1;
const MAX_SCORE: i64 = (1 << 25) - 1;
/// A rung counts as more points than any run can score.
const POINTS_PER_RUNG: i64 = 1 << 21;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct SortKey(pub(super) i64);

impl SortKey {
    pub fn of(figure: Figure) -> Self {
        let (shortfall, time) = match figure {
            Figure::Score { rung, points, time } => {
                // The shortfall is at least 1, since 0 means that time alone ranks.
                let points = points.clamp(0, POINTS_PER_RUNG - 2);
                let score = i64::from(rung.min(MAX_RUNGS)) * POINTS_PER_RUNG + points;
                (MAX_SCORE - score, time)
            }
            Figure::Time(time) => (0, time),
        };
        let time = time.min(MAX_TIME as Millis) as i64;
        Self((shortfall << TIME_BITS) | time)
    }

    pub fn rank_time(self) -> Millis {
        (self.0 & MAX_TIME) as Millis
    }

    /// The best key that this one beats.
    pub(super) fn next_worse(self) -> Self {
        Self(self.0 + 1)
    }

    pub fn figure(self) -> Figure {
        match (self.0 >> TIME_BITS) & MAX_SCORE {
            0 => Figure::Time(self.rank_time()),
            shortfall => Figure::Score {
                rung: ((MAX_SCORE - shortfall) / POINTS_PER_RUNG) as u8,
                points: (MAX_SCORE - shortfall) % POINTS_PER_RUNG,
                time: self.rank_time(),
            },
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::prelude::*;

    fn any_score() -> impl Strategy<Value = Figure> {
        (0..=MAX_RUNGS, 0..POINTS_PER_RUNG - 1, 0..1_000_000_u64)
            .prop_map(|(rung, points, time)| Figure::Score { rung, points, time })
    }

    proptest! {
        #![proptest_config(crate::seeded(300))]

        #[test]
        fn keys_hold_their_figures_and_sort_as_they_do(one in any_score(), other in any_score()) {
            prop_assert_eq!(SortKey::of(one).figure(), one);
            prop_assert_eq!(SortKey::of(one).cmp(&SortKey::of(other)), one.cmp(&other));
        }
    }
}
