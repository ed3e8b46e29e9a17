//! Taking and buying what lies in a room.

use super::super::content::Power;
use super::super::content::balance::*;
use super::super::floors::{Loot, Pickup, Price};
use super::super::terrain::Passage;
use super::crawl::{Crawl, Herald};
use super::foe::State;
use super::score::{add_one, note};
use crate::game::Seat;

const DRIFT: i32 = 70;

impl Crawl {
    /// What the party is asked for it.
    pub fn price(&self, pickup: &Pickup) -> Price {
        let Price::Coins(coins) = pickup.price else {
            return pickup.price;
        };
        let offers = self
            .heroes
            .iter()
            .map(|hero| hero.gear.lower(coins.into(), Power::Haggle));
        Price::Coins(offers.min().map_or(coins, |least| least as u8))
    }

    /// Whether the hero would take this on touching it.
    pub fn can_take(&self, seat: Seat, pickup: &Pickup) -> bool {
        let hero = &self.heroes[seat];
        let is_of_use = match pickup.loot {
            Loot::Heart => hero.health < hero.full,
            Loot::Item(item) => !hero.gear.has(item),
            Loot::Stairs(_) => !self.descent.is_last(self.floor.depth),
            Loot::Coin | Loot::Vessel | Loot::Gong => true,
        };
        let can_pay = match self.price(pickup) {
            Price::Free => !pickup.is_gift() || self.room().gifted & 1 << seat == 0,
            Price::Coins(coins) => self.coins >= coins.into(),
            Price::Health(health) => hero.full > health,
        };
        is_of_use && can_pay && hero.is_active()
    }

    /// The seat that a loose coin or heart is drifting to.
    pub fn puller(&self, pickup: &Pickup) -> Option<Seat> {
        (0..self.heroes.len()).find(|&seat| {
            let at = self.heroes[seat].at;
            pickup.is_loose()
                && at.is_near(pickup.at, PULL)
                && self.can_take(seat, pickup)
                && self.fight.terrain.is_clear(pickup.at, at, Passage::WALK)
        })
    }

    pub fn gather(&mut self) {
        self.settling = self.settling.saturating_sub(1);
        if self.settling > 0 {
            return;
        }
        for index in 0..self.room().pickups.len() {
            let pickup = &mut self.floor.rooms[self.here].pickups[index];
            pickup.shy &= self
                .heroes
                .iter()
                .any(|hero| hero.at.is_near(pickup.at, GRASP) && hero.is_active());
            let pickup = *pickup;
            let takes = |&seat: &Seat| {
                !pickup.shy
                    && self.heroes[seat].at.is_near(pickup.at, GRASP)
                    && self.can_take(seat, &pickup)
            };
            if let Some(seat) = (0..self.heroes.len()).find(takes) {
                self.floor.rooms[self.here].pickups.swap_remove(index);
                self.pay(seat, &pickup);
                return self.take(seat, pickup.loot);
            }
            if let Some(seat) = self.puller(&pickup) {
                self.floor.rooms[self.here].pickups[index].at +=
                    (self.heroes[seat].at - pickup.at).resized(DRIFT);
            }
        }
    }

    fn pay(&mut self, seat: Seat, pickup: &Pickup) {
        match self.price(pickup) {
            Price::Coins(coins) => self.coins -= u16::from(coins),
            Price::Health(health) => {
                self.heroes[seat].grow(0i8.saturating_sub_unsigned(health));
                add_one(&mut self.score.bargains);
            }
            Price::Free if pickup.is_gift() => {
                let room = &mut self.floor.rooms[self.here];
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
                self.coins = self
                    .coins
                    .saturating_add(1 + hero.gear.get(Power::Greed) as u16)
            }
            Loot::Heart => hero.heal(HEART_HEALS),
            Loot::Vessel => {
                hero.grow(1);
                hero.heal(HEART_HEALS);
                self.announce(Herald::Found(seat as u8, loot));
            }
            Loot::Item(item) => {
                let pair = hero.gear.completed_by(item);
                hero.equip(item);
                note(&mut self.score.found, item);
                pair.inspect(|&pair| note(&mut self.score.pairs, pair));
                self.announce(pair.map_or(Herald::Found(seat as u8, loot), Herald::Pair));
                self.survey();
            }
            Loot::Stairs(way) => self.descend(way),
            Loot::Gong => {
                // The doors are about to shut on anyone who stands in one.
                for hero in self.heroes.iter_mut() {
                    hero.at = self.fight.terrain.floor_near(hero.at);
                }
                self.call_wave(State::Arriving);
            }
        }
    }
}
