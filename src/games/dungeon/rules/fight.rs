//! Everything in the room that the party is in, apart from the heroes and the pickups.

use super::super::content::balance::*;
use super::super::content::{Champion, Kind};
use super::super::floors::Loot;
use super::super::space::{FULL_TURN, MIDDLE, Point, TILE, TILE_COUNT, TileIndex};
use super::super::terrain::{DistanceMap, Passage, Terrain, Tile};
use super::foe::{Foe, FoeState};
use super::hero::Hero;
use super::missiles::{Bolt, Burst, BurstKind, Device, HeroShot, Mark, swap_retain};
use crate::game::Random;
use std::cmp::Reverse;

const MAX_HEROES: usize = 4;
const MAX_FOES: usize = 20;
const MAX_BOLTS: usize = 64;
const MAX_SHOTS_PER_HERO: usize = 64;
pub const MAX_SHOTS: usize = MAX_HEROES * MAX_SHOTS_PER_HERO;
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
    pub shots: Vec<HeroShot>,
    pub bolts: Vec<Bolt>,
    pub marks: Vec<Mark>,
    pub devices: Vec<Device>,
    pub bursts: Vec<Burst>,
    pub random: Random,
    /// Enemy health, in percent.
    pub toughness: u16,
    /// How fast enemies walk and how often they attack, in percent.
    pub pace: u8,
    /// The id of the newest enemy.
    pub last_foe_id: u8,
    /// Steps into the vents' cycle.
    pub vent_step: u16,
    /// An attack has struck a cracked wall in this step.
    pub struck_crack: bool,
    /// A copy of the rule of this name.
    pub foes_mind_corners: bool,
    pub paths: PathCache,
}

/// The way from each tile to the nearest hero, kept until a hero moves to another tile.
#[derive(Clone, Debug, Default)]
pub struct PathCache {
    pub distances: DistanceMap,
    /// The tiles that the heroes stood on. An empty seat or a fallen hero has 0, a corner that no path leads to.
    hero_tiles: [TileIndex; MAX_HEROES],
}

/// For each enemy of a wave, in percent.
#[derive(Clone, Copy, Default)]
pub struct WaveChances {
    pub coin: u32,
    pub champion: u32,
}

