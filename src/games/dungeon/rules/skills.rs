//! What a hero does besides attacking: dodges, abilities, active items, companions and devices.

use super::super::content::balance::*;
use super::super::content::{Power, Skill};
use super::super::floors::{Loot, Stock};
use super::super::space::{MIDDLE, Point, TILE};
use super::crawl::Crawl;
use super::fight::Fight;
use super::hero::{Dodge, Hero};
use super::hits::{Contact, Wielder};
use super::missiles::{Cause, Device, Gadget, swap_retain};
use crate::game::{Random, Seat};

// Steps between shots.
const SENTRY_INTERVAL: u16 = 16;
const FAMILIAR_INTERVAL: u32 = 32;
const MOON_INTERVAL: u32 = 3 * FAMILIAR_INTERVAL;

const AURA_RADIUS: i32 = TILE * 5 / 2;
/// A freeze melts the bolts within this.
const FROST_RADIUS: i32 = TILE * 4;
/// A quake breaks rocks this far from the middle, which is all of them.
const QUAKE_ROCK_RADIUS: i32 = 9 * TILE;
/// It hits enemies this far from the hero, which is all of them.
const QUAKE_RADIUS: i32 = 16 * TILE;

/// Steps of a dodge between the cinders that it leaves.
const CINDER_INTERVAL: u8 = 6;
const CINDER_STEPS: u16 = 3 * SECOND;
const CINDER_RADIUS: i32 = TILE / 3;
const CINDER_DAMAGE: i32 = 8;
const MINE_STEPS: u16 = 15 * SECOND;
const MINE_DAMAGE: i32 = 45;
const METEOR_STEPS: u16 = 24;
const METEOR_DAMAGE: i32 = 70;

impl Crawl {
    /// Makes the dodge, and uses the ability and the item, that the seat's keys asked for.
    pub fn handle_requests(&mut self, seat: Seat) {
        let hero = &mut self.heroes[seat];
        let wants_ability = std::mem::take(&mut hero.hands.wants_ability);
        let wants_item = std::mem::take(&mut hero.hands.wants_item);
        if hero.hands.buffered_dodge.is_live() && hero.dodge.wait == 0 {
            self.start_dodge(seat);
        }
        if wants_ability {
            self.use_ability(seat);
        }
        if wants_item {
            self.use_item(seat);
        }
    }

    fn start_dodge(&mut self, seat: Seat) {
        let hero = &mut self.heroes[seat];
        let heading = hero.hands.walk();
        let direction = if heading.is_some() {
            heading.times(TILE)
        } else {
            hero.hands.buffered_dodge.value
        };
        hero.dodge = Dodge {
            velocity: direction.resized(DODGE_SPEED),
            left: DODGE,
            wait: hero.whole_dodge_wait(),
            evaded: false,
        };
        hero.hands.buffered_dodge.steps_left = 0;

        let by = Wielder::bare(seat as u8, hero, self.coins);
        self.fight.scatter(by, hero.at, by.get(Power::Caltrops));
        if by.has(Power::Mines) {
            self.fight
                .place_device(by, Gadget::Mine, hero.at, MINE_STEPS);
        }
    }

    fn use_ability(&mut self, seat: Seat) {
        let hero = &self.heroes[seat];
        if hero.ability_wait > 0 {
            return;
        }
        let wait = hero.whole_ability_wait();
        if self.try_skill(seat, hero.class.ability.skill) {
            self.heroes[seat].ability_wait = wait;
        }
    }

    fn use_item(&mut self, seat: Seat) {
        let hero = &self.heroes[seat];
        let Some((_, skill, rooms)) = hero.gear.active() else {
            return;
        };
        if hero.item_wait > 0 {
            return;
        }
        if self.try_skill(seat, skill) {
            self.heroes[seat].item_wait = rooms;
        }
    }

