//! The dungeon's tests, and the scenes that they set up.

mod content;
mod controls;
mod coop;
mod floors;
mod formats;
mod items;
mod lag;
mod palettes;
mod pins;
mod risks;
mod rules;
mod runs;
mod screens;
mod skills;

use super::content::balance::*;
use super::content::{Class, Item, Kind, Pair, Realm};
use super::floors::{Descent, Loot, Party, Purpose, Way};
use super::rules::{Bolt, Crawl, Foe, State, time_of};
use super::space::{MIDDLE, Point, Side, TILE, spot};
use super::terrain::Tile;
use super::{Dungeon, SPEC};
use crate::game::{
    Controls, DealRequest, Game, Input, Millis, Offscreen, Outcome, Reply, Seat, Seed, World,
};
use crate::term::{Depth, Glyphs, KeyEvent, Look, keys};

fn order(level: &str, seed: Seed, heroes: usize) -> DealRequest {
    DealRequest {
        party: vec![""; heroes],
        ..DealRequest::solo(SPEC.level(level).unwrap(), seed)
    }
}

fn at(column: usize, row: usize) -> Point {
    Point::of(spot(column, row))
}

/// In the middle of the empty spawn room, at the base values of enemies.
fn classic(heroes: usize) -> Crawl {
    Crawl::new(
        Descent {
            level: Difficulty::Classic,
            seed: 1,
        },
        &vec![Class::Ranger; heroes],
    )
}

fn normal(heroes: usize) -> Crawl {
    Crawl::new(
        Descent {
            level: Difficulty::Normal,
            seed: 1,
        },
        &vec![Class::Ranger; heroes],
    )
}

fn playing(class: Class, items: &[Item]) -> Crawl {
    let mut crawl = Crawl::new(
        Descent {
            level: Difficulty::Normal,
            seed: 1,
        },
        &[class],
    );
    for &item in items.iter() {
        crawl.heroes[0].equip(item);
    }
    crawl
}

/// In the first room of this purpose that any seed deals.
fn standing_in(purpose: Purpose) -> Crawl {
    let deal = |seed| {
        Crawl::new(
            Descent {
                level: Difficulty::Normal,
                seed,
            },
            &[Class::Ranger],
        )
    };
    let has_one = |crawl: &Crawl| crawl.floor.rooms.iter().any(|room| room.purpose == purpose);
    let mut crawl = (1..99).map(deal).find(has_one).unwrap();
    crawl.visit(purpose);
    crawl
}

fn window(width: u16, height: u16, look: Look) -> Offscreen {
    Offscreen::new(width, height, look).with_keys(&SPEC)
}

fn lettered(width: u16, height: u16) -> Offscreen {
    window(width, height, Look::plain(Depth::Mono, Glyphs::Ascii))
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
        for _ in 0..steps {
            self.step();
        }
    }

    fn awaken(&mut self, kind: Kind, at: Point) -> &mut Foe {
        self.fight.spawn(kind, at, State::Roaming, 0).unwrap()
    }

    /// An enemy that never wakes, and takes a great deal of killing.
    fn dummy(&mut self, at: Point) {
        let foe = self
            .fight
            .spawn(Kind::Turret, at, State::Asleep, u16::MAX)
            .unwrap();
        foe.health = 10_000;
        foe.full = 10_000;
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
        let room = self
            .floor
            .rooms
            .iter()
            .position(|room| room.purpose == purpose)
            .unwrap();
        let door = Side::ALL
            .into_iter()
            .find(|&side| self.floor.through(room, side).is_some());
        self.enter(room, door);
    }

    /// Leaves the room quiet, and no longer holding still.
    fn slay_all(&mut self) {
        while self.fight.is_on() || self.hold > 0 {
            for foe in self.fight.foes.iter_mut() {
                foe.health = 0;
            }
            self.step();
        }
    }

    /// Steps away from the first pickup that suits, and then on to it.
    fn reach_for(&mut self, seat: Seat, suits: impl Fn(Loot) -> bool) {
        let place = self
            .room()
            .pickups
            .iter()
            .find(|pickup| suits(pickup.loot))
            .unwrap()
            .at;
        for hero in self.heroes.iter_mut() {
            hero.at = at(7, 2);
        }
        self.run(SECOND.into());
        self.heroes[seat].at = place;
        self.step();
    }

    /// A bolt that comes at the first hero from the right, and is `tiles` away.
    fn shoot_at_hero(&mut self, tiles: i32) {
        let from = self.heroes[0].at + Point::new(tiles * TILE, 0);
        self.fight
            .bolts
            .push(Bolt::new(from, Point::new(-50, 0), Kind::Archer));
    }
}

fn is_item(loot: Loot) -> bool {
    matches!(loot, Loot::Item(_))
}

type Inputs = [(Millis, Seat, Input)];

/// Gives `world` the inputs up to `now`, and returns those after it.
fn follow<'a>(world: &mut dyn World, inputs: &'a Inputs, now: Millis) -> &'a Inputs {
    let (due, later) = inputs.split_at(inputs.partition_point(|input| input.0 <= now));
    for &(at, seat, input) in due {
        world.advance(at);
        world.input(seat, input, at);
    }
    world.advance(now);
    later
}
