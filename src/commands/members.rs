//! The `admin` commands about who gets in.

use super::answer::{Answer, ListStyle, OutputFormat, paged, reserve_rows};
use super::json;
use crate::access::LoanKind;
use crate::config::Staff;
use crate::hub::User;
use crate::hub::staff::{GrantKind, KeyReport, PlayerReport, StaffUser};
use crate::text::TextTable;
use crate::words::count;
use jiff::tz::TimeZone;
use serde_json::{Value, json};

const MAX_REVOKED_LISTED: usize = 5000;
/// How much of a lender's fingerprint the text shows.
const SHORT_KEY_LENGTH: usize = 15;

pub fn players(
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
        grid: players_table,
        json: |_, players| players.iter().map(player_json).collect(),
        empty_text: "Nobody has a profile yet.",
        id: |report| report.player.id.0,
    };
    let read = move |before, rows| {
        let staff = staff.clone();
        async move { staff.players(before, rows).await }
    };
    Ok(paged(user.hub.clone(), reservation, limit, style, read))
}

fn players_table(players: &[PlayerReport], zone: &TimeZone) -> TextTable {
    let mut rows = Vec::new();
    for report in players {
        for key in &report.keys {
            let seen = key
                .key
                .seen_at
                .map_or("-".into(), |at| at.day_in(zone).to_string());
            rows.push([
                report.player.name.to_string(),
                key.key.fingerprint.clone(),
                seen,
                why(key),
            ]);
        }
    }
    TextTable::new(["name", "key", "last seen", "gets in by"]).with_rows(rows)
}

fn player_json(report: &PlayerReport) -> Value {
    let keys = json::array(&report.keys, |key| {
        json!({
            "fingerprint": key.key.fingerprint,
            "grant": grant_name(key.grant),
            "comment": key.comment,
            "borrowed_from": key.loan.as_ref().map(|loan| &loan.lender),
            "guessed": is_guessed(key),
            "why": why(key),
            "added_at": key.key.added_at,
            "seen_at": key.key.seen_at,
        })
    });
    json!({ "name": report.player.name, "seen_at": report.player.seen_at, "keys": keys })
}

fn grant_name(grant: GrantKind) -> &'static str {
    match grant {
        GrantKind::Staff(Staff::Admin) => "admin",
        GrantKind::Staff(Staff::Moderator) => "moderator",
        GrantKind::Line => "line",
        GrantKind::ExpiredLine | GrantKind::ExpiredCertificate => "expired",
        GrantKind::Certificate => "certificate",
        GrantKind::Invitation => "invitation",
        GrantKind::NotNeeded => "open",
        GrantKind::Missing => "none",
        GrantKind::Revoked => "revoked",
    }
}

fn is_guessed(key: &KeyReport) -> bool {
    let is_loan_guessed = key
        .loan
        .as_ref()
        .is_some_and(|loan| loan.kind == LoanKind::Guess);
    is_loan_guessed || key.key.is_invitation_guessed
}

/// Such as `line (ada@laptop), borrowed from SHA256:3q2+7w8v`.
fn why(key: &KeyReport) -> String {
    let mut text = match key.grant {
        GrantKind::NotNeeded => "the arcade is open".into(),
        GrantKind::Missing => "nothing".into(),
        GrantKind::ExpiredLine => "nothing: its line has expired".into(),
        GrantKind::ExpiredCertificate => "a certificate, of which the last has expired".into(),
        GrantKind::Revoked => "nothing: revoked".into(),
        grant => grant_name(grant).to_string(),
    };
    if !key.comment.is_empty() {
        text += &format!(" ({})", key.comment);
    }
    if let Some(loan) = &key.loan {
        let lender: String = loan.lender.chars().take(SHORT_KEY_LENGTH).collect();
        text += &format!(", borrowed from {lender}");
    }
    if is_guessed(key) {
        text += ", guessed";
    }
    text
}

pub async fn invite(
    user: &User,
    staff: &StaffUser,
    note: String,
    uses: u32,
    seconds: i64,
) -> anyhow::Result<Answer> {
    let invitation = staff.invite(note, uses, seconds).await?;
    let keys = count(uses, "new key");
    let until = invitation.expires_at.brief(&user.hub.zone());
    let line = user.hub.invitation_line(&invitation.code);
    let text = format!("{keys} can use this until {until}:\n\n  {line}");
    Answer::new(text, json::invitation(&invitation))
}

