//! Places and directions in a room, in whole numbers so that every machine agrees.

use serde::{Deserialize, Serialize};
use std::ops::{Add, AddAssign, Sub};

/// At 60 steps a second, this makes a speed in units a step read as tenths of a tile a second.
pub const TILE: i32 = 600;
pub const COLUMNS: usize = 15;
pub const ROWS: usize = 11;
pub const SPOTS: usize = COLUMNS * ROWS;
pub const MIDDLE: Point = Point::of(spot(7, 5));
/// Angles are counted in these parts of a circle, clockwise.
pub const CIRCLE: i32 = 64;

/// A tile's index in reading order.
pub type Spot = usize;

pub const fn spot(column: usize, row: usize) -> Spot {
    row * COLUMNS + column
}

/// Whether the tile lies within the walls.
pub fn is_inside(spot: Spot) -> bool {
    (1..COLUMNS - 1).contains(&(spot % COLUMNS)) && (1..ROWS - 1).contains(&(spot / COLUMNS))
}

/// A place or a velocity. Saves hold 16 bits of each part, so none can make a sum overflow.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "[i16; 2]", into = "[i16; 2]")]
pub struct Point {
    pub x: i32,
    pub y: i32,
}

/// A quarter of a sine wave, in 1024ths.
const SINE: [i32; 17] = [
    0, 100, 200, 297, 392, 483, 569, 650, 724, 792, 851, 903, 946, 980, 1004, 1019, 1024,
];

fn sine(angle: i32) -> i32 {
    let within_half = angle.rem_euclid(CIRCLE / 2);
    let size = SINE[within_half.min(CIRCLE / 2 - within_half) as usize];
    if angle.rem_euclid(CIRCLE) < CIRCLE / 2 {
        size
    } else {
        -size
    }
}

impl Point {
    pub const ZERO: Self = Self::new(0, 0);

    pub const fn new(x: i32, y: i32) -> Self {
        Self { x, y }
    }

    /// The middle of a tile.
    pub const fn of(spot: Spot) -> Self {
        Self::new(
            (spot % COLUMNS) as i32 * TILE + TILE / 2,
            (spot / COLUMNS) as i32 * TILE + TILE / 2,
        )
    }

    /// The tile here, or the nearest one.
    pub fn spot(self) -> Spot {
        let index =
            |value: i32, count: usize| (value.max(0) as usize / TILE as usize).min(count - 1);
        spot(index(self.x, COLUMNS), index(self.y, ROWS))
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

    /// Within what a save can hold, and a room's length of the room.
    pub fn clamped(self) -> Self {
        const FAR: i32 = COLUMNS as i32 * TILE;
        Self::new(self.x.clamp(-FAR, 2 * FAR), self.y.clamp(-FAR, 2 * FAR))
    }

    pub fn turned(self, angle: i32) -> Self {
        let sin = sine(angle);
        let cos = sine(angle + CIRCLE / 4);
        Self::new(
            (self.x * cos - self.y * sin) / 1024,
            (self.x * sin + self.y * cos) / 1024,
        )
    }

    /// Clockwise from the right, from 0 to under [`CIRCLE`].
    pub fn angle(self) -> i32 {
        let folded = Self::new(self.x.abs(), self.y.abs());
        let along = |&angle: &usize| folded.dot(Self::new(SINE[16 - angle], SINE[angle]));
        let angle = (0..SINE.len()).max_by_key(along).unwrap_or(0) as i32;
        let angle = if self.x < 0 {
            CIRCLE / 2 - angle
        } else {
            angle
        };
        (if self.y < 0 { -angle } else { angle }).rem_euclid(CIRCLE)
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
        Self::ALL[(self as usize + 2) % 4]
    }

    pub fn is_upright(self) -> bool {
        matches!(self, Self::Up | Self::Down)
    }

    pub fn heading(self) -> Heading {
        [Heading(0, -1), Heading(1, 0), Heading(0, 1), Heading(-1, 0)][self as usize]
    }

    /// The middle one of the three tiles of the door on this side.
    pub fn door(self) -> Spot {
        [spot(7, 0), spot(14, 5), spot(7, 10), spot(0, 5)][self as usize]
    }

    pub fn doorway(self) -> [Spot; 3] {
        let along = if self.is_upright() { 1 } else { COLUMNS };
        [self.door() - along, self.door(), self.door() + along]
    }

    /// Where a hero stands who has just come in by the door on this side.
    pub fn threshold(self) -> Point {
        Point::of(self.door()) - self.heading().times(TILE)
    }
}

/// One of eight directions, or none: the signs of x and y.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Heading(pub i8, pub i8);

impl Heading {
    pub const NONE: Self = Self(0, 0);

    /// The nearest of the eight to `way`.
    pub fn towards(way: Point) -> Self {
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

    pub fn and(self, other: Self) -> Self {
        Self(
            self.0.saturating_add(other.0).signum(),
            self.1.saturating_add(other.1).signum(),
        )
    }

    /// A diagonal is no longer than `length`.
    pub fn times(self, length: i32) -> Point {
        let length = if self.0 != 0 && self.1 != 0 {
            length * 181 / 256
        } else {
            length
        };
        Point::new(
            i32::from(self.0.signum()) * length,
            i32::from(self.1.signum()) * length,
        )
    }
}
