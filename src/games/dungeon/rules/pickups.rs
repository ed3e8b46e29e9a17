//! Taking and buying what lies in a room.

use super::super::content::Power;
use super::super::content::balance::*;
use super::super::floors::{Loot, Pickup, Price};
use super::super::space::Point;
use super::super::terrain::Passage;
use super::crawl::{Announcement, Crawl};
use super::foe::FoeState;
use super::hero::Hero;
use super::score::{add_one, push_if_new};
use crate::game::Seat;

/// How fast a coin or a heart drifts to a hero.
const DRIFT_SPEED: i32 = 70;

impl Crawl {
    /// What the party must pay, with the best discount that any of its heroes has.
    pub fn price(&self, pickup: &Pickup) -> Price {
        let Price::Coins(coins) = pickup.price else {
            return pickup.price;
        };
        let lowest = self
            .heroes
            .iter()
            .map(|hero| hero.gear.lower(coins.into(), Power::Discount) as u8)
            .min();
        Price::Coins(lowest.unwrap_or(coins))
    }

    /// Whether this is of use to the hero, and they can pay for it.
    pub fn can_take(&self, seat: Seat, pickup: &Pickup) -> bool {
        let hero = &self.heroes[seat];
        let is_of_use = match pickup.loot {
            Loot::Heart => hero.health < hero.max_health,
            Loot::Item(item) => !hero.gear.has(item),
            Loot::Stairs(_) => !self.dungeon.is_last(self.floor.depth),
            Loot::Coin | Loot::HeartContainer | Loot::Gong => true,
        };
        let can_pay = match self.price(pickup) {
            Price::Free => !pickup.is_gift() || !self.room().has_given_to(seat),
            Price::Coins(coins) => self.coins >= coins.into(),
            Price::Health(health) => hero.max_health > health,
        };
        is_of_use && can_pay && hero.is_active()
    }

    /// The seat that a loose coin or heart is drifting to.
    pub fn attracting_seat(&self, pickup: &Pickup) -> Option<Seat> {
        if !pickup.is_loose() {
            return None;
        }
        (0..self.heroes.len()).find(|&seat| {
            let at = self.heroes[seat].at;
            at.is_near(pickup.at, ATTRACT_DISTANCE)
                && self.can_take(seat, pickup)
                && self.fight.terrain.is_clear(pickup.at, at, Passage::WALK)
        })
    }

    /// Whether it is taken by a key, and not by touch.
    pub fn needs_key(&self, pickup: &Pickup) -> bool {
        self.dungeon.rules.takes_by_key && !pickup.is_loose()
    }

    /// The index of the offer that a hero at `at` reads: the nearest, if it is near enough.
    pub fn offer_near(&self, at: Point) -> Option<usize> {
        let pickups = &self.room().pickups;
        (0..pickups.len())
            .filter(|&index| !pickups[index].is_loose())
            .min_by_key(|&index| pickups[index].at.distance_squared(at))
            .filter(|&index| pickups[index].at.is_near(at, READING_DISTANCE))
    }

    /// The index of the offer that the seat's key would take now.
    pub fn offer_to_take(&self, seat: Seat) -> Option<usize> {
        // The same key starts a run, and attacks in the fight that a prize ends.
        let is_too_soon =
            self.steps < SECOND.into() || self.pickup_wait > 0 || self.freeze_left > 0;
        if is_too_soon || self.fight.is_on() || self.finish.is_some() {
            return None;
        }
        let index = self.offer_near(self.heroes.get(seat)?.at)?;
        let pickup = &self.room().pickups[index];
        (self.needs_key(pickup) && self.can_take(seat, pickup)).then_some(index)
    }

    /// Takes the offer that the hero is reading, and tells whether there was one to take.
    pub fn take_offer(&mut self, seat: Seat) -> bool {
        let Some(index) = self.offer_to_take(seat) else {
            return false;
        };
        // Without releases, this key would otherwise carry a walk on across the room.
        self.heroes[seat].intent.stop();
        self.take_pickup(seat, index);
        true
    }

    fn take_pickup(&mut self, seat: Seat, index: usize) {
        let pickup = self.floor.rooms[self.room_index].pickups.swap_remove(index);
        self.pay(seat, &pickup);
        self.take(seat, pickup.loot);
    }

    fn taking_seat(&self, pickup: &Pickup) -> Option<Seat> {
        if pickup.is_locked || self.needs_key(pickup) {
            return None;
        }
        (0..self.heroes.len()).find(|&seat| {
            self.heroes[seat].at.is_near(pickup.at, PICKUP_DISTANCE) && self.can_take(seat, pickup)
        })
    }

    /// Moves the pickups that drift. At most one is taken in a step, since taking stairs changes the room.
    pub fn step_pickups(&mut self) {
        self.pickup_wait = self.pickup_wait.saturating_sub(1);
        if self.pickup_wait > 0 {
            return;
        }
        for index in 0..self.room().pickups.len() {
            let pickup = &mut self.floor.rooms[self.room_index].pickups[index];
            let stands_on_it =
                |hero: &Hero| hero.at.is_near(pickup.at, PICKUP_DISTANCE) && hero.is_active();
            if !self.heroes.iter().any(stands_on_it) {
                pickup.is_locked = false;
            }

            let pickup = *pickup;
            if let Some(seat) = self.taking_seat(&pickup) {
                self.take_pickup(seat, index);
                return;
            }
            if let Some(seat) = self.attracting_seat(&pickup) {
                let drift = (self.heroes[seat].at - pickup.at).resized(DRIFT_SPEED);
                self.floor.rooms[self.room_index].pickups[index].at += drift;
            }
        }
    }

    fn pay(&mut self, seat: Seat, pickup: &Pickup) {
        match self.price(pickup) {
            Price::Coins(coins) => self.coins -= u16::from(coins),
            Price::Health(health) => {
                self.heroes[seat].change_max_health(0i8.saturating_sub_unsigned(health));
                add_one(&mut self.score.bargains);
            }
            Price::Free if pickup.is_gift() => {
                let room = &mut self.floor.rooms[self.room_index];
                room.gifted |= 1 << seat;
                if room.gifted.count_ones() as usize >= self.heroes.len() {
                    room.pickups.retain(|other| !other.is_gift());
                }
            }
            Price::Free => {}
        }
    }

    pub fn take(&mut self, seat: Seat, loot: Loot) {
        let hero = &mut self.heroes[seat];
        match loot {
            Loot::Coin => {
                let worth = 1 + hero.gear.get(Power::Greed) as u16;
                self.coins = self.coins.saturating_add(worth);
            }
            Loot::Heart => hero.heal(HEART_HEALS),
            Loot::HeartContainer => {
                hero.change_max_health(1);
                hero.heal(HEART_HEALS);
                self.announce(Announcement::Found(seat as u8, loot));
            }
            Loot::Item(item) => {
                let pair = hero.gear.completed_by(item);
                hero.equip(item);
                push_if_new(&mut self.score.found, item);
                if let Some(pair) = pair {
                    push_if_new(&mut self.score.pairs, pair);
                    self.announce(Announcement::Pair(pair));
                } else {
                    self.announce(Announcement::Found(seat as u8, loot));
                }
                self.update_map();
            }
            Loot::Stairs(way) => self.descend(way),
            Loot::Gong => {
                // The doors are about to shut on anyone who stands in one.
                for hero in &mut self.heroes {
                    hero.at = self.fight.terrain.safe_place_near(hero.at);
                }
                self.start_next_wave(FoeState::Arriving);
            }
        }
    }
}
