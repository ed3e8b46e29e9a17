//! What happens when a hero hits an enemy.
//!
//! Every shot starts in [`Attacker::shot`], and every attack ends in [`Fight::damage_foe`]. Powers are applied in
//! those two places, which is why each item works with every other.

use super::super::content::balance::*;
use super::super::content::{Power, Weapon, WeaponForm};
use super::super::floors::Loot;
use super::super::space::{FULL_TURN, Point, TILE};
use super::fight::Fight;
use super::foe::FLASH_STEPS;
use super::hero::Hero;
use super::missiles::{BurstKind, HeroShot};

/// The distances that [`Power::NearDamage`] and [`Power::FarDamage`] go by.
const CLOSE_DISTANCE: i32 = TILE * 5 / 2;
const FAR_DISTANCE: i32 = TILE * 4;
const CHAIN_DISTANCE: i32 = TILE * 7 / 2;
const STEAM_DAMAGE: i32 = 9;
/// Coins beyond these add nothing to [`Power::Wealth`].
const MAX_WEALTH_COINS: u16 = 50;
const RIPOSTE_PERCENT: i32 = 100;
const LUCKY_FACTOR: i32 = 3;
const MAX_SHOVE: i32 = TILE / 2;
/// Steps between two hits on one enemy by things that hurt on contact.
const CONTACT_INTERVAL: u16 = 20;

/// A kind of thing that hurts enemies for as long as it overlaps them.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Contact {
    /// A moon, or a cinder.
    Light,
    /// A dodging hero. A recent light contact does not prevent it.
    Heavy,
}

/// The source of an attack: a hero, the weapon used, and the party's coins, which some items turn into damage.
#[derive(Clone, Copy)]
pub struct Attacker<'a> {
    pub seat: u8,
    pub hero: &'a Hero,
    pub weapon: Weapon,
    pub coins: u16,
}

impl<'a> Attacker<'a> {
    /// For an attack that comes from an item or a skill, and not from a weapon. Its shots are a pistol's.
    pub fn without_weapon(seat: u8, hero: &'a Hero, coins: u16) -> Self {
        Self {
            seat,
            hero,
            weapon: Weapon::Pistol,
            coins,
        }
    }

    /// The amount of a power that the hero's items and this weapon give together.
    pub fn get(&self, power: Power) -> i32 {
        self.hero.gear.get(power) + self.weapon.amount_of(power)
    }

    pub fn has(&self, power: Power) -> bool {
        self.get(power) > 0
    }

    /// The speed of its shots, and the steps for which they fly. Shots that come from a blade fly as a pistol's do.
    pub fn flight(&self) -> (i32, i32) {
        match self.weapon.form {
            WeaponForm::Gun { speed, life, .. } => {
                (speed, self.hero.gear.raise(life, Power::Reach))
            }
            WeaponForm::Blade { .. } => {
                Self::without_weapon(self.seat, self.hero, self.coins).flight()
            }
        }
    }

    pub fn shot(&self, at: Point, way: Point, damage: i32) -> HeroShot {
        let (speed, life) = self.flight();
        HeroShot {
            at,
            velocity: way.resized(speed),
            seat: self.seat,
            weapon: self.weapon,
            damage: damage as i16,
            life: life.min(u8::MAX.into()) as u8,
            pierces: self.get(Power::Pierce) as u8,
            bounces: self.get(Power::Bounce) as u8,
            inside: None,
            is_fragment: false,
            is_returning: false,
        }
    }

    /// Percent more damage to an enemy at `target`.
    fn bonus_percent(&self, target: Point, is_unhurt: bool) -> i32 {
        let hero = self.hero;
        let mut bonus = self.get(Power::Damage);
        if self.weapon.is_close {
            bonus += self.get(Power::CloseWeaponDamage);
        }
        if hero.at.is_near(target, CLOSE_DISTANCE) {
            bonus += self.get(Power::NearDamage);
        }
        if !hero.at.is_near(target, FAR_DISTANCE) {
            bonus += self.get(Power::FarDamage);
        }
        if is_unhurt {
            bonus += self.get(Power::Ambush);
        }
        if hero.riposte > 0 {
            bonus += RIPOSTE_PERCENT;
        }
        let missing_health = hero.max_health.saturating_sub(hero.health);
        bonus += self.get(Power::Fury) * i32::from(missing_health);
        bonus += self.get(Power::Wealth) * i32::from(self.coins.min(MAX_WEALTH_COINS));
        bonus
    }
}

impl Fight {
    /// Fires `count` shots evenly all round.
    ///
    /// A frame shows only the first so many shots. Adding every third one first keeps a cut-off ring round.
    pub fn fire_ring(&mut self, by: Attacker, from: Point, count: i32) {
        for first in 0..3 {
            for index in (first..count).step_by(3) {
                let direction = Point::new(0, -TILE).turned(index * FULL_TURN / count);
                self.add_shot(by.shot(from, direction, by.weapon.damage));
            }
        }
    }

