//! What the bot makes of each glance at the room.

use super::super::content::balance::*;
use super::super::content::{Form, Power, Skill};
use super::super::rules::{Command, Crawl, Foe, Hero};
use super::super::space::{Heading, Point, Side, TILE};
use super::super::terrain::Tile;
use super::errands::{Errand, errand};
use super::fingers::Fingers;
use super::habits::{Habits, Scheme, Style};
use super::threats::{Threat, threats};
use super::ways::{Angles, Forecast, GLANCE, Goal, Ways};
use crate::game::{Input, Random, Seat, Seed};
use crate::term::Key;

/// In steps.
const REACTION: i32 = 15;
/// How many dangers it heeds at once, and by how much it may misplace each, or the pointer.
const HEEDS: usize = 3;
const MISJUDGES: i32 = TILE * 3 / 4;
/// The percent of glances that it misses, and of the times that it thinks of dodging when it should.
const LAPSES: u32 = 25;
const DODGES: u32 = 60;

const DODGE_KEY: Key = Key::Char('e');
const ABILITY_KEY: Key = Key::Char('f');
const ITEM_KEY: Key = Key::Char('c');

pub struct Bot {
    seat: Seat,
    style: Style,
    /// Steps from seeing to an input's landing.
    delay: i32,
    pub fingers: Fingers,
    /// The enemy that it is after.
    quarry: u8,
    /// The enemies' health, and the step at which it last fell.
    stalemate: (i32, u32),
    random: Random,
}

/// How far the weapon is of use.
fn range(hero: &Hero, is_close: bool) -> i32 {
    let range = match hero.weapon_for(is_close).form {
        Form::Gun { speed, life, .. } => speed * life,
        Form::Blade { reach, .. } => reach,
    };
    hero.gear.raise(range, Power::Reach)
}

impl Bot {
    pub fn new(seat: Seat, habits: &Habits, seed: Seed) -> Self {
        Self {
            seat,
            style: habits.style,
            delay: REACTION + i32::from(habits.lag) * i32::from(SECOND) / 1000,
            fingers: Fingers::new(habits.scheme),
            quarry: 0,
            stalemate: (0, 0),
            random: Random::stream(!seed, seat as u64),
        }
    }

    pub fn glance(&mut self, crawl: &Crawl) {
        let hero = &crawl.heroes[self.seat];
        let fight = &crawl.fight;
        let is_due =
            crawl.steps.is_multiple_of(GLANCE as u32) && crawl.finish.is_none() && hero.stands();
        if !is_due {
            return;
        }
        self.fingers.lands = crawl.steps + self.delay as u32;
        self.fingers.is_calm = !fight.is_on();
        if fight.is_on() && self.style != Style::Alert && self.random.percent(LAPSES) {
            return self.fingers.carry_on();
        }
        let Some(start) = self.foresee(crawl) else {
            return;
        };
        let (goal, target) = self.choose_goal(crawl, start.at);
        self.fingers.aim(start.at, target, hero.aim().is_some());

        let angles = match self.fingers.scheme {
            _ if !crawl.descent.level.is_classic() => Angles::Any,
            Scheme::Mouse => Angles::Any,
            Scheme::Held => Angles::Eight,
            _ => Angles::Four,
        };
        let ways = Ways::new(crawl, hero, start, self.delay, goal, angles);
        let stalled = self.seconds_stalled(crawl);
        let threats = match self.style {
            Style::StandStill => Vec::new(),
            Style::Alert => threats(fight),
            _ => self.heed(threats(fight), start.at),
        };
        let mut choice = ways.best(&threats, false);
        match (self.style, stalled) {
            (Style::StandStill, ..10) if fight.is_on() => choice.heading = Heading::NONE,
            // In a long stand-off it tries its luck somewhere else now and then.
            (_, 10..) if stalled.is_multiple_of(6) => {
                choice.heading = Side::ALL[stalled as usize / 6 % 4].heading()
            }
            _ => {}
        }
        let has_skills = !crawl.descent.level.is_classic();
        let can_dodge = has_skills
            && i32::from(hero.dodge.wait) <= self.delay
            && !self.fingers.is_tapping(DODGE_KEY);
        let thinks_of_it = can_dodge
            && choice.is_doomed
            && (self.style == Style::Alert || self.random.percent(DODGES));
        let dodge = thinks_of_it
            .then(|| ways.best(&threats, true))
            .filter(|dodge| dodge.cost < choice.cost);
        self.fingers
            .walk(start.heading, dodge.unwrap_or(choice).heading);
        if dodge.is_some() {
            self.fingers.tap(DODGE_KEY);
        }
        if has_skills {
            self.use_skills(crawl, choice.is_doomed && dodge.is_none());
        }
    }

    fn seconds_stalled(&mut self, crawl: &Crawl) -> u32 {
        let health = crawl
            .fight
            .foes
            .iter()
            .map(|foe| i32::from(foe.health))
            .sum();
        if health != self.stalemate.0 || !crawl.fight.is_on() {
            self.stalemate = (health, crawl.steps);
        }
        (crawl.steps - self.stalemate.1) / u32::from(SECOND)
    }

