//! Weighs each way to walk or dodge.

use super::super::content::balance::*;
use super::super::rules::{Crawl, Hero, VentPhase};
use super::super::space::{Heading, Point, Spot, TILE, is_inside};
use super::super::terrain::{Flow, Passage, Terrain, Tile};
use super::threats::Threat;

/// In steps: how often the bot looks, and how far ahead.
pub const GLANCE: i32 = 12;
const FORESIGHT: i32 = 36;
const SAMPLE: i32 = 3;

#[derive(Clone, Copy)]
pub enum Goal {
    Reach(Point),
    /// Any place within this distance from which it can be struck.
    Strike(Point, i32),
    /// Any place, up to this many tiles off, from which it can be shot.
    Shoot(Point, i32),
}

/// The directions in which the hero's attacks can find an enemy.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Angles {
    Four,
    Eight,
    Any,
}

/// The hero as they will be when a key sent now lands.
#[derive(Clone, Copy)]
pub struct Forecast {
    pub at: Point,
    pub pace: Point,
    pub heading: Heading,
    /// The steps left of a dodge, and its velocity.
    pub dodge: (u8, Point),
}

impl Forecast {
    pub fn step(&mut self, crawl: &Crawl, hero: &Hero) {
        let footing = crawl.footing(hero);
        let to = match self.dodge {
            (1.., velocity) => footing.slide(self.at, velocity),
            _ => footing.stride(self.at, self.pace, self.heading),
        };
        self.pace = to - self.at;
        self.at = to;
        self.dodge.0 = self.dodge.0.saturating_sub(1);
    }
}

#[derive(Clone, Copy)]
pub struct Choice {
    pub heading: Heading,
    pub cost: i32,
    /// It expects to be hit soon.
    pub is_doomed: bool,
}

pub struct Ways<'a> {
    crawl: &'a Crawl,
    hero: &'a Hero,
    start: Forecast,
    /// Steps until `start`.
    delay: i32,
    goal: Goal,
    flow: Flow,
    angles: Angles,
}

fn headings() -> impl Iterator<Item = Heading> {
    (-1..=1).flat_map(|x| (-1..=1).map(move |y| Heading(x, y)))
}

/// The tiles from which the hero can shoot at `aim`.
fn vantages(terrain: &Terrain, aim: Point, tiles: i32, angles: Angles) -> Vec<Spot> {
    let is_aimable =
        |way: &Heading| way.is_some() && (angles != Angles::Four || way.0 == 0 || way.1 == 0);
    let line = |way: Heading| {
        let line = (1..=tiles).map(move |far| aim + way.times(far * TILE));
        line.take_while(|&at| Passage::SHOT.enters(terrain.at(at)))
            .skip(2.min(tiles as usize - 1))
    };
    let places = headings().filter(is_aimable).flat_map(line);
    places
        .filter(|&at| Passage::CAREFUL.enters(terrain.at(at)))
        .map(Point::spot)
        .collect()
}

impl<'a> Ways<'a> {
    pub fn new(
        crawl: &'a Crawl,
        hero: &'a Hero,
        start: Forecast,
        delay: i32,
        goal: Goal,
        angles: Angles,
    ) -> Self {
        let terrain = &crawl.fight.terrain;
        let (Goal::Reach(aim) | Goal::Strike(aim, _) | Goal::Shoot(aim, _)) = goal;
        let mut spots = if let Goal::Shoot(_, tiles) = goal {
            vantages(terrain, aim, tiles, angles)
        } else {
            Vec::new()
        };
        if spots.is_empty() {
            spots.push(terrain.floor_near(aim).spot());
        }
        let flow = Flow::to(
            spots,
            terrain,
            if crawl.fight.is_on() {
                Passage::CAREFUL
            } else {
                Passage::WALK
            },
        );
        Self {
            crawl,
            hero,
            start,
            delay,
            goal,
            flow,
            angles,
        }
    }

    fn remaining(&self, at: Point) -> i32 {
        let is_there = self.flow.0[at.spot()] == 0;
        let next = self.flow.next(at.spot());
        let is_open = |aim| self.crawl.fight.terrain.is_clear(at, aim, Passage::SHOT);
        match self.goal {
            Goal::Shoot(aim, _) if is_there && self.angles == Angles::Four => {
                (aim.x - at.x).abs().min((aim.y - at.y).abs())
            }
            Goal::Shoot(aim, _) if is_there && is_open(aim) => 0,
            Goal::Shoot(aim, tiles)
                if self.angles == Angles::Any
                    && at.is_near(aim, tiles * TILE)
                    && !at.is_near(aim, 3 * TILE)
                    && is_open(aim) =>
            {
                0
            }
            Goal::Strike(aim, reach) if at.is_near(aim, reach) && is_open(aim) => 0,
            Goal::Strike(aim, _) if is_there => (aim - at).length() / 2,
            Goal::Reach(aim) if at.spot() == aim.spot() && !is_inside(aim.spot()) => 0,
            Goal::Reach(aim) if is_there || at.is_near(aim, TILE) => (aim - at).length() / 2,
            _ => {
                i32::from(self.flow.0[next].min(30)) * TILE
                    + (Point::of(next) - at).length()
                    + TILE / 2
            }
        }
    }

    pub fn best(&self, threats: &[Threat], dodges: bool) -> Choice {
        let choices = headings()
            .filter(|way| way.is_some() || !dodges)
            .map(|way| self.weigh(way, threats, dodges));
        choices
            .min_by_key(|choice| choice.cost)
            .expect("there is always a way")
    }

    fn weigh(&self, heading: Heading, threats: &[Threat], dodges: bool) -> Choice {
        let fight = &self.crawl.fight;
        let dodge = if dodges {
            (DODGE, heading.times(DODGE_SPEED))
        } else {
            self.start.dodge
        };
        let mut hero = Forecast {
            heading,
            dodge,
            ..self.start
        };
        let mut choice = Choice {
            heading,
            cost: i32::from(heading != self.start.heading) * TILE / 12,
            is_doomed: false,
        };
        for step in 1..=if fight.is_on() { FORESIGHT } else { GLANCE } {
            hero.step(self.crawl, self.hero);
            if step == GLANCE {
                choice.cost += self.remaining(hero.at);
            }
            if step % SAMPLE != 0 || !fight.is_on() || hero.dodge.0 > 0 {
                continue;
            }
            let when = self.delay + step;
            let mut fear = 0;
            for threat in threats
                .iter()
                .filter(|threat| (threat.during.0..=threat.during.1).contains(&when))
            {
                let there = threat.place(when);
                let touch = threat.radius + HERO_RADIUS;
                let is_hit = hero.at.is_near(there, touch + TILE / 8);
                fear += 12 * i32::from(is_hit)
                    + 2 * i32::from(hero.at.is_near(there, touch + TILE * 2 / 3));
                choice.is_doomed |= is_hit && step <= DODGE.into();
            }
            let hurts = match fight.terrain.at(hero.at) {
                Tile::Spikes => true,
                Tile::Vent => fight.vent_phase(when as u16) != VentPhase::Resting,
                _ => false,
            };
            fear += 20 * i32::from(hurts && step <= GLANCE + SAMPLE + i32::from(dodge.0));
            choice.cost += fear * TILE * 2 / (step + 3);
        }
        choice
    }
}
