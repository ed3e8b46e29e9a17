//! The dungeon's tests, and the scenes that they set up.

mod controls;
mod coop;
mod floors;
mod pins;
mod rules;
mod runs;
mod screens;

use super::balance::Difficulty;
use super::bestiary::Kind;
use super::bot::Press;
use super::crawl::Crawl;
use super::floor::{Descent, Purpose};
use super::foe::{Foe, State};
use super::items::Item;
use super::space::{Point, TILE, spot};
use super::terrain::Tile;
use super::world::time_of;
use super::{ABOUT, Dungeon};
use crate::game::{Game, Input, Millis, Order, Reply, Seat, Seed, World};
use crate::term::{KeyEvent, keys};

fn order(level: &str, seed: Seed, heroes: usize) -> Order {
    Order { party: vec![""; heroes], ..Order::solo(ABOUT.level(level).unwrap(), seed) }
}

fn at(column: usize, row: usize) -> Point {
    Point::of(spot(column, row))
}

fn item(name: &str) -> Item {
    name.to_owned().try_into().unwrap()
}

/// In the middle of the empty spawn room, at the base values of enemies.
fn classic(heroes: usize) -> Crawl {
    Crawl::new(Descent { level: Difficulty::Classic, seed: 1 }, heroes)
}

fn normal(heroes: usize) -> Crawl {
    Crawl::new(Descent { level: Difficulty::Normal, seed: 1 }, heroes)
}

impl Crawl {
    fn send(&mut self, seat: Seat, input: Input) -> Reply {
        self.input(seat, input, time_of(self.steps))
    }

    fn tap(&mut self, text: &str) {
        for event in keys(text) {
            self.send(0, Input::Key(event));
        }
    }

    fn run(&mut self, steps: u32) {
        (0..steps).for_each(|_| self.step());
    }

    fn awaken(&mut self, kind: Kind, at: Point) -> &mut Foe {
        self.fight.spawn(kind, at, State::Roaming, 0).unwrap()
    }

    /// An enemy that never wakes, and takes a great deal of killing.
    fn dummy(&mut self, at: Point) {
        let foe = self.fight.spawn(Kind::Turret, at, State::Asleep, u16::MAX).unwrap();
        (foe.health, foe.full) = (10_000, 10_000);
    }

    fn damage(&self, foe: usize) -> i16 {
        self.fight.foes[foe].full - self.fight.foes[foe].health
    }

    fn build(&mut self, tile: Tile, spots: impl IntoIterator<Item = (usize, usize)>) {
        for (column, row) in spots {
            self.fight.terrain.0[spot(column, row)] = tile;
        }
        self.floor.rooms[self.here].terrain = self.fight.terrain.clone();
    }

    fn visit(&mut self, purpose: Purpose) {
        let room = self.floor.rooms.iter().position(|room| room.purpose == purpose).unwrap();
        let door = super::space::Side::ALL.into_iter().find(|&side| self.floor.through(room, side).is_some());
        self.enter(room, door);
    }

    fn slay_all(&mut self) {
        while self.fight.is_on() {
            self.fight.foes.iter_mut().for_each(|foe| foe.health = 0);
            self.step();
        }
    }
}

/// Gives `world` the presses up to `now`, and returns those after it.
fn follow<'a>(world: &mut dyn World, presses: &'a [Press], now: Millis) -> &'a [Press] {
    let (due, later) = presses.split_at(presses.partition_point(|press| press.at <= now));
    for press in due {
        world.advance(press.at);
        world.input(press.seat, Input::Key(KeyEvent::press(press.key)), press.at);
    }
    world.advance(now);
    later
}
