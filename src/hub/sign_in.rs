//! As whom a caller comes in.

use super::access::check_access;
use super::parts::admission::{Limited, Refusal};
use super::parts::presence::Peer;
use super::{CLOSING, Hub, User, account};
use crate::config::{Staff, Who};
use crate::store::Profile;
use anyhow::ensure;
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

/// Finds or makes the caller's profile. A key that cannot have one just now plays as a guest, where there are any.
pub async fn sign_in(hub: &Arc<Hub>, caller: Peer, purpose: Purpose) -> anyhow::Result<SignedIn> {
    let now = hub.clock.moment();
    let is_admin = hub.staff(&caller) == Some(Staff::Admin);
    let is_let_in = match check_access(hub, &caller).await {
        Err(_) if purpose == Purpose::Link && caller.key().is_some() => false,
        checked => checked.map(|()| true)?,
    };
    if !is_admin {
        hub.admission.check_address(caller.address, now)?;
    }
    let mut profile = None;
    let mut demoted = None;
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
                ensure!(
                    !hub.admission.is_locked() || is_admin,
                    "the arcade takes no new profiles for now"
                );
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
    let visitor = hub
        .presence
        .arrive(caller, profile, demoted, purpose == Purpose::Screen, now);
    let user = SignedIn(User {
        hub: hub.clone(),
        visitor,
    });
    // Checked after joining the list, so that nobody slips in between a ban or a stop and its dismissals.
    if let Some(player) = user.visitor.owner().player().filter(|_| !is_admin) {
        hub.admission.check_player(player, now)?;
    }
    ensure!(!hub.closing.is_cancelled(), Refusal(CLOSING.into()));
    if purpose == Purpose::Screen {
        hub.events.note_activity();
        if hub.admission.draining(hub.clock.instant()).is_some() {
            user.visitor
                .post(|mail| mail.notice = Some(restart_warning("soon")));
        }
    }
    Ok(user)
}

pub(super) fn restart_warning(when: &str) -> String {
    format!("The arcade restarts {when}. Players' runs are saved; races and guests' runs end.")
}
