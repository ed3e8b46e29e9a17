//! The bot in one seat: what it decides each time that it looks at the room.

use super::config::{BotConfig, FightingStyle, InputMethod};
use super::controller::Controller;
use super::errands::{Errand, next_errand};
use super::forecast::Forecast;
use super::moves::{DECISION_STEPS, MovePlanner, ScoredMove};
use super::navigation::{AimAngles, BotDestination, Navigator};
use super::threats::{Threat, visible_threats};
use crate::game::{Random, Seat, Seed};
use crate::games::dungeon::content::balance::{MAX_WARDS, SECOND};
use crate::games::dungeon::content::{HeroSkill, Power, WeaponForm};
use crate::games::dungeon::rules::{Crawl, Fight, Foe, Hero, TAKE_KEY};
use crate::games::dungeon::space::{Heading, Point, Side, TILE};
use crate::games::dungeon::terrain::Passage;
use crate::term::Key;

/// A quarter of a second.
const REACTION_STEPS: i32 = 15;
const MAX_THREATS_NOTICED: usize = 3;
/// By how much it may misplace a threat, or the pointer, along each axis.
const MAX_POSITION_ERROR: i32 = TILE * 3 / 4;
/// The share of its decisions in a fight that it misses.
const LAPSE_PERCENT: u32 = 25;
/// The share of the times when it should dodge that it thinks of doing so.
const DODGE_PERCENT: u32 = 60;
/// A fight in which no enemy has been hurt for this long is a stalemate.
const STALEMATE_SECONDS: u32 = 10;
/// In a stalemate it walks off for one second in this many, each time another way.
const WANDER_PERIOD_SECONDS: u32 = 6;

const SWITCH_KEY: Key = Key::Tab;
const DODGE_KEY: Key = Key::Char('e');
const ABILITY_KEY: Key = Key::Char('f');
const ITEM_KEY: Key = Key::Char('c');

pub struct Bot {
    seat: Seat,
    style: FightingStyle,
    /// Steps from seeing something to the arrival of the input that answers it.
    delay: i32,
    pub controller: Controller,
    /// The id of the enemy that it is after.
    target_id: u8,
    /// The sum of the enemies' health, and the step at which that last changed.
    foe_health: i32,
    foe_health_changed_at: u32,
    random: Random,
}

struct Objective {
    destination: BotDestination,
    attack_at: Option<Point>,
}

/// How far the close or the far weapon is of use.
fn weapon_range(hero: &Hero, is_close: bool) -> i32 {
    let range = match hero.weapon_for(is_close).form {
        WeaponForm::Gun { speed, life, .. } => speed * life,
        WeaponForm::Blade { reach, .. } => reach,
    };
    hero.gear.raise(range, Power::Reach)
}

/// The enemy is in sight and in range, and no other is upon the hero.
fn is_worth_pointing_at(crawl: &Crawl, hero: &Hero, target: &Foe) -> bool {
    let fight = &crawl.fight;
    let is_upon_hero = |foe: &Foe| foe.is_touched(hero.at, weapon_range(hero, true));
    target.is_touched(hero.at, weapon_range(hero, false))
        && fight.terrain.is_clear(hero.at, target.at, Passage::SHOT)
        && !fight.foes.iter().any(is_upon_hero)
}

/// `is_cornered` says that the hero is about to be hit, and will not dodge.
fn is_worth_using(skill: HeroSkill, crawl: &Crawl, hero: &Hero, is_cornered: bool) -> bool {
    let fight = &crawl.fight;
    match skill {
        HeroSkill::Heal(health) => hero.health + health <= hero.max_health,
        HeroSkill::GainWard => hero.wards < MAX_WARDS,
        HeroSkill::Shield(_) => is_cornered,
        HeroSkill::ReflectBolts => fight.bolts.len() >= 4,
        HeroSkill::Reroll => false,
        _ => {
            let is_hard_fight =
                fight.foes.len() >= 3 || fight.foes.iter().any(|foe| foe.kind.is_boss());
            is_cornered || (is_hard_fight && crawl.freeze_left == 0)
        }
    }
}

impl Bot {
    pub fn new(seat: Seat, config: &BotConfig, seed: Seed) -> Self {
        let lag_steps = i32::from(config.lag) * i32::from(SECOND) / 1000;
        Self {
            seat,
            style: config.style,
            delay: REACTION_STEPS + lag_steps,
            controller: Controller::new(config.input_method),
            target_id: 0,
            foe_health: 0,
            foe_health_changed_at: 0,
            // The seed is inverted so as to share no stream with the rules.
            random: Random::stream(!seed, seat as u64),
        }
    }

