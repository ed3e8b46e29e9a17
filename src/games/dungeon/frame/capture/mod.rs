//! Fills a frame from a run in progress. This file has the room and its pickups, and what the other parts share.

/// The code of a piece of art, worked out when this is compiled.
macro_rules! art {
    ($name:literal) => {
        const { $crate::games::dungeon::content::ContentCode::of($name) }
    };
}

mod announcements;
mod foes;
mod heroes;
mod missiles;

use super::format::*;
use super::hue::{self, HueCode};
use crate::games::dungeon::content::ContentCode;
use crate::games::dungeon::floors::{Loot, Pickup, Price, RoomKind, beside};
use crate::games::dungeon::rules::{Crawl, VentPhase, time_of};
use crate::games::dungeon::space::{MIDDLE, Point, Side, TILE};
use crate::games::dungeon::terrain::Tile;

const MAX_NAME_WIDTH: i32 = 4 * TILE;

/// Converts a length of the rules.
fn frame_units(length: i32) -> u8 {
    (length * UNITS_PER_TILE / TILE).clamp(0, 255) as u8
}

impl Drawable {
    fn at(shape: DrawShape, at: Point) -> Self {
        Self {
            shape,
            x: frame_units(at.x),
            y: frame_units(at.y),
            ..Self::default()
        }
    }

    fn sprite(art: ContentCode, at: Point) -> Self {
        Self {
            art,
            ..Self::at(DrawShape::Sprite, at)
        }
    }

    fn pointing(shape: DrawShape, from: Point, direction: Point, length: i32) -> Self {
        Self {
            angle: direction.angle() as u8,
            size: frame_units(length),
            ..Self::at(shape, from)
        }
    }

    fn circle(shape: DrawShape, at: Point, radius: i32) -> Self {
        Self {
            size: frame_units(radius),
            ..Self::at(shape, at)
        }
    }

    fn loot(loot: Loot, at: Point) -> Self {
        match loot {
            Loot::Coin => Self::sprite(art!("coin"), at),
            Loot::Heart => Self::sprite(art!("heart"), at),
            Loot::HeartContainer => Self::sprite(art!("vessel"), at),
            Loot::Item(item) => Self::sprite(item.icon.0, at).with_hue(item.hue),
            Loot::Stairs(way) => {
                let hue = if way.perilous { hue::RED } else { hue::WHITE };
                Self::sprite(art!("stairs"), at).with_hue(hue)
            }
            Loot::Gong => Self::sprite(art!("gong"), at),
        }
    }

    fn with_hue(self, hue: HueCode) -> Self {
        Self { hue, ..self }
    }

    fn with_phase(self, phase: u8) -> Self {
        Self { phase, ..self }
    }
}

/// Which of a walk's two pictures to show. It goes by place and not by time, so whatever stands still looks still.
fn walk_phase(at: Point) -> u8 {
    const STRIDE: u8 = 12;
    (frame_units(at.x) / STRIDE + frame_units(at.y) / STRIDE) % 2
}

/// How much of a warning has passed, from 0 to 3.
fn warning_phase(steps_left: u16, total_steps: u16) -> u8 {
    let passed = total_steps.saturating_sub(steps_left);
    (passed * 4 / total_steps).min(3) as u8
}

impl Crawl {
    /// Overwrites `frame` with what is to be seen now, reusing its memory.
    pub fn capture_frame(&self, frame: &mut DungeonFrame) {
        self.capture_scenery(&mut frame.room);
        frame.map = self.map;
        frame.banner = self.banner();
        frame.status = PartyStatus {
            floors: self.dungeon.rules.floors,
            hero_count: self.heroes.len() as u8,
            has_skills: self.dungeon.rules.has_skills,
            heroes: Default::default(),
            coins: self.coins,
            score: self.points(),
            frozen_millis: time_of(self.frozen_steps) as u32,
        };

        for layer in &mut frame.layers {
            layer.clear();
        }
        // The frame may have been a larger party's.
        for empty_seat in self.heroes.len()..frame.captions.len() {
            frame.captions[empty_seat] = Caption::default();
            frame.belongings[empty_seat].clear();
        }
        self.capture_furniture(frame);
        self.capture_vents(frame);
        for (seat, hero) in self.heroes.iter().enumerate() {
            self.capture_hero(seat, hero, frame);
        }
        for pickup in &self.room().pickups {
            frame.add(DrawLayer::Pickups, self.pickup_drawable(pickup));
        }
        self.capture_names(frame);
        for foe in &self.fight.foes {
            self.capture_foe(foe, frame);
        }
        self.capture_missiles(frame);
        self.capture_announcement(frame);
    }