pub async fn invitations(staff: &StaffUser, zone: &TimeZone) -> anyhow::Result<Answer> {
    let invitations = staff.invitations().await?;
    let rows = invitations.iter().map(|invitation| {
        [
            invitation.code.to_string(),
            invitation.expires_at.brief(zone),
            invitation.uses.to_string(),
            invitation.note.clone(),
        ]
    });
    let table = TextTable::new(["code", "until", ">uses", "note"]).with_rows(rows);
    let json = json::array(&invitations, json::invitation);
    Answer::new(table.to_string_or("No invitation is open."), json)
}

pub async fn invited(staff: &StaffUser, zone: &TimeZone) -> anyhow::Result<Answer> {
    let mut rows = Vec::new();
    let mut json = Vec::new();
    for (name, note, seen_at) in staff.invited().await? {
        json.push(json!({ "name": name, "note": note, "seen_at": seen_at }));
        rows.push([name.to_string(), seen_at.day_in(zone).to_string(), note]);
    }
    let table = TextTable::new(["name", "last seen", "note"]).with_rows(rows);
    Answer::new(table.to_string_or("Nobody has come by invitation."), json)
}

pub async fn uninvite(staff: &StaffUser, target: &str) -> anyhow::Result<Answer> {
    let still_gets_in = staff.uninvite(target).await?;
    let text = if still_gets_in {
        "The invitation is withdrawn, but they have another grant: see `admin players`."
    } else {
        "The invitation is withdrawn."
    };
    Answer::new(text, json!({ "withdrawn": target }))
}

pub async fn recovery_code(user: &User, staff: &StaffUser, name: &str) -> anyhow::Result<Answer> {
    let recovery = staff.recovery_code(name).await?;
    let advice = match recovery.grant {
        GrantKind::Line | GrantKind::ExpiredLine => format!(
            " The new key borrows the old one's line ({}), with its limits.\n\
             Replace that line with the new key's in the members file, and reload.",
            recovery.comment
        ),
        GrantKind::Invitation => " The new key borrows their invitation.".into(),
        GrantKind::Missing => " They have no line or invitation to borrow,\n\
             so the new key needs a line in the members file, a certificate or an invitation."
            .into(),
        _ => String::new(),
    };
    let name = &recovery.name;
    let line = user.hub.link_line(&recovery.code);
    let text = format!(
        "Within a day, {name} runs this with their new key:\n\n  {line}\n\n\
         That revokes their old keys, but for staff keys.{advice}"
    );
    Answer::new(
        text,
        json!({ "code": recovery.code, "grant": grant_name(recovery.grant) }),
    )
}

pub async fn revoke(staff: &StaffUser, key: String) -> anyhow::Result<Answer> {
    let name = staff.revoke(key.clone()).await?;
    let whose = match &name {
        Some(name) => format!("It is {name}'s"),
        None => "It has no profile".into(),
    };
    let text = format!("{key} is revoked, and so are the keys that borrow from it. {whose}.");
    Answer::new(text, json!({ "revoked": key, "name": name }))
}

pub async fn unrevoke(staff: &StaffUser, key: String) -> anyhow::Result<Answer> {
    staff.unrevoke(key.clone()).await?;
    Answer::new(
        format!("{key} is no longer revoked."),
        json!({ "unrevoked": key }),
    )
}

pub async fn revoked(staff: &StaffUser, zone: &TimeZone) -> anyhow::Result<Answer> {
    let mut rows = Vec::new();
    let mut json = Vec::new();
    for (key, at, name) in staff.revoked_keys(MAX_REVOKED_LISTED).await? {
        json.push(json!({ "fingerprint": key, "at": at, "name": name }));
        rows.push([
            key,
            at.brief(zone),
            name.map_or("-".into(), |name| name.to_string()),
        ]);
    }
    let table = TextTable::new(["key", "since", "name"]).with_rows(rows);
    Answer::new(table.to_string_or("No key is revoked."), json)
}
