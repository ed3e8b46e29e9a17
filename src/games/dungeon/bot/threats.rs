//! What a player can see coming.

use super::super::content::Attack;
use super::super::content::balance::BOLT_RADIUS;
use super::super::rules::{Fight, State};
use super::super::space::Point;

/// Something to keep away from, between two steps counted from now.
pub struct Threat {
    pub at: Point,
    pub velocity: Point,
    pub radius: i32,
    pub during: (i32, i32),
}

impl Threat {
    pub fn place(&self, when: i32) -> Point {
        self.at + Point::new(self.velocity.x * when, self.velocity.y * when)
    }
}

pub fn threats(fight: &Fight) -> Vec<Threat> {
    const ALWAYS: (i32, i32) = (0, i32::MAX);
    let ground = |at, radius: i32, during| Threat {
        at,
        velocity: Point::ZERO,
        radius,
        during,
    };
    let burst = |at, radius, fuse: i32| ground(at, radius, (fuse - 8, fuse + 4));
    let mut threats = Vec::new();
    for foe in &fight.foes {
        let radius = foe.kind.radius;
        let wait = i32::from(foe.timer);
        threats.push(match foe.state {
            State::Leaping => ground(foe.aim, radius, (wait, i32::MAX)),
            _ if foe.stun > 0 => ground(foe.at, radius, ALWAYS),
            _ => Threat {
                at: foe.at,
                velocity: foe.velocity,
                radius,
                during: ALWAYS,
            },
        });
        let launched = |speed, radius, steps: i32| {
            let velocity = foe.aim.resized(speed);
            Threat {
                at: foe.at - velocity.scaled(wait, 1),
                velocity,
                radius,
                during: (wait, wait + steps),
            }
        };
        threats.extend(
            match foe
                .next_move()
                .filter(|_| foe.state == State::WindingUp)
                .map(|made| made.attack)
            {
                Some(Attack::Charge { speed, steps }) => {
                    Some(launched(speed, radius, steps.into()))
                }
                Some(Attack::Fan { speed, .. } | Attack::Seeker { speed }) => {
                    Some(launched(speed * fight.bolt_pace() / 100, BOLT_RADIUS, 999))
                }
                Some(Attack::Stomp { radius } | Attack::Explode { radius }) => {
                    Some(burst(foe.at, radius, wait))
                }
                _ => None,
            },
        );
    }
    let bolts = fight.bolts.iter();
    threats.extend(bolts.map(|bolt| Threat {
        at: bolt.at,
        velocity: bolt.velocity,
        radius: BOLT_RADIUS,
        during: ALWAYS,
    }));
    threats.extend(fight.marks.iter().map(|mark| match mark.burns {
        true => ground(mark.at, i32::from(mark.radius) / 2, (0, mark.fuse.into())),
        false => burst(mark.at, mark.radius.into(), mark.fuse.into()),
    }));
    threats
}
