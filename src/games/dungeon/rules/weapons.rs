//! Attacking with a weapon, and the flight of shots.

use super::super::content::balance::*;
use super::super::content::{Form, Power, Weapon};
use super::super::space::{CIRCLE, Point, Side, TILE};
use super::super::terrain::{Passage, Terrain, Tile};
use super::fight::{Fight, MAX_SHOTS};
use super::hero::Hero;
use super::hits::Wielder;
use super::missiles::{Bolt, Shot, sweep};

/// The angle between split shots, and the damage of the outer ones in percent.
const SPLIT: (i32, i32) = (3, 33);
const HOMING_DISTANCE: i32 = 4 * TILE;
const RETURN_LIFE: u8 = 70;

/// What a blade sweeps.
#[derive(Clone, Copy)]
struct Sweep {
    from: Point,
    front: Point,
    reach: i32,
    /// As in [`Form::Blade`].
    arc: i32,
}

impl Sweep {
    fn covers(self, at: Point, radius: i32) -> bool {
        let way = at - self.from;
        let least = i64::from(way.length() - TILE / 2) * i64::from(TILE * self.arc);
        at.is_near(self.from, self.reach + radius)
            && (self.arc <= -100 || way.dot(self.front) * 100 >= least)
    }

    fn reaches(self, terrain: &Terrain, at: Point, radius: i32) -> bool {
        self.covers(at, radius) && terrain.is_clear(self.from, at, Passage::SHOT)
    }
}

fn sweep_of(hero: &Hero, front: Point) -> Option<Sweep> {
    let Form::Blade { reach, arc, .. } = hero.weapon().form else {
        return None;
    };
    Some(Sweep {
        from: hero.at,
        front,
        reach: hero.gear.raise(reach, Power::Reach),
        arc,
    })
}

impl Fight {
    /// One step of one hero's weapon. With `helps_aim`, an attack turns to an enemy near its line or pointer.
    pub fn wield(&mut self, seat: u8, hero: &mut Hero, coins: u16, helps_aim: bool) {
        if let Some(mut aim) = hero.aim().filter(|_| hero.rest < 100) {
            if helps_aim {
                aim = self.helped(hero, aim);
            }
            let stance = if hero.hands.walk().is_some() {
                0
            } else {
                hero.gear.get(Power::Stance)
            };
            let haste =
                (hero.gear.raise(100, Power::Haste) + stance) * if hero.frenzy > 0 { 2 } else { 1 };
            hero.rest += (hero.weapon().rest * 100 * 100 / haste) as u16;
            hero.attack = (aim, SWING);
            hero.hands.attacked();
            self.attack_with(
                Wielder {
                    seat,
                    hero,
                    weapon: hero.weapon(),
                    coins,
                },
                aim,
            );
        }
        if hero.attack.1 > 0 {
            let by = Wielder::bare(seat, hero, coins);
            for swept in hero
                .fronts(hero.attack.0)
                .filter_map(|front| sweep_of(hero, front))
            {
                self.catch_bolts(by, by.has(Power::Parry), |terrain, at| {
                    swept.reaches(terrain, at, 0)
                });
            }
        }
    }

    fn helped(&self, hero: &Hero, aim: Point) -> Point {
        let from = hero.at;
        let is_ahead =
            |way: Point| way.dot(aim) * 100 >= i64::from(way.length()) * i64::from(TILE * AIM_HELP);
        let target = self.target(from, |foe| match hero.hands.is_pointing() {
            true => foe.at.is_near(hero.hands.pointer, POINTER_HELP),
            false => is_ahead(foe.at - from),
        });
        target.map_or(aim, |index| (self.foes[index].at - from).resized(TILE))
    }

    /// Takes the bolts out of the air that `catches` finds by their place, and may send them back.
    pub fn catch_bolts(
        &mut self,
        by: Wielder,
        sends_back: bool,
        catches: impl Fn(&Terrain, Point) -> bool,
    ) {
        let mut bolts = std::mem::take(&mut self.bolts);
        sweep(&mut bolts, |bolt| {
            let is_caught = catches(&self.terrain, bolt.at);
            if is_caught && sends_back {
                self.send_back(by, bolt);
            }
            !is_caught
        });
        self.bolts = bolts;
    }