    /// Uses a skill, and tells whether it did. One that would achieve nothing is not used, so that it is not spent.
    fn try_skill(&mut self, seat: Seat, skill: Skill) -> bool {
        if skill == Skill::Reroll {
            return self.reroll();
        }
        if !self.is_useful(&self.heroes[seat], skill) {
            return false;
        }
        let hero = &mut self.heroes[seat];
        match skill {
            Skill::Heal(health) => hero.heal(health),
            Skill::Bless => hero.add_wards(1),
            Skill::Frenzy(steps) => hero.frenzy = hero.frenzy.max(steps),
            Skill::Shield(steps) => hero.shield = hero.shield.max(steps),
            _ => {
                let by = Wielder::bare(seat as u8, hero, self.coins);
                self.fight.apply_skill(by, skill);
            }
        }
        self.fight.burst(hero.at, TILE * 3 / 2, Cause::Flare);
        true
    }

    fn is_useful(&self, hero: &Hero, skill: Skill) -> bool {
        let fight = &self.fight;
        match skill {
            Skill::Heal(_) => hero.health < hero.full,
            Skill::Bless => hero.wards < MAX_WARDS,
            Skill::Turncoat => fight.is_on() && !fight.bolts.is_empty(),
            Skill::Gild => fight.foes.iter().any(|foe| !foe.summoned),
            _ => fight.is_on(),
        }
    }

    /// Changes the items on offer in this room for others of the same rarity, and tells whether there were any.
    fn reroll(&mut self) -> bool {
        let pickups = &mut self.floor.rooms[self.here].pickups;
        let mut seen = self.score.found.clone();
        for pickup in pickups.iter() {
            if let Loot::Item(item) = pickup.loot {
                seen.push(item);
            }
        }
        let mut random = Random::new(self.fight.random.bits());
        let mut stock = Stock::new(&seen, &mut random);

        let mut has_offers = false;
        for pickup in pickups {
            if let Loot::Item(item) = &mut pickup.loot {
                *item = stock.draw(item.is_rare).unwrap_or(*item);
                has_offers = true;
            }
        }
        has_offers
    }
}

impl Fight {
    /// Uses a skill that acts on the room.
    fn apply_skill(&mut self, by: Wielder, skill: Skill) {
        let at = by.hero.at;
        match skill {
            Skill::Freeze(steps) => {
                swap_retain(&mut self.bolts, |bolt| !bolt.at.is_near(at, FROST_RADIUS));
                self.burst(at, FROST_RADIUS, Cause::Flare);
                self.stun_all(steps);
                for foe in &mut self.foes {
                    foe.chill = steps + AILMENT;
                }
            }
            Skill::Sentry(steps) => self.place_device(by, Gadget::Sentry, at, steps),
            Skill::Nova(shots) => self.scatter(by, at, shots),
            Skill::Quake(damage) => {
                self.break_rocks(MIDDLE, QUAKE_ROCK_RADIUS);
                self.hero_blast(by, at, QUAKE_RADIUS, damage);
                self.stun_all(STUN_STEPS);
            }
            Skill::Meteors => {
                for index in 0..self.foes.len() {
                    self.place_device(by, Gadget::Meteor, self.foes[index].at, METEOR_STEPS);
                }
            }
            Skill::Turncoat => self.reflect_bolts(by, |_, _| true),
            Skill::Gild => {
                for foe in self.foes.iter_mut().filter(|foe| !foe.summoned) {
                    foe.loot = Some(Loot::Coin);
                }
            }
            Skill::Frenzy(_) | Skill::Shield(_) | Skill::Heal(_) | Skill::Bless | Skill::Reroll => {
            }
        }
    }

    fn stun_all(&mut self, steps: u16) {
        for foe in self.foes.iter_mut().filter(|foe| foe.is_solid()) {
            foe.stun_for(steps);
        }
    }

    fn place_device(&mut self, by: Wielder, gadget: Gadget, at: Point, life: u16) {
        if self.is_on() {
            self.add_device(Device {
                gadget,
                at,
                seat: by.seat,
                life,
            });
        }
    }

