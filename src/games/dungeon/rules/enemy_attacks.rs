//! What each enemy attack does, once its wind-up is over. `target` is always the place of the nearest hero.

use super::super::content::balance::*;
use super::super::content::{Attack, EnemyMove, FUSE_STEPS, Kind};
use super::super::space::{COLUMNS, FULL_TURN, MIDDLE, Point, ROWS, TILE, tile_index};
use super::super::terrain::Passage;
use super::enemy_turn::DAZE_STEPS;
use super::fight::Fight;
use super::foe::{Foe, FoeState};
use super::hero::Hero;
use super::missiles::{Bolt, BurstKind, Mark, fan_angle};

const MAX_SUMMONED: usize = 4;
const SUMMON_DISTANCE: i32 = TILE * 3 / 2;
/// How long a seeking bolt turns after a hero.
const SEEK_STEPS: u8 = 130;
const FISSURE_MARKS: i32 = 6;
/// Each mark of a fissure bursts this many steps after the one before.
const FISSURE_DELAY: u16 = 3;
/// How far from its target a blinking enemy tries to appear, and the least that it accepts.
const BLINK_DISTANCE: i32 = 4 * TILE;
const MIN_BLINK_DISTANCE: i32 = 3 * TILE;

impl Fight {
    pub fn start_attack(
        &mut self,
        foe: &mut Foe,
        current: &EnemyMove<Kind>,
        target: Point,
        heroes: &mut [Hero],
    ) {
        if let Attack::Charge { speed, steps } = current.attack {
            foe.enter(FoeState::Attacking, steps);
            foe.velocity = foe.aim.resized(speed);
            return;
        }
        foe.enter(FoeState::Attacking, (current.volleys - 1) * current.gap);
        self.continue_attack(foe, current, target, heroes);
    }

    /// One step of an attack. The enemy's timer counts down to the last volley, which comes at zero.
    pub fn continue_attack(
        &mut self,
        foe: &mut Foe,
        current: &EnemyMove<Kind>,
        target: Point,
        heroes: &mut [Hero],
    ) {
        match current.attack {
            Attack::Charge { .. } => self.charge(foe),
            _ if !foe.timer.is_multiple_of(current.gap) => {}
            Attack::Fan {
                bolts,
                apart,
                speed,
            } => {
                for index in 0..bolts {
                    let direction = foe.aim.turned(fan_angle(index, bolts, apart));
                    self.add_bolt(bolt_from(foe, direction, speed));
                }
            }
            Attack::Ring {
                bolts,
                twist,
                speed,
            } => {
                let volley = i32::from(foe.timer / current.gap) + i32::from(foe.moves_made);
                let first = Point::new(TILE, 0).turned(volley * twist);
                for index in 0..bolts {
                    let direction = first.turned(index * FULL_TURN / bolts);
                    self.add_bolt(bolt_from(foe, direction, speed));
                }
            }
            Attack::Seeker { speed } => {
                let mut bolt = bolt_from(foe, foe.aim, speed);
                bolt.seek_steps = SEEK_STEPS;
                self.add_bolt(bolt);
            }
            Attack::Wave { speed } => self.send_wave(foe, target, speed),
            Attack::Smite { radius } => self.mark_ground(foe, target, radius, FUSE_STEPS),
            Attack::Fissure { radius } => self.open_fissure(foe, radius),
            Attack::Hail { radius, marks } => self.drop_hail(foe, target, radius, marks),
            Attack::Leap { radius } => {
                foe.aim = self.landing_place(foe, target);
                self.mark_ground(foe, foe.aim, radius, FUSE_STEPS);
                foe.finish_move(FoeState::Leaping, FUSE_STEPS);
            }
            Attack::Blink => self.blink(foe, target),
            Attack::Mend { percent } => self.heal_others(foe, percent),
            Attack::Stomp { radius } => self.enemy_blast(heroes, foe.at, radius, foe.kind),
            Attack::Explode { radius } => {
                self.enemy_blast(heroes, foe.at, radius, foe.kind);
                foe.health = 0;
            }
            Attack::Summon { kind, count } => self.summon(foe.at, kind, count),
        }

        // A charge, a leap and a blink end in states of their own.
        if foe.state == FoeState::Attacking && foe.timer == 0 {
            foe.finish_move(FoeState::Roaming, self.rest_steps(foe));
        }
    }

