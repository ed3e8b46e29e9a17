//! The dungeon's tests, and the helpers that set up their scenes.

mod content;
mod controls;
mod coop;
mod floors;
mod formats;
mod items;
mod ladder;
mod late_dodge;
mod one_hand;
mod opening;
mod palettes;
mod pins;
mod readability;
mod risks;
mod rules;
mod runs;
mod screens;
mod skills;

use super::bot::SentInput;
use super::content::balance::*;
use super::content::{Class, Difficulty, Item, Kind, Pair, Realm};
use super::floors::{DoorDestination, DungeonSeed, Loot, Party, RoomKind};
use super::rules::{Bolt, Crawl, Foe, FoeState, MANUAL_ATTACK, TAKE_KEY, time_of};
use super::space::{MIDDLE, Point, Side, TILE, tile_index};
use super::terrain::Tile;
use super::{Dungeon, SPEC};
use crate::game::{
    Controls, DealRequest, Game, Input, Millis, Offscreen, Outcome, Reply, Seat, Seed, World,
};
use crate::term::{Depth, Glyphs, KeyEvent, Look, keys};

/// The keys that walk, and those that attack, towards each [`Side`].
const WALK_KEYS: [&str; 4] = ["w", "d", "s", "a"];
const ATTACK_KEYS: [&str; 4] = ["<Up>", "<Right>", "<Down>", "<Left>"];

/// For a party of default heroes.
fn deal_request(level: &str, seed: Seed, heroes: usize) -> DealRequest {
    DealRequest {
        party: vec![""; heroes],
        ..DealRequest::solo(SPEC.level(level).unwrap(), seed)
    }
}

/// The middle of the room, where heroes start, is at column 7 and row 5.
fn tile_centre(column: usize, row: usize) -> Point {
    Point::centre_of(tile_index(column, row))
}

/// The heroes stand in the middle of the spawn room, which is emptied of its gifts. They attack only when told to.
fn new_crawl(level: Difficulty, seed: Seed, party: &[Class]) -> Crawl {
    let mut crawl = Crawl::new(DungeonSeed::new(level, seed), party);
    crawl.floor.rooms[0].pickups.clear();
    for seat in 0..party.len() {
        crawl.send(seat, MANUAL_ATTACK);
    }
    crawl
}

/// With rangers. On this level enemies have their base values, and heroes no skills.
fn classic_crawl(heroes: usize) -> Crawl {
    new_crawl(Difficulty::Classic, 1, &vec![Class::Ranger; heroes])
}

/// With rangers.
fn normal_crawl(heroes: usize) -> Crawl {
    new_crawl(Difficulty::Normal, 1, &vec![Class::Ranger; heroes])
}

/// On the normal level, with these items equipped.
fn solo_as(class: Class, items: &[Item]) -> Crawl {
    let mut crawl = new_crawl(Difficulty::Normal, 1, &[class]);
    for &item in items {
        crawl.heroes[0].equip(item);
    }
    crawl
}

/// A ranger in a room of this kind, on the first seed that deals one.
fn standing_in(room_kind: RoomKind) -> Crawl {
    for seed in 1..99 {
        let mut crawl = new_crawl(Difficulty::Normal, seed, &[Class::Ranger]);
        if crawl.floor.rooms.iter().any(|room| room.kind == room_kind) {
            crawl.visit(room_kind);
            return crawl;
        }
    }
    panic!("no seed deals a room for {room_kind:?}");
}

fn window(width: u16, height: u16, look: Look) -> Offscreen {
    Offscreen::new(width, height, look).with_keys(&SPEC)
}

/// It shows character art, which can be read in a snapshot.
fn ascii_window(width: u16, height: u16) -> Offscreen {
    window(width, height, Look::plain(Depth::Mono, Glyphs::Ascii))
}

/// What a plain terminal of 80×24 shows.
fn screen_text(crawl: &Crawl) -> String {
    ascii_window(80, 24).draw(crawl, 0).to_string()
}

impl Crawl {
    fn send(&mut self, seat: Seat, input: Input) -> Reply {
        self.input(seat, input, time_of(self.steps))
    }

