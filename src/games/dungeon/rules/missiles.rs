//! What flies through a room, or lies in wait on its floor.

use super::super::content::{Kind, Weapon};
use super::super::space::Point;
use serde::{Deserialize, Serialize};

/// A hero's missile.
#[derive(Clone, Copy, Debug)]
pub struct HeroShot {
    pub at: Point,
    pub velocity: Point,
    pub seat: u8,
    pub weapon: Weapon,
    pub damage: i16,
    /// Steps left of its flight.
    pub life: u8,
    /// How many more enemies it can pass through.
    pub pierces: u8,
    /// How many more walls it can bounce off.
    pub bounces: u8,
    /// The id of the enemy that it is passing through, which it must not hit twice.
    pub inside: Option<u8>,
    /// It broke off another, and so does not break again.
    pub is_fragment: bool,
    pub is_returning: bool,
}

/// An enemy's missile.
#[derive(Clone, Copy, Debug)]
pub struct Bolt {
    pub at: Point,
    pub velocity: Point,
    pub from: Kind,
    /// Steps for which it still turns after a hero.
    pub seek_steps: u8,
    /// A mirror has turned it back, which happens only once.
    pub is_mirrored: bool,
}

impl Bolt {
    pub fn new(at: Point, velocity: Point, from: Kind) -> Self {
        Self {
            at,
            velocity,
            from,
            seek_steps: 0,
            is_mirrored: false,
        }
    }
}

/// Ground that is about to burst, or that burns.
#[derive(Clone, Copy, Debug)]
pub struct Mark {
    pub at: Point,
    pub radius: i16,
    /// Steps until it bursts, or stops burning.
    pub fuse: u16,
    pub from: Kind,
    /// It is a fire, which hurts until its fuse runs out and never bursts.
    pub burns: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum DeviceKind {
    /// A patch of fire, left by a dodge.
    Cinder,
    Mine,
    /// A gun that aims itself.
    Sentry,
    /// A blast that is about to land.
    Meteor,
}

/// Something that a hero has set down.
#[derive(Clone, Copy, Debug)]
pub struct Device {
    pub kind: DeviceKind,
    pub at: Point,
    pub seat: u8,
    /// Steps until it is gone.
    pub life: u16,
}

/// What a [`Burst`] shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum BurstKind {
    /// An enemy's explosion.
    #[serde(rename = "blast")]
    EnemyBlast,
    /// A hero's explosion.
    #[serde(rename = "flare")]
    HeroBlast,
    /// The pieces of an enemy of this kind.
    Remains(Kind),
    /// Lightning, to this place.
    Arc(Point),
}

/// A visual effect, which no rule reads.
#[derive(Clone, Copy, Debug)]
pub struct Burst {
    pub at: Point,
    pub radius: i16,
    pub kind: BurstKind,
    pub age: u8,
}

impl Burst {
    /// In steps.
    pub const LIFE: u8 = 16;
}

/// Like `retain_mut`, but fills each gap with the last element.
///
/// A replay stores the differences between frames, so moving few elements keeps it small.
pub fn swap_retain<T>(things: &mut Vec<T>, mut keep: impl FnMut(&mut T) -> bool) {
    let mut index = 0;
    while let Some(thing) = things.get_mut(index) {
        if keep(thing) {
            index += 1;
        } else {
            things.swap_remove(index);
        }
    }
}

/// The angle from the line of aim to missile `index`, of `count` that are `apart` and centred on that line.
pub fn fan_angle(index: i32, count: i32, apart: i32) -> i32 {
    (2 * index + 1 - count) * apart / 2
}
