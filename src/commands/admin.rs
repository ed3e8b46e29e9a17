//! `admin …`

use super::{Answer, usage};
use crate::calendar::{DAY, HOUR, MINUTE, span_text};
use crate::config::Line;
use crate::game::RunId;
use crate::hub::{Hub, Visitor};
use crate::store::{Ban, Banned, Db};
use crate::text::{Grid, count};
use clap::{Subcommand, value_parser};
use serde_json::{Value, json};

#[derive(Subcommand)]
pub enum AdminAction {
    /// The arcade's health and size
    Status,
    /// Every session, with its address and key
    Who,
    /// Disconnect a player; their run is saved
    Kick { name: String },
    /// Keep a player or an address out; a banned player leaves the boards
    Ban {
        #[arg(value_name = "NAME|ADDRESS")]
        target: String,
        /// Shown to the banned
        reason: Vec<String>,
        /// Such as 30m, 12h, 7d or 2w; without it, for good
        #[arg(long = "for", value_name = "DURATION", value_parser = seconds)]
        seconds: Option<i64>,
        /// Ban the player's current address too
        #[arg(long)]
        address: bool,
    },
    /// End a ban
    Unban {
        #[arg(value_name = "NAME|ADDRESS")]
        target: String,
    },
    /// List the bans
    Bans,
    /// Take no new profiles or renames; new keys play as guests
    Lock,
    /// End the lock
    Unlock,
    /// Change a player's name
    Rename { name: String, new: String },
    /// Take a run off the boards; the player's next best takes its place
    RemoveRun { run: i64 },
    /// Show a line on every screen
    Announce {
        #[arg(required = true)]
        text: Vec<String>,
    },
    /// What admins have done, newest first
    Audit {
        #[arg(long, value_name = "N", default_value_t = 100, value_parser = value_parser!(u32).range(1..=10_000))]
        limit: u32,
    },
    /// Prometheus's text format
    Metrics,
}

fn seconds(text: &str) -> Result<i64, &'static str> {
    let units = [('s', 1), ('m', MINUTE), ('h', HOUR), ('d', DAY), ('w', 7 * DAY)];
    let read =
        |(suffix, unit): (char, i64)| Some(i64::from(text.strip_suffix(suffix)?.parse::<u16>().ok()?) * unit);
    units
        .into_iter()
        .find_map(read)
        .filter(|&seconds| seconds > 0)
        .ok_or("write a number and a unit: 30m, 12h, 7d or 2w")
}

fn one_line(words: &[String]) -> anyhow::Result<String> {
    Line::<150>::try_from(words.join(" "))
        .map(|line| line.0)
        .map_err(|why| usage(format_args!("the text {why}")))
}

fn bans(bans: &[Ban]) -> anyhow::Result<Answer> {
    let until = |ban: &Ban| ban.until.map_or("for good".into(), |until| until.brief());
    let rows = bans.iter().map(|ban| [ban.target.to_string(), until(ban), ban.reason.clone()]);
    let json = bans.iter().map(|ban| {
        let kind = if matches!(ban.target, Banned::Player(..)) { "player" } else { "address" };
        json!({ "target": ban.target.to_string(), "kind": kind, "reason": ban.reason, "at": ban.at, "until": ban.until })
    });
    Answer::new(
        Grid::new(["banned", "until (utc)", "reason"]).with(rows).or("Nobody is banned."),
        json.collect::<Vec<_>>(),
    )
}

pub async fn run(hub: &Hub, visitor: &Visitor, action: AdminAction) -> anyhow::Result<Answer> {
    let admin = hub.admin(visitor)?;
    match action {
        AdminAction::Status => {
            let parts = [
                json!({ "version": env!("CARGO_PKG_VERSION") }),
                json!(hub.census()),
                json!(hub.store.read(Db::totals).await?),
            ];
            let fields: serde_json::Map<_, _> =
                parts.iter().filter_map(Value::as_object).flat_map(Clone::clone).collect();
            let lines = fields
                .iter()
                .map(|(name, value)| format!("{name:<15} {}\n", value.to_string().trim_matches('"')));
            Answer::new(lines.collect::<String>(), &fields)
        }
        AdminAction::Who => {
            let (visitors, now) = (admin.who().await, hub.clock.now());
            let rows = visitors.iter().map(|other| {
                let (caller, stay) = (&other.caller, span_text(other.since.seconds_until(now)));
                [
                    other.name().to_string(),
                    caller.address.to_string(),
                    stay,
                    caller.key.clone().unwrap_or_default(),
                ]
            });
            let json = visitors.iter().map(|other| {
                let caller = &other.caller;
                json!({ "name": other.name(), "address": caller.address, "key": caller.key, "since": other.since, "screen": other.on_screen })
            });
            Answer::new(
                Grid::new(["name", "address", "for", "key"]).with(rows).to_string(),
                json.collect::<Vec<_>>(),
            )
        }
        AdminAction::Kick { name } => {
            let sessions = admin.kick(&name).await?;
            Answer::new(format!("Ended {}.", count(sessions, "session")), json!({ "sessions": sessions }))
        }
        AdminAction::Ban { target, reason, seconds, address } => {
            let reason = if reason.is_empty() { "no reason was given".into() } else { one_line(&reason)? };
            bans(&admin.ban(&target, reason, seconds, address).await?)
        }
        AdminAction::Unban { target } => {
            let target = admin.unban(&target).await?.to_string();
            Answer::new(format!("{target} is no longer banned."), json!({ "target": target }))
        }
        AdminAction::Bans => {
            let mut held = hub.store.read(Db::bans).await?;
            held.retain(|ban| ban.holds(hub.clock.now()));
            bans(&held)
        }
        AdminAction::Lock | AdminAction::Unlock => {
            let locked = matches!(action, AdminAction::Lock);
            admin.set_locked(locked).await?;
            Answer::new(
                if locked { "Locked: no new profiles or renames." } else { "Unlocked." },
                json!({ "locked": locked }),
            )
        }
        AdminAction::Rename { name, new } => {
            let new = admin.rename(&name, &new).await?;
            Answer::new(format!("{name} is now {new}."), json!({ "name": new }))
        }
        AdminAction::RemoveRun { run } => {
            admin.remove_run(RunId(run)).await?;
            Answer::new(format!("Run {run} is off the boards."), json!({ "run": run }))
        }
        AdminAction::Announce { text } => {
            let screens = admin.announce(&one_line(&text)?).await;
            Answer::new(format!("Shown on {}.", count(screens, "screen")), json!({ "screens": screens }))
        }
        AdminAction::Audit { limit } => {
            let entries = hub.store.read(move |db| db.audit(limit)).await?;
            let rows =
                entries.iter().map(|entry| [entry.at.brief(), entry.admin.clone(), entry.action.clone()]);
            Answer::new(
                Grid::new(["when (utc)", "admin", "action"]).with(rows).or("No admin has done anything yet."),
                &entries,
            )
        }
        AdminAction::Metrics => {
            let text = hub.prometheus();
            let samples =
                text.lines().filter(|line| !line.starts_with('#')).filter_map(|line| line.rsplit_once(' '));
            let json: serde_json::Map<_, _> =
                samples.map(|(name, value)| (name.into(), value.parse().unwrap_or_default())).collect();
            Answer::new(&text, json)
        }
    }
}
