//! A room's tiles: what they stop, and the ways round them.

use super::space::{COLUMNS, MIDDLE, Point, Side, TILE, TILE_COUNT, TileIndex, is_inside};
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
    /// Flowing water, which carries a hero along.
    Current,
    Mirror,
    /// A wall that hides a door.
    Crack,
}

/// How layouts and saves write each tile, in the order of [`Tile`].
const SYMBOLS: [(char, Tile); 12] = [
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

/// A way of getting about, as the set of tiles that it can enter: one bit for each [`Tile`].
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
        Self(self.0 | (1 << tile as u16))
    }

    pub fn enters(self, tile: Tile) -> bool {
        self.0 & (1 << tile as u16) != 0
    }
}

/// The tiles of a room, in reading order.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Terrain(pub [Tile; TILE_COUNT]);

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
    pub fn rebound(&self, at: Point, velocity: Point) -> Point {
        let Point { x, y } = velocity;
        let can_move_sideways = Passage::SHOT.enters(self.at(at + Point::new(x, 0)));
        if can_move_sideways {
            Point::new(x, -y)
        } else {
            Point::new(-x, y)
        }
    }

    pub fn at(&self, point: Point) -> Tile {
        self.0[point.tile()]
    }

    /// Whether a square can stand with its middle at `at`. Only its corners are tested.
    pub fn fits(&self, at: Point, half_width: i32, passage: Passage) -> bool {
        let to_corner = Point::new(half_width, half_width);
        let top_left = (at - to_corner).tile();
        let bottom_right = (at + to_corner).tile();
        let columns = bottom_right % COLUMNS - top_left % COLUMNS;
        let corners = [
            top_left,
            top_left + columns,
            bottom_right - columns,
            bottom_right,
        ];
        corners
            .into_iter()
            .all(|corner| passage.enters(self.0[corner]))
    }

    /// Moves a square by `by`. If that is blocked, it moves along whichever axis is free.
    pub fn slide(&self, from: Point, by: Point, half_width: i32, passage: Passage) -> Point {
        if self.fits(from + by, half_width, passage) {
            return from + by;
        }
        let mut at = from;
        for part in [Point::new(by.x, 0), Point::new(0, by.y)] {
            if part != Point::ZERO && self.fits(at + part, half_width, passage) {
                at += part;
            }
        }
        at
    }

    /// Whether the straight line between two places can be travelled. It is tested every quarter of a tile.
    pub fn is_clear(&self, from: Point, to: Point, passage: Passage) -> bool {
        let way = to - from;
        let samples = way.x.abs().max(way.y.abs()) / (TILE / 4) + 1;
        (1..samples).all(|sample| passage.enters(self.at(from + way.scaled(sample, samples))))
    }

    /// Whether a missile that leaves `from` at `velocity` gets `distance` far. It is followed step by step, as it
    /// would fly, because a line that is only sampled can slip past the corner of a rock.
    pub fn is_flight_clear(&self, from: Point, velocity: Point, distance: i32) -> bool {
        let steps = distance / velocity.length().max(1);
        (1..=steps).all(|step| Passage::SHOT.enters(self.at(from + velocity.scaled(step, 1))))
    }

    /// The tiles that can be stood on without harm.
    pub fn safe_tiles(&self) -> impl Iterator<Item = TileIndex> {
        (0..TILE_COUNT).filter(|&spot| Passage::CAREFUL.enters(self.0[spot]))
    }

    /// `at` if it is harmless ground, else the middle of the nearest tile that is.
    pub fn safe_place_near(&self, at: Point) -> Point {
        if self.fits(at, TILE * 2 / 5, Passage::CAREFUL) {
            return at;
        }
        self.safe_tiles()
            .map(Point::centre_of)
            .min_by_key(|floor| floor.distance_squared(at))
            .unwrap_or(at)
    }
}

