//! A run through the dungeon.

use super::super::content::balance::*;
use super::super::content::{Class, Kind, Pair, Power};
use super::super::floors::{DungeonSeed, Floor, FloorMap, Loot, Room};
use super::super::space::Point;
use super::super::terrain::{Passage, Terrain};
use super::fight::Fight;
use super::hero::{Harm, Hero};
use super::motion::HeroMovement;
use super::score::CrawlScore;
use crate::game::{Millis, Outcome, WorldEvent};
use serde::{Deserialize, Serialize};

/// Steps for which the last blow is seen before the result.
const RESULT_DELAY: u32 = 50;
/// Steps for which play freezes as a boss appears.
pub const BOSS_ENTRANCE_STEPS: u16 = 100;
/// Steps for which play freezes as a boss dies.
pub const BOSS_DEATH_STEPS: u16 = 80;
/// Steps for which play freezes before a stalled fight restarts.
const COUNTDOWN_STEPS: u16 = 3 * SECOND;
/// Steps for which a victory is shown, after the last boss has died.
const EPILOGUE_STEPS: u32 = 250;
/// Steps for which other announcements are shown. Play goes on under them.
const ANNOUNCEMENT_STEPS: u16 = 5 * SECOND / 2;

/// How and when a run was decided.
#[derive(Clone, Copy, Debug)]
pub struct CrawlEnd {
    pub outcome: Outcome,
    pub step: u32,
    pub killer: Option<Harm>,
}

/// A big moment, announced across the room.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Announcement {
    /// The party has come down to a new floor.
    Floor,
    /// A boss appears.
    Boss(Kind),
    /// A boss died at this place.
    #[serde(rename = "fall")]
    BossSlain(Kind, Point),
    /// The hero in this seat holds up what they found.
    Found(u8, Loot),
    Pair(Pair),
    Secret,
    /// A player is back, in a fight that stood still without them.
    Ready,
}

/// The whole state of one run through the dungeon.
#[derive(Clone, Debug)]
pub struct Crawl {
    pub dungeon: DungeonSeed,
    /// Steps made so far, frozen ones included.
    pub steps: u32,
    /// Steps for which play is still frozen, by an announcement or as a fight begins.
    pub freeze_left: u16,
    /// All the steps for which play has been frozen. The run's clock leaves them out.
    pub frozen_steps: u32,
    pub floor: Floor,
    /// The map. It follows from the floor and the heroes' items: see [`Crawl::update_map`].
    pub map: FloorMap,
    /// The index of the party's room.
    pub room_index: usize,
    pub heroes: Vec<Hero>,
    pub fight: Fight,
    /// The party's purse.
    pub coins: u16,
    pub score: CrawlScore,
    /// Steps until the prizes of a boss or a trial can be taken, so that nobody runs into them unawares.
    pub pickup_wait: u16,
    /// Steps until a party can leave again: a follower walking the other way would lead it straight back out.
    pub door_wait: u16,
    /// The announcement on show, and the steps left of it.
    pub announcement: Option<(Announcement, u16)>,
    pub finish: Option<CrawlEnd>,
    /// Events that the core has yet to collect.
    pub events: Vec<WorldEvent>,
}

/// The first moment at which `steps` steps have been made.
pub fn time_of(steps: u32) -> Millis {
    (Millis::from(steps) * 1000).div_ceil(SECOND.into())
}

fn starting_hero(class: Class, dungeon: &DungeonSeed) -> Hero {
    let rules = &dungeon.rules;
    let mut hero = Hero::new(class);
    hero.gear.set_innate(rules.powers);
    if let Some(pair) = dungeon.starting_pair() {
        for item in pair.items {
            hero.equip(item);
        }
    }
    hero.max_health = (hero.max_health - rules.health_lost).min(rules.max_starting_health);
    hero.health = hero.max_health;
    hero
}

