//! The second format of a frame.
//!
//! Frames are these types in postcard, which stores fields by order and variants by index. Add variants at the end;
//! any other change needs a new version, and a reader for the old one. Content is named by the codes of its ids.

use super::super::content::Code;
use super::super::floors::{Chart, Purpose};
use super::super::space::{COLUMNS, ROWS};
use super::super::terrain::Tile;
use crate::game::Controls;
use serde::{Deserialize, Serialize};
use std::borrow::Cow;

/// Things are placed in these parts of a tile.
pub const GRAIN: i32 = 16;
/// What a full meter reads.
pub const METER: u8 = 5;

/// A letter of the view's palette.
pub type Hue = u8;
/// Each seat's hue, like its colour in the rest of the arcade.
pub const SEATS: [Hue; 4] = *b"ijlu";

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Shape {
    #[default]
    Nothing,
    /// Its `art`, with `hue` for the parts that have none of their own. `size` is a price in coins.
    Sprite,
    /// A sprite whose `size` is a price in health.
    Bargain,
    /// A sprite under a crown of its `hue`.
    Champion,
    /// `size` is the seat.
    Hero,
    /// `frame` is the seat, and `size` how near revival is, out of 8.
    Grave,
    /// For these three, `size` is the length; a barrel's `frame` is 1 for a blade, and a lane's half its width.
    Barrel,
    Aim,
    Lane,
    /// For these three, `size` is the reach, and `frame` the age, from 0 to 2.
    Swing,
    Thrust,
    Whirl,
    /// For these four, `size` is the radius, and `frame` the age, from 0 to 3.
    Mark,
    Blast,
    Flare,
    Remains,
    /// Lightning, `size` long.
    Arc,
    /// A ring of `hue`, of radius `size`.
    Halo,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Mood {
    #[default]
    Plain,
    Struck,
    WindingUp,
    Chilled,
    Burning,
    Enraged,
    Hurt,
    Faded,
    Poisoned,
    Stunned,
    Armoured,
    Dodging,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Thing {
    pub shape: Shape,
    pub art: Code,
    pub hue: Hue,
    pub size: u8,
    pub angle: u8,
    pub mirrored: bool,
    pub mood: Mood,
    pub frame: u8,
    pub x: u8,
    pub y: u8,
}

/// What stays put while the party is in a room.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Chamber {
    pub tiles: [[Tile; COLUMNS]; ROWS],
    pub realm: Code,
    pub depth: u8,
    /// On the floor's grid.
    pub place: u8,
    pub purpose: Purpose,
    /// What lies behind each side.
    pub beyond: [Purpose; 4],
    /// The doors are shut and the hazards are awake.
    pub shut: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Health {
    pub now: u8,
    pub full: u8,
    pub wards: u8,
    pub away: bool,
}

impl Health {
    pub fn is_last(self) -> bool {
        (self.now, self.wards) == (1, 0)
    }
}

/// What a hero fights with, and how ready it is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Kit {
    pub class: Code,
    pub weapons: [Code; 2],
    pub is_close: bool,
    /// Up to [`METER`].
    pub dodge: u8,
    pub ability: u8,
    /// The active item, and the rooms until it is ready.
    pub item: Code,
    pub item_wait: u8,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Vitals {
    pub health: Health,
    pub kit: Kit,
    pub scheme: Controls,
    /// On the head, the back and the feet; 0 for nothing.
    pub worn: [Hue; 3],
    #[serde(with = "postcard::fixint::le")]
    pub ping: u16,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Status {
    pub floors: u8,
    pub party: u8,
    /// The heroes can dodge, and have abilities.
    pub has_skills: bool,
    pub heroes: [Vitals; 4],
    #[serde(with = "postcard::fixint::le")]
    pub coins: u16,
    #[serde(with = "postcard::fixint::le")]
    pub score: u32,
    /// Milliseconds that are off the clock.
    #[serde(with = "postcard::fixint::le")]
    pub held: u32,
}

/// The line below the room.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Caption {
    /// A boss's health, out of 255.
    pub bar: u8,
    /// The price.
    pub coins: u8,
    pub health: u8,
    pub title: Cow<'static, str>,
    pub text: Cow<'static, str>,
    pub note: Cow<'static, str>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Tone {
    /// There is no banner.
    #[default]
    Silent,
    Place,
    Peril,
    Prize,
    Wonder,
    /// It takes the whole room's place.
    Triumph,
}

/// Large words across the room.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Banner {
    pub tone: Tone,
    pub title: Cow<'static, str>,
    pub text: Cow<'static, str>,
    /// How far a triumph's sun has risen, up to [`METER`].
    pub dawn: u8,
}

/// Drawn in this order.
#[derive(Clone, Copy)]
pub enum Layer {
    Pickups,
    Warnings,
    Bursts,
    Foes,
    Shots,
    Heroes,
    Bolts,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct DungeonFrame {
    pub chamber: Chamber,
    pub chart: Chart,
    pub status: Status,
    pub layers: [Vec<Thing>; 7],
    /// By seat: their pairs, and then their items, the newest first.
    pub belongings: [Vec<Code>; 4],
    pub banner: Banner,
    /// By seat.
    pub captions: [Caption; 4],
}

impl DungeonFrame {
    pub fn add(&mut self, layer: Layer, thing: Thing) {
        self.layers[layer as usize].push(thing);
    }
}
