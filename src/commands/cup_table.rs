//! `cup show`, as text, JSON and CSV.

use super::answer::{Answer, OutputFormat, PAGE_ROWS};
use super::cups::{ShowCupOptions, heading, view_json};
use super::{csv, json};
use crate::calendar::Day;
use crate::hub::cups::{self, CupTable};
use crate::hub::{Hub, User};
use crate::store::{Cup, CupRow, CupTry};
use crate::text::TextTable;
use anyhow::ensure;
use serde_json::{Value, json};

/// What one try adds to an answer, at most.
const BYTES_PER_TRY: usize = 320;
/// Those before a result's own.
const CSV_COLUMNS: [&str; 10] = [
    "rank",
    "name",
    "label",
    "cup_points",
    "round",
    "game",
    "level",
    "state",
    "place",
    "points",
];

pub async fn show(
    user: &User,
    options: ShowCupOptions,
    format: OutputFormat,
) -> anyhow::Result<Answer> {
    let hub = user.hub.clone();
    let cup = cups::find(user, &options.code).await?.cup;
    let heat = options.date.map(|day| heat_by(&hub, &cup, day));
    let table = cups::table(user, &cup, heat.transpose()?).await?;

    let tries = table.rows.len() * cup.rounds.len();
    let mut reservation = None;
    if tries > PAGE_ROWS as usize {
        reservation = Some(user.reserve(tries * BYTES_PER_TRY)?);
    }
    let answer = if options.csv {
        let columns = [&CSV_COLUMNS[..], &csv::RESULT_COLUMNS, &["unranked_reason"]].concat();
        csv::answer(columns, move || csv_rows(&table))
    } else {
        let heading = heading(&hub, &table.view, table.heat);
        let mut fields = view_json(&hub, &table.view, table.heat);
        Answer::lazy(
            table,
            move |table| heading + "\n" + &grid(&table).to_string_or("Nobody has joined yet."),
            move |table| {
                fields["standings"] = json::array(&table.rows, row_json);
                fields
            },
        )?
    };
    answer.with_reservation(reservation, &hub, format).await
}

/// The number of the last heat that had opened by the end of that day.
fn heat_by(hub: &Hub, cup: &Cup, day: Day) -> anyhow::Result<i64> {
    let zone = &hub.config().timezone.0;
    let last_moment = day.plus(1).start_in(zone).plus(-1);
    ensure!(day <= hub.now().today, "{day} is still to come");
    ensure!(
        cup.schedule.opens_at <= last_moment,
        "the cup had not opened by {day}"
    );
    let until = last_moment.min(hub.clock.moment());
    Ok(cup.schedule.latest_heat(until, zone).number)
}

fn state_name(one: &CupTry) -> &'static str {
    match one {
        CupTry::NotStarted => "not started",
        CupTry::Playing(_) => "playing",
        CupTry::Ended { place: Some(_), .. } => "finished",
        CupTry::Ended { place: None, .. } => "not ranked",
    }
}

fn grid(table: &CupTable) -> TextTable {
    let cup = &table.view.cup;
    let repeats = cup.schedule.every.is_some();
    let mut headings = vec![">#".to_string(), "name".into(), ">points".into()];
    headings.extend(repeats.then(|| ">total".into()));
    headings.extend(cup.rounds.iter().map(|level| format!(">{level}")));

    let rows = table.rows.iter().map(|row| {
        let rank = row.has_started().then(|| row.standing.rank.to_string());
        let name = match &row.label {
            Some(label) => format!("{} ({})", row.name, label.as_str()),
            None => row.name.to_string(),
        };
        let mut cells = vec![
            rank.unwrap_or_default(),
            name,
            row.standing.points.to_string(),
        ];
        cells.extend(repeats.then(|| row.total_points.to_string()));
        cells.extend(row.tries.iter().map(|one| match one {
            CupTry::Ended {
                record,
                place: Some(_),
            } => record.figure().to_string(),
            _ => state_name(one).into(),
        }));
        cells
    });
    TextTable::new(headings).with_rows(rows)
}

fn try_json(one: &CupTry) -> Value {
    let mut fields = json!({ "state": state_name(one), "points": 0 });
    let CupTry::Ended { record, place } = one else {
        return fields;
    };
    if let Some(place) = place {
        fields["points"] = json!(place.points);
        fields["place"] = json!(place.rank);
    }
    // What staff have hidden stays out of sight.
    if record.hidden {
        return fields;
    }
    if let Some(reason) = record.unranked {
        fields["unranked_reason"] = json!(reason.to_string());
    }
    json::merged(fields, csv::result(record))
}

fn row_json(row: &CupRow) -> Value {
    json!({
        "rank": row.standing.rank,
        "name": row.name,
        "label": row.label,
        "points": row.standing.points,
        "total_points": row.total_points,
        "played": row.standing.played,
        "won": row.standing.won,
        "rounds": json::array(&row.tries, try_json),
    })
}

fn csv_rows(table: &CupTable) -> Value {
    let mut rows = Vec::new();
    for row in &table.rows {
        for (index, (level, one)) in table.view.cup.rounds.iter().zip(&row.tries).enumerate() {
            let head = json!({
                "rank": row.has_started().then_some(row.standing.rank),
                "name": row.name,
                "label": row.label,
                "cup_points": row.standing.points,
                "round": index + 1,
                "game": level.game,
                "level": level.level,
            });
            rows.push(json::merged(head, try_json(one)));
        }
    }
    rows.into()
}
