//! What lives and flies in the room that the party is in.

use super::super::content::balance::*;
use super::super::content::{Champion, Kind};
use super::super::floors::Loot;
use super::super::space::{CIRCLE, MIDDLE, Point, SPOTS, Spot, TILE};
use super::super::terrain::{Flow, Passage, Terrain, Tile};
use super::foe::{Foe, State};
use super::hero::Hero;
use super::missiles::{Bolt, Burst, Cause, Device, Mark, Shot, sweep};
use crate::game::Random;

const MAX_FOES: usize = 20;
const MAX_BOLTS: usize = 64;
const MAX_OWN_SHOTS: usize = 64;
pub const MAX_SHOTS: usize = 4 * MAX_OWN_SHOTS;
const MAX_MARKS: usize = 24;
const MAX_DEVICES: usize = 16;
const MAX_BURSTS: usize = 12;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum VentPhase {
    Resting,
    Glowing,
    Erupting,
}

#[derive(Clone, Debug)]
pub struct Fight {
    pub terrain: Terrain,
    pub foes: Vec<Foe>,
    pub shots: Vec<Shot>,
    pub bolts: Vec<Bolt>,
    pub marks: Vec<Mark>,
    pub devices: Vec<Device>,
    pub bursts: Vec<Burst>,
    pub random: Random,
    /// Enemy health, in percent.
    pub toughness: u16,
    /// How fast enemies walk and how often they attack, in percent.
    pub pace: u8,
    pub born: u8,
    /// Steps into the vents' cycle.
    pub heat: u16,
    /// An attack has struck a cracked wall in this step.
    pub struck_crack: bool,
    /// The way to the heroes, and the tiles that they stood on when it was found.
    pub flow: (Flow, [Spot; 4]),
}

fn push_within<T>(things: &mut Vec<T>, most: usize, thing: T) {
    if things.len() < most {
        things.push(thing);
    }
}

impl Fight {
    pub fn new(terrain: Terrain, random: Random, toughness: u16, pace: u8) -> Self {
        Self {
            terrain,
            foes: Vec::new(),
            shots: Vec::new(),
            bolts: Vec::new(),
            marks: Vec::new(),
            devices: Vec::new(),
            bursts: Vec::new(),
            random,
            toughness,
            pace,
            born: 0,
            heat: 0,
            struck_crack: false,
            flow: Default::default(),
        }
    }

    pub fn is_on(&self) -> bool {
        !self.foes.is_empty()
    }

    pub fn spawn(&mut self, kind: Kind, at: Point, state: State, wait: u16) -> Option<&mut Foe> {
        if self.foes.len() >= MAX_FOES {
            return None;
        }
        self.born = self.born.wrapping_add(1);
        let health = kind.health * i32::from(self.toughness) / 10;
        self.foes
            .push(Foe::new(self.born, kind, at, health, state, wait));
        self.foes.last_mut()
    }

    /// Places a wave away from the heroes. What each will drop is settled now. The chances are in percent.
    pub fn muster(
        &mut self,
        wave: &[Kind],
        heroes: &[Hero],
        state: State,
        coins: u32,
        champions: u32,
    ) {
        let room_around = |at: Point| {
            heroes
                .iter()
                .map(|hero| (hero.at - at).length())
                .min()
                .unwrap_or(0)
        };
        let mut places: Vec<Point> = self.terrain.floor_spots().map(Point::of).collect();
        self.random.shuffle(&mut places);
        // Half a tile more keeps them as far from the whole doorway as from the hero in it.
        places.sort_by_cached_key(|&at| -room_around(at).min(SPAWN_DISTANCE + TILE / 2));
        let wait = if state == State::Asleep {
            WAKING
        } else {
            ARRIVING
        };
        for (&kind, at) in wave.iter().zip(places) {
            let at = if kind.is_boss() {
                MIDDLE + (MIDDLE - heroes[0].at).scaled(1, 3)
            } else {
                at
            };
            let loot = self.random.percent(coins).then_some(Loot::Coin);
            let is_crowned = champions > 0 && !kind.is_boss() && self.random.percent(champions);
            let champion =
                is_crowned.then(|| Champion::ALL[self.random.below(Champion::ALL.len())]);
            if let Some(foe) = self.spawn(kind, at, state, wait) {
                foe.loot = loot;
                champion.inspect(|&champion| foe.crown(champion));
            }
        }
    }

