//! What flies through a room, or lies in wait on its floor.

use super::super::content::{Kind, Weapon};
use super::super::space::Point;
use serde::{Deserialize, Serialize};

/// A hero's missile.
#[derive(Clone, Copy, Debug)]
pub struct Shot {
    pub at: Point,
    pub velocity: Point,
    pub seat: u8,
    pub weapon: Weapon,
    pub damage: i16,
    pub life: u8,
    pub pierces: u8,
    pub bounces: u8,
    /// The enemy that it is passing through.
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
    pub seeks: u8,
    /// A mirror has turned it back, which happens only once.
    pub is_mirrored: bool,
}

impl Bolt {
    pub fn new(at: Point, velocity: Point, from: Kind) -> Self {
        Self {
            at,
            velocity,
            from,
            seeks: 0,
            is_mirrored: false,
        }
    }
}

/// Ground that is about to burst, or that burns.
#[derive(Clone, Copy, Debug)]
pub struct Mark {
    pub at: Point,
    pub radius: i16,
    pub fuse: u16,
    pub from: Kind,
    /// It hurts until its fuse runs out, and not then.
    pub burns: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Gadget {
    Cinder,
    Mine,
    Sentry,
    Meteor,
}

/// Something that a hero has set down.
#[derive(Clone, Copy, Debug)]
pub struct Device {
    pub gadget: Gadget,
    pub at: Point,
    pub seat: u8,
    pub life: u16,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Cause {
    /// An enemy's.
    Blast,
    /// A hero's blast.
    Flare,
    Remains(Kind),
    /// Lightning, to this place.
    Arc(Point),
}

/// Something to see, which no rule reads.
#[derive(Clone, Copy, Debug)]
pub struct Burst {
    pub at: Point,
    pub radius: i16,
    pub cause: Cause,
    pub age: u8,
}

impl Burst {
    pub const LIFE: u8 = 16;
}

/// Like `retain_mut`, but moves only one other thing for each that goes, which keeps replays small.
pub fn sweep<T>(things: &mut Vec<T>, mut keep: impl FnMut(&mut T) -> bool) {
    let mut index = 0;
    while let Some(thing) = things.get_mut(index) {
        if keep(thing) {
            index += 1;
        } else {
            things.swap_remove(index);
        }
    }
}
