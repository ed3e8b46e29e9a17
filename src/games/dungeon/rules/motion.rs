//! How a hero gets over the ground.

use super::super::content::Power;
use super::super::content::balance::*;
use super::super::space::{Heading, Point};
use super::super::terrain::{Passage, Terrain, Tile, current};
use super::hero::Hero;

/// All that a hero's next step depends on, but for where they are and mean to go.
#[derive(Clone, Copy)]
pub struct Footing<'a> {
    terrain: &'a Terrain,
    passage: Passage,
    speed: i32,
    /// Webs, ice and currents take hold.
    is_treacherous: bool,
}

impl<'a> Footing<'a> {
    pub fn new(terrain: &'a Terrain, passage: Passage, hero: &Hero, fighting: bool) -> Self {
        let is_treacherous = fighting && !hero.gear.gives(Power::Surefoot);
        Self {
            terrain,
            passage,
            speed: hero.speed(),
            is_treacherous,
        }
    }

    /// Where a hero is after one step, whose last step was `pace`.
    pub fn stride(&self, from: Point, pace: Point, heading: Heading) -> Point {
        let walk = |speed| walk(self.terrain, from, heading, speed, self.passage);
        match if self.is_treacherous {
            self.terrain.at(from)
        } else {
            Tile::Floor
        } {
            Tile::Web => walk(self.speed * WEB_PERCENT / 100),
            Tile::Current => self.slide(
                walk(self.speed),
                current(from.spot()).heading().times(CURRENT_SPEED),
            ),
            Tile::Ice => {
                let change = heading.times(self.speed) - pace;
                let grip = |part: i32| part.clamp(-ICE_GRIP, ICE_GRIP);
                self.slide(from, pace + Point::new(grip(change.x), grip(change.y)))
            }
            _ => walk(self.speed),
        }
    }

    pub fn slide(&self, from: Point, by: Point) -> Point {
        self.terrain.slide(from, by, BODY, self.passage)
    }
}

/// One step's walk. Walking squarely into a corner, or into the wall near an open door, leads round it.
fn walk(terrain: &Terrain, from: Point, heading: Heading, speed: i32, passage: Passage) -> Point {
    if !heading.is_some() {
        return from;
    }
    let ahead = heading.times(speed);
    let to = terrain.slide(from, ahead, BODY, passage);
    if to != from || (heading.0 != 0 && heading.1 != 0) {
        return to;
    }
    let at_wall = terrain.at(from + heading.times(BODY + speed)) == Tile::Wall;
    let help = if at_wall && passage == Passage::LEAVE {
        DOOR_HELP
    } else {
        CORNER_HELP
    };
    let sideways = Point::new(ahead.y, ahead.x);
    (1..=help / speed)
        .flat_map(|steps| [steps, -steps])
        .find(|&steps| terrain.fits(from + ahead + sideways.scaled(steps, 1), BODY, passage))
        .map_or(from, |steps| {
            terrain.slide(from, sideways.scaled(steps.signum(), 1), BODY, passage)
        })
}
