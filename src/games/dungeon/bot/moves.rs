//! Tries out each way to walk or dodge, and picks the cheapest.
//!
//! A move's cost is a distance: how far it leaves the hero from where they want to be. Each danger on the way adds to
//! that, and the sooner it comes the more it adds.

use super::forecast::Forecast;
use super::navigation::{Navigator, all_headings};
use super::threats::Threat;
use crate::games::dungeon::content::balance::{DODGE_STEPS, HERO_RADIUS};
use crate::games::dungeon::rules::{Crawl, Hero, VentPhase};
use crate::games::dungeon::space::{Heading, Point, TILE};
use crate::games::dungeon::terrain::Tile;

/// The steps from one of the bot's decisions to the next.
pub const DECISION_STEPS: i32 = 12;
/// How far ahead it looks for danger, and how often on the way.
const LOOKAHEAD_STEPS: i32 = 36;
const DANGER_CHECK_STEPS: i32 = 3;

/// Keeps the bot from dithering between moves that are as good as each other.
const TURNING_COST: i32 = TILE / 12;

/// How near to touching a threat counts as a hit, and as a near miss.
const HIT_MARGIN: i32 = TILE / 8;
const NEAR_MISS_MARGIN: i32 = TILE * 2 / 3;
/// The weights of the three kinds of danger.
const HIT_DANGER: i32 = 14;
const NEAR_MISS_DANGER: i32 = 2;
const HAZARD_DANGER: i32 = 20;

#[derive(Clone, Copy)]
pub struct ScoredMove {
    pub heading: Heading,
    pub cost: i32,
    /// A hit is expected, and soon enough for a dodge to pass through it.
    pub expects_hit: bool,
}

pub struct MovePlanner<'a> {
    pub crawl: &'a Crawl,
    pub hero: &'a Hero,
    /// The hero when a key that is sent now arrives.
    pub start: Forecast,
    /// Steps until then.
    pub delay: i32,
    pub navigator: Navigator<'a>,
    pub threats: Vec<Threat>,
}

fn cheapest(moves: impl Iterator<Item = ScoredMove>) -> ScoredMove {
    moves
        .min_by_key(|scored| scored.cost)
        .expect("there is always a heading")
}

impl MovePlanner<'_> {
    pub fn best_walk(&self) -> ScoredMove {
        cheapest(all_headings().map(|heading| self.score(heading, self.start)))
    }

    pub fn best_dodge(&self) -> ScoredMove {
        let directions = all_headings().filter(|heading| heading.is_some());
        cheapest(directions.map(|heading| {
            let mut dodging = self.start;
            dodging.start_dodge(heading);
            self.score(heading, dodging)
        }))
    }

    fn score(&self, heading: Heading, mut forecast: Forecast) -> ScoredMove {
        let mut scored = ScoredMove {
            heading,
            cost: 0,
            expects_hit: false,
        };
        if heading != forecast.heading {
            scored.cost += TURNING_COST;
            forecast.heading = heading;
        }
        let is_fighting = self.crawl.fight.is_on();
        let last_step = if is_fighting {
            LOOKAHEAD_STEPS
        } else {
            DECISION_STEPS
        };
        // A hazard further on than this can still be avoided at the next decision.
        let last_hazard_step =
            i32::from(forecast.dodge_steps_left) + DECISION_STEPS + DANGER_CHECK_STEPS;

        for step in 1..=last_step {
            forecast.step(self.crawl, self.hero);
            if step == DECISION_STEPS {
                scored.cost += self.navigator.distance_left(forecast.at);
            }
            if !is_fighting || forecast.is_dodging() || step % DANGER_CHECK_STEPS != 0 {
                continue;
            }

            let steps_from_now = self.delay + step;
            let mut danger = 0;
            for threat in &self.threats {
                if comes_within(HIT_MARGIN, threat, forecast.at, steps_from_now) {
                    danger += HIT_DANGER;
                    scored.expects_hit |= step <= DODGE_STEPS.into();
                } else if comes_within(NEAR_MISS_MARGIN, threat, forecast.at, steps_from_now) {
                    danger += NEAR_MISS_DANGER;
                }
            }
            if step <= last_hazard_step && self.is_ground_harmful(forecast.at, steps_from_now) {
                danger += HAZARD_DANGER;
            }
            scored.cost += danger * 2 * TILE / (step + 3);
        }
        scored
    }

    fn is_ground_harmful(&self, at: Point, steps_from_now: i32) -> bool {
        let fight = &self.crawl.fight;
        match fight.terrain.at(at) {
            Tile::Spikes => true,
            Tile::Vent => fight.vent_phase(steps_from_now as u16) != VentPhase::Resting,
            _ => false,
        }
    }
}

/// Whether `threat` will be within `margin` of touching a hero who stands at `at`.
fn comes_within(margin: i32, threat: &Threat, at: Point, steps_from_now: i32) -> bool {
    threat.active.contains(&steps_from_now)
        && at.is_near(
            threat.position_at(steps_from_now),
            threat.radius + HERO_RADIUS + margin,
        )
}
