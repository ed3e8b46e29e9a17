//! The commands about one's own profile.

use super::answer::{Answer, LONG_ANSWER_BYTES, ListStyle, OutputFormat};
use super::names::{game_named, usage};
use super::options::KeysAction;
use super::{json, scores};
use crate::calendar::Day;
use crate::hub::User;
use crate::hub::account;
use crate::hub::linking::{self, LinkOutcome};
use crate::hub::records::{self, PlayerExport};
use crate::settings::{SettingValue, Settings, all_settings};
use crate::store::{Cup, Owner, ProfileKey};
use crate::term::Key;
use crate::text::TextTable;
use anyhow::bail;
use serde_json::{Map, Value, json};
use std::collections::BTreeMap;

fn settings_json(user: &User, settings: &Settings) -> Map<String, Value> {
    all_settings(&user.hub.games())
        .into_iter()
        .map(|setting| (setting.name().into(), settings.get(setting).into()))
        .collect()
}

pub async fn whoami(user: &User) -> anyhow::Result<Answer> {
    let profile = user.session.profile();
    let is_guest = user.is_guest();
    let mut text = format!("You are {}.", profile.name);
    let mut keys = Vec::new();
    if is_guest {
        let advice = "for a profile, make a key and connect again:\n\n  ssh-keygen -t ed25519";
        let why = user.session.guest_reason.as_deref().unwrap_or(advice);
        text += &format!(" A guest's runs are not kept; {why}");
    } else {
        for key in records::keys(user).await? {
            keys.push(key.fingerprint);
        }
    }

    text += "\n\n";
    let line = |name: &str, value: &str| format!("{name:<11} {value}\n");
    for key in &keys {
        text += &line("key", key);
    }
    for setting in all_settings(&user.hub.games()) {
        text += &line(setting.name(), profile.settings.get(setting));
    }

    let settings = settings_json(user, &profile.settings);
    let json =
        json!({ "name": profile.name, "guest": is_guest, "keys": keys, "settings": settings });
    Answer::new(text, json)
}

pub async fn name(user: &User, new: &str) -> anyhow::Result<Answer> {
    let name = account::rename(user, new).await?;
    Answer::new(format!("You are now {name}."), json!({ "name": name }))
}

pub async fn set(user: &User, name: &str, value: &str) -> anyhow::Result<Answer> {
    let selection = SettingValue::new(&user.hub.games(), name, value).map_err(usage)?;
    let text = format!("{} is now {}.", selection.setting.name(), selection.value);
    // A guest's settings last for the connection, which ends with this command.
    user.player()?;
    account::set(user, selection).await?;
    Answer::new(
        text,
        json!({ "settings": settings_json(user, &user.session.profile().settings) }),
    )
}

pub async fn bind(
    user: &User,
    game: &str,
    change: Option<(String, Key)>,
    reset: bool,
) -> anyhow::Result<Answer> {
    let spec = game_named(&user.hub.games(), game)?.spec();
    if change.is_some() || reset {
        // As with `set`, a guest's change would be lost at once.
        user.player()?;
    }
    match change {
        Some((action, key)) => account::bind(user, spec, action, key).await?,
        None if reset => account::unbind(user, spec).await?,
        None => {}
    }
    let keymap = account::keymap(&user.session.profile(), spec);
    let mut rows = Vec::new();
    let mut json = Vec::new();
    for action in spec.actions {
        let key = keymap.key_of(action.name);
        let label = key.map(Key::label).unwrap_or_default();
        rows.push([action.name.into(), label, action.key.label()]);
        json.push(json!({
            "action": action.name,
            "key": key.map(|key| key.to_string()),
            "default": action.key.to_string(),
        }));
    }
    let grid = TextTable::new(["action", "key", "default"]).with_rows(rows);
    Answer::new(grid.to_string(), json)
}

pub async fn keys(user: &User, action: Option<KeysAction>) -> anyhow::Result<Answer> {
    if let Some(KeysAction::Remove { fingerprint }) = action {
        let removed = linking::remove_key(user, &fingerprint).await?;
        let mut text = format!("Removed {}.", removed[0]);
        for borrower in &removed[1..] {
            text += &format!("\nRemoved {borrower} too, which it had linked.");
        }
        return Answer::new(
            text,
            json!({ "removed": removed[0], "borrowers": removed[1..] }),
        );
    }

    let mut rows = Vec::new();
    let mut json = Vec::new();
    for ProfileKey {
        fingerprint: key,
        added_at,
        ..
    } in records::keys(user).await?
    {
        let is_current = user.session.peer.key() == Some(&key);
        let note = if is_current { "this key" } else { "" };
        json.push(json!({ "fingerprint": key, "added_at": added_at, "current": is_current }));
        rows.push([
            key,
            added_at.day_in(&user.hub.zone()).to_string(),
            note.into(),
        ]);
    }
    let grid = TextTable::new(["fingerprint", "added", ""]).with_rows(rows);
    Answer::new(grid.to_string(), json)
}

