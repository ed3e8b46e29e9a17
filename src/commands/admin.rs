//! `admin …`

use super::answer::{Answer, Form, Listing, paged, reserve_rows};
use super::names::usage;
use super::options::{AdminAction, Runs};
use super::{json, live, profile, scores};
use crate::calendar::span_text;
use crate::config::Line;
use crate::game::RunId;
use crate::hub::records::Secrets;
use crate::hub::staff::{Drained, Lead, StaffUser};
use crate::hub::{User, census};
use crate::store::{AuditEntry, Ban, Banned};
use crate::text::Grid;
use crate::words::count;
use futures_util::{StreamExt, stream};
use serde_json::{Value, json};

/// The most sessions or tables that are listed: the newest.
const LISTED: usize = 5000;

fn one_line(words: &[String]) -> anyhow::Result<String> {
    Line::<150>::try_from(words.join(" "))
        .map(|line| line.0)
        .map_err(|why| usage(format_args!("the text {why}")))
}

fn bans(bans: &[Ban]) -> anyhow::Result<Answer> {
    let until = |ban: &Ban| ban.until.map_or("for good".into(), |until| until.brief());
    let rows = bans
        .iter()
        .map(|ban| [ban.target.to_string(), until(ban), ban.reason.clone()]);
    let json = bans.iter().map(|ban| {
        let kind = if matches!(ban.target, Banned::Player(..)) { "player" } else { "address" };
        json!({ "target": ban.target.to_string(), "kind": kind, "reason": ban.reason, "at": ban.at, "until": ban.until })
    });
    Answer::new(
        Grid::new(["banned", "until (utc)", "reason"])
            .with(rows)
            .or("Nobody is banned."),
        json.collect::<Vec<_>>(),
    )
}

async fn status(user: &User, powers: &StaffUser) -> anyhow::Result<Answer> {
    let parts = [
        json!({ "version": env!("CARGO_PKG_VERSION") }),
        json!(census::census(&user.hub)),
        json::totals(&powers.totals().await?),
    ];
    let fields: serde_json::Map<_, _> = parts
        .iter()
        .filter_map(Value::as_object)
        .flat_map(Clone::clone)
        .collect();
    let lines = fields
        .iter()
        .map(|(name, value)| format!("{name:<15} {}\n", value.to_string().trim_matches('"')));
    Answer::new(lines.collect::<String>(), fields)
}

async fn who(user: &User, powers: &StaffUser) -> anyhow::Result<Answer> {
    let mut visitors = powers.who().await;
    let now = user.hub.clock.moment();
    let is_admin = powers.is_admin();
    visitors.truncate(LISTED);
    Answer::of(
        visitors,
        move |visitors| {
            let rows = visitors.iter().map(|other| {
                let address = if is_admin {
                    other.caller.address.to_string()
                } else {
                    "-".into()
                };
                let key = other.caller.key().unwrap_or_default().into();
                [
                    other.name().to_string(),
                    address,
                    span_text(other.since.seconds_until(now)),
                    key,
                ]
            });
            Grid::new(["name", "address", "for", "key"])
                .with(rows)
                .to_string()
        },
        move |visitors| {
            let row = |other: &std::sync::Arc<crate::hub::parts::presence::SessionHandle>| {
                let address = is_admin.then_some(other.caller.address);
                let key = other.caller.key();
                json!({ "name": other.name(), "address": address, "key": key, "since": other.since, "screen": other.on_screen })
            };
            visitors.iter().map(row).collect::<Vec<_>>()
        },
    )
}

fn audit(user: &User, powers: StaffUser, limit: u32, form: Form) -> anyhow::Result<Answer> {
    powers.need_admin()?;
    let listing = Listing::<(i64, AuditEntry)> {
        form,
        brackets: ("[".into(), "]\n"),
        grid: |entries| {
            let row = |(_, it): &(i64, AuditEntry)| {
                let key = it.key.chars().take(19).collect();
                [
                    it.at.brief(),
                    format!("{} ({})", it.admin, it.role),
                    key,
                    it.subject.clone().unwrap_or_default(),
                    it.action.clone(),
                ]
            };
            Grid::new(["when (utc)", "who", "key", "whose", "action"]).with(entries.iter().map(row))
        },
        json: |_, entries| {
            entries
                .iter()
                .map(|(_, entry)| json::audit_entry(entry))
                .collect()
        },
        none: "No admin has done anything yet.",
        number: |(number, _)| *number,
    };
    Ok(paged(
        user.hub.clone(),
        reserve_rows(user, limit)?,
        limit,
        listing,
        move |before, rows| {
            let powers = powers.clone();
            async move { powers.audit(before, rows).await }
        },
    ))
}

