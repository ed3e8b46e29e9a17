//! A hero: health, items, and how a hit is judged.

use super::super::content::balance::*;
use super::super::content::{Class, Effect, Gear, Item, Kind, Power, Weapon};
use super::super::space::{FULL_TURN, Heading, MIDDLE, Point, Side, TILE};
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
    pub steps_left: u8,
    /// Steps until the next one.
    pub wait: u16,
    /// It has gone through something harmful.
    pub evaded: bool,
}

/// A hit that has landed, and that a dodge can still undo.
///
/// Players see the room late, and their keys arrive late. So every hit waits a moment, the same for everybody. For
/// example, a bolt touches the hero at step 600, and a dodge arrives at step 604: no health is lost.
#[derive(Clone, Copy, Debug)]
pub struct PendingHit {
    pub harm: Harm,
    /// Steps until the hit counts.
    pub steps_left: u8,
}

#[derive(Clone, Debug)]
pub struct Hero {
    pub class: Class,
    pub at: Point,
    pub facing: Heading,
    /// How far the last step moved the hero.
    pub velocity: Point,
    pub intent: Intent,
    pub health: u8,
    pub max_health: u8,
    /// Each ward takes one hit in place of health.
    pub wards: u8,
    /// The close weapon is drawn, and not the far one.
    pub uses_close_weapon: bool,
    /// The player has turned the automatic attack off.
    pub attacks_manually: bool,
    /// Steps until the automatic attack aims again, after the player did.
    pub manual_aim_steps: u16,
    /// Steps until it chooses the weapon again.
    pub manual_weapon_steps: u16,
    pub gear: Gear,
    /// Steps until the next attack, in hundredths so that every bit of haste counts.
    pub attack_wait: u16,
    /// The last attack's direction, and the steps for which it still shows.
    pub attack: (Point, u16),
    /// Steps until the hero can be hurt again.
    pub safe_steps: u16,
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
    pub lifesteal_kills: u8,
    /// Steps that a friend has stood by, while fallen.
    pub reviving: u16,
    /// Steps since the player disconnected.
    pub away: Option<u16>,
    pub last_harm: Option<Harm>,
    /// Hurt since the last step's attacks. Items that answer a hit have yet to act.
    pub just_hurt: bool,
    /// Not hurt in this room.
    pub unhurt: bool,
    /// The round trip in milliseconds. It is only shown.
    pub ping: u16,
    /// A copy of the rule of this name: see [`PendingHit`].
    pub late_dodge_steps: u8,
    pub pending_hit: Option<PendingHit>,
    /// Hits taken in the whole run.
    pub hits: u16,
    /// Hits undone by a late dodge in the whole run.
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
            velocity: Point::ZERO,
            intent: Intent::default(),
            health: class.health,
            max_health: class.health,
            wards: 0,
            uses_close_weapon: false,
            attacks_manually: false,
            manual_aim_steps: 0,
            manual_weapon_steps: 0,
            gear: Gear::default(),
            attack_wait: 0,
            attack: (Point::ZERO, 0),
            safe_steps: 0,
            dodge: Dodge::default(),
            ability_wait: 0,
            item_wait: 0,
            frenzy: 0,
            shield: 0,
            riposte: 0,
            lifesteal_kills: 0,
            reviving: 0,
            away: None,
            last_harm: None,
            just_hurt: false,
            unhurt: true,
            ping: 0,
            late_dodge_steps: 0,
            pending_hit: None,
            hits: 0,
            spared: 0,
            evasions: 0,
        }
    }

    /// A hero whose player has disconnected stays in the room and can be hurt, so leaving gains nothing.
    pub fn is_alive(&self) -> bool {
        self.health > 0
    }

    /// Alive, and played by someone.
    pub fn is_active(&self) -> bool {
        self.is_alive() && self.away.is_none()
    }

    pub fn is_touched(&self, by: Point, radius: i32) -> bool {
        self.at.is_near(by, radius + HERO_RADIUS) && self.is_alive()
    }

    pub fn is_dodging(&self) -> bool {
        self.dodge.steps_left > 0
    }

    pub fn touch_harm(&mut self, harm: Harm) {
        if self.safe_steps > 0 || self.shield > 0 {
            return;
        }
        if self.is_dodging() {
            if matches!(harm, Harm::Foe(_)) {
                self.count_evasion();
            }
            return;
        }
        if self.pending_hit.is_some() || !self.is_alive() {
            return;
        }

        if self.late_dodge_steps == 0 {
            self.hurt(harm);
            return;
        }
        self.pending_hit = Some(PendingHit {
            harm,
            steps_left: self.late_dodge_steps,
        });
    }

    /// Each dodge counts once, however much it goes through.
    fn count_evasion(&mut self) {
        if self.dodge.evaded {
            return;
        }
        self.dodge.evaded = true;
        self.evasions = self.evasions.saturating_add(1);
        self.riposte = if self.gear.has_power(Power::Riposte) {
            RIPOSTE_STEPS
        } else {
            0
        };
    }

    fn judge_pending_hit(&mut self) {
        let Some(hit) = &mut self.pending_hit else {
            return;
        };
        if self.dodge.steps_left > 0 {
            self.pending_hit = None;
            self.spared = self.spared.saturating_add(1);
        } else if hit.steps_left == 0 {
            self.apply_pending_hit();
        } else {
            hit.steps_left -= 1;
        }
    }

    /// When a fight ends, a hit that is still pending counts.
    pub fn apply_pending_hit(&mut self) {
        if let Some(hit) = self.pending_hit.take() {
            self.hurt(hit.harm);
        }
    }

    fn hurt(&mut self, harm: Harm) {
        if self.wards > 0 {
            self.wards -= 1;
        } else {
            self.health = self.health.saturating_sub(1);
        }
        self.safe_steps = SAFE_AFTER_HIT;
        self.last_harm = Some(harm);
        self.just_hurt = true;
        self.unhurt = false;
        self.hits = self.hits.saturating_add(1);
        if !self.is_alive() {
            self.try_rebirth();
        }
    }

    /// Spends an item that brings the hero back to life, if they hold one.
    fn try_rebirth(&mut self) {
        let mut items = self.gear.items().iter();
        let Some(&item) = items.find(|item| item.amount_of(Power::Rebirth) > 0) else {
            return;
        };
        self.gear.remove(item);
        self.heal(item.amount_of(Power::Rebirth) as u8);
        self.safe_steps = 2 * SAFE_AFTER_HIT;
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
    pub fn tick(&mut self, fighting: bool, attacks_automatically: bool) {
        self.judge_pending_hit();
        let is_aiming = !attacks_automatically || self.manual_aim_steps > 0;
        self.intent.tick(fighting && is_aiming);

        self.attack_wait = self.attack_wait.saturating_sub(WAIT_PER_STEP);
        self.dodge.steps_left = self.dodge.steps_left.saturating_sub(1);
        if fighting {
            self.ability_wait = self.ability_wait.saturating_sub(1);
        }
        let (_, swing_steps) = &mut self.attack;
        for timer in [
            &mut self.safe_steps,
            swing_steps,
            &mut self.dodge.wait,
            &mut self.frenzy,
            &mut self.shield,
            &mut self.riposte,
            &mut self.manual_aim_steps,
            &mut self.manual_weapon_steps,
        ] {
            *timer = timer.saturating_sub(1);
        }
    }

    /// Whether time alone changes nothing about the hero, except perhaps their place.
    pub fn is_at_rest(&self) -> bool {
        let timers = [
            self.safe_steps,
            self.dodge.wait,
            self.frenzy,
            self.shield,
            self.riposte,
        ];
        timers.iter().all(|&timer| timer == 0)
            && self.swing().is_none()
            && self.pending_hit.is_none()
            && self.aim().is_none()
            && !self.intent.has_request()
    }

    pub fn heal(&mut self, health: u8) {
        self.health = self.health.saturating_add(health).min(self.max_health);
    }

    /// Counts kills towards lifesteal, and heals what they have earned.
    pub fn add_lifesteal(&mut self, kills: u8) {
        self.lifesteal_kills = self.lifesteal_kills.saturating_add(kills);
        self.heal(self.lifesteal_kills / KILLS_PER_HEAL);
        self.lifesteal_kills %= KILLS_PER_HEAL;
    }

    /// Changes the most health that the hero can have. What is added comes filled.
    pub fn change_max_health(&mut self, by: i8) {
        self.max_health = self
            .max_health
            .saturating_add_signed(by)
            .clamp(1, MAX_HEALTH);
        self.heal(by.max(0) as u8);
    }

    pub fn add_wards(&mut self, wards: u8) {
        self.wards = self.wards.saturating_add(wards).min(MAX_WARDS);
    }

    pub fn equip(&mut self, item: Item) {
        self.gear.add(item);
        self.change_max_health(item.amount_of(Power::MaxHealth) as i8);
        self.heal(item.amount_of(Power::HealPerFloor) as u8);
        self.add_wards(item.amount_of(Power::Ward) as u8);
        if matches!(item.effect, Effect::Active(..)) {
            self.item_wait = 0;
        }
    }

    pub fn weapon_for(&self, is_close: bool) -> Weapon {
        self.gear
            .found_weapon(is_close)
            .unwrap_or(self.class.weapons[usize::from(is_close)])
    }

    pub fn weapon(&self) -> Weapon {
        self.weapon_for(self.uses_close_weapon)
    }

    pub fn aim(&self) -> Option<Point> {
        self.intent.aim(self.at, self.facing)
    }

    pub fn speed(&self) -> i32 {
        self.gear.raise(self.class.speed, Power::WalkSpeed)
    }

    pub fn dodge_cooldown(&self) -> u16 {
        self.gear.lower(DODGE_WAIT.into(), Power::Nimble) as u16
    }

    pub fn ability_cooldown(&self) -> u16 {
        self.gear
            .lower(self.class.ability.wait.into(), Power::Focus) as u16
    }

    /// The directions in which an attack towards `aim` is made.
    pub fn attack_directions(&self, aim: Point) -> impl Iterator<Item = Point> + use<> {
        let behind = Point::ZERO - aim;
        let count = 1 + self.gear.get(Power::Behind) as usize;
        [aim, behind].into_iter().take(count)
    }

    /// The places of the moons that circle the hero.
    pub fn orbitals(&self, step: u32) -> impl Iterator<Item = Point> + use<> {
        let at = self.at;
        let count = self.gear.get(Power::Orbitals);
        let first_angle = (step / 2 % FULL_TURN as u32) as i32;
        (0..count).map(move |index| {
            let angle = first_angle + index * FULL_TURN / count;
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
