//! What a run has achieved.

use super::super::content::balance::*;
use super::super::content::{Item, Kind, Pair, Realm};
use super::foe::Foe;
use std::collections::BTreeMap;

/// Everything here is earned once, so neither waiting nor farming adds to it.
#[derive(Clone, Debug, Default)]
pub struct CrawlScore {
    pub kills: u16,
    pub kill_points: u16,
    /// Rooms cleared of enemies.
    pub rooms: u8,
    /// Treasure rooms entered.
    pub treasures: u8,
    /// Floors whose boss is slain.
    pub floors: u8,
    /// Seconds under par, over all floors.
    pub spare_seconds: u16,
    /// The step at which the last boss fell, not counting frozen steps.
    pub floor_began: u32,
    pub secrets: u8,
    pub trials: u8,
    /// Perilous floors cleared.
    pub perils: u8,
    /// Items bought with health.
    pub bargains: u8,
    pub champions: u8,
    /// Bosses slain without a hit taken.
    pub flawless: u8,
    pub slain: BTreeMap<Kind, u16>,
    /// Every item taken, in order, even if it was later given up.
    pub found: Vec<Item>,
    pub pairs: Vec<Pair>,
    pub realms: Vec<Realm>,
}

pub fn add_one(count: &mut u8) {
    *count = count.saturating_add(1);
}

pub fn push_if_new<T: PartialEq>(list: &mut Vec<T>, entry: T) {
    if !list.contains(&entry) {
        list.push(entry);
    }
}

impl CrawlScore {
    pub fn count_kill(&mut self, foe: &Foe) {
        let mut points = foe.kind.points;
        if foe.champion.is_some() {
            points *= CHAMPION_POINTS_FACTOR;
            add_one(&mut self.champions);
        }
        self.kills = self.kills.saturating_add(1);
        self.kill_points = self.kill_points.saturating_add(points as u16);
        let slain = self.slain.entry(foe.kind).or_default();
        *slain = slain.saturating_add(1);
    }

    pub fn finish_floor(&mut self, rooms: usize, step: u32) {
        let seconds = step.saturating_sub(self.floor_began) / u32::from(SECOND);
        let spare = (rooms as u32 * PAR_SECONDS_PER_ROOM).saturating_sub(seconds);
        self.spare_seconds = self.spare_seconds.saturating_add(spare as u16);
        self.floors = self.floors.saturating_add(1);
        self.floor_began = step;
    }
}