    /// Called at every step. When a decision is due, it queues the inputs for it.
    pub fn observe(&mut self, crawl: &Crawl) {
        let hero = &crawl.heroes[self.seat];
        let is_due = crawl.steps.is_multiple_of(DECISION_STEPS as u32);
        if !is_due || crawl.finish.is_some() || !hero.is_alive() {
            return;
        }
        self.controller.arrival_step = crawl.steps + self.delay as u32;

        let can_lapse = crawl.fight.is_on() && self.style != FightingStyle::Alert;
        if can_lapse && self.random.percent(LAPSE_PERCENT) {
            self.controller.keep_walking();
            return;
        }
        if let Some(start) = Forecast::after_pending_keys(crawl, hero, &self.controller, self.delay)
        {
            self.decide(crawl, hero, start);
        }
    }

    fn decide(&mut self, crawl: &Crawl, hero: &Hero, start: Forecast) {
        let objective = match self.choose_foe(&crawl.fight, start.at) {
            Some(foe) => self.engage(crawl, foe, start.at),
            None => self.run_errand(crawl, start.at),
        };
        self.controller
            .aim(start.at, objective.attack_at, hero.aim().is_some());

        let planner = MovePlanner {
            crawl,
            hero,
            start,
            delay: self.delay,
            navigator: Navigator::new(&crawl.fight, objective.destination, self.aim_angles(crawl)),
            threats: self.notice_threats(&crawl.fight, start.at),
        };
        let walk = planner.best_walk();
        let heading = self.forced_heading(crawl).unwrap_or(walk.heading);
        if !crawl.dungeon.rules.has_skills {
            self.controller.walk(start.heading, heading);
            return;
        }

        if let Some(dodge) = self.consider_dodge(&planner, walk) {
            self.controller.walk(start.heading, dodge.heading);
            self.controller.tap(DODGE_KEY);
            self.use_skills(crawl, hero, false);
        } else {
            self.controller.walk(start.heading, heading);
            self.use_skills(crawl, hero, walk.expects_hit);
        }
    }

    fn aim_angles(&self, crawl: &Crawl) -> AimAngles {
        let has_aim_help = crawl.dungeon.rules.assists_aim;
        if has_aim_help {
            return AimAngles::Any;
        }
        match self.controller.method {
            InputMethod::Mouse => AimAngles::Any,
            InputMethod::Held => AimAngles::Eight,
            _ => AimAngles::Four,
        }
    }

