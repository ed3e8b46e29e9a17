//! The items that are still to be offered.

use super::super::content::{Item, Pair};
use crate::game::Random;

pub struct Stock {
    /// The next one last.
    items: Vec<Item>,
}

impl Stock {
    /// Nothing in `spent` is offered while there is anything else.
    pub fn new(spent: &[Item], random: &mut Random) -> Self {
        let mut items = Item::ALL.to_vec();
        random.shuffle(&mut items);
        items.sort_by_key(|item| !spent.contains(item));
        Self { items }
    }

    fn draw_where(&mut self, suits: impl Fn(Item) -> bool) -> Option<Item> {
        Some(
            self.items
                .remove(self.items.iter().rposition(|&item| suits(item))?),
        )
    }

    pub fn draw(&mut self, is_rare: bool) -> Option<Item> {
        self.draw_where(|item| item.is_rare == is_rare)
    }

    /// A common item that makes a pair with one of `held`, or else any common one.
    pub fn draw_partner(&mut self, held: &[Item]) -> Option<Item> {
        let pairs_up = |item: Item| {
            let mut pairs = Pair::ALL.iter().filter(|pair| pair.of.contains(&item));
            !item.is_rare
                && !held.contains(&item)
                && pairs.any(|pair| pair.of.iter().any(|it| held.contains(it)))
        };
        self.draw_where(pairs_up).or_else(|| self.draw(false))
    }
}
