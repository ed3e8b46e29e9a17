//! What a hero does beside attacking: dodges, abilities, active items, companions and devices.

use super::super::content::balance::*;
use super::super::content::{Power, Skill};
use super::super::floors::{Loot, Stock};
use super::super::space::{MIDDLE, Point, TILE};
use super::crawl::Crawl;
use super::fight::Fight;
use super::hero::{Dodge, Hero};
use super::hits::Wielder;
use super::missiles::{Cause, Device, Gadget, sweep};
use crate::game::{Random, Seat};

/// Steps between the shots of a sentry, an owl and a moon.
const SENTRY_REST: u16 = 16;
const FAMILIAR_REST: u32 = 32;
const MOON_REST: u32 = 3 * FAMILIAR_REST;
const AURA: i32 = TILE * 5 / 2;
const FROST: i32 = TILE * 4;
/// The life and damage of each.
const CINDER: (u16, i32) = (3 * SECOND, 8);
const MINE: (u16, i32) = (15 * SECOND, 45);
const METEOR: (u16, i32) = (24, 70);

impl Crawl {
    /// Does what the seat's keys asked for since the last step.
    pub fn grant_wishes(&mut self, seat: Seat) {
        let hero = &mut self.heroes[seat];
        let [ability, item] = [&mut hero.hands.ability, &mut hero.hands.item].map(std::mem::take);
        if hero.hands.dodge.0 > 0 && hero.dodge.wait == 0 {
            let way = Some(hero.hands.walk())
                .filter(|way| way.is_some())
                .map(|way| way.times(TILE));
            let velocity = way.unwrap_or(hero.hands.dodge.1).resized(DODGE_SPEED);
            hero.dodge = Dodge {
                velocity,
                left: DODGE,
                wait: hero.whole_dodge_wait(),
                evaded: false,
            };
            hero.hands.dodge.0 = 0;
            let by = Wielder::bare(seat as u8, hero, self.coins);
            self.fight.scatter(by, hero.at, by.get(Power::Caltrops));
            if by.has(Power::Mines) {
                self.fight.set_down(by, Gadget::Mine, hero.at, MINE.0);
            }
        }
        if ability
            && hero.ability_wait == 0
            && self.perform(seat, self.heroes[seat].class.ability.skill)
        {
            self.heroes[seat].ability_wait = self.heroes[seat].whole_ability_wait();
        }
        if let Some((_, skill, rooms)) = self.heroes[seat].gear.active().filter(|_| item)
            && self.heroes[seat].item_wait == 0
            && self.perform(seat, skill)
        {
            self.heroes[seat].item_wait = rooms;
        }
    }

    /// False where it would do nothing, so that it is not spent.
    fn perform(&mut self, seat: Seat, skill: Skill) -> bool {
        let hero = &mut self.heroes[seat];
        let fight = &mut self.fight;
        match skill {
            Skill::Reroll => return self.reroll(),
            Skill::Heal(health) if hero.health < hero.full => hero.heal(health),
            Skill::Bless if hero.wards < MAX_WARDS => hero.bless(1),
            Skill::Heal(_) | Skill::Bless => return false,
            _ if !fight.is_on() => return false,
            Skill::Turncoat if fight.bolts.is_empty() => return false,
            Skill::Gild if fight.foes.iter().all(|foe| foe.summoned) => return false,
            Skill::Frenzy(steps) => hero.frenzy = hero.frenzy.max(steps),
            Skill::Shield(steps) => hero.shield = hero.shield.max(steps),
            _ => fight.unleash(Wielder::bare(seat as u8, hero, self.coins), skill),
        }
        fight.burst(hero.at, TILE * 3 / 2, Cause::Flare);
        true
    }

    fn reroll(&mut self) -> bool {
        let pickups = &mut self.floor.rooms[self.here].pickups;
        let mut offers: Vec<_> = (pickups.iter_mut())
            .filter_map(|pickup| {
                if let Loot::Item(item) = &mut pickup.loot {
                    Some(item)
                } else {
                    None
                }
            })
            .collect();
        let spent: Vec<_> = offers
            .iter()
            .map(|item| **item)
            .chain(self.score.found.iter().copied())
            .collect();
        let mut stock = Stock::new(&spent, &mut Random::new(self.fight.random.bits()));
        for item in offers.iter_mut() {
            **item = stock.draw(item.is_rare).unwrap_or(**item);
        }
        !offers.is_empty()
    }
}

