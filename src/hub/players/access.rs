//! Whom the config's `[access]` lets in.

use super::{Dismissal, Peer};
use crate::access::{self, Credential};
use crate::config::{Config, Who};
use crate::hub::{Hub, Limit};
use anyhow::bail;
use std::sync::Arc;

/// In a members-only arcade: staff, whoever the file admits, and every key of a profile that has an invitation or a
/// key in the file.
pub async fn is_member(hub: &Hub, peer: &Peer) -> anyhow::Result<bool> {
    let config = hub.config();
    let address = peer.address;
    let now = hub.clock.moment();
    let Some(credential) = peer.credential.clone() else {
        return Ok(config.access.who == Who::Everyone);
    };
    let is_listed = move |credential: &Credential, config: &Config| {
        config.staff(&credential.fingerprint).is_some()
            || access::is_listed(&config.access.members, credential, address, now)
    };
    if config.access.who != Who::Members || is_listed(&credential, &config) {
        return Ok(true);
    }
    let reading = hub.store.read(move |db| {
        let profile = db.profile_of_key(&credential.fingerprint)?;
        let Some(player) = profile.and_then(|profile| profile.owner.player()) else {
            return Ok(false);
        };
        let mut keys = db
            .keys(player)?
            .into_iter()
            .map(|(key, _)| Credential::of_key(key));
        Ok(db.is_invited(player)? || keys.any(|key| is_listed(&key, &config)))
    });
    reading.await
}

/// Fails, saying how to ask, for somebody whom `[access]` keeps out.
pub async fn check_access(hub: &Hub, peer: &Peer) -> anyhow::Result<()> {
    if is_member(hub, peer).await? {
        return Ok(());
    }
    let access = &hub.config().access;
    let ask = if access.how_to_ask.0.is_empty() {
        "Ask its admin to add your public key, or for an invitation."
    } else {
        &access.how_to_ask.0
    };
    let message = match (access.who, peer.key()) {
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
    bail!(hub.refuse(Limit::Access, message))
}

/// Ends the sessions of those who are no longer let in.
pub(in crate::hub) async fn dismiss_strangers(hub: Arc<Hub>) {
    for session in hub.presence.all() {
        if let Ok(false) = is_member(&hub, &session.peer).await {
            session.dismiss(Dismissal::for_good("This arcade no longer lets you in."));
            hub.tables.remove_from_all(session.owner());
        }
    }
}
