//! The numbers that set how the dungeon plays. Enemies are in `bestiary`, items in `items`.
//!
//! Times are steps. Speeds are tenths of a tile a second. Damage to enemies is in tenths of a point.

use super::space::TILE;
use serde::{Deserialize, Serialize};
use std::ops::RangeInclusive;

pub const SECOND: u16 = 60;

pub const HERO_HEALTH: u8 = 6;
pub const MOST_HEALTH: u8 = 12;
pub const HERO_SPEED: i32 = 44;
/// Half the square that bumps into walls.
pub const BODY: i32 = TILE * 7 / 20;
/// Smaller than the hero looks, so that a near miss is a miss.
pub const HERO_RADIUS: i32 = TILE / 4;
pub const SAFE_AFTER_HIT: u16 = SECOND;
/// How far a hero who walks into a corner, or into the wall beside a door, is led round it.
pub const CORNER_HELP: i32 = TILE * 7 / 10;
pub const DOOR_HELP: i32 = TILE * 2;
pub const GRASP: i32 = TILE * 4 / 5;
/// Coins and hearts within this come to the hero.
pub const PULL: i32 = TILE * 2;
pub const READING_DISTANCE: i32 = TILE * 3;

pub const PISTOL_REST: i32 = 10;
pub const PISTOL_DAMAGE: i32 = 10;
pub const SHOT_SPEED: i32 = 95;
pub const SHOT_LIFE: i32 = 52;
pub const SHOT_RADIUS: i32 = TILE / 5;
pub const KNIFE_REST: i32 = 22;
pub const KNIFE_DAMAGE: i32 = 20;
pub const KNIFE_REACH: i32 = TILE * 9 / 5;
pub const KNIFE_SHOVE: i32 = 150;
/// How long a swing is seen, and cuts bolts out of the air.
pub const SWING: u16 = 9;
pub const ORBIT: i32 = TILE * 7 / 5;
pub const ORBITAL_DAMAGE: i32 = 15;
pub const AILMENT: u16 = 2 * SECOND;
pub const BURN_DAMAGE: i32 = 4;
/// Kills for each point of health that lifesteal returns.
pub const THIRST: u8 = 18;

/// How long enemies wait when the hero enters.
pub const WAKING: u16 = 42;
/// How long those that come later take to appear.
pub const ARRIVING: u16 = 54;
pub const SPAWN_DISTANCE: i32 = 4 * TILE;
pub const BOLT_RADIUS: i32 = TILE / 6;

pub const REVIVAL: u16 = SECOND * 3 / 2;
pub const REVIVAL_DISTANCE: i32 = TILE * 3 / 2;
pub const REVIVED_HEALTH: u8 = 2;
/// How long a fallen party waits for a hero whose player dropped.
pub const AWAY_GRACE: u16 = 120 * SECOND;
/// Percent more enemy health for each hero beyond the first.
pub const PARTY_TOUGHNESS: i32 = 60;

pub const HEART_HEALS: u8 = 2;
pub const HEART_PRICE: u8 = 5;
pub const ITEM_PRICES: [u8; 2] = [12, 18];
pub const COIN_CHANCE: u32 = 16;

pub const ROOM_POINTS: u32 = 25;
pub const TREASURE_POINTS: u32 = 250;
pub const FLOOR_POINTS: u32 = 1000;
pub const HEALTH_POINTS: u32 = 100;
/// A floor's boss slain within this many seconds a room earns points for each second to spare.
pub const PAR_SECONDS_A_ROOM: u32 = 25;
pub const SPEED_POINTS: u32 = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Difficulty {
    Easy,
    Normal,
    Hard,
    Classic,
}

pub struct Plan {
    pub floors: u8,
    /// On the first floor; every two below add three.
    pub rooms: RangeInclusive<i32>,
    /// In a wave on the first floor; every second floor adds one.
    pub foes: RangeInclusive<i32>,
    /// The chance of a second wave on the first floor; each one below adds 15.
    pub second_wave: u32,
    /// Enemy health in percent on the first floor, and what each one below adds.
    pub toughness: (i32, i32),
    /// How fast enemies walk and how often they attack, in the same manner. Wind-ups are never shortened.
    pub pace: (u8, u8),
    /// The chance that a cleared room leaves a heart.
    pub hearts: u32,
}

impl Difficulty {
    /// In the order of the game's levels.
    pub const ALL: [Self; 4] = [Self::Easy, Self::Normal, Self::Hard, Self::Classic];

    pub fn plan(self) -> &'static Plan {
        &PLANS[self as usize]
    }
}

#[rustfmt::skip]
static PLANS: [Plan; 4] = [
    Plan { floors: 3, rooms: 10..=11, foes: 3..=4, second_wave: 30, toughness: (130, 50), pace: (100, 5), hearts: 19 },
    Plan { floors: 4, rooms: 9..=11, foes: 3..=5, second_wave: 30, toughness: (130, 60), pace: (118, 7), hearts: 13 },
    Plan { floors: 5, rooms: 9..=10, foes: 4..=5, second_wave: 20, toughness: (130, 80), pace: (135, 7), hearts: 6 },
    Plan { floors: 1, rooms: 8..=12, foes: 2..=4, second_wave: 0, toughness: (100, 0), pace: (100, 0), hearts: 0 },
];
