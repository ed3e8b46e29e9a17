//! Taking and buying what lies in a room.

use super::balance::*;
use super::crawl::Crawl;
use super::floor::{Loot, Pickup};
use super::items::Power;
use super::terrain::Passage;
use crate::game::Seat;

/// How long the line below the room tells of what was taken.
const TELLING: u16 = 3 * SECOND;
const DRIFT: i32 = 70;

impl Crawl {
    /// Whether the hero would take this on touching it.
    pub fn can_take(&self, seat: Seat, pickup: &Pickup) -> bool {
        let hero = &self.heroes[seat];
        let is_of_use = match pickup.loot {
            Loot::Heart => hero.health < hero.full,
            Loot::Item(item) => !hero.gear.has(item),
            Loot::Coin | Loot::Vessel | Loot::Stairs => true,
        };
        let had_gift = pickup.is_gift() && self.room().gifted & 1 << seat != 0;
        is_of_use && !had_gift && hero.is_active() && self.coins >= pickup.price.into()
    }

    /// The seat that a loose coin or heart is drifting to.
    pub fn puller(&self, pickup: &Pickup) -> Option<Seat> {
        if pickup.price > 0 || !matches!(pickup.loot, Loot::Coin | Loot::Heart) {
            return None;
        }
        (0..self.heroes.len()).find(|&seat| {
            let at = self.heroes[seat].at;
            at.is_near(pickup.at, PULL)
                && self.can_take(seat, pickup)
                && self.fight.terrain.is_clear(pickup.at, at, Passage::WALK)
        })
    }

    pub fn gather(&mut self) {
        self.taken = self.taken.and_then(|(loot, steps)| Some((loot, steps.checked_sub(1)?)));
        self.settling = self.settling.saturating_sub(1);
        if self.settling > 0 {
            return;
        }
        for index in 0..self.room().pickups.len() {
            let pickup = &mut self.floor.rooms[self.here].pickups[index];
            pickup.shy &=
                self.heroes.iter().any(|hero| hero.at.is_near(pickup.at, GRASP) && hero.is_active());
            let pickup = *pickup;
            let takes = |&seat: &Seat| {
                !pickup.shy && self.heroes[seat].at.is_near(pickup.at, GRASP) && self.can_take(seat, &pickup)
            };
            if let Some(seat) = (0..self.heroes.len()).find(takes) {
                self.floor.rooms[self.here].pickups.swap_remove(index);
                return self.take(seat, pickup);
            }
            if let Some(seat) = self.puller(&pickup) {
                self.floor.rooms[self.here].pickups[index].at +=
                    (self.heroes[seat].at - pickup.at).resized(DRIFT);
            }
        }
    }

    fn take(&mut self, seat: Seat, pickup: Pickup) {
        self.coins -= u16::from(pickup.price);
        if pickup.is_gift() {
            let room = &mut self.floor.rooms[self.here];
            room.gifted |= 1 << seat;
            if room.gifted.count_ones() as usize >= self.heroes.len() {
                room.pickups.retain(|other| !other.is_gift());
            }
        }
        let hero = &mut self.heroes[seat];
        match pickup.loot {
            Loot::Coin => self.coins = self.coins.saturating_add(1 + hero.gear.get(Power::Greed) as u16),
            Loot::Heart => hero.heal(HEART_HEALS),
            Loot::Vessel => {
                hero.grow(1);
                hero.heal(HEART_HEALS);
            }
            Loot::Item(item) => hero.equip(item),
            Loot::Stairs if self.descent.is_last(self.floor.depth) => {}
            Loot::Stairs => self.descend(),
        }
        if matches!(pickup.loot, Loot::Item(_) | Loot::Vessel) {
            self.taken = Some((pickup.loot, TELLING));
        }
    }
}