async fn firsts(user: &User, powers: &StaffUser, limit: u32) -> anyhow::Result<Answer> {
    /// The gaps between keys that a tenth, half and nine tenths are within.
    fn timing(lead: &Lead) -> [Option<u64>; 3] {
        [1, 5, 9].map(|tenths| lead.gaps.get(lead.gaps.len() * tenths / 10).copied())
    }
    let leads = powers.leads(limit).await?;
    let secrets = Secrets::of(&user.hub);
    let rows = leads.iter().map(|lead| {
        let record = &lead.record;
        let [fast, median, slow] =
            timing(lead).map(|gap| gap.map_or("-".into(), |gap| gap.to_string()));
        let board = format!("{} {}", record.game, record.level);
        let note = if record.hidden { "hidden" } else { "" };
        [
            record.run.to_string(),
            lead.name.clone(),
            board,
            record.figure().to_string(),
            fast,
            median,
            slow,
            note.into(),
        ]
    });
    let grid = Grid::new([
        ">run", "name", "board", "result", ">fast", ">median", ">slow", "",
    ])
    .with(rows);
    let text = grid.or("Nobody has taken a first place yet.\n")
        + "The last three are milliseconds between keys. People vary; a script does not.";
    let json = leads.iter().map(|lead| {
        let [fast, median, slow] = timing(lead);
        let mut fields = json::result(&lead.record, &secrets);
        fields["name"] = json!(lead.name);
        fields["key_gaps_ms"] = json!({ "p10": fast, "median": median, "p90": slow });
        fields
    });
    Answer::new(text, json.collect::<Vec<_>>())
}

async fn set_hidden(
    powers: &StaffUser,
    verb: &str,
    runs: Runs,
    hidden: bool,
) -> anyhow::Result<Answer> {
    let state = if hidden {
        "off the boards"
    } else {
        "no longer hidden"
    };
    let Some(run) = runs.run else {
        let runs = powers
            .set_runs_hidden(verb, &runs.all.unwrap_or_default(), hidden)
            .await?;
        return Answer::new(
            format!("{}: {state}.", count(runs, "run")),
            json!({ "runs": runs }),
        );
    };
    powers.set_run_hidden(verb, RunId(run), hidden).await?;
    Answer::new(format!("Run {run} is {state}."), json!({ "run": run }))
}

/// It waits as it is read, so that whoever asked can leave.
fn drain(powers: StaffUser, seconds: i64, form: Form) -> anyhow::Result<Answer> {
    powers.need_admin()?;
    let draining = async move {
        let left @ Drained { fights, races } = powers.drain(seconds).await?;
        Ok(match form {
            Form::Json => format!("{}\n", json!(left)),
            Form::Text if fights + races == 0 => {
                "No fight or race is going on. Restart within ten minutes.\n".into()
            }
            Form::Text => format!(
                "Time is up, with {} and {} going on. Restart within ten minutes.\n",
                count(fights, "fight"),
                count(races, "race")
            ),
        })
    };
    Ok(Answer::InPieces(stream::once(draining).boxed()))
}