fn push_if_room<T>(things: &mut Vec<T>, max_len: usize, thing: T) {
    if things.len() < max_len {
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
            last_foe_id: 0,
            vent_step: 0,
            struck_crack: false,
            foes_mind_corners: false,
            paths: PathCache::default(),
        }
    }

    pub fn is_on(&self) -> bool {
        !self.foes.is_empty()
    }

    /// Adds an enemy that stays in `state` for `wait` steps, unless the room is full.
    pub fn spawn(&mut self, kind: Kind, at: Point, state: FoeState, wait: u16) -> Option<&mut Foe> {
        if self.foes.len() >= MAX_FOES {
            return None;
        }
        self.last_foe_id = self.last_foe_id.wrapping_add(1);
        // The table gives whole points, toughness is in percent, and an enemy's health is in tenths.
        let health = kind.health * i32::from(self.toughness) / 10;
        self.foes
            .push(Foe::new(self.last_foe_id, kind, at, health, state, wait));
        self.foes.last_mut()
    }

    /// Places a wave away from the heroes. What each enemy will drop is settled now.
    pub fn spawn_wave(
        &mut self,
        wave: &[Kind],
        heroes: &[Hero],
        state: FoeState,
        chances: WaveChances,
    ) {
        let places = self.spawn_places(heroes);
        let wait = if state == FoeState::Asleep {
            WAKING_STEPS
        } else {
            ARRIVING_STEPS
        };
        for (&kind, place) in wave.iter().zip(places) {
            let at = if kind.is_boss() {
                // A little beyond the middle, as seen from the door.
                MIDDLE + (MIDDLE - heroes[0].at).scaled(1, 3)
            } else {
                place
            };
            let has_coin = self.random.percent(chances.coin);
            let champion = self.roll_champion(kind, chances.champion);

            let Some(foe) = self.spawn(kind, at, state, wait) else {
                continue;
            };
            if has_coin {
                foe.loot = Some(Loot::Coin);
            }
            if let Some(champion) = champion {
                foe.make_champion(champion);
            }
        }
    }

    /// The harmless tiles: first those far enough from every hero, in random order, then ever nearer ones.
    fn spawn_places(&mut self, heroes: &[Hero]) -> Vec<Point> {
        // Half a tile more keeps them as far from the whole doorway as from the hero in it.
        const FAR_ENOUGH: i32 = SPAWN_DISTANCE + TILE / 2;

        let mut places: Vec<Point> = self.terrain.safe_tiles().map(Point::centre_of).collect();
        self.random.shuffle(&mut places);
        places.sort_by_cached_key(|&at| {
            let distances = heroes.iter().map(|hero| (hero.at - at).length());
            let nearest = distances.min().unwrap_or(0);
            Reverse(nearest.min(FAR_ENOUGH))
        });
        places
    }

    fn roll_champion(&mut self, kind: Kind, chance: u32) -> Option<Champion> {
        if chance == 0 || kind.is_boss() || !self.random.percent(chance) {
            return None;
        }
        self.random.pick(&Champion::ALL).copied()
    }

    pub fn update_paths(&mut self, heroes: &[Hero]) {
        let mut hero_tiles = [0; MAX_HEROES];
        for (tile, hero) in hero_tiles.iter_mut().zip(heroes) {
            if hero.is_alive() {
                *tile = hero.at.tile();
            }
        }
        if hero_tiles != self.paths.hero_tiles {
            let distances = DistanceMap::to(hero_tiles, &self.terrain, Passage::WALK);
            self.paths = PathCache {
                distances,
                hero_tiles,
            };
        }
    }

    /// The nearest enemy that `accepts` allows, and that a shot from `from` at `speed` could reach.
    pub fn nearest_target(
        &self,
        from: Point,
        speed: i32,
        accepts: impl Fn(&Foe) -> bool,
    ) -> Option<&Foe> {
        self.foes
            .iter()
            .filter(|foe| foe.is_solid() && accepts(foe) && self.has_clear_shot(from, speed, foe))
            .min_by_key(|foe| foe.at.distance_squared(from))
    }

    pub fn add_shot(&mut self, shot: HeroShot) {
        let own_shots = self.shots.iter().filter(|other| other.seat == shot.seat);
        if own_shots.count() < MAX_SHOTS_PER_HERO {
            self.shots.push(shot);
        }
    }

    pub fn add_bolt(&mut self, bolt: Bolt) {
        let velocity = bolt.velocity.scaled(self.bolt_pace(), 100);
        push_if_room(&mut self.bolts, MAX_BOLTS, Bolt { velocity, ..bolt });
    }

    /// How much faster than its listed speed a bolt flies, in percent: half of what the pace adds.
    pub fn bolt_pace(&self) -> i32 {
        (100 + i32::from(self.pace)) / 2
    }

    pub fn add_mark(&mut self, mark: Mark) {
        push_if_room(&mut self.marks, MAX_MARKS, mark);
    }

    pub fn add_device(&mut self, device: Device) {
        push_if_room(&mut self.devices, MAX_DEVICES, device);
    }

    pub fn add_burst(&mut self, at: Point, radius: i32, cause: BurstKind) {
        let burst = Burst {
            at,
            radius: radius as i16,
            kind: cause,
            age: 0,
        };
        push_if_room(&mut self.bursts, MAX_BURSTS, burst);
    }

    /// The slow, diagonal bolts that some enemies leave as they die.
    pub fn fire_death_ring(&mut self, foe: &Foe) {
        const BOLTS: i32 = 4;
        const SPEED: i32 = 24;
        for index in 0..BOLTS {
            let angle = (2 * index + 1) * FULL_TURN / BOLTS / 2;
            let velocity = Point::new(SPEED, 0).turned(angle);
            self.add_bolt(Bolt::new(foe.at, velocity, foe.kind));
        }
    }

    pub fn age_bursts(&mut self) {
        swap_retain(&mut self.bursts, |burst| {
            burst.age = burst.age.saturating_add(1);
            burst.age < Burst::LIFE
        });
    }

    /// Breaks the rocks whose middles are within `radius`, and tells whether there was one.
    pub fn break_rocks(&mut self, at: Point, radius: i32) -> bool {
        let mut crushed = false;
        for spot in 0..TILE_COUNT {
            if self.terrain.0[spot] == Tile::Rock && Point::centre_of(spot).is_near(at, radius) {
                self.terrain.0[spot] = Tile::Floor;
                self.paths = PathCache::default();
                crushed = true;
                self.add_burst(Point::centre_of(spot), TILE * 3 / 4, BurstKind::HeroBlast);
            }
        }
        crushed
    }

    /// What the vents will be doing in this many steps.
    pub fn vent_phase(&self, ahead: u16) -> VentPhase {
        let [rest, glow, eruption] = VENT_CYCLE;
        let step = self.vent_step.saturating_add(ahead) % (rest + glow + eruption);
        if step < rest || !self.is_on() {
            VentPhase::Resting
        } else if step < rest + glow {
            VentPhase::Glowing
        } else {
            VentPhase::Erupting
        }
    }
}