    /// `None` if the hero will be in another room by then.
    fn foresee(&self, crawl: &Crawl) -> Option<Forecast> {
        let hero = &crawl.heroes[self.seat];
        let mut hands = hero.hands;
        let dodge = (hero.dodge.left, hero.dodge.velocity);
        let mut forecast = Forecast {
            at: hero.at,
            pace: hero.pace,
            heading: hands.walk(),
            dodge,
        };
        for ahead in 0..self.delay as u32 {
            for (_, input) in self
                .fingers
                .sent
                .iter()
                .filter(|sent| sent.0 == crawl.steps + ahead)
            {
                let Input::Key(event) = input else { continue };
                match Command::of(event.key) {
                    Some(Command::Dodge) => {
                        forecast.dodge = (DODGE, hands.walk().times(DODGE_SPEED))
                    }
                    Some(command) => hands.take(command, event.kind, hero.facing),
                    None => {}
                }
            }
            forecast.heading = hands.walk();
            if ahead >= crawl.hold.into() {
                forecast.step(crawl, hero);
                hands.tick(true);
            }
            if crawl.fight.terrain.at(forecast.at) == Tile::Door {
                return None;
            }
        }
        let is_stepping = self.fingers.scheme == Scheme::Step;
        Some(Forecast {
            heading: if is_stepping {
                self.fingers.course
            } else {
                hands.walk()
            },
            ..forecast
        })
    }

    /// Where to be, and what to attack.
    fn choose_goal(&mut self, crawl: &Crawl, start: Point) -> (Goal, Option<Point>) {
        let farness = |foe: &&Foe| {
            let can_wait = i32::from(foe.kind.is_boss())
                + i32::from(!foe.is_solid())
                + i32::from(foe.is_armoured());
            (foe.at - start).length() + 2 * TILE * (can_wait - i32::from(foe.id == self.quarry))
        };
        if let Some(foe) = crawl.fight.foes.iter().min_by_key(farness) {
            return self.engage(&crawl.heroes[self.seat], foe, start);
        }
        let fallen = crawl.heroes.iter().find(|friend| !friend.stands());
        match fallen
            .map(|friend| Errand::Visit(friend.at))
            .or_else(|| errand(crawl, self.seat))
        {
            Some(Errand::Knock(side)) => {
                let is_there = start.is_near(side.threshold(), TILE / 2);
                (
                    Goal::Reach(side.threshold()),
                    is_there.then(|| start + side.heading().times(2 * TILE)),
                )
            }
            Some(Errand::Visit(at)) => (Goal::Reach(at), None),
            None => (Goal::Reach(start), None),
        }
    }

    fn engage(&mut self, hero: &Hero, foe: &Foe, start: Point) -> (Goal, Option<Point>) {
        let at = foe.at + foe.velocity.scaled(self.delay, 1);
        self.quarry = foe.id;
        let is_close = match self.style {
            Style::Close => true,
            Style::Both | Style::Alert => at.is_near(start, range(hero, true) + foe.kind.radius),
            Style::Far | Style::StandStill => false,
        };
        let switches = self
            .fingers
            .sent
            .iter()
            .filter(|sent| matches!(sent.1, Input::Key(event) if event.key == Key::Tab));
        if is_close != (hero.is_close ^ (switches.count() % 2 == 1)) {
            self.fingers.tap(Key::Tab);
        }
        let goal = match self.style {
            Style::Close => Goal::Strike(at, range(hero, true) + TILE / 4),
            _ => Goal::Shoot(at, (range(hero, false) / TILE).clamp(2, 6)),
        };
        let slip = if self.fingers.scheme == Scheme::Mouse {
            self.misjudgement()
        } else {
            Point::ZERO
        };
        (goal, Some(at + slip))
    }

    fn misjudgement(&mut self) -> Point {
        let [x, y] = [(); 2].map(|()| self.random.within(-MISJUDGES..=MISJUDGES));
        Point::new(x, y)
    }

    fn heed(&mut self, mut threats: Vec<Threat>, start: Point) -> Vec<Threat> {
        threats.sort_by_cached_key(|threat| {
            (threat.place(threat.during.0.max(self.delay)) - start).length() - threat.radius
        });
        threats.truncate(HEEDS);
        for threat in threats.iter_mut() {
            threat.at += self.misjudgement();
        }
        threats
    }

    fn use_skills(&mut self, crawl: &Crawl, is_cornered: bool) {
        let hero = &crawl.heroes[self.seat];
        let fight = &crawl.fight;
        let is_pressed = crawl.hold == 0
            && (fight.foes.len() >= 3 || fight.foes.iter().any(|foe| foe.kind.is_boss()));
        let is_called_for = |skill| match skill {
            Skill::Heal(health) => hero.health + health <= hero.full,
            Skill::Bless => hero.wards < MAX_WARDS,
            Skill::Shield(_) => is_cornered,
            Skill::Turncoat => fight.bolts.len() >= 4,
            Skill::Reroll => false,
            _ => is_pressed || is_cornered,
        };
        let ability = Some(hero.class.ability.skill).filter(|_| hero.ability_wait == 0);
        let item = hero
            .gear
            .active()
            .filter(|_| hero.item_wait == 0)
            .map(|active| active.1);
        for (skill, key) in [(ability, ABILITY_KEY), (item, ITEM_KEY)] {
            if skill.is_some_and(is_called_for) && !self.fingers.is_tapping(key) {
                self.fingers.tap(key);
            }
        }
    }
}
