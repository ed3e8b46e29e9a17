//! Results as tables.

use super::Grid;
use crate::game::{Game, GameSpec, Medal, Mode, Ranking, precise_text};
use crate::store::{Attainment, Best, Entry, HeadToHead, Name, Points, Record};
use crate::words::{ordinal, shortened};
use serde_json::Value;

fn plain(value: Option<&Value>) -> String {
    match value {
        Some(Value::String(text)) => text.clone(),
        None | Some(Value::Null) => String::new(),
        Some(other) => other.to_string(),
    }
}

/// The third column is the figure that ranks. A `*` after it marks a run that was paused for long.
/// A team's name is cut so that the figure stays within `width`.
pub fn board_grid(about: &GameSpec, entries: &[&Entry], width: usize) -> Grid {
    let by_score = about.ranking == Ranking::Score;
    let has_charges = entries
        .iter()
        .any(|entry| entry.record.merit.rank_time() != entry.record.time);
    let metrics = || about.metrics.iter().take(2).map(|(key, _)| *key);
    let mut headings = vec![">#".to_string(), "name".into()];
    headings.extend(
        (by_score || has_charges).then(|| if by_score { ">score" } else { "ranks as" }.into()),
    );
    headings.push("time".into());
    headings.extend(metrics().map(|key| format!(">{key}")));
    headings.extend(["date".into(), ">run".into()]);
    Grid::new(headings).with(entries.iter().map(|entry| {
        let record = &entry.record;
        let mut row = vec![
            entry.rank.to_string(),
            shortened(&entry.name(), width.saturating_sub(18).max(Name::LONGEST)),
        ];
        row.extend(by_score.then(|| record.score.unwrap_or(0).to_string()));
        row.extend((has_charges && !by_score).then(|| record.figure().to_string()));
        row.push(precise_text(record.time));
        row[2] += if record.paused { "*" } else { "" };
        row.extend(metrics().map(|key| plain(record.metrics.get(key))));
        row.extend([record.ended_day.to_string(), record.run.to_string()]);
        row
    }))
}

pub fn league_grid(games: &[&dyn Game], table: &[&Points]) -> Grid {
    let names = || games.iter().map(|game| game.about().name);
    let has_days = table.iter().any(|line| line.days.is_some());
    let headings = [">#", "name", ">points"]
        .into_iter()
        .chain(has_days.then_some(">days"))
        .map(String::from);
    Grid::new(headings.chain(names().map(|name| format!(">{name}")))).with(table.iter().map(
        |points| {
            let mut row = vec![
                points.rank.to_string(),
                points.name.to_string(),
                points.total.to_string(),
            ];
            row.extend(points.days.map(|days| days.to_string()));
            row.extend(
                names().map(|name| points.by_game.get(name).map_or("-".into(), u32::to_string)),
            );
            row
        },
    ))
}

pub fn history_grid(records: &[Record]) -> Grid {
    let grid = Grid::new([
        ">run",
        "game",
        "outcome",
        ">score",
        "time",
        "note",
        "ended (utc)",
    ]);
    let row = |record: &Record| {
        let note = match (
            record.mode,
            record.place,
            record.against,
            record.unranked.as_deref(),
        ) {
            (.., Some(reason)) if record.hidden => reason.into(),
            (Mode::Race, Some(place), ..) => {
                format!("race: {} of {}", ordinal(place as u64), record.seats)
            }
            (.., Some(run), _) => format!("against run {run}"),
            (Mode::Coop, .., None) => format!("team of {}", record.seats),
            (.., None | Some("abandoned")) => String::new(),
            (.., Some(reason)) => reason.into(),
        };
        let game = format!("{} {}", record.game, record.level);
        let score = record.score.map(|score| score.to_string());
        let outcome = record.outcome.name().into();
        [
            record.run.to_string(),
            game,
            outcome,
            score.unwrap_or_default(),
            precise_text(record.time),
            note,
            record.at.brief(),
        ]
    };
    grid.with(records.iter().map(row)).sparing(&[6, 5, 0, 3])
}

pub fn bests_grid(bests: &[Best]) -> Grid {
    let row = |best: &Best| {
        let edition = if best.is_current {
            String::new()
        } else {
            format!(" (ed. {})", best.record.edition)
        };
        [
            format!("{} {}{edition}", best.record.game, best.record.level),
            best.record.figure().to_string(),
            format!("{} of {}", ordinal(best.rank), best.entrants),
            best.medal.map_or("", Medal::name).into(),
        ]
    };
    Grid::new(["board", "best", "rank", "medal"])
        .with(bests.iter().map(row))
        .sparing(&[2])
}

/// "2031-04-02" if it is earned, "3/5" if it has steps, or else nothing.
pub fn standing_text(it: &Attainment) -> String {
    match (it.earned_at, it.achievement.goal.standing(it.progress)) {
        (Some(at), _) => at.utc_day().to_string(),
        (None, (_, 1)) => String::new(),
        (None, (done, goal)) => format!("{done}/{goal}"),
    }
}

/// `None` if they have never met.
pub fn head_to_head_text(
    HeadToHead {
        boards,
        dailies,
        races,
    }: &HeadToHead,
) -> Option<String> {
    let kinds = [("boards", boards), ("dailies", dailies), ("races", races)].into_iter();
    let met: Vec<_> = kinds
        .filter(|(_, it)| it.won + it.lost > 0)
        .map(|(kind, it)| format!("{kind} {}–{}", it.won, it.lost))
        .collect();
    (!met.is_empty()).then(|| format!("You against them: {}", met.join(", ")))
}
