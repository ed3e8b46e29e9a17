//! The one number that orders a board, lowest first.
//!
//! | Bits | Hold |
//! |---|---|
//! | 0 to 35 | the rank time in milliseconds |
//! | 36 to 60 | how far the score is below the highest possible, or 0 where time alone ranks |
//! | 62 | a daily of release 1 that was paused for long, and ranked below the rest |
//!
//! One integer lets an index sort a board, and lets the column `bests.rung` count it in bands by dropping low bits.
//! That column is in a released migration, so this layout cannot change.

use crate::game::{Figure, Millis, Ranking, RunSummary};

const TIME_BITS: u32 = 36;
const LONGEST: i64 = (1 << TIME_BITS) - 1;
const TOP_SCORE: i64 = (1 << 25) - 1;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct SortKey(pub(super) i64);

impl SortKey {
    pub fn new(ranking: Ranking, tally: &RunSummary) -> Self {
        let shortfall = match ranking {
            Ranking::Score => TOP_SCORE - tally.score.unwrap_or(0).clamp(0, TOP_SCORE - 1),
            Ranking::Time => 0,
        };
        Self(shortfall << TIME_BITS | tally.rank_time.min(LONGEST as Millis) as i64)
    }

    pub fn rank_time(self) -> Millis {
        (self.0 & LONGEST) as Millis
    }

    pub fn figure(self) -> Figure {
        match self.0 >> TIME_BITS & TOP_SCORE {
            0 => Figure::Time(self.rank_time()),
            shortfall => Figure::Points(TOP_SCORE - shortfall),
        }
    }
}
