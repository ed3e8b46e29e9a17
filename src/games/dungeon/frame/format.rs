//! The types of a frame, in version 2 of its format.
//!
//! Frames are these types in postcard, which stores fields by order and variants by index. Add variants at the end;
//! any other change needs a new version, and a reader for the old one. Content is named by the codes of its ids.
//! Wide numbers have a fixed width, so that their growth does not shift the bytes after them.

use super::hue::HueCode;
use crate::game::Controls;
use crate::games::dungeon::content::ContentCode;
use crate::games::dungeon::floors::{FloorMap, RoomKind};
use crate::games::dungeon::space::{COLUMNS, ROWS};
use crate::games::dungeon::terrain::Tile;
use serde::{Deserialize, Serialize};
use std::borrow::Cow;

/// Places and lengths are in frame units: sixteenths of a tile, so that any place in a room fits in two bytes.
pub const UNITS_PER_TILE: i32 = 16;
/// What a full meter reads, such as that of a dodge which is ready.
pub const FULL_METER: u8 = 5;

/// How a [`Drawable`] is drawn, and so what its `size` and `phase` mean.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum DrawShape {
    /// Padding.
    #[default]
    Nothing,
    /// Its `art`. `size` is a price in coins, or 0 for no price.
    Sprite,
    /// A sprite whose `size` is a price in health.
    Bargain,
    /// A sprite under a crown of its `hue`.
    Champion,
    /// A sprite whose `size` is the seat.
    Hero,
    /// A fallen hero. `phase` is the seat, and `size` how near revival is, out of 8.
    Grave,
    /// The weapon in a hero's hand, `size` long. `phase` is 1 for a blade and 0 for a gun.
    HeldWeapon,
    /// A dotted line, `size` long, that shows where an enemy will shoot.
    Aim,
    /// The ground that an enemy will charge over, `size` long. `phase` is half its width.
    Lane,
    /// A blade's sweep. For this and the next two, `size` is the reach and `phase` the age, from 0 to 2.
    Swing,
    /// A blade's stab.
    Thrust,
    /// A blade's full circle.
    Whirl,
    /// Ground that is about to be struck. For this and the next three, `size` is the radius and `phase` the age,
    /// from 0 to 3.
    Mark,
    /// An explosion.
    Blast,
    /// A thin ring that spreads.
    Flare,
    /// The pieces of a slain enemy, in the colours of its `art`.
    Remains,
    /// Lightning, `size` long.
    Lightning,
    /// A ring of `hue`, of radius `size`.
    Halo,
    /// The name of the item, realm or pickup that `art` stands for, over its place. `size` is the width that it may take.
    Name,
}

/// The condition of a hero or an enemy, which changes the colours of its sprite.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Appearance {
    #[default]
    Plain,
    /// An enemy that has just been hit.
    Struck,
    WindingUp,
    Chilled,
    Burning,
    Enraged,
    /// A hero who has just been hit.
    Hurt,
    /// A hero who is away or blinking, or a pickup that cannot be taken yet.
    Faded,
    Poisoned,
    Stunned,
    Armoured,
    Dodging,
}

/// Anything that is drawn over the room's tiles.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Drawable {
    pub shape: DrawShape,
    pub art: ContentCode,
    /// For the parts that have no colour of their own.
    pub hue: HueCode,
    /// See [`DrawShape`].
    pub size: u8,
    /// In 64ths of a circle, clockwise from the right.
    pub angle: u8,
    /// It faces left.
    pub mirrored: bool,
    pub appearance: Appearance,
    /// Which picture of its animation is shown, unless its [`DrawShape`] says otherwise.
    pub phase: u8,
    /// Its middle, in frame units.
    pub x: u8,
    pub y: u8,
}

/// What stays put while the party is in a room.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct RoomScenery {
    pub tiles: [[Tile; COLUMNS]; ROWS],
    pub realm: ContentCode,
    /// The floor, counted from 0.
    pub depth: u8,
    /// The room's index on the floor's grid.
    pub place: u8,
    pub kind: RoomKind,
    /// The kind of room behind each side.
    pub neighbours: [RoomKind; 4],
    /// The doors are shut and the hazards are awake.
    pub is_fighting: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Health {
    pub current: u8,
    pub max: u8,
    /// Each takes one hit in place of a heart.
    pub wards: u8,
    /// The player's connection has dropped.
    pub is_away: bool,
}