    fn send_back(&mut self, by: Wielder, bolt: &Bolt) {
        let target = self
            .target(bolt.at, |_| true)
            .map(|index| self.foes[index].at);
        let way = target.map_or(Point::ZERO - bolt.velocity, |at| at - bolt.at);
        self.add_shot(by.shot(bolt.at, way, 2 * by.weapon.damage));
    }

    fn attack_with(&mut self, by: Wielder, aim: Point) {
        let hero = by.hero;
        let bare = Wielder {
            weapon: Weapon::Pistol,
            ..by
        };
        for front in hero.fronts(aim) {
            match by.weapon.form {
                Form::Gun { shots, apart, .. } => self.fire(by, front, shots, apart),
                Form::Blade { shove, .. } => self.swing(by, front, shove),
            }
            if by.weapon.is_close && by.has(Power::Throw) {
                self.fire(bare, front, 1, 0);
            }
        }
        for side in [-1, 1].into_iter().filter(|_| by.has(Power::Flanks)) {
            self.add_shot(bare.shot(
                hero.at,
                aim.turned(side * CIRCLE / 4),
                by.weapon.rest * 2 / 3,
            ));
        }
    }

    fn fire(&mut self, by: Wielder, front: Point, shots: i32, apart: i32) {
        let at = by.hero.at;
        let damage = by.weapon.damage;
        for shot in 0..shots {
            self.add_shot(by.shot(at, front.turned((2 * shot + 1 - shots) * apart / 2), damage));
        }
        for pair in 1..=by.get(Power::Split) {
            let angle = (shots - 1) * apart / 2 + pair * SPLIT.0;
            for angle in [-angle, angle] {
                self.add_shot(by.shot(at, front.turned(angle), damage * SPLIT.1 / 100));
            }
        }
    }

    fn swing(&mut self, by: Wielder, front: Point, shove: i32) {
        let Some(swept) = sweep_of(by.hero, front) else {
            return;
        };
        if by.has(Power::Crush) {
            self.crush(swept.from + front, TILE * 5 / 4);
        }
        let is_struck = |side: Side| {
            self.terrain.0[side.door()] == Tile::Crack && swept.covers(Point::of(side.door()), 0)
        };
        self.struck_crack |= Side::ALL.into_iter().any(is_struck);
        for index in 0..self.foes.len() {
            let foe = &self.foes[index];
            if foe.is_solid() && swept.reaches(&self.terrain, foe.at, foe.kind.radius) {
                self.hit(index, by, by.weapon.damage, foe.at - swept.from, shove);
            }
        }
    }

    pub fn fly_shots(&mut self, heroes: &[Hero], coins: u16) {
        let mut shots = std::mem::take(&mut self.shots);
        sweep(&mut shots, |shot| {
            let seat = shot.seat;
            let weapon = shot.weapon;
            heroes.get(usize::from(seat)).is_some_and(|hero| {
                self.fly(
                    shot,
                    Wielder {
                        seat,
                        hero,
                        weapon,
                        coins,
                    },
                )
            })
        });
        shots.append(&mut self.shots);
        shots.truncate(MAX_SHOTS);
        self.shots = shots;
    }

