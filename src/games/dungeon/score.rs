//! The score, and what is told of a run at its end.

use super::balance::*;
use super::crawl::Crawl;
use crate::game::{Millis, Outcome, Tally, clock_text};
use serde::{Deserialize, Serialize};

/// The widest value of a row of the breakdown.
const ROW: usize = 44;

/// Everything here is earned once, so neither waiting nor farming adds to it.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Score {
    pub kills: u16,
    kill_points: u16,
    pub rooms: u8,
    pub treasures: u8,
    pub floors: u8,
    spare_seconds: u16,
    /// The step at which the last boss fell.
    floor_began: u32,
}

impl Score {
    pub fn slay(&mut self, points: u32) {
        self.kills = self.kills.saturating_add(1);
        self.kill_points = self.kill_points.saturating_add(points as u16);
    }

    pub fn finish_floor(&mut self, rooms: usize, step: u32) {
        let seconds = step.saturating_sub(self.floor_began) / u32::from(SECOND);
        let spare = (rooms as u32 * PAR_SECONDS_A_ROOM).saturating_sub(seconds);
        self.spare_seconds = self.spare_seconds.saturating_add(spare as u16);
        (self.floors, self.floor_began) = (self.floors.saturating_add(1), step);
    }
}

impl Crawl {
    fn is_won(&self) -> bool {
        self.ending.is_some_and(|ending| ending.outcome == Outcome::Won)
    }

    /// Each part of the score: its name, what was counted, and the points.
    fn parts(&self) -> [(&'static str, u32, u32); 6] {
        let score = &self.score;
        let each = |name, count: u32, points: u32| (name, count, count * points);
        let health =
            if self.is_won() { self.heroes.iter().map(|hero| u32::from(hero.health)).sum() } else { 0 };
        [
            each("Floors cleared", score.floors.into(), FLOOR_POINTS),
            ("Kills", score.kills.into(), score.kill_points.into()),
            each("Rooms cleared", score.rooms.into(), ROOM_POINTS),
            each("Treasure rooms", score.treasures.into(), TREASURE_POINTS),
            each("Seconds under par", score.spare_seconds.into(), SPEED_POINTS),
            each("Health kept", health, HEALTH_POINTS),
        ]
    }

    pub fn points(&self) -> u32 {
        self.parts().iter().map(|part| part.2).sum()
    }

    pub fn sum_up(&self, time: Millis) -> Tally {
        let (floor, floors) = (self.floor.depth + 1, self.descent.level.plan().floors);
        let killer = self.ending.and_then(|ending| ending.killer).map(|harm| harm.name());
        let headline = match killer {
            _ if self.is_won() && floors == 1 => "The Gaoler is slain".to_owned(),
            _ if self.is_won() => format!("The Tyrant is slain, {floors} floors down"),
            Some(killer) => format!("Slain by {killer} on floor {floor}"),
            None => format!("Reached floor {floor}"),
        };
        let items: Vec<&str> =
            self.heroes.iter().flat_map(|hero| hero.gear.items()).map(|item| item.relic().name).collect();
        let row =
            |(name, count, points): (&str, u32, u32)| (format!("{name} ({count})"), format!("+{points}"));
        let mut breakdown: Vec<_> = self.parts().into_iter().filter(|part| part.2 > 0).map(row).collect();
        let labels = ["Items", "", ""].map(str::to_owned);
        breakdown.extend(labels.into_iter().zip(list(&items, 3)));
        let metrics = [
            ("floor", floor.into()),
            ("kills", self.score.kills.into()),
            ("items", items.len().into()),
            ("killed_by", killer.into()),
        ];
        let reached = if self.is_won() { "Won".to_owned() } else { format!("Floor {floor} of {floors}") };
        Tally {
            score: Some(self.points().into()),
            time,
            rank_time: time,
            metrics: metrics.into_iter().map(|(key, value)| (key.to_owned(), value)).collect(),
            counts: Default::default(),
            headline,
            breakdown,
            brag: format!(
                "{reached}, {} kills, {} points in {}",
                self.score.kills,
                self.points(),
                clock_text(time)
            ),
        }
    }
}

/// Up to `most` rows of names. The last one counts those that did not fit.
fn list(names: &[&str], most: usize) -> Vec<String> {
    let mut rows: Vec<String> = Vec::new();
    for (index, name) in names.iter().enumerate() {
        let is_last = rows.len() == most;
        let room = if is_last { ROW - " +99".len() } else { ROW };
        match rows.last_mut() {
            Some(row) if row.len() + ", ".len() + name.len() <= room => *row += &format!(", {name}"),
            Some(row) if is_last => {
                *row += &format!(" +{}", names.len() - index);
                break;
            }
            _ => rows.push((*name).to_owned()),
        }
    }
    rows
}
