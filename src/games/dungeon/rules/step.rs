//! The step that moves a crawl on: walking, fighting, and what follows from a kill.

use super::super::content::balance::*;
use super::super::content::{Champion, Power, Quirk};
use super::super::floors::{Loot, Pickup, Purpose};
use super::super::space::{Point, SPOTS, Side, TILE, is_inside};
use super::super::terrain::Tile;
use super::crawl::{Crawl, Finish, Herald};
use super::foe::{Foe, State};
use super::hero::{Harm, Hero};
use super::hits::Wielder;
use super::missiles::Cause;
use super::score::add_one;
use crate::game::{Outcome, WorldEvent};

const SPLIT_SHOVE: i32 = 150;
const DETONATION: i32 = 30;
const PLAGUE_DISTANCE: i32 = 3 * TILE;
/// What a room cleared unhurt counts for under an oath, in kills.
const OATH: u8 = 2;

impl Crawl {
    pub fn step(&mut self) {
        self.steps += 1;
        self.fight.age_bursts();
        self.herald = self
            .herald
            .filter(|herald| herald.1 > 1)
            .map(|(herald, steps)| (herald, steps - 1));
        if self.hold > 0 || self.is_triumphant() {
            self.hold = self.hold.saturating_sub(1);
            self.held = self.held.saturating_add(1);
            return;
        }
        if self.finish.is_some() {
            return;
        }
        for away in self.heroes.iter_mut().filter_map(|hero| hero.away.as_mut()) {
            *away = away.saturating_add(1);
        }
        if self.heroes.iter().any(Hero::is_active) {
            self.play();
        }
        self.judge();
    }

    fn play(&mut self) {
        for seat in 0..self.heroes.len() {
            if self.heroes[seat].stands() {
                self.grant_wishes(seat);
                self.walk(seat);
            }
        }
        self.gather();
        self.revive();
        let fighting = self.fight.is_on();
        self.assail();
        if fighting {
            self.fight.threaten(&mut self.heroes, self.steps);
            while let Some(index) = self.fight.foes.iter().position(|foe| foe.health <= 0) {
                let foe = self.fight.foes.swap_remove(index);
                self.bury(&foe);
            }
            if !self.fight.is_on() && !self.call_wave(State::Arriving) {
                self.clear_room();
            }
        }
        // Stray shots in a fight must not give a secret away.
        if std::mem::take(&mut self.fight.struck_crack) && !fighting {
            self.open_secret();
        }
        for hero in self.heroes.iter_mut() {
            hero.tick(self.fight.is_on());
        }
        self.use_doors();
    }

    fn walk(&mut self, seat: usize) {
        let hero = &self.heroes[seat];
        let footing = self.footing(hero);
        let heading = hero.hands.walk();
        let to = match hero.is_dodging() {
            true => footing.slide(hero.at, hero.dodge.velocity),
            false => footing.stride(hero.at, hero.pace, heading),
        };
        let hero = &mut self.heroes[seat];
        hero.pace = to - hero.at;
        hero.at = to;
        if heading.is_some() {
            hero.facing = heading;
        }
        if self.fight.is_on()
            && self.fight.terrain.at(to) == Tile::Spikes
            && !hero.gear.gives(Power::Surefoot)
        {
            hero.meet(Harm::Spikes, Point::of(to.spot()), TILE / 2);
        }
    }

    fn assail(&mut self) {
        for (seat, hero) in (0..)
            .zip(&mut self.heroes)
            .filter(|(_, hero)| hero.stands())
        {
            self.fight
                .wield(seat, hero, self.coins, !self.descent.level.is_classic());
            let stung = std::mem::take(&mut hero.stung);
            if stung {
                self.coins = self
                    .coins
                    .saturating_sub(hero.gear.get(Power::Spill) as u16);
            }
            self.fight
                .attend(Wielder::bare(seat, hero, self.coins), stung, self.steps);
        }
        self.fight.run_devices(&self.heroes, self.coins);
        self.fight.fly_shots(&self.heroes, self.coins);
    }

    fn revive(&mut self) {
        for seat in 0..self.heroes.len() {
            let Hero { at, health: 0, .. } = self.heroes[seat] else {
                continue;
            };
            let helps =
                |friend: &Hero| friend.is_active() && friend.is_touched(at, REVIVAL_DISTANCE);
            let helped = self.heroes.iter().any(helps);
            let hero = &mut self.heroes[seat];
            hero.reviving = if helped {
                hero.reviving.saturating_add(1)
            } else {
                hero.reviving.saturating_sub(1)
            };
            if hero.reviving >= REVIVAL {
                hero.heal(REVIVED_HEALTH);
                hero.reviving = 0;
                hero.safe = 2 * SAFE_AFTER_HIT;
            }
        }
    }

