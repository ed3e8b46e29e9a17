//! A hero: health, items, and walking.

use super::balance::*;
use super::bestiary::Kind;
use super::hands::Hands;
use super::items::{Gear, Item, Power};
use super::space::{CIRCLE, Heading, MIDDLE, Point, Side, TILE};
use super::terrain::{Passage, Terrain, Tile};
use serde::{Deserialize, Serialize};

/// Replays store the variant's index: add new ones at the end.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Weapon {
    #[default]
    Pistol,
    Knife,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Harm {
    Spikes,
    Foe(Kind),
}

impl Harm {
    pub fn name(self) -> &'static str {
        match self {
            Self::Spikes => "spikes",
            Self::Foe(kind) => kind.breed().name,
        }
    }
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Hero {
    pub at: Point,
    pub facing: Heading,
    /// Whether the last step moved the hero.
    pub moved: bool,
    pub hands: Hands,
    pub health: u8,
    pub full: u8,
    pub wards: u8,
    pub weapon: Weapon,
    pub gear: Gear,
    /// Steps until the next attack, in hundredths so that every bit of haste counts.
    pub rest: u16,
    /// The last attack's direction, and the steps for which it still shows.
    pub attack: (Heading, u16),
    /// Steps until the hero can be hurt again.
    pub safe: u16,
    /// Kills towards the next point of stolen health.
    pub thirst: u8,
    /// Steps that a friend has stood by, while fallen.
    pub reviving: u16,
    /// Steps since the player dropped.
    pub away: Option<u16>,
    pub last_harm: Option<Harm>,
    /// Hurt in this step, and yet to strike back.
    pub stung: bool,
}

impl Hero {
    pub fn new() -> Self {
        Self {
            at: MIDDLE,
            facing: Side::Down.heading(),
            health: HERO_HEALTH,
            full: HERO_HEALTH,
            ..Self::default()
        }
    }

    /// Standing, and played by someone.
    pub fn is_active(&self) -> bool {
        self.health > 0 && self.away.is_none()
    }

    pub fn is_touched(&self, by: Point, radius: i32) -> bool {
        self.at.is_near(by, radius + HERO_RADIUS) && self.is_active()
    }

    pub fn hurt(&mut self, harm: Harm) {
        if self.safe > 0 || !self.is_active() {
            return;
        }
        match self.wards {
            0 => self.health -= 1,
            _ => self.wards -= 1,
        }
        (self.safe, self.last_harm, self.stung) = (SAFE_AFTER_HIT, Some(harm), true);
    }

    pub fn heal(&mut self, health: u8) {
        self.health = self.health.saturating_add(health).min(self.full);
    }

    /// Changes the most health that the hero can have. What is added comes filled.
    pub fn grow(&mut self, by: i8) {
        self.full = self.full.saturating_add_signed(by).clamp(1, MOST_HEALTH);
        self.heal(by.max(0) as u8);
    }

    pub fn equip(&mut self, item: Item) {
        self.gear.add(item);
        self.grow(item.gives(Power::Vigour) as i8);
        self.wards = self.wards.saturating_add(item.gives(Power::Ward) as u8);
    }

    pub fn speed(&self) -> i32 {
        self.gear.raise(HERO_SPEED, Power::Stride)
    }

    pub fn reach(&self) -> i32 {
        self.gear.raise(KNIFE_REACH, Power::Reach)
    }

    /// The directions in which an attack towards `aim` is made.
    pub fn fronts(&self, aim: Heading) -> impl Iterator<Item = Point> + use<> {
        [aim.times(TILE), aim.times(-TILE)].into_iter().take(1 + self.gear.get(Power::Behind) as usize)
    }

    pub fn orbitals(&self, step: u32) -> impl Iterator<Item = Point> + use<> {
        let (at, count) = (self.at, self.gear.get(Power::Orbitals));
        let angle = (step / 2 % CIRCLE as u32) as i32;
        (0..count).map(move |index| at + Point::new(ORBIT, 0).turned(angle + index * CIRCLE / count))
    }
}

/// One step's walk. Walking squarely into a corner, or into the wall near an open door, leads round it.
pub fn walk(terrain: &Terrain, from: Point, heading: Heading, speed: i32, passage: Passage) -> Point {
    if !heading.is_some() {
        return from;
    }
    let ahead = heading.times(speed);
    let to = terrain.slide(from, ahead, BODY, passage);
    if to != from || (heading.0 != 0 && heading.1 != 0) {
        return to;
    }
    let at_wall = terrain.at(from + heading.times(BODY + speed)) == Tile::Wall;
    let help = if at_wall && passage == Passage::LEAVE { DOOR_HELP } else { CORNER_HELP };
    let sideways = Point::new(ahead.y, ahead.x);
    (1..=help / speed)
        .flat_map(|steps| [steps, -steps])
        .find(|&steps| terrain.fits(from + ahead + sideways.scaled(steps, 1), BODY, passage))
        .map_or(from, |steps| terrain.slide(from, sideways.scaled(steps.signum(), 1), BODY, passage))
}
