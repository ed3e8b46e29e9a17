//! The changes that players make to their profiles.

use super::parts::presence::{Dismissal, SessionHandle};
use super::{Hub, NEEDS_KEY, User, access, policy};
use crate::config::{Staff, Who};
use crate::game::{GameSpec, Keymap};
use crate::rate::{Rate, RateLimiter};
use crate::settings::{Selection, UiState};
use crate::store::{Code, Grant, Name, Owner, PlayerId, Profile};
use crate::term::Key;
use anyhow::{Context, bail, ensure};
use std::sync::Arc;
use std::time::Duration;

const HABIT_WRITES: Rate = Rate {
    count: 10,
    period: Duration::from_secs(60),
};

/// What came of a link code.
pub enum Linking {
    /// The key is now in this profile.
    Joined(Name),
    /// A guest's results are now in the key's profile.
    Claimed,
    /// The key is now a member's.
    Invited,
    /// The key has runs of its own, and nothing was done.
    NeedsMerge { own: Name, target: Name },
}

pub async fn rename(user: &User, name: &str) -> anyhow::Result<Name> {
    let player = user.player()?;
    let staff = user.staff();
    let config = user.hub.config();
    ensure!(
        !user.hub.admission.is_locked() || staff == Some(Staff::Admin),
        "names cannot be changed for now"
    );
    let name: Name = name.parse().map_err(anyhow::Error::msg)?;
    let is_reserved = policy::is_reserved_name(&name, &config);
    ensure!(
        !is_reserved || staff == Some(Staff::Admin) || user.visitor.name().is(name.as_str()),
        "the name {name} is reserved"
    );
    let renaming = user.run_to_completion(|User { hub, visitor }| async move {
        let _alone = hub.owners.lock(visitor.owner()).await;
        let stored = name.clone();
        hub.store
            .write(move |db| policy::rename(db, player, &stored, policy::ChosenBy::Player))
            .await?;
        show_name(&hub, player, &name);
        Ok(name)
    });
    let name = renaming.await?;
    // Waited for, so that their next connection is not offered a name again.
    remember(user, |habits| habits.welcomed = true);
    user.hub.store.flush().await.map(|()| name)
}

/// Has everything in memory call the player this.
pub(super) fn show_name(hub: &Hub, player: PlayerId, name: &Name) {
    let owner = Owner::Player(player);
    hub.presence
        .amend(owner, |profile| profile.name = name.clone());
    hub.tables.rename(owner, name);
    for live in hub.runs.of(owner).iter() {
        live.state().rename(owner, name);
    }
    hub.boards_changed();
}

/// A guest's settings and keys last for their visit.
async fn choose(
    user: &User,
    change: impl FnOnce(&mut Profile) -> anyhow::Result<()> + Send + 'static,
) -> anyhow::Result<()> {
    let choosing = user.run_to_completion(|User { hub, visitor }| async move {
        let owner = visitor.owner();
        let _alone = hub.owners.lock(owner).await;
        let chosen = match owner.player() {
            Some(player) => {
                hub.store
                    .write(move |db| db.change_choices(player, change))
                    .await?
            }
            None => {
                let mut profile = Profile::clone(&visitor.profile());
                change(&mut profile).map(|()| profile)?
            }
        };
        hub.presence.amend(owner, |it| {
            it.settings = chosen.settings.clone();
            it.bindings = chosen.bindings.clone();
        });
        // Their watchers check that they are still welcome.
        for live in hub.runs.of(owner).iter() {
            live.state().wake_viewers(None);
        }
        hub.events.note_activity();
        Ok(())
    });
    choosing.await
}

pub async fn set(user: &User, selection: Selection) -> anyhow::Result<()> {
    let games = user.hub.games();
    let change = move |profile: &mut Profile| {
        profile.settings.select(&selection);
        for about in games.iter().map(|game| game.about()) {
            let keymap = keymap(profile, about);
            let game = about.name;
            if let Some(lost) = about
                .actions
                .iter()
                .find(|action| keymap.key_of(action.name).is_none())
            {
                bail!(
                    "a key that you bound would take the place of {} in the {game}; move it first",
                    lost.name
                );
            }
        }
        Ok(())
    };
    choose(user, change).await
}

