//! A hero: health, items, and how a hit is judged.

use super::super::content::balance::*;
use super::super::content::{Class, Effect, Gear, Item, Kind, Power, Weapon};
use super::super::space::{CIRCLE, Heading, MIDDLE, Point, Side, TILE};
use super::intent::Intent;
use serde::{Deserialize, Serialize};

/// How long a dodge through harm doubles damage.
const RIPOSTE_STEPS: u16 = 4 * SECOND;
/// [`Hero::attack_wait`] counts in this many parts of a step.
pub const WAIT_PER_STEP: u16 = 100;
/// Where each familiar follows its hero, in quarters of a tile.
const FAMILIAR_OFFSETS: [Point; 3] = [Point::new(-4, -2), Point::new(4, -2), Point::new(0, -5)];

/// Something that can hurt a hero.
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
    // RENAME: steps_left
    pub left: u8,
    /// Steps until the next one.
    pub wait: u16,
    /// It has gone through something harmful.
    pub evaded: bool,
}

/// A hit on a lagging player, which is not judged until a round trip later.
///
/// A lagging player sees the room late, and their keys arrive late. So a key that was pressed in time to avoid a bolt
/// can reach the server after the bolt has landed. The hit therefore waits for one round trip. If the keys that arrive
/// meanwhile would have taken the hero clear, had they come a round trip sooner, the hit is spared.
///
/// For example, at 100 ms a bolt touches the hero at step 600, and a dodge arrives at step 604: no health is lost.
/// A player can fake lag, so only a few hits are spared on each floor, and each costs points.
#[derive(Clone, Copy, Debug)]
pub struct PendingHit {
    pub harm: Harm,
    /// From the harm to where the hero would have been by those keys.
    pub offset: Point,
    /// How far from the harm is clear.
    pub reach: i16,
    /// The way that the hero was walking.
    pub heading: Heading,
    /// Steps until the hit is judged.
    // RENAME: steps_left
    pub left: u8,
}

#[derive(Clone, Debug)]
pub struct Hero {
    pub class: Class,
    pub at: Point,
    pub facing: Heading,
    /// How far the last step moved the hero.
    // RENAME: velocity
    pub pace: Point,
    // RENAME: intent
    pub hands: Intent,
    pub health: u8,
    // RENAME: max_health
    pub full: u8,
    /// Each ward takes one hit in place of health.
    pub wards: u8,
    /// The close weapon is drawn, and not the far one.
    // RENAME: uses_close_weapon
    pub is_close: bool,
    pub gear: Gear,
    /// Steps until the next attack, in hundredths so that every bit of haste counts.
    // RENAME: attack_wait
    pub rest: u16,
    /// The last attack's direction, and the steps for which it still shows.
    pub attack: (Point, u16),
    /// Steps until the hero can be hurt again.
    // RENAME: safe_steps
    pub safe: u16,
    pub dodge: Dodge,
    /// Steps of fighting until the ability is ready.
    pub ability_wait: u16,
    /// Rooms to clear until the active item is ready.
    pub item_wait: u8,
    /// Steps left of attacking twice as fast.
    pub frenzy: u16,
    /// Steps left of taking no harm, and sending bolts back.
    pub shield: u16,
    /// Steps left of double damage, after a dodge through harm.
    pub riposte: u16,
    /// Kills towards the next point of health from lifesteal.
    // RENAME: lifesteal_kills
    pub thirst: u8,
    /// Steps that a friend has stood by, while fallen.
    pub reviving: u16,
    /// Steps since the player disconnected.
    pub away: Option<u16>,
    pub last_harm: Option<Harm>,
    /// Hurt since the last step's attacks. Items that answer a hit have yet to act.
    // RENAME: just_hurt
    pub stung: bool,
    /// Not hurt in this room.
    pub unhurt: bool,
    /// The round trip in milliseconds.
    pub ping: u16,
    /// The steps of that round trip that are allowed for: see [`PendingHit`].
    // RENAME: lag_steps
    pub rewind: u8,
    // RENAME: pending_hit
    pub graze: Option<PendingHit>,
    /// Hits spared for lag on this floor.
    // RENAME: spared_on_floor
    pub mercies: u8,
    /// Hits taken in the whole run.
    pub hits: u16,
    /// Hits spared for lag in the whole run.
    pub spared: u16,
    /// Dodges through harm in the whole run.
    pub evasions: u16,
}

