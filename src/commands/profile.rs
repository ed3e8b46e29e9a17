//! The commands about one's own profile.

use super::grammar::KeysAction;
use super::{Answer, usage};
use crate::hub::{Hub, Linking, Visitor};
use crate::store::{Owner, Settings};
use crate::text::Grid;
use anyhow::bail;
use serde_json::{Map, Value, json};
use std::fmt::Write;

fn settings_json(settings: &Settings) -> Map<String, Value> {
    settings.list().map(|(name, value)| (name.into(), value.into())).collect()
}

pub async fn whoami(hub: &Hub, visitor: &Visitor) -> anyhow::Result<Answer> {
    let profile = visitor.profile().clone();
    let (keys, mut text) = match hub.player(visitor) {
        Ok(player) => {
            (hub.store.read(move |db| db.keys(player)).await?, format!("You are {}.\n", profile.name))
        }
        Err(_) => {
            let why = visitor
                .demoted
                .as_deref()
                .unwrap_or("for a profile, make a key and connect again:\n\n  ssh-keygen -t ed25519");
            (Vec::new(), format!("You are {}. A guest's runs are not kept; {why}\n", profile.name))
        }
    };
    let keys: Vec<_> = keys.into_iter().map(|(key, _)| key).collect();
    text += "\n";
    for (name, value) in keys.iter().map(|key| ("key", key.as_str())).chain(profile.settings.list()) {
        writeln!(text, "{name:<10} {value}")?;
    }
    let guest = profile.owner.player().is_none();
    Answer::new(
        text,
        json!({ "name": profile.name, "guest": guest, "keys": keys, "settings": settings_json(&profile.settings) }),
    )
}

pub async fn name(hub: &Hub, visitor: &Visitor, new: &str) -> anyhow::Result<Answer> {
    let name = hub.rename(visitor, new).await?;
    hub.remember(visitor, |habits| habits.welcomed = true);
    Answer::new(format!("You are now {name}."), json!({ "name": name }))
}

pub async fn set(hub: &Hub, visitor: &Visitor, name: &str, value: &str) -> anyhow::Result<Answer> {
    let mut settings = visitor.profile().settings.clone();
    let setting = settings.set(name, value).map_err(usage)?;
    hub.player(visitor)?;
    hub.put_settings(visitor, settings.clone()).await?;
    Answer::new(
        format!("{} is now {}.", setting.name, settings.get(setting)),
        json!({ "settings": settings_json(&settings) }),
    )
}

pub async fn keys(hub: &Hub, visitor: &Visitor, action: Option<KeysAction>) -> anyhow::Result<Answer> {
    if let Some(KeysAction::Remove { fingerprint }) = action {
        let key = hub.remove_key(visitor, &fingerprint).await?;
        return Answer::new(format!("Removed {key}."), json!({ "removed": key }));
    }
    let player = hub.player(visitor)?;
    let keys = hub.store.read(move |db| db.keys(player)).await?;
    let current = |key: &String| visitor.caller.key.as_ref() == Some(key);
    let rows = keys.iter().map(|(key, at)| {
        [key.clone(), at.day().to_string(), if current(key) { "this key" } else { "" }.into()]
    });
    let json =
        keys.iter().map(|(key, at)| json!({ "fingerprint": key, "added_at": at, "current": current(key) }));
    Answer::new(Grid::new(["fingerprint", "added", ""]).with(rows).to_string(), json.collect::<Vec<_>>())
}

pub async fn link(hub: &Hub, visitor: &Visitor, code: Option<&str>, merge: bool) -> anyhow::Result<Answer> {
    let Some(code) = code else {
        let code = hub.link_code(visitor).await?;
        let line = hub.ssh_line(false, &format!("link {code}"));
        return Answer::new(
            format!("Within ten minutes, run this with your other key:\n\n  {line}"),
            json!({ "code": code }),
        );
    };
    let text = match hub.link(visitor, code, merge).await? {
        Linking::Joined(name) => format!("This key is now {name}."),
        Linking::Claimed => format!("That visit's results are now {}'s.", visitor.name()),
        Linking::NeedsMerge { own, target } => {
            bail!(
                "this key has runs of its own, as {own}; to move them and the key into the profile {target}, add --merge"
            )
        }
    };
    Answer::new(text, json!({ "name": visitor.name() }))
}

/// Always JSON.
pub async fn export(hub: &Hub, visitor: &Visitor) -> anyhow::Result<Answer> {
    let (player, now) = (hub.player(visitor)?, hub.clock.now());
    let exporting = hub.store.read(move |db| {
        let (profile, (created_at, seen_at)) = (db.profile(player)?, db.dates(player)?);
        let mut saves = Vec::new();
        for save in db.saves(player)? {
            // A saved board would give away its solution, or what lies ahead.
            saves.push(json!({
                "run": save.run, "game": save.game, "level": save.level,
                "time_ms": save.time, "progress": save.progress, "saved_at": save.saved_at,
            }));
        }
        let keys = db.keys(player)?.into_iter().map(|(key, at)| json!({ "fingerprint": key, "added_at": at }));
        let history = db.history(Owner::Player(player), u32::MAX)?.into_iter().map(|record| record.json(now));
        let json = json!({
            "name": profile.name, "created_at": created_at, "seen_at": seen_at,
            "keys": keys.collect::<Vec<_>>(), "settings": settings_json(&profile.settings), "habits": profile.habits,
            "statistics": db.game_stats(player)?, "streak": db.streak(player, now.day())?,
            "saves": saves, "history": history.collect::<Vec<_>>(),
        });
        Ok(Answer { text: serde_json::to_string_pretty(&json)?, json })
    });
    exporting.await
}

pub async fn forget(hub: &Hub, visitor: &Visitor, name: &str) -> anyhow::Result<Answer> {
    hub.forget(visitor, name).await?;
    let name = visitor.name();
    Answer::new(format!("The profile {name} and all of its data are deleted."), json!({ "forgotten": name }))
}
