//! Puts a hero in a frame: their body and weapon, and their part of the sidebar.

use super::walk_phase;
use crate::games::dungeon::content::balance::{REVIVAL_STEPS, SAFE_AFTER_HIT, SWING_STEPS};
use crate::games::dungeon::content::{ContentCode, Power, WeaponForm, Worn};
use crate::games::dungeon::frame::format::*;
use crate::games::dungeon::frame::hue::{self, HueCode};
use crate::games::dungeon::rules::{Crawl, Hero};
use crate::games::dungeon::space::{Point, TILE};

/// A hero who is hit is red for this many steps, and then blinks for as long as they are safe.
const HURT_STEPS: u16 = 12;
const BLINK_STEPS: u16 = 8;
const HELD_WEAPON_LENGTH: i32 = TILE * 3 / 4;

/// The hue of the newest item that shows on this part of the hero. Yellow is kept for treasure.
fn worn_hue(hero: &Hero, part: Worn) -> Option<HueCode> {
    let newest = hero.gear.items().iter().rfind(|item| item.icon.1 == part)?;
    if newest.hue == hue::YELLOW {
        return Some(hue::TAN);
    }
    Some(newest.hue)
}

/// A meter that fills as `wait` runs down. It is full only when the wait is over.
fn meter(wait: u16, whole_wait: u16) -> u8 {
    let wait = u32::from(wait.min(whole_wait));
    let empty = (wait * u32::from(FULL_METER)).div_ceil(whole_wait.into());
    FULL_METER - empty as u8
}

fn hero_status(hero: &Hero) -> HeroStatus {
    let active_item = match hero.gear.active() {
        Some((item, ..)) => item.code(),
        None => ContentCode::default(),
    };
    HeroStatus {
        health: Health {
            current: hero.health,
            max: hero.max_health,
            wards: hero.wards,
            is_away: hero.away.is_some(),
        },
        kit: Kit {
            class: hero.class.code(),
            weapons: [false, true].map(|is_close| hero.weapon_for(is_close).code()),
            holds_close_weapon: hero.uses_close_weapon,
            dodge_meter: meter(hero.dodge.wait, hero.dodge_cooldown()),
            ability_meter: meter(hero.ability_wait, hero.ability_cooldown()),
            active_item,
            item_wait: hero.item_wait,
        },
        controls: hero.intent.scheme,
        worn: [Worn::Head, Worn::Back, Worn::Feet]
            .map(|part| worn_hue(hero, part).unwrap_or(hue::NONE)),
        ping: hero.ping,
    }
}

fn list_belongings(hero: &Hero, belongings: &mut Vec<ContentCode>) {
    belongings.clear();
    belongings.extend(hero.gear.pairs().iter().map(|pair| pair.code()));
    belongings.extend(hero.gear.items().iter().rev().map(|item| item.code()));
}

fn appearance(hero: &Hero) -> Appearance {
    if hero.is_dodging() {
        return Appearance::Dodging;
    }
    if hero.away.is_some() {
        return Appearance::Faded;
    }
    if (SAFE_AFTER_HIT - HURT_STEPS..=SAFE_AFTER_HIT).contains(&hero.safe_steps) {
        return Appearance::Hurt;
    }
    if hero.safe_steps / BLINK_STEPS % 2 == 1 {
        return Appearance::Faded;
    }
    Appearance::Plain
}

fn grave(seat: u8, hero: &Hero) -> Drawable {
    Drawable {
        shape: DrawShape::Grave,
        hue: hue::of_seat(seat),
        size: (hero.reviving.min(REVIVAL_STEPS) * 8 / REVIVAL_STEPS) as u8,
        phase: seat,
        ..Drawable::sprite(art!("grave"), hero.at)
    }
}

/// The ring round a hero who is under a timed effect.
fn halo(hero: &Hero) -> Option<Drawable> {
    let hue = if hero.shield > 0 {
        hue::WHITE
    } else if hero.frenzy > 0 {
        hue::CYAN
    } else if hero.riposte > 0 {
        hue::MAGENTA
    } else {
        return None;
    };
    Some(Drawable::circle(DrawShape::Halo, hero.at, TILE).with_hue(hue))
}

