//! What lives and flies in the room that the party is in.

use super::balance::*;
use super::bestiary::Kind;
use super::floor::Loot;
use super::foe::{Foe, State};
use super::hero::{Harm, Hero};
use super::space::{MIDDLE, Point, Spot, TILE};
use super::terrain::{Flow, Passage, Terrain};
use super::weapons::Shot;
use crate::game::Random;
use serde::{Deserialize, Serialize};

pub const MOST_FOES: usize = 20;
pub const MOST_BOLTS: usize = 64;
pub const MOST_SHOTS: usize = 64;
const MOST_BURSTS: usize = 12;

/// An enemy's missile.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Bolt {
    pub at: Point,
    pub velocity: Point,
    pub from: Kind,
}

/// Ground that is about to burst.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Mark {
    pub at: Point,
    pub radius: i16,
    pub fuse: u16,
    pub from: Kind,
}

/// Something to see, which no rule reads.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Burst {
    pub at: Point,
    pub radius: i16,
    /// Whose remains fly; fire, if nobody's.
    pub of: Option<Kind>,
    pub age: u8,
}

impl Burst {
    pub const LIFE: u8 = 16;
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Fight {
    pub terrain: Terrain,
    pub foes: Vec<Foe>,
    pub shots: Vec<Shot>,
    pub bolts: Vec<Bolt>,
    pub marks: Vec<Mark>,
    pub bursts: Vec<Burst>,
    pub random: Random,
    /// Enemy health, in percent.
    pub toughness: u16,
    /// How fast enemies walk and how often they attack, in percent.
    pub pace: u8,
    born: u8,
    /// The way to the heroes, and the tiles that they stood on when it was found.
    #[serde(skip)]
    pub flow: (Flow, [Spot; 4]),
}

impl Fight {
    pub fn new(terrain: Terrain, random: Random, toughness: u16, pace: u8) -> Self {
        Self {
            terrain,
            foes: Vec::new(),
            shots: Vec::new(),
            bolts: Vec::new(),
            marks: Vec::new(),
            bursts: Vec::new(),
            random,
            toughness,
            pace,
            born: 0,
            flow: Default::default(),
        }
    }

    pub fn is_on(&self) -> bool {
        !self.foes.is_empty()
    }

    pub fn spawn(&mut self, kind: Kind, at: Point, state: State, wait: u16) -> Option<&mut Foe> {
        if self.foes.len() >= MOST_FOES {
            return None;
        }
        self.born = self.born.wrapping_add(1);
        let health = kind.breed().health * i32::from(self.toughness) / 10;
        self.foes.push(Foe::new(self.born, kind, at, health, state, wait));
        self.foes.last_mut()
    }

    /// Places a wave away from the heroes. What each will drop is settled now.
    pub fn muster(&mut self, wave: &[Kind], heroes: &[Hero], state: State, coin_chance: u32) {
        let room_around = |at: Point| heroes.iter().map(|hero| (hero.at - at).length()).min().unwrap_or(0);
        let mut places: Vec<Point> = self.terrain.floor_spots().map(Point::of).collect();
        self.random.shuffle(&mut places);
        // Half a tile more keeps them as far from the whole doorway as from the hero in it.
        places.sort_by_cached_key(|&at| -room_around(at).min(SPAWN_DISTANCE + TILE / 2));
        let wait = if state == State::Asleep { WAKING } else { ARRIVING };
        for (&kind, at) in wave.iter().zip(places) {
            let at = if kind.is_boss() { MIDDLE + (MIDDLE - heroes[0].at).scaled(1, 3) } else { at };
            let loot = self.random.percent(coin_chance).then_some(Loot::Coin);
            if let Some(foe) = self.spawn(kind, at, state, wait) {
                foe.loot = loot;
            }
        }
    }

    pub fn burst(&mut self, at: Point, radius: i32, of: Option<Kind>) {
        if self.bursts.len() < MOST_BURSTS {
            self.bursts.push(Burst { at, radius: radius as i16, of, age: 0 });
        }
    }

    pub fn age_bursts(&mut self) {
        sweep(&mut self.bursts, |burst| {
            burst.age = burst.age.saturating_add(1);
            burst.age < Burst::LIFE
        });
    }

    /// The enemies' part of a step.
    pub fn threaten(&mut self, heroes: &mut [Hero], step: u32) {
        let mut spots = [0; 4];
        for (spot, hero) in spots.iter_mut().zip(&*heroes).filter(|(_, hero)| hero.is_active()) {
            *spot = hero.at.spot();
        }
        if spots != self.flow.1 {
            self.flow = (Flow::to(spots, &self.terrain, Passage::WALK), spots);
        }
        for index in 0..self.foes.len() {
            self.act(index, heroes, step);
        }
        self.jostle();
        for foe in self.foes.iter().filter(|foe| foe.is_harmful()) {
            // Less than it takes to hit the enemy: brushing past one is forgiven.
            strike(heroes, foe.at, foe.kind.breed().radius - TILE / 10, foe.kind);
        }
        sweep(&mut self.bolts, |bolt| {
            bolt.at += bolt.velocity;
            Passage::SHOT.enters(self.terrain.at(bolt.at)) && !strike(heroes, bolt.at, BOLT_RADIUS, bolt.from)
        });
        self.marks.iter_mut().for_each(|mark| mark.fuse = mark.fuse.saturating_sub(1));
        while let Some(index) = self.marks.iter().position(|mark| mark.fuse == 0) {
            let mark = self.marks.swap_remove(index);
            self.blast(heroes, mark.at, mark.radius.into(), mark.from);
        }
    }

    pub fn blast(&mut self, heroes: &mut [Hero], at: Point, radius: i32, from: Kind) {
        strike(heroes, at, radius - HERO_RADIUS, from);
        self.burst(at, radius, None);
    }

    /// Pushes overlapping enemies apart, so that they never pile into one spot.
    fn jostle(&mut self) {
        for later in 1..self.foes.len() {
            let (before, after) = self.foes.split_at_mut(later);
            let foe = &mut after[0];
            for other in before {
                if foe.at.is_near(other.at, foe.kind.breed().radius + other.kind.breed().radius) {
                    let apart = (foe.at - other.at).resized(14);
                    foe.give_way(apart, &self.terrain);
                    other.give_way(Point::ZERO - apart, &self.terrain);
                }
            }
        }
    }
}

/// Hurts every hero within `radius`, and tells whether there was one.
fn strike(heroes: &mut [Hero], at: Point, radius: i32, from: Kind) -> bool {
    let touched = heroes.iter_mut().filter(|hero| hero.is_touched(at, radius));
    touched.map(|hero| hero.hurt(Harm::Foe(from))).count() > 0
}

/// Like `retain_mut`, but moves only one other thing for each that goes, which keeps replays small.
pub fn sweep<T>(things: &mut Vec<T>, mut keep: impl FnMut(&mut T) -> bool) {
    let mut index = 0;
    while let Some(thing) = things.get_mut(index) {
        if keep(thing) {
            index += 1;
        } else {
            things.swap_remove(index);
        }
    }
}
