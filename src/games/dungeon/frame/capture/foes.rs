//! Puts an enemy in a frame, with the warning of its next attack.

use super::{frame_units, walk_phase, warning_phase};
use crate::games::dungeon::content::{Attack, Champion};
use crate::games::dungeon::frame::format::*;
use crate::games::dungeon::frame::hue::{self, HueCode};
use crate::games::dungeon::rules::{Crawl, Foe, FoeState};
use crate::games::dungeon::space::TILE;
use crate::games::dungeon::terrain::Passage;

const PORTAL_FLICKER_STEPS: u16 = 9;
/// A boss under steady fire would strobe, so it flashes only in the first steps of each period.
const BOSS_FLASH_PERIOD: u32 = 40;
const BOSS_FLASH_STEPS: u32 = 10;
const MAX_LANE_HALF_TILES: i32 = 27;

fn crown_hue(champion: Champion) -> HueCode {
    match champion {
        Champion::Swift => hue::WHITE,
        Champion::Stout => hue::MAGENTA,
        Champion::Spiteful => hue::RED,
    }
}

impl Crawl {
    pub(super) fn capture_foe(&self, foe: &Foe, frame: &mut DungeonFrame) {
        let body = match foe.state {
            FoeState::Arriving => {
                let phase = (foe.timer / PORTAL_FLICKER_STEPS % 2) as u8;
                Drawable::sprite(art!("portal"), foe.at).with_phase(phase)
            }
            // It is out of sight, but keeps its entry so that those after it do not shift.
            FoeState::Leaping => Drawable::default(),
            _ => self.foe_body(foe),
        };
        frame.add(DrawLayer::Foes, body);

        if let Some(warning) = self.attack_warning(foe) {
            frame.add(DrawLayer::Warnings, warning);
        }
    }

    fn foe_body(&self, foe: &Foe) -> Drawable {
        let mut body = Drawable {
            mirrored: self.faces_left(foe),
            appearance: self.foe_appearance(foe),
            phase: walk_phase(foe.at),
            ..Drawable::sprite(foe.kind.code(), foe.at)
        };
        if let Some(champion) = foe.champion {
            body.shape = DrawShape::Champion;
            body.hue = crown_hue(champion);
        }
        body
    }

    /// An enemy faces the way that it attacks, and otherwise the nearest hero.
    fn faces_left(&self, foe: &Foe) -> bool {
        if matches!(foe.state, FoeState::WindingUp | FoeState::Attacking) {
            return foe.aim.x < 0;
        }
        let nearest = self
            .heroes
            .iter()
            .min_by_key(|hero| hero.at.distance_squared(foe.at));
        nearest.is_some_and(|hero| hero.at.x < foe.at.x)
    }

    /// Only one condition can show, so the one that matters most to a player comes first.
    fn foe_appearance(&self, foe: &Foe) -> Appearance {
        let may_flash = !foe.kind.is_boss() || self.steps % BOSS_FLASH_PERIOD < BOSS_FLASH_STEPS;
        if foe.stun > 0 {
            Appearance::Stunned
        } else if foe.state == FoeState::WindingUp {
            Appearance::WindingUp
        } else if foe.is_armoured() {
            Appearance::Armoured
        } else if foe.flash > 0 && may_flash {
            Appearance::Struck
        } else if foe.chill > 0 {
            Appearance::Chilled
        } else if foe.burn > 0 {
            Appearance::Burning
        } else if foe.venom > 0 {
            Appearance::Poisoned
        } else if foe.enraged {
            Appearance::Enraged
        } else {
            Appearance::Plain
        }
    }

    fn attack_warning(&self, foe: &Foe) -> Option<Drawable> {
        if foe.state != FoeState::WindingUp {
            return None;
        }
        let next_move = foe.next_move()?;
        match next_move.attack {
            Attack::Fan { .. } | Attack::Seeker { .. } | Attack::Fissure { .. } => {
                let length = foe.kind.radius + 2 * TILE;
                Some(Drawable::pointing(DrawShape::Aim, foe.at, foe.aim, length))
            }
            Attack::Charge { speed, steps } => {
                let length = self.open_ground_ahead(foe).min(speed * i32::from(steps));
                let lane = Drawable::pointing(DrawShape::Lane, foe.at, foe.aim, length);
                Some(lane.with_phase(frame_units(foe.kind.radius)))
            }
            Attack::Stomp { radius } | Attack::Explode { radius } => {
                let mark = Drawable::circle(DrawShape::Mark, foe.at, radius);
                Some(mark.with_phase(warning_phase(foe.timer, next_move.wind_up)))
            }
            _ => None,
        }
    }

    /// How far it could walk along its aim, in whole half tiles. An aim is one tile long.
    fn open_ground_ahead(&self, foe: &Foe) -> i32 {
        let mut length = 0;
        for half_tiles in 1..=MAX_LANE_HALF_TILES {
            let tile = self
                .fight
                .terrain
                .at(foe.at + foe.aim.scaled(half_tiles, 2));
            if !Passage::WALK.enters(tile) {
                break;
            }
            length += TILE / 2;
        }
        length
    }
}
