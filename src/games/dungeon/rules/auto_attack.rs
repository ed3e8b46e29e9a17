//! The automatic attack: which enemy a hero attacks and with which weapon, when their player does not say.

use super::super::content::balance::{SECOND, SHOT_RADIUS};
use super::super::content::{Power, WeaponForm};
use super::super::space::{Point, TILE};
use super::super::terrain::Passage;
use super::crawl::Crawl;
use super::fight::Fight;
use super::foe::Foe;
use super::hero::Hero;
use crate::game::Seat;

/// How long a key or a click that attacks keeps the aim in the player's hands. It outlasts most keyboards' wait for a
/// first repeat.
pub const MANUAL_AIM_STEPS: u16 = SECOND * 2 / 3;
/// How long a weapon that the player switched to stays drawn, after they last aimed it.
pub const MANUAL_WEAPON_STEPS: u16 = 3 * SECOND;

impl Crawl {
    pub fn attacks_automatically(&self, seat: Seat) -> bool {
        let wants_to = |hero: &Hero| !hero.attacks_manually;
        self.dungeon.rules.attacks_automatically && self.heroes.get(seat).is_some_and(wants_to)
    }
}

impl Fight {
    /// Draws the weapon for the next attack, and gives its direction. `None` if there is nothing to attack.
    pub fn prepare_auto_attack(&self, hero: &mut Hero) -> Option<Point> {
        if let Some(aim) = hero.aim() {
            // A pointer that trails behind its enemy counts for as much as an arrow.
            let target = self
                .aimed_at(hero, aim)
                .or_else(|| self.nearest_in_line(hero, aim));
            self.draw_weapon_for(hero, target);
            if hero.manual_weapon_steps > 0 {
                hero.manual_weapon_steps = MANUAL_WEAPON_STEPS;
            }
            return Some(target.map_or(aim, |foe| (foe.at - hero.at).resized(TILE)));
        }
        if hero.manual_aim_steps > 0 {
            return None;
        }
        let target = self.auto_target(hero)?;
        self.draw_weapon_for(hero, Some(target));
        Some((target.at - hero.at).resized(TILE))
    }

    /// The nearest enemy that the hero can hit.
    fn auto_target(&self, hero: &Hero) -> Option<&Foe> {
        let can_hit = |foe: &&Foe| {
            if hero.manual_weapon_steps > 0 {
                return self.can_hit(hero, hero.uses_close_weapon, foe);
            }
            self.can_hit(hero, true, foe) || self.can_hit(hero, false, foe)
        };
        self.foes
            .iter()
            .filter(can_hit)
            .min_by_key(|foe| foe.at.distance_squared(hero.at))
    }

    /// The close weapon if the target is in its reach, unless the player has just chosen one.
    fn draw_weapon_for(&self, hero: &mut Hero, target: Option<&Foe>) {
        if hero.manual_weapon_steps == 0 && self.is_on() {
            hero.uses_close_weapon = target.is_some_and(|foe| self.can_hit(hero, true, foe));
        }
    }

    /// Whether the close or the far weapon would hit an enemy that stood still.
    fn can_hit(&self, hero: &Hero, is_close: bool, foe: &Foe) -> bool {
        match hero.weapon_for(is_close).form {
            WeaponForm::Blade { reach, .. } => {
                foe.is_touched(hero.at, hero.gear.raise(reach, Power::Reach))
                    && self.terrain.is_clear(hero.at, foe.at, Passage::SHOT)
            }
            WeaponForm::Gun { speed, life, .. } => {
                foe.is_touched(hero.at, speed * hero.gear.raise(life, Power::Reach))
                    && self.has_clear_shot(hero.at, speed, foe)
            }
        }
    }

    /// Whether a shot at this speed would touch the enemy before any rock or wall.
    pub fn has_clear_shot(&self, from: Point, speed: i32, foe: &Foe) -> bool {
        let offset = foe.at - from;
        let gap = offset.length() - foe.kind.radius - SHOT_RADIUS / 2;
        let velocity = offset.resized(TILE).resized(speed);
        self.terrain.is_flight_clear(from, velocity, gap)
    }
}
