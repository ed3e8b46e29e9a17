//! The `admin` commands that only show something.

use super::answer::{Answer, ListStyle, OutputFormat, paged, reserve_rows};
use super::{json, live};
use crate::calendar::{Moment, span_text};
use crate::game::Millis;
use crate::hub::SessionHandle;

use crate::hub::staff::{LeadReview, StaffUser};
use crate::hub::{User, census};
use crate::store::{AuditEntry, Ban, BanTarget};
use crate::text::TextTable;
use jiff::Timestamp;
use jiff::tz::TimeZone;
use serde_json::{Map, Value, json};

/// Only the newest sessions and tables are listed.
const MAX_LISTED: usize = 5000;
/// How much of a key's fingerprint the audit's text shows.
const SHORT_KEY_LENGTH: usize = 19;

pub async fn status(user: &User, staff: &StaffUser) -> anyhow::Result<Answer> {
    let mut status = json!({ "version": env!("CARGO_PKG_VERSION") });
    status = json::merged(status, json!(census::census(&user.hub)));
    status = json::merged(status, json::totals(&staff.totals().await?));

    let mut text = String::new();
    if let Value::Object(fields) = &status {
        for (name, value) in fields {
            text += &format!("{name:<15} {}\n", value.to_string().trim_matches('"'));
        }
    }
    Answer::new(text, status)
}

/// Only an admin is shown addresses.
pub async fn who(user: &User, staff: &StaffUser) -> anyhow::Result<Answer> {
    let mut sessions = staff.who().await;
    sessions.truncate(MAX_LISTED);
    let now = user.hub.clock.moment();
    let is_admin = staff.is_admin();
    Answer::lazy(
        sessions,
        move |sessions| {
            let rows = sessions
                .iter()
                .map(|session| session_row(session, is_admin, now));
            TextTable::new(["name", "address", "for", "key"])
                .with_rows(rows)
                .to_string()
        },
        move |sessions| json::array(sessions, |session| session_json(&session, is_admin)),
    )
}

fn session_row(session: &SessionHandle, show_address: bool, now: Moment) -> [String; 4] {
    let address = if show_address {
        session.peer.address.to_string()
    } else {
        "-".into()
    };
    let connected_for = span_text(session.since.seconds_until(now));
    let key = session.peer.key().unwrap_or_default();
    [
        session.name().to_string(),
        address,
        connected_for,
        key.into(),
    ]
}

fn session_json(session: &SessionHandle, show_address: bool) -> Value {
    json!({
        "name": session.name(),
        "address": show_address.then_some(session.peer.address),
        "key": session.peer.key(),
        "since": session.since,
        "screen": session.on_screen,
    })
}

pub fn bans(bans: &[Ban], zone: &TimeZone) -> anyhow::Result<Answer> {
    let rows = bans.iter().map(|ban| {
        let until = ban
            .until
            .map_or("for good".into(), |until| until.brief(zone));
        [ban.target.to_string(), until, ban.reason.clone()]
    });
    let grid = TextTable::new(["banned", "until", "reason"]).with_rows(rows);
    Answer::new(
        grid.to_string_or("Nobody is banned."),
        json::array(bans, ban_json),
    )
}

fn ban_json(ban: &Ban) -> Value {
    let kind = match ban.target {
        BanTarget::Player(..) => "player",
        BanTarget::Network(_) => "address",
    };
    json!({
        "target": ban.target.to_string(),
        "kind": kind,
        "reason": ban.reason,
        "at": ban.at,
        "until": ban.until,
    })
}

pub fn audit(
    user: &User,
    staff: StaffUser,
    limit: u32,
    format: OutputFormat,
) -> anyhow::Result<Answer> {
    staff.require_admin()?;
    let reservation = reserve_rows(user, limit)?;
    let style = ListStyle {
        format,
        brackets: ("[".into(), "]\n"),
        grid: audit_grid,
        json: |_, entries| {
            entries
                .iter()
                .map(|(_, entry)| json::audit_entry(entry))
                .collect()
        },
        empty_text: "No admin has done anything yet.",
        id: |(id, _)| *id,
    };
    let read = move |before, rows| {
        let staff = staff.clone();
        async move { staff.audit(before, rows).await }
    };
    Ok(paged(user.hub.clone(), reservation, limit, style, read))
}

