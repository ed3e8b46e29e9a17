//! A room's tiles: what they stop, and the ways round them.

use super::space::{COLUMNS, MIDDLE, Point, SPOTS, Side, Spot, TILE, is_inside};
use serde::{Deserialize, Serialize};

/// Replays store the variant's index: add new ones at the end.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Tile {
    #[default]
    Floor,
    Wall,
    Door,
    Rock,
    Pit,
    Spikes,
    Web,
    Ice,
    Vent,
    Current,
    Mirror,
    /// A wall that hides a door.
    Crack,
}

const SIGNS: [(char, Tile); 12] = [
    ('.', Tile::Floor),
    ('#', Tile::Wall),
    ('+', Tile::Door),
    ('O', Tile::Rock),
    ('_', Tile::Pit),
    ('^', Tile::Spikes),
    ('x', Tile::Web),
    ('i', Tile::Ice),
    ('v', Tile::Vent),
    ('~', Tile::Current),
    ('M', Tile::Mirror),
    ('%', Tile::Crack),
];

/// How something gets about, as the set of tiles that it can enter.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Passage(u16);

impl Passage {
    /// A walk that never hurts.
    pub const CAREFUL: Self = Self(0)
        .and(Tile::Floor)
        .and(Tile::Web)
        .and(Tile::Ice)
        .and(Tile::Current);
    pub const WALK: Self = Self::CAREFUL.and(Tile::Spikes).and(Tile::Vent);
    /// A hero's walk while the doors are open.
    pub const LEAVE: Self = Self::WALK.and(Tile::Door);
    pub const SHOT: Self = Self::WALK.and(Tile::Pit);
    pub const FLIGHT: Self = Self::SHOT.and(Tile::Rock).and(Tile::Mirror);

    const fn and(self, tile: Tile) -> Self {
        Self(self.0 | 1 << tile as u16)
    }

