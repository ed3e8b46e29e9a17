//! A set of a screen's cells, one bit each.

use ratatui::layout::{Rect, Size};

const WORD_BITS: usize = u64::BITS as usize;

/// Each row starts at a new word. The lowest bit of a word is its leftmost cell.
#[derive(Clone, Debug, Default)]
pub(super) struct CellSet {
    words_per_row: usize,
    words: Vec<u64>,
}

impl CellSet {
    /// Empties the set, for a screen of this size.
    pub fn reset(&mut self, size: Size) {
        self.words_per_row = usize::from(size.width).div_ceil(WORD_BITS);
        self.words.clear();
        self.words
            .resize(self.words_per_row * usize::from(size.height), 0);
    }

    /// The index of a cell's word, and the mask of its bit.
    fn word_and_bit(&self, x: u16, y: u16) -> (usize, u64) {
        let word = usize::from(y) * self.words_per_row + usize::from(x) / WORD_BITS;
        let bit = 1 << (usize::from(x) % WORD_BITS);
        (word, bit)
    }

    pub fn contains(&self, x: u16, y: u16) -> bool {
        let (word, bit) = self.word_and_bit(x, y);
        self.words[word] & bit != 0
    }

    #[inline]
    pub fn insert(&mut self, x: u16, y: u16) {
        let (word, bit) = self.word_and_bit(x, y);
        self.words[word] |= bit;
    }

    /// Adds or removes every cell of `area`, which must be on the screen.
    pub fn set_area(&mut self, area: Rect, is_member: bool) {
        let left = usize::from(area.left());
        let right = usize::from(area.right());
        for word_in_row in left / WORD_BITS..right.div_ceil(WORD_BITS) {
            let mask = bits_from_column(left, word_in_row) & !bits_from_column(right, word_in_row);
            for y in usize::from(area.top())..usize::from(area.bottom()) {
                let word = &mut self.words[y * self.words_per_row + word_in_row];
                if is_member {
                    *word |= mask;
                } else {
                    *word &= !mask;
                }
            }
        }
    }

    pub fn copy_from(&mut self, other: &Self) {
        self.words_per_row = other.words_per_row;
        self.words.clone_from(&other.words);
    }

    /// Calls `visit` with the column and row of each cell, in reading order.
    #[inline]
    pub fn for_each(&self, mut visit: impl FnMut(u16, u16)) {
        let rows = self.words.chunks(self.words_per_row.max(1));
        for (y, row) in (0..).zip(rows) {
            for (word_in_row, &word) in row.iter().enumerate() {
                let mut unvisited = word;
                while unvisited != 0 {
                    let x = (word_in_row * WORD_BITS) as u16 + unvisited.trailing_zeros() as u16;
                    visit(x, y);
                    // Clears the lowest set bit.
                    unvisited &= unvisited - 1;
                }
            }
        }
    }
}

/// The bits of a row's word that stand for column `x` and the columns to its right.
fn bits_from_column(x: usize, word_in_row: usize) -> u64 {
    let skipped = x.saturating_sub(word_in_row * WORD_BITS);
    u64::MAX.checked_shl(skipped as u32).unwrap_or(0)
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::collection::vec;
    use proptest::prelude::*;
    use std::collections::BTreeSet;

    proptest! {
        #![proptest_config(crate::seeded(200))]

        #[test]
        fn areas_are_marked_exactly(areas in vec((0..192u16, 0..3u16, 0..200u16, 0..3u16, any::<bool>()), 1..6)) {
            let whole = Rect::new(0, 0, 192, 3);
            let mut cells = CellSet::default();
            let mut expected = BTreeSet::new();
            cells.reset(whole.as_size());
            for (x, y, width, height, is_member) in areas {
                let area = Rect::new(x, y, width, height).intersection(whole);
                cells.set_area(area, is_member);
                for at in area.positions() {
                    if is_member {
                        expected.insert((at.y, at.x));
                    } else {
                        expected.remove(&(at.y, at.x));
                    }
                }
            }
            let mut visited = Vec::new();
            cells.for_each(|x, y| visited.push((y, x)));
            prop_assert_eq!(visited, Vec::from_iter(expected));
        }
    }
}
