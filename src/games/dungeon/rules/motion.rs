//! How a hero gets over the ground.

use super::super::content::Power;
use super::super::content::balance::*;
use super::super::space::{Heading, Point};
use super::super::terrain::{Passage, Terrain, Tile, current_direction};
use super::hero::Hero;

/// Everything that a hero's next step depends on, apart from where they are and mean to go.
#[derive(Clone, Copy)]
pub struct HeroMovement<'a> {
    terrain: &'a Terrain,
    passage: Passage,
    speed: i32,
    /// Webs, ice and currents affect the hero.
    feels_hazards: bool,
}

impl<'a> HeroMovement<'a> {
    pub fn new(terrain: &'a Terrain, passage: Passage, hero: &Hero, fighting: bool) -> Self {
        let feels_hazards = fighting && !hero.gear.has_power(Power::Surefoot);
        Self {
            terrain,
            passage,
            speed: hero.speed(),
            feels_hazards,
        }
    }

    /// Where a hero is after one step towards `heading`. `velocity` is how far their last step moved them.
    pub fn next_place(&self, from: Point, velocity: Point, heading: Heading) -> Point {
        let tile = if self.feels_hazards {
            self.terrain.at(from)
        } else {
            Tile::Floor
        };
        match tile {
            Tile::Web => self.walk(from, heading, self.speed * WEB_SPEED_PERCENT / 100),
            Tile::Current => {
                let walked = self.walk(from, heading, self.speed);
                let drift = current_direction(from.tile())
                    .heading()
                    .with_length(CURRENT_SPEED);
                self.slide(walked, drift)
            }
            Tile::Ice => {
                let wanted = heading.with_length(self.speed) - velocity;
                let change = Point::new(
                    wanted.x.clamp(-ICE_GRIP, ICE_GRIP),
                    wanted.y.clamp(-ICE_GRIP, ICE_GRIP),
                );
                self.slide(from, velocity + change)
            }
            _ => self.walk(from, heading, self.speed),
        }
    }

    pub fn slide(&self, from: Point, by: Point) -> Point {
        self.terrain.slide(from, by, BODY_HALF_WIDTH, self.passage)
    }

    fn walk(&self, from: Point, heading: Heading, speed: i32) -> Point {
        if !heading.is_some() {
            return from;
        }
        let to = self.slide(from, heading.with_length(speed));
        if to != from || heading.is_diagonal() {
            return to;
        }
        self.sidestep(from, heading, speed)
    }

    /// Leads a hero who walks squarely into a corner, or into the wall near an open door, towards the nearest gap.
    fn sidestep(&self, from: Point, heading: Heading, speed: i32) -> Point {
        let is_at_wall = self
            .terrain
            .at(from + heading.with_length(BODY_HALF_WIDTH + speed))
            == Tile::Wall;
        let max_distance = if is_at_wall && self.passage == Passage::LEAVE {
            DOOR_ASSIST
        } else {
            CORNER_ASSIST
        };

        let ahead = heading.with_length(speed);
        let sideways = Point::new(ahead.y, ahead.x);
        for steps in 1..=max_distance / speed {
            for side in [sideways, Point::ZERO - sideways] {
                let gap = from + ahead + side.scaled(steps, 1);
                if self.terrain.fits(gap, BODY_HALF_WIDTH, self.passage) {
                    return self.slide(from, side);
                }
            }
        }
        from
    }
}
