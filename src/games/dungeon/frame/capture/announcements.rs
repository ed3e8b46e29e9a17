//! Puts in a frame the animations of big moments: a find held up, a boss's entrance, and its fall.

use crate::games::dungeon::content::Kind;
use crate::games::dungeon::frame::format::*;
use crate::games::dungeon::frame::hue;
use crate::games::dungeon::rules::{Announcement, Burst, Crawl};
use crate::games::dungeon::space::{Point, TILE};

impl Crawl {
    pub(super) fn capture_announcement(&self, frame: &mut DungeonFrame) {
        let Some((announcement, steps_left)) = self.announcement else {
            return;
        };
        match announcement {
            Announcement::Found(seat, loot) => {
                if let Some(hero) = self.heroes.get(usize::from(seat)) {
                    let overhead = hero.at - Point::new(0, TILE * 3 / 2);
                    frame.add(DrawLayer::Heroes, Drawable::loot(loot, overhead));
                }
            }
            Announcement::Boss(_) => {
                if let Some(boss) = self.fight.foes.first() {
                    frame.add(DrawLayer::Warnings, entrance_ring(boss.at, steps_left));
                }
            }
            Announcement::BossSlain(boss, at) => {
                if steps_left > Burst::LIFE.into() {
                    capture_dying_boss(boss, at, steps_left, frame);
                } else {
                    frame.add(DrawLayer::Foes, boss_remains(boss, at, steps_left));
                }
            }
            _ => {}
        }
    }
}

/// A ring that closes in on the boss, again and again.
fn entrance_ring(at: Point, steps_left: u16) -> Drawable {
    const STAGES: u16 = 8;
    const STAGE_STEPS: u16 = 6;
    let stage = i32::from(steps_left / STAGE_STEPS % STAGES);
    let radius = TILE * 3 / 2 + stage * TILE / 3;
    Drawable::circle(DrawShape::Halo, at, radius).with_hue(hue::DARK_RED)
}

/// The boss shakes and flashes, while one small blast after another goes off around it.
fn capture_dying_boss(boss: Kind, at: Point, steps_left: u16, frame: &mut DungeonFrame) {
    const PHASE_STEPS: u16 = 4;
    const BLAST_PHASES: u16 = 4;
    /// In 64ths of a circle. Nearly half a turn makes the blasts look scattered.
    const ANGLE_BETWEEN_BLASTS: i32 = 27;
    let phases_left = steps_left / PHASE_STEPS;
    let blasts_left = phases_left / BLAST_PHASES;

    let shake = Point::new(i32::from(phases_left % 2) * TILE / 4, 0);
    let mut body = Drawable::sprite(boss.code(), at + shake);
    body.appearance = if blasts_left.is_multiple_of(2) {
        Appearance::Struck
    } else {
        Appearance::Enraged
    };
    frame.add(DrawLayer::Foes, body);

    let offset = Point::new(TILE, 0).turned(i32::from(blasts_left) * ANGLE_BETWEEN_BLASTS);
    let age = 3 - (phases_left % BLAST_PHASES) as u8;
    let blast = Drawable::circle(DrawShape::Blast, at + offset, TILE * 3 / 4);
    frame.add(DrawLayer::Shots, blast.with_phase(age));
}

fn boss_remains(boss: Kind, at: Point, steps_left: u16) -> Drawable {
    Drawable {
        art: boss.code(),
        phase: 3u8.saturating_sub(steps_left as u8 / 4),
        ..Drawable::circle(DrawShape::Remains, at, 5 * TILE)
    }
}
