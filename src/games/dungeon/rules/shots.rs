//! The flight of the heroes' shots, and what they do to the bolts, enemies and walls that they meet.

use super::super::content::Power;
use super::super::content::balance::*;
use super::super::space::{FULL_TURN, Point, TILE};
use super::super::terrain::{Passage, Tile};
use super::fight::{Fight, MAX_SHOTS};
use super::hero::Hero;
use super::hits::Attacker;
use super::missiles::{HeroShot, swap_retain};

const HOMING_DISTANCE: i32 = 4 * TILE;
/// Steps between the turns of a homing shot.
const HOMING_INTERVAL: u8 = 3;
/// The velocity towards an enemy that each turn adds, for each point of [`Power::Homing`].
const HOMING_PULL: i32 = 22;
/// How long a returning shot has to reach its hero.
const RETURN_STEPS: u8 = 70;
const FORK_ANGLE: i32 = FULL_TURN / 6;

impl Fight {
    pub fn step_shots(&mut self, heroes: &[Hero], coins: u16) {
        // Taken out, so that each can change the rest of the fight. Shots made meanwhile first move in the next step.
        let mut shots = std::mem::take(&mut self.shots);
        swap_retain(&mut shots, |shot| {
            let Some(hero) = heroes.get(usize::from(shot.seat)) else {
                return false;
            };
            let by = Attacker {
                seat: shot.seat,
                hero,
                weapon: shot.weapon,
                coins,
            };
            self.move_shot(shot, by)
        });
        shots.append(&mut self.shots);
        shots.truncate(MAX_SHOTS);
        self.shots = shots;
    }

    /// Moves a shot, and tells whether it flies on.
    fn move_shot(&mut self, shot: &mut HeroShot, by: Attacker) -> bool {
        shot.life = shot.life.saturating_sub(1);
        self.steer_shot(shot, by);
        let ahead = shot.at + shot.velocity;
        let radius = SHOT_RADIUS * (100 + by.get(Power::ShotSize)) / 100;

        if by.has(Power::Guard)
            && let Some(index) = self.bolt_touching(ahead, radius)
        {
            let bolt = self.bolts.swap_remove(index);
            if by.has(Power::Parry) {
                self.send_back(Attacker::without_weapon(by.seat, by.hero, by.coins), &bolt);
            }
            return false;
        }

        // Looking for enemies before walls lets a shot hit a bat that is over a rock.
        let struck = self
            .foes
            .iter()
            .position(|foe| foe.is_touched(ahead, radius) && Some(foe.id) != shot.inside);
        if let Some(index) = struck {
            shot.inside = Some(self.foes[index].id);
            self.hit_with_shot(shot, index, by);
            if shot.pierces == 0 {
                return try_return(shot, by);
            }
            shot.pierces -= 1;
        }

        // Nothing in the room stops a shot on its way back.
        if shot.is_returning {
            shot.at = ahead;
            return shot.life > 0 && !ahead.is_near(by.hero.at, TILE / 2);
        }
        self.move_over_terrain(shot, by, ahead)
    }

    fn bolt_touching(&self, at: Point, radius: i32) -> Option<usize> {
        self.bolts
            .iter()
            .position(|bolt| bolt.at.is_near(at, radius + BOLT_RADIUS))
    }

    /// Moves a shot to `ahead`, or bounces it off what is there, and tells whether it flies on.
    fn move_over_terrain(&mut self, shot: &mut HeroShot, by: Attacker, ahead: Point) -> bool {
        let tile = self.terrain.at(ahead);
        if tile == Tile::Rock && by.has(Power::Crush) {
            let broke_rock = self.break_rocks(ahead, TILE * 3 / 4);
            return !broke_rock;
        }
        if tile == Tile::Crack {
            self.struck_crack = true;
        }

        if Passage::SHOT.enters(tile) {
            shot.at = ahead;
        } else if tile == Tile::Mirror {
            self.bounce(shot);
        } else if shot.bounces > 0 {
            shot.bounces -= 1;
            self.bounce(shot);
            if by.has(Power::BounceDamage) {
                shot.damage = shot.damage.saturating_mul(2);
            }
        } else {
            self.explode_shot(shot, by);
            return try_return(shot, by);
        }

        if shot.life == 0 {
            return try_return(shot, by);
        }
        true
    }

    fn bounce(&self, shot: &mut HeroShot) {
        shot.velocity = self.terrain.rebound(shot.at, shot.velocity);
        shot.inside = None;
    }

    fn steer_shot(&self, shot: &mut HeroShot, by: Attacker) {
        if shot.is_returning {
            let (speed, _) = by.flight();
            shot.velocity = (by.hero.at - shot.at).resized(speed);
            return;
        }
        if !by.has(Power::Homing) || !shot.life.is_multiple_of(HOMING_INTERVAL) {
            return;
        }
        let nearest = self
            .foes
            .iter()
            .filter(|foe| foe.is_solid() && Some(foe.id) != shot.inside)
            .map(|foe| foe.at)
            .min_by_key(|at| at.distance_squared(shot.at));
        if let Some(target) = nearest
            && target.is_near(shot.at, HOMING_DISTANCE)
        {
            let (speed, _) = by.flight();
            let pull = (target - shot.at).resized(HOMING_PULL * by.get(Power::Homing));
            shot.velocity = (shot.velocity + pull).resized(speed);
        }
    }

    fn hit_with_shot(&mut self, shot: &HeroShot, foe_index: usize, by: Attacker) {
        self.hit(foe_index, by, shot.damage.into(), shot.velocity, 0);
        self.explode_shot(shot, by);
        if by.has(Power::Fork) && !shot.is_fragment {
            let damage = i32::from(shot.damage) / 4;
            for angle in [-FORK_ANGLE, FORK_ANGLE] {
                let fragment = by.shot(shot.at, shot.velocity.turned(angle), damage);
                self.add_shot(HeroShot {
                    inside: shot.inside,
                    is_fragment: true,
                    pierces: 0,
                    ..fragment
                });
            }
        }
    }

    /// Only a shot with [`Power::Blast`] explodes. Each point of it adds a fifth of the usual radius.
    fn explode_shot(&mut self, shot: &HeroShot, by: Attacker) {
        if by.has(Power::Blast) && !shot.is_fragment {
            let radius = BLAST_RADIUS * (3 + by.get(Power::Blast)) / 5;
            let damage = i32::from(shot.damage) / 2;
            self.hero_blast(by, shot.at + shot.velocity, radius, damage);
        }
    }
}

/// Sends a spent shot back to its hero if it has [`Power::Return`], and tells whether it did.
fn try_return(shot: &mut HeroShot, by: Attacker) -> bool {
    if !by.has(Power::Return) || shot.is_returning || shot.is_fragment {
        return false;
    }
    shot.is_returning = true;
    shot.life = RETURN_STEPS;
    shot.pierces = by.get(Power::Pierce) as u8;
    // A weapon that returns by itself may hit the same enemy again.
    if by.weapon.amount_of(Power::Return) > 0 {
        shot.inside = None;
    }
    if by.hero.gear.has_power(Power::Return) {
        shot.damage = shot.damage.saturating_add(shot.damage / 2);
    }
    true
}