/// A blade's stroke while an attack shows, and otherwise the weapon held out towards `facing`.
fn capture_weapon(hero: &Hero, facing: Point, attack_steps_left: u16, frame: &mut DungeonFrame) {
    let form = hero.weapon().form;
    let is_blade = matches!(form, WeaponForm::Blade { .. });

    if let WeaponForm::Blade { reach, arc, .. } = form
        && attack_steps_left > 0
    {
        // `arc` is the cosine of half the sweep, in percent, so the lowest is the widest.
        let shape = match arc {
            ..=-50 => DrawShape::Whirl,
            50.. => DrawShape::Thrust,
            _ => DrawShape::Swing,
        };
        let reach = hero.gear.raise(reach, Power::Reach);
        let age = (SWING_STEPS.saturating_sub(attack_steps_left) * 3 / SWING_STEPS) as u8;
        for direction in hero.attack_directions(facing) {
            let stroke = Drawable::pointing(shape, hero.at, direction, reach);
            frame.add(
                DrawLayer::Heroes,
                stroke.with_hue(hue::CYAN).with_phase(age),
            );
        }
    } else {
        let plain_hue = if is_blade { hue::WHITE } else { hue::GREY };
        let hue = worn_hue(hero, Worn::Hand).unwrap_or(plain_hue);
        let weapon = Drawable::pointing(DrawShape::HeldWeapon, hero.at, facing, HELD_WEAPON_LENGTH);
        frame.add(
            DrawLayer::Heroes,
            weapon.with_hue(hue).with_phase(is_blade.into()),
        );
    }
}

impl Crawl {
    pub(super) fn capture_hero(&self, seat: usize, hero: &Hero, frame: &mut DungeonFrame) {
        frame.status.heroes[seat] = hero_status(hero);
        frame.captions[seat] = self.caption(hero).unwrap_or_default();
        list_belongings(hero, &mut frame.belongings[seat]);

        let seat = seat as u8;
        if !hero.is_alive() {
            frame.add(DrawLayer::Heroes, grave(seat, hero));
            return;
        }
        self.capture_body(seat, hero, frame);
        if let Some(halo) = halo(hero) {
            frame.add(DrawLayer::Heroes, halo);
        }
        self.capture_companions(seat, hero, frame);
    }

    /// While the room holds still, or once the run is over, a hero is not left in the middle of a swing or a blink.
    fn heroes_are_animated(&self) -> bool {
        self.finish.is_none() && self.freeze_left == 0
    }

    fn capture_body(&self, seat: u8, hero: &Hero, frame: &mut DungeonFrame) {
        let (attack_direction, mut attack_steps_left) = hero.attack;
        let mut appearance = appearance(hero);
        if !self.heroes_are_animated() {
            attack_steps_left = 0;
            appearance = Appearance::Plain;
        }
        let facing = if attack_steps_left > 0 {
            attack_direction
        } else {
            hero.aim().unwrap_or(hero.facing.with_length(TILE))
        };
        let is_walking = hero.velocity != Point::ZERO;

        let body = Drawable {
            shape: DrawShape::Hero,
            hue: hue::of_seat(seat),
            size: seat,
            mirrored: facing.x < 0,
            appearance,
            phase: if is_walking { walk_phase(hero.at) } else { 0 },
            ..Drawable::sprite(hero.class.code(), hero.at)
        };
        frame.add(DrawLayer::Heroes, body);
        capture_weapon(hero, facing, attack_steps_left, frame);
    }

    fn capture_companions(&self, seat: u8, hero: &Hero, frame: &mut DungeonFrame) {
        let hue = hue::of_seat(seat);
        // Orbitals rest between fights, so that a quiet room costs no bytes.
        let is_orbiting = self.fight.is_on() && self.heroes_are_animated();
        let orbit_step = if is_orbiting { self.steps } else { 0 };
        for at in hero.orbitals(orbit_step) {
            frame.add(
                DrawLayer::Heroes,
                Drawable::sprite(art!("orbital"), at).with_hue(hue),
            );
        }
        for at in hero.familiars() {
            frame.add(
                DrawLayer::Heroes,
                Drawable::sprite(art!("owl"), at).with_hue(hue),
            );
        }
    }
}