    fn shoot_nearest(&mut self, by: Wielder, from: Point) {
        if let Some(index) = self.target(from, |_| true) {
            self.add_shot(by.shot(from, self.foes[index].at - from, by.weapon.damage));
        }
    }

    /// What a hero's items do when the hero is hurt.
    pub fn retaliate(&mut self, by: Wielder) {
        self.scatter(by, by.hero.at, by.get(Power::Thorns));
        if by.has(Power::Martyr) {
            self.stun_all(3 * STUN_STEPS);
        }
    }

    /// One step of all that goes with a hero and acts by itself.
    pub fn step_passives(&mut self, by: Wielder, step: u32) {
        let hero = by.hero;
        if hero.shield > 0 || (hero.is_dodging() && by.has(Power::Parry)) {
            self.reflect_bolts(by, |_, bolt| bolt.is_near(hero.at, TILE));
        }
        if hero.is_dodging() && by.has(Power::Trample) {
            let damage = by.get(Power::Trample);
            self.hit_on_contact(by, hero.at, TILE / 2, damage, Contact::Heavy);
        }
        if hero.dodge.left % CINDER_INTERVAL == 1 && by.has(Power::Cinders) {
            self.place_device(by, Gadget::Cinder, hero.at, CINDER_STEPS);
        }
        self.step_companions(by, step);
        if by.has(Power::Aura) {
            for foe in &mut self.foes {
                if foe.is_touched(hero.at, AURA_RADIUS) {
                    foe.chill = foe.chill.max(SECOND / 2);
                }
            }
        }
    }

    /// The moons that circle a hero, and the owls that follow them.
    fn step_companions(&mut self, by: Wielder, step: u32) {
        for moon in by.hero.orbitals(step) {
            swap_retain(&mut self.bolts, |bolt| !bolt.at.is_near(moon, TILE / 2));
            self.hit_on_contact(by, moon, SHOT_RADIUS, ORBITAL_DAMAGE, Contact::Light);
        }
        if step.is_multiple_of(FAMILIAR_INTERVAL) {
            for owl in by.hero.familiars() {
                self.shoot_nearest(by, owl);
            }
        }
        if step.is_multiple_of(MOON_INTERVAL) && by.has(Power::Orrery) {
            for moon in by.hero.orbitals(step) {
                self.shoot_nearest(by, moon);
            }
        }
    }

    pub fn step_devices(&mut self, heroes: &[Hero], coins: u16) {
        // Taken out, so that each can change the rest of the fight.
        let mut devices = std::mem::take(&mut self.devices);
        swap_retain(&mut devices, |device| {
            let Some(hero) = heroes.get(usize::from(device.seat)) else {
                return false;
            };
            let by = Wielder::bare(device.seat, hero, coins);
            self.step_device(device, by);
            device.life > 0
        });
        self.devices = devices;
    }

    fn step_device(&mut self, device: &mut Device, by: Wielder) {
        let at = device.at;
        device.life = device.life.saturating_sub(1);
        match device.gadget {
            Gadget::Cinder => {
                self.hit_on_contact(by, at, CINDER_RADIUS, CINDER_DAMAGE, Contact::Light);
                for foe in &mut self.foes {
                    if foe.burn == 0 && foe.is_touched(at, CINDER_RADIUS) {
                        foe.burn = AILMENT;
                    }
                }
            }
            Gadget::Mine if self.foes.iter().any(|foe| foe.is_touched(at, TILE / 2)) => {
                self.hero_blast(by, at, BLAST_RADIUS, MINE_DAMAGE);
                device.life = 0;
            }
            Gadget::Sentry if device.life.is_multiple_of(SENTRY_INTERVAL) => {
                self.shoot_nearest(by, at)
            }
            Gadget::Meteor if device.life == 0 => {
                self.hero_blast(by, at, BLAST_RADIUS, METEOR_DAMAGE)
            }
            _ => {}
        }
    }
}
