//! Answers as CSV, for spreadsheets.

use super::answer::Answer;
use crate::store::Record;
use serde_json::{Value, json};

/// The columns that hold what players have typed.
const PLAYERS_TEXT: [&str; 2] = ["name", "label"];
const MONTHS: [&str; 12] = [
    "january",
    "february",
    "march",
    "april",
    "may",
    "june",
    "july",
    "august",
    "september",
    "october",
    "november",
    "december",
];

/// The columns of a result, which are fields of [`result`].
pub const RESULT_COLUMNS: [&str; 8] = [
    "figure",
    "keystrokes",
    "par",
    "score",
    "time_ms",
    "rank_time_ms",
    "run",
    "at",
];

/// A result in brief. Only the games that count keystrokes have those and a par.
pub fn result(record: &Record) -> Value {
    json!({
        "figure": record.figure().to_string(),
        "keystrokes": record.metrics.get("keystrokes"),
        "par": record.metrics.get("par"),
        "score": record.score,
        "time_ms": record.time,
        "rank_time_ms": record.sort_key.rank_time(),
        "run": record.run,
        "at": record.at,
    })
}

/// A line of headings, and then those fields of each object in the JSON array that `rows` makes on a worker.
pub fn answer(columns: Vec<&'static str>, rows: impl FnOnce() -> Value + Send + 'static) -> Answer {
    Answer::Whole(Box::new(move |_| write(&columns, &rows())))
}

fn write(columns: &[&str], rows: &Value) -> anyhow::Result<String> {
    let mut writer = csv::Writer::from_writer(Vec::new());
    writer.write_record(columns)?;
    for row in rows.as_array().into_iter().flatten() {
        writer.write_record(columns.iter().map(|&column| cell(column, &row[column])))?;
    }
    Ok(String::from_utf8(writer.into_inner()?)?)
}

fn cell(column: &str, value: &Value) -> String {
    match value {
        Value::Null => String::new(),
        Value::String(text) if PLAYERS_TEXT.contains(&column) => as_text(text),
        Value::String(text) => text.clone(),
        other => other.to_string(),
    }
}

/// Puts an apostrophe before whatever a spreadsheet would take for a formula, a number or a date. Where the decimal
/// mark is a comma, spreadsheets begin a cell at each semicolon, so the same goes for what follows one.
fn as_text(text: &str) -> String {
    let guarded = text.split(';').map(|part| {
        if is_read_as_text(part.trim_start()) {
            part.to_string()
        } else {
            format!("'{part}")
        }
    });
    guarded.collect::<Vec<_>>().join(";")
}

fn is_read_as_text(text: &str) -> bool {
    let text = text.to_lowercase();
    let rest = text.trim_start_matches(char::is_alphabetic);
    let word = &text[..text.len() - rest.len()];
    if word.is_empty() {
        return text.is_empty();
    }
    if rest.is_empty() {
        return word != "true" && word != "false";
    }
    // Such as `mar-1` or `sept2`.
    let is_month = word.len() >= 3 && MONTHS.iter().any(|month| month.starts_with(word));
    !is_month || rest.contains(char::is_alphabetic)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_what_a_spreadsheet_would_change_gets_an_apostrophe() {
        for text in [
            "=1+1", "+1", "-ada", "@a", " =1", "007", "1e5", "mar-1", "TRUE",
        ] {
            assert_eq!(as_text(text), format!("'{text}"));
        }
        for text in ["", "ada", "p01", "May", "Jan Novák", "Émile", "a=b", "a; b"] {
            assert_eq!(as_text(text), text);
        }
        assert_eq!(as_text("a;=1+1"), "a;'=1+1");
    }

    #[test]
    fn a_label_stays_one_cell_and_a_missing_field_is_empty() {
        let row = json!({ "name": "-1", "label": "Ng, \"Al\"", "score": -1 });
        let written = write(&["name", "label", "par", "score"], &json!([row])).unwrap();
        assert_eq!(
            written,
            "name,label,par,score\n'-1,\"Ng, \"\"Al\"\"\",,-1\n"
        );
    }
}