    /// A direct hit on the enemy at `index`, which may leap to other enemies and set off steam.
    pub fn hit(&mut self, index: usize, by: Attacker, damage: i32, way: Point, shove: i32) {
        let foe = &self.foes[index];
        let makes_steam = foe.burn > 0 && foe.chill > 0 && by.has(Power::Steam);

        self.damage_foe(index, by, damage, way, shove);
        self.chain_from(index, by, damage / 2);
        if makes_steam {
            self.hero_blast(by, self.foes[index].at, BLAST_RADIUS, STEAM_DAMAGE);
            self.foes[index].burn = 0;
            self.foes[index].chill = 0;
        }
    }

    /// Lightning leaps from enemy to nearest enemy, and never to the same one twice.
    fn chain_from(&mut self, first: usize, by: Attacker, damage: i32) {
        let mut from = self.foes[first].at;
        let mut struck_bits = 1u64 << first;
        for _ in 0..by.get(Power::Chain) {
            let nearest = (0..self.foes.len())
                .filter(|&index| struck_bits & (1 << index) == 0)
                .filter(|&index| self.foes[index].is_touched(from, CHAIN_DISTANCE))
                .min_by_key(|&index| self.foes[index].at.distance_squared(from));
            let Some(next) = nearest else {
                break;
            };
            let to = self.foes[next].at;
            self.add_burst(from, 0, BurstKind::Arc(to));
            self.damage_foe(next, by, damage, to - from, 0);
            from = to;
            struck_bits |= 1 << next;
        }
    }

    /// An explosion that hurts only enemies.
    pub fn hero_blast(&mut self, by: Attacker, at: Point, radius: i32, damage: i32) {
        self.add_burst(at, radius, BurstKind::HeroBlast);
        for index in 0..self.foes.len() {
            if self.foes[index].is_touched(at, radius) {
                self.damage_foe(index, by, damage, self.foes[index].at - at, 0);
            }
        }
    }

    /// Hits the enemies within `radius`, but each only once in [`CONTACT_INTERVAL`].
    ///
    /// One timer serves both kinds of contact. A light one needs it at zero, and sets it to one interval. A heavy one
    /// needs it at one interval or less, and sets it to two.
    pub fn hit_on_contact(
        &mut self,
        by: Attacker,
        at: Point,
        radius: i32,
        damage: i32,
        contact: Contact,
    ) {
        let max_wait = match contact {
            Contact::Light => 0,
            Contact::Heavy => CONTACT_INTERVAL,
        };
        for index in 0..self.foes.len() {
            let foe = &mut self.foes[index];
            if foe.contact_wait <= max_wait && foe.is_touched(at, radius) {
                foe.contact_wait = max_wait + CONTACT_INTERVAL;
                let way = foe.at - by.hero.at;
                self.hit(index, by, damage, way, 0);
            }
        }
    }

    /// Draws for a power that is a chance in percent. A hero without it uses up no random number.
    fn roll(&mut self, by: Attacker, power: Power) -> bool {
        by.has(power) && self.random.percent(by.get(power) as u32)
    }

    /// Deals damage to one enemy, with every bonus and ailment that the attacker's powers add. Knockback is along `way`.
    pub fn damage_foe(
        &mut self,
        index: usize,
        by: Attacker,
        mut damage: i32,
        way: Point,
        shove: i32,
    ) {
        let is_lucky = self.roll(by, Power::Luck);
        let stuns = self.roll(by, Power::Stun);
        let is_jackpot = is_lucky && self.roll(by, Power::Jackpot);

        let foe = &mut self.foes[index];
        if is_lucky {
            damage *= LUCKY_FACTOR;
        }
        let bonus = by.bonus_percent(foe.at, foe.health == foe.max_health);
        damage = damage * (100 + bonus) / 100;
        if foe.is_armoured() {
            // A third, rounded up.
            damage = (damage + 2) / 3;
        }
        foe.wound(damage);
        foe.hit_by = by.seat;
        foe.flash = FLASH_STEPS;

        let is_weak =
            i32::from(foe.health) * 100 < i32::from(foe.max_health) * by.get(Power::Execute);
        if is_weak && !foe.kind.is_boss() {
            foe.health = 0;
        }
        if is_jackpot && foe.health <= 0 && !foe.summoned {
            foe.loot = Some(Loot::Coin);
        }

        let shove = shove + by.get(Power::Shove);
        if shove > 0 {
            foe.shove = way.resized(shove.min(MAX_SHOVE));
        }
        if stuns {
            foe.stun_for(STUN_STEPS);
        }
        if by.has(Power::Chill) {
            foe.chill = AILMENT_STEPS;
        }
        if by.has(Power::Burn) && foe.burn == 0 {
            foe.burn = AILMENT_STEPS;
        }
        let doses = by.get(Power::Venom) as u8;
        foe.venom = foe.venom.saturating_add(doses).min(MAX_VENOM);
    }
}
