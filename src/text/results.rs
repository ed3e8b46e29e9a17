//! Results as tables.

use super::TextTable;
use crate::competition::Medal;
use crate::game::{DAILY, GameSpec, Outcome, Ranking, Seating, Twist, Unranked, precise_text};
use crate::store::{
    AchievementProgress, Best, BoardEntry, HeadToHead, Name, Record, RungWon, StandingsRow,
};
use crate::words::{ordinal, shortened};
use jiff::tz::TimeZone;
use serde_json::Value;

/// The room that a board's other leading columns need beside the name.
const RANK_AND_FIGURE_WIDTH: usize = 18;
/// A board shows only a game's first metrics.
const MAX_METRIC_COLUMNS: usize = 2;

/// What stands below the standings.
pub const POINTS_RULE: &str =
    "A daily gives 1 point, and 1 more for each player that you beat in it.";

/// A metric as a cell: a string without its quotes, and nothing for a missing value.
fn metric_text(value: Option<&Value>) -> String {
    match value {
        Some(Value::String(text)) => text.clone(),
        None | Some(Value::Null) => String::new(),
        Some(other) => other.to_string(),
    }
}

/// After the name come a ladder's rung won, and the figure that ranks. A `*` after it marks a run that was paused for long.
/// A team's name is cut so that the figure stays within `width`.
pub fn board_grid(spec: &GameSpec, entries: &[&BoardEntry], width: usize) -> TextTable {
    let by_score = spec.ranking == Ranking::Score;
    let is_ladder = entries.iter().any(|entry| entry.record.variant.rung > 0);
    let metrics = spec.metrics.iter().take(MAX_METRIC_COLUMNS);
    let metrics: Vec<_> = metrics.map(|(name, _)| *name).collect();
    let name_width = width
        .saturating_sub(RANK_AND_FIGURE_WIDTH)
        .max(Name::MAX_LENGTH);

    let mut headings = vec![">#".to_string(), "name".into()];
    if is_ladder {
        headings.push(">rung".into());
    }
    if by_score {
        headings.push(">score".into());
    }
    headings.push("time".into());
    if entries.iter().any(|entry| entry.points.is_some()) {
        headings.push(">points".into());
    }
    headings.extend(metrics.iter().map(|name| format!(">{name}")));
    headings.extend(["date".into(), ">run".into()]);

    let rows = entries.iter().map(|entry| {
        let record = &entry.record;
        let mut row = vec![entry.rank.to_string(), shortened(&entry.name(), name_width)];
        if is_ladder {
            let rung = record.figure().rung_won();
            row.push(rung.map_or("-".into(), |rung| rung.to_string()));
        }
        let figure_column = row.len();
        if by_score {
            row.push(record.score.unwrap_or(0).to_string());
        }
        row.push(precise_text(record.sort_key.rank_time()));
        if record.paused {
            row[figure_column].push('*');
        }
        if let Some(points) = entry.points {
            row.push(points.to_string());
        }
        for &name in &metrics {
            row.push(metric_text(record.metrics.get(name)));
        }
        row.extend([record.ended_day.to_string(), record.run.to_string()]);
        row
    });
    TextTable::new(headings).with_rows(rows)
}

/// With a column of points for each of `games`.
pub fn standings_grid(games: &[&str], table: &[&StandingsRow]) -> TextTable {
    let mut headings = [">#", "name", ">points", ">played", ">won"]
        .map(String::from)
        .to_vec();
    headings.extend(games.iter().map(|game| format!(">{game}")));

    let rows = table.iter().map(|line| {
        let standing = line.standing;
        let mut row = vec![
            standing.rank.to_string(),
            line.name.to_string(),
            standing.points.to_string(),
            standing.played.to_string(),
            standing.won.to_string(),
        ];
        for &game in games {
            row.push(
                line.points_by_game()
                    .get(game)
                    .map_or("-".into(), u64::to_string),
            );
        }
        row
    });
    TextTable::new(headings).with_rows(rows)
}