pub fn keymap(profile: &Profile, about: &GameSpec) -> Keymap {
    Keymap::new(
        about.actions,
        profile.settings.layout,
        profile
            .bindings
            .get(about.name)
            .unwrap_or(&Default::default()),
    )
}

/// Moves an action to a key that is free for it.
pub async fn bind(
    user: &User,
    about: &'static GameSpec,
    action: String,
    key: Key,
) -> anyhow::Result<()> {
    let change = move |profile: &mut Profile| {
        let key = profile.settings.layout.as_command(key);
        let action = keymap(profile, about).check(&action, key)?;
        match (key, about.is_real_time()) {
            _ if key == action.key => {}
            (Key::Char('A'..='Z'), true) => {
                bail!("a fight does not tell capitals from small letters")
            }
            (Key::Char('Z'), false) => bail!("Z is kept for ZZ"),
            (Key::Char('0'), false) => bail!("digits cannot be bound"),
            _ => {}
        }
        profile
            .bindings
            .entry(about.name.into())
            .or_default()
            .insert(action.name.into(), key.to_string());
        Ok(())
    };
    choose(user, change).await
}

/// Gives a game its default keys again.
pub async fn unbind(user: &User, about: &'static GameSpec) -> anyhow::Result<()> {
    let change = |profile: &mut Profile| {
        profile.bindings.remove(about.name);
        Ok(())
    };
    choose(user, change).await
}

/// Nobody waits for a habit to be stored, so a key could queue writes without end. Changes that come in quick
/// succession are therefore stored when the visitor leaves.
pub fn remember(user: &User, change: impl Fn(&mut UiState)) {
    let before = user.visitor.profile().habits.clone();
    for visitor in user.hub.presence.of(user.visitor.owner()).iter() {
        visitor.change_profile(|profile| change(&mut profile.habits));
    }
    if user.visitor.profile().habits != before {
        let mut writes = user.visitor.habit_writes.lock();
        let now = user.hub.clock.instant();
        let allowance = writes.allowance.get_or_insert(RateLimiter::full(now));
        let is_allowed = allowance.wait(HABIT_WRITES, now).is_zero();
        if is_allowed {
            allowance.spend(1, HABIT_WRITES, now);
            store_habits(user);
        }
        writes.owed = !is_allowed;
    }
}

pub(super) fn store_habits(User { hub, visitor }: &User) {
    let Profile { owner, habits, .. } = Profile::clone(&visitor.profile());
    if let Some(player) = owner.player() {
        drop(hub.store.write(move |db| db.put_habits(player, &habits)));
    }
}

pub async fn link_code(user: &User) -> anyhow::Result<Code> {
    let player = user.player()?;
    let now = user.hub.clock.moment();
    user.hub
        .store
        .write(move |db| policy::issue_link_code(db, player, now))
        .await
}

pub async fn link(user: &User, code: &str, merge: bool) -> anyhow::Result<Linking> {
    let code = Code::typed(code);
    user.run_to_completion(|user| redeem(user, code, merge))
        .await
}

