//! A player for tests and benchmarks. It sends only steer keys, and each lands 250 ms after what prompted it.
//!
//! Five times a second it imagines each way that it could walk, supposing that everything else keeps its course,
//! and takes the one that comes nearest its goal with the least danger.

use super::balance::*;
use super::bestiary::Attack;
use super::crawl::Crawl;
use super::floor::{Loot, Purpose};
use super::foe::{Foe, State};
use super::hero::{self, Hero, Weapon};
use super::space::{Heading, Point, Side, Spot, TILE};
use super::terrain::{Flow, Passage, Tile};
use super::world::time_of;
use crate::game::{Input, Millis, Order, Outcome, Seat, Tally, World};
use crate::term::{Key, KeyEvent};
use std::collections::VecDeque;

/// In steps, as are the three below.
const REACTION: u32 = 15;
const GLANCE: u32 = 12;
const FORESIGHT: i32 = 36;
/// With nothing achieved for this long, the run is given up as stuck.
const PATIENCE: u32 = 180 * 60;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Style {
    /// The pistol, and the knife for what comes close.
    Both,
    Pistol,
    Knife,
    /// Never dodges: it stands and fires, and moves in a fight only to end a stalemate.
    StandStill,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Press {
    /// On the run's clock.
    pub at: Millis,
    pub seat: Seat,
    pub key: Key,
}

pub struct Played {
    /// Given to a new world of the same order, these play the same run.
    pub presses: Vec<Press>,
    /// `None` if the bot got stuck.
    pub outcome: Option<Outcome>,
    pub tally: Tally,
}

/// Plays a run to its end, with a bot in every seat.
pub fn play(order: &Order, style: Style) -> Result<Played, String> {
    let mut crawl = super::deal(order)?;
    let mut bots: Vec<Bot> = (0..order.heroes).map(|seat| Bot::new(seat, style)).collect();
    let mut presses = Vec::new();
    let mut progress = (0, 0);
    while crawl.outcome().is_none() && crawl.steps - progress.1 < PATIENCE {
        for bot in &mut bots {
            while let Some(&(_, key)) = bot.keys.front().filter(|(lands, _)| *lands <= crawl.steps) {
                bot.keys.pop_front();
                let at = time_of(crawl.steps);
                crawl.input(bot.seat, Input::Key(KeyEvent::press(key)), at);
                presses.push(Press { at, seat: bot.seat, key });
            }
            if crawl.steps.is_multiple_of(GLANCE) && crawl.ending.is_none() {
                bot.think(&crawl);
            }
        }
        crawl.step();
        if crawl.points() != progress.0 {
            progress = (crawl.points(), crawl.steps);
        }
    }
    let outcome = crawl.outcome().map(|(outcome, _)| outcome);
    Ok(Played { presses, outcome, tally: crawl.tally(time_of(crawl.steps)) })
}

struct Bot {
    seat: Seat,
    style: Style,
    /// Keys on their way, each with the step at which it lands.
    keys: VecDeque<(u32, Key)>,
    /// What the keys sent so far will come to.
    heading: Heading,
    weapon: Weapon,
    /// The enemies' health, and the step at which it last changed.
    stalemate: (i32, u32),
}

/// Something to keep away from, between two steps counted from now.
struct Threat {
    at: Point,
    velocity: Point,
    radius: i32,
    during: (i32, i32),
}

enum Goal {
    Reach(Point),
    /// Any place from which this can be shot.
    Shoot(Point),
}

impl Bot {
    fn new(seat: Seat, style: Style) -> Self {
        let (heading, weapon) = (Heading::NONE, Weapon::Pistol);
        Self { seat, style, keys: VecDeque::new(), heading, weapon, stalemate: (0, 0) }
    }

    fn think(&mut self, crawl: &Crawl) {
        let hero = &crawl.heroes[self.seat];
        let lands = crawl.steps + REACTION;
        let stride =
            |at, heading| hero::walk(&crawl.fight.terrain, at, heading, hero.speed(), crawl.passage());
        let start = (0..REACTION).fold(hero.at, |at, step| {
            stride(at, if step < REACTION - GLANCE { hero.hands.walk() } else { self.heading })
        });

        let is_first = |foe: &&Foe| (foe.at - start).length() + if foe.kind.is_boss() { 2 * TILE } else { 0 };
        let target = crawl.fight.foes.iter().min_by_key(is_first);
        let goal = match target {
            Some(foe) => self.engage(hero, foe, start, lands),
            None => Goal::Reach(errand(crawl, self.seat)),
        };
        let fallen = crawl.heroes.iter().find(|friend| friend.health == 0 && target.is_none());
        let goal = fallen.map_or(goal, |friend| Goal::Reach(friend.at));

        let health = crawl.fight.foes.iter().map(|foe| i32::from(foe.health)).sum();
        if health != self.stalemate.0 {
            self.stalemate = (health, crawl.steps);
        }
        let stalled = crawl.steps - self.stalemate.1;
        let heading = match self.style {
            Style::StandStill if target.is_some() && stalled < 600 => Heading::NONE,
            Style::StandStill => choose_way(crawl, hero, start, &goal, &[], self.heading),
            // After a long stand-off it takes its chances.
            _ if stalled > 900 && stalled % 300 < 100 => {
                choose_way(crawl, hero, start, &goal, &[], self.heading)
            }
            _ => choose_way(crawl, hero, start, &goal, &threats(crawl), self.heading),
        };
        if std::mem::replace(&mut self.heading, heading) != heading {
            let letters =
                [(heading.0 < 0, 'a'), (heading.0 > 0, 'd'), (heading.1 < 0, 'w'), (heading.1 > 0, 's')];
            let letters = letters.into_iter().chain([(!heading.is_some(), 'x')]).filter(|letter| letter.0);
            self.keys.extend(letters.map(|(_, letter)| (lands, Key::Char(letter))));
        }
    }

    /// Picks the weapon and the aim, and says where to stand.
    fn engage(&mut self, hero: &Hero, foe: &Foe, start: Point, lands: u32) -> Goal {
        let at = foe.at + foe.velocity.scaled(REACTION as i32, 1);
        let way = at - start;
        let weapon = match self.style {
            Style::Knife => Weapon::Knife,
            Style::Both if at.is_near(start, hero.reach() + foe.kind.breed().radius) => Weapon::Knife,
            _ => Weapon::Pistol,
        };
        if std::mem::replace(&mut self.weapon, weapon) != weapon {
            self.keys.push_back((lands, Key::Tab));
        }
        let (side, key) = match (way.x.abs() > way.y.abs(), way.x > 0, way.y > 0) {
            (true, true, _) => (Side::Right, Key::Right),
            (true, false, _) => (Side::Left, Key::Left),
            (false, _, true) => (Side::Down, Key::Down),
            (false, _, false) => (Side::Up, Key::Up),
        };
        let is_arrow = |key: &Key| matches!(key, Key::Up | Key::Down | Key::Left | Key::Right);
        let sent = self.keys.iter().map(|sent| sent.1).rfind(is_arrow);
        if sent.map_or(hero.hands.aim(Heading::NONE) != side.heading(), |sent| sent != key) {
            self.keys.push_back((lands, key));
        }
        if self.style == Style::Knife { Goal::Reach(at) } else { Goal::Shoot(at) }
    }
}

/// Where to go in a quiet room: to what can be taken, then the nearest room not seen, and the boss last.
fn errand(crawl: &Crawl, seat: Seat) -> Point {
    let (hero, rooms) = (&crawl.heroes[seat], &crawl.floor.rooms);
    let wanted = crawl.room().pickups.iter().filter(|pickup| crawl.can_take(seat, pickup));
    let nearest =
        wanted.min_by_key(|pickup| (pickup.loot == Loot::Stairs, pickup.at.distance_squared(hero.at)));
    if let Some(pickup) = nearest {
        return pickup.at;
    }
    let mut ways: Vec<(usize, Option<Side>)> = vec![(crawl.here, None)];
    let mut done = 0;
    while let Some(&(from, first)) = ways.get(done) {
        done += 1;
        for side in Side::ALL.into_iter().filter(|_| rooms[from].visited) {
            let next = crawl.floor.through(from, side).filter(|&next| ways.iter().all(|way| way.0 != next));
            ways.extend(next.map(|next| (next, first.or(Some(side)))));
        }
    }
    let unseen = ways.iter().filter(|way| !rooms[way.0].visited);
    let way = unseen.min_by_key(|way| rooms[way.0].purpose == Purpose::Boss).and_then(|way| way.1);
    way.map_or(hero.at, |side| Point::of(side.door()))
}

/// What a player can see coming.
fn threats(crawl: &Crawl) -> Vec<Threat> {
    const ALWAYS: (i32, i32) = (0, i32::MAX);
    let fight = &crawl.fight;
    let burst = |at, radius: i32, fuse: i32| Threat {
        at,
        velocity: Point::ZERO,
        radius,
        during: (fuse - 8, fuse + 4),
    };
    let mut threats = Vec::new();
    for foe in &fight.foes {
        let (radius, wait) = (foe.kind.breed().radius, i32::from(foe.timer));
        threats.push(Threat { at: foe.at, velocity: foe.velocity, radius, during: ALWAYS });
        let launched = |speed, radius| {
            let velocity = foe.aim.resized(speed);
            Threat { at: foe.at - velocity.scaled(wait, 1), velocity, radius, during: (wait, i32::MAX) }
        };
        threats.extend(
            match foe.next_move().filter(|_| foe.state == State::WindingUp).map(|made| made.attack) {
                Some(Attack::Charge { speed }) => Some(launched(speed, radius)),
                Some(Attack::Fan { speed, .. }) => Some(launched(speed, BOLT_RADIUS)),
                Some(Attack::Stomp { radius } | Attack::Explode { radius }) => {
                    Some(burst(foe.at, radius, wait))
                }
                _ => None,
            },
        );
    }
    let bolts = fight.bolts.iter();
    threats.extend(bolts.map(|bolt| Threat {
        at: bolt.at,
        velocity: bolt.velocity,
        radius: BOLT_RADIUS,
        during: ALWAYS,
    }));
    threats.extend(fight.marks.iter().map(|mark| burst(mark.at, mark.radius.into(), mark.fuse.into())));
    threats
}

fn choose_way(
    crawl: &Crawl,
    hero: &Hero,
    start: Point,
    goal: &Goal,
    threats: &[Threat],
    last: Heading,
) -> Heading {
    const SAMPLE: i32 = 3;
    let (terrain, fighting) = (&crawl.fight.terrain, crawl.fight.is_on());
    let (Goal::Reach(aim) | Goal::Shoot(aim)) = *goal;
    let mut spots: Vec<Spot> = Vec::new();
    if let Goal::Shoot(_) = goal {
        for side in Side::ALL {
            let line = (1..=6).map(|tiles| aim + side.heading().times(tiles * TILE));
            let open = line.take_while(|&at| Passage::SHOT.enters(terrain.at(at))).skip(2);
            spots.extend(open.filter(|&at| terrain.at(at) == Tile::Floor).map(Point::spot));
        }
    }
    if spots.is_empty() {
        spots.push(terrain.floor_near(aim).spot());
    }
    let flow = Flow::to(spots, terrain, if fighting { Passage::CAREFUL } else { Passage::WALK });
    let remaining = |at: Point| {
        let next = flow.next(at.spot());
        let way = aim - at;
        match goal {
            Goal::Shoot(_) if flow.0[at.spot()] == 0 => way.x.abs().min(way.y.abs()),
            Goal::Reach(_) if fighting && way.length() < hero.reach() + TILE / 4 => 0,
            Goal::Reach(_) if flow.0[at.spot()] == 0 || way.length() < TILE => way.length() / 2,
            _ => i32::from(flow.0[next].min(30)) * TILE + (Point::of(next) - at).length() + TILE / 2,
        }
    };
    let cost = |heading: Heading| {
        let (mut at, mut cost) = (start, i32::from(heading != last) * TILE / 12);
        for step in 1..=if fighting { FORESIGHT } else { GLANCE as i32 } {
            at = hero::walk(terrain, at, heading, hero.speed(), crawl.passage());
            if step == GLANCE as i32 {
                cost += remaining(at);
            }
            if step % SAMPLE == 0 && fighting {
                let when = REACTION as i32 + step;
                let live =
                    threats.iter().filter(|threat| (threat.during.0..=threat.during.1).contains(&when));
                let fear = live.map(|threat| {
                    let (there, touch) =
                        (threat.at + threat.velocity.scaled(when, 1), threat.radius + HERO_RADIUS);
                    12 * i32::from(at.is_near(there, touch + TILE / 8))
                        + 2 * i32::from(at.is_near(there, touch + TILE * 2 / 3))
                });
                let spiked = terrain.at(at) == Tile::Spikes && step <= GLANCE as i32 + SAMPLE;
                cost += (fear.sum::<i32>() + 20 * i32::from(spiked)) * TILE * 2 / (step + 3);
            }
        }
        cost
    };
    let headings = (-1..=1).flat_map(|x| (-1..=1).map(move |y| Heading(x, y)));
    headings.min_by_key(|&heading| cost(heading)).unwrap_or(last)
}
