//! The numbers that set how the dungeon plays, beyond those in its tables.
//!
//! Times are steps. Speeds are tenths of a tile a second. Damage to enemies is in tenths of a point.

use super::super::space::TILE;
use serde::{Deserialize, Serialize};
use std::ops::RangeInclusive;

pub const SECOND: u16 = 60;

pub const MAX_HEALTH: u8 = 12;
pub const MAX_WARDS: u8 = 6;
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

/// A dodge is untouchable for its whole length. The wait for the next starts with it.
pub const DODGE: u8 = 18;
pub const DODGE_SPEED: i32 = 78;
pub const DODGE_WAIT: u16 = 90;

/// The most lag that is allowed for, and the steps of it that earn one spared hit on each floor.
pub const LONGEST_REWIND: u8 = 9;
pub const REWIND_PER_MERCY: u8 = 5;

/// An attack by the keys turns to an enemy within this angle of it: the cosine, in percent. At 45°, four arrows
/// reach every enemy, as the mouse does.
pub const AIM_HELP: i32 = 70;
/// An attack by the mouse turns to an enemy this near the pointer, which is placed only to the nearest cell.
pub const POINTER_HELP: i32 = TILE * 3 / 2;
pub const SHOT_RADIUS: i32 = TILE / 5;
/// How long a swing is seen, and cuts bolts out of the air.
pub const SWING: u16 = 9;
pub const ORBIT: i32 = TILE * 7 / 5;
pub const ORBITAL_DAMAGE: i32 = 12;
pub const AILMENT: u16 = 2 * SECOND;
pub const BURN_DAMAGE: i32 = 4;
pub const MAX_VENOM: u8 = 8;
pub const STUN: u16 = 45;
pub const BLAST_RADIUS: i32 = TILE * 5 / 4;
/// Kills for each point of health that lifesteal returns.
pub const THIRST: u8 = 34;

pub const WEB_PERCENT: i32 = 55;
/// How much a hero's speed can change in a step on ice.
pub const ICE_GRIP: i32 = 3;
pub const CURRENT_SPEED: i32 = 20;
/// Vents rest, glow and erupt, for this many steps each.
pub const VENT_CYCLE: [u16; 3] = [130, 60, 40];
pub const VENT_DAMAGE: i32 = 25;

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
pub const HEART_PRICE: u8 = 8;
/// The last is the rare item in the showcase.
pub const ITEM_PRICES: [u8; 3] = [12, 16, 30];
pub const COIN_CHANCE: u32 = 10;
/// The chance in percent that an enemy is a champion: as a rule, and in a trial or down the perilous way.
pub const CHAMPION_CHANCE: [u32; 2] = [3, 14];

pub const ROOM_POINTS: u32 = 25;
pub const TREASURE_POINTS: u32 = 250;
/// For a secret room, a trial, or a floor down the perilous way.
pub const DARING_POINTS: u32 = 300;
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
    pub name: &'static str,
    pub floors: u8,
    /// On the first floor, without altar, trial and secret room; every two floors below add three.
    pub rooms: RangeInclusive<i32>,
    /// In a wave on the first floor; each one below adds one.
    pub foes: RangeInclusive<i32>,
    /// The chance of a second wave on the first floor; each one below adds 15.
    pub second_wave: u32,
    /// Enemy health in percent on the first floor, and what each one below adds.
    pub toughness: (i32, i32),
    /// How fast enemies walk and how often they attack, in the same manner. Bolts gain half as much speed, and
    /// wind-ups are never shortened.
    pub pace: (u8, u8),
    /// The chance that a cleared room leaves a heart.
    pub hearts: u32,
    /// Whether a boss does, beside its gifts.
    pub boss_heart: bool,
}

impl Difficulty {
    pub const ALL: [Self; 4] = [Self::Easy, Self::Normal, Self::Hard, Self::Classic];

    pub fn plan(self) -> &'static Plan {
        &PLANS[self as usize]
    }

    /// `classic` has no dodge, ability, aim help, champions, ceremony or allowance for lag.
    pub fn is_classic(self) -> bool {
        self == Self::Classic
    }
}

#[rustfmt::skip]
static PLANS: [Plan; 4] = [
    Plan { name: "easy", floors: 3, rooms: 9..=10, foes: 4..=5, second_wave: 30,
           toughness: (140, 100), pace: (112, 14), hearts: 9, boss_heart: true },
    Plan { name: "normal", floors: 4, rooms: 9..=10, foes: 4..=5, second_wave: 30,
           toughness: (160, 110), pace: (131, 16), hearts: 7, boss_heart: false },
    Plan { name: "hard", floors: 5, rooms: 9..=10, foes: 4..=6, second_wave: 20,
           toughness: (180, 150), pace: (152, 16), hearts: 2, boss_heart: false },
    Plan { name: "classic", floors: 1, rooms: 8..=12, foes: 2..=4, second_wave: 0,
           toughness: (100, 0), pace: (100, 0), hearts: 0, boss_heart: false },
];
