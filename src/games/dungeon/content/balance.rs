//! The numbers that set how the dungeon plays, beyond those in its tables.
//!
//! Times are in steps. Speeds are in tenths of a tile a second. Damage to enemies is in tenths of a point. Chances are
//! in percent.

use super::super::space::TILE;

/// The steps in a second.
pub const SECOND: u16 = 60;

pub const MAX_HEALTH: u8 = 12;
pub const MAX_WARDS: u8 = 6;
/// Half the width of the square that bumps into walls.
pub const BODY_HALF_WIDTH: i32 = TILE * 7 / 20;
/// Smaller than the hero looks, so that a near miss is a miss.
pub const HERO_RADIUS: i32 = TILE / 4;
pub const SAFE_AFTER_HIT: u16 = SECOND;
/// A hero who walks into a corner is led round it, if the gap is within this distance.
pub const CORNER_ASSIST: i32 = TILE * 7 / 10;
/// The same for the wall beside an open door.
pub const DOOR_ASSIST: i32 = TILE * 2;
/// A hero takes a pickup within this distance.
pub const PICKUP_DISTANCE: i32 = TILE * 4 / 5;
/// Coins and hearts within this distance drift to the hero.
pub const ATTRACT_DISTANCE: i32 = TILE * 2;
/// An offer within this distance of a hero is described, and can be taken by its key.
pub const READING_DISTANCE: i32 = TILE * 3;

/// How long a dodge lasts. The hero cannot be hurt during it.
pub const DODGE_STEPS: u8 = 18;
pub const DODGE_SPEED: i32 = 78;
/// From the start of one dodge until the next is ready.
pub const DODGE_WAIT: u16 = 90;

/// A dodge that starts this soon after a hit undoes it.
pub const LATE_DODGE_STEPS: u8 = 6;
/// How long the room stands still as the party walks in on a fight.
pub const ENTRY_STEPS: u16 = SECOND / 2;

/// An attack by the keys turns to an enemy within 45° of it, so that four arrows reach every enemy, as the mouse does.
/// This is the cosine of that angle, in percent.
pub const AIM_ASSIST_COSINE: i32 = 70;
/// An attack by the mouse turns to an enemy this near the pointer, which is placed only to the nearest cell.
pub const POINTER_ASSIST_DISTANCE: i32 = TILE * 3 / 2;
pub const SHOT_RADIUS: i32 = TILE / 5;
/// How long a swing is seen, and cuts bolts out of the air.
pub const SWING_STEPS: u16 = 9;
/// How far from their hero the orbitals circle, which are the moons that some items give.
pub const ORBIT_RADIUS: i32 = TILE * 7 / 5;
pub const ORBITAL_DAMAGE: i32 = 12;
/// How long an enemy burns, or is chilled.
pub const AILMENT_STEPS: u16 = 2 * SECOND;
pub const BURN_DAMAGE: i32 = 4;
pub const MAX_VENOM: u8 = 8;
pub const STUN_STEPS: u16 = 45;
pub const BLAST_RADIUS: i32 = TILE * 5 / 4;
/// Kills for each point of health that lifesteal returns.
pub const KILLS_PER_HEAL: u8 = 34;

/// A hero's speed in a web.
pub const WEB_SPEED_PERCENT: i32 = 55;
/// How much a hero's speed can change in a step on ice.
pub const ICE_GRIP: i32 = 3;
/// How fast running water carries whoever stands in it.
pub const CURRENT_SPEED: i32 = 20;
/// Vents rest, glow and erupt, for this many steps each.
pub const VENT_CYCLE: [u16; 3] = [130, 60, 40];
pub const VENT_DAMAGE: i32 = 25;

/// How long a room's first enemies wait after the heroes enter.
pub const WAKING_STEPS: u16 = 42;
/// How long enemies that come later take to appear.
pub const ARRIVING_STEPS: u16 = 54;
/// Enemies appear at least this far from every hero, if there is room.
pub const SPAWN_DISTANCE: i32 = 4 * TILE;
pub const BOLT_RADIUS: i32 = TILE / 6;

/// How long a friend must stand by a fallen hero.
pub const REVIVAL_STEPS: u16 = SECOND * 3 / 2;
pub const REVIVAL_DISTANCE: i32 = TILE * 3 / 2;
pub const REVIVED_HEALTH: u8 = 2;
/// How long a fallen party waits for a living hero whose player has disconnected.
pub const AWAY_GRACE: u16 = 120 * SECOND;
/// Percent more enemy health for each hero beyond the first.
pub const PARTY_TOUGHNESS: i32 = 60;

pub const HEART_HEALS: u8 = 2;
pub const HEART_PRICE: u8 = 8;
/// Of a shop's three items, in coins. The last is the rare one.
pub const ITEM_PRICES: [u8; 3] = [12, 16, 30];
/// That an enemy drops a coin.
pub const COIN_CHANCE: u32 = 10;
/// That an enemy is a champion.
pub const CHAMPION_CHANCE: u32 = 3;
/// The same in a trial, or on a perilous floor.
pub const PERILOUS_CHAMPION_CHANCE: u32 = 14;

/// A champion is worth this many times the points of its kind.
pub const CHAMPION_POINTS_FACTOR: u32 = 3;
pub const ROOM_POINTS: u32 = 25;
pub const TREASURE_POINTS: u32 = 250;
/// For a secret room, a trial, or a perilous floor.
pub const RISK_POINTS: u32 = 300;
pub const FLOOR_POINTS: u32 = 1000;
pub const HEALTH_POINTS: u32 = 100;
/// A floor's par is this many seconds for each of its rooms.
pub const PAR_SECONDS_PER_ROOM: u32 = 25;
/// For each second under par at which a floor's boss is slain.
pub const SPEED_POINTS: u32 = 3;
