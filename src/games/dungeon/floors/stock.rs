//! The items that are still to be offered.

use super::super::content::{Item, Pair};
use crate::game::Random;

pub struct Stock {
    /// Drawn from the end.
    items: Vec<Item>,
}

impl Stock {
    /// Shuffles all the items. Nothing in `seen` is offered while there is anything else.
    pub fn new(seen: &[Item], random: &mut Random) -> Self {
        let mut items = Item::ALL.to_vec();
        random.shuffle(&mut items);
        // `false` sorts first, which is the bottom of the pile.
        items.sort_by_key(|item| !seen.contains(item));
        Self { items }
    }

    fn draw_where(&mut self, accepts: impl Fn(Item) -> bool) -> Option<Item> {
        let index = self.items.iter().rposition(|&item| accepts(item))?;
        Some(self.items.remove(index))
    }

    pub fn draw(&mut self, is_rare: bool) -> Option<Item> {
        self.draw_where(|item| item.is_rare == is_rare)
    }

    /// A common item that makes a pair with one of `held`, or else any common one.
    pub fn draw_partner(&mut self, held: &[Item]) -> Option<Item> {
        let completes_pair = |item: Item| {
            if item.is_rare || held.contains(&item) {
                return false;
            }
            let mut partners = Pair::ALL.iter().filter_map(|pair| pair.partner_of(item));
            partners.any(|partner| held.contains(&partner))
        };
        self.draw_where(completes_pair).or_else(|| self.draw(false))
    }
}