    pub fn enters(self, tile: Tile) -> bool {
        self.0 & 1 << tile as u16 != 0
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Terrain(pub [Tile; SPOTS]);

impl Terrain {
    pub fn empty() -> Self {
        Self(std::array::from_fn(|spot| {
            if is_inside(spot) {
                Tile::Floor
            } else {
                Tile::Wall
            }
        }))
    }

    pub fn cut_door(&mut self, side: Side) {
        for spot in side.doorway() {
            self.0[spot] = Tile::Door;
        }
    }

    /// The velocity of something at `at` after it has come off what it was about to hit.
    pub fn rebound(&self, at: Point, Point { x, y }: Point) -> Point {
        let passes_across = Passage::SHOT.enters(self.at(at + Point::new(x, 0)));
        if passes_across {
            Point::new(x, -y)
        } else {
            Point::new(-x, y)
        }
    }

    pub fn at(&self, point: Point) -> Tile {
        self.0[point.spot()]
    }

    /// Whether a square that reaches `half` from its middle can stand at `at`.
    pub fn fits(&self, at: Point, half: i32, passage: Passage) -> bool {
        let first = (at - Point::new(half, half)).spot();
        let last = (at + Point::new(half, half)).spot();
        let width = last % COLUMNS - first % COLUMNS;
        [first, first + width, last - width, last]
            .into_iter()
            .all(|spot| passage.enters(self.0[spot]))
    }

    /// Moves such a square as far along each axis as it is free to go.
    pub fn slide(&self, from: Point, by: Point, half: i32, passage: Passage) -> Point {
        if self.fits(from + by, half, passage) {
            return from + by;
        }
        [Point::new(by.x, 0), Point::new(0, by.y)]
            .into_iter()
            .fold(from, |at, part| {
                if part != Point::ZERO && self.fits(at + part, half, passage) {
                    at + part
                } else {
                    at
                }
            })
    }

    pub fn is_clear(&self, from: Point, to: Point, passage: Passage) -> bool {
        let way = to - from;
        let samples = way.x.abs().max(way.y.abs()) / (TILE / 4) + 1;
        (1..samples).all(|sample| passage.enters(self.at(from + way.scaled(sample, samples))))
    }

    /// The harmless ground.
    pub fn floor_spots(&self) -> impl Iterator<Item = Spot> {
        (0..SPOTS).filter(|&spot| Passage::CAREFUL.enters(self.0[spot]))
    }

    /// `at` if it is harmless ground, else the middle of the nearest tile that is.
    pub fn floor_near(&self, at: Point) -> Point {
        if self.fits(at, TILE * 2 / 5, Passage::CAREFUL) {
            return at;
        }
        self.floor_spots()
            .map(Point::of)
            .min_by_key(|floor| floor.distance_squared(at))
            .unwrap_or(at)
    }
}

/// Which way a current runs on this tile: clockwise round the room.
pub fn current(spot: Spot) -> Side {
    let Point { x, y } = Point::of(spot) - MIDDLE;
    // The room is four tiles wider than it is tall, so the corners' diagonals start two tiles from the middle.
    let beyond_diagonal = x.abs() - 2 * TILE - y.abs();
    match (
        beyond_diagonal > 0 || beyond_diagonal == 0 && (x > 0) == (y <= 0),
        x > 0,
        y > 0,
    ) {
        (true, true, _) => Side::Down,
        (true, false, _) => Side::Up,
        (false, _, true) => Side::Left,
        (false, _, false) => Side::Right,
    }
}

/// Rows of signs, with white space between them.
impl TryFrom<String> for Terrain {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        let tile = |sign| {
            SIGNS
                .iter()
                .find(|known| known.0 == sign)
                .map(|known| known.1)
        };
        let tiles: Option<Vec<Tile>> = text
            .split_whitespace()
            .flat_map(str::chars)
            .map(tile)
            .collect();
        let tiles = tiles.and_then(|tiles| tiles.try_into().ok());
        tiles
            .map(Self)
            .ok_or_else(|| format!("a room must be {SPOTS} known tiles"))
    }
}

impl From<Terrain> for String {
    fn from(terrain: Terrain) -> Self {
        let rows = terrain.0.chunks(COLUMNS);
        rows.flat_map(|row| row.iter().map(|&tile| SIGNS[tile as usize].0).chain([' ']))
            .collect()
    }
}

/// How many tiles each tile is from the nearest goal.
#[derive(Clone, Debug)]
pub struct Flow(pub [u8; SPOTS]);

impl Default for Flow {
    fn default() -> Self {
        Self([Self::CUT_OFF; SPOTS])
    }
}

impl Flow {
    pub const CUT_OFF: u8 = u8::MAX;

    pub fn to(goals: impl IntoIterator<Item = Spot>, terrain: &Terrain, passage: Passage) -> Self {
        let mut flow = Self::default();
        let mut queue = [0u8; SPOTS];
        let mut done = 0;
        let mut queued = 0;
        for goal in goals {
            if is_inside(goal) && std::mem::replace(&mut flow.0[goal], 0) != 0 {
                queue[queued] = goal as u8;
                queued += 1;
            }
        }
        while done < queued {
            let from = usize::from(queue[done]);
            done += 1;
            for next in [from - COLUMNS, from - 1, from + 1, from + COLUMNS] {
                if flow.0[next] == Self::CUT_OFF
                    && passage.enters(terrain.0[next])
                    && is_inside(next)
                {
                    flow.0[next] = flow.0[from] + 1;
                    queue[queued] = next as u8;
                    queued += 1;
                }
            }
        }
        flow
    }

    /// The tile beside `from` that is nearest a goal, cutting no corner.
    pub fn next(&self, from: Spot) -> Spot {
        if !is_inside(from) {
            return from;
        }
        let mut best = from;
        for row in [from, from - COLUMNS, from + COLUMNS] {
            for (next, beside) in [(row, from), (row - 1, from - 1), (row + 1, from + 1)] {
                let open = |spot: Spot| spot == from || self.0[spot] != Self::CUT_OFF;
                if self.0[next] < self.0[best] && open(row) && open(beside) {
                    best = next;
                }
            }
        }
        best
    }
}
