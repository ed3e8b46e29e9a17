//! Results as tables.

use super::{Grid, ordinal};
use crate::game::{About, Game, Mode, precise_text};
use crate::store::{Entry, Points, Record};
use serde_json::Value;

/// The score and the time, or the time alone.
pub fn feat(record: &Record) -> String {
    let time = precise_text(record.time);
    record.score.map_or(time.clone(), |score| format!("{score} in {time}"))
}

fn plain(value: Option<&Value>) -> String {
    match value {
        Some(Value::String(text)) => text.clone(),
        None | Some(Value::Null) => String::new(),
        Some(other) => other.to_string(),
    }
}

/// A `*` after the time marks a run that was paused for long.
pub fn board_grid(about: &About, entries: &[Entry]) -> Grid {
    let scored = entries.iter().any(|entry| entry.record.score.is_some());
    let metrics = || about.metrics.iter().take(2).map(|(key, _)| *key);
    let mut headings = vec![">#".to_string(), "name".into()];
    headings.extend(scored.then(|| ">score".into()));
    headings.push("time".into());
    headings.extend(metrics().map(|key| format!(">{key}")));
    headings.extend(["date".into(), ">run".into()]);
    Grid::new(headings).with(entries.iter().map(|entry| {
        let record = &entry.record;
        let mut row = vec![entry.rank.to_string(), entry.name()];
        row.extend(scored.then(|| record.score.unwrap_or(0).to_string()));
        row.push(format!("{}{}", precise_text(record.time), if record.paused { "*" } else { "" }));
        row.extend(metrics().map(|key| plain(record.metrics.get(key))));
        row.extend([record.at.day().to_string(), record.run.to_string()]);
        row
    }))
}

pub fn overall_grid(games: &[&dyn Game], table: &[Points]) -> Grid {
    let names = || games.iter().map(|game| game.about().name);
    let headings =
        [">#", "name", ">points"].map(String::from).into_iter().chain(names().map(|name| format!(">{name}")));
    Grid::new(headings).with(table.iter().map(|points| {
        let mut row = vec![points.rank.to_string(), points.name.to_string(), points.total.to_string()];
        row.extend(names().map(|name| points.by_game.get(name).map_or("-".into(), u32::to_string)));
        row
    }))
}

pub fn history_grid(records: &[Record]) -> Grid {
    Grid::new([">run", "game", "outcome", ">score", "time", "note", "ended (utc)"]).with(records.iter().map(
        |record| {
            let note = match (record.mode, record.place, record.unranked.as_deref()) {
                (Mode::Race, Some(place), _) => {
                    format!("race: {} of {}", ordinal(place as u64), record.seats)
                }
                (Mode::Coop, _, None) => format!("team of {}", record.seats),
                (.., None | Some("abandoned")) => String::new(),
                (.., Some(reason)) => reason.into(),
            };
            [
                record.run.to_string(),
                format!("{} {}", record.game, record.level),
                record.outcome.name().into(),
                record.score.map_or(String::new(), |score| score.to_string()),
                precise_text(record.time),
                note,
                record.at.brief(),
            ]
        },
    ))
}
