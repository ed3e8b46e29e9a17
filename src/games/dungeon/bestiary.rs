//! Every enemy and boss, as a table of how it moves and attacks.

use super::sight::Figure;
use super::space::TILE;
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Kind {
    Walker,
    Runner,
    Archer,
    Bat,
    Slime,
    Slimelet,
    Charger,
    Turret,
    Bomber,
    Summoner,
    Gaoler,
    Broodmother,
    Lich,
    Watcher,
    Tyrant,
}

/// What ordinary rooms hold, each with the first floor that it haunts, from 0.
pub const ROAMERS: [(Kind, u8); 9] = [
    (Kind::Walker, 0),
    (Kind::Runner, 0),
    (Kind::Archer, 0),
    (Kind::Bat, 0),
    (Kind::Slime, 0),
    (Kind::Charger, 1),
    (Kind::Turret, 1),
    (Kind::Bomber, 1),
    (Kind::Summoner, 2),
];
pub const CLASSIC_ROAMERS: [Kind; 2] = [Kind::Walker, Kind::Runner];
/// They guard the floors above the last, in an order of the seed's.
pub const GUARDIANS: [Kind; 4] = [Kind::Gaoler, Kind::Broodmother, Kind::Lich, Kind::Watcher];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Gait {
    Chase,
    /// Keeps its distance while it can see a hero.
    Stalk,
    /// Weaves over rocks and pits.
    Fly,
    Stand,
}

#[derive(Clone, Copy, Debug)]
pub enum Attack {
    /// Bolts `apart` in angle, around the line that the wind-up showed.
    Fan {
        bolts: i32,
        apart: i32,
        speed: i32,
    },
    /// Bolts all round. Each volley is turned by `twist` from the last.
    Ring {
        bolts: i32,
        twist: i32,
        speed: i32,
    },
    /// Runs down the lane that the wind-up showed, and is dazed by what it hits.
    Charge {
        speed: i32,
    },
    /// Marks the ground under a hero, which then bursts.
    Smite {
        radius: i32,
    },
    /// Marks the ground around itself, which bursts as the wind-up ends.
    Stomp {
        radius: i32,
    },
    /// A stomp that it does not survive.
    Explode {
        radius: i32,
    },
    Summon {
        kind: Kind,
        count: usize,
    },
}

#[derive(Clone, Copy, Debug)]
pub struct Move {
    pub wind_up: u16,
    pub attack: Attack,
    pub volleys: u16,
    /// Steps between volleys.
    pub gap: u16,
}

const fn once(wind_up: u16, attack: Attack) -> Move {
    Move { wind_up, attack, volleys: 1, gap: 1 }
}

const fn volleys(wind_up: u16, volleys: u16, gap: u16, attack: Attack) -> Move {
    Move { wind_up, attack, volleys, gap }
}

pub struct Breed {
    /// As in "slain by a walker".
    pub name: &'static str,
    pub figure: Figure,
    pub health: i32,
    pub speed: i32,
    pub radius: i32,
    pub gait: Gait,
    pub points: u32,
    /// Steps between moves.
    pub rest: u16,
    /// Made in turn.
    pub moves: &'static [Move],
    /// A boss's moves once half its health is gone.
    pub rage: &'static [Move],
    /// Two of these are left when it dies.
    pub splits_into: Option<Kind>,
}

/// How long marked ground takes to burst.
pub const FUSE: u16 = 62;

const SMALL: Breed = Breed {
    name: "a walker",
    figure: Figure::Walker,
    health: 3,
    speed: 16,
    radius: TILE * 9 / 20,
    gait: Gait::Chase,
    points: 10,
    rest: 0,
    moves: &[],
    rage: &[],
    splits_into: None,
};
const BOSS: Breed = Breed { health: 130, speed: 13, radius: TILE * 19 / 20, points: 500, rest: 80, ..SMALL };