/// Which way a current runs on this tile: clockwise round the room.
pub fn current_direction(tile: TileIndex) -> Side {
    let Point { x, y } = Point::centre_of(tile) - MIDDLE;
    // A diagonal from each corner parts the room's left and right ends from its top and bottom. The room is four tiles
    // wider than it is tall, so the diagonals meet two tiles from the middle.
    let beyond_diagonal = x.abs() - 2 * TILE - y.abs();
    // On a diagonal, the current has already turned the corner.
    let turns_into_end = (x > 0) == (y <= 0);
    let is_at_end = beyond_diagonal > 0 || (beyond_diagonal == 0 && turns_into_end);

    if is_at_end {
        if x > 0 { Side::Down } else { Side::Up }
    } else if y > 0 {
        Side::Left
    } else {
        Side::Right
    }
}

impl Tile {
    fn from_symbol(symbol: char) -> Option<Self> {
        let &(_, tile) = SYMBOLS.iter().find(|&&(known, _)| known == symbol)?;
        Some(tile)
    }

    fn symbol(self) -> char {
        let (symbol, _) = SYMBOLS[self as usize];
        symbol
    }
}

/// Rows of symbols, with white space between them.
impl TryFrom<String> for Terrain {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        let error = || format!("a room must be {TILE_COUNT} known tiles");
        let mut tiles = Vec::with_capacity(TILE_COUNT);
        for symbol in text.chars().filter(|symbol| !symbol.is_whitespace()) {
            tiles.push(Tile::from_symbol(symbol).ok_or_else(error)?);
        }
        tiles.try_into().map(Self).map_err(|_| error())
    }
}

impl From<Terrain> for String {
    fn from(terrain: Terrain) -> Self {
        let mut text = String::new();
        for row in terrain.0.chunks(COLUMNS) {
            text.extend(row.iter().map(|tile| tile.symbol()));
            text.push(' ');
        }
        text
    }
}

/// How many tiles' walk each tile is from the nearest goal.
#[derive(Clone, Debug)]
pub struct DistanceMap(pub [u8; TILE_COUNT]);

impl Default for DistanceMap {
    fn default() -> Self {
        Self([Self::UNREACHABLE; TILE_COUNT])
    }
}

impl DistanceMap {
    /// The distance of a tile from which no goal can be reached.
    pub const UNREACHABLE: u8 = u8::MAX;

    /// Searches breadth-first from all the goals at once.
    pub fn to(
        goals: impl IntoIterator<Item = TileIndex>,
        terrain: &Terrain,
        passage: Passage,
    ) -> Self {
        let mut distances = [Self::UNREACHABLE; TILE_COUNT];
        // Each tile is queued at most once, so an array will do, and a step allocates nothing.
        let mut queue = [0u8; TILE_COUNT];
        let mut head = 0;
        let mut tail = 0;
        for goal in goals {
            if is_inside(goal) && distances[goal] != 0 {
                distances[goal] = 0;
                queue[tail] = goal as u8;
                tail += 1;
            }
        }

        while head < tail {
            let from = usize::from(queue[head]);
            head += 1;
            for next in [from - COLUMNS, from - 1, from + 1, from + COLUMNS] {
                if distances[next] == Self::UNREACHABLE
                    && passage.enters(terrain.0[next])
                    && is_inside(next)
                {
                    distances[next] = distances[from] + 1;
                    queue[tail] = next as u8;
                    tail += 1;
                }
            }
        }
        Self(distances)
    }

    /// Of `from` and the eight tiles around it, the one that is nearest a goal.
    pub fn next_tile(&self, from: TileIndex) -> TileIndex {
        if !is_inside(from) {
            return from;
        }
        let is_open = |tile: TileIndex| tile == from || self.0[tile] != Self::UNREACHABLE;
        let mut best = from;
        for vertical in [from, from - COLUMNS, from + COLUMNS] {
            for horizontal in [from, from - 1, from + 1] {
                // Both moves at once. Each must be open alone, so that a diagonal cuts no corner.
                let next = vertical + horizontal - from;
                if self.0[next] < self.0[best] && is_open(vertical) && is_open(horizontal) {
                    best = next;
                }
            }
        }
        best
    }
}
