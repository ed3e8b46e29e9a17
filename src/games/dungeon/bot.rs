//! A player for tests and benchmarks. It sends only steer keys, and each lands 250 ms after what prompted it.
//!
//! Five times a second it imagines each way that it could walk, supposing that everything else keeps its course,
//! and takes the one that comes nearest its goal with the least danger. Like a person, it heeds only the nearest
//! dangers, misjudges them, and has lapses; without that it is hardly ever hit, and says nothing of a level's difficulty.

use super::balance::*;
use super::bestiary::Attack;
use super::crawl::Crawl;
use super::floor::{Loot, Purpose};
use super::foe::{Foe, State};
use super::hands::Command;
use super::hero::{self, Hero, Weapon};
use super::space::{Heading, MIDDLE, Point, Side, Spot, TILE};
use super::terrain::{Flow, Passage, Tile};
use super::world::time_of;
use crate::game::{Input, Millis, Order, Outcome, Random, Seat, Tally, World};
use crate::term::{Key, KeyEvent, KeyKind};
use std::collections::VecDeque;

/// In steps, as are the four below.
const REACTION: i32 = 15;
const LAG: i32 = 9;
const GLANCE: i32 = 12;
const FORESIGHT: i32 = 36;
/// With nothing achieved for this long, the run is given up as stuck.
const PATIENCE: u32 = 180 * 60;

/// How many dangers it heeds at once, by how much it may misplace each, and the percent of glances that it misses.
const HEEDS: usize = 3;
const MISJUDGES: i32 = TILE * 3 / 4;
const LAPSES: u32 = 25;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Style {
    /// The pistol, and the knife for what comes close.
    Both,
    Pistol,
    Knife,
    /// Never dodges: it stands and fires, and moves in a fight only to end a stalemate.
    StandStill,
    /// Like `Both`, with 150 ms of lag on top, but it overlooks and misjudges nothing: it shows what can be dodged.
    Alert,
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
    /// Wards included.
    pub health_lost: u32,
}

/// Plays a run to its end, with a bot in every seat.
pub fn play(order: &Order, style: Style) -> Result<Played, String> {
    let mut crawl = super::deal(order)?;
    let mut bots: Vec<Bot> = (0..order.party.len()).map(|seat| Bot::new(seat, style)).collect();
    let mut presses = Vec::new();
    let (mut progress, mut health_lost) = ((0, 0), 0);
    let life =
        |crawl: &Crawl| crawl.heroes.iter().map(|hero| u32::from(hero.health + hero.wards)).sum::<u32>();
    while crawl.outcome().is_none() && crawl.steps - progress.1 < PATIENCE {
        for bot in &mut bots {
            while let Some(&(_, key)) = bot.keys.front().filter(|(lands, _)| *lands <= crawl.steps) {
                bot.keys.pop_front();
                let at = time_of(crawl.steps);
                crawl.input(bot.seat, Input::Key(KeyEvent::press(key)), at);
                presses.push(Press { at, seat: bot.seat, key });
            }
            if crawl.steps.is_multiple_of(GLANCE as u32) && crawl.ending.is_none() {
                bot.think(&crawl);
            }
        }
        let before = life(&crawl);
        crawl.step();
        health_lost += before.saturating_sub(life(&crawl));
        if crawl.points() != progress.0 {
            progress = (crawl.points(), crawl.steps);
        }
    }
    let outcome = crawl.outcome().map(|(outcome, _)| outcome);
    Ok(Played { presses, outcome, tally: crawl.tally(time_of(crawl.steps)), health_lost })
}

