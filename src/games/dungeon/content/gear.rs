//! A hero's items, and what they add up to.

use super::items::{Effect, Item};
use super::pairs::Pair;
use super::powers::{POWERS, Power, Skill};
use super::weapons::Weapon;

#[derive(Clone, Debug)]
pub struct Gear {
    /// In the order in which they were found, each at most once.
    items: Vec<Item>,
    pairs: Vec<Pair>,
    powers: [i16; POWERS],
    /// What replaces the far weapon, and the close one.
    arms: [Option<Weapon>; 2],
}

impl Default for Gear {
    fn default() -> Self {
        Self {
            items: Vec::new(),
            pairs: Vec::new(),
            powers: [0; POWERS],
            arms: [None; 2],
        }
    }
}

impl Gear {
    /// What would have to be put down to take `item`.
    pub fn displaced_by(&self, item: Item) -> Option<Item> {
        self.items
            .iter()
            .copied()
            .find(|held| match (held.effect, item.effect) {
                (Effect::Active(..), Effect::Active(..)) => true,
                (Effect::Arm(old), Effect::Arm(new)) => old.is_close == new.is_close,
                _ => false,
            })
    }

    /// The pair that `item` would complete.
    pub fn completed_by(&self, item: Item) -> Option<Pair> {
        let completes = |pair: &Pair| pair.of.iter().all(|&half| (half == item) != self.has(half));
        Pair::ALL
            .iter()
            .copied()
            .find(|pair| pair.of.contains(&item) && completes(pair))
    }

    pub fn add(&mut self, item: Item) {
        let displaced = self.displaced_by(item);
        self.items
            .retain(|&held| held != item && Some(held) != displaced);
        self.items.push(item);
        self.add_up();
    }

    pub fn remove(&mut self, item: Item) {
        self.items.retain(|&held| held != item);
        self.add_up();
    }

    fn add_up(&mut self) {
        self.pairs = Pair::ALL
            .iter()
            .copied()
            .filter(|pair| pair.of.iter().all(|&half| self.has(half)))
            .collect();
        self.powers = [0; POWERS];
        self.arms = [None; 2];
        let grants = self
            .items
            .iter()
            .map(|item| item.grants())
            .chain(self.pairs.iter().map(|pair| pair.grants));
        for &(power, amount) in grants.flatten() {
            self.powers[power as usize] += amount;
        }
        for item in &self.items {
            if let Effect::Arm(weapon) = item.effect {
                self.arms[usize::from(weapon.is_close)] = Some(weapon);
            }
        }
    }

    pub fn has(&self, item: Item) -> bool {
        self.items.contains(&item)
    }

    pub fn items(&self) -> &[Item] {
        &self.items
    }

    pub fn pairs(&self) -> &[Pair] {
        &self.pairs
    }

    pub fn arm(&self, is_close: bool) -> Option<Weapon> {
        self.arms[usize::from(is_close)]
    }

    /// The active item, what it does, and the rooms that charge it.
    pub fn active(&self) -> Option<(Item, Skill, u8)> {
        self.items.iter().find_map(|&item| match item.effect {
            Effect::Active(skill, rooms) => Some((item, skill, rooms)),
            _ => None,
        })
    }

    pub fn get(&self, power: Power) -> i32 {
        self.powers[power as usize].into()
    }

    pub fn gives(&self, power: Power) -> bool {
        self.get(power) > 0
    }

    /// `base`, raised by a power that is counted in percent.
    pub fn raise(&self, base: i32, power: Power) -> i32 {
        base * (100 + self.get(power)) / 100
    }

    /// `base`, lowered by a power that is counted in percent.
    pub fn lower(&self, base: i32, power: Power) -> i32 {
        base * (100 - self.get(power)).max(10) / 100
    }
}

impl From<Vec<Item>> for Gear {
    fn from(items: Vec<Item>) -> Self {
        let mut gear = Self::default();
        for item in items {
            gear.add(item);
        }
        gear
    }
}

impl From<Gear> for Vec<Item> {
    fn from(gear: Gear) -> Self {
        gear.items
    }
}
