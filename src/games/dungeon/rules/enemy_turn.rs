//! The enemies' part of a step: how each roams, winds up and attacks, and what their missiles and the ground do.

use super::super::content::balance::*;
use super::super::content::{Attack, Champion, FUSE, Gait, Kind, Move, Power, Quirk};
use super::super::space::{CIRCLE, COLUMNS, MIDDLE, Point, ROWS, TILE, spot};
use super::super::terrain::{Flow, Passage, Tile};
use super::fight::{Fight, VentPhase};
use super::foe::{Foe, State};
use super::hero::{Harm, Hero};
use super::missiles::{Bolt, Cause, Mark, sweep};

/// An enemy looks for its way once in this many steps.
const GLANCE: u32 = 6;
const DAZE: u16 = 50;
const MAX_SUMMONED: usize = 4;
/// Slower than the slowest hero.
const FASTEST_WALK: i32 = 38;
/// A stalker backs away inside the first distance, and closes in beyond the second.
const STALKING: (i32, i32) = (3 * TILE, 6 * TILE);
const SEEKING: u8 = 130;
/// A smoulderer sets the ground alight once in the first number of steps, and it burns for the second.
const SMOULDER: (u32, u16) = (30, 110);
const DRAG_DISTANCE: i32 = TILE * 9 / 4;

impl Fight {
    pub fn threaten(&mut self, heroes: &mut [Hero], step: u32) {
        let mut spots = [0; 4];
        for (spot, hero) in spots
            .iter_mut()
            .zip(&*heroes)
            .filter(|(_, hero)| hero.stands())
        {
            *spot = hero.at.spot();
        }
        if spots != self.flow.1 {
            self.flow = (Flow::to(spots, &self.terrain, Passage::WALK), spots);
        }
        for index in 0..self.foes.len() {
            self.act(index, heroes, step);
        }
        self.jostle();
        for foe in self.foes.iter().filter(|foe| foe.is_harmful()) {
            // Less than it takes to hit the enemy: brushing past one is forgiven.
            strike(heroes, foe.at, foe.kind.radius - TILE / 10, foe.kind);
        }
        self.fly_bolts(heroes);
        for mark in self.marks.iter_mut() {
            mark.fuse = mark.fuse.saturating_sub(1);
        }
        while let Some(index) = self.marks.iter().position(|mark| mark.fuse == 0) {
            let mark = self.marks.swap_remove(index);
            if !mark.burns {
                self.blast(heroes, mark.at, mark.radius.into(), mark.from);
            }
        }
        self.scorch(heroes);
    }

    fn fly_bolts(&mut self, heroes: &mut [Hero]) {
        sweep(&mut self.bolts, |bolt| {
            if let Some(prey) = nearest(heroes, bolt.at).filter(|_| bolt.seeks > 0) {
                bolt.seeks -= 1;
                if bolt.seeks.is_multiple_of(5) {
                    let speed = bolt.velocity.length() + 1;
                    bolt.velocity = (bolt.velocity + (prey - bolt.at).resized(6)).resized(speed);
                }
            }
            let drags = |hero: &Hero| {
                hero.gear.gives(Power::Drag) && hero.is_touched(bolt.at, DRAG_DISTANCE)
            };
            let ahead = bolt.at
                + if heroes.iter().any(drags) {
                    bolt.velocity.scaled(1, 2)
                } else {
                    bolt.velocity
                };
            if self.terrain.at(ahead) == Tile::Mirror
                && !std::mem::replace(&mut bolt.is_mirrored, true)
            {
                bolt.velocity = self.terrain.rebound(bolt.at, bolt.velocity);
                return true;
            }
            bolt.at = ahead;
            Passage::SHOT.enters(self.terrain.at(ahead))
                && !strike(heroes, ahead, BOLT_RADIUS, bolt.from)
        });
    }

