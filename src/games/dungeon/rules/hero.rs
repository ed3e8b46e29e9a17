//! A hero: health, items, and how a hit is judged.

use super::super::content::balance::*;
use super::super::content::{Class, Gear, Item, Kind, Power, Weapon};
use super::super::space::{CIRCLE, Heading, MIDDLE, Point, Side, TILE};
use super::intent::Hands;
use serde::{Deserialize, Serialize};

/// How long a dodge through harm doubles damage.
const RIPOSTE: u16 = 4 * SECOND;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Harm {
    Spikes,
    Vent,
    Foe(Kind),
}

impl Harm {
    pub fn name(self) -> &'static str {
        match self {
            Self::Spikes => "spikes",
            Self::Vent => "a vent",
            Self::Foe(kind) => kind.name,
        }
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Dodge {
    pub velocity: Point,
    /// Steps left of it.
    pub left: u8,
    /// Steps until the next one.
    pub wait: u16,
    /// It has gone through something harmful.
    pub evaded: bool,
}

/// A hit on a lagging player, which waits a round trip for the keys that they pressed before they could see it.
///
/// If those keys, landing a round trip sooner, would have taken the hero clear, the hit is spared.
#[derive(Clone, Copy, Debug)]
pub struct Graze {
    pub harm: Harm,
    /// From the harm to where the hero would have been by those keys.
    pub offset: Point,
    /// How far from the harm is clear.
    pub reach: i16,
    /// The way that the hero was walking.
    pub heading: Heading,
    pub left: u8,
}

#[derive(Clone, Debug)]
pub struct Hero {
    pub class: Class,
    pub at: Point,
    pub facing: Heading,
    /// How the last step moved the hero.
    pub pace: Point,
    pub hands: Hands,
    pub health: u8,
    pub full: u8,
    pub wards: u8,
    /// Which of the two weapons is drawn.
    pub is_close: bool,
    pub gear: Gear,
    /// Steps until the next attack, in hundredths so that every bit of haste counts.
    pub rest: u16,
    /// The last attack's direction, and the steps for which it still shows.
    pub attack: (Point, u16),
    /// Steps until the hero can be hurt again.
    pub safe: u16,
    pub dodge: Dodge,
    /// Steps of fighting until the ability is ready.
    pub ability_wait: u16,
    /// Rooms to clear until the active item is ready.
    pub item_wait: u8,
    /// The steps left of each.
    pub frenzy: u16,
    pub shield: u16,
    pub riposte: u16,
    /// Kills towards the next point of stolen health.
    pub thirst: u8,
    /// Steps that a friend has stood by, while fallen.
    pub reviving: u16,
    /// Steps since the player dropped.
    pub away: Option<u16>,
    pub last_harm: Option<Harm>,
    /// Hurt in this step, and yet to strike back.
    pub stung: bool,
    /// Not hurt in this room.
    pub unhurt: bool,
    /// The round trip in milliseconds, and the steps of it that are allowed for.
    pub ping: u16,
    pub rewind: u8,
    pub graze: Option<Graze>,
    /// Hits spared for lag on this floor.
    pub mercies: u8,
    /// In the whole run: hits taken, hits spared for lag, and dodges through harm.
    pub hits: u16,
    pub spared: u16,
    pub evasions: u16,
}

impl Hero {
    pub fn new(class: Class) -> Self {
        Self {
            class,
            at: MIDDLE,
            facing: Side::Down.heading(),
            pace: Point::ZERO,
            hands: Hands::default(),
            health: class.health,
            full: class.health,
            wards: 0,
            is_close: false,
            gear: Gear::default(),
            rest: 0,
            attack: (Point::ZERO, 0),
            safe: 0,
            dodge: Dodge::default(),
            ability_wait: 0,
            item_wait: 0,
            frenzy: 0,
            shield: 0,
            riposte: 0,
            thirst: 0,
            reviving: 0,
            away: None,
            last_harm: None,
            stung: false,
            unhurt: true,
            ping: 0,
            rewind: 0,
            graze: None,
            mercies: 0,
            hits: 0,
            spared: 0,
            evasions: 0,
        }
    }

    /// A hero whose player has dropped still stands in the room and takes its chances, so leaving gains nothing.
    pub fn stands(&self) -> bool {
        self.health > 0
    }

    /// Standing, and played by someone.
    pub fn is_active(&self) -> bool {
        self.stands() && self.away.is_none()
    }

    pub fn is_touched(&self, by: Point, radius: i32) -> bool {
        self.at.is_near(by, radius + HERO_RADIUS) && self.stands()
    }

    pub fn is_dodging(&self) -> bool {
        self.dodge.left > 0
    }

    /// Something harmful of this `radius` touches the hero.
    pub fn meet(&mut self, harm: Harm, at: Point, radius: i32) {
        let is_threatened = self.safe == 0 && self.shield == 0 && matches!(harm, Harm::Foe(_));
        if self.is_dodging() && is_threatened && !std::mem::replace(&mut self.dodge.evaded, true) {
            self.evasions = self.evasions.saturating_add(1);
            self.riposte = if self.gear.gives(Power::Riposte) {
                RIPOSTE
            } else {
                0
            };
        }
        if self.is_dodging()
            || self.safe > 0
            || self.shield > 0
            || self.graze.is_some()
            || !self.stands()
        {
            return;
        }
        if self.mercies < self.rewind / REWIND_PER_MERCY {
            let offset = self.at - at;
            let reach = (radius + HERO_RADIUS) as i16;
            self.graze = Some(Graze {
                harm,
                offset,
                reach,
                heading: self.hands.walk(),
                left: self.rewind,
            });
        } else {
            self.hurt(harm);
        }
    }

