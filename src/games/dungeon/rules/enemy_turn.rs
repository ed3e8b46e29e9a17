//! How an enemy behaves: it roams, winds up as a warning, attacks, and roams again.

use super::super::content::{Attack, Champion, EnemyMove, Gait, Kind, Quirk};
use super::super::space::{Point, TILE};
use super::super::terrain::Passage;
use super::enemy_attacks::bolt_from;
use super::fight::Fight;
use super::foe::{Foe, FoeState};
use super::hazards::nearest_hero;
use super::hero::Hero;
use super::missiles::{BurstKind, Mark};

/// An enemy decides what to do once in this many steps.
const THINK_INTERVAL: u32 = 6;
pub const DAZE_STEPS: u16 = 50;
/// Slower than the slowest hero.
const MAX_WALK_SPEED: i32 = 38;
/// Percent more walking speed for a swift champion.
const SWIFT_PERCENT: i32 = 40;
/// How long a chilled enemy takes over a distance, in percent of its usual time.
const CHILLED_TIME_PERCENT: i32 = 160;
/// A stalker that can see a hero keeps between these distances.
const MIN_STALK_DISTANCE: i32 = 3 * TILE;
const MAX_STALK_DISTANCE: i32 = 6 * TILE;
/// A flier heads this far off the straight line, to each side in turn.
const WEAVE_ANGLE: i32 = 7;
const WEAVE_STEPS: u32 = 40;
/// Steps between the fires that a smouldering enemy leaves, and for which each burns.
const FIRE_INTERVAL: u32 = 30;
const FIRE_STEPS: u16 = 110;
/// How far overlapping enemies are each pushed in a step.
const SEPARATION_SPEED: i32 = 14;

impl Fight {
    /// Pushes overlapping enemies apart, so that they never pile into one spot.
    pub fn separate_foes(&mut self) {
        for later in 1..self.foes.len() {
            let (before, after) = self.foes.split_at_mut(later);
            let foe = &mut after[0];
            for other in before {
                let min_distance = foe.kind.radius + other.kind.radius;
                if foe.at.is_near(other.at, min_distance) {
                    let apart = (foe.at - other.at).resized(SEPARATION_SPEED);
                    foe.push(apart, &self.terrain);
                    other.push(Point::ZERO - apart, &self.terrain);
                }
            }
        }
    }

    pub fn step_foe(&mut self, index: usize, heroes: &mut [Hero], step: u32) {
        // A copy, so that the enemy and the rest of the fight can both be changed.
        let mut foe = self.foes[index];
        let Some(target) = nearest_hero(heroes, foe.at) else {
            return;
        };
        let was_stunned = foe.stun > 0;
        foe.tick(&self.terrain, step);
        if !was_stunned {
            self.act(&mut foe, target, heroes, step);
        }
        self.foes[index] = foe;
    }

    /// `target` is the place of the nearest hero.
    fn act(&mut self, foe: &mut Foe, target: Point, heroes: &mut [Hero], step: u32) {
        match (foe.state, foe.next_move()) {
            (FoeState::Roaming, _) => self.roam(foe, target, step),
            (FoeState::Attacking, Some(current)) => {
                self.continue_attack(foe, current, target, heroes);
            }
            _ if foe.timer > 0 => {}
            (FoeState::WindingUp, Some(current)) => self.start_attack(foe, current, target, heroes),
            (FoeState::Leaping, _) => {
                foe.at = foe.aim;
                foe.enter(FoeState::Dazed, DAZE_STEPS);
            }
            _ => {
                // A random part of a rest, so that enemies that wake together do not attack together.
                let rest = self.rest_steps(foe);
                let jitter = self.random.below(rest.into()) as u16 / 2;
                foe.enter(FoeState::Roaming, rest / 4 + jitter);
            }
        }
    }

    /// How long the enemy roams between two moves.
    pub fn rest_steps(&self, foe: &Foe) -> u16 {
        let mut rest = u32::from(foe.kind.rest) * 100 / u32::from(self.pace.max(1));
        if foe.champion == Some(Champion::Swift) {
            rest /= 2;
        }
        if foe.enraged {
            rest = rest * 3 / 4;
        }
        rest as u16
    }