impl Fight {
    /// A skill that acts on the room.
    fn unleash(&mut self, by: Wielder, skill: Skill) {
        let at = by.hero.at;
        match skill {
            Skill::Freeze(steps) => {
                self.catch_bolts(by, false, |_, bolt| bolt.is_near(at, FROST));
                self.burst(at, FROST, Cause::Flare);
                self.stun_all(steps);
                for foe in self.foes.iter_mut() {
                    foe.chill = steps + AILMENT;
                }
            }
            Skill::Sentry(steps) => self.set_down(by, Gadget::Sentry, at, steps),
            Skill::Nova(shots) => self.scatter(by, at, shots),
            Skill::Quake(damage) => {
                self.crush(MIDDLE, 9 * TILE);
                self.flare(by, at, 16 * TILE, damage);
                self.stun_all(STUN);
            }
            Skill::Meteors => {
                for foe in 0..self.foes.len() {
                    self.set_down(by, Gadget::Meteor, self.foes[foe].at, METEOR.0);
                }
            }
            Skill::Turncoat => self.catch_bolts(by, true, |_, _| true),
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

    fn set_down(&mut self, by: Wielder, gadget: Gadget, at: Point, life: u16) {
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

    /// One step of all that goes with a hero and acts by itself. `stung` says that the hero was just hurt.
    pub fn attend(&mut self, by: Wielder, stung: bool, step: u32) {
        let hero = by.hero;
        if stung {
            self.scatter(by, hero.at, by.get(Power::Thorns));
            if by.has(Power::Martyr) {
                self.stun_all(3 * STUN);
            }
        }
        if hero.shield > 0 || hero.is_dodging() && by.has(Power::Parry) {
            self.catch_bolts(by, true, |_, bolt| bolt.is_near(hero.at, TILE));
        }
        if hero.is_dodging() && by.has(Power::Trample) {
            self.graze(by, hero.at, TILE / 2, by.get(Power::Trample), true);
        }
        if hero.dodge.left % 6 == 1 && by.has(Power::Cinders) {
            self.set_down(by, Gadget::Cinder, hero.at, CINDER.0);
        }
        for orbital in hero.orbitals(step) {
            sweep(&mut self.bolts, |bolt| !bolt.at.is_near(orbital, TILE / 2));
            self.graze(by, orbital, SHOT_RADIUS, ORBITAL_DAMAGE, false);
        }
        if step.is_multiple_of(FAMILIAR_REST) {
            let moons = hero
                .orbitals(step)
                .filter(|_| by.has(Power::Orrery) && step.is_multiple_of(MOON_REST));
            for at in hero.familiars().chain(moons) {
                self.shoot_nearest(by, at);
            }
        }
        if by.has(Power::Aura) {
            let near = self
                .foes
                .iter_mut()
                .filter(|foe| foe.is_touched(hero.at, AURA));
            for foe in near {
                foe.chill = foe.chill.max(SECOND / 2);
            }
        }
    }

    pub fn run_devices(&mut self, heroes: &[Hero], coins: u16) {
        let mut devices = std::mem::take(&mut self.devices);
        sweep(&mut devices, |device| {
            let Some(hero) = heroes.get(usize::from(device.seat)) else {
                return false;
            };
            let by = Wielder::bare(device.seat, hero, coins);
            let at = device.at;
            device.life = device.life.saturating_sub(1);
            match device.gadget {
                Gadget::Cinder => {
                    self.graze(by, at, TILE / 3, CINDER.1, false);
                    let singed = self
                        .foes
                        .iter_mut()
                        .filter(|foe| foe.burn == 0 && foe.is_touched(at, TILE / 3));
                    for foe in singed {
                        foe.burn = AILMENT;
                    }
                }
                Gadget::Mine if self.foes.iter().any(|foe| foe.is_touched(at, TILE / 2)) => {
                    self.flare(by, at, BLAST_RADIUS, MINE.1);
                    return false;
                }
                Gadget::Sentry if device.life.is_multiple_of(SENTRY_REST) => {
                    self.shoot_nearest(by, at)
                }
                Gadget::Meteor if device.life == 0 => self.flare(by, at, BLAST_RADIUS, METEOR.1),
                _ => {}
            }
            device.life > 0
        });
        self.devices = devices;
    }
}