    /// Presses keys for the first hero. They are written as in Vim: `q<Right>`.
    fn tap(&mut self, text: &str) {
        for event in keys(text) {
            self.send(0, Input::Key(event));
        }
    }

    fn run_steps(&mut self, steps: u32) {
        for _ in 0..steps {
            self.step();
        }
    }

    /// An enemy that is awake at once.
    fn add_foe(&mut self, kind: Kind, at: Point) -> &mut Foe {
        self.fight.spawn(kind, at, FoeState::Roaming, 0).unwrap()
    }

    /// An enemy that never wakes and is very hard to kill: a target, or a way to keep a fight going.
    fn add_dummy(&mut self, at: Point) {
        let foe = self
            .fight
            .spawn(Kind::Turret, at, FoeState::Asleep, u16::MAX)
            .unwrap();
        foe.health = 10_000;
        foe.max_health = 10_000;
    }

    /// The health that the enemy at this index has lost.
    fn damage_to(&self, foe: usize) -> i16 {
        self.fight.foes[foe].max_health - self.fight.foes[foe].health
    }

    /// At each column and row.
    fn set_tiles(&mut self, tile: Tile, places: impl IntoIterator<Item = (usize, usize)>) {
        for (column, row) in places {
            self.fight.terrain.0[tile_index(column, row)] = tile;
        }
        self.floor.rooms[self.room_index].terrain = self.fight.terrain.clone();
    }

    /// The first side of the room at this index that leads anywhere.
    fn first_door_of(&self, room: usize) -> Option<Side> {
        Side::ALL
            .into_iter()
            .find(|&side| self.floor.neighbour(room, side).is_some())
    }

    /// Takes the party straight to the floor's first room of this kind.
    fn visit(&mut self, room_kind: RoomKind) {
        let room = self
            .floor
            .rooms
            .iter()
            .position(|room| room.kind == room_kind)
            .unwrap();
        self.enter(room, self.first_door_of(room));
    }

    /// Kills every wave, and waits until the room no longer holds still.
    fn slay_all(&mut self) {
        while self.fight.is_on() || self.freeze_left > 0 {
            for foe in &mut self.fight.foes {
                foe.health = 0;
            }
            self.step();
        }
    }

    /// Has a hero take the first pickup that matches. Everyone stands clear of it first, or it could not be taken.
    fn step_onto_pickup(&mut self, seat: Seat, matches: impl Fn(Loot) -> bool) {
        let pickup = self
            .room()
            .pickups
            .iter()
            .find(|pickup| matches(pickup.loot));
        let place = pickup.unwrap().at;
        for hero in &mut self.heroes {
            hero.at = tile_centre(7, 2);
        }
        self.run_steps(SECOND.into());
        self.heroes[seat].at = place;
        if self.offer_to_take(seat).is_some() {
            self.send(seat, Input::Key(KeyEvent::press(TAKE_KEY)));
        }
        self.step();
    }

    /// A bolt that comes at the first hero from the right, and is `tiles` away.
    fn shoot_at_hero(&mut self, tiles: i32) {
        let from = self.heroes[0].at + Point::new(tiles * TILE, 0);
        let bolt = Bolt::new(from, Point::new(-50, 0), Kind::Archer);
        self.fight.bolts.push(bolt);
    }

    fn map_shows_secret_room(&self) -> bool {
        self.map
            .as_flattened()
            .iter()
            .any(|&(_, room_kind)| room_kind == RoomKind::Secret)
    }
}

fn is_item(loot: Loot) -> bool {
    matches!(loot, Loot::Item(_))
}

fn is_rare_item(loot: Loot) -> bool {
    matches!(loot, Loot::Item(item) if item.is_rare)
}

/// Plays `world` up to `now` with the inputs that are due by then, and returns the rest.
fn play_until<'a>(world: &mut dyn World, inputs: &'a [SentInput], now: Millis) -> &'a [SentInput] {
    let due_count = inputs.partition_point(|sent| sent.at <= now);
    let (due, later) = inputs.split_at(due_count);
    for sent in due {
        world.advance(sent.at);
        world.input(sent.seat, sent.input, sent.at);
    }
    world.advance(now);
    later
}
