//! The heroes' attacks. Every one ends in [`Fight::hit`], and every shot starts in [`Fight::fire`],
//! which is why each item works with every other.

use super::balance::*;
use super::fight::{Fight, MOST_SHOTS, sweep};
use super::hero::{Hero, Weapon};
use super::items::{Gear, Power};
use super::space::{CIRCLE, Point, TILE};
use super::terrain::{Passage, Terrain};
use serde::{Deserialize, Serialize};

/// The angle between split shots, and the damage of the outer ones in percent.
const SPLIT: (i32, i32) = (3, 45);
const HOMING_DISTANCE: i32 = 4 * TILE;
/// Steps before orbitals can hit the same enemy again.
const GRAZE: u16 = 20;
const FLASH: u16 = 3;

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Shot {
    pub at: Point,
    pub velocity: Point,
    pub seat: u8,
    damage: i16,
    life: u8,
    pierces: u8,
    bounces: u8,
    /// The enemy that it is passing through.
    inside: Option<u8>,
}

/// Whether a swing from `from` towards `front` reaches something. Its arc is a little under half a circle.
fn in_arc(terrain: &Terrain, from: Point, front: Point, reach: i32, at: Point) -> bool {
    let way = at - from;
    at.is_near(from, reach)
        && way.dot(front) * 5 >= i64::from(way.length() - TILE / 2) * i64::from(TILE)
        && terrain.is_clear(from, at, Passage::SHOT)
}

impl Fight {
    /// The attacks' part of a step.
    pub fn assail(&mut self, heroes: &mut [Hero], step: u32) {
        for (seat, hero) in (0..).zip(heroes.iter_mut()).filter(|(_, hero)| hero.is_active()) {
            self.wield(seat, hero);
            if std::mem::take(&mut hero.stung) {
                self.scatter(seat, &hero.gear, hero.at, hero.gear.get(Power::Thorns));
            }
            for orbital in hero.orbitals(step) {
                sweep(&mut self.bolts, |bolt| !bolt.at.is_near(orbital, TILE / 2));
                for index in 0..self.foes.len() {
                    let foe = &mut self.foes[index];
                    if foe.grazed == 0 && foe.is_touched(orbital, SHOT_RADIUS) {
                        foe.grazed = GRAZE;
                        self.hit(index, seat, &hero.gear, ORBITAL_DAMAGE, orbital - hero.at, 0);
                    }
                }
            }
        }
        let mut shots = std::mem::take(&mut self.shots);
        sweep(&mut shots, |shot| {
            heroes.get(usize::from(shot.seat)).is_some_and(|hero| self.fly(shot, &hero.gear))
        });
        self.shots = shots;
    }

    fn wield(&mut self, seat: u8, hero: &mut Hero) {
        let aim = hero.hands.aim(hero.facing);
        if hero.rest < 100 && aim.is_some() {
            let rest = if hero.weapon == Weapon::Pistol { PISTOL_REST } else { KNIFE_REST };
            hero.rest += (rest * 100 * 100 / hero.gear.raise(100, Power::Haste)) as u16;
            hero.attack = (aim, SWING);
            hero.hands.attacked();
            for front in hero.fronts(aim) {
                if hero.weapon == Weapon::Knife {
                    self.swing(seat, hero, front);
                }
                if hero.weapon == Weapon::Pistol || hero.gear.get(Power::Throw) > 0 {
                    let pairs = hero.gear.get(Power::Split);
                    for index in -pairs..=pairs {
                        let damage = PISTOL_DAMAGE * if index == 0 { 100 } else { SPLIT.1 } / 100;
                        self.fire(seat, &hero.gear, hero.at, front.turned(index * SPLIT.0), damage);
                    }
                }
            }
        }
        if hero.weapon == Weapon::Knife && hero.attack.1 > 0 {
            for front in hero.fronts(hero.attack.0) {
                sweep(&mut self.bolts, |bolt| !in_arc(&self.terrain, hero.at, front, hero.reach(), bolt.at));
            }
        }
    }

