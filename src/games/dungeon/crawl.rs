//! A run through the dungeon, and the step that moves it on.

use super::balance::*;
use super::fight::Fight;
use super::floor::{Descent, Floor, GRID, Loot, Pickup, Purpose, Room};
use super::foe::{Foe, State};
use super::hero::{self, Harm, Hero};
use super::items::Power;
use super::score::Score;
use super::space::{MIDDLE, Point, Side, TILE};
use super::terrain::{Passage, Terrain, Tile};
use crate::game::{News, Outcome};
use serde::{Deserialize, Serialize};

/// How long the last blow is seen before the result.
pub const CURTAIN: u32 = 50;

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Ending {
    pub outcome: Outcome,
    pub step: u32,
    pub killer: Option<Harm>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Crawl {
    pub descent: Descent,
    pub steps: u32,
    pub floor: Floor,
    /// The index of the party's room.
    pub here: usize,
    pub heroes: Vec<Hero>,
    pub fight: Fight,
    /// The party's purse.
    pub coins: u16,
    pub score: Score,
    /// Steps until what a boss left can be taken, so that nobody runs into it unawares.
    pub settling: u16,
    /// Steps until a party can leave again: a follower walking the other way would lead it straight back out.
    pub regrouping: u16,
    /// What was last taken, and the steps for which that is still told.
    pub taken: Option<(Loot, u16)>,
    pub ending: Option<Ending>,
    #[serde(skip)]
    pub news: Vec<News>,
}

impl Crawl {
    pub fn new(descent: Descent, heroes: usize) -> Self {
        let mut crawl = Self {
            descent,
            steps: 0,
            floor: descent.deal(0, heroes, 0),
            here: 0,
            heroes: vec![Hero::new(); heroes],
            fight: Fight::new(Terrain::empty(), descent.random(0, None), 100, 100),
            coins: 0,
            score: Score::default(),
            settling: 0,
            regrouping: 0,
            taken: None,
            ending: None,
            news: Vec::new(),
        };
        crawl.enter(0, None);
        crawl.news.clear();
        crawl
    }

    pub fn room(&self) -> &Room {
        &self.floor.rooms[self.here]
    }

    pub fn passage(&self) -> Passage {
        if self.fight.is_on() || self.regrouping > 0 { Passage::WALK } else { Passage::LEAVE }
    }

    pub fn step(&mut self) {
        self.steps += 1;
        self.fight.age_bursts();
        if self.ending.is_some() {
            return;
        }
        for away in self.heroes.iter_mut().filter_map(|hero| hero.away.as_mut()) {
            *away = away.saturating_add(1);
        }
        if self.heroes.iter().any(Hero::is_active) {
            self.play();
        }
        self.judge();
    }

    fn play(&mut self) {
        let fighting = self.fight.is_on();
        self.walk();
        self.gather();
        self.revive();
        self.fight.assail(&mut self.heroes, self.steps);
        if fighting {
            self.fight.threaten(&mut self.heroes, self.steps);
            while let Some(index) = self.fight.foes.iter().position(|foe| foe.health <= 0) {
                let foe = self.fight.foes.swap_remove(index);
                self.bury(&foe);
            }
            if !self.fight.is_on() {
                self.end_wave();
            }
        }
        for hero in &mut self.heroes {
            hero.hands.tick(self.fight.is_on());
            hero.rest = hero.rest.saturating_sub(100);
            hero.safe = hero.safe.saturating_sub(1);
            hero.attack.1 = hero.attack.1.saturating_sub(1);
        }
        self.use_doors();
    }

    fn walk(&mut self) {
        let passage = self.passage();
        for hero in self.heroes.iter_mut().filter(|hero| hero.is_active()) {
            let heading = hero.hands.walk();
            let to = hero::walk(&self.fight.terrain, hero.at, heading, hero.speed(), passage);
            (hero.moved, hero.at) = (to != hero.at, to);
            if heading.is_some() {
                hero.facing = heading;
            }
            if self.fight.is_on() && self.fight.terrain.at(to) == Tile::Spikes {
                hero.hurt(Harm::Spikes);
            }
        }
    }

    fn revive(&mut self) {
        for seat in 0..self.heroes.len() {
            let Hero { at, health: 0, .. } = self.heroes[seat] else { continue };
            let helped = self.heroes.iter().any(|friend| friend.is_touched(at, REVIVAL_DISTANCE));
            let hero = &mut self.heroes[seat];
            hero.reviving =
                if helped { hero.reviving.saturating_add(1) } else { hero.reviving.saturating_sub(1) };
            if hero.reviving >= REVIVAL {
                hero.heal(REVIVED_HEALTH);
                (hero.reviving, hero.safe) = (0, 2 * SAFE_AFTER_HIT);
            }
        }
    }

    fn bury(&mut self, foe: &Foe) {
        let (breed, fight) = (foe.kind.breed(), &mut self.fight);
        fight.burst(foe.at, breed.radius * 5 / 2, Some(foe.kind));
        if let Some(kind) = breed.splits_into {
            for side in [Side::Left, Side::Right] {
                if let Some(half) = fight.spawn(kind, foe.at, State::Asleep, WAKING * 2 / 3) {
                    half.summoned = foe.summoned;
                    half.shove = side.heading().times(KNIFE_SHOVE);
                }
            }
        }
        if foe.kind.is_boss() {
            fight.foes.iter_mut().for_each(|minion| minion.health = 0);
            self.news.push(News::Milestone(format!("slew {}", breed.name)));
        }
        if let Some(loot) = foe.loot {
            self.floor.rooms[self.here].pickups.push(Pickup::free(loot, fight.terrain.floor_near(foe.at)));
        }
        if !foe.summoned {
            self.score.slay(breed.points);
        }
        let Some(hero) = self.heroes.get_mut(usize::from(foe.hit_by)).filter(|hero| hero.is_active()) else {
            return;
        };
        fight.scatter(foe.hit_by, &hero.gear, foe.at, hero.gear.get(Power::Shatter));
        if !foe.summoned {
            hero.thirst = hero.thirst.saturating_add(hero.gear.get(Power::Lifesteal) as u8);
            hero.heal(hero.thirst / THIRST);
            hero.thirst %= THIRST;
        }
    }

    fn end_wave(&mut self) {
        if self.call_wave(State::Arriving) {
            return;
        }
        self.fight.bolts.clear();
        self.fight.marks.clear();
        let rooms = self.floor.rooms.len();
        let room = &mut self.floor.rooms[self.here];
        room.pickups.append(&mut room.prizes);
        self.score.rooms = self.score.rooms.saturating_add(1);
        if room.purpose == Purpose::Boss {
            self.settling = SECOND;
            self.score.finish_floor(rooms, self.steps);
        }
    }

    fn call_wave(&mut self, state: State) -> bool {
        let waves = &mut self.floor.rooms[self.here].waves;
        let Some(wave) = waves.pop() else { return false };
        self.fight.random =
            self.descent.random(self.floor.depth, Some(self.here + GRID * GRID * waves.len()));
        let coin_chance = if self.descent.level == Difficulty::Classic { 0 } else { COIN_CHANCE };
        self.fight.muster(&wave, &self.heroes, state, coin_chance);
        true
    }

    /// The first hero through a door takes the whole party along.
    fn use_doors(&mut self) {
        self.regrouping = self.regrouping.saturating_sub(1);
        let is_out = |hero: &Hero| hero.is_active() && self.fight.terrain.at(hero.at) == Tile::Door;
        let Some(leader) = self.heroes.iter().position(is_out) else { return };
        let at = self.heroes[leader].at;
        let side = Side::ALL.into_iter().find(|side| side.doorway().contains(&at.spot()));
        if let Some((side, room)) = side.and_then(|side| Some((side, self.floor.through(self.here, side)?))) {
            self.enter(room, Some(side.opposite()));

            for (_, follower) in self.heroes.iter_mut().enumerate().filter(|&(seat, _)| seat != leader) {
                follower.hands.stop();
                self.regrouping = WAKING;
            }
        }
    }

    pub fn descend(&mut self) {
        let held = self.heroes.iter().fold(0, |held, hero| held | hero.gear.bits());
        self.floor = self.descent.deal(self.floor.depth + 1, self.heroes.len(), held);
        for hero in &mut self.heroes {
            hero.wards = hero.gear.get(Power::Ward) as u8;
            hero.health = hero.health.max(REVIVED_HEALTH.min(hero.full));
        }
        self.enter(0, None);
    }

    pub fn enter(&mut self, room: usize, by: Option<Side>) {
        self.here = room;
        let (plan, depth) = (self.descent.level.plan(), self.floor.depth);
        let friends = self.heroes.iter().filter(|hero| hero.away.is_none()).count().saturating_sub(1) as i32;
        let toughness =
            (plan.toughness.0 + plan.toughness.1 * i32::from(depth)) * (100 + PARTY_TOUGHNESS * friends);
        let random = self.descent.random(depth, None);
        self.fight = Fight::new(
            self.room().terrain.clone(),
            random,
            (toughness / 100) as u16,
            plan.pace.0 + plan.pace.1 * depth,
        );

        let centre = by.map_or(MIDDLE, Side::threshold);
        let abreast = if by.is_none_or(Side::is_upright) { Point::new(TILE, 0) } else { Point::new(0, TILE) };
        let gaps = self.heroes.len() as i32 - 1;
        for (seat, hero) in (0..).zip(&mut self.heroes) {
            hero.at = centre + abreast.scaled(2 * seat - gaps, gaps.max(2));
        }
        let room = &mut self.floor.rooms[room];
        if !std::mem::replace(&mut room.visited, true) && room.purpose == Purpose::Treasure {
            self.score.treasures = self.score.treasures.saturating_add(1);
        }
        self.call_wave(State::Asleep);
        self.news.retain(|news| *news != News::Checkpoint);
        self.news.push(News::Checkpoint);
    }

    fn judge(&mut self) {
        let may_act = |hero: &Hero| hero.health > 0 && hero.away.is_none_or(|away| away < AWAY_GRACE);
        let fallen = self.heroes.iter().filter(|hero| hero.health == 0 && hero.away.is_none());
        let last_fallen = fallen.max_by_key(|hero| hero.safe);
        let (outcome, killer) = if self.score.floors >= self.descent.level.plan().floors {
            (Outcome::Won, None)
        } else if let Some(hero) = last_fallen.filter(|_| !self.heroes.iter().any(may_act)) {
            (Outcome::Lost, hero.last_harm)
        } else {
            return;
        };
        self.ending = Some(Ending { outcome, step: self.steps, killer });
        self.fight.shots.clear();
        // Saved at once, so that nothing done while the curtain falls can undo a death.
        self.news.push(News::Checkpoint);
    }
}
