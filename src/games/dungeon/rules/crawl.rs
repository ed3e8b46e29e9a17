//! A run through the dungeon.

use super::super::content::balance::*;
use super::super::content::{Class, Kind, Pair, Power};
use super::super::floors::{Chart, Descent, Floor, Loot, Room};
use super::super::space::Point;
use super::super::terrain::{Passage, Terrain};
use super::fight::Fight;
use super::hero::{Harm, Hero};
use super::motion::Footing;
use super::score::Score;
use crate::game::{Millis, Outcome, WorldEvent};
use serde::{Deserialize, Serialize};

/// How long the last blow is seen before the result.
const CURTAIN: u32 = 50;
/// How long the room holds still for a boss's entrance and fall, and how long a victory is shown after that.
pub const BOSS_ENTRANCE: u16 = 100;
pub const BOSS_FALL: u16 = 80;
const COUNTDOWN: u16 = 3 * SECOND;
const EPILOGUE: u32 = 250;
/// How long other heralds are shown. Play goes on under them.
const TELLING: u16 = 5 * SECOND / 2;

/// How and when a run was decided.
#[derive(Clone, Copy, Debug)]
pub struct Finish {
    pub outcome: Outcome,
    pub step: u32,
    pub killer: Option<Harm>,
}

/// A big moment, announced across the room.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Herald {
    Floor,
    Boss(Kind),
    Fall(Kind, Point),
    /// This seat holds it up.
    Found(u8, Loot),
    Pair(Pair),
    Secret,
    /// A player is back, in a fight that stood still without them.
    Ready,
}

#[derive(Clone, Debug)]
pub struct Crawl {
    pub descent: Descent,
    pub steps: u32,
    /// The steps for which the room will still hold still, and those for which it has. These are off the clock.
    pub hold: u16,
    pub held: u32,
    pub floor: Floor,
    /// Follows from the floor and the heroes' items: see [`Crawl::survey`].
    pub chart: Chart,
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
    /// With the steps for which it is still shown.
    pub herald: Option<(Herald, u16)>,
    pub finish: Option<Finish>,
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

    pub fn footing(&self, hero: &Hero) -> Footing<'_> {
        let passage = if self.fight.is_on() || self.regrouping > 0 {
            Passage::WALK
        } else {
            Passage::LEAVE
        };
        Footing::new(&self.fight.terrain, passage, hero, self.fight.is_on())
    }

    /// Brings the chart up to date.
    pub fn survey(&mut self) {
        self.chart = self.floor.chart(
            self.heroes
                .iter()
                .any(|hero| hero.gear.gives(Power::Survey)),
        );
    }

    pub fn announce(&mut self, herald: Herald) {
        let hold = match herald {
            Herald::Boss(_) => BOSS_ENTRANCE,
            Herald::Fall(..) => BOSS_FALL,
            Herald::Ready => COUNTDOWN,
            _ => 0,
        };
        if hold == 0 || !self.descent.level.is_classic() {
            self.herald = Some((herald, if hold > 0 { hold } else { TELLING }));
            self.hold = hold;
        }
    }

    pub fn is_won(&self) -> bool {
        self.finish
            .is_some_and(|finish| finish.outcome == Outcome::Won)
    }

    /// Whether the run is won, and has an epilogue.
    pub fn is_triumphant(&self) -> bool {
        self.is_won() && !self.descent.level.is_classic()
    }

    /// How it ended, and the step at which its result is due.
    pub fn result(&self) -> Option<(Outcome, u32)> {
        let curtain = if self.is_triumphant() {
            u32::from(BOSS_FALL) + EPILOGUE
        } else {
            CURTAIN
        };
        self.finish
            .map(|finish| (finish.outcome, finish.step + curtain))
    }

    /// Whether nothing will change, but for the clock, until a key is pressed.
    pub fn is_still(&self) -> bool {
        let rests = |hero: &Hero| {
            let heading = hero.hands.walk();
            // A steered hero may be left walking into a wall for as long as their player is gone.
            let is_blocked = || self.footing(hero).stride(hero.at, Point::ZERO, heading) == hero.at;
            (!heading.is_some() || heading == hero.facing && is_blocked())
                && hero.pace == Point::ZERO
                && hero.stands()
                && hero.is_at_rest()
        };
        !self.fight.is_on()
            && self.fight.shots.is_empty()
            && self.fight.bursts.is_empty()
            && self.finish.is_none()
            && self.herald.is_none()
            && (self.settling, self.regrouping) == (0, 0)
            && self.heroes.iter().all(rests)
            && self
                .room()
                .pickups
                .iter()
                .all(|pickup| self.puller(pickup).is_none())
    }
}