struct Bot {
    seat: Seat,
    style: Style,
    /// Steps from seeing to a key's landing.
    delay: i32,
    /// Keys on their way, each with the step at which it lands.
    keys: VecDeque<(u32, Key)>,
    /// What the keys sent so far will come to.
    weapon: Weapon,
    /// The enemy that it is after.
    quarry: u8,
    /// The enemies' health, and the step at which it last changed.
    stalemate: (i32, u32),
    random: Random,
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
        Self {
            seat,
            style,
            delay: if style == Style::Alert { REACTION + LAG } else { REACTION },
            keys: VecDeque::new(),
            weapon: Weapon::Pistol,
            quarry: 0,
            stalemate: (0, 0),
            random: Random::new(seat as u64),
        }
    }

    fn think(&mut self, crawl: &Crawl) {
        let (hero, foes) = (&crawl.heroes[self.seat], &crawl.fight.foes);
        if crawl.fight.is_on() && self.style != Style::Alert && self.random.percent(LAPSES) {
            return;
        }
        let Some((start, last)) = self.foresee(crawl) else { return };
        let lands = crawl.steps + self.delay as u32;
        let farness = |foe: &&Foe| {
            (foe.at - start).length()
                + 2 * TILE * (i32::from(foe.kind.is_boss()) - i32::from(foe.id == self.quarry))
        };
        let fallen = crawl.heroes.iter().find(|friend| friend.health == 0);
        let goal = match (foes.iter().min_by_key(farness), fallen) {
            (Some(foe), _) => self.engage(hero, foe, start, lands),
            (None, Some(friend)) => Goal::Reach(friend.at),
            (None, None) => Goal::Reach(errand(crawl, self.seat).unwrap_or(start)),
        };

        let health = foes.iter().map(|foe| i32::from(foe.health)).sum();
        if health != self.stalemate.0 || foes.is_empty() {
            self.stalemate = (health, crawl.steps);
        }
        let seconds_stalled = (crawl.steps - self.stalemate.1) / u32::from(SECOND);
        let heading = match (self.style, seconds_stalled) {
            (Style::StandStill, ..10) if crawl.fight.is_on() => Heading::NONE,
            // In a long stand-off it tries its luck somewhere else now and then.
            (_, seconds @ 10..) if seconds % 6 == 0 => Side::ALL[seconds as usize / 6 % 4].heading(),
            (Style::StandStill, _) => self.choose_way(crawl, start, &goal, &[], last),
            (Style::Alert, _) => self.choose_way(crawl, start, &goal, &threats(crawl), last),
            _ => {
                let threats = self.heed(threats(crawl), start);
                self.choose_way(crawl, start, &goal, &threats, last)
            }
        };
        if heading != last {
            let letters =
                [(heading.0 < 0, 'a'), (heading.0 > 0, 'd'), (heading.1 < 0, 'w'), (heading.1 > 0, 's')];
            let letters = letters.into_iter().chain([(!heading.is_some(), 'x')]).filter(|letter| letter.0);
            self.keys.extend(letters.map(|(_, letter)| (lands, Key::Char(letter))));
        }
    }

    /// Where the hero will be when a key sent now lands, and which way it will be walking.
    /// `None` if that is in another room.
    fn foresee(&self, crawl: &Crawl) -> Option<(Point, Heading)> {
        let hero = &crawl.heroes[self.seat];
        let (mut at, mut hands) = (hero.at, hero.hands);
        for step in crawl.steps..crawl.steps + self.delay as u32 {
            let landing =
                self.keys.iter().filter(|sent| sent.0 == step).filter_map(|sent| Command::of(sent.1));
            landing.for_each(|command| hands.take(command, KeyKind::Press, hero.facing));
            at = hero::walk(&crawl.fight.terrain, at, hands.walk(), hero.speed(), crawl.passage());
            hands.tick(true);
            if crawl.fight.terrain.at(at) == Tile::Door {
                return None;
            }
        }
        Some((at, hands.walk()))
    }

    fn choose_way(
        &self,
        crawl: &Crawl,
        start: Point,
        goal: &Goal,
        threats: &[Threat],
        last: Heading,
    ) -> Heading {
        const SAMPLE: i32 = 3;
        let (hero, terrain, fighting) = (&crawl.heroes[self.seat], &crawl.fight.terrain, crawl.fight.is_on());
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
                Goal::Reach(_)
                    if fighting
                        && way.length() < hero.reach() + TILE / 4
                        && terrain.is_clear(at, aim, Passage::SHOT) =>
                {
                    0
                }
                Goal::Reach(_) if flow.0[at.spot()] == 0 || !fighting && way.length() < TILE => {
                    way.length() / 2
                }
                _ => i32::from(flow.0[next].min(30)) * TILE + (Point::of(next) - at).length() + TILE / 2,
            }
        };
        let cost = |heading: Heading| {
            let (mut at, mut cost) = (start, i32::from(heading != last) * TILE / 12);
            for step in 1..=if fighting { FORESIGHT } else { GLANCE } {
                at = hero::walk(terrain, at, heading, hero.speed(), crawl.passage());
                if step == GLANCE {
                    cost += remaining(at);
                }
                if step % SAMPLE == 0 && fighting {
                    let when = self.delay + step;
                    let live =
                        threats.iter().filter(|threat| (threat.during.0..=threat.during.1).contains(&when));
                    let fear = live.map(|threat| {
                        let (there, touch) =
                            (threat.at + threat.velocity.scaled(when, 1), threat.radius + HERO_RADIUS);
                        12 * i32::from(at.is_near(there, touch + TILE / 8))
                            + 2 * i32::from(at.is_near(there, touch + TILE * 2 / 3))
                    });
                    let spiked = terrain.at(at) == Tile::Spikes && step <= GLANCE + SAMPLE;
                    cost += (fear.sum::<i32>() + 20 * i32::from(spiked)) * TILE * 2 / (step + 3);
                }
            }
            cost
        };
        let headings = (-1..=1).flat_map(|x| (-1..=1).map(move |y| Heading(x, y)));
        headings.min_by_key(|&heading| cost(heading)).unwrap_or(last)
    }

    fn heed(&mut self, mut threats: Vec<Threat>, start: Point) -> Vec<Threat> {
        threats.sort_by_cached_key(|threat| {
            let when = threat.during.0.max(self.delay);
            (threat.at + threat.velocity.scaled(when, 1) - start).length() - threat.radius
        });
        threats.truncate(HEEDS);
        for threat in &mut threats {
            let [x, y] = [(); 2].map(|()| self.random.within(-MISJUDGES..=MISJUDGES));
            threat.at += Point::new(x, y);
        }
        threats
    }

    /// Picks the weapon and the aim, and says where to stand.
    fn engage(&mut self, hero: &Hero, foe: &Foe, start: Point, lands: u32) -> Goal {
        let at = foe.at + foe.velocity.scaled(self.delay, 1);
        let way = at - start;
        self.quarry = foe.id;
        let weapon = match self.style {
            Style::Knife => Weapon::Knife,
            Style::Both | Style::Alert if at.is_near(start, hero.reach() + foe.kind.breed().radius) => {
                Weapon::Knife
            }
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
fn errand(crawl: &Crawl, seat: Seat) -> Option<Point> {
    let (rooms, pickups) = (&crawl.floor.rooms, &crawl.room().pickups);
    let wanted = |seat| {
        pickups.iter().filter(move |pickup| pickup.loot != Loot::Stairs && crawl.can_take(seat, pickup))
    };
    if pickups.iter().any(|pickup| pickup.shy) {
        return Some(MIDDLE + Point::new(0, TILE));
    }
    if (0..crawl.heroes.len()).any(|seat| wanted(seat).next().is_some()) {
        return wanted(seat).map(|pickup| pickup.at).min_by_key(|at| (at.x, at.y));
    }
    if let Some(stairs) = pickups.iter().find(|pickup| pickup.loot == Loot::Stairs) {
        return Some(stairs.at);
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
    let unseen = ways.iter().filter(|way| !rooms[way.0].visited || rooms[way.0].purpose == Purpose::Boss);
    let way = unseen.min_by_key(|way| rooms[way.0].purpose == Purpose::Boss).and_then(|way| way.1);
    way.map(|side| Point::of(side.door()))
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
