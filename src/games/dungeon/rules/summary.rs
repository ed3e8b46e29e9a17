//! The points, and what is told of a run at its end.

use super::super::content::Rank;
use super::super::content::balance::*;
use super::crawl::{Crawl, time_of};
use super::hero::Hero;
use crate::game::{Counts, Millis, RunSummary, clock_text};
use crate::words::count;
use serde_json::{Map, Value};

/// The widest value of a row of the breakdown, and the most rows.
const ROW: usize = 44;
const ROWS: usize = 9;

impl Crawl {
    fn sum(&self, of: impl Fn(&Hero) -> u16) -> u32 {
        self.heroes.iter().map(|hero| u32::from(of(hero))).sum()
    }

    /// Each part of the score: its name, what was counted, and the points.
    fn parts(&self) -> [(&'static str, u32, i64); 8] {
        let score = &self.score;
        let each = |name, count: u32, points: u32| (name, count, i64::from(count * points));
        let health = if self.is_won() {
            self.sum(|hero| hero.health.into())
        } else {
            0
        };
        let daring = [score.secrets, score.trials, score.perils]
            .map(u32::from)
            .iter()
            .sum();
        // A spared hit costs what the health is worth, so it adds nothing to the score of a win.
        let spared = self.sum(|hero| hero.spared);
        [
            each("Floors cleared", score.floors.into(), FLOOR_POINTS),
            ("Kills", score.kills.into(), score.kill_points.into()),
            each("Rooms cleared", score.rooms.into(), ROOM_POINTS),
            each("Treasure rooms", score.treasures.into(), TREASURE_POINTS),
            each("Secrets, trials and perils", daring, DARING_POINTS),
            each(
                "Seconds under par",
                score.spare_seconds.into(),
                SPEED_POINTS,
            ),
            each("Health kept", health, HEALTH_POINTS),
            (
                "Hits spared for lag",
                spared,
                -i64::from(spared * HEALTH_POINTS),
            ),
        ]
    }

    pub fn points(&self) -> u32 {
        self.parts().iter().map(|part| part.2).sum::<i64>().max(0) as u32
    }

    pub fn sum_up(&self, now: Millis) -> RunSummary {
        let time = now.saturating_sub(time_of(self.held));
        let floor = self.floor.depth + 1;
        let floors = self.descent.level.plan().floors;
        let killer = self
            .finish
            .and_then(|finish| finish.killer)
            .map(|harm| harm.name());
        let headline = match killer {
            _ if self.is_won() && floors == 1 => "The Gaoler is slain".to_owned(),
            _ if self.is_won() => format!("The Tyrant is slain, {floors} floors down"),
            Some(killer) => format!("Slain by {killer} on floor {floor}"),
            None => format!("Reached floor {floor}"),
        };
        let items: Vec<&str> = self
            .heroes
            .iter()
            .flat_map(|hero| hero.gear.items())
            .map(|item| item.name)
            .collect();
        let row = |(name, count, points): (&str, u32, i64)| {
            (format!("{name} ({count})"), format!("{points:+}"))
        };
        let mut breakdown: Vec<_> = self
            .parts()
            .into_iter()
            .filter(|part| part.2 != 0)
            .map(row)
            .collect();
        let labels = ["Items", "", ""].map(str::to_owned);
        breakdown.extend(
            labels
                .into_iter()
                .zip(list(&items, (ROWS - breakdown.len()).min(3))),
        );
        let reached = if self.is_won() {
            "Won".to_owned()
        } else {
            format!("Floor {floor} of {floors}")
        };
        let hero = self
            .hero_names()
            .map_or(String::new(), |names| format!(" as {names}"));
        let kills = count(self.score.kills, "kill");
        let points = self.points();
        RunSummary {
            score: Some(points.into()),
            time,
            rank_time: time,
            metrics: self.metrics(killer, items.len()),
            counts: self.counts(),
            headline,
            breakdown,
            brag: format!(
                "{reached}{hero}, {kills}, {points} points in {}",
                clock_text(time)
            ),
        }
    }

    fn hero_names(&self) -> Option<String> {
        let names: Vec<_> = self.heroes.iter().map(|hero| hero.class.id()).collect();
        (!self.descent.level.is_classic()).then(|| names.join("+"))
    }

    fn metrics(&self, killer: Option<&str>, items: usize) -> Map<String, Value> {
        let score = &self.score;
        let guardians = score
            .slain
            .keys()
            .filter(|kind| matches!(kind.rank, Rank::Guardian(_)));
        let metrics = [
            ("floor", (self.floor.depth + 1).into()),
            ("kills", score.kills.into()),
            ("items", items.into()),
            ("killed_by", killer.into()),
            ("hero", self.hero_names().into()),
            ("hits", self.sum(|hero| hero.hits).into()),
            ("spared", self.sum(|hero| hero.spared).into()),
            ("dodges", self.sum(|hero| hero.evasions).into()),
            ("pairs", score.pairs.len().into()),
            ("secrets", score.secrets.into()),
            ("trials", score.trials.into()),
            ("perils", score.perils.into()),
            ("bargains", score.bargains.into()),
            ("champions", score.champions.into()),
            ("flawless", score.flawless.into()),
            (
                "guardians",
                guardians
                    .map(|kind| kind.id())
                    .collect::<Vec<_>>()
                    .join("+")
                    .into(),
            ),
        ];
        metrics
            .into_iter()
            .map(|(key, value)| (key.to_owned(), value))
            .collect()
    }

    fn counts(&self) -> Counts {
        let score = &self.score;
        let level = self.descent.level.plan().name;
        let mut counts: Counts = score
            .slain
            .iter()
            .map(|(kind, &slain)| (format!("slain/{}", kind.id()), slain.into()))
            .collect();
        counts.extend(
            score
                .found
                .iter()
                .map(|item| (format!("item/{}", item.id()), 1)),
        );
        counts.extend(
            score
                .pairs
                .iter()
                .map(|pair| (format!("pair/{}", pair.id()), 1)),
        );
        counts.extend(
            score
                .realms
                .iter()
                .map(|realm| (format!("realm/{}", realm.id()), 1)),
        );
        match self.heroes.as_slice() {
            _ if !self.is_won() => None,
            [hero] => counts.insert(format!("won/{}/{level}", hero.class.id()), 1),
            // Every player of a party is given the same counts, so no hero is named.
            _ => counts.insert(format!("won/party/{level}"), 1),
        };
        counts
    }
}

/// Up to `most` rows of names. The last one counts those that did not fit.
fn list(names: &[&str], most: usize) -> Vec<String> {
    let mut rows: Vec<String> = Vec::new();
    for (index, name) in names.iter().enumerate() {
        let is_last = rows.len() == most;
        let room = if is_last { ROW - " +99".len() } else { ROW };
        match rows.last_mut() {
            Some(row) if row.len() + ", ".len() + name.len() <= room => {
                *row += &format!(", {name}")
            }
            Some(row) if is_last => {
                *row += &format!(" +{}", names.len() - index);
                break;
            }
            _ => rows.push((*name).to_owned()),
        }
    }
    rows
}
