//! Going from room to room, and from floor to floor.

use super::super::content::Power;
use super::super::content::balance::*;
use super::super::floors::{DoorDestination, GRID_SIZE, Party, RoomKind};
use super::super::space::{MIDDLE, Point, Side, TILE};
use super::super::terrain::Tile;
use super::crawl::{Announcement, Crawl};
use super::fight::{Fight, WaveChances};
use super::foe::FoeState;
use super::hero::Hero;
use super::missiles::BurstKind;
use super::score::{add_one, push_if_new};
use crate::game::{Controls, WorldEvent};

impl Crawl {
    /// The first hero through a door takes the whole party along.
    pub fn use_doors(&mut self) {
        self.door_wait = self.door_wait.saturating_sub(1);
        let is_in_door =
            |hero: &Hero| hero.is_alive() && self.fight.terrain.at(hero.at) == Tile::Door;
        let Some(leader) = self.heroes.iter().position(is_in_door) else {
            return;
        };
        let tile = self.heroes[leader].at.tile();
        let Some(side) = Side::ALL
            .into_iter()
            .find(|side| side.doorway().contains(&tile))
        else {
            return;
        };
        let Some(room) = self.floor.neighbour(self.room_index, side) else {
            return;
        };

        self.enter(room, Some(side.opposite()));
        for (seat, hero) in self.heroes.iter_mut().enumerate() {
            if seat == leader {
                continue;
            }
            self.door_wait = WAKING_STEPS;
            let is_key_held = hero.intent.scheme == Controls::Held;
            if !(is_key_held && self.dungeon.rules.followers_walk_on) {
                hero.intent.stop();
            }
        }
    }

    /// Turns the room's cracked wall into a door.
    pub fn open_secret(&mut self) {
        let is_cracked = |side: &Side| self.fight.terrain.0[side.door()] == Tile::Crack;
        let Some(side) = Side::ALL.into_iter().find(is_cracked) else {
            return;
        };
        self.fight.terrain.cut_door(side);
        self.fight.add_burst(
            Point::centre_of(side.door()),
            2 * TILE,
            BurstKind::HeroBlast,
        );
        self.floor.rooms[self.room_index].terrain = self.fight.terrain.clone();
        add_one(&mut self.score.secrets);
        self.announce(Announcement::Secret);
        self.update_map();
    }

    pub fn descend(&mut self, way: DoorDestination) {
        let party = Party {
            heroes: self.heroes.len(),
            found: &self.score.found,
            realms: &self.score.realms,
        };
        self.floor = self.dungeon.deal(self.floor.depth + 1, way, party);
        for hero in &mut self.heroes {
            hero.wards = hero.wards.max(hero.gear.get(Power::Ward) as u8);
            hero.health = hero.health.max(REVIVED_HEALTH.min(hero.max_health));

            hero.heal(hero.gear.get(Power::HealPerFloor) as u8);
        }
        self.arrive();
    }

    /// Starts the floor.
    pub fn arrive(&mut self) {
        push_if_new(&mut self.score.realms, self.floor.destination.realm);
        self.start_room(0, None);
        // The first floor shows the controls instead.
        if self.floor.depth > 0 {
            self.announce(Announcement::Floor);
        }
    }

    /// Leaves the room for another of this floor. `door` is the side of the new room that the party comes in by.
    pub fn enter(&mut self, room: usize, door: Option<Side>) {
        self.floor.rooms[self.room_index].terrain = self.fight.terrain.clone();
        self.start_room(room, door);
    }

    fn start_room(&mut self, index: usize, door: Option<Side>) {
        self.room_index = index;
        self.announcement = None;
        self.fight = self.empty_fight();
        self.share_rules();
        self.place_heroes(door);

        let room = &mut self.floor.rooms[index];
        if !room.visited && room.kind == RoomKind::Treasure {
            add_one(&mut self.score.treasures);
        }
        room.visited = true;
        // A trial waits for its gong.
        if room.kind != RoomKind::Trial {
            self.start_next_wave(FoeState::Asleep);
        }
        if self.fight.is_on() && self.dungeon.rules.has_pauses {
            self.freeze_left = ENTRY_STEPS;
        }
        self.announce_boss();
        self.update_map();

        // One request for a save is enough, however many rooms were entered since the core last looked.
        self.events.retain(|event| *event != WorldEvent::Checkpoint);
        self.events.push(WorldEvent::Checkpoint);
    }