pub async fn link(user: &User, code: Option<&str>, merge: bool) -> anyhow::Result<Answer> {
    let Some(code) = code else {
        let code = linking::link_code(user).await?;
        let line = user.hub.link_line(&code);
        return Answer::new(
            format!("Within ten minutes, run this with your other key:\n\n  {line}"),
            json!({ "code": code }),
        );
    };
    let text = match linking::link(user, code, merge).await? {
        LinkOutcome::Joined {
            name,
            why_not_in: None,
        } => format!("This key is now {name}."),
        LinkOutcome::Joined {
            name,
            why_not_in: Some(why),
        } => format!("This key is now {name}, but it does not get in yet.\n{why}"),
        LinkOutcome::Claimed => format!("That visit's results are now {}'s.", user.session.name()),
        LinkOutcome::Invited => format!("Welcome. To play:  {}", user.hub.ssh_line(true, "")),
        LinkOutcome::NeedsMerge { own, target } => {
            bail!(
                "this key has runs of its own, as {own}; to move them and the key into the profile {target}, add --merge"
            )
        }
    };
    Answer::new(text, json!({ "name": user.session.name() }))
}

/// All of an export but its history.
fn exported_cup_json(cup: &Cup, owner: Owner) -> Value {
    json!({
        "code": cup.code,
        "name": cup.name,
        "club": cup.club.as_ref().map(|(_, name)| name),
        "is_organiser": owner.player().is_some_and(|player| cup.is_organised_by(player)),
        "rounds": cup.rounds,
        "opens_at": cup.schedule.opens_at,
        "ends_at": cup.schedule.ends_at,
        "every": cup.schedule.every,
    })
}

fn export_head_json(user: &User, export: &PlayerExport, today: Day) -> Value {
    let profile = &export.profile;
    let (created_at, seen_at) = export.dates;
    let keys = json::array(
        &export.keys,
        |key| json!({ "fingerprint": key.fingerprint, "added_at": key.added_at, "seen_at": key.seen_at }),
    );
    let begun = export
        .attainments
        .iter()
        .filter(|attainment| attainment.progress.0 > 0);
    let counts: BTreeMap<_, _> = export.counts.iter().cloned().collect();
    json!({
        "name": profile.name,
        "former_names": export.former_names,
        "created_at": created_at,
        "seen_at": seen_at,
        "invited": export.invited,
        "keys": keys,
        "settings": settings_json(user, &profile.settings),
        "bindings": profile.bindings,
        "habits": profile.ui_state,
        "statistics": json::array(&export.stats, json::game_stats),
        "streak": json::streak(export.streak),
        "medals": json::medals(&export.bests),
        "achievements": json::array(begun, json::achievement),
        "trophies": json::array(&export.trophies, json::trophy),
        "counts": counts,
        "clubs": json::array(&export.clubs, |club| super::clubs::export_json(club, profile.owner.player())),
        "cups": json::array(&export.cups, |cup| exported_cup_json(cup, profile.owner)),
        "news": json::array(&export.news, |item| json::news(item, today)),
        "saves": json::array(&export.saves, json::save),
    })
}

/// All of a player's data, always as JSON. The history comes last, so that it can be sent in
/// pieces.
pub async fn export(
    user: &User,
    export: impl Future<Output = anyhow::Result<PlayerExport>>,
) -> anyhow::Result<Answer> {
    let reservation = user.reserve(LONG_ANSWER_BYTES)?;
    let export = export.await?;
    let asker = user.clone();
    let owner = export.profile.owner;
    let make_opening = move || {
        let head = export_head_json(&asker, &export, asker.hub.now().today);
        json::with_open_array(&head, "history")
    };
    let opening = user.hub.workers.long_answers.run(make_opening).await?;
    let style = ListStyle {
        brackets: (opening, "]}\n"),
        ..scores::results_style(OutputFormat::Json)
    };
    Ok(scores::results(
        user,
        Some(reservation),
        owner,
        u32::MAX,
        style,
    ))
}

pub async fn forget(user: &User, name: &str) -> anyhow::Result<Answer> {
    account::forget(user, name).await?;
    let name = user.session.name();
    Answer::new(
        crate::text::profile_deleted(&name),
        json!({ "forgotten": name }),
    )
}
