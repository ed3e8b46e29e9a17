//! A run's points, and the summary that is shown and stored at its end.

use super::super::content::Rank;
use super::super::content::balance::*;
use super::crawl::{Crawl, time_of};
use super::hero::{Harm, Hero};
use crate::game::{Counts, Millis, RunSummary};
use crate::words::count;
use serde_json::{Map, Value};

/// The limits of the score's breakdown: the characters in a row's value, and the rows.
const MAX_ROW_WIDTH: usize = 44;
const MAX_ROWS: usize = 9;
const MAX_ITEM_ROWS: usize = 3;

/// One source of points.
struct ScorePart {
    name: &'static str,
    count: u32,
    points: i64,
}

impl ScorePart {
    fn new(name: &'static str, count: u32, points_each: u32) -> Self {
        Self {
            name,
            count,
            points: i64::from(count * points_each),
        }
    }
}

impl Crawl {
    fn party_total(&self, of: impl Fn(&Hero) -> u16) -> u32 {
        self.heroes.iter().map(|hero| u32::from(of(hero))).sum()
    }

    fn score_parts(&self) -> [ScorePart; 7] {
        let score = &self.score;
        let health = if self.is_won() {
            self.party_total(|hero| hero.health.into())
        } else {
            0
        };
        let risks = u32::from(score.secrets) + u32::from(score.trials) + u32::from(score.perils);

        [
            ScorePart::new("Floors cleared", score.floors.into(), FLOOR_POINTS),
            ScorePart {
                name: "Kills",
                count: score.kills.into(),
                points: score.kill_points.into(),
            },
            ScorePart::new("Rooms cleared", score.rooms.into(), ROOM_POINTS),
            ScorePart::new("Treasure rooms", score.treasures.into(), TREASURE_POINTS),
            ScorePart::new("Secrets, trials and perils", risks, RISK_POINTS),
            ScorePart::new(
                "Seconds under par",
                score.spare_seconds.into(),
                SPEED_POINTS,
            ),
            ScorePart::new("Health kept", health, HEALTH_POINTS),
        ]
    }

    pub fn points(&self) -> u32 {
        let total: i64 = self.score_parts().iter().map(|part| part.points).sum();
        total.max(0) as u32
    }

    pub fn run_summary(&self, now: Millis) -> RunSummary {
        let time = now.saturating_sub(time_of(self.frozen_steps));
        let killer = self.finish.and_then(|finish| finish.killer).map(Harm::name);
        let items: Vec<&str> = self
            .heroes
            .iter()
            .flat_map(|hero| hero.gear.items())
            .map(|item| item.name)
            .collect();
        RunSummary {
            variant: self.dungeon.setup.variant(),
            score: Some(self.points().into()),
            time,
            rank_time: time,
            metrics: self.metrics(killer, items.len()),
            counts: self.counts(),
            heroes: self.hero_ids(),
            headline: self.headline(killer),
            breakdown: self.breakdown(&items),
            share_line: self.share_text(),
        }
    }

    fn headline(&self, killer: Option<&str>) -> String {
        if self.is_won() {
            return match self.dungeon.rules.floors {
                1 => "The Gaoler is slain".to_owned(),
                floors if self.dungeon.rules.has_finale => {
                    format!("The Undying is slain, {floors} floors down")
                }
                floors => format!("The Tyrant is slain, {floors} floors down"),
            };
        }
        let floor = self.floor.depth + 1;
        match killer {
            Some(killer) => format!("Slain by {killer} on floor {floor}"),
            None => format!("Reached floor {floor}"),
        }
    }

    /// Rows of a label and a value: the points, and then as many of the items as fit.
    fn breakdown(&self, items: &[&str]) -> Vec<(String, String)> {
        let mut rows = Vec::new();
        for ScorePart {
            name,
            count,
            points,
        } in self.score_parts()
        {
            if points != 0 {
                rows.push((format!("{name} ({count})"), format!("{points:+}")));
            }
        }
        let max_item_rows = (MAX_ROWS - rows.len()).min(MAX_ITEM_ROWS);
        for (index, names) in wrap_names(items, max_item_rows).into_iter().enumerate() {
            let label = if index == 0 { "Items" } else { "" };
            rows.push((label.to_owned(), names));
        }
        rows
    }