    /// Moves a shot, and tells whether it flies on.
    fn fly(&mut self, shot: &mut Shot, by: Wielder) -> bool {
        shot.life = shot.life.saturating_sub(1);
        self.steer(shot, by);
        let ahead = shot.at + shot.velocity;
        let radius = SHOT_RADIUS * (100 + by.get(Power::Bulk)) / 100;
        if by.has(Power::Guard)
            && let Some(index) = self
                .bolts
                .iter()
                .position(|bolt| bolt.at.is_near(ahead, radius + BOLT_RADIUS))
        {
            let bolt = self.bolts.swap_remove(index);
            if by.has(Power::Parry) {
                self.send_back(Wielder::bare(by.seat, by.hero, by.coins), &bolt);
            }
            return false;
        }
        // Looking for enemies first lets a shot hit a bat that is over a rock.
        let struck = self
            .foes
            .iter()
            .position(|foe| foe.is_touched(ahead, radius) && Some(foe.id) != shot.inside);
        if let Some(index) = struck {
            shot.inside = Some(self.foes[index].id);
            self.land(shot, index, by);
            match shot.pierces.checked_sub(1) {
                Some(pierces) => shot.pierces = pierces,
                None => return turn_back(shot, by),
            }
        }
        if shot.is_returning {
            shot.at = ahead;
            return shot.life > 0 && !ahead.is_near(by.hero.at, TILE / 2);
        }
        match self.terrain.at(ahead) {
            tile if Passage::SHOT.enters(tile) => shot.at = ahead,
            Tile::Rock if by.has(Power::Crush) => return !self.crush(ahead, TILE * 3 / 4),
            tile => {
                self.struck_crack |= tile == Tile::Crack;
                if tile != Tile::Mirror && shot.bounces == 0 {
                    self.detonate(shot, by);
                    return turn_back(shot, by);
                }
                shot.bounces = shot.bounces.saturating_sub((tile != Tile::Mirror).into());
                shot.velocity = self.terrain.rebound(shot.at, shot.velocity);
                shot.inside = None;
                if by.has(Power::Carom) && tile != Tile::Mirror {
                    shot.damage = shot.damage.saturating_mul(2);
                }
            }
        }
        shot.life > 0 || turn_back(shot, by)
    }

    fn steer(&self, shot: &mut Shot, by: Wielder) {
        if shot.is_returning {
            shot.velocity = (by.hero.at - shot.at).resized(by.flight().0);
        } else if by.has(Power::Homing) && shot.life.is_multiple_of(3) {
            let foes = self
                .foes
                .iter()
                .filter(|foe| foe.is_solid() && Some(foe.id) != shot.inside);
            let nearest = foes
                .map(|foe| foe.at)
                .min_by_key(|at| at.distance_squared(shot.at));
            if let Some(at) = nearest.filter(|at| at.is_near(shot.at, HOMING_DISTANCE)) {
                let pull = (at - shot.at).resized(22 * by.get(Power::Homing));
                shot.velocity = (shot.velocity + pull).resized(by.flight().0);
            }
        }
    }

    fn land(&mut self, shot: &Shot, foe: usize, by: Wielder) {
        self.hit(foe, by, shot.damage.into(), shot.velocity, 0);
        self.detonate(shot, by);
        if by.has(Power::Fork) && !shot.is_fragment {
            for angle in [-CIRCLE / 6, CIRCLE / 6] {
                let fragment = by.shot(
                    shot.at,
                    shot.velocity.turned(angle),
                    i32::from(shot.damage) / 4,
                );
                self.add_shot(Shot {
                    inside: shot.inside,
                    is_fragment: true,
                    pierces: 0,
                    ..fragment
                });
            }
        }
    }

    fn detonate(&mut self, shot: &Shot, by: Wielder) {
        if by.has(Power::Blast) && !shot.is_fragment {
            let radius = BLAST_RADIUS * (3 + by.get(Power::Blast)) / 5;
            self.flare(
                by,
                shot.at + shot.velocity,
                radius,
                i32::from(shot.damage) / 2,
            );
        }
    }
}

/// Sends a spent shot back to its hero, if it is of that kind.
fn turn_back(shot: &mut Shot, by: Wielder) -> bool {
    let turns = by.has(Power::Return) && !shot.is_returning && !shot.is_fragment;
    if turns {
        shot.is_returning = true;
        shot.life = RETURN_LIFE;
        shot.pierces = by.get(Power::Pierce) as u8;
        shot.inside = shot.inside.filter(|_| by.weapon.gives(Power::Return) == 0);
        if by.hero.gear.gives(Power::Return) {
            shot.damage = shot.damage.saturating_add(shot.damage / 2);
        }
    }
    turns
}
