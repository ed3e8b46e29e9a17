//! The dangers that a player can see coming. Times are in steps from now.

use crate::games::dungeon::content::Attack;
use crate::games::dungeon::content::balance::BOLT_RADIUS;
use crate::games::dungeon::rules::{Fight, Foe, FoeState};
use crate::games::dungeon::space::Point;
use std::ops::RangeInclusive;

const ALWAYS: RangeInclusive<i32> = 0..=i32::MAX;
/// The bot keeps clear of an explosion for this long before it and after it.
const MARGIN_BEFORE_BLAST: i32 = 8;
const MARGIN_AFTER_BLAST: i32 = 4;

/// A circle to keep out of, which moves in a straight line.
pub struct Threat {
    /// Where it is now. For one that is yet to be launched, where it would be now if it were already under way.
    pub at: Point,
    pub velocity: Point,
    pub radius: i32,
    /// When it can hurt.
    pub active: RangeInclusive<i32>,
}

impl Threat {
    fn moving(at: Point, velocity: Point, radius: i32) -> Self {
        Self {
            at,
            velocity,
            radius,
            active: ALWAYS,
        }
    }

    fn fixed(at: Point, radius: i32, active: RangeInclusive<i32>) -> Self {
        Self {
            at,
            velocity: Point::ZERO,
            radius,
            active,
        }
    }

    fn blast(at: Point, radius: i32, fuse: i32) -> Self {
        Self::fixed(
            at,
            radius,
            fuse - MARGIN_BEFORE_BLAST..=fuse + MARGIN_AFTER_BLAST,
        )
    }

    /// Something that leaves `foe` along its aim as its wind-up ends, and goes on for `duration`.
    fn launched(foe: &Foe, speed: i32, radius: i32, duration: i32) -> Self {
        let wait = i32::from(foe.timer);
        let velocity = foe.aim.resized(speed);
        Self {
            at: foe.at - velocity.scaled(wait, 1),
            velocity,
            radius,
            active: wait..=wait + duration,
        }
    }

    pub fn position_at(&self, step: i32) -> Point {
        self.at + Point::new(self.velocity.x * step, self.velocity.y * step)
    }
}

pub fn visible_threats(fight: &Fight) -> Vec<Threat> {
    let mut threats = Vec::new();
    for foe in &fight.foes {
        threats.push(body_threat(foe));
        if let Some(attack) = attack_threat(foe, fight) {
            threats.push(attack);
        }
    }
    for bolt in &fight.bolts {
        threats.push(Threat::moving(bolt.at, bolt.velocity, BOLT_RADIUS));
    }
    for mark in &fight.marks {
        let radius = i32::from(mark.radius);
        let fuse = i32::from(mark.fuse);
        if mark.burns {
            threats.push(Threat::fixed(mark.at, radius / 2, 0..=fuse));
        } else {
            threats.push(Threat::blast(mark.at, radius, fuse));
        }
    }
    threats
}

fn body_threat(foe: &Foe) -> Threat {
    let radius = foe.kind.radius;
    if foe.state == FoeState::Leaping {
        let landing = i32::from(foe.timer);
        return Threat::fixed(foe.aim, radius, landing..=i32::MAX);
    }
    if foe.stun > 0 {
        return Threat::fixed(foe.at, radius, ALWAYS);
    }
    Threat::moving(foe.at, foe.velocity, radius)
}

/// The attack that `foe` is winding up for.
fn attack_threat(foe: &Foe, fight: &Fight) -> Option<Threat> {
    /// Longer than any bolt takes to cross the room.
    const BOLT_DURATION: i32 = 999;
    if foe.state != FoeState::WindingUp {
        return None;
    }
    match foe.next_move()?.attack {
        Attack::Charge { speed, steps } => {
            Some(Threat::launched(foe, speed, foe.kind.radius, steps.into()))
        }
        Attack::Fan { speed, .. } | Attack::Seeker { speed } => {
            let speed = speed * fight.bolt_pace() / 100;
            Some(Threat::launched(foe, speed, BOLT_RADIUS, BOLT_DURATION))
        }
        Attack::Stomp { radius } | Attack::Explode { radius } => {
            Some(Threat::blast(foe.at, radius, foe.timer.into()))
        }
        _ => None,
    }
}