impl Health {
    pub fn is_last_heart(self) -> bool {
        self.current == 1 && self.wards == 0
    }
}

/// What a hero fights with, and how ready it is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Kit {
    pub class: ContentCode,
    /// The far weapon, and the close one.
    pub weapons: [ContentCode; 2],
    pub holds_close_weapon: bool,
    /// These two are ready at [`FULL_METER`].
    pub dodge_meter: u8,
    pub ability_meter: u8,
    /// The default code if there is none.
    pub active_item: ContentCode,
    /// The rooms to clear until it is ready.
    pub item_wait: u8,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct HeroStatus {
    pub health: Health,
    pub kit: Kit,
    pub controls: Controls,
    /// The hues of what is worn on the head, the back and the feet.
    pub worn: [HueCode; 3],
    /// The round trip in milliseconds, or 0 if it is not known.
    #[serde(with = "postcard::fixint::le")]
    pub ping: u16,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct PartyStatus {
    /// How many the level has.
    pub floors: u8,
    pub hero_count: u8,
    /// The heroes can dodge, and have abilities.
    pub has_skills: bool,
    /// By seat.
    pub heroes: [HeroStatus; 4],
    #[serde(with = "postcard::fixint::le")]
    pub coins: u16,
    #[serde(with = "postcard::fixint::le")]
    pub score: u32,
    /// How long the room has held still, as for a boss's entrance. The clock leaves this out.
    #[serde(with = "postcard::fixint::le")]
    pub frozen_millis: u32,
}

impl PartyStatus {
    /// The heroes in the party: one to four, even in a damaged frame.
    pub fn party(&self) -> &[HeroStatus] {
        let count = usize::from(self.hero_count).clamp(1, self.heroes.len());
        &self.heroes[..count]
    }
}

/// The line below the room. It is not shown if its title is empty.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Caption {
    /// Out of 255, or 0 if this is not a boss's health bar.
    pub boss_health: u8,
    pub coin_price: u8,
    pub health_price: u8,
    pub title: Cow<'static, str>,
    pub text: Cow<'static, str>,
    /// Shown in brackets at the end.
    pub note: Cow<'static, str>,
}

/// What a banner announces, which gives it its colour.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum BannerKind {
    /// There is no banner.
    #[default]
    Hidden,
    Neutral,
    Danger,
    Reward,
    Discovery,
    /// The sunrise that ends a run. It takes the whole room's place.
    Victory,
}

/// Large words across the room.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct RoomBanner {
    pub kind: BannerKind,
    pub title: Cow<'static, str>,
    pub text: Cow<'static, str>,
    /// How far a victory's sun has risen, up to [`FULL_METER`].
    pub sunrise: u8,
}

/// Stored in this order.
#[derive(Clone, Copy)]
pub enum DrawLayer {
    Pickups,
    Warnings,
    Bursts,
    Foes,
    /// What heroes fire.
    Shots,
    Heroes,
    /// What enemies fire.
    Bolts,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct DungeonFrame {
    pub room: RoomScenery,
    pub map: FloorMap,
    pub status: PartyStatus,
    /// By [`DrawLayer`].
    pub layers: [Vec<Drawable>; 7],
    /// By seat: their pairs, and then their items, the newest first.
    pub belongings: [Vec<ContentCode>; 4],
    pub banner: RoomBanner,
    /// By seat.
    pub captions: [Caption; 4],
}

impl DungeonFrame {
    /// Without the padding that a stored frame has.
    pub fn layer(&self, layer: DrawLayer) -> impl Iterator<Item = Drawable> + Clone + '_ {
        let drawables = self.layers[layer as usize].iter().copied();
        drawables.filter(|drawable| drawable.shape != DrawShape::Nothing)
    }

    pub fn add(&mut self, layer: DrawLayer, drawable: Drawable) {
        self.layers[layer as usize].push(drawable);
    }
}
