//! Seeded random numbers that are the same in every release.

use rand::{Rng, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;
use serde::{Deserialize, Serialize};
use std::ops::RangeInclusive;

pub type Seed = u64;

/// Ranges and shuffles are spelled out here because rand's may change between its releases.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Random(Xoshiro256PlusPlus);

impl Random {
    pub fn new(seed: Seed) -> Self {
        Self(Xoshiro256PlusPlus::seed_from_u64(seed))
    }

    /// One of many independent generators from one seed.
    pub fn stream(seed: Seed, stream: u64) -> Self {
        let mixed_seed = Self::new(seed).bits();
        let mixed_stream = Self::new(!stream).bits();
        Self::new(mixed_seed ^ mixed_stream)
    }

    pub fn bits(&mut self) -> u64 {
        self.0.next_u64()
    }

    /// From 0 up to but not including `bound`; 0 if `bound` is.
    pub fn below(&mut self, bound: usize) -> usize {
        ((u128::from(self.bits()) * bound as u128) >> 64) as usize
    }

    pub fn within(&mut self, range: RangeInclusive<i32>) -> i32 {
        let span = range.end().abs_diff(*range.start()) as usize + 1;
        range.start().wrapping_add(self.below(span) as i32)
    }

    /// True `chance` times in a hundred.
    pub fn percent(&mut self, chance: u32) -> bool {
        self.below(100) < chance as usize
    }

    pub fn pick<'a, T>(&mut self, items: &'a [T]) -> Option<&'a T> {
        items.get(self.below(items.len()))
    }

    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last + 1));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_seed_always_deals_the_same() {
        let mut random = Random::stream(1, 2);
        let mut cards = [1, 2, 3, 4, 5, 6];
        random.shuffle(&mut cards);
        let dealt = format!("{cards:?} {} {}", random.below(1000), random.within(-9..=9));
        insta::assert_snapshot!(dealt);
    }
}