impl Crawl {
    pub fn new(descent: DungeonSeed, party: &[Class]) -> Self {
        let mut crawl = Self {
            dungeon: descent,
            steps: 0,
            freeze_left: 0,
            frozen_steps: 0,
            floor: descent.first_floor(party.len()),
            map: FloorMap::default(),
            room_index: 0,
            heroes: party
                .iter()
                .map(|&class| starting_hero(class, &descent))
                .collect(),
            fight: Fight::new(Terrain::empty(), descent.random(0, None), 100, 100),
            coins: 0,
            score: CrawlScore::default(),
            pickup_wait: 0,
            door_wait: 0,
            announcement: None,
            finish: None,
            events: Vec::new(),
        };
        if let Some(pair) = descent.starting_pair() {
            crawl.score.found.extend(pair.items);
            crawl.score.pairs.push(pair);
        }
        crawl.arrive();
        crawl.events.clear();
        crawl
    }

    pub fn room(&self) -> &Room {
        &self.floor.rooms[self.room_index]
    }

    /// Copies the rules that the fight and the heroes apply by themselves. A save does not hold these copies.
    pub fn share_rules(&mut self) {
        let rules = &self.dungeon.rules;
        self.fight.foes_mind_corners = rules.foes_mind_corners;
        for hero in &mut self.heroes {
            hero.late_dodge_steps = rules.late_dodge_steps;
        }
    }

    pub fn movement(&self, hero: &Hero) -> HeroMovement<'_> {
        let passage = if self.fight.is_on() || self.door_wait > 0 {
            Passage::WALK
        } else {
            Passage::LEAVE
        };
        HeroMovement::new(&self.fight.terrain, passage, hero, self.fight.is_on())
    }

    pub fn update_map(&mut self) {
        let shows_all = self
            .heroes
            .iter()
            .any(|hero| hero.gear.has_power(Power::RevealMap));
        self.map = self.floor.map(shows_all);
    }

    pub fn announce(&mut self, announcement: Announcement) {
        let freeze_steps = match announcement {
            Announcement::Boss(_) => BOSS_ENTRANCE_STEPS,
            Announcement::BossSlain(..) => BOSS_DEATH_STEPS,
            Announcement::Ready => COUNTDOWN_STEPS,
            _ => 0,
        };
        let freezes = freeze_steps > 0;
        if freezes && !self.dungeon.rules.has_pauses {
            return;
        }
        let shown_steps = if freezes {
            freeze_steps
        } else {
            ANNOUNCEMENT_STEPS
        };
        self.announcement = Some((announcement, shown_steps));
        self.freeze_left = freeze_steps;
    }

    pub fn is_won(&self) -> bool {
        self.finish
            .is_some_and(|finish| finish.outcome == Outcome::Won)
    }

    /// Whether the run is won, and has an epilogue.
    pub fn has_epilogue(&self) -> bool {
        self.is_won() && self.dungeon.rules.has_pauses
    }

    /// How it ended, and the step at which its result is due.
    pub fn result(&self) -> Option<(Outcome, u32)> {
        let finish = self.finish?;
        let delay = if self.has_epilogue() {
            u32::from(BOSS_DEATH_STEPS) + EPILOGUE_STEPS
        } else {
            RESULT_DELAY
        };
        Some((finish.outcome, finish.step + delay))
    }

    /// Whether nothing but the clock will change until a key is pressed.
    pub fn is_still(&self) -> bool {
        if self.fight.is_on() || !self.fight.shots.is_empty() || !self.fight.bursts.is_empty() {
            return false;
        }
        if self.finish.is_some()
            || self.announcement.is_some()
            || self.pickup_wait > 0
            || self.door_wait > 0
        {
            return false;
        }
        let pickups = &self.room().pickups;
        self.heroes.iter().all(|hero| self.is_hero_still(hero))
            && pickups
                .iter()
                .all(|pickup| self.attracting_seat(pickup).is_none())
    }

    fn is_hero_still(&self, hero: &Hero) -> bool {
        if hero.velocity != Point::ZERO || !hero.is_alive() || !hero.is_at_rest() {
            return false;
        }
        let heading = hero.intent.walk();
        if !heading.is_some() {
            return true;
        }
        // A steered hero may be left walking into a wall for as long as their player is gone.
        let next_place = self
            .movement(hero)
            .next_place(hero.at, Point::ZERO, heading);
        heading == hero.facing && next_place == hero.at
    }
}
