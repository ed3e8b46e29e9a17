//! Places and directions in a room, in whole numbers so that every machine agrees.

use serde::{Deserialize, Serialize};
use std::ops::{Add, AddAssign, Sub};

/// The width of a tile, in the units of a [`Point`]. At 60 steps a second, it makes a speed in units a step read as
/// tenths of a tile a second.
pub const TILE: i32 = 600;
/// The size of a room in tiles, with its walls.
pub const COLUMNS: usize = 15;
pub const ROWS: usize = 11;
pub const TILE_COUNT: usize = COLUMNS * ROWS;
pub const MIDDLE: Point = Point::centre_of(tile_index(COLUMNS / 2, ROWS / 2));
/// Angles are counted in these parts of a circle, clockwise.
pub const FULL_TURN: i32 = 64;

/// A tile's index in reading order.
pub type TileIndex = usize;

pub const fn tile_index(column: usize, row: usize) -> TileIndex {
    row * COLUMNS + column
}

/// Whether the tile lies within the walls.
pub fn is_inside(spot: TileIndex) -> bool {
    (1..COLUMNS - 1).contains(&(spot % COLUMNS)) && (1..ROWS - 1).contains(&(spot / COLUMNS))
}

/// A place or a velocity, with y downwards. Saves hold 16 bits of each part, so no saved value can make a sum overflow.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "[i16; 2]", into = "[i16; 2]")]
pub struct Point {
    pub x: i32,
    pub y: i32,
}

/// The value of [`sine`] at a right angle.
const SINE_SCALE: i32 = 1024;
/// The sine of each angle from none to a right angle.
const SINE: [i32; 17] = [
    0, 100, 200, 297, 392, 483, 569, 650, 724, 792, 851, 903, 946, 980, 1004, 1019, 1024,
];

fn sine(angle: i32) -> i32 {
    let within_half = angle.rem_euclid(FULL_TURN / 2);
    let within_quarter = within_half.min(FULL_TURN / 2 - within_half);
    let size = SINE[within_quarter as usize];
    if angle.rem_euclid(FULL_TURN) < FULL_TURN / 2 {
        size
    } else {
        -size
    }
}

fn cosine(angle: i32) -> i32 {
    sine(angle + FULL_TURN / 4)
}

impl Point {
    pub const ZERO: Self = Self::new(0, 0);

    pub const fn new(x: i32, y: i32) -> Self {
        Self { x, y }
    }

    /// The middle of a tile.
    pub const fn centre_of(spot: TileIndex) -> Self {
        Self::new(
            (spot % COLUMNS) as i32 * TILE + TILE / 2,
            (spot / COLUMNS) as i32 * TILE + TILE / 2,
        )
    }

    /// The tile here, or the nearest one.
    pub fn tile(self) -> TileIndex {
        let column = (self.x / TILE).clamp(0, COLUMNS as i32 - 1);
        let row = (self.y / TILE).clamp(0, ROWS as i32 - 1);
        tile_index(column as usize, row as usize)
    }

    pub fn dot(self, other: Self) -> i64 {
        i64::from(self.x) * i64::from(other.x) + i64::from(self.y) * i64::from(other.y)
    }

    pub fn length(self) -> i32 {
        self.dot(self).unsigned_abs().isqrt() as i32
    }

    pub fn distance_squared(self, other: Self) -> i64 {
        (self - other).dot(self - other)
    }

    pub fn is_near(self, other: Self, distance: i32) -> bool {
        self.distance_squared(other) < i64::from(distance).pow(2)
    }

    /// Multiplied by the fraction `times / over`.
    pub fn scaled(self, times: i32, over: i32) -> Self {
        let scale = |value: i32| (i64::from(value) * i64::from(times) / i64::from(over)) as i32;
        Self::new(scale(self.x), scale(self.y))
    }

    /// The same direction at another length. Zero points right.
    pub fn resized(self, length: i32) -> Self {
        match self.length() {
            0 => Self::new(length, 0),
            own => self.scaled(length, own),
        }
    }

    /// Brought to within a room's width of the room, which is within what a save can hold.
    pub fn clamped(self) -> Self {
        const FAR: i32 = COLUMNS as i32 * TILE;
        Self::new(self.x.clamp(-FAR, 2 * FAR), self.y.clamp(-FAR, 2 * FAR))
    }

