//! Items. Each only adds to a hero's powers, and the rules only read the sums, so any of them combine.

use super::sight::Figure;
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Power {
    /// Percent more damage, from every source.
    Might,
    /// Percent more attacks.
    Haste,
    /// Percent more walking speed.
    Stride,
    /// Percent more range and reach.
    Reach,
    /// Percent more damage from the knife.
    Edge,
    /// Enemies that a shot passes through.
    Pierce,
    /// How hard shots turn to enemies.
    Homing,
    /// Walls that a shot comes back from.
    Bounce,
    /// Pairs of weaker shots beside each one.
    Split,
    /// Every attack is also made backwards.
    Behind,
    /// The knife also throws a shot.
    Throw,
    /// Shots that fly from each enemy slain.
    Shatter,
    /// Shots that fly from the hero when hurt.
    Thorns,
    Orbitals,
    /// Added knockback.
    Shove,
    Burn,
    Chill,
    /// The chance in percent of triple damage.
    Luck,
    Lifesteal,
    /// Hits turned aside on each floor.
    Ward,
    /// Added health.
    Vigour,
    /// Added worth of each coin.
    Greed,
}

const POWERS: usize = Power::Greed as usize + 1;

pub struct Relic {
    pub name: &'static str,
    pub icon: Figure,
    /// Up to 40 characters.
    pub does: &'static str,
    powers: &'static [(Power, i16)],
}

const fn relic(
    name: &'static str,
    icon: Figure,
    does: &'static str,
    powers: &'static [(Power, i16)],
) -> Relic {
    Relic { name, icon, does, powers }
}

/// Replays store an item's place here, and saves its name: add new ones at the end.
#[rustfmt::skip]
static RELICS: [Relic; 24] = {
    use Figure::{Blade, Book, Gem, Potion, Ring, Skull};
    use Power::*;
    [
        relic("Ogre's Blood", Potion, "all damage up by a third", &[(Might, 33)]),
        relic("Quicksilver", Potion, "attack 30% faster", &[(Haste, 30)]),
        relic("Wolf Pelt", Skull, "walk and attack 15% faster", &[(Stride, 15), (Haste, 15)]),
        relic("Long Arm", Ring, "more reach and range, a bit more damage", &[(Reach, 35), (Might, 10)]),
        relic("Whetstone", Blade, "the knife cuts 60% deeper", &[(Edge, 60)]),
        relic("Bone Needle", Blade, "shots pierce; a bit more damage", &[(Pierce, 2), (Might, 10)]),
        relic("Seeker's Eye", Gem, "shots turn towards enemies", &[(Homing, 1)]),
        relic("Mirror Shard", Gem, "shots bounce off walls; more reach", &[(Bounce, 2), (Reach, 20)]),
        relic("Hydra Tooth", Skull, "every shot splits in three", &[(Split, 1)]),
        relic("Janus Mask", Skull, "also attack behind you, a bit faster", &[(Behind, 1), (Haste, 10)]),
        relic("Ghost Blade", Blade, "the knife also throws a shot", &[(Throw, 1)]),
        relic("Grave Dust", Potion, "the slain burst into shots", &[(Shatter, 5)]),
        relic("Thorn Crown", Ring, "+1 health; fire all round when hurt", &[(Thorns, 12), (Vigour, 1)]),
        relic("Pale Moon", Gem, "a moon circles you, and stops bolts", &[(Orbitals, 1)]),
        relic("Twin Wisps", Gem, "two moons circle you; less damage", &[(Orbitals, 2), (Might, -10)]),
        relic("Iron Fist", Ring, "hits knock back, and hurt a bit more", &[(Shove, 45), (Might, 15)]),
        relic("Ember Tome", Book, "hits set enemies on fire", &[(Burn, 1)]),
        relic("Frost Tome", Book, "hits slow enemies", &[(Chill, 1)]),
        relic("Loaded Die", Gem, "one hit in six does triple damage", &[(Luck, 17)]),
        relic("Vampire Fang", Skull, "kills slowly heal you", &[(Lifesteal, 1)]),
        relic("Saint's Ward", Book, "turns two hits aside on every floor", &[(Ward, 2)]),
        relic("Troll Heart", Potion, "+2 health", &[(Vigour, 2)]),
        relic("Miser's Ring", Ring, "coins count double", &[(Greed, 1)]),
        relic("Doom Pact", Book, "far more damage, for 1 health", &[(Might, 65), (Vigour, -1)]),
    ]
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Item(u8);

impl Item {
    pub fn all() -> impl Iterator<Item = Self> {
        (0..RELICS.len() as u8).map(Self)
    }

    pub fn relic(self) -> &'static Relic {
        &RELICS[usize::from(self.0)]
    }

    /// The item's place in a set of bits.
    pub fn bit(self) -> u32 {
        1 << self.0
    }

    pub fn gives(self, power: Power) -> i16 {
        self.relic().powers.iter().filter(|given| given.0 == power).map(|given| given.1).sum()
    }
}

impl TryFrom<String> for Item {
    type Error = String;

    fn try_from(name: String) -> Result<Self, String> {
        Self::all().find(|item| item.relic().name == name).ok_or_else(|| format!("no item is named {name:?}"))
    }
}

impl From<Item> for String {
    fn from(item: Item) -> Self {
        item.relic().name.to_owned()
    }
}

/// A hero's items, each at most once, and what they add up to.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(from = "Vec<Item>", into = "Vec<Item>")]
pub struct Gear {
    held: u32,
    powers: [i16; POWERS],
}

impl Gear {
    pub fn add(&mut self, item: Item) {
        if !self.has(item) {
            self.held |= item.bit();
            item.relic().powers.iter().for_each(|&(power, amount)| self.powers[power as usize] += amount);
        }
    }

    pub fn has(&self, item: Item) -> bool {
        self.held & item.bit() != 0
    }

    pub fn bits(&self) -> u32 {
        self.held
    }

    pub fn items(&self) -> impl Iterator<Item = Item> {
        Item::all().filter(|&item| self.has(item))
    }

    pub fn get(&self, power: Power) -> i32 {
        self.powers[power as usize].into()
    }

    /// `base`, raised by a power that is counted in percent.
    pub fn raise(&self, base: i32, power: Power) -> i32 {
        base * (100 + self.get(power)) / 100
    }
}

impl From<Vec<Item>> for Gear {
    fn from(items: Vec<Item>) -> Self {
        let mut gear = Self::default();
        items.into_iter().for_each(|item| gear.add(item));
        gear
    }
}

impl From<Gear> for Vec<Item> {
    fn from(gear: Gear) -> Self {
        gear.items().collect()
    }
}