    pub fn announce_boss(&mut self) {
        if let Some(boss) = self.fight.foes.iter().find(|foe| foe.kind.is_boss()) {
            self.announce(Announcement::Boss(boss.kind));
        }
    }

    /// The party's room before any enemy is in it, set to the difficulty of this floor and party.
    fn empty_fight(&self) -> Fight {
        let level = self.dungeon.rules;
        let depth = self.floor.depth;
        // Those who are away count too, or a party would gain by disconnecting at each door.
        let extra_heroes = self.heroes.len() as i32 - 1;
        let toughness = level.toughness.at(depth) * (100 + PARTY_TOUGHNESS * extra_heroes) / 100;
        let pace = level.pace.at(depth).min(u8::MAX.into());

        let terrain = self.room().terrain.clone();
        let random = self.dungeon.random(depth, None);
        Fight::new(terrain, random, toughness as u16, pace as u8)
    }

    /// Lines the party up across the door, or in the middle of the room.
    fn place_heroes(&mut self, door: Option<Side>) {
        let centre = door.map_or(MIDDLE, Side::entry_point);
        let along_line = if door.is_none_or(Side::is_vertical) {
            Point::new(TILE, 0)
        } else {
            Point::new(0, TILE)
        };
        let gaps = self.heroes.len() as i32 - 1;
        for (seat, hero) in (0..).zip(&mut self.heroes) {
            // A tile apart, or closer if the line would be longer than two tiles.
            hero.at = centre + along_line.scaled(2 * seat - gaps, gaps.max(2));
            hero.unhurt = true;
            hero.dodge.steps_left = 0;
        }
        if self.dungeon.rules.spreads_party && self.heroes.len() > 1 {
            self.spread_party(centre, along_line);
        }
    }

    /// Widens the line to two tiles a hero, so that none hides another. Each gets the nearest safe tile to their place.
    fn spread_party(&mut self, centre: Point, along_line: Point) {
        let gaps = self.heroes.len() as i32 - 1;
        let mut free: Vec<Point> = self
            .fight
            .terrain
            .safe_tiles()
            .map(Point::centre_of)
            .collect();
        for (seat, hero) in (0..).zip(&mut self.heroes) {
            let wanted = centre + along_line.scaled(2 * seat - gaps, 1);
            if let Some(&nearest) = free.iter().min_by_key(|at| at.distance_squared(wanted)) {
                hero.at = nearest;
            }
            free.retain(|at| !at.is_near(hero.at, TILE * 3 / 2));
        }
    }

    /// Brings on the room's next wave, and tells whether it had one.
    pub fn start_next_wave(&mut self, state: FoeState) -> bool {
        let room = &mut self.floor.rooms[self.room_index];
        let Some(wave) = room.waves.pop() else {
            return false;
        };
        // No other wave of the floor has this number.
        let wave_id = self.room_index + GRID_SIZE * GRID_SIZE * room.waves.len();
        self.fight.random = self.dungeon.random(self.floor.depth, Some(wave_id));

        let chances = self.wave_chances();
        self.fight.spawn_wave(&wave, &self.heroes, state, chances);
        if self.dungeon.rules.bosses_start_enraged {
            for foe in &mut self.fight.foes {
                foe.enraged = foe.kind.is_boss();
            }
        }
        true
    }

    fn wave_chances(&self) -> WaveChances {
        let rules = &self.dungeon.rules;
        let is_perilous = self.floor.destination.perilous || self.room().kind == RoomKind::Trial;
        let champion = if self.dungeon.is_gentle(&self.floor, self.room_index) {
            0
        } else if is_perilous {
            rules.perilous_champion_chance
        } else {
            rules.champion_chance
        };
        WaveChances {
            coin: rules.coin_chance,
            champion,
        }
    }
}
