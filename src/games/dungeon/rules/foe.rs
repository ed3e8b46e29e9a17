//! One enemy: its state, its health and its ailments.

use super::super::content::balance::*;
use super::super::content::{Champion, EnemyMove, Gait, Kind, Quirk};
use super::super::floors::Loot;
use super::super::space::Point;
use super::super::terrain::{Passage, Terrain};
use serde::{Deserialize, Serialize};

/// How long an enemy flashes when it is hit.
pub const FLASH_STEPS: u16 = 3;
/// Steps between two wounds from fire, or from venom.
const AILMENT_INTERVAL: u16 = 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum FoeState {
    /// The heroes have only just come in.
    Asleep,
    /// Not yet here: it can neither hurt nor be hurt.
    Arriving,
    /// Walking, until its next move is ready.
    Roaming,
    /// Showing the warning of its next move.
    WindingUp,
    Attacking,
    /// Standing still after a charge or a leap.
    Dazed,
    /// Out of the room, until it comes down at its aim.
    Leaping,
}

#[derive(Clone, Copy, Debug)]
pub struct Foe {
    pub id: u8,
    pub kind: Kind,
    pub champion: Option<Champion>,
    pub at: Point,
    pub velocity: Point,
    /// Knockback, which dies away.
    pub shove: Point,
    /// The same from a hero whom it stood beside as they were hit. No enemy resists this.
    pub recoil: Point,
    /// In tenths of a point.
    pub health: i16,
    pub max_health: i16,
    pub state: FoeState,
    /// Steps left in this state.
    pub timer: u16,
    /// How many moves it has made.
    pub moves_made: u8,
    /// Fixed as a wind-up starts, so that what is shown is what comes.
    pub aim: Point,
    /// It is a boss that has lost half its health, and makes its second list of moves.
    pub enraged: bool,
    /// Steps left of the flash that shows a hit.
    pub flash: u16,
    /// Steps left of being slowed.
    pub chill: u16,
    /// Steps left of being on fire.
    pub burn: u16,
    /// Steps left of being stunned.
    pub stun: u16,
    /// Steps until things that hurt on contact can hit it again.
    pub contact_wait: u16,
    /// Doses of venom, which never wear off.
    pub venom: u8,
    /// The seat that hit it last.
    pub hit_by: u8,
    /// What it drops when it dies.
    pub loot: Option<Loot>,
    /// The summoned are worth nothing, so that nobody can farm them.
    pub summoned: bool,
}

impl Foe {
    pub fn new(id: u8, kind: Kind, at: Point, health: i32, state: FoeState, timer: u16) -> Self {
        let health = health.clamp(1, i16::MAX.into()) as i16;
        Self {
            id,
            kind,
            champion: None,
            at,
            velocity: Point::ZERO,
            shove: Point::ZERO,
            recoil: Point::ZERO,
            health,
            max_health: health,
            state,
            timer,
            moves_made: 0,
            aim: Point::ZERO,
            enraged: false,
            flash: 0,
            chill: 0,
            burn: 0,
            stun: 0,
            contact_wait: 0,
            venom: 0,
            hit_by: 0,
            loot: None,
            summoned: false,
        }
    }

    pub fn make_champion(&mut self, champion: Champion) {
        let health_factor = if champion == Champion::Stout { 3 } else { 2 };
        self.max_health = self.max_health.saturating_mul(health_factor);
        self.health = self.max_health;
        self.champion = Some(champion);
    }

    /// Whether it is alive and in the room, so that it can be hit.
    pub fn is_solid(&self) -> bool {
        !matches!(self.state, FoeState::Arriving | FoeState::Leaping) && self.health > 0
    }

    pub fn is_harmful(&self) -> bool {
        self.is_solid() && self.state != FoeState::Asleep && self.stun == 0
    }

    pub fn is_armoured(&self) -> bool {
        self.kind.quirk == Quirk::Armoured
            && matches!(self.state, FoeState::Asleep | FoeState::Roaming)
            && self.stun == 0
    }

    pub fn is_touched(&self, by: Point, radius: i32) -> bool {
        self.at.is_near(by, self.kind.radius + radius) && self.is_solid()
    }

    /// The move that it is making, or will make next.
    pub fn next_move(&self) -> Option<&'static EnemyMove<Kind>> {
        let moves = if self.enraged {
            self.kind.enraged_moves
        } else {
            self.kind.moves
        };
        if moves.is_empty() {
            return None;
        }
        Some(&moves[usize::from(self.moves_made) % moves.len()])
    }

    /// Counts a move as made, and goes on to `state`.
    pub fn finish_move(&mut self, state: FoeState, timer: u16) {
        self.moves_made = self.moves_made.wrapping_add(1);
        self.enter(state, timer);
    }

    pub fn wound(&mut self, damage: i32) {
        let damage = damage.clamp(0, i16::MAX.into()) as i16;
        self.health = self.health.saturating_sub(damage);
    }

    pub fn stun_for(&mut self, steps: u16) {
        let steps = if self.kind.is_boss() {
            steps / 3
        } else {
            steps
        };
        self.stun = self.stun.max(steps);
    }

    /// An enemy that has given a warning stays put, so that the warning stays true.
    pub fn can_be_moved(&self) -> bool {
        let is_mid_move = matches!(
            self.state,
            FoeState::WindingUp | FoeState::Attacking | FoeState::Leaping
        );
        let is_fixed = self.kind.is_boss()
            || self.kind.gait == Gait::Stand
            || self.champion == Some(Champion::Stout);
        !is_mid_move && !is_fixed
    }

    /// Pushes it, if it can be moved.
    pub fn push(&mut self, by: Point, terrain: &Terrain) {
        if self.can_be_moved() {
            self.slide(by, terrain);
        }
    }

    /// Half the width of the square that bumps into walls.
    pub fn half_width(&self) -> i32 {
        if self.kind.is_boss() {
            self.kind.radius
        } else {
            BODY_HALF_WIDTH
        }
    }

    pub fn slide(&mut self, by: Point, terrain: &Terrain) {
        let passage = if self.kind.gait == Gait::Fly {
            Passage::FLIGHT
        } else {
            Passage::WALK
        };
        self.at = terrain.slide(self.at, by, self.half_width(), passage);
    }

    pub fn enter(&mut self, state: FoeState, timer: u16) {
        self.state = state;
        self.timer = timer;
        self.velocity = Point::ZERO;
    }

    /// One step of its ailments and timers.
    pub fn tick(&mut self, terrain: &Terrain, step: u32) {
        if self.burn % AILMENT_INTERVAL == 1 {
            self.wound(BURN_DAMAGE);
        }
        if step.is_multiple_of(AILMENT_INTERVAL.into()) {
            self.wound(self.venom.into());
        }
        if self.stun == 0 {
            self.timer = self.timer.saturating_sub(1);
        }
        for timer in [
            &mut self.flash,
            &mut self.chill,
            &mut self.burn,
            &mut self.stun,
            &mut self.contact_wait,
        ] {
            *timer = timer.saturating_sub(1);
        }
        if self.shove != Point::ZERO {
            self.push(self.shove, terrain);
            self.shove = self.shove.scaled(4, 5);
        }
        if self.recoil != Point::ZERO {
            self.slide(self.recoil, terrain);
            self.recoil = self.recoil.scaled(7, 8);
        }
    }
}