    fn bury(&mut self, foe: &Foe) {
        let fight = &mut self.fight;
        fight.burst(foe.at, foe.kind.radius * 5 / 2, Cause::Remains(foe.kind));
        if let Quirk::Splits(kind) = foe.kind.quirk
            && !matches!(self.herald, Some((Herald::Fall(..), _)))
        {
            for side in [Side::Left, Side::Right] {
                if let Some(half) = fight.spawn(kind, foe.at, State::Asleep, WAKING * 2 / 3) {
                    half.summoned = foe.summoned;
                    half.shove = side.heading().times(SPLIT_SHOVE);
                }
            }
        }
        if foe.kind.quirk == Quirk::Bursts || foe.champion == Some(Champion::Spiteful) {
            fight.spite(foe);
        }
        let at = fight.terrain.floor_near(foe.at);
        let bounty = foe.champion.map(|_| Loot::Coin).into_iter().cycle().take(2);
        self.floor.rooms[self.here].pickups.extend(
            foe.loot
                .into_iter()
                .chain(bounty)
                .map(|loot| Pickup::free(loot, at)),
        );
        if foe.kind.is_boss() {
            for minion in fight.foes.iter_mut() {
                minion.health = 0;
            }
            self.news
                .push(WorldEvent::Milestone(format!("slew {}", foe.kind.name)));
            self.announce(Herald::Fall(foe.kind, foe.at));
        }
        if !foe.summoned {
            self.score.slay(foe);
        }
        self.reward_killer(foe);
    }

    fn reward_killer(&mut self, foe: &Foe) {
        let Some(hero) = self
            .heroes
            .get_mut(usize::from(foe.hit_by))
            .filter(|hero| hero.stands())
        else {
            return;
        };
        let by = Wielder::bare(foe.hit_by, hero, self.coins);
        self.fight.scatter(by, foe.at, by.get(Power::Shatter));
        if by.has(Power::Detonate) {
            self.fight.flare(by, foe.at, BLAST_RADIUS, DETONATION);
        }
        if by.has(Power::Plague) {
            for other in self
                .fight
                .foes
                .iter_mut()
                .filter(|other| other.is_touched(foe.at, PLAGUE_DISTANCE))
            {
                other.burn = AILMENT;
                other.venom = other.venom.max(foe.venom);
            }
        }
        if by.has(Power::Dance) {
            hero.dodge.wait = hero.dodge.left.into();
        }
        if !foe.summoned {
            hero.drink(hero.gear.get(Power::Lifesteal) as u8);
        }
    }

    fn clear_room(&mut self) {
        self.heroes.iter_mut().for_each(Hero::settle_graze);
        let fight = &mut self.fight;
        let score = &mut self.score;
        let rooms = self.floor.rooms.len();
        fight.bolts.clear();
        fight.marks.clear();
        fight.devices.clear();
        let room = &mut self.floor.rooms[self.here];
        room.pickups.append(&mut room.prizes);
        add_one(&mut score.rooms);
        for hero in self.heroes.iter_mut().filter(|hero| hero.stands()) {
            hero.item_wait = hero
                .item_wait
                .saturating_sub(1 + hero.gear.get(Power::Battery) as u8);
            hero.drink(if hero.unhurt && hero.gear.gives(Power::Oath) {
                OATH
            } else {
                0
            });
        }
        if room.purpose == Purpose::Trial {
            add_one(&mut score.trials);
            self.settling = SECOND;
        }
        if room.purpose == Purpose::Boss {
            // The arena falls with its boss, and leaves room for the prizes.
            for spot in (0..SPOTS).filter(|&spot| is_inside(spot)) {
                fight.terrain.0[spot] = Tile::Floor;
            }
            self.settling = SECOND;
            score.finish_floor(rooms, self.steps.saturating_sub(self.held));
            score.perils = score.perils.saturating_add(self.floor.way.perilous.into());
            score.flawless = score
                .flawless
                .saturating_add(self.heroes.iter().all(|hero| hero.unhurt).into());
        }
    }

    fn judge(&mut self) {
        let may_act = |hero: &Hero| hero.stands() && hero.away.is_none_or(|away| away < AWAY_GRACE);
        let last_fallen = self
            .heroes
            .iter()
            .filter(|hero| !hero.stands())
            .max_by_key(|hero| hero.safe);
        let (outcome, killer) = if self.score.floors >= self.descent.level.plan().floors {
            (Outcome::Won, None)
        } else if let Some(hero) = last_fallen.filter(|_| !self.heroes.iter().any(may_act)) {
            (Outcome::Lost, hero.last_harm)
        } else {
            return;
        };
        self.finish = Some(Finish {
            outcome,
            step: self.steps,
            killer,
        });
        self.fight.shots.clear();
        // Saved at once, so that nothing done while the curtain falls can undo a death.
        self.news.push(WorldEvent::Checkpoint);
    }
}
