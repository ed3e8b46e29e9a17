//! A set of a screen's cells, one bit each.

use ratatui::layout::{Position, Rect, Size};

const BITS: usize = u64::BITS as usize;

#[derive(Clone, Debug, Default)]
pub(super) struct Marks {
    words_in_row: usize,
    words: Vec<u64>,
}

impl Marks {
    /// Empties the set, for a screen of this size.
    pub fn reset(&mut self, size: Size) {
        self.words_in_row = usize::from(size.width).div_ceil(BITS);
        self.words.clear();
        self.words
            .resize(self.words_in_row * usize::from(size.height), 0);
    }

    fn place(&self, x: u16, y: u16) -> (usize, u64) {
        (
            usize::from(y) * self.words_in_row + usize::from(x) / BITS,
            1 << (usize::from(x) % BITS),
        )
    }

    pub fn contains(&self, x: u16, y: u16) -> bool {
        let (word, bit) = self.place(x, y);
        self.words[word] & bit != 0
    }

    /// Says whether the cell is new to the set.
    pub fn insert(&mut self, x: u16, y: u16) -> bool {
        let (word, bit) = self.place(x, y);
        let old = self.words[word];
        self.words[word] = old | bit;
        old & bit == 0
    }

    /// Puts all of `area`, which must be on the screen, in the set, or takes it out.
    pub fn set(&mut self, area: Rect, marked: bool) {
        let left = usize::from(area.left());
        let right = usize::from(area.right());
        for word in left / BITS..right.div_ceil(BITS) {
            let from = |x: usize| {
                u64::MAX
                    .checked_shl(x.saturating_sub(word * BITS) as u32)
                    .unwrap_or(0)
            };
            let bits = from(left) & !from(right);
            for y in usize::from(area.top())..usize::from(area.bottom()) {
                let word = &mut self.words[y * self.words_in_row + word];
                *word = if marked { *word | bits } else { *word & !bits };
            }
        }
    }

    /// Gives each cell that is here or in `next`, in reading order, and becomes `next`.
    pub fn replace(&mut self, next: &Self, mut visit: impl FnMut(Position)) {
        let width = self.words_in_row.max(1);
        for (y, (row, next)) in
            (0..).zip(self.words.chunks_mut(width).zip(next.words.chunks(width)))
        {
            for (index, (word, &next)) in row.iter_mut().zip(next).enumerate() {
                let mut bits = std::mem::replace(word, next) | next;
                while bits != 0 {
                    visit(Position::new(
                        (index * BITS) as u16 + bits.trailing_zeros() as u16,
                        y,
                    ));
                    bits &= bits - 1;
                }
            }
        }
    }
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
            let (whole, mut marks, mut expected) = (Rect::new(0, 0, 192, 3), Marks::default(), BTreeSet::new());
            marks.reset(whole.as_size());
            let none = marks.clone();
            for (x, y, width, height, marked) in areas {
                let area = Rect::new(x, y, width, height).intersection(whole);
                marks.set(area, marked);
                for at in area.positions() {
                    if marked { expected.insert((at.y, at.x)) } else { expected.remove(&(at.y, at.x)) };
                }
            }
            let mut visited = Vec::new();
            marks.replace(&none, |at| visited.push((at.y, at.x)));
            prop_assert_eq!(visited, Vec::from_iter(expected));
        }
    }
}
