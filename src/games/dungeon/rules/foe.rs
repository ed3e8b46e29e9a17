//! One enemy, and what ails it.

use super::super::content::balance::*;
use super::super::content::{Champion, Gait, Kind, Move, Quirk};
use super::super::floors::Loot;
use super::super::space::Point;
use super::super::terrain::{Passage, Terrain};
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum State {
    /// The heroes have only just come in.
    Asleep,
    /// Not yet here: it can neither hurt nor be hurt.
    Arriving,
    Roaming,
    WindingUp,
    Attacking,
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
    pub health: i16,
    pub full: i16,
    pub state: State,
    /// Steps left in this state.
    pub timer: u16,
    /// How many moves it has made.
    pub turn: u8,
    /// Fixed as a wind-up starts, so that what is shown is what comes.
    pub aim: Point,
    pub enraged: bool,
    /// The steps left of each: a hit's flash, frost, fire, a stun, and being spared by what hits on touch.
    pub flash: u16,
    pub chill: u16,
    pub burn: u16,
    pub stun: u16,
    pub grazed: u16,
    /// Doses.
    pub venom: u8,
    /// The seat that hit it last.
    pub hit_by: u8,
    pub loot: Option<Loot>,
    /// The summoned are worth nothing, so that nobody can farm them.
    pub summoned: bool,
}

impl Foe {
    pub fn new(id: u8, kind: Kind, at: Point, health: i32, state: State, timer: u16) -> Self {
        let health = health.clamp(1, i16::MAX.into()) as i16;
        Self {
            id,
            kind,
            champion: None,
            at,
            velocity: Point::ZERO,
            shove: Point::ZERO,
            health,
            full: health,
            state,
            timer,
            turn: 0,
            aim: Point::ZERO,
            enraged: false,
            flash: 0,
            chill: 0,
            burn: 0,
            stun: 0,
            grazed: 0,
            venom: 0,
            hit_by: 0,
            loot: None,
            summoned: false,
        }
    }

    pub fn crown(&mut self, champion: Champion) {
        self.full = self
            .full
            .saturating_mul(if champion == Champion::Stout { 3 } else { 2 });
        self.health = self.full;
        self.champion = Some(champion);
    }

    pub fn is_solid(&self) -> bool {
        !matches!(self.state, State::Arriving | State::Leaping) && self.health > 0
    }

    pub fn is_harmful(&self) -> bool {
        self.is_solid() && self.state != State::Asleep && self.stun == 0
    }

    pub fn is_armoured(&self) -> bool {
        self.kind.quirk == Quirk::Armoured
            && matches!(self.state, State::Asleep | State::Roaming)
            && self.stun == 0
    }

    pub fn is_touched(&self, by: Point, radius: i32) -> bool {
        self.at.is_near(by, self.kind.radius + radius) && self.is_solid()
    }

    /// The move that it is making, or will make next.
    pub fn next_move(&self) -> Option<&'static Move<Kind>> {
        let moves = if self.enraged {
            self.kind.rage
        } else {
            self.kind.moves
        };
        moves.get(usize::from(self.turn).checked_rem(moves.len())?)
    }

    pub fn wound(&mut self, damage: i32) {
        self.health = self
            .health
            .saturating_sub(damage.clamp(0, i16::MAX.into()) as i16);
    }

    pub fn stun_for(&mut self, steps: u16) {
        self.stun = self.stun.max(if self.kind.is_boss() {
            steps / 3
        } else {
            steps
        });
    }

    /// Nothing moves an enemy off a warning that it has given.
    pub fn can_be_moved(&self) -> bool {
        !matches!(
            self.state,
            State::WindingUp | State::Attacking | State::Leaping
        ) && !self.kind.is_boss()
            && self.kind.gait != Gait::Stand
            && self.champion != Some(Champion::Stout)
    }

    pub fn give_way(&mut self, by: Point, terrain: &Terrain) {
        if self.can_be_moved() {
            self.slide(by, terrain);
        }
    }

    /// Half the square that bumps into walls.
    pub fn body(&self) -> i32 {
        if self.kind.is_boss() {
            self.kind.radius
        } else {
            BODY
        }
    }

    pub fn slide(&mut self, by: Point, terrain: &Terrain) {
        let passage = if self.kind.gait == Gait::Fly {
            Passage::FLIGHT
        } else {
            Passage::WALK
        };
        self.at = terrain.slide(self.at, by, self.body(), passage);
    }

    pub fn enter(&mut self, state: State, timer: u16) {
        self.state = state;
        self.timer = timer;
        self.velocity = Point::ZERO;
    }

    /// One step of its ailments and timers.
    pub fn suffer(&mut self, terrain: &Terrain, step: u32) {
        if self.burn % 20 == 1 {
            self.wound(BURN_DAMAGE);
        }
        if step.is_multiple_of(20) {
            self.wound(self.venom.into());
        }
        self.timer = self.timer.saturating_sub((self.stun == 0).into());
        for timer in [
            &mut self.flash,
            &mut self.chill,
            &mut self.burn,
            &mut self.stun,
            &mut self.grazed,
        ] {
            *timer = timer.saturating_sub(1);
        }
        if self.shove != Point::ZERO {
            self.give_way(self.shove, terrain);
            self.shove = self.shove.scaled(4, 5);
        }
    }
}