fn audit_grid(entries: &[(i64, AuditEntry)], zone: &TimeZone) -> TextTable {
    let rows = entries.iter().map(|(_, entry)| {
        [
            entry.at.brief(zone),
            format!("{} ({})", entry.admin, entry.role),
            entry.key.chars().take(SHORT_KEY_LENGTH).collect(),
            entry.subject.clone().unwrap_or_default(),
            with_local_times(&entry.action, zone),
        ]
    });
    TextTable::new(["when", "who", "key", "whose", "action"]).with_rows(rows)
}

/// An action is stored as text, in which a ban's end is in UTC: `ban bob until 2031-03-01T13:00:00Z: spam`.
fn with_local_times(action: &str, zone: &TimeZone) -> String {
    let mut words = Vec::new();
    for word in action.split(' ') {
        let time = word.strip_suffix(':').map(str::parse::<Timestamp>);
        match time {
            Some(Ok(time)) => words.push(format!("{}:", Moment(time.as_second()).brief(zone))),
            _ => words.push(word.to_string()),
        }
    }
    words.join(" ")
}

/// The 10th, 50th and 90th percentiles of the time between key presses. `None` without a replay.
fn key_gap_percentiles(lead: &LeadReview) -> [Option<Millis>; 3] {
    [10, 50, 90].map(|percent| {
        let index = lead.gaps.len() * percent / 100;
        lead.gaps.get(index).copied()
    })
}

pub async fn firsts(user: &User, staff: &StaffUser, limit: u32) -> anyhow::Result<Answer> {
    let leads = staff.leads(limit).await?;

    let headings = [
        ">run", "name", "board", "result", ">fast", ">median", ">slow", "",
    ];
    let grid = TextTable::new(headings).with_rows(leads.iter().map(lead_row));
    let mut text = grid.to_string_or("Nobody has taken a first place yet.\n");
    text += "The last three are milliseconds between keys. People vary; a script does not.";

    let json = json::array(&leads, |lead| {
        let [fast, median, slow] = key_gap_percentiles(lead);
        let mut fields = json::result(&lead.record, &user.hub);
        fields["name"] = json!(lead.name);
        fields["key_gaps_ms"] = json!({ "p10": fast, "median": median, "p90": slow });
        fields
    });
    Answer::new(text, json)
}

fn lead_row(lead: &LeadReview) -> Vec<String> {
    let record = &lead.record;
    let mut row = vec![
        record.run.to_string(),
        lead.name.clone(),
        format!("{} {}", record.game, record.level),
        record.figure().to_string(),
    ];
    for gap in key_gap_percentiles(lead) {
        row.push(gap.map_or("-".into(), |gap| gap.to_string()));
    }
    if record.hidden {
        row.push("hidden".into());
    }
    row
}

pub fn tables(user: &User) -> anyhow::Result<Answer> {
    let mut tables = user.hub.all_tables();
    tables.truncate(MAX_LISTED);
    let rows = tables.iter().map(|table| {
        let kind = if table.public { "public" } else { "private" };
        [
            table.code.to_string(),
            table.name.clone(),
            format!("{} {}", table.game, table.level),
            table.players.to_string(),
            kind.into(),
        ]
    });
    let grid = TextTable::new(["code", "host", "game", ">players", ""]).with_rows(rows);
    let json = json::array(&tables, live::table_json);
    Answer::new(grid.to_string_or("There are no tables."), json)
}

/// The text is in Prometheus's format. The JSON has a field for each of its `name value` lines.
pub fn metrics(user: &User, staff: &StaffUser) -> anyhow::Result<Answer> {
    staff.require_admin()?;
    let text = census::prometheus(&user.hub)?;
    let mut samples = Map::new();
    for line in text.lines() {
        let is_comment = line.starts_with('#');
        if !is_comment && let Some((name, value)) = line.rsplit_once(' ') {
            samples.insert(name.into(), value.parse().unwrap_or_default());
        }
    }
    Answer::new(text, samples)
}
