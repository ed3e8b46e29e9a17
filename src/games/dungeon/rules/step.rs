//! The step that moves a crawl on: walking, fighting, and what follows from a kill.

use super::super::content::balance::*;
use super::super::content::{Champion, Kind, Power, Quirk};
use super::super::floors::{Loot, Pickup, RoomKind};
use super::super::space::{Side, TILE, TILE_COUNT, is_inside};
use super::super::terrain::Tile;
use super::crawl::{Announcement, Crawl, CrawlEnd};
use super::foe::{Foe, FoeState};
use super::hero::{Harm, Hero};
use super::hits::Attacker;
use super::missiles::BurstKind;
use super::score::add_one;
use super::weapons::Aiming;
use crate::game::{Outcome, WorldEvent};

/// The knockback that parts the two halves of an enemy that splits.
const SPLIT_SHOVE: i32 = 150;
const DETONATION_DAMAGE: i32 = 30;
const PLAGUE_DISTANCE: i32 = 3 * TILE;
/// With [`Power::Oath`], a room cleared unhurt counts as this many kills towards lifesteal.
const OATH_KILLS: u8 = 2;
const CHAMPION_COINS: usize = 2;

impl Crawl {
    pub fn step(&mut self) {
        self.steps += 1;
        self.fight.age_bursts();
        let is_boss_death_over =
            matches!(self.announcement, Some((Announcement::BossSlain(..), 1)));
        self.announcement = match self.announcement {
            Some((announcement, steps_left)) if steps_left > 1 => {
                Some((announcement, steps_left - 1))
            }
            _ => None,
        };
        if is_boss_death_over {
            // In a finale, another has risen.
            self.announce_boss();
        }

        if self.freeze_left > 0 || self.has_epilogue() {
            self.freeze_left = self.freeze_left.saturating_sub(1);
            self.frozen_steps = self.frozen_steps.saturating_add(1);
            for hero in &mut self.heroes {
                hero.intent.age_tap();
            }
            return;
        }
        if self.finish.is_some() {
            return;
        }

        for hero in &mut self.heroes {
            if let Some(away) = &mut hero.away {
                *away = away.saturating_add(1);
            }
        }
        if self.heroes.iter().any(Hero::is_active) {
            self.play();
        }
        self.finish_if_decided();
    }

    fn play(&mut self) {
        for seat in 0..self.heroes.len() {
            if self.heroes[seat].is_alive() {
                self.handle_requests(seat);
                self.move_hero(seat);
            }
        }
        self.step_pickups();
        self.revive_fallen();

        let was_fighting = self.fight.is_on();
        self.step_hero_attacks();
        if was_fighting {
            self.fight.step_enemies(&mut self.heroes, self.steps);
            self.remove_dead_foes();
            if !self.fight.is_on() {
                self.end_wave();
            }
        }

        let struck_crack = std::mem::take(&mut self.fight.struck_crack);
        // Stray shots in a fight must not give a secret away.
        if struck_crack && !was_fighting {
            self.open_secret();
        }
        for seat in 0..self.heroes.len() {
            let attacks_automatically = self.attacks_automatically(seat);
            self.heroes[seat].tick(self.fight.is_on(), attacks_automatically);
        }
        self.use_doors();
    }

    fn move_hero(&mut self, seat: usize) {
        let hero = &self.heroes[seat];
        let footing = self.movement(hero);
        let heading = hero.intent.walk();
        let to = if hero.is_dodging() {
            footing.slide(hero.at, hero.dodge.velocity)
        } else {
            footing.next_place(hero.at, hero.velocity, heading)
        };

        let hero = &mut self.heroes[seat];
        hero.velocity = to - hero.at;
        hero.at = to;
        if heading.is_some() {
            hero.facing = heading;
        }
        let is_on_spikes = self.fight.is_on() && self.fight.terrain.at(to) == Tile::Spikes;
        if is_on_spikes && !hero.gear.has_power(Power::Surefoot) {
            hero.touch_harm(Harm::Spikes);
        }
    }

    fn aiming(&self, seat: usize) -> Aiming {
        if self.attacks_automatically(seat) {
            Aiming::Automatic
        } else if self.dungeon.rules.assists_aim {
            Aiming::Assisted
        } else {
            Aiming::Unaided
        }
    }

