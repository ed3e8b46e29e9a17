//! The one number that orders a board, lowest first.
//!
//! | Bits | Hold |
//! |---|---|
//! | 0 to 35 | the rank time in milliseconds |
//! | 36 to 60 | how far the score is below the highest possible, or 0 where time alone ranks |
//! | 62 | a daily of release 1 that was paused for long, and ranked below the rest |
//!
//! One integer lets an index sort a board, and lets the column `bests.bucket` group it into bands
//! by dropping low bits. That column is in a released migration, so this layout cannot change.

use crate::competition::Figure;
use crate::game::{Millis, Ranking, RunSummary};

const TIME_BITS: u32 = 36;
const MAX_TIME: i64 = (1 << TIME_BITS) - 1;
const MAX_SCORE: i64 = (1 << 25) - 1;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct SortKey(pub(super) i64);

impl SortKey {
    pub fn new(ranking: Ranking, summary: &RunSummary) -> Self {
        // With a score it is at least 1, since 0 means that time alone ranks.
        let shortfall = match ranking {
            Ranking::Score => MAX_SCORE - summary.score.unwrap_or(0).clamp(0, MAX_SCORE - 1),
            Ranking::Time => 0,
        };
        let time = summary.rank_time.min(MAX_TIME as Millis) as i64;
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
                points: MAX_SCORE - shortfall,
                time: self.rank_time(),
            },
        }
    }
}
