//! How an enemy roams, winds up and attacks. What each kind does is in `bestiary`.

use super::balance::*;
use super::bestiary::{Attack, FUSE, Gait, Kind, Move};
use super::fight::{Bolt, Fight, MOST_BOLTS, Mark};
use super::floor::Loot;
use super::hero::Hero;
use super::space::{CIRCLE, Point, TILE};
use super::terrain::{Passage, Terrain};
use serde::{Deserialize, Serialize};

/// An enemy looks for its way once in this many steps.
const GLANCE: u32 = 6;
const LONGEST_CHARGE: u16 = 90;
const DAZE: u16 = 50;
const MOST_SUMMONED: usize = 4;
/// A stalker backs away inside the first distance, and closes in beyond the second.
const STALKING: (i32, i32) = (3 * TILE, 6 * TILE);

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
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Foe {
    pub id: u8,
    pub kind: Kind,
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
    /// The steps left of each: a hit's flash, frost, fire, and being spared by orbitals.
    pub flash: u16,
    pub chill: u16,
    pub burn: u16,
    pub grazed: u16,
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
            grazed: 0,
            hit_by: 0,
            loot: None,
            summoned: false,
        }
    }

    pub fn is_solid(&self) -> bool {
        self.state != State::Arriving && self.health > 0
    }

    pub fn is_harmful(&self) -> bool {
        self.is_solid() && self.state != State::Asleep
    }

    pub fn is_touched(&self, by: Point, radius: i32) -> bool {
        self.at.is_near(by, self.kind.breed().radius + radius) && self.is_solid()
    }

    /// The move that it is making, or will make next.
    pub fn next_move(&self) -> Option<&'static Move> {
        let moves = if self.enraged { self.kind.breed().rage } else { self.kind.breed().moves };
        moves.get(usize::from(self.turn).checked_rem(moves.len())?)
    }

    pub fn wound(&mut self, damage: i32) {
        self.health = self.health.saturating_sub(damage as i16);
    }

    /// Nothing moves an enemy off a warning that it has given.
    pub fn can_be_moved(&self) -> bool {
        !matches!(self.state, State::WindingUp | State::Attacking)
            && !self.kind.is_boss()
            && self.kind.breed().gait != Gait::Stand
    }

    pub fn give_way(&mut self, by: Point, terrain: &Terrain) {
        if self.can_be_moved() {
            self.slide(by, terrain);
        }
    }

    fn slide(&mut self, by: Point, terrain: &Terrain) {
        let breed = self.kind.breed();
        let half = if self.kind.is_boss() { breed.radius } else { BODY };
        let passage = if breed.gait == Gait::Fly { Passage::FLIGHT } else { Passage::WALK };
        self.at = terrain.slide(self.at, by, half, passage);
    }

    fn enter(&mut self, state: State, timer: u16) {
        (self.state, self.timer, self.velocity) = (state, timer, Point::ZERO);
    }

    fn suffer(&mut self, terrain: &Terrain) {
        if self.burn % 20 == 1 {
            self.wound(BURN_DAMAGE);
        }
        for timer in [&mut self.timer, &mut self.flash, &mut self.chill, &mut self.burn, &mut self.grazed] {
            *timer = timer.saturating_sub(1);
        }
        if self.shove != Point::ZERO {
            self.give_way(self.shove, terrain);
            self.shove = self.shove.scaled(4, 5);
        }
    }
}

impl Fight {
    /// One step of one enemy.
    pub(super) fn act(&mut self, index: usize, heroes: &mut [Hero], step: u32) {
        let mut foe = self.foes[index];
        let active = heroes.iter().filter(|hero| hero.is_active()).map(|hero| hero.at);
        let Some(prey) = active.min_by_key(|at| at.distance_squared(foe.at)) else { return };
        foe.suffer(&self.terrain);
        match (foe.state, foe.next_move()) {
            (State::Roaming, _) => self.roam(&mut foe, prey, step),
            (State::WindingUp, Some(made)) if foe.timer == 0 => match made.attack {
                Attack::Charge { speed } => {
                    foe.enter(State::Attacking, LONGEST_CHARGE);
                    foe.velocity = foe.aim.resized(speed);
                }
                _ => {
                    foe.enter(State::Attacking, (made.volleys - 1) * made.gap);
                    self.attack(&mut foe, made, prey, heroes);
                }
            },
            (State::Attacking, Some(made)) => self.attack(&mut foe, made, prey, heroes),
            _ if foe.timer == 0 => {
                // Those that wake together must not attack together.
                let rest = self.rest_of(&foe);
                foe.enter(State::Roaming, rest / 4 + self.random.below(rest.into()) as u16 / 2);
            }
            _ => {}
        }
        self.foes[index] = foe;
    }

    fn rest_of(&self, foe: &Foe) -> u16 {
        let rest = u32::from(foe.kind.breed().rest) * 100 / u32::from(self.pace.max(1));
        (if foe.enraged { rest * 3 / 4 } else { rest }) as u16
    }