    /// Burning ground, and vents.
    fn scorch(&mut self, heroes: &mut [Hero]) {
        self.heat = self.heat.saturating_add(1) % VENT_CYCLE.iter().sum::<u16>();
        let erupts = self.vent_phase(0) == VentPhase::Erupting;
        for hero in heroes
            .iter_mut()
            .filter(|hero| !hero.gear.gives(Power::Surefoot))
        {
            let fire = self
                .marks
                .iter()
                .find(|mark| mark.burns && hero.at.is_near(mark.at, mark.radius.into()));
            if let Some(fire) = fire {
                hero.meet(
                    Harm::Foe(fire.from),
                    fire.at,
                    i32::from(fire.radius) - HERO_RADIUS,
                );
            }
            if erupts && self.terrain.at(hero.at) == Tile::Vent {
                hero.meet(Harm::Vent, Point::of(hero.at.spot()), TILE / 2);
            }
        }
        if erupts && self.heat.is_multiple_of(10) {
            let vents =
                (0..self.terrain.0.len()).filter(|&spot| self.terrain.0[spot] == Tile::Vent);
            for vent in vents.map(Point::of) {
                for foe in self
                    .foes
                    .iter_mut()
                    .filter(|foe| foe.is_touched(vent, TILE / 4))
                {
                    foe.wound(VENT_DAMAGE);
                    foe.flash = 3;
                }
            }
        }
    }

    fn blast(&mut self, heroes: &mut [Hero], at: Point, radius: i32, from: Kind) {
        strike(heroes, at, radius - HERO_RADIUS, from);
        self.burst(at, radius, Cause::Blast);
    }

    /// Pushes overlapping enemies apart, so that they never pile into one spot.
    fn jostle(&mut self) {
        for later in 1..self.foes.len() {
            let (before, after) = self.foes.split_at_mut(later);
            let foe = &mut after[0];
            for other in before {
                if foe
                    .at
                    .is_near(other.at, foe.kind.radius + other.kind.radius)
                {
                    let apart = (foe.at - other.at).resized(14);
                    foe.give_way(apart, &self.terrain);
                    other.give_way(Point::ZERO - apart, &self.terrain);
                }
            }
        }
    }

    /// One step of one enemy.
    fn act(&mut self, index: usize, heroes: &mut [Hero], step: u32) {
        let mut foe = self.foes[index];
        let Some(prey) = nearest(heroes, foe.at) else {
            return;
        };
        let is_stunned = foe.stun > 0;
        foe.suffer(&self.terrain, step);
        match (foe.state, foe.next_move()) {
            _ if is_stunned => {}
            (State::Roaming, _) => self.roam(&mut foe, prey, step),
            (State::WindingUp, Some(made)) if foe.timer == 0 => match made.attack {
                Attack::Charge { speed, steps } => {
                    foe.enter(State::Attacking, steps);
                    foe.velocity = foe.aim.resized(speed);
                }
                _ => {
                    foe.enter(State::Attacking, (made.volleys - 1) * made.gap);
                    self.attack(&mut foe, made, prey, heroes);
                }
            },
            (State::Attacking, Some(made)) => self.attack(&mut foe, made, prey, heroes),
            (State::Leaping, _) if foe.timer == 0 => {
                foe.at = foe.aim;
                foe.enter(State::Dazed, DAZE);
            }
            _ if foe.timer == 0 => {
                // Those that wake together must not attack together.
                let rest = self.rest_of(&foe);
                foe.enter(
                    State::Roaming,
                    rest / 4 + self.random.below(rest.into()) as u16 / 2,
                );
            }
            _ => {}
        }
        self.foes[index] = foe;
    }

    fn rest_of(&self, foe: &Foe) -> u16 {
        let rest = u32::from(foe.kind.rest) * 100 / u32::from(self.pace.max(1));
        let rest = if foe.champion == Some(Champion::Swift) {
            rest / 2
        } else {
            rest
        };
        (if foe.enraged { rest * 3 / 4 } else { rest }) as u16
    }

    fn roam(&mut self, foe: &mut Foe, prey: Point, step: u32) {
        if foe.kind.is_boss() && !foe.enraged && foe.health <= foe.full / 2 {
            foe.enraged = true;
            foe.turn = 0;
            foe.enter(State::Dazed, DAZE);
            return self.burst(foe.at, 3 * TILE, Cause::Remains(foe.kind));
        }
        let beat = step + u32::from(foe.id);
        if foe.kind.quirk == Quirk::Smoulders && beat.is_multiple_of(SMOULDER.0) {
            self.add_mark(Mark {
                at: foe.at,
                radius: TILE as i16 / 2,
                fuse: SMOULDER.1,
                from: foe.kind,
                burns: true,
            });
        }
        if beat.is_multiple_of(GLANCE) {
            if let Some(made) = foe
                .next_move()
                .filter(|made| foe.timer == 0 && self.is_ready(foe, made, prey))
            {
                foe.enter(State::WindingUp, made.wind_up);
                foe.aim = (prey - foe.at).resized(TILE);
                return;
            }
            let pace = i32::from(self.pace)
                + if foe.champion == Some(Champion::Swift) {
                    40
                } else {
                    0
                };
            let speed = (foe.kind.speed * pace / 100).min(FASTEST_WALK) * 100
                / if foe.chill > 0 { 160 } else { 100 };
            foe.velocity = self
                .way(foe, prey, step)
                .map_or(Point::ZERO, |way| way.resized(speed));
        }
        if foe.velocity != Point::ZERO {
            foe.slide(foe.velocity, &self.terrain);
        }
    }

