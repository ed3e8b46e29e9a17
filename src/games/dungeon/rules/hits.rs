//! What happens when a hero hits an enemy. Every attack ends in [`Fight::touch`], and every shot starts in
//! [`Wielder::shot`], which is why each item works with every other.

use super::super::content::balance::*;
use super::super::content::{Form, Power, Weapon};
use super::super::floors::Loot;
use super::super::space::{CIRCLE, Point, TILE};
use super::fight::Fight;
use super::hero::Hero;
use super::missiles::{Cause, Shot};

const FLASH: u16 = 3;
const CLOSE: i32 = TILE * 5 / 2;
const FAR: i32 = TILE * 4;
const CHAIN_DISTANCE: i32 = TILE * 7 / 2;
const STEAM_DAMAGE: i32 = 9;

/// A hero, with the weapon that a blow comes from.
#[derive(Clone, Copy)]
pub struct Wielder<'a> {
    pub seat: u8,
    pub hero: &'a Hero,
    pub weapon: Weapon,
    pub coins: u16,
}

impl<'a> Wielder<'a> {
    /// For what comes of no weapon: its shots are a pistol's.
    pub fn bare(seat: u8, hero: &'a Hero, coins: u16) -> Self {
        Self {
            seat,
            hero,
            weapon: Weapon::Pistol,
            coins,
        }
    }

    pub fn get(&self, power: Power) -> i32 {
        self.hero.gear.get(power) + self.weapon.gives(power)
    }

    pub fn has(&self, power: Power) -> bool {
        self.get(power) > 0
    }

    /// The speed of its shots, and the steps for which they fly.
    pub fn flight(&self) -> (i32, i32) {
        match self.weapon.form {
            Form::Gun { speed, life, .. } => (speed, self.hero.gear.raise(life, Power::Reach)),
            Form::Blade { .. } => Self {
                weapon: Weapon::Pistol,
                ..*self
            }
            .flight(),
        }
    }

    pub fn shot(&self, at: Point, way: Point, damage: i32) -> Shot {
        let (speed, life) = self.flight();
        Shot {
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

    /// Percent more damage to something `at` this place.
    fn might(&self, at: Point, is_unhurt: bool) -> i32 {
        let hero = self.hero;
        let when = |applies: bool, power| i32::from(applies) * self.get(power);
        self.get(Power::Might)
            + when(self.weapon.is_close, Power::Edge)
            + when(hero.at.is_near(at, CLOSE), Power::Close)
            + when(!hero.at.is_near(at, FAR), Power::Far)
            + when(is_unhurt, Power::Ambush)
            + self.get(Power::Fury) * i32::from(hero.full.saturating_sub(hero.health))
            + self.get(Power::Wealth) * i32::from(self.coins.min(50))
            + if hero.riposte > 0 { 100 } else { 0 }
    }
}

impl Fight {
    /// Fires `count` shots evenly all round: every third one first, since not all of a great many are shown.
    pub fn scatter(&mut self, by: Wielder, from: Point, count: i32) {
        for index in (0..3).flat_map(|first| (first..count).step_by(3)) {
            self.add_shot(by.shot(
                from,
                Point::new(0, -TILE).turned(index * CIRCLE / count),
                by.weapon.damage,
            ));
        }
    }

    /// A direct hit, which may leap to other enemies and set off steam.
    pub fn hit(&mut self, index: usize, by: Wielder, damage: i32, way: Point, shove: i32) {
        let foe = &mut self.foes[index];
        let mut from = foe.at;
        let scalds = foe.burn > 0 && foe.chill > 0 && by.has(Power::Steam);
        self.touch(index, by, damage, way, shove);
        let mut struck = 1u64 << index;
        for _ in 0..by.get(Power::Chain) {
            let is_open = |&next: &usize| {
                struck & 1 << next == 0 && self.foes[next].is_touched(from, CHAIN_DISTANCE)
            };
            let open = (0..self.foes.len()).filter(is_open);
            let Some(next) = open.min_by_key(|&next| self.foes[next].at.distance_squared(from))
            else {
                break;
            };
            let to = self.foes[next].at;
            self.burst(from, 0, Cause::Arc(to));
            self.touch(next, by, damage / 2, to - from, 0);
            from = to;
            struck = struck | 1 << next;
        }
        if scalds {
            self.flare(by, self.foes[index].at, BLAST_RADIUS, STEAM_DAMAGE);
            self.foes[index].burn = 0;
            self.foes[index].chill = 0;
        }
    }

    /// A hero's blast, which hurts only enemies.
    pub fn flare(&mut self, by: Wielder, at: Point, radius: i32, damage: i32) {
        self.burst(at, radius, Cause::Flare);
        for index in 0..self.foes.len() {
            if self.foes[index].is_touched(at, radius) {
                self.touch(index, by, damage, self.foes[index].at - at, 0);
            }
        }
    }

    /// Hits whatever is within `radius`, but each enemy only now and then. A light touch does not keep a heavy
    /// one off.
    pub fn graze(&mut self, by: Wielder, at: Point, radius: i32, damage: i32, is_heavy: bool) {
        const RESPITE: u16 = 20;
        let ignored = if is_heavy { RESPITE } else { 0 };
        for index in 0..self.foes.len() {
            let foe = &mut self.foes[index];
            if foe.grazed <= ignored && foe.is_touched(at, radius) {
                foe.grazed = ignored + RESPITE;
                let way = foe.at - by.hero.at;
                self.hit(index, by, damage, way, 0);
            }
        }
    }

    pub fn touch(&mut self, index: usize, by: Wielder, damage: i32, way: Point, shove: i32) {
        let mut befalls = |power| by.has(power) && self.random.percent(by.get(power) as u32);
        let is_lucky = befalls(Power::Luck);
        let stuns = befalls(Power::Stun);
        let pays = is_lucky && befalls(Power::Jackpot);
        let foe = &mut self.foes[index];
        let damage = damage
            * if is_lucky { 3 } else { 1 }
            * (100 + by.might(foe.at, foe.health == foe.full))
            / 100;
        foe.wound(if foe.is_armoured() {
            (damage + 2) / 3
        } else {
            damage
        });
        if !foe.kind.is_boss()
            && i32::from(foe.health) * 100 < i32::from(foe.full) * by.get(Power::Execute)
        {
            foe.health = 0;
        }
        if pays && foe.health <= 0 && !foe.summoned {
            foe.loot = Some(Loot::Coin);
        }
        foe.hit_by = by.seat;
        foe.flash = FLASH;
        let shove = shove + by.get(Power::Shove);
        if shove > 0 {
            foe.shove = way.resized(shove.min(TILE / 2));
        }
        if stuns {
            foe.stun_for(STUN);
        }
        if by.has(Power::Chill) {
            foe.chill = AILMENT;
        }
        if by.has(Power::Burn) && foe.burn == 0 {
            foe.burn = AILMENT;
        }
        foe.venom = foe
            .venom
            .saturating_add(by.get(Power::Venom) as u8)
            .min(MAX_VENOM);
    }
}