    fn charge(&mut self, foe: &mut Foe) {
        let goal = foe.at + foe.velocity;
        let mut broke_rock = false;
        if foe.kind.is_boss() {
            broke_rock = self.break_rocks(goal, foe.kind.radius + TILE * 3 / 4);
        }
        foe.slide(foe.velocity, &self.terrain);

        if broke_rock {
            foe.finish_move(FoeState::Dazed, 3 * DAZE_STEPS);
        } else if foe.at != goal || foe.timer == 0 {
            foe.finish_move(FoeState::Dazed, DAZE_STEPS);
        }
    }

    /// A column of bolts from the wall farther from the target, with a gap of three tiles.
    fn send_wave(&mut self, foe: &Foe, target: Point, speed: i32) {
        let from_right = target.x < MIDDLE.x;
        let column = if from_right { COLUMNS - 2 } else { 1 };
        let velocity = Point::new(if from_right { -speed } else { speed }, 0);
        let gap_row = 2 + self.random.below(ROWS - 4);
        for row in 1..ROWS - 1 {
            if row.abs_diff(gap_row) > 1 {
                self.add_bolt(Bolt::new(
                    Point::centre_of(tile_index(column, row)),
                    velocity,
                    foe.kind,
                ));
            }
        }
    }

    fn open_fissure(&mut self, foe: &Foe, radius: i32) {
        for index in 1..=FISSURE_MARKS {
            // Less than two radii apart, so that the marks overlap.
            let at = foe.at + foe.aim.resized(index * radius * 7 / 4);
            if self.terrain.fits(at, 0, Passage::FLIGHT) {
                self.mark_ground(foe, at, radius, FUSE_STEPS + FISSURE_DELAY * index as u16);
            }
        }
    }

    /// One mark on the target, and the rest on random tiles.
    fn drop_hail(&mut self, foe: &Foe, target: Point, radius: i32, marks: usize) {
        self.mark_ground(foe, target, radius, FUSE_STEPS);
        for _ in 1..marks {
            let column = 1 + self.random.below(COLUMNS - 2);
            let row = 1 + self.random.below(ROWS - 2);
            self.mark_ground(
                foe,
                Point::centre_of(tile_index(column, row)),
                radius,
                FUSE_STEPS,
            );
        }
    }

    /// Tries four places around the target, and stays put if walls bring all of them too near it.
    fn blink(&mut self, foe: &mut Foe, target: Point) {
        let first_angle = self.random.within(1..=FULL_TURN);
        for quarter in 0..4 {
            let offset =
                Point::new(BLINK_DISTANCE, 0).turned(first_angle + quarter * FULL_TURN / 4);
            let place = self.landing_place(foe, target + offset);
            if !place.is_near(target, MIN_BLINK_DISTANCE) {
                foe.at = place;
                break;
            }
        }
        foe.finish_move(FoeState::Arriving, ARRIVING_STEPS / 2);
    }

    fn heal_others(&mut self, healer: &Foe, percent: i32) {
        for index in 0..self.foes.len() {
            let other = &mut self.foes[index];
            if other.id != healer.id && other.is_solid() && other.health < other.max_health {
                let healed = i32::from(other.health) + i32::from(other.max_health) * percent / 100;
                other.health = healed.min(other.max_health.into()) as i16;
                let to = other.at;
                self.add_burst(healer.at, 0, BurstKind::Arc(to));
            }
        }
    }

    /// The nearest place to `at` where this enemy can stand.
    fn landing_place(&self, foe: &Foe, at: Point) -> Point {
        std::iter::once(at)
            .chain(self.terrain.safe_tiles().map(Point::centre_of))
            .filter(|&place| self.terrain.fits(place, foe.half_width(), Passage::WALK))
            .min_by_key(|place| place.distance_squared(at))
            .unwrap_or(foe.at)
    }

    fn mark_ground(&mut self, foe: &Foe, at: Point, radius: i32, fuse: u16) {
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
        let count = count.min(MAX_SUMMONED.saturating_sub(present));
        for _ in 0..count {
            let angle = self.random.within(1..=FULL_TURN);
            let offset = Point::new(SUMMON_DISTANCE, 0).turned(angle);
            let at = self.terrain.safe_place_near(near + offset);
            if let Some(foe) = self.spawn(kind, at, FoeState::Arriving, ARRIVING_STEPS) {
                foe.summoned = true;
            }
        }
    }
}

pub fn bolt_from(foe: &Foe, direction: Point, speed: i32) -> Bolt {
    let at = foe.at + direction.resized(foe.kind.radius / 2);
    Bolt::new(at, direction.resized(speed), foe.kind)
}
