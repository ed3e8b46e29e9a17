//! Puts a hero in a frame: their body and weapon, and their part of the sidebar.

use super::walk_phase;
use crate::games::dungeon::content::balance::{REVIVAL, SAFE_AFTER_HIT, SWING};
use crate::games::dungeon::content::{Code, Form, Power, Worn};
use crate::games::dungeon::frame::format::*;
use crate::games::dungeon::frame::hue::{self, HueCode};
use crate::games::dungeon::rules::{Crawl, Hero};
use crate::games::dungeon::space::{Point, TILE};

/// A hero who is hit is red for this many steps, and then blinks for as long as they are safe.
const HURT_STEPS: u16 = 12;
const BLINK_STEPS: u16 = 8;
const HELD_WEAPON_LENGTH: i32 = TILE * 3 / 4;

/// The hue of the newest item that shows on this part of the hero.
pub(super) fn worn_hue(hero: &Hero, part: Worn) -> Option<HueCode> {
    let newest = hero.gear.items().iter().rfind(|item| item.icon.1 == part)?;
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
        None => Code::default(),
    };
    HeroStatus {
        health: Health {
            current: hero.health,
            max: hero.full,
            wards: hero.wards,
            is_away: hero.away.is_some(),
        },
        kit: Kit {
            class: hero.class.code(),
            weapons: [false, true].map(|is_close| hero.weapon_for(is_close).code()),
            holds_close_weapon: hero.is_close,
            dodge_meter: meter(hero.dodge.wait, hero.whole_dodge_wait()),
            ability_meter: meter(hero.ability_wait, hero.whole_ability_wait()),
            active_item,
            item_wait: hero.item_wait,
        },
        controls: hero.hands.scheme,
        worn: [Worn::Head, Worn::Back, Worn::Feet]
            .map(|part| worn_hue(hero, part).unwrap_or(hue::NONE)),
        ping: hero.ping,
    }
}

fn list_belongings(hero: &Hero, belongings: &mut Vec<Code>) {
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
    if (SAFE_AFTER_HIT - HURT_STEPS..=SAFE_AFTER_HIT).contains(&hero.safe) {
        return Appearance::Hurt;
    }
    if hero.safe / BLINK_STEPS % 2 == 1 {
        return Appearance::Faded;
    }
    Appearance::Plain
}

fn grave(seat: u8, hero: &Hero) -> Drawable {
    Drawable {
        shape: DrawShape::Grave,
        hue: hue::of_seat(seat),
        size: (hero.reviving.min(REVIVAL) * 8 / REVIVAL) as u8,
        phase: seat,
        ..Drawable::sprite(art!("grave"), hero.at)
    }
}

/// The ring round a hero who is under a timed effect.
fn halo(hero: &Hero) -> Option<Drawable> {
    let hue = if hero.shield > 0 {
        hue::WHITE
    } else if hero.frenzy > 0 {
        hue::YELLOW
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
    let is_blade = matches!(form, Form::Blade { .. });
    let plain_hue = if is_blade { hue::WHITE } else { hue::GREY };
    let hue = worn_hue(hero, Worn::Hand).unwrap_or(plain_hue);

    if let Form::Blade { reach, arc, .. } = form
        && attack_steps_left > 0
    {
        // `arc` is the cosine of half the sweep, in percent, so the lowest is the widest.
        let shape = match arc {
            ..=-50 => DrawShape::Whirl,
            50.. => DrawShape::Thrust,
            _ => DrawShape::Swing,
        };
        let reach = hero.gear.raise(reach, Power::Reach);
        let age = (SWING.saturating_sub(attack_steps_left) * 3 / SWING) as u8;
        for direction in hero.fronts(facing) {
            let stroke = Drawable::pointing(shape, hero.at, direction, reach);
            frame.add(DrawLayer::Heroes, stroke.with_hue(hue).with_phase(age));
        }
    } else {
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
        if !hero.stands() {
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
        self.finish.is_none() && self.hold == 0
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
            hero.aim().unwrap_or(hero.facing.times(TILE))
        };
        let is_walking = hero.pace != Point::ZERO;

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
