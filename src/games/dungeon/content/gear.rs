//! A hero's items, and what they add up to.

use super::items::{Effect, Item};
use super::pairs::Pair;
use super::powers::{Grants, HeroSkill, POWER_COUNT, Power};
use super::weapons::Weapon;

#[derive(Clone, Debug)]
pub struct Gear {
    /// In the order in which they were found, each at most once.
    items: Vec<Item>,
    pairs: Vec<Pair>,
    /// What the run's rules give every hero. A save leaves it out.
    innate: Grants,
    /// The sum of each [`Power`], over all of those.
    powers: [i16; POWER_COUNT],
    /// The weapons that items have put in place of the hero's own: the far one, then the close one.
    found_weapons: [Option<Weapon>; 2],
}

impl Default for Gear {
    fn default() -> Self {
        Self {
            items: Vec::new(),
            pairs: Vec::new(),
            innate: &[],
            powers: [0; POWER_COUNT],
            found_weapons: [None; 2],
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
                (Effect::Weapon(old), Effect::Weapon(new)) => old.is_close == new.is_close,
                _ => false,
            })
    }

    /// The pair that `item` would complete.
    pub fn completed_by(&self, item: Item) -> Option<Pair> {
        if self.has(item) {
            return None;
        }
        Pair::ALL.iter().copied().find(|pair| {
            pair.partner_of(item)
                .is_some_and(|partner| self.has(partner))
        })
    }

    pub fn add(&mut self, item: Item) {
        let displaced = self.displaced_by(item);
        self.items
            .retain(|&held| held != item && Some(held) != displaced);
        self.items.push(item);
        self.recalculate();
    }

    pub fn remove(&mut self, item: Item) {
        self.items.retain(|&held| held != item);
        self.recalculate();
    }

    pub fn set_innate(&mut self, innate: Grants) {
        self.innate = innate;
        self.recalculate();
    }

    fn recalculate(&mut self) {
        self.pairs = Pair::ALL
            .iter()
            .copied()
            .filter(|pair| pair.items.iter().all(|&half| self.has(half)))
            .collect();
        self.powers = [0; POWER_COUNT];
        let from_items = self.items.iter().flat_map(|item| item.grants());
        let from_pairs = self.pairs.iter().flat_map(|pair| pair.grants);
        for &(power, amount) in from_items.chain(from_pairs).chain(self.innate) {
            self.powers[power as usize] += amount;
        }
        self.found_weapons = [None; 2];
        for item in &self.items {
            if let Effect::Weapon(weapon) = item.effect {
                self.found_weapons[usize::from(weapon.is_close)] = Some(weapon);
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

    /// The weapon that an item has put in place of the hero's far or close one.
    pub fn found_weapon(&self, is_close: bool) -> Option<Weapon> {
        self.found_weapons[usize::from(is_close)]
    }

    /// The active item, its skill, and the rooms to clear between two uses.
    pub fn active(&self) -> Option<(Item, HeroSkill, u8)> {
        self.items.iter().find_map(|&item| match item.effect {
            Effect::Active(skill, rooms) => Some((item, skill, rooms)),
            _ => None,
        })
    }

    /// The amount of a power that all the items and pairs give together.
    pub fn get(&self, power: Power) -> i32 {
        self.powers[power as usize].into()
    }

    pub fn has_power(&self, power: Power) -> bool {
        self.get(power) > 0
    }

    /// `base`, raised by a power that is counted in percent.
    pub fn raise(&self, base: i32, power: Power) -> i32 {
        base * (100 + self.get(power)) / 100
    }

    /// `base`, lowered by a power that is counted in percent, but never below a tenth.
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