    fn capture_scenery(&self, scenery: &mut RoomScenery) {
        let room = self.room();
        scenery
            .tiles
            .as_flattened_mut()
            .copy_from_slice(&self.fight.terrain.0);
        scenery.realm = self.floor.destination.realm.code();
        scenery.depth = self.floor.depth;
        scenery.place = room.place;
        scenery.kind = room.kind;
        scenery.is_fighting = self.fight.is_on();
        scenery.neighbours = Side::ALL.map(|side| self.known_room_kind_behind(side));
    }

    fn known_room_kind_behind(&self, side: Side) -> RoomKind {
        let Some(place) = beside(self.room().place, side) else {
            return RoomKind::Normal;
        };
        let (_, kind) = self.map.as_flattened()[usize::from(place)];
        kind
    }

    fn capture_furniture(&self, frame: &mut DungeonFrame) {
        let art = match self.room().kind {
            RoomKind::Shop => art!("keeper"),
            RoomKind::Altar => art!("altar"),
            _ => return,
        };
        frame.add(DrawLayer::Pickups, Drawable::sprite(art, MIDDLE));
    }

    fn capture_vents(&self, frame: &mut DungeonFrame) {
        let art = match self.fight.vent_phase(0) {
            VentPhase::Resting => return,
            VentPhase::Glowing => art!("glow"),
            VentPhase::Erupting => art!("eruption"),
        };
        for (index, &tile) in self.fight.terrain.0.iter().enumerate() {
            if tile == Tile::Vent {
                frame.add(
                    DrawLayer::Warnings,
                    Drawable::sprite(art, Point::centre_of(index)),
                );
            }
        }
    }

    /// Each offer is named while the room is quiet, in the width that its neighbours leave it.
    fn capture_names(&self, frame: &mut DungeonFrame) {
        if self.fight.is_on() || self.freeze_left > 0 {
            return;
        }
        let pickups = &self.room().pickups;
        let offers = || pickups.iter().filter(|pickup| !pickup.is_loose());
        for offer in offers() {
            let art = match offer.loot {
                Loot::Item(item) => item.code(),
                Loot::Stairs(way) => way.realm.code(),
                loot => Drawable::loot(loot, offer.at).art,
            };
            let width = offers()
                .filter(|other| other.at.y == offer.at.y && other.at.x != offer.at.x)
                .map(|other| (other.at.x - offer.at.x).abs())
                .fold(MAX_NAME_WIDTH, i32::min);
            let name = Drawable {
                art,
                size: frame_units(width),
                ..Drawable::at(DrawShape::Name, offer.at)
            };
            frame.add(DrawLayer::Pickups, name);
        }
    }

    fn pickup_drawable(&self, pickup: &Pickup) -> Drawable {
        let mut drawable = Drawable::loot(pickup.loot, pickup.at);
        if self.pickup_wait > 0 {
            drawable.appearance = Appearance::Faded;
        }
        // A boss's prizes stay hidden until it has finished falling.
        if self.freeze_left > 0 {
            drawable.shape = DrawShape::Nothing;
            return drawable;
        }
        match self.price(pickup) {
            Price::Free => {}
            Price::Coins(coins) => drawable.size = coins,
            Price::Health(health) => {
                drawable.shape = DrawShape::Bargain;
                drawable.size = health;
            }
        }
        drawable
    }
}
