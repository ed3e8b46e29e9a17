//! Who may come in, and as whom.

use super::parts::admission::{Limited, Refusal};
use super::parts::presence::{Caller, Dismissal};
use super::{CLOSING, Hub, User, account};
use crate::config::{Credential, Staff, Who};
use crate::store::Profile;
use anyhow::{bail, ensure};
use std::ops::Deref;
use std::sync::Arc;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Purpose {
    Screen,
    Text,
    /// `link CODE`, which is how a stranger becomes a member.
    Link,
}

/// A user who is here until this is dropped.
pub struct SignedIn(User);

impl Deref for SignedIn {
    type Target = User;

    fn deref(&self) -> &User {
        &self.0
    }
}

impl Drop for SignedIn {
    fn drop(&mut self) {
        if self.visitor.habit_writes.lock().owed {
            account::store_habits(self);
        }
        self.hub.presence.leave(&self.visitor);
        if self.visitor.on_screen {
            self.hub.events.note_activity();
        }
    }
}

/// In a members-only arcade: staff, whoever the file admits, and every key of a profile that has an invitation or a
/// key in the file.
pub async fn is_member(hub: &Hub, caller: &Caller) -> anyhow::Result<bool> {
    let (config, address, now) = (hub.config(), caller.address, hub.clock.moment());
    let Some(credential) = caller.credential.clone() else { return Ok(config.access.who == Who::Everyone) };
    let is_listed = move |credential: &Credential, config: &crate::config::Config| {
        config.staff(&credential.fingerprint).is_some()
            || config.access.members.admits(credential, address, now)
    };
    if config.access.who != Who::Members || is_listed(&credential, &config) {
        return Ok(true);
    }
    let asking = hub.store.read(move |db| {
        let profile = db.profile_of_key(&credential.fingerprint)?;
        let Some(player) = profile.and_then(|profile| profile.owner.player()) else { return Ok(false) };
        let mut keys = db.keys(player)?.into_iter().map(|(key, _)| Credential::of_key(key));
        Ok(db.is_invited(player)? || keys.any(|key| is_listed(&key, &config)))
    });
    asking.await
}

/// Fails, saying how to ask, for somebody whom `[access]` keeps out.
pub async fn check_access(hub: &Hub, caller: &Caller) -> anyhow::Result<()> {
    if is_member(hub, caller).await? {
        return Ok(());
    }
    let access = &hub.config().access;
    let ask = if access.how_to_ask.0.is_empty() {
        "Ask its admin to add your public key, or for an invitation."
    } else {
        &access.how_to_ask.0
    };
    let words = match (access.who, caller.key()) {
        (Who::Members, Some(key)) => format!(
            "This arcade is for its members, and the key {key} is not a member's.\n{ask}\nWith an invitation:  {}\n\
             If another key of yours is a member's, choose it with ssh -o IdentitiesOnly=yes -i KEY.",
            hub.ssh_line(false, "link CODE")
        ),
        (Who::Members, None) => {
            format!(
                "This arcade is for its members. Make a key with ssh-keygen -t ed25519.\n{ask}\nIf you have an invitation, use it once you have the key."
            )
        }
        _ => "This arcade takes no guests. Make a key with ssh-keygen -t ed25519, then connect again.".into(),
    };
    bail!(hub.admission.refuse(Limited::Access, words))
}

/// Ends the sessions of those who are no longer let in.
pub(super) async fn dismiss_strangers(hub: Arc<Hub>) {
    for visitor in hub.presence.all(|_| true) {
        if let Ok(false) = is_member(&hub, &visitor.caller).await {
            visitor.dismiss(Dismissal::for_good("This arcade no longer lets you in."));
            hub.tables.unseat(visitor.owner());
        }
    }
}

/// Finds or makes the caller's profile. A key that cannot have one just now plays as a guest, where there are any.
pub async fn sign_in(hub: &Arc<Hub>, caller: Caller, purpose: Purpose) -> anyhow::Result<SignedIn> {
    let (now, is_admin) = (hub.clock.moment(), hub.staff(&caller) == Some(Staff::Admin));
    let is_let_in = match check_access(hub, &caller).await {
        Err(_) if purpose == Purpose::Link && caller.key().is_some() => false,
        checked => checked.map(|()| true)?,
    };
    if !is_admin {
        hub.admission.check_address(caller.address, now)?;
    }
    let (mut profile, mut demoted) = (None, None);
    if let Some(key) = caller.key().map(String::from) {
        let wanted = key.clone();
        let known = hub.store.read(move |db| {
            let profile = db.profile_of_key(&wanted)?;
            let seen = profile
                .as_ref()
                .and_then(|it| it.owner.player())
                .map(|player| db.dates(player).map(|(_, seen)| (player, seen)));
            Ok((profile, seen.transpose()?))
        });
        let (known, seen) = known.await?;
        if let Some((player, _)) = seen.filter(|(_, seen)| seen.utc_day() < now.utc_day()) {
            drop(hub.store.write(move |db| db.mark_seen(player, now)));
        }
        profile = known;
        if profile.is_none() && is_let_in {
            let enrol = async {
                ensure!(!hub.admission.is_locked() || is_admin, "the arcade takes no new profiles for now");
                hub.allow(Limited::ProfileRate, &caller)?;
                hub.store.write(move |db| db.enrol(&key, now)).await
            };
            match enrol.await {
                Ok(new) => profile = Some(new),
                Err(why) if hub.config().access.who == Who::Keys && purpose != Purpose::Link => {
                    return Err(why);
                }
                Err(why) => demoted = Some(why.to_string()),
            }
        }
    }
    let profile = profile.unwrap_or_else(|| Profile::of_guest(caller.visit));
    let visitor = hub.presence.arrive(caller, profile, demoted, purpose == Purpose::Screen, now);
    let user = SignedIn(User { hub: hub.clone(), visitor });
    // Checked after joining the list, so that nobody slips in between a ban or a stop and its dismissals.
    if let Some(player) = user.visitor.owner().player().filter(|_| !is_admin) {
        hub.admission.check_player(player, now)?;
    }
    ensure!(!hub.closing.is_cancelled(), Refusal(CLOSING.into()));
    if purpose == Purpose::Screen {
        hub.events.note_activity();
        if hub.admission.draining(hub.clock.instant()).is_some() {
            user.visitor.post(|mail| mail.notice = Some(restart_warning("soon")));
        }
    }
    Ok(user)
}

pub(super) fn restart_warning(when: &str) -> String {
    format!("The arcade restarts {when}. Players' runs are saved; races and guests' runs end.")
}