    fn swing(&mut self, seat: u8, hero: &Hero, front: Point) {
        for index in 0..self.foes.len() {
            let foe = &self.foes[index];
            let reach = hero.reach() + foe.kind.breed().radius;
            if foe.is_solid() && in_arc(&self.terrain, hero.at, front, reach, foe.at) {
                let damage = hero.gear.raise(KNIFE_DAMAGE, Power::Edge);
                self.hit(index, seat, &hero.gear, damage, foe.at - hero.at, KNIFE_SHOVE);
            }
        }
    }

    /// Fires `count` shots evenly all round.
    pub fn scatter(&mut self, seat: u8, gear: &Gear, from: Point, count: i32) {
        for index in 0..count {
            self.fire(seat, gear, from, Point::new(0, -TILE).turned(index * CIRCLE / count), PISTOL_DAMAGE);
        }
    }

    fn fire(&mut self, seat: u8, gear: &Gear, at: Point, way: Point, damage: i32) {
        if self.shots.len() < MOST_SHOTS {
            self.shots.push(Shot {
                at,
                velocity: way.resized(SHOT_SPEED),
                seat,
                damage: damage as i16,
                life: gear.raise(SHOT_LIFE, Power::Reach) as u8,
                pierces: gear.get(Power::Pierce) as u8,
                bounces: gear.get(Power::Bounce) as u8,
                inside: None,
            });
        }
    }

    /// Moves a shot, and tells whether it flies on.
    fn fly(&mut self, shot: &mut Shot, gear: &Gear) -> bool {
        shot.life = shot.life.saturating_sub(1);
        if gear.get(Power::Homing) > 0 && shot.life.is_multiple_of(3) {
            let foes = self.foes.iter().filter(|foe| foe.is_solid() && Some(foe.id) != shot.inside);
            let nearest = foes.map(|foe| foe.at).min_by_key(|at| at.distance_squared(shot.at));
            if let Some(at) = nearest.filter(|at| at.is_near(shot.at, HOMING_DISTANCE)) {
                let pull = (at - shot.at).resized(22 * gear.get(Power::Homing));
                shot.velocity = (shot.velocity + pull).resized(SHOT_SPEED);
            }
        }
        let ahead = shot.at + shot.velocity;
        // Looking for enemies first lets a shot hit a bat that is over a rock.
        let struck = self
            .foes
            .iter()
            .position(|foe| foe.is_touched(ahead, SHOT_RADIUS) && Some(foe.id) != shot.inside);
        if let Some(index) = struck {
            self.hit(index, shot.seat, gear, shot.damage.into(), shot.velocity, 0);
            let Some(pierces) = shot.pierces.checked_sub(1) else { return false };
            (shot.pierces, shot.inside) = (pierces, Some(self.foes[index].id));
        }
        let is_open = |at: Point| Passage::SHOT.enters(self.terrain.at(at));
        if is_open(ahead) {
            shot.at = ahead;
        } else {
            let Some(bounces) = shot.bounces.checked_sub(1) else { return false };
            (shot.bounces, shot.inside) = (bounces, None);
            let Point { x, y } = shot.velocity;
            shot.velocity =
                if is_open(shot.at + Point::new(x, 0)) { Point::new(x, -y) } else { Point::new(-x, y) };
        }
        shot.life > 0
    }

    fn hit(&mut self, index: usize, seat: u8, gear: &Gear, damage: i32, way: Point, shove: i32) {
        let luck = gear.get(Power::Luck) as u32;
        let times = if luck > 0 && self.random.percent(luck) { 3 } else { 1 };
        let foe = &mut self.foes[index];
        foe.wound(gear.raise(damage * times, Power::Might));
        (foe.hit_by, foe.flash) = (seat, FLASH);
        let shove = shove + gear.get(Power::Shove);
        if shove > 0 {
            foe.shove = way.resized(shove);
        }
        if gear.get(Power::Chill) > 0 {
            foe.chill = AILMENT;
        }
        if gear.get(Power::Burn) > 0 && foe.burn == 0 {
            foe.burn = AILMENT;
        }
    }
}
