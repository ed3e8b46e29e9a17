//! Signing in: finding or making the profile of a peer that has opened a channel.

use super::profiles::SharedProfile;
use super::{Peer, User, access, profile_writes};
use crate::access::Admitted;
use crate::calendar::Moment;
use crate::config::{Staff, Who};
use crate::hub::{CLOSING, Hub, Limit, Refusal};
use crate::store::{Owner, Profile};
use anyhow::ensure;
use std::ops::Deref;
use std::sync::Arc;

/// What the channel was opened for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SessionPurpose {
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
        profile_writes::flush(self);
        self.hub.presence.leave(&self.session);
        if self.session.on_screen {
            self.hub.events.note_activity();
        }
    }
}

/// A key that cannot have a profile just now plays as a guest, if the arcade takes guests.
pub async fn sign_in(
    hub: &Arc<Hub>,
    peer: Peer,
    purpose: SessionPurpose,
) -> anyhow::Result<SignedIn> {
    let now = hub.clock.moment();
    let is_admin = hub.staff(&peer) == Some(Staff::Admin);
    let admitted = match access::decide(hub, &peer).await? {
        Ok(admitted) => Some(admitted),
        // A stranger may come in to use a code, and for nothing else.
        Err(_) if purpose == SessionPurpose::Link && peer.key().is_some() => None,
        Err(denial) => return Err(access::refusal(hub, &peer, denial).into()),
    };
    if !is_admin {
        hub.admission
            .check_address(peer.address, now, &hub.zone())?;
    }

    let mut profile = None;
    let mut guest_reason = None;
    if let Some(key) = peer.key() {
        let looked_up = key.to_string();
        profile = hub
            .store
            .read(move |db| db.profile_of_key(&looked_up))
            .await?;
        if profile.is_none() && admitted.is_some() {
            match create_profile(hub, &peer, key, is_admin, now).await {
                Ok(created) => profile = Some(created),
                Err(error)
                    if hub.config().access.who() == Who::Keys
                        && purpose != SessionPurpose::Link =>
                {
                    return Err(error);
                }
                Err(error) => guest_reason = Some(error.to_string()),
            }
        }
        if let Some(admitted) = admitted {
            mark_seen(hub, key, admitted, now).await?;
        }
    }
    let mut in_memory = None;
    if let (Some(key), Some(stored)) = (peer.key(), &profile) {
        in_memory = load_profile(hub, key, stored.owner).await?;
    }
    let profile = match &in_memory {
        Some(shared) => Profile::clone(&shared.get()),
        None => Profile::of_guest(peer.guest_id),
    };

    let on_screen = purpose == SessionPurpose::Screen;
    let session = hub
        .presence
        .arrive(peer, profile, guest_reason, purpose, now);
    let user = SignedIn(User {
        hub: hub.clone(),
        session,
    });

    // Checked after joining the list, so that nobody slips in between a ban or a stop and its dismissals.
    if !is_admin && let Some(player) = user.session.owner().player() {
        hub.admission.check_player(player, now, &hub.zone())?;
    }
    ensure!(!hub.closing.is_cancelled(), Refusal(CLOSING.into()));

    if on_screen {
        hub.events.note_activity();
        if hub.is_draining() {
            user.session
                .post(|mail| mail.notice = Some(restart_warning("soon")));
        }
    }
    Ok(user)
}

/// The copy in memory, which is read from the database if there is none. An earlier reading will not do: since then,
/// another session may have come, changed a setting and gone. `None` if the profile has been deleted meanwhile.
async fn load_profile(
    hub: &Hub,
    key: &str,
    owner: Owner,
) -> anyhow::Result<Option<Arc<SharedProfile>>> {
    let profiles = &hub.presence.profiles;
    let _loading = profiles.loading.lock(owner).await;
    if let Some(in_memory) = profiles.get(owner) {
        return Ok(Some(in_memory));
    }
    let key = key.to_string();
    let stored = hub.store.read(move |db| db.profile_of_key(&key)).await?;
    Ok(stored.map(|profile| profiles.get_or_insert(profile)))
}

/// Notes the visit, if it is the key's first of the day or its first by that certificate.
async fn mark_seen(hub: &Hub, key: &str, admitted: Admitted, now: Moment) -> anyhow::Result<()> {
    let certification = match admitted {
        Admitted::ByCertificate(certification) => Some(certification),
        Admitted::AsAnybody | Admitted::ByGrant => None,
    };
    let key = key.to_string();
    let Some(stored) = hub.store.read(move |db| db.key(&key)).await? else {
        return Ok(());
    };
    let was_seen_today = stored
        .seen_at
        .is_some_and(|seen_at| seen_at.utc_day() >= now.utc_day());
    let has_new_certificate = certification.is_some() && certification != stored.certification;
    if !was_seen_today || has_new_certificate {
        // A write is made whether or not it is awaited.
        drop(
            hub.store.write(move |db| {
                db.mark_key_seen(&stored.fingerprint, certification.as_ref(), now)
            }),
        );
    }
    Ok(())
}

async fn create_profile(
    hub: &Hub,
    peer: &Peer,
    key: &str,
    is_admin: bool,
    now: Moment,
) -> anyhow::Result<Profile> {
    ensure!(
        is_admin || !hub.admission.is_locked(),
        "the arcade takes no new profiles for now"
    );
    hub.allow(Limit::ProfileRate, peer)?;
    let key = key.to_string();
    hub.store.write(move |db| db.enrol(&key, now)).await
}

pub(in crate::hub) fn restart_warning(when: &str) -> String {
    format!("The arcade restarts {when}. Players' runs are saved; races and guests' runs end.")
}