    fn step_hero_attacks(&mut self) {
        for seat in 0..self.heroes.len() as u8 {
            let aiming = self.aiming(seat.into());
            let hero = &mut self.heroes[usize::from(seat)];
            if !hero.is_alive() {
                continue;
            }
            self.fight.step_weapon(seat, hero, self.coins, aiming);
            if hero.just_hurt {
                hero.just_hurt = false;
                if self.dungeon.rules.hits_repel {
                    self.fight.repel_foes(hero.at);
                }
                let spilled = hero.gear.get(Power::Spill) as u16;
                self.coins = self.coins.saturating_sub(spilled);
                self.fight
                    .retaliate(Attacker::without_weapon(seat, hero, self.coins));
            }
            let by = Attacker::without_weapon(seat, hero, self.coins);
            self.fight.step_passives(by, self.steps);
        }
        self.fight.step_devices(&self.heroes, self.coins);
        self.fight.step_shots(&self.heroes, self.coins);
    }

    /// A fallen hero gets up once a friend has stood by for long enough. Progress drains while nobody does.
    fn revive_fallen(&mut self) {
        for seat in 0..self.heroes.len() {
            if self.heroes[seat].is_alive() {
                continue;
            }
            let at = self.heroes[seat].at;
            let is_helped = self
                .heroes
                .iter()
                .any(|friend| friend.is_active() && friend.is_touched(at, REVIVAL_DISTANCE));

            let hero = &mut self.heroes[seat];
            hero.reviving = if is_helped {
                hero.reviving.saturating_add(1)
            } else {
                hero.reviving.saturating_sub(1)
            };
            if hero.reviving >= REVIVAL_STEPS {
                hero.heal(REVIVED_HEALTH);
                hero.reviving = 0;
                hero.safe_steps = 2 * SAFE_AFTER_HIT;
            }
        }
    }

    /// One death can cause others, so the search starts afresh each time.
    fn remove_dead_foes(&mut self) {
        while let Some(index) = self.fight.foes.iter().position(|foe| foe.health <= 0) {
            let foe = self.fight.foes.swap_remove(index);
            self.handle_death(&foe);
        }
    }

    fn handle_death(&mut self, foe: &Foe) {
        let radius = foe.kind.radius * 5 / 2;
        self.fight
            .add_burst(foe.at, radius, BurstKind::Remains(foe.kind));

        let died_with_boss = matches!(self.announcement, Some((Announcement::BossSlain(..), _)));
        if let Quirk::Splits(kind) = foe.kind.quirk
            && !died_with_boss
        {
            self.split_in_two(foe, kind);
        }
        let is_spiteful =
            foe.champion == Some(Champion::Spiteful) || self.dungeon.rules.slain_burst;
        if foe.kind.quirk == Quirk::Bursts || is_spiteful {
            self.fight.fire_death_ring(foe);
        }
        self.drop_loot(foe);

        if foe.kind.is_boss() {
            for minion in &mut self.fight.foes {
                minion.health = 0;
            }
            let milestone = format!("slew {}", foe.kind.name);
            self.events.push(WorldEvent::Milestone(milestone));
            self.announce(Announcement::BossSlain(foe.kind, foe.at));
        }
        if !foe.summoned {
            self.score.count_kill(foe);
        }
        self.reward_killer(foe);
    }

    fn split_in_two(&mut self, foe: &Foe, kind: Kind) {
        for side in [Side::Left, Side::Right] {
            if let Some(half) =
                self.fight
                    .spawn(kind, foe.at, FoeState::Asleep, WAKING_STEPS * 2 / 3)
            {
                half.summoned = foe.summoned;
                half.shove = side.heading().with_length(SPLIT_SHOVE);
            }
        }
    }

    fn drop_loot(&mut self, foe: &Foe) {
        let at = self.fight.terrain.safe_place_near(foe.at);
        let pickups = &mut self.floor.rooms[self.room_index].pickups;
        if let Some(loot) = foe.loot {
            pickups.push(Pickup::free(loot, at));
        }
        if foe.champion.is_some() {
            pickups.extend([Pickup::free(Loot::Coin, at); CHAMPION_COINS]);
        }
    }