    /// The nearest. Those that are slow or impossible to hurt count as further off, and the present target as nearer.
    fn choose_foe<'a>(&self, fight: &'a Fight, from: Point) -> Option<&'a Foe> {
        const BIAS: i32 = 2 * TILE;
        fight.foes.iter().min_by_key(|foe| {
            let mut distance = (foe.at - from).length();
            for can_wait in [foe.kind.is_boss(), !foe.is_solid(), foe.is_armoured()] {
                if can_wait {
                    distance += BIAS;
                }
            }
            if foe.id == self.target_id {
                distance -= BIAS;
            }
            distance
        })
    }

    fn engage(&mut self, crawl: &Crawl, foe: &Foe, from: Point) -> Objective {
        let hero = &crawl.heroes[self.seat];
        let is_automatic = crawl.attacks_automatically(self.seat);
        self.target_id = foe.id;
        let target = foe.at + foe.velocity.scaled(self.delay, 1);
        let close_range = weapon_range(hero, true);
        let wants_close_weapon = match self.style {
            FightingStyle::Close => true,
            FightingStyle::Both | FightingStyle::Alert => {
                target.is_near(from, close_range + foe.kind.radius)
            }
            FightingStyle::Far | FightingStyle::StandStill => false,
        };
        if !is_automatic {
            self.select_weapon(hero, wants_close_weapon);
        }

        let destination = if self.style == FightingStyle::Close {
            BotDestination::StrikingRange {
                target,
                reach: close_range + TILE / 4,
            }
        } else {
            let max_tiles = (weapon_range(hero, false) / TILE).clamp(2, 6);
            BotDestination::ShootingRange { target, max_tiles }
        };
        let attack_at = match self.controller.method {
            // Where pointing would waste shots, it leaves the aim to the hero.
            InputMethod::Mouse if is_automatic && !is_worth_pointing_at(crawl, hero, foe) => None,
            InputMethod::Mouse => Some(target + self.position_error()),
            _ if is_automatic => None,
            _ => Some(target),
        };
        Objective {
            destination,
            attack_at,
        }
    }

    fn select_weapon(&mut self, hero: &Hero, wants_close_weapon: bool) {
        let is_switch_pending = self.controller.pending_taps(SWITCH_KEY) % 2 == 1;
        let will_hold_close_weapon = hero.uses_close_weapon != is_switch_pending;
        if will_hold_close_weapon != wants_close_weapon {
            self.controller.tap(SWITCH_KEY);
        }
    }

    /// Presses the key for the offer at `place`, if the hero will be beside it when the key arrives.
    fn reach_for(&mut self, crawl: &Crawl, place: Point, from: Point) {
        let Some(index) = crawl.offer_near(from) else {
            return;
        };
        let offer = &crawl.room().pickups[index];
        let is_beside_it = offer.at == place && from.is_near(place, TILE);
        if is_beside_it && crawl.needs_key(offer) && !self.controller.is_tap_pending(TAKE_KEY) {
            self.controller.tap_and_release(TAKE_KEY);
        }
    }

    fn run_errand(&mut self, crawl: &Crawl, from: Point) -> Objective {
        let mut attack_at = None;
        let place = match next_errand(crawl, self.seat) {
            None => from,
            Some(Errand::WalkTo(place)) => place,
            Some(Errand::Take(place)) => {
                self.reach_for(crawl, place, from);
                place
            }
            Some(Errand::BreakWall(side)) => {
                if from.is_near(side.entry_point(), TILE / 2) {
                    attack_at = Some(from + side.heading().with_length(2 * TILE));
                }
                side.entry_point()
            }
        };
        Objective {
            destination: BotDestination::Place(place),
            attack_at,
        }
    }

    fn position_error(&mut self) -> Point {
        let x = self.random.within(-MAX_POSITION_ERROR..=MAX_POSITION_ERROR);
        let y = self.random.within(-MAX_POSITION_ERROR..=MAX_POSITION_ERROR);
        Point::new(x, y)
    }

    /// As a person would see them: only the nearest few, and each a little out of place.
    fn notice_threats(&mut self, fight: &Fight, from: Point) -> Vec<Threat> {
        if self.style == FightingStyle::StandStill {
            return Vec::new();
        }
        let mut threats = visible_threats(fight);
        if self.style == FightingStyle::Alert {
            return threats;
        }

        threats.sort_by_cached_key(|threat| {
            let first_step = self.delay.max(*threat.active.start());
            (threat.position_at(first_step) - from).length() - threat.radius
        });
        threats.truncate(MAX_THREATS_NOTICED);
        for threat in &mut threats {
            threat.at += self.position_error();
        }
        threats
    }

    /// A heading that overrules the planner's: to break a stalemate, or for the style that stands still.
    fn forced_heading(&mut self, crawl: &Crawl) -> Option<Heading> {
        self.track_foe_health(crawl);
        let seconds = (crawl.steps - self.foe_health_changed_at) / u32::from(SECOND);
        let is_stalemate = seconds >= STALEMATE_SECONDS;
        if is_stalemate && seconds.is_multiple_of(WANDER_PERIOD_SECONDS) {
            let attempt = (seconds / WANDER_PERIOD_SECONDS) as usize;
            return Some(Side::ALL[attempt % Side::ALL.len()].heading());
        }
        if !is_stalemate && self.style == FightingStyle::StandStill && crawl.fight.is_on() {
            return Some(Heading::NONE);
        }
        None
    }

    fn track_foe_health(&mut self, crawl: &Crawl) {
        let health = crawl
            .fight
            .foes
            .iter()
            .map(|foe| i32::from(foe.health))
            .sum();
        if health != self.foe_health || !crawl.fight.is_on() {
            self.foe_health = health;
            self.foe_health_changed_at = crawl.steps;
        }
    }

    fn consider_dodge(&mut self, planner: &MovePlanner, walk: ScoredMove) -> Option<ScoredMove> {
        let will_be_ready = i32::from(planner.hero.dodge.wait) <= self.delay;
        if !walk.expects_hit || !will_be_ready || self.controller.is_tap_pending(DODGE_KEY) {
            return None;
        }
        if self.style != FightingStyle::Alert && !self.random.percent(DODGE_PERCENT) {
            return None;
        }
        let dodge = planner.best_dodge();
        (dodge.cost < walk.cost).then_some(dodge)
    }

    fn use_skills(&mut self, crawl: &Crawl, hero: &Hero, is_cornered: bool) {
        let mut consider = |skill, key| {
            if is_worth_using(skill, crawl, hero, is_cornered)
                && !self.controller.is_tap_pending(key)
            {
                self.controller.tap(key);
            }
        };
        if hero.ability_wait == 0 {
            consider(hero.class.ability.skill, ABILITY_KEY);
        }
        if hero.item_wait == 0
            && let Some((_, skill, _)) = hero.gear.active()
        {
            consider(skill, ITEM_KEY);
        }
    }
}
