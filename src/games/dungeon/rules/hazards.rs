//! The enemies' part of a step, and all that hurts heroes in it: bodies, bolts, marked ground, fire and vents.

use super::super::content::balance::*;
use super::super::content::{Kind, Power};
use super::super::space::{Point, TILE, TILE_COUNT};
use super::super::terrain::{Passage, Terrain, Tile};
use super::fight::{Fight, VentPhase};
use super::foe::FLASH_STEPS;
use super::hero::{Harm, Hero};
use super::missiles::{Bolt, BurstKind, swap_retain};

/// An enemy's body hurts over a smaller radius than it can be hit in, so that brushing past one is forgiven.
const CONTACT_MARGIN: i32 = TILE / 10;
/// Bolts this near a hero with [`Power::SlowBolts`] fly at half speed.
const DRAG_DISTANCE: i32 = TILE * 9 / 4;
/// Steps between the turns of a seeking bolt.
const SEEK_INTERVAL: u8 = 5;
/// The velocity towards a hero that each such turn adds.
const SEEK_PULL: i32 = 6;
/// Steps between the wounds that an erupting vent deals to enemies.
const VENT_INTERVAL: u16 = 10;

impl Fight {
    /// One step of the enemies, and of everything that they and the room send at the heroes.
    pub fn step_enemies(&mut self, heroes: &mut [Hero], step: u32) {
        self.update_paths(heroes);
        for index in 0..self.foes.len() {
            self.step_foe(index, heroes, step);
        }
        self.separate_foes();

        for foe in self.foes.iter().filter(|foe| foe.is_harmful()) {
            strike(heroes, foe.at, foe.kind.radius - CONTACT_MARGIN, foe.kind);
        }
        swap_retain(&mut self.bolts, |bolt| {
            move_bolt(bolt, &self.terrain, heroes)
        });
        self.step_marks(heroes);

        let cycle_steps: u16 = VENT_CYCLE.iter().sum();
        self.vent_step = self.vent_step.saturating_add(1) % cycle_steps;
        let is_erupting = self.vent_phase(0) == VentPhase::Erupting;
        self.burn_heroes(heroes, is_erupting);
        if is_erupting && self.vent_step.is_multiple_of(VENT_INTERVAL) {
            self.burn_foes_on_vents();
        }
    }

    /// An explosion that hurts only heroes: those whose middles are within `radius`.
    pub fn enemy_blast(&mut self, heroes: &mut [Hero], at: Point, radius: i32, from: Kind) {
        strike(heroes, at, radius - HERO_RADIUS, from);
        self.add_burst(at, radius, BurstKind::EnemyBlast);
    }

    fn step_marks(&mut self, heroes: &mut [Hero]) {
        for mark in &mut self.marks {
            mark.fuse = mark.fuse.saturating_sub(1);
        }
        while let Some(index) = self.marks.iter().position(|mark| mark.fuse == 0) {
            let mark = self.marks.swap_remove(index);
            if !mark.burns {
                self.enemy_blast(heroes, mark.at, mark.radius.into(), mark.from);
            }
        }
    }

    /// Hurts the heroes who stand on burning ground, or on an erupting vent.
    fn burn_heroes(&self, heroes: &mut [Hero], is_erupting: bool) {
        for hero in heroes {
            if hero.gear.has_power(Power::Surefoot) {
                continue;
            }
            let mut fires = self.marks.iter().filter(|mark| mark.burns);
            if let Some(fire) = fires.find(|fire| hero.at.is_near(fire.at, fire.radius.into())) {
                hero.touch_harm(Harm::Foe(fire.from));
            }
            if is_erupting && self.terrain.at(hero.at) == Tile::Vent {
                hero.touch_harm(Harm::Vent);
            }
        }
    }

    fn burn_foes_on_vents(&mut self) {
        let vents = (0..TILE_COUNT).filter(|&tile| self.terrain.0[tile] == Tile::Vent);
        for vent in vents.map(Point::centre_of) {
            for foe in &mut self.foes {
                if foe.is_touched(vent, TILE / 4) {
                    foe.wound(VENT_DAMAGE);
                    foe.flash = FLASH_STEPS;
                }
            }
        }
    }
}

/// The place of the nearest living hero.
pub fn nearest_hero(heroes: &[Hero], to: Point) -> Option<Point> {
    heroes
        .iter()
        .filter(|hero| hero.is_alive())
        .map(|hero| hero.at)
        .min_by_key(|at| at.distance_squared(to))
}

/// Moves a bolt, and tells whether it flies on.
fn move_bolt(bolt: &mut Bolt, terrain: &Terrain, heroes: &mut [Hero]) -> bool {
    if bolt.seek_steps > 0 {
        steer_bolt(bolt, heroes);
    }
    let is_slowed = heroes.iter().any(|hero| {
        hero.gear.has_power(Power::SlowBolts) && hero.is_touched(bolt.at, DRAG_DISTANCE)
    });
    let velocity = if is_slowed {
        bolt.velocity.scaled(1, 2)
    } else {
        bolt.velocity
    };
    let ahead = bolt.at + velocity;

    let tile = terrain.at(ahead);
    if tile == Tile::Mirror && !bolt.is_mirrored {
        bolt.is_mirrored = true;
        bolt.velocity = terrain.rebound(bolt.at, bolt.velocity);
        return true;
    }
    bolt.at = ahead;
    if !Passage::SHOT.enters(tile) {
        return false;
    }
    let is_stopped = strike(heroes, ahead, BOLT_RADIUS, bolt.from);
    !is_stopped
}

fn steer_bolt(bolt: &mut Bolt, heroes: &[Hero]) {
    let Some(target) = nearest_hero(heroes, bolt.at) else {
        return;
    };
    bolt.seek_steps -= 1;
    if bolt.seek_steps.is_multiple_of(SEEK_INTERVAL) {
        // The 1 makes up for rounding down, which would slow the bolt at each turn.
        let speed = bolt.velocity.length() + 1;
        let pull = (target - bolt.at).resized(SEEK_PULL);
        bolt.velocity = (bolt.velocity + pull).resized(speed);
    }
}

/// Hurts every hero within `radius`, and tells whether one of them stops a bolt. A dodging hero does not.
fn strike(heroes: &mut [Hero], at: Point, radius: i32, from: Kind) -> bool {
    let mut is_stopped = false;
    for hero in heroes.iter_mut().filter(|hero| hero.is_touched(at, radius)) {
        hero.touch_harm(Harm::Foe(from));
        if !hero.is_dodging() {
            is_stopped = true;
        }
    }
    is_stopped
}