    /// "floor 2 of 4 as witch, 31 kills"
    fn share_text(&self) -> String {
        let mut reached = if self.is_won() {
            "won".to_owned()
        } else {
            let floors = self.dungeon.rules.floors;
            format!("floor {} of {floors}", self.floor.depth + 1)
        };
        if let Some(names) = self.hero_names() {
            reached += &format!(" as {names}");
        }
        let kills = count(self.score.kills, "kill");
        format!("{reached}, {kills}")
    }

    /// None, where there is no choice of hero.
    fn hero_ids(&self) -> Vec<&'static str> {
        if !self.dungeon.rules.has_classes {
            return Vec::new();
        }
        self.heroes.iter().map(|hero| hero.class.id()).collect()
    }

    /// "ranger+witch"
    fn hero_names(&self) -> Option<String> {
        let ids = self.hero_ids();
        if ids.is_empty() {
            return None;
        }
        Some(ids.join("+"))
    }

    fn metrics(&self, killer: Option<&str>, items: usize) -> Map<String, Value> {
        let score = &self.score;
        let guardians: Vec<_> = score
            .slain
            .keys()
            .filter(|kind| matches!(kind.rank, Rank::Guardian(_)))
            .map(|kind| kind.id())
            .collect();
        let metrics = [
            ("floor", (self.floor.depth + 1).into()),
            ("kills", score.kills.into()),
            ("items", items.into()),
            ("killed_by", killer.into()),
            ("hero", self.hero_names().into()),
            ("hits", self.party_total(|hero| hero.hits).into()),
            ("spared", self.party_total(|hero| hero.spared).into()),
            ("dodges", self.party_total(|hero| hero.evasions).into()),
            ("pairs", score.pairs.len().into()),
            ("secrets", score.secrets.into()),
            ("trials", score.trials.into()),
            ("perils", score.perils.into()),
            ("bargains", score.bargains.into()),
            ("champions", score.champions.into()),
            ("flawless", score.flawless.into()),
            ("guardians", guardians.join("+").into()),
        ];
        metrics
            .into_iter()
            .map(|(key, value)| (key.to_owned(), value))
            .collect()
    }

    /// What the run adds to its players' collections.
    fn counts(&self) -> Counts {
        let score = &self.score;
        let mut counts = Counts::new();
        for (kind, &slain) in &score.slain {
            counts.insert(format!("slain/{}", kind.id()), slain.into());
        }
        for item in &score.found {
            counts.insert(format!("item/{}", item.id()), 1);
        }
        for pair in &score.pairs {
            counts.insert(format!("pair/{}", pair.id()), 1);
        }
        for realm in &score.realms {
            counts.insert(format!("realm/{}", realm.id()), 1);
        }
        if self.is_won() {
            let winner = match self.heroes.as_slice() {
                [hero] => hero.class.id(),
                // Every player of a party is given the same counts, so no hero is named.
                _ => "party",
            };
            let level = self.dungeon.rules.name;
            counts.insert(format!("won/{winner}/{level}"), 1);
        }
        counts
    }
}

/// Joins names into up to `max_rows` rows. The last ends in a count of those that did not fit, such as "+3".
fn wrap_names(names: &[&str], max_rows: usize) -> Vec<String> {
    let mut rows: Vec<String> = Vec::new();
    for (index, name) in names.iter().enumerate() {
        let is_last_row = rows.len() == max_rows;
        let width = if is_last_row {
            MAX_ROW_WIDTH - " +99".len()
        } else {
            MAX_ROW_WIDTH
        };
        match rows.last_mut() {
            Some(row) if row.len() + ", ".len() + name.len() <= width => {
                *row += &format!(", {name}");
            }
            Some(row) if is_last_row => {
                *row += &format!(" +{}", names.len() - index);
                break;
            }
            _ => rows.push((*name).to_owned()),
        }
    }
    rows
}
