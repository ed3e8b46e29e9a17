//! The changes that players make to their profiles.

use super::{Dismissal, SessionHandle, User, profile_writes};
use crate::config::Staff;
use crate::game::{GameSpec, Keymap};
use crate::hub::{Hub, chores, policy};
use crate::settings::{SettingValue, UiState};
use crate::store::{Db, Name, Owner, PlayerId, Profile};
use crate::term::Key;
use anyhow::{bail, ensure};
use std::sync::Arc;

pub async fn rename(user: &User, name: &str) -> anyhow::Result<Name> {
    let hub = &user.hub;
    let player = user.player()?;
    let is_admin = user.staff() == Some(Staff::Admin);
    ensure!(
        is_admin || !hub.admission.is_locked(),
        "names cannot be changed for now"
    );
    let name: Name = name.parse().map_err(anyhow::Error::msg)?;
    let is_reserved = policy::is_reserved_name(&name, &hub.config());
    let has_it_already = user.session.name().is(name.as_str());
    ensure!(
        !is_reserved || is_admin || has_it_already,
        "the name {name} is reserved"
    );

    let renaming = user.run_to_completion(|user| async move {
        let hub = &user.hub;
        let _owner_lock = hub.owner_locks.lock(user.session.owner()).await;
        let stored_name = name.clone();
        hub.store
            .write(move |db| policy::rename(db, player, &stored_name, policy::ChosenBy::Player))
            .await?;
        apply_new_name(hub, Owner::Player(player), &name);
        Ok(name)
    });
    let name = renaming.await?;

    // This is waited for, so that their next connection is not offered a name again.
    remember(user, |ui_state| ui_state.welcomed = true);
    hub.store.flush().await?;
    Ok(name)
}

/// Puts a name that has been stored into the profile in memory, and has whatever shows it drawn again.
pub(in crate::hub) fn apply_new_name(hub: &Hub, owner: Owner, name: &Name) {
    hub.presence
        .change_profile(owner, |profile| profile.name = name.clone());
    hub.tables.wake_tables_of(owner);
    wake_viewers_of(hub, owner);
    hub.invalidate_boards();
}

fn wake_viewers_of(hub: &Hub, owner: Owner) {
    for run in hub.runs_of(owner) {
        run.view(|state| state.wake_viewers());
    }
}

/// Changes the user's settings or key bindings, unless `change` fails. A guest's are not stored.
async fn change_choices(
    user: &User,
    change: impl FnOnce(&mut Profile) -> anyhow::Result<()> + Send + 'static,
) -> anyhow::Result<()> {
    let changing = user.run_to_completion(|user| async move {
        let hub = &user.hub;
        let owner = user.session.owner();
        let _owner_lock = hub.owner_locks.lock(owner).await;
        let before = user.session.profile();
        let mut changed = Profile::clone(&before);
        change(&mut changed)?;
        apply_choices(hub, &changed);
        if let Err(error) = profile_writes::store(&user).await {
            apply_choices(hub, &before);
            return Err(error);
        }
        // Their watchers check that they are still allowed.
        wake_viewers_of(hub, owner);
        hub.events.note_activity();
        Ok(())
    });
    changing.await
}

fn apply_choices(hub: &Hub, from: &Profile) {
    hub.presence.change_profile(from.owner, |profile| {
        profile.settings = from.settings.clone();
        profile.bindings = from.bindings.clone();
    });
}

/// Changes one setting. A new layout is refused if it would leave an action of some game without a key.
pub async fn set(user: &User, selection: SettingValue) -> anyhow::Result<()> {
    let games = user.hub.games();
    let change = move |profile: &mut Profile| {
        profile.settings.select(&selection);
        for game in games {
            let spec = game.spec();
            let keymap = keymap(profile, spec);
            for action in spec.actions {
                ensure!(
                    keymap.key_of(action.name).is_some(),
                    "a key that you bound would take the place of {} in the {}; move it first",
                    action.name,
                    spec.name
                );
            }
        }
        Ok(())
    };
    change_choices(user, change).await
}

