//! What a hero does besides attacking: dodges, abilities, active items, companions and devices.

use super::super::content::balance::*;
use super::super::content::{HeroSkill, Power};
use super::super::floors::{Loot, Stock};
use super::super::space::{MIDDLE, Point, TILE};
use super::crawl::Crawl;
use super::fight::Fight;
use super::hero::{Dodge, Hero};
use super::hits::{Attacker, Contact};
use super::missiles::{BurstKind, Device, DeviceKind, swap_retain};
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
        let wants_ability = std::mem::take(&mut hero.intent.wants_ability);
        let wants_item = std::mem::take(&mut hero.intent.wants_item);
        if hero.intent.buffered_dodge.is_live() && hero.dodge.wait == 0 {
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
        let heading = hero.intent.walk();
        let direction = if heading.is_some() {
            heading.with_length(TILE)
        } else {
            hero.intent.buffered_dodge.value
        };
        hero.dodge = Dodge {
            velocity: direction.resized(DODGE_SPEED),
            steps_left: DODGE_STEPS,
            wait: hero.dodge_cooldown(),
            evaded: false,
        };
        hero.intent.buffered_dodge.steps_left = 0;

        let by = Attacker::without_weapon(seat as u8, hero, self.coins);
        self.fight.fire_ring(by, hero.at, by.get(Power::Caltrops));
        if by.has(Power::Mines) {
            self.fight
                .place_device(by, DeviceKind::Mine, hero.at, MINE_STEPS);
        }
    }

    fn use_ability(&mut self, seat: Seat) {
        let hero = &self.heroes[seat];
        if hero.ability_wait > 0 {
            return;
        }
        let wait = hero.ability_cooldown();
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
    fn try_skill(&mut self, seat: Seat, skill: HeroSkill) -> bool {
        if skill == HeroSkill::Reroll {
            return self.reroll();
        }
        if !self.is_useful(&self.heroes[seat], skill) {
            return false;
        }
        let hero = &mut self.heroes[seat];
        match skill {
            HeroSkill::Heal(health) => hero.heal(health),
            HeroSkill::GainWard => hero.add_wards(1),
            HeroSkill::Frenzy(steps) => hero.frenzy = hero.frenzy.max(steps),
            HeroSkill::Shield(steps) => hero.shield = hero.shield.max(steps),
            _ => {
                let by = Attacker::without_weapon(seat as u8, hero, self.coins);
                self.fight.apply_skill(by, skill);
            }
        }
        self.fight
            .add_burst(hero.at, TILE * 3 / 2, BurstKind::HeroBlast);
        true
    }

    fn is_useful(&self, hero: &Hero, skill: HeroSkill) -> bool {
        let fight = &self.fight;
        match skill {
            HeroSkill::Heal(_) => hero.health < hero.max_health,
            HeroSkill::GainWard => hero.wards < MAX_WARDS,
            HeroSkill::ReflectBolts => fight.is_on() && !fight.bolts.is_empty(),
            HeroSkill::DropCoins => fight.foes.iter().any(|foe| !foe.summoned),
            _ => fight.is_on(),
        }
    }

    /// Changes the items on offer in this room for others of the same rarity, and tells whether there were any.
    fn reroll(&mut self) -> bool {
        let pickups = &mut self.floor.rooms[self.room_index].pickups;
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
    fn apply_skill(&mut self, by: Attacker, skill: HeroSkill) {
        let at = by.hero.at;
        match skill {
            HeroSkill::Freeze(steps) => {
                swap_retain(&mut self.bolts, |bolt| !bolt.at.is_near(at, FROST_RADIUS));
                self.add_burst(at, FROST_RADIUS, BurstKind::HeroBlast);
                self.stun_all(steps);
                for foe in &mut self.foes {
                    foe.chill = steps + AILMENT_STEPS;
                }
            }
            HeroSkill::Sentry(steps) => self.place_device(by, DeviceKind::Sentry, at, steps),
            HeroSkill::Nova(shots) => self.fire_ring(by, at, shots),
            HeroSkill::Quake(damage) => {
                self.break_rocks(MIDDLE, QUAKE_ROCK_RADIUS);
                self.hero_blast(by, at, QUAKE_RADIUS, damage);
                self.stun_all(STUN_STEPS);
            }
            HeroSkill::Meteors => {
                for index in 0..self.foes.len() {
                    self.place_device(by, DeviceKind::Meteor, self.foes[index].at, METEOR_STEPS);
                }
            }
            HeroSkill::ReflectBolts => self.reflect_bolts(by, |_, _| true),
            HeroSkill::DropCoins => {
                for foe in self.foes.iter_mut().filter(|foe| !foe.summoned) {
                    foe.loot = Some(Loot::Coin);
                }
            }
            HeroSkill::Frenzy(_)
            | HeroSkill::Shield(_)
            | HeroSkill::Heal(_)
            | HeroSkill::GainWard
            | HeroSkill::Reroll => {}
        }
    }

    fn stun_all(&mut self, steps: u16) {
        for foe in self.foes.iter_mut().filter(|foe| foe.is_solid()) {
            foe.stun_for(steps);
        }
    }

    fn place_device(&mut self, by: Attacker, gadget: DeviceKind, at: Point, life: u16) {
        if self.is_on() {
            self.add_device(Device {
                kind: gadget,
                at,
                seat: by.seat,
                life,
            });
        }
    }

    fn shoot_nearest(&mut self, by: Attacker, from: Point) {
        let (speed, _) = by.flight();
        if let Some(foe) = self.nearest_target(from, speed, |_| true) {
            self.add_shot(by.shot(from, foe.at - from, by.weapon.damage));
        }
    }

    /// What a hero's items do when the hero is hurt.
    pub fn retaliate(&mut self, by: Attacker) {
        self.fire_ring(by, by.hero.at, by.get(Power::Thorns));
        if by.has(Power::Martyr) {
            self.stun_all(3 * STUN_STEPS);
        }
    }

    /// One step of all that goes with a hero and acts by itself.
    pub fn step_passives(&mut self, by: Attacker, step: u32) {
        let hero = by.hero;
        if hero.shield > 0 || (hero.is_dodging() && by.has(Power::Parry)) {
            self.reflect_bolts(by, |_, bolt| bolt.is_near(hero.at, TILE));
        }
        if hero.is_dodging() && by.has(Power::Trample) {
            let damage = by.get(Power::Trample);
            self.hit_on_contact(by, hero.at, TILE / 2, damage, Contact::Heavy);
        }
        if hero.dodge.steps_left % CINDER_INTERVAL == 1 && by.has(Power::Cinders) {
            self.place_device(by, DeviceKind::Cinder, hero.at, CINDER_STEPS);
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
    fn step_companions(&mut self, by: Attacker, step: u32) {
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
            let by = Attacker::without_weapon(device.seat, hero, coins);
            self.step_device(device, by);
            device.life > 0
        });
        self.devices = devices;
    }

    fn step_device(&mut self, device: &mut Device, by: Attacker) {
        let at = device.at;
        device.life = device.life.saturating_sub(1);
        match device.kind {
            DeviceKind::Cinder => {
                self.hit_on_contact(by, at, CINDER_RADIUS, CINDER_DAMAGE, Contact::Light);
                for foe in &mut self.foes {
                    if foe.burn == 0 && foe.is_touched(at, CINDER_RADIUS) {
                        foe.burn = AILMENT_STEPS;
                    }
                }
            }
            DeviceKind::Mine if self.foes.iter().any(|foe| foe.is_touched(at, TILE / 2)) => {
                self.hero_blast(by, at, BLAST_RADIUS, MINE_DAMAGE);
                device.life = 0;
            }
            DeviceKind::Sentry if device.life.is_multiple_of(SENTRY_INTERVAL) => {
                self.shoot_nearest(by, at);
            }
            DeviceKind::Meteor if device.life == 0 => {
                self.hero_blast(by, at, BLAST_RADIUS, METEOR_DAMAGE);
            }
            _ => {}
        }
    }
}