/// What kind of run it was, or else why it is unranked.
fn history_note(record: &Record) -> String {
    if record.hidden {
        return Unranked::Removed.to_string();
    }
    if record.mode.seating() == Seating::Race
        && let Some(place) = record.place
    {
        return format!("race: {} of {}", ordinal(place as u64), record.seats);
    }
    if let Some(run) = record.against {
        return format!("against run {run}");
    }
    match record.unranked {
        None if record.mode.seating() == Seating::Team => format!("team of {}", record.seats),
        // A win's figure has its rung.
        None | Some(Unranked::Abandoned)
            if record.outcome != Outcome::Won && record.variant.rung > 0 =>
        {
            format!("on rung {}", record.variant.rung)
        }
        // The outcome's column already says "abandoned".
        None | Some(Unranked::Abandoned) => String::new(),
        Some(reason) => reason.to_string(),
    }
}

pub fn history_grid(records: &[Record], zone: &TimeZone) -> TextTable {
    let grid = TextTable::new([">run", "game", "outcome", ">result", "note", "ended"]);
    let row = |record: &Record| {
        let game = format!("{} {}", record.game, record.level);
        let outcome = record.outcome.name().into();
        [
            record.run.to_string(),
            game,
            outcome,
            record.figure().to_string(),
            history_note(record),
            record.at.brief(zone),
        ]
    };
    // A narrow window loses the date, the note and the run, in that order.
    grid.with_rows(records.iter().map(row))
        .with_spare_columns(&[5, 4, 0])
}

pub fn bests_grid(bests: &[Best]) -> TextTable {
    let row = |best: &Best| {
        let note = if !best.is_current {
            format!(" (ed. {})", best.record.edition)
        } else if best.record.level == DAILY {
            " (daily)".into()
        } else {
            String::new()
        };
        [
            format!("{} {}{note}", best.record.game, best.level),
            best.record.figure().to_string(),
            format!("{} of {}", ordinal(best.rank), best.entrants),
            best.medal.map_or("", Medal::name).into(),
        ]
    };
    TextTable::new(["board", "best", "rank", "medal"])
        .with_rows(bests.iter().map(row))
        .with_spare_columns(&[2])
}

/// A line for each ladder, with each hero's highest win: "dungeon ladder: witch 5, knight 2".
pub fn rungs_lines(rungs: &[RungWon]) -> Vec<String> {
    let ladders = rungs.chunk_by(|one, other| one.game == other.game && one.level == other.level);
    let mut lines = Vec::new();
    for wins in ladders {
        let heroes: Vec<_> = wins
            .iter()
            .map(|won| format!("{} {}", won.hero.as_deref().unwrap_or("rung"), won.rung))
            .collect();
        lines.push(format!(
            "{} {}: {}",
            wins[0].game,
            wins[0].level,
            heroes.join(", ")
        ));
    }
    lines
}

/// "Bouncing shots + Three hearts"
pub fn twists_text(twists: &[Twist]) -> String {
    let names: Vec<_> = twists.iter().map(|twist| twist.name).collect();
    names.join(" + ")
}

/// "2031-04-02" if it is earned, "3/5" if it has steps, or else nothing.
pub fn progress_text(attainment: &AchievementProgress, zone: &TimeZone) -> String {
    if let Some(at) = attainment.earned_at {
        return at.day_in(zone).to_string();
    }
    let (done, goal) = attainment
        .achievement
        .goal
        .done_and_total(attainment.progress);
    if goal == 1 {
        String::new()
    } else {
        format!("{done}/{goal}")
    }
}

/// `None` if they have never met.
pub fn head_to_head_text(record: &HeadToHead) -> Option<String> {
    let kinds = [
        ("boards", record.boards),
        ("dailies", record.dailies),
        ("races", record.races),
    ];
    let mut parts = Vec::new();
    for (kind, meetings) in kinds {
        if meetings.won + meetings.lost > 0 {
            parts.push(format!("{kind} {}–{}", meetings.won, meetings.lost));
        }
    }
    if parts.is_empty() {
        return None;
    }
    Some(format!("You against them: {}", parts.join(", ")))
}
