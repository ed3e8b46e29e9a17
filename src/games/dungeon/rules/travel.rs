//! Going from room to room, and from floor to floor.

use super::super::content::Power;
use super::super::content::balance::*;
use super::super::floors::{GRID, Party, Purpose, Way};
use super::super::space::{MIDDLE, Point, Side, TILE};
use super::super::terrain::Tile;
use super::crawl::{Crawl, Herald};
use super::fight::Fight;
use super::foe::State;
use super::hero::Hero;
use super::missiles::Cause;
use super::score::{add_one, note};
use crate::game::WorldEvent;

impl Crawl {
    /// The first hero through a door takes the whole party along.
    pub fn use_doors(&mut self) {
        self.regrouping = self.regrouping.saturating_sub(1);
        let is_out = |hero: &Hero| hero.stands() && self.fight.terrain.at(hero.at) == Tile::Door;
        let Some(leader) = self.heroes.iter().position(is_out) else {
            return;
        };
        let at = self.heroes[leader].at;
        let side = Side::ALL
            .into_iter()
            .find(|side| side.doorway().contains(&at.spot()));
        if let Some((side, room)) =
            side.and_then(|side| Some((side, self.floor.through(self.here, side)?)))
        {
            self.enter(room, Some(side.opposite()));
            for (_, follower) in self
                .heroes
                .iter_mut()
                .enumerate()
                .filter(|&(seat, _)| seat != leader)
            {
                follower.hands.stop();
                self.regrouping = WAKING;
            }
        }
    }

    pub fn open_secret(&mut self) {
        let Some(side) = Side::ALL
            .into_iter()
            .find(|side| self.fight.terrain.0[side.door()] == Tile::Crack)
        else {
            return;
        };
        self.fight.terrain.cut_door(side);
        self.fight
            .burst(Point::of(side.door()), 2 * TILE, Cause::Flare);
        self.floor.rooms[self.here].terrain = self.fight.terrain.clone();
        add_one(&mut self.score.secrets);
        self.announce(Herald::Secret);
        self.survey();
    }

    pub fn descend(&mut self, way: Way) {
        let party = Party {
            heroes: self.heroes.len(),
            found: &self.score.found,
            realms: &self.score.realms,
        };
        self.floor = self.descent.deal(self.floor.depth + 1, way, party);
        for hero in &mut self.heroes {
            hero.wards = hero.wards.max(hero.gear.get(Power::Ward) as u8);
            hero.health = hero.health.max(REVIVED_HEALTH.min(hero.full));
            hero.mercies = 0;
            hero.heal(hero.gear.get(Power::Rest) as u8);
        }
        self.arrive();
    }

    /// Starts the floor.
    pub fn arrive(&mut self) {
        note(&mut self.score.realms, self.floor.way.realm);
        self.step_into(0, None);
        // The first room of all has the lesson on its floor instead.
        if self.floor.depth > 0 {
            self.announce(Herald::Floor);
        }
    }

    /// Leaves the room for another of this floor, which is entered `by` a door.
    pub fn enter(&mut self, room: usize, by: Option<Side>) {
        self.floor.rooms[self.here].terrain = self.fight.terrain.clone();
        self.step_into(room, by);
    }

    fn step_into(&mut self, room: usize, by: Option<Side>) {
        self.here = room;
        self.herald = None;
        let plan = self.descent.level.plan();
        let depth = self.floor.depth;
        // Those who are away count too, or a party would gain by dropping at each door.
        let friends = self.heroes.len() as i32 - 1;
        let toughness = (plan.toughness.0 + plan.toughness.1 * i32::from(depth))
            * (100 + PARTY_TOUGHNESS * friends);
        let terrain = self.room().terrain.clone();
        let random = self.descent.random(depth, None);
        let pace = plan
            .pace
            .0
            .saturating_add(plan.pace.1.saturating_mul(depth));
        self.fight = Fight::new(terrain, random, (toughness / 100) as u16, pace);

        let centre = by.map_or(MIDDLE, Side::threshold);
        let abreast = if by.is_none_or(Side::is_upright) {
            Point::new(TILE, 0)
        } else {
            Point::new(0, TILE)
        };
        for (seat, hero) in (0..).zip(&mut self.heroes) {
            hero.at = centre + abreast.scaled(2 * seat - friends, friends.max(2));
            hero.unhurt = true;
            hero.dodge.left = 0;
        }
        let room = &mut self.floor.rooms[room];
        if !std::mem::replace(&mut room.visited, true) && room.purpose == Purpose::Treasure {
            add_one(&mut self.score.treasures);
        }
        if room.purpose != Purpose::Trial {
            self.call_wave(State::Asleep);
        }
        if let Some(boss) = self.fight.foes.iter().find(|foe| foe.kind.is_boss()) {
            self.announce(Herald::Boss(boss.kind));
        }
        self.survey();
        self.news.retain(|news| *news != WorldEvent::Checkpoint);
        self.news.push(WorldEvent::Checkpoint);
    }

    /// Brings on the room's next wave, if it has one.
    pub fn call_wave(&mut self, state: State) -> bool {
        let room = &mut self.floor.rooms[self.here];
        let Some(wave) = room.waves.pop() else {
            return false;
        };
        self.fight.random = self.descent.random(
            self.floor.depth,
            Some(self.here + GRID * GRID * room.waves.len()),
        );
        let is_perilous = self.floor.way.perilous || room.purpose == Purpose::Trial;
        let (coins, champions) = match self.descent.level.is_classic() {
            true => (0, 0),
            false => (COIN_CHANCE, CHAMPION_CHANCE[usize::from(is_perilous)]),
        };
        self.fight
            .muster(&wave, &self.heroes, state, coins, champions);
        true
    }
}