impl Hero {
    pub fn new(class: Class) -> Self {
        Self {
            class,
            at: MIDDLE,
            facing: Side::Down.heading(),
            pace: Point::ZERO,
            hands: Intent::default(),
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

    /// A hero whose player has disconnected stays in the room and can be hurt, so leaving gains nothing.
    // RENAME: is_alive
    pub fn stands(&self) -> bool {
        self.health > 0
    }

    /// Alive, and played by someone.
    pub fn is_active(&self) -> bool {
        self.stands() && self.away.is_none()
    }

    pub fn is_touched(&self, by: Point, radius: i32) -> bool {
        self.at.is_near(by, radius + HERO_RADIUS) && self.stands()
    }

    pub fn is_dodging(&self) -> bool {
        self.dodge.left > 0
    }

    /// Something harmful, of this `radius` around `at`, touches the hero.
    pub fn touch_harm(&mut self, harm: Harm, at: Point, radius: i32) {
        if self.safe > 0 || self.shield > 0 {
            return;
        }
        if self.is_dodging() {
            if matches!(harm, Harm::Foe(_)) {
                self.count_evasion();
            }
            return;
        }
        if self.graze.is_some() || !self.stands() {
            return;
        }

        let max_spared = self.rewind / LAG_STEPS_PER_SPARED_HIT;
        if self.mercies >= max_spared {
            self.hurt(harm);
            return;
        }
        self.graze = Some(PendingHit {
            harm,
            offset: self.at - at,
            reach: (radius + HERO_RADIUS) as i16,
            heading: self.hands.walk(),
            left: self.rewind,
        });
    }

    /// Each dodge counts once, however much it goes through.
    fn count_evasion(&mut self) {
        if self.dodge.evaded {
            return;
        }
        self.dodge.evaded = true;
        self.evasions = self.evasions.saturating_add(1);
        self.riposte = if self.gear.gives(Power::Riposte) {
            RIPOSTE_STEPS
        } else {
            0
        };
    }

    fn judge_pending_hit(&mut self) {
        let Some(mut hit) = self.graze.take() else {
            return;
        };
        let heading = self.hands.walk();
        hit.offset += heading.times(self.speed()) - hit.heading.times(self.speed());
        hit.left = hit.left.saturating_sub(1);

        let is_due = hit.left == 0;
        let has_swerved = heading != hit.heading && hit.offset.length() >= hit.reach.into();
        if self.is_dodging() || self.shield > 0 || (is_due && has_swerved) {
            self.spare_hit();
        } else if is_due {
            self.hurt(hit.harm);
        } else {
            self.graze = Some(hit);
        }
    }

    fn spare_hit(&mut self) {
        self.mercies = self.mercies.saturating_add(1);
        self.spared = self.spared.saturating_add(1);
        self.unhurt = false;
        // The hero may still overlap the harm that their keys would have avoided. It must not hit them again.
        self.safe = self.safe.max(2 * u16::from(self.rewind));
    }

    /// When a fight ends, a hit that is still pending counts.
    pub fn apply_pending_hit(&mut self) {
        if let Some(hit) = self.graze.take() {
            self.hurt(hit.harm);
        }
    }

    fn hurt(&mut self, harm: Harm) {
        if self.wards > 0 {
            self.wards -= 1;
        } else {
            self.health = self.health.saturating_sub(1);
        }
        self.safe = SAFE_AFTER_HIT;
        self.last_harm = Some(harm);
        self.stung = true;
        self.unhurt = false;
        self.hits = self.hits.saturating_add(1);
        if !self.stands() {
            self.try_rebirth();
        }
    }

    /// Spends an item that brings the hero back to life, if they hold one.
    fn try_rebirth(&mut self) {
        let mut items = self.gear.items().iter();
        let Some(&item) = items.find(|item| item.gives(Power::Rebirth) > 0) else {
            return;
        };
        self.gear.remove(item);
        self.heal(item.gives(Power::Rebirth) as u8);
        self.safe = 2 * SAFE_AFTER_HIT;
    }

    /// The direction of the last attack, for as long as it shows.
    pub fn swing(&self) -> Option<Point> {
        let (direction, steps_left) = self.attack;
        (steps_left > 0).then_some(direction)
    }

    pub fn end_swing(&mut self) {
        let (direction, _) = self.attack;
        self.attack = (direction, 0);
    }

    /// Ends a step.
    pub fn tick(&mut self, fighting: bool) {
        self.judge_pending_hit();
        self.hands.tick(fighting);

        self.rest = self.rest.saturating_sub(WAIT_PER_STEP);
        self.dodge.left = self.dodge.left.saturating_sub(1);
        if fighting {
            self.ability_wait = self.ability_wait.saturating_sub(1);
        }
        let (_, swing_steps) = &mut self.attack;
        for timer in [
            &mut self.safe,
            swing_steps,
            &mut self.dodge.wait,
            &mut self.frenzy,
            &mut self.shield,
            &mut self.riposte,
        ] {
            *timer = timer.saturating_sub(1);
        }
    }

    /// Whether time alone changes nothing about the hero, except perhaps their place.
    pub fn is_at_rest(&self) -> bool {
        let timers = [
            self.safe,
            self.dodge.wait,
            self.frenzy,
            self.shield,
            self.riposte,
        ];
        timers.iter().all(|&timer| timer == 0)
            && self.swing().is_none()
            && self.graze.is_none()
            && self.aim().is_none()
            && !self.hands.has_request()
    }

    pub fn heal(&mut self, health: u8) {
        self.health = self.health.saturating_add(health).min(self.full);
    }

    /// Counts kills towards lifesteal, and heals what they have earned.
    pub fn add_lifesteal(&mut self, kills: u8) {
        self.thirst = self.thirst.saturating_add(kills);
        self.heal(self.thirst / THIRST);
        self.thirst %= THIRST;
    }

    /// Changes the most health that the hero can have. What is added comes filled.
    pub fn change_max_health(&mut self, by: i8) {
        self.full = self.full.saturating_add_signed(by).clamp(1, MAX_HEALTH);
        self.heal(by.max(0) as u8);
    }

    pub fn add_wards(&mut self, wards: u8) {
        self.wards = self.wards.saturating_add(wards).min(MAX_WARDS);
    }

    pub fn equip(&mut self, item: Item) {
        self.gear.add(item);
        self.change_max_health(item.gives(Power::Vigour) as i8);
        self.heal(item.gives(Power::Rest) as u8);
        self.add_wards(item.gives(Power::Ward) as u8);
        if matches!(item.effect, Effect::Active(..)) {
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

    // RENAME: dodge_cooldown
    pub fn whole_dodge_wait(&self) -> u16 {
        self.gear.lower(DODGE_WAIT.into(), Power::Nimble) as u16
    }

    // RENAME: ability_cooldown
    pub fn whole_ability_wait(&self) -> u16 {
        self.gear
            .lower(self.class.ability.wait.into(), Power::Focus) as u16
    }

    /// The directions in which an attack towards `aim` is made.
    // RENAME: attack_directions
    pub fn fronts(&self, aim: Point) -> impl Iterator<Item = Point> + use<> {
        let behind = Point::ZERO - aim;
        let count = 1 + self.gear.get(Power::Behind) as usize;
        [aim, behind].into_iter().take(count)
    }

    /// The places of the moons that circle the hero.
    pub fn orbitals(&self, step: u32) -> impl Iterator<Item = Point> + use<> {
        let at = self.at;
        let count = self.gear.get(Power::Orbitals);
        let first_angle = (step / 2 % CIRCLE as u32) as i32;
        (0..count).map(move |index| {
            let angle = first_angle + index * CIRCLE / count;
            at + Point::new(ORBIT_RADIUS, 0).turned(angle)
        })
    }

    /// The places of the owls that follow the hero.
    pub fn familiars(&self) -> impl Iterator<Item = Point> + use<> {
        let count = self.gear.get(Power::Familiars) as usize;
        let places = FAMILIAR_OFFSETS.map(|offset| self.at + offset.scaled(TILE, 4));
        places.into_iter().take(count)
    }
}
