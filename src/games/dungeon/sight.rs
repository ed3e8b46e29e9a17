//! What is seen at one moment: all that the view draws, and one frame of a replay.
//!
//! Frames are these types in postcard, which stores fields by order and variants by index. Add variants at the end;
//! any other change needs a new `VERSION`, and a reader for the old one.

use super::floor::{GRID, Purpose};
use super::hero::Weapon;
use super::space::{COLUMNS, ROWS};
use super::terrain::Tile;
use crate::game::Controls;
use anyhow::{Context, ensure};
use serde::{Deserialize, Serialize};
use std::borrow::Cow;

const VERSION: u8 = 1;
/// Things are placed in these parts of a tile.
pub const GRAIN: i32 = 16;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Figure {
    #[default]
    Nothing,
    /// `detail` is the seat.
    Hero,
    /// `detail` is the seat, and `size` how near revival is, out of 8.
    Grave,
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
    /// For these, up to `Skull`, `size` is the price.
    Coin,
    Heart,
    Vessel,
    Stairs,
    Potion,
    Ring,
    Blade,
    Book,
    Gem,
    Skull,
    /// For these two, `detail` is the seat.
    Shot,
    Orbital,
    Bolt,
    /// An enemy about to appear.
    Portal,
    /// For these three, `detail` is the angle and `size` the length; a lane's `frame` is half its width.
    Barrel,
    Aim,
    Lane,
    /// As for an aim, and `frame` is its age, from 0 to 2.
    Swing,
    /// For these three, `size` is the radius, and `frame` the age, from 0 to 3.
    Mark,
    Blast,
    /// `detail` is the index of the figure that died.
    Remains,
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
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Thing {
    pub figure: Figure,
    pub detail: u8,
    pub size: u8,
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
    /// Which floor's colours it has.
    pub realm: u8,
    /// On the floor's grid.
    pub place: u8,
    pub purpose: Purpose,
    /// What lies behind each side.
    pub beyond: [Purpose; 4],
    /// The doors are shut and the spikes are up.
    pub shut: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Known {
    #[default]
    Not,
    Glimpsed,
    Visited,
}

pub type Chart = [[(Known, Purpose); GRID]; GRID];

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Vitals {
    pub health: u8,
    pub full: u8,
    pub wards: u8,
    pub weapon: Weapon,
    pub scheme: Controls,
    pub away: bool,
    /// As bits.
    #[serde(with = "postcard::fixint::le")]
    pub items: u32,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Status {
    pub floors: u8,
    pub party: u8,
    pub heroes: [Vitals; 4],
    #[serde(with = "postcard::fixint::le")]
    pub coins: u16,
    #[serde(with = "postcard::fixint::le")]
    pub score: u32,
}

/// The line below the room.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Caption {
    /// A boss's health, out of 255.
    pub bar: u8,
    pub price: u8,
    pub title: Cow<'static, str>,
    pub text: Cow<'static, str>,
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

/// A frame keeps this much room for each layer, so that one's growth does not shift the others.
const FRAME_ROOM: [usize; 7] = [12, 12, 12, 20, 64, 16, 64];

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Sight {
    pub chamber: Chamber,
    pub chart: Chart,
    pub status: Status,
    pub layers: [Vec<Thing>; 7],
    /// By seat.
    pub captions: [Caption; 4],
}

impl Sight {
    pub fn add(&mut self, layer: Layer, thing: Thing) {
        self.layers[layer as usize].push(thing);
    }

    pub fn write(mut self, out: &mut Vec<u8>) {
        for (layer, room) in self.layers.iter_mut().zip(FRAME_ROOM) {
            layer.resize(room.max(layer.len()), Thing::default());
        }
        out.push(VERSION);
        postcard::to_io(&self, out).expect("plain data can always be written to a vector");
    }

    pub fn read(frame: &[u8]) -> anyhow::Result<Self> {
        let (&version, rest) = frame.split_first().context("the frame is empty")?;
        ensure!(version == VERSION, "the frame is of format {version}, which this release does not know");
        postcard::from_bytes(rest).context("the frame is damaged")
    }
}