    fn roam(&mut self, foe: &mut Foe, prey: Point, step: u32) {
        if foe.kind.is_boss() && !foe.enraged && foe.health <= foe.full / 2 {
            (foe.enraged, foe.turn) = (true, 0);
            foe.enter(State::Dazed, DAZE);
            return self.burst(foe.at, 3 * TILE, Some(foe.kind));
        }
        if (step + u32::from(foe.id)).is_multiple_of(GLANCE) {
            if let Some(made) =
                foe.next_move().filter(|made| foe.timer == 0 && self.is_ready(foe, made, prey))
            {
                foe.enter(State::WindingUp, made.wind_up);
                foe.aim = (prey - foe.at).resized(TILE);
                return;
            }
            let speed = foe.kind.breed().speed * i32::from(self.pace) / if foe.chill > 0 { 160 } else { 100 };
            foe.velocity = self.way(foe, prey, step).map_or(Point::ZERO, |way| way.resized(speed));
        }
        if foe.velocity != Point::ZERO {
            foe.slide(foe.velocity, &self.terrain);
        }
    }

    fn is_ready(&self, foe: &Foe, made: &Move, prey: Point) -> bool {
        match made.attack {
            Attack::Fan { .. } => self.terrain.is_clear(foe.at, prey, Passage::SHOT),
            Attack::Charge { .. } => self.terrain.is_clear(foe.at, prey, Passage::WALK),
            Attack::Explode { radius } => foe.at.is_near(prey, radius),
            _ => true,
        }
    }

    fn way(&self, foe: &Foe, prey: Point, step: u32) -> Option<Point> {
        let straight = prey - foe.at;
        match foe.kind.breed().gait {
            Gait::Stand => None,
            Gait::Fly => {
                let leftwards = (step / 40 + u32::from(foe.id)).is_multiple_of(2);
                Some(straight.turned(if leftwards { -7 } else { 7 }))
            }
            Gait::Stalk
                if foe.at.is_near(prey, STALKING.1) && self.terrain.is_clear(foe.at, prey, Passage::SHOT) =>
            {
                foe.at.is_near(prey, STALKING.0).then_some(foe.at - prey)
            }
            Gait::Chase | Gait::Stalk => {
                let (flow, here) = (&self.flow.0, foe.at.spot());
                let is_close = flow.0[here] == 0 || foe.kind.is_boss();
                Some(if is_close { straight } else { Point::of(flow.next(here)) - foe.at })
            }
        }
    }

    fn attack(&mut self, foe: &mut Foe, made: &Move, prey: Point, heroes: &mut [Hero]) {
        let volley = i32::from(foe.timer / made.gap) + i32::from(foe.turn);
        match made.attack {
            Attack::Charge { .. } => {
                let goal = foe.at + foe.velocity;
                foe.slide(foe.velocity, &self.terrain);
                if foe.at != goal || foe.timer == 0 {
                    foe.turn = foe.turn.wrapping_add(1);
                    foe.enter(State::Dazed, DAZE);
                }
                return;
            }
            _ if !foe.timer.is_multiple_of(made.gap) => {}
            Attack::Fan { bolts, apart, speed } => {
                (0..bolts)
                    .for_each(|bolt| self.loose(foe, foe.aim, (2 * bolt + 1 - bolts) * apart / 2, speed));
            }
            Attack::Ring { bolts, twist, speed } => {
                let aim = Point::new(TILE, 0).turned(volley * twist);
                (0..bolts).for_each(|bolt| self.loose(foe, aim, bolt * CIRCLE / bolts, speed));
            }
            Attack::Smite { radius } => {
                self.marks.push(Mark { at: prey, radius: radius as i16, fuse: FUSE, from: foe.kind });
            }
            Attack::Stomp { radius } => self.blast(heroes, foe.at, radius, foe.kind),
            Attack::Explode { radius } => {
                self.blast(heroes, foe.at, radius, foe.kind);
                foe.health = 0;
            }
            Attack::Summon { kind, count } => self.summon(foe.at, kind, count),
        }
        if foe.timer == 0 {
            foe.turn = foe.turn.wrapping_add(1);
            foe.enter(State::Roaming, self.rest_of(foe));
        }
    }

    fn loose(&mut self, foe: &Foe, aim: Point, angle: i32, speed: i32) {
        if self.bolts.len() < MOST_BOLTS {
            let way = aim.turned(angle);
            let at = foe.at + way.resized(foe.kind.breed().radius / 2);
            self.bolts.push(Bolt { at, velocity: way.resized(speed), from: foe.kind });
        }
    }

    fn summon(&mut self, near: Point, kind: Kind, count: usize) {
        let present = self.foes.iter().filter(|foe| foe.summoned).count();
        for _ in 0..count.min(MOST_SUMMONED.saturating_sub(present)) {
            let offset = Point::new(TILE * 3 / 2, 0).turned(self.random.within(1..=CIRCLE));
            let at = self.terrain.floor_near(near + offset);
            if let Some(foe) = self.spawn(kind, at, State::Arriving, ARRIVING) {
                foe.summoned = true;
            }
        }
    }
}