    /// The index of the nearest enemy that a shot from `from` could reach, of those that `suit`.
    pub fn target(&self, from: Point, suits: impl Fn(&Foe) -> bool) -> Option<usize> {
        let is_open = |foe: &Foe| {
            foe.is_solid() && suits(foe) && self.terrain.is_clear(from, foe.at, Passage::SHOT)
        };
        let open = (0..self.foes.len()).filter(|&index| is_open(&self.foes[index]));
        open.min_by_key(|&index| self.foes[index].at.distance_squared(from))
    }

    pub fn add_shot(&mut self, shot: Shot) {
        if self
            .shots
            .iter()
            .filter(|other| other.seat == shot.seat)
            .count()
            < MAX_OWN_SHOTS
        {
            self.shots.push(shot);
        }
    }

    pub fn add_bolt(&mut self, bolt: Bolt) {
        let velocity = bolt.velocity.scaled(self.bolt_pace(), 100);
        push_within(&mut self.bolts, MAX_BOLTS, Bolt { velocity, ..bolt });
    }

    /// How much faster than its listed speed a bolt flies, in percent: half of what the pace adds.
    pub fn bolt_pace(&self) -> i32 {
        (100 + i32::from(self.pace)) / 2
    }

    pub fn add_mark(&mut self, mark: Mark) {
        push_within(&mut self.marks, MAX_MARKS, mark);
    }

    pub fn add_device(&mut self, device: Device) {
        push_within(&mut self.devices, MAX_DEVICES, device);
    }

    pub fn burst(&mut self, at: Point, radius: i32, cause: Cause) {
        push_within(
            &mut self.bursts,
            MAX_BURSTS,
            Burst {
                at,
                radius: radius as i16,
                cause,
                age: 0,
            },
        );
    }

    /// The slow ring that some enemies die in.
    pub fn spite(&mut self, foe: &Foe) {
        const BOLTS: i32 = 4;
        for bolt in 0..BOLTS {
            self.add_bolt(Bolt::new(
                foe.at,
                Point::new(24, 0).turned((2 * bolt + 1) * CIRCLE / BOLTS / 2),
                foe.kind,
            ));
        }
    }

    pub fn age_bursts(&mut self) {
        sweep(&mut self.bursts, |burst| {
            burst.age = burst.age.saturating_add(1);
            burst.age < Burst::LIFE
        });
    }

    /// Breaks the rocks whose middles are within `radius`, and tells whether there was one.
    pub fn crush(&mut self, at: Point, radius: i32) -> bool {
        let mut crushed = false;
        for spot in 0..SPOTS {
            if self.terrain.0[spot] == Tile::Rock && Point::of(spot).is_near(at, radius) {
                self.terrain.0[spot] = Tile::Floor;
                self.flow = Default::default();
                crushed = true;
                self.burst(Point::of(spot), TILE * 3 / 4, Cause::Flare);
            }
        }
        crushed
    }

    /// What the vents will be doing in this many steps.
    pub fn vent_phase(&self, ahead: u16) -> VentPhase {
        let [rest, glow, eruption] = VENT_CYCLE;
        match self.heat.saturating_add(ahead) % (rest + glow + eruption) {
            heat if heat < rest || !self.is_on() => VentPhase::Resting,
            heat if heat < rest + glow => VentPhase::Glowing,
            _ => VentPhase::Erupting,
        }
    }
}
