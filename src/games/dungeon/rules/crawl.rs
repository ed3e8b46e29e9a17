//! A run through the dungeon.

use super::super::content::balance::*;
use super::super::content::{Class, Kind, Pair, Power};
use super::super::floors::{Chart, Descent, Floor, Loot, Room};
use super::super::space::Point;
use super::super::terrain::{Passage, Terrain};
use super::fight::Fight;
use super::hero::{Harm, Hero};
use super::motion::HeroMovement;
use super::score::Score;
use crate::game::{Millis, Outcome, WorldEvent};
use serde::{Deserialize, Serialize};

/// Steps for which the last blow is seen before the result.
const RESULT_DELAY: u32 = 50;
/// Steps for which play freezes as a boss appears.
pub const BOSS_ENTRANCE_STEPS: u16 = 100;
/// Steps for which play freezes as a boss dies.
// RENAME: BOSS_DEATH_STEPS
pub const BOSS_FALL: u16 = 80;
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
// RENAME: Announcement
pub enum Herald {
    /// The party has come down to a new floor.
    Floor,
    /// A boss appears.
    Boss(Kind),
    /// A boss died at this place.
    #[serde(rename = "fall")]
    // RENAME: BossSlain
    Fall(Kind, Point),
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
    // RENAME: dungeon
    pub descent: Descent,
    /// Steps made so far, frozen ones included.
    pub steps: u32,
    /// Steps for which play is still frozen by an announcement.
    // RENAME: freeze_left
    pub hold: u16,
    /// All the steps for which play has been frozen. The run's clock leaves them out.
    // RENAME: frozen_steps
    pub held: u32,
    pub floor: Floor,
    /// The map. It follows from the floor and the heroes' items: see [`Crawl::update_map`].
    // RENAME: map
    pub chart: Chart,
    /// The index of the party's room.
    // RENAME: room_index
    pub here: usize,
    pub heroes: Vec<Hero>,
    pub fight: Fight,
    /// The party's purse.
    pub coins: u16,
    pub score: Score,
    /// Steps until the prizes of a boss or a trial can be taken, so that nobody runs into them unawares.
    // RENAME: pickup_wait
    pub settling: u16,
    /// Steps until a party can leave again: a follower walking the other way would lead it straight back out.
    // RENAME: door_wait
    pub regrouping: u16,
    /// The announcement on show, and the steps left of it.
    // RENAME: announcement
    pub herald: Option<(Herald, u16)>,
    pub finish: Option<CrawlEnd>,
    /// Events that the core has yet to collect.
    // RENAME: events
    pub news: Vec<WorldEvent>,
}

/// The first moment at which `steps` steps have been made.
pub fn time_of(steps: u32) -> Millis {
    (Millis::from(steps) * 1000).div_ceil(SECOND.into())
}

impl Crawl {
    pub fn new(descent: Descent, party: &[Class]) -> Self {
        let mut crawl = Self {
            descent,
            steps: 0,
            hold: 0,
            held: 0,
            floor: descent.first_floor(party.len()),
            chart: Chart::default(),
            here: 0,
            heroes: party.iter().copied().map(Hero::new).collect(),
            fight: Fight::new(Terrain::empty(), descent.random(0, None), 100, 100),
            coins: 0,
            score: Score::default(),
            settling: 0,
            regrouping: 0,
            herald: None,
            finish: None,
            news: Vec::new(),
        };
        crawl.arrive();
        crawl.news.clear();
        crawl
    }

    pub fn room(&self) -> &Room {
        &self.floor.rooms[self.here]
    }

    // RENAME: movement
    pub fn footing(&self, hero: &Hero) -> HeroMovement<'_> {
        let passage = if self.fight.is_on() || self.regrouping > 0 {
            Passage::WALK
        } else {
            Passage::LEAVE
        };
        HeroMovement::new(&self.fight.terrain, passage, hero, self.fight.is_on())
    }

    // RENAME: update_map
    pub fn survey(&mut self) {
        let shows_all = self
            .heroes
            .iter()
            .any(|hero| hero.gear.gives(Power::Survey));
        self.chart = self.floor.chart(shows_all);
    }

    pub fn announce(&mut self, announcement: Herald) {
        let freeze_steps = match announcement {
            Herald::Boss(_) => BOSS_ENTRANCE_STEPS,
            Herald::Fall(..) => BOSS_FALL,
            Herald::Ready => COUNTDOWN_STEPS,
            _ => 0,
        };
        let freezes = freeze_steps > 0;
        if freezes && self.descent.level.is_classic() {
            return;
        }
        let shown_steps = if freezes {
            freeze_steps
        } else {
            ANNOUNCEMENT_STEPS
        };
        self.herald = Some((announcement, shown_steps));
        self.hold = freeze_steps;
    }

    pub fn is_won(&self) -> bool {
        self.finish
            .is_some_and(|finish| finish.outcome == Outcome::Won)
    }

    /// Whether the run is won, and has an epilogue.
    // RENAME: has_epilogue
    pub fn is_triumphant(&self) -> bool {
        self.is_won() && !self.descent.level.is_classic()
    }

    /// How it ended, and the step at which its result is due.
    pub fn result(&self) -> Option<(Outcome, u32)> {
        let finish = self.finish?;
        let delay = if self.is_triumphant() {
            u32::from(BOSS_FALL) + EPILOGUE_STEPS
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
            || self.herald.is_some()
            || self.settling > 0
            || self.regrouping > 0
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
        if hero.pace != Point::ZERO || !hero.stands() || !hero.is_at_rest() {
            return false;
        }
        let heading = hero.hands.walk();
        if !heading.is_some() {
            return true;
        }
        // A steered hero may be left walking into a wall for as long as their player is gone.
        let next_place = self.footing(hero).stride(hero.at, Point::ZERO, heading);
        heading == hero.facing && next_place == hero.at
    }
}
