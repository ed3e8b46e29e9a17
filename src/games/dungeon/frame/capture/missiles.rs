//! Puts in a frame what flies, burns or bursts in a fight.
//!
//! Nothing that can hurt a hero is ever left out. The heroes' own shots and bursts would take most of a fight's bytes,
//! so only some of those are shown, and a crowd of shots moves in jumps.

use super::warning_phase;
use crate::games::dungeon::content::{FUSE_STEPS, Power, Weapon};
use crate::games::dungeon::frame::format::*;
use crate::games::dungeon::frame::hue;
use crate::games::dungeon::rules::{Burst, BurstKind, Crawl, DeviceKind};
use crate::games::dungeon::space::{Point, TILE};

const MAX_SHOTS_PER_HERO: usize = 14;
const MAX_BURSTS: usize = 4;
/// More shots than this move only once in [`SHOT_JUMP_STEPS`].
const MAX_SMOOTH_SHOTS: usize = 5;
const SHOT_JUMP_STEPS: u32 = 4;
const METEOR_STEPS_PER_TILE: i32 = 8;

fn burst_drawable(burst: &Burst) -> Drawable {
    let phase = burst.age / (Burst::LIFE / 4);
    let circle = |shape| Drawable::circle(shape, burst.at, burst.radius.into()).with_phase(phase);
    match burst.kind {
        BurstKind::EnemyBlast => circle(DrawShape::Blast),
        BurstKind::HeroBlast => circle(DrawShape::Flare),
        BurstKind::Remains(kind) => Drawable {
            art: kind.code(),
            ..circle(DrawShape::Remains)
        },
        BurstKind::Arc(_) if burst.age > Burst::LIFE / 2 => Drawable::default(),
        BurstKind::Arc(end) => {
            let span = end - burst.at;
            Drawable::pointing(DrawShape::Lightning, burst.at, span, span.length())
        }
    }
}

impl Crawl {
    pub(super) fn capture_missiles(&self, frame: &mut DungeonFrame) {
        self.capture_shots(frame);
        for bolt in &self.fight.bolts {
            frame.add(DrawLayer::Bolts, Drawable::sprite(art!("bolt"), bolt.at));
        }
        self.capture_marks(frame);
        self.capture_devices(frame);
        for burst in self.fight.bursts.iter().take(MAX_BURSTS) {
            frame.add(DrawLayer::Bursts, burst_drawable(burst));
        }
    }

    fn capture_shots(&self, frame: &mut DungeonFrame) {
        let shots = &self.fight.shots;

        let steps_behind = if shots.len() > MAX_SMOOTH_SHOTS {
            self.steps % SHOT_JUMP_STEPS
        } else {
            0
        };
        let spin = (self.steps / (2 * SHOT_JUMP_STEPS) % 2) as u8;

        for shot in shots.iter().take(MAX_SHOTS_PER_HERO * self.heroes.len()) {
            let at = shot.at - shot.velocity.scaled(steps_behind as i32, 1);
            let owner = self.heroes.get(usize::from(shot.seat));
            let is_bulky = owner.is_some_and(|hero| hero.gear.has_power(Power::ShotSize));
            let sprite = |art| Drawable::sprite(art, at).with_hue(hue::of_seat(shot.seat));
            let drawable = match shot.weapon {
                Weapon::Axe | Weapon::Chakram => sprite(art!("whirl")).with_phase(spin),
                Weapon::Flame => sprite(art!("shot")),
                weapon if is_bulky || weapon.amount_of(Power::ShotSize) > 0 => sprite(art!("orb")),
                _ => sprite(art!("shot")),
            };
            frame.add(DrawLayer::Shots, drawable);
        }
    }

    fn capture_marks(&self, frame: &mut DungeonFrame) {
        for mark in &self.fight.marks {
            let warning = if mark.burns {
                Drawable::sprite(art!("fire"), mark.at)
            } else {
                let circle = Drawable::circle(DrawShape::Mark, mark.at, mark.radius.into());
                circle.with_phase(warning_phase(mark.fuse, FUSE_STEPS))
            };
            frame.add(DrawLayer::Warnings, warning);
        }
    }

    fn capture_devices(&self, frame: &mut DungeonFrame) {
        for device in &self.fight.devices {
            let sprite = match device.kind {
                DeviceKind::Cinder => Drawable::sprite(art!("cinder"), device.at),
                DeviceKind::Mine => Drawable::sprite(art!("mine"), device.at),
                DeviceKind::Sentry => Drawable::sprite(art!("sentry"), device.at),
                DeviceKind::Meteor => {
                    let height = i32::from(device.life) * TILE / METEOR_STEPS_PER_TILE;
                    Drawable::sprite(art!("orb"), device.at - Point::new(0, height))
                }
            };
            frame.add(
                DrawLayer::Pickups,
                sprite.with_hue(hue::of_seat(device.seat)),
            );
        }
    }
}