/// A game's keys, under the profile's layout and bindings.
pub fn keymap(profile: &Profile, spec: &GameSpec) -> Keymap {
    let no_bindings = Default::default();
    let bindings = profile.bindings.get(spec.name).unwrap_or(&no_bindings);
    Keymap::new(spec.actions, profile.settings.layout, bindings)
}

/// Moves an action to a key that is free for it.
pub async fn bind(
    user: &User,
    spec: &'static GameSpec,
    action: String,
    key: Key,
) -> anyhow::Result<()> {
    let change = move |profile: &mut Profile| {
        let key = profile.settings.layout.as_command(key);
        let action = keymap(profile, spec).check(&action, key)?;
        if key != action.key {
            check_bindable(spec, key)?;
        }
        let bindings = profile.bindings.entry(spec.name.into()).or_default();
        bindings.insert(action.name.into(), key.to_string());
        Ok(())
    };
    change_choices(user, change).await
}

fn check_bindable(spec: &GameSpec, key: Key) -> anyhow::Result<()> {
    let keys_are_held = spec.pace.keys_are_held;
    match key {
        Key::Char('A'..='Z') if keys_are_held => {
            bail!("a fight does not tell capitals from small letters")
        }
        Key::Char('Z') => bail!("Z is kept for ZZ"),
        Key::Char('0') if !keys_are_held => bail!("digits cannot be bound"),
        _ => Ok(()),
    }
}

/// Gives a game its default keys again.
pub async fn unbind(user: &User, spec: &'static GameSpec) -> anyhow::Result<()> {
    let change = |profile: &mut Profile| {
        profile.bindings.remove(spec.name);
        Ok(())
    };
    change_choices(user, change).await
}

/// Changes what the screens remember for the user, such as the level that they last played.
pub fn remember(user: &User, change: impl FnOnce(&mut UiState)) {
    let profile = user.session.shared_profile();
    let before = profile.get().ui_state.clone();
    profile.change(|profile| change(&mut profile.ui_state));
    if profile.get().ui_state != before {
        drop(profile_writes::store(user));
    }
}

/// Deletes the user's profile. `name` confirms which profile is meant.
pub async fn forget(user: &User, name: &str) -> anyhow::Result<()> {
    let player = user.player()?;
    let own_name = user.session.name();
    ensure!(
        own_name.is(name),
        "this deletes your own profile for good; to confirm, give its name: {own_name}"
    );
    let own_session = Some(user.session.id);
    let deleting = user.run_to_completion(|user| {
        delete_profile(user.hub, player, own_name, own_session, |_| Ok(()))
    });
    deleting.await
}

/// Deletes a profile, with `also_write` in the same transaction, and ends all its sessions but `spared_session`.
pub(in crate::hub) async fn delete_profile(
    hub: Arc<Hub>,
    player: PlayerId,
    name: Name,
    spared_session: Option<u64>,
    also_write: impl FnOnce(&Db) -> anyhow::Result<()> + Send + 'static,
) -> anyhow::Result<()> {
    let owner = Owner::Player(player);
    let _owner_lock = hub.owner_locks.lock(owner).await;

    // A try that is only in memory so far is spent all the same.
    let begun_tries: Vec<_> = hub
        .runs_of(owner)
        .iter()
        .filter_map(|run| run.begun_try())
        .collect();
    let deleting = hub.store.write(move |db| {
        db.forget(player, &begun_tries)?;
        also_write(db)
    });
    deleting.await?;

    let is_ended =
        |session: &SessionHandle| session.owner() == owner && Some(session.id) != spared_session;
    hub.presence
        .dismiss(Dismissal::for_good("This profile was deleted."), is_ended)
        .await;
    hide_player(&hub, owner, &name);
    chores::finish(&hub).await?;
    // SQLite's log still holds pages with what was deleted. If it cannot be emptied now, the next stop does it.
    let _ = hub.store.checkpoint().await;
    Ok(())
}

/// Takes a banned or deleted player out of all that others can see: runs, tables, the ticker and the boards.
pub(in crate::hub) fn hide_player(hub: &Hub, owner: Owner, name: &Name) {
    for run in hub.runs_of(owner) {
        run.hide_name_of(owner);
    }
    hub.tables.remove_from_all(owner);
    hub.events.forget_name(name);
    hub.invalidate_boards();
}