    fn is_ready(&self, foe: &Foe, made: &Move<Kind>, prey: Point) -> bool {
        match made.attack {
            // Or a hero could stop a boss for good by standing behind a rock.
            _ if foe.kind.is_boss() => true,
            Attack::Fan { .. } | Attack::Seeker { .. } => {
                self.terrain.is_clear(foe.at, prey, Passage::SHOT)
            }
            Attack::Charge { speed, steps } => {
                foe.at.is_near(prey, speed * i32::from(steps) + TILE)
                    && self.terrain.is_clear(foe.at, prey, Passage::WALK)
            }
            Attack::Explode { radius } => foe.at.is_near(prey, radius),
            Attack::Stomp { radius } => foe.at.is_near(prey, radius + TILE),
            Attack::Mend { .. } => self
                .foes
                .iter()
                .any(|other| other.id != foe.id && other.health < other.full),
            _ => true,
        }
    }

    fn way(&self, foe: &Foe, prey: Point, step: u32) -> Option<Point> {
        let straight = prey - foe.at;
        match foe.kind.gait {
            Gait::Stand => None,
            Gait::Fly => {
                let leftwards = (step / 40 + u32::from(foe.id)).is_multiple_of(2);
                Some(straight.turned(if leftwards { -7 } else { 7 }))
            }
            Gait::Stalk
                if foe.at.is_near(prey, STALKING.1)
                    && self.terrain.is_clear(foe.at, prey, Passage::SHOT) =>
            {
                foe.at.is_near(prey, STALKING.0).then_some(foe.at - prey)
            }
            Gait::Chase | Gait::Stalk => {
                let flow = &self.flow.0;
                let here = foe.at.spot();
                let is_close = flow.0[here] == 0 || foe.kind.is_boss();
                Some(if is_close {
                    straight
                } else {
                    Point::of(flow.next(here)) - foe.at
                })
            }
        }
    }