#[rustfmt::skip]
static BREEDS: [Breed; 15] = {
    use Attack::*;
    [
        SMALL,
        Breed { name: "a runner", figure: Figure::Runner, health: 2, speed: 26, ..SMALL },
        Breed { name: "an archer", figure: Figure::Archer, speed: 15, gait: Gait::Stalk, points: 20, rest: 85,
            moves: &[once(36, Fan { bolts: 1, apart: 0, speed: 52 })], ..SMALL },
        Breed { name: "a bat", figure: Figure::Bat, health: 2, speed: 23, gait: Gait::Fly, points: 15, ..SMALL },
        Breed { name: "a slime", figure: Figure::Slime, health: 4, speed: 12, radius: TILE / 2,
            splits_into: Some(Kind::Slimelet), ..SMALL },
        Breed { name: "a slimelet", figure: Figure::Slimelet, health: 1, speed: 22, radius: TILE * 7 / 20,
            points: 5, ..SMALL },
        Breed { name: "a charger", figure: Figure::Charger, health: 5, speed: 12, radius: TILE / 2, points: 25,
            rest: 70, moves: &[once(42, Charge { speed: 80 })], ..SMALL },
        Breed { name: "a turret", figure: Figure::Turret, health: 5, speed: 0, gait: Gait::Stand, points: 20,
            rest: 100, moves: &[once(36, Ring { bolts: 4, twist: 8, speed: 40 }),
                                once(36, Fan { bolts: 3, apart: 6, speed: 40 })], ..SMALL },
        Breed { name: "a bomber", figure: Figure::Bomber, health: 3, speed: 24, points: 20,
            moves: &[once(FUSE, Explode { radius: TILE * 2 })], ..SMALL },
        Breed { name: "a summoner", figure: Figure::Summoner, health: 5, speed: 14, gait: Gait::Stalk, points: 40,
            rest: 110, moves: &[once(48, Summon { kind: Kind::Bat, count: 1 }), once(36, Smite { radius: TILE })],
            ..SMALL },
        Breed { name: "the Gaoler", figure: Figure::Gaoler,
            moves: &[once(48, Charge { speed: 80 }),
                     once(40, Ring { bolts: 8, twist: 4, speed: 38 }),
                     once(66, Stomp { radius: TILE * 5 / 2 })],
            rage: &[once(48, Charge { speed: 95 }),
                    volleys(40, 2, 36, Ring { bolts: 10, twist: 3, speed: 40 }),
                    once(48, Charge { speed: 95 }),
                    volleys(36, 3, 30, Smite { radius: TILE * 5 / 4 })], ..BOSS },
        Breed { name: "the Broodmother", figure: Figure::Broodmother, health: 115, speed: 16,
            moves: &[once(40, Fan { bolts: 3, apart: 6, speed: 44 }),
                     once(44, Summon { kind: Kind::Runner, count: 2 }),
                     volleys(40, 2, 30, Fan { bolts: 4, apart: 7, speed: 42 })],
            rage: &[volleys(40, 2, 30, Fan { bolts: 5, apart: 6, speed: 44 }),
                    once(44, Summon { kind: Kind::Runner, count: 2 }),
                    once(48, Charge { speed: 85 })], ..BOSS },
        Breed { name: "the Lich", figure: Figure::Lich, health: 110, gait: Gait::Stalk,
            moves: &[volleys(36, 3, 36, Smite { radius: TILE * 5 / 4 }),
                     volleys(40, 3, 14, Fan { bolts: 1, apart: 0, speed: 55 }),
                     once(48, Summon { kind: Kind::Walker, count: 2 })],
            rage: &[volleys(36, 5, 28, Smite { radius: TILE * 5 / 4 }),
                    volleys(40, 2, 40, Ring { bolts: 10, twist: 3, speed: 38 }),
                    once(48, Summon { kind: Kind::Archer, count: 1 })], ..BOSS },
        Breed { name: "the Watcher", figure: Figure::Watcher, speed: 9, gait: Gait::Fly,
            moves: &[volleys(44, 6, 20, Ring { bolts: 3, twist: 4, speed: 34 }),
                     volleys(44, 5, 8, Fan { bolts: 1, apart: 0, speed: 65 })],
            rage: &[volleys(44, 8, 20, Ring { bolts: 4, twist: -3, speed: 36 }),
                    volleys(44, 4, 9, Fan { bolts: 3, apart: 9, speed: 60 }),
                    once(44, Summon { kind: Kind::Bat, count: 2 })], ..BOSS },
        Breed { name: "the Tyrant", figure: Figure::Tyrant, health: 150, speed: 15, points: 1000, rest: 70,
            moves: &[volleys(40, 2, 30, Fan { bolts: 5, apart: 6, speed: 44 }),
                     once(48, Charge { speed: 90 }),
                     volleys(36, 3, 30, Smite { radius: TILE * 5 / 4 })],
            rage: &[volleys(44, 3, 36, Ring { bolts: 10, twist: 3, speed: 40 }),
                    once(48, Charge { speed: 100 }),
                    once(44, Summon { kind: Kind::Bomber, count: 2 }),
                    volleys(36, 4, 28, Smite { radius: TILE * 3 / 2 })], ..BOSS },
    ]
};

impl Kind {
    pub fn breed(self) -> &'static Breed {
        &BREEDS[self as usize]
    }

    pub fn is_boss(self) -> bool {
        !self.breed().rage.is_empty()
    }
}

#[cfg(test)]
mod tests {
    use super::super::balance::{Difficulty, HERO_RADIUS, HERO_SPEED};
    use super::*;

    /// 250 ms to react and 150 ms of lag.
    const DELAY: i32 = 24;

    #[test]
    fn every_attack_warns_long_enough_to_walk_clear_of_it() {
        for breed in &BREEDS {
            let fastest = Difficulty::ALL
                .map(|level| level.plan())
                .map(|plan| plan.pace.0 + plan.pace.1 * (plan.floors - 1));
            assert!(
                fastest.into_iter().all(|pace| breed.speed * i32::from(pace) / 100 < HERO_SPEED),
                "{} cannot be outrun",
                breed.name
            );
            for made in breed.moves.iter().chain(breed.rage) {
                let (warning, way_out) = match made.attack {
                    Attack::Fan { .. } | Attack::Ring { .. } | Attack::Summon { .. } => {
                        (made.wind_up, TILE / 2)
                    }
                    Attack::Charge { .. } => (made.wind_up, breed.radius),
                    Attack::Smite { radius } => (FUSE, radius),
                    Attack::Stomp { radius } | Attack::Explode { radius } => (made.wind_up, radius),
                };
                let needed = DELAY + (way_out + HERO_RADIUS) / HERO_SPEED;
                assert!(i32::from(warning) >= needed, "{}: {made:?} needs {needed}", breed.name);
            }
        }
    }
}