pub async fn run(user: &User, action: AdminAction, form: Form) -> anyhow::Result<Answer> {
    let hub = &user.hub;
    let powers = StaffUser::of(user)?;
    let line = |code| hub.ssh_line(false, &format!("link {code}"));
    match action {
        AdminAction::Status => status(user, &powers).await,
        AdminAction::Who => who(user, &powers).await,
        AdminAction::Kick { name } => {
            let sessions = powers.kick(&name).await?;
            Answer::new(
                format!("Ended {}.", count(sessions, "session")),
                json!({ "sessions": sessions }),
            )
        }
        AdminAction::Ban {
            target,
            reason,
            seconds,
            address,
        } => {
            let reason = if reason.is_empty() {
                "no reason was given".into()
            } else {
                one_line(&reason)?
            };
            bans(&powers.ban(&target, reason, seconds, address).await?)
        }
        AdminAction::Unban { target } => {
            let target = powers.unban(&target).await?.to_string();
            Answer::new(
                format!("{target} is no longer banned."),
                json!({ "target": target }),
            )
        }
        AdminAction::Bans => bans(&powers.bans().await?),
        AdminAction::Lock | AdminAction::Unlock => {
            let locked = matches!(action, AdminAction::Lock);
            powers.set_locked(locked).await?;
            Answer::new(
                if locked {
                    "Locked: no new profiles or renames."
                } else {
                    "Unlocked."
                },
                json!({ "locked": locked }),
            )
        }
        AdminAction::Rename { name, new, free } => {
            let new = powers.rename(&name, &new, free).await?;
            Answer::new(format!("{name} is now {new}."), json!({ "name": new }))
        }
        AdminAction::Runs { name, limit } => {
            scores::history(user, powers.owner(&name).await?, limit, form)
        }
        AdminAction::Hide(runs) => set_hidden(&powers, "hide", runs, true).await,
        AdminAction::Unhide(runs) => set_hidden(&powers, "unhide", runs, false).await,
        AdminAction::Firsts { limit } => firsts(user, &powers, limit).await,
        AdminAction::Tables => {
            let mut tables = hub.tables.list(|_| true);
            tables.truncate(LISTED);
            let rows = tables.iter().map(|it| {
                let kind = if it.public { "public" } else { "private" };
                [
                    it.code.to_string(),
                    it.name.clone(),
                    format!("{} {}", it.game, it.level),
                    it.players.to_string(),
                    kind.into(),
                ]
            });
            let text = Grid::new(["code", "host", "game", ">players", ""])
                .with(rows)
                .or("There are no tables.");
            Answer::new(
                text,
                tables.iter().map(live::table_json).collect::<Vec<_>>(),
            )
        }
        AdminAction::Close { code } => {
            let code = powers.close_table(&code).await?;
            Answer::new(
                format!("The table {code} is closed."),
                json!({ "code": code }),
            )
        }
        AdminAction::Invite { note, seconds } => {
            let invitation = powers.invite(one_line(&note)?, seconds).await?;
            let text = format!(
                "One new key can use this until {} UTC:\n\n  {}",
                invitation.expires_at.brief(),
                line(&invitation.code)
            );
            Answer::new(text, json::invitation(&invitation))
        }
        AdminAction::Invitations => {
            let all = powers.invitations().await?;
            let rows = all
                .iter()
                .map(|it| [it.code.to_string(), it.expires_at.brief(), it.note.clone()]);
            Answer::new(
                Grid::new(["code", "until (utc)", "note"])
                    .with(rows)
                    .or("No invitation is open."),
                json::array(&all, json::invitation),
            )
        }
        AdminAction::Invited => {
            let all = powers.invited().await?;
            let rows = all.iter().map(|(name, note, seen)| {
                [name.to_string(), seen.utc_day().to_string(), note.clone()]
            });
            let json = all
                .iter()
                .map(|(name, note, seen)| json!({ "name": name, "note": note, "seen_at": seen }));
            Answer::new(
                Grid::new(["name", "last seen", "note"])
                    .with(rows)
                    .or("Nobody has come by invitation."),
                json.collect::<Vec<_>>(),
            )
        }
        AdminAction::Uninvite { target } => {
            let but = if powers.uninvite(&target).await? {
                ", but the members file still lets them in"
            } else {
                ""
            };
            Answer::new(
                format!("The invitation is withdrawn{but}."),
                json!({ "withdrawn": target }),
            )
        }
        AdminAction::Link { name } => {
            let (name, code) = powers.recovery_code(&name).await?;
            Answer::new(
                format!(
                    "Within a day, {name} runs this with their new key:\n\n  {}\n\nThe lost key works until they drop it with `keys remove`.",
                    line(&code)
                ),
                json!({ "code": code }),
            )
        }
        AdminAction::Export { name } => profile::export(user, powers.export(&name)).await,
        AdminAction::Forget { name } => {
            let name = powers.forget(&name).await?;
            Answer::new(
                format!("The profile {name} and all of its data are deleted."),
                json!({ "forgotten": name }),
            )
        }
        AdminAction::Drain { cancel: true, .. } => {
            powers.cancel_drain().await?;
            Answer::new("The restart is off.", json!({ "draining": false }))
        }
        AdminAction::Drain { seconds, .. } => drain(powers, seconds, form),
        AdminAction::Announce { text } => {
            let screens = powers.announce(&one_line(&text)?).await?;
            Answer::new(
                format!("Shown on {}.", count(screens, "screen")),
                json!({ "screens": screens }),
            )
        }
        AdminAction::Audit { limit } => audit(user, powers, limit, form),
        AdminAction::Metrics => {
            powers.need_admin()?;
            let text = census::prometheus(hub)?;
            let samples = text
                .lines()
                .filter(|line| !line.starts_with('#'))
                .filter_map(|line| line.rsplit_once(' '));
            let json: serde_json::Map<_, _> = samples
                .map(|(name, value)| (name.into(), value.parse().unwrap_or_default()))
                .collect();
            Answer::new(&text, json)
        }
    }
}