    pub fn turned(self, angle: i32) -> Self {
        let sin = sine(angle);
        let cos = cosine(angle);
        Self::new(
            (self.x * cos - self.y * sin) / SINE_SCALE,
            (self.x * sin + self.y * cos) / SINE_SCALE,
        )
    }

    /// Clockwise from the right, from 0 to under [`FULL_TURN`].
    pub fn angle(self) -> i32 {
        // Mirror it into the first quarter, find the angle that it lies most nearly along, and mirror that back.
        let mirrored = Self::new(self.x.abs(), self.y.abs());
        let mut angle = (0..=FULL_TURN / 4)
            .max_by_key(|&angle| mirrored.dot(Self::new(cosine(angle), sine(angle))))
            .unwrap_or(0);
        if self.x < 0 {
            angle = FULL_TURN / 2 - angle;
        }
        if self.y < 0 {
            angle = -angle;
        }
        angle.rem_euclid(FULL_TURN)
    }
}

impl From<[i16; 2]> for Point {
    fn from([x, y]: [i16; 2]) -> Self {
        Self::new(x.into(), y.into())
    }
}

impl From<Point> for [i16; 2] {
    fn from(point: Point) -> Self {
        [point.x as i16, point.y as i16]
    }
}

impl Add for Point {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self::new(self.x + other.x, self.y + other.y)
    }
}

impl AddAssign for Point {
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl Sub for Point {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self::new(self.x - other.x, self.y - other.y)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Side {
    Up,
    Right,
    Down,
    Left,
}

impl Side {
    pub const ALL: [Self; 4] = [Self::Up, Self::Right, Self::Down, Self::Left];

    pub fn opposite(self) -> Self {
        match self {
            Self::Up => Self::Down,
            Self::Right => Self::Left,
            Self::Down => Self::Up,
            Self::Left => Self::Right,
        }
    }

    /// Whether it is up or down.
    pub fn is_vertical(self) -> bool {
        matches!(self, Self::Up | Self::Down)
    }

    pub fn heading(self) -> Heading {
        match self {
            Self::Up => Heading(0, -1),
            Self::Right => Heading(1, 0),
            Self::Down => Heading(0, 1),
            Self::Left => Heading(-1, 0),
        }
    }

    /// The middle one of the three tiles of the door on this side.
    pub fn door(self) -> TileIndex {
        match self {
            Self::Up => tile_index(COLUMNS / 2, 0),
            Self::Right => tile_index(COLUMNS - 1, ROWS / 2),
            Self::Down => tile_index(COLUMNS / 2, ROWS - 1),
            Self::Left => tile_index(0, ROWS / 2),
        }
    }

    /// The three tiles of the door on this side.
    pub fn doorway(self) -> [TileIndex; 3] {
        let along = if self.is_vertical() { 1 } else { COLUMNS };
        [self.door() - along, self.door(), self.door() + along]
    }

    /// Where a hero stands who has just come in by the door on this side.
    pub fn entry_point(self) -> Point {
        Point::centre_of(self.door()) - self.heading().with_length(TILE)
    }
}

/// One of eight directions, or none: the signs of x and y.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Heading(pub i8, pub i8);

impl Heading {
    pub const NONE: Self = Self(0, 0);

    /// The nearest of the eight to `way`.
    pub fn towards(way: Point) -> Self {
        // 5/12 is about the tangent of 22.5°, which is half way from an axis to a diagonal.
        let sign = |along: i32, other: i32| {
            if along.abs() * 12 > other.abs() * 5 {
                along.signum() as i8
            } else {
                0
            }
        };
        Self(sign(way.x, way.y), sign(way.y, way.x))
    }

    pub fn is_some(self) -> bool {
        self != Self::NONE
    }

    /// Both directions at once. Opposite ones cancel.
    pub fn combined_with(self, other: Self) -> Self {
        Self(
            self.0.saturating_add(other.0).signum(),
            self.1.saturating_add(other.1).signum(),
        )
    }

    pub fn is_diagonal(self) -> bool {
        self.0 != 0 && self.1 != 0
    }

    /// A vector of this length, in this direction.
    pub fn with_length(self, length: i32) -> Point {
        // 181/256 is about 1/√2.
        let per_axis = if self.is_diagonal() {
            length * 181 / 256
        } else {
            length
        };
        Point::new(
            i32::from(self.0.signum()) * per_axis,
            i32::from(self.1.signum()) * per_axis,
        )
    }
}