    fn attack(&mut self, foe: &mut Foe, made: &Move<Kind>, prey: Point, heroes: &mut [Hero]) {
        let volley = i32::from(foe.timer / made.gap) + i32::from(foe.turn);
        match made.attack {
            Attack::Charge { .. } => return self.charge(foe),
            _ if !foe.timer.is_multiple_of(made.gap) => {}
            Attack::Fan {
                bolts,
                apart,
                speed,
            } => {
                for bolt in 0..bolts {
                    self.add_bolt(loosed(
                        foe,
                        foe.aim.turned((2 * bolt + 1 - bolts) * apart / 2),
                        speed,
                    ));
                }
            }
            Attack::Ring {
                bolts,
                twist,
                speed,
            } => {
                let aim = Point::new(TILE, 0).turned(volley * twist);
                for bolt in 0..bolts {
                    self.add_bolt(loosed(foe, aim.turned(bolt * CIRCLE / bolts), speed))
                }
            }
            Attack::Seeker { speed } => self.add_bolt(Bolt {
                seeks: SEEKING,
                ..loosed(foe, foe.aim, speed)
            }),
            Attack::Wave { speed } => {
                let (column, speed) = if prey.x < MIDDLE.x {
                    (COLUMNS - 2, -speed)
                } else {
                    (1, speed)
                };
                let gap = 2 + self.random.below(ROWS - 4);
                for row in (1..ROWS - 1).filter(|row| row.abs_diff(gap) > 1) {
                    self.add_bolt(Bolt::new(
                        Point::of(spot(column, row)),
                        Point::new(speed, 0),
                        foe.kind,
                    ));
                }
            }
            Attack::Smite { radius } => self.mark(foe, prey, radius, FUSE),
            Attack::Fissure { radius } => {
                for index in 1..=6 {
                    let at = foe.at + foe.aim.resized(index * radius * 7 / 4);
                    if self.terrain.fits(at, 0, Passage::FLIGHT) {
                        self.mark(foe, at, radius, FUSE + 3 * index as u16);
                    }
                }
            }
            Attack::Hail { radius, marks } => {
                self.mark(foe, prey, radius, FUSE);
                for _ in 1..marks {
                    let at = Point::of(spot(
                        1 + self.random.below(COLUMNS - 2),
                        1 + self.random.below(ROWS - 2),
                    ));
                    self.mark(foe, at, radius, FUSE);
                }
            }
            Attack::Leap { radius } => {
                foe.aim = self.footing_near(foe, prey);
                foe.turn = foe.turn.wrapping_add(1);
                self.mark(foe, foe.aim, radius, FUSE);
                return foe.enter(State::Leaping, FUSE);
            }
            Attack::Blink => {
                let angle = self.random.within(1..=CIRCLE);
                let around = (0..4).map(|quarter| {
                    prey + Point::new(4 * TILE, 0).turned(angle + quarter * CIRCLE / 4)
                });
                let mut places = around.map(|at| self.footing_near(foe, at));
                foe.at = places
                    .find(|at| !at.is_near(prey, 3 * TILE))
                    .unwrap_or(foe.at);
                foe.turn = foe.turn.wrapping_add(1);
                return foe.enter(State::Arriving, ARRIVING / 2);
            }
            Attack::Mend { percent } => {
                for index in 0..self.foes.len() {
                    let other = &mut self.foes[index];
                    if other.id != foe.id && other.is_solid() && other.health < other.full {
                        let healed =
                            i32::from(other.health) + i32::from(other.full) * percent / 100;
                        other.health = healed.min(other.full.into()) as i16;
                        let to = other.at;
                        self.burst(foe.at, 0, Cause::Arc(to));
                    }
                }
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

    fn charge(&mut self, foe: &mut Foe) {
        let goal = foe.at + foe.velocity;
        let has_crashed = foe.kind.is_boss() && self.crush(goal, foe.kind.radius + TILE * 3 / 4);
        foe.slide(foe.velocity, &self.terrain);
        if has_crashed || foe.at != goal || foe.timer == 0 {
            foe.turn = foe.turn.wrapping_add(1);
            foe.enter(State::Dazed, if has_crashed { 3 * DAZE } else { DAZE });
        }
    }

    /// The nearest place to `at` where this enemy can stand.
    fn footing_near(&self, foe: &Foe, at: Point) -> Point {
        let places = [at]
            .into_iter()
            .chain(self.terrain.floor_spots().map(Point::of));
        let fitting = places.filter(|&place| self.terrain.fits(place, foe.body(), Passage::WALK));
        fitting
            .min_by_key(|place| place.distance_squared(at))
            .unwrap_or(foe.at)
    }

    fn mark(&mut self, foe: &Foe, at: Point, radius: i32, fuse: u16) {
        self.add_mark(Mark {
            at,
            radius: radius as i16,
            fuse,
            from: foe.kind,
            burns: false,
        });
    }

    fn summon(&mut self, near: Point, kind: Kind, count: usize) {
        let present = self.foes.iter().filter(|foe| foe.summoned).count();
        for _ in 0..count.min(MAX_SUMMONED.saturating_sub(present)) {
            let offset = Point::new(TILE * 3 / 2, 0).turned(self.random.within(1..=CIRCLE));
            let at = self.terrain.floor_near(near + offset);
            if let Some(foe) = self.spawn(kind, at, State::Arriving, ARRIVING) {
                foe.summoned = true;
            }
        }
    }
}

fn nearest(heroes: &[Hero], to: Point) -> Option<Point> {
    heroes
        .iter()
        .filter(|hero| hero.stands())
        .map(|hero| hero.at)
        .min_by_key(|at| at.distance_squared(to))
}

fn loosed(foe: &Foe, way: Point, speed: i32) -> Bolt {
    Bolt::new(
        foe.at + way.resized(foe.kind.radius / 2),
        way.resized(speed),
        foe.kind,
    )
}

/// Hurts every hero within `radius`, and tells whether one was in the way. One who dodges is not, nor one whose
/// hit is yet to be judged: a bolt that vanished would be a cue to a player who only claims to lag.
fn strike(heroes: &mut [Hero], at: Point, radius: i32, from: Kind) -> bool {
    let mut is_stopped = false;
    for hero in heroes.iter_mut().filter(|hero| hero.is_touched(at, radius)) {
        hero.meet(Harm::Foe(from), at, radius);
        is_stopped |= !hero.is_dodging() && hero.graze.is_none();
    }
    is_stopped
}