    /// Applies the powers that act on a kill.
    fn reward_killer(&mut self, foe: &Foe) {
        let Some(hero) = self.heroes.get_mut(usize::from(foe.hit_by)) else {
            return;
        };
        if !hero.is_alive() {
            return;
        }

        let by = Attacker::without_weapon(foe.hit_by, hero, self.coins);
        self.fight.fire_ring(by, foe.at, by.get(Power::Shatter));
        if by.has(Power::Detonate) {
            self.fight
                .hero_blast(by, foe.at, BLAST_RADIUS, DETONATION_DAMAGE);
        }
        if by.has(Power::Plague) {
            for other in &mut self.fight.foes {
                if other.is_touched(foe.at, PLAGUE_DISTANCE) {
                    other.burn = AILMENT_STEPS;
                    other.venom = other.venom.max(foe.venom);
                }
            }
        }
        if by.has(Power::DodgeOnKill) {
            // Ready at once, or as soon as the dodge under way ends.
            hero.dodge.wait = hero.dodge.steps_left.into();
        }
        if !foe.summoned {
            hero.add_lifesteal(hero.gear.get(Power::Lifesteal) as u8);
        }
    }

    fn end_wave(&mut self) {
        let has_next_wave = self.start_next_wave(FoeState::Arriving);
        if !has_next_wave {
            self.clear_room();
        } else if self.room().kind == RoomKind::Boss {
            // What the last boss left in the air must not strike as play starts again.
            self.fight.bolts.clear();
            self.fight.marks.clear();
        }
    }

    fn clear_room(&mut self) {
        self.fight.bolts.clear();
        self.fight.marks.clear();
        self.fight.devices.clear();
        for hero in &mut self.heroes {
            hero.apply_pending_hit();
            if hero.is_alive() {
                reward_cleared_room(hero);
            }
        }

        let room = &mut self.floor.rooms[self.room_index];
        room.pickups.append(&mut room.prizes);
        add_one(&mut self.score.rooms);
        match room.kind {
            RoomKind::Trial => {
                add_one(&mut self.score.trials);
                self.pickup_wait = SECOND;
            }
            RoomKind::Boss => self.clear_floor(),
            _ => {}
        }
    }

    fn clear_floor(&mut self) {
        // The arena's obstacles go with its boss, to leave room for the prizes.
        for tile in (0..TILE_COUNT).filter(|&tile| is_inside(tile)) {
            self.fight.terrain.0[tile] = Tile::Floor;
        }
        self.pickup_wait = SECOND;

        let played_steps = self.steps.saturating_sub(self.frozen_steps);
        self.score
            .finish_floor(self.floor.rooms.len(), played_steps);
        if self.floor.destination.perilous {
            add_one(&mut self.score.perils);
        }
        if self.heroes.iter().all(|hero| hero.unhurt) {
            add_one(&mut self.score.flawless);
        }
    }

    fn finish_if_decided(&mut self) {
        if self.score.floors >= self.dungeon.rules.floors {
            self.finish_run(Outcome::Won, None);
            return;
        }
        let can_play_on =
            |hero: &Hero| hero.is_alive() && hero.away.is_none_or(|away| away < AWAY_GRACE);
        if self.heroes.iter().any(can_play_on) {
            return;
        }
        // The hero who was hit last has the most safe steps left. If nobody has fallen, the run waits.
        let fallen = self.heroes.iter().filter(|hero| !hero.is_alive());
        if let Some(last_fallen) = fallen.max_by_key(|hero| hero.safe_steps) {
            self.finish_run(Outcome::Lost, last_fallen.last_harm);
        }
    }

    fn finish_run(&mut self, outcome: Outcome, killer: Option<Harm>) {
        self.finish = Some(CrawlEnd {
            outcome,
            step: self.steps,
            killer,
        });
        self.fight.shots.clear();
        // Saved at once, so that nothing done before the result is shown can undo a death.
        self.events.push(WorldEvent::Checkpoint);
    }
}

fn reward_cleared_room(hero: &mut Hero) {
    let charge = 1 + hero.gear.get(Power::Battery) as u8;
    hero.item_wait = hero.item_wait.saturating_sub(charge);

    let kept_oath = hero.unhurt && hero.gear.has_power(Power::Oath);
    hero.add_lifesteal(if kept_oath { OATH_KILLS } else { 0 });
}