    fn judge_graze(&mut self) {
        let Some(mut graze) = self.graze.take() else {
            return;
        };
        graze.offset += self.hands.walk().times(self.speed()) - graze.heading.times(self.speed());
        graze.left = graze.left.saturating_sub(1);
        let has_swerved =
            self.hands.walk() != graze.heading && graze.offset.length() >= graze.reach.into();
        if self.is_dodging() || self.shield > 0 || graze.left == 0 && has_swerved {
            self.mercies = self.mercies.saturating_add(1);
            self.spared = self.spared.saturating_add(1);
            self.unhurt = false;
            // By those keys the hero is still clear of it.
            self.safe = self.safe.max(2 * u16::from(self.rewind));
        } else if graze.left == 0 {
            self.hurt(graze.harm);
        } else {
            self.graze = Some(graze);
        }
    }

    /// The fight is over, and a hit that is still waiting stands.
    pub fn settle_graze(&mut self) {
        if let Some(graze) = self.graze.take() {
            self.hurt(graze.harm);
        }
    }

    fn hurt(&mut self, harm: Harm) {
        match self.wards {
            0 => self.health = self.health.saturating_sub(1),
            _ => self.wards -= 1,
        }
        self.safe = SAFE_AFTER_HIT;
        self.last_harm = Some(harm);
        self.stung = true;
        self.unhurt = false;
        self.hits = self.hits.saturating_add(1);
        let saviour = self
            .gear
            .items()
            .iter()
            .copied()
            .find(|item| item.gives(Power::Rebirth) > 0);
        if let Some(item) = saviour.filter(|_| !self.stands()) {
            self.gear.remove(item);
            self.heal(item.gives(Power::Rebirth) as u8);
            self.safe = 2 * SAFE_AFTER_HIT;
        }
    }

    /// Ends a step.
    pub fn tick(&mut self, fighting: bool) {
        self.judge_graze();
        self.hands.tick(fighting);
        self.rest = self.rest.saturating_sub(100);
        self.dodge.left = self.dodge.left.saturating_sub(1);
        self.ability_wait = self.ability_wait.saturating_sub(fighting.into());
        let Self {
            safe,
            attack,
            dodge,
            frenzy,
            shield,
            riposte,
            ..
        } = self;
        for timer in [
            safe,
            &mut attack.1,
            &mut dodge.wait,
            frenzy,
            shield,
            riposte,
        ] {
            *timer = timer.saturating_sub(1);
        }
    }

    /// Whether time alone changes nothing about the hero, but perhaps their place.
    pub fn is_at_rest(&self) -> bool {
        let timers = [
            self.safe,
            self.attack.1,
            self.dodge.wait,
            self.frenzy,
            self.shield,
            self.riposte,
        ];
        timers == [0; 6] && self.graze.is_none() && self.aim().is_none() && !self.hands.has_wish()
    }

    pub fn heal(&mut self, health: u8) {
        self.health = self.health.saturating_add(health).min(self.full);
    }

    pub fn drink(&mut self, kills: u8) {
        self.thirst = self.thirst.saturating_add(kills);
        self.heal(self.thirst / THIRST);
        self.thirst %= THIRST;
    }

    /// Changes the most health that the hero can have. What is added comes filled.
    pub fn grow(&mut self, by: i8) {
        self.full = self.full.saturating_add_signed(by).clamp(1, MAX_HEALTH);
        self.heal(by.max(0) as u8);
    }

    pub fn bless(&mut self, wards: u8) {
        self.wards = self.wards.saturating_add(wards).min(MAX_WARDS);
    }

    pub fn equip(&mut self, item: Item) {
        self.gear.add(item);
        self.grow(item.gives(Power::Vigour) as i8);
        self.heal(item.gives(Power::Rest) as u8);
        self.bless(item.gives(Power::Ward) as u8);
        if self.gear.active().is_some_and(|active| active.0 == item) {
            self.item_wait = 0;
        }
    }

    pub fn weapon_for(&self, is_close: bool) -> Weapon {
        self.gear
            .arm(is_close)
            .unwrap_or(self.class.weapons[usize::from(is_close)])
    }

    pub fn weapon(&self) -> Weapon {
        self.weapon_for(self.is_close)
    }

    pub fn aim(&self) -> Option<Point> {
        self.hands.aim(self.at, self.facing)
    }

    pub fn speed(&self) -> i32 {
        self.gear.raise(self.class.speed, Power::Stride)
    }

    pub fn whole_dodge_wait(&self) -> u16 {
        self.gear.lower(DODGE_WAIT.into(), Power::Nimble) as u16
    }

    pub fn whole_ability_wait(&self) -> u16 {
        self.gear
            .lower(self.class.ability.wait.into(), Power::Focus) as u16
    }

    /// The directions in which an attack towards `aim` is made.
    pub fn fronts(&self, aim: Point) -> impl Iterator<Item = Point> + use<> {
        [aim, Point::ZERO - aim]
            .into_iter()
            .take(1 + self.gear.get(Power::Behind) as usize)
    }

    pub fn orbitals(&self, step: u32) -> impl Iterator<Item = Point> + use<> {
        let at = self.at;
        let count = self.gear.get(Power::Orbitals);
        let angle = (step / 2 % CIRCLE as u32) as i32;
        (0..count)
            .map(move |index| at + Point::new(ORBIT, 0).turned(angle + index * CIRCLE / count))
    }

    pub fn familiars(&self) -> impl Iterator<Item = Point> + use<> {
        let at = self.at;
        let count = self.gear.get(Power::Familiars) as usize;
        [(-4, -2), (4, -2), (0, -5)]
            .map(|(x, y)| at + Point::new(x, y).scaled(TILE, 4))
            .into_iter()
            .take(count)
    }
}