async fn redeem(user: User, code: Code, merge: bool) -> anyhow::Result<Linking> {
    let User { hub, visitor } = &user;
    let key = visitor.caller.key().context(NEEDS_KEY)?.to_string();
    let own = visitor.owner();
    let now = hub.clock.moment();
    let wanted = code.clone();
    let grant = user
        .guess(hub.store.read(move |db| db.grant(&wanted, now)))
        .await?;
    let grant = grant.context(policy::BAD_CODE)?;
    let is_member =
        hub.config().access.who == Who::Members && access::is_member(hub, &visitor.caller).await?;
    ensure!(
        grant != Grant::Invitation || !is_member,
        "this key is a member's already, so the invitation was not used"
    );
    let is_other = |other: &SessionHandle| other.owner() == own && other.id != visitor.id;
    let mut farewell = None;
    if let Grant::Profile(target, name) = &grant {
        hub.admission.check_player(*target, now)?;
        if let Some(player) = own.player().filter(|player| player != target) {
            let is_playing = hub
                .runs
                .of(own)
                .iter()
                .any(|live| live.summary(&live.state()).is_some() || !live.is_stored());
            let has_played = hub
                .store
                .read(move |db| Ok(db.has_results(player)? || !db.saves(player)?.is_empty()));
            if !merge && (is_playing || has_played.await?) {
                return Ok(Linking::NeedsMerge {
                    own: visitor.name(),
                    target: name.clone(),
                });
            }
            farewell = Some(format!(
                "This key has joined the profile {name}. Connect again to play as {name}."
            ));
        }
    }
    let profile = hub
        .store
        .write(move |db| policy::redeem_code(db, &code, &key, now))
        .await?;
    if let Some((farewell, player)) = farewell.zip(profile.owner.player()) {
        hub.presence
            .dismiss(Dismissal::for_now(farewell), is_other)
            .await;
        hub.runs.transfer(own, profile.owner);
        hub.tables.transfer(own, profile.owner);
        show_name(hub, player, &profile.name);
    }
    let name = profile.name.clone();
    hub.presence.switch(visitor, profile);
    hub.boards_changed();
    hub.replay_added.notify_one();
    Ok(match grant {
        Grant::Profile(..) => Linking::Joined(name),
        Grant::Visit(_) => Linking::Claimed,
        Grant::Invitation => Linking::Invited,
    })
}

/// The `SHA256:` in front may be left out.
pub async fn remove_key(user: &User, fingerprint: &str) -> anyhow::Result<String> {
    let player = user.player()?;
    let key = format!(
        "SHA256:{}",
        fingerprint.strip_prefix("SHA256:").unwrap_or(fingerprint)
    );
    let removing = user.run_to_completion(|User { hub, visitor }| async move {
        let removed = key.clone();
        let now = hub.now();
        hub.store
            .write(move |db| policy::remove_key(db, player, &removed, now))
            .await?;
        let others =
            |other: &SessionHandle| other.caller.key() == Some(&key) && other.id != visitor.id;
        hub.presence
            .dismiss(
                Dismissal::for_good("This key was removed from its profile."),
                others,
            )
            .await;
        hub.spawn(access::dismiss_strangers(hub.clone()));
        Ok(key)
    });
    removing.await
}

/// `name` confirms which profile is meant.
pub async fn forget(user: &User, name: &str) -> anyhow::Result<()> {
    let player = user.player()?;
    let own = user.visitor.name();
    ensure!(
        own.is(name),
        "this deletes your own profile for good; to confirm, give its name: {own}"
    );
    user.run_to_completion(|User { hub, visitor }| {
        erase(hub, player, own, Some(visitor.id), |_| Ok(()))
    })
    .await
}

/// Deletes a profile, with `also` in the same transaction, and ends its sessions but for the `spared` one.
pub(super) async fn erase(
    hub: Arc<Hub>,
    player: PlayerId,
    name: Name,
    spared: Option<u64>,
    also: impl FnOnce(&crate::store::Db) -> anyhow::Result<()> + Send + 'static,
) -> anyhow::Result<()> {
    let owner = Owner::Player(player);
    let now = hub.now();
    let _alone = hub.owners.lock(owner).await;
    // A daily that is only in memory so far has been attempted all the same.
    let begun: Vec<_> = hub
        .runs
        .of(owner)
        .iter()
        .filter_map(|live| live.begun_daily())
        .collect();
    hub.store
        .write(move |db| db.forget(player, &begun, now).and_then(|()| also(db)))
        .await?;
    let others = |other: &SessionHandle| other.owner() == owner && Some(other.id) != spared;
    hub.presence
        .dismiss(Dismissal::for_good("This profile was deleted."), others)
        .await;
    vanish(&hub, owner, &name);
    // The log still holds pages with what was deleted. If it cannot be emptied now, the next stop does it.
    let _ = hub.store.checkpoint().await;
    Ok(())
}

/// Takes a player's name and seats out of everything in memory.
pub(super) fn vanish(hub: &Hub, owner: Owner, name: &Name) {
    for live in hub.runs.of(owner).iter() {
        live.state().rename(owner, &Name::nobody());
    }
    hub.tables.unseat(owner);
    hub.events.forget_name(name.as_str());
    hub.boards_changed();
}