    fn roam(&mut self, foe: &mut Foe, target: Point, step: u32) {
        if foe.kind.is_boss() && !foe.enraged && foe.health <= foe.max_health / 2 {
            self.enrage(foe);
            return;
        }

        // Offset by the id, so that enemies take turns.
        let own_step = step + u32::from(foe.id);
        if foe.kind.quirk == Quirk::Smoulders && own_step.is_multiple_of(FIRE_INTERVAL) {
            self.add_mark(Mark {
                at: foe.at,
                radius: TILE as i16 / 2,
                fuse: FIRE_STEPS,
                from: foe.kind,
                burns: true,
            });
        }
        if own_step.is_multiple_of(THINK_INTERVAL) {
            if let Some(next) = foe.next_move()
                && foe.timer == 0
                && self.is_worth_starting(foe, next, target)
            {
                foe.enter(FoeState::WindingUp, next.wind_up);
                foe.aim = (target - foe.at).resized(TILE);
                return;
            }
            foe.velocity = match self.walk_direction(foe, target, step) {
                Some(direction) => direction.resized(self.walk_speed(foe)),
                None => Point::ZERO,
            };
        }
        if foe.velocity != Point::ZERO {
            foe.slide(foe.velocity, &self.terrain);
        }
    }

    fn enrage(&mut self, boss: &mut Foe) {
        boss.enraged = true;
        boss.moves_made = 0;
        boss.enter(FoeState::Dazed, DAZE_STEPS);
        self.add_burst(boss.at, 3 * TILE, BurstKind::Remains(boss.kind));
    }

    /// Whether the move could achieve anything from where the enemy is.
    fn is_worth_starting(&self, foe: &Foe, next: &EnemyMove<Kind>, target: Point) -> bool {
        // Otherwise a hero could stop a boss for good by standing behind a rock.
        if foe.kind.is_boss() {
            return true;
        }
        match next.attack {
            Attack::Fan { .. } | Attack::Seeker { .. } => self.has_line_of_fire(foe, target),
            Attack::Charge { speed, steps } => {
                let range = speed * i32::from(steps) + TILE;
                foe.at.is_near(target, range)
                    && self.terrain.is_clear(foe.at, target, Passage::WALK)
            }
            Attack::Explode { radius } => foe.at.is_near(target, radius),
            Attack::Stomp { radius } => foe.at.is_near(target, radius + TILE),
            Attack::Mend { .. } => self
                .foes
                .iter()
                .any(|other| other.id != foe.id && other.health < other.max_health),
            _ => true,
        }
    }

    /// Whether nothing stands between the enemy and the target. If it is about to shoot, the bolt's own flight decides.
    fn has_line_of_fire(&self, foe: &Foe, target: Point) -> bool {
        match foe.next_move().map(|next| next.attack) {
            Some(Attack::Fan { speed, .. } | Attack::Seeker { speed })
                if self.foes_mind_corners =>
            {
                let bolt = bolt_from(foe, (target - foe.at).resized(TILE), speed);
                let velocity = bolt.velocity.scaled(self.bolt_pace(), 100);
                self.terrain
                    .is_flight_clear(bolt.at, velocity, (target - bolt.at).length())
            }
            _ => self.terrain.is_clear(foe.at, target, Passage::SHOT),
        }
    }

    fn walk_speed(&self, foe: &Foe) -> i32 {
        let mut percent = i32::from(self.pace);
        if foe.champion == Some(Champion::Swift) {
            percent += SWIFT_PERCENT;
        }
        let speed = (foe.kind.speed * percent / 100).min(MAX_WALK_SPEED);
        if foe.chill > 0 {
            speed * 100 / CHILLED_TIME_PERCENT
        } else {
            speed
        }
    }

    /// `None` to stand still.
    fn walk_direction(&self, foe: &Foe, target: Point, step: u32) -> Option<Point> {
        match foe.kind.gait {
            Gait::Stand => None,
            Gait::Fly => {
                let goes_left = (step / WEAVE_STEPS + u32::from(foe.id)).is_multiple_of(2);
                let angle = if goes_left { -WEAVE_ANGLE } else { WEAVE_ANGLE };
                Some((target - foe.at).turned(angle))
            }
            Gait::Chase => Some(self.chase_direction(foe, target)),
            Gait::Stalk => self.stalk_direction(foe, target),
        }
    }

    fn stalk_direction(&self, foe: &Foe, target: Point) -> Option<Point> {
        let can_shoot =
            foe.at.is_near(target, MAX_STALK_DISTANCE) && self.has_line_of_fire(foe, target);
        if !can_shoot {
            return Some(self.chase_direction(foe, target));
        }
        if foe.at.is_near(target, MIN_STALK_DISTANCE) {
            return Some(foe.at - target);
        }
        None
    }

    fn chase_direction(&self, foe: &Foe, target: Point) -> Point {
        let distances = &self.paths.distances;
        let tile = foe.at.tile();
        // A boss is wider than a tile, so the paths are of no use to it.
        if distances.0[tile] == 0 || foe.kind.is_boss() {
            return target - foe.at;
        }
        Point::centre_of(distances.next_tile(tile)) - foe.at
    }
}
