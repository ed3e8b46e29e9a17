//! Where the bot wants to be, and how far any place is from there.

use crate::games::dungeon::rules::Fight;
use crate::games::dungeon::space::{Heading, Point, TILE, TileIndex, is_inside};
use crate::games::dungeon::terrain::{DistanceMap, Passage, Terrain};

/// The bot would rather not shoot from nearer than this.
const MIN_SHOOTING_TILES: i32 = 3;
/// A tile that is cut off counts as this far away.
const MAX_PATH_TILES: u8 = 30;

#[derive(Clone, Copy)]
pub enum BotDestination {
    Place(Point),
    /// Anywhere from which the close weapon can hit the target.
    StrikingRange {
        target: Point,
        reach: i32,
    },
    /// Anywhere from which the far weapon can.
    ShootingRange {
        target: Point,
        max_tiles: i32,
    },
}

/// The directions in which the hero's attacks can find an enemy.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum AimAngles {
    Four,
    Eight,
    Any,
}

/// The eight directions, and standing still.
pub fn all_headings() -> impl Iterator<Item = Heading> {
    (-1..=1).flat_map(|x| (-1..=1).map(move |y| Heading(x, y)))
}

/// The harmless tiles that are in line with `target`, with nothing in the way of a shot.
fn firing_positions(
    terrain: &Terrain,
    target: Point,
    max_tiles: i32,
    angles: AimAngles,
) -> Vec<TileIndex> {
    let min_tiles = MIN_SHOOTING_TILES.min(max_tiles);
    let mut positions = Vec::new();
    for heading in all_headings() {
        let is_diagonal = heading.0 != 0 && heading.1 != 0;
        if heading == Heading::NONE || (is_diagonal && angles == AimAngles::Four) {
            continue;
        }
        for tiles in 1..=max_tiles {
            let at = target + heading.with_length(tiles * TILE);
            let tile = terrain.at(at);
            if !Passage::SHOT.enters(tile) {
                break;
            }
            if tiles >= min_tiles && Passage::CAREFUL.enters(tile) {
                positions.push(at.tile());
            }
        }
    }
    positions
}

pub struct Navigator<'a> {
    terrain: &'a Terrain,
    destination: BotDestination,
    angles: AimAngles,
    /// How many tiles each tile is from one of the destination's.
    distances: DistanceMap,
}

impl<'a> Navigator<'a> {
    pub fn new(fight: &'a Fight, destination: BotDestination, angles: AimAngles) -> Self {
        let terrain = &fight.terrain;
        let nearest_floor = |at| vec![terrain.safe_place_near(at).tile()];
        let goal_tiles = match destination {
            BotDestination::Place(target) | BotDestination::StrikingRange { target, .. } => {
                nearest_floor(target)
            }
            BotDestination::ShootingRange { target, max_tiles } => {
                let positions = firing_positions(terrain, target, max_tiles, angles);
                if positions.is_empty() {
                    nearest_floor(target)
                } else {
                    positions
                }
            }
        };
        // Spikes and vents hurt only during a fight.
        let passage = if fight.is_on() {
            Passage::CAREFUL
        } else {
            Passage::WALK
        };
        Self {
            terrain,
            destination,
            angles,
            distances: DistanceMap::to(goal_tiles, terrain, passage),
        }
    }

    /// Roughly how far there is still to go from `at`. It is 0 where the bot is content to stay.
    pub fn distance_left(&self, at: Point) -> i32 {
        if let Some(distance) = self.final_approach(at) {
            return distance;
        }
        // The extra half tile makes any place on the way worse than one that is nearly there.
        let next_tile = self.distances.next_tile(at.tile());
        let tiles_beyond = i32::from(self.distances.0[next_tile].min(MAX_PATH_TILES));
        (Point::centre_of(next_tile) - at).length() + tiles_beyond * TILE + TILE / 2
    }

    /// The distance left, if `at` is near enough to need no path round obstacles.
    fn final_approach(&self, at: Point) -> Option<i32> {
        let is_on_goal_tile = self.distances.0[at.tile()] == 0;
        let can_see = |target| self.terrain.is_clear(at, target, Passage::SHOT);
        match self.destination {
            BotDestination::Place(target) => {
                let is_in_doorway = at.tile() == target.tile() && !is_inside(target.tile());
                if is_in_doorway {
                    return Some(0);
                }
                if is_on_goal_tile || at.is_near(target, TILE) {
                    return Some((target - at).length() / 2);
                }
            }
            BotDestination::StrikingRange { target, reach } => {
                if at.is_near(target, reach) && can_see(target) {
                    return Some(0);
                }
                if is_on_goal_tile {
                    return Some((target - at).length() / 2);
                }
            }
            BotDestination::ShootingRange { target, max_tiles } => {
                if is_on_goal_tile && self.angles == AimAngles::Four {
                    // All that is left is to line up with the target.
                    let offset = target - at;
                    return Some(offset.x.abs().min(offset.y.abs()));
                }
                let is_in_range = at.is_near(target, max_tiles * TILE)
                    && !at.is_near(target, MIN_SHOOTING_TILES * TILE);
                let can_aim = is_on_goal_tile || (self.angles == AimAngles::Any && is_in_range);
                if can_aim && can_see(target) {
                    return Some(0);
                }
            }
        }
        None
    }
}
