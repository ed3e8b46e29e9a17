//! A crawl as the core sees it: time, inputs and saves.

use super::balance::{MOST_HEALTH, SAFE_AFTER_HIT, SECOND};
use super::crawl::{CURTAIN, Crawl};
use super::fight::{MOST_BOLTS, MOST_FOES, MOST_SHOTS};
use super::floor::GRID;
use super::hands::{Command, Hands};
use super::hero::{self, Hero, Weapon};
use super::sight::Sight;
use super::view;
use crate::game::{Input, Millis, News, Outcome, Reply, Scene, Seat, Tally, Together, World};
use crate::term::{Key, KeyEvent, KeyKind, Screen};
use anyhow::ensure;
use serde::{Deserialize, Serialize};

const SAVE_VERSION: u32 = 1;
/// Over a year: far enough from the end of a `u32` that no sum of steps overflows.
const LAST_STEP: u32 = u32::MAX / 2;

#[derive(Serialize, Deserialize)]
struct Save<C> {
    version: u32,
    crawl: C,
}

/// The first moment at which `steps` steps have been made.
pub fn time_of(steps: u32) -> Millis {
    (Millis::from(steps) * 1000).div_ceil(SECOND.into())
}

impl Crawl {
    pub fn restore(save: &str) -> anyhow::Result<Self> {
        let Save { version, crawl } = serde_json::from_str::<Save<&serde_json::value::RawValue>>(save)?;
        ensure!(version == SAVE_VERSION, "the save is of format {version}, which this release does not know");
        let crawl: Self = serde_json::from_str(crawl.get())?;
        let Self { floor, heroes, fight, .. } = &crawl;
        ensure!((1..=Together::Coop.most_seats()).contains(&heroes.len()), "the party has no possible size");
        ensure!(
            heroes.iter().all(|hero| hero.health <= hero.full && hero.full <= MOST_HEALTH),
            "a hero has too much health"
        );
        ensure!(floor.depth < crawl.descent.level.plan().floors, "the floor is not in this level");
        ensure!(
            crawl.here < floor.rooms.len()
                && floor.rooms.iter().all(|room| usize::from(room.place) < GRID * GRID),
            "a room is not on the map"
        );
        ensure!(
            floor.is_walled() && fight.terrain == crawl.room().terrain,
            "a room's walls or doors are broken"
        );
        ensure!(
            fight.foes.len() <= MOST_FOES
                && fight.bolts.len() <= MOST_BOLTS
                && fight.shots.len() <= MOST_SHOTS,
            "the room is too full"
        );
        ensure!(
            crawl.steps <= LAST_STEP && crawl.ending.is_none_or(|ending| ending.step <= crawl.steps),
            "the clock is wrong"
        );
        Ok(crawl)
    }

    /// Whether nothing will change, but for the clock, until a key is pressed.
    fn is_still(&self) -> bool {
        let fight = &self.fight;
        let rests = |hero: &Hero| {
            let heading = hero.hands.walk();
            // A steered hero may be left walking into a wall for as long as their player is gone.
            let is_blocked =
                || hero::walk(&fight.terrain, hero.at, heading, hero.speed(), self.passage()) == hero.at;
            (!heading.is_some() || heading == hero.facing && is_blocked())
                && !hero.hands.aim(hero.facing).is_some()
                && !hero.moved
                && hero.health > 0
                && (hero.safe, hero.attack.1) == (0, 0)
        };
        !fight.is_on()
            && fight.shots.is_empty()
            && fight.bursts.is_empty()
            && self.ending.is_none()
            && self.taken.is_none()
            && (self.settling, self.regrouping) == (0, 0)
            && self.heroes.iter().all(|hero| hero.away.is_some() || rests(hero))
            && self.room().pickups.iter().all(|pickup| self.puller(pickup).is_none())
    }
}

fn press(hero: &mut Hero, event: KeyEvent) -> Reply {
    let before = hero.hands;
    match Command::of(event.key) {
        _ if event.pasted => {}
        None if event == KeyEvent::press(Key::Esc) => return Reply::Pause,
        Some(Command::Switch) if event.kind == KeyKind::Press => {
            hero.weapon = if hero.weapon == Weapon::Pistol { Weapon::Knife } else { Weapon::Pistol };
            hero.attack.1 = 0;
            return Reply::Used;
        }
        Some(command) => hero.hands.take(command, event.kind, hero.facing),
        None => {}
    }
    if hero.hands == before { Reply::Ignored } else { Reply::Used }
}

impl World for Crawl {
    fn advance(&mut self, now: Millis) {
        let due = (now.saturating_mul(SECOND.into()) / 1000).min(LAST_STEP.into()) as u32;
        while self.steps < due && self.outcome().is_none() {
            self.step();
        }
    }

    fn stepped_to(&self) -> Option<Millis> {
        Some(time_of(self.steps))
    }

    fn input(&mut self, seat: Seat, input: Input, _now: Millis) -> Reply {
        let friend = self.heroes.iter().find(|hero| hero.is_active()).map(|hero| hero.at);
        let Some(hero) = self.heroes.get_mut(seat) else { return Reply::Ignored };
        match input {
            Input::Key(event) => return press(hero, event),
            Input::Controls(scheme) => hero.hands = Hands::new(scheme),
            Input::Halt => hero.hands = Hands::new(hero.hands.scheme),
            Input::Away if hero.away.is_none() => {
                (hero.away, hero.hands) = (Some(0), Hands::new(hero.hands.scheme))
            }
            Input::Back if hero.away.is_some() => {
                (hero.away, hero.safe) = (None, 2 * SAFE_AFTER_HIT);
                hero.at = self.fight.terrain.floor_near(friend.unwrap_or(hero.at));
            }
            _ => return Reply::Ignored,
        }
        Reply::Used
    }

    fn next_change(&self, now: Millis) -> Millis {
        if self.is_still() { (now / 1000 + 1) * 1000 } else { now }
    }

    fn outcome(&self) -> Option<(Outcome, Millis)> {
        let ending = self.ending.filter(|ending| self.steps >= ending.step + CURTAIN)?;
        Some((ending.outcome, time_of(ending.step + CURTAIN)))
    }

    fn tally(&self, now: Millis) -> Tally {
        self.sum_up(now)
    }

    fn progress(&self) -> u8 {
        let (rooms, floors) = (&self.floor.rooms, usize::from(self.descent.level.plan().floors));
        let explored = rooms.iter().filter(|room| room.visited).count().saturating_sub(1) * 100 / rooms.len();
        let reached =
            (usize::from(self.floor.depth) * 100 + explored).max(usize::from(self.score.floors) * 100);
        (reached / floors).min(100) as u8
    }

    fn take_news(&mut self) -> Vec<News> {
        std::mem::take(&mut self.news)
    }

    fn draw(&self, scene: &mut Scene, screen: &mut Screen) {
        view::draw(|sight| self.look(sight), scene, screen);
    }

    fn save(&self) -> serde_json::Result<String> {
        serde_json::to_string(&Save { version: SAVE_VERSION, crawl: self })
    }

    fn write_frame(&self, out: &mut Vec<u8>) {
        let mut sight = Sight::default();
        self.look(&mut sight);
        sight.write(out);
    }

    fn in_danger(&self) -> bool {
        self.fight.is_on() && self.ending.is_none()
    }

    fn notes(&self, seat: Seat) -> Vec<(String, String)> {
        let relics =
            self.heroes.get(seat).into_iter().flat_map(|hero| hero.gear.items()).map(|item| item.relic());
        relics.map(|relic| (relic.name.to_owned(), relic.does.to_owned())).collect()
    }
}
